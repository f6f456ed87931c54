/* See pair.h. */
#include "pair.h"

#include <stdio.h>
#include <stdlib.h>

static ckit_agreements_options options_of[2];

typedef struct body {
    ckit_role *role;
    ckit_id instruction, timer;
} body;

static void on_time_up(ckit *same, void *context)
{
    (void)same;
    const body *doer = context;
    ckit_finish(doer->role, doer->instruction, CKIT_DONE, NULL, NULL);
}

static void on_instruct(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    narrate("%s begins %s at %d\n", ckit_role_name(role), ckit_text(kit, instruction->task),
            (int)(ckit_now(kit) / CKIT_SECONDS(1)));
    body *doer = context;
    *doer = (body){role, instruction->id, 0};
    if (strcmp(ckit_name(instruction->task), "jam") == 0)
        ckit_finish(role, instruction->id, CKIT_FAILED, NULL, "stuck");
    else
        doer->timer = ckit_after(kit, CKIT_SECONDS(10), &(ckit_timer_options){.role = role},
                                 on_time_up, doer);
}

static void on_cancel(ckit_role *role, ckit_id instruction, void *context)
{
    narrate("%s stops\n", ckit_role_name(role));
    ckit_cancel(kit, ((body *)context)->timer);
    ckit_finish(role, instruction, CKIT_CANCELLED, NULL, NULL);
}

void set_up_again(ckit *same, void *name)
{
    static const ckit_role_table table = {
        .size = sizeof table, .instruct = on_instruct, .cancel = on_cancel, .destroy = free};
    static const char *const actions[] = {"push", "heave", "go", "jam"};
    bool is_first = strcmp(name, "A1") == 0;
    ckit_agent *agent = ckit_agent_create(same, name, NULL);
    ckit_role *role = ckit_role_create(
        agent, &(ckit_role_options){.table = &table, .context = calloc(1, sizeof(body))});
    for (size_t i = 0; i < 4; i++)
        ckit_offer(role, ckit_string(kit, actions[i]), NULL);
    make_mind(agent);
    cr_assert_eq(ckit_add_member(ckit_agent_find(kit, "house"), agent), CKIT_OK);
    ckit_error error;
    cr_assert(ckit_agreements_create(agent, is_first ? "A2" : "A1", &options_of[!is_first], &error),
              "%s", error.message);
}

void pair_up(ckit_agreements_options a1, ckit_agreements_options a2)
{
    if (!kit)
        stage_open(&(ckit_sim_options){.check = true});
    options_of[0] = a1;
    options_of[1] = a2;
    ckit_agent *house = ckit_agent_create(kit, "house", NULL);
    ckit_set_team(house, "heave", (ckit_team){2, 2});
    make_mind(house);
    set_up_again(kit, "A1");
    set_up_again(kit, "A2");
    run_for(0.1);
}

static char *append_anonymous(char *out, const char *listing)
{
    for (const char *line = listing; *line; line = strchr(line, '\n') + 1) {
        const char *name = strchr(line, '(') + 1;
        out += sprintf(out, "%.*s*%.*s\n", (int)(name - line), line, (int)strcspn(name + 2, "\n"),
                       name + 2);
    }
    return out;
}

const char *shared_space(const char *agent)
{
    static char spaces[2][1 << 17];
    char *space = spaces[strcmp(agent, "A1") == 0];
    *space = '\0';
    char *out = append_anonymous(space, facts(agent, "shared(_, _, _)"));
    const char *links = facts(agent, "part_of(_, _)");
    for (const char *line = links; *line; line = strchr(line, '\n') + 1) {
        int step = 0, whole = 0;
        if (sscanf(line, "part_of(A%*c, s%d) = s%d", &step, &whole) == 2) /* NOLINT(cert-err34-c) */
            out += sprintf(out, "s%d is part of s%d\n", step, whole);
    }
    return space;
}

const char *agreed_space(void)
{
    const char *first = shared_space("A1"), *second = shared_space("A2");
    cr_assert_str_eq(first, second, "A1 holds:\n%sA2 holds:\n%safter:\n%s", first, second, story);
    return first;
}
