/* Internal actions on strings, and printing. Positions count characters. */
#include "actions/action.h"

#include "syntax/format.h"
#include "syntax/parser.h"

#include <string.h>

static size_t characters_in(struct heap *heap, const char *text, size_t length)
{
    heap->effort_left -= (int64_t)length / 16;
    return count_characters(text, length);
}

size_t length_of(struct heap *heap, term *given)
{
    if (given->kind == TERM_STRING)
        return characters_in(heap, given->name->text, given->name->length);
    if (given->kind != TERM_COLLECTION && !is_list(given))
        heap_raise(heap, "wrong_arguments", "%s has no length; give a list or a string",
                   format_briefly(heap, given));
    size_t length = list_length(is_list(given) ? given : given->args[0]);
    heap->effort_left -= (int64_t)length;
    return length;
}

term *characters_of(struct heap *heap, const term *string)
{
    size_t base = heap->scratch.count;
    for (const char *text = string->name->text, *end = text; *text; text = end) {
        while (!starts_character(*++end))
            continue;
        scratch_push(heap, string_term(heap, text, (size_t)(end - text)));
    }
    return list_from_scratch(heap, base);
}

term *joined(struct heap *heap, term *list)
{
    text_clear(heap);
    for (term *item; (item = list_next(&list));)
        text_add_plain(heap, item);
    return text_finish(heap);
}

static void write_arguments(const struct call *call, uint32_t first, uint32_t end)
{
    text_clear(call->heap);
    for (uint32_t i = first; i < end; i++)
        text_add_plain(call->heap, call->args[i]);
}

static term *print(const struct call *call)
{
    write_arguments(call, 0, call->count);
    mind_note(call->mind, "print", call->heap->text.bytes);
    return call_truth(call, true);
}

/* As in Jason, levels below `info` are not shown. */
static term *log_line(const struct call *call)
{
    const char *level = call_word(call, 0);
    bool is_warning = strcmp(level, "warning") == 0 || strcmp(level, "severe") == 0;
    write_arguments(call, 1, call->count);
    if (is_warning || strcmp(level, "info") == 0)
        mind_note(call->mind, is_warning ? "warning" : "print", call->heap->text.bytes);
    return call_truth(call, true);
}

static term *concat(const struct call *call)
{
    struct heap *heap = call->heap;
    uint32_t last = call->count - 1;
    size_t base = heap->scratch.count;
    if (!is_list(call->args[0])) {
        write_arguments(call, 0, last);
        return call_gives(call, last, text_finish(heap));
    }
    for (uint32_t i = 0; i + 1 < last; i++)
        list_to_scratch(heap, call_list(call, i));
    return call_gives(call, last,
                      chain_from_scratch(heap, base, TERM_LIST, call_list(call, last - 1)));
}

static const struct symbol *call_text(const struct call *call, uint32_t index)
{
    return as_string(call->heap, call->args[index])->name;
}

/* .substring(Part, Whole, From [, To]) with an unbound part cuts it out. */
static term *cut(const struct call *call)
{
    struct heap *heap = call->heap;
    term *characters = characters_of(heap, as_string(heap, call->args[1])), *character;
    double from = call_number(call, 2);
    double to = call->count == 4 ? call_number(call, 3) : (double)MAX_TEXT;
    size_t base = heap->scratch.count;
    for (size_t i = 0; (character = list_next(&characters)); i++)
        if ((double)i >= from && (double)i < to)
            scratch_push(heap, character);
    return call_gives(call, 0, joined(heap, list_from_scratch(heap, base)));
}

static term *substring(const struct call *call)
{
    struct heap *heap = call->heap;
    if (call->args[0]->kind == TERM_VARIABLE && call->count > 2)
        return cut(call);
    const struct symbol *part = call_text(call, 0), *whole = call_text(call, 1);
    if (call->count == 2)
        return call_truth(call, strstr(whole->text, part->text) != NULL);
    size_t base = heap->scratch.count, position = 0;
    size_t length = characters_in(heap, part->text, part->length);
    for (const char *at = whole->text;; at++) {
        heap->effort_left -= part->length / 16;
        heap_spend(heap);
        if (starts_character(*at) && strncmp(at, part->text, part->length) == 0)
            scratch_push(heap, MAKE(heap, TERM_TUPLE, number_term(heap, (double)position),
                                    number_term(heap, (double)(position + length) - 1)));
        position += starts_character(*at);
        if (!*at)
            break;
    }
    term *last = call->count == 4 ? call->args[3] : variable_term(heap, NULL);
    return call_among(call, MAKE(heap, TERM_TUPLE, call->args[2], last), base);
}

static term *replace(const struct call *call)
{
    const struct symbol *whole = call_text(call, 0), *old = call_text(call, 1);
    const struct symbol *substitute = call_text(call, 2);
    const char *rest = whole->text;
    text_clear(call->heap);
    for (const char *at; old->length && (at = strstr(rest, old->text)); rest = at + old->length) {
        text_add(call->heap, rest, (size_t)(at - rest));
        text_add(call->heap, substitute->text, substitute->length);
    }
    text_add(call->heap, rest, strlen(rest));
    return call_gives(call, 3, text_finish(call->heap));
}

static term *change_case(const struct call *call)
{
    char first = strcmp(call->name, ".upper_case") == 0 ? 'a' : 'A';
    write_arguments(call, 0, 1);
    for (char *letter = call->heap->text.bytes; *letter; letter++)
        if (*letter >= first && *letter <= first + ('z' - 'a'))
            *letter ^= 'a' ^ 'A';
    return call_gives(call, 1, text_finish(call->heap));
}

static term *term2string(const struct call *call)
{
    if (call->args[0]->kind == TERM_VARIABLE)
        return call_gives(call, 0, parse_term_text(call->heap, call_word(call, 1)));
    text_clear(call->heap);
    text_add_term(call->heap, call->args[0]);
    return call_gives(call, 1, text_finish(call->heap));
}

const struct action text_actions[] = {
    {".concat", 2, ANY_NUMBER, .run = concat}, {".log", 1, ANY_NUMBER, .run = log_line},
    {".lower_case", 2, 2, .run = change_case}, {".print", 0, ANY_NUMBER, .run = print},
    {".println", 0, ANY_NUMBER, .run = print}, {".replace", 4, 4, .run = replace},
    {".substring", 2, 4, .run = substring},    {".term2string", 2, 2, .run = term2string},
    {".upper_case", 2, 2, .run = change_case}, {0},
};
