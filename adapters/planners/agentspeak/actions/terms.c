/* Internal actions that test and change single terms. */
#include "actions/action.h"

#include "terms/annotations.h"

#include <string.h>

static bool has_type(const term *given, const char *type)
{
    static const struct {
        const char *name;
        enum term_kind kind;
    } kinds[] = {{"number", TERM_NUMBER}, {"string", TERM_STRING}, {"literal", TERM_LITERAL},
                 {"free", TERM_VARIABLE}, {"plan", TERM_PLAN},     {"rule", TERM_RULE}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (strcmp(type, kinds[i].name) == 0)
            return given->kind == kinds[i].kind;
    if (strcmp(type, "atom") == 0)
        return is_atom(given);
    if (strcmp(type, "ground") == 0)
        return !(given->contents & HAS_VARIABLE);
    if (strcmp(type, "list") == 0 || strcmp(type, "structure") == 0)
        return is_list(given) || (type[0] == 's' && given->kind == TERM_LITERAL);
    return given->kind == TERM_COLLECTION && strcmp(given->name->text, type) == 0;
}

/* The action's own name is the type. */
static term *test_type(const struct call *call)
{
    return call_truth(call, has_type(call->args[0], call->name + 1));
}

static term *types(const struct call *call)
{
    static const char *const names[] = {"number", "atom", "literal", "string", "list",   "set",
                                        "queue",  "map",  "rule",    "plan",   "ground", "free"};
    size_t base = call->heap->scratch.count;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (has_type(call->args[0], names[i]))
            scratch_push(call->heap, atom_term(call->heap, names[i]));
    return call_among(call, call->args[1], base);
}

static term *copy_term(const struct call *call)
{
    return call_gives(call, 1, rename_apart(call->heap, call->args[0]));
}

/* Changes the first argument if it is a literal, or those in it if it is a list. */
static term *change_literals(const struct call *call,
                             term *(*change)(struct heap *heap, term *literal, term *detail))
{
    struct heap *heap = call->heap;
    term *given = call->args[0];
    term *items = is_list(given) ? call_list(call, 0) : list_prepend(heap, given, NULL);
    size_t base = heap->scratch.count;
    for (term *item; (item = list_next(&items));)
        scratch_push(heap, item->kind == TERM_LITERAL ? change(heap, item, call->args[1]) : item);
    items = list_from_scratch(heap, base);
    return call_gives(call, call->count - 1, is_list(given) ? items : items->args[0]);
}

static term *with_annotation(struct heap *heap, term *literal, term *annotation)
{
    term *one = list_prepend(heap, annotation, NULL);
    return with_annotations(heap, literal, annotations_union(heap, one, literal->annotations));
}

static term *with_no_source(struct heap *heap, term *literal, term *unused)
{
    (void)unused;
    return without_sources(heap, literal);
}

static term *add_annot(const struct call *call)
{
    return change_literals(call, with_annotation);
}

static term *add_nested_source(const struct call *call)
{
    return change_literals(call, with_nested_source);
}

static term *remove_source_annot(const struct call *call)
{
    return change_literals(call, with_no_source);
}

const struct action term_actions[] = {
    {".add_annot", 3, 3, .run = add_annot},
    {".add_nested_source", 3, 3, .run = add_nested_source},
    {".atom", 1, 1, .run = test_type},
    {".copy_term", 2, 2, .run = copy_term},
    {".ground", 1, 1, .run = test_type},
    {".list", 1, 1, .run = test_type},
    {".literal", 1, 1, .run = test_type},
    {".number", 1, 1, .run = test_type},
    {".remove_source_annot", 2, 2, .run = remove_source_annot},
    {".rename_apart", 2, 2, .run = copy_term},
    {".string", 1, 1, .run = test_type},
    {".structure", 1, 1, .run = test_type},
    {".type", 2, 2, .run = types},
    {0},
};
