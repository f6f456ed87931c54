/* Assertions about what a text contains. */
#ifndef TESTS_TEXT_H
#define TESTS_TEXT_H

#include <criterion/criterion.h>
#include <string.h>

static inline void assert_has(const char *text, const char *part)
{
    cr_assert_not_null(strstr(text, part), "no \"%s\" in:\n%s", part, text);
}

static inline void assert_lacks(const char *text, const char *part)
{
    cr_assert_null(strstr(text, part), "\"%s\" is in:\n%s", part, text);
}

#endif
