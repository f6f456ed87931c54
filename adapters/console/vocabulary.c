/* The words that Tab completes: those of the mission file, and of every term that was shown. */
#include "state.h"

#include <string.h>

enum { MOST_WORDS = 20000 };

/* A word that would need quotes is left out, and so is any with a control character. */
void learn_term(struct console *console, const ckit_term *term)
{
    if (!term || !console->vocabulary || json_object_size(console->vocabulary) >= MOST_WORDS)
        return;
    if (ckit_kind_of(term) == CKIT_STRING || ckit_kind_of(term) == CKIT_COMPOUND) {
        const char *word = ckit_name(term);
        if (strcmp(ckit_text(console->kit, ckit_string(console->kit, word)), word) == 0)
            json_object_set_new(console->vocabulary, word, json_null());
    }
    for (size_t i = 0; i < ckit_arity(term); i++)
        learn_term(console, ckit_arg(term, i));
}

static void learn_scalar(struct console *console, const ckit_config *node)
{
    if (ckit_config_text(node))
        learn_term(console, ckit_parse(console->kit, ckit_config_text(node)));
}

static void learn_keys(struct console *console, const ckit_config *map)
{
    for (size_t i = 0; ckit_config_kind_of(map) == CKIT_CONFIG_MAP && i < ckit_config_count(map);
         i++)
        learn_scalar(console, ckit_config_key(map, i));
}

/* `owners` is a map of agents or of roles. */
static void learn_owners(struct console *console, const ckit_config *owners)
{
    for (size_t i = 0; i < ckit_config_count(owners); i++) {
        const ckit_config *owner = ckit_config_item(owners, i);
        const ckit_config *goals = ckit_config_get(owner, "goals");

        learn_keys(console, ckit_config_get(owner, "actions"));
        learn_keys(console, ckit_config_get(owner, "facts"));
        learn_keys(console, ckit_config_get(owner, "team"));
        learn_owners(console, ckit_config_get(owner, "roles"));
        for (size_t g = 0; g < ckit_config_count(goals); g++) {
            learn_scalar(console, ckit_config_get(ckit_config_item(goals, g), "when"));
            learn_scalar(console, ckit_config_get(ckit_config_item(goals, g), "do"));
        }
    }
}

void learn_mission(struct console *console)
{
    const ckit_mission *mission = console->mission;

    console->vocabulary = json_object();
    learn_owners(console, ckit_mission_config(mission, "agents"));
    learn_keys(console, ckit_mission_config(mission, "merge"));
    for (size_t i = 0; i < ckit_mission_agent_count(mission) && i < MOST_WORDS; i++)
        learn_term(console, ckit_string(console->kit, ckit_mission_agent_name(mission, i)));
}
