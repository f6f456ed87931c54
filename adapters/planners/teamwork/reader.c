/* Cuts a library's text into lines, and checks the terms and conditions on them. */
#include "reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* ---- Lines ---- */

static char *cut_line(reader *in)
{
    char *line = in->rest, *end = line + strcspn(line, "\r\n");
    in->rest = *end ? end + (strncmp(end, "\r\n", 2) == 0 ? 2 : 1) : NULL;
    *end = '\0';
    for (const char *tab = line; (tab = find_unquoted(tab, "\t"));)
        line[tab - line] = ' ';
    const char *comment = find_unquoted(line, "#");
    size_t length = comment ? (size_t)(comment - line) : strlen(line);
    while (length > 0 && line[length - 1] == ' ')
        length--;
    line[length] = '\0';
    in->line_number++;
    return line;
}

void reader_advance(reader *in)
{
    do {
        in->line = in->rest ? cut_line(in) : NULL;
        in->at = in->line ? in->line + strspn(in->line, " ") : NULL;
    } while (in->at && !*in->at);
}

bool reader_take(reader *in, const char *keyword)
{
    size_t length = strlen(keyword);
    if (!in->at || strncmp(in->at, keyword, length) != 0 || !strchr(" ", in->at[length]))
        return false;
    in->at += length + strspn(in->at + length, " ");
    return true;
}

bool reader_take_line(reader *in, const char *keyword)
{
    if (in->failed || !reader_take(in, keyword))
        return false;
    if (*in->at)
        reader_fail(in, in->at, "`%s` stands alone on its line", keyword);
    reader_advance(in);
    return true;
}

void *reader_fail(reader *in, const char *place, const char *format, ...)
{
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vformat_into(message, sizeof message, format, arguments);
    va_end(arguments);
    ckit_diagnostic mistake = {.severity = CKIT_ERROR,
                               .file = in->file,
                               .line = in->line_number,
                               .column = place != NULL,
                               .message = message};
    if (place && place > in->line)
        mistake.column += (uint32_t)count_characters(in->line, (size_t)(place - in->line));
    if (!in->failed && in->report)
        in->report(&mistake, in->context);
    in->failed = true;
    return NULL;
}

static void *fail_as_kit(reader *in, const char *place)
{
    return reader_fail(in, place, "%s", ckit_last_error(in->kit)->message);
}

const ckit_term *reader_take_text(reader *in, const char *separator)
{
    const char *start = in->at, *end = separator ? find_unquoted(start, separator) : NULL;
    in->at = end ? end + strspn(end, " ") : start + strlen(start);
    end = end ? end : in->at;
    while (end > start && end[-1] == ' ')
        end--;
    const ckit_term *text = formatted(in->kit, "%.*s", (int)(end - start), start);
    return text ? text : fail_as_kit(in, start);
}

/* ---- Phrases ---- */

/* Text, where it stands, and its term with the scope's variables bound. */
typedef struct phrase {
    const char *place;
    const ckit_term *text, *term;
} phrase;

static phrase parse_phrase(reader *in, const char *place, const ckit_term *text,
                           const ckit_term *scope)
{
    if (count_of(scope) / 2 > CKIT_MAX_VARIABLES)
        reader_fail(in, place, "at most %d variables can be bound at one place",
                    CKIT_MAX_VARIABLES);
    const ckit_term *term = instance(in->kit, text, scope);
    if (!term) {
        size_t offset = ckit_last_error(in->kit)->offset;
        fail_as_kit(in, place + (offset <= strlen(place) ? offset : 0));
    }
    return (phrase){place, text, term};
}

static phrase take_phrase(reader *in, const char *separator, const ckit_term *scope)
{
    const char *place = in->at;
    return parse_phrase(in, place, reader_take_text(in, separator), scope);
}

static const ckit_term *text_of(const reader *in, phrase read)
{
    return in->failed ? NULL : read.text;
}

static bool is_a(const ckit_term *term, ckit_kind kind)
{
    return term && ckit_kind_of(term) == kind;
}

const ckit_term *scope_with(ckit *kit, const ckit_term *scope, const ckit_term *variable)
{
    return joined(kit, scope, LIST(kit, variable, ckit_int(kit, 1)));
}

static const ckit_term *scope_with_all(ckit *kit, const ckit_term *scope, const ckit_term *term)
{
    if (is_a(term, CKIT_VARIABLE) && *word(term) && scope && !ckit_bound(scope, word(term)))
        return scope_with(kit, scope, term);
    for (size_t i = 0; i < count_of(term); i++)
        scope = scope_with_all(kit, scope, item(term, i));
    return scope;
}

static void check_bound(reader *in, const char *place, const ckit_term *term, bool may_be_any)
{
    if (is_a(term, CKIT_VARIABLE) && (*word(term) || !may_be_any))
        reader_fail(in, place,
                    "%s has no value here; bind it in the head, in a clause or in an enclosing "
                    "condition",
                    ckit_text(in->kit, term));
    for (size_t i = 0; i < count_of(term); i++)
        check_bound(in, place, item(term, i), may_be_any);
}

static void check_named(reader *in, phrase read, const ckit_term *term, const char *what)
{
    if (!is_a(term, CKIT_STRING) && !is_a(term, CKIT_COMPOUND))
        reader_fail(in, read.place, "expected %s, but found %s", what,
                    ckit_text(in->kit, read.text));
}

const ckit_term *read_head(reader *in, const char *separator, const ckit_term **scope)
{
    phrase read = take_phrase(in, separator, empty_list(in->kit));
    check_named(in, read, read.term, "a task, such as treat(?area)");
    if (!in->failed && !same(read.term, ckit_substitute(in->kit, read.term, *scope)))
        reader_fail(in, read.place, "%s is bound by the kit; give this variable another name",
                    ckit_text(in->kit, item(*scope, 0)));
    *scope = scope_with_all(in->kit, *scope, read.term);
    return text_of(in, read);
}

static const ckit_term *check_condition(reader *in, phrase read)
{
    const ckit_term *variables = ckit_condition_variables(in->kit, read.term);
    return variables ? variables : fail_as_kit(in, read.place);
}

const ckit_term *read_condition(reader *in, const char *separator, const ckit_term **scope)
{
    phrase read = take_phrase(in, separator, *scope);
    *scope = scope_with_all(in->kit, *scope, check_condition(in, read));
    return text_of(in, read);
}

const ckit_term *read_task(reader *in, const ckit_term *scope)
{
    phrase read = take_phrase(in, NULL, scope);
    check_bound(in, read.place, read.term, false);
    if (!is_a(in->failed ? NULL : unquoted(in->kit, read.text), CKIT_VARIABLE))
        check_named(in, read, read.term, "a task, such as pour(L1, ?area)");
    return text_of(in, read);
}

const ckit_term *read_fact(reader *in, const ckit_term *scope)
{
    phrase read = take_phrase(in, NULL, scope);
    bool has_value = is_a(read.term, CKIT_OPERATOR) && is_word(read.term, "=");
    check_named(in, read, has_value ? item(read.term, 0) : read.term,
                "one fact, such as clean(?area) or holds(?self) = L1");
    check_bound(in, read.place, read.term, false);
    return text_of(in, read);
}

const ckit_term *read_pattern(reader *in, const ckit_term *scope)
{
    phrase read = take_phrase(in, NULL, scope);
    check_named(in, read, read.term, "one fact's key, such as holds(?self, _)");
    check_bound(in, read.place, read.term, true);
    return text_of(in, read);
}

const ckit_term *read_duration(reader *in)
{
    const char *place = in->at;
    const ckit_term *text = reader_take_text(in, NULL);
    ckit_time duration;
    if (ckit_parse_duration(word(text), &duration))
        return ckit_int(in->kit, duration);
    return reader_fail(in, place, "expected a duration such as 250ms, 5s, 2m or 1h, but found %s",
                       ckit_text(in->kit, text));
}

/* ---- Headers ---- */

static void check_membership(reader *in, const char *place, header parts, const ckit_term **scope)
{
    const ckit_term *element = parse_phrase(in, place, parts.element, *scope).term;
    if (!is_a(element, CKIT_VARIABLE) || !*word(element))
        reader_fail(in, place, "expected a new variable before `in`");
    check_bound(in, place, parse_phrase(in, place, parts.list, *scope).term, false);
    *scope = scope_with(in->kit, *scope, element);
}

static void check_batch(reader *in, const char *place, header parts, const ckit_term *variables,
                        const ckit_term **scope)
{
    const ckit_term *limit = parse_phrase(in, place, parts.limit, *scope).term;
    const ckit_term *batch = parse_phrase(in, place, parts.batch, *scope).term;
    check_bound(in, place, limit, false);
    if (number(limit) < 1)
        reader_fail(in, place, "`taking` needs a whole number from 1, or a variable");
    if (count_of(variables) != 1)
        reader_fail(in, place, "`taking` lists the values of one variable, and this binds %zu",
                    count_of(variables));
    size_t before = count_of(*scope);
    *scope = scope_with_all(in->kit, *scope, batch);
    if (count_of(batch) != 2 || !is_a(item(batch, 0), CKIT_VARIABLE) ||
        !is_a(item(batch, 1), CKIT_VARIABLE) || count_of(*scope) != before + 4)
        reader_fail(in, place, "expected two new variables after `as`, such as ?areas, ?count");
}

const ckit_term *read_header(reader *in, const char *block, const ckit_term **scope)
{
    const char *place = in->at;
    const ckit_term *text = reader_take_text(in, NULL);
    header parts = header_split(in->kit, word(text));
    bool is_each = strcmp(block, "each") == 0;
    if (parts.element && !is_each)
        reader_fail(in, place, "`in` is for `each`; `%s` takes a condition", block);
    if (parts.batch && is_each)
        reader_fail(in, place, "`taking` is for `while` and `if`");
    if (parts.element)
        check_membership(in, place, parts, scope);
    if (parts.condition) {
        const ckit_term *variables =
            check_condition(in, parse_phrase(in, place, parts.condition, *scope));
        if (parts.batch)
            check_batch(in, place, parts, variables, scope);
        else
            *scope = scope_with_all(in->kit, *scope, variables);
    }
    return in->failed ? NULL : text;
}
