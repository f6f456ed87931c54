/* The input is all that a planner says, as the head of a small team whose invariants are checked.
 * Every reply must be one line of JSON-RPC, and there can be no more replies than calls. */
#include <ckit/ckit.h>
#include <ckit/protocol.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

struct planner {
    ckit_protocol *protocol;
    const char *bytes;
    size_t size, piece, calls, replies;
};

static void require(bool holds)
{
    if (!holds)
        abort();
}

static void on_reply(const char *line, size_t size, void *context)
{
    struct planner *planner = context;
    json_t *reply = json_loadb(line, size, JSON_REJECT_DUPLICATES, NULL);
    json_t *error = json_object_get(reply, "error");

    require(memchr(line, '\n', size) == line + size - 1);
    require(json_object_get(reply, "id") && !error != !json_object_get(reply, "result"));
    require(!error || json_string_length(json_object_get(error, "message")) > 0);
    require(++planner->replies <= planner->calls);
    json_decref(reply);
}

/* Nothing in an input this short is a reason to end the planner. */
static void on_log(ckit_severity severity, const char *text, void *context)
{
    (void)text, (void)context;
    require(severity != CKIT_ERROR);
}

static void on_turn(ckit_session *session, void *context)
{
    struct planner *planner = context;

    planner->calls++;
    while (planner->size > 0) {
        size_t piece = planner->size < planner->piece ? planner->size : planner->piece;
        size_t left = piece;
        bool called = ckit_protocol_read(planner->protocol, &planner->bytes, &left);

        planner->size -= piece - left;
        if (called)
            return;
    }
    ckit_session_close(session);
}

static void on_destroy(void *context)
{
    ckit_protocol_free(((struct planner *)context)->protocol);
}

/* `fetch` is done at once, and `guard` never ends. */
static void on_instruct(ckit_role *body, const ckit_instruction *instruction, void *context)
{
    (void)context;
    ckit_progress(body, instruction->id, instruction->task);
    if (strcmp(ckit_name(instruction->task), "fetch") == 0)
        ckit_finish(body, instruction->id, CKIT_DONE, instruction->task, "no trouble");
}

static void add_robot(ckit *kit, ckit_agent *group, const char *name)
{
    static const ckit_role_table table = {.size = sizeof table, .instruct = on_instruct};
    ckit_agent *robot = ckit_agent_create(kit, name, NULL);
    ckit_role *body = ckit_role_create(robot, &(ckit_role_options){.table = &table});

    ckit_add_member(group, robot);
    ckit_offer(body, ckit_parse(kit, "fetch"), NULL);
    ckit_offer(body, ckit_parse(kit, "guard"), NULL);
    ckit_tell(body, ckit_parse(kit, "water"), ckit_int(kit, 40));
    ckit_tell(body, ckit_parse(kit, "at(gate)"), ckit_string(kit, name));
}

static ckit_agent *build_team(ckit *kit)
{
    ckit_agent *boss = ckit_agent_create(kit, "boss", NULL);
    ckit_agent *head = ckit_agent_create(kit, "head", NULL);
    ckit_role *goals = ckit_role_create(boss, NULL);
    ckit_goal_options alarm = {.when = ckit_keep(ckit_parse(kit, "fire(?x)")), .act.priority = 5};

    ckit_set_merge(kit, "water", CKIT_MERGE_SUM, NULL, NULL);
    ckit_add_member(boss, head);
    add_robot(kit, head, "R1");
    add_robot(kit, head, "R2");
    ckit_goal(goals, ckit_parse(kit, "deliver(box)"), NULL, NULL, NULL);
    ckit_goal(goals, ckit_parse(kit, "deliver(?x)"), &alarm, NULL, NULL);
    ckit_release(kit, alarm.when);
    return head;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const ckit_session_table session_calls = {sizeof session_calls, on_turn, on_destroy};
    static const ckit_protocol_table protocol_calls = {sizeof protocol_calls, on_reply, on_log};
    struct planner planner = {.bytes = (const char *)data, .size = size, .piece = 1 + size % 200};
    ckit *kit = ckit_sim_create(&(ckit_sim_options){.check = true});
    ckit_session *session = ckit_session_create(build_team(kit), "lead", &session_calls, &planner);

    planner.protocol = ckit_protocol_create(session, &protocol_calls, &planner);
    require(ckit_run(kit, CKIT_SECONDS(60)) == CKIT_OK);
    ckit_destroy(kit);
    return 0;
}
