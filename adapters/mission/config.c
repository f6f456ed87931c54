/* Looks at the file's values, and reads them as types with an error for each that is wrong. */
#include "model.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Every key that an agent could have is sought in it, and most differ at once. */
static bool is_same(const char *a, const char *b)
{
    return *a == *b && strcmp(a, b) == 0;
}

ckit_config_kind ckit_config_kind_of(const ckit_config *node)
{
    return node ? node->kind : CKIT_CONFIG_NULL;
}

const char *ckit_config_text(const ckit_config *node)
{
    return node && node->kind < CKIT_CONFIG_LIST ? node->text : NULL;
}

size_t ckit_config_count(const ckit_config *node)
{
    return node ? node->count : 0;
}

const ckit_config *ckit_config_item(const ckit_config *node, size_t index)
{
    if (index >= ckit_config_count(node))
        return NULL;
    return &node->items[node->kind == CKIT_CONFIG_MAP ? 2 * index + 1 : index];
}

const ckit_config *ckit_config_key(const ckit_config *map, size_t index)
{
    bool exists = ckit_config_kind_of(map) == CKIT_CONFIG_MAP && index < map->count;
    return exists ? &map->items[2 * index] : NULL;
}

const ckit_config *ckit_config_get(const ckit_config *map, const char *key)
{
    if (ckit_config_kind_of(map) != CKIT_CONFIG_MAP)
        return NULL;
    for (size_t i = 0; i < map->count; i++)
        if (is_same(map->items[2 * i].text, key))
            return &map->items[2 * i + 1];
    return NULL;
}

/* ---- Scalars ---- */

bool mission_expected(ckit_mission *mission, const ckit_config *node, const char *wanted)
{
    if (!node || node->faulty)
        return false;
    if (node->kind == CKIT_CONFIG_LIST || node->kind == CKIT_CONFIG_MAP)
        ckit_mission_error(mission, node, "found a %s, but expected %s",
                           node->kind == CKIT_CONFIG_LIST ? "list" : "map", wanted);
    else if (!*node->text)
        ckit_mission_error(mission, node, "found nothing, but expected %s", wanted);
    else
        ckit_mission_error(mission, node, "found %s\"%s\", but expected %s",
                           node->quoted ? "the quoted text " : "", node->text, wanted);
    return false;
}

static bool is_kind(const ckit_config *node, ckit_config_kind kind)
{
    return node && !node->faulty && node->kind == kind;
}

/* The text of a scalar that says something, or NULL. */
static const char *content_of(const ckit_config *node)
{
    const char *text = ckit_config_text(node);
    return text && *text && !node->faulty && node->kind != CKIT_CONFIG_NULL ? text : NULL;
}

bool ckit_config_bool(ckit_mission *mission, const ckit_config *node, bool *value)
{
    if (!is_kind(node, CKIT_CONFIG_BOOL))
        return mission_expected(mission, node, "true or false");
    *value = *node->text == 't' || *node->text == 'T';
    return true;
}

bool ckit_config_int(ckit_mission *mission, const ckit_config *node, int64_t min, int64_t max,
                     int64_t *value)
{
    int64_t read;
    if (is_kind(node, CKIT_CONFIG_INT) && mission_scalar_int(node->text, &read) && read >= min &&
        read <= max) {
        *value = read;
        return true;
    }
    if (!node)
        return false;
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRId64, min, max);
    return mission_expected(mission, node, wanted);
}

bool ckit_config_number(ckit_mission *mission, const ckit_config *node, double min, double *value)
{
    bool is_number = is_kind(node, CKIT_CONFIG_INT) || is_kind(node, CKIT_CONFIG_FLOAT);
    double read = is_number ? mission_scalar_number(node->text) : NAN;
    if (isfinite(read) && read >= min) {
        *value = read;
        return true;
    }
    char wanted[80] = "a finite number";
    if (node && min > -DBL_MAX)
        snprintf(wanted, sizeof wanted, "a number that is at least %g", min);
    return mission_expected(mission, node, wanted);
}

bool ckit_config_duration(ckit_mission *mission, const ckit_config *node, ckit_time *value)
{
    const char *text = content_of(node);
    return (text && ckit_parse_duration(text, value)) ||
           mission_expected(mission, node,
                            "a duration such as 250ms, 5s, 2m or 1h, up to 100 years");
}

bool mission_read_period(ckit_mission *mission, const ckit_config *node, ckit_time *value)
{
    return ckit_config_duration(mission, node, value) &&
           (*value > 0 || mission_expected(mission, node, "a duration that is more than 0"));
}

const char *ckit_config_name(ckit_mission *mission, const ckit_config *node)
{
    const char *text = content_of(node);
    if (!text)
        mission_expected(mission, node, "a name");
    return text;
}

const char *ckit_config_path(ckit_mission *mission, const ckit_config *node)
{
    const char *text = content_of(node);
    if (!text)
        mission_expected(mission, node, "a path");
    if (!text || *text == '/' || !strchr(mission->path, '/'))
        return text;
    size_t size = strlen(mission->folder) + strlen(text) + 1;
    char *path = ckit_mission_allocate(mission, size, 1);
    if (path)
        snprintf(path, size, "%s%s", mission->folder, text);
    return path;
}

const ckit_term *ckit_config_term(ckit_mission *mission, const ckit_config *node)
{
    const char *text = content_of(node);
    if (!text) {
        mission_expected(mission, node, "a term, such as douse(shed)");
        return NULL;
    }
    const ckit_term *term = ckit_parse(mission->kit, text);
    if (term)
        return term;
    const ckit_error *error = ckit_last_error(mission->kit);
    ckit_config place = *node;
    if (node->verbatim)
        place.column += node->quoted + count_characters(text, strnlen(text, error->offset));
    if (error->status == CKIT_NO_MEMORY)
        ckit_mission_no_memory(mission);
    else
        ckit_mission_error(mission, &place, "cannot read \"%s\": %s", text, error->message);
    return NULL;
}

/* ---- Lists and maps ---- */

bool ckit_config_list(ckit_mission *mission, const ckit_config *node)
{
    return is_kind(node, CKIT_CONFIG_LIST) || is_kind(node, CKIT_CONFIG_NULL) ||
           mission_expected(mission, node, "a list, such as [a, b]");
}

bool mission_is_listed(const char *const *names, const char *name)
{
    while (names && *names && !is_same(*names, name))
        names++;
    return names && *names;
}

static void refuse_key(ckit_mission *mission, const ckit_config *key, const char *const *keys)
{
    size_t count = 0;
    while (keys[count])
        count++;
    const char *colon = key->quoted ? NULL : strchr(key->text, ':');
    if (colon && colon[1] && colon[1] != ' ')
        ckit_mission_error(mission, key, "unknown key \"%s\"; put a space after the colon",
                           key->text);
    else
        ckit_mission_unknown(mission, key, "key", key->text, keys, count);
}

bool ckit_config_map(ckit_mission *mission, const ckit_config *node, const char *const *keys)
{
    if (!is_kind(node, CKIT_CONFIG_MAP) && !is_kind(node, CKIT_CONFIG_NULL))
        return mission_expected(mission, node, "a map of `key: value`");
    for (size_t i = 0; keys && i < node->count; i++) {
        const ckit_config *key = ckit_config_key(node, i);
        if (!mission_is_listed(keys, key->text))
            refuse_key(mission, key, keys);
    }
    return true;
}

const ckit_config *ckit_config_require(ckit_mission *mission, const ckit_config *map,
                                       const char *key)
{
    const ckit_config *value = ckit_config_get(map, key);
    if (!value && (is_kind(map, CKIT_CONFIG_MAP) || is_kind(map, CKIT_CONFIG_NULL)))
        ckit_mission_error(mission, map, "the key \"%s\" is missing here; add it", key);
    return value;
}
