/* Reads an outline, and says where and why it is wrong. */
#include "outline.h"

#include "plumbing/file.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r"

enum { KEYWORD_BYTES_SHOWN = 40 };

/* ---- Mistakes ---- */

void outline_fault(outline *read, const clause *at, const char *format, ...)
{
    if (read->faults++ >= MAX_OUTLINE_FAULTS)
        return;
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vformat_into(message, sizeof message, format, arguments);
    va_end(arguments);
    read->report(&(ckit_diagnostic){.severity = CKIT_ERROR,
                                    .file = read->path,
                                    .line = at ? at->line : 0,
                                    .column = at ? at->column : 0,
                                    .message = message},
                 read->context);
}

static void refuse_keyword(outline *read, const keyword *grammar, const clause *at,
                           const char *name)
{
    char known[160] = "";
    for (const keyword *each = grammar; each->name; each++) {
        size_t used = strlen(known);
        const char *separator = each[1].name ? ", " : " or ";
        snprintf(known + used, sizeof known - used, "%s%s", used ? separator : "", each->name);
    }
    const char *shown = ckit_text(read->kit, ckit_string(read->kit, name));
    bool is_shown = *shown && strlen(shown) <= KEYWORD_BYTES_SHOWN;
    outline_fault(read, at, "unknown keyword%s%s; use %s", is_shown ? " " : "",
                  is_shown ? shown : "", known);
}

/* ---- Lines ---- */

static uint32_t column_of(const char *line, const char *place)
{
    return 1 + (uint32_t)count_characters(line, (size_t)(place - line));
}

static void cut_comment(char *text)
{
    for (bool in_quotes = false; *text && (in_quotes || *text != '#'); text++) {
        if (in_quotes && text[0] == '\\' && text[1])
            text++;
        else if (*text == '"')
            in_quotes = !in_quotes;
    }
    *text = '\0';
}

static void read_term(outline *read, clause *made, const char *line, const char *text)
{
    made->column = column_of(line, text);
    made->term = *text ? ckit_keep(ckit_parse(read->kit, text)) : NULL;
    if (made->term) {
        read->clauses[read->count++] = *made;
    } else if (*text) {
        const ckit_error *error = ckit_last_error(read->kit);
        made->column = column_of(line, text + strnlen(text, error->offset));
        outline_fault(read, made, "%s", error->message);
    } else {
        outline_fault(read, made, "expected more, as in: %s %s", made->keyword->name,
                      made->keyword->example);
    }
}

static void read_line(outline *read, const keyword *grammar, char *line, uint32_t line_number,
                      const char **section)
{
    cut_comment(line);
    char *name = line + strspn(line, BLANKS), *end = name + strcspn(name, BLANKS);
    const char *text = end + strspn(end, BLANKS);
    if (name == end)
        return;
    *end = '\0';
    clause made = {.keyword = grammar, .line = line_number, .column = column_of(line, name)};
    while (made.keyword->name && strcmp(made.keyword->name, name) != 0)
        made.keyword++;
    const char *needed = made.keyword->section;
    if (!made.keyword->name)
        refuse_keyword(read, grammar, &made, name);
    else if (needed && strcmp(needed, *section) != 0)
        outline_fault(read, &made, "%s must come under a %s", name, needed);
    else if (read->count == MAX_CLAUSES)
        outline_fault(read, &made, "a library may have %d lines, beside comments", MAX_CLAUSES);
    else
        read_term(read, &made, line, text);
    if (made.keyword->name && !needed)
        *section = made.keyword->name;
}

static void read_lines(outline *read, const keyword *grammar, char *text)
{
    const char *section = "";
    text += byte_order_mark_length(text, strlen(text));
    for (uint32_t line = 1; *text && read->faults < MAX_OUTLINE_FAULTS; line++) {
        char *end = text + strcspn(text, "\r\n");
        char *next = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
        *end = '\0';
        read_line(read, grammar, text, line, &section);
        text = next;
    }
}

/* ---- The whole ---- */

/* Takes one byte more than the limit, if there is one. The caller frees the text. */
static char *fetch(outline *read, size_t *size)
{
    if (read->text) {
        *size = strnlen(read->text, MAX_OUTLINE_BYTES + 1);
        return strndup(read->text, *size);
    }
    char *text = read_file(read->path, MAX_OUTLINE_BYTES, size);
    if (!text)
        outline_fault(read, NULL, "cannot read the file: %s", strerror(errno));
    return text;
}

bool outline_read(outline *read, const keyword *grammar)
{
    size_t size;
    char *text = fetch(read, &size);
    /* A clause takes more than one byte. */
    read->clauses = calloc(size < MAX_CLAUSES ? size + 1 : MAX_CLAUSES, sizeof *read->clauses);
    if (text && size > MAX_OUTLINE_BYTES)
        outline_fault(read, NULL, "it is larger than the limit of 1 MiB");
    else if (text && strlen(text) < size)
        outline_fault(read, NULL, "it has a NUL byte; save it as UTF-8 text");
    else if (text && read->clauses)
        read_lines(read, grammar, text);
    else if (read->faults == 0)
        outline_fault(read, NULL, "out of memory");
    free(text);
    return read->faults == 0;
}

void outline_free(outline *read)
{
    for (size_t i = 0; i < read->count; i++)
        ckit_release(read->kit, read->clauses[i].term);
    free(read->clauses);
    *read = (outline){0};
}

bool clause_is(const clause *line, const char *name)
{
    return strcmp(line->keyword->name, name) == 0;
}

const clause *outline_next(const outline *read, const clause *line, const char *name)
{
    for (size_t i = line ? (size_t)(line - read->clauses) + 1 : 0; i < read->count; i++)
        if (clause_is(&read->clauses[i], name))
            return &read->clauses[i];
    return NULL;
}

const clause *outline_under(const outline *read, const clause *line)
{
    return line + 1 < read->clauses + read->count && line[1].keyword->section ? line + 1 : NULL;
}
