/* The parser's place in the text, and its complaints. */
#include "syntax/parser.h"

#include "syntax/source.h"

#include <stdio.h>
#include <string.h>

#define TOKEN_BYTES_SHOWN 40

struct parser parser_open(struct heap *heap, const char *text, size_t length, uint32_t first_place)
{
    return (struct parser){.heap = heap,
                           .lexer = {heap, text, text, text + length, .first_place = first_place}};
}

void parser_advance(struct parser *parser)
{
    lexer_advance(&parser->lexer);
    uint32_t place = parser->lexer.token.place;
    if (parser_sees(parser, "::"))
        UNSUPPORTED(parser->heap, place,
                    "namespaces (`::`) are not supported; put a prefix on the names instead");
    if (parser_sees(parser, "<:"))
        UNSUPPORTED(parser->heap, place,
                    "goal conditions (`<:`) are not supported; see the setting `commitment`");
}

bool parser_sees(const struct parser *parser, const char *sign)
{
    return token_is(&parser->lexer.token, sign);
}

bool parser_accept(struct parser *parser, const char *sign)
{
    bool seen = parser_sees(parser, sign);
    if (seen)
        parser_advance(parser);
    return seen;
}

void parser_expect(struct parser *parser, const char *sign)
{
    char quoted[8];
    if (parser_accept(parser, sign))
        return;
    snprintf(quoted, sizeof quoted, "`%s`", sign);
    parser_reject(parser, quoted);
}

void parser_reject(struct parser *parser, const char *what)
{
    const struct token *token = &parser->lexer.token;
    if (token->kind == TOKEN_END)
        SYNTAX_FAULT(parser->heap, token->place, "the text ends here, but expected %s", what);
    size_t length = token->length < TOKEN_BYTES_SHOWN ? token->length : TOKEN_BYTES_SHOWN;
    while (length < token->length && !starts_character(token->text[length]))
        length++;
    SYNTAX_FAULT(parser->heap, token->place, "found `%.*s`, but expected %s", (int)length,
                 token->text, what);
}

void parser_descend(struct parser *parser)
{
    if (++parser->depth > MAX_SYNTAX_DEPTH)
        SYNTAX_FAULT(parser->heap, parser->lexer.token.place,
                     "this is nested more than %d deep; split it up", MAX_SYNTAX_DEPTH);
}

static term *parse_whole(struct heap *heap, const char *text, term *(*parse)(struct parser *))
{
    struct parser parser = parser_open(heap, text, strlen(text), 0);
    parser_advance(&parser);
    term *parsed = parse(&parser);
    parser_accept(&parser, ".");
    if (parser.lexer.token.kind != TOKEN_END)
        parser_reject(&parser, "no more");
    return parsed;
}

term *parse_term_text(struct heap *heap, const char *text)
{
    return parse_whole(heap, text, parse_formula);
}

term *parse_plan_text(struct heap *heap, const char *text)
{
    return parse_whole(heap, text, text[0] == '{' ? parse_braces : parse_clause);
}
