/* The kit's one queue of deadlines. */
#include "step/deadline.h"

static int time_order(const void *time, const struct tree_node *node)
{
    return COMPARE(*(const ckit_time *)time, OWNER(node, struct deadline, node)->at);
}

void deadline_set(struct context *context, struct deadline *deadline, ckit_time delay,
                  void (*fire)(struct deadline *))
{
    deadline_clear(context, deadline);
    deadline->at = time_after(context->now, delay);
    deadline->fire = fire;
    if (deadline->at == CKIT_FOREVER)
        return;
    tree_insert(&context->deadlines, &deadline->node, &deadline->at, time_order);
    context->pressing_deadlines += !deadline->background;
}

void deadline_clear(struct context *context, struct deadline *deadline)
{
    if (!deadline_is_set(deadline))
        return;
    tree_remove(&context->deadlines, &deadline->node);
    context->pressing_deadlines -= !deadline->background;
}

void deadline_set_background(struct context *context, struct deadline *deadline, bool background)
{
    if (deadline_is_set(deadline))
        context->pressing_deadlines += deadline->background - background;
    deadline->background = background;
}

ckit_time deadline_next(const struct context *context)
{
    const struct deadline *first = TREE_FIRST(&context->deadlines, struct deadline, node);
    return first ? first->at : CKIT_FOREVER;
}

void deadline_fire(struct context *context)
{
    struct deadline *first = TREE_FIRST(&context->deadlines, struct deadline, node);

    deadline_clear(context, first);
    first->fire(first);
}
