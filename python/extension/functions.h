/* The extension's functions, a table for each file. python/fewest/_core.pyi has their types. */
#ifndef FW_EXTENSION_FUNCTIONS_H
#define FW_EXTENSION_FUNCTIONS_H

#include <Python.h>

extern PyMethodDef py_a_star_functions[];
extern PyMethodDef py_dask_functions[];
extern PyMethodDef py_distance_functions[];
extern PyMethodDef py_file_functions[];
extern PyMethodDef py_lock_functions[];
extern PyMethodDef py_puzzle_functions[];
extern PyMethodDef py_result_functions[];
extern PyMethodDef py_route_functions[];
extern PyMethodDef py_search_functions[];
extern PyMethodDef py_small_distance_functions[];
extern PyMethodDef py_solver_functions[];
extern PyMethodDef py_words_functions[];

#endif
