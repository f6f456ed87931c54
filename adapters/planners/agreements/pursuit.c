/* Works on tasks: decomposes those that have a recipe, and has the rest done.
 *
 * All of this is private reasoning, even for a shared task. There it can only lead to a proposal,
 * or to a private task for a step that has been agreed to be this side's. */
#include "party.h"

#include <string.h>

static bool is_shared(const party *side, const space *tasks)
{
    return tasks == &side->shared;
}

static bool has_open_parameter(const ckit_term *term)
{
    for (size_t i = 0; i < count_of(term); i++)
        if (is_form(item(term, i), "some", 1) || has_open_parameter(item(term, i)))
            return true;
    return false;
}

/* A reason goes into letters, so it is short. */
static void fail_task(party *side, space *tasks, task *failed, const char *cause)
{
    const char *label = word(formatted(side->kit, "%s: ", ckit_text(side->kit, failed->what)));
    bool is_labelled = strncmp(cause, label, strlen(label)) == 0; /* by the peer that tried it */
    const ckit_term *reason = formatted(side->kit, "%s%s", is_labelled ? "" : label, cause);
    task_end(tasks, failed, FAILED,
             act_fits(reason) ? reason : ckit_string(side->kit, "it failed"));
    party_ring(side);
}

/* The task that waits for this work or this move; the other is -1. */
static task *find_waiting(party *side, ckit_id work, int64_t spoken, space **in)
{
    space *both[] = {&side->private, &side->shared};
    for (size_t i = 0; i < 2; i++)
        EACH_TASK (each, both[i])
            if (each->effort.work == work || each->effort.move == spoken) {
                each->effort.work = 0;
                each->effort.move = 0;
                *in = both[i];
                party_ring(side);
                return each;
            }
    return NULL;
}

/* ---- Beginning and stopping ---- */

const char *pursuit_adopt(party *side, const ckit_term *step, doers by_default, purpose served)
{
    task root = {.doers = by_default, .purpose = served};
    const char *fault = step_read(&side->private, step, &root);
    party_ring(side);
    return fault || space_add(&side->private, root) ? fault : "there are too many private tasks";
}

static void stop(party *side, task *stopped)
{
    if (stopped->effort.work)
        ckit_cancel(side->kit, stopped->effort.work);
    move_remove(side, &side->spoken, move_find(&side->spoken, stopped->effort.move));

    task *shared =
        stopped->doers == side->self ? NULL : space_find(&side->shared, stopped->effort.awaits);
    int64_t spoken;
    if (shared && task_state(&side->shared, shared) == OPEN)
        dialogue_speak(
            side, (act){TERM(side->kit, "abandon", shared->what), shared->id, shared->revision}, 0,
            &spoken);
}

static void drop(party *side, int64_t id, bool whole)
{
    EACH_TASK (each, &side->private)
        if (task_is_under(&side->private, each, id) && (whole || each->id != id))
            stop(side, each);
    space_remove(&side->private, id, whole);
    party_ring(side);
}

void pursuit_drop(party *side, int64_t id)
{
    drop(side, id, true);
}

void pursuit_stop_outdated(party *side, space *next)
{
    EACH_TASK (each, &side->shared) {
        const task *later = space_find(next, each->id);
        if (each->effort.work && (!later || later->revision != each->revision))
            ckit_cancel(side->kit, each->effort.work);
    }
}

/* ---- Acting and speaking ---- */

static void on_report(ckit_role *role, const ckit_report *report, void *context)
{
    (void)role;
    party *side = context;
    space *in;
    task *doing = find_waiting(side, report->id, -1, &in);
    if (doing && report->outcome == CKIT_DONE)
        task_end(in, doing, ACHIEVED, NULL);
    else if (doing && report->outcome != CKIT_PREEMPTED)
        fail_task(side, in, doing,
                  report->reason ? report->reason : ckit_outcome_name(report->outcome));
}

/* What both must do goes to their group, whose team holds it until they can begin together. No
 * action `serves` its instruction, or it could not go to the planner that gave that. */
static void carry_out(party *side, space *tasks, task *doing)
{
    const task *root = doing;
    while (root->parent)
        root = space_find(tasks, root->parent);
    ckit_act_options options = {.priority = root->purpose.priority};
    doing->effort.work = (doing->doers == BOTH ? ckit_desire : ckit_act)(side->role, doing->what,
                                                                         &options, on_report, side);
    if (!doing->effort.work)
        fail_task(side, tasks, doing, ckit_last_error(side->kit)->message);
}

static void speak_for(party *side, space *tasks, task *waiting, act said)
{
    const char *fault =
        act_fits(said.words) ? dialogue_speak(side, said, 0, &waiting->effort.move) : TOO_LARGE;
    if (fault && is_shared(side, tasks))
        party_note(side, "cannot propose", ckit_string(side->kit, fault));
    else if (fault)
        fail_task(side, tasks, waiting, fault);
    party_ring(side);
}

static void propose(party *side, task *waiting, const task *target, const ckit_term *words)
{
    speak_for(side, &side->shared, waiting, (act){words, target->id, target->revision});
}

static void volunteer(party *side, task *waiting, const task *target)
{
    waiting->effort.has_given_up = true;
    propose(side, waiting, target,
            TERM(side->kit, "bind", target->what, ckit_string(side->kit, "agent"),
                 side->shared.names[side->self]));
}

void pursuit_conclude(party *side, int64_t spoken, bool succeeded, const ckit_term *detail)
{
    space *in;
    task *waiting = find_waiting(side, (ckit_id)-1, spoken, &in);
    if (!waiting || is_shared(side, in))
        return;
    if (!succeeded)
        fail_task(side, in, waiting, word(detail));
    else if (waiting->doers == side->peer)
        task_end(in, waiting, ACHIEVED, NULL);
    else
        waiting->effort.awaits = number(detail);
}

/* ---- Planning ---- */

static void use_recipe(party *side, space *tasks, task *whole, const ckit_term *solution)
{
    const clause *recipe = recipes_find(&side->library, whole->what, whole->effort.recipes - 1);
    if (!recipe) /* matching it again took memory */
        return;
    const ckit_term *steps = recipe_steps(&side->library, recipe, whole->what, solution);
    party_ring(side);
    if (is_shared(side, tasks)) {
        propose(side, whole, whole, TERM(side->kit, "decompose", whole->what, steps));
        return;
    }
    const char *fault = steps_add(tasks, whole->id, steps, side->self);
    if (fault) {
        space_remove(tasks, whole->id, false);
        fail_task(side, tasks, whole, fault);
    }
}

static void on_answer(ckit_role *role, const ckit_answer *answer, void *context)
{
    (void)role;
    party *side = context;
    space *in;
    task *whole = find_waiting(side, answer->id, -1, &in);
    const ckit_term *solution = item(solutions_of(side->kit, answer), 0);
    if (whole && solution && answer->truth == CKIT_TRUE)
        use_recipe(side, in, whole, solution);
}

/* False if there is none left. */
static bool try_next_recipe(party *side, space *tasks, task *whole)
{
    const clause *recipe = recipes_find(&side->library, whole->what, whole->effort.recipes);
    if (!recipe)
        return false;
    whole->effort.recipes++;
    const ckit_term *condition = recipe_condition(&side->library, recipe, whole->what);
    ckit_ask_options options = {.via = side->via ? word(side->via) : NULL, .fresh = true};
    if (!condition)
        use_recipe(side, tasks, whole, empty_list(side->kit));
    else if (!(whole->effort.work = ckit_ask(side->role, condition, &options, on_answer, side)))
        fail_task(side, tasks, whole, ckit_last_error(side->kit)->message);
    return true;
}

static bool is_idle(space *tasks, const task *asked)
{
    return asked->progress == OPEN && !asked->effort.work && !asked->effort.move &&
           !task_has_steps(tasks, asked) && task_is_due(tasks, asked);
}

/* ---- Shared tasks ---- */

/* Whether it is for this side to propose how the task is done. */
static bool has_the_floor(party *side, const task *subject)
{
    const task *talk = task_talk(&side->shared, subject);
    if (talk && task_talk(&side->shared, talk))
        return false;
    if (subject->effort.is_invited)
        return true;
    return talk && talk->doers ? talk->doers & side->self : !side->follows;
}

static void deliberate(party *side, task *subject, bool is_discussed)
{
    effort *made = &subject->effort;
    if (!is_discussed && !made->has_discussed &&
        recipes_mention(&side->library, "discuss", subject->what)) {
        made->has_discussed = true;
        propose(side, subject, subject, TERM(side->kit, "discuss", subject->what));
    } else if (!subject->is_talk && try_next_recipe(side, &side->shared, subject)) {
        return;
    } else if (made->recipes == 0) {
        volunteer(side, subject, subject);
    } else {
        made->has_given_up = true;
        party_note(side, "has no more ideas for", subject->what);
        party_ring(side);
    }
}

static void advance_shared(party *side, task *open)
{
    space *shared = &side->shared;
    if (!is_idle(shared, open) || open->effort.is_underway || has_open_parameter(open->what))
        return;
    bool is_discussed = task_talk(shared, open) != NULL;
    if (is_discussed || (open->doers == UNDECIDED && !open->is_talk)) {
        if (!open->effort.has_given_up && has_the_floor(side, open))
            deliberate(side, open, is_discussed);
    } else if (open->is_talk) {
        return;
    } else if (open->doers == side->self) {
        open->effort.is_underway = true;
        const char *fault =
            pursuit_adopt(side, task_as_step(shared, open), side->self,
                          (purpose){.shared = open->id, .revision = open->revision});
        if (fault)
            fail_task(side, shared, open, fault);
    } else if (open->doers == BOTH && side->self == KEEPER) {
        carry_out(side, shared, open);
    }
}

/* ---- Private tasks ---- */

static const ckit_term *why_failed(space *tasks, const task *failed)
{
    EACH_TASK (each, tasks)
        if (each->progress == FAILED && task_is_under(tasks, each, failed->id))
            return each->reason;
    return NULL;
}

/* The task is done by means of a shared one. */
static void follow(party *side, task *waiting)
{
    const task *shared = space_find(&side->shared, waiting->effort.awaits);
    progress state = shared ? task_state(&side->shared, shared) : FAILED;
    if (!shared)
        fail_task(side, &side->private, waiting, "it was abandoned by agreement");
    else if (state != OPEN)
        task_end(&side->private, waiting, state, why_failed(&side->shared, shared));
}

/* `suggest(TASK)` is achieved once the two have settled who does that shared task, or how. */
static void suggest(party *side, task *asked)
{
    space *shared = &side->shared;
    bool is_new = !asked->effort.awaits;
    task *subject = is_new ? space_resolve(shared, item(asked->what, 0))
                           : space_find(shared, asked->effort.awaits);
    if (!subject) {
        fail_task(side, &side->private, asked, "there is no such shared task");
    } else if (task_has_steps(shared, subject) || subject->progress == ACHIEVED ||
               (subject->doers && !task_talk(shared, subject))) {
        task_end(&side->private, asked, ACHIEVED, NULL);
    } else if (subject->effort.has_given_up && !subject->effort.move && !side->is_manual) {
        fail_task(side, &side->private, asked, "it has no more ideas");
    } else if (is_new) {
        asked->effort.awaits = subject->id;
        subject->effort.is_invited = !side->is_manual;
        party_ring(side);
    }
}

/* When a step has failed for good, its fellows stop, and the next recipe gets its turn. */
static void review_steps(party *side, task *whole)
{
    space *private = &side->private;
    bool are_achieved = true;
    EACH_TASK (step, private) {
        if (step->parent != whole->id)
            continue;
        are_achieved &= step->progress == ACHIEVED;
        if (step->progress == FAILED) {
            assign(side->kit, &whole->reason, step->reason);
            drop(side, whole->id, false);
            return;
        }
    }
    if (are_achieved)
        task_end(private, whole, ACHIEVED, NULL);
}

static void do_alone(party *side, task *own)
{
    if (try_next_recipe(side, &side->private, own))
        return;
    if (own->effort.recipes == 0)
        carry_out(side, &side->private, own);
    else if (own->reason)
        own->progress = FAILED;
    else
        fail_task(side, &side->private, own, "no recipe applies");
}

static void advance_private(party *side, task *open)
{
    space *private = &side->private;
    if (open->progress == OPEN && task_has_steps(private, open))
        review_steps(side, open);
    else if (!is_idle(private, open))
        return;
    else if (open->doers == side->self && is_form(open->what, "suggest", 1))
        suggest(side, open);
    else if (open->doers == side->self)
        do_alone(side, open);
    else if (open->doers == side->peer)
        speak_for(side, private, open, (act){.words = TERM(side->kit, "request", open->what)});
    else if (open->effort.awaits)
        follow(side, open);
    else
        speak_for(side, private, open,
                  (act){.words = TERM(side->kit, "introduce", task_as_step(private, open))});
    if (open->progress != OPEN)
        party_ring(side);
}

/* Passes on how a private task with no parent has ended. False while it is still wanted. */
static bool account_for(party *side, const task *root)
{
    task *shared = space_find(&side->shared, root->purpose.shared);
    move *request = move_find(&side->heard, root->purpose.request);
    bool is_achieved = root->progress == ACHIEVED;
    if (root->purpose.shared &&
        (!shared || shared->revision != root->purpose.revision || shared->progress != OPEN))
        return true;
    if (root->progress == OPEN)
        return false;
    if (shared) {
        task_end(&side->shared, shared, root->progress, root->reason);
    } else if (request) {
        request->verdict = is_achieved ? FULFILLED : UNFULFILLED;
        assign(side->kit, &request->detail, root->reason);
    } else {
        ckit_finish(side->role, root->purpose.instruction, is_achieved ? CKIT_DONE : CKIT_FAILED,
                    NULL, is_achieved ? NULL : word(root->reason));
    }
    return true;
}

void pursuit_turn(party *side)
{
    for (size_t i = side->private.count; i-- > 0;) {
        const task *each = &side->private.tasks[i];
        if (!each->parent && account_for(side, each))
            pursuit_drop(side, each->id);
    }
    EACH_TASK (each, &side->shared)
        advance_shared(side, each);
    EACH_TASK (each, &side->private)
        advance_private(side, each);
}
