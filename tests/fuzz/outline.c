/* Reads the input as recipes and as strategies, and runs with whichever it is. A refusal must say
 * where the mistake is, and the simulator must find no rule broken. */
#include <ckit/agreements.h>
#include <ckit/partner.h>
#include <stdlib.h>
#include <string.h>

static const char domain[] =
    "(define (domain d) (:predicates (lit ?x))"
    " (:action light :parameters (?x) :precondition (and) :effect (lit ?x)))";

static void set_to_work(ckit *kit, ckit_role *role, const char *task, const ckit_error *error)
{
    if (role)
        ckit_goal(role, ckit_parse(kit, task), NULL, NULL, NULL);
    else if (strncmp(error->message, "input:", strlen("input:")) != 0)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    ckit *kit = ckit_sim_create(&(ckit_sim_options){.check = true});
    ckit_agent *a = ckit_agent_create(kit, "A", NULL), *b = ckit_agent_create(kit, "B", NULL);
    ckit_agreements_options recipes = {.recipes = "input", .recipes_text = text};
    ckit_partner_options strategies = {
        .strategies = "input", .strategies_text = text, .domain_text = domain, .patience = 1};
    ckit_error error;

    set_to_work(kit, ckit_agreements_create(a, "B", &recipes, &error), "share(job)", &error);
    set_to_work(kit, ckit_agreements_create(b, "A", &recipes, &error), "intend(job)", &error);
    set_to_work(kit, ckit_partner_create(a, "B", &strategies, &error), "assist(job)", &error);
    if (ckit_run(kit, CKIT_MILLISECONDS(20)) != CKIT_OK)
        abort();
    ckit_destroy(kit);
    free(text);
    return 0;
}
