/* Plugs a mind into an agent, and starts it on its program. */
#include "kit/role.h"

#include "kit/convert.h"
#include "kit/mail.h"
#include "kit/offers.h"
#include "kit/work.h"
#include "mind/arithmetic.h"
#include "mind/cycle.h"
#include "mind/event.h"
#include "terms/annotations.h"

enum sort { SORT_PLAN, SORT_BELIEF, SORT_GOAL };

static enum sort sort_of(const struct clause *clause)
{
    enum term_kind kind = clause->stencil.term->kind;
    return kind == TERM_PLAN ? SORT_PLAN : kind == TERM_ACHIEVE ? SORT_GOAL : SORT_BELIEF;
}

static void take_clause(struct mind *mind, void *context)
{
    const struct clause *clause = context;
    struct heap *heap = &mind->heap;
    if (sort_of(clause) == SORT_PLAN) {
        learn_plan(mind, clause->stencil, atom_term(heap, "self"), true);
        return;
    }
    term *instance = instance_of(heap, clause->stencil);
    if (sort_of(clause) == SORT_BELIEF)
        believe(mind, evaluate(mind, instance), true, NULL);
    else
        post_event(mind, TERM_ON_GOAL, with_some_source(heap, evaluate(mind, instance->args[0])),
                   NULL);
}

static void start(ckit_role *role, void *context)
{
    struct mind *mind = context;
    (void)role;
    mind->beliefs_are_news = true; /* so that even an idle program takes one turn */
    for (enum sort sort = SORT_PLAN; sort <= SORT_GOAL; sort++)
        for (struct clause *each = mind->program->clauses; each; each = each->next)
            if (sort_of(each) == sort)
                cycle_input(mind, take_clause, each);
}

static void destroy(void *mind)
{
    mind_destroy(mind);
}

const ckit_role_table mind_role_table = {
    .size = sizeof mind_role_table,
    .start = start,
    .instruct = work_instruct,
    .cancel = work_cancel,
    .destroy = destroy,
    .message = mail_receive,
    .undelivered = mail_return,
};

static void seed_from_name(struct mind *mind)
{
    mind->random = mind->options.seed;
    for (const char *byte = mind_name(mind); *byte; byte++)
        mind->random = (mind->random ^ (unsigned char)*byte) * UINT64_C(0x100000001B3);
}

static ckit_status offer_goal(struct mind *mind, ckit_role *role, ckit_part *part, term *goal)
{
    const ckit_term *whole = pattern_to_kit(mind->kit, goal);
    const char *const *allowed = mind->options.offers;
    ckit_offer_options options = offer_options(mind->program, goal);
    ckit_status status = CKIT_OK;
    for (size_t i = 0; !status && (allowed ? allowed[i] != NULL : i == 0); i++) {
        const ckit_term *pattern = allowed ? narrow_offer(mind->kit, whole, allowed[i]) : whole;
        if (pattern || !allowed)
            status = part ? ckit_part_offer(part, pattern, &options)
                          : ckit_offer(role, pattern, &options);
    }
    return status;
}

ckit_status role_attach(struct mind *mind, ckit_role *role, ckit_part *part)
{
    ckit_status status = CKIT_OK;
    mind->role = role;
    mind->kit = ckit_role_kit(role);
    seed_from_name(mind);
    for (const struct clause *each = mind->program->clauses; each && !status; each = each->next) {
        term *goal = offered_goal(each);
        if (goal)
            status = offer_goal(mind, role, part, goal);
    }
    return status;
}

ckit_role *ckit_agentspeak_create(ckit_agent *agent, const ckit_agentspeak_program *program,
                                  const ckit_agentspeak_options *options)
{
    struct mind *mind = agent && program ? mind_create(program, options) : NULL;
    if (!mind)
        return NULL;
    ckit_role *role = ckit_role_create(
        agent, &(ckit_role_options){.name = mind->options.name ? mind->options.name : "planner",
                                    .table = &mind_role_table,
                                    .context = mind,
                                    .slots = mind->options.slots});
    if (!role) {
        mind_destroy(mind);
    } else if (role_attach(mind, role, NULL) != CKIT_OK) {
        ckit_role_destroy(role);
        role = NULL;
    }
    return role;
}
