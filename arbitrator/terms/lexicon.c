/* The characters of the term syntax. None of this depends on the locale. */
#include "terms/lexicon.h"

#include <string.h>

size_t character_at(const char *text, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;

    *code = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
        return 0;
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < least[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

size_t valid_length(const char *text)
{
    size_t at = 0, length;
    uint32_t code;

    while ((unsigned char)text[at] - 1U < 0x7f) /* ASCII, which is most of all text */
        at++;
    while (text[at] && (length = character_at(text + at, &code)))
        at += length;
    return at;
}

bool is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

/* Spaces and quotation marks that word processors put in. Inside a word they would hide a fault. */
static bool is_lookalike(uint32_t code)
{
    return code == 0xa0 || (code >= 0x2000 && code <= 0x200b) ||
           (code >= 0x2018 && code <= 0x201f) || code == 0x202f || code == 0x3000 || code == 0xfeff;
}

static size_t wide_letter_length(const char *text)
{
    uint32_t code;
    size_t length = character_at(text, &code);

    return is_control(code) || is_lookalike(code) ? 0 : length;
}

static inline size_t letter_length(const char *text, bool digits)
{
    unsigned char code = (unsigned char)*text;

    if (code >= 0x80)
        return wide_letter_length(text);
    return ((code | 0x20) >= 'a' && (code | 0x20) <= 'z') || code == '_' ||
           (digits && code >= '0' && code <= '9');
}

size_t word_length(const char *text)
{
    size_t at = letter_length(text, false);

    for (size_t step = at; step > 0; at += step) {
        bool joiner = text[at] == '-' || text[at] == '.';
        step = letter_length(text + at + joiner, true);
        if (step > 0)
            step += joiner;
    }
    return at;
}

bool is_reserved(const char *word, size_t length)
{
    static const char *const reserved[] = {"true", "false", "not", "and", "_"};

    for (size_t i = 0; i < sizeof reserved / sizeof *reserved; i++)
        if (strlen(reserved[i]) == length && memcmp(reserved[i], word, length) == 0)
            return true;
    return false;
}
