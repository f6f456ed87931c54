/* The page, which the build joins from page/ and embeds. Traces are appended to it as elements. */
#ifndef INSPECTOR_PAGE_H
#define INSPECTOR_PAGE_H

#include <stdio.h>

extern const unsigned char page_bytes[];
extern const size_t page_size;

/* Writes the page that gets its trace from the server. `title` may be NULL. */
void page_write_live(FILE *page, const char *title);

#endif
