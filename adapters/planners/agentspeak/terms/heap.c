/* Allocates and collects terms and symbols, and raises faults. */
#include "plumbing/array.h"
#include "terms/term.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Little, so that thousands of agents stay small and a busy one stays in the processor's cache. */
#define LEAST_GARBAGE_BYTES (32 << 10)

/* AddressSanitizer can see the use of a dead term only if that is really freed. */
#if defined(__SANITIZE_ADDRESS__)
#define KEEPS_SPARES false
#elif defined(__has_feature)
#define KEEPS_SPARES !__has_feature(address_sanitizer)
#else
#define KEEPS_SPARES true
#endif

void heap_found(struct heap *heap, action_finder find_action)
{
    heap->find_action = find_action;
    heap->constants.nil = term_seal(term_create(heap, TERM_NIL, 0));
    heap->constants.end = term_seal(term_create(heap, TERM_END, 0));
    heap->constants.yes = atom_term(heap, "true");
    heap->constants.no = atom_term(heap, "false");
    heap->constants.from_self =
        list_prepend(heap, STRUCTURE(heap, "source", atom_term(heap, "self")), NULL);
    heap->constants.from_percept =
        list_prepend(heap, STRUCTURE(heap, "source", atom_term(heap, "percept")), NULL);
}

/* A collector stops at what is marked, so it never writes to a frozen heap. */
void heap_freeze(struct heap *heap)
{
    for (term *kept = heap->newest; kept; kept = kept->older)
        kept->marked = true;
    for (struct symbol *kept = heap->symbols; kept; kept = kept->hh.next)
        kept->marked = true;
}

void heap_inherit(struct heap *heap, const struct heap *frozen)
{
    *heap = (struct heap){.parent = frozen,
                          .find_action = frozen->find_action,
                          .collect_at = LEAST_GARBAGE_BYTES,
                          .collect_old_at = LEAST_GARBAGE_BYTES,
                          .constants = frozen->constants};
}

static void free_terms(term **newest)
{
    for (term *doomed; (doomed = *newest); free(doomed))
        *newest = doomed->older;
}

static void free_spares(struct heap *heap)
{
    for (size_t arity = 0; arity < SPARE_ARITIES; arity++)
        free_terms(&heap->spare[arity]);
}

void heap_destroy(struct heap *heap)
{
    free_terms(&heap->newest);
    free_terms(&heap->tenured);
    free_spares(heap);
    struct symbol *doomed = heap->symbols;
    HASH_CLEAR(hh, heap->symbols);
    for (struct symbol *next; doomed; doomed = next) {
        next = doomed->hh.next;
        free(doomed);
    }
    free(heap->scratch.items);
    free(heap->trail.items);
    free(heap->changing.items);
    free(heap->text.bytes);
}

/* ---- Faults ---- */

bool heap_try(struct heap *heap, void (*work)(void *context), void *context)
{
    jmp_buf escape, *const outer = heap->escape;
    const size_t scratch = heap->scratch.count;
    const uint32_t nesting = heap->nesting;
    heap->escape = &escape;
    if (setjmp(escape) == 0) {
        work(context);
        heap->escape = outer;
        return true;
    }
    heap->escape = outer;
    heap->scratch.count = scratch;
    heap->nesting = nesting;
    heap_undo(heap, 0);
    return false;
}

void heap_raise(struct heap *heap, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vformat_into(heap->fault.message, sizeof heap->fault.message, format, arguments);
    va_end(arguments);
    heap->fault.code = code;
    longjmp(*heap->escape, 1);
}

void heap_exhausted(struct heap *heap)
{
    heap_raise(heap, NULL, "out of memory");
}

/* ---- Allocating ---- */

static size_t term_bytes(uint32_t arity)
{
    return sizeof(term) + arity * sizeof(term *);
}

static size_t symbol_bytes(size_t length)
{
    return sizeof(struct symbol) + length + 1;
}

term *heap_allocate(struct heap *heap, uint32_t arity)
{
    term *made = arity < SPARE_ARITIES ? heap->spare[arity] : NULL;
    if (made)
        heap->spare[arity] = made->older;
    else
        made = malloc(term_bytes(arity));
    if (!made)
        heap_exhausted(heap);
    *made = (term){.older = heap->newest, .arity = arity};
    for (uint32_t i = 0; i < arity; i++)
        made->args[i] = NULL;
    heap->newest = made;
    heap->bytes += term_bytes(arity);
    heap->effort_left -= 1 + arity / 2;
    return made;
}

void *heap_borrow(struct heap *heap, size_t size)
{
    return heap_allocate(heap, (uint32_t)((size + sizeof(term *) - 1) / sizeof(term *)))->args;
}

void *heap_calloc(struct heap *heap, size_t size)
{
    void *block = calloc(1, size);
    if (!block)
        heap_exhausted(heap);
    return block;
}

static struct symbol *find_symbol(const struct heap *heap, const char *text, size_t length,
                                  unsigned hash)
{
    struct symbol *found = NULL;
    for (; heap && !found; heap = heap->parent)
        HASH_FIND_BYHASHVALUE(hh, heap->symbols, text, length, hash, found);
    return found;
}

struct symbol *heap_intern(struct heap *heap, const char *text, size_t length)
{
    unsigned hash;
    HASH_VALUE(text, length, hash);
    heap->effort_left -= (int64_t)(length / 16);
    struct symbol *symbol = find_symbol(heap, text, length, hash);
    if (symbol)
        return symbol;
    symbol = heap_calloc(heap, symbol_bytes(length));
    memcpy(symbol->text, text, length);
    symbol->hash = hash;
    symbol->length = (uint32_t)length;
    symbol->dotted = memchr(text, '.', length) != NULL;
    symbol->action = symbol->dotted ? heap->find_action(symbol->text) : NULL;
    HASH_ADD_KEYPTR_BYHASHVALUE(hh, heap->symbols, symbol->text, length, hash, symbol);
    if (!symbol->hh.tbl) {
        free(symbol);
        heap_exhausted(heap);
    }
    heap->old_bytes += symbol_bytes(length);
    return symbol;
}

void stack_push(struct heap *heap, struct stack *stack, term *item)
{
    if (!MAKE_ROOM(stack->items, stack->capacity, stack->count + 1))
        heap_exhausted(heap);
    stack->items[stack->count++] = item;
}

void heap_undo(struct heap *heap, size_t height)
{
    while (heap->trail.count > height)
        heap->trail.items[--heap->trail.count]->value = NULL;
}

/* ---- Collecting ---- */

static void reach(struct heap *heap, term *found)
{
    if (found && !found->marked) {
        found->marked = true;
        scratch_push(heap, found);
    }
}

static void promote(struct heap *heap, term *live)
{
    live->tenured = true;
    heap->bytes -= term_bytes(live->arity);
    heap->old_bytes += term_bytes(live->arity);
    if (live->kind == TERM_COLLECTION)
        stack_push(heap, &heap->changing, live);
}

static void mark(struct heap *heap, term *root, bool tenures)
{
    size_t base = heap->scratch.count;
    reach(heap, root);
    while (heap->scratch.count > base) {
        term *live = scratch_pop(heap);
        if (tenures)
            promote(heap, live);
        if (live->kind != TERM_NUMBER && live->name && !live->name->marked)
            live->name->marked = true;
        reach(heap, live->annotations); /* or a variable's value */
        for (uint32_t i = 0; i < live->arity; i++)
            reach(heap, live->args[i]);
    }
}

void heap_mark(struct heap *heap, term *root)
{
    mark(heap, root, false);
}

/* A tenured term stays marked. */
void heap_tenure(struct heap *heap, term *stencil)
{
    mark(heap, stencil, true);
}

bool heap_begin_collection(struct heap *heap)
{
    if (heap->old_bytes <= heap->collect_old_at)
        return false;
    term **link = &heap->newest;
    while (*link)
        link = &(*link)->older;
    *link = heap->tenured;
    heap->tenured = NULL;
    heap->changing.count = 0;
    for (term *each = heap->newest; each; each = each->older) {
        size_t bytes = each->tenured ? term_bytes(each->arity) : 0;
        heap->old_bytes -= bytes;
        heap->bytes += bytes;
        each->tenured = each->marked = false;
    }
    for (struct symbol *each = heap->symbols; each; each = each->hh.next)
        each->marked = false;
    return true;
}

static void discard(struct heap *heap, term *dead)
{
    heap->bytes -= term_bytes(dead->arity);
    if (KEEPS_SPARES && dead->arity < SPARE_ARITIES) {
        dead->older = heap->spare[dead->arity];
        heap->spare[dead->arity] = dead;
    } else {
        free(dead);
    }
}

/* Spares that were not needed since the last collection go, so a burst is not kept for good. */
static void sweep_terms(struct heap *heap)
{
    free_spares(heap);
    for (term **link = &heap->newest, *found; (found = *link);) {
        if (found->tenured) {
            *link = found->older;
            found->older = heap->tenured;
            heap->tenured = found;
        } else if (found->marked) {
            found->marked = false;
            link = &found->older;
        } else {
            *link = found->older;
            discard(heap, found);
        }
    }
}

static void sweep_symbols(struct heap *heap)
{
    struct symbol *dead = NULL;
    for (struct symbol *found = heap->symbols, *next; found; found = next) {
        next = found->hh.next;
        if (!found->marked) {
            assert(heap->symbols);
            HASH_DEL(heap->symbols, found);
            heap->old_bytes -= symbol_bytes(found->length);
            found->hh.next = dead;
            dead = found;
        }
    }
    for (struct symbol *doomed; (doomed = dead); free(doomed))
        dead = doomed->hh.next;
}

void heap_sweep(struct heap *heap, bool full)
{
    for (size_t i = 0; i < heap->changing.count; i++)
        heap_mark(heap, heap->changing.items[i]->args[0]);
    sweep_terms(heap);
    heap->collect_at = 2 * heap->bytes + LEAST_GARBAGE_BYTES;
    if (full) {
        sweep_symbols(heap);
        heap->collect_old_at = 2 * heap->old_bytes + LEAST_GARBAGE_BYTES;
    }
}
