/* Runs one mission as a hierarchy and as flat teams, and compares what each costs. */
#ifndef CKIT_FLAT_H
#define CKIT_FLAT_H

#include <ckit/mission.h>

#include <stdio.h>

typedef enum ckit_organisation {
    CKIT_AS_TREE,         /* the hierarchy, with hooks */
    CKIT_AS_TREE_POLLING, /* its groups ask after their goals' conditions ten times a second */
    CKIT_AS_MESH,         /* no groups: the candidates all bid to one another, and each decides */
    CKIT_AS_LEADER,       /* no groups: whoever gets a task asks the candidates, and awards it */
} ckit_organisation;

/* Such as "tree-polling". NULL past the last. */
CKIT_API const char *ckit_organisation_name(ckit_organisation organisation);

typedef struct ckit_comparison ckit_comparison;

/* Each run ends at `until`. With CKIT_FOREVER, that is a second after the tree has come to rest.
 * Returns NULL if there is no memory. */
CKIT_API ckit_comparison *ckit_comparison_create(ckit_time until);

/* Simulates a mission that has just been loaded, which is then fit only to be freed. Run
 * CKIT_AS_TREE first, and each other at most once. A mission that a flat team cannot run is no
 * failure: the results say why. A failure has been reported through the mission. */
CKIT_API ckit_status ckit_comparison_run(ckit_comparison *comparison,
                                         ckit_organisation organisation, ckit_mission *mission);

typedef enum ckit_comparison_form {
    CKIT_COMPARISON_TABLE,
    CKIT_COMPARISON_JSON,
    CKIT_COMPARISON_SVG,
} ckit_comparison_form;

/* Writes the results so far. Fails with CKIT_NO_MEMORY, or with CKIT_INVALID if nothing has run;
 * the stream keeps its own errors. */
CKIT_API ckit_status ckit_comparison_write(const ckit_comparison *comparison,
                                           ckit_comparison_form form, FILE *stream);

/* Accepts NULL. */
CKIT_API void ckit_comparison_free(ckit_comparison *comparison);

#endif
