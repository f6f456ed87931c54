/* Finds and calls internal actions, and checks their arguments. */
#include "actions/action.h"

#include "mind/arithmetic.h"
#include "mind/query.h"
#include "syntax/format.h"
#include "terms/unify.h"

#include <stdio.h>
#include <string.h>

/* Jason has these, and a program that mentions one can still be loaded. */
static const struct action unsupported[] = {
    {.name = ".clone"},
    {.name = ".create_agent"},
    {.name = ".done"},
    {.name = ".drop_future_intention"},
    {.name = ".get_src_info"},
    {.name = ".include"},
    {.name = ".kill_agent"},
    {.name = ".list_files"},
    {.name = ".namespace"},
    {.name = ".namespace_get_prop"},
    {.name = ".namespace_set_prop"},
    {.name = ".print_unifier"},
    {.name = ".printf"},
    {.name = ".puts"},
    {.name = ".save_agent"},
    {.name = ".version"},
    {0},
};

const struct action *action_find(const char *name)
{
    static const struct action *const tables[] = {
        belief_actions, collection_actions, goal_actions, list_actions,  message_actions,
        plan_actions,   term_actions,       text_actions, world_actions, unsupported,
    };
    if (name[0] != '.' && strncmp(name, "ckit.", strlen("ckit.")) != 0)
        return NULL;
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        for (const struct action *action = tables[i]; action->name; action++)
            if (strcmp(action->name, name) == 0)
                return action;
    return NULL;
}

const char *action_arguments(const struct action *action, char *buffer)
{
    if (action->least == action->most)
        snprintf(buffer, ARGUMENTS_TEXT, "%u argument%s", action->most,
                 action->most == 1 ? "" : "s");
    else if (action->most == ANY_NUMBER)
        snprintf(buffer, ARGUMENTS_TEXT, "%u or more arguments", action->least);
    else
        snprintf(buffer, ARGUMENTS_TEXT, "%u to %u arguments", action->least, action->most);
    return buffer;
}

term *action_run(struct mind *mind, term *literal, bool as_step)
{
    struct heap *heap = &mind->heap;
    const struct action *action = literal->name->action;
    const char *name = literal->name->text;
    char arguments[ARGUMENTS_TEXT];
    if (!action || !action->run)
        heap_raise(heap, "unsupported", "`%s` is not supported", name);
    if (literal->arity < action->least || literal->arity > action->most)
        heap_raise(heap, "wrong_arguments", "`%s` takes %s", name,
                   action_arguments(action, arguments));
    if (action->step_only && !as_step)
        heap_raise(heap, "wrong_arguments", "`%s` cannot be part of a condition", name);
    literal = action->formula ? resolve(heap, literal) : evaluate(mind, literal);
    return action->run(&(struct call){mind, heap, name, literal->args, literal->arity});
}

bool call_action(struct mind *mind, term *literal)
{
    return holds(mind, action_run(mind, literal, true));
}

void call_reject(const struct call *call, uint32_t index, const char *what)
{
    heap_raise(call->heap, "wrong_arguments", "argument %u of `%s` must be %s, and not %s",
               index + 1, call->name, what, format_briefly(call->heap, call->args[index]));
}

double call_number(const struct call *call, uint32_t index)
{
    if (call->args[index]->kind != TERM_NUMBER)
        call_reject(call, index, "a number");
    return call->args[index]->number;
}

term *call_list(const struct call *call, uint32_t index)
{
    term *list = call->args[index];
    if (list->kind == TERM_COLLECTION)
        list = list->args[0];
    call->heap->effort_left -= (int64_t)list_length(list);
    if (!list_is_proper(list))
        call_reject(call, index, "a list");
    return list;
}

const char *call_word(const struct call *call, uint32_t index)
{
    const char *word = word_of(call->args[index]);
    if (!word)
        call_reject(call, index, "an atom or a string");
    return word;
}

term *call_gives(const struct call *call, uint32_t index, term *value)
{
    return call_truth(call, unify(call->heap, evaluate(call->mind, call->args[index]), value));
}

term *call_among(const struct call *call, term *wanted, size_t base)
{
    return MAKE(call->heap, TERM_AMONG, wanted, list_from_scratch(call->heap, base));
}
