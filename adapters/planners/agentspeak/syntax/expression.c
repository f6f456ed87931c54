/* Reads terms, arithmetic and logical formulas. */
#include "syntax/parser.h"
#include "syntax/spelling.h"

#include <ctype.h>
#include <string.h>

static term *parse_sum(struct parser *parser);

static term *named_variable(struct parser *parser, struct symbol *name)
{
    for (term *rest = parser->variables, *known; (known = list_next(&rest));)
        if (known->name == name)
            return known;
    if (++parser->variable_count > MAX_VARIABLES)
        SYNTAX_FAULT(parser->heap, parser->lexer.token.place,
                     "a clause may have at most %d variables; split it up", MAX_VARIABLES);
    term *variable = variable_term(parser->heap, name);
    parser->variables = list_prepend(parser->heap, variable, parser->variables);
    return variable;
}

static term *parse_variable(struct parser *parser)
{
    const struct token *token = &parser->lexer.token;
    bool is_anonymous = token->length == 1 && *token->text == '_';
    term *variable = is_anonymous ? variable_term(parser->heap, NULL)
                                  : named_variable(parser, token_symbol(&parser->lexer));
    variable->place = token->place;
    parser_advance(parser);
    return variable;
}

/* Items are sums, not formulas, since `|` begins the tail. */
term *parse_list(struct parser *parser)
{
    struct heap *heap = parser->heap;
    size_t base = heap->scratch.count;
    term *tail = heap->constants.nil;
    parser_descend(parser);
    parser_expect(parser, "[");
    if (!parser_sees(parser, "]") && !parser_sees(parser, "|")) {
        do
            scratch_push(heap, parse_sum(parser));
        while (parser_accept(parser, ","));
    }
    if (parser_accept(parser, "|")) {
        if (parser->lexer.token.kind != TOKEN_VARIABLE && !parser_sees(parser, "["))
            parser_reject(parser, "a variable or a list as the tail");
        tail = parser_sees(parser, "[") ? parse_list(parser) : parse_variable(parser);
    }
    if (!parser_accept(parser, "]"))
        parser_reject(parser, "`,` or `]`");
    parser->depth--;
    return chain_from_scratch(heap, base, TERM_LIST, tail);
}

static term *parse_structure(struct parser *parser)
{
    struct heap *heap = parser->heap;
    struct symbol *name = token_symbol(&parser->lexer);
    size_t base = heap->scratch.count;
    parser_advance(parser);
    if (parser_accept(parser, "(")) {
        do
            scratch_push(heap, parse_formula(parser));
        while (parser_accept(parser, ","));
        if (!parser_accept(parser, ")"))
            parser_reject(parser, "`,` or `)`");
    }
    term *made = term_create(heap, TERM_LITERAL, (uint32_t)(heap->scratch.count - base));
    made->name = name;
    for (uint32_t i = made->arity; i > 0; i--)
        made->args[i - 1] = scratch_pop(heap);
    return made;
}

term *parse_literal(struct parser *parser)
{
    uint32_t place = parser->lexer.token.place;
    bool negated = parser_accept(parser, "~");
    enum token_kind kind = parser->lexer.token.kind;
    if (kind != TOKEN_VARIABLE && kind != TOKEN_ATOM && kind != TOKEN_QUOTED_ATOM)
        parser_reject(parser, "a literal such as at(home)");
    term *made = kind == TOKEN_VARIABLE ? parse_variable(parser) : parse_structure(parser);
    term *annotations = parser_sees(parser, "[") ? parse_list(parser) : NULL;
    if (annotations && annotations->kind == TERM_NIL)
        annotations = NULL;
    if (kind == TOKEN_VARIABLE && !negated && !annotations)
        return made;
    if (kind == TOKEN_VARIABLE)
        made = MAKE(parser->heap, TERM_DECORATED, made);
    made->negated = negated;
    made->annotations = annotations;
    return placed(term_seal(made), place);
}

term *rule_for_function(term *functions, const term *call)
{
    for (const term *function; (function = list_next(&functions));)
        if (function->args[0]->name == call->name && function->args[1]->number == call->arity)
            return function->args[2];
    return NULL;
}

/* `.length(L)` and `.count(F)` are functions, and with one more argument internal actions. */
static bool is_function(const struct parser *parser, const term *literal)
{
    if (parser->functions && literal->kind == TERM_LITERAL && !literal->annotations &&
        rule_for_function(*parser->functions, literal))
        return true;
    if (!is_internal_action(literal) || literal->negated || literal->annotations)
        return false;
    return strncmp(literal->name->text, "math.", strlen("math.")) == 0 ||
           is_named(literal, "system.time", 0) || is_named(literal, ".length", 1) ||
           is_named(literal, ".count", 1);
}

static term *parse_constant(struct parser *parser)
{
    const struct token *token = &parser->lexer.token;
    term *made;
    if (token->kind == TOKEN_NUMBER) {
        made = number_term(parser->heap, token_number(&parser->lexer));
    } else {
        const struct symbol *text = token_symbol(&parser->lexer);
        made = string_term(parser->heap, text->text, text->length);
    }
    made->place = token->place;
    parser_advance(parser);
    return made;
}

static term *parse_primary(struct parser *parser)
{
    enum token_kind kind = parser->lexer.token.kind;
    if (kind == TOKEN_NUMBER || kind == TOKEN_STRING)
        return parse_constant(parser);
    if (parser_sees(parser, "["))
        return parse_list(parser);
    if (parser_sees(parser, "{"))
        return parse_braces(parser);
    if (parser_accept(parser, "(")) {
        term *inner = parse_formula(parser);
        parser_expect(parser, ")");
        return inner;
    }
    if ((kind == TOKEN_SIGN && !parser_sees(parser, "~")) || kind == TOKEN_END)
        parser_reject(parser, "a term");
    term *literal = parse_literal(parser);
    if (is_function(parser, literal)) {
        literal->kind = TERM_FUNCTION;
        term_seal(literal);
    }
    return literal;
}

/* The kit's names may have hyphens, so a program that is written for a mission meets them. */
static bool is_hyphen(const struct parser *parser, const struct token *sign)
{
    return token_is(sign, "-") && sign->text > parser->lexer.start &&
           isalnum((unsigned char)sign->text[-1]) && isalpha((unsigned char)sign->text[1]);
}

static term *as_operand(struct parser *parser, term *operand, const struct token *sign)
{
    if (operand->kind == TERM_NUMBER || operand->kind == TERM_VARIABLE || is_expression(operand) ||
        is_internal_action(operand))
        return operand;
    if (is_hyphen(parser, sign))
        SYNTAX_FAULT(parser->heap, sign->place,
                     "`-` subtracts; a name that has one needs quotes, as in 'pick-up'(X), or "
                     "\"loading-bay\" for an argument");
    SYNTAX_FAULT(parser->heap, sign->place, "`%.*s` takes numbers, variables and functions%s",
                 (int)sign->length, sign->text,
                 operand->kind == TERM_STRING ? "; join strings with .concat"
                                              : "; is a `.` or a `;` missing before it?");
}

static term *parse_signed(struct parser *parser)
{
    struct token sign = parser->lexer.token;
    if (!parser_accept(parser, "-") && !parser_accept(parser, "+"))
        return parse_primary(parser);
    term *operand = as_operand(parser, parse_primary(parser), &sign);
    if (token_is(&sign, "+"))
        return operand;
    if (operand->kind == TERM_NUMBER)
        return placed(number_term(parser->heap, -operand->number), sign.place);
    return placed(MAKE(parser->heap, TERM_NEGATE, operand), sign.place);
}

/* The kind from `first` to `last` whose sign comes next, or 0. */
static enum term_kind operator_seen(const struct parser *parser, int first, int last)
{
    for (int kind = first; kind <= last; kind++)
        if (parser_sees(parser, spelling_of(kind)))
            return kind;
    return 0;
}

static term *parse_operation(struct parser *parser, enum term_kind kind, term *left,
                             term *(*parse_right)(struct parser *))
{
    struct token sign = parser->lexer.token;
    as_operand(parser, left, &sign);
    parser_descend(parser);
    parser_advance(parser);
    term *right = as_operand(parser, parse_right(parser), &sign);
    parser->depth--;
    return placed(MAKE(parser->heap, kind, left, right), sign.place);
}

static term *parse_power(struct parser *parser)
{
    term *base = parse_signed(parser);
    return parser_sees(parser, "**") ? parse_operation(parser, TERM_POWER, base, parse_power)
                                     : base;
}

static term *parse_product(struct parser *parser)
{
    term *product = parse_power(parser);
    for (enum term_kind kind; (kind = operator_seen(parser, TERM_TIMES, TERM_MOD));)
        product = parse_operation(parser, kind, product, parse_power);
    return product;
}

static term *parse_sum(struct parser *parser)
{
    term *sum = parse_product(parser);
    for (enum term_kind kind; (kind = operator_seen(parser, TERM_PLUS, TERM_MINUS));)
        sum = parse_operation(parser, kind, sum, parse_product);
    return sum;
}

static term *parse_relation(struct parser *parser)
{
    uint32_t place = parser->lexer.token.place;
    term *left = parse_sum(parser);
    enum term_kind kind = operator_seen(parser, TERM_UNIFY, TERM_AT_LEAST);
    if (!kind)
        return left;
    parser_advance(parser);
    term *right = parse_sum(parser);
    return placed(MAKE(parser->heap, kind, left, right), place);
}

static term *parse_negation(struct parser *parser)
{
    uint32_t place = parser->lexer.token.place;
    if (!parser_accept(parser, "not"))
        return parse_relation(parser);
    parser_descend(parser);
    term *operand = parse_negation(parser);
    parser->depth--;
    return placed(MAKE(parser->heap, TERM_NOT, operand), place);
}

static term *parse_run(struct parser *parser, enum term_kind kind,
                       term *(*parse_operand)(struct parser *))
{
    size_t base = parser->heap->scratch.count;
    term *operand = parse_operand(parser);
    while (parser_accept(parser, spelling_of(kind))) {
        scratch_push(parser->heap, operand);
        operand = parse_operand(parser);
    }
    return chain_from_scratch(parser->heap, base, kind, operand);
}

static term *parse_conjunction(struct parser *parser)
{
    return parse_run(parser, TERM_AND, parse_negation);
}

term *parse_formula(struct parser *parser)
{
    parser_descend(parser);
    term *formula = parse_run(parser, TERM_OR, parse_conjunction);
    parser->depth--;
    return formula;
}
