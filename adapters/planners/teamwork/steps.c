/* The algebra of steps: the laws of the empty plan, projection, and the text form. */
#include "steps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool steps_are_empty(const ckit_term *steps)
{
    return is_word(steps, "skip");
}

bool steps_are_block(const ckit_term *steps)
{
    return is_word(steps, "if") || is_word(steps, "while") || is_word(steps, "each");
}

/* The parts of a sequence or a parallel, or the bodies of a block. NULL past the last. */
static const ckit_term *part_of(const ckit_term *steps, size_t index)
{
    if (is_word(steps, "step"))
        return NULL;
    return item(steps, steps_are_block(steps) ? BLOCK_BODY + BRANCH_FIELDS * index : index);
}

/* ---- The laws ---- */

const ckit_term *steps_compose(ckit *kit, const char *kind, builder *parts)
{
    builder flat = {.failed = parts->failed};
    for (size_t i = 0; i < parts->count; i++)
        if (is_word(parts->items[i], kind))
            builder_add_all(&flat, parts->items[i]);
        else if (!steps_are_empty(parts->items[i]))
            builder_add(&flat, parts->items[i]);
    free(parts->items);
    size_t count = flat.count;
    const ckit_term *whole = builder_finish(&flat, kit, count ? kind : "skip");
    return count == 1 ? item(whole, 0) : whole;
}

const ckit_term *steps_block(ckit *kit, const char *kind, builder *fields)
{
    while (fields->count > BLOCK_BODY && steps_are_empty(fields->items[fields->count - 1]))
        fields->count -= BRANCH_FIELDS;
    if (fields->count > BLOCK_BODY)
        return builder_finish(fields, kit, kind);
    fields->count = 0;
    return builder_finish(fields, kit, "skip");
}

const ckit_term *ckit_plan_project(ckit *kit, const ckit_term *steps, const ckit_term *roles)
{
    if (!steps || !roles)
        return NULL;
    if (is_word(steps, "step"))
        return contains(roles, item(steps, STEP_ROLE)) ? steps : ckit_string(kit, "skip");
    bool is_block = steps_are_block(steps);
    builder kept = {0};
    for (size_t i = 0; i < count_of(steps); i++) {
        bool is_part = !is_block || (i >= BLOCK_BODY && (i - BLOCK_BODY) % BRANCH_FIELDS == 0);
        builder_add(&kept,
                    is_part ? ckit_plan_project(kit, item(steps, i), roles) : item(steps, i));
    }
    return (is_block ? steps_block : steps_compose)(kit, word(steps), &kept);
}

/* ---- Stretches ---- */

const ckit_term *steps_sole_role(const ckit_term *steps)
{
    if (is_word(steps, "step"))
        return item(steps, STEP_ROLE);
    const ckit_term *sole = NULL;
    for (size_t i = 0; part_of(steps, i); i++) {
        if (steps_are_empty(part_of(steps, i)))
            continue;
        const ckit_term *role = steps_sole_role(part_of(steps, i));
        if (!role || (sole && !same(role, sole)))
            return NULL;
        sole = role;
    }
    return sole;
}

static bool has_line(const ckit_term *steps)
{
    return is_word(steps, "step") || steps_are_block(steps);
}

line_range steps_lines(const ckit_term *steps)
{
    line_range lines = {INT64_MAX, 0};
    if (has_line(steps))
        lines.first = lines.last = number(item(steps, 0));
    for (size_t i = 0; part_of(steps, i); i++) {
        line_range inner = steps_lines(part_of(steps, i));
        lines.first = inner.first < lines.first ? inner.first : lines.first;
        lines.last = inner.last > lines.last ? inner.last : lines.last;
    }
    return lines;
}

const ckit_term *steps_excerpt(ckit *kit, const ckit_term *steps, line_range lines)
{
    int64_t line = number(item(steps, 0));
    if (has_line(steps) && line >= lines.first && line <= lines.last)
        return steps;
    builder kept = {0};
    for (size_t i = 0; part_of(steps, i); i++)
        builder_add(&kept, steps_excerpt(kit, part_of(steps, i), lines));
    return steps_compose(kit, is_word(steps, "parallel") ? "parallel" : "sequence", &kept);
}

const ckit_term *steps_tasks(ckit *kit, const ckit_term *steps, const ckit_term *bindings)
{
    builder tasks = {0};
    const ckit_term *verb = is_word(steps, "step") ? item(steps, STEP_VERB) : NULL;
    if (is_word(verb, "do") || is_word(verb, "try") || is_word(verb, "desire"))
        builder_add(&tasks, instance(kit, item(steps, STEP_TEXT), bindings));
    for (size_t i = 0; part_of(steps, i); i++)
        builder_add_all(&tasks, steps_tasks(kit, part_of(steps, i), bindings));
    return builder_finish(&tasks, kit, NULL);
}

/* ---- Text ---- */

static void write_opening(FILE *out, const ckit_term *steps, size_t index)
{
    const char *header = word(item(steps, BLOCK_HEADER + BRANCH_FIELDS * index));
    if (!steps_are_block(steps))
        fputs(index == 0 ? "parallel\n" : "and\n", out);
    else if (index > 0 && !part_of(steps, index + 1) && strcmp(header, ALWAYS) == 0)
        fputs("else\n", out);
    else
        fprintf(out, "%s %s\n", index == 0 ? word(steps) : "elif", header);
}

static void write_steps(FILE *out, const ckit_term *steps, int indent)
{
    if (is_word(steps, "sequence")) {
        for (size_t i = 0; part_of(steps, i); i++)
            write_steps(out, part_of(steps, i), indent);
    } else if (is_word(steps, "step")) {
        const char *verb =
            is_word(item(steps, STEP_VERB), "do") ? "" : word(item(steps, STEP_VERB));
        fprintf(out, "%*s%s: %s%s%s\n", indent, "", word(item(steps, STEP_ROLE)), verb,
                *verb ? " " : "", word(item(steps, STEP_TEXT)));
    } else {
        for (size_t i = 0; part_of(steps, i); i++) {
            fprintf(out, "%*s", indent, "");
            write_opening(out, steps, i);
            write_steps(out, part_of(steps, i), indent + 2);
        }
        fprintf(out, "%*s%s\n", indent, "", part_of(steps, 0) ? "end" : "skip");
    }
}

const char *ckit_plan_text(ckit *kit, const ckit_term *steps)
{
    char *text = NULL;
    size_t size;
    FILE *out = steps ? open_memstream(&text, &size) : NULL;
    if (!out)
        return NULL;
    write_steps(out, steps, 0);
    const ckit_term *string = fclose(out) == 0 ? ckit_string(kit, text) : NULL;
    free(text);
    return string ? word(string) : NULL;
}
