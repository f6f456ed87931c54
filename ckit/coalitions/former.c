/* The agent that forms a coalition: it finds the candidates, chooses among them, and picks a host.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "coalitions/errand.h"
#include "directory.h"
#include "edges/membership.h"
#include "execution/coalition.h"
#include "execution/offer.h"
#include "execution/owner.h"
#include "request.h"
#include "require.h"

enum {
    PATIENCES_TO_FOUND = 3,
    MOST_HOSTS_TRIED = 64, /* for the one nearest to all */
};

struct hopeful {
    struct address address;
    ckit_candidate candidate; /* LEVEL_UNABLE until it has said that it can */
    bool replied;
};

struct formation {
    struct errand errand;
    ckit_id request, work; /* it is for one of these */
    const ckit_term *task, *name, *host;
    ckit_team team;
    int32_t bar;                    /* only those whose level is below this will do */
    ARRAY(struct hopeful) hopefuls; /* by name, until they are chosen */
    uint32_t awaited;               /* replies */
    bool founding;
};

/* ---- Ending ---- */

static void tell_goal(const struct formation *formation, const ckit_agent *agent, struct link *link)
{
    struct work *work = work_find(&agent->arbitrator, formation->work);

    if (work && work->owner && !(work->ending && work->final))
        coalition_adopt(work, link);
    else if (link)
        membership_end(link, NULL);
}

static void tell_role(const struct formation *formation, struct link *link, const ckit_error *error)
{
    ckit *kit = formation->errand.kit;
    struct notice *notice = notice_post(&kit->context, NOTICE_FORMED, formation->request);

    if (link && !request_find(kit, formation->request))
        membership_end(link, NULL);
    notice->status = link ? CKIT_OK : error->status;
    notice->ending.result = term_keep(link ? formation->name : NULL);
    notice->ending.reason = link ? NULL : term_keep(term_string(kit_store(kit), error->message));
}

static void discard(struct formation *formation)
{
    struct store *store = kit_store(formation->errand.kit);

    errand_end(&formation->errand);
    for (uint32_t i = 0; i < formation->hopefuls.count; i++) {
        term_release(store, formation->hopefuls.items[i].address.name);
        term_release(store, formation->hopefuls.items[i].address.host);
    }
    ARRAY_FREE(store, &formation->hopefuls);
    term_release(store, formation->task);
    term_release(store, formation->name);
    term_release(store, formation->host);
    DELETE(store, formation);
}

static void form_for_goal(const struct arbitrator *former, ckit_id work, const ckit_term *host);

/* Members that cannot reach one another would fail in the same way each time. They have all been
 * heard from here, so a goal's second try starts the group on its own host. */
static bool try_at_home(const struct formation *formation, const struct arbitrator *former)
{
    const struct work *goal = formation->work ? work_find(former, formation->work) : NULL;

    if (!goal || goal->ending || formation->host)
        return false;
    form_for_goal(former, formation->work, former->host);
    return true;
}

/* With no error, it has succeeded if it has a link with the coalition. */
static void conclude(struct formation *formation, const ckit_error *error)
{
    const ckit_agent *agent = errand_agent(&formation->errand);
    struct link *link =
        agent && !error ? membership_find_either(&agent->arbitrator, formation->name) : NULL;
    ckit_error silence;

    error_set(&silence, CKIT_UNREACHABLE, "%s did not come together in time",
              brief(formation->name).text);
    if (link)
        link->formed = true;
    if (formation->request)
        tell_role(formation, link, error ? error : &silence);
    else if (agent && (link || error || !try_at_home(formation, &agent->arbitrator)))
        tell_goal(formation, agent, link);
    discard(formation);
}

/* ---- Choosing ---- */

static int by_name(const void *a, const void *b)
{
    return ckit_compare(((const struct hopeful *)a)->address.name,
                        ((const struct hopeful *)b)->address.name);
}

static int by_rank(const void *first, const void *second)
{
    const ckit_candidate *a = &((const struct hopeful *)first)->candidate,
                         *b = &((const struct hopeful *)second)->candidate;
    int order = COMPARE(a->displaces == LEVEL_UNABLE, b->displaces == LEVEL_UNABLE);

    return order ? order : ckit_rank(a, b, NULL);
}

/* Where distances are not known, the former's own host is at least near to one of them. */
static ckit_time total_distance(ckit *kit, const struct arbitrator *former, const ckit_term *host,
                                const struct hopeful *members, uint32_t count)
{
    ckit_time total = 0;

    if (!kit->driver->distance)
        return host != former->host;
    for (uint32_t i = 0; i < count; i++)
        total = time_after(total, kit->driver->distance(kit, host, members[i].address.host));
    return total;
}

static struct address find_centre(const struct arbitrator *former, const struct hopeful *members,
                                  uint32_t count)
{
    struct address centre = members[0].address;
    ckit_time least = CKIT_FOREVER;

    for (uint32_t i = 0; i < count && i < MOST_HOSTS_TRIED; i++) {
        const ckit_term *host = members[i].address.host;
        ckit_time total = total_distance(former->context->kit, former, host, members, count);

        if (total < least || (total == least && host == former->host)) {
            least = total;
            centre = members[i].address;
        }
    }
    return centre;
}

static void found(struct formation *formation, const struct arbitrator *former, ckit_team team)
{
    struct store *store = store_of(former);
    const struct hopeful *members = formation->hopefuls.items;
    term_array addresses = {0};

    for (uint32_t i = 0; i < team.max; i++)
        terms_push(
            store, &addresses,
            term_list(store, 2,
                      (const ckit_term *[]){members[i].address.name, members[i].address.host}));
    errand_write(former,
                 formation->host ? (struct address){formation->name, formation->host}
                                 : find_centre(former, members, team.max),
                 "found", formation->errand.id, 5,
                 (const ckit_term *[]){formation->name, formation->task, term_int(store, team.min),
                                       term_int(store, team.max),
                                       term_list(store, addresses.count, addresses.items)});
    terms_free(store, &addresses);
    formation->founding = true;
    errand_set_deadline(&formation->errand, PATIENCES_TO_FOUND * former->context->patience);
}

static void choose(struct formation *formation, const struct arbitrator *former)
{
    struct hopeful *hopefuls = formation->hopefuls.items;
    ckit_team team = formation->team;
    uint32_t offering = 0, able = 0;
    ckit_error error;

    if (formation->work && !work_find(former, formation->work)) {
        discard(formation); /* or the group's facts could fire the goal again, and so on */
        return;
    }
    for (uint32_t i = 0; i < formation->hopefuls.count; i++) {
        int32_t *level = &hopefuls[i].candidate.displaces;

        offering += *level != LEVEL_UNABLE;
        able += *level < formation->bar;
        if (*level >= formation->bar)
            *level = LEVEL_UNABLE;
    }
    if (formation->hopefuls.count > 1)
        qsort(hopefuls, formation->hopefuls.count, sizeof *hopefuls, by_rank);
    team = team_resolve(team, offering);
    team.max = able < team.max ? able : team.max;
    if (able >= team.min) {
        found(formation, former, team);
        return;
    }
    error_set(&error, CKIT_NOT_FOUND,
              "%s needs %" PRIu32 ", and %" PRIu32 " could be found to do it",
              brief(formation->task).text, team.min, able);
    conclude(formation, &error);
}

/* The only notice that it gets says that the former has joined the coalition, or has failed to. */
static void advance(struct errand *errand, const struct notice *notice)
{
    struct formation *formation = OWNER(errand, struct formation, errand);
    const ckit_agent *agent = errand_agent(errand);

    if (agent && !notice && !formation->founding)
        choose(formation, &agent->arbitrator);
    else
        conclude(formation, NULL);
}

/* ---- Letters ---- */

static struct formation *formation_for(const struct form_letter *letter)
{
    struct errand *errand = errand_find(letter->kit, letter->id);

    return errand && errand->advance == advance && letter->agent &&
                   errand_agent(errand) == letter->agent
               ? OWNER(errand, struct formation, errand)
               : NULL;
}

void former_on_reply(const struct form_letter *letter)
{
    struct formation *formation = formation_for(letter);
    struct hopeful *hopeful =
        formation && !formation->founding && formation->awaited > 0
            ? bsearch(&(struct hopeful){.address = letter->from}, formation->hopefuls.items,
                      formation->hopefuls.count, sizeof *hopeful, by_name)
            : NULL;

    if (!hopeful || hopeful->replied)
        return;
    hopeful->replied = true;
    hopeful->candidate.displaces = (int32_t)letter->arguments[0]->whole;
    hopeful->candidate.priced = term_is_number(letter->arguments[1]);
    hopeful->candidate.price = ckit_as_float(letter->arguments[1]);
    if (--formation->awaited == 0)
        choose(formation, &letter->agent->arbitrator);
}

bool former_awaits(const struct form_letter *letter)
{
    const struct formation *formation = formation_for(letter);

    return formation && formation->founding && formation->name == letter->from.name;
}

void former_on_standing(const struct form_letter *letter)
{
    struct link *link = letter->agent
                            ? membership_find_member(&letter->agent->arbitrator, letter->from.name)
                            : NULL;

    if (former_awaits(letter))
        conclude(formation_for(letter), NULL);
    else if (link)
        membership_end(link, NULL);
}

/* ---- Beginning ---- */

static void consider(struct formation *formation, const ckit_term *name, const ckit_term *host)
{
    *ARRAY_PUSH(kit_store(formation->errand.kit), &formation->hopefuls) =
        (struct hopeful){.address = {term_keep(name), term_keep(host)},
                         .candidate = {.name = term_text(name), .displaces = LEVEL_UNABLE}};
}

static void enquire(struct formation *formation, const struct arbitrator *former, bool groups_too)
{
    const ckit_term *arguments[] = {formation->task, term_bool(store_of(former), groups_too)};
    struct hopeful *hopefuls = formation->hopefuls.items;

    formation->awaited = formation->hopefuls.count;
    if (formation->awaited > 1)
        qsort(hopefuls, formation->awaited, sizeof *hopefuls, by_name);
    for (uint32_t i = 0; i < formation->awaited; i++)
        errand_write(former, hopefuls[i].address, "enquire", formation->errand.id, 2, arguments);
    errand_set_deadline(&formation->errand, formation->awaited ? former->context->patience : 0);
}

/* Once members' offers are known, they are asked only if there is a choice to make. */
static void consider_members(struct formation *formation, const struct arbitrator *former)
{
    bool known = execution_of(former)->unheard == 0;

    TREE_EACH (link, &former->constituents, struct link, node)
        if ((!known || offer_of(link, formation->task)) && coalition_could_include(link))
            consider(formation, link->peer, link->peer_host);
    if (!known || formation->hopefuls.count > formation->team.max) {
        enquire(formation, former, true);
        return;
    }
    for (uint32_t i = 0; i < formation->hopefuls.count; i++)
        formation->hopefuls.items[i].candidate.displaces = CKIT_IDLE;
    errand_set_deadline(&formation->errand, 0);
}

static void consider_the_usual(struct formation *formation, const struct arbitrator *former)
{
    if (coalition_has_candidates(former)) {
        consider_members(formation, former);
        return;
    }
    LIST_EACH (agent, &formation->errand.kit->agents, ckit_agent, node)
        if (agent->presence != AGENT_VISITING && !agent->arbitrator.steward)
            consider(formation, agent->arbitrator.name, agent->arbitrator.host);
    enquire(formation, former, false);
}

static struct formation *begin(const struct arbitrator *former, const ckit_term *task,
                               ckit_team team, const ckit_term *name)
{
    struct formation *formation = NEW(store_of(former), struct formation);
    char text[2 * sizeof(struct brief) + 16];

    errand_begin(&formation->errand, former, advance);
    formation->task = term_keep(task);
    formation->team = team;
    formation->bar = LEVEL_UNABLE;
    snprintf(text, sizeof text, "%s.%s.%" PRIu64, brief(former->name).text,
             brief(term_name(task)).text, formation->errand.id % 1000000);
    formation->name = term_keep(name ? name : term_string(store_of(former), text));
    return formation;
}

static void form_for_goal(const struct arbitrator *former, ckit_id work, const ckit_term *host)
{
    const struct work *goal = former->retiring ? NULL : work_find(former, work);

    if (!goal)
        return;

    struct formation *formation = begin(former, goal->charge.task, goal->owner->form, NULL);
    formation->work = work;
    if (goal->owner->actuator) /* it has a group, which is busy */
        formation->bar = goal->charge.priority;
    formation->host = term_keep(host);
    consider_the_usual(formation, former);
}

void former_serve_goal(struct arbitrator *arbitrator, ckit_id work)
{
    form_for_goal(arbitrator, work, NULL);
}

/* ---- The API ---- */

static bool check_candidates(ckit *kit, const ckit_form_options *options)
{
    for (size_t i = 0; i < options->among_count; i++) {
        const ckit_term *name = require_name(kit, options->among[i], "a candidate's name");

        if (!name)
            return false;
        if (!directory_find(name))
            return FAIL(kit, CKIT_NOT_FOUND, "there is no agent named %s", brief(name).text);
        for (size_t j = 0; j < i; j++)
            if (strcmp(options->among[i], options->among[j]) == 0)
                return FAIL(kit, CKIT_INVALID, "%s is a candidate twice", brief(name).text);
    }
    return true;
}

static ckit_id form(ckit_role *role, const ckit_term *task, ckit_team team,
                    const ckit_form_options *options, ckit_form_fn fn, void *context)
{
    ckit *kit = role->kit;
    const struct arbitrator *former = role->role.arbitrator;
    const ckit_term *name, *host;

    if (!require_key(kit, task, "a task") || !require_team(kit, team, task) ||
        !optional_name(kit, options->name, "a coalition's name", &name) ||
        !optional_name(kit, options->host, "a host's name", &host) ||
        !check_candidates(kit, options))
        return 0;
    if (name && directory_find(name))
        return FAIL(kit, CKIT_EXISTS, "there is an agent named %s already", brief(name).text);

    struct request *request = request_create(kit, role, REQUEST_FORM, context);
    struct formation *formation = begin(former, task, team, name);
    request->formed = fn;
    formation->request = request->id;
    formation->host = term_keep(host);
    for (size_t i = 0; i < options->among_count; i++) {
        const ckit_agent *agent = directory_find(term_string(kit_store(kit), options->among[i]));
        consider(formation, agent->arbitrator.name, agent->arbitrator.host);
    }
    if (options->among_count > 0)
        enquire(formation, former, true);
    else
        consider_the_usual(formation, former);
    return request->id;
}

ckit_id ckit_form(ckit_role *role, const ckit_term *task, ckit_team team,
                  const ckit_form_options *options, ckit_form_fn fn, void *context)
{
    RETURN_ID(role->kit,
              form(role, task, team, options ? options : &(ckit_form_options){0}, fn, context));
}

static bool dissolve(ckit *kit, const struct arbitrator *former, const char *group)
{
    const ckit_term *name = require_name(kit, group, "a coalition's name");

    if (!name)
        return false;

    struct link *link = membership_find_either(former, name);
    if (!link || !link->formed)
        return FAIL(kit, CKIT_NOT_FOUND, "%s has no coalition named %s, or no longer",
                    brief(former->name).text, brief(name).text);
    membership_end(link, "the coalition was dissolved");
    return true;
}

ckit_status ckit_dissolve(ckit_agent *agent, const char *group)
{
    RETURN_STATUS(ckit_agent_kit(agent), dissolve(guarded, &agent->arbitrator, group));
}
