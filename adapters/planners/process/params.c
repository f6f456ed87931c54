/* Reads a call's parameters, and says what is wrong with them. */
#include "params.h"

#include "decode.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#define LONGEST_SECONDS 9e9 /* about what a ckit_time holds */

void params_mistake(ckit_call *call, const char *name, const char *format, ...)
{
    ckit_error *mistake = &call->mistake;
    if (mistake->status != CKIT_OK)
        return;
    mistake->status = CKIT_INVALID;
    int used = snprintf(mistake->message, sizeof mistake->message, "`%.48s`: ", name);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(mistake->message + used, sizeof mistake->message - (size_t)used, format, arguments);
    va_end(arguments);
}

bool ckit_call_is_valid(ckit_call *call)
{
    if (call->mistake.status == CKIT_OK)
        return true;
    ckit_call_fail(call, &call->mistake);
    return false;
}

/* ---- Names ---- */

/* Returns the length of the first word, and moves `words` on to the next. */
static size_t take_word(const char **words)
{
    size_t length = strcspn(*words, " ");
    *words += length + strspn(*words + length, " ");
    return length;
}

static bool is_among(const char *name, const char *words)
{
    while (words && *words) {
        const char *word = words;
        size_t length = take_word(&words);
        if (strncmp(word, name, length) == 0 && !name[length])
            return true;
    }
    return false;
}

static const char *first_unknown(const json_t *object, const char *some, const char *others)
{
    const char *key;
    const json_t *value;
    json_object_foreach ((json_t *)object, key, value)
        if (!is_among(key, some) && !is_among(key, others))
            return key;
    return NULL;
}

void params_check_keys(ckit_call *call, const char *name, const json_t *object, const char *keys)
{
    const char *unknown = first_unknown(object, keys, NULL);
    if (unknown)
        params_mistake(call, name, "unknown key \"%.48s\"; the keys are: %s", unknown, keys);
}

void params_check_names(ckit_call *call)
{
    const json_t *params = call->params;
    const char *required = call->method->required ? call->method->required : "";
    const char *optional = call->method->optional ? call->method->optional : "";
    const char *unknown = first_unknown(params, required, optional);

    bool is_empty =
        !params || json_is_null(params) || (json_is_array(params) && json_array_size(params) == 0);
    if (!is_empty && !json_is_object(params))
        params_mistake(call, "params", "expected an object, with each parameter by name");
    if (unknown)
        params_mistake(call, unknown, "no such parameter; the parameters are: %s%s%s", required,
                       *required && *optional ? " " : "", optional);
    while (*required) {
        char name[64];
        const char *word = required;
        snprintf(name, sizeof name, "%.*s", (int)take_word(&required), word);
        if (!member_of(params, name))
            params_mistake(call, name, "it is required");
    }
}

/* ---- Values ---- */

const json_t *member_of(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

void params_check_value(ckit_call *call, const char *name, const json_t *object)
{
    if (json_is_null(json_object_get(object, "value")))
        params_mistake(call, name,
                       "a fact's value cannot be null; leave it out for true, or use `forget`");
}

bool params_flag(ckit_call *call, const char *name)
{
    const json_t *value = member_of(call->params, name);
    if (value && !json_is_boolean(value))
        params_mistake(call, name, "expected true or false");
    return json_is_true(value);
}

const char *params_text(ckit_call *call, const char *name)
{
    const json_t *value = member_of(call->params, name);
    if (value && !json_is_string(value))
        params_mistake(call, name, "expected a string");
    return json_string_value(value);
}

double params_number(ckit_call *call, const char *name)
{
    const json_t *value = member_of(call->params, name);
    if (value && !json_is_number(value))
        params_mistake(call, name, "expected a number");
    return json_number_value(value);
}

/* Languages whose numbers are all floats may write 3 as 3.0. */
static bool read_whole(const json_t *value, int64_t *number)
{
    double real = json_real_value(value);
    bool is_whole =
        json_is_real(value) && real > -0x1p53 && real < 0x1p53 && real == (double)(int64_t)real;
    *number = is_whole ? (int64_t)real : json_integer_value(value);
    return is_whole || json_is_integer(value);
}

int64_t params_integer(ckit_call *call, const char *name, int64_t min, int64_t max)
{
    const json_t *value = member_of(call->params, name);
    int64_t number = 0;
    if (!value || (read_whole(value, &number) && number >= min && number <= max))
        return number;
    params_mistake(call, name, "expected a whole number from %" PRId64 " to %" PRId64, min, max);
    return 0;
}

ckit_id params_id(ckit_call *call, const char *name)
{
    const json_t *value = member_of(call->params, name);
    int64_t id = 0;
    if (value && (!read_whole(value, &id) || id == 0))
        params_mistake(call, name, "expected an id, a whole number that the kit gave");
    return (ckit_id)id;
}

ckit_time params_as_duration(ckit_call *call, const char *name, const json_t *value)
{
    double seconds = json_number_value(value);
    ckit_time duration = 0;
    if (json_is_number(value) && seconds >= 0)
        return seconds < LONGEST_SECONDS ? CKIT_SECONDS(seconds) : CKIT_FOREVER;
    if (value &&
        !(json_is_string(value) && ckit_parse_duration(json_string_value(value), &duration)))
        params_mistake(call, name, "expected seconds, 0 or more, or a text such as \"250ms\"");
    return duration;
}

ckit_time params_duration(ckit_call *call, const char *name)
{
    return params_as_duration(call, name, member_of(call->params, name));
}

const ckit_term *ckit_call_term(ckit_call *call, const char *name)
{
    return decode_term(call, name, member_of(call->params, name));
}

const ckit_term *ckit_call_value(ckit_call *call, const char *name)
{
    return decode_value(call, name, member_of(call->params, name));
}
