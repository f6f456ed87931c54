/* Copies a result for another thread. Its terms are made in a kit of its own, which never runs, so
 * they are ordinary terms that last until the parcel is freed. */
#include "parcel.h"

#include <stdlib.h>
#include <string.h>

typedef struct block {
    struct block *next;
    max_align_t items[];
} block;

typedef struct parcel {
    ckit *kit;
    block *blocks;
    bool torn; /* memory ran out */
    max_align_t result[];
} parcel;

static parcel *open_parcel(const void *result, size_t size)
{
    parcel *box = malloc(sizeof *box + size);
    if (!box)
        return NULL;
    *box = (parcel){.kit = ckit_sim_create(NULL)};
    if (!box->kit) {
        free(box);
        return NULL;
    }
    if (size > 0)
        memcpy(box->result, result, size);
    return box;
}

static void free_parcel(parcel *box)
{
    for (block *each = box->blocks, *next; each; each = next) {
        next = each->next;
        free(each);
    }
    ckit_destroy(box->kit);
    free(box);
}

static const void *seal(parcel *box)
{
    if (!box->torn)
        return box->result;
    free_parcel(box);
    return NULL;
}

void ckit_client_free(const void *result)
{
    if (result)
        free_parcel((parcel *)((const char *)result - offsetof(parcel, result)));
}

static void *allocate(parcel *box, size_t count, size_t size)
{
    block *made = count > 0 ? malloc(sizeof *made + count * size) : NULL;
    box->torn |= count > 0 && !made;
    if (!made)
        return NULL;
    made->next = box->blocks;
    box->blocks = made;
    return made->items;
}

/* ---- Terms ---- */

static const ckit_term *copy_term(parcel *box, const ckit_term *term);

static const ckit_term *copy_items(parcel *box, const ckit_term *term)
{
    size_t count = ckit_arity(term);
    const ckit_term *few[8], **items = count <= 8 ? few : allocate(box, count, sizeof *items);
    for (size_t i = 0; items && i < count; i++)
        items[i] = copy_term(box, ckit_arg(term, i));
    if (!items || box->torn)
        return NULL;
    return ckit_kind_of(term) == CKIT_LIST ? ckit_list(box->kit, count, items)
                                           : ckit_compound(box->kit, ckit_name(term), count, items);
}

static const ckit_term *rebuild(parcel *box, const ckit_term *term)
{
    switch (ckit_kind_of(term)) {
    case CKIT_BOOL:
        return ckit_bool(box->kit, ckit_as_bool(term));
    case CKIT_INT:
        return ckit_int(box->kit, ckit_as_int(term));
    case CKIT_FLOAT:
        return ckit_float(box->kit, ckit_as_float(term));
    case CKIT_STRING:
        return ckit_string(box->kit, ckit_name(term));
    case CKIT_COMPOUND:
    case CKIT_LIST:
        return copy_items(box, term);
    default:
        return ckit_parse(box->kit, ckit_text(box->kit, term));
    }
}

static const ckit_term *copy_term(parcel *box, const ckit_term *term)
{
    const ckit_term *copy = term ? rebuild(box, term) : NULL;
    box->torn |= term && !copy;
    return copy;
}

static const char *copy_text(parcel *box, const char *text)
{
    char *copy = text ? allocate(box, strlen(text) + 1, 1) : NULL;
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

/* ---- Results. Each starts as a shallow copy, whose pointers are then replaced. ---- */

static const ckit_fact *copy_facts(parcel *box, const ckit_fact *facts, size_t count)
{
    ckit_fact *copies = allocate(box, count, sizeof *copies);
    for (size_t i = 0; copies && i < count; i++)
        copies[i] = (ckit_fact){.key = copy_term(box, facts[i].key),
                                .value = copy_term(box, facts[i].value),
                                .sources = copy_term(box, facts[i].sources)};
    return copies;
}

static const ckit_solution *copy_solutions(parcel *box, const ckit_solution *solutions,
                                           size_t count)
{
    ckit_solution *copies = allocate(box, count, sizeof *copies);
    for (size_t i = 0; copies && i < count; i++) {
        copies[i] = solutions[i];
        copies[i].bindings = copy_term(box, solutions[i].bindings);
        copies[i].facts = copy_facts(box, solutions[i].facts, solutions[i].fact_count);
    }
    return copies;
}

static void detach_answer(parcel *box, ckit_answer *answer)
{
    answer->condition = copy_term(box, answer->condition);
    answer->solutions = copy_solutions(box, answer->solutions, answer->count);
    answer->removed = copy_solutions(box, answer->removed, answer->removed_count);
    answer->missing = copy_term(box, answer->missing);
}

const ckit_answer *parcel_answer(const ckit_answer *answer)
{
    parcel *box = open_parcel(answer, sizeof *answer);
    if (!box)
        return NULL;
    detach_answer(box, (ckit_answer *)box->result);
    return seal(box);
}

const ckit_session_event *parcel_event(const ckit_session_event *event)
{
    parcel *box = open_parcel(event, sizeof *event);
    if (!box)
        return NULL;
    ckit_session_event *copy = (ckit_session_event *)box->result;
    copy->instruction.task = copy_term(box, event->instruction.task);
    copy->instruction.origin = copy_text(box, event->instruction.origin);
    copy->report.task = copy_term(box, event->report.task);
    copy->report.by = copy_term(box, event->report.by);
    copy->report.result = copy_term(box, event->report.result);
    copy->report.reason = copy_text(box, event->report.reason);
    detach_answer(box, &copy->change);
    copy->value = copy_term(box, event->value);
    copy->peer = copy_text(box, event->peer);
    copy->reason = copy_text(box, event->reason);
    return seal(box);
}

const ckit_actuator *parcel_actuators(const ckit_actuator *actuators, size_t count)
{
    parcel *box = open_parcel(actuators, count * sizeof *actuators);
    if (!box)
        return NULL;
    ckit_actuator *copies = (ckit_actuator *)box->result;
    for (size_t i = 0; i < count; i++) {
        copies[i].candidate.name = copy_text(box, actuators[i].candidate.name);
        copies[i].offers = copy_term(box, actuators[i].offers);
    }
    return seal(box);
}

const char *parcel_text(const char *text)
{
    parcel *box = open_parcel(text, strlen(text) + 1);
    return box ? seal(box) : NULL;
}
