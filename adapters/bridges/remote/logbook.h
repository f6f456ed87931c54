/* What a kit's agents are and do, and why, worked out from events for visitors to read. */
#ifndef REMOTE_LOGBOOK_H
#define REMOTE_LOGBOOK_H

#include <ckit/private/visit.h>

#define HASH_NONFATAL_OOM 1
#include <uthash.h>

struct logbook {
    ckit *kit;
    struct member *agents; /* by name */
    struct page *pages;    /* one for each piece of work, by id, the oldest first */
    struct page *closed;   /* those that nobody here wants or holds, in the order of closing */
    size_t closed_count;
};

/* An entry for which there is no memory is left out. */
ckit_status logbook_open(struct logbook *logbook, ckit *kit);
/* The temporary list that ckit_visit_survey() describes. NULL if it is too long to be a term. */
const ckit_term *logbook_read(const struct logbook *logbook, const ckit_term *pattern);
/* Its terms are not released: they have gone with the kit. */
void logbook_free(struct logbook *logbook);

#endif
