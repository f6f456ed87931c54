/* Fills values into the text of a term, so that each is read back as the value that it was. */
#include "phrase.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

typedef struct phrase {
    FILE *out;
    const char *at; /* the rest of the format */
    va_list values;
} phrase;

static bool take(phrase *text, const char *conversion)
{
    bool found = strncmp(text->at, conversion, strlen(conversion)) == 0;
    text->at += found ? strlen(conversion) : 0;
    return found;
}

/* Each writer returns what is wrong, or NULL. */

static const char *write_string(FILE *out, const char *string, bool quoted)
{
    if (!string)
        return "the string for a %s is NULL";
    if (strnlen(string, CKIT_MAX_TERM_TEXT + 1) > CKIT_MAX_TERM_TEXT)
        return "a string can be at most 1 MiB long";
    fputs(quoted ? "\"" : "", out);
    for (; *string; string++) {
        if (quoted && (*string == '"' || *string == '\\'))
            fputc('\\', out);
        fputc(*string, out);
    }
    fputs(quoted ? "\"" : "", out);
    return NULL;
}

/* With an exponent it is never read as an integer. The locale's decimal mark is replaced. */
static const char *write_float(FILE *out, double value)
{
    char digits[48];
    if (!isfinite(value))
        return "a float must be finite";
    snprintf(digits, sizeof digits, "%.16e", value);
    int whole = (int)strspn(digits, "-0123456789");
    fprintf(out, "%.*s.%s", whole, digits, strpbrk(digits + whole, "0123456789"));
    return NULL;
}

static const char *write_term(FILE *out, const ckit_term *term)
{
    if (!term)
        return "the term for a %p is NULL";
    size_t size = ckit_format(term, NULL, 0) + 1;
    char *text = malloc(size);
    if (!text)
        return "there is no memory for the term";
    ckit_format(term, text, size);
    fputs(text, out);
    free(text);
    return NULL;
}

static bool write_integer(phrase *text)
{
    if (take(text, "d"))
        return fprintf(text->out, "%d", va_arg(text->values, int));
    if (take(text, "u"))
        return fprintf(text->out, "%u", va_arg(text->values, unsigned));
    if (take(text, "ld"))
        return fprintf(text->out, "%ld", va_arg(text->values, long));
    if (take(text, "lu"))
        return fprintf(text->out, "%lu", va_arg(text->values, unsigned long));
    if (take(text, "lld"))
        return fprintf(text->out, "%lld", va_arg(text->values, long long));
    if (take(text, "llu"))
        return fprintf(text->out, "%llu", va_arg(text->values, unsigned long long));
    if (take(text, "zd"))
        return fprintf(text->out, "%zd", va_arg(text->values, ssize_t));
    return take(text, "zu") && fprintf(text->out, "%zu", va_arg(text->values, size_t));
}

static const char *write_value(phrase *text)
{
    if (take(text, "%"))
        return write_string(text->out, "%", false);
    if (take(text, "s"))
        return write_string(text->out, va_arg(text->values, const char *), true);
    if (take(text, "-s"))
        return write_string(text->out, va_arg(text->values, const char *), false);
    if (take(text, "g") || take(text, "f"))
        return write_float(text->out, va_arg(text->values, double));
    if (take(text, "p"))
        return write_term(text->out, va_arg(text->values, const void *));
    if (write_integer(text))
        return NULL;
    return "a term's format takes %s, %-s, %d, %u, %g, %f, %p and %%, with no width or precision";
}

static const char *write_all(phrase *text)
{
    const char *fault = NULL;
    while (!fault && *text->at)
        if (take(text, "%"))
            fault = write_value(text);
        else
            fputc(*text->at++, text->out);
    return fault;
}

char *phrase_fill(const char *format, va_list values, ckit_error *error)
{
    char *filled = NULL;
    size_t length = 0;
    phrase text = {.out = open_memstream(&filled, &length), .at = format};
    const char *fault = NULL;
    bool written = false;
    if (text.out) {
        va_copy(text.values, values);
        fault = write_all(&text);
        va_end(text.values);
        written = !ferror(text.out);
        written = fclose(text.out) == 0 && written && filled;
    }
    if (written && !fault)
        return filled;
    free(filled);
    error->status = fault ? CKIT_INVALID : CKIT_NO_MEMORY;
    snprintf(error->message, sizeof error->message, "%s", fault ? fault : "out of memory");
    return NULL;
}
