/* Terms as CLIPS values, and back.
 *
 * A field of a fact cannot hold a list or a compound, so those become instance names that spell the
 * term. No string or number is of that type, and rules can bind, compare and pass them on. */
#include "engine.h"

#include <stdlib.h>
#include <string.h>

void value_set_truth(void *env, bool truth, DATA_OBJECT *result)
{
    result->type = SYMBOL;
    result->value = truth ? EnvTrueSymbol(env) : EnvFalseSymbol(env);
}

/* Whether a rule's author could write this text with no quotes, and mean no truth. */
static bool is_symbol(void *env, const char *text)
{
    if (!*text || strpbrk(text, "\" \t\n") || !strcmp(text, "TRUE") || !strcmp(text, "FALSE"))
        return false;
    DATA_OBJECT read;
    StringToField(env, text, &read);
    return read.type == SYMBOL && strcmp(ValueToString(read.value), text) == 0;
}

static void *spell(engine *rules, const ckit_term *term)
{
    size_t size = ckit_format(term, NULL, 0) + 1;
    char *text = genalloc(rules->env, size);
    ckit_format(term, text, size);
    void *symbol = EnvAddSymbol(rules->env, text);
    genfree(rules->env, text, size);
    return symbol;
}

void value_from_term(engine *rules, const ckit_term *term, DATA_OBJECT *result)
{
    void *env = rules->env;
    switch (ckit_kind_of(term)) {
    case CKIT_BOOL:
        value_set_truth(env, ckit_as_bool(term), result);
        break;
    case CKIT_INT:
        result->type = INTEGER;
        result->value = EnvAddLong(env, ckit_as_int(term));
        break;
    case CKIT_FLOAT:
        result->type = FLOAT;
        result->value = EnvAddDouble(env, ckit_as_float(term));
        break;
    case CKIT_STRING:
        result->type = is_symbol(env, ckit_name(term)) ? SYMBOL : STRING;
        result->value = EnvAddSymbol(env, ckit_name(term));
        break;
    default:
        result->type = INSTANCE_NAME;
        result->value = spell(rules, term);
    }
}

void value_from_list(engine *rules, const ckit_term *list, DATA_OBJECT *result)
{
    long count = (long)ckit_arity(list);
    struct multifield *fields = EnvCreateMultifield(rules->env, count);
    for (long i = 0; i < count; i++) {
        DATA_OBJECT item;
        value_from_term(rules, ckit_arg(list, (size_t)i), &item);
        SetMFType(fields, i + 1, item.type);
        SetMFValue(fields, i + 1, item.value);
    }
    *result = (DATA_OBJECT){.type = MULTIFIELD, .value = fields, .begin = 0, .end = count - 1};
}

static const ckit_term *field_to_term(ckit *terms, int type, void *value)
{
    if (type == INTEGER)
        return ckit_int(terms, ValueToLong(value));
    if (type == FLOAT)
        return ckit_float(terms, ValueToDouble(value));
    if (type != SYMBOL && type != STRING && type != INSTANCE_NAME)
        return NULL;
    const char *text = ValueToString(value);
    if (type == SYMBOL && (!strcmp(text, "TRUE") || !strcmp(text, "FALSE")))
        return ckit_bool(terms, *text == 'T');
    const ckit_term *spelt = type == INSTANCE_NAME ? ckit_parse(terms, text) : NULL;
    return spelt && ckit_is_ground(spelt) ? spelt : ckit_string(terms, text);
}

const ckit_term *value_to_term(ckit *terms, const DATA_OBJECT *value)
{
    if (value->type != MULTIFIELD)
        return field_to_term(terms, value->type, value->value);
    size_t count = (size_t)(value->end - value->begin + 1);
    const ckit_term **items = calloc(count + 1, sizeof *items);
    for (size_t i = 0; items && i < count; i++) {
        long place = value->begin + (long)i + 1;
        items[i] =
            field_to_term(terms, GetMFType(value->value, place), GetMFValue(value->value, place));
    }
    const ckit_term *list = items ? ckit_list(terms, count, items) : NULL;
    free(items);
    return list;
}
