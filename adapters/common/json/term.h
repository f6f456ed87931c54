/* Terms as JSON. Each function returns a new reference, or NULL if any part could not be made. */
#ifndef JSON_TERM_H
#define JSON_TERM_H

#include <ckit/term.h>
#include <jansson.h>

/* Gives the JSON for a variable, a compound or an operator, which JSON has no form for. */
typedef json_t *(*json_form_fn)(const ckit_term *term, void *context);

json_t *term_to_json_by(const ckit_term *term, json_form_fn form, void *context);

/* In the protocol's form: {"var":"x"} and {"name":"at","args":[3]}. */
json_t *term_to_json(const ckit_term *term);
/* The same, but with `name` and `args` even for a word. */
json_t *named_term_to_json(const ckit_term *term);

/* Each takes both references, and returns the container. It fails, and releases them, if either is
 * NULL. So a failure anywhere makes the whole result NULL, and nothing leaks. */
json_t *with_item(json_t *array, json_t *item);
json_t *with(json_t *object, const char *key, json_t *value);

#endif
