/* The variables of a file's terms: `?self`, and those that a condition or a pattern binds. */
#include "model.h"

#include <string.h>

static bool is_self(const ckit_term *variable)
{
    return strcmp(ckit_name(variable), "self") == 0;
}

const ckit_term *mission_self(ckit *kit, const char *name)
{
    const ckit_term *pair[] = {ckit_parse(kit, "?self"), ckit_string(kit, name)};
    return ckit_list(kit, COUNT_OF(pair), pair);
}

static bool binds(const ckit_term *binder, const char *name)
{
    if (!binder || ckit_is_ground(binder))
        return false;
    if (ckit_kind_of(binder) == CKIT_VARIABLE)
        return *name && strcmp(ckit_name(binder), name) == 0;
    for (size_t i = 0; i < ckit_arity(binder); i++)
        if (binds(ckit_arg(binder, i), name))
            return true;
    return false;
}

const ckit_term *mission_unbound(const ckit_term *term, const ckit_term *binder)
{
    if (ckit_kind_of(term) == CKIT_VARIABLE)
        return is_self(term) || binds(binder, ckit_name(term)) ? NULL : term;
    const ckit_term *found = NULL;
    for (size_t i = 0; !found && i < ckit_arity(term); i++)
        found = mission_unbound(ckit_arg(term, i), binder);
    return found;
}

static bool is_connective(const ckit_term *term)
{
    return ckit_kind_of(term) == CKIT_OPERATOR &&
           (strcmp(ckit_name(term), "and") == 0 || strcmp(ckit_name(term), "not") == 0);
}

/* The first part of the condition, at any depth, that passes the test; or NULL. */
static const ckit_term *find_part(const ckit_term *condition, bool (*test)(const ckit_term *))
{
    const ckit_term *found = NULL;
    if (!is_connective(condition))
        return test(condition) ? condition : NULL;
    for (size_t i = 0; !found && i < ckit_arity(condition); i++)
        found = find_part(ckit_arg(condition, i), test);
    return found;
}

static bool is_lone_variable(const ckit_term *part)
{
    return ckit_kind_of(part) == CKIT_VARIABLE && !is_self(part);
}

static bool could_read_a_fact(const ckit_term *part)
{
    return ckit_kind_of(part) != CKIT_OPERATOR || ckit_kind_of(ckit_arg(part, 0)) != CKIT_VARIABLE;
}

/* Mistakes that giving the variables values would hide. */
static bool check_parts(ckit_mission *mission, const ckit_config *node, const ckit_term *condition)
{
    const ckit_term *variable = find_part(condition, is_lone_variable);
    if (variable)
        ckit_mission_error(mission, node, "%s is a value, not a fact; write a fact pattern",
                           ckit_text(mission->kit, variable));
    else if (!find_part(condition, could_read_a_fact))
        ckit_mission_error(mission, node,
                           "`%s` mentions no fact, so it never changes; add a fact pattern",
                           ckit_text(mission->kit, condition));
    else
        return true;
    return false;
}

static bool orders_by_a_word(const ckit_term *part)
{
    return ckit_kind_of(part) == CKIT_OPERATOR && strchr("<>", *ckit_name(part)) &&
           ckit_kind_of(ckit_arg(part, 1)) == CKIT_STRING;
}

static void warn_of_bare_word(ckit_mission *mission, const ckit_config *node,
                              const ckit_term *condition)
{
    const ckit_term *part = find_part(condition, orders_by_a_word);
    if (!part || strchr(node->text, '"'))
        return;
    const char *word = ckit_name(ckit_arg(part, 1));
    ckit_mission_warning(
        mission, node,
        "`%s` compares with the word \"%s\", not with a fact; bind the fact first, "
        "as in `%s = ?limit and ...`, or put the word in quotes",
        ckit_text(mission->kit, part), word, word);
}

const ckit_term *mission_check_condition(ckit_mission *mission, const ckit_config *node,
                                         const ckit_term *binder)
{
    ckit *kit = mission->kit;
    const ckit_term *condition = ckit_config_term(mission, node);
    if (!condition || !check_parts(mission, node, condition))
        return NULL;
    warn_of_bare_word(mission, node, condition);
    /* Whether it is a condition does not depend on the values, so any will do. */
    condition = ckit_substitute(kit, condition, mission_self(kit, "self"));
    for (size_t i = 0; binder && i < ckit_arity(binder); i++) {
        const ckit_term *variable = ckit_arg(binder, i);
        const ckit_term *pair[] = {variable, ckit_string(kit, ckit_name(variable))};
        condition = ckit_substitute(kit, condition, ckit_list(kit, COUNT_OF(pair), pair));
    }
    const ckit_term *variables = ckit_condition_variables(kit, condition);
    if (!variables)
        mission_blame(mission, node, ckit_last_error(kit)->status);
    return variables;
}

const ckit_term *mission_read_named(ckit_mission *mission, const ckit_config *node,
                                    const char *what)
{
    const ckit_term *term = ckit_config_term(mission, node);
    if (!term || ckit_kind_of(term) == CKIT_STRING || ckit_kind_of(term) == CKIT_COMPOUND)
        return term;
    ckit_mission_error(mission, node, "\"%s\" is not a %s; write a name, or name(argument, ...)",
                       node->text, what);
    return NULL;
}

const char *mission_read_bare_name(ckit_mission *mission, const ckit_config *node, const char *what)
{
    const ckit_term *term = mission_read_named(mission, node, what);
    if (!term)
        return NULL;
    const char *name = ckit_name(term);
    if (ckit_arity(term) == 0)
        return mission_copy_text(mission, name, strlen(name));
    ckit_mission_error(mission, node, "this applies to every %s of one name; write only \"%s\"",
                       what, name);
    return NULL;
}

const ckit_term *mission_bound_term(ckit_mission *mission, const ckit_config *node,
                                    const ckit_term *bindings)
{
    return node ? ckit_substitute(mission->kit, ckit_config_term(mission, node), bindings) : NULL;
}
