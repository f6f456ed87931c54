/* The script's faults: hosts that crash, restart and pause, and links that are cut. */
#include "model.h"

#include <string.h>

typedef enum fault_kind { CRASH, RESTART, PAUSE, RESUME, CUT, HEAL, FAULT_KINDS } fault_kind;

typedef struct fault {
    ckit_mission *mission;
    const ckit_config *entry, *key, *value;
    fault_kind kind;
    ckit_time at;
    const char *hosts[2];
    bool one_way;
} fault;

static const char *const kind_names[] = {MISSION_FAULTS, NULL};

/* ---- Reading ---- */

void mission_add_fault(ckit_mission *mission, const ckit_config *node)
{
    fault *added = mission_add(mission, &mission->faults, sizeof *added);
    if (added)
        *added = (fault){.mission = mission, .entry = node};
}

static void read_kind(ckit_mission *mission, fault *step)
{
    for (size_t i = 0; i < step->entry->count; i++) {
        const ckit_config *key = ckit_config_key(step->entry, i);
        fault_kind kind = 0;
        while (kind < FAULT_KINDS && strcmp(key->text, kind_names[kind]) != 0)
            kind++;
        if (kind < FAULT_KINDS && step->key) {
            ckit_mission_error(mission, key, "an entry has one fault; give `%s` one of its own",
                               key->text);
        } else if (kind < FAULT_KINDS) {
            step->key = key;
            step->value = ckit_config_item(step->entry, i);
            step->kind = kind;
        }
    }
}

static void refuse_in_real_time(const fault *step)
{
    ckit_mission_error(step->mission, step->key,
                       "`%s` is for the simulator; remove the entry to run in real time",
                       step->key->text);
}

static void check_fault(ckit_mission *mission, fault *step)
{
    static const char *const of_host[] = {"at", MISSION_FAULTS, NULL};
    static const char *const of_link[] = {"at", MISSION_FAULTS, "one_way", NULL};
    read_kind(mission, step);
    ckit_config_map(mission, step->entry, step->kind >= CUT ? of_link : of_host);
    ckit_config_duration(mission, ckit_config_require(mission, step->entry, "at"), &step->at);
    ckit_config_bool(mission, ckit_config_get(step->entry, "one_way"), &step->one_way);
    if (step->kind >= CUT)
        mission_read_ends(mission, step->value, true, step->hosts);
    else
        step->hosts[0] = mission_read_host(mission, step->value, true);
    if (mission->options.host)
        refuse_in_real_time(step);
    mission->fallible = step->key;
}

void mission_check_faults(ckit_mission *mission)
{
    for (size_t i = 0; i < mission->faults.count && !mission->out_of_memory; i++)
        check_fault(mission, (fault *)mission->faults.items + i);
}

/* ---- Playing ---- */

static void set_up_again(ckit *kit, void *context)
{
    const fault *step = context;
    (void)kit;
    if (mission_start_hierarchy(step->mission, step->hosts[0]) == CKIT_OK)
        mission_start_agents(step->mission, step->hosts[0]);
}

static ckit_status change_link(ckit *kit, const fault *step)
{
    ckit_status (*change)(ckit *, const char *, const char *) =
        step->kind == CUT ? ckit_sim_cut : ckit_sim_heal;
    ckit_status status = change(kit, step->hosts[0], step->hosts[1]);
    return status == CKIT_OK && !step->one_way ? change(kit, step->hosts[1], step->hosts[0])
                                               : status;
}

static ckit_status inflict(ckit *kit, fault *step)
{
    switch (step->kind) {
    case CRASH:
        return ckit_sim_crash(kit, step->hosts[0]);
    case RESTART:
        return ckit_sim_restart(kit, step->hosts[0], set_up_again, step);
    case PAUSE:
        return ckit_sim_pause(kit, step->hosts[0]);
    case RESUME:
        return ckit_sim_resume(kit, step->hosts[0]);
    default:
        return change_link(kit, step);
    }
}

static void play(ckit *kit, void *context)
{
    fault *step = context;
    mission_blame(step->mission, step->key, inflict(kit, step));
}

ckit_status mission_start_fault(ckit_mission *mission, size_t index)
{
    fault *step = (fault *)mission->faults.items + index;
    if (ckit_loop_of(mission->kit)) {
        refuse_in_real_time(step);
        return CKIT_INVALID;
    }
    return ckit_after(mission->kit, step->at, NULL, play, step)
               ? CKIT_OK
               : mission_blame(mission, step->entry, ckit_last_error(mission->kit)->status);
}
