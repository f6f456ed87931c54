/* Inside an object or a list, a string is never parsed. So `p(1)` and `p("1")` stay apart, and so
 * do `p(?x)` and `p("?x")`. */
#include "decode.h"

#include "params.h"

#include <stdlib.h>
#include <string.h>

typedef struct decoder {
    ckit_call *call;
    ckit *kit;
    const char *name;
} decoder;

static const ckit_term *decode(const decoder *reader, const json_t *json, int depth);

static const ckit_term *refuse(const decoder *reader, const char *mistake)
{
    params_mistake(reader->call, reader->name, "%s", mistake);
    return NULL;
}

/* For what the kit has just made, or failed to. */
static const ckit_term *checked(const decoder *reader, const ckit_term *term)
{
    return term ? term : refuse(reader, ckit_last_error(reader->kit)->message);
}

/* A compound, or with no name a list. */
static const ckit_term *decode_items(const decoder *reader, const char *name, const json_t *array,
                                     int depth)
{
    size_t count = json_array_size(array), made = 0;
    const ckit_term **items = malloc((count + 1) * sizeof *items), *term = NULL;
    if (!items)
        return refuse(reader, "out of memory");
    while (made < count && (items[made] = decode(reader, json_array_get(array, made), depth + 1)))
        made++;
    if (made == count)
        term = checked(reader, name ? ckit_compound(reader->kit, name, count, items)
                                    : ckit_list(reader->kit, count, items));
    free(items);
    return term;
}

static const ckit_term *decode_variable(const decoder *reader, const json_t *object)
{
    const char *name = json_string_value(json_object_get(object, "var"));
    const ckit_term *variable = NULL;
    char text[256];

    params_check_keys(reader->call, reader->name, object, "var");
    if (name && snprintf(text, sizeof text, *name ? "?%s" : "_%s", name) < (int)sizeof text)
        variable = ckit_parse(reader->kit, text);
    if (variable && ckit_kind_of(variable) == CKIT_VARIABLE)
        return variable;
    return refuse(reader, "a variable is {\"var\":\"x\"}, with a word, or with \"\" for anything");
}

static const ckit_term *decode_compound(const decoder *reader, const json_t *object, int depth)
{
    const char *name = json_string_value(json_object_get(object, "name"));
    const json_t *args = member_of(object, "args");
    if (!name || (args && !json_is_array(args)))
        return refuse(reader, "an object must be a term, such as {\"name\":\"at\",\"args\":[3]}");
    return decode_items(reader, name, args, depth);
}

static const ckit_term *decode_object(const decoder *reader, const json_t *object, int depth)
{
    if (json_object_get(object, "var"))
        return decode_variable(reader, object);
    const ckit_term *term = decode_compound(reader, object, depth);
    params_check_keys(reader->call, reader->name, object, "name args");
    return term;
}

static const ckit_term *decode(const decoder *reader, const json_t *json, int depth)
{
    if (depth > CKIT_MAX_TERM_DEPTH) {
        params_mistake(reader->call, reader->name, "a term can be nested at most %d deep",
                       CKIT_MAX_TERM_DEPTH);
        return NULL;
    }
    switch (json_typeof(json)) {
    case JSON_OBJECT:
        return decode_object(reader, json, depth);
    case JSON_ARRAY:
        return decode_items(reader, NULL, json, depth);
    case JSON_STRING:
        return checked(reader, ckit_string(reader->kit, json_string_value(json)));
    case JSON_INTEGER:
        return checked(reader, ckit_int(reader->kit, json_integer_value(json)));
    case JSON_REAL:
        return checked(reader, ckit_float(reader->kit, json_real_value(json)));
    case JSON_NULL:
        return refuse(reader, "a term cannot have null in it");
    default:
        return checked(reader, ckit_bool(reader->kit, json_is_true(json)));
    }
}

const ckit_term *decode_value(ckit_call *call, const char *name, const json_t *json)
{
    return json ? decode(&(decoder){call, call->protocol->kit, name}, json, 0) : NULL;
}

const ckit_term *decode_term(ckit_call *call, const char *name, const json_t *json)
{
    if (!json_is_string(json))
        return decode_value(call, name, json);
    ckit *kit = call->protocol->kit;
    const ckit_term *term = ckit_parse(kit, json_string_value(json));
    if (!term)
        params_mistake(call, name, "at byte %zu of \"%.48s\": %s", ckit_last_error(kit)->offset,
                       json_string_value(json), ckit_last_error(kit)->message);
    return term;
}

/* ---- Facts ---- */

static void decode_key(ckit_call *call, const char *name, const json_t *json, ckit_change *change)
{
    const ckit_term *term = decode_term(call, name, json);
    bool has_value = term && change->value && ckit_kind_of(term) == CKIT_OPERATOR &&
                     strcmp(ckit_name(term), "=") == 0;
    change->key = has_value ? ckit_arg(term, 0) : term;
    if (has_value)
        change->value = ckit_arg(term, 1);
}

void decode_change(ckit_call *call, const char *name, const json_t *json, ckit_change *change)
{
    if (!json_is_object(json)) {
        decode_key(call, name, json, change);
        return;
    }
    const json_t *fact = member_of(json, "fact"), *value = member_of(json, "value");
    const json_t *ttl = member_of(json, "ttl"), *forget = member_of(json, "forget");
    params_check_keys(call, name, json,
                      fact ? "fact value ttl forget" : "name args value ttl forget sources");
    if (fact)
        decode_key(call, name, fact, change);
    else
        change->key = decode_compound(&(decoder){call, call->protocol->kit, name}, json, 0);
    if (forget && !json_is_boolean(forget))
        params_mistake(call, name, "`forget` is true or false");
    if (json_is_true(forget))
        change->value = NULL;
    if (change->value)
        params_check_value(call, name, json);
    if (value && change->value)
        change->value = decode_value(call, name, value);
    if (ttl)
        change->ttl = params_as_duration(call, name, ttl);
}
