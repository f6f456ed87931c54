/* Delivers a parcel by fetching and dropping it. */
#include <ckit/plugin.h>

static ckit_outcome deliver(ckit_client *client, const ckit_instruction *order)
{
    const ckit_act_options serving = {.serves = order->id};
    const void *parcel = ckit_arg(order->task, 0);
    if (ckit_client_do(client, &serving, "fetch(%p)", parcel) == CKIT_DONE &&
        ckit_client_do(client, &serving, "drop(%p)", parcel) == CKIT_DONE)
        return CKIT_DONE;
    const ckit_session_event *news = ckit_client_next(client, order->id, 0);
    bool cancelled = news && news->kind == CKIT_SESSION_CANCEL;
    ckit_client_free(news);
    return cancelled ? CKIT_CANCELLED : CKIT_FAILED;
}

static void courier(ckit_client *client, const char *const *arguments)
{
    (void)arguments;
    ckit_client_offer(client, &(ckit_offer_options){.together = true}, 0, "deliver(?parcel)");
    for (const ckit_session_event *event; (event = ckit_client_next(client, 0, CKIT_FOREVER));) {
        if (event->kind == CKIT_SESSION_INSTRUCTION)
            ckit_client_finish(client, event->id, deliver(client, &event->instruction), NULL, NULL);
        ckit_client_free(event);
    }
}

CKIT_PLUGIN_LOOP(courier);
