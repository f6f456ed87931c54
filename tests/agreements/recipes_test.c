/* Libraries that are malformed or oddly saved, and memory that runs out. */
#include "pair.h"

#include <stdlib.h>

TestSuite(recipes, .fini = stage_close);

static const char *refusal(const char *peer, ckit_agreements_options options)
{
    static ckit_error error;
    stage_close();
    stage_open(NULL);
    cr_assert_null(
        ckit_agreements_create(ckit_agent_create(kit, "A1", NULL), peer, &options, &error));
    return error.message;
}

Test(recipes, a_mistake_has_its_file_line_and_cause)
{
    static const char *const cases[][3] = {
        {"recipe a\n  stpe b", ":2:3: ", "unknown keyword stpe; use recipe, when, step"},
        {"\x1b[2J x", ":1:1: ", "unknown keyword \"\\"},
        {"# first\n\nstep b", ":3:1: ", "step must come under a recipe"},
        {"refuse a\nstep b", ":2:1: ", "step must come under a recipe"},
        {"recipe", ":1:7: ", "expected more, as in: recipe deliver("},
        {"recipe 7", ":1:8: ", "expected a task"},
        {"recipe a\r\n  step go(\"é\", ))", ":2:16: ", "expected"},
        {"recipe a(?x)\n  step go(?y)", ":2:8: ", "?y is unbound"},
        {"recipe a(_)\n  step go(_)", ":2:8: ", "_ is unbound"},
        {"recipe a\n  when not p(?y)\n  step go(?y)", ":3:8: ", "?y is unbound"},
        {"recipe a\n  step go\n  when p", ":3:8: ", "one `when`, before its steps"},
        {"recipe a\n  when ?n < 3", ":2:8: ", "?n"},
        {"recipe a\n  then by(peer, go)", ":2:8: ", "write ?peer"},
        {"recipe a\n  step by(go)", ":2:8: ", "a step is a task, by(AGENT, TASK) or both(TASK)"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *message =
            refusal("A2", WITH(.recipes = "x.recipes", .recipes_text = cases[i][0]));
        cr_expect(strstr(message, "x.recipes") && strstr(message, cases[i][1]) &&
                      strstr(message, cases[i][2]),
                  "%s gives %s", cases[i][0], message);
    }
    assert_has(refusal("A2", WITH(.recipes = "absent")), "absent: cannot read the file");
    assert_has(refusal("A1", WITH(0)), "needs another agent");
}

Test(recipes, a_library_past_the_limit_is_refused)
{
    enum { SIZE = (1 << 20) + 1 };
    char *text = calloc(SIZE + 1, 1);
    memset(text, '#', SIZE);
    assert_has(refusal("A2", WITH(.recipes_text = text)), "larger than the limit");
    free(text);
}

Test(recipes, a_byte_order_mark_any_line_end_and_comments_change_nothing)
{
    pair_up(WITH(.recipes_text =
                     "\xef\xbb\xbfrecipe job # a\r\n\tstep\tgo(\"#1 \\\"é\") # b\rthen jam"),
            FOLLOWER);
    say("A1", "intend(job)");
    run_for(11);
    ASSERT_STORY("A1 begins go(\"#1 \\\"é\")", "A1 begins jam");
}

Test(recipes, one_that_calls_itself_without_end_is_stopped)
{
    pair_up(WITH(.recipes_text = "recipe job\n step job"), FOLLOWER);
    say("A1", "intend(job)");
    ASSERT_STORY("intend(job): failed", "job: tasks are nested too deeply");
    say("A1", "share(job)");
    run_for(1);
    ASSERT_STORY("A1 cannot propose \"tasks are nested too deeply");
    assert_has(agreed_space(), "s64, job");
    assert_lacks(agreed_space(), "s65");
}

Test(recipes, a_failed_request_names_its_task_once)
{
    pair_up(FOLLOWER, FOLLOWER);
    say("A1", "request(fly)");
    assert_has(story, "fly: nobody offers it");
    assert_lacks(story, "fly: fly:");
}

Test(recipes, a_peer_without_the_role_is_noted_once_and_may_join_later)
{
    stage_open(NULL);
    ckit_agent *a1 = ckit_agent_create(kit, "A1", NULL), *a2 = ckit_agent_create(kit, "A2", NULL);
    make_mind(a1);
    cr_assert(ckit_agreements_create(a1, "A2", &FOLLOWER, NULL));
    say("A1", "propose(introduce(job))");
    run_for(5);
    assert_has(story, "A1 cannot reach peer(A2, ");
    assert_lacks(strstr(story, "cannot reach") + 1, "cannot reach");
    cr_assert(ckit_agreements_create(a2, "A1", &FOLLOWER, NULL));
    run_for(2);
    assert_has(story, "propose(introduce(job)): done");
}

static void *allocate(size_t size, void *left)
{
    return (*(long *)left)-- == 0 ? NULL : malloc(size);
}

static void release(void *block, void *left)
{
    (void)left;
    free(block);
}

/* The sanitizers find any crash or leak. */
Test(recipes, memory_can_run_out_anywhere)
{
    static const ckit_agreements_options options = {
        .recipes_text =
            "recipe job\n when not late\n step by(?peer, rest)\n then rest\nrecipe rest"};
    long left = -1, failures = 0;
    for (; left < 0; failures++) {
        left = 5 * failures;
        ckit_allocator allocator = {allocate, release, &left};
        ckit *small = ckit_sim_create(&(ckit_sim_options){.kit.allocator = &allocator});
        ckit_agent *a = small ? ckit_agent_create(small, "A1", NULL) : NULL;
        ckit_agent *b = small ? ckit_agent_create(small, "A2", NULL) : NULL;
        ckit_role *first = ckit_agreements_create(a, "A2", &options, NULL);
        if (first && ckit_agreements_create(b, "A1", &options, NULL) &&
            ckit_goal(first, ckit_parse(small, "share(job)"), NULL, NULL, NULL))
            cr_assert_eq(ckit_run(small, CKIT_FOREVER),
                         left < 0 ? ckit_last_error(small)->status : CKIT_OK);
        ckit_destroy(small);
    }
    cr_assert_gt(failures, 10);
}
