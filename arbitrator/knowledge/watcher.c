/* Solutions are kept in order of the fact that their first atom read. A changed key narrows that
 * atom's pattern, and only the solutions under the narrowed pattern are found again and compared,
 * so a change costs little however many solutions there are. */
#include "knowledge/watcher.h"

#include "terms/index.h"
#include "terms/order.h"

/* A watcher's use of a hook, for one atom. */
struct reader {
    struct tree_node node;
    struct watcher *watcher;
    struct hook *hook;
    const ckit_term *pattern; /* with the watch's own bindings put in */
};

struct solution {
    struct tree_node node;
    const ckit_term *identity; /* the keys that it read, and the values whose change matters */
    const ckit_term *captured;
    ckit_truth truth;
    bool confirmed;
};

struct watcher {
    struct list_node unsettled;
    struct arbitrator *arbitrator;
    struct watch watch;
    struct tree solutions;
    uint32_t true_solutions;
    term_array narrowed; /* what has to be solved again, unless it is `everything` */
    bool everything, has_spoken, has_positive_atom;
    ckit_truth truth;
    const ckit_term *missing;
    uint32_t reader_count;
    struct reader readers[];
};

struct difference {
    struct watcher *watcher;
    term_array added, removed;
};

static const ckit_term *read_pattern(const struct tree_node *node)
{
    return OWNER(node, struct reader, node)->pattern;
}

static int identity_order(const void *identity, const struct tree_node *node)
{
    return term_compare(identity, OWNER(node, struct solution, node)->identity);
}

/* A NULL pattern finds them all. */
static int first_key_order(const void *pattern, const struct tree_node *node)
{
    return pattern
               ? term_order_prefix(pattern, OWNER(node, struct solution, node)->identity->args[0])
               : 0;
}

static size_t size_for(uint32_t readers)
{
    return sizeof(struct watcher) + readers * sizeof(struct reader);
}

static void unsettle(struct watcher *watcher)
{
    list_add(&watcher->arbitrator->knowledge.unsettled_watchers, &watcher->unsettled);
}

static struct hook *hook_for(struct arbitrator *arbitrator, const struct atom *atom,
                             const ckit_term *via)
{
    struct store *store = store_of(arbitrator);
    struct merger merger = merger_of(arbitrator->context, atom->pattern);
    bool low = atom_has_threshold(atom) && merge_tests_low(&merger, atom->term);

    return hook_acquire(arbitrator, &(struct inquiry){
                                        .subject = anonymise(store, atom->pattern),
                                        .test = low ? anonymise(store, atom->term) : NULL,
                                        .via = via,
                                        .budget = arbitrator->context->patience,
                                    });
}

struct watcher *watcher_create(struct arbitrator *arbitrator, const struct watch *watch)
{
    struct store *store = store_of(arbitrator);
    struct condition condition;
    struct bindings bindings;

    condition_read(&condition, watch->condition);
    bindings_from_list(&bindings, watch->bindings);

    struct watcher *watcher = store_take(store, size_for(condition.atom_count));
    watcher->arbitrator = arbitrator;
    watcher->watch = *watch;
    term_keep(watch->condition);
    term_keep(watch->bindings);
    watcher->has_positive_atom = condition.positive_count > 0;
    watcher->reader_count = condition.atom_count;
    for (uint32_t i = 0; i < condition.atom_count; i++) {
        struct reader *reader = &watcher->readers[i];
        reader->watcher = watcher;
        reader->hook = hook_for(arbitrator, &condition.atoms[i], watch->via);
        reader->pattern = term_keep(substitute(store, condition.atoms[i].pattern, &bindings));
        index_add(&reader->hook->readers, read_pattern, &reader->node);
    }
    watcher->everything = true;
    unsettle(watcher);
    return watcher;
}

static void solution_destroy(struct watcher *watcher, struct solution *solution)
{
    struct store *store = store_of(watcher->arbitrator);

    watcher->true_solutions -= solution->truth == CKIT_TRUE;
    tree_remove(&watcher->solutions, &solution->node);
    term_release(store, solution->identity);
    term_release(store, solution->captured);
    DELETE(store, solution);
}

void watcher_destroy(struct watcher *watcher)
{
    if (!watcher)
        return;

    struct store *store = store_of(watcher->arbitrator);
    for (uint32_t i = 0; i < watcher->reader_count; i++) {
        struct reader *reader = &watcher->readers[i];
        tree_remove(&reader->hook->readers, &reader->node);
        hook_unsettle(reader->hook);
        term_release(store, reader->pattern);
    }
    TREE_EACH (solution, &watcher->solutions, struct solution, node)
        solution_destroy(watcher, solution);
    list_remove(&watcher->arbitrator->knowledge.unsettled_watchers, &watcher->unsettled);
    terms_free(store, &watcher->narrowed);
    term_release(store, watcher->watch.condition);
    term_release(store, watcher->watch.bindings);
    term_release(store, watcher->missing);
    store_give(store, watcher, size_for(watcher->reader_count));
}

/* ---- Noting what changed ---- */

static void touch(struct reader *reader, const ckit_term *key)
{
    struct watcher *watcher = reader->watcher;
    struct store *store = store_of(watcher->arbitrator);
    const struct reader *first = watcher->readers;
    struct bindings bindings;

    bindings.count = 0;
    if (watcher->everything || !match(&bindings, reader->pattern, key))
        return;

    const ckit_term *narrowed =
        reader == first ? key : substitute(store, first->pattern, &bindings);
    if (watcher->has_positive_atom && (narrowed->ground || narrowed != first->pattern))
        terms_push(store, &watcher->narrowed, narrowed);
    else
        watcher->everything = true;
    unsettle(watcher);
}

void watchers_touch(struct hook *hook, const ckit_term *key)
{
    for (const struct tree_node *node = NULL;
         (node = index_covering(&hook->readers, read_pattern, node, key));)
        touch(OWNER(node, struct reader, node), key);
}

void watchers_touch_all(struct hook *hook)
{
    TREE_EACH (reader, &hook->readers, struct reader, node) {
        reader->watcher->everything = true;
        unsettle(reader->watcher);
    }
}

/* ---- Solving again ---- */

static const ckit_term *identity_of(const struct search *search)
{
    const ckit_term *items[2 * CKIT_MAX_PATTERNS], **item = items;

    for (uint32_t i = 0; i < search->condition->positive_count; i++) {
        *item++ = search->support[i]->key;
        if (!atom_has_threshold(&search->condition->atoms[i]))
            *item++ = search->support[i]->value;
    }
    return term_list(search->store, (size_t)(item - items), items);
}

/* A solution that is unknown stays if it was there, and is not added if it was not. */
static void confirm(struct search *search, ckit_truth truth)
{
    struct difference *difference = search->context;
    struct watcher *watcher = difference->watcher;
    const ckit_term *identity = identity_of(search);
    struct solution *solution =
        TREE_FIND(&watcher->solutions, identity, identity_order, struct solution, node);

    if (!solution && truth == CKIT_UNKNOWN)
        return;
    if (!solution) {
        solution = NEW(search->store, struct solution);
        solution->identity = term_keep(identity);
        solution->captured = term_keep(solution_capture(search));
        tree_insert(&watcher->solutions, &solution->node, identity, identity_order);
        terms_push(search->store, &difference->added, solution->captured);
    }
    watcher->true_solutions += (truth == CKIT_TRUE) - (solution->truth == CKIT_TRUE);
    solution->truth = truth;
    solution->confirmed = true;
}

static ckit_truth solve_again(struct search *search, const ckit_term *narrowed)
{
    struct difference *difference = search->context;
    struct watcher *watcher = difference->watcher;

    search->narrowed = narrowed;
    ckit_truth truth = condition_solve(search);
    TREE_EACH_EQUAL (solution, &watcher->solutions, narrowed, first_key_order, struct solution,
                     node)
        if (solution->confirmed) {
            solution->confirmed = false;
        } else if (!narrowed || matches(narrowed, solution->identity->args[0])) {
            terms_push(search->store, &difference->removed, solution->captured);
            solution_destroy(watcher, solution);
        }
    return truth;
}

static const ckit_term *missing_from(const struct watcher *watcher)
{
    struct store *store = store_of(watcher->arbitrator);
    term_array names = {0};

    for (uint32_t i = 0; i < watcher->reader_count; i++)
        terms_extend(store, &names, watcher->readers[i].hook->missing);

    const ckit_term *missing = names.count ? terms_as_set(store, &names) : NULL;
    terms_free(store, &names);
    return missing;
}

static ckit_truth find_difference(struct difference *difference, bool everything)
{
    struct watcher *watcher = difference->watcher;
    struct condition condition;
    struct search search = {.store = store_of(watcher->arbitrator),
                            .condition = &condition,
                            .lists_false = watcher->watch.lists_false,
                            .found = confirm,
                            .context = difference};

    condition_read(&condition, watcher->watch.condition);
    bindings_from_list(&search.bindings, watcher->watch.bindings);
    for (uint32_t i = 0; i < watcher->reader_count; i++) {
        const struct hook *hook = watcher->readers[i].hook;
        search.views[i] = (struct view){&hook->ledger.beliefs, !hook->missing};
    }
    if (everything)
        return solve_again(&search, NULL);
    if (watcher->narrowed.count > 1)
        terms_as_set(search.store, &watcher->narrowed);
    for (uint32_t i = 0; i < watcher->narrowed.count; i++)
        solve_again(&search, watcher->narrowed.items[i]);
    return watcher->true_solutions > 0;
}

static void watcher_settle(struct watcher *watcher)
{
    struct store *store = store_of(watcher->arbitrator);
    struct difference difference = {.watcher = watcher};
    const ckit_term *missing = missing_from(watcher);
    ckit_truth truth = find_difference(&difference, watcher->everything || missing);

    if (!watcher->has_spoken || difference.added.count || difference.removed.count ||
        truth != watcher->truth || !term_equal(missing, watcher->missing)) {
        struct answer *answer = answer_create(store, watcher->watch.condition, missing,
                                              &difference.added, &difference.removed);
        answer->public.truth = watcher->truth = truth;
        answer->public.stale = missing != NULL;
        term_assign(store, &watcher->missing, missing);
        watcher->has_spoken = true;
        watcher->watch.changed(watcher->watch.owner, answer);
    }
    watcher->everything = false;
    terms_free(store, &watcher->narrowed);
    terms_free(store, &difference.added);
    terms_free(store, &difference.removed);
}

static bool can_speak(const struct watcher *watcher)
{
    for (uint32_t i = 0; i < watcher->reader_count; i++)
        if (!watcher->readers[i].hook->ready)
            return false;
    return watcher->watch.changed != NULL;
}

void watchers_settle(struct arbitrator *arbitrator)
{
    struct watcher *watcher;

    while (
        (watcher = LIST_POP(&arbitrator->knowledge.unsettled_watchers, struct watcher, unsettled)))
        if (can_speak(watcher))
            watcher_settle(watcher);
}
