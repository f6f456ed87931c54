/* The measures that the table and the plots show. */
#include "results.h"

const struct measure measures[] = {
    {"messages", "Messages", false},
    {"between_hosts", "Between hosts", false},
    {"writes", "Writes", false},
    {"crossings", "Link crossings", false},
    {"bytes", "Bytes on links", false},
    {"channels", "Channels", false},
    {"busiest_load", "Busiest host's load", false},
    {"start_median", "Time to start, median", true},
    {"start_p99", "Time to start, 99th percentile", true},
    {"heartbeats", "Heartbeats, apart", false},
    {0},
};

const json_t *figures_of(const json_t *results, ckit_organisation organisation)
{
    const json_t *figures = json_object_get(results, ckit_organisation_name(organisation));

    return json_object_get(figures, "messages") ? figures : NULL;
}

static size_t write_grouped(char *text, size_t size, json_int_t count)
{
    size_t length = count >= 1000 ? write_grouped(text, size, count / 1000) : 0;

    return length +
           snprintf(text + length, size - length, length ? ",%03d" : "%d", (int)(count % 1000));
}

struct shown show(const json_t *figure, bool is_time)
{
    struct shown shown = {"-"};
    double seconds = json_number_value(figure);

    if (json_is_integer(figure))
        write_grouped(shown.text, sizeof shown.text, json_integer_value(figure));
    else if (is_time && json_is_real(figure))
        snprintf(shown.text, sizeof shown.text, seconds < 1 ? "%.1f ms" : "%.2f s",
                 seconds < 1 ? seconds * 1000 : seconds);
    return shown;
}
