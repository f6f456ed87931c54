/* Random facts under every merge, and random conditions to ask and to watch. A fact is named for
 * its merge, as in `sum(1)`; one under `own` has its holder for an argument. */
#include "scenario.h"

#include "checker.h"

static const ckit_term *bitwise_or(ckit *kit, const ckit_term *a, const ckit_term *b, void *context)
{
    (void)context;
    return ckit_int(kit, ckit_as_int(a) | ckit_as_int(b));
}

void set_merges(struct scenario *scenario)
{
    for (ckit_merge merge = 0; merge <= CKIT_MERGE_CUSTOM; merge++) {
        ckit_merge_fn fn = merge == CKIT_MERGE_CUSTOM ? bitwise_or : NULL;
        const char *name = fn ? "bits" : ckit_merge_name(merge);

        require(scenario, ckit_set_merge(scenario->kit, name, merge, fn, NULL) == CKIT_OK, name);
    }
    checker_set_custom_merge(scenario->model, term(scenario, "bits"), bitwise_or, NULL);
}

/* Floats are quarters, whose sums are exact in any order, and never equal a threshold. */
static const ckit_term *some_value(struct scenario *scenario, ckit_merge merge)
{
    bool numeric = merge >= CKIT_MERGE_SUM && merge <= CKIT_MERGE_MEAN;

    if (merge == CKIT_MERGE_ANY || merge == CKIT_MERGE_ALL)
        return ckit_bool(scenario->kit, chance(scenario, 60));
    if (numeric && chance(scenario, 20))
        return ckit_float(scenario->kit, below(scenario, 8) + 0.25);
    return ckit_int(scenario->kit, below(scenario, merge == CKIT_MERGE_VOTE ? 3 : 8));
}

static ckit_change some_change(struct player *player)
{
    struct scenario *scenario = player->scenario;
    ckit_merge merge =
        chance(scenario, 15) ? CKIT_MERGE_ANY : below(scenario, CKIT_MERGE_CUSTOM + 1);
    const char *name = merge == CKIT_MERGE_CUSTOM ? "bits" : ckit_merge_name(merge);
    ckit_change change = {.key = term(scenario, "%s(%u)", name, below(scenario, 2))};

    if (merge == CKIT_MERGE_OWN)
        change.key = term(scenario, "own([%s, %s])", agent_name(player->agent),
                          ckit_role_name(player->role));
    if (chance(scenario, 80))
        change.value = some_value(scenario, merge);
    else if (chance(scenario, 30))
        change.key = term(scenario, "%s(_)", name);
    if (change.value && scenario->stormy && chance(scenario, 10))
        change.ttl = 1 + some_time(scenario);
    return change;
}

void change_facts(struct player *player)
{
    ckit_change changes[6];
    size_t count = 1 + below(player->scenario, COUNT_OF(changes));

    for (size_t i = 0; i < count; i++)
        changes[i] = some_change(player);
    require(player->scenario, ckit_update(player->role, count, changes) == CKIT_OK, "update");
}

const ckit_term *some_condition(struct scenario *scenario)
{
    static const char *const numeric[] = {"latest", "vote", "sum",   "min", "min", "max",
                                          "max",    "mean", "count", "own", "own", "bits"};
    static const char *const signs[] = {"<", "<=", ">", ">=", "=", "!="};
    static const char *const arguments[] = {"?x", "?x", "_", "0", "1"};
    static const char *const others[] = {
        "any(?x)",
        "all(_)",
        "not any(0)",
        "any(?x) and not all(?x)",
        "any(?x) and all(?y)",
        "any(?x) and not min(?x) < 3",
        "latest(?x) = ?v and vote(?y) = ?v",
        "max(?x) = ?v and ?v > 4",
        "desires(?who, ?task)",
        "intends(?who, guard(_))",
    };
    const char *name = ONE_OF(scenario, numeric), *argument = ONE_OF(scenario, arguments);
    const char *sign = ONE_OF(scenario, signs);

    if (chance(scenario, 30))
        return term(scenario, "%s", ONE_OF(scenario, others));
    if (chance(scenario, 45))
        return term(scenario, "%s(%s)", name, argument);
    return term(scenario, "%s(%s) %s %u", name, argument, sign, 1 + below(scenario, 6));
}

static const char *some_via(struct player *player)
{
    struct scenario *scenario = player->scenario;

    if (!has(scenario, LOOKING_UP) || player->agent == 0 || chance(scenario, 50))
        return NULL;
    return agent_name(below(scenario, 1 + player->agent / 3));
}

static void on_answer(ckit_role *role, const ckit_answer *answer, void *context)
{
    struct request *request = context;
    struct scenario *scenario = request->player->scenario;

    note_callback(request, role);
    if (answer->id != request->id)
        fail(scenario, "a request gets the answer to another");
    if (scenario->stormy && has(scenario, REENTRY) && chance(scenario, 20))
        change_something(scenario);
}

/* The kit may refuse to look up through an agent that is not a superior. */
static void note_acceptance(struct request *request, const char *via)
{
    request->over = !request->id;
    require(request->player->scenario, request->id || via, "ask or watch");
}

void watch_something(struct player *player)
{
    struct request *request = begin_request(player, WATCH);
    ckit_watch_options options = {.via = some_via(player)};

    if (!request)
        return;
    request->id =
        ckit_watch(player->role, some_condition(player->scenario), &options, on_answer, request);
    note_acceptance(request, options.via);
}

void ask_something(struct player *player)
{
    struct scenario *scenario = player->scenario;
    struct request *request = begin_request(player, ASK);
    ckit_ask_options options = {.via = some_via(player)};

    if (!request)
        return;
    options.sources = chance(scenario, 15);
    options.max_age = chance(scenario, 20) ? some_time(scenario) : 0;
    options.timeout = chance(scenario, 20) ? some_time(scenario) : 0;
    request->id = ckit_ask(player->role, some_condition(scenario), &options, on_answer, request);
    note_acceptance(request, options.via);
}

/* The model checks watchers, so it is shown the answer as a watcher's first and only change. */
static void compare(ckit_role *role, const ckit_answer *answer, void *context)
{
    struct request *request = context;
    struct scenario *scenario = request->player->scenario;
    ckit_event event = {.kind = CKIT_EVENT_WATCH,
                        .agent = agent_name(request->player->agent),
                        .role = ckit_role_name(role),
                        .id = answer->id,
                        .term = answer->condition,
                        .answer = answer};
    const char *verdict;

    note_callback(request, role);
    checker_observe(&event, scenario->model);
    event.kind = CKIT_EVENT_CHANGE;
    checker_observe(&event, scenario->model);
    verdict = answer->missing ? "somebody is missing" : checker_calm(scenario->model);
    if (verdict)
        fail(scenario, "the answer to ask %llu is wrong: %s", (unsigned long long)answer->id,
             verdict);
    event.kind = CKIT_EVENT_UNWATCH;
    checker_observe(&event, scenario->model);
    scenario->tally.answers_compared += answer->count > 0;
}

void ask_and_compare(struct player *player, const ckit_term *condition)
{
    struct request *request = begin_request(player, ASK);
    ckit_ask_options options = {.sources = chance(player->scenario, 10)};

    if (!request)
        return;
    request->id = ckit_ask(player->role, condition, &options, compare, request);
    note_acceptance(request, NULL);
}
