/* Writes and recognises the letters of a visit. */
#include "letter.h"

#include "plumbing/text.h"

#include <stdio.h>
#include <string.h>

enum { PIECE_BYTES = 1 << 15 };

const char *reception_name(ckit *kit, const char *host)
{
    char name[CKIT_MAX_HOST_NAME + 2];
    snprintf(name, sizeof name, "@%s", host);
    const ckit_term *term = ckit_string(kit, name);
    return term ? ckit_name(term) : "";
}

bool letter_is(const ckit_term *letter, const char *name, size_t arity)
{
    if (!ckit_name(letter) || strcmp(ckit_name(letter), name) != 0 || ckit_arity(letter) != arity)
        return false;
    for (size_t i = 0; i < arity; i++)
        if (ckit_kind_of(ckit_arg(letter, i)) != CKIT_STRING)
            return false;
    return true;
}

const char *letter_text(const ckit_term *letter, size_t index)
{
    return ckit_name(ckit_arg(letter, index));
}

ckit_status letter_send(ckit_role *role, const char *to, const char *name, const char *text)
{
    ckit *kit = ckit_role_kit(role);
    return ckit_send(role, to,
                     text ? TERM(kit, name, ckit_string(kit, text)) : ckit_string(kit, name));
}

ckit_status letter_send_bytes(ckit_role *role, const char *to, const char *bytes, size_t size)
{
    ckit_status status = CKIT_OK;
    while (size > 0 && status == CKIT_OK) {
        char piece[PIECE_BYTES + 1];
        size_t length = size < PIECE_BYTES ? size : PIECE_BYTES;
        while (length > 1 && length < size && !starts_character(bytes[length]))
            length--;
        memcpy(piece, bytes, length);
        piece[length] = '\0';
        status = letter_send(role, to, "bytes", piece);
        bytes += length;
        size -= length;
    }
    return status;
}
