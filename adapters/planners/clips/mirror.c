/* Keeps a fact in the engine for each way in which a watched condition holds. */
#include "planner.h"

#include <search.h>
#include <stdlib.h>

/* A pattern may leave out some of the condition's variables, so solutions can share a fact. */
typedef struct image {
    const ckit_term *values; /* kept */
    size_t solutions;
    void *fact;
    struct image *older, *newer;
} image;

static int by_values(const void *a, const void *b)
{
    return ckit_compare(((const image *)a)->values, ((const image *)b)->values);
}

static image *find_image(const mirror *glass, const ckit_term *values)
{
    image **found = tfind(&(image){.values = values}, &glass->images, by_values);
    return found ? *found : NULL;
}

static void link_image(mirror *glass, image *added)
{
    added->older = glass->newest ? glass->newest : added;
    added->newer = glass->newest ? glass->newest->newer : added;
    added->older->newer = added->newer->older = glass->newest = added;
}

static void remove_image(planner *mind, mirror *glass, image *gone)
{
    gone->older->newer = gone->newer;
    gone->newer->older = gone->older;
    if (glass->newest == gone)
        glass->newest = gone->older == gone ? NULL : gone->older;
    tdelete(gone, &glass->images, by_values);
    ckit_release(mind->terms, gone->values);
    free(gone);
}

static void add(planner *mind, mirror *glass, const ckit_term *values)
{
    image *seen = find_image(glass, values);
    if (seen) {
        seen->solutions++;
        return;
    }
    seen = malloc(sizeof *seen);
    if (seen)
        *seen = (image){.values = ckit_keep(values), .solutions = 1};
    if (seen && tsearch(seen, &glass->images, by_values)) {
        link_image(glass, seen);
        seen->fact = glue_assert(&mind->rules, glass->entry, values);
        return;
    }
    free(seen);
    guard_stop(&mind->rules, "ran out of memory");
}

static void withdraw(planner *mind, mirror *glass, const ckit_term *values)
{
    image *seen = find_image(glass, values);
    if (!seen || --seen->solutions > 0)
        return;
    glue_retract(&mind->rules, seen->fact);
    remove_image(mind, glass, seen);
}

static void apply(planner *mind, mirror *glass, const ckit_solution *solutions, size_t count,
                  void (*change)(planner *, mirror *, const ckit_term *))
{
    for (const ckit_solution *each = solutions; count > 0 && !mind->rules.stopped;
         each++, count--) {
        if (glass->entry->skips_false && !ckit_as_bool(each->facts->value))
            continue;
        const ckit_term *values =
            planner_term(mind, glass->entry->variables, planner_adopt(mind, each->bindings));
        if (values && ckit_is_ground(values))
            change(mind, glass, values);
        else
            guard_stop(&mind->rules, "cannot be given %s: %s", glass->entry->term,
                       ckit_last_error(mind->terms)->message);
    }
}

/* Additions come first, so that a fact whose fields have not changed stays, and fires no rule. */
void mirror_change(planner *mind, const ckit_session_event *event)
{
    mirror *glass = mind->mirrors;
    while (glass && glass->watch != event->id)
        glass = glass->next;
    if (!glass)
        return;
    glass->heard = true;
    apply(mind, glass, event->change.solutions, event->change.count, add);
    apply(mind, glass, event->change.removed, event->change.removed_count, withdraw);
}

void mirror_restore(planner *mind)
{
    for (const mirror *glass = mind->mirrors; glass; glass = glass->next)
        for (image *each = glass->newest; each && !mind->rules.stopped;) {
            each = each->newer;
            if (!each->fact || !EnvFactExistp(mind->rules.env, each->fact)) {
                glue_retract(&mind->rules, each->fact);
                each->fact = glue_assert(&mind->rules, glass->entry, each->values);
            }
            if (each == glass->newest)
                break;
        }
}

void mirror_watch_all(planner *mind)
{
    for (const mapping *each = mind->book->mappings; each; each = each->next) {
        if (each->kind != MAP_BELIEF)
            continue;
        mirror *glass = malloc(sizeof *glass);
        if (!glass) {
            guard_stop(&mind->rules, "ran out of memory");
            return;
        }
        const void *condition = planner_term(mind, each->term, NULL);
        *glass = (mirror){.next = mind->mirrors,
                          .entry = each,
                          .watch = ckit_client_watch(mind->rules.client, NULL, "%p", condition)};
        mind->mirrors = glass;
        if (!glass->watch)
            guard_stop(&mind->rules, "cannot watch %s: %s", each->term,
                       ckit_client_error()->message);
    }
}

bool mirror_is_whole(const planner *mind)
{
    const mirror *glass = mind->mirrors;
    while (glass && glass->heard)
        glass = glass->next;
    return !glass;
}

/* The facts have gone with the engine. */
void mirror_free_all(planner *mind)
{
    for (mirror *glass = mind->mirrors, *next; glass; glass = next) {
        next = glass->next;
        while (glass->images)
            remove_image(mind, glass, *(image **)glass->images);
        free(glass);
    }
}
