#include "grid/distance/sphere/globe.h"

#include <math.h>

#include "grid/array/bulk.h"

#define RADIANS 0.017453292519943295 /* in a degree */

/* A latitude that was computed from a corner and a cell's size may pass the pole by rounding. */
#define PAST_POLE 1e-9

static fw_half_angle half_angle(double degrees) {
    return (fw_half_angle){sin(degrees * RADIANS / 2), cos(degrees * RADIANS / 2)};
}

static fw_status read_latitudes(fw_context *context, const double *latitudes, fw_globe *globe) {
    double sign = latitudes[0] > latitudes[globe->rows - 1] ? -1 : 1;
    for (size_t row = 0; row < globe->rows; row++) {
        if (!(fabs(latitudes[row]) <= 90 + PAST_POLE)) {
            return FW_REFUSE(context, "row %zu has the latitude %.12g, which is not from -90 to 90",
                             row, latitudes[row]);
        }
        double degrees = fmax(fmin(sign * latitudes[row], 90), -90);
        double cosine = sin((90 - fabs(degrees)) * RADIANS);
        fw_parallel *own = &globe->parallels[row];
        *own =
            (fw_parallel){half_angle(degrees), cosine, sin(degrees * RADIANS) / cosine, SIZE_MAX};
        if (row > 0 && !(fw_sine_of_half_difference(own->half, own[-1].half) > FW_SAME_ANGLE)) {
            return FW_REFUSE(
                context,
                "the latitudes must rise or fall throughout, but rows %zu and %zu have "
                "%.12g and %.12g",
                row - 1, row, latitudes[row - 1], latitudes[row]);
        }
        FW_TRY(fw_spend(context, FW_PROBE_WORK));
    }
    return FW_OK;
}

static int compare_meridians(const void *one, const void *other) {
    const fw_meridian *first = one;
    const fw_meridian *second = other;
    return first->degrees != second->degrees ? FW_COMPARE(first->degrees, second->degrees)
                                             : FW_COMPARE(first->column, second->column);
}

static fw_status read_longitudes(fw_pool *pool, const double *longitudes, fw_globe *globe) {
    for (size_t column = 0; column < globe->columns; column++) {
        if (!(fabs(longitudes[column]) <= 720)) {
            return FW_REFUSE(pool->context,
                             "column %zu has the longitude %.12g, which is not from -720 to 720",
                             column, longitudes[column]);
        }
        double degrees = remainder(longitudes[column], 360);
        degrees = degrees == 180 ? -180 : degrees;
        globe->meridians[column] = (fw_meridian){.degrees = degrees, .column = column};
        FW_TRY(fw_spend(pool->context, FW_PROBE_WORK));
    }
    FW_TRY(fw_bulk_sort(pool, globe->meridians, globe->columns, sizeof *globe->meridians,
                        compare_meridians));
    for (size_t rank = 0; rank < globe->columns; rank++) {
        /* In the loop above, the compiler would work out the cosine for 180 itself. A C library
         * may give another last digit for -180, and the date line would be two meridians. */
        globe->meridians[rank].half = half_angle(globe->meridians[rank].degrees);
        globe->ranks[globe->meridians[rank].column] = rank;
        FW_TRY(fw_spend(pool->context, FW_PROBE_WORK));
    }
    return FW_OK;
}

static fw_status read_sources(fw_request *request, fw_globe *globe) {
    uint64_t *bits;
    FW_TRY(FW_NEW(request->pool, bits, globe->words));
    for (size_t row = 0; row < globe->rows; row++) {
        fw_request_sources(request, row, bits);
        size_t column = fw_next_bit(bits, 0, globe->columns);
        globe->parallels[row].first_source = column < globe->columns ? column : SIZE_MAX;
        for (; column < globe->columns; column = fw_next_bit(bits, column + 1, globe->columns)) {
            fw_bit_set(globe->sources + row * globe->words, globe->ranks[column]);
        }
        FW_TRY(fw_poll_row(request->context, row, globe->columns));
    }
    return FW_OK;
}

fw_status fw_globe_make(fw_request *request, fw_globe *globe) {
    fw_pool *pool = request->pool;
    size_t rows = request->grid.shape[0];
    size_t columns = request->grid.shape[1];
    *globe = (fw_globe){.rows = rows, .columns = columns, .words = fw_bits_words(columns)};
    FW_TRY(FW_NEW(pool, globe->parallels, rows));
    FW_TRY(FW_NEW(pool, globe->meridians, columns));
    FW_TRY(FW_NEW(pool, globe->ranks, columns));
    FW_TRY(FW_NEW_ZEROED(pool, globe->sources, fw_size_mul(rows, globe->words)));
    FW_TRY(read_latitudes(pool->context, request->options.latitudes, globe));
    FW_TRY(read_longitudes(pool, request->options.longitudes, globe));
    return read_sources(request, globe);
}

/* The source at a rank or the next to the west, round the circle. */
static size_t source_from(const fw_globe *globe, const uint64_t *bits, size_t rank) {
    size_t word = rank / 64;
    uint64_t kept = bits[word] & UINT64_MAX >> (63 - rank % 64);
    while (kept == 0) {
        word = (word > 0 ? word : globe->words) - 1;
        kept = bits[word];
    }
    return word * 64 + 63 - (size_t)__builtin_clzll(kept);
}

/* A raster may show one longitude twice, as -180 and 180. */
static const fw_meridian *lowest_twin(const fw_globe *globe, const uint64_t *bits, size_t rank) {
    const fw_meridian *own = &globe->meridians[rank];
    const fw_meridian *lowest = own;
    for (size_t side = 0; side < 2; side++) {
        for (size_t away = 1; away < globe->columns; away++) {
            size_t other = rank + (side ? away : globe->columns - away);
            other -= other < globe->columns ? 0 : globe->columns;
            const fw_meridian *twin = &globe->meridians[other];
            if (2 * fabs(fw_sine_of_half_difference(twin->half, own->half)) > FW_SAME_ANGLE) {
                break;
            }
            lowest = fw_bit(bits, other) && twin->column < lowest->column ? twin : lowest;
        }
    }
    return lowest;
}

fw_source_gap fw_gap_at(const fw_globe *globe, size_t row, size_t rank) {
    const uint64_t *bits = globe->sources + row * globe->words;
    size_t west = source_from(globe, bits, rank);
    size_t east = fw_next_bit(bits, rank + 1, globe->columns);
    east = east < globe->columns ? east : fw_next_bit(bits, 0, globe->columns);
    return (fw_source_gap){west, east > west ? east - west : east + globe->columns - west,
                           lowest_twin(globe, bits, west), lowest_twin(globe, bits, east)};
}
