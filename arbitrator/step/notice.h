/* Notices: what an arbitrator has to tell its roles. The driver makes each one a callback, in
 * order, between steps. That is why a callback can call anything. */
#ifndef STEP_NOTICE_H
#define STEP_NOTICE_H

#include "step/context.h"

enum notice_kind {
    /* To `role`, about the instruction `id`. */
    NOTICE_START,
    NOTICE_INSTRUCT, /* charge */
    NOTICE_PRICE,    /* charge */
    NOTICE_SHARE,    /* charge */
    NOTICE_CANCEL,
    NOTICE_KILL,
    NOTICE_ROLE_GONE, /* the last: the driver may free the role */

    /* To whoever made the request `id`. */
    NOTICE_ANSWER,    /* answer */
    NOTICE_REPORT,    /* charge, ending */
    NOTICE_PROGRESS,  /* ending.result */
    NOTICE_ACTUATORS, /* ending.result: a list of [name, offers, level, price or false] */
    NOTICE_JOINED,    /* status, ending.reason */
    NOTICE_GOAL_OVER,
    NOTICE_OFFER,
    NOTICE_FORMED, /* posted by the driver itself: status, ending.reason, ending.result: the name */
    NOTICE_TIMER,  /* posted by the driver itself */

    NOTICE_FORM,       /* the goal's work `id`, at `arbitrator`, needs a coalition */
    NOTICE_MEMBERSHIP, /* to the steward `id`: a link of its coalition has come or gone */
    NOTICE_RETIRED,    /* the driver may free `arbitrator` */
};

struct notice {
    struct list_node node;
    enum notice_kind kind;
    ckit_status status;
    ckit_id id;
    struct role *role;

    /* A NOTICE_START ends here, since every role of a mission has one waiting at first. */
    struct arbitrator *arbitrator;
    struct answer *answer;
    struct charge charge;
    struct ending ending;
};

/* Queues a notice, for the caller to fill in. */
struct notice *notice_post(struct context *context, enum notice_kind kind, ckit_id id);
void notice_destroy(struct store *store, struct notice *notice);

#endif
