/* A key is a number in mixed radix, so different values have different keys. A piece that is alone
 * in its class has a digit for its place. The other classes of an orbit share a digit for each
 * slot, which is the colour on the slot's first point. The blank class needs none. */
#include "puzzle/patterns/colouring.h"

#include <math.h>

static fw_point root_of(const fw_point *colours, size_t point) {
    while (colours[point] != point) {
        point = colours[point];
    }
    return (fw_point)point;
}

void fw_paint_alike(const fw_sticker_puzzle *self, fw_point *colours, size_t one, size_t other) {
    size_t twists = self->orbits[self->stickers[one].orbit].twists;
    for (size_t turn = 0; turn < twists; turn++) {
        fw_point first = root_of(colours, fw_twist_point(self, one, turn));
        fw_point second = root_of(colours, fw_twist_point(self, other, turn));
        if (first == second) {
            return; /* and so are the rest */
        }
        colours[FW_MAX(first, second)] = FW_MIN(first, second);
    }
}

void fw_settle_colours(const fw_sticker_orbit *orbit, fw_point *colours) {
    for (size_t point = orbit->first_point; point < orbit->first_point + orbit->points; point++) {
        colours[point] = colours[colours[point]];
    }
}

void fw_find_classes(const fw_sticker_puzzle *self, const fw_sticker_orbit *orbit,
                     const fw_point *colours, fw_classes *classes) {
    for (size_t at = 0; at < orbit->pieces; at++) {
        size_t point = orbit->first_point + at * orbit->twists;
        classes->sizes[at] = classes->twists[at] = 0;
        classes->sizes[fw_class_of(self, colours, orbit->first_piece + at) - orbit->first_piece]++;
        for (size_t end = point + orbit->twists; point < end; point++) {
            classes->twists[at] = (uint8_t)(classes->twists[at] + (colours[point] == point));
        }
    }
    classes->blank = FW_NO_PIECE;
    for (size_t at = 0, most = 0; at < orbit->pieces; at++) {
        if (classes->twists[at] == 1 && classes->sizes[at] > most) {
            most = classes->sizes[at];
            classes->blank = at;
        }
    }
}

/* Where an orbit's digits lie in the key. Pieces count from 0 here too. */
typedef struct orbit_digits {
    fw_classes classes;
    /* By class: the weight of a lone piece's digit, or the value of a shared one's first colour. */
    uint64_t of_class[FW_MAX_SET_SLOTS];
    uint64_t of_slot[FW_MAX_SET_SLOTS];
} orbit_digits;

/* False if the digits do not fit above `weight`, which becomes the weight after them. */
static bool place_digits(const fw_sticker_puzzle *self, const fw_sticker_orbit *orbit,
                         const fw_point *colours, uint64_t *weight, orbit_digits *digits) {
    const fw_classes *classes = &digits->classes;
    fw_find_classes(self, orbit, colours, &digits->classes);
    uint64_t radix = classes->blank != FW_NO_PIECE;
    bool overflow = false;
    for (size_t at = 0; at < orbit->pieces; at++) {
        if (classes->sizes[at] == 1 && at != classes->blank) {
            digits->of_class[at] = *weight;
            overflow |=
                __builtin_mul_overflow(*weight, orbit->pieces * classes->twists[at], weight);
        } else if (classes->sizes[at] > 1 && at != classes->blank) {
            digits->of_class[at] = radix;
            radix += classes->twists[at];
        }
    }
    for (size_t at = 0; at < orbit->pieces; at++) {
        digits->of_slot[at] = *weight;
        overflow |= __builtin_mul_overflow(*weight, FW_MAX(radix, 1), weight);
    }
    return !overflow;
}

static double count_in_orbit(const fw_sticker_orbit *orbit, const fw_classes *classes) {
    double count = 1;
    size_t placed = 0;
    uint64_t common_twists = 0;
    bool distinct = orbit->pieces > 1;
    for (size_t at = 0; at < orbit->pieces; at++) {
        for (size_t member = 1; member <= classes->sizes[at]; member++) {
            count = count * (double)(++placed * classes->twists[at]) / (double)member;
        }
        common_twists =
            classes->sizes[at] ? fw_gcd(common_twists, classes->twists[at]) : common_twists;
        distinct &= classes->sizes[at] == 1;
    }
    return count / (orbit->keeps_twist_sum ? (double)common_twists : 1) /
           (orbit->keeps_parity && distinct ? 2 : 1);
}

double fw_count_values(const fw_sticker_puzzle *self, const fw_point *colours) {
    double count = 1;
    uint64_t weight = 1;
    for (size_t at = 0; at < self->orbit_count; at++) {
        orbit_digits digits;
        if (!place_digits(self, &self->orbits[at], colours, &weight, &digits)) {
            return INFINITY;
        }
        count *= count_in_orbit(&self->orbits[at], &digits.classes);
    }
    return count;
}

bool fw_keeps_colours_together(const fw_sticker_puzzle *self, const fw_point *colours,
                               const fw_point *map, const fw_point *colours_after) {
    for (size_t point = 0; point < self->action.point_count; point++) {
        if (colours_after[map[point]] != colours_after[map[colours[point]]]) {
            return false;
        }
    }
    return true;
}

bool fw_keeps_colours(const fw_sticker_puzzle *self, const fw_point *colours, const fw_point *map) {
    for (size_t point = 0; point < self->action.point_count; point++) {
        if (colours[map[point]] != colours[point]) {
            return false;
        }
    }
    return true;
}

/* What it adds to the key that the sticker from `home` lies at `point`. */
static uint64_t weight_of(const fw_sticker_puzzle *self, const fw_point *colours,
                          const orbit_digits *digits, size_t home, size_t point) {
    fw_sticker place = self->stickers[point];
    const fw_sticker_orbit *orbit = &self->orbits[place.orbit];
    fw_sticker shown =
        self->stickers[colours[fw_twist_point(self, home, orbit->twists - place.twist)]];
    size_t class = shown.piece - orbit->first_piece;
    size_t slot = place.piece - orbit->first_piece;
    return digits->classes.sizes[class] == 1
               ? digits->of_class[class] * (slot + orbit->pieces * shown.twist)
               : digits->of_slot[slot] * (digits->of_class[class] + shown.twist);
}

fw_status fw_make_key(fw_pool *pool, const fw_sticker_puzzle *self, const fw_point *colours,
                      const fw_point *symmetry, fw_coordinate_key *key) {
    uint64_t weight = 1;
    size_t used = 0;
    *key = (fw_coordinate_key){0};
    for (size_t index = 0; index < self->orbit_count; index++) {
        orbit_digits digits;
        (void)place_digits(self, &self->orbits[index], colours, &weight, &digits);
        for (size_t piece = 0; piece < self->piece_count; piece++) {
            size_t home = symmetry[self->home[piece]];
            size_t class = self->stickers[colours[home]].piece - self->orbits[index].first_piece;
            if (self->stickers[home].orbit != index || class == digits.classes.blank) {
                continue;
            }
            const fw_sticker_orbit *own = &self->orbits[self->stickers[self->home[piece]].orbit];
            FW_TRY(FW_RESERVE(pool, key->terms, key->term_count + 1));
            FW_TRY(FW_RESERVE(pool, key->weights, used + own->points));
            key->terms[key->term_count++] =
                (fw_key_term){(uint32_t)piece, (int32_t)used - (int32_t)own->first_point};
            for (size_t at = 0; at < own->points; at++) {
                key->weights[used++] =
                    weight_of(self, colours, &digits, home, symmetry[own->first_point + at]);
            }
        }
    }
    return FW_OK;
}
