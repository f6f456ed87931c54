/* An individual of a flat team: its letters, and the work that it gives its own body. */
#include "teams/team.h"

#include <stdio.h>

static void tell_steward(const struct table *table, const char *kind, const struct work *work)
{
    ckit *kit = kit_of(table->peer);
    const ckit_term *fields[] = {ckit_int(kit, table->circle->number),
                                 ckit_int(kit, (int64_t)table->seat),
                                 work ? ckit_int(kit, work->id) : NULL};

    peer_send(table->peer, table->circle->group->steward,
              ckit_compound(kit, kind, work ? 3 : 2, fields));
}

/* ---- Working ---- */

static void give_up(struct work *work)
{
    work->lost = true;
    if (work->table->seats)
        round_call(work->table);
    else
        tell_steward(work->table, "lost", work);
}

static void announce_freedom(struct node *peer)
{
    for (struct table *table = peer->tables; table && !peer->job; table = table->next)
        if (table->busy_elsewhere) {
            table->busy_elsewhere = false;
            tell_steward(table, "free", NULL);
        }
}

static void on_report(ckit_role *role, const ckit_report *report, void *context)
{
    struct node *peer = context;
    struct work *work = peer->job;

    (void)role;
    if (report->id != peer->action) {
        peer->stopping--;
        announce_freedom(peer);
        return;
    }
    peer->job = NULL;
    peer->action = 0;
    if (report->outcome == CKIT_DONE || report->outcome == CKIT_FAILED) {
        work->mine.finished = true;
        tell_steward(work->table, ckit_outcome_name(report->outcome), work);
        announce_freedom(peer);
        return;
    }
    if (report->outcome == CKIT_REFUSED)
        work->mine.quote = REFUSES;
    give_up(work);
}

static void on_intentions(ckit_role *role, const ckit_answer *answer, void *context)
{
    (void)role;
    if (answer->truth == CKIT_FALSE)
        announce_freedom(context);
}

void peer_drop(struct work *work)
{
    struct node *peer = work->table->peer;

    if (peer->job != work)
        return;
    ckit_cancel(kit_of(peer), peer->action);
    peer->stopping++;
    peer->job = NULL;
    peer->action = 0;
}

static void begin(struct node *peer, struct work *work)
{
    ckit_act_options options = {.priority = priority_of(work)};

    peer->action = ckit_act(peer->hand, work->task, &options, on_report, peer);
    peer->job = stage_check(stage_of(peer), peer->action) ? work : NULL;
}

/* Circles decide apart from one another, so two can choose the same individual at once. */
void peer_obey(struct table *table, struct work *work, ckit_share share)
{
    struct node *peer = table->peer;
    struct work *job = peer->job;
    bool rival = job && job->table != table;

    if (job && !rival && job != work)
        peer_drop(job);
    if (!work || work->mine.finished || work->lost)
        return;
    if (rival && priority_of(job) >= priority_of(work)) {
        give_up(work);
        return;
    }
    if (rival) {
        peer_drop(job);
        give_up(job);
    }
    if (!peer->job)
        begin(peer, work);
    ckit_set_share(peer->hand, peer->action, share);
}

/* ---- Letters ---- */

static void hear_award(struct table *table, const ckit_term *letter)
{
    if (ckit_arity(letter) == 1)
        peer_obey(table, NULL, (ckit_share){0});
    else
        peer_obey(table, table_find(table, number_at(letter, 1)),
                  (ckit_share){number_at(letter, 2), number_at(letter, 3)});
}

/* It may come before the round that gives the work here is decided. */
static void hear_stop(struct table *table, const ckit_term *letter)
{
    struct work *work = table_find(table, number_at(letter, 1));

    if (work) {
        work->mine.finished = true;
        peer_drop(work);
    }
}

static void hear_of_work(struct node *peer, const ckit_term *letter)
{
    const char *kind = ckit_name(letter);
    int64_t number = number_at(letter, 0);
    struct circle *circle;

    HASH_FIND(hh, peer->team->circles, &number, sizeof number, circle);

    struct table *table = table_of(peer, circle);

    if (!table)
        return;
    if (strcmp(kind, "bid") == 0 || strcmp(kind, "call") == 0)
        round_hear(table, letter);
    else if (strcmp(kind, "award") == 0)
        hear_award(table, letter);
    else if (strcmp(kind, "stop") == 0)
        hear_stop(table, letter);
    else
        steward_hear(table, letter);
}

static bool on_letter(ckit_role *role, const char *from, const ckit_term *letter, void *context)
{
    struct node *peer = context;
    const char *kind = ckit_name(letter);

    (void)role;
    if (strcmp(kind, "watch") == 0)
        facts_watch(peer, letter);
    else if (strcmp(kind, "facts") == 0)
        facts_receive(team_find(peer->team, from), letter);
    else if (strcmp(kind, "sighting") == 0)
        pursuit_learn(peer, letter);
    else
        hear_of_work(peer, letter);
    return true;
}

void peer_send(struct node *peer, const struct node *to, const ckit_term *letter)
{
    stage_check(stage_of(peer), ckit_send(peer->voice, to->name, letter) == CKIT_OK);
}

void peer_start(struct node *peer)
{
    static const ckit_role_table calls = {.size = sizeof calls, .message = on_letter};
    struct stage *stage = stage_of(peer);
    ckit *kit = stage->kit;
    size_t size = sizeof TEAM_ROLE + strlen(peer->name);
    char *name = stage_take(stage, size, 1);

    if (!name)
        return;
    snprintf(name, size, TEAM_ROLE "%s", peer->name);

    ckit_agent *body = ckit_agent_find(kit, peer->name);
    ckit_agent *above = ckit_agent_create(kit, name, &(ckit_agent_options){.host = peer->host});
    ckit_role_options voice = {.name = name, .table = &calls, .context = peer};

    stage_check(stage, above && ckit_add_member(above, body) == CKIT_OK &&
                           (peer->hand = ckit_role_create(above, NULL)) &&
                           (peer->voice = ckit_role_create(body, &voice)) &&
                           ckit_watch(peer->hand, ckit_parse(kit, "intends(?who, ?task)"), NULL,
                                      on_intentions, peer));
}
