/* Turns a grounding into a task. Each atom gives two facts, one for its presence and one for its
 * absence, so that no condition is negative. Then all that cannot bear on the goal is dropped. */
#include "search/task.h"

#include "base/bits.h"

typedef struct compiler {
    task out;
    const grounding *found;
    const ckit_pddl_domain *domain;
    uint32_t *room;       /* for the spans still to come */
    uint32_t *last_adder; /* for each atom, one more than the number of an instance */
    uint32_t always;      /* the fact that holds in every state */
} compiler;

static void *allocate(const task *in, size_t count, size_t size)
{
    return pool_allocate(&in->spent->memory, count, size);
}

static uint32_t fact_of(uint32_t atom, bool absent)
{
    return atom * 2 + absent;
}

/* ---- Operations ---- */

static void put(compiler *c, span *last_opened, uint32_t fact)
{
    if (last_opened->count++ == 0)
        last_opened->ids = c->room;
    *c->room++ = fact;
}

/* Grounding has already settled an action's conditions on atoms that never change. */
static span compile_needs(compiler *c, const literals *condition, const uint32_t *parameters,
                          bool is_goal)
{
    span needs = {0};
    for (size_t i = 0; i < condition->count; i++) {
        const literal *part = &condition->items[i];
        if (!is_goal && !c->domain->predicates.items[part->predicate].changes)
            continue;
        uint32_t atom = grounding_find(c->found, part, parameters);
        if (atom != NONE)
            put(c, &needs, fact_of(atom, part->negated));
        else if (!part->negated)
            pool_fail(&c->out.spent->memory, CKIT_PDDL_NO_PLAN, NOWHERE,
                      "no plan exists: no actions can ever make %s true",
                      describe_literal(c->found->problem, part, parameters).text);
    }
    if (needs.count == 0)
        put(c, &needs, c->always);
    return needs;
}

/* An atom that is both added and deleted is added. */
static void compile_effects(compiler *c, operation *made, const literals *effects,
                            const uint32_t *parameters)
{
    for (size_t i = 0; i < effects->count; i++) {
        if (effects->items[i].negated)
            continue;
        uint32_t atom = grounding_find(c->found, &effects->items[i], parameters);
        c->last_adder[atom] = made->instance + 1;
        put(c, &made->adds, fact_of(atom, false));
    }
    for (size_t i = 0; i < effects->count; i++) {
        if (!effects->items[i].negated)
            continue;
        uint32_t atom = grounding_find(c->found, &effects->items[i], parameters);
        if (atom != NONE && c->last_adder[atom] != made->instance + 1)
            put(c, &made->adds, fact_of(atom, true));
    }
    for (uint32_t i = 0; i < made->adds.count; i++)
        put(c, &made->deletes, made->adds.ids[i] ^ 1);
}

static const schema *schema_of(const compiler *c, uint32_t instance)
{
    return &c->domain->schemas.items[table_key(&c->found->instances, instance)[0]];
}

static size_t room_for(const schema *action)
{
    return 1 + action->preconditions.count + 2 * action->effects.count;
}

static void compile_operations(compiler *c)
{
    task *out = &c->out;
    const literals *goal = &c->found->problem->goal;
    size_t room = goal->count + 2;
    for (uint32_t i = 0; i < out->finish; i++)
        room += room_for(schema_of(c, i));
    c->room = allocate(out, room, sizeof *c->room);
    c->last_adder = allocate(out, table_count(&c->found->atoms), sizeof *c->last_adder);
    out->operations = allocate(out, out->operation_count, sizeof *out->operations);

    operation *finish = &out->operations[out->finish];
    finish->needs = compile_needs(c, goal, NO_PARAMETERS, true);
    put(c, &finish->adds, out->goal_fact);
    for (uint32_t i = 0; i < out->finish; i++) {
        const uint32_t *parameters = table_key(&c->found->instances, i) + 1;
        const schema *action = schema_of(c, i);
        budget_spend(out->spent, LOOKUP_WORK * room_for(action));
        out->operations[i].instance = i;
        out->operations[i].needs = compile_needs(c, &action->preconditions, parameters, false);
        compile_effects(c, &out->operations[i], &action->effects, parameters);
    }
}

/* For each fact, the operations that need it or, if not `by_need`, that add it. */
static span *index_operations(task *in, bool by_need)
{
    span *index = allocate(in, in->fact_count, sizeof *index);
    size_t total = 0;
    for (uint32_t i = 0; i < in->operation_count; i++) {
        span facts = by_need ? in->operations[i].needs : in->operations[i].adds;
        for (uint32_t f = 0; f < facts.count; f++)
            index[facts.ids[f]].count++;
        total += facts.count;
    }
    uint32_t *room = allocate(in, total, sizeof *room);
    for (uint32_t fact = 0; fact < in->fact_count; fact++) {
        uint32_t count = index[fact].count;
        index[fact] = (span){room, 0};
        room += count;
    }
    for (uint32_t i = 0; i < in->operation_count; i++) {
        span facts = by_need ? in->operations[i].needs : in->operations[i].adds;
        for (uint32_t f = 0; f < facts.count; f++)
            index[facts.ids[f]].ids[index[facts.ids[f]].count++] = i;
    }
    budget_spend(in->spent, 2 * total);
    return index;
}

/* ---- Relevance ---- */

typedef struct relevance {
    uint32_t *operations, *facts; /* rows of bits */
} relevance;

/* An operation matters if it adds a fact that matters, and then so do its needs. */
static relevance find_relevance(task *in)
{
    const span *added_by = index_operations(in, false);
    relevance marks = {allocate(in, words_for_bits(in->operation_count), sizeof(uint32_t)),
                       allocate(in, words_for_bits(in->fact_count), sizeof(uint32_t))};
    uint32_t *stack = allocate(in, in->fact_count, sizeof *stack), height = 0;
    set_bit(marks.facts, in->goal_fact);
    stack[height++] = in->goal_fact;
    while (height > 0) {
        span adders = added_by[stack[--height]];
        for (uint32_t i = 0; i < adders.count; i++) {
            if (has_bit(marks.operations, adders.ids[i]))
                continue;
            set_bit(marks.operations, adders.ids[i]);
            span needs = in->operations[adders.ids[i]].needs;
            for (uint32_t n = 0; n < needs.count; n++) {
                if (!has_bit(marks.facts, needs.ids[n]))
                    stack[height++] = needs.ids[n];
                set_bit(marks.facts, needs.ids[n]);
            }
        }
    }
    return marks;
}

static span renumber(span facts, const uint32_t *numbers)
{
    span kept = {facts.ids, 0};
    for (uint32_t i = 0; i < facts.count; i++)
        if (numbers[facts.ids[i]] != NONE)
            kept.ids[kept.count++] = numbers[facts.ids[i]];
    return kept;
}

/* Returns each fact's new number, or NONE. */
static const uint32_t *keep_relevant(task *in)
{
    relevance marks = find_relevance(in);
    uint32_t *numbers = allocate(in, in->fact_count, sizeof *numbers);
    uint32_t facts = 0, operations = 0;
    for (uint32_t fact = 0; fact < in->fact_count; fact++)
        numbers[fact] = has_bit(marks.facts, fact) ? facts++ : NONE;
    for (uint32_t i = 0; i < in->operation_count; i++) {
        if (!has_bit(marks.operations, i))
            continue;
        operation old = in->operations[i], *kept = &in->operations[operations++];
        *kept = (operation){old.instance, renumber(old.needs, numbers), renumber(old.adds, numbers),
                            renumber(old.deletes, numbers)};
        in->size += kept->needs.count + kept->adds.count;
    }
    in->fact_count = facts;
    in->operation_count = operations;
    in->finish = operations - 1;
    in->goal_fact = numbers[in->goal_fact];
    return numbers;
}

/* ---- The task ---- */

task task_create(budget *spent, const grounding *found)
{
    uint32_t atoms = table_count(&found->atoms), instances = table_count(&found->instances);
    compiler c = {.found = found, .domain = found->problem->domain, .always = 2 * atoms};
    c.out = (task){.spent = spent,
                   .fact_count = 2 * atoms + 2,
                   .goal_fact = 2 * atoms + 1,
                   .operation_count = instances + 1,
                   .finish = instances};
    compile_operations(&c);

    task *out = &c.out;
    const uint32_t *numbers = keep_relevant(out);
    out->needed_by = index_operations(out, true);
    out->added_by = index_operations(out, false);
    out->state_bytes = words_for_bits(out->fact_count) * sizeof *out->initial;
    out->initial = task_make_state(out);
    for (uint32_t atom = 0; atom <= atoms; atom++) {
        uint32_t fact = atom < atoms ? fact_of(atom, atom >= found->initial_count) : c.always;
        if (numbers[fact] != NONE)
            set_bit(out->initial, numbers[fact]);
    }
    spent->effort.actions = out->finish;
    return c.out;
}

uint32_t *task_make_state(const task *in)
{
    return allocate(in, in->state_bytes, 1);
}

bool task_can_apply(const task *in, uint32_t index, const uint32_t *state)
{
    span needs = in->operations[index].needs;
    for (uint32_t i = 0; i < needs.count; i++)
        if (!has_bit(state, needs.ids[i]))
            return false;
    return true;
}

void task_apply(const task *in, uint32_t index, uint32_t *state)
{
    const operation *applied = &in->operations[index];
    for (uint32_t i = 0; i < applied->deletes.count; i++)
        clear_bit(state, applied->deletes.ids[i]);
    for (uint32_t i = 0; i < applied->adds.count; i++)
        set_bit(state, applied->adds.ids[i]);
}
