/* Requests: who is to be called back about an id. A notice for an id that has no request is
 * dropped, which is how a cancelled watch or a destroyed role stays silent. */
#ifndef CKIT_REQUEST_H
#define CKIT_REQUEST_H

#include "execution/offer.h"
#include "state.h"

enum request_kind {
    REQUEST_TIMER,
    REQUEST_JOIN,
    REQUEST_ASK,
    REQUEST_WATCH,
    REQUEST_ACTION,
    REQUEST_GOAL,
    REQUEST_ACTUATORS,
    REQUEST_OFFER,
    REQUEST_FORM,
};

struct request {
    struct tree_node node;
    struct list_node in_role;
    ckit *kit;
    ckit_role *role; /* may be NULL for a join or a timer */
    ckit_id id;
    enum request_kind kind;
    void *context;
    union {
        struct {
            ckit_timer_fn fn;
            struct deadline deadline;
        } timer;
        ckit_join_fn joined;
        ckit_form_fn formed;
        struct {
            ckit_answer_fn fn;
            struct watcher *watcher;
        } answer;
        struct {
            ckit_report_fn fn;
            ckit_progress_fn progress;
        } report;
        ckit_actuators_fn actuators;
        struct {
            ckit_offers_fn fn;
            struct offer_wait wait;
        } offer;
    };
};

struct request *request_create(ckit *kit, ckit_role *role, enum request_kind kind, void *context);
struct request *request_find(const ckit *kit, ckit_id id);
void request_destroy(struct request *request);
/* Cancels all that the role has asked for, with no more callbacks. */
void requests_abandon(ckit_role *role);

#endif
