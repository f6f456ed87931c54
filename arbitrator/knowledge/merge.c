/* The built-in merges, and the table of custom ones. */
#include "knowledge/merge.h"

#include <float.h>
#include <math.h>

#include "base/error.h"
#include "terms/order.h"

#define LOW_RANGE (INT64_C(1) << 32)

struct custom_merge {
    struct tree_node node;
    const ckit_term *name;
    ckit_merge_fn fn;
    void *context;
};

static int custom_order(const void *name, const struct tree_node *node)
{
    return term_compare(name, OWNER(node, struct custom_merge, node)->name);
}

static struct custom_merge *custom_for(const struct context *context, const ckit_term *name)
{
    return TREE_FIND(&context->custom_merges, name, custom_order, struct custom_merge, node);
}

struct merger merger_of(struct context *context, const ckit_term *key)
{
    ckit_term *name = (ckit_term *)term_name(key);

    name->merging = true;
    return (struct merger){context, name, name->merge};
}

bool merge_declare(struct context *context, const ckit_term *name, ckit_merge merge,
                   ckit_merge_fn fn, void *fn_context, ckit_error *error)
{
    struct custom_merge *custom = custom_for(context, name);

    if (name->merge == merge && (!fn || (custom->fn == fn && custom->context == fn_context)))
        return true;
    if (name->merging)
        return error_set(error, CKIT_INVALID,
                         "facts named %s are in use, and merge by %s: set the "
                         "merge before they are told, asked or watched",
                         brief(name).text, ckit_merge_name(name->merge));
    if (fn && !custom) {
        custom = NEW(&context->store, struct custom_merge);
        custom->name = name;
        tree_insert(&context->custom_merges, &custom->node, name, custom_order);
    }
    if (fn) {
        custom->fn = fn;
        custom->context = fn_context;
    }
    ((ckit_term *)term_keep(name))->merge = merge; /* the name carries it, for good */
    return true;
}

static bool is_sum(ckit_merge merge)
{
    return merge == CKIT_MERGE_SUM || merge == CKIT_MERGE_MEAN;
}

static bool is_extreme(ckit_merge merge)
{
    return merge == CKIT_MERGE_MIN || merge == CKIT_MERGE_MAX;
}

bool merge_check(const ckit_term *key, const ckit_term *value, ckit_error *error)
{
    ckit_merge merge = term_name(key)->merge;
    const char *needed = NULL;

    if ((is_sum(merge) || is_extreme(merge)) && !term_is_number(value))
        needed = "a number";
    if ((merge == CKIT_MERGE_ANY || merge == CKIT_MERGE_ALL) && value->kind != CKIT_BOOL)
        needed = "true or false";
    return !needed ||
           error_set(error, CKIT_INVALID, "%s merges by %s, so its value must be %s, not %s",
                     brief(key).text, ckit_merge_name(merge), needed, brief(value).text);
}

struct partial merge_one(const struct merger *merger, const ckit_term *value, int64_t stamp,
                         const ckit_term *agent)
{
    struct store *store = &merger->context->store;
    struct partial partial = {.count = 1};

    if (is_sum(merger->merge) && value->kind == CKIT_FLOAT) {
        partial.real = value->real;
        partial.has_real = true;
    } else if (is_sum(merger->merge)) {
        partial.low = value->whole & (LOW_RANGE - 1);
        partial.high = (value->whole - partial.low) / LOW_RANGE;
    } else if (merger->merge == CKIT_MERGE_VOTE) {
        partial.value = term_list(store, 2, (const ckit_term *[]){value, term_int(store, 1)});
    } else if (merger->merge != CKIT_MERGE_COUNT) {
        partial.value = value;
    }
    if (merger->merge == CKIT_MERGE_LATEST)
        partial.high = stamp;
    if (merger->merge == CKIT_MERGE_LATEST || merger->merge == CKIT_MERGE_OWN)
        partial.source = agent;
    return partial;
}

/* A tally is a list of values in order, each followed by its votes. */
static const ckit_term *join_tallies(struct store *store, const ckit_term *a, const ckit_term *b)
{
    term_array joined = {0};

    for (uint32_t i = 0, j = 0; i < a->count || j < b->count;) {
        int order = i == a->count ? 1 : j == b->count ? -1 : term_compare(a->args[i], b->args[j]);
        const ckit_term *const *pair = order <= 0 ? &a->args[i] : &b->args[j];

        *ARRAY_PUSH(store, &joined) = pair[0];
        *ARRAY_PUSH(store, &joined) =
            order == 0 ? term_int(store, pair[1]->whole + b->args[j + 1]->whole) : pair[1];
        i += order <= 0 ? 2 : 0;
        j += order >= 0 ? 2 : 0;
    }

    const ckit_term *tally = term_list(store, joined.count, joined.items);
    ARRAY_FREE(store, &joined);
    return tally;
}

static const ckit_term *winner_of(const ckit_term *tally)
{
    uint32_t best = 0;

    for (uint32_t i = 2; i < tally->count; i += 2)
        if (tally->args[i + 1]->whole > tally->args[best + 1]->whole)
            best = i;
    return tally->args[best];
}

static const ckit_term *join_values(const struct merger *merger, const ckit_term *a,
                                    const ckit_term *b)
{
    if (merger->merge == CKIT_MERGE_VOTE)
        return join_tallies(&merger->context->store, a, b);
    if (merger->merge == CKIT_MERGE_CUSTOM) {
        const struct custom_merge *custom = custom_for(merger->context, merger->name);
        const ckit_term *joined = custom->fn(merger->context->kit, a, b, custom->context);
        if (joined && joined->ground && joined->depth <= CKIT_MAX_TERM_DEPTH)
            return term_borrow(&merger->context->store, joined);
    }

    bool greater = merger->merge == CKIT_MERGE_MAX || merger->merge == CKIT_MERGE_ANY;
    return (term_compare(a, b) > 0) == greater ? a : b;
}

static const struct partial *later_of(const struct partial *a, const struct partial *b)
{
    int order = COMPARE(a->high, b->high);

    if (order == 0)
        order = term_order(a->source, b->source);
    if (order == 0)
        order = term_order(a->value, b->value);
    return order > 0 ? a : b;
}

/* A sum that overflows stops at the largest float, since a term cannot be infinite. */
static double add_floats(double a, double b)
{
    return isfinite(a + b) ? a + b : copysign(DBL_MAX, a);
}

struct partial merge_join(const struct merger *merger, const struct partial *a,
                          const struct partial *b)
{
    if (a->count == 0 || b->count == 0)
        return a->count ? *a : *b;
    if (merger->merge == CKIT_MERGE_LATEST || merger->merge == CKIT_MERGE_OWN)
        return *later_of(a, b);
    if (a->value) /* its count stays 1, so that a source that changes nothing sends nothing */
        return (struct partial){.count = 1, .value = join_values(merger, a->value, b->value)};
    return (struct partial){.count = merger->merge == CKIT_MERGE_SUM ? 1 : a->count + b->count,
                            .high = a->high + b->high,
                            .low = a->low + b->low,
                            .real = add_floats(a->real, b->real),
                            .has_real = a->has_real || b->has_real};
}

static bool is_tally(const ckit_term *tally)
{
    if (tally->kind != CKIT_LIST || tally->count == 0 || tally->count % 2 != 0)
        return false;
    for (uint32_t i = 1; i < tally->count; i += 2)
        if (ckit_as_int(tally->args[i]) < 1 || ckit_as_int(tally->args[i]) > UINT32_MAX)
            return false;
    return true;
}

/* Sums that are this small can be added by the million without overflowing. */
static bool is_moderate(int64_t part)
{
    return part > -(INT64_C(1) << 56) && part < INT64_C(1) << 56;
}

bool entry_is_sound(const struct entry *entry, bool merged)
{
    const struct partial *partial = &entry->partial;
    ckit_merge merge = term_name(entry->key)->merge;
    ckit_error unused;

    if (partial->count == 0)
        return !partial->value;
    if (merged)
        return partial->value && !entry->origin;
    if (is_sum(merge) || merge == CKIT_MERGE_COUNT)
        return !partial->value && is_moderate(partial->high) && is_moderate(partial->low) &&
               partial->low >= 0 && partial->count <= INT32_MAX / 64;
    if (merge == CKIT_MERGE_VOTE)
        return partial->value && is_tally(partial->value);
    return partial->value && merge_check(entry->key, partial->value, &unused);
}

static const ckit_term *finish_sum(struct store *store, const struct partial *sum, bool mean)
{
    int64_t high = sum->high + sum->low / LOW_RANGE, low = sum->low % LOW_RANGE;
    double total = add_floats((double)high * (double)LOW_RANGE + (double)low, sum->real);

    if (mean)
        return term_float(store, total / sum->count);
    if (sum->has_real || high < INT32_MIN || high > INT32_MAX)
        return term_float(store, total);
    return term_int(store, high * LOW_RANGE + low);
}

const ckit_term *merge_finish(const struct merger *merger, const struct partial *partial)
{
    struct store *store = &merger->context->store;

    if (partial->count == 0)
        return NULL;
    if (is_sum(merger->merge))
        return finish_sum(store, partial, merger->merge == CKIT_MERGE_MEAN);
    if (merger->merge == CKIT_MERGE_COUNT)
        return term_int(store, partial->count);
    return merger->merge == CKIT_MERGE_VOTE ? winner_of(partial->value) : partial->value;
}

bool partial_equal(const struct partial *a, const struct partial *b)
{
    return a->count == b->count && a->high == b->high && a->low == b->low && a->real == b->real &&
           a->has_real == b->has_real && a->source == b->source && term_equal(a->value, b->value);
}

bool merge_tests_low(const struct merger *merger, const ckit_term *comparison)
{
    char relation = ckit_name(comparison)[0];

    return merger->merge == CKIT_MERGE_OWN ||
           (is_extreme(merger->merge) && (relation == '<' || relation == '>'));
}

bool merge_drops_failures(const struct merger *merger, const ckit_term *comparison)
{
    char relation = ckit_name(comparison)[0];

    return merger->merge == CKIT_MERGE_OWN ||
           relation == (merger->merge == CKIT_MERGE_MIN ? '<' : '>');
}
