/* Where terms live, and how work on them is bounded and given up.
 *
 * Terms are collected by marking and sweeping, and only between reasoning cycles, so no code counts
 * references or protects what it holds. A program has a heap that is frozen once it has loaded;
 * each agent that runs it has another, whose terms may point into the first.
 *
 * Work that cannot go on calls heap_raise(), which jumps back to the enclosing heap_try(). Limits
 * raise only where a term is walked. Allocation raises only when memory has run out, and that fault
 * is fatal: afterwards the heap and its owner are fit only to be destroyed. */
#ifndef AGENTSPEAK_HEAP_H
#define AGENTSPEAK_HEAP_H

#include "plumbing/text.h"

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HASH_NONFATAL_OOM 1
#include <uthash.h>

#define MAX_NESTING 1000 /* levels of recursion in C, over terms and through nested queries */

#define SPARE_ARITIES 8

typedef struct term term;
struct action;

/* A name or a string's text. Equal texts are one symbol. */
struct symbol {
    UT_hash_handle hh;
    const struct action *action; /* the internal action of this name, or NULL */
    uint32_t hash, length;
    bool dotted, marked;
    char text[];
};

struct fault {
    const char *code; /* what a failure plan sees in error(...); NULL when memory ran out */
    uint32_t place;   /* for a fault of syntax */
    char message[256];
};

struct stack {
    term **items;
    size_t count, capacity;
};

struct text {
    char *bytes;
    size_t length, capacity;
};

typedef const struct action *(*action_finder)(const char *name);

struct heap {
    const struct heap *parent;
    action_finder find_action;
    struct symbol *symbols;
    term *newest, *tenured;
    struct stack changing;      /* the tenured collections, which can come to hold young terms */
    term *spare[SPARE_ARITIES]; /* small dead terms, by arity: reuse is cheaper than malloc() */
    size_t bytes, collect_at;
    size_t old_bytes, collect_old_at; /* in tenured terms, and in symbols */
    uint32_t variables_made;
    struct {
        term *nil, *end, *yes, *no;
        term *from_self, *from_percept; /* the lists [source(self)] and [source(percept)] */
    } constants;

    struct stack scratch; /* for any function's use; it leaves the height as it found it */
    struct stack trail;   /* the variables whose bindings may yet be undone */
    struct text text;     /* see syntax/format.h */

    int64_t effort_left;
    uint32_t nesting;
    jmp_buf *escape;
    struct fault fault;
};

/* Makes the constants of a zeroed heap that has no parent. */
void heap_found(struct heap *heap, action_finder find_action);
/* Keeps every term for good, and lets other heaps share them. */
void heap_freeze(struct heap *heap);
void heap_inherit(struct heap *heap, const struct heap *frozen);
void heap_destroy(struct heap *heap);

/* Calls `work`. If that raises, undoes the bindings on the trail and returns false. */
bool heap_try(struct heap *heap, void (*work)(void *context), void *context);
_Noreturn void heap_raise(struct heap *heap, const char *code, const char *format, ...)
    PRINTF_LIKE(3, 4);
_Noreturn void heap_exhausted(struct heap *heap);

/* Counts one unit of work against the limit. */
static inline void heap_spend(struct heap *heap)
{
    if (--heap->effort_left < 0)
        heap_raise(heap, "limit", "one step takes too long; does a rule recurse without end?");
}

static inline void heap_descend(struct heap *heap)
{
    if (++heap->nesting > MAX_NESTING)
        heap_raise(heap, "limit", "terms or queries are nested more than %d deep", MAX_NESTING);
}

static inline void heap_ascend(struct heap *heap)
{
    heap->nesting--;
}

/* A zeroed term with room for its arguments. */
term *heap_allocate(struct heap *heap, uint32_t arity);
/* Zeroed memory that lasts until the next collection. */
void *heap_borrow(struct heap *heap, size_t size);
/* Zeroed memory that the caller frees. */
void *heap_calloc(struct heap *heap, size_t size);
struct symbol *heap_intern(struct heap *heap, const char *text, size_t length);

void stack_push(struct heap *heap, struct stack *stack, term *item);

static inline void scratch_push(struct heap *heap, term *item)
{
    stack_push(heap, &heap->scratch, item);
}

static inline term *scratch_pop(struct heap *heap)
{
    return heap->scratch.items[--heap->scratch.count];
}

/* Unbinds the variables that were bound since the trail had this height. */
void heap_undo(struct heap *heap, size_t height);

/* Makes every binding so far final. */
static inline void heap_commit(struct heap *heap)
{
    heap->trail.count = 0;
}

/* Keeps a stencil until the next full collection. The others pass it by, so that what they cost
 * does not depend on how much an agent believes. */
void heap_tenure(struct heap *heap, term *stencil);

static inline bool heap_needs_collecting(const struct heap *heap)
{
    return heap->bytes > heap->collect_at || heap->old_bytes > heap->collect_old_at;
}

/* A collection is heap_begin_collection(), then heap_mark() on each root, which may be NULL, and
 * then heap_sweep(). If the first returns true it is a full one: before any marking, tenure again
 * the stencils that are still wanted. */
bool heap_begin_collection(struct heap *heap);
void heap_mark(struct heap *heap, term *root);
void heap_sweep(struct heap *heap, bool full);

#endif
