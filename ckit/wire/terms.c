/* Nesting needs no limit here: msgpack-c stops at 32 levels. */
#include "wire/terms.h"

#include <math.h>

enum { VARIABLE_EXTENSION = 1, FEW_ARGUMENTS = 8 };

static bool pack_parts(struct sink *sink, const ckit_term *term)
{
    bool packed = msgpack_pack_array(PACKER(sink), 1 + (size_t)term->count) == 0 &&
                  (term->name ? term_pack(sink, term->name) : msgpack_pack_nil(PACKER(sink)) == 0);

    for (uint32_t i = 0; packed && i < term->count; i++)
        packed = term_pack(sink, term->args[i]);
    return packed;
}

bool term_pack(struct sink *sink, const ckit_term *term)
{
    switch (term->kind) {
    case CKIT_STRING:
        return msgpack_pack_str_with_body(PACKER(sink), term_text(term), term->count) == 0;
    case CKIT_INT:
        return msgpack_pack_int64(PACKER(sink), term->whole) == 0;
    case CKIT_FLOAT:
        return msgpack_pack_double(PACKER(sink), term->real) == 0;
    case CKIT_BOOL:
        return (term->truth ? msgpack_pack_true(PACKER(sink)) : msgpack_pack_false(PACKER(sink))) ==
               0;
    case CKIT_VARIABLE:
        return msgpack_pack_ext_with_body(PACKER(sink), term_text(term->name), term->name->count,
                                          VARIABLE_EXTENSION) == 0;
    default:
        return pack_parts(sink, term);
    }
}

static const ckit_term *unpack_text(struct store *store, const char *text, size_t length)
{
    if (length > CKIT_MAX_TERM_TEXT)
        return NULL;

    const ckit_term *string = term_bytes(store, length ? text : "", length);
    return term_is_text(string) ? string : NULL;
}

static const ckit_term *unpack_variable(struct store *store, const msgpack_object_ext *extension)
{
    const ckit_term *name = extension->type == VARIABLE_EXTENSION
                                ? unpack_text(store, extension->ptr, extension->size)
                                : NULL;
    return name ? term_variable(store, name) : NULL;
}

static const ckit_term *unpack_parts(struct store *store, const msgpack_object_array *array)
{
    if (array->size == 0)
        return NULL;

    uint32_t count = array->size - 1, read = 0;
    const ckit_term *name =
        array->ptr->type == MSGPACK_OBJECT_STR && count > 0 ? term_unpack(store, array->ptr) : NULL;
    if (!name && array->ptr->type != MSGPACK_OBJECT_NIL)
        return NULL;

    const ckit_term *few[FEW_ARGUMENTS];
    const ckit_term **args = count > FEW_ARGUMENTS ? store_take(store, count * sizeof *few) : few;
    while (read < count && (args[read] = term_unpack(store, &array->ptr[1 + read])))
        read++;

    const ckit_term *term =
        read == count ? term_build(store, name ? CKIT_COMPOUND : CKIT_LIST, name, count, args)
                      : NULL;
    if (args != few)
        store_give(store, (void *)args, count * sizeof *few);
    return term;
}

const ckit_term *term_unpack(struct store *store, const msgpack_object *value)
{
    const msgpack_object_union *via = &value->via;

    switch (value->type) {
    case MSGPACK_OBJECT_STR:
        return unpack_text(store, via->str.ptr, via->str.size);
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
        return via->u64 <= INT64_MAX ? term_int(store, (int64_t)via->u64) : NULL;
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        return term_int(store, via->i64);
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        return isfinite(via->f64) ? term_float(store, via->f64) : NULL;
    case MSGPACK_OBJECT_BOOLEAN:
        return term_bool(store, via->boolean);
    case MSGPACK_OBJECT_EXT:
        return unpack_variable(store, &via->ext);
    case MSGPACK_OBJECT_ARRAY:
        return unpack_parts(store, &via->array);
    default:
        return NULL;
    }
}
