/* Converts terms each way. */
#include "kit/convert.h"

#include "syntax/lexer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_EXACT_INTEGER 0x1p53

struct conversion {
    ckit *kit;
    const ckit_term *blank; /* what stands for a part that has no form; NULL to give up */
    size_t parts;
};

static term *named_literal(struct heap *heap, const char *name, uint32_t arity)
{
    term *made = term_create(heap, TERM_LITERAL, arity);
    made->negated = name[0] == '~' && is_plain_atom(name + 1);
    made->name = heap_intern(heap, name + made->negated, strlen(name + made->negated));
    return made;
}

term *word_from_kit(struct heap *heap, const char *word)
{
    bool is_truth = strcmp(word, "true") == 0 || strcmp(word, "false") == 0;
    if (is_truth || !is_plain_atom(word + (word[0] == '~')))
        return text_term(heap, word);
    return term_seal(named_literal(heap, word, 0));
}

term *literal_from_kit(struct heap *heap, const ckit_term *given)
{
    if (ckit_kind_of(given) != CKIT_STRING && ckit_kind_of(given) != CKIT_COMPOUND)
        return NULL;
    term *made = named_literal(heap, ckit_name(given), (uint32_t)ckit_arity(given));
    for (uint32_t i = 0; i < made->arity; i++)
        made->args[i] = term_from_kit(heap, ckit_arg(given, i));
    return term_seal(made);
}

term *term_from_kit(struct heap *heap, const ckit_term *given)
{
    term *list = heap->constants.nil;
    switch (ckit_kind_of(given)) {
    case CKIT_BOOL:
        return truth_term(heap, ckit_as_bool(given));
    case CKIT_INT:
    case CKIT_FLOAT:
        return number_term(heap, ckit_as_float(given));
    case CKIT_STRING:
        return word_from_kit(heap, ckit_name(given));
    case CKIT_COMPOUND:
        return literal_from_kit(heap, given);
    case CKIT_LIST:
        for (size_t i = ckit_arity(given); i > 0; i--)
            list = list_prepend(heap, term_from_kit(heap, ckit_arg(given, i - 1)), list);
        return list;
    default:
        return variable_term(heap, NULL);
    }
}

const char *name_in_kit(ckit *kit, const term *literal)
{
    if (!literal->negated)
        return literal->name->text;
    size_t size = literal->name->length + sizeof "~";
    char *name = malloc(size);
    if (name)
        snprintf(name, size, "~%s", literal->name->text);
    const ckit_term *word = name ? ckit_string(kit, name) : NULL;
    free(name);
    return word ? ckit_name(word) : NULL;
}

static const ckit_term *convert(struct conversion *conversion, term *given, uint32_t depth);

static const ckit_term *convert_parts(struct conversion *conversion, term *given, uint32_t depth)
{
    bool is_literal = given->kind == TERM_LITERAL;
    const char *name = is_literal ? name_in_kit(conversion->kit, given) : "";
    size_t count = is_literal ? given->arity : 0, done = 0;
    term *rest = given;
    while (!is_literal && count <= CKIT_MAX_TERM_PARTS && list_next(&rest))
        count++;
    if (!name || (!is_literal && rest->kind != TERM_NIL))
        return NULL;
    const ckit_term **parts = malloc((count + 1) * sizeof *parts), *made = NULL;
    for (rest = given; parts && done < count; done++) {
        parts[done] = convert(conversion, is_literal ? given->args[done] : list_next(&rest), depth);
        if (!parts[done])
            break;
    }
    if (parts && done == count)
        made = is_literal ? ckit_compound(conversion->kit, name, count, parts)
                          : ckit_list(conversion->kit, count, parts);
    free(parts);
    return made;
}

static const ckit_term *convert(struct conversion *conversion, term *given, uint32_t depth)
{
    const ckit_term *made = NULL;
    given = deref(given);
    if (depth > CKIT_MAX_TERM_DEPTH || ++conversion->parts > CKIT_MAX_TERM_PARTS)
        return NULL;
    if (given->kind == TERM_NUMBER) {
        double number = given->number;
        made = number == trunc(number) && fabs(number) <= LARGEST_EXACT_INTEGER
                   ? ckit_int(conversion->kit, (int64_t)number)
                   : ckit_float(conversion->kit, number);
    } else if (is_named(given, "true", 0) || is_named(given, "false", 0)) {
        made = ckit_bool(conversion->kit, is_named(given, "true", 0));
    } else if (given->kind == TERM_STRING) {
        made = ckit_string(conversion->kit, given->name->text);
    } else if (given->kind == TERM_LITERAL || is_list(given)) {
        made = convert_parts(conversion, given, depth + 1);
    }
    return made ? made : conversion->blank;
}

const ckit_term *term_to_kit(ckit *kit, term *given)
{
    return convert(&(struct conversion){.kit = kit}, given, 0);
}

const ckit_term *pattern_to_kit(ckit *kit, term *given)
{
    return convert(&(struct conversion){.kit = kit, .blank = ckit_parse(kit, "_")}, given, 0);
}
