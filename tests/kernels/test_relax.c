/* Every instruction set's kernels for costs against their definitions, a lane at a time. */
#include <math.h>
#include <string.h>

#include "kernels/table.h"
#include "support.h"

enum {
    PITCH = 11,
    CELLS = 12 * PITCH,
    MOST_ROWS = 9,
    BATCH = 24
};

static float singles[CELLS];
static double doubles[CELLS];
static double distances[CELLS];
static fw_neighbour_row rows[MOST_ROWS];

static double random_size(void) {
    return ldexp((double)random_below(1000), (int)random_below(24) - 16);
}

static fw_relaxation random_step(void) {
    size_t row_count = (size_t[]){1, 3, 5, MOST_ROWS}[random_below(4)];
    bool wide = random_below(2);
    for (size_t at = 0; at < CELLS; at++) {
        doubles[at] = singles[at] = (float)random_size();
        distances[at] = random_below(3) ? random_size() : INFINITY;
    }
    for (size_t row = 0; row < row_count; row++) {
        rows[row].offset = ((ptrdiff_t)row - (ptrdiff_t)row_count / 2) * PITCH - 1;
        for (size_t lane = 0; lane < 4; lane++) {
            rows[row].weights[lane] = lane < 3 && random_below(4) ? random_size() : NAN;
        }
    }
    return (fw_relaxation){wide ? NULL : singles,
                           wide ? doubles : NULL,
                           (double)random_below(2),
                           1.5,
                           distances,
                           rows,
                           row_count,
                           (const uint8_t *)singles};
}

/* Returns the number of cells that fell, and leaves those that were not due at the list's start. */
static size_t relax_plainly(const fw_relaxation *step, double now, const uint32_t *cells,
                            double *wanted, uint32_t *list) {
    uint32_t fallen[BATCH * MOST_ROWS * 3];
    size_t waiting = 0;
    size_t count = 0;
    for (const uint32_t *cell = cells; cell < cells + BATCH; cell++) {
        double distance = wanted[*cell];
        if (distance - step->early * doubles[*cell] > now) {
            list[waiting++] = *cell;
            continue;
        }
        for (size_t at = 0; at < 3 * step->row_count; at++) {
            size_t next = *cell + (size_t)rows[at / 3].offset + at % 3;
            double offered = distance + rows[at / 3].weights[at % 3] *
                                            (step->own_share * doubles[*cell] + doubles[next]);
            if (offered < wanted[next]) {
                wanted[next] = offered;
                fallen[count++] = (uint32_t)next;
            }
        }
    }
    memcpy(list + waiting, fallen, count * sizeof *list);
    return waiting + count;
}

static void check_relax(const fw_relax_kernels *kernels) {
    fw_relaxation step = random_step();
    uint32_t cells[BATCH];
    uint32_t lists[2][BATCH * MOST_ROWS * 3 + 4];
    double wanted[CELLS];
    double now = random_size();
    for (size_t at = 0; at < BATCH; at++) {
        cells[at] = (uint32_t)((size_t)5 * PITCH + random_below((size_t)2 * PITCH));
    }
    memcpy(wanted, distances, sizeof wanted);
    size_t count = relax_plainly(&step, now, cells, wanted, lists[0]);
    REQUIRE(kernels->relax(&step, now, cells, BATCH, lists[1]) == lists[1] + count);
    REQUIRE(memcmp(lists[0], lists[1], count * sizeof **lists) == 0);
    for (size_t at = 0; at < CELLS; at++) {
        REQUIRE(distances[at] == wanted[at]);
    }
}

static uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* The first key of a bucket, as bits. */
static uint64_t start_of(double base, uint64_t bucket) {
    uint64_t shift = bucket / FW_RADIX * FW_RADIX_BITS;
    return ((bits_of(base) >> shift) / FW_RADIX * FW_RADIX + bucket % FW_RADIX) << shift;
}

/* A cell's bucket holds a key that is at most its distance, and at which it is due. */
static void check_buckets(const fw_relax_kernels *kernels) {
    fw_relaxation step = random_step();
    uint32_t cells[BATCH + 3] = {0};
    uint64_t buckets[BATCH + 3];
    double base = random_size();
    double bound = base + random_size();
    size_t count = 1 + random_below(BATCH);
    for (size_t at = 0; at < count; at++) {
        cells[at] = (uint32_t)at;
        distances[at] = base + random_size();
    }
    kernels->find_buckets(&step, base, bound, cells, count, buckets);
    for (size_t at = 0; at < count; at++) {
        REQUIRE((buckets[at] == FW_NO_BUCKET) == (distances[at] > bound));
        if (buckets[at] != FW_NO_BUCKET) {
            uint64_t width = UINT64_C(1) << buckets[at] / FW_RADIX * FW_RADIX_BITS;
            uint64_t start = start_of(base, buckets[at]);
            REQUIRE(start >= bits_of(base) && start <= bits_of(distances[at]));
            REQUIRE(start + width > bits_of(fmax(distances[at] - step.early * doubles[at], 0)));
        }
    }
}

static void check_set(fw_cpu cpu) {
    for (size_t round = 0; round < 500; round++) {
        check_relax(fw_kernels_for(cpu)->relax);
        check_buckets(fw_kernels_for(cpu)->relax);
    }
}

int main(void) {
    check_each_instruction_set(check_set);
    return 0;
}
