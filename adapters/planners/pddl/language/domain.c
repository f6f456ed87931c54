/* Reads a domain file. */
#include "base/bits.h"
#include "language/formula.h"

#include <stdlib.h>
#include <string.h>

typedef struct inheritance {
    uint32_t type, parent;
} inheritance;

typedef struct reader {
    pool *memory;
    ckit_pddl_source source;
    ckit_pddl_domain *domain;
    ARRAY(inheritance) inheritances;
} reader;

/* ---- Types ---- */

static uint32_t intern_type(reader *in, symbol type, position at)
{
    symbols *types = &in->domain->types;
    uint32_t found = symbols_find(types, type.name);
    if (found == NONE && types->count == CKIT_MAX_PDDL_TYPES)
        pool_fail(in->memory, CKIT_PDDL_INVALID, at, "a domain can have at most %d types",
                  CKIT_MAX_PDDL_TYPES);
    return found == NONE ? symbols_add(in->memory, types, type) : found;
}

static uint32_t declare_type(reader *in, const node *name)
{
    expect_name(in->memory, name, name, "the name of a type");
    return intern_type(in, (symbol){.name = name->word, .spelling = name->spelling}, name->at);
}

static void read_types(void *context, const node *section)
{
    reader *in = context;
    for (typed_list walk = {.rest = section->first->next}; typed_list_next(in->memory, &walk);) {
        uint32_t type = declare_type(in, walk.item), parent = declare_type(in, &walk.type);
        APPEND(in->memory, &in->inheritances, (inheritance){type, parent});
    }
}

static const char *name_either(reader *in, const node *either)
{
    size_t size = sizeof "(";
    for (const node *word = either->first; word; word = word->next)
        size += strlen(expect_name(in->memory, word, either, "a type")->word) + 1;
    char *name = pool_allocate(in->memory, size, 1), *end = stpcpy(name, "(");
    for (const node *word = either->first; word; word = word->next)
        end = stpcpy(stpcpy(end, word->word), word->next ? " " : ")");
    return name;
}

/* An `either` is one more type, the parent of those that it lists. */
static uint32_t read_parameter_type(reader *in, const node *type)
{
    if (!is_headed(type, "either"))
        return find_type(in->memory, in->domain, type);
    uint32_t either = intern_type(in, (symbol){.name = name_either(in, type)}, type->at);
    for (const node *name = type->first->next; name; name = name->next)
        APPEND(in->memory, &in->inheritances,
               (inheritance){find_type(in->memory, in->domain, name), either});
    return either;
}

/* Warshall's closure. A type may have several parents, as in some competition domains. */
static void find_supertypes(reader *in)
{
    size_t count = in->domain->types.count, width = words_for_bits(count);
    uint32_t *rows = pool_allocate(in->memory, count * width, sizeof *rows);
    for (size_t type = 0; type < count; type++) {
        set_bit(rows + type * width, type);
        set_bit(rows + type * width, ANY_TYPE);
    }
    for (size_t i = 0; i < in->inheritances.count; i++)
        set_bit(rows + in->inheritances.items[i].type * width, in->inheritances.items[i].parent);
    for (size_t via = 0; via < count; via++)
        for (uint32_t *row = rows; row < rows + count * width; row += width)
            if (has_bit(row, via))
                for (size_t word = 0; word < width; word++)
                    row[word] |= rows[via * width + word];
    in->domain->supertypes = rows;
}

/* ---- Predicates and actions ---- */

static void name_parameter(reader *in, symbols *parameters, const node *variable)
{
    if (symbols_find(parameters, variable->word) != NONE)
        pool_fail(in->memory, CKIT_PDDL_INVALID, variable->at,
                  "the parameter \"%.60s\" is repeated; rename one", variable->spelling);
    symbols_add(in->memory, parameters, (symbol){.name = variable->word});
}

/* A predicate's parameters have names that mean nothing and may repeat, so it passes no `named`. */
static void declare(reader *in, symbols *declared, const node *name, const node *first_parameter,
                    symbols *named)
{
    if (symbols_find(declared, name->word) != NONE)
        pool_fail(in->memory, CKIT_PDDL_INVALID, name->at,
                  "\"%.60s\" is already declared; rename or remove one", name->spelling);
    id_array types = {0};
    for (typed_list walk = {.rest = first_parameter}; typed_list_next(in->memory, &walk);) {
        if (!walk.item->word || walk.item->word[0] != '?' || !walk.item->word[1])
            fail_expecting(in->memory, walk.item, NULL, "a variable, such as ?x");
        if (types.count == MAX_ARITY)
            pool_fail(in->memory, CKIT_PDDL_INVALID, walk.item->at,
                      "there can be at most %d parameters", MAX_ARITY);
        APPEND(in->memory, &types, read_parameter_type(in, &walk.type));
        if (named)
            name_parameter(in, named, walk.item);
    }
    symbols_add(in->memory, declared,
                (symbol){.name = name->word,
                         .spelling = name->spelling,
                         .arity = (uint32_t)types.count,
                         .parameter_types = types.items});
}

static void read_predicates(void *context, const node *section)
{
    reader *in = context;
    for (const node *item = section->first->next; item; item = item->next) {
        expect_list(in->memory, item, section, "a predicate in brackets, such as (on ?x ?y)");
        const node *name = expect_name(in->memory, item->first, item, "the name of a predicate");
        declare(in, &in->domain->predicates, name, name->next, NULL);
    }
}

typedef struct action_parts {
    const node *parameters, *precondition, *effect;
} action_parts;

static action_parts split_action(reader *in, const node *first_key, const node *section)
{
    action_parts parts = {0};
    for (const node *key = first_key; key; key = key->next->next) {
        const node **part = is_word(key, ":parameters")     ? &parts.parameters
                            : is_word(key, ":precondition") ? &parts.precondition
                            : is_word(key, ":effect")       ? &parts.effect
                                                            : NULL;
        if (!part)
            fail_expecting(in->memory, key, section, ":parameters, :precondition or :effect");
        if (*part)
            pool_fail(in->memory, CKIT_PDDL_INVALID, key->at,
                      "the action already has its %s; join the two", key->word);
        *part = expect_list(in->memory, key->next, section, "a list in brackets");
    }
    return parts;
}

static void read_action(void *context, const node *section)
{
    reader *in = context;
    ckit_pddl_domain *domain = in->domain;
    const node *name = expect_name(in->memory, section->first->next, section, "the action's name");
    action_parts parts = split_action(in, name->next, section);
    symbols parameters = {0};
    declare(in, &domain->actions, name, parts.parameters ? parts.parameters->first : NULL,
            &parameters);

    schema read = {0};
    scope inside = {in->memory, domain, &domain->constants, &parameters, .asserts = false};
    if (parts.precondition)
        formula_read(&inside, parts.precondition, &read.preconditions);
    inside.asserts = true;
    if (parts.effect)
        formula_read(&inside, parts.effect, &read.effects);
    for (size_t i = 0; i < read.effects.count; i++)
        domain->predicates.items[read.effects.items[i].predicate].changes = true;
    APPEND(in->memory, &domain->schemas, read);
}

/* ---- The file ---- */

static void read_constants(void *context, const node *section)
{
    reader *in = context;
    read_objects(in->memory, in->domain, section, &in->domain->constants);
}

static void read_domain(void *context)
{
    static const uint32_t any_two[] = {ANY_TYPE, ANY_TYPE};
    static const section_kind kinds[] = {
        {":types", read_types},
        {":constants", read_constants},
        {":predicates", read_predicates},
        {":action", read_action},
        {0},
    };
    reader *in = context;
    ckit_pddl_domain *domain = in->domain;
    ckit_pddl_source loaded = syntax_load(in->memory, in->source);
    char *text = memcpy(pool_allocate(in->memory, loaded.size, 1), loaded.text, loaded.size);
    domain->source = (ckit_pddl_source){.text = text, .size = loaded.size};

    definition opened = definition_open(in->memory, domain->source, "domain");
    domain->name = opened.name;
    symbols_add(in->memory, &domain->types, (symbol){.name = "object"});
    symbols_add(in->memory, &domain->predicates,
                (symbol){.name = "=", .arity = 2, .parameter_types = any_two});
    definition_read(in->memory, &opened, kinds,
                    "a section: :requirements, :types, :constants, :predicates or :action", in);
    find_supertypes(in);
}

ckit_pddl_domain *ckit_pddl_domain_read(ckit_pddl_source source, ckit_pddl_error *error)
{
    ckit_pddl_domain *domain = calloc(1, sizeof *domain);
    if (!domain) {
        error_no_memory(error);
        return NULL;
    }
    reader in = {.memory = &domain->memory, .source = source, .domain = domain};
    if (pool_attempt(in.memory, error, read_domain, &in))
        return domain;
    ckit_pddl_domain_free(domain);
    return NULL;
}

void ckit_pddl_domain_free(ckit_pddl_domain *domain)
{
    if (domain)
        pool_free(&domain->memory);
    free(domain);
}
