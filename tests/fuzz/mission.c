/* Any bytes, as a mission: it is loaded and checked, and never started, so no command runs and no
 * socket opens. The keys `library` and `clips` are left out, since checking those loads code. A
 * mission that is refused must say why, in text that is safe on a terminal. */
#include <ckit/actions.h>
#include <ckit/agentspeak.h>
#include <ckit/agreements.h>
#include <ckit/partner.h>
#include <ckit/pddl.h>
#include <ckit/process.h>
#include <ckit/remote.h>
#include <ckit/teamwork.h>
#include <ckit/transports.h>
#include <ckit/vehicle.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The files that lie beside the mission, and the one that each stands for. */
static const char *const neighbours[][2] = {
    {"a.graph", SOURCE_DIR "/examples/coalition/depot.graph"},
    {"a.asl", SOURCE_DIR "/examples/agentspeak/leader.asl"},
    {"a.pddl", SOURCE_DIR "/examples/stacking/stacking.pddl"},
    {"a.strategies", SOURCE_DIR "/examples/stacking/stacking.strategies"},
    {"a.recipes", SOURCE_DIR "/examples/boxes/boxes.recipes"},
    {"a.plans", SOURCE_DIR "/tests/teamwork/haul.plans"},
};
enum { NEIGHBOURS = sizeof neighbours / sizeof *neighbours };

static char folder[] = "/tmp/ckit-fuzz-XXXXXX";

static void require(bool holds)
{
    if (!holds)
        abort();
}

/* The result lasts until the next call. */
static const char *in_folder(const char *name)
{
    static char path[64];

    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static void remove_folder(void)
{
    for (size_t i = 0; i < NEIGHBOURS; i++)
        unlink(in_folder(neighbours[i][0]));
    unlink(in_folder("m.yaml"));
    rmdir(folder);
}

static const char *save(const uint8_t *data, size_t size)
{
    static bool furnished;

    if (!furnished) {
        require(mkdtemp(folder) && atexit(remove_folder) == 0);
        for (size_t i = 0; i < NEIGHBOURS; i++)
            require(symlink(neighbours[i][1], in_folder(neighbours[i][0])) == 0);
        furnished = true;
    }

    const char *path = in_folder("m.yaml");

    unlink(path);

    FILE *file = fopen(path, "wb");

    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
    return path;
}

/* Whether it has a slash other than a URL's two, and so could name a file outside the folder. */
static bool may_stray(const uint8_t *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (size - i >= 3 && memcmp(data + i, "://", 3) == 0)
            i += 2;
        else if (data[i] == '/')
            return true;
    return false;
}

static void count_error(const ckit_diagnostic *diagnostic, void *errors)
{
    require(diagnostic->file && *diagnostic->message);
    for (const char *at = diagnostic->message; *at; at++)
        require((unsigned char)*at >= ' ');
    *(int *)errors += diagnostic->severity == CKIT_ERROR;
}

static void look_over(const ckit_mission *mission)
{
    size_t count = ckit_mission_agent_count(mission);
    ckit_membership link;

    for (size_t i = 0; i < count; i++)
        require(*ckit_mission_agent_name(mission, i) != '\0');
    for (size_t i = 0; ckit_mission_membership(mission, i, &link); i++)
        require(link.group < count && link.member < count);
    require(ckit_mission_until(mission) >= 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const ckit_adapter *adapters[] = {
        ckit_actions_adapter(),    ckit_world_adapter(),    ckit_vehicle_adapter(),
        ckit_process_adapter(),    ckit_pddl_adapter(),     ckit_agentspeak_adapter(),
        ckit_agreements_adapter(), ckit_teamwork_adapter(), ckit_partner_adapter(),
        ckit_listen_adapter(),     ckit_hosts_adapter(),    ckit_key_adapter(),
        ckit_insecure_adapter(),   ckit_nats_adapter(),
    };
    int errors = 0;
    ckit_mission_options options = {.adapters = adapters,
                                    .adapter_count = sizeof adapters / sizeof *adapters,
                                    .report = count_error,
                                    .context = &errors,
                                    .strict = size % 2,
                                    .host = size % 5 ? NULL : "base"};

    if (size == 0 || may_stray(data, size))
        return 0;

    ckit_mission *mission = ckit_mission_load(save(data, size), &options, NULL);

    require((mission == NULL) == (errors > 0));
    if (mission)
        look_over(mission);
    ckit_mission_free(mission);
    return 0;
}
