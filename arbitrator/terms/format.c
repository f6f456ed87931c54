/* Writing terms as text that parses back to the same term. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "terms/lexicon.h"
#include "terms/match.h"

struct writer {
    char *buffer;
    size_t size, length;
};

static void write_bytes(struct writer *writer, const char *bytes, size_t count)
{
    if (writer->length < writer->size) {
        size_t room = writer->size - writer->length;
        memcpy(writer->buffer + writer->length, bytes, count < room ? count : room);
    }
    writer->length += count;
}

static void write_text(struct writer *writer, const char *text)
{
    write_bytes(writer, text, strlen(text));
}

static void write_int(struct writer *writer, int64_t value)
{
    char text[24];

    snprintf(text, sizeof text, "%" PRId64, value);
    write_text(writer, text);
}

/* The fewest digits that read back exactly, with a point whatever the locale's decimal mark is. */
static void write_float(struct writer *writer, double value)
{
    char text[48];

    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    const char *rest = text + strspn(text, "-0123456789");
    write_bytes(writer, text, (size_t)(rest - text));
    if (*rest != 'e')
        write_text(writer, *rest ? "." : ".0");
    write_text(writer, rest + strcspn(rest, "0123456789e"));
}

static void write_escaped(struct writer *writer, uint32_t code)
{
    static const char meanings[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    const char *meaning = code < 0x80 ? strchr(meanings, (int)code) : NULL;
    char text[16];

    if (meaning)
        snprintf(text, sizeof text, "\\%c", letters[meaning - meanings]);
    else
        snprintf(text, sizeof text, "\\u%04" PRIx32, code);
    write_text(writer, text);
}

static void write_string(struct writer *writer, const ckit_term *string)
{
    const char *text = term_text(string);
    uint32_t code;

    if (*text && word_length(text) == string->count && !is_reserved(text, string->count)) {
        write_text(writer, text);
        return;
    }
    write_text(writer, "\"");
    for (size_t length; *text && (length = character_at(text, &code)); text += length)
        if (code == '"' || code == '\\' || is_control(code))
            write_escaped(writer, code);
        else
            write_bytes(writer, text, length);
    write_text(writer, "\"");
}

static void write_term(struct writer *writer, const ckit_term *term);

static void write_items(struct writer *writer, const ckit_term *term, const char *brackets)
{
    write_bytes(writer, brackets, 1);
    for (uint32_t i = 0; i < term->count; i++) {
        write_text(writer, i > 0 ? ", " : "");
        write_term(writer, term->args[i]);
    }
    write_text(writer, brackets + 1);
}

static void write_operator(struct writer *writer, const ckit_term *term)
{
    for (uint32_t i = 0; i < term->count; i++) {
        const ckit_term *operand = term->args[i];
        bool grouped = operand->kind == CKIT_OPERATOR && strcmp(ckit_name(operand), "and") == 0;

        if (i > 0 || term->count == 1) {
            write_text(writer, i > 0 ? " " : "");
            write_text(writer, ckit_name(term));
            write_text(writer, " ");
        }
        write_text(writer, grouped ? "(" : "");
        write_term(writer, operand);
        write_text(writer, grouped ? ")" : "");
    }
}

static void write_term(struct writer *writer, const ckit_term *term)
{
    switch ((ckit_kind)term->kind) {
    case CKIT_VARIABLE:
        write_text(writer, is_wildcard(term) ? "_" : "?");
        write_text(writer, ckit_name(term));
        break;
    case CKIT_BOOL:
        write_text(writer, term->truth ? "true" : "false");
        break;
    case CKIT_INT:
        write_int(writer, term->whole);
        break;
    case CKIT_FLOAT:
        write_float(writer, term->real);
        break;
    case CKIT_STRING:
        write_string(writer, term);
        break;
    case CKIT_COMPOUND:
        write_string(writer, term->name);
        write_items(writer, term, "()");
        break;
    case CKIT_LIST:
        write_items(writer, term, "[]");
        break;
    case CKIT_OPERATOR:
        write_operator(writer, term);
        break;
    }
}

size_t ckit_format(const ckit_term *term, char *buffer, size_t size)
{
    struct writer writer = {.buffer = buffer, .size = size};

    write_term(&writer, term);
    if (size > 0)
        buffer[writer.length < size ? writer.length : size - 1] = '\0';
    return writer.length;
}
