/* The individual at which a group's tasks arrive. It sets each goal in the kit, and is itself given
 * the task, so `when`, `until`, `timeout`, `retry` and `cancel` work as they do in a hierarchy. */
#include "teams/team.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_AT_ONCE = 1000000 }; /* tasks of one goal */

static void end(struct work *work, ckit_outcome outcome)
{
    if (work->ending)
        return;
    work->ending = true;
    if (work->instruction)
        ckit_finish(work->order->role, work->instruction, outcome, NULL, NULL);
    else
        ckit_cancel(kit_of(work->order->group), work->goal);
}

/* ---- Between rounds ---- */

static void stop_holder(struct table *table, size_t seat)
{
    ckit *kit = kit_of(table->peer);

    peer_send(table->peer, table->circle->peers[seat],
              COMPOUND(kit, "stop", ckit_int(kit, table->circle->number),
                       ckit_int(kit, table->seats[seat].held->id)));
}

static void free_seats(struct table *table)
{
    for (size_t seat = 0; seat < table->circle->able; seat++) {
        const struct work *held = table->seats[seat].held;

        for (struct work *work = table->works; work; work = work->next)
            work->stakes[seat].finished |= work->stakes[seat].reported;
        if (held && held->ending && !held->stakes[seat].finished)
            stop_holder(table, seat);
        if (held && (held->ending || held->stakes[seat].finished))
            table->seats[seat] = (struct seat){.level = CKIT_IDLE};
    }
}

static bool is_held(const struct work *work)
{
    const struct table *table = work->table;

    for (size_t seat = 0; seat < table->circle->able; seat++)
        if (table->seats[seat].held == work || table->circle->plan[seat].held == work)
            return true;
    return false;
}

void steward_review(struct table *table)
{
    if (table->open)
        return;
    free_seats(table);
    if (decide(table, true))
        round_call(table);
    for (struct work *work = table->works; work; work = work->next)
        if (work->whole && !is_held(work))
            end(work, CKIT_DONE);
}

static void hear_want(struct table *table, const ckit_term *letter)
{
    struct order *order = team_order(table->peer->team, number_at(letter, 1));

    if (!table_has(table, order, ckit_arg(letter, 2)))
        round_propose(table, order, ckit_arg(letter, 2));
}

void steward_hear(struct table *table, const ckit_term *letter)
{
    const char *kind = ckit_name(letter);

    if (strcmp(kind, "want") == 0) {
        hear_want(table, letter);
        return;
    }

    size_t seat = number_at(letter, 1);
    bool is_free = strcmp(kind, "free") == 0;
    struct work *work = is_free ? NULL : table_find(table, number_at(letter, 2));

    if (strcmp(kind, "lost") == 0 || (is_free && table->open)) {
        round_call(table);
        return;
    }
    if (is_free && !table->seats[seat].held)
        table->seats[seat].level = CKIT_IDLE;
    if (work)
        work->stakes[seat].reported = true;
    if (work && strcmp(kind, "failed") == 0)
        end(work, CKIT_FAILED);
    steward_review(table);
}

/* ---- Goals ---- */

static void on_instruct(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    struct order *order = context;
    struct table *table =
        table_of(order->group->steward, circle_for(order->group, instruction->task));
    struct work *work = table ? table->works : NULL;

    (void)role;
    while (work && (work->order != order || work->instruction || work->ending ||
                    ckit_compare(work->task, instruction->task) != 0))
        work = work->next;
    if (table && !work)
        work = round_propose(table, order, instruction->task);
    if (work)
        work->instruction = instruction->id;
}

static void on_cancel(ckit_role *role, ckit_id instruction, void *context)
{
    const struct order *order = context;
    struct work *work = NULL;

    for (struct table *table = order->group->steward->tables; table && !work; table = table->next) {
        LL_SEARCH_SCALAR(table->works, work, instruction, instruction);
        if (!work)
            LL_SEARCH_SCALAR(table->proposed, work, instruction, instruction);
    }
    if (!work) {
        ckit_finish(role, instruction, CKIT_CANCELLED, NULL, NULL);
        return;
    }
    end(work, CKIT_CANCELLED);
    steward_review(work->table);
}

static ckit_id set_goal(const struct order *order, const ckit_term *task, const ckit_term *when)
{
    const ckit_goal_options *given = &order->options;
    ckit_goal_options options = {.when = when,
                                 .until = given->until,
                                 .retry = given->retry,
                                 .act = {.priority = given->act.priority,
                                         .timeout = given->act.timeout,
                                         .actuator = ckit_role_name(order->role)}};
    ckit_id goal = ckit_goal(order->role, task, &options, NULL, NULL);

    stage_check(stage_of(order->group), goal);
    return goal;
}

void steward_want(struct order *order)
{
    set_goal(order, order->task, order->options.when);
}

void steward_adopt(struct work *work)
{
    work->goal = set_goal(work->order, work->task, NULL);
}

void steward_open(struct order *order)
{
    static const ckit_role_table calls = {
        .size = sizeof calls, .instruct = on_instruct, .cancel = on_cancel};
    struct stage *stage = stage_of(order->group);
    char name[sizeof TEAM_ROLE + 32];

    snprintf(name, sizeof name, TEAM_ROLE "goal %" PRId64, order->number);
    order->role = ckit_role_create(
        ckit_agent_find(stage->kit, order->group->name),
        &(ckit_role_options){
            .name = name, .table = &calls, .context = order, .slots = MOST_AT_ONCE});
    if (stage_check(stage,
                    order->role &&
                        ckit_offer(order->role, ckit_string(stage->kit, ckit_name(order->task)),
                                   NULL) == CKIT_OK))
        facts_arrange(order);
}
