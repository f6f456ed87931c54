/* Reads tokens, and the values that they spell. */
#include "syntax/lexer.h"

#include "plumbing/decimals.h"
#include "syntax/format.h"
#include "syntax/source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const keywords[] = {"not", "div", "mod", "if", "else", "elif", "for", "while"};
static const char *const long_signs[] = {"|&|", "|||", "\\==", "=..", "<-", "<:", ":-",
                                         "::",  "<=",  ">=",   "==",  "**", "!!"};
static const char short_signs[] = "()[]{},.;:|&~!?+-*/<>=@^";

static uint32_t place_of(const struct lexer *lexer, const char *at)
{
    return lexer->first_place ? lexer->first_place + (uint32_t)(at - lexer->start) : 0;
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static bool starts_variable(char byte)
{
    return (byte >= 'A' && byte <= 'Z') || byte == '_';
}

/* Letters of any script count as lower case. Latin-1's signs, general punctuation such as curly
 * quotes, and the byte order mark do not, so that a slip in an editor is pointed out. */
static size_t letter_length(const char *text)
{
    if (!(*text & 0x80))
        return (*text >= 'a' && *text <= 'z') || starts_variable(*text) || is_digit(*text);
    bool is_sign =
        *text == '\xC2' || starts_with(text, "\xE2\x80") || starts_with(text, "\xEF\xBB\xBF");
    return is_sign ? 0 : character_length(text, strnlen(text, 4));
}

static const char *skip_word(const char *text, bool dotted)
{
    for (size_t length;; text += length)
        if (!(length = letter_length(text)) &&
            !(length = dotted && *text == '.' && letter_length(text + 1)))
            return text;
}

static bool is_keyword(const char *text, size_t length)
{
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++)
        if (strlen(keywords[i]) == length && starts_with(text, keywords[i]))
            return true;
    return false;
}

bool is_plain_atom(const char *text)
{
    return letter_length(text) && !starts_variable(*text) && !is_digit(*text) &&
           !*skip_word(text, false) && !is_keyword(text, strlen(text));
}

static void skip_block_comment(struct lexer *lexer)
{
    const char *opening = lexer->next;
    for (lexer->next += 2; !starts_with(lexer->next, "*/"); lexer->next++)
        if (lexer->next == lexer->end)
            SYNTAX_FAULT(lexer->heap, place_of(lexer, opening),
                         "this comment never ends; close it with */");
    lexer->next += 2;
}

static void skip_space(struct lexer *lexer)
{
    for (;;) {
        lexer->next += strspn(lexer->next, " \t\r\n\f");
        if (starts_with(lexer->next, "\xC2\xA0")) /* a space that does not break */
            lexer->next += 2;
        else if (starts_with(lexer->next, "//"))
            lexer->next += strcspn(lexer->next, "\r\n");
        else if (starts_with(lexer->next, "/*"))
            skip_block_comment(lexer);
        else
            return;
    }
}

static const char *skip_digits(const char *text)
{
    return text + strspn(text, "0123456789");
}

static const char *skip_number(const char *text)
{
    text = skip_digits(text);
    if (text[0] == '.' && is_digit(text[1]))
        text = skip_digits(text + 1);
    if (*text != 'e' && *text != 'E')
        return text;
    const char *exponent = text + 1 + (text[1] == '+' || text[1] == '-');
    return is_digit(*exponent) ? skip_digits(exponent) : text;
}

static _Noreturn void reject_character(struct lexer *lexer)
{
    const char *at = lexer->next;
    size_t length = character_length(at, (size_t)(lexer->end - at));
    lexer->next += length ? length : 1;
    if (!length)
        SYNTAX_FAULT(lexer->heap, place_of(lexer, at),
                     "the byte 0x%02X is not UTF-8 text; save the file as UTF-8", *at & 0xFF);
    SYNTAX_FAULT(lexer->heap, place_of(lexer, at),
                 "`%.*s` means nothing here; text goes in plain double quotes", (int)length, at);
}

static void skip_quoted(struct lexer *lexer)
{
    char quote = *lexer->next++;
    while (*lexer->next != quote) {
        lexer->next += *lexer->next == '\\';
        if (lexer->next == lexer->end || *lexer->next == '\n' || *lexer->next == '\r')
            SYNTAX_FAULT(lexer->heap, lexer->token.place,
                         "this quote is not closed on its line; end it with %c", quote);
        size_t length = character_length(lexer->next, (size_t)(lexer->end - lexer->next));
        if (!length)
            reject_character(lexer);
        lexer->next += length;
    }
    lexer->next++;
}

static void skip_sign(struct lexer *lexer)
{
    for (size_t i = 0; i < sizeof long_signs / sizeof *long_signs; i++) {
        if (*lexer->next == *long_signs[i] && starts_with(lexer->next, long_signs[i])) {
            lexer->next += strlen(long_signs[i]);
            return;
        }
    }
    if (!memchr(short_signs, *lexer->next, sizeof short_signs - 1))
        reject_character(lexer);
    lexer->next++;
}

static enum token_kind scan(struct lexer *lexer)
{
    const char *text = lexer->next, *after_dot = text + (*text == '.');
    if (text == lexer->end)
        return TOKEN_END;
    if (is_digit(*after_dot)) {
        lexer->next = skip_number(text);
        return TOKEN_NUMBER;
    }
    if (starts_variable(*text)) {
        lexer->next = skip_word(text, false);
        return TOKEN_VARIABLE;
    }
    if (letter_length(after_dot)) {
        lexer->next = skip_word(text, true);
        return is_keyword(text, (size_t)(lexer->next - text)) ? TOKEN_SIGN : TOKEN_ATOM;
    }
    if (*text == '"' || *text == '\'') {
        skip_quoted(lexer);
        return *text == '"' ? TOKEN_STRING : TOKEN_QUOTED_ATOM;
    }
    skip_sign(lexer);
    return TOKEN_SIGN;
}

void lexer_advance(struct lexer *lexer)
{
    struct token *token = &lexer->token;
    *token = (struct token){.kind = TOKEN_SIGN, .text = lexer->next};
    heap_spend(lexer->heap);
    skip_space(lexer);
    token->text = lexer->next;
    token->place = place_of(lexer, lexer->next);
    token->kind = scan(lexer);
    token->length = (size_t)(lexer->next - token->text);
}

bool token_is(const struct token *token, const char *sign)
{
    return token->kind == TOKEN_SIGN && *token->text == *sign && strlen(sign) == token->length &&
           starts_with(token->text, sign);
}

/* Adds what the escape after a backslash stands for, and returns the text that follows it. */
static const char *unescape(const struct lexer *lexer, const char *text)
{
    static const char letters[] = "ntbrf\\'\"", meanings[] = "\n\t\b\r\f\\'\"";
    const char *letter = strchr(letters, *text), *end = text;
    if (letter) {
        text_add(lexer->heap, &meanings[letter - letters], 1);
        return text + 1;
    }
    unsigned code = 0;
    while (end - text < 3 && *end >= '0' && *end <= '7' && code < 040)
        code = code * 8 + (unsigned)(*end++ - '0');
    if (!code)
        SYNTAX_FAULT(lexer->heap, place_of(lexer, text - 1),
                     "unknown escape; write \\n, \\t, \\\", \\\\ or an octal code from \\1");
    char wide[] = {(char)(0xC0 | code >> 6), (char)(0x80 | (code & 0x3F))}, narrow = (char)code;
    text_add(lexer->heap, code < 0x80 ? &narrow : wide, code < 0x80 ? 1 : 2);
    return end;
}

struct symbol *token_symbol(const struct lexer *lexer)
{
    const struct token *token = &lexer->token;
    struct heap *heap = lexer->heap;
    if (token->kind != TOKEN_STRING && token->kind != TOKEN_QUOTED_ATOM)
        return heap_intern(heap, token->text, token->length);
    if (token->length > MAX_TEXT + strlen("''"))
        SYNTAX_FAULT(heap, token->place, "a string may have at most %d bytes", MAX_TEXT);
    text_clear(heap);
    for (const char *text = token->text + 1; text < token->text + token->length - 1;) {
        if (*text == '\\')
            text = unescape(lexer, text + 1);
        else
            text_add(heap, text++, 1);
    }
    return heap_intern(heap, heap->text.bytes, heap->text.length);
}

double token_number(const struct lexer *lexer)
{
    text_clear(lexer->heap);
    text_add(lexer->heap, lexer->token.text, lexer->token.length);
    locale_t outer = enter_c_locale();
    if (!outer)
        heap_exhausted(lexer->heap);
    double number = strtod(lexer->heap->text.bytes, NULL);
    leave_c_locale(outer);
    if (!isfinite(number))
        SYNTAX_FAULT(lexer->heap, lexer->token.place, "this number is too large");
    return number;
}
