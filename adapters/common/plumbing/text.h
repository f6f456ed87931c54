/* UTF-8 text: its characters, formatting it, and making it safe to show. */
#ifndef PLUMBING_TEXT_H
#define PLUMBING_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

static inline bool starts_character(char byte)
{
    return (byte & 0xc0) != 0x80;
}

/* The bytes in the character at `text`; 0 if there is no valid one, or it is NUL. */
size_t character_length(const char *text, size_t available);
size_t count_characters(const char *text, size_t length);
/* `offset`, moved back to where its character starts. */
size_t character_start(const char *text, size_t offset);

/* The bytes in the byte order mark that a file begins with, or 0. */
size_t byte_order_mark_length(const char *text, size_t size);
bool is_utf16(const char *text, size_t size);

/* The bytes in the character at `text` if a terminal would obey it and not show it, or else 0: the
 * C0 and C1 controls, and those that break a line or reverse its direction. */
size_t control_length(const char *text, unsigned *code);
/* A copy, to be freed, with those characters written as \u001b. NULL if memory ran out. */
char *escape_controls(const char *text);

/* Each gives text to be freed, or NULL if memory ran out. */
char *format_text(const char *format, ...) PRINTF_LIKE(1, 2);
char *vformat_text(const char *format, va_list arguments) PRINTF_LIKE(1, 0);

/* As snprintf() and vsnprintf(), but text that is too long is cut between characters. */
void format_into(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
void vformat_into(char *buffer, size_t size, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

#endif
