/* Reads AgentSpeak as Jason writes it, by recursive descent. Mistakes are raised. */
#ifndef AGENTSPEAK_PARSER_H
#define AGENTSPEAK_PARSER_H

#include "syntax/lexer.h"

#define MAX_SYNTAX_DEPTH 100 /* brackets, blocks and operators inside one another */
#define MAX_VARIABLES 1000   /* named ones in a clause */

struct parser {
    struct heap *heap;
    struct lexer lexer;
    term *variables;        /* the list of the clause's named ones */
    term *const *functions; /* see syntax/program.h; may be NULL */
    uint32_t variable_count, depth;
};

/* `text` must have a 0 at `length`. Call parser_advance() for the first token. */
struct parser parser_open(struct heap *heap, const char *text, size_t length, uint32_t first_place);

/* A belief, a rule, an initial goal (as the step `!g`) or a plan. It stops at the final dot. */
term *parse_clause(struct parser *parser);
/* The whole of a text that a running program has made, as a term or as a plan. */
term *parse_term_text(struct heap *heap, const char *text);
term *parse_plan_text(struct heap *heap, const char *text);

/* The name of the rule that `functions` gives for a call, or NULL. */
term *rule_for_function(term *functions, const term *call);

/* ---- Shared by the parts of the parser ---- */

void parser_advance(struct parser *parser);
bool parser_sees(const struct parser *parser, const char *sign);
bool parser_accept(struct parser *parser, const char *sign);
void parser_expect(struct parser *parser, const char *sign);
/* Raises `found X, but expected WHAT`. */
_Noreturn void parser_reject(struct parser *parser, const char *what);
void parser_descend(struct parser *parser);

term *parse_formula(struct parser *parser);
term *parse_literal(struct parser *parser);
term *parse_list(struct parser *parser);
/* A body, a trigger, a rule or a plan, as a term in braces. */
term *parse_braces(struct parser *parser);

static inline term *placed(term *made, uint32_t place)
{
    made->place = place;
    return made;
}

#endif
