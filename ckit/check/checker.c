/* Hands each event to the parts of the model, and runs the checks of a calm kit. */
#include "model.h"

#include <stdlib.h>
#include <string.h>

struct checker *checker_create(ckit *kit)
{
    struct checker *checker = calloc(1, sizeof *checker);

    if (checker)
        checker->kit = kit;
    return checker;
}

void checker_destroy(struct checker *checker)
{
    if (!checker)
        return;
    model_free_readers(checker);
    model_free_work(checker);
    model_free_hosts(checker);
    model_free_merges(checker);
    model_free_organisation(checker);
    free(checker);
}

void checker_observe(const ckit_event *event, void *context)
{
    static void (*const parts[])(struct checker *, const ckit_event *) = {
        model_follow_organisation, model_follow_hosts, model_follow_facts,
        model_follow_readers,      model_follow_work,
    };
    struct checker *checker = context;

    checker->events++;
    for (size_t i = 0; i < sizeof parts / sizeof *parts && !checker_fault(checker); i++)
        parts[i](checker, event);
}

const char *checker_fault(const struct checker *checker)
{
    return checker->fault[0] ? checker->fault : NULL;
}

const char *checker_calm(struct checker *checker)
{
    if (checker_fault(checker))
        return checker->fault;
    model_check_contact(checker);
    model_check_work_settled(checker);
    model_check_readers(checker);
    memcpy(checker->verdict, checker->fault, sizeof checker->verdict);
    checker->fault[0] = '\0';
    return checker->verdict[0] ? checker->verdict : NULL;
}
