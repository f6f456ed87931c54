/* Hands a letter to its receiver's roles, or back to its sender. */
#include "coalitions/errand.h"
#include "directory.h"
#include "post.h"
#include "turn/callback.h"

static bool role_claims(const ckit_role *role, const struct letter *letter)
{
    return role->claims && term_is_named(letter->content) &&
           role->claims == term_name(letter->content);
}

static bool is_claimed(const struct letter *letter)
{
    const ckit_agent *agent = directory_find_on(letter->to, letter->to_host);

    if (!agent)
        return false;
    TREE_EACH (role, &agent->roles, ckit_role, in_agent)
        if (role_claims(role, letter))
            return true;
    return false;
}

/* A callback can destroy any role, or the agent, so each is looked up afresh. */
static bool hand_over(ckit *kit, const struct letter *letter)
{
    const ckit_term *after = NULL;
    bool taken = false, claimed = is_claimed(letter), more = true;
    ckit_role *role;

    while (more && !kit->doomed &&
           (role = kit_role_after(directory_find_on(letter->to, letter->to_host), after))) {
        more = tree_next(&role->in_agent) != NULL;
        term_assign(kit_store(kit), &after, role->role.name);
        if (ROLE_FUNCTION(role, message) && (!claimed || role_claims(role, letter)))
            CALL_BACK(kit, taken |= role->table->message(role, term_text(letter->from),
                                                         letter->content, role->context));
    }
    term_release(kit_store(kit), after);
    return taken;
}

static void hand_back(ckit *kit, const struct letter *letter)
{
    ckit_role *role = kit_find_role(directory_find_here(letter->from), letter->role);

    if (role && ROLE_FUNCTION(role, undelivered))
        CALL_BACK(kit, role->table->undelivered(role, term_text(letter->to), letter->content,
                                                term_text(letter->reason), role->context));
}

void deliver_letter(ckit *kit, struct message *message)
{
    const struct letter *letter = &message->letter;
    bool back = message->kind == MESSAGE_BOUNCE;

    if (is_paused(kit, back ? letter->from_host : letter->to_host)) {
        queue_push(&kit->hosts.letters, message);
        return;
    }
    if (back) {
        hand_back(kit, letter);
    } else if (message->kind == MESSAGE_FORM) {
        errands_take_letter(kit, letter);
    } else if (!hand_over(kit, letter)) {
        post_bounce(kit, message,
                    directory_find_on(letter->to, letter->to_host)
                        ? "none of its roles takes messages"
                        : "the agent has gone");
        return;
    }
    message_destroy(kit_store(kit), message);
}
