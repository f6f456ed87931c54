/* From a file, or its bytes, to the reader of its format. */
#include "map.h"
#include "map_text.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with(const struct map_text *text, const char *mark)
{
    size_t size = strlen(mark);

    return (size_t)(text->end - text->start) >= size && memcmp(text->start, mark, size) == 0;
}

static bool is_readable(struct map_text *text)
{
    if (text->end - text->start > CKIT_MAX_MAP_BYTES)
        return map_text_fail(text, "the map is larger than the limit of %d MiB",
                             CKIT_MAX_MAP_BYTES >> 20);
    if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff"))
        return map_text_fail(text, "the map is in UTF-16: save it as UTF-8");
    return true;
}

static ckit_map *read_either_format(struct map_text *text)
{
    if (starts_with(text, "\xef\xbb\xbf"))
        text->start = text->word = text->next = text->start + 3;

    struct map_text first = *text;

    if (!map_text_next(&first)) {
        map_text_fail(text, "the map is empty: expected a vertex count, or 'type octile'");
        return NULL;
    }
    return map_text_is(&first, "type") ? map_read_grid(&first) : map_read_graph(text);
}

ckit_map *ckit_map_parse(const char *bytes, size_t size, ckit_map_error *error)
{
    struct map_text text = {
        .start = bytes, .end = bytes + size, .word = bytes, .next = bytes, .error = error};

    if (!is_readable(&text))
        return NULL;

    /* A map has decimal points, whatever the program's locale has. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);

    if (!plain) {
        map_system_error(error, errno);
        return NULL;
    }

    locale_t previous = uselocale(plain);
    ckit_map *map = read_either_format(&text);

    uselocale(previous);
    freelocale(plain);
    if (map)
        map_survey(map);
    return map;
}

/* Reads to the end of the file or to just past the limit. Returns an errno value. */
static int read_all(FILE *file, char **bytes, size_t *size)
{
    for (size_t capacity = 1 << 16; !feof(file) && *size <= CKIT_MAX_MAP_BYTES; capacity *= 2) {
        char *grown = realloc(*bytes, capacity + 1);

        if (!grown)
            return ENOMEM;
        *bytes = grown;
        *size += fread(grown + *size, 1, capacity + 1 - *size, file);
        if (ferror(file))
            return errno;
    }
    return 0;
}

ckit_map *ckit_map_load(const char *path, ckit_map_error *error)
{
    FILE *file = fopen(path, "rb");
    char *bytes = NULL;
    size_t size = 0;
    ckit_map *map = NULL;

    if (!file) {
        map_system_error(error, errno);
        return NULL;
    }

    int failure = read_all(file, &bytes, &size);

    fclose(file);
    if (failure)
        map_system_error(error, failure);
    else
        map = ckit_map_parse(bytes ? bytes : "", size, error);
    free(bytes);
    return map;
}
