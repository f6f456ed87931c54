/* The edges of what the adapters share. */
#include "plumbing/array.h"
#include "plumbing/file.h"
#include "plumbing/text.h"
#include "scarcity.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

Test(text, only_well_formed_characters_have_a_length)
{
    static const char *const wrong[] = {"\x80",         "\xc0\xaf",         "\xe0\x9f\xbf",
                                        "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82"};
    static const char *const right[] = {"a", "\xc2\x80", "\xef\xbf\xbf", "\xf4\x8f\xbf\xbf"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        cr_assert_eq(character_length(wrong[i], strlen(wrong[i])), 0, "case %zu", i);
    for (size_t i = 0; i < COUNT_OF(right); i++)
        cr_assert_eq(character_length(right[i], strlen(right[i])), i + 1);
}

Test(text, what_a_terminal_would_obey_is_escaped)
{
    char *escaped = escape_controls("é\033\x7f\xc2\x9b\xe2\x80\xa8\xe2\x81\xa9€\xe2\x80");
    cr_assert_str_eq(escaped, "é\\u001b\\u007f\\u009b\\u2028\\u2069€\xe2\x80");
    free(escaped);
}

Test(text, a_long_text_is_cut_between_characters)
{
    static const char *const fitting[] = {"", "a", "a", "a", "a€", "a€b"};
    for (size_t size = 1; size <= COUNT_OF(fitting); size++) {
        char buffer[COUNT_OF(fitting)];
        format_into(buffer, size, "a%sb", "€");
        cr_assert_str_eq(buffer, fitting[size - 1]);
    }
}

Test(file, an_endless_one_is_read_to_just_past_the_limit)
{
    size_t size;
    char *bytes = read_file("/dev/zero", 100000, &size);
    cr_assert(bytes && size == 100001);
    free(bytes);
    bytes = read_file("/dev/null", 100000, &size);
    cr_assert(bytes && size == 0 && !*bytes);
    free(bytes);
    cr_assert(!read_file("/", 100000, &size) && errno == EISDIR);
}

Test(array, keeps_its_items_when_it_cannot_grow)
{
    int *items = NULL;
    size_t capacity = 0;
    cr_assert(MAKE_ROOM(items, capacity, 100));
    items[99] = 7;
    allocation_countdown = 1;
    bool has_grown = MAKE_ROOM(items, capacity, 101);
    cr_assert(!has_grown && capacity == 100 && items[99] == 7);
    free(items);
}
