/* Facts, how they merge, and the answers that asking and watching give. */
#ifndef CKIT_ANSWER_H
#define CKIT_ANSWER_H

#include <ckit/term.h>

/* How the values that several roles hold for one key become the group's value. */
typedef enum ckit_merge {
    CKIT_MERGE_LATEST, /* the one told last; a tie goes to the greatest agent name, then value */
    CKIT_MERGE_VOTE,   /* the commonest; a tie goes to the least in ckit_compare() order */
    CKIT_MERGE_SUM,    /* numbers; an integer if all are and it fits */
    CKIT_MERGE_MIN,    /* numbers */
    CKIT_MERGE_MAX,    /* numbers */
    CKIT_MERGE_MEAN,   /* numbers; always a float */
    CKIT_MERGE_COUNT,  /* how many roles hold the key */
    CKIT_MERGE_ANY,    /* booleans */
    CKIT_MERGE_ALL,    /* booleans */
    CKIT_MERGE_OWN,    /* each key has one holder; should it have more, the greatest name wins */
    CKIT_MERGE_CUSTOM,
} ckit_merge;

/* Joins two values. It must be associative and commutative, and may call only the functions of
 * term.h. Returning NULL keeps the lesser of the two. */
typedef const ckit_term *(*ckit_merge_fn)(ckit *kit, const ckit_term *a, const ckit_term *b,
                                          void *context);

typedef enum ckit_truth { CKIT_FALSE, CKIT_TRUE, CKIT_UNKNOWN } ckit_truth;

typedef struct ckit_fact {
    const ckit_term *key;
    const ckit_term *value;
    const ckit_term *sources; /* the list of agents that hold it, where that was asked for */
} ckit_fact;

/* One way in which a condition holds. */
typedef struct ckit_solution {
    const ckit_term *bindings;
    const ckit_fact *facts; /* one for each pattern of the condition that is not under a `not` */
    size_t fact_count;
} ckit_solution;

/* A pattern holds for each fact that it matches and whose value is not `false`. A condition that is
 * one pattern and nothing else lists the false facts too, but they do not make `truth` true. */
typedef struct ckit_answer {
    ckit_id id; /* of the ask or the watch */
    const ckit_term *condition;
    ckit_truth truth;
    const ckit_solution *solutions; /* for an ask, all of them; for a watch, the new ones */
    size_t count;
    const ckit_solution *removed; /* for a watch, those that no longer hold */
    size_t removed_count;
    const ckit_term *missing; /* the list of agents not heard from; NULL if the answer is whole */
    bool stale; /* what they said last is still in it; if not, it is made without them */
    uint64_t reserved[2];
} ckit_answer;

/* The word for a merge in a mission file, such as "sum". NULL past the last. */
CKIT_API const char *ckit_merge_name(ckit_merge merge);

#endif
