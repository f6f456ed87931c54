/* A rulebook's memory. */
#include "rulebook.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct scrap {
    struct scrap *next;
    max_align_t bytes[];
} scrap;

rulebook *rulebook_create(ckit_mission *mission)
{
    rulebook *book = malloc(sizeof *book);
    if (book)
        *book = (rulebook){
            .holders = 1, .mission = mission, .step_limit = CKIT_DEFAULT_CLIPS_STEP_LIMIT};
    else
        ckit_mission_no_memory(mission);
    return book;
}

void rulebook_release(void *released)
{
    rulebook *book = released;
    if (--book->holders > 0)
        return;
    for (scrap *each = book->scraps, *next; each; each = next) {
        next = each->next;
        free(each);
    }
    free(book);
}

void *rulebook_allocate(rulebook *book, size_t size)
{
    scrap *made = calloc(1, sizeof *made + size);
    if (!made) {
        ckit_mission_no_memory(book->mission);
        return NULL;
    }
    made->next = book->scraps;
    book->scraps = made;
    return made->bytes;
}

char *rulebook_format(rulebook *book, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);
    char *text = rulebook_allocate(book, size);
    va_start(values, format);
    if (text)
        vsnprintf(text, size, format, values);
    va_end(values);
    return text;
}
