/* Matches patterns, and finds the solutions of a condition by trying every fact of a view. */
#include "model.h"

#include <math.h>
#include <string.h>

#define ROUNDING 1e-9
#define MAX_CLAUSES ((size_t)2 * CKIT_MAX_PATTERNS)

struct bindings {
    size_t count;
    const ckit_term *variables[CKIT_MAX_VARIABLES], *values[CKIT_MAX_VARIABLES];
};

/* A search through one conjunction. It stops at the first solution if `solutions` is NULL. */
struct search {
    struct checker *checker;
    const struct model_set *view;
    const ckit_term *clauses[MAX_CLAUSES];
    size_t clause_count;
    bool lists_false_facts;
    struct bindings bindings;
    struct model_solution partial;
    struct model_set *solutions;
    bool found, unsure;
};

static bool is_operator(const ckit_term *term, const char *name)
{
    return ckit_kind_of(term) == CKIT_OPERATOR && strcmp(ckit_name(term), name) == 0;
}

static bool is_number(const ckit_term *term)
{
    return ckit_kind_of(term) == CKIT_INT || ckit_kind_of(term) == CKIT_FLOAT;
}

static bool is_key(const ckit_term *term)
{
    return ckit_kind_of(term) == CKIT_STRING || ckit_kind_of(term) == CKIT_COMPOUND;
}

/* The value of a bound variable; any other term as it is. */
static const ckit_term *resolve(const struct bindings *bindings, const ckit_term *term)
{
    for (size_t i = 0; ckit_kind_of(term) == CKIT_VARIABLE && i < bindings->count; i++)
        if (strcmp(ckit_name(bindings->variables[i]), ckit_name(term)) == 0)
            return bindings->values[i];
    return term;
}

static bool match(struct bindings *bindings, const ckit_term *pattern, const ckit_term *term)
{
    pattern = resolve(bindings, pattern);
    if (ckit_is_ground(pattern))
        return ckit_compare(pattern, term) == 0;
    if (ckit_kind_of(pattern) == CKIT_VARIABLE) {
        if (*ckit_name(pattern) && bindings->count < CKIT_MAX_VARIABLES) {
            bindings->variables[bindings->count] = pattern;
            bindings->values[bindings->count++] = term;
        }
        return true;
    }
    if (ckit_kind_of(pattern) != ckit_kind_of(term) || ckit_arity(pattern) != ckit_arity(term))
        return false;
    if (ckit_kind_of(term) == CKIT_COMPOUND && strcmp(ckit_name(pattern), ckit_name(term)) != 0)
        return false;
    for (size_t i = 0; i < ckit_arity(term); i++)
        if (!match(bindings, ckit_arg(pattern, i), ckit_arg(term, i)))
            return false;
    return true;
}

bool model_matches(const ckit_term *pattern, const ckit_term *term)
{
    struct bindings bindings = {0};

    return match(&bindings, pattern, term);
}

static bool within_rounding(double a, double b)
{
    return fabs(a - b) <= ROUNDING * (1 + fabs(a));
}

bool model_same_value(const ckit_term *a, const ckit_term *b)
{
    if (ckit_kind_of(a) == CKIT_FLOAT && ckit_kind_of(b) == CKIT_FLOAT)
        return within_rounding(ckit_as_float(a), ckit_as_float(b));
    return ckit_compare(a, b) == 0;
}

static ckit_truth compare_numbers(const char *sign, const ckit_term *a, const ckit_term *b)
{
    bool exact = ckit_kind_of(a) == CKIT_INT && ckit_kind_of(b) == CKIT_INT;
    int order = ckit_compare(a, b);

    if (!exact && within_rounding(ckit_as_float(a), ckit_as_float(b)))
        return CKIT_UNKNOWN;
    if (strcmp(sign, "!=") == 0)
        return order != 0 ? CKIT_TRUE : CKIT_FALSE;
    return strchr(sign, order < 0 ? '<' : order > 0 ? '>' : '=') ? CKIT_TRUE : CKIT_FALSE;
}

/* Tests `value` against the right side of `comparison`. An equality may bind variables. */
static ckit_truth compare(struct bindings *bindings, const ckit_term *comparison,
                          const ckit_term *value)
{
    const ckit_term *right = resolve(bindings, ckit_arg(comparison, 1));

    if (!ckit_is_ground(value))
        return CKIT_UNKNOWN;
    if (is_number(value) && is_number(right))
        return compare_numbers(ckit_name(comparison), value, right);
    if (is_operator(comparison, "="))
        return match(bindings, right, value) ? CKIT_TRUE : CKIT_FALSE;
    if (is_operator(comparison, "!=") && ckit_is_ground(right))
        return ckit_compare(value, right) != 0 ? CKIT_TRUE : CKIT_FALSE;
    return CKIT_UNKNOWN;
}

ckit_truth model_passes(const ckit_term *comparison, const ckit_term *value)
{
    struct bindings bindings = {0};

    return compare(&bindings, comparison, value);
}

/* The fact pattern that a clause reads, or NULL if the clause only tests what others bind. */
static const ckit_term *pattern_of(const ckit_term *clause)
{
    if (is_key(clause))
        return clause;
    if (ckit_kind_of(clause) != CKIT_OPERATOR || is_operator(clause, "not"))
        return NULL;
    return is_key(ckit_arg(clause, 0)) ? ckit_arg(clause, 0) : NULL;
}

static void add_clauses(struct search *search, const ckit_term *condition, bool readers)
{
    if (is_operator(condition, "and")) {
        for (size_t i = 0; i < ckit_arity(condition); i++)
            add_clauses(search, ckit_arg(condition, i), readers);
    } else if (search->clause_count == MAX_CLAUSES) {
        search->unsure = true;
    } else if ((pattern_of(condition) != NULL) == readers) {
        search->clauses[search->clause_count++] = condition;
    }
}

static bool holds(struct search *search, ckit_truth truth)
{
    search->unsure = search->unsure || truth == CKIT_UNKNOWN;
    return truth == CKIT_TRUE;
}

static void solve_from(struct search *search, size_t index);

/* Clauses that read facts go first, so that every test finds its variables bound. */
static void solve(struct search *search, const ckit_term *condition)
{
    add_clauses(search, condition, true);
    add_clauses(search, condition, false);
    solve_from(search, 0);
}

static ckit_truth test(struct search *search, const ckit_term *clause)
{
    struct search inner = {.view = search->view, .bindings = search->bindings};

    if (ckit_kind_of(clause) != CKIT_OPERATOR)
        return CKIT_UNKNOWN;
    if (!is_operator(clause, "not"))
        return compare(&search->bindings, clause, resolve(&search->bindings, ckit_arg(clause, 0)));
    solve(&inner, ckit_arg(clause, 0));
    return inner.unsure ? CKIT_UNKNOWN : inner.found ? CKIT_FALSE : CKIT_TRUE;
}

static void try_fact(struct search *search, size_t index, const struct model_fact *fact)
{
    const ckit_term *clause = search->clauses[index];
    struct model_solution *partial = &search->partial;

    if (!match(&search->bindings, pattern_of(clause), fact->key))
        return;
    if (is_key(clause) ? !ckit_as_bool(fact->value) && !search->lists_false_facts
                       : !holds(search, compare(&search->bindings, clause, fact->value)))
        return;
    partial->facts[partial->count].key = fact->key;
    partial->facts[partial->count].value = fact->value;
    partial->facts[partial->count].may_lag = !is_key(clause) && ckit_is_ground(ckit_arg(clause, 1));
    partial->count++;
    solve_from(search, index + 1);
    partial->count--;
}

static void record(struct search *search)
{
    struct model_solution *solution =
        search->solutions ? model_new(search->checker, search->solutions, sizeof *solution) : NULL;

    search->found = true;
    if (solution)
        *solution = search->partial;
}

static void solve_from(struct search *search, size_t index)
{
    size_t bound = search->bindings.count;

    if (index == search->clause_count) {
        record(search);
    } else if (pattern_of(search->clauses[index])) {
        for (size_t i = 0; i < search->view->count && (search->solutions || !search->found); i++) {
            try_fact(search, index, search->view->items[i]);
            search->bindings.count = bound;
        }
    } else if (holds(search, test(search, search->clauses[index]))) {
        solve_from(search, index + 1);
    }
}

bool model_solve(struct checker *checker, const struct model_set *view, const ckit_term *condition,
                 struct model_set *solutions)
{
    struct search search = {.checker = checker,
                            .view = view,
                            .lists_false_facts = is_key(condition),
                            .solutions = solutions};

    solve(&search, condition);
    return !search.unsure;
}
