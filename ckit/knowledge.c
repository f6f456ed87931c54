/* The Knowledge interface: checks arguments, and makes the arbitrator's local calls. */
#include "execution/intention.h"
#include "knowledge/ask.h"
#include "knowledge/watcher.h"
#include "request.h"
#include "require.h"
#include "step/notice.h"

static bool set_merge(ckit *kit, const char *text, ckit_merge merge, ckit_merge_fn fn,
                      void *context)
{
    const ckit_term *name = require_text(kit, text, "a fact's name");

    if (!name)
        return false;
    if (!ckit_merge_name(merge))
        return FAIL(kit, CKIT_INVALID, "there is no merge numbered %d", (int)merge);
    if ((merge == CKIT_MERGE_CUSTOM) != (fn != NULL))
        return FAIL(kit, CKIT_INVALID, "a merge has a function if, and only if, it is custom");
    if (!merge_declare(&kit->context, name, merge, fn, context, &kit->error))
        return false;
    EMIT_FROM(&kit->context, NULL, CKIT_EVENT_MERGE, .term = name, .number = merge);
    if (fn && kit->driver->merge_declared)
        kit->driver->merge_declared(kit, name, fn, context);
    return true;
}

ckit_status ckit_set_merge(ckit *kit, const char *name, ckit_merge merge, ckit_merge_fn fn,
                           void *context)
{
    RETURN_STATUS(kit, set_merge(kit, name, merge, fn, context));
}

/* ---- Telling ---- */

static bool check_change(ckit *kit, const ckit_change *change)
{
    const ckit_term *key = change->key;

    if (!(change->value ? require_key : require_pattern)(kit, key, "a fact's key"))
        return false;
    if (is_intention(key))
        return FAIL(kit, CKIT_INVALID, "%s(agent, task) is kept by the kit, and cannot be changed",
                    ckit_name(key));
    return !change->value || (require_value(kit, change->value, "a fact's value") &&
                              merge_check(key, change->value, &kit->error) &&
                              require_duration(kit, change->ttl, "a fact's time to live"));
}

static bool update(ckit_role *role, size_t count, const ckit_change *changes)
{
    for (size_t i = 0; i < count; i++)
        if (!check_change(role->kit, &changes[i]))
            return false;
    facts_begin_step(role->role.arbitrator);
    for (size_t i = 0; i < count; i++)
        if (changes[i].value)
            facts_tell(&role->role, changes[i].key, changes[i].value, changes[i].ttl);
        else
            facts_forget(&role->role, changes[i].key);
    hooks_settle(role->role.arbitrator);
    return true;
}

static bool mean_to_forget(const ckit *kit, size_t count, const ckit_change *changes)
{
    for (size_t i = 0; i < count; i++)
        if (!require_intended(kit, changes[i].value))
            return false;
    return true;
}

ckit_status ckit_update(ckit_role *role, size_t count, const ckit_change *changes)
{
    RETURN_STATUS(role->kit,
                  mean_to_forget(guarded, count, changes) && update(role, count, changes));
}

ckit_status ckit_tell(ckit_role *role, const ckit_term *key, const ckit_term *value)
{
    RETURN_STATUS(role->kit, require_term(guarded, value, "a fact's value") &&
                                 update(role, 1, &(ckit_change){.key = key, .value = value}));
}

ckit_status ckit_forget(ckit_role *role, const ckit_term *pattern)
{
    RETURN_STATUS(role->kit, update(role, 1, &(ckit_change){.key = pattern}));
}

static const ckit_term *recall(ckit *kit, const ckit_role *role, const ckit_term *key)
{
    const ckit_term *value =
        require_key(kit, key, "a fact's key") ? facts_recall(&role->role, key) : NULL;

    return value ? term_borrow(kit_store(kit), value) : NULL;
}

const ckit_term *ckit_recall(ckit_role *role, const ckit_term *key)
{
    /* An absent fact is no failure. */
    RETURN_GUARDED(role->kit, MAKES_TERMS, const ckit_term *, recall(guarded, role, key), NULL);
}

/* ---- Asking and watching ---- */

static bool check_question(ckit_role *role, const ckit_term *condition, const char *via_text,
                           const ckit_term **via)
{
    struct bindings bound;

    bound.count = 0;
    if (!require_condition(role->kit, condition, &bound) ||
        !optional_name(role->kit, via_text, "`via`", via))
        return false;
    if (*via == role->role.arbitrator->name)
        *via = NULL;
    return true;
}

static ckit_id ask(ckit_role *role, const ckit_term *condition, const ckit_ask_options *options,
                   ckit_answer_fn fn, void *context)
{
    ckit *kit = role->kit;
    struct ask ask = {.role = role->role.name,
                      .condition = condition,
                      .timeout = options->timeout ? options->timeout : kit->context.patience,
                      .max_age = options->max_age,
                      .fresh = options->fresh,
                      .sources = options->sources,
                      .flags = fn ? 0 : CKIT_FLAG_FOR_OBSERVERS};

    if (!check_question(role, condition, options->via, &ask.via) ||
        !require_duration(kit, options->timeout, "`timeout`") ||
        !require_duration(kit, options->max_age, "`max_age`"))
        return 0;

    struct request *request = request_create(kit, role, REQUEST_ASK, context);
    request->answer.fn = fn;
    ask.id = request->id;
    ask_start(role->role.arbitrator, &ask);
    return ask.id;
}

ckit_id ckit_ask(ckit_role *role, const ckit_term *condition, const ckit_ask_options *options,
                 ckit_answer_fn fn, void *context)
{
    RETURN_ID(role->kit,
              ask(role, condition, options ? options : &(ckit_ask_options){0}, fn, context));
}

static void on_change(void *owner, struct answer *answer)
{
    const struct request *request = owner;

    answer->public.id = request->id;
    EMIT(request->role->role.arbitrator, CKIT_EVENT_CHANGE, .id = request->id,
         .role = ckit_role_name(request->role), .term = answer->public.condition,
         .answer = &answer->public);
    notice_post(&request->kit->context, NOTICE_ANSWER, request->id)->answer = answer;
}

static ckit_id watch(ckit_role *role, const ckit_term *condition, const char *via,
                     ckit_answer_fn fn, void *context)
{
    struct watch watch = {.condition = condition, .lists_false = true, .changed = on_change};

    if (!check_question(role, condition, via, &watch.via))
        return 0;

    struct request *request = request_create(role->kit, role, REQUEST_WATCH, context);
    watch.owner = request;
    request->answer.fn = fn;
    EMIT(role->role.arbitrator, CKIT_EVENT_WATCH, .id = request->id, .role = ckit_role_name(role),
         .term = condition, .peer = term_text(watch.via));
    request->answer.watcher = watcher_create(role->role.arbitrator, &watch);
    return request->id;
}

ckit_id ckit_watch(ckit_role *role, const ckit_term *condition, const ckit_watch_options *options,
                   ckit_answer_fn fn, void *context)
{
    RETURN_ID(role->kit, watch(role, condition, options ? options->via : NULL, fn, context));
}

static const ckit_term *variables_of(ckit *kit, const ckit_term *condition)
{
    struct bindings bound = {0};

    if (!require_condition(kit, condition, &bound))
        return NULL;
    return term_list(kit_store(kit), bound.count, bound.variables);
}

const ckit_term *ckit_condition_variables(ckit *kit, const ckit_term *condition)
{
    RETURN_TERM(kit, variables_of(kit, condition));
}
