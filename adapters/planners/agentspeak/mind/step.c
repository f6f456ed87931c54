/* Each kind of step. A frame moves past a step before it runs, so a step that waits needs only to
 * be woken, and one that fails only to raise. */
#include "mind/step.h"

#include "actions/action.h"
#include "kit/work.h"
#include "mind/arithmetic.h"
#include "mind/event.h"
#include "mind/library.h"
#include "mind/query.h"
#include "syntax/format.h"
#include "terms/annotations.h"
#include "terms/unify.h"

#define MAX_FORK_DEPTH 200

/* A frame's `outer` is a tuple that says how to go on after a block. Each round of a loop has its
 * own copy of the environment, so what it binds is free again in the next. */
enum { OUTER_BODY, OUTER_ENVIRONMENT, OUTER_OUTER, OUTER_LOOP, OUTER_ROUNDS, OUTER_PARTS };

static struct heap *heap_of(const struct frame *frame)
{
    return &frame->intention->mind->heap;
}

/* ---- Blocks ---- */

static void enter_block(struct frame *frame, term *body, term *environment)
{
    term *outer = term_create(heap_of(frame), TERM_TUPLE, OUTER_PARTS);
    outer->args[OUTER_BODY] = frame->body;
    outer->args[OUTER_ENVIRONMENT] = frame->environment;
    outer->args[OUTER_OUTER] = frame->outer;
    frame->outer = outer;
    frame->body = body;
    frame->environment = environment;
}

static void leave_block(struct frame *frame)
{
    term **outer = frame->outer->args, *round = list_next(&outer[OUTER_ROUNDS]);
    frame->step = NULL;
    frame->body = outer[round ? OUTER_LOOP : OUTER_BODY];
    frame->environment = round ? round : outer[OUTER_ENVIRONMENT];
    if (!round)
        frame->outer = outer[OUTER_OUTER];
}

static void run_if(struct frame *frame, const term *step)
{
    term *condition = thaw(heap_of(frame), step->args[0], frame->environment);
    term *branch = step->args[holds(frame->intention->mind, condition) ? 1 : 2];
    if (frame->body->kind == TERM_END)
        frame->body = branch;
    else
        enter_block(frame, branch, frame->environment);
}

static void run_while(struct frame *frame, const term *step)
{
    struct heap *heap = heap_of(frame);
    frame->environment = environment_as_term(heap, frame->environment);
    term *round = rename_apart(heap, frame->environment);
    if (holds(frame->intention->mind, thaw(heap, step->args[0], round))) {
        frame->body = frame->step;
        enter_block(frame, step->args[1], round);
    }
}

/* All the solutions are found before the first round. */
static void run_for(struct frame *frame, const term *step)
{
    struct heap *heap = heap_of(frame);
    term *environment = environment_as_term(heap, frame->environment);
    term *rounds = collect_solutions(frame->intention->mind, environment,
                                     thaw(heap, step->args[0], environment));
    enter_block(frame, heap->constants.end, environment);
    frame->outer->args[OUTER_LOOP] = step->args[1];
    frame->outer->args[OUTER_ROUNDS] = rounds;
}

/* A body that was a variable's value is made a stencil, so that its loops work as others do. */
static void run_value(struct frame *frame, term *value)
{
    struct heap *heap = heap_of(frame);
    if (value->kind != TERM_BODY && value->kind != TERM_END)
        value = MAKE(heap, TERM_BODY, value, heap->constants.end);
    struct stencil stencil = freeze(heap, value);
    term *environment = environment_create(heap, stencil.slots);
    unify(heap, thaw(heap, stencil.term, environment), value);
    enter_block(frame, stencil.term, environment);
}

static void run_fork(struct frame *frame, const term *step)
{
    struct intention *parent = frame->intention;
    struct heap *heap = heap_of(frame);
    require_room(parent->mind);
    if (parent->fork_depth >= MAX_FORK_DEPTH)
        heap_raise(heap, "limit", "forks are nested more than %d deep", MAX_FORK_DEPTH);
    term *environment = environment_as_term(heap, frame->environment);
    term *copies[] = {rename_apart(heap, environment), rename_apart(heap, environment)};
    parent->wait = (struct wait){.kind = WAIT_BRANCHES, .several = step->kind == TERM_FORK_ALL};
    for (size_t i = 0; i < 2; i++) {
        struct intention *branch = parent->branches[i] = intention_create(parent->mind);
        struct frame *foot = intention_push(branch, NULL);
        branch->parent = parent;
        branch->fork_depth = parent->fork_depth + 1;
        foot->plan = frame->plan;
        foot->body = step->args[i];
        foot->environment = copies[i];
        foot->owed = MAKE(heap, TERM_TUPLE, environment, copies[i]);
        foot->atomic = frame->atomic;
        foot->depth = frame->depth;
        intention_schedule(branch);
    }
}

/* ---- Simple steps ---- */

static term *literal_in(struct mind *mind, term *operand)
{
    term *literal = evaluate(mind, operand);
    if (literal->kind != TERM_LITERAL)
        heap_raise(&mind->heap, "body_var_not_literal", "%s is not a literal such as at(home)",
                   format_briefly(&mind->heap, literal));
    return literal;
}

static void run_test(struct intention *intention, term *formula)
{
    struct mind *mind = intention->mind;
    struct heap *heap = &mind->heap;
    if (holds(mind, formula))
        return;
    formula = evaluate(mind, formula);
    if (formula->kind != TERM_LITERAL || !library_has(&mind->plans, TERM_ON_TEST, formula))
        heap_raise(heap, "test_goal_failed", "%s is not believed", format_briefly(heap, formula));
    post_event(mind, TERM_ON_TEST, with_some_source(heap, formula), intention);
}

static void run_replace(struct intention *intention, term *belief)
{
    struct heap *heap = &intention->mind->heap;
    term *any = term_clone(heap, belief);
    for (uint32_t i = 0; i < any->arity; i++)
        any->args[i] = variable_term(heap, NULL);
    disbelieve(intention->mind, term_seal(any), NULL);
    believe(intention->mind, belief, false, intention);
}

/* In `+R[source(a)]` the variable may stand for a rule, which has no annotations. */
static term *belief_in(struct mind *mind, term *operand)
{
    term *belief = evaluate(mind, operand);
    bool is_rule = belief->kind == TERM_DECORATED && belief->args[0]->kind == TERM_RULE;
    return is_rule ? belief->args[0] : belief;
}

static void run_change(struct intention *intention, enum term_kind kind, term *belief)
{
    struct mind *mind = intention->mind;
    bool is_apart = kind == TERM_ADD_APART || kind == TERM_REMOVE_APART;
    if (is_apart)
        require_room(mind);
    if (kind == TERM_REMOVE || kind == TERM_REMOVE_APART)
        disbelieve(mind, belief, is_apart ? NULL : intention);
    else
        believe(mind, belief, kind == TERM_ADD_LAST, is_apart ? NULL : intention);
}

static void run_call(struct intention *intention, term *call)
{
    struct mind *mind = intention->mind;
    struct heap *heap = &mind->heap;
    if (is_internal_action(call)) {
        if (!holds(mind, action_run(mind, call, true)))
            heap_raise(heap, "ia_failed", "%s failed", format_briefly(heap, call));
    } else if (is_formula(call) || is_named(call, "false", 0)) {
        if (!holds(mind, call))
            heap_raise(heap, "constraint_failed", "%s does not hold", format_briefly(heap, call));
    } else if (!is_named(call, "true", 0)) {
        work_act(intention, literal_in(mind, call));
    }
}

static void run_simple(struct frame *frame, term *step)
{
    struct intention *intention = frame->intention;
    struct mind *mind = intention->mind;
    switch (step->kind) {
    case TERM_SPAWN:
        require_room(mind); /* fall through */
    case TERM_ACHIEVE:
        post_event(mind, TERM_ON_GOAL,
                   with_some_source(&mind->heap, literal_in(mind, step->args[0])),
                   step->kind == TERM_SPAWN ? NULL : intention);
        break;
    case TERM_TEST:
        run_test(intention, step->args[0]);
        break;
    case TERM_REPLACE:
        require_room(mind);
        run_replace(intention, literal_in(mind, step->args[0]));
        break;
    case TERM_ADD:
    case TERM_ADD_LAST:
    case TERM_ADD_APART:
    case TERM_REMOVE:
    case TERM_REMOVE_APART:
        run_change(intention, step->kind, belief_in(mind, step->args[0]));
        break;
    default:
        run_call(intention, step);
    }
}

static void run(struct frame *frame, term *written)
{
    if (written->kind == TERM_IF) {
        run_if(frame, written);
    } else if (written->kind == TERM_WHILE) {
        run_while(frame, written);
    } else if (written->kind == TERM_FOR) {
        run_for(frame, written);
    } else if (written->kind == TERM_FORK_ALL || written->kind == TERM_FORK_ANY) {
        run_fork(frame, written);
    } else if (written->kind == TERM_BODY || written->kind == TERM_END) {
        enter_block(frame, written, frame->environment);
    } else {
        term *step = thaw(heap_of(frame), written, frame->environment);
        if (step->kind >= TERM_IF && step->kind <= TERM_BODY)
            run_value(frame, step);
        else
            run_simple(frame, step);
    }
}

/* ---- Moving on ---- */

/* Leaves the blocks and plans that are finished. True if there is then a step to take. */
static bool find_step(struct intention *intention)
{
    struct heap *heap = &intention->mind->heap;
    for (struct frame *frame; (frame = intention->top);) {
        if (frame_is_event(frame) || intention->wait.kind || intention->suspended)
            break;
        if (frame->body->kind != TERM_END)
            return true;
        if (frame->outer) {
            leave_block(frame);
            continue;
        }
        if (frame->owed)
            unify(heap, frame->owed->args[0], frame->owed->args[1]);
        heap_commit(heap);
        intention_succeed(frame);
    }
    return false;
}

void take_step(struct intention *intention)
{
    struct heap *heap = &intention->mind->heap;
    if (find_step(intention)) {
        struct frame *frame = intention->top;
        if (frame->body->kind != TERM_BODY) /* a variable that stands for the rest */
            frame->body = MAKE(heap, TERM_BODY, frame->body, heap->constants.end);
        frame->step = frame->body;
        frame->body = frame->step->args[1];
        run(frame, frame->step->args[0]);
        heap_commit(heap);
        find_step(intention);
    }
    intention_schedule(intention);
}
