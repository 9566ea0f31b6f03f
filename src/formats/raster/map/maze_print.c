/* Prints a maze as it was drawn, with a route. */
#include <string.h>

#include "base/bits.h"
#include "base/utf8.h"
#include "formats/raster/cells.h"
#include "formats/raster/raster.h"

/* A star, unless walls are drawn with it. */
static char route_mark(const fw_maze *maze) {
    static const char MARKS[] = "*o+~";
    return MARKS[maze->walls ? FW_MIN(strspn(MARKS, maze->walls), strlen(MARKS) - 1) : 0];
}

static void unmark(const fw_raster *maze, const size_t *cells, size_t count, uint64_t *passed) {
    for (size_t at = 0; at < count; at++) {
        fw_bit_clear(passed, fw_cell_index(&maze->cells, cells + 2 * at));
    }
}

static void print_row(FILE *stream, const fw_raster *raster, size_t row, const uint64_t *route) {
    const fw_maze *maze = &raster->maze;
    size_t width = raster->cells.shape[1];
    char mark = route_mark(maze);
    const char *at = maze->lines[row];
    for (size_t place = 0; place <= (width - 1) * maze->pitch; place++) {
        const char *symbol = *at ? at : " ";
        size_t size = fw_utf8_decode(symbol, &(uint32_t){0});
        size_t column = place / maze->pitch;
        at += *at ? size : 0;
        if (place % maze->pitch == 0 && fw_bit(route, row * width + column)) {
            fputc(mark, stream);
        } else if (*symbol == mark) { /* of an earlier route */
            fputc('.', stream);
        } else {
            fwrite(symbol, 1, size, stream);
        }
    }
    fputc('\n', stream);
}

fw_status fw_print_maze(fw_pool *pool, FILE *stream, const fw_raster *maze, const size_t *route,
                        size_t count) {
    uint64_t *passed;
    FW_TRY(FW_NEW_ZEROED(pool, passed, fw_bits_words(fw_cell_count(&maze->cells))));
    for (size_t step = 0; step < count; step++) {
        fw_bit_set(passed, fw_cell_index(&maze->cells, route + 2 * step));
    }
    unmark(maze, maze->maze.start, maze->maze.has_start, passed);
    unmark(maze, maze->maze.goals, maze->maze.goal_count, passed);
    for (size_t row = 0; row < maze->cells.shape[0]; row++) {
        print_row(stream, maze, row, passed);
        FW_TRY(fw_poll(pool->context, NULL, 0, 0));
    }
    fw_free(pool, passed);
    return FW_OK;
}
