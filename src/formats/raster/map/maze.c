/* Reads a maze drawn as text, one character to a cell. */
#include <string.h>

#include "base/utf8.h"
#include "formats/raster/map/drawing.h"

/* Whether every other character is a separator, or else a space if those count. */
static bool alternates(const fw_drawing *maze, bool spaces) {
    for (size_t row = 0; row < maze->rows; row++) {
        bool between = false;
        for (const char *at = maze->lines[row]; *at; between = !between) {
            fw_symbol found = fw_next_symbol(maze->walls, &at);
            if (between && found != FW_SYMBOL_SEPARATOR && !(found == FW_SYMBOL_SPACE && spaces)) {
                return false;
            }
        }
    }
    return true;
}

/* 2 if every other character only parts the cells, as in "S . #" and "S,.,#". Where the floor is
 * not dotted, spaces may be floor instead, and are read so unless the caller says otherwise. */
static fw_status find_pitch(const fw_grid_input *in, const fw_drawing *maze, fw_raster *raster) {
    char separator = in->options->file.separator;
    raster->maze.pitch = alternates(maze, maze->dotted || separator == ' ') ? 2 : 1;
    if (raster->maze.pitch == 1 && !separator && maze->rows > 1 && alternates(maze, true)) {
        return fw_add_note(in->pool, &raster->notes,
                           "every other column is blank, and is read as open cells; if the spaces "
                           "only part the cells, give --separator space");
    }
    return FW_OK;
}

static fw_status find_width(const fw_drawing *maze, size_t pitch, size_t *width) {
    *width = 0;
    for (size_t row = 0; row < maze->rows; row++) {
        size_t cells = (fw_utf8_length(maze->lines[row]) + pitch - 1) / pitch;
        if (row > 0 && cells != *width && !maze->ragged) {
            return FW_TEXT_FAIL_AT(maze->text, maze->numbers[row],
                                   "this row has %zu cells, but the first has %zu; make the "
                                   "rows equally long",
                                   cells, *width);
        }
        if (row > 0 && maze->ragged && maze->numbers[row] > maze->numbers[row - 1] + 1) {
            return FW_TEXT_FAIL_AT(
                maze->text, maze->numbers[row] - 1,
                "this blank line may be a row of floor; remove it, or fill it with dots");
        }
        *width = FW_MAX(*width, cells);
    }
    return *width ? FW_OK : FW_TEXT_FAIL(maze->text, "there are no rows of cells");
}

/* The starts or the goals that have been seen, as small letters and as capitals. */
typedef struct maze_marks {
    size_t count[2];
    size_t *cells[2];
    char letter;  /* the last */
    char capital; /* the last of those */
    bool mixed;   /* the capitals differ */
} maze_marks;

typedef struct maze_reader {
    fw_drawing drawing;
    maze_marks starts;
    maze_marks goals;
} maze_reader;

/* An E beside a G may be an entrance or an enemy, so several goals must have one letter. */
static fw_status add_mark(fw_pool *pool, maze_reader *self, fw_symbol found, char letter,
                          const size_t cell[2]) {
    maze_marks *marks = found == FW_SYMBOL_START ? &self->starts : &self->goals;
    bool capital = letter < 'a';
    bool second = !self->drawing.walls && marks->count[0] + marks->count[1] > 0;
    if (second && found == FW_SYMBOL_START) {
        return FW_TEXT_FAIL(self->drawing.text, "this is a second start; a maze has at most one");
    }
    if (second && letter != marks->letter) {
        return FW_TEXT_FAIL(self->drawing.text,
                            "this is a second goal, with another letter; draw each as G");
    }
    marks->mixed |= capital && marks->count[1] > 0 && letter != marks->capital;
    marks->letter = letter;
    marks->capital = (char)(capital ? letter : marks->capital);
    size_t count = ++marks->count[capital];
    FW_TRY(FW_RESERVE(pool, marks->cells[capital], 2 * count));
    memcpy(marks->cells[capital] + 2 * (count - 1), cell, 2 * sizeof *cell);
    return FW_OK;
}

/* Among named walls the letters may be terrain. A capital then outranks small letters, and a mark
 * that is drawn twice is no end, unless it is a G. */
static fw_status choose_ends(fw_pool *pool, const maze_reader *self, const maze_marks *marks,
                             fw_notes *notes, const size_t **cells, size_t *count) {
    bool capital = marks->count[1] > 0;
    bool several = !self->drawing.walls || (marks->capital == 'G' && !marks->mixed);
    *cells = marks->cells[capital];
    *count = several || marks->count[capital] == 1 ? marks->count[capital] : 0;
    if (*count == 0 && capital) {
        return fw_add_note(pool, notes, "%zu cells have the %s's letter, so none is taken for it",
                           marks->count[1], marks == &self->starts ? "start" : "goal");
    }
    return FW_OK;
}

static fw_status read_row(fw_pool *pool, maze_reader *self, size_t row, fw_raster *raster) {
    const fw_drawing *drawn = &self->drawing;
    bool blank_is_wall = drawn->walls && strchr(drawn->walls, ' ');
    char *cells = memset(fw_row_at(&raster->cells, row), blank_is_wall, raster->cells.shape[1]);
    size_t pitch = raster->maze.pitch;
    const char *at = drawn->lines[row];
    for (size_t place = 0; *at; place++) {
        const char *start = at;
        fw_symbol found = fw_next_symbol(drawn->walls, &at);
        if (place % pitch) {
            continue;
        }
        if (!drawn->walls && (found == FW_SYMBOL_UNKNOWN || found == FW_SYMBOL_SEPARATOR)) {
            return FW_TEXT_FAIL(drawn->text,
                                "'%.*s' is no part of a maze; draw it with # . S and G, or name "
                                "the walls' symbols with --walls",
                                (int)(at - start), start);
        }
        if (found == FW_SYMBOL_START || found == FW_SYMBOL_GOAL) {
            FW_TRY(add_mark(pool, self, found, *start, (size_t[]){row, place / pitch}));
        }
        cells[place / pitch] = (char)(found == FW_SYMBOL_WALL);
    }
    return fw_poll(drawn->text->context, NULL, 0, 0);
}

static bool has_wall(const fw_raster *raster) {
    return memchr(raster->cells.data, 1, fw_cell_count(&raster->cells)) != NULL;
}

/* A star is open, since it is how a route is printed; but many people draw walls with it. */
static fw_status check_walls(fw_pool *pool, const fw_drawing *maze, fw_raster *raster) {
    if (!has_wall(raster)) {
        return fw_add_note(
            pool, &raster->notes,
            "the maze has no wall; name the symbols that draw them, as in --walls '*'");
    }
    const char *top = maze->lines[0];
    if (!maze->walls && strstr(top, "***") && top[strspn(top, "* ")] == '\0') {
        return fw_add_note(pool, &raster->notes,
                           "* is read as open; if it draws walls, name all their symbols, as in "
                           "--walls '*,#'");
    }
    return FW_OK;
}

static fw_status read_with(const fw_grid_input *in, const char *walls, fw_raster *raster) {
    maze_reader self = {.drawing = {.text = in->text, .walls = walls}};
    const fw_drawing *drawn = &self.drawing;
    fw_maze *maze = &raster->maze;
    FW_TRY(fw_cut_drawing(in, &self.drawing, &raster->notes));
    raster->kind = FW_GRID_MAZE;
    *maze = (fw_maze){.lines = (const char **)drawn->lines, .walls = walls};
    FW_TRY(find_pitch(in, drawn, raster));
    size_t shape[2] = {drawn->rows};
    FW_TRY(find_width(drawn, maze->pitch, &shape[1]));
    FW_TRY(fw_new_cells(in->pool, FW_U8, 2, shape, &raster->cells));
    for (size_t row = 0; row < drawn->rows; row++) {
        in->text->line = drawn->numbers[row];
        FW_TRY(read_row(in->pool, &self, row, raster));
    }
    const size_t *start;
    size_t starts;
    FW_TRY(choose_ends(in->pool, &self, &self.starts, &raster->notes, &start, &starts));
    FW_TRY(
        choose_ends(in->pool, &self, &self.goals, &raster->notes, &maze->goals, &maze->goal_count));
    maze->has_start = starts > 0;
    if (maze->has_start) {
        memcpy(maze->start, start, sizeof maze->start);
    }
    return check_walls(in->pool, drawn, raster);
}

fw_status fw_read_maze(const fw_grid_input *in, fw_raster *raster) {
    const char *walls = in->options->file.walls;
    if (!in->options->usual_walls_first || !fw_is_maze(in->text->rest)) {
        return read_with(in, walls, raster);
    }
    if (!fw_draws_walls(walls, in->text->rest)) {
        return read_with(in, NULL, raster);
    }
    fw_text copy = *in->text; /* reading cuts the text up */
    fw_raster usual = *raster;
    FW_TRY(fw_copy_text(in->pool, copy.rest, strlen(copy.rest), &copy.rest));
    fw_status status =
        read_with(&(fw_grid_input){in->pool, in->options, .text = &copy}, NULL, &usual);
    if (status == FW_ERROR_ARGUMENT) {
        FW_TRY(read_with(in, walls, raster));
        return has_wall(raster) ? FW_OK : status; /* the symbols were only in a title */
    }
    *raster = usual;
    return status;
}
