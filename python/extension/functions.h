/* Each file's table of functions. python/fewest/_core.pyi gives their arguments and answers. */
#ifndef FW_EXTENSION_FUNCTIONS_H
#define FW_EXTENSION_FUNCTIONS_H

#include <Python.h>

extern PyMethodDef py_distance_functions[];

#endif
