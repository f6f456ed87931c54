/* Reads the files of a program, follows its directives and reports its mistakes. */
#include "syntax/program.h"

#include "syntax/format.h"
#include "syntax/parser.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define MAX_FILES 1000
#define MAX_FUNCTIONS 1000
#define MAX_INCLUDE_DEPTH 32
#define MAX_DIAGNOSTICS 100
#define MAX_PATH_BYTES 4096

/* One file, while it is read. */
struct reading {
    struct loader *loader;
    const struct reading *includer;
    const struct source *source;
    struct stat identity;
    struct parser parser;
    uint32_t depth, clause_place;
    bool after_plan, recovering;
};

static void read_source(struct reading *reading, const char *path, const char *text, size_t length);

static void deliver(struct loader *loader, ckit_severity severity, struct position position,
                    char *message)
{
    loader->errors += severity == CKIT_ERROR;
    bool is_first_error = severity == CKIT_ERROR && loader->errors == 1;
    if (!loader->options->report || (++loader->diagnostics > MAX_DIAGNOSTICS && !is_first_error))
        return;
    for (char *byte = message; *byte; byte++)
        if ((unsigned char)*byte < ' ' || *byte == '\x7F')
            *byte = '?';
    ckit_diagnostic diagnostic = {.severity = severity,
                                  .file = position.path,
                                  .line = position.line,
                                  .column = position.column,
                                  .message = message};
    loader->options->report(&diagnostic, loader->options->context);
    diagnostic.message = "there is more to report after this, which is left out";
    if (loader->diagnostics == MAX_DIAGNOSTICS)
        loader->options->report(&diagnostic, loader->options->context);
}

void loader_report(struct loader *loader, ckit_severity severity, uint32_t place,
                   const char *format, ...)
{
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vformat_into(message, sizeof message, format, arguments);
    va_end(arguments);
    deliver(loader, severity, source_locate(loader->program->sources, place), message);
}

/* ---- Files ---- */

/* Why the file that `reading` has identified must not be read, or NULL. */
static const char *objection_to(const struct reading *reading)
{
    const struct stat *file = &reading->identity;
    if (!S_ISREG(file->st_mode))
        return "it is not a regular file";
    for (const struct reading *outer = reading->includer; outer; outer = outer->includer)
        if (outer->identity.st_dev == file->st_dev && outer->identity.st_ino == file->st_ino)
            return "it would include itself";
    if (reading->depth > MAX_INCLUDE_DEPTH || ++reading->loader->files > MAX_FILES)
        return "a program may have 1000 files, included 32 deep";
    if ((uintmax_t)file->st_size > CKIT_MAX_AGENTSPEAK_BYTES - reading->loader->bytes)
        return "a program may have 16 MiB in all";
    return NULL;
}

/* Returns why the file could not be read, or NULL. */
static const char *load_file(struct loader *loader, const struct reading *includer,
                             const char *path)
{
    struct reading reading = {loader, includer, .depth = includer ? includer->depth + 1 : 0};
    if (stat(path, &reading.identity) != 0)
        return strerror(errno);
    const char *objection = objection_to(&reading);
    if (objection)
        return objection;
    size_t size = (size_t)reading.identity.st_size;
    char *text = heap_borrow(&loader->program->heap, size + 1);
    FILE *file = fopen(path, "rb");
    if (!file)
        return strerror(errno);
    bool is_whole = fread(text, 1, size, file) == size;
    fclose(file);
    if (!is_whole)
        return "it could not be read to its end";
    if (memchr(text, '\0', size))
        return "it is UTF-16, or not text at all; save it as UTF-8";
    loader->bytes += size;
    read_source(&reading, path, text, size);
    return NULL;
}

static bool exists_in(char *path, const char *folder, size_t length, const char *name)
{
    const char *slash = length && folder[length - 1] != '/' ? "/" : "";
    int needed = snprintf(path, MAX_PATH_BYTES, "%.*s%s%s", (int)length, folder, slash, name);
    return needed < MAX_PATH_BYTES && stat(path, &(struct stat){0}) == 0;
}

/* A name such as "$jasonJar/lib/a.asl" is inside a Java archive, so only its last part is used. */
static bool find_included(const struct reading *reading, const char *name, char *path)
{
    const char *own = reading->source->path, *slash = strrchr(own, '/');
    if (name[0] == '$' && strchr(name, '/'))
        name = strrchr(name, '/') + 1;
    if (name[0] == '/')
        return exists_in(path, "", 0, name);
    if (exists_in(path, own, slash ? (size_t)(slash + 1 - own) : 0, name))
        return true;
    for (const char *const *folder = reading->loader->options->path; folder && *folder; folder++)
        if (exists_in(path, *folder, strlen(*folder), name))
            return true;
    return false;
}

/* ---- Directives ---- */

static void include(struct reading *reading, const term *directive)
{
    struct heap *heap = reading->parser.heap;
    if (directive->arity == 2)
        UNSUPPORTED(heap, directive->place, "`include` into a namespace is not supported");
    const char *name = directive->arity == 1 ? word_of(directive->args[0]) : NULL;
    if (!name)
        SYNTAX_FAULT(heap, directive->place, "write { include(\"file.asl\") }");
    char path[MAX_PATH_BYTES];
    const char *objection = find_included(reading, name, path)
                                ? load_file(reading->loader, reading, path)
                                : "it is not beside this file, nor in a folder of `path`";
    if (objection)
        loader_report(reading->loader, CKIT_ERROR, directive->place,
                      "cannot include \"%.200s\": %s", name, objection);
}

static void register_function(struct reading *reading, term *directive)
{
    term **functions = &reading->loader->program->functions, **args = directive->args;
    if (directive->arity == 1)
        loader_report(reading->loader, CKIT_WARNING, directive->place,
                      "the function %s is a Java class, which is not supported; it has no value",
                      format_briefly(reading->parser.heap, args[0]));
    else if (directive->arity == 3 && word_of(args[0]) && args[1]->kind == TERM_NUMBER &&
             word_of(args[2]) && list_length(*functions) < MAX_FUNCTIONS)
        *functions = list_prepend(reading->parser.heap, directive, *functions);
    else
        SYNTAX_FAULT(reading->parser.heap, directive->place,
                     "write { register_function(\"my.sum\", 2, \"rule\") }, at most %d times",
                     MAX_FUNCTIONS);
}

static void read_directive(struct reading *reading)
{
    struct parser *parser = &reading->parser;
    parser_expect(parser, "{");
    if (reading->after_plan && parser->lexer.token.kind == TOKEN_SIGN)
        UNSUPPORTED(parser->heap, reading->clause_place,
                    "sub-plans in braces after a plan are not supported; move them out");
    term *directive = parse_literal(parser);
    bool begins = is_named(directive, "begin", 0);
    if (begins)
        directive = parse_literal(parser);
    if (directive->kind != TERM_LITERAL || !parser_sees(parser, "}"))
        parser_reject(parser, "a directive such as { include(\"file.asl\") }");
    const char *name = directive->name->text;
    if (!begins && strcmp(name, "include") == 0)
        include(reading, directive);
    else if (!begins && strcmp(name, "register_function") == 0)
        register_function(reading, directive);
    else
        UNSUPPORTED(
            parser->heap, directive->place,
            "the directive `%s%.100s` is not supported; `include` and `register_function` are",
            begins ? "begin " : "", name);
}

/* ---- Clauses ---- */

static void read_clause(struct reading *reading)
{
    struct parser *parser = &reading->parser;
    term *parsed = parse_clause(parser);
    reading->after_plan = parsed->kind == TERM_PLAN;
    if (!parser_sees(parser, "."))
        parser_reject(parser, reading->after_plan ? "`;`, or the `.` that ends a plan" : "`.`");
    struct clause *clause = heap_borrow(parser->heap, sizeof *clause);
    clause->stencil = freeze(parser->heap, parsed);
    *reading->loader->last_link = clause;
    reading->loader->last_link = &clause->next;
    if (reading->after_plan && clause->stencil.term->args[PLAN_LABEL]->annotations) {
        clause->next_annotated = reading->loader->program->annotated;
        reading->loader->program->annotated = clause;
    }
}

static void read_clauses(void *context)
{
    struct reading *reading = context;
    struct parser *parser = &reading->parser;
    while (reading->recovering && !parser_sees(parser, ".") &&
           parser->lexer.token.kind != TOKEN_END)
        lexer_advance(&parser->lexer);
    reading->recovering = false;
    for (parser_advance(parser); parser->lexer.token.kind != TOKEN_END; parser_advance(parser)) {
        reading->clause_place = parser->lexer.token.place;
        if (parser_sees(parser, "{"))
            read_directive(reading);
        else
            read_clause(reading);
    }
}

/* After a mistake it goes on from the next dot. After what is not supported, the rest of the file
 * would only give mistakes that are none. */
static void read_source(struct reading *reading, const char *path, const char *text, size_t length)
{
    struct loader *loader = reading->loader;
    struct heap *heap = &loader->program->heap;
    struct source *source = source_add(heap, loader->program->sources, path, text, length);
    reading->source = loader->program->sources = source;
    reading->parser = parser_open(heap, source->text, source->length, source->first_place);
    reading->parser.functions = &loader->program->functions;
    while (!heap_try(heap, read_clauses, reading)) {
        const struct fault *fault = &heap->fault;
        if (!fault->code)
            heap_exhausted(heap);
        bool has_place = strcmp(fault->code, "limit") != 0;
        if (!reading->recovering)
            loader_report(loader, CKIT_ERROR, has_place ? fault->place : reading->clause_place,
                          "%s", fault->message);
        if (strcmp(fault->code, "syntax") != 0 || loader->errors >= MAX_DIAGNOSTICS)
            return;
        reading->recovering = true;
        reading->parser.depth = 0;
    }
}

static void refuse(struct loader *loader, const char *path, const char *objection)
{
    char message[256];
    snprintf(message, sizeof message, "cannot read the program: %s", objection);
    deliver(loader, CKIT_ERROR, (struct position){.path = path}, message);
}

void loader_read(struct loader *loader, const char *path)
{
    const char *text = loader->options->text;
    const char *objection = path ? load_file(loader, NULL, path) : NULL;
    if (objection)
        refuse(loader, path, objection);
    else if (text && strlen(text) > CKIT_MAX_AGENTSPEAK_BYTES - loader->bytes)
        refuse(loader, CKIT_AGENTSPEAK_TEXT, "a program may have 16 MiB in all");
    else if (text)
        read_source(&(struct reading){.loader = loader}, CKIT_AGENTSPEAK_TEXT, text, strlen(text));
}
