/* Reading domains, problems and plans, and validating plans. */
#include "texts.h"

#include <stdlib.h>

#define THE_WAY "(go a b)(go b c)"

Test(language, comments_can_be_anywhere)
{
    assert_plan(
        solve("; (caf\xe9\n(;)\ndefine (domain;x\nroads) (:predicates (at ?p;)\n) (road ?a ?b))"
              "(:action go :parameters;(\n(?a ?b) :precondition (and (at ?a) (road ?a ?b))"
              ":effect (and (at ?b) (not;\n(at ?a))))) ; the end, with no newline",
              "(define (problem p) (:domain roads) (:objects a;z\nb c)"
              "(:init (at a) (road a b) ; (road a c)\n (road b c)) (:goal (at c)));",
              NULL),
        THE_WAY);
}

Test(language, case_means_nothing)
{
    assert_plan(
        solve(ROADS,
              "(DEFINE (PROBLEM P) (:DOMAIN ROADS) (:REQUIREMENTS :STRIPS) (:OBJECTS A b C - PLACE)"
              "(:INIT (AT a) (Road A B) (ROAD B c)) (:GOAL (AND (AT C))))",
              NULL),
        THE_WAY);
}

Test(language, constants_and_features_need_no_requirements)
{
    assert_plan(solve("(define (domain d) (:types room) (:constants home - room)"
                      "(:predicates (at ?r - room) (locked))"
                      "(:action unlock :effect (not (locked)))"
                      "(:action return :parameters (?r -room)"
                      " :precondition (and (at ?r) (not (= ?r home)) (not (locked)))"
                      " :effect (and (at home) (not (at ?r)))))",
                      "(define (problem p) (:domain d) (:objects hall home - room)"
                      "(:init (at hall) (locked)) (:goal (at HOME)))",
                      NULL),
                "(unlock)(return hall)");
}

Test(language, a_byte_order_mark_crlf_and_any_script_read_like_a_clean_file)
{
    assert_plan(
        solve("\xef\xbb\xbf" ROADS,
              "\xef\xbb\xbf(define (problem p)\r\n; ü\r\n(:objects\xc2\xa0köln 東京 - place)\r"
              "(:init (at köln) (road köln 東京))\r\n(:goal (at 東京)))\r\n",
              NULL),
        "(go köln 東京)");
}

Test(language, a_parameter_takes_subtypes_and_either)
{
    const char *domain = "(define (domain d) (:types van - car car bike tree)"
                         "(:predicates (moved ?x))"
                         "(:action move :parameters (?x - (either car bike)) :effect (moved ?x)))";
#define MOVE(goal) "(define (problem p) (:objects v - van b - bike t - tree) (:goal " goal "))"
    assert_plan(solve(domain, MOVE("(moved v)"), NULL), "(move v)");
    assert_plan(solve(domain, MOVE("(moved b)"), NULL), "(move b)");
    assert_error(solve(domain, MOVE("(moved t)"), NULL), CKIT_PDDL_NO_PLAN, "(moved t)");
}

Test(language, what_is_unsupported_is_named_whether_or_not_it_is_declared)
{
#define ACTION(parts) "(define (domain d) (:predicates (p) (q)) (:action a " parts "))"
    static const char *const cases[][2] = {
        {"(define (domain d) (:requirements :adl))", "unsupported requirement :adl"},
        {ACTION(":precondition (or (p) (q))"), ":disjunctive-preconditions"},
        {ACTION(":precondition (not (and (p) (q)))"), ":disjunctive-preconditions"},
        {ACTION(":precondition (exists (?x) (p))"), ":existential-preconditions"},
        {ACTION(":effect (when (p) (q))"), ":conditional-effects"},
        {ACTION(":effect (increase (total-cost) 1)"), ":action-costs"},
        {"(define (domain d) (:durative-action a))", ":durative-actions"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_error(solve(cases[i][0], "", NULL), CKIT_PDDL_UNSUPPORTED, cases[i][1]);
}

Test(language, a_mistake_has_its_place_and_cause)
{
    static const struct {
        const char *problem, *message;
        uint32_t line, column;
    } cases[] = {
        {"", "the file is empty", 1, 1},
        {"\xff\xfe(", "UTF-16", 1, 1},
        {"(define (problem p)\r\n (:goal (at a)", "never closed", 2, 2},
        {"(define (problem p)\n (:init (at a)\n (:goal (at a)))", "not closed before line 3", 2, 2},
        {"(define (problem p)))", "closes nothing", 1, 21},
        {"(define (domain p))", "expected (problem NAME)", 1, 9},
        {"(define (problem p)\n(:domain rails))", "for the domain \"rails\"", 2, 10},
        {"(define (problem p))", "has no goal", 1, 1},
        {"(define (problem p)\n(:objects é - town))", "unknown type \"town\"", 2, 15},
        {"(define (problem p)\n(:goal (at z)))", "unknown object \"z\"", 2, 12},
        {"(define (problem p)\n(:goal (in)))", "unknown predicate \"in\"", 2, 9},
        {"(define (problem p)\n(:goal (at)))", "takes 1 argument, but here it has 0", 2, 8},
        {"(define (problem p) (:objects v - car)\n(:goal (at v)))", "is of type car", 2, 12},
        {"(define (problem p\x1b[2J))", "the byte 0x1b is not text", 1, 19},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        outcome out = solve(ROADS, cases[i].problem, NULL);
        assert_error(out, CKIT_PDDL_INVALID, cases[i].message);
        cr_assert(out.error.line == cases[i].line && out.error.column == cases[i].column,
                  "%u:%u: %s", out.error.line, out.error.column, out.error.message);
    }
}

Test(language, input_past_a_limit_is_refused)
{
    char *text = calloc(CKIT_MAX_PDDL_BYTES + 2, 1);
    memset(text, '(', CKIT_MAX_PDDL_DEPTH + 1);
    assert_error(solve(text, "", NULL), CKIT_PDDL_INVALID, "nested more than 64 deep");
    memset(text, ' ', CKIT_MAX_PDDL_BYTES + 1);
    assert_error(solve(text, "", NULL), CKIT_PDDL_INVALID, "limit of 16 MiB");
    free(text);
}

Test(language, the_validator_names_the_first_fault_of_a_plan)
{
    static const char *const cases[][2] = {
        {"0: (GO A B) [1]\n1.0: (go b c) [1.0]\n; cost = 2", ""},
        {"(go a b)", "the goal (at c) does not hold"},
        {"(go a b)(go a d)", "step 2: \"go\" needs (at a)"},
        {"(go a c)", "step 1: \"go\" needs (road a c)"},
        {"(fly a c)", "no action \"fly\""},
        {"(go a)", "takes 2 arguments"},
        {"(go a z)", "no object \"z\""},
        {"(go a v)", "\"v\" is not of type place"},
    };
    ckit_pddl_domain *domain = ckit_pddl_domain_read(TEXT(ROADS), NULL);
    ckit_pddl_problem *problem = ckit_pddl_problem_read(domain, TEXT(TRIP("(at c)")), NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ckit_pddl_error error = {0};
        ckit_pddl_plan *plan = ckit_pddl_plan_read(TEXT(cases[i][0]), NULL);
        cr_assert_eq(ckit_pddl_validate(problem, plan, &error), !*cases[i][1], "%s", cases[i][0]);
        assert_has(error.message, cases[i][1]);
        ckit_pddl_plan_free(plan);
    }
    ckit_pddl_problem_free(problem);
    ckit_pddl_domain_free(domain);
}

Test(language, a_problem_can_be_given_as_data)
{
    const char *odd = "b) (road a c";
    ckit_pddl_object objects[] = {{"A", "place"}, {odd, "Place"}, {"c", "place"}};
    ckit_pddl_fact state[] = {{"at", (const char *[]){"a"}, 1, false},
                              {"road", (const char *[]){"a", odd}, 2, false},
                              {"road", (const char *[]){odd, "c"}, 2, false},
                              {"road", (const char *[]){"a", "c"}, 2, .negated = true}};
    ckit_pddl_fact goal = {"at", (const char *[]){"c"}, 1, false};
    ckit_pddl_situation given = {.objects = objects,
                                 .object_count = 3,
                                 .state = state,
                                 .state_count = 4,
                                 .goal = &goal,
                                 .goal_count = 1};
    ckit_pddl_domain *domain = ckit_pddl_domain_read(TEXT(ROADS), NULL);
    ckit_pddl_problem *problem = ckit_pddl_problem_create(domain, &given, NULL);
    assert_plan(solve_problem(problem, NULL), "(go a b) (road a c)(go b) (road a c c)");
    ckit_pddl_problem_free(problem);

    outcome out = {0};
    given.object_count = 2;
    cr_assert_null(ckit_pddl_problem_create(domain, &given, &out.error));
    assert_error(out, CKIT_PDDL_INVALID, "unknown object \"c\"");
    ckit_pddl_domain_free(domain);
}

Test(language, a_domain_gives_its_arities)
{
    ckit_pddl_domain *domain = ckit_pddl_domain_read(TEXT(ROADS), NULL);
    cr_assert_eq(ckit_pddl_predicate_arity(domain, "at"), 1);
    cr_assert_eq(ckit_pddl_action_arity(domain, "Go"), 2);
    cr_assert_eq(ckit_pddl_predicate_arity(domain, "go"), -1);
    cr_assert_eq(ckit_pddl_action_arity(domain, "at"), -1);
    ckit_pddl_domain_free(domain);
}
