/* Runs missions whose planner has a PDDL domain, and reads their stories. */
#ifndef TESTS_PDDL_STORY_H
#define TESTS_PDDL_STORY_H

#include "session.h"

/* A place is entered by a road, unless it is shut. Flying needs no road, and an airfield. */
#define TRAVEL                                                                 \
    "(define (domain travel) (:types field - place)\n"                         \
    "  (:predicates (at ?p - place) (road ?a ?b - place) (shut ?p - place))\n" \
    "  (:action go :parameters (?a ?b - place)\n"                              \
    "    :precondition (and (at ?a) (road ?a ?b) (not (shut ?b)))\n"           \
    "    :effect (and (at ?b) (not (at ?a))))\n"                               \
    "  (:action fly :parameters (?a - place ?b - field)\n"                     \
    "    :precondition (at ?a) :effect (and (at ?b) (not (at ?a)))))"

/* The short way from a to d is by b, and the long one by x and y. */
#define MISSION(settings, actions)                                                           \
    "ckit: 1\n"                                                                              \
    "agents:\n"                                                                              \
    "  head:\n"                                                                              \
    "    members: [car]\n"                                                                   \
    "    planner: {pddl: {domain: d.pddl, " settings "}}\n"                                  \
    "  car:\n"                                                                               \
    "    facts: {at(a): true, 'road(a, b)': true, 'road(b, d)': true, 'road(a, x)': true,\n" \
    "            'road(b, x)': true, 'road(x, y)': true, 'road(y, d)': true}\n"              \
    "    actions: {" actions "}\n"

#define GO "go: {takes: 2s}"

static inline const char *run_with(const char *domain, const char *mission, const char *option)
{
    write_file("d.pddl", domain);
    write_file("m.yaml", mission);
    struct result result = CKIT("run", "m.yaml", option);
    assert_status(result, 0);
    cr_assert_str_empty(result.errors, "%s", result.errors);
    return result.output;
}

static inline const char *run(const char *mission)
{
    return run_with(TRAVEL, mission, "--check");
}

#define ASSERT_STORY(story, ...) assert_in_order(story, (const char *[]){__VA_ARGS__, NULL})

static inline void assert_in_order(const char *story, const char *const *parts)
{
    for (const char *rest = story; *parts; parts++) {
        rest = strstr(rest, *parts);
        cr_assert_not_null(rest, "no \"%s\" in its place in:\n%s", *parts, story);
        rest += strlen(*parts);
    }
}

#endif
