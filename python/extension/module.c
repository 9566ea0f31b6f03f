/* fewest._core: the compiled half of the Python package. */
#include "extension/call.h"
#include "extension/functions.h"
#include "fewest/formats.h"

static int fill_module(PyObject *module) {
    PyMethodDef *const tables[] = {
        py_a_star_functions,         py_dask_functions,   py_distance_functions,
        py_file_functions,           py_lock_functions,   py_puzzle_functions,
        py_result_functions,         py_route_functions,  py_search_functions,
        py_small_distance_functions, py_solver_functions, py_words_functions};
    for (size_t at = 0; at < FW_COUNT_OF(tables); at++) {
        if (PyModule_AddFunctions(module, tables[at]) != 0) {
            return -1;
        }
    }
    py_module *state = PyModule_GetState(module);
    state->defaults.struct_size = sizeof state->defaults;
    fw_fit_container(&state->defaults);
    if (fw_context_create(&state->defaults, &state->plain) != FW_OK) {
        PyErr_NoMemory();
        return -1;
    }
    return PyModule_AddStringConstant(module, "version", fw_version());
}

static void free_module(void *module) {
    const py_module *state = PyModule_GetState(module);
    fw_context_free(state->spare);
    fw_context_free(state->plain);
}

/* ISO C has no cast from a function to void *, which Python's slots need. There is no Py_mod_gil
 * slot, so a free-threaded Python turns the GIL on: py_module and the iterators depend on it. */
static PyModuleDef_Slot slots[] = {{Py_mod_exec, __extension__(void *) fill_module}, {0}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "fewest._core",
                                 .m_size = sizeof(py_module), .m_slots = slots,
                                 .m_free = free_module};

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    return PyModuleDef_Init(&definition);
}
