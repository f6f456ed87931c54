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
    size_t mark = byte_order_mark_length(text, length);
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
    uint32_t start = source->line_starts[low];
    position.column = 1 + (uint32_t)count_characters(source->text + start, offset - start);
    return position;
}
