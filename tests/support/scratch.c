/* A folder for a test's files, which goes when the test ends. */
#define _GNU_SOURCE /* nftw() */
#include "scratch.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 8, MAX_TEXTS = 1 << 16 };

static char folder[] = "/tmp/ckit-test-XXXXXX";
static char *texts[MAX_TEXTS];
static size_t text_count;

void enter_scratch_folder(void)
{
    cr_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void remove_scratch_folder(void)
{
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    while (text_count > 0)
        free(texts[--text_count]);
}

void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");

    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

const char *read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    char *text = NULL;

    cr_assert_not_null(file, "there is no %s", path);

    bool is_empty = getdelim(&text, &(size_t){0}, '\0', file) < 0;

    fclose(file);
    keep_text(text);
    return is_empty ? "" : text;
}

const char *keep_text(char *text)
{
    if (text_count == MAX_TEXTS)
        cr_assert_fail("a test may keep %d texts", MAX_TEXTS);
    return texts[text_count++] = text;
}
