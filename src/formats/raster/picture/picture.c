#include "formats/raster/picture/picture.h"

#include <math.h>
#include <string.h>

#include "formats/raster/format.h"
#include "formats/raster/picture/legend.h"
#include "formats/raster/picture/regions.h"
#include "grid/array/select.h"

enum {
    WANTED_SIDE = 960, /* pixels, for a grid that is enlarged */
    LARGEST_CELL = 48,
    FEW_SOURCES = 64, /* so many get a mark that is seen at any size */
    BACKGROUND_SHARE =
        10 /* sources that fill this part of the grid, and so many cells, are plain */
};

/* In pixels from the top left corner. */
typedef struct pixel_point {
    double y;
    double x;
} pixel_point;

typedef struct canvas {
    const fw_picture *picture;
    uint8_t *pixels;
    size_t height;
    size_t width;
    size_t rows; /* of one plane */
    size_t columns;
    size_t across; /* planes side by side */
    size_t scale;  /* pixels along a cell */
    double unreached;
    double least;
    double most;
    uint8_t *hues; /* by cell, with regions */
    size_t sources;
    bool background; /* is what they are */
    pixel_point source_at[FEW_SOURCES];
} canvas;

static size_t clamp(double place, size_t limit) {
    return (size_t)fmin(fmax(place, 0), (double)limit);
}

/* Colours all within `radius` of the line between two points; a disc if they are the same. */
static void draw_stroke(canvas *self, pixel_point from, pixel_point to, double radius,
                        uint8_t colour) {
    pixel_point line = {to.y - from.y, to.x - from.x};
    double square = fmax(line.y * line.y + line.x * line.x, 1e-9);
    size_t left = clamp(fmin(from.x, to.x) - radius, self->width);
    size_t right = clamp(fmax(from.x, to.x) + radius + 1, self->width);
    size_t bottom = clamp(fmax(from.y, to.y) + radius + 1, self->height);
    for (size_t y = clamp(fmin(from.y, to.y) - radius, self->height); y < bottom; y++) {
        for (size_t x = left; x < right; x++) {
            pixel_point offset = {(double)y + 0.5 - from.y, (double)x + 0.5 - from.x};
            double along = fmin(fmax((offset.y * line.y + offset.x * line.x) / square, 0), 1);
            if (hypot(offset.y - along * line.y, offset.x - along * line.x) <= radius) {
                self->pixels[y * self->width + x] = colour;
            }
        }
    }
}

fw_status fw_picture_check_output(fw_context *context, const char *path) {
    if (fw_format_of_path(path) != fw_format_of_path(".png")) {
        return FW_REFUSE(context, "%s: a picture is PNG; end its name in .png", path);
    }
    return fw_raster_check_output(context, path, 2);
}

static void lay_out(canvas *self) {
    const fw_array *grid = self->picture->grid;
    self->rows = fw_plane_height(grid);
    self->columns = fw_row_length(grid);
    size_t planes = fw_shape_cells(FW_MAX(grid->dims, 2) - 2, grid->shape);
    double square = sqrt((double)planes * (double)(self->rows + 1) / (double)(self->columns + 1));
    self->across = FW_MIN((size_t)ceil(square), planes);
    size_t height = (planes + self->across - 1) / self->across * (self->rows + 1) - 1;
    size_t width = self->across * (self->columns + 1) - 1;
    self->scale = FW_MIN(FW_MAX(WANTED_SIDE / FW_MAX(height, width), 1), LARGEST_CELL);
    self->height = height * self->scale;
    self->width = width * self->scale;
}

/* `row` runs over all planes. */
static pixel_point centre_of(const canvas *self, size_t row, size_t column) {
    size_t plane = row / self->rows;
    size_t y = plane / self->across * (self->rows + 1) + row % self->rows;
    size_t x = plane % self->across * (self->columns + 1) + column;
    return (pixel_point){((double)y + 0.5) * (double)self->scale,
                         ((double)x + 0.5) * (double)self->scale};
}

/* NaN where there is nothing to colour. */
static double value_at(const canvas *self, const char *row, size_t column) {
    const fw_picture *picture = self->picture;
    double value = row ? fw_load_in_row(picture->field, row, column) : NAN;
    return isinf(value) || value == self->unreached ? NAN : value;
}

static fw_status find_range_and_sources(fw_context *context, canvas *self) {
    const fw_picture *picture = self->picture;
    self->least = INFINITY;
    self->most = -INFINITY;
    self->unreached = !picture->heights  ? fw_unreached_value(picture->field->type)
                      : picture->no_data ? *picture->no_data
                                         : NAN;
    self->unreached = picture->field->type == FW_F32 ? (float)self->unreached : self->unreached;
    for (size_t row = 0; row < fw_row_count(picture->field); row++) {
        const char *first = fw_row_at(picture->field, row);
        for (size_t column = 0; column < self->columns; column++) {
            double value = value_at(self, first, column);
            self->least = value < self->least ? value : self->least;
            self->most = value > self->most ? value : self->most;
            if (value == 0 && !picture->heights && self->sources++ < FEW_SOURCES) {
                self->source_at[self->sources - 1] = centre_of(self, row, column);
            }
        }
        FW_TRY(fw_poll(context, NULL, 0, 0));
    }
    self->background =
        self->sources >= FW_MAX(fw_cell_count(picture->field) / BACKGROUND_SHARE, BACKGROUND_SHARE);
    return FW_OK;
}

/* A value's place in the colour map; with regions, among the shades of the first hue. */
static uint8_t shade_of(const void *user, double value) {
    const canvas *self = user;
    double range = self->most / 2 - self->least / 2; /* halves cannot overflow */
    double fraction = range > 0 ? fmin(fmax((value / 2 - self->least / 2) / range, 0), 1) : 0;
    if (!self->picture->heights && self->least < 0) { /* a step in the shade shows the border */
        fraction = 0.8 * fraction + 0.2 * (value > 0);
    }
    return (uint8_t)(FW_COLOUR_RAMP + 0.5 +
                     (self->hues ? 1 + fraction * (FW_SHADES - 2)
                                 : fraction * (FW_COLOURS - 1 - FW_COLOUR_RAMP)));
}

static bool marks_sources(const canvas *self) {
    return self->sources <= FEW_SOURCES && !self->background;
}

static uint8_t colour_of(const canvas *self, double value, size_t cell) {
    if (isnan(value)) {
        return FW_COLOUR_FLOOR;
    }
    if (self->hues) {
        return (uint8_t)((value == 0 ? FW_COLOUR_RAMP : shade_of(self, value)) +
                         self->hues[cell] * FW_SHADES);
    }
    if (value == 0 && !marks_sources(self)) {
        return self->background ? FW_COLOUR_BACKGROUND : FW_COLOUR_SOURCE;
    }
    return shade_of(self, value);
}

static void paint_row(canvas *self, size_t row, const uint64_t *walls) {
    pixel_point centre = centre_of(self, row, 0);
    size_t scale = self->scale;
    uint8_t *out = self->pixels + ((size_t)centre.y - scale / 2) * self->width +
                   ((size_t)centre.x - scale / 2);
    const char *first = self->picture->field ? fw_row_at(self->picture->field, row) : NULL;
    for (size_t column = 0; column < self->columns; column++) {
        uint8_t colour = fw_bit(walls, column) ? FW_COLOUR_WALL
                                               : colour_of(self, value_at(self, first, column),
                                                           row * self->columns + column);
        memset(out + column * scale, colour, scale);
    }
    for (size_t copy = 1; copy < scale; copy++) {
        memcpy(out + copy * self->width, out, self->columns * scale);
    }
}

static fw_status paint_cells(fw_pool *pool, canvas *self) {
    const fw_picture *picture = self->picture;
    fw_selector selector;
    uint64_t *walls;
    FW_TRY(fw_selector_make(pool->context, picture->grid, picture->walls, FW_PICK_NONE, "walls",
                            &selector));
    FW_TRY(FW_NEW(pool, walls, fw_bits_words(self->columns)));
    for (size_t row = 0, rows = fw_row_count(picture->grid); row < rows; row++) {
        fw_select_row(&selector, row, walls);
        paint_row(self, row, walls);
        FW_TRY(fw_poll(pool->context, "rows drawn", row, rows));
    }
    return FW_OK;
}

/* Half a route's width: a part of a cell, but enough to be seen when the whole picture is shown. */
static double stroke_radius(const canvas *self) {
    double side = (double)FW_MAX(self->height, self->width);
    return fmax(0.14 * (double)self->scale, fmin(side / 450, 0.9 * sqrt(side / 100)));
}

static void draw_marker(canvas *self, pixel_point at, uint8_t colour) {
    double radius = 2.4 * stroke_radius(self) + 1;
    draw_stroke(self, at, at, 1.25 * radius, FW_COLOUR_BLANK);
    draw_stroke(self, at, at, radius, colour);
}

static pixel_point route_point(const canvas *self, size_t step, size_t *plane) {
    const fw_array *grid = self->picture->grid;
    size_t index = fw_cell_index(grid, self->picture->route + step * grid->dims);
    *plane = index / self->columns / self->rows;
    return centre_of(self, index / self->columns, index % self->columns);
}

static void draw_route(canvas *self) {
    size_t plane;
    pixel_point start = route_point(self, 0, &plane);
    pixel_point from = start;
    for (size_t step = 1; step < self->picture->route_cells; step++) {
        size_t left = plane;
        pixel_point to = route_point(self, step, &plane);
        draw_stroke(self, plane == left ? from : to, to, stroke_radius(self), FW_COLOUR_ROUTE);
        from = to;
    }
    draw_marker(self, from, FW_COLOUR_ROUTE);
    draw_marker(self, start, FW_COLOUR_SOURCE);
}

/* A field in which nothing is reached has no legend. */
static fw_status make_pixels(fw_pool *pool, canvas *self) {
    fw_legend legend;
    size_t left = self->width;
    bool wanted = self->picture->legend && self->picture->field && self->least <= self->most;
    if (wanted) {
        fw_plan_legend(self->least, self->most, self->height, self->width, &legend);
        self->height = legend.height;
        self->width += legend.width;
    }
    FW_TRY(FW_NEW_ZEROED(pool, self->pixels, fw_size_mul(self->height, self->width)));
    if (wanted) {
        fw_draw_legend(&legend, shade_of, self, self->pixels + left, self->width);
    }
    return FW_OK;
}

fw_status fw_picture_write(fw_pool *pool, const char *path, const fw_picture *picture) {
    canvas self = {.picture = picture};
    FW_TRY(fw_picture_check_output(pool->context, path));
    lay_out(&self);
    FW_TRY(picture->field ? find_range_and_sources(pool->context, &self) : FW_OK);
    FW_TRY(picture->field && picture->nearest
               ? fw_colour_regions(pool, picture->nearest, picture->cells, &self.hues)
               : FW_OK);
    FW_TRY(make_pixels(pool, &self));
    FW_TRY(paint_cells(pool, &self));
    for (size_t at = 0; marks_sources(&self) && at < self.sources; at++) {
        draw_marker(&self, self.source_at[at], FW_COLOUR_SOURCE);
    }
    if (picture->route_cells > 0) {
        draw_route(&self);
    }
    uint8_t palette[FW_COLOURS][3];
    fw_fill_palette(self.hues != NULL, palette);
    fw_array pixels = fw_array_packed(self.pixels, FW_U8, 2, (size_t[]){self.height, self.width});
    FW_TRY(fw_raster_write(pool, path, &pixels, &(fw_raster){.colours = (uint8_t *)palette},
                           (fw_write_style){0}));
    fw_free(pool, self.pixels);
    fw_free(pool, self.hues);
    return FW_OK;
}
