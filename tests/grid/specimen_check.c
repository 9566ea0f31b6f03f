/* The definition of a distance field, written out. */
#include <math.h>

#include "grid/array/view.h"
#include "specimen.h"
#include "support.h"

typedef struct fact {
    double value;
    bool source;
    size_t place[5];
} fact;

static bool is_picked(const fw_distance_options *options, double value) {
    const fw_selection *sources = &options->sources;
    if (sources->pick == FW_PICK_VALUES) {
        return value == sources->values[0] || value == sources->values[1];
    }
    if (sources->pick > FW_PICK_VALUES) {
        double bound = *sources->values;
        return (bool[]){value<bound, value <= bound, value> bound,
                        value >= bound}[sources->pick - FW_PICK_BELOW];
    }
    if (sources->pick == FW_PICK_DEFAULT) {
        return value == 0 && options->from_count == 0;
    }
    return sources->pick != FW_PICK_NONE && (value == 0) == (sources->pick == FW_PICK_ZERO);
}

static bool has_no_data(const specimen *made, const fact *cell) {
    return made->options.no_data && cell->value == *made->options.no_data;
}

static fact *gather_facts(const specimen *made) {
    const fw_array *grid = &made->grid.array;
    fact *facts = calloc(made->cells, sizeof *facts);
    REQUIRE(facts && grid->dims <= FW_COUNT_OF(facts->place));
    for (size_t index = 0; index < made->cells; index++) {
        fact *cell = &facts[index];
        cell->value = cell_at(grid, index);
        cell->source = is_picked(&made->options, cell->value) && !has_no_data(made, cell);
        fw_cell_coordinates(grid, index, cell->place);
    }
    for (size_t at = 0; at < made->options.from_count; at++) {
        facts[fw_cell_index(grid, made->options.from + at * grid->dims)].source = true;
    }
    return facts;
}

/* Steps along every axis that is still unfinished. */
static double octile_length(const double *offsets, const double *sizes, size_t dims) {
    double length = 0;
    for (double taken = 0;;) {
        double until = INFINITY;
        double squares = 0;
        for (size_t axis = 0; axis < dims; axis++) {
            if (offsets[axis] > taken) {
                until = FW_MIN(until, offsets[axis]);
                squares += sizes[axis] * sizes[axis];
            }
        }
        if (squares == 0) {
            return length;
        }
        length += (until - taken) * sqrt(squares);
        taken = until;
    }
}

static bool is_measured(const fw_distance_options *options, size_t axis) {
    bool listed = options->axis_count == 0;
    for (size_t at = 0; at < options->axis_count; at++) {
        listed |= options->axes[at] == axis;
    }
    return listed;
}

static double length_between(const specimen *made, const fact *one, const fact *other) {
    const fw_distance_options *options = &made->options;
    const fw_array *grid = &made->grid.array;
    double offsets[FW_MAX_DIMS];
    double sizes[FW_MAX_DIMS];
    double sum = 0;
    double most = 0;
    double squares = 0;
    for (size_t axis = 0; axis < grid->dims; axis++) {
        double offset = fabs((double)one->place[axis] - (double)other->place[axis]);
        if (offset > 0 && !is_measured(options, axis)) {
            return INFINITY;
        }
        offsets[axis] = options->wrap ? FW_MIN(offset, grid->shape[axis] - offset) : offset;
        sizes[axis] = options->spacing ? options->spacing[axis] : 1;
        double part = offsets[axis] * sizes[axis];
        sum += part;
        most = FW_MAX(most, part);
        squares += part * part;
    }
    if (options->metric == FW_OCTILE) {
        return octile_length(offsets, sizes, grid->dims);
    }
    if (options->metric == FW_EUCLIDEAN) {
        return options->squared ? squares : sqrt(squares);
    }
    return options->metric == FW_TAXICAB ? sum : most;
}

static bool measures_to(const fw_distance_options *options, const fact *cell, const fact *other) {
    if (cell->source && !options->signed_distance) {
        return cell == other;
    }
    return options->labels ? other->value != cell->value : other->source != cell->source;
}

static double length_to_border(const specimen *made, const fact *cell) {
    const fw_distance_options *options = &made->options;
    const fw_array *grid = &made->grid.array;
    double least = INFINITY;
    if (!options->border || has_no_data(made, cell) || (cell->source && !options->labels)) {
        return least;
    }
    for (size_t side = 0; side < 2 * grid->dims; side++) {
        fact own = *cell;
        fact outside = *cell;
        own.place[side / 2]++; /* so that the cell before the first has a place */
        outside.place[side / 2] = side % 2 ? grid->shape[side / 2] + 1 : 0;
        least = fmin(least, length_between(made, &own, &outside));
    }
    return options->max_distance && least > *options->max_distance ? INFINITY : least;
}

static void check_cell(const specimen *made, const fact *facts, size_t index) {
    const fw_distance_options *options = &made->options;
    const fact *cell = &facts[index];
    double best = length_to_border(made, cell);
    double nearest = INFINITY;
    for (size_t other = 0; other < made->cells && !has_no_data(made, cell); other++) {
        if (measures_to(options, cell, &facts[other])) {
            double length = length_between(made, cell, &facts[other]);
            if (length * (1 + 1e-14) < best &&
                (!options->max_distance || length <= *options->max_distance)) {
                best = length;
                nearest = (double)other;
            }
        }
    }
    best = cell->source && !has_no_data(made, cell) ? -best : best;
    double found = made->distances.array.data ? reached_at(&made->distances.array, index) : best;
    double value = facts[nearest < INFINITY ? (size_t)nearest : index].value;
    bool single = made->distances.array.type == FW_F32 && made->distances.array.data;
    bool rounded =
        options->metric == FW_OCTILE || (options->metric == FW_EUCLIDEAN && options->spacing);
    double slack = rounded && isfinite(best) ? fabs(best) * (single ? 1e-7 : 1e-12) : 0;
    best = single ? (float)best : best;
    if (!(found == best || fabs(found - best) <= slack) ||
        (options->nearest && reached_at(options->nearest, index) != nearest) ||
        (options->nearest_value && cell_at(options->nearest_value, index) != value)) {
        fprintf(stderr, "cell %zu of %zu in %zu dimensions, metric %d: %.17g, not %.17g to %g\n",
                index, made->cells, made->grid.array.dims, (int)options->metric, found, best,
                nearest);
        abort();
    }
}

void specimen_check(const specimen *made, size_t samples) {
    fact *facts = gather_facts(made);
    for (size_t at = 0; at < (samples ? samples : made->cells); at++) {
        check_cell(made, facts, samples ? random_below(made->cells) : at);
    }
    free(facts);
}
