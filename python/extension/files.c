/* The functions that read and write grid files, draw pictures and read scenario files. */
#include "extension/arguments.h"
#include "extension/functions.h"
#include "extension/handle.h"
#include "extension/notes.h"
#include "formats/raster/map/scenario.h"
#include "formats/raster/picture/picture.h"

static void free_grid_file(void *grid) {
    fw_grid_free(grid);
}

static const py_kind GRID_FILE = {.name = "fewest.grid", .free = free_grid_file};

PY_FUNCTION(read_grid) {
    const char *path, *encoding, *format, *walls;
    int separator, decimal, index, planes, unknown_free;
    Py_ssize_t header, channel;
    fw_grid *grid;
    FW_TRY(PY_PARSE(call, "y(zCCniinpzz)", &path, &encoding, &separator, &decimal, &header, &index,
                    &planes, &channel, &unknown_free, &format, &walls));
    py_notes notes = {.call = call};
    fw_file_options file = py_file_options(&notes, encoding);
    file.separator = (char)separator;
    file.decimal = (char)decimal;
    file.header_known = header >= 0;
    file.header = (size_t)FW_MAX(header, 0);
    file.index = (fw_hint)index;
    file.planes = (fw_hint)planes;
    file.channel = (size_t)channel;
    file.unknown_free = unknown_free;
    file.format = format;
    file.walls = walls;
    py_release_gil(call);
    FW_TRY(fw_grid_read(call->context, path, &file, &grid));
    FW_TRY(py_answer_handle(call, (py_handle){.kind = &GRID_FILE, .pointer = grid}));
    return py_warn(&notes, path);
}

/* The address, type, shape and strides, for NumPy's array interface. */
static PyObject *layout_of(const fw_array *array) {
    return Py_BuildValue("NiNN", PyLong_FromVoidPtr(array->data), (int)array->type,
                         py_tuple_of(array->shape, array->dims),
                         py_tuple_of((const size_t *)array->strides, array->dims));
}

PY_FUNCTION(describe_grid) {
    py_handle_arg file = {.kind = &GRID_FILE};
    FW_TRY(PY_PARSE(call, "O&", py_take_handle, &file));
    const fw_grid *grid = file.pointer;
    const double *no_data = fw_grid_no_data(grid);
    const double *spacing = fw_grid_spacing(grid);
    const size_t *start = fw_grid_start(grid);
    size_t goal_count;
    const size_t *goals = fw_grid_goals(grid, &goal_count);
    size_t axis_count;
    const size_t *axes = fw_grid_axes(grid, &axis_count);
    Py_ssize_t spacing_size = (Py_ssize_t)(fw_grid_cells(grid)->dims * sizeof *spacing);
    return py_answer(
        call, Py_BuildValue("NiNy#NNNN", layout_of(fw_grid_cells(grid)), (int)fw_grid_kind_of(grid),
                            no_data ? PyFloat_FromDouble(*no_data) : Py_NewRef(Py_None), spacing,
                            spacing_size, py_tuple_of(axes, axis_count),
                            py_tuple_of(start, start ? 2 : 0), py_tuple_of(goals, 2 * goal_count),
                            PyBool_FromLong(fw_grid_in_degrees(grid))));
}

PY_FUNCTION(cell_at) {
    py_handle_arg file = {.kind = &GRID_FILE};
    double x, y;
    size_t cell[2];
    FW_TRY(PY_PARSE(call, "O&dd", py_take_handle, &file, &x, &y));
    FW_TRY(fw_grid_cell(call->context, file.pointer, x, y, cell));
    return py_answer(call, py_tuple_of(cell, 2));
}

PY_FUNCTION(centre_of) {
    py_handle_arg file = {.kind = &GRID_FILE};
    Py_ssize_t row, column;
    double xy[2];
    FW_TRY(PY_PARSE(call, "O&nn", py_take_handle, &file, &row, &column));
    FW_TRY(fw_grid_xy(call->context, file.pointer, (size_t)row, (size_t)column, xy));
    return py_answer(call, Py_BuildValue("dd", xy[0], xy[1]));
}

PY_FUNCTION(list_degrees) {
    py_handle_arg file = {.kind = &GRID_FILE};
    PyObject *rows, *columns;
    double *latitudes, *longitudes;
    FW_TRY(PY_PARSE(call, "O&OO", py_take_handle, &file, &rows, &columns));
    const fw_array *cells = fw_grid_cells(file.pointer);
    FW_TRY(py_fixed_buffer(call, rows, cells->shape[0] * sizeof(double), &latitudes));
    FW_TRY(py_fixed_buffer(call, columns, cells->shape[cells->dims - 1] * sizeof(double),
                           &longitudes));
    return fw_grid_coordinates(call->context, file.pointer, latitudes, longitudes);
}

PY_FUNCTION(dark_pixels) {
    py_handle_arg picture = {.kind = &GRID_FILE};
    fw_grid *map;
    FW_TRY(PY_PARSE(call, "O&", py_take_handle, &picture));
    py_release_gil(call);
    FW_TRY(fw_grid_dark(call->context, picture.pointer, &map));
    return py_answer_handle(call, (py_handle){.kind = &GRID_FILE, .pointer = map});
}

PY_FUNCTION(write_grid) {
    const char *path;
    PyObject *object;
    py_handle_arg like = {.kind = &GRID_FILE};
    fw_array cells;
    int compress, values;
    FW_TRY(PY_PARSE(call, "yOpp|O&", &path, &object, &compress, &values, py_take_handle, &like));
    FW_TRY(py_array(call, object, false, &cells));
    py_notes notes = {.call = call};
    fw_file_options file = py_file_options(&notes, NULL);
    file.compress = compress;
    file.values = values;
    py_release_gil(call);
    FW_TRY(fw_grid_write_with(call->context, path, &cells, like.pointer, &file));
    return py_warn(&notes, path);
}

PY_FUNCTION(draw) {
    const char *path;
    PyObject *cells, *walls, *distances, *route, *indices;
    int heights, legend;
    fw_array grid, field, nearest;
    fw_picture picture = {.grid = &grid};
    FW_TRY(PY_PARSE(call, "yOOOpOOp", &path, &cells, &walls, &distances, &heights, &route, &indices,
                    &legend));
    FW_TRY(py_array(call, cells, false, &grid));
    FW_TRY(py_selection(call, walls, &picture.walls));
    FW_TRY(py_optional_array(call, distances, false, &field, &picture.field));
    FW_TRY(py_packed_buffer(call, route, grid.dims * sizeof(size_t), &picture.route,
                            &picture.route_cells));
    FW_TRY(py_optional_array(call, indices, false, &nearest, &picture.nearest));
    picture.heights = heights;
    picture.legend = legend;
    FW_TRY(fw_picture_check_output(call->context, path));
    py_release_gil(call);
    return fw_picture_write(&call->pool, path, &picture);
}

PY_FUNCTION(read_scenarios) {
    const char *path, *encoding;
    Py_ssize_t dims, sides[3];
    fw_text text;
    fw_scenarios scenarios;
    FW_TRY(PY_PARSE(call, "yzn(nnn)", &path, &encoding, &dims, &sides[0], &sides[1], &sides[2]));
    size_t shape[] = {(size_t)sides[0], (size_t)sides[1], (size_t)sides[2]};
    fw_array map = fw_array_packed(NULL, FW_U8, dims == 3 ? 3 : 2, shape);
    py_release_gil(call);
    FW_TRY(fw_text_read_records(&call->pool, path, encoding, &text));
    FW_TRY(fw_scenarios_parse(&call->pool, &text, &map, &scenarios));
    py_take_gil(call);
    FW_TRY(py_answer(call, PyList_New(0)));
    for (size_t at = 0; at < scenarios.count; at++) {
        const fw_scenario *row = &scenarios.items[at];
        FW_TRY(py_check(
            py_append(call->answer, Py_BuildValue("NNdd", py_tuple_of(row->start, map.dims),
                                                  py_tuple_of(row->goal, map.dims), row->length,
                                                  row->tolerance))));
    }
    return FW_OK;
}

PyMethodDef py_file_functions[] = {PY_METHOD(read_grid),      PY_METHOD(describe_grid),
                                   PY_METHOD(cell_at),        PY_METHOD(centre_of),
                                   PY_METHOD(list_degrees),   PY_METHOD(dark_pixels),
                                   PY_METHOD(write_grid),     PY_METHOD(draw),
                                   PY_METHOD(read_scenarios), {0}};
