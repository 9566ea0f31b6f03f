#include "extension/handle.h"

const py_handle *py_handle_in(PyObject *capsule) {
    return PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule));
}

static void free_capsule(PyObject *capsule) {
    const py_handle *handle = py_handle_in(capsule);
    handle->kind->free(handle->pointer);
    Py_XDECREF(handle->owner);
    PyMem_Free((void *)handle);
}

PyObject *py_capsule_of(const py_call *call, py_handle handle) {
    py_handle *kept = call->interrupted ? NULL : PyMem_Malloc(sizeof *kept);
    PyObject *capsule = kept ? PyCapsule_New(kept, handle.kind->name, free_capsule) : NULL;
    if (!capsule) {
        PyMem_Free(kept);
        handle.kind->free(handle.pointer);
        return PyErr_Occurred() ? NULL : PyErr_NoMemory();
    }
    *kept = handle;
    Py_XINCREF(handle.owner);
    return capsule;
}

fw_status py_answer_handle(py_call *call, py_handle handle) {
    py_take_gil(call);
    return py_answer(call, py_capsule_of(call, handle));
}

int py_take_handle(PyObject *object, void *argument) {
    py_handle_arg *wanted = argument;
    const py_handle *handle = PyCapsule_GetPointer(object, wanted->kind->name);
    wanted->capsule = object;
    wanted->pointer = handle ? handle->pointer : NULL;
    return handle != NULL;
}

static void free_result(void *result) {
    fw_result_free(result);
}

const py_kind py_result_kind = {.name = "fewest.result", .free = free_result};

fw_status py_answer_result(py_call *call, fw_result *result, PyObject *searched) {
    return py_answer_handle(
        call, (py_handle){.kind = &py_result_kind, .pointer = result, .owner = searched});
}

int py_take_search(PyObject *tuple, void *options) {
    int method, layers, count, all;
    unsigned long long max_moves;
    double seconds;
    if (!PyArg_ParseTuple(tuple, "iKpppd", &method, &max_moves, &layers, &count, &all, &seconds)) {
        return 0;
    }
    *(fw_search_options *)options = (fw_search_options){
        sizeof(fw_search_options), (fw_method)method, max_moves, layers, count, all, seconds};
    return 1;
}
