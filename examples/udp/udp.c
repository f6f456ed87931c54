/* Two processes that talk through a transport of their own: a base has a rover sweep the hall.
 * Both run the same set-up, and each kit keeps the agents of its own host. */
#include "transport.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static const struct udp_host hosts[] = {
    {"base", "127.0.0.1", 7411}, {"rover", "127.0.0.1", 7412}, {NULL, NULL, 0}};

static void sweep(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    (void)context;
    ckit_finish(role, instruction->id, CKIT_DONE, NULL, NULL);
}

static void on_report(ckit_role *role, const ckit_report *report, void *context)
{
    ckit *kit = ckit_role_kit(role);

    printf("%s by %s\n", ckit_outcome_name(report->outcome), ckit_text(kit, report->by));
    *(bool *)context = report->outcome == CKIT_DONE;
    ckit_stop(kit);
}

/* Returns whether this host saw the task done. */
static bool run_host(const struct udp_host *self)
{
    static const ckit_role_table body = {.size = sizeof body, .instruct = sweep};
    ckit *kit = ckit_loop_create(&(ckit_loop_options){.host = self->name});
    bool done = false;

    if (!kit || !udp_attach(kit, self, hosts)) {
        fprintf(stderr, "%s cannot start on port %d\n", self->name, self->port);
        ckit_destroy(kit);
        return false;
    }

    ckit_agent *site = ckit_agent_create(kit, "site", &(ckit_agent_options){.host = "base"});
    ckit_agent *r1 = ckit_agent_create(kit, "R1", &(ckit_agent_options){.host = "rover"});

    ckit_add_member(site, r1);
    if (ckit_agent_is_here(r1))
        ckit_offer(ckit_role_create(r1, &(ckit_role_options){.table = &body}),
                   ckit_parse(kit, "sweep(_)"), NULL);
    if (ckit_agent_is_here(site))
        ckit_act(ckit_role_create(site, NULL), ckit_parse(kit, "sweep(hall)"), NULL, on_report,
                 &done);
    ckit_run(kit, CKIT_SECONDS(10));
    ckit_destroy(kit);
    return done;
}

int main(void)
{
    pid_t rover = fork();

    if (rover <= 0)
        return rover < 0 || !run_host(&hosts[1]);

    bool done = run_host(&hosts[0]);

    kill(rover, SIGTERM);
    waitpid(rover, NULL, 0);
    return !done;
}
