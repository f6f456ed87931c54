/* What loading says about a program that is wrong, or that needs what is not supported. */
#include "rehearsal.h"

#include <ckit/agentspeak.h>
#include <stdio.h>
#include <stdlib.h>

TestSuite(mistakes, .init = rehearsal_begin, .fini = rehearsal_end);

static char said[1 << 14];

static void collect(const ckit_diagnostic *diagnostic, void *context)
{
    size_t length = strlen(said);
    (void)context;
    snprintf(said + length, sizeof said - length, "%s:%u:%u: %s%s\n", diagnostic->file,
             diagnostic->line, diagnostic->column,
             diagnostic->severity == CKIT_WARNING ? "warning: " : "", diagnostic->message);
}

static bool loads(const char *text)
{
    said[0] = '\0';
    write_file("p.asl", text);
    ckit_agentspeak_program *program =
        ckit_agentspeak_load("p.asl",
                             &(ckit_agentspeak_load_options){
                                 .report = collect, .path = (const char *[]){"missions", NULL}},
                             NULL);
    bool loaded = program != NULL;
    ckit_agentspeak_free(program);
    return loaded;
}

static void assert_refused(const char *text, const char *message)
{
    cr_assert_not(loads(text), "%s", text);
    assert_has(said, message);
}

Test(mistakes, each_is_named_with_its_place)
{
    assert_refused("p(é, ).\nq.\n+!g <- a b.",
                   "p.asl:1:6: found `)`, but expected a term\np.asl:3:10: found `b`");
    assert_refused("+!g <- a;\r\n+!h <- b.", "p.asl:2:1: a plan begins here, inside another");
    assert_refused("p(\"open).", "p.asl:1:3: this quote is not closed");
    assert_refused("p(“a”).", "p.asl:1:3: `“` means nothing here");
    assert_refused("p(caf\xE9).", "p.asl:1:6: the byte 0xE9 is not UTF-8");
    assert_refused("+!g <- pick-up(a).", "p.asl:1:12: `-` subtracts; a name that has one needs");
    assert_refused("+!g <- a\n-b <- c.", "is a `.` or a `;` missing before it?");
    assert_refused("+!g <- .prnt(a).", "p.asl:1:8: there is no internal action `.prnt`");
    assert_refused("+!g <- .send(a).", "`.send` takes 3 to 5 arguments, and not 1");
    assert_refused("+!g : .wait(1).", "`.wait` cannot be part of a condition");
    assert_refused("p(math.sqr(2)).", "there is no function `math.sqr` of 1 argument");
}

Test(mistakes, what_is_not_supported_is_named)
{
    assert_refused("\nns::p.", "p.asl:2:3: namespaces (`::`) are not supported");
    assert_refused("+!g <: done <- a.", "goal conditions");
    assert_refused("+!g <- !h. { +!h. }", "sub-plans");
    assert_refused("{ begin dg(g) } +!g. { end }", "the directive `begin dg`");
    cr_assert(loads("+!g : my.test(X) <-\n .create_agent(b); Y = 1 + my.f(X)."));
    assert_has(said, "p.asl:1:7: warning: `my.test` is a Java class");
    assert_has(said, "p.asl:2:2: warning: the internal action `.create_agent` is not supported");
    assert_has(said, "warning: the function `my.f` is a Java class");
}

Test(mistakes, includes_are_followed)
{
    write_file("missions/lib.asl", "p.\nq(.");
    assert_refused("{ include(\"lib.asl\") }", "missions/lib.asl:2:3: ");
    assert_refused("{ include(\"none.asl\") }", "p.asl:1:3: cannot include \"none.asl\"");
    assert_refused("{ include(\"p.asl\") }", "it would include itself");
    write_file("missions/lib.asl", "p.");
    cr_assert(loads("{ include(\"lib.asl\") } q."), "%s", said);
}

Test(mistakes, deep_nesting_is_refused)
{
    enum { LENGTH = 200000 };
    const char *units[] = {"f(", "[", "{", "(", "1+"};
    char *text = calloc(1, LENGTH + sizeof "1).");
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        memcpy(text, "p(", sizeof "p(");
        for (size_t at = 2; at < LENGTH; at++)
            text[at] = units[i][at % strlen(units[i])];
        memcpy(text + LENGTH, "1).", sizeof "1).");
        assert_refused(text, "nested more than");
    }
    free(text);
}
