#include "grid/distance/combination.h"

#include "grid/graph/validate.h"

/* Costs, directions and great circles all measure from the sources alone. */
static fw_status check_from_sources(const fw_request *request, const char *subject) {
    if (!request->by_label) {
        return FW_OK;
    }
    return FW_REFUSE(request->context, "%s cannot be combined with %s", subject,
                     request->options.labels ? "labels" : "signed distances");
}

static fw_status check_steps(const fw_request *request, const char *subject) {
    FW_TRY(fw_check_step_metric(request->context, request->options.metric, subject));
    return check_from_sources(request, subject);
}

static fw_status check_geographic(const fw_request *request) {
    const fw_distance_options *options = &request->options;
    const char *other = fw_request_has_walls(request) ? "walls"
                        : options->spacing ? "a spacing: the coordinates give the cells' sizes"
                        : options->wrap    ? "wrap: it crosses the date line unasked"
                                           : NULL;
    if (other) {
        return FW_REFUSE(request->context, "the geographic metric cannot be combined with %s",
                         other);
    }
    size_t axes = fw_bit_count(request->measured);
    if (axes != 2) {
        return FW_REFUSE(request->context, "the geographic metric needs a grid of 2 axes, not %zu",
                         axes);
    }
    if (request->cells > 0 && (!options->latitudes || !options->longitudes)) {
        return FW_REFUSE(request->context,
                         "the geographic metric needs the cells' latitudes and longitudes");
    }
    return check_from_sources(request, "the geographic metric");
}

static fw_status check_metric(const fw_request *request) {
    const fw_distance_options *options = &request->options;
    FW_TRY(options->cost ? check_steps(request, "costs") : FW_OK);
    FW_TRY(options->directions ? check_steps(request, "directions") : FW_OK);
    if (options->metric == FW_GEOGRAPHIC) {
        return check_geographic(request);
    }
    if (options->latitudes || options->longitudes) {
        return FW_REFUSE(request->context,
                         "only the geographic metric takes latitudes and longitudes");
    }
    return fw_check_metric(request->context, options->metric,
                           fw_request_has_walls(request) ? FW_ROUND_WALLS : FW_WITHOUT_WALLS);
}

static fw_status check_border(const fw_request *request) {
    const fw_distance_options *options = &request->options;
    const char *other = options->wrap ? "wrap, which leaves the grid no outside"
                        : options->metric == FW_GEOGRAPHIC ? "the geographic metric"
                        : options->cost                    ? "costs: the cells outside have none"
                        : options->nearest_value ? "nearest values: the cells outside have none"
                        : options->nearest || options->directions
                            ? "nearest sources or directions: the cells outside have no index"
                            : NULL;
    return other ? FW_REFUSE(request->context, "a border cannot be combined with %s", other)
                 : FW_OK;
}

fw_status fw_check_combination(const fw_request *request) {
    const fw_distance_options *options = &request->options;
    FW_TRY(check_metric(request));
    FW_TRY(options->border ? check_border(request) : FW_OK);
    FW_TRY(fw_check_even_steps(request->context, options->metric, request->isotropic));
    if (options->squared && options->metric != FW_EUCLIDEAN) {
        return FW_REFUSE(request->context, "only Euclidean distances can be left squared");
    }
    if (options->labels && options->from_count > 0) {
        return FW_REFUSE(request->context,
                         "labels measure to each region's border, not to listed cells");
    }
    return FW_OK;
}
