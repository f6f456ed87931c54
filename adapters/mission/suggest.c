/* Unknown names, and the known one that was probably meant. */
#include "model.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_NAME_BYTES = 63,
    MAX_LISTED = 24,
    /* Each suggestion looks at every known name, so a large file with many mistakes gets only the
     * first few. */
    MAX_NAMES_COMPARED = 1000000,
};

static int fold_case(char byte)
{
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The bytes to insert, remove, replace or swap, whatever their case. More than `limit` if so. */
static size_t edit_distance(const char *a, const char *b, size_t limit)
{
    size_t a_length = strlen(a), b_length = strnlen(b, MAX_NAME_BYTES + 1);
    if (b_length > MAX_NAME_BYTES || a_length > b_length + limit || b_length > a_length + limit)
        return limit + 1;
    unsigned char cost[MAX_NAME_BYTES + 1][MAX_NAME_BYTES + 1];
    for (size_t j = 0; j <= b_length; j++)
        cost[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t row_least = cost[i][0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            size_t best = cost[i - 1][j - 1] + (fold_case(a[i - 1]) != fold_case(b[j - 1]));
            best = least(best, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = best;
            row_least = least(row_least, best);
        }
        if (row_least > limit)
            return limit + 1;
    }
    return cost[a_length][b_length];
}

const char *mission_nearest(ckit_mission *mission, const char *name, mission_name_fn name_at,
                            const void *names, size_t count)
{
    size_t length = strlen(name);
    if (length > MAX_NAME_BYTES ||
        (count > MAX_LISTED && mission->names_compared >= MAX_NAMES_COMPARED))
        return NULL;
    mission->names_compared += count;
    const char *nearest = NULL;
    size_t to_beat = (length + 2) / 3 + 1;
    for (size_t i = 0; i < count && to_beat > 0; i++) {
        const char *known = name_at(names, i);
        size_t distance = known ? edit_distance(name, known, to_beat - 1) : to_beat;
        if (distance < to_beat) {
            nearest = known;
            to_beat = distance;
        }
    }
    return nearest;
}

static const char *listed_name(const void *names, size_t index)
{
    return ((const char *const *)names)[index];
}

/* Writes "a, b or c". False if that is too long to be of help. */
static bool write_choices(char *text, size_t size, const char *const *names, size_t count)
{
    size_t used = 0;
    for (size_t i = 0; i < count && used < size; i++) {
        const char *separator = i == 0 ? "" : i + 1 < count ? ", " : " or ";
        used += (size_t)snprintf(text + used, size - used, "%s%s", separator, names[i]);
    }
    return count > 0 && used < size;
}

void ckit_mission_unknown(ckit_mission *mission, const ckit_config *node, const char *what,
                          const char *name, const char *const *known, size_t count)
{
    char choices[320];
    const char *nearest = mission_nearest(mission, name, listed_name, known, count);
    if (nearest)
        ckit_mission_error(mission, node, "unknown %s \"%s\"; did you mean \"%s\"?", what, name,
                           nearest);
    else if (count <= MAX_LISTED && write_choices(choices, sizeof choices, known, count))
        ckit_mission_error(mission, node, "unknown %s \"%s\"; use %s", what, name, choices);
    else
        ckit_mission_error(mission, node, "unknown %s \"%s\"", what, name);
}
