/* Finding the sources from which each of the searches round walls starts. */
#include "grid/distance/geodesic/geodesic.h"

typedef struct source_finder {
    fw_geodesic *geodesic;
    fw_source_visitor *visit;
    void *user;
} source_finder;

static fw_status find_in_row(void *user, size_t row, size_t first) {
    const source_finder finder = *(source_finder *)user;
    fw_geodesic *geodesic = finder.geodesic;
    const uint8_t *cells = geodesic->padded.cells;
    size_t words = fw_bits_words(geodesic->request->width);
    size_t start = fw_place_of_index(&geodesic->padded, first);
    fw_request_sources(geodesic->request, row, geodesic->output.bits);
    for (size_t word = 0; word < words; word++) {
        for (uint64_t bits = geodesic->output.bits[word]; bits != 0; bits &= bits - 1) {
            size_t at = word * 64 + fw_lowest_bit(bits);
            if (cells[start + at] != FW_WALL) {
                FW_TRY(finder.visit(finder.user, start + at, first + at));
            }
        }
    }
    return FW_OK;
}

fw_status fw_geodesic_sources(fw_geodesic *geodesic, fw_source_visitor *visit, void *user) {
    return fw_output_each_row(&geodesic->output, find_in_row,
                              &(source_finder){geodesic, visit, user});
}
