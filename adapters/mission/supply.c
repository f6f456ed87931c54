/* Checks that each task which the file names is offered where it is wanted.
 *
 * Adapters declare offers, and goals, teams and the script make demands. Both are sorted, and for
 * each distinct pattern the agents that offer it are marked, with all that are above them. A demand
 * is met if its task fits the pattern and its owner is marked. */
#include "model.h"

#include <stdlib.h>
#include <string.h>

/* A deep hierarchy with a pattern of its own at each level would take quadratic time. After this
 * many steps it is enough that somebody, anywhere, offers a task of the same name. */
enum { MAX_STEPS = 20000000 };

typedef struct offer {
    const ckit_term *pattern;
    const mission_definition *definition;
    const char *role; /* NULL for the agent's own */
    const ckit_adapter *adapter;
} offer;

/* From worst to best. */
typedef enum supply { UNKNOWN_NAME, OTHER_ARGUMENTS, ELSEWHERE, AFTER_JOIN, SUPPLIED } supply;

typedef struct demand {
    const ckit_term *task;
    const ckit_config *node;
    const offer *nearest;     /* the one that gave it its `supply` */
    const char *actuator;     /* the one role or member that may do it, or NULL */
    const ckit_adapter *user; /* of a planner that only may want it, or NULL */
    bool of_role;             /* if that is a member, it is the `owner` here */
    uint32_t owner;
    uint32_t needed, offering; /* members, for a team */
    mission_demand_kind kind;
    supply supply;
} demand;

typedef struct marking {
    ckit_mission *mission;
    struct mark {
        uint32_t round;
        supply supply;
        uint32_t members; /* that are marked, with those that join later */
    } * marks;            /* by agent */
    uint32_t *queue;      /* the agents that are marked in this round */
    uint32_t round;
    size_t queued, steps;
} marking;

/* ---- Gathering ---- */

void ckit_mission_declare(ckit_mission *mission, const ckit_term *pattern)
{
    if (!pattern || !ckit_name(pattern) || !mission->checked_definition)
        return;
    offer *added = mission_add(mission, &mission->offers, sizeof *added);
    if (added)
        *added = (offer){ckit_keep(pattern), mission->checked_definition, mission->checked_role,
                         mission->checked_adapter};
}

void ckit_mission_declare_anything(ckit_mission *mission)
{
    mission->has_planner = true;
}

void ckit_mission_declare_list(ckit_mission *mission, const ckit_config *list)
{
    if (!list || !ckit_config_list(mission, list)) {
        ckit_mission_declare_anything(mission);
        return;
    }
    for (size_t i = 0; i < ckit_config_count(list); i++) {
        const ckit_config *item = ckit_config_item(list, i);
        const ckit_term *pattern = ckit_config_term(mission, item);
        if (pattern && ckit_kind_of(pattern) != CKIT_STRING &&
            ckit_kind_of(pattern) != CKIT_COMPOUND)
            mission_expected(mission, item, "a task's name, or a pattern such as drive(?metres)");
        else
            ckit_mission_declare(mission, pattern);
    }
}

static void add_demand(ckit_mission *mission, demand wanted)
{
    demand *added = wanted.task ? mission_add(mission, &mission->demands, sizeof *added) : NULL;
    if (!added)
        return;
    *added = wanted;
    ckit_keep(wanted.task);
}

void mission_demand(ckit_mission *mission, const ckit_config *node, const ckit_term *task,
                    uint32_t owner, mission_demand_kind kind)
{
    add_demand(mission, (demand){.task = task, .node = node, .owner = owner, .kind = kind});
}

void ckit_mission_declare_use(ckit_mission *mission, const ckit_config *node,
                              const ckit_term *pattern)
{
    if (pattern && ckit_name(pattern) && mission->checked_definition && mission->options.strict)
        add_demand(mission, (demand){.task = pattern,
                                     .node = node,
                                     .user = mission->checked_adapter,
                                     .owner = mission->checked_definition->first_agent,
                                     .kind = DEMAND_ANYWHERE});
}

void mission_demand_of(ckit_mission *mission, const ckit_config *node, const ckit_term *task,
                       uint32_t owner, const char *actuator)
{
    const mission_agent *named = mission_find_agent(mission, actuator);
    bool member = named && mission_is_member(mission, named, owner);
    add_demand(mission,
               (demand){.task = task,
                        .node = node,
                        .actuator = actuator,
                        .of_role = !member,
                        .owner = member ? (uint32_t)(named - mission_agent_at(mission, 0)) : owner,
                        .kind = DEMAND_BELOW});
}

void mission_demand_team(ckit_mission *mission, const ckit_config *node, const ckit_term *name,
                         uint32_t group, uint32_t needed)
{
    add_demand(mission, (demand){.task = name,
                                 .node = node,
                                 .owner = group,
                                 .needed = needed,
                                 .offering = needed,
                                 .kind = DEMAND_PATTERN});
}

/* ---- Matching ---- */

/* Whether some values of the variables could make the two equal. */
static bool could_match(const ckit_term *a, const ckit_term *b)
{
    if (ckit_kind_of(a) == CKIT_VARIABLE || ckit_kind_of(b) == CKIT_VARIABLE)
        return true;
    if (ckit_kind_of(a) != ckit_kind_of(b) || ckit_arity(a) != ckit_arity(b))
        return false;
    if (ckit_arity(a) == 0)
        return ckit_compare(a, b) == 0;
    bool same = !ckit_name(a) || strcmp(ckit_name(a), ckit_name(b)) == 0;
    for (size_t i = 0; same && i < ckit_arity(a); i++)
        same = could_match(ckit_arg(a, i), ckit_arg(b, i));
    return same;
}

static bool fits(const demand *wanted, const ckit_term *pattern)
{
    return (wanted->kind == DEMAND_PATTERN && ckit_arity(wanted->task) == 0) ||
           ckit_arity(pattern) == 0 || could_match(pattern, wanted->task);
}

static void mark(marking *search, uint32_t agent, supply level)
{
    search->steps++;
    if (search->marks[agent].round == search->round)
        return;
    search->marks[agent] = (struct mark){search->round, level, 0};
    search->queue[search->queued++] = agent;
}

static void mark_superiors(marking *search, supply level)
{
    for (size_t next = 0; next < search->queued; next++) {
        const mission_agent *agent = mission_agent_at(search->mission, search->queue[next]);
        for (uint32_t i = 0; i < agent->superior_count; i++) {
            const mission_membership *up = mission_superior(search->mission, agent, i);
            if (!up->later || level == AFTER_JOIN)
                mark(search, up->group, level);
            search->marks[up->group].members += level == AFTER_JOIN;
        }
    }
}

static void mark_suppliers(marking *search, const offer *first, const offer *end)
{
    search->round++;
    search->queued = 0;
    for (const offer *next = first; next < end; next++)
        for (uint32_t i = 0; i < next->definition->agent_count; i++)
            mark(search, next->definition->first_agent + i, SUPPLIED);
    mark_superiors(search, SUPPLIED);
    mark_superiors(search, AFTER_JOIN);
}

static bool role_offers(marking *search, const demand *wanted, const offer *first, const offer *end)
{
    const mission_agent *owner = mission_agent_at(search->mission, wanted->owner);
    for (const offer *next = first; next < end; next++, search->steps++)
        if (next->definition == owner->definition &&
            strcmp(next->role ? next->role : owner->name, wanted->actuator) == 0)
            return true;
    return false;
}

/* An action never comes back to the role that took it. */
static bool are_its_own(marking *search, const demand *wanted, const offer *first, const offer *end)
{
    const mission_definition *own = mission_agent_at(search->mission, wanted->owner)->definition;
    return end == first + 1 && first->adapter == wanted->user && first->definition == own &&
           own->agent_count == 1 && own->role_count == 0;
}

static supply supply_of(marking *search, const demand *wanted, const offer *first, const offer *end)
{
    if (are_its_own(search, wanted, first, end))
        return UNKNOWN_NAME;
    if (!fits(wanted, first->pattern))
        return OTHER_ARGUMENTS;
    if (wanted->of_role)
        return search->steps > MAX_STEPS || role_offers(search, wanted, first, end) ? SUPPLIED
                                                                                    : ELSEWHERE;
    if (wanted->kind != DEMAND_BELOW)
        return SUPPLIED;
    const struct mark *found = &search->marks[wanted->owner];
    return found->round == search->round ? found->supply : ELSEWHERE;
}

static int by_pattern(const void *left, const void *right)
{
    const offer *a = left, *b = right;
    int order = strcmp(ckit_name(a->pattern), ckit_name(b->pattern));
    if (order == 0)
        order = ckit_compare(a->pattern, b->pattern);
    return order ? order : strcmp(a->adapter->key, b->adapter->key);
}

static int by_task_name(const void *a, const void *b)
{
    return strcmp(ckit_name(((const demand *)a)->task), ckit_name(((const demand *)b)->task));
}

/* Tries offers that are all alike on the demands of their name. */
static void try_offers(marking *search, const offer *first, const offer *end, demand *demands,
                       size_t count)
{
    mark_suppliers(search, first, end);
    search->steps += count;
    for (demand *wanted = demands; wanted < demands + count; wanted++) {
        supply found = supply_of(search, wanted, first, end);
        /* An adapter that takes any arguments overrules one that would object to them. */
        if (found > wanted->supply || (found == wanted->supply && !first->adapter->check_task)) {
            wanted->supply = found;
            wanted->nearest = first;
        }
    }
}

static void assume_supplied(demand *demands, size_t count)
{
    for (demand *wanted = demands; wanted < demands + count; wanted++) {
        if (wanted->supply != SUPPLIED)
            wanted->nearest = NULL;
        wanted->supply = SUPPLIED;
    }
}

/* Counts for each team the members that offer any task of its name. */
static void count_team_members(marking *search, const offer *first, const offer *end,
                               demand *demands, size_t count)
{
    bool marked = false;
    for (demand *team = demands; team < demands + count && search->steps <= MAX_STEPS; team++) {
        if (!team->needed)
            continue;
        if (!marked)
            mark_suppliers(search, first, end);
        marked = true;
        const struct mark *group = &search->marks[team->owner];
        team->offering = group->round == search->round ? group->members : 0;
    }
}

/* Matches the demands of one name with the offers from `next` on. Returns the first of a later
 * name. */
static size_t match_name(marking *search, size_t next, demand *demands, size_t count)
{
    const offer *offers = search->mission->offers.items;
    size_t total = search->mission->offers.count;
    const char *name = ckit_name(demands->task);
    while (next < total && strcmp(ckit_name(offers[next].pattern), name) < 0)
        next++;
    size_t first_of_name = next;
    while (next < total && strcmp(ckit_name(offers[next].pattern), name) == 0) {
        if (search->steps > MAX_STEPS) {
            assume_supplied(demands, count);
            break;
        }
        size_t first = next++;
        while (next < total && by_pattern(&offers[first], &offers[next]) == 0)
            next++;
        try_offers(search, &offers[first], &offers[next], demands, count);
    }
    if (next > first_of_name)
        count_team_members(search, &offers[first_of_name], &offers[next], demands, count);
    return next;
}

static void match_all(marking *search)
{
    ckit_mission *mission = search->mission;
    array_sort(&mission->offers, sizeof(offer), by_pattern);
    array_sort(&mission->demands, sizeof(demand), by_task_name);
    demand *demands = mission->demands.items;
    for (size_t first = 0, end = 0, next_offer = 0; first < mission->demands.count; first = end) {
        while (end < mission->demands.count && by_task_name(&demands[first], &demands[end]) == 0)
            end++;
        next_offer = match_name(search, next_offer, &demands[first], end - first);
    }
}

/* ---- Reporting ---- */

typedef void (*report_fn)(ckit_mission *, const ckit_config *, const char *, ...) CKIT_PRINTF(3, 4);

static const char *offered_name(const void *offers, size_t index)
{
    return ckit_name(((const offer *)offers)[index].pattern);
}

static void report_unknown_name(ckit_mission *mission, const demand *wanted, report_fn report)
{
    const char *task = ckit_text(mission->kit, wanted->task);
    const char *nearest = mission_nearest(mission, ckit_name(wanted->task), offered_name,
                                          mission->offers.items, mission->offers.count);
    if (nearest && strcmp(nearest, ckit_name(wanted->task)) != 0)
        report(mission, wanted->node, "nobody offers %s; did you mean \"%s\"?", task, nearest);
    else
        report(mission, wanted->node, "nobody offers %s%s", task,
               mission->has_planner ? ", unless a planner does; list it in that planner's `offers`"
                                    : "; give an agent an action of that name");
}

static void report_unmet(ckit_mission *mission, const demand *wanted)
{
    bool certain = wanted->supply != AFTER_JOIN && !mission->has_planner && !wanted->user;
    report_fn report =
        certain && mission->options.strict ? ckit_mission_error : ckit_mission_warning;
    const char *task = ckit_text(mission->kit, wanted->task);
    const char *owner = mission_agent_at(mission, wanted->owner)->definition->key->text;
    if (wanted->supply == SUPPLIED)
        report(
            mission, wanted->node,
            "the team for %s needs %u, and %u of the members of %s offer%s it; give more of them "
            "the action or make the team smaller",
            task, wanted->needed, wanted->offering, owner, wanted->offering == 1 ? "s" : "");
    else if (wanted->supply == ELSEWHERE && wanted->actuator)
        report(mission, wanted->node, "the actuator %s does not offer %s; name one that does",
               wanted->actuator, task);
    else if (wanted->supply == UNKNOWN_NAME)
        report_unknown_name(mission, wanted, report);
    else if (wanted->supply == OTHER_ARGUMENTS)
        report(mission, wanted->node, "nobody offers %s; the arguments do not fit the offer %s",
               task, ckit_text(mission->kit, wanted->nearest->pattern));
    else if (wanted->supply == ELSEWHERE)
        report(mission, wanted->node,
               "nobody offers %s in %s or below it; add a member that does, such as %s", task,
               owner, wanted->nearest->definition->key->text);
    else
        report(mission, wanted->node, "nobody offers %s in %s until a `join` in the script", task,
               owner);
}

static void judge(ckit_mission *mission, const demand *wanted)
{
    if (wanted->user && (wanted->supply == SUPPLIED || mission->has_planner))
        return;
    /* A team that is larger than its group has been reported already. */
    bool short_handed = wanted->offering < wanted->needed &&
                        mission_agent_at(mission, wanted->owner)->member_count >= wanted->needed;
    if (wanted->supply != SUPPLIED || short_handed)
        report_unmet(mission, wanted);
    if (wanted->supply >= AFTER_JOIN && wanted->kind != DEMAND_PATTERN && wanted->nearest &&
        wanted->nearest->adapter->check_task)
        wanted->nearest->adapter->check_task(mission, wanted->task, wanted->node);
    mission_drop_terms(mission);
}

void mission_check_supply(ckit_mission *mission)
{
    size_t agents = mission->agents.count + 1;
    marking search = {.mission = mission,
                      .marks = calloc(agents, sizeof *search.marks),
                      .queue = calloc(agents, sizeof *search.queue)};
    if (search.marks && search.queue)
        match_all(&search);
    else
        ckit_mission_no_memory(mission);
    free(search.marks);
    free(search.queue);
    for (size_t i = 0; i < mission->demands.count && !mission->out_of_memory; i++)
        judge(mission, (demand *)mission->demands.items + i);
}
