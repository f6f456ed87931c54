/* A comparison's results, which are kept as the JSON that it prints, and their other forms. */
#ifndef FLAT_RESULTS_H
#define FLAT_RESULTS_H

#include <ckit/flat.h>

#include <jansson.h>

enum { ORGANISATIONS = CKIT_AS_LEADER + 1 };

struct measure {
    const char *key, *title;
    bool is_time;
};

/* Ends with a NULL key. */
extern const struct measure measures[];

/* An organisation's figures, or NULL if it did not run. */
const json_t *figures_of(const json_t *results, ckit_organisation organisation);

struct shown {
    char text[32];
};
/* Such as "12,345", "2.5 ms" or, for null, "-". */
struct shown show(const json_t *figure, bool is_time);

/* False if memory ran out. */
bool write_table(const json_t *results, FILE *stream);
void write_plots(const json_t *results, FILE *stream);

#endif
