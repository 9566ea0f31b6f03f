/* Distances round walls with any options, by graph/dijkstra.h.
 *
 * With labels, the search starts with every step from one label onto another. It then needs no
 * labels: whatever it carries across a border is longer than that first step. */
#include "grid/distance/geodesic/geodesic.h"
#include "grid/graph/dijkstra.h"

typedef struct general_dijkstra {
    fw_geodesic *geodesic;
    fw_dijkstra dijkstra;
    double *distances; /* by place */
    double *nearest;   /* likewise, or NULL */
    uint64_t *labels;  /* likewise, until the search has started */
} general_dijkstra;

static fw_status settle(general_dijkstra *search, fw_arrival arrival, double distance) {
    search->distances[arrival.place] = distance;
    if (search->nearest) {
        search->nearest[arrival.place] = (double)arrival.source;
    }
    return fw_dijkstra_relax(&search->dijkstra, arrival);
}

static fw_status start_at(void *user, size_t place, size_t index) {
    general_dijkstra *search = user;
    search->geodesic->padded.cells[place] = FW_SETTLED;
    return settle(search, (fw_arrival){.source = index, .place = place}, 0);
}

static fw_status load_labels(void *user, size_t row, size_t first) {
    const general_dijkstra *search = user;
    const fw_geodesic *geodesic = search->geodesic;
    fw_request_labels(geodesic->request, row, geodesic->output.bits,
                      search->labels + fw_place_of_index(&geodesic->padded, first));
    return FW_OK;
}

static fw_status cross_borders(void *user, size_t row, size_t first) {
    general_dijkstra *search = user;
    const fw_padded_grid *padded = &search->geodesic->padded;
    size_t start = fw_place_of_index(padded, first);
    (void)row;
    for (size_t at = 0; at < search->geodesic->request->width; at++) {
        if (padded->cells[start + at] != FW_WALL) {
            fw_arrival from = {.source = first + at, .place = start + at};
            FW_TRY(fw_dijkstra_relax(&search->dijkstra, from));
        }
    }
    return FW_OK;
}

static fw_status start_at_borders(general_dijkstra *search) {
    fw_geodesic *geodesic = search->geodesic;
    FW_TRY(FW_NEW(geodesic->request->pool, search->labels, geodesic->padded.size));
    FW_TRY(fw_output_each_row(&geodesic->output, load_labels, search));
    search->dijkstra.labels = search->labels;
    FW_TRY(fw_output_each_row(&geodesic->output, cross_borders, search));
    search->dijkstra.labels = NULL;
    fw_free(geodesic->request->pool, search->labels);
    return FW_OK;
}

static fw_status run(general_dijkstra *search) {
    const fw_request *request = search->geodesic->request;
    double unit = search->geodesic->padded.unit * request->scale;
    for (fw_arrival arrival; fw_dijkstra_pop(&search->dijkstra, &arrival);) {
        double distance = fw_length_value(arrival.length) * unit;
        if (distance > request->bound) {
            search->geodesic->padded.cells[arrival.place] = FW_UNSEEN;
            break;
        }
        FW_TRY(settle(search, arrival, distance));
    }
    return FW_OK;
}

static fw_status write_row(void *user, size_t row, size_t first) {
    const general_dijkstra *search = user;
    fw_geodesic *geodesic = search->geodesic;
    const fw_request *request = geodesic->request;
    size_t start = fw_place_of_index(&geodesic->padded, first);
    const uint8_t *cells = geodesic->padded.cells + start;
    double *distances = search->distances + start;
    for (size_t at = 0; at < request->width; at++) {
        if (cells[at] != FW_SETTLED) {
            distances[at] = INFINITY;
        }
    }
    geodesic->output.open = cells;
    return fw_write_reals(&geodesic->output, row, distances,
                          search->nearest ? search->nearest + start : NULL);
}

fw_status fw_geodesic_general(fw_geodesic *geodesic) {
    const fw_request *request = geodesic->request;
    general_dijkstra search = {.geodesic = geodesic,
                               .dijkstra = {.pool = request->pool, .padded = &geodesic->padded}};
    FW_TRY(FW_NEW(request->pool, search.distances, geodesic->padded.size));
    if (request->options.nearest) {
        FW_TRY(FW_NEW(request->pool, search.nearest, geodesic->padded.size));
    }
    FW_TRY(request->by_label ? start_at_borders(&search)
                             : fw_geodesic_sources(geodesic, start_at, &search));
    FW_TRY(run(&search));
    return fw_output_each_row(&geodesic->output, write_row, &search);
}
