/* From bytes to a tree of words and lists, each with its position. */
#include "language/syntax.h"

#include "plumbing/file.h"
#include "plumbing/text.h"

#include <errno.h>
#include <string.h>

enum { NODES_AT_ONCE = 128 };

#define NO_BREAK_SPACE "\xc2\xa0"

/* ---- Loading ---- */

static ckit_pddl_source load_file(pool *memory, const char *path)
{
    size_t size;
    void **text = pool_adopt(memory);
    *text = read_file(path ? path : "", CKIT_MAX_PDDL_BYTES, &size);
    if (!*text && errno == ENOMEM)
        pool_fail_for_memory(memory);
    if (!*text)
        pool_fail(memory, CKIT_PDDL_INVALID, NOWHERE, "cannot read the file: %s", strerror(errno));
    return (ckit_pddl_source){.text = *text, .size = size};
}

static bool starts_with(const char *text, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

ckit_pddl_source syntax_load(pool *memory, ckit_pddl_source source)
{
    if (!source.text)
        source = load_file(memory, source.path);
    if (source.size > CKIT_MAX_PDDL_BYTES)
        pool_fail(memory, CKIT_PDDL_INVALID, NOWHERE, "the text is longer than the limit of %d MiB",
                  CKIT_MAX_PDDL_BYTES >> 20);
    if (is_utf16(source.text, source.size))
        pool_fail(memory, CKIT_PDDL_INVALID, (position){1, 1},
                  "the file is in UTF-16; save it as UTF-8");
    size_t mark = byte_order_mark_length(source.text, source.size);
    source.text += mark;
    source.size -= mark;
    return source;
}

/* ---- Scanning ---- */

typedef struct scanner {
    pool *memory;
    const char *next, *end;
    position at;
    char *free_letters; /* zeroed room for every word, twice */
    node *free_nodes;
    size_t free_node_count;
} scanner;

static size_t bytes_left(const scanner *in)
{
    return (size_t)(in->end - in->next);
}

static bool is_at(const scanner *in, const char *any_of)
{
    return in->next < in->end && *in->next && strchr(any_of, *in->next);
}

static size_t space_length(const scanner *in)
{
    if (starts_with(in->next, bytes_left(in), "\r\n") ||
        starts_with(in->next, bytes_left(in), NO_BREAK_SPACE))
        return 2;
    return is_at(in, " \t\r\n\f\v");
}

static void pass_character(scanner *in, size_t length)
{
    if (is_at(in, "\r\n"))
        in->at = (position){in->at.line + 1, 0};
    in->at.column++;
    in->next += length;
}

/* A comment may hold any bytes: old files have their authors' names in Latin-1. */
static void skip_blanks(scanner *in)
{
    for (;;) {
        if (is_at(in, ";"))
            while (in->next < in->end && !is_at(in, "\r\n"))
                pass_character(in, 1);
        size_t length = space_length(in);
        if (length == 0)
            return;
        pass_character(in, length);
    }
}

char *fold_case(char *text)
{
    for (char *at = text; *at; at++)
        if (*at >= 'A' && *at <= 'Z')
            *at = (char)(*at - 'A' + 'a');
    return text;
}

static char *keep_letters(scanner *in, const char *start)
{
    size_t length = (size_t)(in->next - start);
    char *kept = memcpy(in->free_letters, start, length);
    in->free_letters += length + 1;
    return kept;
}

static void scan_word(scanner *in, node *word)
{
    const char *start = in->next;
    do {
        size_t length = printable_length(in->next, bytes_left(in));
        if (length == 0)
            pool_fail(in->memory, CKIT_PDDL_INVALID, in->at,
                      "the byte 0x%02x is not text; save the file as UTF-8",
                      (unsigned char)*in->next);
        pass_character(in, length);
    } while (in->next < in->end && !is_at(in, "();?") && space_length(in) == 0);
    word->word = fold_case(keep_letters(in, start));
    word->spelling = keep_letters(in, start);
}

static node *make_node(scanner *in)
{
    if (in->free_node_count == 0) {
        in->free_nodes = pool_allocate(in->memory, NODES_AT_ONCE, sizeof(node));
        in->free_node_count = NODES_AT_ONCE;
    }
    node *made = &in->free_nodes[--in->free_node_count];
    made->at = in->at;
    return made;
}

static node *scan_nodes(scanner *in, unsigned depth);

/* A section, such as (:action ...), lies directly in the definition. So a list that has one deeper
 * inside it lacks a bracket there, which is a better place to name than the definition's start. */
static const node *find_swallowed_section(const node *list)
{
    for (const node *item = list->first; item; item = item->next) {
        bool is_section = item->first && item->first->word && item->first->word[0] == ':';
        const node *found = is_section ? item : find_swallowed_section(item);
        if (found)
            return found;
    }
    return NULL;
}

static void fail_unclosed(scanner *in, const node *list, unsigned depth)
{
    for (const node *section = list->first; depth == 1 && section; section = section->next) {
        const node *swallowed = find_swallowed_section(section);
        if (swallowed)
            pool_fail(in->memory, CKIT_PDDL_INVALID, section->at,
                      "this \"(\" is not closed before line %u; a \")\" is missing in between",
                      (unsigned)swallowed->at.line);
    }
    pool_fail(in->memory, CKIT_PDDL_INVALID, list->at,
              "this \"(\" is never closed; a \")\" is missing somewhere after it");
}

static void scan_list(scanner *in, node *list, unsigned depth)
{
    if (depth > CKIT_MAX_PDDL_DEPTH)
        pool_fail(in->memory, CKIT_PDDL_INVALID, list->at, "brackets are nested more than %d deep",
                  CKIT_MAX_PDDL_DEPTH);
    pass_character(in, 1);
    list->first = scan_nodes(in, depth);
    if (in->next == in->end)
        fail_unclosed(in, list, depth);
    pass_character(in, 1);
}

/* Up to a closing bracket or the end. */
static node *scan_nodes(scanner *in, unsigned depth)
{
    node *first = NULL, **link = &first;
    for (skip_blanks(in); in->next < in->end && *in->next != ')'; skip_blanks(in)) {
        node *made = *link = make_node(in);
        link = &made->next;
        if (*in->next == '(')
            scan_list(in, made, depth + 1);
        else
            scan_word(in, made);
    }
    return first;
}

const node *syntax_read(pool *memory, ckit_pddl_source source)
{
    source = syntax_load(memory, source);
    scanner in = {.memory = memory,
                  .next = source.text,
                  .end = source.text + source.size,
                  .at = {1, 1},
                  .free_letters = pool_allocate(memory, source.size, 2 * sizeof "x")};
    const node *first = scan_nodes(&in, 0);
    if (in.next < in.end)
        pool_fail(memory, CKIT_PDDL_INVALID, in.at,
                  "this \")\" closes nothing; remove it, or an earlier one");
    return first;
}

node *syntax_make_word(pool *memory, const char *text)
{
    node *made = pool_allocate(memory, 1, sizeof *made);
    made->word = fold_case(pool_copy(memory, text));
    made->spelling = pool_copy(memory, text);
    return made;
}

/* ---- Looking at nodes ---- */

bool is_word(const node *tested, const char *word)
{
    return tested && tested->word && strcmp(tested->word, word) == 0;
}

bool is_headed(const node *tested, const char *word)
{
    return tested && is_word(tested->first, word);
}

void fail_expecting(pool *memory, const node *found, const node *list, const char *what)
{
    if (!found)
        pool_fail(memory, CKIT_PDDL_INVALID, list->at, "this list ends too soon; expected %s",
                  what);
    if (found->word)
        pool_fail(memory, CKIT_PDDL_INVALID, found->at, "found \"%.60s\", but expected %s",
                  found->spelling, what);
    const char *head = found->first && found->first->word ? found->first->spelling : "";
    pool_fail(memory, CKIT_PDDL_INVALID, found->at, "found (%.60s%s), but expected %s", head,
              *head          ? " ..."
              : found->first ? "(...)"
                             : "",
              what);
}

const node *expect_list(pool *memory, const node *found, const node *list, const char *what)
{
    if (!found || found->word)
        fail_expecting(memory, found, list, what);
    return found;
}

const node *expect_name(pool *memory, const node *found, const node *list, const char *what)
{
    if (!found || !found->word || strchr("?:-", found->word[0]))
        fail_expecting(memory, found, list, what);
    return found;
}

void expect_end(pool *memory, const node *last)
{
    if (last->next)
        fail_expecting(memory, last->next, NULL, "a \")\" before it");
}
