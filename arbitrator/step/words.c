/* The words for the public enumerations. */
#include <ckit/event.h>

#define NAME_IN(names, index) \
    ((size_t)(index) < sizeof(names) / sizeof *(names) ? (names)[index] : NULL)

const char *ckit_merge_name(ckit_merge merge)
{
    static const char *const names[] = {"latest", "vote", "sum", "min", "max",   "mean",
                                        "count",  "any",  "all", "own", "custom"};
    return NAME_IN(names, merge);
}

const char *ckit_outcome_name(ckit_outcome outcome)
{
    static const char *const names[] = {"done",      "failed",    "refused",
                                        "cancelled", "preempted", "lost"};
    return NAME_IN(names, outcome);
}

const char *ckit_rule_name(ckit_rule rule)
{
    static const char *const names[] = {"only", "preferred", "idle", "price", "displaces", "name"};
    return NAME_IN(names, rule);
}

const char *ckit_event_name(ckit_event_kind kind)
{
    static const char *const names[] = {
        [CKIT_EVENT_AGENT] = "agent",
        [CKIT_EVENT_AGENT_GONE] = "agent_gone",
        [CKIT_EVENT_ROLE] = "role",
        [CKIT_EVENT_ROLE_GONE] = "role_gone",
        [CKIT_EVENT_JOINED] = "joined",
        [CKIT_EVENT_JOIN_REFUSED] = "join_refused",
        [CKIT_EVENT_LEFT] = "left",
        [CKIT_EVENT_TEAM] = "team",
        [CKIT_EVENT_MERGE] = "merge",
        [CKIT_EVENT_OFFER] = "offer",
        [CKIT_EVENT_WITHDRAWN] = "withdrawn",
        [CKIT_EVENT_FACT] = "fact",
        [CKIT_EVENT_HOOK] = "hook",
        [CKIT_EVENT_UNHOOK] = "unhook",
        [CKIT_EVENT_BELIEF] = "belief",
        [CKIT_EVENT_WATCH] = "watch",
        [CKIT_EVENT_UNWATCH] = "unwatch",
        [CKIT_EVENT_CHANGE] = "change",
        [CKIT_EVENT_ANSWER] = "answer",
        [CKIT_EVENT_WANTED] = "wanted",
        [CKIT_EVENT_WAITING] = "waiting",
        [CKIT_EVENT_CHOICE] = "choice",
        [CKIT_EVENT_ISSUED] = "issued",
        [CKIT_EVENT_REPORTED] = "reported",
        [CKIT_EVENT_STARTED] = "started",
        [CKIT_EVENT_ENDED] = "ended",
        [CKIT_EVENT_SHARE] = "share",
        [CKIT_EVENT_PROGRESS] = "progress",
        [CKIT_EVENT_ACTION] = "action",
        [CKIT_EVENT_STOPPING] = "stopping",
        [CKIT_EVENT_ACTION_ENDED] = "action_ended",
        [CKIT_EVENT_MESSAGE] = "message",
        [CKIT_EVENT_NOTE] = "note",
        [CKIT_EVENT_CONTACT] = "contact",
        [CKIT_EVENT_FAULT] = "fault",
        [CKIT_EVENT_CROSSING] = "crossing",
        [CKIT_EVENT_FORMED] = "formed",
        [CKIT_EVENT_DISSOLVED] = "dissolved",
    };
    return NAME_IN(names, kind);
}
