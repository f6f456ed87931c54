/* Terms cross the blocking API whole, and mistakes in them are explained. */
#include "fixture.h"

#include <math.h>
#include <stdlib.h>

TestSuite(terms, .init = rehearsal_begin, .fini = fixture_end);

static const char *value_of_x(void)
{
    const ckit_answer *answer = ckit_client_ask(client, NULL, "x");
    cr_assert_eq(answer->count, 1);
    const char *text = text_of(answer->solutions->facts->value);
    ckit_client_free(answer);
    return text;
}

Test(terms, a_string_is_never_parsed)
{
    lead(CREW);
    ckit_client_tell(client, "x = [%s, %s, %s, %s]", "a\") and evil(\"", "?v", "1", "é\\\n");
    cr_assert_str_eq(value_of_x(), "[\"a\\\") and evil(\\\"\", \"?v\", \"1\", \"é\\\\\\n\"]");
    ckit_client_tell(client, "x = [%-s, \"5%%\"]", "p(1)");
    cr_assert_str_eq(value_of_x(), "[p(1), \"5%\"]");
}

Test(terms, numbers_keep_their_kind_and_value)
{
    lead(CREW);
    ckit_client_tell(client, "x = [%d, %u, %ld, %lld, %zu, %g, %f, %g]", -1, 2U, -3L, 1LL << 62,
                     (size_t)5, 6.0, 0.1, -1e-300);
    cr_assert_str_eq(value_of_x(), "[-1, 2, -3, 4611686018427387904, 5, 6.0, 0.1, -1e-300]");
}

Test(terms, seven_terms_that_look_alike_stay_distinct)
{
    static const char *const seven[] = {
        "p", "p(a)", "p(a, b)", "p([a, b])", "p(\"a, b\")", "p(1)", "p(\"1\")",
    };
    lead(CREW);
    for (size_t i = 0; i < 7; i++) {
        ckit_client_send(client, "head", "%-s", seven[i]);
        const ckit_term *back = expect_event(CKIT_SESSION_MESSAGE)->value;
        cr_assert_str_eq(text_of(back), seven[i]);
        ckit_client_tell(client, "%p = %zu", (const void *)back, i);
    }
    for (size_t i = 0; i < 7; i++)
        cr_assert_eq(ckit_client_number(client, -1, "%-s", seven[i]), i);
}

Test(terms, a_result_outlasts_the_kit)
{
    lead(CREW);
    ckit_client_tell(client, "x = [1, 2, 3, 4, 5, 6, 7, 8, 9, f(g([true]))]");
    const ckit_answer *answer = ckit_client_ask(client, NULL, "x = ?v and fuel(R1) > 1");
    step_down();
    cr_assert_str_eq(text_of(answer->condition), "x = ?v and fuel(R1) > 1");
    cr_assert_str_eq(text_of(answer->solutions->bindings),
                     "[?v, [1, 2, 3, 4, 5, 6, 7, 8, 9, f(g([true]))]]");
    ckit_client_free(answer);
}

static void assert_refused(ckit_status status, ckit_status wanted, const char *cause)
{
    cr_assert_eq(status, wanted, "status %d for \"%s\"", status, cause);
    assert_has(ckit_client_error()->message, cause);
}

Test(terms, a_wrong_call_is_explained_and_the_planner_goes_on)
{
    lead(CREW);
    const char *volatile nothing = NULL;
    char *huge = calloc(1, 2 << 20);
    memset(huge, 'a', (2 << 20) - 1);
    assert_refused(ckit_client_tell(client, "at(a b)"), CKIT_SYNTAX, "cannot read `at(a b)`");
    assert_refused(ckit_client_tell(client, "x = %.2f", 1.0), CKIT_INVALID,
                   "no width or precision");
    assert_refused(ckit_client_tell(client, "x = %g", NAN), CKIT_INVALID, "finite");
    assert_refused(ckit_client_tell(client, "x = %s", nothing), CKIT_INVALID, "NULL");
    assert_refused(ckit_client_tell(client, "x = %s", "\xff"), CKIT_SYNTAX, "UTF-8");
    assert_refused(ckit_client_tell(client, "x = %s", huge), CKIT_INVALID, "1 MiB");
    assert_refused(ckit_client_tell(NULL, "x"), CKIT_INVALID, "client is NULL");
    free(huge);
    cr_assert_neq(ckit_client_tell(client, "a and at(?where)"), CKIT_OK);
    cr_assert_neq(ckit_client_tell(client, "x < 3"), CKIT_OK);
    cr_assert_neq(ckit_client_tell(client, NULL), CKIT_OK);
    cr_assert_neq(ckit_client_sleep(client, -1), CKIT_OK);
    cr_assert_neq(ckit_client_join(client, NULL), CKIT_OK);
    cr_assert_neq(ckit_client_send(client, NULL, "x"), CKIT_OK);
    cr_assert_neq(ckit_client_finish(client, 1234, CKIT_DONE, NULL, NULL), CKIT_OK);
    cr_assert_null(ckit_client_next(client, 0, -1));
    cr_assert_null(ckit_client_ask(client, NULL, NULL));
    cr_assert_eq(ckit_client_do(client, NULL, "go(?x)"), CKIT_REFUSED);
    cr_assert_not(ckit_client_holds(client, "a"));
    cr_assert_eq(ckit_client_do(client, NULL, "go"), CKIT_DONE);
    step_down();
    assert_has(complaints,
               "warning: the planner of head called tell in vain: cannot read `at(a b)`");
    assert_has(complaints, "(later mistakes are not reported)\n");
    assert_lacks(complaints, "called do");
}
