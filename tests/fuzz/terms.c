/* Any text, as a term or a condition. A refusal says where and why. What is read prints as text
 * that reads back the same, and can be told, asked and watched with no rule broken. */
#include <ckit/ckit.h>
#include <stdlib.h>
#include <string.h>

static void require(bool holds)
{
    if (!holds)
        abort();
}

static void reread(ckit *kit, const ckit_term *term)
{
    const char *text = ckit_text(kit, term);
    const ckit_term *again = ckit_parse(kit, text);

    require(again && ckit_compare(term, again) == 0 && ckit_compare(again, term) == 0);
    for (; *text; text++)
        require((unsigned char)*text >= ' ');
}

static void on_answer(ckit_role *role, const ckit_answer *answer, void *context)
{
    ckit *kit = ckit_role_kit(role);

    (void)context;
    for (size_t i = 0; i < answer->count; i++)
        ckit_text(kit, ckit_substitute(kit, answer->condition, answer->solutions[i].bindings));
}

static ckit_role *add_member(ckit_agent *group, const char *name, int64_t fuel)
{
    ckit *kit = ckit_agent_kit(group);
    ckit_agent *member = ckit_agent_create(kit, name, NULL);
    ckit_role *role = ckit_role_create(member, NULL);
    const ckit_term *self = ckit_string(kit, name);

    ckit_add_member(group, member);
    ckit_tell(role, ckit_compound(kit, "fuel", 1, &self), ckit_int(kit, fuel));
    ckit_tell(role, ckit_parse(kit, "low"), ckit_float(kit, (double)fuel));
    return role;
}

static void put_to_use(ckit *kit, const ckit_term *term)
{
    ckit_agent *group = ckit_agent_create(kit, "G", NULL);
    ckit_role *head = ckit_role_create(group, NULL);

    ckit_set_merge(kit, "low", CKIT_MERGE_MIN, NULL, NULL);
    ckit_set_merge(kit, "fuel", CKIT_MERGE_OWN, NULL, NULL);

    ckit_role *a = add_member(group, "a", 10), *b = add_member(group, "b", 80);

    ckit_tell(a, term, ckit_bool(kit, true));
    ckit_tell(b, ckit_parse(kit, "seen"), term);
    ckit_watch(head, term, NULL, on_answer, NULL);
    ckit_ask(head, term, &(ckit_ask_options){.fresh = true}, on_answer, NULL);
    require(ckit_run(kit, CKIT_SECONDS(1)) == CKIT_OK);
    ckit_forget(b, term);
    require(ckit_run(kit, CKIT_FOREVER) == CKIT_OK && ckit_sim_check_calm(kit) == CKIT_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup(size ? (const char *)data : "", size);
    ckit *kit = ckit_sim_create(&(ckit_sim_options){.check = true});
    const ckit_term *term = ckit_keep(ckit_parse(kit, text));

    if (term) {
        reread(kit, term);
        require(!ckit_is_ground(term) || ckit_match(kit, term, term));
        /* Each further pattern multiplies the solutions, and the time. */
        if (ckit_kind_of(term) != CKIT_OPERATOR || ckit_arity(term) <= 6)
            put_to_use(kit, term);
    } else {
        const ckit_error *error = ckit_last_error(kit);

        require(error->status == CKIT_SYNTAX || error->status == CKIT_LIMIT);
        require(error->offset <= strlen(text) && ckit_string(kit, error->message));
    }
    ckit_destroy(kit);
    free(text);
    return 0;
}
