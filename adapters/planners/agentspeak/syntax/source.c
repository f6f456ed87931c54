/* Keeps the text of a program's files, and finds lines and columns in it. */
#include "syntax/source.h"

#include <string.h>

static const char *keep_text(struct heap *heap, const char *text, size_t length)
{
    return memcpy(heap_borrow(heap, length + 1), text, length);
}

static bool ends_line(const char *text, size_t index)
{
    return text[index] == '\n' || (text[index] == '\r' && text[index + 1] != '\n');
}

static void index_lines(struct heap *heap, struct source *source)
{
    size_t count = 1;
    for (uint32_t i = 0; i < source->length; i++)
        count += ends_line(source->text, i);
    source->line_starts = heap_borrow(heap, count * sizeof(uint32_t));
    source->line_count = 1;
    for (uint32_t i = 0; i < source->length; i++)
        if (ends_line(source->text, i))
            source->line_starts[source->line_count++] = i + 1;
}

struct source *source_add(struct heap *heap, struct source *earlier, const char *path,
                          const char *text, size_t length)
{
    size_t mark = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    struct source *source = heap_borrow(heap, sizeof *source);
    source->earlier = earlier;
    source->path = keep_text(heap, path, strlen(path));
    source->text = keep_text(heap, text + mark, length - mark);
    source->length = (uint32_t)(length - mark);
    source->first_place = earlier ? earlier->first_place + earlier->length + 1 : 1;
    index_lines(heap, source);
    return source;
}

struct position source_locate(const struct source *latest, uint32_t place)
{
    const struct source *source = latest;
    while (source->earlier && place < source->first_place)
        source = source->earlier;
    struct position position = {.path = source->path};
    if (!place)
        return position;
    uint32_t offset = place - source->first_place, low = 0, high = source->line_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(source->line_starts[middle] <= offset ? &low : &high) = middle;
    }
    position.line = low + 1;
    position.column = 1;
    for (uint32_t i = source->line_starts[low]; i < offset; i++)
        position.column += starts_character(source->text[i]);
    return position;
}

size_t character_length(const char *text, size_t available)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t code = (unsigned char)text[0];
    if (code < 0x80)
        return code != 0;
    size_t length = code >= 0xF0 ? 4 : code >= 0xE0 ? 3 : 2;
    if (code < 0xC0 || code > 0xF4 || length > available)
        return 0;
    code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if (starts_character(text[i]))
            return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    bool is_surrogate = code >= 0xD800 && code < 0xE000;
    return code < least[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}
