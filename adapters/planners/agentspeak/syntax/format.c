/* Writes terms as text. */
#include "syntax/format.h"

#include "plumbing/array.h"
#include "plumbing/decimals.h"
#include "syntax/lexer.h"
#include "syntax/source.h"
#include "syntax/spelling.h"
#include "terms/rewrite.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BRIEF_BYTES 120

struct writer {
    struct heap *heap;
    bool exact, brief;
};

static void write_term(const struct writer *writer, term *given);

void text_add(struct heap *heap, const char *bytes, size_t length)
{
    struct text *text = &heap->text;
    size_t needed = text->length + length + 1;
    if (needed - 1 > MAX_TEXT)
        heap_raise(heap, "limit", "a text would have more than %d bytes", MAX_TEXT);
    if (!MAKE_ROOM(text->bytes, text->capacity, needed))
        heap_exhausted(heap);
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
    heap->effort_left -= 1 + (int64_t)length / 16;
}

void text_clear(struct heap *heap)
{
    heap->text.length = 0;
    text_add(heap, "", 0);
}

term *text_finish(struct heap *heap)
{
    return string_term(heap, heap->text.bytes, heap->text.length);
}

static bool is_full(const struct writer *writer)
{
    return writer->brief && writer->heap->text.length > BRIEF_BYTES;
}

static void put(const struct writer *writer, const char *text)
{
    if (!is_full(writer))
        text_add(writer->heap, text, strnlen(text, writer->brief ? BRIEF_BYTES + 4 : MAX_TEXT));
}

/* With the fewest digits that read back as the same number. */
static void write_number(const struct writer *writer, double number)
{
    char digits[32];
    bool is_whole = number == trunc(number) && fabs(number) < 1e18;
    locale_t outer = enter_c_locale();
    if (!outer)
        heap_exhausted(writer->heap);
    if (is_whole)
        snprintf(digits, sizeof digits, "%.0f", number);
    for (int precision = 15; !is_whole && precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (strtod(digits, NULL) == number)
            break;
    }
    leave_c_locale(outer);
    put(writer, digits);
}

static void write_quoted(const struct writer *writer, const char *text, const char *quote)
{
    put(writer, quote);
    for (; *text && !is_full(writer); text++) {
        char spelt[8] = {*text};
        if (*text == *quote || *text == '\\' || *text == '\n')
            snprintf(spelt, sizeof spelt, "\\%c", *text == '\n' ? 'n' : *text);
        else if ((unsigned char)*text < ' ')
            snprintf(spelt, sizeof spelt, "\\%03o", (unsigned char)*text);
        put(writer, spelt);
    }
    put(writer, quote);
}

static void write_variable(const struct writer *writer, const term *variable)
{
    char number[16];
    snprintf(number, sizeof number, "_%u", variable->hash);
    put(writer, writer->exact ? number : variable->name ? variable->name->text : "_");
}

static bool is_dotted_name(const struct symbol *name)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
    const char *text = name->text + (name->text[0] == '.');
    return name->dotted && *text >= 'a' && *text <= 'z' && !text[strspn(text, allowed)] &&
           !strstr(text, "..") && name->text[name->length - 1] != '.';
}

/* Writes the items of a list or a body, and returns its tail. */
static term *write_chain(const struct writer *writer, term *link, const char *between)
{
    for (int kind = link->kind; !is_full(writer); put(writer, between)) {
        write_term(writer, link->args[0]);
        link = deref(link->args[1]);
        if (link->kind != kind)
            break;
    }
    return link;
}

static void write_list(const struct writer *writer, term *list)
{
    put(writer, "[");
    term *tail = list->kind == TERM_LIST ? write_chain(writer, list, ",") : list;
    if (tail->kind != TERM_NIL) {
        put(writer, "|");
        write_term(writer, tail);
    }
    put(writer, "]");
}

static void write_arguments(const struct writer *writer, const term *compound)
{
    for (uint32_t i = 0; i < compound->arity && !is_full(writer); i++) {
        put(writer, i ? "," : "(");
        write_term(writer, compound->args[i]);
    }
    put(writer, compound->arity ? ")" : "");
}

static void write_literal(const struct writer *writer, const term *literal)
{
    put(writer, literal->negated ? "~" : "");
    if (literal->kind == TERM_DECORATED)
        write_term(writer, literal->args[0]);
    else if (is_plain_atom(literal->name->text) || is_dotted_name(literal->name))
        put(writer, literal->name->text);
    else
        write_quoted(writer, literal->name->text, "'");
    if (literal->kind != TERM_DECORATED)
        write_arguments(writer, literal);
    if (literal->annotations)
        write_list(writer, deref(literal->annotations));
}

static void write_steps(const struct writer *writer, term *body)
{
    body = deref(body);
    term *tail = body->kind == TERM_BODY ? write_chain(writer, body, "; ") : body;
    if (tail->kind != TERM_END) {
        put(writer, tail == body ? "" : "; ");
        write_term(writer, tail);
    }
}

static void write_block(const struct writer *writer, const char *open, term *body,
                        const char *close)
{
    put(writer, open);
    write_steps(writer, body);
    put(writer, close);
}

static void write_infix(const struct writer *writer, const term *operation)
{
    put(writer, " ");
    put(writer, spelling_of(operation->kind));
    put(writer, " ");
}

/* A run of one logical operator shares its brackets, so that a long one reads back. */
static void write_operation(const struct writer *writer, term *operation)
{
    int kind = operation->kind;
    put(writer, "(");
    if (operation->arity == 1) {
        put(writer, kind == TERM_NOT ? "not " : "-");
        write_term(writer, operation->args[0]);
    } else if (kind == TERM_AND || kind == TERM_OR) {
        term *last = write_chain(writer, operation, kind == TERM_AND ? " & " : " | ");
        write_infix(writer, operation);
        write_term(writer, last);
    } else {
        write_term(writer, operation->args[0]);
        write_infix(writer, operation);
        write_term(writer, operation->args[1]);
    }
    put(writer, ")");
}

static void write_statement(const struct writer *writer, const term *statement)
{
    put(writer, spelling_of(statement->kind));
    put(writer, " (");
    write_term(writer, statement->args[0]);
    write_block(writer, ") { ", statement->args[1], " }");
    if (statement->kind == TERM_IF && statement->args[2]->kind != TERM_END)
        write_block(writer, " else { ", statement->args[2], " }");
}

static void write_plan(const struct writer *writer, const term *plan)
{
    put(writer, "{ @");
    write_term(writer, plan->args[PLAN_LABEL]);
    put(writer, " ");
    write_term(writer, plan->args[PLAN_TRIGGER]);
    if (!is_named(deref(plan->args[PLAN_CONTEXT]), "true", 0)) {
        put(writer, " : ");
        write_term(writer, plan->args[PLAN_CONTEXT]);
    }
    if (deref(plan->args[PLAN_BODY])->kind != TERM_END)
        write_block(writer, " <- ", plan->args[PLAN_BODY], "");
    put(writer, " }");
}

static void write_code(const struct writer *writer, term *code)
{
    if (code->kind == TERM_PLAN) {
        write_plan(writer, code);
    } else if (code->kind == TERM_RULE) {
        write_block(writer, "{ ", code->args[0], " :- ");
        write_block(writer, "", code->args[1], " }");
    } else if (code->kind == TERM_BODY || code->kind == TERM_END) {
        write_block(writer, "{ ", code, " }");
    } else if (code->kind == TERM_FORK_ALL || code->kind == TERM_FORK_ANY) {
        write_block(writer, "((", code->args[0], ")");
        write_infix(writer, code);
        write_block(writer, "(", code->args[1], "))");
    } else if (code->kind >= TERM_IF) {
        write_statement(writer, code);
    } else {
        put(writer, spelling_of(code->kind));
        write_term(writer, code->args[0]);
    }
}

static void write_term(const struct writer *writer, term *given)
{
    if (is_full(writer))
        return;
    given = deref(given);
    if (!writer->brief) { /* which is bounded by its length */
        heap_spend(writer->heap);
        heap_descend(writer->heap);
    }
    if (given->kind == TERM_NUMBER)
        write_number(writer, given->number);
    else if (given->kind == TERM_STRING)
        write_quoted(writer, given->name->text, "\"");
    else if (given->kind == TERM_VARIABLE || given->kind == TERM_SLOT)
        write_variable(writer, given);
    else if (given->kind <= TERM_DECORATED || given->kind == TERM_FUNCTION)
        write_literal(writer, given);
    else if (is_list(given))
        write_list(writer, given);
    else if (given->kind == TERM_COLLECTION)
        write_term(writer, given->args[0]);
    else if (given->kind == TERM_TUPLE || given->kind == TERM_AMONG)
        write_arguments(writer, given);
    else if (given->kind < TERM_ADD)
        write_operation(writer, given);
    else
        write_code(writer, given);
    if (!writer->brief)
        heap_ascend(writer->heap);
}

void text_add_term(struct heap *heap, term *given)
{
    write_term(&(struct writer){.heap = heap}, given);
}

void text_add_plain(struct heap *heap, term *given)
{
    given = deref(given);
    if (given->kind == TERM_STRING)
        text_add(heap, given->name->text, given->name->length);
    else
        text_add_term(heap, given);
}

term *as_string(struct heap *heap, term *given)
{
    text_clear(heap);
    text_add_plain(heap, given);
    return text_finish(heap);
}

const char *format_exactly(struct heap *heap, term *given)
{
    term *numbered = freeze(heap, given).term;
    text_clear(heap);
    write_term(&(struct writer){.heap = heap, .exact = true}, numbered);
    return heap->text.bytes;
}

const char *format_briefly(struct heap *heap, term *given)
{
    struct text *text = &heap->text;
    text_clear(heap);
    write_term(&(struct writer){.heap = heap, .brief = true}, given);
    if (text->length > BRIEF_BYTES) {
        text->length = character_start(text->bytes, BRIEF_BYTES);
        text_add(heap, "...", 3);
    }
    return text->bytes;
}
