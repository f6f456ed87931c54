/* The ten steps of Jason's reasoning cycle. The kit pushes percepts and messages in, so steps 1, 2
 * and 4 happen as they come: see kit/percepts.c and kit/mail.c. A mind with nothing to do sets no
 * timer, and so costs nothing. */
#include "mind/cycle.h"

#include "kit/mail.h"
#include "mind/commitment.h"
#include "mind/event.h"
#include "mind/selection.h"
#include "mind/step.h"
#include "mind/waiting.h"

/* A busy mind gives way to the rest of the kit after this much. */
#define CYCLES_IN_A_TURN 100
#define EFFORT_IN_A_TURN 100000

/* While an intention is atomic, no other goes on, and no message is read. */
static struct agenda *agenda_of(struct mind *mind)
{
    return mind->atomic_count ? &mind->atomic : &mind->usual;
}

static bool has_mail(const struct mind *mind)
{
    return !mind->atomic_count && !ring_is_empty(&mind->mailbox);
}

static bool has_news(const struct mind *mind)
{
    return mind->beliefs_are_news || mind->happened.count;
}

static bool has_doubts(const struct mind *mind)
{
    return mind->beliefs_cast_doubt && !mind->atomic_count;
}

static bool has_agenda(struct mind *mind)
{
    const struct agenda *agenda = agenda_of(mind);
    return has_mail(mind) || !ring_is_empty(&agenda->events) || !ring_is_empty(&agenda->ready);
}

static bool can_reason(struct mind *mind)
{
    return !mind->dead && !mind->silent_hooks &&
           (has_agenda(mind) || has_news(mind) || has_doubts(mind));
}

static struct intention *select_intention(struct mind *mind, ckit_agentspeak_select_fn selector,
                                          struct ring *queue, item_maker make_item)
{
    mind->current = NULL;
    if (!ring_is_empty(queue))
        mind->current =
            RING_ITEM(select_from(mind, selector, queue, make_item), struct intention, in_queue);
    return mind->current;
}

static void run_cycle(struct mind *mind, void *unused)
{
    const ckit_agentspeak_selectors *selectors = &mind->selectors;
    (void)unused;
    if (has_mail(mind))
        mail_read(mind); /* step 3 */
    if (has_news(mind))
        spread_news(mind);
    if (has_doubts(mind))
        reconsider(mind);
    if (select_intention(mind, selectors->event, &agenda_of(mind)->events, item_for_event)) /* 5 */
        deliberate(mind->current); /* 6 to 8 */
    heap_commit(&mind->heap);
    if (select_intention(mind, selectors->intention, &agenda_of(mind)->ready,
                         item_for_intention)) /* 9 */
        take_step(mind->current);             /* 10 */
}

/* Tells the program, as Jason does, that it is falling idle or has stopped being so. */
static void signal_rest(struct mind *mind, void *unused)
{
    (void)unused;
    bool wakes = mind->rest == ASLEEP;
    mind->rest = wakes ? AWAKE : DROWSY;
    post_event(mind, TERM_ADD, atom_term(&mind->heap, wakes ? "jag_awaking" : "jag_sleeping"),
               NULL);
}

static void take_turn(ckit *kit, void *context)
{
    struct mind *mind = context;
    int64_t effort = 0;
    (void)kit;
    if (mind->rest == ASLEEP && has_agenda(mind))
        mind_attempt(mind, signal_rest, NULL);
    for (int i = 0; i < CYCLES_IN_A_TURN && effort < EFFORT_IN_A_TURN && can_reason(mind); i++) {
        mind_attempt(mind, run_cycle, NULL);
        effort += mind->options.max_effort - mind->heap.effort_left;
        if (mind->rest == AWAKE && !can_reason(mind) && !mind->silent_hooks)
            mind_attempt(mind, signal_rest, NULL);
    }
    mind->turn_timer = can_reason(mind) ? mind_after(mind, 0, take_turn, mind) : 0;
    if (!mind->turn_timer && mind->rest == DROWSY)
        mind->rest = ASLEEP;
}

bool cycle_input(struct mind *mind, void (*work)(struct mind *mind, void *context), void *context)
{
    bool succeeded = mind_attempt(mind, work, context);
    if (!mind->turn_timer && can_reason(mind))
        mind->turn_timer = mind_after(mind, 0, take_turn, mind);
    return succeeded;
}
