/* Lets time pass: by running the simulator, or by waiting on a live mission. */
#include "state.h"

#define PULSE CKIT_MILLISECONDS(50) /* how often a loop looks for a signal */
/* Long enough for messages to cross a hierarchy, and for the story to give up what it holds back.
 */
#define MOMENT CKIT_MILLISECONDS(100)

static ckit_time earlier(ckit_time a, ckit_time b)
{
    return a < b ? a : b;
}

static ckit_time from_now(const struct console *console, ckit_time duration)
{
    ckit_time now = ckit_now(console->kit);
    return now + earlier(duration, CKIT_FOREVER - now);
}

void wake(struct console *console)
{
    console->woken = true;
    ckit_stop(console->kit);
}

double mission_time(const struct console *console)
{
    return (double)ckit_now(console->kit) / 1e9 + console->home.lead;
}

void on_deed(const ckit_event *event, void *context)
{
    (void)event;
    struct console *console = context;
    if (console->stepping && !console->stepped) {
        console->stepped = true;
        wake(console);
    }
}

bool tick(struct console *console, ckit_time until)
{
    bool live = console->options.attach;

    console->woken = false;
    call_for_event(console);
    if (ckit_run(console->kit, live ? earlier(until, from_now(console, PULSE)) : until) != CKIT_OK)
        fail(console, "%s", ckit_last_error(console->kit)->message);
    if (console->story)
        ckit_trace_flush(console->story);
    return live || console->woken || until != CKIT_FOREVER;
}

static void pass_moment(struct console *console, ckit_time limit)
{
    ckit_time end = earlier(limit, from_now(console, MOMENT));
    while (!console->options.attach && console_goes_on(console) && ckit_now(console->kit) < end)
        tick(console, end);
}

void settle(struct console *console)
{
    pass_moment(console, CKIT_FOREVER);
    show_events(console);
}

static bool is_reached(const struct console *console, const struct horizon *horizon, size_t shown)
{
    const struct item *heard = item_numbered(console, horizon->heard);

    return (horizon->event && console->events_shown > shown) || console->stepped ||
           (horizon->over && !item_numbered(console, horizon->over)) || (heard && heard->heard);
}

static ckit_time end_of(const struct console *console, const struct horizon *horizon)
{
    if (horizon->duration)
        return from_now(console, horizon->duration);
    return console->options.attach || horizon->heard ? CKIT_FOREVER
                                                     : ckit_mission_until(console->mission);
}

/* Marks the requests as seen, and returns the first that was news. */
static const struct item *take_news(struct console *console)
{
    const struct item *first = NULL;

    for (struct item *item = console->items; item; item = item->next) {
        first = !first && item->is_news ? item : first;
        item->is_news = false;
    }
    return first;
}

void run_until_news(struct console *console)
{
    const struct item *waiting = take_news(console);

    if (waiting) {
        say(console, "#%lu waits for you; `run` again to go on regardless", waiting->number);
        return;
    }
    advance(console, (struct horizon){.event = true});
    take_news(console);
}

void advance(struct console *console, struct horizon horizon)
{
    ckit_time end = end_of(console, &horizon);
    size_t shown = console->events_shown;
    bool more = true;

    console->stepping = horizon.deed;
    while (more && console_goes_on(console) && !is_reached(console, &horizon, shown) &&
           ckit_now(console->kit) < end) {
        more = tick(console, end);
        pass_moment(console, end); /* so that an event comes after the story of its cause */
        show_events(console);
    }
    if (console_goes_on(console) && !horizon.duration && !is_reached(console, &horizon, shown))
        say(console, more ? "the mission's time is up; `run TIME` goes on anyway"
                          : "nothing is left to happen");
    console->stepping = console->stepped = false;
}
