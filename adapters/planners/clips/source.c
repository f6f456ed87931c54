/* Reads rule files, and takes out of them what the kit stands in for. Lines keep their numbers. */
#include "plumbing/draft.h"
#include "rulebook.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define QUOTE(number) #number
#define TEXT_OF(number) QUOTE(number)

static bool fault_at(const rulebook *book, const source *file, const char *place,
                     const char *message)
{
    ckit_mission_report(book->mission, &(ckit_diagnostic){.severity = CKIT_ERROR,
                                                          .file = file->path,
                                                          .line = scan_line(file->text, place),
                                                          .message = message});
    return false;
}

/* Returns what is wrong, or NULL. With no memory, which is reported, `text` stays NULL. */
static const char *read_bytes(rulebook *book, source *file, size_t *size)
{
    struct stat status;
    if (stat(file->path, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return "it is not a file";
    if (status.st_size > CKIT_MAX_CLIPS_BYTES)
        return "a rule file can be at most 16 MiB";
    FILE *stream = fopen(file->path, "rb");
    if (!stream)
        return strerror(errno);
    file->text = rulebook_allocate(book, (size_t)status.st_size + 1);
    *size = file->text ? fread(file->text, 1, (size_t)status.st_size, stream) : 0;
    const char *fault = ferror(stream) ? strerror(errno) : NULL;
    fclose(stream);
    return fault;
}

/* CLIPS would take a byte order mark for a word, and count each carriage return as a line. */
static void tidy(char *text)
{
    const char *from = text + byte_order_mark_length(text, strlen(text));
    for (; *from; from++)
        if (from[0] != '\r' || from[1] != '\n')
            *text++ = *from == '\r' ? '\n' : *from;
    *text = '\0';
}

/* A construct's name without its module. */
static lexeme bare_name(const form *construct)
{
    lexeme name = construct->name;
    for (int i = name.length - 2; i > 0; i--)
        if (strncmp(name.text + i, "::", 2) == 0)
            return (lexeme){name.text + i + 2, name.length - i - 2};
    return name;
}

static bool is_among(lexeme word, const char *const *words)
{
    while (*words && !lexeme_is(word, *words))
        words++;
    return *words;
}

/* Whatever starts with `def` is left to the engine, which knows a construct from a slip. */
static bool is_command(const form *found)
{
    return found->depth > 0 && strncmp(found->head.text, "def", 3) != 0;
}

/* The commands that drive a file that stands alone, and the functions that the mission maps. */
static bool is_replaced(const rulebook *book, const form *found)
{
    static const char *const drivers[] = {"clear", "reset", "run", "exit", NULL};
    if (is_command(found))
        return book->has_run || is_among(found->head, drivers);
    if (found->depth == 0 || !lexeme_is(found->head, "deffunction"))
        return false;
    for (const mapping *each = book->mappings; each; each = each->next)
        if (each->called && lexeme_is(bare_name(found), each->called))
            return true;
    return false;
}

static const char *fault_of(const form *found)
{
    static const char *const loaders[] = {"load", "load*", "batch", "batch*", "bload", NULL};
    if (!found->closed)
        return "the bracket that opens here is never closed; add the missing `)` or `\"`";
    if (found->depth > CKIT_MAX_CLIPS_DEPTH) /* the engine's parser would run out of stack */
        return "brackets can be nested at most " TEXT_OF(CKIT_MAX_CLIPS_DEPTH) " deep";
    if (is_command(found) && is_among(found->head, loaders))
        return "this file loads another; name the files that have the rules, as in `clips: "
               "[a.clp, b.clp]`";
    return NULL;
}

static void write_form(rulebook *book, const form *found, FILE *out)
{
    int length = (int)(found->end - found->begin);
    if (is_replaced(book, found))
        for (const char *at = found->begin; at < found->end; at++)
            fputc(*at == '\n' ? '\n' : ' ', out);
    else if (is_command(found))
        fprintf(out, "(deffunction " COMMAND_NAME " () %.*s)", ++book->command_count, length,
                found->begin);
    else
        fwrite(found->begin, 1, (size_t)length, out);
    book->has_run |= is_command(found) && lexeme_is(found->head, "run");
}

static bool write_forms(rulebook *book, const source *file, FILE *out)
{
    const char *at = file->text, *written = at;
    for (form found; scan_form(&at, &found); written = found.end) {
        if (fault_of(&found))
            return fault_at(book, file, found.begin, fault_of(&found));
        fwrite(written, 1, (size_t)(found.begin - written), out);
        write_form(book, &found, out);
    }
    return true;
}

static bool prepare(rulebook *book, source *file)
{
    struct draft forms = {0};
    bool sound = draft_stream(&forms) && write_forms(book, file, forms.stream);
    char *text = draft_finish(&forms);
    if (!text)
        ckit_mission_no_memory(book->mission);
    sound = sound && text && (file->text = rulebook_format(book, "%s", text));
    free(text);
    return sound;
}

static source *read_source(rulebook *book, const ckit_config *node)
{
    const char *path = ckit_config_path(book->mission, node);
    source *file = path ? rulebook_allocate(book, sizeof *file) : NULL;
    if (!file || !(file->path = rulebook_format(book, "%s", path)))
        return NULL;
    size_t size = 0;
    const char *fault = read_bytes(book, file, &size);
    if (!fault && file->text && strlen(file->text) < size)
        fault = "it has a NUL byte; save it as UTF-8 text";
    if (fault)
        ckit_mission_error(book->mission, node, "cannot read %s: %s", path, fault);
    if (fault || !file->text)
        return NULL;
    tidy(file->text);
    return prepare(book, file) ? file : NULL;
}

bool source_read_all(rulebook *book, const ckit_config *node)
{
    bool several = ckit_config_kind_of(node) == CKIT_CONFIG_LIST && ckit_config_count(node) > 0;
    bool sound = true;
    source **end = &book->sources;
    for (size_t i = 0; i < (several ? ckit_config_count(node) : 1); i++) {
        *end = read_source(book, several ? ckit_config_item(node, i) : node);
        sound &= *end != NULL;
        end = *end ? &(*end)->next : end;
    }
    return sound;
}

void source_locate(const rulebook *book, const char *rule, ckit_diagnostic *place)
{
    place->file = book->sources->path;
    for (const source *file = book->sources; file; file = file->next) {
        const char *at = file->text;
        for (form found; scan_form(&at, &found);) {
            if (!lexeme_is(found.head, "defrule") || !lexeme_is(bare_name(&found), rule))
                continue;
            place->file = file->path;
            place->line = scan_line(file->text, found.begin);
        }
    }
}
