/* A recursive-descent parser for
 *
 *     condition  = negation {"and" negation}
 *     negation   = "not" negation | "(" condition ")" | term [comparator term]
 *     term       = number | variable | "[" terms "]" | (word | quoted) ["(" terms ")"]
 */
#include "terms/parse.h"

#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "terms/lexicon.h"

struct parser {
    struct store *store;
    const char *text, *at;
    unsigned depth;
    ckit_error *error;
};

typedef ARRAY(char) byte_array;

static const ckit_term *fail(struct parser *parser, ckit_status status, const char *message)
{
    error_set(parser->error, status, "%s", message);
    parser->error->offset = (size_t)(parser->at - parser->text);
    return NULL;
}

static const ckit_term *expected(struct parser *parser, const char *what)
{
    enum { NO_BREAK_SPACE = 0xa0 };
    uint32_t code = 0;
    size_t length = word_length(parser->at);

    if (length == 0)
        length = character_at(parser->at, &code);
    if (code == NO_BREAK_SPACE) { /* in quotes it would look like any other */
        error_set(parser->error, CKIT_SYNTAX, "this is a no-break space; use a plain space");
    } else if (*parser->at) {
        const ckit_term *found = term_bytes(parser->store, parser->at, length);
        error_set(parser->error, CKIT_SYNTAX, "expected %s, but found %s", what, brief(found).text);
    } else {
        error_set(parser->error, CKIT_SYNTAX, "expected %s, but the text ends", what);
    }
    parser->error->offset = (size_t)(parser->at - parser->text);
    return NULL;
}

static bool descend(struct parser *parser)
{
    if (++parser->depth <= CKIT_MAX_TERM_DEPTH)
        return true;
    error_set(parser->error, CKIT_LIMIT, "a term can be nested at most %d deep",
              CKIT_MAX_TERM_DEPTH);
    parser->error->offset = (size_t)(parser->at - parser->text);
    return false;
}

static void skip_space(struct parser *parser)
{
    parser->at += strspn(parser->at, " \t\r\n");
}

static bool take(struct parser *parser, const char *symbol)
{
    skip_space(parser);
    if (strncmp(parser->at, symbol, strlen(symbol)) != 0)
        return false;
    parser->at += strlen(symbol);
    return true;
}

static bool take_word(struct parser *parser, const char *word)
{
    skip_space(parser);
    return word_length(parser->at) == strlen(word) && take(parser, word);
}

static size_t digits_at(const char *text)
{
    return strspn(text, "0123456789");
}

/* strtod() follows the program's locale, where the decimal mark may be a comma. */
static double read_float(struct store *store, const char *text)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        store_give_up(store);

    locale_t before = uselocale(plain);
    double value = strtod(text, NULL);
    uselocale(before);
    freelocale(plain);
    return value;
}

static const ckit_term *parse_number(struct parser *parser)
{
    const char *start = parser->at, *end = start + (*start == '-');
    const char *whole_end = end += digits_at(end);

    if (*end == '.' && digits_at(end + 1))
        end += 1 + digits_at(end + 1);
    if (*end == 'e' || *end == 'E') {
        const char *exponent = end + 1 + (end[1] == '-' || end[1] == '+');
        if (digits_at(exponent))
            end = exponent + digits_at(exponent);
    }
    if (word_length(end) || *end == '.')
        return fail(parser, CKIT_SYNTAX,
                    "this is not a number; a word that begins with a digit "
                    "needs quotes");
    errno = 0;
    int64_t whole = end == whole_end ? strtoll(start, NULL, 10) : 0;
    if (errno == ERANGE)
        return fail(parser, CKIT_LIMIT, "an integer must fit in 64 bits");
    double real = end == whole_end ? 0 : read_float(parser->store, start);
    if (!isfinite(real))
        return fail(parser, CKIT_LIMIT, "this float is too large");
    parser->at = end;
    return end == whole_end ? term_int(parser->store, whole) : term_float(parser->store, real);
}

/* `\uXXXX`, which reaches every character that ckit_format() escapes. */
static bool read_code(struct parser *parser, byte_array *bytes)
{
    char digits[5] = {0};

    if (strspn(parser->at + 2, "0123456789abcdefABCDEF") < 4)
        return false;
    memcpy(digits, parser->at + 2, 4);

    unsigned long code = strtoul(digits, NULL, 16);
    if (code == 0 || (code >= 0xd800 && code <= 0xdfff))
        return false;

    static const unsigned char lead[] = {0, 0xc0, 0xe0};
    int following = (code >= 0x80) + (code >= 0x800);
    *ARRAY_PUSH(parser->store, bytes) = (char)(lead[following] | code >> 6 * following);
    while (following-- > 0)
        *ARRAY_PUSH(parser->store, bytes) = (char)(0x80 | (code >> 6 * following & 0x3f));
    parser->at += 6;
    return true;
}

static bool read_escape(struct parser *parser, byte_array *bytes)
{
    static const char letters[] = "\"\\nrt", meanings[] = "\"\\\n\r\t";
    const char *letter = parser->at[1] ? strchr(letters, parser->at[1]) : NULL;

    if (!letter)
        return parser->at[1] == 'u' && read_code(parser, bytes);
    *ARRAY_PUSH(parser->store, bytes) = meanings[letter - letters];
    parser->at += 2;
    return true;
}

static const ckit_term *parse_quoted(struct parser *parser)
{
    byte_array bytes = {0};
    const ckit_term *string = NULL;

    for (parser->at++; *parser->at && *parser->at != '"';)
        if (*parser->at != '\\')
            *ARRAY_PUSH(parser->store, &bytes) = *parser->at++;
        else if (!read_escape(parser, &bytes))
            break;
    if (*parser->at == '\\')
        fail(parser, CKIT_SYNTAX, "the escapes are \\\", \\\\, \\n, \\r, \\t and \\uXXXX");
    else if (!take(parser, "\""))
        expected(parser, "a closing quote");
    else
        string = term_bytes(parser->store, bytes.count ? bytes.items : "", bytes.count);
    ARRAY_FREE(parser->store, &bytes);
    return string;
}

static const ckit_term *parse_word(struct parser *parser, const char *what)
{
    size_t length = word_length(parser->at);

    if (length == 0)
        return expected(parser, what);
    parser->at += length;
    return term_bytes(parser->store, parser->at - length, length);
}

static const ckit_term *parse_term(struct parser *parser);

static bool read_items(struct parser *parser, const char *closer, term_array *items)
{
    if (take(parser, closer))
        return true;
    do {
        const ckit_term *item = parse_term(parser);
        if (!item)
            return false;
        *ARRAY_PUSH(parser->store, items) = item;
    } while (take(parser, ","));
    return take(parser, closer) || expected(parser, *closer == ')' ? "`,` or `)`" : "`,` or `]`");
}

/* What follows the opening bracket of a compound, or of a list if there is no name. */
static const ckit_term *parse_items(struct parser *parser, const ckit_term *name)
{
    term_array items = {0};
    const ckit_term *term = NULL;

    if (descend(parser) && read_items(parser, name ? ")" : "]", &items))
        term = name && items.count == 0
                   ? name
                   : term_build(parser->store, name ? CKIT_COMPOUND : CKIT_LIST, name, items.count,
                                items.items);
    parser->depth--;
    ARRAY_FREE(parser->store, &items);
    return term;
}

static const ckit_term *parse_term(struct parser *parser)
{
    struct store *store = parser->store;

    if (take(parser, "["))
        return parse_items(parser, NULL);
    if (take(parser, "?")) {
        const ckit_term *name = parse_word(parser, "a variable's name after `?`");
        return name ? term_variable(store, name) : NULL;
    }
    if (digits_at(parser->at + (*parser->at == '-')))
        return parse_number(parser);
    if (take_word(parser, "_"))
        return term_variable(store, term_string(store, ""));
    if (take_word(parser, "true"))
        return term_bool(store, true);
    if (take_word(parser, "false"))
        return term_bool(store, false);
    if (is_reserved(parser->at, word_length(parser->at)))
        return fail(parser, CKIT_SYNTAX,
                    "expected a term; `and` and `not` need quotes to be words");

    const ckit_term *name =
        *parser->at == '"' ? parse_quoted(parser) : parse_word(parser, "a term");
    return name && take(parser, "(") ? parse_items(parser, name) : name;
}

static const ckit_term *operator(struct parser *parser, const char *name, size_t count,
                                 const ckit_term *const *operands)
{
    const ckit_term *symbol = term_string(parser->store, name);
    return term_build(parser->store, CKIT_OPERATOR, symbol, count, operands);
}

static const ckit_term *parse_comparison(struct parser *parser)
{
    static const char *const comparators[] = {"<=", ">=", "!=", "<", ">", "="};
    const ckit_term *operands[2] = {parse_term(parser)};

    for (size_t i = 0; operands[0] && i < sizeof comparators / sizeof *comparators; i++) {
        if (!take(parser, comparators[i]))
            continue;
        if (*parser->at == '=')
            return fail(parser, CKIT_SYNTAX, "the comparisons are =, !=, <, <=, > and >=");
        operands[1] = parse_term(parser);
        return operands[1] ? operator(parser, comparators[i], 2, operands) : NULL;
    }
    return operands[0];
}

static const ckit_term *parse_condition(struct parser *parser);

static const ckit_term *parse_negation(struct parser *parser)
{
    bool negated = take_word(parser, "not");

    if (!negated && !take(parser, "("))
        return parse_comparison(parser);
    if (!descend(parser))
        return NULL;

    const ckit_term *inner = negated ? parse_negation(parser) : parse_condition(parser);
    parser->depth--;
    if (!inner)
        return NULL;
    if (negated)
        return operator(parser, "not", 1, &inner);
    return take(parser, ")") ? inner : expected(parser, "`and` or `)`");
}

static const ckit_term *parse_condition(struct parser *parser)
{
    term_array parts = {0};
    const ckit_term *part;

    while ((part = parse_negation(parser))) {
        if (part->kind == CKIT_OPERATOR && strcmp(ckit_name(part), "and") == 0)
            terms_extend(parser->store, &parts, part);
        else
            terms_push(parser->store, &parts, part);
        if (!take_word(parser, "and"))
            break;
    }
    if (part && parts.count > 1)
        part = operator(parser, "and", parts.count, parts.items);
    terms_free(parser->store, &parts);
    return part;
}

const ckit_term *term_parse(struct store *store, const char *text, ckit_error *error)
{
    struct parser parser = {.store = store, .text = text, .at = text, .error = error};

    if (strnlen(text, CKIT_MAX_TERM_TEXT + 1) > CKIT_MAX_TERM_TEXT)
        return fail(&parser, CKIT_LIMIT, "the text of a term can be at most 1 MiB long");
    parser.at += valid_length(text);
    if (*parser.at)
        return fail(&parser, CKIT_SYNTAX, "the text is not UTF-8");
    parser.at = text;

    const ckit_term *term = parse_condition(&parser);
    skip_space(&parser);
    if (term && *parser.at)
        return expected(&parser, "the end of the term (text with spaces or signs needs quotes)");
    return term;
}
