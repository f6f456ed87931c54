/* The meaning of unquoted text: the YAML 1.2 core schema, and durations. */
#include "model.h"
#include "plumbing/decimals.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char decimal_digits[] = "0123456789";

static bool is_only(const char *text, const char *digits)
{
    return *text && !text[strspn(text, digits)];
}

static const char *skip_sign(const char *text)
{
    return text + (*text == '-' || *text == '+');
}

/* The end of the unsigned decimal number at `text`, or NULL if there is none. */
static const char *skip_decimal(const char *text)
{
    size_t whole = strspn(text, decimal_digits), fraction = 0;
    text += whole;
    if (*text == '.') {
        fraction = strspn(text + 1, decimal_digits);
        text += 1 + fraction;
    }
    if (whole + fraction == 0)
        return NULL;
    if (*text != 'e' && *text != 'E')
        return text;
    const char *exponent = skip_sign(text + 1);
    size_t digits = strspn(exponent, decimal_digits);
    return digits ? exponent + digits : NULL;
}

/* The base that an integer is written in, or 0 if the text is not one. */
static int base_of(const char *text)
{
    if (strncmp(text, "0x", 2) == 0)
        return is_only(text + 2, "0123456789abcdefABCDEF") ? 16 : 0;
    if (strncmp(text, "0o", 2) == 0)
        return is_only(text + 2, "01234567") ? 8 : 0;
    return is_only(skip_sign(text), decimal_digits) ? 10 : 0;
}

static bool is_not_finite(const char *text)
{
    static const char *const infinities[] = {".inf", ".Inf", ".INF", NULL};
    static const char *const not_numbers[] = {".nan", ".NaN", ".NAN", NULL};
    return mission_is_listed(infinities, skip_sign(text)) || mission_is_listed(not_numbers, text);
}

ckit_config_kind mission_scalar_kind(const char *text)
{
    static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};
    static const char *const bools[] = {"true", "True", "TRUE", "false", "False", "FALSE", NULL};
    if (strchr("~nN", *text))
        return mission_is_listed(nulls, text) ? CKIT_CONFIG_NULL : CKIT_CONFIG_STRING;
    if (strchr("tTfF", *text))
        return mission_is_listed(bools, text) ? CKIT_CONFIG_BOOL : CKIT_CONFIG_STRING;
    if (!strchr("+-.0123456789", *text))
        return CKIT_CONFIG_STRING;
    if (base_of(text))
        return CKIT_CONFIG_INT;
    const char *end = skip_decimal(skip_sign(text));
    return (end && !*end) || is_not_finite(text) ? CKIT_CONFIG_FLOAT : CKIT_CONFIG_STRING;
}

bool mission_scalar_int(const char *text, int64_t *value)
{
    int base = base_of(text);
    errno = 0;
    *value = strtoll(base == 10 ? text : text + 2, NULL, base);
    return errno == 0;
}

static double read_decimal(const char *text)
{
    locale_t outer = enter_c_locale();
    if (!outer)
        return NAN;
    double value = strtod(text, NULL);
    leave_c_locale(outer);
    return value;
}

double mission_scalar_number(const char *text)
{
    int64_t whole;
    if (base_of(text) == 8)
        return mission_scalar_int(text, &whole) ? (double)whole : NAN;
    return is_not_finite(text) ? NAN : read_decimal(text);
}

bool ckit_parse_duration(const char *text, ckit_time *duration)
{
    static const struct {
        const char *suffix;
        double nanoseconds;
    } units[] = {{"ms", 1e6}, {"", 1e9}, {"s", 1e9}, {"m", 60e9}, {"h", 3600e9}};
    const double longest = 100 * 365.25 * 24 * 3600e9; /* so that two can be added */
    const char *suffix = skip_decimal(text);
    for (size_t i = 0; suffix && i < COUNT_OF(units); i++) {
        if (strcmp(suffix, units[i].suffix) != 0)
            continue;
        double nanoseconds = read_decimal(text) * units[i].nanoseconds;
        if (!(nanoseconds <= longest))
            return false;
        *duration = llround(nanoseconds);
        return true;
    }
    return false;
}

size_t mission_scalar_weight(size_t length)
{
    return 1 + length / 64;
}
