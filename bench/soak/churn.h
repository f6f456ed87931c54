/* A mission that never ends and never uses a name twice. At each beat a party of agents arrives in
 * each zone, with facts and a task of its own. Headquarters watches it, questions it, sets it goals
 * and forms a coalition from it. A few beats later all of that is gone again. */
#ifndef BENCH_SOAK_CHURN_H
#define BENCH_SOAK_CHURN_H

#include <ckit/ckit.h>

enum { CHURN_ZONES = 2, PARTY_SIZE = 3, PARTY_BEATS = 8, MOST_CASES = 64, NAME_SIZE = 48 };

/* Headquarters is on the first, and each zone on one of the others. */
extern const char *const churn_hosts[1 + CHURN_ZONES];

/* What headquarters has seen. It shows that the mission is really at work. */
struct tally {
    uint64_t parties, changes, answers, goals_done, coalitions;
};

struct party {
    struct churn *churn;
    char name[NAME_SIZE];
    uint64_t number;
    ckit_agent *squad, *workers[PARTY_SIZE];
    ckit_role *leader, *bodies[PARTY_SIZE];
};

/* What headquarters has open about one party. */
struct dossier {
    struct churn *churn;
    char party[NAME_SIZE], coalition[2 * NAME_SIZE];
    unsigned age;
    ckit_id requests[5];
};

struct churn {
    /* The caller sets these, and leaves the rest zero. */
    ckit *kit;
    ckit_time beat;
    bool roaming;      /* each worker is on a simulated host of its own, and some of those crash */
    const char *guest; /* the kit is this passing host, whose parties join headquarters itself */
    size_t zones;      /* default: CHURN_ZONES */
    uint64_t last_party; /* none arrives after this beat; default: they never stop */

    uint64_t beats;
    struct tally tally;
    ckit_role *chief;
    struct party parties[CHURN_ZONES][PARTY_BEATS];
    struct dossier dossiers[MOST_CASES];
};

/* Sets up whatever of the mission is on the kit's hosts. `churn` must outlive the kit. Errors are
 * left for ckit_run() to report. */
void churn_start(struct churn *churn);

/* Plays the next beat, for a caller whose `beat` is CKIT_FOREVER. The first comes by itself. */
void churn_beat(struct churn *churn);

/* Between the two halves, party.c and chief.c. */
void party_live(struct party *party, size_t zone, unsigned age);
void chief_start(struct churn *churn, ckit_agent *headquarters);
void chief_beat(struct churn *churn);
const ckit_term *churn_term(ckit *kit, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
