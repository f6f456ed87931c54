/* Reads steps, bodies, plans and the other clauses of a program. */
#include "syntax/parser.h"

static term *parse_body(struct parser *parser, term *first);

/* ---- Steps ---- */

static term *parse_block(struct parser *parser)
{
    parser_expect(parser, "{");
    term *body = parser_sees(parser, "}") ? parser->heap->constants.end : parse_body(parser, NULL);
    if (!parser_accept(parser, "}"))
        parser_reject(parser, "`;` or `}`");
    return body;
}

static term *as_body(struct heap *heap, term *step)
{
    if (step->kind == TERM_BODY)
        return step;
    return placed(MAKE(heap, TERM_BODY, step, heap->constants.end), step->place);
}

/* From its keyword on. An `elif` is an `if` inside the `else`. */
static term *parse_statement(struct parser *parser, enum term_kind kind)
{
    struct heap *heap = parser->heap;
    uint32_t place = parser->lexer.token.place;
    parser_descend(parser);
    parser_advance(parser);
    parser_expect(parser, "(");
    term *condition = parse_formula(parser);
    parser_expect(parser, ")");
    term *body = parse_block(parser), *otherwise = heap->constants.end;
    if (kind == TERM_IF && parser_sees(parser, "elif"))
        otherwise = as_body(heap, parse_statement(parser, TERM_IF));
    else if (kind == TERM_IF && parser_accept(parser, "else"))
        otherwise = parse_block(parser);
    parser->depth--;
    return placed(kind == TERM_IF ? MAKE(heap, kind, condition, body, otherwise)
                                  : MAKE(heap, kind, condition, body),
                  place);
}

/* The signs before a step or a trigger, as its kind; 0 if there are none. */
static enum term_kind parse_prefix(struct parser *parser)
{
    static const struct prefix {
        const char *first, *second;
        enum term_kind kind;
    } prefixes[] = {
        {"+", "!", TERM_ON_GOAL},
        {"+", "?", TERM_ON_TEST},
        {"+", "+", TERM_ADD_APART},
        {"+", ">", TERM_ADD_LAST},
        {"+", "<", TERM_ADD},
        {"+", NULL, TERM_ADD},
        {"-", "!", TERM_ON_GOAL_FAILED},
        {"-", "?", TERM_ON_TEST_FAILED},
        {"-", "+", TERM_REPLACE},
        {"-", "-", TERM_REMOVE_APART},
        {"-", NULL, TERM_REMOVE},
        {"^", "!", TERM_ON_GOAL_STATE},
        {"!", NULL, TERM_ACHIEVE},
        {"!!", NULL, TERM_SPAWN},
        {"?", NULL, TERM_TEST},
    };
    const struct prefix *prefix = prefixes, *end = prefixes + sizeof prefixes / sizeof *prefixes;
    struct token first = parser->lexer.token;
    while (prefix < end && !token_is(&first, prefix->first))
        prefix++;
    if (prefix == end)
        return 0;
    parser_advance(parser);
    for (; prefix < end && token_is(&first, prefix->first); prefix++)
        if (!prefix->second || parser_accept(parser, prefix->second))
            return prefix->kind;
    parser_reject(parser, "`!`");
}

static bool only_in_bodies(const struct token *token)
{
    return token_is(token, ";") || token_is(token, "!") || token_is(token, "!!") ||
           token_is(token, "?") || token_is(token, "|&|") || token_is(token, "|||") ||
           token_is(token, "if") || token_is(token, "for") || token_is(token, "while");
}

/* `(!a; !b)` and `(X + 1) > 2` begin alike, and only what is inside tells them apart. */
static bool brackets_hold_body(const struct parser *parser)
{
    struct lexer ahead = parser->lexer;
    lexer_advance(&ahead);
    bool is_signed = token_is(&ahead.token, "+") || token_is(&ahead.token, "-");
    for (int brackets = 1, braces = 0; ahead.token.kind != TOKEN_END; lexer_advance(&ahead)) {
        brackets += token_is(&ahead.token, "(") - token_is(&ahead.token, ")");
        braces += token_is(&ahead.token, "{") - token_is(&ahead.token, "}");
        if (!brackets || brackets > MAX_SYNTAX_DEPTH)
            break;
        if (!braces && only_in_bodies(&ahead.token))
            return true;
    }
    lexer_advance(&ahead);
    bool is_operand = ahead.token.kind == TOKEN_SIGN && !only_in_bodies(&ahead.token) &&
                      !token_is(&ahead.token, ".") && !token_is(&ahead.token, ")") &&
                      !token_is(&ahead.token, "}");
    return is_signed && !is_operand;
}

static bool can_stand_alone(const term *step)
{
    return step->kind == TERM_LITERAL || step->kind == TERM_VARIABLE ||
           step->kind == TERM_DECORATED || is_formula(step);
}

static term *parse_operand_of(struct parser *parser, enum term_kind kind)
{
    if (kind == TERM_TEST)
        return parse_formula(parser);
    bool takes_braces = kind == TERM_ADD || kind == TERM_ADD_LAST || kind == TERM_REMOVE;
    return takes_braces && parser_sees(parser, "{") ? parse_braces(parser) : parse_literal(parser);
}

static term *parse_simple_step(struct parser *parser)
{
    uint32_t place = parser->lexer.token.place;
    if (parser_sees(parser, "(") && brackets_hold_body(parser)) {
        parser_advance(parser);
        term *body = parse_body(parser, NULL);
        parser_expect(parser, ")");
        return body;
    }
    enum term_kind kind = parse_prefix(parser);
    if (kind)
        return placed(MAKE(parser->heap, kind, parse_operand_of(parser, kind)), place);
    term *step = parse_formula(parser);
    if (step->kind == TERM_FUNCTION)
        SYNTAX_FAULT(parser->heap, place,
                     "the function `%.100s` is not a step; write X = before it", step->name->text);
    if (!can_stand_alone(step))
        SYNTAX_FAULT(parser->heap, place,
                     "this is a value and not a step; write an action, a goal or a comparison");
    return step;
}

/* `|&|` binds more tightly than `|||`. */
static term *parse_fork(struct parser *parser, enum term_kind kind)
{
    struct heap *heap = parser->heap;
    term *left =
        kind == TERM_FORK_ANY ? parse_fork(parser, TERM_FORK_ALL) : parse_simple_step(parser);
    if (!parser_accept(parser, kind == TERM_FORK_ANY ? "|||" : "|&|"))
        return left;
    parser_descend(parser);
    term *right = parse_fork(parser, kind);
    parser->depth--;
    return placed(MAKE(heap, kind, as_body(heap, left), as_body(heap, right)), left->place);
}

static term *parse_step(struct parser *parser)
{
    if (parser_sees(parser, "if"))
        return parse_statement(parser, TERM_IF);
    if (parser_sees(parser, "for"))
        return parse_statement(parser, TERM_FOR);
    if (parser_sees(parser, "while"))
        return parse_statement(parser, TERM_WHILE);
    return parse_fork(parser, TERM_FORK_ANY);
}

static bool is_statement(const term *step)
{
    return step->kind >= TERM_IF && step->kind <= TERM_FOR;
}

/* `first` is a step that has been read already, or NULL. */
static term *parse_body(struct parser *parser, term *first)
{
    struct heap *heap = parser->heap;
    size_t base = heap->scratch.count;
    parser_descend(parser);
    for (term *step = first ? first : parse_step(parser);; step = parse_step(parser)) {
        if (step->kind > TERM_REMOVE && is_trigger(step))
            SYNTAX_FAULT(heap, step->place,
                         "a plan begins here, inside another; end the one before with `.`");
        if (!is_named(step, "true", 0))
            scratch_push(heap, step);
        bool goes_on = parser_accept(parser, ";") || is_statement(step);
        if (!goes_on || parser_sees(parser, ".") || parser_sees(parser, "}") ||
            parser_sees(parser, ")"))
            break;
    }
    parser->depth--;
    return chain_from_scratch(heap, base, TERM_BODY, heap->constants.end);
}

/* ---- Plans ---- */

/* A plan with no label has a variable for one, and gets a name when it is added to a library. */
static term *parse_label(struct parser *parser)
{
    term *unnamed = variable_term(parser->heap, NULL);
    if (!parser_accept(parser, "@"))
        return unnamed;
    if (!parser_sees(parser, "["))
        return parse_literal(parser);
    term *label = MAKE(parser->heap, TERM_DECORATED, unnamed);
    label->annotations = parse_list(parser);
    return term_seal(label);
}

static term *parse_trigger(struct parser *parser)
{
    uint32_t place = parser->lexer.token.place;
    enum term_kind kind = parse_prefix(parser);
    if (kind < TERM_ADD || kind > TERM_ON_GOAL_STATE)
        SYNTAX_FAULT(parser->heap, place, "a plan begins with +b, -b, +!g, -!g, +?g, -?g or ^!g");
    return placed(MAKE(parser->heap, kind, parse_literal(parser)), place);
}

static term *parse_plan_after(struct parser *parser, term *label, term *trigger)
{
    struct heap *heap = parser->heap;
    term *context = parser_accept(parser, ":") ? parse_formula(parser) : heap->constants.yes;
    term *body = parser_accept(parser, "<-") ? parse_body(parser, NULL) : heap->constants.end;
    return placed(MAKE(heap, TERM_PLAN, label, trigger, context, body), trigger->place);
}

static term *parse_plan(struct parser *parser)
{
    term *label = parse_label(parser);
    return parse_plan_after(parser, label, parse_trigger(parser));
}

static term *parse_rule_after(struct parser *parser, term *head)
{
    if (head->kind != TERM_LITERAL)
        SYNTAX_FAULT(parser->heap, head->place, "a belief or a rule begins with a name");
    if (!parser_accept(parser, ":-"))
        return head;
    return placed(MAKE(parser->heap, TERM_RULE, head, parse_formula(parser)), head->place);
}

/* In `{First; Rest}` a last variable stands for all the other steps, as a list's tail does. */
static term *open_ended(struct heap *heap, term *body)
{
    size_t base = heap->scratch.count;
    for (; body->kind == TERM_BODY; body = body->args[1])
        scratch_push(heap, body->args[0]);
    if (heap->scratch.count > base &&
        heap->scratch.items[heap->scratch.count - 1]->kind == TERM_VARIABLE)
        body = scratch_pop(heap);
    return chain_from_scratch(heap, base, TERM_BODY, body);
}

static term *parse_inside_braces(struct parser *parser)
{
    struct heap *heap = parser->heap;
    if (parser_sees(parser, "}"))
        return heap->constants.end;
    if (parser_sees(parser, "@"))
        return parse_plan(parser);
    term *first = parse_step(parser);
    if (parser_sees(parser, ":-"))
        return parse_rule_after(parser, first);
    if (!is_trigger(first) || parser_sees(parser, ";"))
        return parse_body(parser, first);
    if (parser_sees(parser, ":") || parser_sees(parser, "<-"))
        return parse_plan_after(parser, variable_term(heap, NULL), first);
    return as_body(heap, first);
}

term *parse_braces(struct parser *parser)
{
    parser_descend(parser);
    parser_expect(parser, "{");
    term *inside = parse_inside_braces(parser);
    parser_accept(parser, ".");
    parser_expect(parser, "}");
    parser->depth--;
    if (inside->kind != TERM_PLAN)
        return open_ended(parser->heap, inside);
    inside->args[PLAN_BODY] = open_ended(parser->heap, inside->args[PLAN_BODY]);
    return term_seal(inside);
}

term *parse_clause(struct parser *parser)
{
    uint32_t place = parser->lexer.token.place;
    parser->variables = NULL;
    parser->variable_count = parser->depth = 0;
    if (parser_accept(parser, "!")) {
        term *goal = parse_literal(parser);
        if (goal->kind != TERM_LITERAL)
            SYNTAX_FAULT(parser->heap, place, "an initial goal begins with a name");
        return placed(MAKE(parser->heap, TERM_ACHIEVE, goal), place);
    }
    if (parser_sees(parser, "@") || parser_sees(parser, "+") || parser_sees(parser, "-") ||
        parser_sees(parser, "^"))
        return parse_plan(parser);
    if (parser->lexer.token.kind == TOKEN_SIGN && !parser_sees(parser, "~"))
        parser_reject(parser, "a belief, a goal or a plan");
    return parse_rule_after(parser, parse_literal(parser));
}
