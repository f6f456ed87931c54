/* Files plans and finds them. */
#include "mind/library.h"

#include "terms/annotations.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MADE_UP "p__"

static uint64_t key_of(enum term_kind kind, const term *literal)
{
    return literal && literal->kind == TERM_LITERAL ? index_key(literal, kind, 0) : (uint64_t)kind;
}

bool is_made_up(const term *label)
{
    return label->kind != TERM_LITERAL || strncmp(label->name->text, MADE_UP, strlen(MADE_UP)) == 0;
}

static term *complete_label(struct heap *heap, term *label, int64_t number, term *source)
{
    if (is_made_up(label)) {
        char name[32];
        snprintf(name, sizeof name, MADE_UP "%" PRId64, number);
        label = with_annotations(heap, atom_term(heap, name), label->annotations);
    }
    return annotate(heap, without_sources(heap, label), STRUCTURE(heap, "source", source));
}

void library_add(struct heap *heap, struct index *library, struct stencil plan, term *source,
                 bool last)
{
    const term *trigger = plan.term->args[PLAN_TRIGGER];
    uint64_t key = key_of(trigger->kind, trigger->args[0]);
    term *labelled = term_clone(heap, plan.term);
    labelled->args[PLAN_LABEL] =
        complete_label(heap, plan.term->args[PLAN_LABEL], library->added + 1, source);
    plan.term = term_seal(labelled);
    index_add(heap, library, plan, last, &key, 1);
}

struct candidates library_candidates(const struct index *library, enum term_kind kind,
                                     const term *literal)
{
    return (struct candidates){index_first(library, key_of(kind, literal)),
                               index_first(library, key_of(kind, NULL))};
}

struct entry *library_next(struct candidates *candidates)
{
    const struct filing *named = candidates->named, *general = candidates->general;
    bool is_named_first = !general || (named && named->entry->rank < general->entry->rank);
    return index_next(is_named_first ? &candidates->named : &candidates->general);
}

bool library_has(const struct index *library, enum term_kind kind, const term *literal)
{
    struct candidates candidates = library_candidates(library, kind, literal);
    return candidates.named || candidates.general;
}
