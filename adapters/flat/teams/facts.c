/* The conditions of a group's goals. One that a single individual can judge is tested by each, and
 * costs nothing until it holds. For the others, each sends the steward the changes to its own
 * facts, a step to a letter, and the steward merges them. */
#include "teams/team.h"

#include <stdlib.h>

/* The arguments of `watch`, and of the `facts` that answer it. */
enum { GROUP, MUST_ANSWER, SUBJECT /* an order's number, patterns or changes */ };

/* What one individual reports to one group's steward. */
struct feed {
    struct feed *next;
    struct node *peer, *group;
    struct terms changes; /* [key, value], or [key] if it is forgotten */
    int64_t answers_owed;
    bool due;
    ckit_role *copy; /* the steward's */
};

struct lookout {
    struct node *peer;
    struct order *order;
};

static struct feed *feed_of(struct node *peer, struct node *group)
{
    struct feed *feed;

    LL_SEARCH_SCALAR(peer->feeds, feed, group, group);
    if (!feed && (feed = NEW(stage_of(peer), struct feed))) {
        *feed = (struct feed){.next = peer->feeds, .peer = peer, .group = group};
        peer->feeds = feed;
    }
    return feed;
}

static const ckit_term *number_of(const struct node *node)
{
    return ckit_int(kit_of(node), node - node->team->nodes);
}

/* ---- At each individual ---- */

/* In a mesh the witness opens the round itself. Only the steward knows whether work that was
 * announced earlier has ended. */
static void spot(struct node *peer, struct order *order, const ckit_term *task)
{
    struct circle *circle = task ? circle_for(order->group, task) : NULL;
    struct table *table = peer->team->mesh ? table_of(peer, circle) : NULL;
    ckit *kit = kit_of(peer);

    if (table && !table_has(table, order, task))
        round_propose(table, order, task);
    else if (circle)
        peer_send(peer, order->group->steward,
                  COMPOUND(kit, "want", ckit_int(kit, circle->number), ckit_int(kit, order->number),
                           task));
}

static bool held_before(const ckit_answer *answer, const ckit_term *bindings)
{
    for (size_t i = 0; i < answer->removed_count; i++)
        if (holds(answer, &answer->removed[i]) &&
            ckit_compare(answer->removed[i].bindings, bindings) == 0)
            return true;
    return false;
}

static void on_condition(ckit_role *role, const ckit_answer *answer, void *context)
{
    const struct lookout *lookout = context;

    for (size_t i = 0; i < answer->count; i++) {
        const ckit_term *bindings = answer->solutions[i].bindings;

        if (holds(answer, &answer->solutions[i]) && !held_before(answer, bindings))
            spot(lookout->peer, lookout->order,
                 ckit_substitute(ckit_role_kit(role), lookout->order->task, bindings));
    }
}

static void send_changes(ckit *kit, void *context)
{
    struct feed *feed = context;

    if (feed->changes.count > 0 || feed->answers_owed > 0)
        peer_send(feed->peer, feed->group->steward,
                  COMPOUND(kit, "facts", number_of(feed->group), ckit_int(kit, feed->answers_owed),
                           terms_take(stage_of(feed->peer), &feed->changes, 0)));
    feed->answers_owed = 0;
    feed->due = false;
}

static void on_change(ckit_role *role, const ckit_answer *answer, void *context)
{
    struct feed *feed = context;
    struct stage *stage = stage_of(feed->peer);
    ckit *kit = ckit_role_kit(role);

    for (size_t i = 0; i < answer->removed_count; i++) {
        const ckit_term *key = answer->removed[i].facts->key;

        if (i >= answer->count || ckit_compare(key, answer->solutions[i].facts->key) != 0)
            terms_add(stage, &feed->changes, LIST(kit, key));
    }
    for (size_t i = 0; i < answer->count; i++) {
        const ckit_fact *fact = answer->solutions[i].facts;

        terms_add(stage, &feed->changes, LIST(kit, fact->key, fact->value));
    }
    if (!feed->due)
        feed->due = stage_check(stage, ckit_after(kit, 0, NULL, send_changes, feed));
}

static void look_out(struct node *peer, ckit_role *role, struct order *order)
{
    struct lookout *lookout = NEW(stage_of(peer), struct lookout);

    if (!lookout)
        return;
    *lookout = (struct lookout){peer, order};
    stage_check(stage_of(peer), ckit_watch(role, order->options.when, NULL, on_condition, lookout));
}

void facts_watch(struct node *peer, const ckit_term *letter)
{
    const ckit_term *subject = ckit_arg(letter, SUBJECT);

    if (ckit_kind_of(subject) == CKIT_INT) {
        look_out(peer, peer->voice, team_order(peer->team, ckit_as_int(subject)));
        return;
    }

    struct feed *feed = feed_of(peer, &peer->team->nodes[number_at(letter, GROUP)]);

    for (size_t i = 0; feed && i < ckit_arity(subject); i++)
        stage_check(stage_of(peer),
                    ckit_watch(peer->voice, ckit_arg(subject, i), NULL, on_change, feed));
    if (feed)
        feed->answers_owed += number_at(letter, MUST_ANSWER);
}

/* ---- At the steward ---- */

static void copy_changes(struct feed *feed, const ckit_term *list)
{
    struct stage *stage = stage_of(feed->peer);
    struct desk *desk = feed->group->desk;
    const ckit_term *name = ckit_string(stage->kit, feed->peer->name);
    size_t count = ckit_arity(list);
    ckit_change *changes = calloc(count + 1, sizeof *changes);
    ckit_role_options options = {.name = ckit_role_name(feed->peer->voice)};

    if (!feed->copy)
        feed->copy = ckit_role_create(ckit_role_agent(desk->role), &options);
    for (size_t i = 0; changes && i < count; i++) {
        changes[i].key = ckit_arg(ckit_arg(list, i), 0);
        changes[i].value = ckit_arg(ckit_arg(list, i), 1);
        if (name && strcmp(ckit_name(changes[i].key), "target") == 0 &&
            !terms_have(&desk->witnesses, name))
            terms_add(stage, &desk->witnesses, name);
    }
    if (!changes)
        stage_no_memory(stage);
    else
        stage_check(stage, feed->copy && ckit_update(feed->copy, count, changes) == CKIT_OK);
    free(changes);
}

static void want_held(struct desk *desk)
{
    for (; desk->unheard == 0 && desk->held; desk->held = desk->held->next_held)
        steward_want(desk->held);
}

void facts_receive(struct node *from, const ckit_term *letter)
{
    struct node *group = &from->team->nodes[number_at(letter, GROUP)];
    struct feed *feed = feed_of(from, group);

    if (feed && ckit_arity(ckit_arg(letter, SUBJECT)) > 0)
        copy_changes(feed, ckit_arg(letter, SUBJECT));
    group->desk->unheard -= number_at(letter, MUST_ANSWER);
    want_held(group->desk);
}

/* The goals in the mission file are known to all, and need no letter. */
static void send_watch(struct node *peer, const void *letter)
{
    struct node *group = &peer->team->nodes[number_at(letter, GROUP)];

    group->desk->unheard += number_at(letter, MUST_ANSWER);
    if (peer->team->running)
        peer_send(group->steward, peer, letter);
    else
        facts_watch(peer, letter);
}

static void ask_to_watch(struct node *group, bool must_answer, const ckit_term *subject)
{
    ckit *kit = kit_of(group);
    const ckit_term *letter =
        COMPOUND(kit, "watch", number_of(group), ckit_int(kit, must_answer), subject);

    if (stage_check(stage_of(group), letter))
        each_individual(group, send_watch, letter);
}

static bool is_operator(const ckit_term *condition)
{
    return condition && ckit_kind_of(condition) == CKIT_OPERATOR;
}

/* One pattern or one comparison, on a fact whose value for the group is some individual's. */
static bool can_be_spotted(const struct order *order)
{
    const ckit_term *when = order->options.when;

    if (!when || order->options.until || strcmp(ckit_name(order->task), "pursue") == 0 ||
        (is_operator(when) && (ckit_arity(when) == 1 || strcmp(ckit_name(when), "and") == 0)))
        return false;

    const char *fact = ckit_name(is_operator(when) ? ckit_arg(when, 0) : when);
    const ckit_config *merges = ckit_mission_config(stage_of(order->group)->mission, "merge");
    const char *merge = fact ? ckit_config_text(ckit_config_get(merges, fact)) : "";

    return !merge || strcmp(merge, "latest") == 0 || strcmp(merge, "own") == 0;
}

static struct desk *desk_of(struct node *group)
{
    struct stage *stage = stage_of(group);

    if (!group->desk && (group->desk = NEW(stage, struct desk)))
        group->desk->role = ckit_role_create(ckit_agent_find(stage->kit, group->name),
                                             &(ckit_role_options){.name = TEAM_ROLE});
    return group->desk && stage_check(stage, group->desk->role) ? group->desk : NULL;
}

void facts_arrange(struct order *order)
{
    struct node *group = order->group;
    struct stage *stage = stage_of(group);
    struct desk *desk = desk_of(group);
    const ckit_term *when = order->options.when, *until = order->options.until;

    if (!desk)
        return;
    if (can_be_spotted(order)) {
        look_out(group->steward, desk->role, order);
        ask_to_watch(group, false, ckit_int(stage->kit, order->number));
        return;
    }

    size_t known = desk->patterns.count;

    add_patterns(stage, &desk->patterns, when);
    add_patterns(stage, &desk->patterns, until);
    pursuit_prepare(order);
    /* A sum or a `not` means nothing until everybody has been heard. */
    if (desk->patterns.count > known)
        ask_to_watch(
            group, is_operator(when) || is_operator(until),
            ckit_list(stage->kit, desk->patterns.count - known, desk->patterns.items + known));
    if (when || until) {
        LL_APPEND2(desk->held, order, next_held);
        want_held(desk);
    } else {
        steward_want(order);
    }
}
