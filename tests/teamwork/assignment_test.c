/* The casting of roles, against a search of every way. */
#include "assignment.h"
#include "drill.h"

#include <math.h>

enum { MOST_ROLES = 4, MOST_AGENTS = 6 };

static double cheapest(size_t roles, size_t agents, const double *costs, unsigned taken)
{
    double best = roles ? INFINITY : 0;
    for (size_t a = 0; roles && a < agents; a++)
        if (!(taken >> a & 1))
            best =
                fmin(best, costs[a] + cheapest(roles - 1, agents, costs + agents, taken | 1U << a));
    return best;
}

Test(assignment, it_finds_the_cheapest_cast_whenever_there_is_one)
{
    unsigned impossible = 0;
    for (uint64_t number = 1; number <= 2000; number++) {
        uint64_t seed = number;
        size_t roles = 1 + draw(&seed, MOST_ROLES), agents = draw(&seed, MOST_AGENTS + 1);
        double costs[MOST_ROLES * MOST_AGENTS] = {0}, total = 0;
        for (size_t i = 0; i < roles * agents; i++)
            costs[i] = draw(&seed, 3) ? draw(&seed, 20) - 5.0 : INFINITY;
        size_t chosen[MOST_ROLES];
        unsigned taken = 0;
        bool solved = assignment_solve(roles, agents, costs, chosen);
        for (size_t role = 0; solved && role < roles; role++) {
            cr_assert(!(taken >> chosen[role] & 1));
            taken |= 1U << chosen[role];
            total += costs[role * agents + chosen[role]];
        }
        cr_assert_eq(solved ? total : INFINITY, cheapest(roles, agents, costs, 0), "seed %u",
                     (unsigned)number);
        impossible += !solved;
    }
    cr_assert(impossible > 200 && impossible < 1800);
}
