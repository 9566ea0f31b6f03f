#include "formats/raster/picture/palette.h"

#include <math.h>
#include <string.h>

static uint8_t to_srgb(double light) {
    light = fmin(fmax(light, 0), 1);
    return (uint8_t)lround(
        255 * (light < 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055));
}

/* From Ottosson's Oklab space, in which equal steps look equal. The hue is in degrees. */
static void from_oklab(double lightness, double chroma, double hue, uint8_t rgb[3]) {
    double a = chroma * cos(hue * M_PI / 180);
    double b = chroma * sin(hue * M_PI / 180);
    double l = pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    double m = pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    double s = pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    rgb[0] = to_srgb(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s);
    rgb[1] = to_srgb(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s);
    rgb[2] = to_srgb(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s);
}

/* The colour map darkens evenly from yellow through green and blue to violet, so that it keeps its
 * order in grey and for colour-blind eyes. */
static void add_colour_map(uint8_t palette[FW_COLOURS][3]) {
    for (int colour = FW_COLOUR_RAMP; colour < FW_COLOURS; colour++) {
        double fraction = (colour - FW_COLOUR_RAMP) / (FW_COLOURS - 1.0 - FW_COLOUR_RAMP);
        from_oklab(0.95 - 0.55 * fraction, 0.135 - 0.025 * sin(M_PI * fraction),
                   102 + 200 * fraction, palette[colour]);
    }
}

/* Hues that follow each other lie far apart on the colour wheel. */
static void add_hues(uint8_t palette[FW_COLOURS][3]) {
    for (int hue = 0; hue < FW_HUES; hue++) {
        for (int shade = 0; shade < FW_SHADES; shade++) {
            double fraction = (shade - 1.0) / (FW_SHADES - 2);
            from_oklab(shade > 0 ? 0.9 - 0.22 * fraction : 0.48,
                       shade > 0 ? 0.07 + 0.05 * fraction : 0.12,
                       250 + 360.0 * (3 * hue % FW_HUES) / FW_HUES,
                       palette[FW_COLOUR_RAMP + hue * FW_SHADES + shade]);
        }
    }
}

void fw_fill_palette(bool regions, uint8_t palette[FW_COLOURS][3]) {
    static const uint8_t FIXED[FW_COLOUR_RAMP][3] = {
        [FW_COLOUR_BLANK] = {255, 255, 255}, [FW_COLOUR_FLOOR] = {222, 222, 226},
        [FW_COLOUR_WALL] = {22, 22, 30},     [FW_COLOUR_SOURCE] = {214, 40, 57},
        [FW_COLOUR_ROUTE] = {255, 122, 26},  [FW_COLOUR_BACKGROUND] = {238, 243, 251}};
    memcpy(palette, FIXED, sizeof FIXED);
    (regions ? add_hues : add_colour_map)(palette);
}
