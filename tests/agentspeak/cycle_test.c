/* The parts of the reasoning cycle that can be replaced or set. */
#include "stage.h"

/* It takes 10 ms to walk home, and there is news after 3. */
#define JOURNEY                                                                               \
    "dry. !go. !later. +!later <- .wait(3); !news. "                                          \
    "+!go <- !at(home); .print(system.time); if (by(How)) { .print(How) }; .print(arrived). " \
    "+!at(home) : dry <- .wait(10); +by(walked). +!at(home) <- +by(drove). "                  \
    "-!go[error(E)] <- .print(E). "

static size_t most_urgent(ckit *kit, const ckit_agentspeak_item *items, size_t count, void *context)
{
    size_t index = 0;
    cr_assert_eq(context, &stage_options);
    while (index < count && !strstr(ckit_text(kit, items[index].annotations), "urgent"))
        index++;
    return index;
}

static bool is_no_spam(ckit *kit, const ckit_agentspeak_item *message, void *context)
{
    (void)context;
    cr_assert_str_eq(message->kind, "tell");
    cr_assert_str_eq(message->name, "b");
    return strcmp(ckit_text(kit, message->content), "spam") != 0;
}

static void use(ckit_agentspeak_selectors given)
{
    static ckit_agentspeak_selectors selectors;
    selectors = given;
    selectors.size = sizeof selectors;
    stage_options.selectors = &selectors;
    stage_options.context = &stage_options;
}

Test(cycle, the_event_selector_chooses)
{
    use((ckit_agentspeak_selectors){.event = most_urgent});
    assert_prints("!p(1). !p(2)[urgent]. +!p(X) <- .print(X).", "2 1 ");
}

Test(cycle, the_option_selector_chooses_among_applicable_plans)
{
    use((ckit_agentspeak_selectors){.option = most_urgent});
    assert_prints("n(7). !p(_). +!p(1) <- .print(first). @no[urgent] +!p(2) : false. @yes[urgent]"
                  " +!p(X) : n(X) <- .print(X).",
                  "7 ");
}

Test(cycle, the_intention_selector_chooses)
{
    use((ckit_agentspeak_selectors){.intention = most_urgent});
    assert_prints("!p(a). !p(b)[urgent]. +!p(X) <- .print(X); .print(X); .print(X).",
                  "a b b b a a ");
}

Test(cycle, the_message_selector_and_the_filter_choose)
{
    use((ckit_agentspeak_selectors){.message = most_urgent, .accept = is_no_spam});
    stage_agent("+p(X) <- .print(X). +spam <- .print(no).");
    assert_prints("!g. +!g <- .send(a, tell, p(1)); .send(a, tell, spam); .send(a, tell, "
                  "p(2)[urgent]).",
                  "2 1 ");
}

Test(cycle, blind_commitment_sees_a_plan_through)
{
    assert_prints(JOURNEY "+!news <- +at(home).", "10 walked arrived ");
}

Test(cycle, single_minded_commitment_ends_at_success_or_impossibility)
{
    stage_options.commitment = CKIT_AGENTSPEAK_SINGLE_MINDED;
    assert_prints(JOURNEY "+!news <- +at(home).", "3 arrived ");
    assert_prints(JOURNEY "+!news <- +impossible(at(home)).", "impossible ");
    assert_prints(JOURNEY "+!news <- -dry.", "10 walked arrived ");
    assert_prints("at(home). !g. +!g <- !at(X); .print(X).", "home ");
}

Test(cycle, open_minded_commitment_also_changes_its_plan_and_its_mind)
{
    stage_options.commitment = CKIT_AGENTSPEAK_OPEN_MINDED;
    assert_prints(JOURNEY "+!news <- -dry.", "3 drove arrived ");
    assert_prints("fire. +fire <- .wait(9); .print(no). !g. +!g <- .wait(3); -fire; .print(out).",
                  "out ");
}

Test(cycle, a_bold_agent_reconsiders_less_often)
{
    stage_options.commitment = CKIT_AGENTSPEAK_SINGLE_MINDED;
    stage_options.reconsider = CKIT_MILLISECONDS(7);
    assert_prints(JOURNEY "+!news <- +at(home).", "7 arrived ");
}

Test(cycle, an_idle_agent_leaves_nothing_to_happen)
{
    assert_prints("+jag_sleeping <- .print(idle). +jag_awaking <- .print(back). !g. +!g <- "
                  ".wait(5); .wait(never); .print(no).",
                  "idle back idle ");
}
