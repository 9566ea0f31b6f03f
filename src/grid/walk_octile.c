/* The wave of wave.h on a plane: two lanes, and only the steps that compass.h asks for, which in
 * the open is about one a cell. Queued lengths lie within a step of each other, so their residues
 * order them. */
#include "grid/compass.h"
#include "grid/queue.h"
#include "grid/walker.h"

enum {
    BATCH = 1024
};

typedef struct arrival {
    uint64_t residue;
    uint32_t place;
    uint32_t heading;
} arrival;

typedef struct ripple {
    fw_walker *walker;
    fw_queue lanes[2];
    float *singles; /* by index; one of the two is NULL */
    double *doubles;
    fw_length length; /* of the last arrival */
    uint32_t offsets[FW_HEADINGS];
    uint8_t onward[FW_HEADINGS + 1][256];
} ripple;

static void run_batch(ripple *water) {
    const fw_board *board = &water->walker->board;
    uint8_t *cells = board->cells;
    const uint32_t origin = (uint32_t)board->origin;
    const uint32_t pitch = origin - 1;
    const uint64_t root = board->steps[1];
    const double scale = water->walker->field->scale;
    const double bound = water->walker->field->bound;
    arrival *items[] = {water->lanes[0].items, water->lanes[1].items};
    arrival *straight = items[0] + water->lanes[0].head;
    arrival *diagonal = items[1] + water->lanes[1].head;
    arrival *straight_end = items[0] + water->lanes[0].tail;
    arrival *diagonal_end = items[1] + water->lanes[1].tail;
    fw_length length = water->length;
    for (size_t count = 0; count < BATCH; count++) {
        /* An empty lane shows an arrival that is later than any other. */
        straight_end->residue = diagonal_end->residue = fw_length_residue(length) + 2 * FW_ONE;
        bool slanted = (int64_t)(diagonal->residue - straight->residue) < 0;
        if (!slanted && straight == straight_end) {
            break;
        }
        arrival from = *(slanted ? diagonal : straight);
        straight += !slanted;
        diagonal += slanted;
        length = fw_length_plus(length, from.residue - fw_length_residue(length));
        if (cells[from.place] == FW_SETTLED && from.heading != FW_NO_HEADING) {
            continue;
        }
        cells[from.place] = FW_SETTLED;
        double distance = fw_length_value(length) * scale;
        if (distance > bound) {
            break;
        }
        uint32_t index = from.place - origin - (from.place - origin) / pitch;
        if (water->singles) {
            water->singles[index] = (float)distance;
        } else {
            water->doubles[index] = distance;
        }
        unsigned onward = water->onward[from.heading][fw_open_around(cells + from.place, pitch)];
        for (; onward != 0; onward &= onward - 1) {
            unsigned heading = fw_lowest_bit(onward);
            uint32_t place = from.place + water->offsets[heading];
            unsigned useful = cells[place] != FW_SETTLED;
            *straight_end = (arrival){from.residue + FW_ONE, place, heading};
            *diagonal_end = (arrival){from.residue + root, place, heading};
            straight_end += useful & ~heading;
            diagonal_end += useful & heading;
        }
    }
    water->length = length;
    water->lanes[0] =
        (fw_queue){items[0], (size_t)(straight - items[0]), (size_t)(straight_end - items[0])};
    water->lanes[1] =
        (fw_queue){items[1], (size_t)(diagonal - items[1]), (size_t)(diagonal_end - items[1])};
}

static fw_status run(ripple *water) {
    const fw_field *field = water->walker->field;
    fw_queue *lanes = water->lanes;
    while ((lanes[0].head < lanes[0].tail || lanes[1].head < lanes[1].tail) &&
           fw_length_value(water->length) * field->scale <= field->bound) {
        FW_TRY(fw_queue_reserve(field->pool, &lanes[0], 4 * BATCH + 1, sizeof(arrival)));
        FW_TRY(fw_queue_reserve(field->pool, &lanes[1], 4 * BATCH + 1, sizeof(arrival)));
        run_batch(water);
        FW_TRY(fw_scribe_tick(&water->walker->scribe, BATCH));
    }
    return FW_OK;
}

static fw_status start_at(void *user, size_t place, size_t index) {
    ripple *water = user;
    fw_queue *lane = &water->lanes[0];
    (void)index;
    FW_TRY(fw_queue_reserve(water->walker->field->pool, lane, 1, sizeof(arrival)));
    ((arrival *)lane->items)[lane->tail++] = (arrival){0, (uint32_t)place, FW_NO_HEADING};
    return FW_OK;
}

static void make_tables(ripple *water) {
    const fw_board *board = &water->walker->board;
    for (unsigned heading = 0; heading < FW_HEADINGS; heading++) {
        water->offsets[heading] = (uint32_t)fw_heading_offset(heading, fw_board_row_pitch(board));
    }
    for (unsigned heading = 0; heading <= FW_NO_HEADING; heading++) {
        for (unsigned open = 0; open < 256; open++) {
            water->onward[heading][open] =
                (uint8_t)fw_onward(heading, open, board->gait.cut_corners);
        }
    }
}

/* Distances go straight to a packed output, unless the scribe has cells to blank. */
static fw_status choose_output(ripple *water) {
    const fw_field *field = water->walker->field;
    if (!fw_is_packed(&field->distances) || field->options.no_data) {
        FW_TRY(FW_NEW(field->pool, water->doubles, field->cells));
    } else if (field->distances.type == FW_F32) {
        water->singles = field->distances.data;
    } else {
        water->doubles = field->distances.data;
    }
    for (size_t at = 0; water->singles && at < field->cells; at++) {
        water->singles[at] = INFINITY;
    }
    for (size_t at = 0; water->doubles && at < field->cells; at++) {
        water->doubles[at] = INFINITY;
    }
    return FW_OK;
}

fw_status fw_walk_octile(fw_walker *walker) {
    const fw_field *field = walker->field;
    ripple water = {.walker = walker};
    make_tables(&water);
    FW_TRY(choose_output(&water));
    FW_TRY(fw_walker_sources(walker, start_at, &water));
    FW_TRY(run(&water));
    bool apart = water.doubles && water.doubles != field->distances.data;
    for (size_t row = 0; apart && row * field->length < field->cells; row++) {
        FW_TRY(fw_write_reals(&walker->scribe, row, water.doubles + row * field->length, NULL));
        FW_TRY(fw_scribe_tick(&walker->scribe, field->length));
    }
    return FW_OK;
}
