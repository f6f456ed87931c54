/* Libraries and domains that are malformed. */
#include "lamps.h"

TestSuite(library, .fini = stage_close);

static const char *refusal(const char *strategies, const char *domain)
{
    static ckit_error error;
    stage_close();
    stage_open(NULL);
    ckit_partner_options options = {
        .strategies = "x.strategies", .strategies_text = strategies, .domain_text = domain};
    cr_assert_null(
        ckit_partner_create(ckit_agent_create(kit, "robot", NULL), "person", &options, &error),
        "%s", strategies);
    return error.message;
}

Test(library, a_mistake_has_its_file_line_and_cause)
{
    static const char *const cases[][3] = {
        {"", "x.strategies: ", "it has no strategy"},
        {"strategy a\n gaol lit(1)",
         "x.strategies:2:2: ", "unknown keyword gaol; use strategy, for"},
        {"state a\n goal lit(1)", ":2:2: ", "goal must come under a strategy"},
        {"strategy a\n goal lit(1", ":2:12: ", "expected"},
        {"strategy a", ":1:10: ", "needs from 1 to 256 goals"},
        {"strategy a\n goal lit(?x)", ":2:7: ", "its only variables can be ?self and ?person"},
        {"strategy a\n goal lit(1) and lit(2)", ":2:7: ", "expected one term"},
        {"strategy a\n goal 1", ":2:7: ", "1 is neither a fact nor a `state`"},
        {"strategy a\n goal lot(1)", ":2:7: ", "lot"},
        {"strategy a\n goal lit(1, 2)", ":2:7: ", "takes 1 argument"},
        {"strategy a\n goal lit(1)", ":2:7: ", "lit(1) could never be believed"},
        {"strategy a\n goal b\nstate b\n holds lit(?x)", ":2:7: ", "does not bind"},
        {"state b\n holds not lit(1)", ":2:8: ", "expected facts joined by `and`"},
        {"perceive 7", ":1:10: ", "expected one term, as in: perceive on(_, _)"},
        {"perceive lot(_)", ":1:10: ", "unknown predicate \"lot\""},
        {"perceive lit(_, _)", ":1:10: ", "takes 1 argument"},
        {"can lihgt(_)", ":1:5: the domain has no action \"lihgt\"", ""},
        {"helps lihgt", ":1:7: ", "no action \"lihgt\""},
        {"expects light(?person, _)", ":1:9: ", "takes 1 argument, but here it has 2"},
        {"can Light", ":1:5: ", "in lower case"},
        {"assume lot", ":1:8: ", "lot"},
        {"object object(a)\nobject lamp(b)", ":2:8: ", "lamp"},
        {LAMP_STATES "strategy a\n goal 1\nstrategy a\n goal 2",
         ":6:10: ", "line 4 has a strategy"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *message = refusal(cases[i][0], LAMPS);
        cr_expect(strstr(message, cases[i][1]) && strstr(message, cases[i][2]), "%s gives %s",
                  cases[i][0], message);
    }
    assert_has(refusal("strategy a", "(define (domain d)\n (:action))"), "domain:2:");
    assert_has(refusal("strategy a", NULL), "needs its strategies and a domain");
}

Test(library, a_typed_domain_takes_its_objects_from_the_library)
{
    static const char domain[] = "(define (domain d) (:types lamp) (:predicates (lit ?l - lamp)))";
    assert_has(refusal("perceive lit(_)\nstrategy a\n goal lit(Hall)", domain), ":3:7: ");
    ckit_partner_options options = {
        .strategies_text = "object lamp(Hall)\nperceive lit(_)\nstrategy a\n goal lit(Hall)",
        .domain_text = domain};
    cr_assert(ckit_partner_create(ckit_agent_find(kit, "robot"), "person", &options, NULL));
}
