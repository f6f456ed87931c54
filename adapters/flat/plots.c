/* The results as one SVG picture: a small bar chart for each measure, each from zero. */
#include "results.h"

enum {
    COLUMNS = 2,
    PANEL_WIDTH = 400,
    PANEL_HEIGHT = 130,
    MARGIN = 20,
    LABEL_WIDTH = 90,
    LONGEST_BAR = 210,
    ROW_HEIGHT = 22,
};

/* From Okabe and Ito's palette, which colour-blind readers can tell apart. */
static const char *const colours[ORGANISATIONS] = {"#0072b2", "#56b4e9", "#d55e00", "#e69f00"};

static void write_panel(const json_t *results, const struct measure *measure, FILE *stream)
{
    double largest = 0;
    int y = 0;

    for (ckit_organisation each = 0; each <= CKIT_AS_LEADER; each++) {
        double value = json_number_value(json_object_get(figures_of(results, each), measure->key));

        largest = value > largest ? value : largest;
    }
    fprintf(stream, "<text font-weight='bold'>%s</text>\n", measure->title);
    for (ckit_organisation each = 0; each <= CKIT_AS_LEADER; each++) {
        const json_t *figure = json_object_get(figures_of(results, each), measure->key);
        int length = largest > 0 ? (int)(LONGEST_BAR * json_number_value(figure) / largest) : 0;

        if (!figure)
            continue;
        y += ROW_HEIGHT;
        fprintf(stream,
                "<text y='%d'>%s</text><rect x='%d' y='%d' width='%d' height='16' fill='%s'/>"
                "<text x='%d' y='%d'>%s</text>\n",
                y, ckit_organisation_name(each), LABEL_WIDTH, y - 13, length + 1, colours[each],
                LABEL_WIDTH + length + 6, y, show(figure, measure->is_time).text);
    }
}

void write_plots(const json_t *results, FILE *stream)
{
    int count = 0;

    while (measures[count].key)
        count++;
    fprintf(stream,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
            "font-family='sans-serif' font-size='13'>\n"
            "<title>A hierarchy against flat teams; shorter is better</title>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n",
            COLUMNS * PANEL_WIDTH + MARGIN,
            (count + COLUMNS - 1) / COLUMNS * PANEL_HEIGHT + MARGIN);
    for (int i = 0; i < count; i++) {
        fprintf(stream, "<g transform='translate(%d %d)'>\n", MARGIN + i % COLUMNS * PANEL_WIDTH,
                2 * MARGIN + i / COLUMNS * PANEL_HEIGHT);
        write_panel(results, &measures[i], stream);
        fputs("</g>\n", stream);
    }
    fputs("</svg>\n", stream);
}
