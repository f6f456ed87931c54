/* Says, in the terms of a mission, why libyaml could not go on. */
#include "refusal.h"

#include <string.h>

/* The line and column, from 0, of a byte. */
static yaml_mark_t mark_of(const refusal *stop, size_t offset)
{
    yaml_mark_t mark = {0};
    size_t line_start = 0;
    for (size_t i = 0; i < offset; i++) {
        if (stop->text[i] == '\n') {
            mark.line++;
            line_start = i + 1;
        }
    }
    mark.column = count_characters(stop->text + line_start, offset - line_start);
    return mark;
}

static bool is_at_end(const refusal *stop, yaml_mark_t mark)
{
    yaml_mark_t end = mark_of(stop, stop->length);
    return mark.line > end.line || (mark.line == end.line && mark.column >= end.column);
}

/* Names a slip on a line, counted from 1, that libyaml would describe only by its effect. */
static bool report_slip(const refusal *stop, size_t line)
{
    const char *start = line ? stop->text : NULL;
    for (size_t i = 1; start && i < line; i++)
        start = (start = strchr(start, '\n')) ? start + 1 : NULL;
    if (!start)
        return false;
    const char *at = start + strspn(start, " "), *slip = NULL;
    const char *colon = at + strcspn(at, ":\n");
    if (*at == '\t' && !stop->open_flow)
        slip = "a tab indents this line; use spaces";
    else if (strncmp(at, "//", 2) == 0)
        slip = "a comment starts with #, and not with //";
    else if (strncmp(at, "```", 3) == 0)
        slip = "this is a Markdown fence; remove the line";
    else if (strncmp(colon, ":\xc2\xa0", 3) == 0)
        slip = "a no-break space follows this key's colon; use a plain space";
    if (slip)
        mission_error_at(stop->mission, line, (size_t)(at - start) + 1, "%s", slip);
    return slip != NULL;
}

static void report_cut_off(const refusal *stop, const yaml_parser_t *parser)
{
    if (parser->error == YAML_PARSER_ERROR && stop->open_flow)
        ckit_mission_error(stop->mission, stop->open_flow,
                           "the file ends before this %c is closed; is it cut off?",
                           stop->open_flow->kind == CKIT_CONFIG_MAP ? '{' : '[');
    else
        mission_error_at(stop->mission, parser->context_mark.line + 1,
                         parser->context_mark.column + 1,
                         "the file ends in the middle of what starts here (%s); is it cut off?",
                         parser->problem);
}

static void report_syntax(const refusal *stop, const yaml_parser_t *parser)
{
    size_t line = parser->problem_mark.line + 1, column = parser->problem_mark.column + 1;
    if (report_slip(stop, line - 1) || report_slip(stop, line))
        return;
    if (stop->open_flow)
        mission_error_at(stop->mission, line, column,
                         "%s in the %s that opens on line %u; close it or, if a term here has a "
                         "comma, a bracket or a leading ?, the term needs quotes",
                         parser->problem,
                         stop->open_flow->kind == CKIT_CONFIG_MAP ? "{...}" : "[...]",
                         stop->open_flow->line);
    else if (parser->context)
        mission_error_at(stop->mission, line, column,
                         "%s %s that starts on line %zu; check the indentation and the quotes",
                         parser->problem, parser->context, parser->context_mark.line + 1);
    else
        mission_error_at(stop->mission, line, column, "%s; check the indentation and the quotes",
                         parser->problem);
}

void report_refusal(const refusal *stop, const yaml_parser_t *parser)
{
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) {
        ckit_mission_no_memory(stop->mission);
    } else if (parser->error == YAML_READER_ERROR) {
        yaml_mark_t mark = mark_of(stop, parser->problem_offset);
        mission_error_at(stop->mission, mark.line + 1, mark.column + 1,
                         "%s; a mission is UTF-8 text", parser->problem);
    } else if (parser->context && is_at_end(stop, parser->problem_mark)) {
        report_cut_off(stop, parser);
    } else if (!stop->in_split_term) { /* else that is the cause */
        report_syntax(stop, parser);
    }
}
