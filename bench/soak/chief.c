/* The planner at headquarters. It opens a dossier on each party that writes to it. */
#include "churn.h"

#include <stdio.h>

enum { DOSSIER_BEATS = 5 };

static void count_change(ckit_role *role, const ckit_answer *answer, void *churn)
{
    (void)role;
    ((struct churn *)churn)->tally.changes += answer->count > 0;
}

static void count_answer(ckit_role *role, const ckit_answer *answer, void *churn)
{
    (void)role;
    ((struct churn *)churn)->tally.answers += answer->count > 0;
}

static void count_goal(ckit_role *role, const ckit_report *report, void *churn)
{
    (void)role;
    ((struct churn *)churn)->tally.goals_done += report->outcome == CKIT_DONE;
}

static void on_formed(ckit_role *role, const char *group, const ckit_error *error, void *context)
{
    struct dossier *dossier = context;

    if (error)
        return;
    dossier->churn->tally.coalitions++;
    if (dossier->party[0] && !dossier->coalition[0])
        snprintf(dossier->coalition, sizeof dossier->coalition, "%s", group);
    else
        ckit_dissolve(ckit_role_agent(role), group);
}

static void open_dossier(struct dossier *dossier)
{
    struct churn *churn = dossier->churn;
    ckit *kit = churn->kit;
    ckit_role *chief = churn->chief;
    const char *party = dossier->party;
    ckit_goal_options each = {.when = churn_term(kit, "%s(?who)", party),
                              .until = churn_term(kit, "not %s(?who)", party),
                              .act.priority = 1};

    dossier->requests[0] = ckit_watch(chief, churn_term(kit, "%s(?w) and fuel(?w) < 30", party),
                                      NULL, count_change, churn);
    dossier->requests[1] =
        ckit_goal(chief, churn_term(kit, "%s(?who)", party), &each, count_goal, churn);
    dossier->requests[2] = ckit_goal(chief, churn_term(kit, "guard(%s)", party),
                                     &(ckit_goal_options){.act.prefer = party}, NULL, NULL);
    dossier->requests[3] = ckit_goal(chief, churn_term(kit, "%s_dream", party), NULL, NULL, NULL);
    dossier->requests[4] = ckit_goal(chief, churn_term(kit, "%s(jointly)", party),
                                     &(ckit_goal_options){.form = {1, 2}}, count_goal, churn);
    ckit_form(chief, churn_term(kit, "%s(drill)", party), (ckit_team){1, 2}, NULL, on_formed,
              dossier);
    ckit_tell(chief, churn_term(kit, "%s_known", party), ckit_bool(kit, true));
    ckit_send(chief, party, churn_term(kit, "welcome(%s)", party));
}

static void close_dossier(struct dossier *dossier)
{
    struct churn *churn = dossier->churn;

    for (size_t i = 0; i < sizeof dossier->requests / sizeof *dossier->requests; i++)
        ckit_cancel(churn->kit, dossier->requests[i]);
    if (dossier->coalition[0])
        ckit_dissolve(ckit_role_agent(churn->chief), dossier->coalition);
    ckit_forget(churn->chief, churn_term(churn->kit, "%s_known", dossier->party));
    *dossier = (struct dossier){.churn = churn};
}

/* It asks at each beat, so that its polling becomes a hook. */
void chief_beat(struct churn *churn)
{
    for (struct dossier *at = churn->dossiers; at < churn->dossiers + MOST_CASES; at++)
        if (at->party[0] && ++at->age == DOSSIER_BEATS)
            close_dossier(at);
        else if (at->party[0])
            ckit_ask(churn->chief, churn_term(churn->kit, "%s(_)", at->party), NULL, count_answer,
                     churn);
}

static bool on_letter(ckit_role *role, const char *from, const ckit_term *content, void *context)
{
    struct churn *churn = context;
    struct dossier *vacant = churn->dossiers;

    (void)role;
    while (vacant < churn->dossiers + MOST_CASES && vacant->party[0])
        vacant++;
    if (ckit_kind_of(content) != CKIT_STRING || vacant == churn->dossiers + MOST_CASES)
        return false;
    churn->tally.parties++;
    vacant->churn = churn;
    snprintf(vacant->party, sizeof vacant->party, "%s", from);
    open_dossier(vacant);
    return true;
}

/* These watches last for the whole mission, while all that they see changes. */
void chief_start(struct churn *churn, ckit_agent *headquarters)
{
    static const ckit_role_table table = {.size = sizeof table, .message = on_letter};
    static const char *const standing[] = {"water", "favourite", "alarm(_)", "intends(_, _)"};

    churn->chief =
        ckit_role_create(headquarters, &(ckit_role_options){.table = &table, .context = churn});
    for (size_t i = 0; churn->chief && i < sizeof standing / sizeof *standing; i++)
        ckit_watch(churn->chief, ckit_parse(churn->kit, standing[i]), NULL, count_change, churn);
}
