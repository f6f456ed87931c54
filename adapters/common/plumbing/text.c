/* UTF-8 text: its characters, formatting it, and making it safe to show. */
#include "text.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CHARACTER_BYTES = 4, ESCAPE_BYTES = sizeof "\\u0000" - 1 };

static size_t decode(const char *text, size_t available, unsigned *code)
{
    static const unsigned least[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = (unsigned char)text[0];
    if (*code < 0x80)
        return *code != 0;
    size_t length = *code >= 0xf0 ? 4 : *code >= 0xe0 ? 3 : 2;
    if (*code < 0xc0 || *code > 0xf4 || length > available)
        return 0;
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if (starts_character(text[i]))
            return 0;
        *code = *code << 6 | (text[i] & 0x3f);
    }
    bool is_surrogate = *code >= 0xd800 && *code < 0xe000;
    return *code < least[length] || *code > 0x10ffff || is_surrogate ? 0 : length;
}

size_t character_length(const char *text, size_t available)
{
    return decode(text, available, &(unsigned){0});
}

size_t count_characters(const char *text, size_t length)
{
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += starts_character(text[i]);
    return count;
}

size_t character_start(const char *text, size_t offset)
{
    while (offset > 0 && !starts_character(text[offset]))
        offset--;
    return offset;
}

size_t byte_order_mark_length(const char *text, size_t size)
{
    return size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

bool is_utf16(const char *text, size_t size)
{
    return size >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0);
}

size_t control_length(const char *text, unsigned *code)
{
    size_t length = decode(text, MAX_CHARACTER_BYTES, code); /* a terminator ends it sooner */
    bool is_control = *code < 0x20 || (*code >= 0x7f && *code < 0xa0) ||
                      (*code >= 0x2028 && *code <= 0x202e) || (*code >= 0x2066 && *code <= 0x2069);
    return is_control ? length : 0;
}

char *escape_controls(const char *text)
{
    char *escaped = calloc(strlen(text) + 1, ESCAPE_BYTES);
    for (char *out = escaped; out && *text;) {
        unsigned code;
        size_t length = control_length(text, &code);
        if (length)
            out += snprintf(out, ESCAPE_BYTES + 1, "\\u%04x", (uint16_t)code);
        else
            *out++ = *text++;
        text += length;
    }
    return escaped;
}

char *vformat_text(const char *format, va_list arguments)
{
    char *text;
    return vasprintf(&text, format, arguments) < 0 ? NULL : text;
}

char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = vformat_text(format, arguments);
    va_end(arguments);
    return text;
}

void vformat_into(char *buffer, size_t size, const char *format, va_list arguments)
{
    if (vsnprintf(buffer, size, format, arguments) < (int)size || size < 2)
        return;
    size_t last = character_start(buffer, size - 2);
    if (character_length(buffer + last, size - 1 - last) == 0)
        buffer[last] = '\0';
}

void format_into(char *buffer, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vformat_into(buffer, size, format, arguments);
    va_end(arguments);
}
