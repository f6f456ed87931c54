/* Each work is a source of its own, so a fact lasts while any work gives it. */
#include "execution/intention.h"

#include <string.h>

#include "execution/owner.h"
#include "knowledge/facts.h"

bool is_intention(const ckit_term *key)
{
    return term_arity(key) == 2 &&
           (strcmp(ckit_name(key), "desires") == 0 || strcmp(ckit_name(key), "intends") == 0);
}

static const ckit_term *key_for(const struct work *work, const char *name)
{
    struct store *store = store_of(work->arbitrator);
    const ckit_term *args[] = {work->arbitrator->name, work->charge.task};

    return term_build(store, CKIT_COMPOUND, term_string(store, name), 2, args);
}

bool intentions_check_size(const struct work *work, ckit_error *error)
{
    return term_check_size(key_for(work, "desires"), "desires(agent, task)", error);
}

static void mark(const struct work *work, const char *name, bool held)
{
    /* Roles' sources are small serial numbers, so this bit keeps the two apart. */
    facts_mark(work->arbitrator, work->id | UINT64_C(1) << 62, key_for(work, name), held);
}

void intentions_update(const struct work *work, bool live)
{
    ckit_error unused;

    if (!execution_of(work->arbitrator)->revealed || !intentions_check_size(work, &unused))
        return;
    mark(work, "desires", live && work_is_owned(work));
    mark(work, "intends", live && work->started);
}

void intentions_reveal(struct arbitrator *arbitrator)
{
    if (execution_of(arbitrator)->revealed)
        return;
    execution_of(arbitrator)->revealed = true;
    TREE_EACH (work, &execution_of(arbitrator)->works, struct work, node)
        intentions_update(work, true);
}
