/* An instruction or a reservation, at the arbitrator that issued it.
 *
 *   state      | we commit  we stop it | RESERVED  ACCEPT    ACCEPT started  REPORT
 *   -----------+-----------------------+-------------------------------------------
 *   RESERVING  | .          STOPPING   | RESERVED  .         .               over
 *   RESERVED   | SENT       STOPPING   | .         .         .               over
 *   SENT       | .          STOPPING   | .         ACCEPTED  STARTED         over
 *   ACCEPTED   | .          STOPPING   | .         .         STARTED         over
 *   STARTED    | .          STOPPING   | .         .         .               over
 *   STOPPING   | .          .          | .         .         .               over
 *
 * A REPORT that says `started` stands for that ACCEPT too. A dot changes nothing. Only a REPORT
 * ends an instruction, and then it is forgotten, so a message that crosses another, comes late or
 * comes twice is harmless. If actions that serve it are still running, its report is held back
 * until they have stopped. For lost contact, see resync.h. */
#ifndef EXECUTION_INSTRUCTION_H
#define EXECUTION_INSTRUCTION_H

#include "step/arbitrator.h"

enum instruction_state {
    INSTRUCTION_RESERVING,
    INSTRUCTION_RESERVED,
    INSTRUCTION_SENT,
    INSTRUCTION_ACCEPTED,
    INSTRUCTION_STARTED,
    INSTRUCTION_STOPPING,
    INSTRUCTION_STATES,
};

/* What an instruction is sent with, beyond its work's charge. */
struct terms_of_issue {
    bool reserve, idle_only;
    bool moving;    /* the reservation of a running goal at the constituent that it prefers */
    ckit_id yields; /* the work that gives way */
    ckit_id spared; /* the instruction of that work, if a team here is to give it up */
};

struct instruction {
    struct tree_node by_id, in_work, unanswered;
    struct list_node in_link;
    struct work *work;
    struct link *link;
    ckit_id id;
    enum instruction_state state;
    struct terms_of_issue issue;
    ckit_share share;
    bool unsent; /* the INSTRUCT or COMMIT waits for the shares, at the end of the pass */
    bool committed, has_started;
    bool relieved;       /* it is stopping, and the others have been given its share */
    struct list servers; /* the actions that a role took for it */
    struct ending *report;
    ckit_time allowance;
    struct doubt *doubt; /* since contact was lost */
};

void instruction_issue(struct work *work, struct link *link, struct terms_of_issue issue);
void instruction_commit(struct instruction *instruction);
void instruction_stop(struct instruction *instruction, struct ending ending);
/* Its holder is stopping it without being told. */
void instruction_presume_stopping(struct instruction *instruction);
/* Sends an order with the instruction's present terms. */
void instruction_send(struct instruction *instruction, enum message_kind kind);
/* Sends the instruction if that is still to do, or its new share. */
void instruction_share(struct instruction *instruction, ckit_share share);

struct instruction *instruction_find(const struct arbitrator *arbitrator, ckit_id id);
/* The work's instruction on this link, or NULL. */
struct instruction *instruction_on(const struct work *work, const struct link *link);
/* How many of the link's unanswered instructions are for work that ranks before `charge`. */
uint32_t instructions_ahead(const struct link *link, const struct charge *charge);

static inline bool instruction_is_active(const struct instruction *instruction)
{
    return instruction->state >= INSTRUCTION_SENT && instruction->state <= INSTRUCTION_STARTED;
}

void instruction_on_reserved(struct instruction *instruction);
void instruction_on_accept(struct instruction *instruction, bool started);
void instruction_on_report(struct instruction *instruction, const struct ending *ending);
/* Cancels the actions that serve it. */
void instruction_dismiss_servers(struct instruction *instruction);
/* One of those has ended. */
void instruction_lost_server(struct instruction *instruction);

#endif
