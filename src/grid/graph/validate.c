#include "grid/graph/validate.h"

fw_status fw_check_metric(fw_context *context, fw_metric metric, fw_metric_use use) {
    if (use == FW_FOR_BEACONS && metric != FW_EUCLIDEAN && metric != FW_CHESSBOARD) {
        return FW_REFUSE(context, "beacons serve the Euclidean and chessboard metrics only");
    }
    if ((unsigned)metric > FW_GEOGRAPHIC) {
        return FW_REFUSE(context, "there is no metric %d; choose one of fw_metric", (int)metric);
    }
    if (metric == FW_EUCLIDEAN && (use == FW_ROUND_WALLS || use == FW_FOR_ROUTES)) {
        return FW_REFUSE(context, "%s; use the octile metric",
                         use == FW_ROUND_WALLS
                             ? "Euclidean distance cannot go round walls"
                             : "a route is made of steps, so it cannot be Euclidean");
    }
    bool stepwise = use == FW_ROUND_WALLS || use == FW_FOR_ROUTES;
    return stepwise ? fw_check_step_metric(context, metric, "routes and walls") : FW_OK;
}

fw_status fw_check_step_metric(fw_context *context, fw_metric metric, const char *subject) {
    if (metric != FW_EUCLIDEAN && metric != FW_GEOGRAPHIC) {
        return FW_OK;
    }
    return FW_REFUSE(context,
                     "%s belong to steps, so they cannot be combined with the %s metric; use the "
                     "octile metric",
                     subject, metric == FW_EUCLIDEAN ? "Euclidean" : "geographic");
}

/* The limits keep every square, and every distance as f32, finite and above zero. */
fw_status fw_check_spacing(fw_context *context, const double *spacing, size_t dims, bool *even) {
    *even = true;
    for (size_t axis = 0; spacing && axis < dims; axis++) {
        if (!(spacing[axis] >= 1e-15 && spacing[axis] <= 1e15)) {
            return FW_REFUSE(context, "a spacing must lie between 1e-15 and 1e15, not %g",
                             spacing[axis]);
        }
        *even &= spacing[axis] == spacing[0];
    }
    return FW_OK;
}

fw_status fw_check_even_steps(fw_context *context, fw_metric metric, bool even) {
    if (metric == FW_CHESSBOARD && !even) {
        return FW_REFUSE(context,
                         "chessboard steps all have one length, so the spacing must be the "
                         "same on every axis; use the octile metric");
    }
    return FW_OK;
}

fw_status fw_select_walls(fw_context *context, const fw_array *grid, const fw_array *wall_grid,
                          fw_selection selection, fw_pick fallback, fw_selector *walls) {
    if (!wall_grid) {
        return fw_selector_make(context, grid, selection, fallback, "walls", walls);
    }
    FW_TRY(fw_check_array_like(context, wall_grid, "the grid of walls", grid));
    return fw_selector_make(context, wall_grid, selection, FW_PICK_NONZERO, "walls", walls);
}
