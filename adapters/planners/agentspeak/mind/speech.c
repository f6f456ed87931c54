/* Turns messages into beliefs, goals, plans and replies. */
#include "mind/speech.h"

#include "actions/action.h"
#include "kit/mail.h"
#include "mind/event.h"
#include "mind/library.h"
#include "mind/query.h"
#include "syntax/format.h"
#include "terms/annotations.h"

#include <string.h>

term *from_sender(struct heap *heap, term *content, term *sender)
{
    if (content->kind != TERM_LIST || !list_is_proper(content))
        return content->kind == TERM_LITERAL ? with_nested_source(heap, content, sender) : content;
    size_t base = heap->scratch.count;
    for (term *item; (item = list_next(&content));)
        scratch_push(heap,
                     item->kind == TERM_LITERAL ? with_nested_source(heap, item, sender) : item);
    return list_from_scratch(heap, base);
}

/* ---- Those that take a literal, or a list of them ---- */

static void hear_tell(struct mind *mind, term *literal)
{
    believe(mind, literal, false, NULL);
}

static void hear_untell(struct mind *mind, term *literal)
{
    disbelieve(mind, literal, NULL);
}

static void hear_achieve(struct mind *mind, term *literal)
{
    post_event(mind, TERM_ON_GOAL, literal, NULL);
}

static void hear_unachieve(struct mind *mind, term *literal)
{
    call_action(mind,
                STRUCTURE(&mind->heap, ".drop_desire", without_sources(&mind->heap, literal)));
}

static void hear_signal(struct mind *mind, term *literal)
{
    post_event(mind, TERM_ADD, literal, NULL);
}

/* ---- The others ---- */

/* With a variable for its annotations, so that an answer has those of the belief. */
static term *as_question(struct heap *heap, term *content)
{
    bool is_bare = content->kind == TERM_LITERAL && !content->annotations;
    return is_bare ? with_annotations(heap, content, variable_term(heap, NULL)) : content;
}

static void require_literal(struct heap *heap, term *content)
{
    if (content->kind != TERM_LITERAL)
        heap_raise(heap, "wrong_arguments", "a message has %s, where a literal belongs",
                   format_briefly(heap, content));
}

/* Another agent may ask about beliefs, but not have internal actions run. */
static bool is_question(const term *content)
{
    return content->kind == TERM_LITERAL && !is_internal_action(content) &&
           !(content->contents & HAS_EXPRESSION);
}

static void hear_ask_one(struct mind *mind, term *message)
{
    struct heap *heap = &mind->heap;
    term *content = message->args[MAIL_CONTENT], *question = as_question(heap, content);
    if (is_question(content) && holds(mind, question)) {
        mail_reply(mind, message, "tell", resolve(heap, question));
    } else if (is_question(content) && library_has(&mind->plans, TERM_ON_TEST, content)) {
        term *goal = with_nested_source(heap, content, message->args[MAIL_SENDER]);
        struct intention *intention = intention_create(mind);
        intention->question = message;
        intention_push(intention, MAKE(heap, TERM_ON_TEST, goal));
        intention_schedule(intention);
    } else {
        mail_answer(mind, message, false);
    }
}

static void hear_ask_all(struct mind *mind, term *message)
{
    term *question = as_question(&mind->heap, message->args[MAIL_CONTENT]);
    mail_reply(mind, message, "tell",
               is_question(question) ? collect_solutions(mind, question, question)
                                     : mind->heap.constants.nil);
}

static void hear_tell_how(struct mind *mind, term *message)
{
    call_action(mind, STRUCTURE(&mind->heap, ".add_plan", message->args[MAIL_CONTENT],
                                message->args[MAIL_SENDER]));
}

static void hear_untell_how(struct mind *mind, term *message)
{
    call_action(mind, STRUCTURE(&mind->heap, ".remove_plan", message->args[MAIL_CONTENT],
                                message->args[MAIL_SENDER]));
}

static void hear_ask_how(struct mind *mind, term *message)
{
    term *plans = variable_term(&mind->heap, NULL);
    call_action(mind,
                STRUCTURE(&mind->heap, ".relevant_plans", message->args[MAIL_CONTENT], plans));
    mail_reply(mind, message, "tellHow", resolve(&mind->heap, plans));
}

static const struct performative {
    const char *name;
    void (*of_literal)(struct mind *mind, term *literal);
    void (*of_message)(struct mind *mind, term *message);
} performatives[] = {
    {"tell", .of_literal = hear_tell},
    {"untell", .of_literal = hear_untell},
    {"achieve", .of_literal = hear_achieve},
    {"unachieve", .of_literal = hear_unachieve},
    {"signal", .of_literal = hear_signal},
    {"askOne", .of_message = hear_ask_one},
    {"askAll", .of_message = hear_ask_all},
    {"tellHow", .of_message = hear_tell_how},
    {"untellHow", .of_message = hear_untell_how},
    {"askHow", .of_message = hear_ask_how},
    {"df_register", .of_message = directory_hear},
    {"df_deregister", .of_message = directory_hear},
    {0},
};

static bool is_handled_by_plan(struct mind *mind, term *goal)
{
    struct candidates candidates = library_candidates(&mind->plans, TERM_ON_GOAL, goal);
    for (const struct entry *entry; (entry = index_next(&candidates.named));)
        if (plan_applies(mind, entry->stencil, goal))
            return true;
    return false;
}

static void hear_each(struct mind *mind, const struct performative *performative,
                      const term *message)
{
    struct heap *heap = &mind->heap;
    term *content = from_sender(heap, message->args[MAIL_CONTENT], message->args[MAIL_SENDER]);
    term *items = is_list(content) ? content : list_prepend(heap, content, NULL);
    for (term *item; (item = list_next(&items));) {
        require_literal(heap, item);
        require_room(mind);
        performative->of_literal(mind, item);
    }
}

void heed(struct mind *mind, term *message)
{
    const struct performative *performative = performatives;
    const char *name = word_of(message->args[MAIL_PERFORMATIVE]);
    term *goal = with_some_source(&mind->heap, message);
    while (performative->name && strcmp(performative->name, name) != 0)
        performative++;
    if (!performative->name || is_handled_by_plan(mind, goal)) {
        require_room(mind);
        post_event(mind, TERM_ON_GOAL, goal, NULL);
    } else if (performative->of_message) {
        performative->of_message(mind, message);
    } else {
        hear_each(mind, performative, message);
    }
}
