/* Errors and warnings: made safe to print, and held back while loading to come out in order. */
#include "model.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MESSAGE_BYTES = 600 };

typedef struct held {
    ckit_diagnostic diagnostic;
    size_t sequence;
} held;

/* A message quotes the file, so it can be as long. Its ends say the most. */
static void elide_middle(char *message)
{
    size_t length = strlen(message);
    if (length <= MAX_MESSAGE_BYTES)
        return;
    char *head_end = message + character_start(message, MAX_MESSAGE_BYTES / 2 - strlen("..."));
    const char *tail = message + length - MAX_MESSAGE_BYTES / 2;
    while (!starts_character(*tail))
        tail++;
    memset(head_end, '.', strlen("..."));
    memmove(head_end + strlen("..."), tail, strlen(tail) + 1);
}

static void deliver(const ckit_mission *mission, const ckit_diagnostic *diagnostic)
{
    if (mission->options.report)
        mission->options.report(diagnostic, mission->options.context);
}

/* An alias has the same value checked twice. */
static bool is_held(const ckit_mission *mission, const ckit_diagnostic *diagnostic)
{
    const held *all = mission->diagnostics.items;
    for (size_t i = 0; i < mission->diagnostics.count; i++) {
        const ckit_diagnostic *other = &all[i].diagnostic;
        if (other->line == diagnostic->line && other->column == diagnostic->column &&
            strcmp(other->message, diagnostic->message) == 0 &&
            strcmp(other->file, diagnostic->file) == 0)
            return true;
    }
    return false;
}

static void hold(ckit_mission *mission, ckit_diagnostic diagnostic)
{
    if (is_held(mission, &diagnostic))
        return;
    diagnostic.file = mission_copy_text(mission, diagnostic.file, strlen(diagnostic.file));
    diagnostic.message = mission_copy_text(mission, diagnostic.message, strlen(diagnostic.message));
    if (!diagnostic.file || !diagnostic.message)
        return;
    held *entry = mission_add(mission, &mission->diagnostics, sizeof *entry);
    if (entry)
        *entry = (held){diagnostic, mission->diagnostics.count};
}

static bool is_full(const ckit_mission *mission, ckit_severity severity)
{
    return mission->stage == MISSION_LOADING &&
           mission->reported[severity] >= CKIT_MAX_MISSION_DIAGNOSTICS;
}

void ckit_mission_report(ckit_mission *mission, const ckit_diagnostic *diagnostic)
{
    bool full = is_full(mission, diagnostic->severity);
    mission->reported[diagnostic->severity]++;
    if (full || mission->out_of_memory) /* after which a mistake may be only the lack of memory */
        return;
    char *file = escape_controls(diagnostic->file ? diagnostic->file : mission->path);
    char *message = escape_controls(diagnostic->message);
    if (file && message) {
        elide_middle(message);
        ckit_diagnostic safe = *diagnostic;
        safe.file = file;
        safe.message = message;
        if (mission->stage == MISSION_LOADING)
            hold(mission, safe);
        else
            deliver(mission, &safe);
    } else {
        ckit_mission_no_memory(mission);
    }
    free(file);
    free(message);
}

static CKIT_PRINTF(5, 0) void report_at(ckit_mission *mission, ckit_severity severity, size_t line,
                                        size_t column, const char *format, va_list arguments)
{
    if (is_full(mission, severity)) {
        mission->reported[severity]++;
        return;
    }
    char *message = vformat_text(format, arguments);
    if (message)
        ckit_mission_report(mission, &(ckit_diagnostic){.severity = severity,
                                                        .file = NULL,
                                                        .line = line,
                                                        .column = column,
                                                        .message = message});
    else
        ckit_mission_no_memory(mission);
    free(message);
}

void mission_error_at(ckit_mission *mission, size_t line, size_t column, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_at(mission, CKIT_ERROR, line, column, format, arguments);
    va_end(arguments);
}

void ckit_mission_error(ckit_mission *mission, const ckit_config *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_at(mission, CKIT_ERROR, node ? node->line : 0, node ? node->column : 0, format,
              arguments);
    va_end(arguments);
}

void ckit_mission_warning(ckit_mission *mission, const ckit_config *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_at(mission, CKIT_WARNING, node ? node->line : 0, node ? node->column : 0, format,
              arguments);
    va_end(arguments);
}

void ckit_mission_no_memory(ckit_mission *mission)
{
    mission->reported[CKIT_ERROR]++;
    if (!mission->out_of_memory)
        deliver(mission, &(ckit_diagnostic){.severity = CKIT_ERROR,
                                            .file = mission->path,
                                            .line = 0,
                                            .column = 0,
                                            .message = "out of memory"});
    mission->out_of_memory = true;
}

ckit_status mission_blame(ckit_mission *mission, const ckit_config *node, ckit_status status)
{
    if (status == CKIT_NO_MEMORY)
        ckit_mission_no_memory(mission);
    else if (status != CKIT_OK)
        ckit_mission_error(mission, node, "%s", ckit_last_error(mission->kit)->message);
    return status;
}

static int by_position(const void *left, const void *right)
{
    const held *a = left, *b = right;
    int order = strcmp(a->diagnostic.file, b->diagnostic.file);
    if (order == 0)
        order = ORDER_OF(a->diagnostic.line, b->diagnostic.line);
    if (order == 0)
        order = ORDER_OF(a->diagnostic.column, b->diagnostic.column);
    return order ? order : ORDER_OF(a->sequence, b->sequence);
}

void mission_deliver_diagnostics(ckit_mission *mission)
{
    array_sort(&mission->diagnostics, sizeof(held), by_position);
    const held *all = mission->diagnostics.items;
    for (size_t i = 0; i < mission->diagnostics.count; i++)
        deliver(mission, &all[i].diagnostic);
    size_t errors = mission->reported[CKIT_ERROR], warnings = mission->reported[CKIT_WARNING];
    if (errors > CKIT_MAX_MISSION_DIAGNOSTICS)
        ckit_mission_error(mission, NULL, "%zu more errors are left out",
                           errors - CKIT_MAX_MISSION_DIAGNOSTICS);
    if (warnings > CKIT_MAX_MISSION_DIAGNOSTICS)
        ckit_mission_warning(mission, NULL, "%zu more warnings are left out",
                             warnings - CKIT_MAX_MISSION_DIAGNOSTICS);
}
