/* Tells a record from any other term. */
#include "record.h"

bool is_record(const ckit_term *term)
{
    if (ckit_kind_of(term) != CKIT_LIST)
        return false;
    for (size_t i = 0; i < ckit_arity(term); i++) {
        const ckit_term *field = ckit_arg(term, i);

        if (ckit_kind_of(field) != CKIT_COMPOUND || ckit_arity(field) != 1)
            return false;
    }
    return ckit_arity(term) > 0;
}
