/* Terms as MessagePack. A compound is [name, argument...], a list is [nil, item...], a comparison
 * is written as a compound, and a variable is an extension that holds its name. */
#ifndef CKIT_WIRE_TERMS_H
#define CKIT_WIRE_TERMS_H

#include "terms/term.h"
#include "wire/sink.h"

/* False once the packer has refused bytes. */
bool term_pack(struct sink *sink, const ckit_term *term);
/* A temporary, or NULL if the value is no term. */
const ckit_term *term_unpack(struct store *store, const msgpack_object *value);

#endif
