/* Reading maps of both formats, and refusing bad ones. */
#include "data.h"
#include "scene.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define HEADER "2 100 100 0.5 0 0\n"
#define GRID "type octile\nheight 2\nwidth 3\nmap\n"

static size_t count_edges(const ckit_map *map)
{
    size_t ends = 0;
    double length_m;

    for (ckit_vertex vertex = 0; vertex < ckit_map_vertex_count(map); vertex++)
        for (size_t i = 0; ckit_map_neighbour(map, vertex, i, &length_m) != CKIT_NO_VERTEX; i++)
            ends++;
    return ends / 2;
}

static double first_length_m(const ckit_map *map, ckit_vertex vertex)
{
    double length_m = NAN;

    ckit_map_neighbour(map, vertex, 0, &length_m);
    return length_m;
}

static void assert_refused(const char *text, const char *expected)
{
    ckit_map_error error;
    char message[256];

    cr_assert_null(ckit_map_parse(text, strlen(text), &error), "accepted: %s", text);
    snprintf(message, sizeof message, "%u:%u: %s", error.line, error.column, error.message);
    cr_assert_eq(strncmp(message, expected, strlen(expected)), 0, "got: %s", message);
}

static ckit_map *load_public(const char *name)
{
    ckit_map_error error = {0};
    ckit_map *map = ckit_map_load(test_data(name), &error);

    cr_assert_not_null(map, "%s:%u:%u: %s", name, error.line, error.column, error.message);
    return map;
}

Test(map, the_public_maps_have_their_published_sizes)
{
    static const struct {
        const char *name;
        size_t vertices, edges;
    } graphs[] = {{"data/maps/1r5.graph", 12, 11},         {"data/maps/grid.graph", 25, 40},
                  {"data/maps/example.graph", 29, 34},     {"data/maps/cumberland.graph", 40, 44},
                  {"data/maps/DIAG_floor1.graph", 60, 63}, {"data/maps/broughton.graph", 163, 186}};
    ckit_map *map = load_public("data/maps/random-32-32-10.map");

    cr_assert_eq(ckit_map_vertex_count(map), 922);
    ckit_map_free(map);
    for (size_t i = 0; i < sizeof graphs / sizeof *graphs; i++) {
        map = load_public(graphs[i].name);
        cr_assert_eq(ckit_map_vertex_count(map), graphs[i].vertices);
        cr_assert_eq(count_edges(map), graphs[i].edges);
        ckit_map_free(map);
    }
}

Test(map, a_graph_is_scaled_and_offset_and_may_be_in_any_order)
{
    ckit_map *map = map_from("2 100 100 0.5 -1.25 3\n 1 -4 2 1 0 W 10\n 0 0 0 1 1 E 10\n");

    assert_near(ckit_map_position(map, 1).x_m, -3.25);
    assert_near(ckit_map_position(map, 1).y_m, 4);
    assert_near(first_length_m(map, 0), 5);
    ckit_map_free(map);
}

Test(map, each_direction_has_the_least_of_its_own_costs)
{
    ckit_map *map = map_from(HEADER "0 0 0 3 1 E 30 1 N 20 0 S 1\n1 8 0 1 0 W 8\n");

    cr_assert_eq(count_edges(map), 1);
    assert_near(first_length_m(map, 0), 10);
    assert_near(first_length_m(map, 1), 4);
    ckit_map_free(map);
}

Test(map, a_way_listed_from_one_end_goes_both_ways)
{
    ckit_map *map = map_from(HEADER "0 0 0 1 1 E 30\n1 8 0 0");

    assert_near(first_length_m(map, 1), 15);
    ckit_map_free(map);
}

Test(map, a_grid_numbers_its_open_cells_and_cuts_no_corner)
{
    ckit_map *map = map_from(GRID ".G@\nS..\n");
    double length_m;

    cr_assert_eq(ckit_map_vertex_count(map), 5);
    assert_near(ckit_map_position(map, 4).x_m, 2);
    assert_near(ckit_map_position(map, 4).y_m, 1);
    cr_assert_eq(ckit_map_neighbour(map, 0, 2, &length_m), 3);
    assert_near(length_m, sqrt(2));
    cr_assert_eq(ckit_map_neighbour(map, 4, 0, &length_m), 3);
    cr_assert_eq(ckit_map_neighbour(map, 4, 1, &length_m), CKIT_NO_VERTEX);
    ckit_map_free(map);
}

Test(map, a_byte_order_mark_and_crlf_change_nothing)
{
    ckit_map *graph = map_from("\xef\xbb\xbf"
                               "2 1 1 1 0 0\r\n0 0 0 1 1 E 3\r\n1 3 0 0");
    ckit_map *grid = map_from("\xef\xbb\xbftype octile\r\nheight 2\r\nwidth 1\r\nmap\r\n.\r\n.");

    assert_near(first_length_m(graph, 1), 3);
    assert_near(first_length_m(grid, 1), 1);
    assert_refused("\xef\xbb\xbf"
                   "2 x",
                   "1:3: ");
    assert_refused("2 1\r\n\r\n x", "3:2: ");
    ckit_map_free(graph);
    ckit_map_free(grid);
}

Test(map, a_mistake_in_a_graph_gets_its_place_and_cause)
{
    assert_refused(" \n", "1:1: the map is empty");
    assert_refused("\xff\xfe"
                   "2",
                   "1:1: the map is in UTF-16");
    assert_refused("2 9 9 0,5 0 0", "1:7: found '0,5', but expected the metres per pixel");
    assert_refused("2 9 9 0 0 0", "1:7: found '0', but expected the metres per pixel");
    assert_refused(HEADER "0 nan 0 0", "2:3: found 'nan', but expected the vertex's x");
    assert_refused(HEADER "0 0 0 1 2 E 5",
                   "2:9: found '2', but expected a neighbour's id, a whole number from 0 to 1");
    assert_refused(HEADER "0 0 0 1 1 5", "2:11: found '5', but expected a compass word");
    assert_refused(HEADER "0 0 0 1 1 E -5", "2:13: found '-5', but expected the cost");
    assert_refused(HEADER "0 0 0 0\n0 1 1 0", "3:1: vertex 0 is listed twice");
    assert_refused(HEADER "0 0 0 0\n1 1 1 0\n2", "4:1: found '2', but expected the end of the map");
    assert_refused(HEADER "0 0 0 0\n\n", "2:8: the map is cut off: expected the next vertex's id");
}

Test(map, a_mistake_in_a_grid_gets_its_place_and_cause)
{
    assert_refused("type hex", "1:6: found 'hex', but expected 'octile'");
    assert_refused(GRID "...\n.x.\n", "6:2: found 'x', but expected a cell");
    assert_refused(GRID "..\n...\n", "5:3: row 1 has 2 cells, but the map's width is 3");
    assert_refused(GRID "....\n...\n", "5:4: row 1 has 4 cells, but the map's width is 3");
    assert_refused(GRID "...\n", "5:4: the map is cut off: expected row 2 of 2");
    assert_refused(GRID "...\n..", "6:3: the map is cut off: expected 3 cells in row 2");
    assert_refused(GRID "...\n...\n...\n", "7:1: found '...', but expected the end of the map");
    assert_refused(GRID "@@@\nOTW\n", "4:1: every cell is blocked");
}

Test(map, an_error_quotes_no_terminal_escape)
{
    assert_refused("\x1b[2J", "1:1: found '\\x1b[2J'");
}

Test(map, a_map_cut_off_anywhere_is_refused)
{
    static const char *const texts[] = {HEADER "0 0 0 1 1 NE 10\n1 8 0 1 0 SW 9", GRID "...\n.@."};
    ckit_map_error error;

    for (size_t i = 0; i < 2; i++) {
        ckit_map_free(map_from(texts[i]));
        for (size_t size = 0; size < strlen(texts[i]); size++) {
            cr_assert_null(ckit_map_parse(texts[i], size, &error));
            cr_assert_gt(error.line, 0);
        }
    }
}

Test(map, sizes_past_the_limits_are_refused)
{
    ckit_map_error error;

    assert_refused("2097153 1 1 1 0 0", "1:1: found '2097153', but expected");
    assert_refused(HEADER "0 0 0 65", "2:7: found '65', but expected the neighbour count");
    assert_refused("type octile height 65536 width 65536", "1:32: 65536 by 65536 cells are more");
    cr_assert_null(ckit_map_load("/dev/zero", &error));
    cr_assert_str_eq(error.message, "the map is larger than the limit of 64 MiB");
}

Test(map, a_file_that_cannot_be_read_gives_the_reason)
{
    ckit_map_error error;

    cr_assert_null(ckit_map_load(SOURCE_DIR "/no such map", &error));
    cr_assert_eq(error.system_error, ENOENT);
    cr_assert_null(ckit_map_load(SOURCE_DIR, &error));
    cr_assert_eq(error.system_error, EISDIR);
    cr_assert_eq(error.line, 0);
}
