#include "formats/raster/picture/legend.h"

#include <math.h>
#include <string.h>

#include "base/context.h"
#include "formats/raster/picture/palette.h"

/* In dots. */
enum {
    GLYPH_WIDTH = 5,
    GLYPH_HEIGHT = 7,
    MARGIN = 8,
    BAR = 12,
    TICK = 3,
    LABEL_LEFT = MARGIN + BAR + TICK + 2,
    LEAST_HEIGHT = 110
};

static const char CHARACTERS[] = "0123456789.-+e";

/* Each row of a glyph is five bits, the leftmost highest. */
static const uint8_t GLYPHS[][GLYPH_HEIGHT] = {
    {14, 17, 17, 17, 17, 17, 14}, {4, 12, 20, 4, 4, 4, 31},   {14, 17, 1, 6, 8, 16, 31},
    {30, 1, 1, 14, 1, 1, 30},     {6, 10, 18, 18, 31, 2, 2},  {31, 16, 30, 1, 1, 1, 30},
    {14, 16, 16, 30, 17, 17, 14}, {31, 1, 2, 2, 4, 4, 4},     {14, 17, 17, 14, 17, 17, 14},
    {14, 17, 17, 15, 1, 1, 14},   {0, 0, 0, 0, 0, 6, 6},      {0, 0, 0, 15, 0, 0, 0},
    {0, 4, 4, 31, 4, 4, 0},       {0, 0, 14, 17, 31, 16, 15},
};

static void add_tick(fw_legend *legend, double value) {
    char *label = legend->labels[legend->tick_count];
    *fw_format_float(label, value + 0.0, FW_F64) = '\0';
    legend->ticks[legend->tick_count++] = value;
    legend->width = FW_MAX(
        legend->width, legend->dot * (LABEL_LEFT + MARGIN / 2 + strlen(label) * (GLYPH_WIDTH + 1)));
}

/* Ticks are 1, 2 or 5 times a power of ten apart. Dividing by that power gives 0.3 its own digits.
 */
static void add_round_ticks(fw_legend *legend) {
    double least_step = legend->most / 8 - legend->least / 8;
    double exponent = floor(log10(least_step));
    double power = pow(10, fabs(exponent));
    double rough = exponent < 0 ? least_step * power : least_step / power;
    double step = rough <= 1 ? 1 : rough <= 2 ? 2 : rough <= 5 ? 5 : 10;
    double first = ceil((exponent < 0 ? legend->least * power : legend->least / power) / step);
    for (int at = 0; at < FW_MOST_TICKS; at++) {
        double value = exponent < 0 ? (first + at) * step / power : (first + at) * step * power;
        if (value >= legend->least && value <= legend->most) {
            add_tick(legend, value);
        }
    }
}

void fw_plan_legend(double least, double most, size_t height, size_t width, fw_legend *legend) {
    size_t dot = FW_MAX(FW_MAX(height, FW_MIN(width, 4 * height)) / 400, 2);
    *legend = (fw_legend){least, most, dot, FW_MAX(height, LEAST_HEIGHT * dot), .width = 0};
    if (least < most) {
        add_round_ticks(legend);
    }
    if (legend->tick_count == 0) {
        add_tick(legend, most);
    }
}

typedef struct dot_pen {
    uint8_t *corner;
    size_t pitch;
    size_t dot;
} dot_pen;

/* `top` is in pixels, and the others are in dots. */
static void draw_dots(dot_pen pen, size_t top, size_t left, size_t count) {
    for (size_t y = top; y < top + pen.dot; y++) {
        memset(pen.corner + y * pen.pitch + left * pen.dot, FW_COLOUR_WALL, count * pen.dot);
    }
}

static void draw_label(dot_pen pen, size_t top, const char *label) {
    for (size_t left = LABEL_LEFT; *label; label++, left += GLYPH_WIDTH + 1) {
        const char *known = strchr(CHARACTERS, *label);
        for (size_t row = 0; known && row < GLYPH_HEIGHT; row++) {
            for (size_t column = 0; column < GLYPH_WIDTH; column++) {
                draw_dots(pen, top + row * pen.dot, left + column,
                          GLYPHS[known - CHARACTERS][row] >> (GLYPH_WIDTH - 1 - column) & 1);
            }
        }
    }
}

void fw_draw_legend(const fw_legend *legend, fw_colour_map *colour_of, const void *user,
                    uint8_t *corner, size_t pitch) {
    size_t dot = legend->dot;
    size_t top = MARGIN * dot;
    size_t length = legend->height - 2 * top;
    dot_pen pen = {corner, pitch, dot};
    for (size_t y = 0; y <= length; y++) {
        double down = (double)y / (double)length;
        memset(corner + (top + y) * pitch + MARGIN * dot,
               colour_of(user, legend->least * down + legend->most * (1 - down)), BAR * dot);
    }
    double range = legend->most / 2 - legend->least / 2;
    for (size_t at = 0; at < legend->tick_count; at++) {
        double down = range > 0 ? (legend->most / 2 - legend->ticks[at] / 2) / range : 0.5;
        size_t y = top + (size_t)lround(down * (double)length) - dot / 2;
        draw_dots(pen, y, MARGIN + BAR, TICK);
        draw_label(pen, y - GLYPH_HEIGHT / 2 * dot, legend->labels[at]);
    }
}
