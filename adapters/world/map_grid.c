/* Reads a grid in the format of Sturtevant's Moving AI benchmarks: `type octile`, `height H`,
 * `width W`, `map`, and then a character for each cell. Cells are a metre wide. A diagonal step is
 * allowed where it cuts no corner. */
#include "map.h"
#include "map_text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct grid {
    struct map_text *text;
    uint32_t height, width;
    ckit_vertex *cells; /* by row and column; CKIT_NO_VERTEX where blocked */
    uint32_t open_count;
};

static bool read_keyword(struct map_text *text, const char *keyword)
{
    map_text_next(text);
    return map_text_is(text, keyword) || map_text_expected(text, "'%s'", keyword);
}

static bool read_header(struct grid *grid)
{
    struct map_text *text = grid->text;

    if (!read_keyword(text, "octile") || !read_keyword(text, "height") ||
        !map_text_whole(text, "the height", 1, CKIT_MAX_MAP_VERTICES, &grid->height) ||
        !read_keyword(text, "width") ||
        !map_text_whole(text, "the width", 1, CKIT_MAX_MAP_VERTICES, &grid->width))
        return false;
    if ((uint64_t)grid->height * grid->width > CKIT_MAX_MAP_VERTICES)
        return map_text_fail(text, "%u by %u cells are more than the limit of %d", grid->height,
                             grid->width, CKIT_MAX_MAP_VERTICES);
    return read_keyword(text, "map");
}

static bool read_cell(struct grid *grid, const char *at, ckit_vertex *cell)
{
    if (*at && strchr(".GS", *at)) {
        *cell = grid->open_count++;
        return true;
    }
    if (*at && strchr("@OTW", *at)) {
        *cell = CKIT_NO_VERTEX;
        return true;
    }
    grid->text->word = at;
    grid->text->next = at + 1;
    return map_text_expected(grid->text, "a cell: one of . G S (open) or @ O T W (blocked)");
}

static bool read_row(struct grid *grid, uint32_t row)
{
    struct map_text *text = grid->text;

    if (!map_text_next(text))
        return map_text_expected(text, "row %u of %u", row + 1, grid->height);

    size_t size = (size_t)(text->next - text->word);

    for (size_t column = 0; column < size && column < grid->width; column++)
        if (!read_cell(grid, text->word + column, &grid->cells[row * grid->width + column]))
            return false;
    if (size == grid->width)
        return true;
    text->word += size < grid->width ? size : grid->width;
    if (text->word == text->end)
        return map_text_expected(text, "%u cells in row %u", grid->width, row + 1);
    return map_text_fail(text, "row %u has %zu cells, but the map's width is %u", row + 1, size,
                         grid->width);
}

static bool read_rows(struct grid *grid)
{
    struct map_text header = *grid->text;

    grid->cells = calloc((size_t)grid->height * grid->width, sizeof *grid->cells);
    if (!grid->cells)
        return map_system_error(grid->text->error, ENOMEM);
    for (uint32_t row = 0; row < grid->height; row++)
        if (!read_row(grid, row))
            return false;
    if (map_text_next(grid->text))
        return map_text_expected(grid->text, "the end of the map, whose height is %u",
                                 grid->height);
    return grid->open_count > 0 ||
           map_text_fail(&header, "every cell is blocked: a map needs an open one, such as '.'");
}

static ckit_vertex cell_at(const struct grid *grid, long row, long column)
{
    if (row < 0 || row >= (long)grid->height || column < 0 || column >= (long)grid->width)
        return CKIT_NO_VERTEX;
    return grid->cells[row * grid->width + column];
}

/* Writes an open cell's edges, and returns how many. */
static uint32_t link_cell(const struct grid *grid, long row, long column, struct edge *edges)
{
    uint32_t count = 0;

    for (int down = -1; down <= 1; down++) {
        for (int right = -1; right <= 1; right++) {
            ckit_vertex to = cell_at(grid, row + down, column + right);

            if ((down || right) && to != CKIT_NO_VERTEX &&
                cell_at(grid, row + down, column) != CKIT_NO_VERTEX &&
                cell_at(grid, row, column + right) != CKIT_NO_VERTEX)
                edges[count++] = (struct edge){to, down && right ? sqrtf(2) : 1};
        }
    }
    return count;
}

static ckit_map *assemble(const struct grid *grid)
{
    ckit_map *map = map_allocate(grid->open_count, (size_t)8 * grid->open_count);
    uint32_t edge_count = 0;

    if (!map) {
        map_system_error(grid->text->error, ENOMEM);
        return NULL;
    }
    map->is_grid = true;
    for (uint32_t row = 0; row < grid->height; row++) {
        for (uint32_t column = 0; column < grid->width; column++) {
            ckit_vertex vertex = cell_at(grid, row, column);

            if (vertex == CKIT_NO_VERTEX)
                continue;
            edge_count += link_cell(grid, row, column, map->edges + edge_count);
            map->first_edge[vertex + 1] = edge_count;
            map->positions[vertex] = (ckit_point){column, row};
        }
    }
    return map;
}

ckit_map *map_read_grid(struct map_text *text)
{
    struct grid grid = {.text = text};
    ckit_map *map = read_header(&grid) && read_rows(&grid) ? assemble(&grid) : NULL;

    free(grid.cells);
    return map;
}
