/* Looks things up in domains and problems. */
#include "language/model.h"

#include "base/bits.h"

#include <stdio.h>
#include <string.h>

uint32_t symbols_find(const symbols *declared, const char *name)
{
    return table_find(&declared->names, name, strlen(name) + 1);
}

uint32_t symbols_add(pool *memory, symbols *declared, symbol added)
{
    APPEND(memory, declared, added);
    return table_add(memory, &declared->names, added.name, strlen(added.name) + 1);
}

bool is_subtype(const ckit_pddl_domain *domain, uint32_t type, uint32_t other)
{
    return has_bit(domain->supertypes + type * words_for_bits(domain->types.count), other);
}

static void extend(literal_text *out, const char *separator, const char *word)
{
    size_t length = strlen(out->text);
    snprintf(out->text + length, sizeof out->text - length, "%s%s", separator, word);
}

literal_text describe_literal(const ckit_pddl_problem *problem, const literal *described,
                              const uint32_t *parameters)
{
    const symbol *predicate = &problem->domain->predicates.items[described->predicate];
    literal_text out = {""};
    extend(&out, described->negated ? "(not (" : "(", predicate->name);
    for (uint32_t i = 0; i < predicate->arity; i++)
        extend(&out, " ",
               problem->objects.items[object_of(described->arguments[i], parameters)].name);
    extend(&out, "", described->negated ? "))" : ")");
    return out;
}
