/* A conjunction is solved in two phases, so that the order of its parts does not matter: first its
 * atoms bind the variables, then its comparisons and negations judge each binding. */
#include "terms/condition.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "terms/order.h"

int belief_order(const void *pattern, const struct tree_node *node)
{
    return term_order_prefix(pattern, OWNER(node, struct belief, node)->key);
}

static bool is_operator(const ckit_term *term, const char *name)
{
    return term->kind == CKIT_OPERATOR && strcmp(ckit_name(term), name) == 0;
}

static bool is_comparison(const ckit_term *term)
{
    return term->kind == CKIT_OPERATOR && !is_operator(term, "and") && !is_operator(term, "not");
}

/* The fact pattern that a part of a conjunction reads, if it is an atom. */
static const ckit_term *pattern_of(const ckit_term *part)
{
    return is_comparison(part) ? part->args[0] : part;
}

static bool is_atom(const ckit_term *part)
{
    return term_is_named(pattern_of(part));
}

struct conjunction {
    const ckit_term *const *parts;
    uint32_t count;
};

static struct conjunction conjunction_of(const ckit_term *const *term)
{
    if (is_operator(*term, "and"))
        return (struct conjunction){(*term)->args, (*term)->count};
    return (struct conjunction){term, 1};
}

/* ---- Form ---- */

static bool check_part(const ckit_term *part, const struct bindings *bound, ckit_error *error)
{
    if (is_comparison(part) && (is_atom(part) || part->args[0]->kind == CKIT_VARIABLE)) {
        const ckit_term *unbound = is_atom(part) ? NULL : first_unbound(bound, part->args[0]);
        if (!unbound && !(is_atom(part) && is_operator(part, "=")))
            unbound = first_unbound(bound, part->args[1]);
        return !unbound || error_set(error, CKIT_INVALID,
                                     "%s has no value in `%s`: a fact pattern must bind it",
                                     brief(unbound).text, brief(part).text);
    }
    if (is_comparison(part))
        return error_set(error, CKIT_INVALID,
                         "the left side of `%s` must be a fact pattern or a variable",
                         brief(part).text);
    return is_atom(part) || part->kind == CKIT_BOOL ||
           error_set(error, CKIT_INVALID,
                     "`%s` is not a condition: expected a fact pattern, a "
                     "comparison, `not` or `and`",
                     brief(part).text);
}

static bool check_conjunction(const ckit_term *term, struct bindings *bound, uint32_t *atoms,
                              ckit_error *error)
{
    struct conjunction all = conjunction_of(&term);

    for (uint32_t i = 0; i < all.count; i++) {
        const ckit_term *part = all.parts[i];
        if (is_atom(part) && ++*atoms > CKIT_MAX_PATTERNS)
            return error_set(error, CKIT_LIMIT, "a condition can have at most %d fact patterns",
                             CKIT_MAX_PATTERNS);
        if (is_atom(part))
            bind_variables(bound, is_operator(part, "=") ? part : pattern_of(part));
    }
    for (uint32_t i = 0, outer = bound->count; i < all.count; i++, bound->count = outer) {
        const ckit_term *part = all.parts[i];
        if (!(is_operator(part, "not") ? check_conjunction(part->args[0], bound, atoms, error)
                                       : check_part(part, bound, error)))
            return false;
    }
    return true;
}

bool condition_check(const ckit_term *term, struct bindings *bound, ckit_error *error)
{
    struct bindings all = *bound;
    uint32_t atoms = 0;

    if (!bind_variables(&all, term))
        return error_set(error, CKIT_LIMIT, "a condition can have at most %d variables",
                         CKIT_MAX_VARIABLES);
    if (!check_conjunction(term, bound, &atoms, error))
        return false;
    return atoms > 0 || error_set(error, CKIT_INVALID, "`%s` mentions no fact", brief(term).text);
}

static void read_atoms(struct condition *condition, const ckit_term *term, bool negated)
{
    struct conjunction all = conjunction_of(&term);

    for (uint32_t i = 0; i < all.count; i++)
        if (is_atom(all.parts[i]))
            condition->atoms[condition->atom_count++] =
                (struct atom){all.parts[i], pattern_of(all.parts[i]), negated};
    if (!negated)
        condition->positive_count = condition->atom_count;
    for (uint32_t i = 0; i < all.count; i++)
        if (is_operator(all.parts[i], "not"))
            read_atoms(condition, all.parts[i]->args[0], true);
}

void condition_read(struct condition *condition, const ckit_term *term)
{
    condition->term = term;
    condition->atom_count = 0;
    read_atoms(condition, term, false);
}

/* ---- Comparisons ---- */

bool atom_has_threshold(const struct atom *atom)
{
    return atom->term != atom->pattern && atom->term->args[1]->ground;
}

bool comparison_holds(const ckit_term *comparison, const ckit_term *value, const ckit_term *operand)
{
    const char *relation = ckit_name(comparison);
    bool numbers = term_is_number(value) && term_is_number(operand);
    bool strings = value->kind == CKIT_STRING && operand->kind == CKIT_STRING;
    int order = numbers ? term_order_numbers(value, operand) : term_compare(value, operand);

    if (relation[0] == '=' || relation[0] == '!')
        return (order == 0) == (relation[0] == '=');
    if (!numbers && !strings)
        return false;
    return order == 0 ? relation[1] == '=' : (order < 0) == (relation[0] == '<');
}

/* ---- Substitution ---- */

/* A name on the left would be read as a fact, so a value never stays there. */
static const ckit_term *compare_value(struct store *store, const ckit_term *comparison,
                                      const ckit_term *value, const ckit_term *operand)
{
    char relation[3];

    if (operand->ground)
        return term_bool(store, comparison_holds(comparison, value, operand));
    snprintf(relation, sizeof relation, "%s", ckit_name(comparison));
    if (relation[0] == '<' || relation[0] == '>')
        relation[0] = relation[0] == '<' ? '>' : '<';
    if (operand->kind != CKIT_VARIABLE) /* no condition can say this, and the check will tell */
        operand = term_list(store, 1, &operand);
    return term_build(store, CKIT_OPERATOR, term_string(store, relation), 2,
                      (const ckit_term *[]){operand, value});
}

static const ckit_term *substitute_part(struct store *store, const ckit_term *part,
                                        const void *bindings)
{
    if (part->kind == CKIT_OPERATOR && !is_comparison(part))
        return term_map(store, part, substitute_part, bindings);

    const ckit_term *result = substitute(store, part, bindings);
    if (is_comparison(part) && part->args[0]->kind == CKIT_VARIABLE && result->args[0]->ground)
        return compare_value(store, part, result->args[0], result->args[1]);
    return result;
}

const ckit_term *condition_substitute(struct store *store, const ckit_term *term,
                                      const struct bindings *bindings)
{
    return substitute_part(store, term, bindings);
}

/* ---- Solving ---- */

/* One conjunction being solved: the whole condition, or the inside of a `not`. */
struct frame {
    struct conjunction all;
    bool outermost;
    ckit_truth truth;
    const struct belief *read[CKIT_MAX_PATTERNS];
};

static ckit_truth solve(struct search *search, const ckit_term *term, bool outermost);

static ckit_truth judge_part(struct search *search, const ckit_term *part, const ckit_term *value)
{
    if (is_operator(part, "not")) {
        ckit_truth inner = solve(search, part->args[0], false);
        return inner == CKIT_UNKNOWN ? inner : inner == CKIT_FALSE;
    }
    if (!is_comparison(part))
        return ckit_as_bool(value ? value : part);
    if (value && is_operator(part, "="))
        return CKIT_TRUE; /* it was matched when the fact was read */
    if (!value)
        value = bindings_get(&search->bindings, part->args[0]);
    return comparison_holds(part, value,
                            substitute(search->store, part->args[1], &search->bindings));
}

static void judge(struct search *search, struct frame *frame)
{
    ckit_truth truth = CKIT_TRUE;
    uint32_t atoms = 0;

    for (uint32_t i = 0; truth != CKIT_FALSE && i < frame->all.count; i++) {
        const ckit_term *part = frame->all.parts[i];
        const struct belief *read = is_atom(part) ? frame->read[atoms++] : NULL;
        ckit_truth verdict = judge_part(search, part, read ? read->value : NULL);
        if (verdict != CKIT_TRUE)
            truth = verdict;
    }
    if (truth != CKIT_FALSE && frame->truth != CKIT_TRUE)
        frame->truth = truth;

    bool listed = search->lists_false && term_is_named(search->condition->term);
    if (frame->outermost && (truth != CKIT_FALSE || listed)) {
        memcpy(search->support, frame->read, atoms * sizeof *frame->read);
        search->found(search, truth);
    }
}

static bool fits(struct search *search, const ckit_term *atom, const struct belief *belief)
{
    if (!belief->value || !match(&search->bindings, pattern_of(atom), belief->key))
        return false;
    if (!is_comparison(atom))
        return true;

    const ckit_term *operand = atom->args[1];
    if (!first_unbound(&search->bindings, operand))
        return comparison_holds(atom, belief->value,
                                substitute(search->store, operand, &search->bindings));
    return !is_operator(atom, "=") || match(&search->bindings, operand, belief->value);
}

static const struct view *view_of(const struct search *search, const ckit_term *atom)
{
    uint32_t i = 0;

    while (search->condition->atoms[i].term != atom)
        i++;
    return &search->views[i];
}

/* Tries every fact for the first atom at or after part `next`, and goes on from each. */
static void bind_from(struct search *search, struct frame *frame, uint32_t next, uint32_t atoms)
{
    while (next < frame->all.count && !is_atom(frame->all.parts[next]))
        next++;
    if (next == frame->all.count) {
        judge(search, frame);
        return;
    }

    const ckit_term *atom = frame->all.parts[next];
    const ckit_term *narrowed = frame->outermost && atoms == 0 ? search->narrowed : NULL;
    const ckit_term *range =
        narrowed ? narrowed : substitute(search->store, pattern_of(atom), &search->bindings);
    const struct view *view = view_of(search, atom);
    uint32_t bound = search->bindings.count;

    if (!view->whole && frame->truth == CKIT_FALSE)
        frame->truth = CKIT_UNKNOWN;
    TREE_EACH_EQUAL (belief, view->beliefs, range, belief_order, struct belief, node) {
        frame->read[atoms] = belief;
        if ((!narrowed || matches(narrowed, belief->key)) && fits(search, atom, belief))
            bind_from(search, frame, next + 1, atoms + 1);
        search->bindings.count = bound;
        if (!frame->outermost && frame->truth == CKIT_TRUE)
            break;
    }
}

static ckit_truth solve(struct search *search, const ckit_term *term, bool outermost)
{
    struct frame frame = {.all = conjunction_of(&term), .outermost = outermost};

    bind_from(search, &frame, 0, 0);
    return frame.truth;
}

ckit_truth condition_solve(struct search *search)
{
    return solve(search, search->condition->term, true);
}
