/* Terms from the protocol's JSON. */
#include "plumbing/builder.h"
#include "state.h"

static const ckit_term *term_from_json(ckit *kit, const json_t *value);

/* A list if `name` is NULL. */
static const ckit_term *gather(ckit *kit, const char *name, const json_t *array)
{
    builder parts = {0};

    for (size_t i = 0; i < json_array_size(array); i++)
        builder_add(&parts, term_from_json(kit, json_array_get(array, i)));
    return builder_finish(&parts, kit, name);
}

static const ckit_term *variable(ckit *kit, const char *name)
{
    char text[256];
    snprintf(text, sizeof text, "%c%s", *name ? '?' : '_', name);
    return ckit_parse(kit, text);
}

static const ckit_term *term_from_json(ckit *kit, const json_t *value)
{
    if (json_is_boolean(value))
        return ckit_bool(kit, json_is_true(value));
    if (json_is_integer(value))
        return ckit_int(kit, json_integer_value(value));
    if (json_is_real(value))
        return ckit_float(kit, json_real_value(value));
    if (json_is_string(value))
        return ckit_string(kit, json_string_value(value));
    if (json_is_array(value))
        return gather(kit, NULL, value);
    if (json_object_get(value, "var"))
        return variable(kit, string_in(value, "var"));
    if (json_object_get(value, "name"))
        return gather(kit, string_in(value, "name"), json_object_get(value, "args"));
    return NULL;
}

const char *text_of(struct console *console, const json_t *value)
{
    const ckit_term *term = term_from_json(console->kit, value);
    learn_term(console, term);
    return ckit_text(console->kit, term);
}

const char *string_in(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}
