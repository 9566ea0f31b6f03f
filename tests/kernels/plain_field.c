#include "plain_field.h"

#include <math.h>

#include "grid/array/view.h"
#include "support.h"

typedef struct reached_place {
    size_t place;
    plain_cell cell;
} reached_place;

static double joined(fw_metric metric, double before, double size, double steps) {
    if (metric == FW_EUCLIDEAN) {
        return before + size * size * (steps * steps);
    }
    return metric == FW_TAXICAB ? before + size * steps : fmax(before, size * steps);
}

static void solve_line(const fw_distance_options *options, double size, plain_cell *cells,
                       size_t step, size_t length, reached_place *reached) {
    size_t count = 0;
    for (size_t at = 0; at < length; at++) {
        reached[count] = (reached_place){at, cells[at * step]};
        count += cells[at * step].distance < INFINITY;
    }
    for (size_t at = 0; at < length; at++) {
        plain_cell *best = &cells[at * step];
        for (const reached_place *other = reached; other < reached + count; other++) {
            size_t steps = FW_MAX(at, other->place) - FW_MIN(at, other->place);
            steps = options->wrap ? FW_MIN(steps, length - steps) : steps;
            double made = joined(options->metric, other->cell.distance, size, (double)steps);
            if (made < best->distance ||
                (made == best->distance && other->cell.nearest < best->nearest)) {
                *best = (plain_cell){made, other->cell.nearest};
            }
        }
    }
}

static void solve_axes(const fw_array *grid, const fw_distance_options *options, bool even,
                       plain_cell *field) {
    size_t count = fw_cell_count(grid);
    reached_place *reached = malloc(count * sizeof *reached);
    REQUIRE(reached);
    for (size_t axis = 0, step = count; axis < grid->dims; axis++) {
        size_t length = grid->shape[axis];
        step /= length;
        for (size_t line = 0; line < count / length; line++) {
            solve_line(options, even ? 1 : options->spacing[axis],
                       field + line / step * step * length + line % step, step, length, reached);
        }
    }
    free(reached);
}

static uint8_t label_of(const fw_distance_options *options, uint8_t cell) {
    return options->labels ? cell : cell != 0;
}

static double finished(const fw_distance_options *options, double scale, double value) {
    value = options->squared                  ? value * (scale * scale)
            : options->metric == FW_EUCLIDEAN ? sqrt(value) * scale
                                              : value * scale;
    return options->max_distance && value > *options->max_distance ? INFINITY : value;
}

plain_cell *plain_field(const uint8_t *cells, const fw_array *grid,
                        const fw_distance_options *options) {
    size_t count = fw_cell_count(grid);
    plain_cell *field = calloc(count, sizeof *field);
    plain_cell *work = calloc(count, sizeof *work);
    REQUIRE(field && work);
    bool even = true;
    for (size_t axis = 0; options->spacing && axis < grid->dims; axis++) {
        even &= options->spacing[axis] == options->spacing[0];
    }
    double scale = options->spacing && even ? options->spacing[0] : 1;
    for (size_t at = 0; at < count; at++) {
        field[at].nearest = at;
    }
    for (int label = !options->signed_distance; label <= 1 + options->labels; label++) {
        for (size_t at = 0; at < count; at++) {
            work[at] = (plain_cell){label_of(options, cells[at]) == label ? INFINITY : 0, at};
        }
        solve_axes(grid, options, even, work);
        for (size_t at = 0; at < count; at++) {
            if (label_of(options, cells[at]) == label) {
                double distance = finished(options, scale, work[at].distance);
                field[at] = (plain_cell){label ? distance : -distance, work[at].nearest};
            }
        }
    }
    free(work);
    return field;
}
