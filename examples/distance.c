/* Each cell's distance to the nearest 0: in one call, and then with options. */
#include <fewest/distance.h>
#include <stdio.h>

enum {
    ROWS = 3,
    COLUMNS = 4
};

static const uint8_t CELLS[ROWS][COLUMNS] = {{0, 1, 1, 1}, {1, 1, 1, 1}, {1, 0, 1, 1}};

static fw_status print_steps(void) {
    uint32_t steps[ROWS * COLUMNS];
    fw_status status = fw_distance_matrix(NULL, &CELLS[0][0], ROWS, COLUMNS, steps);
    for (int at = 0; status == FW_OK && at < ROWS * COLUMNS; at++) {
        printf("%u%c", (unsigned)steps[at], at % COLUMNS == COLUMNS - 1 ? '\n' : ' ');
    }
    return status;
}

static fw_status print_farthest(void) {
    double lengths[ROWS][COLUMNS];
    size_t shape[] = {ROWS, COLUMNS};
    fw_array grid = fw_array_packed(CELLS, FW_U8, 2, shape);
    fw_array field = fw_array_packed(lengths, FW_F64, 2, shape);
    fw_distance_options options = {.struct_size = sizeof options, .metric = FW_EUCLIDEAN};
    fw_farthest_cell farthest;
    fw_status status = fw_distance(NULL, &grid, &options, &field);
    if (status == FW_OK) {
        status = fw_farthest(NULL, &field, &farthest);
    }
    if (status == FW_OK) {
        printf("farthest in a straight line: %.3f, at row %zu, column %zu\n", farthest.distance,
               farthest.at[0], farthest.at[1]);
    }
    return status;
}

int main(void) {
    fw_status status = print_steps();
    if (status == FW_OK) {
        status = print_farthest();
    }
    if (status != FW_OK) {
        fprintf(stderr, "%s\n", fw_status_text(status));
    }
    return status != FW_OK;
}
