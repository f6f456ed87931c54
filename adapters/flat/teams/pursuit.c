/* What pursuing vehicles need to know of their target. The steward merges it, puts it in its bid so
 * that a pursuit can be priced, and sends each change to the pursuers alone. */
#include "teams/team.h"

static const char *const subjects[] = {"target(?t)", "seen(?t)", "captured(?t)", "closing(?t, _)"};

static const ckit_term *target_of(const struct work *work)
{
    return strcmp(ckit_name(work->task), "pursue") == 0 ? ckit_arg(work->task, 0) : NULL;
}

static const ckit_term *key_of(const ckit_term *sighting)
{
    return ckit_arg(sighting, 0);
}

/* `sighting(target, [[key, value], ...])`, with all that the steward knows of it. */
static const ckit_term *describe(const struct node *group, const ckit_term *target, bool *captured)
{
    struct stage *stage = stage_of(group);
    const struct terms *sightings = &group->desk->sightings;
    size_t first = stage->stack.count;

    *captured = false;
    for (size_t i = 0; i < sightings->count; i++) {
        const ckit_term *key = key_of(sightings->items[i]);

        if (ckit_compare(ckit_arg(key, 0), target) != 0)
            continue;
        terms_add(stage, &stage->stack, sightings->items[i]);
        *captured |= strcmp(ckit_name(key), "captured") == 0;
    }
    return COMPOUND(stage->kit, "sighting", target, terms_take(stage, &stage->stack, first));
}

const ckit_term *pursuit_briefing(const struct table *table)
{
    struct stage *stage = stage_of(table->peer);
    size_t first = stage->stack.count;
    bool captured;

    for (const struct work *work = table->works; work; work = work->next)
        if (!work->over && target_of(work))
            terms_add(stage, &stage->stack,
                      describe(table->circle->group, target_of(work), &captured));
    return terms_take(stage, &stage->stack, first);
}

/* Those who have seen a target must also learn of its capture, to forget it. */
static void share_target(struct node *group, const ckit_term *target)
{
    const struct terms *witnesses = &group->desk->witnesses;
    struct node *steward = group->steward;
    bool captured;
    const ckit_term *letter = describe(group, target, &captured);

    for (size_t i = 0; captured && i < witnesses->count; i++)
        peer_send(steward, team_find(group->team, ckit_name(witnesses->items[i])), letter);
    for (const struct table *table = steward->tables; table; table = table->next)
        for (size_t seat = 0; table->circle->group == group && seat < table->circle->able; seat++) {
            const struct work *held = table->seats[seat].held;
            const struct node *pursuer = table->circle->peers[seat];
            const ckit_term *name = ckit_string(kit_of(group), pursuer->name);

            if (name && held && target_of(held) && ckit_compare(target_of(held), target) == 0 &&
                !(captured && terms_have(witnesses, name)))
                peer_send(steward, pursuer, letter);
        }
}

/* While a round is open, nobody knows who the pursuers will be. */
void pursuit_share(struct node *group)
{
    for (const struct table *table = group->steward->tables; table; table = table->next)
        if (table->open && table->circle->group == group)
            return;

    const ckit_term *targets = terms_take(stage_of(group), &group->desk->changed, 0);

    for (size_t i = 0; i < length_of(targets); i++)
        share_target(group, ckit_arg(targets, i));
}

static void on_step_over(ckit *kit, void *context)
{
    struct node *group = context;

    (void)kit;
    group->desk->sharing = false;
    pursuit_share(group);
}

static void note(struct node *group, const ckit_fact *fact, bool is_held)
{
    struct stage *stage = stage_of(group);
    struct desk *desk = group->desk;
    struct terms *sightings = &desk->sightings;

    for (size_t i = sightings->count; i-- > 0;)
        if (ckit_compare(key_of(sightings->items[i]), fact->key) == 0) {
            ckit_release(stage->kit, sightings->items[i]);
            sightings->items[i] = sightings->items[--sightings->count];
        }
    if (is_held)
        terms_add(stage, sightings, LIST(stage->kit, fact->key, fact->value));
    if (!terms_have(&desk->changed, ckit_arg(fact->key, 0)))
        terms_add(stage, &desk->changed, ckit_arg(fact->key, 0));
    if (!desk->sharing)
        desk->sharing = stage_check(stage, ckit_after(stage->kit, 0, NULL, on_step_over, group));
}

static void on_change(ckit_role *role, const ckit_answer *answer, void *context)
{
    (void)role;
    for (size_t i = 0; i < answer->removed_count; i++)
        note(context, answer->removed[i].facts, false);
    for (size_t i = 0; i < answer->count; i++)
        note(context, answer->solutions[i].facts, true);
}

void pursuit_prepare(struct order *order)
{
    struct stage *stage = stage_of(order->group);
    struct desk *desk = order->group->desk;

    if (desk->pursues || strcmp(ckit_name(order->task), "pursue") != 0)
        return;
    desk->pursues = true;
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        const ckit_term *pattern = ckit_parse(stage->kit, subjects[i]);

        add_patterns(stage, &desk->patterns, pattern);
        stage_check(stage, ckit_watch(desk->role, pattern, NULL, on_change, order->group));
    }
}

void pursuit_learn(struct node *peer, const ckit_term *letter)
{
    enum { FORGOTTEN = COUNT_OF(subjects), MOST_CHANGES = 64 };
    ckit *kit = kit_of(peer);
    const ckit_term *bindings = LIST(kit, ckit_parse(kit, "?t"), ckit_arg(letter, 0));
    const ckit_term *sightings = ckit_arg(letter, 1);
    ckit_change changes[MOST_CHANGES];
    size_t count = 0;

    for (; count < FORGOTTEN; count++)
        changes[count] =
            (ckit_change){.key = ckit_substitute(kit, ckit_parse(kit, subjects[count]), bindings)};
    for (size_t i = 0; i < ckit_arity(sightings) && count < MOST_CHANGES; i++)
        changes[count++] = (ckit_change){.key = key_of(ckit_arg(sightings, i)),
                                         .value = ckit_arg(ckit_arg(sightings, i), 1)};
    stage_check(stage_of(peer), ckit_update(peer->hand, count, changes) == CKIT_OK);
}
