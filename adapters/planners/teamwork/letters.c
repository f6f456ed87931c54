/* Writing and opening letters. */
#include "letters.h"

enum { LETTER_VERB, LETTER_SERIAL, LETTER_FIELDS };

bool letter_open(letter *opened, ckit *kit, const char *from, const ckit_term *content)
{
    *opened = (letter){.from = ckit_string(kit, from),
                       .verb = item(content, LETTER_VERB),
                       .serial = number(item(content, LETTER_SERIAL))};
    for (size_t i = 0; i < sizeof opened->fields / sizeof *opened->fields; i++)
        opened->fields[i] = item(content, LETTER_FIELDS + i);
    return is_word(content, "teamwork") && opened->serial != 0;
}

bool letter_send(ckit_role *role, const ckit_term *to, const char *verb, int64_t serial,
                 size_t count, const ckit_term *const *fields)
{
    ckit *kit = ckit_role_kit(role);
    builder content = {0};
    builder_add(&content, ckit_string(kit, verb));
    builder_add(&content, ckit_int(kit, serial));
    for (size_t i = 0; i < count; i++)
        builder_add(&content, fields[i]);
    return ckit_send(role, word(to), builder_finish(&content, kit, "teamwork")) == CKIT_OK;
}

const ckit_term *undertaking_key(ckit *kit, const ckit_term *leader, int64_t serial)
{
    return TERM(kit, "undertaking", leader, ckit_int(kit, serial));
}
