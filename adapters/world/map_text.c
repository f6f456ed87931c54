/* Splits a map file into words, and words its errors. */
#include "map_text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NUMBER = 63, LONGEST_QUOTE = 40 };

static bool is_space(char character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

bool map_text_next(struct map_text *text)
{
    const char *at = text->next;

    while (at < text->end && is_space(*at))
        at++;
    if (at == text->end) {
        text->word = text->next;
        return false;
    }
    text->word = at;
    while (at < text->end && !is_space(*at))
        at++;
    text->next = at;
    return true;
}

bool map_text_is(const struct map_text *text, const char *lower_case)
{
    size_t size = (size_t)(text->next - text->word);

    return size == strlen(lower_case) && strncasecmp(text->word, lower_case, size) == 0;
}

/* NAN unless the next word is a number. */
static double next_number(struct map_text *text)
{
    char digits[LONGEST_NUMBER + 1] = "";
    char *rest;

    if (!map_text_next(text) || text->next - text->word > LONGEST_NUMBER)
        return NAN;

    size_t size = (size_t)(text->next - text->word);
    double number = strtod(memcpy(digits, text->word, size), &rest);

    return rest == digits + size ? number : NAN;
}

bool map_text_number(struct map_text *text, const char *what, double least, double most,
                     double *number)
{
    *number = next_number(text);
    if (*number >= least && *number <= most)
        return true;
    return map_text_expected(text, "%s, a number from %.10g to %.10g", what, least, most);
}

bool map_text_whole(struct map_text *text, const char *what, uint32_t least, uint32_t most,
                    uint32_t *number)
{
    double value = next_number(text);
    bool fits = value >= least && value <= most && value == floor(value);

    *number = fits ? (uint32_t)value : least;
    return fits || map_text_expected(text, "%s, a whole number from %u to %u", what, least, most);
}

static void locate(const struct map_text *text, ckit_map_error *error)
{
    error->line = error->column = 1;
    for (const char *at = text->start; at < text->word; at++) {
        bool is_lone_return = *at == '\r' && (at + 1 == text->end || at[1] != '\n');

        error->column++;
        if (*at == '\n' || is_lone_return) {
            error->line++;
            error->column = 1;
        }
    }
}

bool map_text_fail(struct map_text *text, const char *format, ...)
{
    va_list arguments;

    *text->error = (ckit_map_error){0};
    locate(text, text->error);
    va_start(arguments, format);
    vsnprintf(text->error->message, sizeof text->error->message, format, arguments);
    va_end(arguments);
    return false;
}

/* The start of the last word, with nothing in it that a terminal would act on. */
static void quote_word(const struct map_text *text, char *quote, size_t size)
{
    const char *at = text->word;
    size_t used = 0;

    for (; at < text->next && used + sizeof "\\xff..." <= size; at++) {
        unsigned char byte = (unsigned char)*at;

        if (byte >= ' ' && byte <= '~')
            quote[used++] = *at;
        else
            used += (size_t)snprintf(quote + used, size - used, "\\x%02x", byte);
    }
    snprintf(quote + used, size - used, "%s", at < text->next ? "..." : "");
}

bool map_text_expected(struct map_text *text, const char *format, ...)
{
    char wanted[128];
    char found[LONGEST_QUOTE];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(wanted, sizeof wanted, format, arguments);
    va_end(arguments);
    if (text->word == text->next)
        return map_text_fail(text, "the map is cut off: expected %s", wanted);
    quote_word(text, found, sizeof found);
    return map_text_fail(text, "found '%s', but expected %s", found, wanted);
}

bool map_system_error(ckit_map_error *error, int number)
{
    *error = (ckit_map_error){.system_error = number};
    snprintf(error->message, sizeof error->message, "%s", strerror(number));
    return false;
}
