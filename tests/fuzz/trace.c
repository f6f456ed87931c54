/* Any bytes, as a trace for the inspector's page: they are refused, or cannot leave their element.
 */
#include <ckit/inspector.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static void count_errors(const ckit_diagnostic *diagnostic, void *errors)
{
    *(int *)errors += diagnostic->severity == CKIT_ERROR;
}

/* How many `<` the page has, with these traces in it. Zero if one was refused. */
static size_t count_angles(const char *const *paths, size_t count)
{
    char *text = NULL;
    size_t size = 0, angles = 0;
    int errors = 0;
    FILE *page = open_memstream(&text, &size);
    ckit_status status = ckit_inspector_write(page, paths, count, count_errors, &errors);

    fclose(page);
    if (errors != (status != CKIT_OK))
        abort();
    for (const char *at = text; (at = memchr(at, '<', text + size - at)); at++)
        angles++;
    free(text);
    return status == CKIT_OK ? angles : 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *trace = tmpfile();
    char path[32];

    fwrite(data, 1, size, trace);
    fflush(trace);
    snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(trace));

    size_t angles = count_angles((const char *[]){path}, 1);

    /* The element's own two tags, and no more. */
    if (angles && angles != count_angles(NULL, 0) + 2)
        abort();
    fclose(trace);
    return 0;
}
