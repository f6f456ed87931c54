/* The agents that stay, and the beat that moves the rest. */
#include "churn.h"

#include <stdarg.h>
#include <stdio.h>

const char *const churn_hosts[] = {"hq", "north", "south"};

const ckit_term *churn_term(ckit *kit, const char *format, ...)
{
    char text[8 * NAME_SIZE];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return ckit_parse(kit, text);
}

static bool has_parties(const struct churn *churn, size_t zone)
{
    const ckit_agent *agent = ckit_agent_find(churn->kit, churn_hosts[1 + zone]);

    return churn->guest ? zone == 0 : agent && ckit_agent_is_here(agent);
}

void churn_beat(struct churn *churn)
{
    for (size_t zone = 0; zone < churn->zones; zone++)
        for (unsigned age = 0; age < PARTY_BEATS && age <= churn->beats; age++) {
            struct party *party = &churn->parties[zone][(churn->beats - age) % PARTY_BEATS];

            if (age == 0)
                *party = (struct party){.churn = churn, .number = churn->beats};
            if (has_parties(churn, zone) &&
                (!churn->last_party || party->number <= churn->last_party))
                party_live(party, zone, age);
        }
    if (churn->chief)
        chief_beat(churn);
    churn->beats++;
}

static void beat(ckit *kit, void *context)
{
    struct churn *churn = context;

    churn_beat(churn);
    ckit_after(kit, churn->beat, NULL, beat, churn);
}

static ckit_agent *create_host_agent(ckit *kit, size_t index)
{
    const char *name = churn_hosts[index];

    return ckit_agent_create(kit, name, &(ckit_agent_options){.host = name});
}

void churn_start(struct churn *churn)
{
    ckit *kit = churn->kit;
    ckit_agent *headquarters = create_host_agent(kit, 0);

    ckit_set_merge(kit, "water", CKIT_MERGE_SUM, NULL, NULL);
    ckit_set_merge(kit, "fuel", CKIT_MERGE_OWN, NULL, NULL);
    ckit_set_merge(kit, "favourite", CKIT_MERGE_VOTE, NULL, NULL);
    if (churn->zones == 0 || churn->zones > CHURN_ZONES)
        churn->zones = CHURN_ZONES;
    for (size_t i = 1; i <= churn->zones; i++) {
        ckit_agent *zone = create_host_agent(kit, i);

        if (!headquarters || !zone)
            return;
        ckit_add_member(headquarters, zone);
    }
    if (ckit_agent_is_here(headquarters))
        chief_start(churn, headquarters);
    ckit_after(kit, 0, NULL, beat, churn);
}
