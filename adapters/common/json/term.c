/* Terms as JSON. Their text is known to be UTF-8. */
#include "term.h"

json_t *with_item(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *with(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new_nocheck(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *parts_to_json(const ckit_term *term, json_form_fn form, void *context)
{
    json_t *array = json_array();
    for (size_t i = 0; i < ckit_arity(term); i++)
        array = with_item(array, term_to_json_by(ckit_arg(term, i), form, context));
    return array;
}

json_t *term_to_json_by(const ckit_term *term, json_form_fn form, void *context)
{
    switch (ckit_kind_of(term)) {
    case CKIT_BOOL:
        return json_boolean(ckit_as_bool(term));
    case CKIT_INT:
        return json_integer(ckit_as_int(term));
    case CKIT_FLOAT:
        return json_real(ckit_as_float(term));
    case CKIT_STRING:
        return json_string_nocheck(ckit_name(term));
    case CKIT_LIST:
        return parts_to_json(term, form, context);
    default:
        return form(term, context);
    }
}

static json_t *protocol_form(const ckit_term *term, void *context)
{
    (void)context;
    return ckit_kind_of(term) == CKIT_VARIABLE ? json_pack("{ss}", "var", ckit_name(term))
                                               : named_term_to_json(term);
}

json_t *term_to_json(const ckit_term *term)
{
    return term_to_json_by(term, protocol_form, NULL);
}

json_t *named_term_to_json(const ckit_term *term)
{
    json_t *object = with(json_object(), "name", json_string_nocheck(ckit_name(term)));
    return with(object, "args", parts_to_json(term, protocol_form, NULL));
}
