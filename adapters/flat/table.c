/* The results for a person to read. */
#include "results.h"

enum { TITLE_WIDTH = 31, COLUMN_WIDTH = 14 };

/* With a `part`, the figures are in that. */
static void write_row(const json_t *results, const char *part, const struct measure *measure,
                      FILE *stream)
{
    int indent = part ? 2 : 0;

    fprintf(stream, "%*s%-*s", indent, "", TITLE_WIDTH - indent, measure->title);
    for (ckit_organisation each = 0; each <= CKIT_AS_LEADER; each++) {
        const json_t *figures = figures_of(results, each);
        const json_t *figure =
            json_object_get(part ? json_object_get(figures, part) : figures, measure->key);

        if (figures)
            fprintf(stream, "%*s", COLUMN_WIDTH, show(figure, measure->is_time).text);
    }
    fputc('\n', stream);
}

static bool write_kinds(const json_t *results, FILE *stream)
{
    json_t *kinds = json_object();
    bool whole = kinds;

    for (ckit_organisation each = 0; whole && each <= CKIT_AS_LEADER; each++)
        if (figures_of(results, each))
            whole = json_object_update(kinds,
                                       json_object_get(figures_of(results, each), "by_kind")) == 0;
    for (void *at = json_object_iter(kinds); at; at = json_object_iter_next(kinds, at)) {
        const char *kind = json_object_iter_key(at);

        write_row(results, "by_kind", &(struct measure){kind, kind, false}, stream);
    }
    json_decref(kinds);
    return whole;
}

static const char *task_or_nothing(const json_t *task)
{
    return json_is_string(task) ? json_string_value(task) : "nothing more";
}

static void write_remark(const char *name, const json_t *figures, FILE *stream)
{
    const json_t *obstacle = json_object_get(figures, "cannot_run");
    const json_t *difference = json_object_get(figures, "difference");

    if (obstacle)
        fprintf(stream, "%s cannot run this mission: it has %s.\n", name,
                json_string_value(obstacle));
    if (!difference)
        return;
    fprintf(stream, "Under %s, ", name);
    /* As JSON, since a name can hold control characters. */
    json_dumpf(json_object_get(difference, "agent"), stream, JSON_ENCODE_ANY);
    fprintf(stream, " took up %s where in the tree it took up %s.\n",
            task_or_nothing(json_object_get(difference, "did")),
            task_or_nothing(json_object_get(difference, "tree")));
}

bool write_table(const json_t *results, FILE *stream)
{
    char heading[TITLE_WIDTH + 1];

    snprintf(heading, sizeof heading, "In %.1f s",
             json_number_value(json_object_get(results, "seconds")));
    fprintf(stream, "%-*s", TITLE_WIDTH, heading);
    for (ckit_organisation each = 0; each <= CKIT_AS_LEADER; each++)
        if (figures_of(results, each))
            fprintf(stream, "%*s", COLUMN_WIDTH, ckit_organisation_name(each));
    fputc('\n', stream);
    write_row(results, NULL, measures, stream);

    bool whole = write_kinds(results, stream);

    for (const struct measure *measure = measures + 1; measure->key; measure++)
        write_row(results, NULL, measure, stream);
    fputs(json_is_true(json_object_get(results, "same_assignments"))
              ? "\nAll of these made the same assignments.\n"
              : "\nThe assignments differ.\n",
          stream);
    for (ckit_organisation each = 0; each <= CKIT_AS_LEADER; each++) {
        const char *name = ckit_organisation_name(each);

        write_remark(name, json_object_get(results, name), stream);
    }
    return whole;
}
