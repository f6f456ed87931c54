/* What domain and problem files have in common: the frame of sections, and typed lists. */
#ifndef PDDL_DEFINITION_H
#define PDDL_DEFINITION_H

#include "language/model.h"
#include "language/syntax.h"

typedef struct section_kind {
    const char *keyword;
    void (*read)(void *reader, const node *section); /* NULL to pass it over */
} section_kind;

typedef struct definition {
    const node *whole;
    const char *name;
    const node *sections;
} definition;

/* Reads `(define (KIND name) ...)`, and checks its requirements. */
definition definition_open(pool *memory, ckit_pddl_source source, const char *kind);
/* Reads the sections in the order of `kinds`, whatever their order in the file. The list ends with
 * a NULL keyword, and `expected` describes it. */
void definition_read(pool *memory, const definition *opened, const section_kind *kinds,
                     const char *expected, void *reader);

/* Fails if the word starts a section or a formula of some PDDL that is not supported. */
void refuse_unsupported(pool *memory, const node *keyword);
_Noreturn void fail_unsupported(pool *memory, position at, const char *what,
                                const char *requirement);

/* A walk over `a b - t c - u d`. Set `rest` to the first node, and the others to zero. */
typedef struct typed_list {
    const node *rest;
    const node *item;
    node type; /* a word, which is `object` if none is given, or an `either` */
    const node *dash;
} typed_list;

/* Moves to the next item, if there is one. */
bool typed_list_next(pool *memory, typed_list *walk);

/* The index of the type that a word names. */
uint32_t find_type(pool *memory, const ckit_pddl_domain *domain, const node *name);
void declare_object(pool *memory, const ckit_pddl_domain *domain, const node *name,
                    const node *type_name, symbols *objects);
/* Adds the names of a `:constants` or `:objects` section. */
void read_objects(pool *memory, const ckit_pddl_domain *domain, const node *section,
                  symbols *objects);

#endif
