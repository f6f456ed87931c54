/* Puts the protocol's answers and events into words. */
#include "state.h"

#include <string.h>

enum { OPEN_PRICES = 64 }; /* nothing says that a request for a price is over, so old ones go */

void draft_names(struct draft *draft, const json_t *names)
{
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        draft_add(draft, "%s%s", i > 0 ? ", " : "", name ? name : "");
    }
}

/* Adds the words and the names, unless there are none. */
static void draft_names_after(struct draft *draft, const char *words, const json_t *names)
{
    if (json_array_size(names) > 0)
        draft_add(draft, "%s", words);
    draft_names(draft, names);
}

static void draft_fact(struct console *console, struct draft *draft, const json_t *fact)
{
    const json_t *value = json_object_get(fact, "value");

    draft_add(draft, "%s", text_of(console, fact));
    if (!json_is_true(value))
        draft_add(draft, " = %s", text_of(console, value));
    draft_names_after(draft, ", from ", json_object_get(fact, "sources"));
}

static const char *truth_of(const json_t *answer)
{
    const json_t *holds = json_object_get(answer, "holds");
    return json_is_true(holds) ? "yes" : json_is_false(holds) ? "no" : "unknown";
}

void show_answer(struct console *console, const json_t *answer)
{
    const json_t *facts = json_object_get(answer, "facts");
    const json_t *missing = json_object_get(answer, "missing");
    struct draft draft = {0};

    if (json_array_size(facts) == 0)
        say(console, "%s", truth_of(answer));
    for (size_t i = 0; i < json_array_size(facts); i++) {
        draft_fact(console, &draft, json_array_get(facts, i));
        draft_say(console, &draft);
    }
    if (json_array_size(missing) > 0) {
        draft_names_after(&draft, "with no word from ", missing);
        draft_say(console, &draft);
    }
}

static void show_actuator(struct console *console, const json_t *actuator)
{
    const json_t *offers = json_object_get(actuator, "offers");
    const json_t *idle = json_object_get(actuator, "idle");
    const json_t *price = json_object_get(actuator, "price");
    const json_t *displaces = json_object_get(actuator, "displaces");
    struct draft draft = {0};

    draft_add(&draft, "%s offers%s", string_in(actuator, "name"),
              json_array_size(offers) ? "" : " nothing");
    for (size_t i = 0; i < json_array_size(offers); i++)
        draft_add(&draft, "%s %s", i > 0 ? "," : "", text_of(console, json_array_get(offers, i)));
    if (idle)
        draft_add(&draft, "; %s", json_is_true(idle) ? "idle" : "busy");
    if (json_is_integer(displaces))
        draft_add(&draft, " at priority %s", text_of(console, displaces));
    if (json_is_number(price))
        draft_add(&draft, ", price %.4g", json_number_value(price));
    draft_say(console, &draft);
}

void show_actuators(struct console *console, const json_t *actuators)
{
    if (json_array_size(actuators) == 0)
        say(console, "nobody");
    for (size_t i = 0; i < json_array_size(actuators); i++)
        show_actuator(console, json_array_get(actuators, i));
}

/* ---- Events ---- */

static const char *field(struct console *console, const json_t *event, const char *key)
{
    return text_of(console, json_object_get(event, key));
}

void draft_report(struct console *console, struct draft *draft, const json_t *report)
{
    draft_add(draft, "%s %s", field(console, report, "task"), string_in(report, "outcome"));
    draft_names_after(draft, " by ", json_object_get(report, "by"));
    if (json_object_get(report, "result"))
        draft_add(draft, ", with the result %s", field(console, report, "result"));
    if (json_object_get(report, "reason"))
        draft_add(draft, ": %s", string_in(report, "reason"));
}

static void draft_share(struct draft *draft, const json_t *event, bool even_whole)
{
    const json_t *share = json_object_get(event, "share");
    json_int_t parts = json_integer_value(json_array_get(share, 1));

    if (parts > 1 || even_whole)
        draft_add(draft, ", share %lld of %lld", json_integer_value(json_array_get(share, 0)),
                  parts);
}

static void draft_facts(struct console *console, struct draft *draft, const char *sign,
                        const json_t *facts)
{
    for (size_t i = 0; i < json_array_size(facts); i++) {
        draft_add(draft, " %s", sign);
        draft_fact(console, draft, json_array_get(facts, i));
    }
}

static void draft_change(struct console *console, struct draft *draft, const json_t *change)
{
    const json_t *added = json_object_get(change, "added");
    const json_t *removed = json_object_get(change, "removed");

    if (json_array_size(added) + json_array_size(removed) == 0)
        draft_add(draft, " %s", truth_of(change));
    draft_facts(console, draft, "-", removed);
    draft_facts(console, draft, "+", added);
    draft_names_after(draft, ", with no word from ", json_object_get(change, "missing"));
}

static void drop_old_price(struct console *console)
{
    struct item *oldest = NULL;
    size_t count = 0;

    for (struct item *item = console->items; item; item = item->next)
        if (item->kind == ITEM_PRICE && count++ == 0)
            oldest = item;
    if (count > OPEN_PRICES)
        item_remove(console, oldest);
}

static void draft_request(struct console *console, struct draft *draft, const json_t *event,
                          enum item_kind kind)
{
    ckit_id id = (ckit_id)json_integer_value(json_object_get(event, "id"));
    struct item *item = item_add(console, kind, id, field(console, event, "task"));

    if (!item)
        return;
    item->is_news = true;
    draft_add(draft, "#%lu %s %s %s at priority %s", item->number, string_in(event, "origin"),
              kind == ITEM_PRICE ? "asks your price for" : "tells you to do", item->text,
              field(console, event, "priority"));
    draft_share(draft, event, false);
    drop_old_price(console);
}

static void draft_sequel(struct console *console, struct draft *draft, const json_t *event,
                         struct item *item)
{
    const char *kind = string_in(event, "event");

    item->heard = true;
    draft_add(draft, "#%lu ", item->number);
    if (strcmp(kind, "report") == 0) {
        draft_report(console, draft, event);
        item_remove(console, item);
        return;
    }
    draft_add(draft, "%s", item->text);
    if (strcmp(kind, "change") == 0) {
        draft_add(draft, ":");
        draft_change(console, draft, event);
    } else if (strcmp(kind, "progress") == 0) {
        draft_add(draft, ": %s", field(console, event, "value"));
    } else if (strcmp(kind, "share") == 0) {
        draft_share(draft, event, true);
    } else if (strcmp(kind, "cancel") == 0) {
        item->is_news = true;
        draft_add(draft, " must stop; then say `stopped %lu`", item->number);
    }
}

static void show_event(struct console *console, const json_t *event)
{
    const char *kind = string_in(event, "event");
    ckit_id id = (ckit_id)json_integer_value(json_object_get(event, "id"));
    bool is_price = strcmp(kind, "price") == 0;
    bool is_request = is_price || strcmp(kind, "instruction") == 0;
    struct item *item = item_with_id(console, ~(unsigned)ITEM_PRICE, id);
    struct draft draft = {0};

    if (id && !item && !is_request) /* it crossed the command that ended its item */
        return;
    draft_add(&draft, "%7.1fs  ", json_number_value(json_object_get(event, "t")));
    if (is_request)
        draft_request(console, &draft, event, is_price ? ITEM_PRICE : ITEM_INSTRUCTION);
    else if (item)
        draft_sequel(console, &draft, event, item);
    else if (strcmp(kind, "message") == 0)
        draft_add(&draft, "%s says %s", string_in(event, "from"), field(console, event, "content"));
    else if (strcmp(kind, "undelivered") == 0)
        draft_add(&draft, "%s was not delivered to %s: %s", field(console, event, "content"),
                  string_in(event, "to"), string_in(event, "reason"));
    else
        draft_add(&draft, "%s", kind);
    draft_say(console, &draft);
    console->events_shown++;
}

void show_events(struct console *console)
{
    for (size_t i = 0; i < json_array_size(console->events); i++)
        show_event(console, json_array_get(console->events, i));
    json_array_clear(console->events);
}
