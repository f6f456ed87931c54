/* What leaders and teammates say to one another: teamwork(VERB, SERIAL, ...). The serial is the
 * leader's number for one attempt at a plan.
 *
 *     leader to teammate                        teammate to leader
 *     propose  BRIEF                            agreed     0
 *     confirm  LEVEL                            agreed     LEVEL
 *     (the instruction `play`)                  ready      ROLE
 *     cue      ROLE CUE FIRST LAST BINDINGS     performed  CUE
 *                                               dropped    ROLE REASON
 *     welcome  ROLE BINDINGS, the answer to:    volunteer  ROLE BINDINGS
 *     needless, the other answer
 *     dismiss, to one who arrives too late
 *
 *     borrower to lender    borrow    ROLE NEEDS
 *     lender to teammate    help      ROLE BINDINGS BORROWER
 *     teammate to borrower  arrived   ROLE BINDINGS; or from either of them, declined
 *     lender to teammate    transfer  GROUP, and later restore GROUP; these two, and the answer
 *                           unmoved REASON, have the id of the order for their serial
 *
 * While an attempt lasts, its leader holds undertaking(LEADER, SERIAL), whose value lists the roles
 * that have been dropped. Teammates watch that, so they need no letter to learn that it is over. */
#ifndef TEAMWORK_LETTERS_H
#define TEAMWORK_LETTERS_H

#include "planning/terms.h"

enum brief_field {
    BRIEF_GOAL,
    BRIEF_DEPTH,
    BRIEF_PRIORITY,
    BRIEF_FILE,
    BRIEF_ACTIONS,
    BRIEF_STEPS,
    BRIEF_NEEDS, /* ROLE("condition") for each role that the teammate may step into */
    BRIEF_BINDINGS,
};

/* play(TEAMMATE, ROLE, LEADER, GOAL). It names the teammate, so no group passes it further down. */
enum play_field { PLAY_TEAMMATE, PLAY_ROLE, PLAY_LEADER, PLAY_GOAL };

typedef struct letter {
    const ckit_term *from;
    const ckit_term *verb;
    int64_t serial;
    const ckit_term *fields[5];
} letter;

/* False if `content` is not such a letter. */
bool letter_open(letter *opened, ckit *kit, const char *from, const ckit_term *content);

/* False if the kit refused it. Whoever awaits an answer has a timer too. */
bool letter_send(ckit_role *role, const ckit_term *to, const char *verb, int64_t serial,
                 size_t count, const ckit_term *const *fields);
#define SEND(role, to, verb, serial, ...) letter_send(role, to, verb, serial, ITEMS(__VA_ARGS__))

const ckit_term *undertaking_key(ckit *kit, const ckit_term *leader, int64_t serial);

#endif
