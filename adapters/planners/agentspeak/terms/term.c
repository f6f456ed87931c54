/* Makes terms and lists, and tells their kinds apart. */
#include "terms/term.h"

#include <string.h>

term *term_create(struct heap *heap, enum term_kind kind, uint32_t arity)
{
    term *made = heap_allocate(heap, arity);
    made->kind = kind;
    made->parts = 1;
    return made;
}

static uint32_t mix(uint32_t hash, uint32_t more)
{
    hash = (hash ^ more) * 0x9E3779B1U;
    return hash ^ hash >> 15;
}

term *term_seal(term *made)
{
    uint32_t hash = mix(made->kind * 2 + made->negated, made->name ? made->name->hash : 0);
    uint64_t parts = 1;
    uint8_t contents = is_expression(made) ? HAS_EXPRESSION : 0;
    for (uint32_t i = 0; i < made->arity; i++) {
        hash = mix(hash, made->args[i]->hash);
        parts += made->args[i]->parts;
        contents |= made->args[i]->contents;
    }
    if (made->annotations) {
        parts += made->annotations->parts;
        contents |= made->annotations->contents;
    }
    made->hash = hash;
    made->parts = parts > MAX_PARTS ? MAX_PARTS + 1 : (uint32_t)parts;
    made->contents = made->kind >= TERM_NOT ? contents & ~HAS_EXPRESSION : contents;
    return made;
}

term *term_clone(struct heap *heap, const term *original)
{
    term *made = term_create(heap, original->kind, original->arity);
    made->negated = original->negated;
    made->place = original->place;
    made->name = original->name;
    made->annotations = original->annotations;
    for (uint32_t i = 0; i < original->arity; i++)
        made->args[i] = original->args[i];
    return made;
}

term *number_term(struct heap *heap, double number)
{
    term *made = term_create(heap, TERM_NUMBER, 0);
    uint32_t halves[2];
    made->number = number == 0 ? 0 : number; /* -0 would hash apart from 0 */
    memcpy(halves, &made->number, sizeof halves);
    made->hash = mix(mix(0, halves[0]), halves[1]);
    return made;
}

term *string_term(struct heap *heap, const char *text, size_t length)
{
    term *made = term_create(heap, TERM_STRING, 0);
    made->name = heap_intern(heap, text, length);
    return term_seal(made);
}

term *text_term(struct heap *heap, const char *text)
{
    return string_term(heap, text, strlen(text));
}

term *atom_term(struct heap *heap, const char *name)
{
    return compound_term(heap, TERM_LITERAL, name, 0, NULL);
}

term *variable_term(struct heap *heap, struct symbol *name)
{
    term *made = term_create(heap, TERM_VARIABLE, 0);
    made->contents = HAS_VARIABLE;
    made->hash = heap->variables_made++;
    made->name = name;
    return made;
}

term *compound_term(struct heap *heap, enum term_kind kind, const char *name, uint32_t arity,
                    term *const *args)
{
    term *made = term_create(heap, kind, arity);
    made->name = name ? heap_intern(heap, name, strlen(name)) : NULL;
    for (uint32_t i = 0; i < arity; i++)
        made->args[i] = args[i];
    return term_seal(made);
}

bool is_named(const term *given, const char *name, uint32_t arity)
{
    return given->kind == TERM_LITERAL && given->arity == arity && !given->negated &&
           strcmp(given->name->text, name) == 0;
}

bool is_atom(const term *given)
{
    return given->kind == TERM_LITERAL && !given->arity && !given->negated && !given->annotations;
}

bool is_list(const term *given)
{
    return given->kind == TERM_LIST || given->kind == TERM_NIL;
}

bool is_expression(const term *given)
{
    return given->kind >= TERM_FUNCTION && given->kind <= TERM_POWER;
}

bool is_formula(const term *given)
{
    return given->kind >= TERM_NOT && given->kind <= TERM_AMONG;
}

bool is_trigger(const term *given)
{
    return given->kind >= TERM_ADD && given->kind <= TERM_ON_GOAL_STATE;
}

bool is_internal_action(const term *given)
{
    return given->kind == TERM_LITERAL && given->name->dotted;
}

const char *word_of(const term *given)
{
    bool is_word = given->kind == TERM_STRING || (given->kind == TERM_LITERAL && !given->arity);
    return is_word ? given->name->text : NULL;
}

term *trigger_in(term *given)
{
    if (given->kind == TERM_BODY && given->args[1]->kind == TERM_END)
        given = given->args[0];
    return is_trigger(given) ? given : NULL;
}

term *list_next(term **list)
{
    term *link = *list ? deref(*list) : NULL;
    *list = link;
    if (!link || link->kind != TERM_LIST)
        return NULL;
    *list = link->args[1];
    return deref(link->args[0]);
}

size_t list_length(term *list)
{
    size_t length = 0;
    while (list_next(&list))
        length++;
    return length;
}

bool list_is_proper(term *list)
{
    while (list_next(&list))
        continue;
    return list && list->kind == TERM_NIL;
}

term *list_prepend(struct heap *heap, term *head, term *tail)
{
    return MAKE(heap, TERM_LIST, head, tail ? tail : heap->constants.nil);
}

term *chain_from_scratch(struct heap *heap, size_t base, enum term_kind kind, term *tail)
{
    while (heap->scratch.count > base) {
        term *head = scratch_pop(heap);
        tail = MAKE(heap, kind, head, tail);
        tail->place = head->place;
    }
    return tail;
}

term *list_from_scratch(struct heap *heap, size_t base)
{
    return chain_from_scratch(heap, base, TERM_LIST, heap->constants.nil);
}

size_t list_to_scratch(struct heap *heap, term *list)
{
    size_t base = heap->scratch.count;
    for (term *item; (item = list_next(&list));) {
        heap_spend(heap);
        scratch_push(heap, item);
    }
    return base;
}
