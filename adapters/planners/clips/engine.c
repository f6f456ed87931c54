/* Makes a CLIPS environment, takes over its console, and loads rule files into it. */
#include "engine.h"

#include <stdlib.h>
#include <string.h>

enum { ABOVE_THE_TERMINAL = 10 }; /* a router's priority; the parser's own capture is higher */

static void append(text_buffer *buffer, char byte)
{
    if (buffer->length + 1 < sizeof buffer->text)
        buffer->text[buffer->length++] = byte;
    buffer->text[buffer->length] = '\0';
}

/* CLIPS breaks its messages into lines, and follows them with the construct so far. */
static void flatten(const char *message, text_buffer *line)
{
    const char *end = strstr(message, "\nERROR:\n");
    line->length = 0;
    for (; *message && message != end; message++)
        if (!strchr(" \n", *message))
            append(line, *message);
        else if (line->length > 0 && line->text[line->length - 1] != ' ')
            append(line, ' ');
    line->length -= line->length > 0 && line->text[line->length - 1] == ' ';
    line->text[line->length] = '\0';
}

const char *engine_take_complaint(engine *rules)
{
    text_buffer said = rules->complaint;
    said.text[said.length] = '\0';
    flatten(said.text, &rules->complaint);
    rules->complaint.length = 0;
    return rules->complaint.text;
}

/* ---- The console. The host's standard streams are not the rules' to use. ---- */

static int claims(void *env, const char *name)
{
    static const char *const names[] = {"stdin",  "stdout", WERROR,  WWARNING,
                                        WDISPLAY, WDIALOG,  WPROMPT, WTRACE};
    (void)env;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

static void end_line(engine *rules)
{
    if (rules->output.length > 0 && rules->print)
        rules->print(rules, rules->output.text);
    rules->output.length = 0;
}

static int write_text(void *env, const char *name, const char *text)
{
    engine *rules = engine_of(env);
    bool is_error = strcmp(name, WERROR) == 0;
    if (rules->loading || strcmp(name, WDIALOG) == 0)
        return true;
    for (; *text; text++)
        if (*text == '\n' && !is_error)
            end_line(rules);
        else
            append(is_error ? &rules->complaint : &rules->output, *text);
    return true;
}

static int read_nothing(void *env, const char *name)
{
    (void)env, (void)name;
    return EOF;
}

static int unread(void *env, int byte, const char *name)
{
    (void)env, (void)name;
    return byte;
}

/* CLIPS is about to call exit(), as it has no memory or has found itself broken. */
static int escape(void *env, int status)
{
    (void)status;
    longjmp(engine_of(env)->escape, 1);
}

/* ---- Loading ---- */

static void on_parser_message(void *env, const char *file, const char *warning, const char *error,
                              long line)
{
    (void)file;
    engine *rules = engine_of(env);
    if (!rules->loading || rules->stopped || (warning && rules->client))
        return; /* a warning was reported when the mission was checked */
    text_buffer said;
    flatten(error ? error : warning, &said);
    if (strstr(said.text, "Missing function declaration"))
        for (const char *hint = " Define it, or map it under `actions`."; *hint; hint++)
            append(&said, *hint);
    rules->flawed |= error != NULL;
    rules->report(rules,
                  &(ckit_diagnostic){.severity = error ? CKIT_ERROR : CKIT_WARNING,
                                     .file = rules->loading->path,
                                     .line = (uint32_t)line,
                                     .message = said.text},
                  NULL);
}

static void load(engine *rules)
{
    static const char name[] = "ckit-rules";
    EnvSetParserErrorCallback(rules->env, on_parser_message);
    for (const source *file = rules->book->sources; file && !rules->stopped; file = file->next) {
        rules->loading = file;
        OpenStringSource(rules->env, name, file->text, 0);
        LoadConstructsFromLogicalName(rules->env, name);
        CloseStringSource(rules->env, name);
    }
    EnvSetParserErrorCallback(rules->env, NULL);
    if (!rules->stopped)
        rules->loading = NULL;
}

/* ---- Running ---- */

static void report_in_rule(engine *rules, ckit_severity severity, const char *rule,
                           const char *message)
{
    ckit_diagnostic diagnostic = {.severity = severity, .message = message};
    source_locate(rules->book, rule, &diagnostic);
    if (rules->loading)
        diagnostic.file = rules->loading->path;
    rules->flawed |= severity == CKIT_ERROR;
    rules->report(rules, &diagnostic, NULL);
}

/* What rules write to `werror` themselves halts nothing, and is output like any other. */
bool engine_is_sound(engine *rules)
{
    bool halted = GetHaltExecution(rules->env);
    if (rules->stopped || (!halted && rules->complaint.length == 0))
        return !rules->stopped;
    const char *complaint = engine_take_complaint(rules);
    if (halted || *complaint == '[')
        guard_stop(rules, "met an error: %s", complaint);
    else if (rules->print)
        rules->print(rules, complaint);
    return !rules->stopped;
}

static void prepare_and_use(engine *rules, void (*use)(engine *rules))
{
    EnvAddRouter(rules->env, "ckit", ABOVE_THE_TERMINAL, claims, write_text, read_nothing, unread,
                 escape);
    if (!guard_install(rules))
        guard_stop(rules, "ran out of memory");
    glue_define_functions(rules);
    load(rules);
    if (!rules->flawed && !rules->stopped)
        glue_build(rules);
    if (!rules->flawed && !rules->stopped && use)
        use(rules);
    end_line(rules);
}

/* After an escape the environment is in no state to be freed, and is left. */
static void run_or_escape(engine *rules, void (*use)(engine *rules))
{
    if (setjmp(rules->escape) == 0) {
        prepare_and_use(rules, use);
        DestroyEnvironment(rules->env);
    } else {
        guard_stop(rules, "made CLIPS give up: %s", engine_take_complaint(rules));
    }
}

bool engine_run(engine *rules, void (*use)(engine *rules))
{
    rules->env = CreateEnvironment();
    rules->stack_base = (uintptr_t)__builtin_frame_address(0);
    if (!rules->env) {
        report_in_rule(rules, CKIT_ERROR, "", "there is no memory for a CLIPS engine");
        return false;
    }
    SetEnvironmentContext(rules->env, rules);
    run_or_escape(rules, use);
    free(rules->originals);
    if (*rules->reason) {
        char message[sizeof rules->reason + sizeof rules->rule + 16];
        snprintf(message, sizeof message, "%s%s %s", *rules->rule ? "rule " : "the rules",
                 rules->rule, rules->reason);
        report_in_rule(rules, rules->severity, rules->rule, message);
    }
    return !rules->flawed;
}
