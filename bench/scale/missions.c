/* Writes the missions of the scale benchmark. */
#include "missions.h"

enum { GROUP_SIZE = 100, FEW = 10 };

static void begin(FILE *file)
{
    fputs("ckit: 1\nmerge: {water: sum}\nagents:\n", file);
}

static void group(FILE *file, const char *name, const char *members, int first, int count)
{
    fprintf(file, "  %s:\n    members:\n", name);
    for (int i = first; i < first + count; i++)
        fprintf(file, "      - %s%d\n", members, i);
}

/* Writes the individuals R0, R1 and so on, and returns how much water they have. */
static int64_t individuals(FILE *file, int count)
{
    int64_t water = 0;

    for (int i = 0; i < count; i++) {
        fprintf(file, "  R%d:\n    facts: {water: %d}\n    actions: {job: {takes: 1s}}\n", i,
                i % 7);
        water += i % 7;
    }
    return water;
}

static void ask(FILE *file, const char *condition)
{
    fprintf(file, "script:\n  - {at: 0s, agent: top, ask: \"%s\"}\n", condition);
}

static void goals(FILE *file, int count)
{
    fputs("    goals:\n", file);
    for (int i = 0; i < count; i++)
        fprintf(file, "      - do: job(%d)\n", i);
}

struct result write_agents(FILE *file, int size)
{
    begin(file);
    group(file, "top", "G", 0, size / GROUP_SIZE);
    for (int i = 0; i < size / GROUP_SIZE; i++) {
        char name[16];

        snprintf(name, sizeof name, "G%d", i);
        group(file, name, "R", i * GROUP_SIZE, GROUP_SIZE);
    }

    int64_t water = individuals(file, size);

    ask(file, "water");
    return (struct result){.facts = 1, .sum = water};
}

struct result write_facts(FILE *file, int size)
{
    begin(file);
    group(file, "top", "R", 0, FEW);
    for (int holder = 0; holder < FEW; holder++) {
        fprintf(file, "  R%d:\n    facts:\n", holder);
        for (int i = holder; i < size; i += FEW)
            fprintf(file, "      level(%d): %d\n", i, i);
    }
    ask(file, "level(?tank)");
    return (struct result){.facts = size, .sum = (int64_t)size * (size - 1) / 2};
}

static struct result write_goals(FILE *file, int count, int members)
{
    begin(file);
    group(file, "top", "R", 0, members);
    goals(file, count);
    individuals(file, members);
    return (struct result){.actions = count, .done = count};
}

struct result write_waiting_goals(FILE *file, int size)
{
    return write_goals(file, size, FEW);
}

struct result write_busy_group(FILE *file, int size)
{
    return write_goals(file, size, size);
}

struct result write_team(FILE *file, int size)
{
    begin(file);
    group(file, "top", "R", 0, size);
    fputs("    team: {job: all}\n", file);
    goals(file, 1);

    int64_t water = individuals(file, size);

    ask(file, "water");
    return (struct result){.facts = 1, .sum = water, .actions = size, .done = 1};
}

struct result write_chain(FILE *file, int size)
{
    begin(file);
    group(file, "top", "G", 1, 1);
    goals(file, 1);
    for (int i = 1; i < size; i++)
        fprintf(file, "  G%d:\n    members: [G%d]\n", i, i + 1);
    fprintf(file, "  G%d:\n    facts: {water: 42}\n    actions: {job: {takes: 1s}}\n", size);
    ask(file, "water");
    return (struct result){.facts = 1, .sum = 42, .actions = 1, .done = 1};
}

struct result write_selective_goals(FILE *file, int size)
{
    begin(file);
    group(file, "top", "R", 0, size / FEW);
    fputs("    goals:\n", file);
    for (int i = 0; i < size; i++)
        fprintf(file, "      - do: job(%d, %d)\n", i / FEW, i);
    for (int i = 0; i < size / FEW; i++)
        fprintf(file, "  R%d:\n    actions:\n      job(%d, ?n): {takes: %dms}\n", i, i, 1000 + i);
    return (struct result){.actions = size, .done = size};
}

struct result write_distinct_offers(FILE *file, int size)
{
    begin(file);
    group(file, "top", "R", 0, 1);
    goals(file, size);
    fputs("  R0:\n    actions:\n", file);
    for (int i = 0; i < size; i++)
        fprintf(file, "      job(%d): {takes: 1s}\n", i);
    return (struct result){.actions = size, .done = size};
}

struct result write_escalated_goals(FILE *file, int size)
{
    begin(file);
    group(file, "top", "R", 0, FEW);
    fputs("      - asker\n  asker:\n    goals:\n", file);
    for (int i = 0; i < size; i++)
        fprintf(file, "      - {do: job(%d), escalate: true}\n", i);
    individuals(file, FEW);
    return (struct result){.actions = size, .done = size};
}

struct result write_until(FILE *file, int size)
{
    begin(file);
    fputs("  top:\n    actions:\n      job(?n):\n        tell: seen(?n, here)\n        takes: 1s\n"
          "    goals:\n",
          file);
    for (int i = 0; i < size; i++)
        fprintf(file, "      - {do: job(%d), until: 'seen(%d, _) and flood'}\n", i, i);
    return (struct result){.actions = size, .done = size};
}

struct result write_cancels(FILE *file, int size)
{
    begin(file);
    fprintf(file, "  top:\n    slots: %d\n    actions: {job: {takes: forever}}\n", size / 2);
    goals(file, size);
    fputs("script:\n", file);
    for (int i = 0; i < size; i++)
        fprintf(file, "  - {at: %ds, agent: top, cancel: job(%d)}\n", i + 1, i);
    return (struct result){.actions = size};
}

struct result write_leavers(FILE *file, int size)
{
    write_goals(file, size, size);
    fputs("script:\n", file);
    for (int i = 0; i < size; i++)
        fprintf(file, "  - {at: 0.5s, agent: R%d, leave: top}\n", i);
    return (struct result){.actions = size};
}

struct result write_votes(FILE *file, int size)
{
    fputs("ckit: 1\nmerge: {choice: vote}\nagents:\n", file);
    group(file, "top", "R", 0, size);
    fputs("    actions: {job: {}}\n    goals: [{do: job, when: choice = 0}]\n", file);
    for (int i = 0; i < size; i++)
        fprintf(file, "  R%d:\n    facts: {choice: %d}\n", i, i);
    return (struct result){.actions = 1, .done = 1};
}
