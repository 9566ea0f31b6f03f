/* Lays out the padded grid for a distance field with walls, and chooses the search. */
#include "grid/distance/geodesic/geodesic.h"

#include "grid/distance/methods.h"

fw_status fw_geodesic_open(fw_request *request, bool packed, fw_geodesic *geodesic) {
    const fw_distance_options *options = &request->options;
    fw_step_rules rules = {.metric = options->metric,
                           .cut_corners = options->cut_corners,
                           .wrap = options->wrap,
                           .packed = packed,
                           .spacing = request->isotropic ? NULL : request->spacing};
    fw_selector walls[] = {request->walls,
                           fw_select_missing_costs(request->context, fw_request_costs(request))};
    *geodesic = (fw_geodesic){.request = request};
    FW_TRY(fw_output_make(request, &geodesic->output));
    FW_TRY(fw_padded_make(request->pool, walls, options->cost_no_data ? 2 : 1, rules,
                          &geodesic->padded));
    geodesic->padded.has_no_data = options->cost != NULL;
    return FW_OK;
}

fw_status fw_geodesic_check_origins(fw_geodesic *geodesic) {
    const fw_request *request = geodesic->request;
    for (size_t at = 0; at < request->options.from_count; at++) {
        FW_TRY(fw_padded_check_cell(request->context, &geodesic->padded,
                                    request->options.from + at * request->grid.dims, "the source"));
        FW_TRY(fw_output_tick(&geodesic->output, 0));
    }
    return FW_OK;
}

fw_status fw_geodesic_distance(fw_request *request) {
    const fw_distance_options *options = &request->options;
    fw_geodesic geodesic;
    FW_TRY(fw_geodesic_open(request, false, &geodesic));
    FW_TRY(fw_geodesic_check_origins(&geodesic));
    bool plain = request->isotropic && !options->wrap && !request->by_label && !options->nearest &&
                 geodesic.padded.size < INT32_MAX;
    if (!plain || (options->metric != FW_TAXICAB && geodesic.padded.long_axes != 2)) {
        return fw_geodesic_general(&geodesic);
    }
    return options->metric == FW_OCTILE ? fw_geodesic_octile(&geodesic)
                                        : fw_geodesic_bfs(&geodesic);
}
