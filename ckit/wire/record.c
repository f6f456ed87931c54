/* Every field that is read is checked here, so that the arbitrator can trust its form. */
#include "wire/record.h"

#include <math.h>

#include "terms/match.h"
#include "wire/terms.h"

/* A vote's tally, or `desires(agent, task)`, is a level deeper than what users may give. */
enum { MAX_DEPTH = CKIT_MAX_TERM_DEPTH + 2 };

typedef ARRAY(char) any_array;

/* ---- Writing ---- */

static bool is_zero(const struct field *field, const void *place)
{
    switch (field->type) {
    case FIELD_FLAG:
        return !*(const bool *)place;
    case FIELD_INT32:
    case FIELD_UINT32:
        return *(const uint32_t *)place == 0;
    case FIELD_INT64:
    case FIELD_UINT64:
        return *(const uint64_t *)place == 0;
    case FIELD_REAL:
        return *(const double *)place == 0 || !isfinite(*(const double *)place);
    case FIELD_SPAN:
        return ((const struct span *)place)->size == 0;
    case FIELD_RECORDS:
        return ((const any_array *)place)->count == 0;
    default:
        return !*(const ckit_term *const *)place;
    }
}

static bool pack_records(struct sink *sink, const struct record *record, const any_array *array)
{
    bool packed = msgpack_pack_array(PACKER(sink), array->count) == 0;

    for (uint32_t i = 0; packed && i < array->count; i++)
        packed = record_pack(sink, record, array->items + i * record->size, -1);
    return packed;
}

static bool pack_field(struct sink *sink, const struct field *field, const void *place)
{
    const struct span *span = place;

    if (is_zero(field, place))
        return msgpack_pack_nil(PACKER(sink)) == 0;
    switch (field->type) {
    case FIELD_FLAG:
        return msgpack_pack_true(PACKER(sink)) == 0;
    case FIELD_INT32:
        return msgpack_pack_int32(PACKER(sink), *(const int32_t *)place) == 0;
    case FIELD_INT64:
        return msgpack_pack_int64(PACKER(sink), *(const int64_t *)place) == 0;
    case FIELD_UINT32:
        return msgpack_pack_uint32(PACKER(sink), *(const uint32_t *)place) == 0;
    case FIELD_UINT64:
        return msgpack_pack_uint64(PACKER(sink), *(const uint64_t *)place) == 0;
    case FIELD_REAL:
        return msgpack_pack_double(PACKER(sink), *(const double *)place) == 0;
    case FIELD_SPAN:
        return msgpack_pack_bin_with_body(PACKER(sink), span->data, span->size) == 0;
    case FIELD_RECORDS:
        return pack_records(sink, field->items, place);
    default:
        return term_pack(sink, *(const ckit_term *const *)place);
    }
}

bool record_pack(struct sink *sink, const struct record *record, const void *object, int code)
{
    const struct field *fields = record->fields;
    const char *base = object;
    size_t count = record->count;

    while (count > 0 && is_zero(&fields[count - 1], base + fields[count - 1].offset))
        count--;

    bool packed = msgpack_pack_array(PACKER(sink), count + (code >= 0)) == 0 &&
                  (code < 0 || msgpack_pack_int(PACKER(sink), code) == 0);
    for (size_t i = 0; packed && i < count; i++)
        packed = pack_field(sink, &fields[i], base + fields[i].offset);
    return packed;
}

/* ---- The forms of terms ---- */

static bool is_name(const ckit_term *term)
{
    return term->kind == CKIT_STRING && term->count > 0;
}

static bool is_pattern(const ckit_term *term)
{
    struct bindings variables;

    variables.count = 0;
    return term_is_named(term) && bind_variables(&variables, term);
}

static bool is_list_of(const ckit_term *list, bool (*is_item)(const ckit_term *))
{
    for (uint32_t i = 0; list->kind == CKIT_LIST && i < list->count; i++)
        if (!is_item(list->args[i]))
            return false;
    return list->kind == CKIT_LIST;
}

static bool is_comparison(const ckit_term *term)
{
    static const char *const relations[] = {"=", "!=", "<", "<=", ">", ">="};

    if (term->kind != CKIT_COMPOUND || term->count != 2 || !term->args[1]->ground)
        return false;
    for (size_t i = 0; i < sizeof relations / sizeof *relations; i++)
        if (strcmp(term_text(term->name), relations[i]) == 0)
            return is_pattern(term->args[0]);
    return false;
}

static bool has_form(const ckit_term *term, enum field_type type)
{
    switch (type) {
    case FIELD_TEXT:
        return term->kind == CKIT_STRING;
    case FIELD_NAME:
        return is_name(term);
    case FIELD_NAMES:
        return is_list_of(term, is_name);
    case FIELD_KEY:
        return term->ground && term_is_named(term);
    case FIELD_PATTERN:
        return is_pattern(term);
    case FIELD_PATTERNS:
        return is_list_of(term, is_pattern) && term->count <= CKIT_MAX_PATTERNS;
    case FIELD_COMPARISON:
        return is_comparison(term);
    default:
        return term->ground;
    }
}

/* ---- Reading ---- */

static bool read_term(struct store *store, enum field_type type, const msgpack_object *value,
                      const ckit_term **place)
{
    const ckit_term *term = term_unpack(store, value);

    if (!term || term->depth > MAX_DEPTH || !has_form(term, type))
        return false;
    if (type == FIELD_COMPARISON)
        term = term_build(store, CKIT_OPERATOR, term->name, term->count, term->args);
    *place = term_keep(term);
    return true;
}

static bool read_signed(const struct field *field, const msgpack_object *value, void *place)
{
    bool fits = value->type == MSGPACK_OBJECT_NEGATIVE_INTEGER ||
                (value->type == MSGPACK_OBJECT_POSITIVE_INTEGER && value->via.u64 <= INT64_MAX);

    if (!fits || value->via.i64 < field->least || value->via.i64 > field->most)
        return false;
    if (field->type == FIELD_INT32)
        *(int32_t *)place = (int32_t)value->via.i64;
    else
        *(int64_t *)place = value->via.i64;
    return true;
}

static bool read_unsigned(const struct field *field, const msgpack_object *value, void *place)
{
    if (value->type != MSGPACK_OBJECT_POSITIVE_INTEGER || value->via.u64 < (uint64_t)field->least)
        return false;
    if (field->type == FIELD_UINT32)
        *(uint32_t *)place = (uint32_t)value->via.u64;
    else
        *(uint64_t *)place = value->via.u64;
    return field->type == FIELD_UINT64 || value->via.u64 <= UINT32_MAX;
}

/* Some languages write a whole float as an integer. */
static bool read_real(const msgpack_object *value, double *place)
{
    if (value->type == MSGPACK_OBJECT_POSITIVE_INTEGER)
        *place = (double)value->via.u64;
    else if (value->type == MSGPACK_OBJECT_NEGATIVE_INTEGER)
        *place = (double)value->via.i64;
    else if (value->type == MSGPACK_OBJECT_FLOAT32 || value->type == MSGPACK_OBJECT_FLOAT64)
        *place = value->via.f64;
    else
        return false;
    return isfinite(*place);
}

static bool read_scalar(const struct field *field, const msgpack_object *value, void *place)
{
    if (field->type == FIELD_INT32 || field->type == FIELD_INT64)
        return read_signed(field, value, place);
    if (field->type == FIELD_UINT32 || field->type == FIELD_UINT64)
        return read_unsigned(field, value, place);
    if (field->type == FIELD_REAL)
        return read_real(value, place);
    if (field->type == FIELD_FLAG && value->type == MSGPACK_OBJECT_BOOLEAN)
        *(bool *)place = value->via.boolean;
    else if (field->type == FIELD_SPAN && value->type == MSGPACK_OBJECT_BIN)
        *(struct span *)place = (struct span){value->via.bin.ptr, value->via.bin.size};
    else
        return false;
    return true;
}

static const char *read_records(struct store *store, const struct field *field,
                                const msgpack_object *value, any_array *array)
{
    const struct record *record = field->items;
    const char *wrong = value->type == MSGPACK_OBJECT_ARRAY ? NULL : field->name;

    for (uint32_t i = 0; !wrong && i < value->via.array.size; i++) {
        const msgpack_object *item = &value->via.array.ptr[i];

        if (item->type != MSGPACK_OBJECT_ARRAY)
            return field->name;
        if (array->count == array->capacity)
            array->items = store_grow(store, array->items, &array->capacity, record->size);
        wrong = record_unpack(store, record, array->items + array->count++ * record->size,
                              item->via.array);
    }
    return wrong;
}

static const char *read_field(struct store *store, const struct field *field,
                              const msgpack_object *value, void *place)
{
    if (!value || value->type == MSGPACK_OBJECT_NIL)
        return field->least > 0 ? field->name : NULL;
    if (field->type == FIELD_RECORDS)
        return read_records(store, field, value, place);
    if (field->type >= FIELD_TEXT)
        return read_term(store, field->type, value, place) ? NULL : field->name;
    return read_scalar(field, value, place) ? NULL : field->name;
}

const char *record_unpack(struct store *store, const struct record *record, void *object,
                          msgpack_object_array values)
{
    const char *wrong = NULL;

    for (size_t i = 0; !wrong && i < record->count; i++)
        wrong = read_field(store, &record->fields[i], i < values.size ? &values.ptr[i] : NULL,
                           (char *)object + record->fields[i].offset);
    return wrong;
}
