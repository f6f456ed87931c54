/* Reading and building terms. */
#include "terms.h"

#include <stdlib.h>
#include <string.h>

size_t count_of(const ckit_term *term)
{
    return term ? ckit_arity(term) : 0;
}

const ckit_term *item(const ckit_term *term, size_t index)
{
    return term ? ckit_arg(term, index) : NULL;
}

const char *word(const ckit_term *term)
{
    const char *name = term ? ckit_name(term) : NULL;
    return name ? name : "";
}

int64_t number(const ckit_term *term)
{
    return term ? ckit_as_int(term) : 0;
}

bool is_word(const ckit_term *term, const char *text)
{
    return strcmp(word(term), text) == 0;
}

bool same(const ckit_term *a, const ckit_term *b)
{
    return a && b && ckit_compare(a, b) == 0;
}

bool contains(const ckit_term *list, const ckit_term *wanted)
{
    for (size_t i = 0; i < count_of(list); i++)
        if (same(item(list, i), wanted))
            return true;
    return false;
}

const ckit_term *empty_list(ckit *kit)
{
    return ckit_list(kit, 0, NULL);
}

const ckit_term *joined(ckit *kit, const ckit_term *a, const ckit_term *b)
{
    builder both = {0};
    builder_add_all(&both, a);
    builder_add_all(&both, b);
    return builder_finish(&both, kit, NULL);
}

const ckit_term *formatted(ckit *kit, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = vformat_text(format, arguments);
    va_end(arguments);
    const ckit_term *string = text ? ckit_string(kit, text) : NULL;
    free(text);
    return string;
}

const ckit_term *variable_named(ckit *kit, const char *name)
{
    return unquoted(kit, formatted(kit, "?%s", name));
}

const ckit_term *name_of_agent(const ckit_role *role)
{
    return ckit_string(ckit_role_kit(role), ckit_agent_name(ckit_role_agent(role)));
}

void assign(ckit *kit, const ckit_term **slot, const ckit_term *value)
{
    const ckit_term *old = *slot;
    *slot = ckit_keep(value);
    ckit_release(kit, old);
}

const ckit_term *quoted(ckit *kit, const ckit_term *term)
{
    return term ? ckit_string(kit, ckit_text(kit, term)) : NULL;
}

const ckit_term *unquoted(ckit *kit, const ckit_term *text)
{
    return text ? ckit_parse(kit, word(text)) : NULL;
}

const ckit_term *instance(ckit *kit, const ckit_term *text, const ckit_term *bindings)
{
    return ckit_substitute(kit, unquoted(kit, text), bindings);
}

const ckit_term *solutions_of(ckit *kit, const ckit_answer *answer)
{
    bool lists_false_facts = ckit_kind_of(answer->condition) != CKIT_OPERATOR;
    builder holding = {0};
    for (size_t i = 0; i < answer->count; i++)
        if (!lists_false_facts || ckit_as_bool(answer->solutions[i].facts[0].value))
            builder_add(&holding, answer->solutions[i].bindings);
    return builder_finish(&holding, kit, NULL);
}
