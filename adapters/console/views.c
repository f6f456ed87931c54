/* `tree`, `work` and `why`: the hosts' records, put together. JSON objects serve as ordered maps.
 */
#include "state.h"

#include <inttypes.h>
#include <string.h>

enum { DEEPEST = 64 };

/* The records' arguments, as remote.h lists them. */
enum { AGENT_NAME, AGENT_GROUPS, AGENT_ARITY };
enum { WORK_ID, WORK_TASK, WORK_PRIORITY, WORK_AGENT, DOING_ARITY };
enum { WANTED_REASON = DOING_ARITY, WANTED_ARITY };
enum { REMARK_TIME = WORK_PRIORITY, REMARK_TEXT = DOING_ARITY, REMARK_ARITY };

typedef void record_fn(const struct witness *witness, const ckit_term *record, json_t *map);

static void each_record(const struct console *console, const char *name, size_t arity,
                        record_fn *fn, json_t *map)
{
    for (size_t w = 0; w < console->witness_count; w++) {
        const struct witness *witness = &console->witnesses[w];
        for (size_t i = 0; witness->records && i < ckit_arity(witness->records); i++) {
            const ckit_term *record = ckit_arg(witness->records, i);
            if (ckit_name(record) && strcmp(ckit_name(record), name) == 0 &&
                ckit_arity(record) >= arity)
                fn(witness, record, map);
        }
    }
}

static const char *word_at(const ckit_term *record, size_t index)
{
    const char *word = ckit_name(ckit_arg(record, index));
    return word ? word : "";
}

static const char *task_of(const struct witness *witness, const ckit_term *record)
{
    learn_term(witness->console, ckit_arg(record, WORK_TASK));
    return ckit_text(witness->console->kit, ckit_arg(record, WORK_TASK));
}

/* The member of an object, which `make` makes if there is none. */
static json_t *entry(json_t *map, const char *key, json_t *(*make)(void))
{
    if (!json_object_get(map, key))
        json_object_set_new(map, key, make());
    return json_object_get(map, key);
}

static void add_to(json_t *object, const char *key, const char *text)
{
    json_array_append_new(entry(object, key, json_array), json_string(text));
}

static json_t *work_entry(const struct witness *witness, const ckit_term *record, json_t *works)
{
    char key[24];
    snprintf(key, sizeof key, "%" PRId64, ckit_as_int(ckit_arg(record, WORK_ID)));
    json_t *work = entry(works, key, json_object);
    json_object_set_new(work, "task", json_string(task_of(witness, record)));
    return work;
}

/* ---- tree ---- */

static void place_agent(const struct witness *witness, const ckit_term *record, json_t *agents)
{
    const char *name = word_at(record, AGENT_NAME);
    const ckit_term *groups = ckit_arg(record, AGENT_GROUPS);
    json_t *agent = entry(agents, name, json_object);

    json_object_set_new(agent, "host", json_string(witness->host ? witness->host : ""));
    for (size_t i = 0; i < ckit_arity(groups); i++) {
        add_to(entry(agents, word_at(groups, i), json_object), "members", name);
        json_object_set_new(agent, "is_member", json_true());
    }
}

static void place_task(const struct witness *witness, const ckit_term *record, json_t *agents)
{
    add_to(json_object_get(agents, word_at(record, WORK_AGENT)), "tasks", task_of(witness, record));
}

/* An agent that has crashed, or whose host is silent, stands where the mission file puts it. */
static void place_absent(const ckit_mission *mission, json_t *agents)
{
    ckit_membership link;

    for (size_t i = 0; i < ckit_mission_agent_count(mission); i++)
        entry(agents, ckit_mission_agent_name(mission, i), json_object);
    for (size_t i = 0; ckit_mission_membership(mission, i, &link); i++) {
        const char *name = ckit_mission_agent_name(mission, link.member);
        json_t *agent = json_object_get(agents, name);

        if (link.later || json_object_get(agent, "host"))
            continue;
        add_to(json_object_get(agents, ckit_mission_agent_name(mission, link.group)), "members",
               name);
        json_object_set_new(agent, "is_member", json_true());
    }
}

static void show_branch(struct console *console, json_t *agents, const char *name, int depth)
{
    json_t *agent = json_object_get(agents, name);
    const json_t *members = json_object_get(agent, "members");
    const json_t *tasks = json_object_get(agent, "tasks");
    bool again = json_object_get(agent, "shown") != NULL;
    struct draft draft = {0};

    json_object_set_new(agent, "shown", json_true());
    draft_add(&draft, "%*s%s", 2 * depth, "", name);
    if (strcmp(name, console->options.agent) == 0)
        draft_add(&draft, " (you)");
    if (again)
        draft_add(&draft, " (as above)");
    else if (!json_object_get(agent, "host"))
        draft_add(&draft, " (no word from it)");
    else if (*string_in(agent, "host"))
        draft_add(&draft, " on %s", string_in(agent, "host"));
    if (!again && members && depth == DEEPEST)
        draft_add(&draft, " (its members are left out)");
    if (!again && tasks) {
        draft_add(&draft, ": ");
        draft_names(&draft, tasks);
    }
    draft_say(console, &draft);
    for (size_t i = 0; !again && depth < DEEPEST && i < json_array_size(members); i++)
        show_branch(console, agents, json_string_value(json_array_get(members, i)), depth + 1);
}

void view_tree(struct console *console)
{
    json_t *agents = survey(console, NULL) ? json_object() : NULL, *agent;
    const char *name;

    if (!agents)
        return;
    each_record(console, "agent", AGENT_ARITY, place_agent, agents);
    each_record(console, "doing", DOING_ARITY, place_task, agents);
    place_absent(console->mission, agents);
    json_object_foreach(agents, name, agent)
    {
        if (!json_object_get(agent, "is_member"))
            show_branch(console, agents, name, 0);
    }
    json_decref(agents);
}

/* ---- work ---- */

static json_t *ranked_entry(const struct witness *witness, const ckit_term *record, json_t *works)
{
    json_t *work = work_entry(witness, record, works);
    json_object_set_new(work, "priority", term_to_json(ckit_arg(record, WORK_PRIORITY)));
    return work;
}

static void note_owner(const struct witness *witness, const ckit_term *record, json_t *works)
{
    json_t *work = ranked_entry(witness, record, works);
    json_object_set_new(work, "owner", json_string(word_at(record, WORK_AGENT)));
    json_object_set_new(work, "reason", json_string(word_at(record, WANTED_REASON)));
}

static void note_doer(const struct witness *witness, const ckit_term *record, json_t *works)
{
    add_to(ranked_entry(witness, record, works), "doers", word_at(record, WORK_AGENT));
}

static void show_work(struct console *console, const json_t *work)
{
    const json_t *doers = json_object_get(work, "doers");
    struct draft draft = {0};

    draft_add(&draft, "%s at priority %s", string_in(work, "task"),
              text_of(console, json_object_get(work, "priority")));
    if (json_object_get(work, "owner"))
        draft_add(&draft, " for %s", string_in(work, "owner"));
    if (doers)
        draft_add(&draft, ": ");
    else if (*string_in(work, "reason"))
        draft_add(&draft, " waits: %s", string_in(work, "reason"));
    else
        draft_add(&draft, " is being placed, or its holder is out of contact");
    draft_names(&draft, doers);
    draft_say(console, &draft);
}

void view_work(struct console *console)
{
    json_t *works = survey(console, NULL) ? json_object() : NULL, *work;
    const char *id;

    if (!works)
        return;
    each_record(console, "wanted", WANTED_ARITY, note_owner, works);
    each_record(console, "doing", DOING_ARITY, note_doer, works);
    if (json_object_size(works) == 0)
        say(console, "there is no work");
    json_object_foreach(works, id, work)
    {
        show_work(console, work);
    }
    json_decref(works);
}

/* ---- why ---- */

static double time_of(const json_t *remark)
{
    return json_number_value(json_object_get(remark, "t"));
}

/* A host's remarks are in order already, and a page has few, so each is put in its place. */
static void file_remark(const struct witness *witness, const ckit_term *record, json_t *works)
{
    json_t *remarks = entry(work_entry(witness, record, works), "remarks", json_array);
    double time =
        ckit_as_float(ckit_arg(record, REMARK_TIME)) - witness->lead + witness->console->home.lead;
    size_t place = json_array_size(remarks);

    while (place > 0 && time_of(json_array_get(remarks, place - 1)) > time)
        place--;
    json_array_insert_new(remarks, place,
                          json_pack("{sfssss}", "t", time, "agent", word_at(record, WORK_AGENT),
                                    "text", word_at(record, REMARK_TEXT)));
}

void view_why(struct console *console, const char *pattern)
{
    json_t *works = survey(console, pattern) ? json_object() : NULL, *work;
    const char *id;

    if (!works)
        return;
    each_record(console, "remark", REMARK_ARITY, file_remark, works);
    if (json_object_size(works) == 0)
        say(console, "nobody has lately wanted %s", pattern);
    json_object_foreach(works, id, work)
    {
        const json_t *remarks = json_object_get(work, "remarks");

        say(console, "%s", string_in(work, "task"));
        for (size_t i = 0; i < json_array_size(remarks); i++) {
            const json_t *remark = json_array_get(remarks, i);
            say(console, "%7.1fs  %s %s", time_of(remark), string_in(remark, "agent"),
                string_in(remark, "text"));
        }
    }
    json_decref(works);
}
