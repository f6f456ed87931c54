/* Terms: their text, their order, matching, limits and lifetime. */
#include "fixture.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

TestSuite(terms, .init = begin, .fini = end);

static const char *const lookalikes[] = {"p",           "p(a)", "p(a, b)", "p([a, b])",
                                         "p(\"a, b\")", "p(1)", "p(\"1\")"};

static void expect_round_trip(const ckit_term *original)
{
    const char *text = ckit_text(kit, original);
    const ckit_term *copy = ckit_parse(kit, text);

    cr_assert_not_null(original, "%s", ckit_last_error(kit)->message);
    cr_assert_not_null(copy, "%s: %s", text, ckit_last_error(kit)->message);
    cr_expect(ckit_kind_of(copy) == ckit_kind_of(original) && ckit_compare(copy, original) == 0,
              "%s reads back as %s", text, ckit_text(kit, copy));
}

static void expect_refused(const void *result, ckit_status status)
{
    cr_expect_null(result);
    cr_expect_eq(ckit_last_error(kit)->status, status, "%s", ckit_last_error(kit)->message);
}

Test(terms, seven_lookalikes_stay_distinct)
{
    for (size_t i = 0; i < COUNT_OF(lookalikes); i++) {
        expect_text(ckit_text(kit, term("%s", lookalikes[i])), lookalikes[i]);
        for (size_t j = 0; j < i; j++)
            cr_expect_neq(ckit_compare(term("%s", lookalikes[i]), term("%s", lookalikes[j])), 0);
    }
}

Test(terms, seven_lookalikes_stay_distinct_across_a_link)
{
    struct body *group = agent("G", NULL), *member = agent("A", group);

    for (size_t i = 0; i < COUNT_OF(lookalikes); i++)
        assert_ok(ckit_tell(member->role, term("%s", lookalikes[i]), ckit_int(kit, (int64_t)i)));
    for (size_t i = 0; i < COUNT_OF(lookalikes); i++) {
        char expected[TEXT_SIZE];

        snprintf(expected, sizeof expected, "%s=%zu", lookalikes[i], i);
        expect_text(ask(group, lookalikes[i])->added, expected);
    }
}

Test(terms, a_bare_word_is_a_string_whatever_its_case)
{
    cr_expect_eq(ckit_kind_of(term("G1")), CKIT_STRING);
    cr_expect_eq(ckit_compare(term("G1"), term("\"G1\"")), 0);
    cr_expect_neq(ckit_compare(term("G1"), term("g1")), 0);
    cr_expect_eq(ckit_compare(ckit_compound(kit, "G1", 0, NULL), term("G1")), 0);
}

Test(terms, accessors_give_the_parts)
{
    const ckit_term *whole = term("go(-3, 2.5, false, [x], ?who, _)");

    expect_text(ckit_name(whole), "go");
    cr_assert_eq(ckit_arity(whole), 6);
    cr_expect_eq(ckit_as_int(ckit_arg(whole, 0)), -3);
    cr_expect_eq(ckit_as_float(ckit_arg(whole, 0)), -3.0);
    cr_expect_eq(ckit_as_float(ckit_arg(whole, 1)), 2.5);
    cr_expect_eq(ckit_as_int(ckit_arg(whole, 1)), 0);
    cr_expect(!ckit_as_bool(ckit_arg(whole, 2)) && ckit_as_bool(term("0")));
    cr_expect(ckit_kind_of(ckit_arg(whole, 3)) == CKIT_LIST && !ckit_name(ckit_arg(whole, 3)));
    expect_text(ckit_name(ckit_arg(whole, 4)), "who");
    expect_text(ckit_name(ckit_arg(whole, 5)), "");
    cr_expect_null(ckit_arg(whole, 6));
    cr_expect(!ckit_is_ground(whole) && !ckit_is_ground(term("a < 1")));
    cr_expect(ckit_is_ground(term("go([1, f(x)])")));
}

Test(terms, any_string_reads_back_as_itself)
{
    static const char *const texts[] = {
        "",    " ",      "true", "false",    "not",  "and",     "_",    "?x",
        "1",   "-1",     "1e3",  "1.5",      "a, b", "p(a)",    "[",    "a\"",
        "a\\", "a\nb\t", "a=b",  "a<b",      "-",    "inf",     "nan",  "1a",
        "a-b", "a.b",    "é",    "ロボット", "🚁",    "\x1b[2J", "\x7f", "\xc2\x9b",
    };

    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const ckit_term *string = ckit_string(kit, texts[i]);

        expect_round_trip(string);
        expect_text(ckit_name(string), texts[i]);
        expect_round_trip(ckit_list(kit, 1, &string));
        if (*texts[i])
            expect_round_trip(ckit_compound(kit, texts[i], 1, &string));
    }
}

Test(terms, text_is_safe_on_a_terminal)
{
    const char *text = ckit_text(kit, ckit_string(kit, "a\x1b[2J\r\x7f\xc2\x9b"));

    cr_expect_gt(strlen(text), 0);
    cr_expect_null(strpbrk(text, "\x1b\r\x7f\x9b"), "%s", text);
}

Test(terms, any_number_reads_back_as_itself)
{
    static const double floats[] = {0, 1, -1, 0.1, 1.0 / 3, 1e15, 1e22, 1e-7, 5e-324, DBL_MAX};
    static const int64_t integers[] = {0, -1, INT64_MAX, INT64_MIN};

    for (size_t i = 0; i < COUNT_OF(floats); i++)
        expect_round_trip(ckit_float(kit, floats[i]));
    for (size_t i = 0; i < COUNT_OF(integers); i++)
        expect_round_trip(ckit_int(kit, integers[i]));
}

Test(terms, conditions_read_back_as_themselves)
{
    static const char *const texts[] = {
        "fuel(?r) < 30",
        "seen(?t) = ?where",
        "not fire(_)",
        "a != [1, 2]",
        "a and b and not c(?x) >= -2.5",
    };

    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        expect_text(ckit_text(kit, term("%s", texts[i])), texts[i]);
        cr_expect_eq(ckit_kind_of(term("%s", texts[i])), CKIT_OPERATOR);
    }
    expect_text(ckit_name(term("not a and b")), "and");
}

Test(terms, bad_text_is_refused_with_its_place)
{
    static const struct {
        const char *text;
        size_t from, to; /* the bytes that the error may fairly name */
    } cases[] = {
        {"", 0, 0},      {"p(a", 1, 3},    {"p(a,)", 3, 4},   {"p(a))", 4, 4},
        {"[1 2]", 3, 3}, {"p(\"a)", 2, 5}, {"a <", 2, 3},     {"a and", 2, 5},
        {"p(?)", 2, 3},  {"a b", 2, 2},    {"p(\xff)", 2, 2}, {"p(a < 1)", 2, 4},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ckit_error *error = ckit_last_error(kit);

        cr_expect_null(ckit_parse(kit, cases[i].text), "%s", cases[i].text);
        cr_expect(error->status == CKIT_SYNTAX && error->message[0], "%s", cases[i].text);
        cr_expect(error->offset >= cases[i].from && error->offset <= cases[i].to, "%s: %zu",
                  cases[i].text, error->offset);
    }
}

Test(terms, values_that_no_term_can_hold_are_refused)
{
    expect_refused(ckit_float(kit, NAN), CKIT_INVALID);
    expect_refused(ckit_float(kit, INFINITY), CKIT_INVALID);
    expect_refused(ckit_string(kit, "\xc3("), CKIT_INVALID);
    expect_refused(ckit_string(kit, "\xed\xa0\x80"), CKIT_INVALID);
    cr_expect_null(ckit_parse(kit, "9223372036854775808"));
    cr_expect_null(ckit_parse(kit, "1e999"));
}

Test(terms, a_nested_failure_keeps_the_first_error)
{
    const ckit_term *broken = ckit_parse(kit, "p(");

    expect_refused(ckit_compound(kit, "q", 1, &broken), CKIT_SYNTAX);
    cr_expect_neq(ckit_tell(agent("A", NULL)->role, broken, ckit_bool(kit, true)), CKIT_OK);
    cr_expect_eq(ckit_last_error(kit)->status, CKIT_SYNTAX);
    expect_text(ckit_text(kit, broken), "");
}

Test(terms, a_no_break_space_is_called_by_its_name)
{
    expect_refused(ckit_parse(kit, "on(a,\u00a0b)"), CKIT_SYNTAX);
    expect_text(ckit_last_error(kit)->message, "this is a no-break space; use a plain space");
}

Test(terms, depth_is_limited)
{
    const ckit_term *deepest = term("x"), *deeper;
    char *text = allocate(100001);
    int levels = 0;

    for (; levels < 100 && (deeper = ckit_list(kit, 1, &deepest)); levels++)
        deepest = deeper;
    cr_expect(levels == CKIT_MAX_TERM_DEPTH || levels + 1 == CKIT_MAX_TERM_DEPTH);
    cr_expect_eq(ckit_last_error(kit)->status, CKIT_LIMIT);
    expect_round_trip(deepest);
    expect_refused(ckit_parse(kit, memset(text, '[', 100000)), CKIT_LIMIT);
    for (size_t i = 0; i < 100000; i++)
        text[i] = "not "[i % 4];
    expect_refused(ckit_parse(kit, text), CKIT_LIMIT);
}

Test(terms, length_is_limited)
{
    char *text = memset(allocate(CKIT_MAX_TERM_TEXT + 2), 'a', CKIT_MAX_TERM_TEXT);

    cr_expect(ckit_string(kit, text) && ckit_parse(kit, text));
    text[CKIT_MAX_TERM_TEXT] = 'a';
    expect_refused(ckit_string(kit, text), CKIT_LIMIT);
    expect_refused(ckit_parse(kit, text), CKIT_LIMIT);
}

Test(terms, parts_are_limited_even_when_they_are_shared)
{
    const ckit_term *whole = term("x");

    for (int level = 0; whole && level < 12; level++)
        whole = ckit_list(kit, 4, (const ckit_term *[]){whole, whole, whole, whole});
    expect_refused(whole, CKIT_LIMIT);
}

static const ckit_term *variables_of(int count, const char *each, const char *between)
{
    char text[1024] = "p(?v0";
    size_t length = strlen(text);

    for (int i = 1; i < count; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%s%d", between, each, i);
    snprintf(text + length, sizeof text - length, ")");
    return ckit_condition_variables(kit, ckit_parse(kit, text));
}

Test(terms, variables_and_patterns_are_limited)
{
    cr_expect_not_null(variables_of(CKIT_MAX_VARIABLES, "?v", ", "));
    expect_refused(variables_of(CKIT_MAX_VARIABLES + 1, "?v", ", "), CKIT_LIMIT);
    cr_expect_not_null(variables_of(CKIT_MAX_PATTERNS, "p(", ") and "));
    expect_refused(variables_of(CKIT_MAX_PATTERNS + 1, "p(", ") and "), CKIT_LIMIT);
}

Test(terms, the_order_is_the_stated_one)
{
    const ckit_term *sorted =
        term("[false, true, -2.5, 1, 1.0, 2, 9007199254740992.0, 9007199254740993, a, a(z), "
             "a(a, a), a(a, b), b, [], [a]]");

    for (size_t i = 0; i < ckit_arity(sorted); i++) {
        for (size_t j = 0; j < ckit_arity(sorted); j++) {
            int order = ckit_compare(ckit_arg(sorted, i), ckit_arg(sorted, j));

            cr_expect((order < 0) == (i < j) && (order > 0) == (i > j), "%zu against %zu", i, j);
        }
    }
}

Test(terms, format_cuts_as_snprintf_does)
{
    char buffer[8] = "#######";

    cr_expect_eq(ckit_format(term("go(12, x)"), NULL, 0), 9);
    cr_expect_eq(ckit_format(term("go(12, x)"), buffer, 5), 9);
    expect_text(buffer, "go(1");
    cr_expect_eq(buffer[5], '#');
}

Test(terms, matching_binds_each_variable_to_one_value)
{
    const ckit_term *bindings =
        ckit_match(kit, term("f(?a, [?b, _], ?a)"), term("f(1, [x, y], 1)"));

    expect_text(ckit_text(kit, bindings), "[?a, 1, ?b, x]");
    expect_text(ckit_text(kit, ckit_bound(bindings, "b")), "x");
    cr_expect_null(ckit_bound(bindings, "c"));
    expect_text(ckit_text(kit, ckit_substitute(kit, term("g(?b, ?c, _)"), bindings)),
                "g(x, ?c, _)");
    expect_text(ckit_text(kit, ckit_match(kit, term("f(_, _)"), term("f(1, 2)"))), "[]");
    expect_refused(ckit_match(kit, term("f(?a, ?a)"), term("f(1, 2)")), CKIT_OK);
    expect_refused(ckit_match(kit, term("f(?a)"), term("f(1, 2)")), CKIT_OK);
}

Test(terms, only_a_kept_term_outlasts_a_run)
{
    const ckit_term *kept;
    size_t bytes;

    run(1);
    bytes = ckit_memory_used(kit);
    kept = ckit_keep(term("go(north)"));
    term("stay(put, [1, 2, 3])");
    run(1);
    expect_text(ckit_text(kit, kept), "go(north)");
    ckit_release(kit, kept);
    ckit_release(kit, ckit_keep(NULL));
    run(1);
    cr_expect_eq(ckit_memory_used(kit), bytes);
}

Test(terms, one_that_could_not_be_made_is_not_taken_for_one_that_was_left_out)
{
    struct body *a = worker("A", NULL, "dig");
    const ckit_term *task = ckit_keep(term("dig")), *key = ckit_keep(term("k"));

    tell(a, "k", "1");
    goal(a, "dig", 0);
    settle();
    cr_expect_not(
        ckit_goal(a->role, task, &(ckit_goal_options){.when = ckit_parse(kit, "x(")}, NULL, NULL));
    cr_expect_not(
        ckit_goal(a->role, task, &(ckit_goal_options){.until = ckit_parse(kit, "x(")}, NULL, NULL));
    cr_expect_neq(ckit_note(kit, NULL, "n", ckit_parse(kit, "x(")), CKIT_OK);
    cr_expect_neq(ckit_finish(a->role, a->last.id, CKIT_DONE, ckit_parse(kit, "x("), NULL),
                  CKIT_OK);
    cr_expect_eq(ckit_update(a->role, 1,
                             &(ckit_change){.key = key, .value = ckit_string(kit, NULL), .ttl = 0}),
                 CKIT_INVALID);
    expect_text(ckit_last_error(kit)->message, "a string is required");
    expect_text(ask(a, "k")->added, "k=1");
}

Test(terms, a_failure_that_the_caller_has_dealt_with_refuses_nothing)
{
    struct body *a = worker("A", NULL, "dig");

    cr_assert_null(ckit_parse(kit, "x("));
    cr_assert_neq(ckit_last_error(kit)->status, CKIT_OK);
    goal(a, "dig", 0);
    settle();
    cr_assert_null(ckit_parse(kit, "x("));
    assert_ok(ckit_forget(a->role, term("k")));
    cr_assert_null(ckit_parse(kit, "x("));
    assert_ok(ckit_finish(a->role, a->last.id, CKIT_FAILED, NULL, "no result"));
}
