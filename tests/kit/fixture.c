/* The kit under test, its clock, and memory that lasts for one test. */
#include "fixture.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ckit *kit;

static struct block {
    struct block *next;
    max_align_t data[];
} * blocks;

void begin_with(ckit_options options)
{
    kit = ckit_sim_create(&(ckit_sim_options){.kit = options, .seed = 1, .check = true});
    cr_assert_not_null(kit);
}

void begin(void)
{
    begin_with((ckit_options){0});
}

void end(void)
{
    ckit_destroy(kit);
    kit = NULL;
    while (blocks) {
        struct block *block = blocks;

        blocks = block->next;
        free(block);
    }
}

void *allocate(size_t size)
{
    struct block *block = calloc(1, sizeof *block + size);

    if (!block)
        abort();
    block->next = blocks;
    blocks = block;
    return block->data;
}

void run(double seconds)
{
    assert_ok(ckit_run(kit, ckit_now(kit) + CKIT_SECONDS(seconds)));
}

void settle(void)
{
    assert_ok(ckit_run(kit, CKIT_FOREVER));
    assert_ok(ckit_sim_check_calm(kit));
}

double now(void)
{
    return (double)ckit_now(kit) / 1e9;
}

uint64_t new_messages(void)
{
    static uint64_t counted;
    uint64_t before = counted;

    counted = ckit_messages_total(kit);
    return counted - before;
}

const ckit_term *term(const char *format, ...)
{
    char text[TEXT_SIZE];
    const ckit_term *parsed;
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    parsed = ckit_parse(kit, text);
    cr_assert_not_null(parsed, "%s: %s", text, ckit_last_error(kit)->message);
    return parsed;
}

void append(char *text, const char *separator, const char *format, ...)
{
    size_t length = strlen(text);
    va_list arguments;

    if (length)
        snprintf(text + length, TEXT_SIZE - length, "%s", separator);
    length = strlen(text);
    va_start(arguments, format);
    vsnprintf(text + length, TEXT_SIZE - length, format, arguments);
    va_end(arguments);
}

void expect_text_at(const char *file, int line, const char *actual, const char *expected)
{
    cr_expect(actual && strcmp(actual, expected) == 0, "%s:%d: expected \"%s\", got \"%s\"", file,
              line, expected, actual ? actual : "(null)");
}
