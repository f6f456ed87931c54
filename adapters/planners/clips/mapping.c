/* Reads and checks the mapping block: `facts`, `tasks`, `messages` and `actions`. */
#include "rulebook.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

enum { MAX_PARAMETERS = 9 }; /* CLIPS spells a count of arguments with one digit */

static const char *const action_keys[] = {[VERB_DO] = "do",
                                          [VERB_DESIRE] = "desire",
                                          [VERB_CANCEL] = "cancel",
                                          [VERB_ACTUATORS] = "actuators",
                                          [VERB_SENSE] = "sense",
                                          [VERB_ASK] = "ask",
                                          [VERB_TELL] = "tell",
                                          [VERB_FORGET] = "forget",
                                          [VERB_SEND] = "send",
                                          [VERB_SLEEP] = "sleep",
                                          [VERB_PROGRESS] = "progress",
                                          [VERB_FINISH] = "finish",
                                          [VERB_JOIN] = "join",
                                          [VERB_LEAVE] = "leave",
                                          [VERBS] = "to",
                                          "priority",
                                          "actuator",
                                          "timeout",
                                          "once",
                                          "wait",
                                          NULL};

typedef struct reader {
    rulebook *book;
    ckit_mission *mission;
    ckit *kit;
    mapping **end;
    unsigned count;
} reader;

/* Reports, and is false. */
#define REFUSE(in, node, ...) (ckit_mission_error((in)->mission, node, __VA_ARGS__), false)

static const char *keep_term(const reader *in, const ckit_term *term)
{
    return term ? rulebook_format(in->book, "%s", ckit_text(in->kit, term)) : NULL;
}

static bool has_variable(const ckit_term *term, const char *name)
{
    if (term && ckit_kind_of(term) == CKIT_VARIABLE)
        return strcmp(ckit_name(term), name) == 0;
    for (size_t i = 0; term && i < ckit_arity(term); i++)
        if (has_variable(ckit_arg(term, i), name))
            return true;
    return false;
}

/* Whether `binder` has every variable of `term`. `?self` always has a value. */
static bool check_bound(const reader *in, const ckit_config *node, const ckit_term *term,
                        const ckit_term *binder)
{
    if (ckit_kind_of(term) == CKIT_VARIABLE && strcmp(ckit_name(term), "self") != 0 &&
        (!*ckit_name(term) || !has_variable(binder, ckit_name(term))))
        return REFUSE(in, node, "%s has no value here; use a variable of the key, or ?self",
                      ckit_text(in->kit, term));
    for (size_t i = 0; i < ckit_arity(term); i++)
        if (!check_bound(in, node, ckit_arg(term, i), binder))
            return false;
    return true;
}

/* The variables that a condition binds, once those of `given` and `?self` have values. */
static const ckit_term *check_condition(const reader *in, const ckit_config *node,
                                        const ckit_term *condition, const ckit_term *given)
{
    for (size_t i = 0; i <= (given ? ckit_arity(given) : 0); i++) {
        const ckit_term *variable = i > 0 ? ckit_arg(given, i - 1) : ckit_parse(in->kit, "?self");
        const ckit_term *binding[] = {variable, ckit_string(in->kit, "value")};
        condition = ckit_substitute(in->kit, condition, ckit_list(in->kit, 2, binding));
    }
    const ckit_term *variables = ckit_condition_variables(in->kit, condition);
    if (!variables)
        ckit_mission_error(in->mission, node, "%s", ckit_last_error(in->kit)->message);
    return variables;
}

/* ---- The CLIPS side ---- */

static const ckit_term *list_variables(const reader *in, const ckit_config *node, const char *at)
{
    const ckit_term *found[CKIT_MAX_VARIABLES], *list = ckit_list(in->kit, 0, NULL);
    size_t count = 0;
    for (lexeme token; (token = scan_next(&at)).length > 0;) {
        lexeme name = lexeme_variable(token);
        if (name.length == 0)
            continue;
        const char *text = rulebook_format(in->book, "?%.*s", name.length, name.text);
        const ckit_term *variable = text ? ckit_parse(in->kit, text) : NULL;
        if (variable && has_variable(list, ckit_name(variable)))
            continue;
        if (!variable || ckit_kind_of(variable) != CKIT_VARIABLE || count == CKIT_MAX_VARIABLES) {
            ckit_mission_error(in->mission, node,
                               "cannot use ?%.*s: there can be %d variables, named with letters, "
                               "digits and _",
                               name.length, name.text, CKIT_MAX_VARIABLES);
            return NULL;
        }
        found[count++] = variable;
        list = ckit_list(in->kit, count, found);
    }
    return list;
}

static bool is_one_form(const char *text, form *found)
{
    return text && scan_form(&text, found) && found->closed && found->depth > 0 &&
           found->depth <= CKIT_MAX_CLIPS_DEPTH && scan_next(&text).length == 0;
}

/* Returns the list of its variables. */
static const ckit_term *read_form(const reader *in, const ckit_config *node, const char *text,
                                  mapping *read)
{
    form found;
    if (!is_one_form(text, &found)) {
        ckit_mission_error(in->mission, node,
                           "expected one CLIPS pattern in brackets, such as (fire ?place)");
        return NULL;
    }
    const ckit_term *variables = list_variables(in, node, text);
    read->clips = rulebook_format(in->book, "%.*s", (int)(found.end - found.begin), found.begin);
    read->variables = keep_term(in, variables);
    return read->clips && read->variables ? variables : NULL;
}

static bool read_fact(const reader *in, const ckit_config *node, const ckit_term *binder,
                      mapping *read)
{
    const ckit_term *variables = node ? read_form(in, node, ckit_config_text(node), read) : NULL;
    return variables && check_bound(in, node, variables, binder);
}

/* ---- Into the rule base ---- */

static const ckit_term *read_key(const reader *in, const ckit_config *key, mapping *read)
{
    const ckit_term *term = ckit_config_term(in->mission, key);
    read->term = keep_term(in, term);
    return read->term ? term : NULL;
}

static bool read_belief(const reader *in, const ckit_config *key, mapping *read)
{
    const ckit_term *condition = read_key(in, key, read);
    const ckit_term *variables = condition ? check_condition(in, key, condition, NULL) : NULL;
    read->skips_false = condition && ckit_kind_of(condition) != CKIT_OPERATOR;
    return variables && read_fact(in, read->node, variables, read);
}

static bool check_task(const reader *in, const ckit_config *node, const ckit_term *task)
{
    return ckit_kind_of(task) == CKIT_STRING || ckit_kind_of(task) == CKIT_COMPOUND ||
           REFUSE(in, node,
                  "\"%s\" is not a task; write a name, or a pattern such as douse(?place)",
                  ckit_config_text(node));
}

static void read_offer(ckit_mission *mission, const ckit_config *node, ckit_offer_options *offer)
{
    static const char *const keys[] = {"fact", "together", "price", "stop_limit", NULL};
    ckit_config_map(mission, node, keys);
    ckit_config_bool(mission, ckit_config_get(node, "together"), &offer->together);
    ckit_config_duration(mission, ckit_config_get(node, "stop_limit"), &offer->stop_limit);
    if (ckit_config_number(mission, ckit_config_get(node, "price"), -DBL_MAX, &offer->price))
        offer->pricing = CKIT_PRICE_FIXED;
}

static bool read_task(const reader *in, const ckit_config *key, mapping *read)
{
    const ckit_term *pattern = read_key(in, key, read);
    if (!pattern || !check_task(in, key, pattern))
        return false;
    ckit_mission_declare(in->mission, pattern);
    if (ckit_config_kind_of(read->node) != CKIT_CONFIG_MAP)
        return read_fact(in, read->node, pattern, read);
    read_offer(in->mission, read->node, &read->offer);
    return read_fact(in, ckit_config_require(in->mission, read->node, "fact"), pattern, read);
}

static bool read_message(const reader *in, const ckit_config *key, mapping *read)
{
    const ckit_term *known[] = {read_key(in, key, read), ckit_parse(in->kit, "?from")};
    if (known[0] && ckit_kind_of(known[0]) == CKIT_OPERATOR)
        return REFUSE(in, key, "a message is matched by a pattern, and not by a condition");
    return known[0] && read_fact(in, read->node, ckit_list(in->kit, 2, known), read);
}

/* ---- Out of the rule base ---- */

/* A variable or a constant, as the term that a rule's argument would become. */
static const ckit_term *read_parameter(const reader *in, lexeme token)
{
    const char *text = rulebook_format(in->book, "%.*s", token.length, token.text);
    if (!text || strchr("($&|~", *text) || lexeme_is(token, "?") || strncmp(text, "?*", 2) == 0)
        return NULL;
    if (lexeme_is(token, "TRUE") || lexeme_is(token, "FALSE"))
        return ckit_bool(in->kit, *text == 'T');
    const ckit_term *term = ckit_parse(in->kit, text);
    if (*text == '?' || *text == '"' ||
        (term && (ckit_kind_of(term) == CKIT_INT || ckit_kind_of(term) == CKIT_FLOAT)))
        return term;
    return ckit_string(in->kit, text);
}

/* The list of what follows a call's function, or NULL if that is not as it must be. */
static const ckit_term *list_parameters(const reader *in, const form *call, size_t variable_count)
{
    const ckit_term *found[MAX_PARAMETERS];
    size_t count = 0;
    const char *at = call->name.text;
    for (lexeme token; !lexeme_is(token = scan_next(&at), ")"); count++) {
        if (count == MAX_PARAMETERS || !(found[count] = read_parameter(in, token)))
            return NULL;
        variable_count -= ckit_kind_of(found[count]) == CKIT_VARIABLE;
    }
    return variable_count == 0 ? ckit_list(in->kit, count, found) : NULL;
}

static bool covers(const ckit_term *earlier, const ckit_term *later)
{
    for (size_t i = 0; i < ckit_arity(earlier) && i < ckit_arity(later); i++)
        if (ckit_kind_of(ckit_arg(earlier, i)) != CKIT_VARIABLE &&
            ckit_compare(ckit_arg(earlier, i), ckit_arg(later, i)) != 0)
            return false;
    return ckit_arity(earlier) == ckit_arity(later);
}

/* The last entry for a function has the range of arguments of them all. */
static void join_earlier_calls(const reader *in, const ckit_config *key,
                               const ckit_term *parameters, mapping *read)
{
    read->arity[0] = read->arity[1] = (char)('0' + ckit_arity(parameters));
    for (const mapping *other = in->book->mappings; other; other = other->next) {
        if (!other->called || strcmp(other->called, read->called) != 0)
            continue;
        const ckit_term *earlier = ckit_parse(in->kit, other->parameters);
        if (earlier && covers(earlier, parameters))
            ckit_mission_error(in->mission, key,
                               "this call is mapped already, by %s; put the narrower one first",
                               other->clips);
        if (other->arity[0] < read->arity[0])
            read->arity[0] = other->arity[0];
        if (other->arity[1] > read->arity[1])
            read->arity[1] = other->arity[1];
    }
}

/* Returns the list of its variables. */
static const ckit_term *read_call(const reader *in, const ckit_config *key, mapping *read)
{
    const char *text = ckit_config_text(key);
    form call;
    if (is_one_form(text, &call) && lexeme_is(call.head, "assert")) {
        text =
            rulebook_format(in->book, "%.*s", (int)(call.end - 1 - call.name.text), call.name.text);
        return read_form(in, key, text, read);
    }
    const ckit_term *variables = read_form(in, key, text, read);
    if (!variables)
        return NULL;
    const ckit_term *parameters = strchr("()?$\"", *call.head.text)
                                      ? NULL
                                      : list_parameters(in, &call, ckit_arity(variables));
    if (!parameters) {
        ckit_mission_error(in->mission, key,
                           "expected a function with up to %d constants and different variables, "
                           "such as (act douse ?place), or (assert PATTERN)",
                           MAX_PARAMETERS);
        return NULL;
    }
    if (!(read->parameters = keep_term(in, parameters)) ||
        !(read->called = rulebook_format(in->book, "%.*s", call.head.length, call.head.text)))
        return NULL;
    join_earlier_calls(in, key, parameters, read);
    return variables;
}

/* Returns the node of the verb's object. */
static const ckit_config *read_verb(const reader *in, mapping *read)
{
    if (ckit_config_kind_of(read->node) != CKIT_CONFIG_MAP)
        return read->node;
    ckit_config_map(in->mission, read->node, action_keys);
    const ckit_config *object = NULL;
    size_t count = 0;
    for (verb each = 0; each < VERBS; each++) {
        const ckit_config *found = ckit_config_get(read->node, action_keys[each]);
        if (found) {
            object = found;
            read->verb = each;
            count++;
        }
    }
    if (count == 1)
        return object;
    ckit_mission_error(
        in->mission, read->node,
        "an action has one verb: do, desire, cancel, actuators, sense, ask, tell, forget, "
        "send, sleep, progress, finish, join or leave");
    return NULL;
}

static bool read_object(const reader *in, const ckit_config *node, const ckit_term *parameters,
                        mapping *read)
{
    ckit_time duration;
    bool is_duration = read->verb == VERB_SLEEP && ckit_config_text(node) &&
                       ckit_parse_duration(ckit_config_text(node), &duration);
    const ckit_term *term = is_duration ? ckit_float(in->kit, (double)duration / 1e9)
                                        : ckit_config_term(in->mission, node);
    if (!(read->term = keep_term(in, term)))
        return false;
    if (read->verb == VERB_SENSE && !(ckit_kind_of(term) == CKIT_BOOL && ckit_as_bool(term)))
        return REFUSE(in, node, "write `sense: true`; it brings all the mapped facts up to date");
    if (read->verb == VERB_ASK)
        return check_condition(in, node, term, parameters);
    if (read->verb == VERB_FORGET || read->verb == VERB_CANCEL)
        return true; /* a pattern, which may leave variables open */
    if (read->verb == VERB_SLEEP && !is_duration && ckit_kind_of(term) != CKIT_VARIABLE)
        return REFUSE(in, node, "expected a duration such as 250ms, or a variable with seconds");
    if (read->verb <= VERB_ACTUATORS && ckit_kind_of(term) != CKIT_VARIABLE &&
        !check_task(in, node, term))
        return false;
    return check_bound(in, node, term, parameters);
}

/* An option that is a constant of one kind, or a variable. */
static const char *read_option(const reader *in, const ckit_config *node, ckit_kind kind,
                               const ckit_term *parameters)
{
    const ckit_term *term = ckit_config_term(in->mission, node);
    if (term && ckit_kind_of(term) != kind && ckit_kind_of(term) != CKIT_VARIABLE)
        ckit_mission_error(in->mission, node, "expected %s, or a variable",
                           kind == CKIT_INT ? "an integer" : "a name");
    return term && check_bound(in, node, term, parameters) ? keep_term(in, term) : NULL;
}

static void check_options_fit(const reader *in, const mapping *read)
{
    for (const char *const *key = action_keys + VERBS; *key; key++) {
        bool is_address = key == action_keys + VERBS;
        const ckit_config *option = ckit_config_get(read->node, *key);
        if (option && (is_address ? read->verb != VERB_SEND : read->verb > VERB_DESIRE))
            ckit_mission_error(in->mission, option, "`%s` goes with %s, and not with `%s`", *key,
                               is_address ? "`send`" : "`do` or `desire`", action_keys[read->verb]);
    }
}

static bool read_action(const reader *in, const ckit_config *key, mapping *read)
{
    const ckit_term *parameters = read_call(in, key, read);
    const ckit_config *object = read_verb(in, read), *node = read->node;
    if (!parameters || !object || !read_object(in, object, parameters, read))
        return false;
    check_options_fit(in, read);
    read->waits = true;
    read->priority = read_option(in, ckit_config_get(node, "priority"), CKIT_INT, parameters);
    read->actuator = read_option(in, ckit_config_get(node, "actuator"), CKIT_STRING, parameters);
    ckit_config_duration(in->mission, ckit_config_get(node, "timeout"), &read->act.timeout);
    ckit_config_bool(in->mission, ckit_config_get(node, "once"), &read->act.once);
    ckit_config_bool(in->mission, ckit_config_get(node, "wait"), &read->waits);
    if (read->verb == VERB_SEND)
        read->to =
            read_option(in, ckit_config_require(in->mission, node, "to"), CKIT_STRING, parameters);
    return true;
}

/* ---- The block ---- */

static bool read_section(reader *in, const ckit_config *section, mapping_kind kind)
{
    static bool (*const readers[])(const reader *, const ckit_config *, mapping *) = {
        [MAP_BELIEF] = read_belief,
        [MAP_TASK] = read_task,
        [MAP_MESSAGE] = read_message,
        [MAP_ACTION] = read_action,
    };
    if (!ckit_config_map(in->mission, section, NULL))
        return !section;
    bool sound = true;
    for (size_t i = 0; i < ckit_config_count(section); i++) {
        mapping *read = rulebook_allocate(in->book, sizeof *read);
        if (!read)
            return false;
        *read = (mapping){.kind = kind, .node = ckit_config_item(section, i)};
        snprintf(read->function, sizeof read->function, "ckit-mapping-%u", ++in->count);
        sound &= readers[kind](in, ckit_config_key(section, i), read);
        *in->end = read;
        in->end = &read->next;
    }
    return sound;
}

bool mapping_read_all(rulebook *book, const ckit_config *planner)
{
    static const char *const sections[] = {
        [MAP_BELIEF] = "facts",
        [MAP_TASK] = "tasks",
        [MAP_MESSAGE] = "messages",
        [MAP_ACTION] = "actions",
    };
    reader in = {book, book->mission, ckit_mission_kit(book->mission), &book->mappings, 0};
    bool sound = true;
    for (mapping_kind kind = 0; kind <= MAP_ACTION; kind++)
        sound &= read_section(&in, ckit_config_get(planner, sections[kind]), kind);
    return sound;
}
