/* What the two sides write to each other.
 *
 * A letter gives its writer's whole position: the shared space as it knows it, its open moves, and
 * its answers to the peer's. So the next letter makes up for any that was lost, and one is repeated
 * until it is acknowledged. Letters never overtake one another.
 *
 * A side that starts, or restarts, first sends a greeting, and says nothing more until that is
 * acknowledged. The greeting has no moves, so the peer forgets its answers to the old ones before
 * their numbers are used again. */
#include "party.h"

#include <string.h>

enum { SERIAL, HEARD, WANTS_REPLY, SPACE, MOVES, ANSWERS, FIELD_COUNT };
enum { GREETING = 0, URGENT_REPEATS = 60 };

#define REPEAT_AFTER CKIT_SECONDS(1)

/* ---- Reading ---- */

static bool lists_move(const ckit_term *listed, int64_t wanted)
{
    for (size_t i = 0; i < count_of(listed); i++)
        if (number(item(item(listed, i), 0)) == wanted)
            return true;
    return false;
}

static void read_moves(party *side, const ckit_term *listed)
{
    for (size_t i = side->heard.count; i-- > 0;) {
        move *heard = &side->heard.items[i];
        if (lists_move(listed, heard->number))
            continue;
        for (size_t t = side->private.count; t-- > 0;)
            if (side->private.tasks[t].purpose.request == heard->number)
                pursuit_drop(side, side->private.tasks[t].id);
        move_remove(side, &side->heard, heard);
    }
    for (size_t i = 0; i < count_of(listed); i++) {
        int64_t said = number(item(item(listed, i), 0));
        if (said > 0 && !move_find(&side->heard, said))
            dialogue_hear(side, said, act_decode(item(item(listed, i), 1)));
    }
}

static void read_answers(party *side, const ckit_term *answers)
{
    for (size_t i = 0; i < count_of(answers); i++) {
        const ckit_term *answer = item(answers, i);
        move *spoken = move_find(&side->spoken, number(item(answer, 0)));
        int64_t given = number(item(answer, 1));
        if (spoken && given > UNANSWERED && given <= UNFULFILLED && item(answer, 3))
            dialogue_take_answer(side, spoken, (verdict)given, item(answer, 2),
                                 act_decode(item(answer, 3)));
    }
}

bool letters_receive(party *side, const ckit_term *letter)
{
    if (!is_word(letter, LETTER) || count_of(letter) < FIELD_COUNT)
        return false;
    correspondence *post = &side->post;
    space theirs = {.kit = side->kit};
    memcpy(theirs.names, side->shared.names, sizeof theirs.names);
    bool is_sound = space_decode(&theirs, item(letter, SPACE));
    if (is_sound) {
        post->heard = number(item(letter, SERIAL));
        post->acknowledged = number(item(letter, HEARD));
        post->owes_reply |= ckit_as_bool(item(letter, WANTS_REPLY));
        post->is_greeted |= post->acknowledged == GREETING;
        post->repeats = 0;
        post->is_unreached = false;
    }
    if (is_sound && post->is_greeted) {
        dialogue_take_space(side, &theirs);
        read_answers(side, item(letter, ANSWERS));
        read_moves(side, item(letter, MOVES));
    }
    space_clear(&theirs);
    return is_sound;
}

/* ---- Writing ---- */

static const ckit_term *position_of(party *side)
{
    ckit *kit = side->kit;
    builder spoken = {0}, answers = {0};
    EACH_MOVE (each, &side->spoken)
        if (side->post.is_greeted)
            builder_add(&spoken,
                        LIST(kit, ckit_int(kit, each->number), act_encode(kit, each->act)));
    EACH_MOVE (each, &side->heard)
        if (each->verdict != UNANSWERED)
            builder_add(&answers,
                        LIST(kit, ckit_int(kit, each->number), ckit_int(kit, each->verdict),
                             each->detail ? each->detail : ckit_string(kit, ""),
                             act_encode(kit, each->act)));
    return LIST(kit, space_encode(&side->shared), builder_finish(&spoken, kit, NULL),
                builder_finish(&answers, kit, NULL), ckit_bool(kit, side->post.is_greeted));
}

static void on_silence(ckit *kit, void *context)
{
    (void)kit;
    party *side = context;
    side->post.timer = 0;
    side->post.repeats += side->post.repeats < URGENT_REPEATS;
    party_ring(side);
}

/* A peer may yet start, so its moves go on waiting. With none, the silence harms nobody. */
void letters_return(party *side, const char *reason)
{
    if (side->post.is_unreached || side->spoken.count == 0)
        return;
    side->post.is_unreached = true;
    party_note(
        side, "cannot reach",
        TERM(side->kit, "peer", side->shared.names[side->peer], ckit_string(side->kit, reason)));
}

/* A letter that cannot be sent is as one that is lost. Writing to a peer that has long been silent
 * does not keep a simulation going. */
void letters_turn(party *side)
{
    ckit *kit = side->kit;
    correspondence *post = &side->post;
    const ckit_term *position = position_of(side);
    bool is_news = !same(position, post->position);
    post->serial += is_news && post->is_greeted;
    assign(kit, &post->position, position);

    bool is_unheard = post->acknowledged != post->serial;
    if (is_news || post->owes_reply || (is_unheard && !post->timer))
        ckit_send(side->role, party_peer(side),
                  TERM(kit, LETTER, ckit_int(kit, post->serial), ckit_int(kit, post->heard),
                       ckit_bool(kit, is_unheard), item(position, 0), item(position, 1),
                       item(position, 2)));
    post->owes_reply = false;

    if (is_unheard && !post->timer) {
        ckit_timer_options options = {.role = side->role,
                                      .background = post->repeats == URGENT_REPEATS};
        post->timer = ckit_after(kit, REPEAT_AFTER, &options, on_silence, side);
    } else if (!is_unheard && post->timer) {
        ckit_cancel(kit, post->timer);
        post->timer = 0;
    }
}
