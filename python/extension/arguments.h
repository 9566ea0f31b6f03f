/* Converts Python arguments to the library's types. They are borrowed until the call ends. */
#ifndef FW_EXTENSION_ARGUMENTS_H
#define FW_EXTENSION_ARGUMENTS_H

#include "extension/call.h"
#include "fewest/array.h"

/* Views a buffer, which must have strides. False if its type or number of axes is unsupported. */
bool py_view(const Py_buffer *buffer, fw_array *array);

/* A view of any object with the buffer protocol. */
fw_status py_array(py_call *call, PyObject *object, bool writable, fw_array *array);

/* The same, stored in `room`. Sets `array` to `room`, or to NULL for None. */
fw_status py_optional_array(py_call *call, PyObject *object, bool writable, fw_array *room,
                            const fw_array **array);

/* A contiguous buffer's address and its number of items of `size` bytes; NULL and 0 for None. */
fw_status py_packed_buffer(py_call *call, PyObject *object, size_t size, void *pointer_address,
                           size_t *count);

/* The same for a buffer that must hold exactly one item. */
fw_status py_fixed_buffer(py_call *call, PyObject *object, size_t size, void *pointer_address);

/* An fw_pick as an int, a buffer of the doubles to pick, or a comparison as a tuple of both. */
fw_status py_selection(py_call *call, PyObject *object, fw_selection *selection);

/* The UTF-8 of each str in a tuple. `noun` names one of them in an error. */
fw_status py_texts(py_call *call, PyObject *tuple, const char *noun, const char *const **texts,
                   size_t *count);

#endif
