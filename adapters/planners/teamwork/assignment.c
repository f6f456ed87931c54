/* The Hungarian method. Casting role by role would fail where the first role takes the only agent
 * that fits the second. */
#include "assignment.h"

#include <ckit/teamwork.h>
#include <math.h>
#include <stdlib.h>

#define NOBODY SIZE_MAX

typedef struct column {
    size_t role; /* that the agent has, or NOBODY */
    double potential;
    double slack; /* on the cheapest path to it so far */
    size_t reached_from;
    bool in_tree;
} column;

typedef struct problem {
    size_t agents;
    const double *costs;
    column *columns; /* one more than there are agents: the root of the search */
    double potentials[CKIT_MAX_PLAN_ROLES];
} problem;

/* Adds `from` to the tree, and returns the nearest agent outside it. */
static size_t grow(problem *p, size_t from)
{
    size_t role = p->columns[from].role, nearest = NOBODY;
    double least = INFINITY;
    p->columns[from].in_tree = true;
    for (size_t a = 0; a < p->agents; a++) {
        column *next = &p->columns[a];
        double slack = p->costs[role * p->agents + a] - p->potentials[role] - next->potential;
        if (!next->in_tree && slack < next->slack) {
            next->slack = slack;
            next->reached_from = from;
        }
        if (!next->in_tree && next->slack < least) {
            least = next->slack;
            nearest = a;
        }
    }
    for (size_t a = 0; nearest != NOBODY && a <= p->agents; a++) {
        column *each = &p->columns[a];
        if (each->in_tree) {
            p->potentials[each->role] += least;
            each->potential -= least;
        } else {
            each->slack -= least;
        }
    }
    return nearest;
}

static bool add_role(problem *p, size_t role)
{
    size_t root = p->agents, at = root;
    for (size_t a = 0; a <= p->agents; a++) {
        p->columns[a].slack = INFINITY;
        p->columns[a].in_tree = false;
    }
    p->columns[root].role = role;
    while (p->columns[at].role != NOBODY)
        if ((at = grow(p, at)) == NOBODY)
            return false;
    for (; at != root; at = p->columns[at].reached_from)
        p->columns[at].role = p->columns[p->columns[at].reached_from].role;
    return true;
}

bool assignment_solve(size_t roles, size_t agents, const double *costs, size_t *chosen)
{
    problem p = {.agents = agents, .costs = costs, .columns = calloc(agents + 1, sizeof(column))};
    bool solved = p.columns != NULL;
    for (size_t a = 0; solved && a < agents; a++)
        p.columns[a].role = NOBODY;
    for (size_t role = 0; solved && role < roles; role++)
        solved = add_role(&p, role);
    for (size_t a = 0; solved && a < agents; a++)
        if (p.columns[a].role != NOBODY)
            chosen[p.columns[a].role] = a;
    free(p.columns);
    return solved;
}
