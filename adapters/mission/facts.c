/* Facts in a file: the keys `merge`, `facts`, `tell`, `add` and `forget`. */
#include "model.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* ---- Merges ---- */

typedef struct named_merge {
    const char *name;
    const ckit_config *node;
    ckit_merge merge;
} named_merge;

static int by_name(const void *a, const void *b)
{
    return strcmp(((const named_merge *)a)->name, ((const named_merge *)b)->name);
}

static bool read_merge(ckit_mission *mission, const ckit_config *node, ckit_merge *merge)
{
    const char *word = ckit_config_name(mission, node), *known[CKIT_MERGE_CUSTOM];
    if (!word)
        return false;
    for (*merge = 0; *merge < CKIT_MERGE_CUSTOM; ++*merge) {
        known[*merge] = ckit_merge_name(*merge);
        if (strcmp(word, known[*merge]) == 0)
            return true;
    }
    ckit_mission_unknown(mission, node, "merge", word, known, COUNT_OF(known));
    return false;
}

void mission_check_merges(ckit_mission *mission, const ckit_config *node)
{
    if (!ckit_config_map(mission, node, NULL))
        return;
    for (size_t i = 0; i < node->count; i++) {
        named_merge read = {.node = ckit_config_key(node, i)};
        read.name = mission_read_bare_name(mission, read.node, "fact");
        if (!read_merge(mission, ckit_config_item(node, i), &read.merge) || !read.name)
            continue;
        named_merge *added = mission_add(mission, &mission->merges, sizeof *added);
        if (added)
            *added = read;
    }
    array_sort(&mission->merges, sizeof(named_merge), by_name);
}

ckit_status mission_set_merges(ckit_mission *mission)
{
    ckit_status status = CKIT_OK;
    for (size_t i = 0; status == CKIT_OK && i < mission->merges.count; i++) {
        const named_merge *next = (named_merge *)mission->merges.items + i;
        status = ckit_set_merge(mission->kit, next->name, next->merge, NULL, NULL);
        mission_blame(mission, next->node, status);
    }
    return status;
}

/* The values that a merge takes, in words, or NULL if it takes this one. */
static const char *wanted_instead(ckit_merge merge, const ckit_term *value)
{
    ckit_kind kind = ckit_kind_of(value);
    if (kind == CKIT_VARIABLE && strcmp(ckit_name(value), "self") != 0)
        return NULL; /* known only when the task is */
    switch (merge) {
    case CKIT_MERGE_SUM:
    case CKIT_MERGE_MIN:
    case CKIT_MERGE_MAX:
    case CKIT_MERGE_MEAN:
        return kind == CKIT_INT || kind == CKIT_FLOAT ? NULL : "a number";
    case CKIT_MERGE_ANY:
    case CKIT_MERGE_ALL:
        return kind == CKIT_BOOL ? NULL : "true or false";
    default:
        return NULL;
    }
}

/* ---- Values ---- */

static const ckit_term *read_value(ckit_mission *mission, const ckit_config *node);

/* Quotes cannot tell a term from text, since JSON quotes both. So a value is a term if it starts as
 * `name(` or `?name` does, or is in the double quotes of a term's own strings. */
static bool looks_like_term(const char *text)
{
    size_t length = strlen(text), word = strcspn(text, " \t\r\n()[]{},;:\"'");
    return (word > 0 && text[word] == '(') || (text[0] == '?' && word > 1 && word == length) ||
           (length > 1 && text[0] == '"' && text[length - 1] == '"');
}

static const ckit_term *made(ckit_mission *mission, const ckit_config *node, const ckit_term *term)
{
    if (!term)
        mission_blame(mission, node, ckit_last_error(mission->kit)->status);
    return term;
}

static const ckit_term *read_list(ckit_mission *mission, const ckit_config *node)
{
    const ckit_term **items = calloc(node->count + 1, sizeof *items);
    if (!items) {
        ckit_mission_no_memory(mission);
        return NULL;
    }
    bool whole = true;
    for (size_t i = 0; i < node->count; i++) {
        items[i] = read_value(mission, &node->items[i]);
        whole = whole && items[i];
    }
    const ckit_term *list =
        whole ? made(mission, node, ckit_list(mission->kit, node->count, items)) : NULL;
    free(items);
    return list;
}

static const ckit_term *read_value(ckit_mission *mission, const ckit_config *node)
{
    ckit *kit = mission->kit;
    bool truth;
    int64_t whole;
    double number;
    switch (node->faulty ? CKIT_CONFIG_NULL : node->kind) {
    case CKIT_CONFIG_BOOL:
        return ckit_config_bool(mission, node, &truth) ? made(mission, node, ckit_bool(kit, truth))
                                                       : NULL;
    case CKIT_CONFIG_INT:
        return ckit_config_int(mission, node, INT64_MIN, INT64_MAX, &whole)
                   ? made(mission, node, ckit_int(kit, whole))
                   : NULL;
    case CKIT_CONFIG_FLOAT:
        return ckit_config_number(mission, node, -DBL_MAX, &number)
                   ? made(mission, node, ckit_float(kit, number))
                   : NULL;
    case CKIT_CONFIG_STRING:
        return looks_like_term(node->text) ? ckit_config_term(mission, node)
                                           : made(mission, node, ckit_string(kit, node->text));
    case CKIT_CONFIG_LIST:
        return read_list(mission, node);
    default:
        mission_expected(mission, node, "a value: a number, true, false, text, a term or a list");
        return NULL;
    }
}

/* ---- Changes ---- */

typedef struct written_change {
    const ckit_term *key, *value; /* no value: forget it */
    const ckit_config *key_node, *value_node;
    bool adds; /* the value is added to the one that the role holds */
} written_change;

static void add_change(ckit_mission *mission, struct array *changes, written_change change)
{
    written_change *added = mission_add(mission, changes, sizeof *added);
    if (added)
        *added = change;
}

/* A key that stands alone, in a list, is true. */
static void read_fact(ckit_mission *mission, struct array *changes, const ckit_config *key_node,
                      const ckit_config *value_node)
{
    const ckit_term *key = mission_read_named(mission, key_node, "fact's key");
    const ckit_term *value = value_node ? read_value(mission, value_node)
                                        : made(mission, key_node, ckit_bool(mission->kit, true));
    if (key && value)
        add_change(
            mission, changes,
            (written_change){key, value, key_node, value_node ? value_node : key_node, false});
}

static void read_told(ckit_mission *mission, struct array *changes, const ckit_config *node)
{
    if (node->kind == CKIT_CONFIG_MAP)
        for (size_t i = 0; i < node->count; i++)
            read_fact(mission, changes, ckit_config_key(node, i), ckit_config_item(node, i));
    else
        read_fact(mission, changes, node, NULL);
}

static void read_forgotten(ckit_mission *mission, struct array *changes, const ckit_config *node)
{
    const ckit_term *pattern = mission_read_named(mission, node, "fact's key");
    if (pattern)
        add_change(mission, changes, (written_change){.key = pattern, .key_node = node});
}

/* Reads one item, or a list of them. */
static void read_each(ckit_mission *mission, struct array *changes, const ckit_config *node,
                      void (*read)(ckit_mission *, struct array *, const ckit_config *))
{
    if (ckit_config_kind_of(node) == CKIT_CONFIG_LIST)
        for (size_t i = 0; i < node->count; i++)
            read(mission, changes, &node->items[i]);
    else if (ckit_config_kind_of(node) != CKIT_CONFIG_NULL)
        read(mission, changes, node);
}

/* Forgetting comes first, so that one step can replace `at(_)` with `at(home)`. */
static struct array read_changes(ckit_mission *mission, const ckit_config *forget,
                                 const ckit_config *tell, const ckit_config *add)
{
    struct array changes = {0};
    read_each(mission, &changes, forget, read_forgotten);
    read_each(mission, &changes, tell, read_told);
    size_t told = changes.count;
    read_each(mission, &changes, add, read_told);
    for (size_t i = told; i < changes.count; i++)
        ((written_change *)changes.items)[i].adds = true;
    return changes;
}

/* ---- Checking ---- */

static void check_bound(ckit_mission *mission, const ckit_config *node, const ckit_term *term,
                        const ckit_term *binder)
{
    const ckit_term *variable = mission_unbound(term, binder);
    if (variable)
        ckit_mission_error(mission, node, "%s is unbound; a fact here can use %s",
                           ckit_text(mission->kit, variable),
                           binder ? "?self and the variables of the action's pattern"
                                  : "no variable but ?self");
}

static void check_told(ckit_mission *mission, const written_change *told, const ckit_term *binder)
{
    const char *name = ckit_name(told->key);
    check_bound(mission, told->key_node, told->key, binder);
    check_bound(mission, told->value_node, told->value, binder);
    if (ckit_kind_of(told->value) == CKIT_OPERATOR)
        mission_expected(mission, told->value_node, "a value, and not a condition");
    if (told->adds && wanted_instead(CKIT_MERGE_SUM, told->value))
        mission_expected(mission, told->value_node, "a number to add, such as {battery: -5}");
    const named_merge *rule =
        array_find(&mission->merges, &(named_merge){.name = name}, sizeof *rule, by_name);
    const char *wanted = rule ? wanted_instead(rule->merge, told->value) : NULL;
    if (wanted)
        ckit_mission_error(
            mission, told->value_node, "%s merges by %s, which cannot take %s; give it %s", name,
            ckit_merge_name(rule->merge), ckit_text(mission->kit, told->value), wanted);
}

static void check_not_reserved(ckit_mission *mission, const written_change *change)
{
    static const char *const reserved[] = {"desires", "intends", NULL};
    if (ckit_arity(change->key) == 2 && mission_is_listed(reserved, ckit_name(change->key)))
        ckit_mission_error(mission, change->key_node,
                           "%s(agent, task) is the kit's own fact; use another name",
                           ckit_name(change->key));
}

static int by_key(const void *left, const void *right)
{
    const written_change *a = left, *b = right;
    int order = ckit_compare(a->key, b->key);
    if (order == 0)
        order = ORDER_OF(a->key_node->line, b->key_node->line);
    return order ? order : ORDER_OF(a->key_node->column, b->key_node->column);
}

void mission_check_changes(ckit_mission *mission, const ckit_config *forget,
                           const ckit_config *tell, const ckit_config *add, const ckit_term *binder)
{
    struct array changes = read_changes(mission, forget, tell, add);
    array_sort(&changes, sizeof(written_change), by_key);
    const written_change *last_told = NULL;
    for (size_t i = 0; i < changes.count; i++) {
        const written_change *change = (written_change *)changes.items + i;
        check_not_reserved(mission, change);
        if (!change->value)
            continue;
        check_told(mission, change, binder);
        if (last_told && ckit_compare(last_told->key, change->key) == 0)
            ckit_mission_error(mission, change->key_node,
                               "repeated fact %s, which is already on line %u; keep one",
                               ckit_text(mission->kit, change->key), last_told->key_node->line);
        last_told = change;
    }
    free(changes.items);
}

void ckit_config_changes(ckit_mission *mission, const ckit_config *map, const ckit_term *pattern)
{
    const ckit_config *forget = ckit_config_get(map, "forget"),
                      *tell = ckit_config_get(map, "tell");
    if (forget && forget->kind == CKIT_CONFIG_NULL)
        mission_expected(mission, forget, "a fact to forget, or a list of them");
    if (tell && tell->kind == CKIT_CONFIG_NULL)
        mission_expected(mission, tell, "facts to tell, such as {water: 15}");
    mission_check_changes(mission, forget, tell, ckit_config_get(map, "add"), pattern);
}

/* ---- Applying ---- */

static const ckit_term *bind_both(ckit_role *role, const ckit_term *term, const ckit_term *bindings)
{
    if (ckit_is_ground(term))
        return term;
    ckit *kit = ckit_role_kit(role);
    term = ckit_substitute(kit, term, mission_self(kit, ckit_agent_name(ckit_role_agent(role))));
    return bindings ? ckit_substitute(kit, term, bindings) : term;
}

/* What is absent or no number counts as 0. The sum is an integer if both are and it fits. */
static const ckit_term *add_to_fact(ckit_role *role, const ckit_term *key, const ckit_term *amount)
{
    ckit *kit = ckit_role_kit(role);
    const ckit_term *held = key && amount ? ckit_recall(role, key) : NULL;
    int64_t sum;
    if (!amount || (!held && ckit_kind_of(amount) == CKIT_INT))
        return amount;
    if (held && ckit_kind_of(held) == CKIT_INT && ckit_kind_of(amount) == CKIT_INT &&
        !__builtin_add_overflow(ckit_as_int(held), ckit_as_int(amount), &sum))
        return ckit_int(kit, sum);
    return ckit_float(kit, (held ? ckit_as_float(held) : 0) + ckit_as_float(amount));
}

static ckit_status apply(ckit_role *role, const struct array *written, const ckit_term *bindings,
                         ckit_change *changes)
{
    ckit *kit = ckit_role_kit(role);
    for (size_t i = 0; i < written->count; i++) {
        const written_change *next = (written_change *)written->items + i;
        changes[i].key = bind_both(role, next->key, bindings);
        changes[i].value = next->value ? bind_both(role, next->value, bindings) : NULL;
        if (next->adds)
            changes[i].value = add_to_fact(role, changes[i].key, changes[i].value);
        if (next->value && !changes[i].value)
            return ckit_last_error(kit)->status;
    }
    return ckit_update(role, written->count, changes);
}

ckit_status mission_update(ckit_mission *mission, ckit_role *role, const ckit_config *forget,
                           const ckit_config *tell, const ckit_config *add,
                           const ckit_term *bindings)
{
    struct array written = read_changes(mission, forget, tell, add);
    ckit_change *changes = written.count ? calloc(written.count, sizeof *changes) : NULL;
    if (written.count && !changes)
        ckit_mission_no_memory(mission);
    ckit_status status = mission->out_of_memory ? CKIT_NO_MEMORY : CKIT_OK;
    if (status == CKIT_OK && changes)
        status = apply(role, &written, bindings, changes);
    free(changes);
    free(written.items);
    return status;
}
