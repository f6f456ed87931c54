/* Tells the differences between two lists of facts, each of keys and values in turn. */
#include "bulletin.h"

#include <stdlib.h>

void bulletin_add(builder *facts, const ckit_term *key, const ckit_term *value)
{
    builder_add(facts, key);
    builder_add(facts, value);
}

/* Two lists are much alike, so each search begins where the last one ended. */
static const ckit_term *value_in(const ckit_term *facts, const ckit_term *key, size_t *place)
{
    for (size_t i = 0; i < count_of(facts); i += 2) {
        size_t tried = (*place + i) % count_of(facts);
        if (same(item(facts, tried), key)) {
            *place = tried;
            return item(facts, tried + 1);
        }
    }
    return NULL;
}

void bulletin_post(builder *facts, ckit_role *role, const ckit_term **told)
{
    ckit *kit = ckit_role_kit(role);
    const ckit_term *now = builder_finish(facts, kit, NULL), *before = *told;
    if (!now || same(now, before))
        return;
    ckit_change *changes = calloc(count_of(now) + count_of(before) + 1, sizeof *changes);
    if (!changes)
        return;
    size_t count = 0, place = 0;
    for (size_t i = 0; i < count_of(before); i += 2)
        if (!value_in(now, item(before, i), &place))
            changes[count++] = (ckit_change){.key = item(before, i)};
    for (size_t i = 0; i < count_of(now); i += 2)
        if (!same(value_in(before, item(now, i), &place), item(now, i + 1)))
            changes[count++] = (ckit_change){.key = item(now, i), .value = item(now, i + 1)};
    if (ckit_update(role, count, changes) == CKIT_OK)
        assign(kit, told, now);
    free(changes);
}
