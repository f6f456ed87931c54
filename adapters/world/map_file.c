/* From a file, or its bytes, to the reader of its format. */
#include "map.h"
#include "map_text.h"
#include "plumbing/decimals.h"
#include "plumbing/file.h"
#include "plumbing/text.h"

#include <errno.h>
#include <stdlib.h>

static bool is_readable(struct map_text *text)
{
    if (text->end - text->start > CKIT_MAX_MAP_BYTES)
        return map_text_fail(text, "the map is larger than the limit of %d MiB",
                             CKIT_MAX_MAP_BYTES >> 20);
    if (is_utf16(text->start, (size_t)(text->end - text->start)))
        return map_text_fail(text, "the map is in UTF-16: save it as UTF-8");
    return true;
}

static ckit_map *read_either_format(struct map_text *text)
{
    text->start += byte_order_mark_length(text->start, (size_t)(text->end - text->start));
    text->word = text->next = text->start;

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

    locale_t outer = enter_c_locale();

    if (!outer) {
        map_system_error(error, errno);
        return NULL;
    }

    ckit_map *map = read_either_format(&text);

    leave_c_locale(outer);
    if (map)
        map_survey(map);
    return map;
}

ckit_map *ckit_map_load(const char *path, ckit_map_error *error)
{
    size_t size;
    char *bytes = read_file(path, CKIT_MAX_MAP_BYTES, &size);
    ckit_map *map = bytes ? ckit_map_parse(bytes, size, error) : NULL;

    if (!bytes)
        map_system_error(error, errno);
    free(bytes);
    return map;
}
