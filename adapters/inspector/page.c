/* Puts traces into the page. Only a trace's first and last lines are checked here: the page reads
 * the rest, and names any line that is damaged. */
#include "page.h"

#include "plumbing/text.h"

#include <ckit/inspector.h>
#include <ckit/trace.h>
#include <errno.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define BLANKS " \t\r\n"

enum { BLOCK_SIZE = 16384 };

struct reading {
    FILE *page, *trace;
    const char *path;
    size_t total; /* the bytes of all traces so far */
    uint32_t line;
    char last; /* the last byte that is not blank, or a newline if one has come since */
    ckit_diagnostic_fn report;
    void *context;
};

static void tell(const struct reading *reading, ckit_severity severity, uint32_t line,
                 const char *format, ...) CKIT_PRINTF(4, 5);

static void tell(const struct reading *reading, ckit_severity severity, uint32_t line,
                 const char *format, ...)
{
    char message[256], *file = escape_controls(reading->path);
    va_list arguments;

    va_start(arguments, format);
    vformat_into(message, sizeof message, format, arguments);
    va_end(arguments);
    if (reading->report)
        reading->report(&(ckit_diagnostic){.severity = severity,
                                           .file = file ? file : "",
                                           .line = line,
                                           .column = line ? 1 : 0,
                                           .message = message},
                        reading->context);
    free(file);
}

static ckit_status cannot_read(const struct reading *reading)
{
    int cause = errno;

    tell(reading, CKIT_ERROR, 0, "cannot read the trace: %s", strerror(cause));
    return cause == ENOMEM ? CKIT_NO_MEMORY : CKIT_INVALID;
}

/* Opens an element that holds a trace. A template is not shown, and Chromium reads one nearly twice
 * as fast as a script. A name gives no folders away to those who are sent the page. */
static void open_element(FILE *page, const char *kind, const char *path)
{
    const char *slash = strrchr(path, '/');

    fprintf(page, "<template class=\"%s\" data-name=\"", kind);
    for (const char *name = slash ? slash + 1 : path; *name; name++)
        if (strchr("\"&<>", *name))
            fprintf(page, "&#%d;", *name);
        else
            fputc(*name, page);
    fputs("\">", page);
}

static void close_element(FILE *page)
{
    fputs("</template>\n", page);
}

/* Only `<` and `&` mean anything to HTML. JSON has them only in strings, which can escape them. */
static void write_escaped(FILE *page, const char *bytes, size_t size)
{
    size_t written = 0;

    for (size_t i = 0; i < size; i++) {
        if (bytes[i] != '<' && bytes[i] != '&')
            continue;
        fwrite(bytes + written, 1, i - written, page);
        fprintf(page, "\\u%04x", bytes[i]);
        written = i + 1;
    }
    fwrite(bytes + written, 1, size - written, page);
}

static void count_lines(struct reading *reading, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        reading->line += bytes[i] == '\n';
    while (size > 0 && strchr(" \t\r", bytes[size - 1]) && bytes[size - 1])
        size--;
    if (size > 0)
        reading->last = bytes[size - 1];
}

/* `text` is the start of the file, with a terminator. */
static ckit_status check_beginning(const struct reading *reading, const char *text)
{
    const char *start = text + strspn(text, BLANKS), *event = "";
    json_t *line = json_loadb(start, strcspn(start, "\n"), 0, NULL);
    json_int_t format = 0;
    bool begins = json_unpack(line, "{sssI}", "event", &event, "format", &format) == 0 &&
                  strcmp(event, "begin") == 0;

    json_decref(line);
    if (!begins)
        tell(reading, CKIT_ERROR, 1,
             "this is not a trace, which begins {\"t\":0,\"event\":\"begin\",\"format\":%d} in "
             "UTF-8; `ckit run MISSION --trace FILE` saves one",
             CKIT_TRACE_FORMAT);
    else if (format != CKIT_TRACE_FORMAT)
        tell(reading, CKIT_ERROR, 1,
             "the trace has format %" JSON_INTEGER_FORMAT
             ", and this release reads only format %d; "
             "view it with the release that saved it",
             format, CKIT_TRACE_FORMAT);
    return begins && format == CKIT_TRACE_FORMAT ? CKIT_OK : CKIT_INVALID;
}

static ckit_status refuse_size(const struct reading *reading)
{
    tell(reading, CKIT_ERROR, 0,
         "a page takes at most %d MiB of traces; view the first part, as `head -c` gives it",
         CKIT_MAX_INSPECTED_BYTES >> 20);
    return CKIT_LIMIT;
}

/* A pipe has no size, and is found too large only as it is copied. */
static bool is_known_too_large(const struct reading *reading)
{
    struct stat status;

    return fstat(fileno(reading->trace), &status) == 0 &&
           status.st_size > (off_t)(CKIT_MAX_INSPECTED_BYTES - reading->total);
}

static ckit_status copy_block(struct reading *reading, const char *bytes, size_t size)
{
    reading->total += size;
    if (reading->total > CKIT_MAX_INSPECTED_BYTES)
        return refuse_size(reading);
    count_lines(reading, bytes, size);
    write_escaped(reading->page, bytes, size);
    return CKIT_OK;
}

static ckit_status copy_trace(struct reading *reading)
{
    char block[BLOCK_SIZE + 1];
    size_t size = fread(block, 1, BLOCK_SIZE, reading->trace);

    if (ferror(reading->trace))
        return cannot_read(reading);
    block[size] = '\0';

    size_t mark = byte_order_mark_length(block, size);
    ckit_status status = check_beginning(reading, block + mark);

    if (status != CKIT_OK)
        return status;
    if (is_known_too_large(reading))
        return refuse_size(reading);
    open_element(reading->page, "trace", reading->path);
    status = copy_block(reading, block + mark, size - mark);
    while (status == CKIT_OK && (size = fread(block, 1, BLOCK_SIZE, reading->trace)) > 0)
        status = copy_block(reading, block, size);
    close_element(reading->page);
    return ferror(reading->trace) ? cannot_read(reading) : status;
}

static ckit_status add_trace(struct reading *reading, const char *path)
{
    reading->path = path;
    reading->line = 1;
    reading->trace = fopen(path, "re");
    if (!reading->trace)
        return cannot_read(reading);

    ckit_status status = copy_trace(reading);

    fclose(reading->trace);
    if (status == CKIT_OK && reading->last != '\n' && reading->last != '}')
        tell(reading, CKIT_WARNING, reading->line,
             "the trace is cut off in this line, and is shown up to it");
    return status;
}

ckit_status ckit_inspector_write(FILE *page, const char *const *paths, size_t count,
                                 ckit_diagnostic_fn report, void *context)
{
    struct reading reading = {.page = page, .report = report, .context = context};
    ckit_status status = CKIT_OK;

    fwrite(page_bytes, 1, page_size, page);
    for (size_t i = 0; i < count && status == CKIT_OK; i++)
        status = add_trace(&reading, paths[i]);
    return status;
}

void page_write_live(FILE *page, const char *title)
{
    fwrite(page_bytes, 1, page_size, page);
    open_element(page, "live", title ? title : "");
    close_element(page);
}
