/* One side of an agreement, and what its files share.
 *
 * Callbacks only record what has happened, and ring for a turn. In that turn the party answers what
 * it has heard, works on its tasks, shows its state as facts, and writes to its peer. */
#ifndef AGREEMENTS_PARTY_H
#define AGREEMENTS_PARTY_H

#include "acts.h"
#include "recipes.h"

typedef enum verdict { UNANSWERED, ACCEPTED, REJECTED, FULFILLED, UNFULFILLED } verdict;

/* A proposal or a request. It stands until its speaker has had the last answer to it. */
typedef struct move {
    int64_t number;
    act act; /* its words are kept. The hearer's is the reading that it has given them. */
    verdict verdict;
    const ckit_term *detail; /* kept: the reason, or the id of the task that was agreed */
    ckit_id instruction;     /* the speaker's `propose`, if it came of one */
} move;

typedef struct moves {
    size_t count;
    move items[CKIT_MAX_AGREEMENTS_PROPOSALS];
} moves;

#define EACH_MOVE(each, in) \
    for (move * (each) = (in)->items; (each) < (in)->items + (in)->count; (each)++)

/* See letters.c. */
typedef struct correspondence {
    int64_t serial, acknowledged, heard;
    const ckit_term *position; /* kept: what the last letter said */
    bool is_greeted, owes_reply;
    bool is_unreached; /* it has noted that a letter did not arrive, and heard nothing since */
    unsigned repeats;
    ckit_id timer;
} correspondence;

typedef struct party {
    ckit *kit;
    ckit_role *role;
    doers self, peer;
    const ckit_term *via, *told; /* kept */
    bool follows, is_manual;
    recipes library;

    space private, shared;
    moves spoken, heard;
    int64_t last_move;
    correspondence post;
    ckit_id turn;
    bool is_stirred; /* something has happened that it has yet to think about */
} party;

/* party.c */
#define PARTY_OFFERS "[intend(_), share(_), request(_), propose(_), accept, reject]"
void party_ring(party *side);
void party_note(const party *side, const char *name, const ckit_term *detail);
const char *party_peer(const party *side);

/* dialogue.c */
move *move_find(moves *all, int64_t number);
void move_remove(party *side, moves *all, move *removed);
/* Proposes or requests, and stores the move's number. Returns why not, or NULL. */
const char *dialogue_speak(party *side, act said, ckit_id instruction, int64_t *number);
void dialogue_hear(party *side, int64_t number, act said);
/* Accepts a move that was heard, or with a `reason` rejects it. Returns why it was rejected. */
const char *dialogue_answer(party *side, move *heard, const char *reason);
void dialogue_take_answer(party *side, move *spoken, verdict given, const ckit_term *detail,
                          act reading);
/* Takes over the peer's space if it is later, and in any case what it knows of progress. */
void dialogue_take_space(party *side, space *theirs);
void dialogue_turn(party *side);

/* letters.c */
#define LETTER "agreements"
bool letters_receive(party *side, const ckit_term *letter);
void letters_return(party *side, const char *reason);
void letters_turn(party *side);

/* pursuit.c */
/* Adopts a step as a private task. Returns why not, or NULL. */
const char *pursuit_adopt(party *side, const ckit_term *step, doers by_default, purpose served);
/* Stops a private task and all under it, and removes them. */
void pursuit_drop(party *side, int64_t id);
/* Stops what is being done for the shared tasks that `next` lacks or has revised. */
void pursuit_stop_outdated(party *side, space *next);
/* A move has had its last answer. `detail` is as in a move. */
void pursuit_conclude(party *side, int64_t number, bool succeeded, const ckit_term *detail);
void pursuit_turn(party *side);

#endif
