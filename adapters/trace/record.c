/* Reads records. */
#include "record.h"

#include <string.h>

bool ckit_is_record(const ckit_term *term)
{
    if (!term || ckit_kind_of(term) != CKIT_LIST)
        return false;
    for (size_t i = 0; i < ckit_arity(term); i++) {
        const ckit_term *field = ckit_arg(term, i);

        if (ckit_kind_of(field) != CKIT_COMPOUND || ckit_arity(field) != 1)
            return false;
    }
    return ckit_arity(term) > 0;
}

const ckit_term *ckit_record_field(const ckit_term *record, const char *name)
{
    size_t count = ckit_is_record(record) ? ckit_arity(record) : 0;

    for (size_t i = 0; i < count; i++)
        if (strcmp(ckit_name(ckit_arg(record, i)), name) == 0)
            return ckit_arg(ckit_arg(record, i), 0);
    return NULL;
}
