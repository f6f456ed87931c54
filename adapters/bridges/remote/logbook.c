/* Keeps a page for each piece of work, with who wants it, who does it and what became of it. */
#include "logbook.h"

#include "letter.h"
#include "remark.h"

#include <stdlib.h>
#include <string.h>
#include <utlist.h>

enum {
    MOST_REMARKS = 64, /* on a page. Past these, the oldest but the first makes room. */
    PAGES_EXPLAINED = 8,
};

struct name {
    struct name *prev, *next;
    char text[];
};

struct member {
    struct name *groups;
    UT_hash_handle hh;
    char name[];
};

struct remark {
    struct remark *prev, *next;
    ckit_time time;
    const ckit_term *agent, *text;
};

struct page {
    ckit_id work;
    const ckit_term *task;
    int32_t priority;
    const ckit_term *owner;   /* while an agent here wants it */
    const ckit_term *waiting; /* the owner's reason, while it has one */
    struct name *doers;
    struct remark *remarks;
    size_t remark_count;
    struct page *prev, *next; /* among the closed, or both NULL */
    UT_hash_handle hh;
};

static void names_add(struct name **names, const char *text)
{
    size_t size = strlen(text) + 1;
    struct name *name = malloc(sizeof *name + size);
    if (!name)
        return;
    memcpy(name->text, text, size);
    DL_APPEND(*names, name);
}

static void names_remove(struct name **names, const char *text)
{
    struct name *name = *names;
    while (name && strcmp(name->text, text) != 0)
        name = name->next;
    if (name)
        DL_DELETE(*names, name);
    free(name);
}

static void names_free(struct name *names)
{
    for (struct name *next; names; names = next) {
        next = names->next;
        free(names);
    }
}

/* `text` may be NULL. */
static void assign(ckit *kit, const ckit_term **term, const char *text)
{
    ckit_release(kit, *term);
    *term = text ? ckit_keep(ckit_string(kit, text)) : NULL;
}

/* ---- Work ---- */

/* With no kit, the terms are left alone. */
static void free_remark(ckit *kit, struct remark *remark)
{
    if (kit) {
        ckit_release(kit, remark->agent);
        ckit_release(kit, remark->text);
    }
    free(remark);
}

static void free_page(ckit *kit, struct page *page)
{
    for (struct remark *remark = page->remarks, *next; remark; remark = next) {
        next = remark->next;
        free_remark(kit, remark);
    }
    if (kit)
        ckit_release(kit, page->task);
    names_free(page->doers);
    free(page);
}

static struct page *find_page(const struct logbook *logbook, ckit_id work)
{
    struct page *page;
    HASH_FIND(hh, logbook->pages, &work, sizeof work, page);
    return page;
}

static struct page *add_page(struct logbook *logbook, const ckit_event *event)
{
    struct page *page = calloc(1, sizeof *page);
    if (!page)
        return NULL;
    page->work = event->work;
    HASH_ADD(hh, logbook->pages, work, sizeof page->work, page);
    if (!page->hh.tbl) {
        free(page);
        return NULL;
    }
    page->task = ckit_keep(event->term);
    page->priority = event->priority;
    return page;
}

static void add_remark(struct logbook *logbook, struct page *page, const ckit_event *event)
{
    const struct page *cause = find_page(logbook, event->cause);
    char *text = remark_on(logbook->kit, event, cause ? cause->task : NULL);
    struct remark *remark = text ? calloc(1, sizeof *remark) : NULL;

    if (remark) {
        remark->time = event->time;
        assign(logbook->kit, &remark->agent, event->agent);
        assign(logbook->kit, &remark->text, text);
        DL_APPEND(page->remarks, remark);
        page->remark_count++;
    }
    free(text);

    struct remark *second = page->remark_count > MOST_REMARKS ? page->remarks->next : NULL;
    if (second) {
        DL_DELETE(page->remarks, second);
        free_remark(logbook->kit, second);
        page->remark_count--;
    }
}

static bool is_owner(const struct page *page, const char *agent)
{
    return page->owner && strcmp(ckit_name(page->owner), agent) == 0;
}

static void disown(ckit *kit, struct page *page)
{
    assign(kit, &page->owner, NULL);
    assign(kit, &page->waiting, NULL);
}

static void follow(ckit *kit, struct page *page, const ckit_event *event)
{
    bool at_owner = is_owner(page, event->agent);

    if (event->kind == CKIT_EVENT_WANTED)
        assign(kit, &page->owner, event->agent);
    else if (event->kind == CKIT_EVENT_WAITING && at_owner)
        assign(kit, &page->waiting, event->reason);
    else if (event->kind == CKIT_EVENT_ISSUED && at_owner && !(event->flags & CKIT_FLAG_RESERVE))
        assign(kit, &page->waiting, NULL);
    else if (event->kind == CKIT_EVENT_ACTION)
        names_add(&page->doers, event->agent);
    else if (event->kind == CKIT_EVENT_ACTION_ENDED)
        names_remove(&page->doers, event->agent);
    else if (event->kind == CKIT_EVENT_ENDED && event->flags & CKIT_FLAG_OWNED)
        disown(kit, page);
}

/* Puts the page last among the closed, or takes it from them. */
static void file(struct logbook *logbook, struct page *page)
{
    if (page->prev) {
        DL_DELETE(logbook->closed, page);
        page->prev = page->next = NULL;
        logbook->closed_count--;
    }
    if (!page->owner && !page->doers) {
        DL_APPEND(logbook->closed, page);
        logbook->closed_count++;
    }
}

static void forget_oldest(struct logbook *logbook)
{
    struct page *oldest = logbook->closed;
    DL_DELETE(logbook->closed, oldest);
    logbook->closed_count--;
    HASH_DEL(logbook->pages, oldest);
    free_page(logbook->kit, oldest);
}

static void on_work(const ckit_event *event, void *context)
{
    struct logbook *logbook = context;
    struct page *page = find_page(logbook, event->work);

    if (!page)
        page = add_page(logbook, event);
    if (!page)
        return;
    follow(logbook->kit, page, event);
    add_remark(logbook, page, event);
    file(logbook, page);
    if (logbook->closed_count > CKIT_REMEMBERED_WORK)
        forget_oldest(logbook);
}

/* ---- Agents ---- */

static void add_agent(struct logbook *logbook, const char *name)
{
    size_t size = strlen(name) + 1;
    struct member *agent = calloc(1, sizeof *agent + size);
    if (!agent)
        return;
    memcpy(agent->name, name, size);
    HASH_ADD_STR(logbook->agents, name, agent);
    if (!agent->hh.tbl)
        free(agent);
}

/* An agent whose host crashes may never say that its work has ended. */
static void remove_agent(struct logbook *logbook, struct member *agent)
{
    for (struct page *page = logbook->pages; page; page = page->hh.next) {
        if (page->prev)
            continue;
        names_remove(&page->doers, agent->name);
        if (is_owner(page, agent->name))
            disown(logbook->kit, page);
        file(logbook, page);
    }
    HASH_DEL(logbook->agents, agent);
    names_free(agent->groups);
    free(agent);
}

static void on_organisation(const ckit_event *event, void *context)
{
    struct logbook *logbook = context;
    struct member *agent;

    HASH_FIND_STR(logbook->agents, event->agent, agent);
    if (!agent && event->kind == CKIT_EVENT_AGENT)
        add_agent(logbook, event->agent);
    else if (agent && event->kind == CKIT_EVENT_AGENT_GONE)
        remove_agent(logbook, agent);
    else if (agent && event->peer)
        names_remove(&agent->groups, event->peer);
    if (event->kind == CKIT_EVENT_JOINED && agent)
        names_add(&agent->groups, event->peer);
}

/* ---- Reading ---- */

static const ckit_term *seconds(ckit *kit, ckit_time time)
{
    return ckit_float(kit, (double)time / 1e9);
}

static void read_agents(const struct logbook *logbook, builder *records)
{
    ckit *kit = logbook->kit;
    for (const struct member *agent = logbook->agents; agent; agent = agent->hh.next) {
        builder groups = {0};
        for (const struct name *group = agent->groups; group; group = group->next)
            builder_add(&groups, ckit_string(kit, group->text));
        const ckit_term *list = builder_finish(&groups, kit, NULL);
        builder_add(records, TERM(kit, "agent", ckit_string(kit, agent->name), list));
    }
}

static void read_work(const struct logbook *logbook, builder *records)
{
    ckit *kit = logbook->kit;
    for (const struct page *page = logbook->pages; page; page = page->hh.next) {
        const ckit_term *work = ckit_int(kit, (int64_t)page->work);
        const ckit_term *priority = ckit_int(kit, page->priority);
        if (page->owner)
            builder_add(records, TERM(kit, "wanted", work, page->task, priority, page->owner,
                                      page->waiting ? page->waiting : ckit_string(kit, "")));
        for (const struct name *doer = page->doers; doer; doer = doer->next)
            builder_add(records, TERM(kit, "doing", work, page->task, priority,
                                      ckit_string(kit, doer->text)));
    }
}

static bool matches(ckit *kit, const ckit_term *pattern, const ckit_term *task)
{
    if (ckit_kind_of(pattern) == CKIT_STRING)
        return strcmp(ckit_name(pattern), ckit_name(task)) == 0;
    return ckit_match(kit, pattern, task) != NULL;
}

static void read_remarks(const struct logbook *logbook, const ckit_term *pattern, builder *records)
{
    ckit *kit = logbook->kit;
    size_t left = 0;

    for (const struct page *page = logbook->pages; page; page = page->hh.next)
        left += matches(kit, pattern, page->task);
    for (const struct page *page = logbook->pages; page; page = page->hh.next) {
        if (!matches(kit, pattern, page->task) || left-- > PAGES_EXPLAINED)
            continue;
        for (const struct remark *remark = page->remarks; remark; remark = remark->next)
            builder_add(records, TERM(kit, "remark", ckit_int(kit, (int64_t)page->work), page->task,
                                      seconds(kit, remark->time), remark->agent, remark->text));
    }
}

const ckit_term *logbook_read(const struct logbook *logbook, const ckit_term *pattern)
{
    ckit *kit = logbook->kit;
    builder records = {0};

    builder_add(&records, TERM(kit, "now", seconds(kit, ckit_now(kit))));
    if (pattern) {
        read_remarks(logbook, pattern, &records);
    } else {
        read_agents(logbook, &records);
        read_work(logbook, &records);
    }
    return builder_finish(&records, kit, NULL);
}

/* ---- Its life ---- */

#define BIT(kind) CKIT_EVENT_BIT(CKIT_EVENT_##kind)

ckit_status logbook_open(struct logbook *logbook, ckit *kit)
{
    *logbook = (struct logbook){.kit = kit};
    ckit_observe(kit, BIT(AGENT) | BIT(AGENT_GONE) | BIT(JOINED) | BIT(LEFT), on_organisation,
                 logbook);
    return ckit_observe(kit,
                        BIT(WANTED) | BIT(WAITING) | BIT(CHOICE) | BIT(ISSUED) | BIT(REPORTED) |
                            BIT(ACTION) | BIT(STOPPING) | BIT(ACTION_ENDED) | BIT(ENDED) |
                            BIT(FORMED) | BIT(DISSOLVED),
                        on_work, logbook);
}

void logbook_free(struct logbook *logbook)
{
    struct page *page = logbook->pages;
    struct member *agent = logbook->agents;

    HASH_CLEAR(hh, logbook->pages);
    HASH_CLEAR(hh, logbook->agents);
    for (struct page *next; page; page = next) {
        next = page->hh.next;
        free_page(NULL, page);
    }
    for (struct member *next; agent; agent = next) {
        next = agent->hh.next;
        names_free(agent->groups);
        free(agent);
    }
}
