/* Watchers: a condition, kept solved over one hook for each of its atoms. */
#ifndef KNOWLEDGE_WATCHER_H
#define KNOWLEDGE_WATCHER_H

#include "knowledge/answer.h"
#include "knowledge/hook.h"

struct watcher;

struct watch {
    const ckit_term *condition;
    const ckit_term *bindings; /* values that some of its variables have already, or NULL */
    const ckit_term *via;
    bool lists_false;
    /* Takes the answer. It runs inside a step, and must not destroy a watcher. If it is NULL, the
     * watcher only keeps the hooks installed. */
    void (*changed)(void *owner, struct answer *answer);
    void *owner;
};

struct watcher *watcher_create(struct arbitrator *arbitrator, const struct watch *watch);
/* Accepts NULL. */
void watcher_destroy(struct watcher *watcher);

/* The merged value of `key` has changed; or who is missing has. */
void watchers_touch(struct hook *hook, const ckit_term *key);
void watchers_touch_all(struct hook *hook);
void watchers_settle(struct arbitrator *arbitrator);

#endif
