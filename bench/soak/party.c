/* The life of a party: a squad of workers. Its name is also that of a task that only they offer,
 * and of a fact that only they hold. */
#include "churn.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Only `guard` goes on until it is stopped. */
static void on_instruct(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    (void)context;
    ckit_progress(role, instruction->id, instruction->task);
    if (strcmp(ckit_name(instruction->task), "guard") != 0)
        ckit_finish(role, instruction->id, CKIT_DONE, instruction->task, instruction->origin);
}

static void on_price(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    (void)context;
    ckit_quote(role, instruction->id, (double)(instruction->work % 7));
}

static void on_answer(ckit_role *role, const ckit_answer *answer, void *context)
{
    (void)role, (void)answer, (void)context;
}

static ckit_agent *create_agent(const struct party *party, const char *suffix, const char *host)
{
    char name[2 * NAME_SIZE];

    snprintf(name, sizeof name, "%s%s", party->name, suffix);
    return ckit_agent_create(party->churn->kit, name, &(ckit_agent_options){.host = host});
}

static void add_worker(struct party *party, size_t index)
{
    static const ckit_role_table table = {
        .size = sizeof table, .instruct = on_instruct, .price = on_price};
    ckit *kit = party->churn->kit;
    const char *host = party->churn->roaming ? NULL : ckit_agent_host(party->squad);
    ckit_agent *worker = create_agent(party, (char[]){(char)('a' + index), '\0'}, host);
    ckit_role *body =
        worker ? ckit_role_create(worker, &(ckit_role_options){.table = &table, .slots = 2}) : NULL;

    party->workers[index] = worker;
    party->bodies[index] = body;
    if (!body)
        return;

    const char *self = ckit_agent_name(worker);
    const ckit_change facts[] = {
        {.key = churn_term(kit, "%s(%s)", party->name, self), .value = ckit_int(kit, 1)},
        {.key = churn_term(kit, "fuel(%s)", self), .value = ckit_int(kit, 80)},
        {.key = churn_term(kit, "water"), .value = ckit_float(kit, 2.5)},
        {.key = churn_term(kit, "favourite"), .value = ckit_string(kit, self)},
        {.key = churn_term(kit, "alarm(%s)", party->name),
         .value = ckit_bool(kit, true),
         .ttl = party->churn->beat},
    };

    ckit_update(body, sizeof facts / sizeof *facts, facts);
    ckit_offer(body, churn_term(kit, "%s(_)", party->name),
               &(ckit_offer_options){.pricing = CKIT_PRICE_ASK});
    ckit_offer(body, churn_term(kit, "guard(%s)", party->name), NULL);
    ckit_join(worker, party->name, NULL, NULL, NULL);
}

static void arrive(struct party *party, size_t zone)
{
    const char *guest = party->churn->guest, *host = guest ? guest : churn_hosts[1 + zone];

    snprintf(party->name, sizeof party->name, "%s_%07" PRIu64, host, party->number);
    party->squad = create_agent(party, "", host);
    party->leader = party->squad ? ckit_role_create(party->squad, NULL) : NULL;
    if (!party->leader)
        return;
    ckit_set_team(party->squad, "guard", (ckit_team){2, CKIT_ALL});
    for (size_t i = 0; i < PARTY_SIZE; i++)
        add_worker(party, i);
    /* Every other one joins across the network. */
    ckit_join(party->squad, guest || party->number % 2 ? churn_hosts[0] : host, NULL, NULL, NULL);
}

static void look_up(struct party *party)
{
    ckit *kit = party->churn->kit;
    ckit_role *body = party->bodies[0];

    ckit_tell(body, churn_term(kit, "fuel(%sa)", party->name), ckit_int(kit, 10));
    ckit_watch(body, churn_term(kit, "%s(?who)", party->name),
               &(ckit_watch_options){.via = churn_hosts[0]}, on_answer, NULL);
    ckit_ask(body, churn_term(kit, "alarm(%s)", party->name),
             &(ckit_ask_options){.via = churn_hosts[0]}, on_answer, NULL);
    ckit_desire(body, churn_term(kit, "%s(favour)", party->name), NULL, NULL, NULL);
    ckit_desire(body, churn_term(kit, "%s_dream", party->name), NULL, NULL, NULL);
    ckit_send(body, churn_hosts[0], churn_term(kit, "greetings(%s)", party->name));
}

/* Parties take turns at each way to lose a worker. */
static void lose_worker(struct party *party)
{
    ckit_agent *worker = party->workers[1];

    if (party->number % 3 == 0) {
        ckit_leave(worker, party->name);
    } else if (party->number % 3 == 1) {
        ckit_role_destroy(party->bodies[1]);
    } else if (party->churn->roaming) {
        char name[2 * NAME_SIZE];

        snprintf(name, sizeof name, "%s", ckit_agent_name(worker));
        ckit_sim_crash(party->churn->kit, name);
        party->workers[1] = ckit_agent_find(party->churn->kit, name);
    }
}

/* The simulator remembers that a host is down until it is told otherwise. */
static void dismiss(struct party *party, size_t index)
{
    ckit_agent *worker = party->workers[index];

    if (worker && !ckit_agent_is_here(worker))
        ckit_sim_restart(party->churn->kit, ckit_agent_host(worker), NULL, NULL);
    ckit_agent_destroy(worker);
}

static void depart(struct party *party)
{
    bool head_first = party->number % 4 < 2;

    ckit_agent_destroy(head_first ? party->squad : NULL);
    for (size_t i = 0; i < PARTY_SIZE; i++)
        dismiss(party, i);
    ckit_agent_destroy(head_first ? NULL : party->squad);
}

void party_live(struct party *party, size_t zone, unsigned age)
{
    ckit *kit = party->churn->kit;

    if (age == 0)
        arrive(party, zone);
    else if (!party->bodies[PARTY_SIZE - 1])
        return; /* memory ran out */
    else if (age == 1)
        ckit_send(party->leader, churn_hosts[0], ckit_string(kit, party->name));
    else if (age == 2)
        look_up(party);
    else if (age == 4)
        lose_worker(party);
    else if (age == PARTY_BEATS - 1 - party->number % 2 * 2) /* some go while still at work */
        depart(party);
}
