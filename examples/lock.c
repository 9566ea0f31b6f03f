/* Opens a four-wheel lock past five dead codes. */
#include <fewest/fewest.h>
#include <stdio.h>

int main(void) {
    const char *dead[] = {"0201", "0101", "0102", "1212", "2002"};
    fw_result *result;
    fw_status status = fw_open_lock(NULL, dead, 5, "0202", &result);
    if (status != FW_OK) {
        fprintf(stderr, "%s\n", fw_status_text(status));
        return 1;
    }
    printf("%d moves\n", (int)fw_result_moves(result));
    for (uint64_t step = 0; fw_result_text(result, step); step++) {
        puts(fw_result_text(result, step));
    }
    fw_result_free(result);
    return 0;
}
