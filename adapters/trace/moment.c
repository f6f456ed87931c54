/* Gathers what agents do together into shared lines, in bounded space and time for each event. */
#include "moment.h"

#include <stdlib.h>
#include <string.h>

static size_t name_count(const struct held_line *line)
{
    return line->agents < LINE_NAMES ? line->agents : LINE_NAMES;
}

static bool names(const struct held_line *line, const char *agent)
{
    for (size_t i = 0; i < name_count(line); i++)
        if (strcmp(line->names[i], agent) == 0)
            return true;
    return false;
}

/* A line with this deed that the agent can join without its own deeds getting out of order. */
static struct held_line *line_to_share(struct moment *moment, const char *agent, const char *deed)
{
    for (size_t i = moment->count; i > 0; i--) {
        struct held_line *line = &moment->lines[i - 1];

        if (names(line, agent))
            return NULL;
        if (line->agents > 0 && strcmp(line->deed, deed) == 0)
            return line;
    }
    return NULL;
}

static bool add_agent(struct held_line *line, const char *agent)
{
    if (line->agents < LINE_NAMES) {
        line->names[line->agents] = strdup(agent);
        if (!line->names[line->agents])
            return false;
    }
    line->agents++;
    return true;
}

static void write_line(struct output *output, ckit_time time, const struct held_line *line)
{
    struct draft draft = {0};

    draft_add(&draft, "%7.1fs ", (double)time / (double)CKIT_SECONDS(1));
    for (size_t i = 0; i < name_count(line); i++) {
        draft_add(&draft, i > 0 ? ", " : " ");
        draft_add_plain(&draft, line->names[i]);
    }
    if (line->agents > LINE_NAMES)
        draft_add(&draft, " and %zu more", line->agents - LINE_NAMES);
    draft_add(&draft, " %s", line->deed);
    output_line(output, draft_finish(&draft));
}

static void write_lines(struct moment *moment, struct output *output)
{
    for (size_t i = 0; i < moment->count; i++)
        write_line(output, moment->time, &moment->lines[i]);
    moment_clear(moment);
}

static struct held_line *new_line(struct moment *moment, struct output *output, ckit_time time)
{
    if (moment->count == MOMENT_LINES)
        write_lines(moment, output);
    if (moment->count == 0)
        moment->time = time;
    return &moment->lines[moment->count++];
}

void moment_add(struct moment *moment, struct output *output, ckit_time time, const char *agent,
                char *deed)
{
    if (!deed) {
        output->incomplete = true;
        return;
    }
    moment_pass(moment, output, time);

    struct held_line *line = agent ? line_to_share(moment, agent, deed) : NULL;

    if (line) {
        free(deed);
    } else {
        line = new_line(moment, output, time);
        *line = (struct held_line){.deed = deed};
    }
    if (agent && !add_agent(line, agent))
        output->incomplete = true;
}

void moment_pass(struct moment *moment, struct output *output, ckit_time now)
{
    if (now - moment->time >= MOMENT_LENGTH)
        write_lines(moment, output);
}

void moment_clear(struct moment *moment)
{
    for (; moment->count > 0; moment->count--) {
        struct held_line *line = &moment->lines[moment->count - 1];

        for (size_t i = 0; i < name_count(line); i++)
            free(line->names[i]);
        free(line->deed);
    }
}
