/* Runs missions with a rule file. */
#include "rules.h"

#include <ckit/clips.h>
#include <stdio.h>

char printed[4096];

void rules_begin(void)
{
    rehearsal_begin();
    rehearsal.adapters[rehearsal.options.adapter_count++] = ckit_clips_adapter();
}

static void on_note(const ckit_event *event, void *context)
{
    (void)context;
    size_t used = strlen(printed);
    snprintf(printed + used, sizeof printed - used, "%s\n", ckit_name(event->term));
}

const char *run_rules(const char *rules, const char *mission)
{
    *printed = '\0';
    write_file("missions/r.clp", rules);
    ckit *kit = ckit_sim_create(&(ckit_sim_options){.check = true});
    ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_NOTE), on_note, NULL);
    start_in(kit, mission);
    cr_assert_eq(ckit_run(kit, ckit_mission_until(rehearsal.mission)), CKIT_OK, "%s",
                 ckit_last_error(kit)->message);
    return rehearsal.events;
}

const char *run_sound_rules(const char *rules, const char *mission)
{
    const char *events = run_rules(rules, mission);
    cr_assert_str_empty(rehearsal.diagnostics, "%s", rehearsal.diagnostics);
    return events;
}
