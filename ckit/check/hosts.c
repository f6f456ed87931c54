/* The model's hosts and contacts, and the part of invariant 2 that leases keep: an issuer gives an
 * instruction up as lost only when nothing is running for it, at any depth. */
#include "model.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* One that has had a fault. */
struct model_host {
    char *name;
    bool down;
    ckit_time paused_until; /* -1 if it never was */
};

/* An instruction that ended lost. Those below it may not know yet. */
struct model_loss {
    ckit_id id, above;
    const struct model_agent *issuer;
    bool binding; /* the issuer was alive, and may place the work again */
};

static struct model_host *find_host(const struct checker *checker, const char *name)
{
    for (size_t i = 0; i < checker->hosts.count; i++) {
        struct model_host *host = checker->hosts.items[i];

        if (strcmp(host->name, name) == 0)
            return host;
    }
    return NULL;
}

static void freeze_actions(struct checker *checker, const char *host)
{
    for (size_t i = 0; i < checker->actions.count; i++) {
        struct model_action *action = checker->actions.items[i];

        action->frozen |= strcmp(action->role->agent->host, host) == 0;
    }
}

static void on_fault(struct checker *checker, const ckit_event *event)
{
    struct model_host *host = find_host(checker, event->host);

    if (event->peer_host)
        return;
    if (!host) {
        host = model_new(checker, &checker->hosts, sizeof *host);
        if (!host)
            return;
        *host = (struct model_host){model_copy(checker, event->host), false, -1};
    }
    host->down = strcmp(event->name, "crash") == 0;
    if (host->paused_until > event->time)
        host->paused_until = event->time;
    if (strcmp(event->name, "pause") == 0) {
        host->paused_until = CKIT_FOREVER;
        freeze_actions(checker, event->host);
    }
}

static void set_silent(struct checker *checker, const ckit_event *event, bool silent)
{
    struct model_agent *member = model_agent(checker, event->agent);

    for (size_t i = member ? member->silent.count : 0; i-- > 0;) {
        char *name = member->silent.items[i];

        if (strcmp(name, event->peer) == 0) {
            model_remove(&member->silent, name);
            free(name);
        }
    }

    char *name = member && silent ? model_copy(checker, event->peer) : NULL;
    if (name && !model_add(checker, &member->silent, name))
        free(name);
}

void model_follow_hosts(struct checker *checker, const ckit_event *event)
{
    if (event->kind == CKIT_EVENT_FAULT)
        on_fault(checker, event);
    else if (event->kind == CKIT_EVENT_JOINED)
        set_silent(checker, event, event->flags & CKIT_FLAG_AWAITED);
    else if (event->kind == CKIT_EVENT_LEFT || event->kind == CKIT_EVENT_JOIN_REFUSED)
        set_silent(checker, event, false);
    else if (event->kind == CKIT_EVENT_CONTACT && event->flags & CKIT_FLAG_ABOVE)
        set_silent(checker, event, strcmp(event->name, "made") != 0);
}

void model_free_hosts(struct checker *checker)
{
    for (size_t i = 0; i < checker->hosts.count; i++)
        free(((struct model_host *)checker->hosts.items[i])->name);
    model_free_all(&checker->hosts);
    model_free_all(&checker->losses);
}

/* ---- Losses ---- */

static const struct model_loss *find_loss(const struct checker *checker, ckit_id id)
{
    for (size_t i = checker->losses.count; i-- > 0;) {
        const struct model_loss *loss = checker->losses.items[i];

        if (loss->id == id)
            return loss;
    }
    return NULL;
}

static void check_is_wanted(struct checker *checker, const struct model_action *action)
{
    if (action->lost || action->frozen || action->offline || action->role->gone)
        return;
    for (ckit_id id = action->above; id;) {
        const struct model_loss *loss = find_loss(checker, id);
        const struct model_job *job = loss ? NULL : model_job(checker, id, action->work);

        if (loss && loss->binding)
            model_fail(checker,
                       "invariant 2: %s is doing %s, which %s has given up (work %" PRIu64
                       ", instruction %" PRIu64 ")",
                       action->role->agent->name, ckit_text(checker->kit, action->task),
                       loss->issuer->name, action->work, id);
        id = loss ? loss->above : job ? job->above : 0;
    }
}

void model_check_start(struct checker *checker, struct model_action *action, ckit_time now)
{
    const struct model_host *host = find_host(checker, action->role->agent->host);

    action->frozen = host && host->paused_until >= now;
    check_is_wanted(checker, action);
}

void model_note_loss(struct checker *checker, const struct model_job *job)
{
    const struct model_host *host = find_host(checker, job->issuer->host);
    struct model_loss *loss = model_new(checker, &checker->losses, sizeof *loss);

    if (!loss)
        return;
    *loss = (struct model_loss){job->id, job->above, job->issuer, !(host && job->issuer->gone)};
    for (size_t i = 0; i < checker->actions.count; i++)
        check_is_wanted(checker, checker->actions.items[i]);
}

/* ---- Calm ---- */

bool model_some_host_is_down(const struct checker *checker)
{
    for (size_t i = 0; i < checker->hosts.count; i++)
        if (((const struct model_host *)checker->hosts.items[i])->down)
            return true;
    return false;
}

void model_check_contact(struct checker *checker)
{
    for (size_t i = 0; i < checker->agents.count && !model_some_host_is_down(checker); i++) {
        const struct model_agent *agent = checker->agents.items[i];

        if (!agent->gone && agent->silent.count > 0)
            model_fail(checker, "invariant 4: %s is still out of contact with %s", agent->name,
                       (const char *)agent->silent.items[0]);
    }
}
