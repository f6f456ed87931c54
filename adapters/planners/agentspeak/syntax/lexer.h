/* Splits AgentSpeak into tokens. A copy of a lexer looks ahead without moving the original. */
#ifndef AGENTSPEAK_LEXER_H
#define AGENTSPEAK_LEXER_H

#include "terms/term.h"

enum token_kind {
    TOKEN_END,
    TOKEN_SIGN, /* punctuation, an operator or a keyword */
    TOKEN_ATOM,
    TOKEN_QUOTED_ATOM,
    TOKEN_VARIABLE,
    TOKEN_NUMBER,
    TOKEN_STRING,
};

struct token {
    enum token_kind kind;
    const char *text; /* as written */
    size_t length;
    uint32_t place;
};

struct lexer {
    struct heap *heap;
    const char *start, *next, *end; /* there is a 0 at `end` */
    uint32_t first_place;           /* 0 for text that is in no file */
    struct token token;
};

/* Moves to the next token. After a fault it has moved past the cause. */
void lexer_advance(struct lexer *lexer);
bool token_is(const struct token *token, const char *sign);
/* The text of a name or a string, without its quotes and escapes. */
struct symbol *token_symbol(const struct lexer *lexer);
double token_number(const struct lexer *lexer);

/* Whether the text reads as an atom without quotes. */
bool is_plain_atom(const char *text);

/* Raises a fault with the code "syntax". */
#define SYNTAX_FAULT(heap, at, ...) \
    ((heap)->fault.place = (at), heap_raise(heap, "syntax", __VA_ARGS__))
/* The same for what is right in Jason, with the code "unsupported". */
#define UNSUPPORTED(heap, at, ...) \
    ((heap)->fault.place = (at), heap_raise(heap, "unsupported", __VA_ARGS__))

#endif
