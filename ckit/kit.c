/* Creating, running and destroying a kit, and observing it. */
#include <stdlib.h>
#include <string.h>

#include "require.h"

#define DEFAULT_PATIENCE CKIT_SECONDS(5)

static void *allocate(size_t size, void *context)
{
    (void)context;
    return malloc(size);
}

static void release(void *block, void *context)
{
    (void)context;
    free(block);
}

static void observe(struct context *context, const ckit_event *event)
{
    const ckit *kit = context->kit;

    for (uint32_t i = 0; i < kit->observers.count; i++)
        if (kit->observers.items[i].kinds & CKIT_EVENT_BIT(event->kind))
            kit->observers.items[i].fn(event, kit->observers.items[i].context);
}

ckit *kit_create(size_t size, const ckit_options *options, const struct driver *driver)
{
    const ckit_allocator *memory =
        options->allocator ? options->allocator : &(ckit_allocator){allocate, release, NULL};
    ckit_time lease = options->lease;
    bool in_range = lease == 0 || (lease >= CKIT_MIN_LEASE && lease <= CKIT_MAX_LEASE);
    ckit *kit = in_range ? memory->allocate(size, memory->context) : NULL;

    if (!kit)
        return NULL;
    memset(kit, 0, size);
    kit->driver = driver;
    kit->context.store.allocate = memory->allocate;
    kit->context.store.release = memory->release;
    kit->context.store.context = memory->context;
    kit->context.kit = kit;
    kit->context.patience = options->patience > 0 ? options->patience : DEFAULT_PATIENCE;
    kit->context.always_query = options->always_query;
    kit->context.transmit = driver->transmit;
    kit->context.observe = observe;
    hosts_init(kit, lease, options->gone_after);
    return kit;
}

void kit_free(ckit *kit)
{
    struct store *store = kit_store(kit);
    ckit_role *role;

    kit->running = true; /* so that nothing below can run the kit, or free it again */
    kit->context.observed = 0;
    while ((role = LIST_POP(&kit->roles, ckit_role, in_kit)))
        if (ROLE_FUNCTION(role, destroy))
            role->table->destroy(role->context);
    kit->driver->destroy(kit);
    decoder_free(&kit->hosts.decoder);
    store_destroy(store);
    store->release(kit, store->context);
}

void ckit_destroy(ckit *kit)
{
    if (!kit || kit->doomed)
        return;
    if (kit->stepping) {
        kit_admits(kit, CHANGES_KIT); /* says why not */
        return;
    }
    kit->doomed = true;
    ckit_stop(kit);
    if (!kit->running && !kit->turning)
        kit_free(kit);
}

/* ---- The guard ---- */

static bool has_memory(ckit *kit)
{
    return !kit_store(kit)->exhausted ||
           FAIL(kit, CKIT_NO_MEMORY, "memory ran out, and the kit can only be destroyed");
}

bool kit_admits(ckit *kit, enum access access)
{
    return has_memory(kit) &&
           (access == MAKES_TERMS || !kit->stepping ||
            FAIL(kit, CKIT_INVALID, "an observer or a merge may only make and read terms"));
}

struct call kit_enter(ckit *kit, enum access access, jmp_buf *guard)
{
    struct call outer = {kit_store(kit)->guard, kit->stepping};

    kit_store(kit)->guard = guard;
    kit->stepping |= access != MAKES_TERMS;
    if (access == CHANGES_KIT)
        kit->context.now = ckit_now(kit);
    return outer;
}

void kit_leave(ckit *kit, enum access access, struct call outer)
{
    kit_store(kit)->guard = outer.guard;
    kit->stepping = outer.stepping;
    kit->term_failed &= access == MAKES_TERMS;
    has_memory(kit);
    if (access != MAKES_TERMS && !kit->turning && kit->driver->rouse)
        kit->driver->rouse(kit);
}

/* ---- Running ---- */

ckit_status ckit_run(ckit *kit, ckit_time until)
{
    if (!kit_admits(kit, CHANGES_KIT))
        return kit->error.status;
    if (kit->running || kit->turning) {
        FAIL(kit, CKIT_INVALID, "ckit_run() cannot be called from a callback");
        return CKIT_INVALID;
    }
    kit->running = true;
    kit->stopped = false;
    term_sweep(kit_store(kit));

    ckit_status status = kit->driver->run(kit, until);
    kit->running = false;
    if (!has_memory(kit))
        status = CKIT_NO_MEMORY;
    if (kit->doomed)
        kit_free(kit);
    return status;
}

void ckit_stop(ckit *kit)
{
    kit->stopped = kit->running;
    if (kit->stopped && kit->driver->rouse)
        kit->driver->rouse(kit);
}

ckit_time ckit_now(const ckit *kit)
{
    return kit->driver->clock ? kit->driver->clock(kit) : kit->context.now;
}

const ckit_error *ckit_last_error(ckit *kit)
{
    kit->term_failed = false;
    return &kit->error;
}

/* ---- Observing ---- */

static bool add_observer(ckit *kit, struct observer observer)
{
    if (!observer.fn)
        return FAIL(kit, CKIT_INVALID, "an observer is required");
    *ARRAY_PUSH(kit_store(kit), &kit->observers) = observer;
    kit->context.observed |= observer.kinds;
    return true;
}

ckit_status ckit_observe(ckit *kit, uint64_t kinds, ckit_observer_fn observer, void *context)
{
    RETURN_STATUS(kit, add_observer(kit, (struct observer){kinds, observer, context}));
}

static bool note(ckit *kit, const ckit_agent *agent, const char *name, const ckit_term *detail)
{
    if (!require_intended(kit, detail) || !require_name(kit, name, "a note's name"))
        return false;
    EMIT_FROM(&kit->context, agent ? ckit_agent_name(agent) : NULL, CKIT_EVENT_NOTE, .name = name,
              .term = detail);
    return true;
}

ckit_status ckit_note(ckit *kit, const ckit_agent *agent, const char *name, const ckit_term *detail)
{
    RETURN_STATUS(kit, note(kit, agent, name, detail));
}

uint64_t ckit_messages(const ckit *kit, size_t kind, const char **name)
{
    if (name)
        *name = kind < MESSAGE_KINDS ? message_name((enum message_kind)kind) : NULL;
    return kind < MESSAGE_KINDS ? kit->context.sent[kind] : 0;
}

uint64_t ckit_messages_total(const ckit *kit)
{
    uint64_t total = 0;

    for (size_t kind = 0; kind < MESSAGE_KINDS; kind++)
        total += kit->context.sent[kind];
    return total;
}

/* The kit's own tables keep the size of their busiest moment, and are left out. */
size_t ckit_memory_used(const ckit *kit)
{
    const struct context *context = &kit->context;
    size_t pointers = (size_t)context->store.names.capacity + context->store.temporaries.capacity +
                      context->ports.capacity;

    return context->store.used_bytes - pointers * sizeof(void *) -
           context->closed_ports.capacity * sizeof(uint64_t) - kit->hosts.packet.capacity;
}
