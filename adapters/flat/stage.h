/* What the parts of one run share: its mission, its kit and its memory. */
#ifndef FLAT_STAGE_H
#define FLAT_STAGE_H

#include <ckit/mission.h>

#define HASH_NONFATAL_OOM 1
#include <uthash.h>
#include <utlist.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

struct terms {
    const ckit_term **items;
    size_t count, capacity;
};

struct stage {
    ckit_mission *mission;
    ckit *kit;
    struct terms stack; /* the items of lists that are being built */
    ckit_status failure;
};

/* Each stops the run, and reports why. */
void stage_no_memory(struct stage *stage);
/* Passes `succeeded` on. If it is false, the failure is the kit's last error. */
bool stage_check(struct stage *stage, bool succeeded);

/* Zeroed memory that lasts as long as the mission, or NULL after stage_no_memory(). */
void *stage_take(struct stage *stage, size_t count, size_t size);
#define NEW(stage, type) ((type *)stage_take(stage, 1, sizeof(type)))

/* Keeps `term` and adds it. */
void terms_add(struct stage *stage, struct terms *terms, const ckit_term *term);
/* Takes off the terms from `first` on, and returns them as a temporary list. */
const ckit_term *terms_take(struct stage *stage, struct terms *terms, size_t first);
bool terms_have(const struct terms *terms, const ckit_term *term);

/* Adds the fact patterns of a condition that `patterns` lacks. Accepts NULL. */
void add_patterns(struct stage *stage, struct terms *patterns, const ckit_term *condition);
/* Whether a task or a key is one that an offer's or a condition's pattern stands for. */
bool covers(ckit *kit, const ckit_term *pattern, const ckit_term *task);

/* A condition that is one pattern also lists the facts that are false. */
bool holds(const ckit_answer *answer, const ckit_solution *solution);

/* Begins the name of every role that a flat team adds. */
#define TEAM_ROLE "flat "
bool is_team_role(const char *name);

#define ITEMS(...)                                                        \
    COUNT_OF(((const ckit_term *[]){__VA_ARGS__})), (const ckit_term *[]) \
    {                                                                     \
        __VA_ARGS__                                                       \
    }
#define LIST(kit, ...) ckit_list(kit, ITEMS(__VA_ARGS__))
#define COMPOUND(kit, name, ...) ckit_compound(kit, name, ITEMS(__VA_ARGS__))

#endif
