/* Beliefs, kept apart by origin: assumed beforehand, perceived in the surroundings, learnt by
 * interaction with the person, and of the person's actions. Only the first two are planned with. */
#include "partner.h"

#include "planning/bulletin.h"

#include <stdlib.h>

const char *capacity_name(capacity named)
{
    static const char *const names[] = {"proactive", "incorrect", "inactive"};
    return names[named];
}

capacity beliefs_capacity(const partner *self)
{
    return self->declared != PROACTIVE ? self->declared : self->work.judged;
}

/* ---- Perceiving ---- */

static bool is_among(const ckit_solution *solutions, size_t count, const ckit_term *key)
{
    for (size_t i = 0; i < count; i++)
        if (same(solutions[i].facts[0].key, key))
            return true;
    return false;
}

static void on_change(ckit_role *role, const ckit_answer *change, void *context)
{
    sense *changed = context;
    ckit *kit = ckit_role_kit(role);
    builder facts = {0};
    for (size_t i = 0; i < count_of(changed->facts); i++)
        if (!is_among(change->removed, change->removed_count, item(item(changed->facts, i), 0)))
            builder_add(&facts, item(changed->facts, i));
    for (size_t i = 0; i < change->count; i++) {
        const ckit_fact *added = change->solutions[i].facts;
        builder_add(&facts, LIST(kit, added->key, added->value));
    }
    if (changed->facts && change->count + change->removed_count > 0)
        conduct_notice(changed->owner, changed->is_of_person);
    assign(kit, &changed->facts, builder_finish(&facts, kit, NULL));
    partner_ring(changed->owner);
}

bool beliefs_watch(partner *self, const char *via)
{
    const ckit_term *perceived = library_list(&self->known, "perceive");
    const ckit_term *all = joined(self->kit, perceived, library_list(&self->known, "observe"));
    self->senses = all ? calloc(count_of(all) + 1, sizeof *self->senses) : NULL;
    for (size_t i = 0; self->senses && i < count_of(all); i++) {
        sense *added = &self->senses[self->sense_count++];
        *added = (sense){.owner = self, .is_of_person = i >= count_of(perceived)};
        if (!ckit_watch(self->role, item(all, i), &(ckit_watch_options){.via = via}, on_change,
                        added))
            return false;
    }
    return self->senses != NULL;
}

const ckit_term *beliefs_state(const partner *self)
{
    builder state = {0};
    builder_add_all(&state, library_list(&self->known, "assume"));
    for (const sense *each = self->senses; each < self->senses + self->sense_count; each++) {
        state.failed |= !each->facts;
        for (size_t i = 0; !each->is_of_person && i < count_of(each->facts); i++)
            if (ckit_as_bool(item(item(each->facts, i), 1)))
                builder_add(&state, item(item(each->facts, i), 0));
    }
    return builder_finish(&state, self->kit, NULL);
}

/* ---- Showing ---- */

static void show(const partner *self, builder *facts, const char *origin, const ckit_term *key,
                 const ckit_term *value)
{
    ckit *kit = self->kit;
    bulletin_add(facts,
                 TERM(kit, "believes", name_of_agent(self->role), ckit_string(kit, origin), key),
                 value);
}

/* A capability is a pattern, and a fact must be ground, so it is shown by its name. */
static void show_assumed(const partner *self, builder *facts)
{
    ckit *kit = self->kit;
    const ckit_term *assumed = library_list(&self->known, "assume"), *yes = ckit_bool(kit, true);
    const ckit_term *abilities =
        joined(kit, library_list(&self->known, "can"), library_list(&self->known, "helps"));
    for (size_t i = 0; i < count_of(assumed); i++)
        show(self, facts, "assumed", item(assumed, i), yes);
    for (size_t i = 0; i < count_of(abilities); i++)
        show(self, facts, "assumed", TERM(kit, "can", ckit_string(kit, word(item(abilities, i)))),
             yes);
}

void beliefs_show(const partner *self, builder *facts)
{
    ckit *kit = self->kit;
    show_assumed(self, facts);
    for (const sense *each = self->senses; each < self->senses + self->sense_count; each++)
        for (size_t i = 0; i < count_of(each->facts); i++)
            show(self, facts, each->is_of_person ? "human" : "basic", item(item(each->facts, i), 0),
                 item(item(each->facts, i), 1));
    show(self, facts, "interaction", ckit_string(kit, "capacity"),
         ckit_string(kit, capacity_name(beliefs_capacity(self))));
    if (self->work.objective)
        show(self, facts, "interaction", ckit_string(kit, "objective"), self->work.objective);
}
