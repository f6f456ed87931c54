/* Douses each fire, and refills first if the water is low. It polls. */
#include <ckit/plugin.h>

static const ckit_term *place_of(const ckit_answer *fires, size_t index)
{
    return ckit_bound(fires->solutions[index].bindings, "place");
}

static bool is_among(const ckit_term *place, const ckit_answer *fires)
{
    for (size_t i = 0; fires && i < fires->count; i++)
        if (ckit_compare(place, place_of(fires, i)) == 0)
            return true;
    return false;
}

static void guard(ckit_client *client, const char *const *arguments)
{
    (void)arguments;
    const ckit_answer *doused = NULL, *fires;
    while ((fires = ckit_client_ask(client, NULL, "fire(?place)"))) {
        for (size_t i = 0; i < fires->count; i++) {
            if (is_among(place_of(fires, i), doused))
                continue;
            if (ckit_client_number(client, 0, "water") < 35)
                ckit_client_do(client, NULL, "refill");
            ckit_client_act(client, NULL, CKIT_SESSION_UNREPORTED, "douse(%p)",
                            (const void *)place_of(fires, i));
        }
        ckit_client_free(doused);
        doused = fires;
        ckit_client_sleep(client, CKIT_MILLISECONDS(100));
    }
    ckit_client_free(doused);
}

CKIT_PLUGIN_LOOP(guard);
