/* Operators, built-in functions, and functions that rules define. */
#include "mind/arithmetic.h"

#include "actions/action.h"
#include "mind/query.h"
#include "syntax/format.h"
#include "syntax/parser.h"
#include "terms/order.h"

#include <math.h>
#include <string.h>

/* Each has one way to get its value: of one number, of a list of numbers, or of any terms. */
struct function {
    const char *name;
    uint32_t least, most;
    double (*of_number)(double number);
    double (*of_numbers)(const double *sorted, size_t count);
    double (*of_call)(struct mind *mind, term *call);
    double constant;
};

static double number_in(struct heap *heap, term *operand)
{
    if (operand->kind != TERM_NUMBER)
        heap_raise(heap, "arithmetic", "%s is not a number", format_briefly(heap, operand));
    return operand->number;
}

static double round_up_at_half(double number)
{
    return floor(number + 0.5);
}

static double sum(const double *sorted, size_t count)
{
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += sorted[i];
    return total;
}

static double mean(const double *sorted, size_t count)
{
    return count ? sum(sorted, count) / (double)count : NAN;
}

static double median(const double *sorted, size_t count)
{
    return count ? (sorted[(count - 1) / 2] + sorted[count / 2]) / 2 : NAN;
}

static double deviation(const double *sorted, size_t count)
{
    double middle = mean(sorted, count), squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (sorted[i] - middle) * (sorted[i] - middle);
    return count > 1 ? sqrt(squares / (double)(count - 1)) : NAN;
}

static double least(const double *sorted, size_t count)
{
    return count ? sorted[0] : NAN;
}

static double greatest(const double *sorted, size_t count)
{
    return count ? sorted[count - 1] : NAN;
}

static double random_below(struct mind *mind, term *call)
{
    return mind_random(mind) * (call->arity ? number_in(&mind->heap, call->args[0]) : 1);
}

static double milliseconds(struct mind *mind, term *call)
{
    (void)call;
    return floor((double)ckit_now(mind->kit) / 1e6);
}

static double length(struct mind *mind, term *call)
{
    return (double)length_of(&mind->heap, call->args[0]);
}

static double solutions(struct mind *mind, term *call)
{
    return (double)count_solutions(mind, call->args[0]);
}

static const struct function functions[] = {
    {".count", 1, 1, .of_call = solutions},
    {".length", 1, 1, .of_call = length},
    {"math.abs", 1, 1, .of_number = fabs},
    {"math.acos", 1, 1, .of_number = acos},
    {"math.asin", 1, 1, .of_number = asin},
    {"math.atan", 1, 1, .of_number = atan},
    {"math.average", 1, 1, .of_numbers = mean},
    {"math.ceil", 1, 1, .of_number = ceil},
    {"math.cos", 1, 1, .of_number = cos},
    {"math.e", 0, 0, .constant = 2.718281828459045},
    {"math.floor", 1, 1, .of_number = floor},
    {"math.log", 1, 1, .of_number = log},
    {"math.max", 1, 2, .of_numbers = greatest},
    {"math.mean", 1, 1, .of_numbers = mean},
    {"math.median", 1, 1, .of_numbers = median},
    {"math.min", 1, 2, .of_numbers = least},
    {"math.pi", 0, 0, .constant = 3.141592653589793},
    {"math.random", 0, 1, .of_call = random_below},
    {"math.round", 1, 1, .of_number = round_up_at_half},
    {"math.sin", 1, 1, .of_number = sin},
    {"math.sqrt", 1, 1, .of_number = sqrt},
    {"math.std_dev", 1, 1, .of_numbers = deviation},
    {"math.sum", 1, 1, .of_numbers = sum},
    {"math.tan", 1, 1, .of_number = tan},
    {"system.time", 0, 0, .of_call = milliseconds},
};

static const struct function *find_function(const term *call)
{
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        if (strcmp(functions[i].name, call->name->text) == 0)
            return call->arity >= functions[i].least && call->arity <= functions[i].most
                       ? &functions[i]
                       : NULL;
    return NULL;
}

bool function_exists(const term *call)
{
    return find_function(call) != NULL;
}

static double apply_to_list(struct heap *heap, const struct function *function, term *call)
{
    term *list = call->args[call->arity - 1];
    if (!is_list(list))
        list = list_prepend(heap, list, NULL);
    if (call->arity == 2)
        list = list_prepend(heap, call->args[0], list);
    list = list_sorted(heap, list);
    size_t count = list_length(list);
    double *numbers = heap_borrow(heap, count * sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = number_in(heap, list_next(&list));
    return function->of_numbers(numbers, count);
}

/* The rule has the call's arguments, and one more for the value. */
static double apply_rule(struct mind *mind, const term *rule, const term *call)
{
    struct heap *heap = &mind->heap;
    term *goal = term_create(heap, TERM_LITERAL, call->arity + 1);
    goal->name = rule->name;
    memcpy(goal->args, call->args, call->arity * sizeof(term *));
    term *value = goal->args[call->arity] = variable_term(heap, NULL);
    return holds(mind, term_seal(goal)) ? number_in(heap, evaluate(mind, value)) : NAN;
}

static double apply_function(struct mind *mind, term *call)
{
    struct heap *heap = &mind->heap;
    const term *rule = rule_for_function(mind->program->functions, call);
    const struct function *function = find_function(call);
    if (rule || !function)
        return rule ? apply_rule(mind, rule, call) : NAN;
    if (function->of_number)
        return function->of_number(number_in(heap, call->args[0]));
    if (function->of_numbers)
        return apply_to_list(heap, function, call);
    return function->of_call ? function->of_call(mind, call) : function->constant;
}

static double apply_operator(struct heap *heap, const term *operation)
{
    double left = number_in(heap, operation->args[0]);
    double right = number_in(heap, operation->args[operation->arity - 1]);
    switch (operation->kind) {
    case TERM_NEGATE:
        return -left;
    case TERM_PLUS:
        return left + right;
    case TERM_MINUS:
        return left - right;
    case TERM_TIMES:
        return left * right;
    case TERM_DIVIDE:
        return right ? left / right : NAN;
    case TERM_DIV:
        return trunc(right) ? trunc(trunc(left) / trunc(right)) : NAN;
    case TERM_MOD:
        return fmod(trunc(left), trunc(right));
    default:
        return pow(left, right);
    }
}

/* An expression whose operand has no value yet stays as it is, as in `.findall(X + 1, p(X), L)`. */
static term *work_out(struct rewriting *rewriting, term *expression)
{
    struct heap *heap = rewriting->heap;
    for (uint32_t i = 0; i < expression->arity; i++)
        if (expression->args[i]->kind == TERM_VARIABLE || is_expression(expression->args[i]))
            return expression;
    double value = expression->kind == TERM_FUNCTION
                       ? apply_function(rewriting->context, expression)
                       : apply_operator(heap, expression);
    if (!isfinite(value))
        heap_raise(heap, "arithmetic", "%s has no finite value", format_briefly(heap, expression));
    return number_term(heap, value);
}

term *evaluate(struct mind *mind, term *given)
{
    given = deref(given);
    if (!given->contents)
        return given;
    return rewrite(
        &(struct rewriting){&mind->heap, HAS_VARIABLE | HAS_EXPRESSION, NULL, work_out, mind},
        given);
}
