/* What domain and problem files have in common: the frame of sections, and typed lists. */
#include "language/definition.h"

#include <stdio.h>
#include <string.h>

#define SUPPORTED ":strips, :typing, :equality and :negative-preconditions"

/* ---- Requirements ---- */

void fail_unsupported(pool *memory, position at, const char *what, const char *requirement)
{
    pool_fail(memory, CKIT_PDDL_UNSUPPORTED, at,
              "%s needs the unsupported requirement %s; the supported ones are " SUPPORTED, what,
              requirement);
}

void refuse_unsupported(pool *memory, const node *keyword)
{
    static const struct {
        const char *requirement, *keywords[12];
    } features[] = {
        {":disjunctive-preconditions", {"or", "imply"}},
        {":existential-preconditions", {"exists"}},
        {":universal-preconditions or :conditional-effects", {"forall"}},
        {":conditional-effects", {"when"}},
        {":numeric-fluents or :action-costs", {":functions", ":metric", "increase"}},
        {":numeric-fluents",
         {"decrease", "assign", "scale-up", "scale-down", "<", "<=", ">", ">="}},
        {":durative-actions", {":durative-action"}},
        {":derived-predicates", {":derived", ":axiom"}},
        {":constraints", {":constraints"}},
        {":preferences", {"preference"}},
        {":time", {":process", ":event"}},
        {":non-deterministic", {"oneof"}},
        {":probabilistic-effects", {"probabilistic"}},
        {":hierarchy", {":task", ":method", ":htn"}},
    };
    for (size_t i = 0; i < sizeof features / sizeof *features; i++)
        for (const char *const *word = features[i].keywords; *word; word++)
            if (is_word(keyword, *word)) {
                char quoted[32];
                snprintf(quoted, sizeof quoted, "\"%s\"", *word);
                fail_unsupported(memory, keyword->at, quoted, features[i].requirement);
            }
}

/* What is supported can be used without being declared, as many published files do. */
static void check_requirements(pool *memory, const node *section)
{
    for (const node *item = section->first->next; item; item = item->next) {
        if (!item->word || item->word[0] != ':')
            fail_expecting(memory, item, section, "a requirement, such as :strips");
        if (!is_word(item, ":strips") && !is_word(item, ":typing") && !is_word(item, ":equality") &&
            !is_word(item, ":negative-preconditions"))
            pool_fail(memory, CKIT_PDDL_UNSUPPORTED, item->at,
                      "unsupported requirement %.60s; the supported ones are " SUPPORTED,
                      item->word);
    }
}

/* ---- Sections ---- */

definition definition_open(pool *memory, ckit_pddl_source source, const char *kind)
{
    char header[32], frame[64];
    snprintf(header, sizeof header, "(%s NAME)", kind);
    snprintf(frame, sizeof frame, "(define %s ...)", header);

    const node *whole = syntax_read(memory, source);
    if (is_headed(whole, "in-package")) /* the first competitions' files were also Lisp */
        whole = whole->next;
    if (!whole)
        pool_fail(memory, CKIT_PDDL_INVALID, (position){1, 1}, "the file is empty; expected %s",
                  frame);
    if (!is_headed(whole, "define"))
        fail_expecting(memory, whole, NULL, frame);
    if (whole->next)
        fail_expecting(memory, whole->next, NULL,
                       "the end of the file, since (define ...) is over");

    const node *title = whole->first->next;
    if (!is_headed(title, kind))
        fail_expecting(memory, title, whole, header);
    const node *name = expect_name(memory, title->first->next, title, "a name");
    expect_end(memory, name);
    for (const node *section = title->next; section; section = section->next)
        if (is_headed(section, ":requirements"))
            check_requirements(memory, section);
    return (definition){whole, name->word, title->next};
}

static bool is_known(const node *section, const section_kind *kinds)
{
    while (kinds->keyword && !is_headed(section, kinds->keyword))
        kinds++;
    return kinds->keyword || is_headed(section, ":requirements");
}

void definition_read(pool *memory, const definition *opened, const section_kind *kinds,
                     const char *expected, void *reader)
{
    for (const node *section = opened->sections; section; section = section->next) {
        if (is_known(section, kinds))
            continue;
        refuse_unsupported(memory, section->first);
        fail_expecting(memory, section, NULL, expected);
    }
    for (const section_kind *kind = kinds; kind->keyword; kind++)
        for (const node *section = opened->sections; section; section = section->next)
            if (kind->read && is_headed(section, kind->keyword))
                kind->read(reader, section);
}

/* ---- Typed lists ---- */

static bool is_dash(const node *tested)
{
    return tested->word && tested->word[0] == '-';
}

/* Looks ahead for the type of the items that start at `rest`. Some files write `?x -block`. */
static void find_group_type(pool *memory, typed_list *walk)
{
    const node *dash = walk->rest;
    walk->type = (node){.word = "object", .spelling = "object", .at = dash->at};
    while (dash && !is_dash(dash))
        dash = dash->next;
    walk->dash = dash;
    if (!dash)
        return;
    if (dash->word[1])
        walk->type = (node){dash->word + 1, dash->spelling + 1, NULL, dash->next, dash->at};
    else if (dash->next)
        walk->type = *dash->next;
    else
        pool_fail(memory, CKIT_PDDL_INVALID, dash->at, "a type is missing after this \"-\"");
}

bool typed_list_next(pool *memory, typed_list *walk)
{
    if (!walk->item && walk->rest)
        find_group_type(memory, walk);
    while (walk->rest && walk->rest == walk->dash) {
        walk->rest = walk->type.next;
        if (walk->rest)
            find_group_type(memory, walk);
    }
    walk->item = walk->rest;
    if (walk->rest)
        walk->rest = walk->rest->next;
    return walk->item != NULL;
}

uint32_t find_type(pool *memory, const ckit_pddl_domain *domain, const node *name)
{
    uint32_t type = symbols_find(&domain->types, expect_name(memory, name, name, "a type")->word);
    if (type == NONE)
        pool_fail(memory, CKIT_PDDL_INVALID, name->at,
                  "unknown type \"%.60s\"; declare it in the domain's :types", name->spelling);
    return type;
}

/* Problems often list the domain's constants again, so a repeat is a mistake only if it differs. */
void declare_object(pool *memory, const ckit_pddl_domain *domain, const node *name,
                    const node *type_name, symbols *objects)
{
    expect_name(memory, name, name, "the name of an object");
    uint32_t type = find_type(memory, domain, type_name);
    uint32_t earlier = symbols_find(objects, name->word);
    if (earlier == NONE)
        symbols_add(memory, objects,
                    (symbol){.name = name->word, .spelling = name->spelling, .type = type});
    else if (objects->items[earlier].type != type)
        pool_fail(memory, CKIT_PDDL_INVALID, name->at,
                  "\"%.60s\" is already of type %.60s; give it one type", name->spelling,
                  domain->types.items[objects->items[earlier].type].name);
}

void read_objects(pool *memory, const ckit_pddl_domain *domain, const node *section,
                  symbols *objects)
{
    for (typed_list walk = {.rest = section->first->next}; typed_list_next(memory, &walk);)
        declare_object(memory, domain, walk.item, &walk.type, objects);
}
