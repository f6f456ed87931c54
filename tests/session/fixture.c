/* The small team that the session's tests share. */
#include "fixture.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

ckit *kit;
ckit_session *session;
ckit_role *boss, *robot;
ckit_id robot_instruction;
ckit_session_event last;

static char words[1024];

const ckit_term *term(const char *format, ...)
{
    char text[256];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return ckit_parse(kit, text);
}

static void on_instruct(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    (void)context;
    robot_instruction = instruction->id;
    if (strcmp(ckit_name(instruction->task), "sweep") == 0)
        ckit_finish(role, instruction->id, CKIT_DONE, NULL, NULL);
}

void begin_with(const ckit_session_table *table, bool check)
{
    static const ckit_role_table body = {.size = sizeof body, .instruct = on_instruct};

    kit = ckit_sim_create(&(ckit_sim_options){.check = check});
    boss = ckit_role_create(ckit_agent_create(kit, "boss", NULL), NULL);
    robot = ckit_role_create(ckit_agent_create(kit, "robot", NULL),
                             &(ckit_role_options){.table = &body});

    ckit_agent *head = ckit_agent_create(kit, "head", NULL);

    session = ckit_session_create(head, "planner", table, NULL);
    cr_assert_not_null(session);
    ckit_add_member(ckit_role_agent(boss), head);
    ckit_add_member(head, ckit_role_agent(robot));
    ckit_offer(robot, term("sweep"), NULL);
    ckit_offer(robot, term("guard"), NULL);
}

void begin(void)
{
    begin_with(NULL, true);
}

void end(void)
{
    ckit_destroy(kit);
}

void run(double seconds)
{
    cr_assert_eq(ckit_run(kit, ckit_now(kit) + CKIT_SECONDS(seconds)), CKIT_OK, "%s",
                 ckit_last_error(kit)->message);
}

static void say(const char *before, const ckit_term *subject)
{
    size_t used = strlen(words);

    if (subject)
        snprintf(words + used, sizeof words - used, "%s%s", before, ckit_text(kit, subject));
}

static void say_facts(const char *sign, const ckit_solution *solutions, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        say(sign, solutions[i].facts->key);
        say("=", solutions[i].facts->value);
    }
}

static void on_event(const ckit_session_event *event, void *context)
{
    (void)context;
    last = (ckit_session_event){.id = event->id, .skipped = event->skipped};
    snprintf(words, sizeof words, "%s", ckit_session_event_name(event->kind));
    say(" ", event->instruction.task);
    say(" ", event->report.task);
    say(" ", event->value);
    say_facts(" +", event->change.solutions, event->change.count);
    say_facts(" -", event->change.removed, event->change.removed_count);
    ckit_stop(kit);
}

const char *next_about(ckit_id id, double timeout)
{
    words[0] = '\0';
    assert_ok(ckit_session_next(session, id, CKIT_SECONDS(timeout), on_event, NULL));
    cr_assert_str_empty(words, "a call must not complete from inside itself");
    run(timeout + 1);
    return words;
}

const char *next(void)
{
    return next_about(0, 1);
}

void note_outcome(ckit_role *role, const ckit_report *report, void *outcome)
{
    (void)role;
    *(const char **)outcome = ckit_outcome_name(report->outcome);
}
