#include "extension/arguments.h"

static fw_status borrow(py_call *call, PyObject *object, int flags, const Py_buffer **buffer) {
    if (call->buffer_count == PY_MOST_BUFFERS) {
        return FW_REFUSE(call->context, "too many arrays for one call");
    }
    FW_TRY(py_check(PyObject_GetBuffer(object, &call->buffers[call->buffer_count], flags) == 0));
    *buffer = &call->buffers[call->buffer_count++];
    return FW_OK;
}

/* The type that a format of the struct module stands for, or 0. */
static fw_type type_of(const Py_buffer *buffer) {
    const char *format = buffer->format ? buffer->format : "B";
    format += *format && strchr(__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "@=^>" : "@=^<", *format);
    int width = __builtin_ctzll((unsigned long long)buffer->itemsize | 8);
    if (!format[0] || format[1]) {
        return 0;
    }
    switch (*format) {
    case '?':
    case 'B':
    case 'H':
    case 'I':
    case 'L':
    case 'Q':
        return (fw_type)(FW_U8 + width);
    case 'b':
    case 'h':
    case 'i':
    case 'l':
    case 'q':
        return (fw_type)(FW_I8 + width);
    default:
        return *format == 'f' ? FW_F32 : *format == 'd' ? FW_F64 : 0;
    }
}

bool py_view(const Py_buffer *buffer, fw_array *array) {
    array->data = buffer->buf;
    array->type = type_of(buffer);
    array->dims = (size_t)buffer->ndim;
    if (!array->type || array->dims < 1 || array->dims > FW_MAX_DIMS) {
        return false;
    }
    for (size_t axis = 0; axis < array->dims; axis++) {
        array->shape[axis] = (size_t)buffer->shape[axis];
        array->strides[axis] = buffer->strides[axis];
    }
    return true;
}

fw_status py_array(py_call *call, PyObject *object, bool writable, fw_array *array) {
    const Py_buffer *buffer;
    FW_TRY(borrow(call, object, writable ? PyBUF_RECORDS : PyBUF_RECORDS_RO, &buffer));
    if (py_view(buffer, array)) {
        return FW_OK;
    }
    if (!array->type) {
        PyErr_Format(PyExc_TypeError, "cells of the format '%s' cannot be used", buffer->format);
        return PY_RAISED;
    }
    return FW_REFUSE(call->context, "the array has %zu dimensions; give it 1 to %d", array->dims,
                     FW_MAX_DIMS);
}

fw_status py_optional_array(py_call *call, PyObject *object, bool writable, fw_array *room,
                            const fw_array **array) {
    *array = object == Py_None ? NULL : room;
    return *array ? py_array(call, object, writable, room) : FW_OK;
}

fw_status py_packed_buffer(py_call *call, PyObject *object, size_t size, void *pointer_address,
                           size_t *count) {
    const Py_buffer *buffer = &(Py_buffer){0};
    if (object != Py_None) {
        FW_TRY(borrow(call, object, PyBUF_SIMPLE, &buffer));
    }
    memcpy(pointer_address, &buffer->buf, sizeof buffer->buf);
    *count = size ? (size_t)buffer->len / size : 0;
    return FW_OK;
}

fw_status py_fixed_buffer(py_call *call, PyObject *object, size_t size, void *pointer_address) {
    size_t count;
    FW_TRY(py_packed_buffer(call, object, size, pointer_address, &count));
    return count == 1 || size == 0 || object == Py_None
               ? FW_OK
               : FW_REFUSE(call->context, "an argument has the wrong length");
}

fw_status py_selection(py_call *call, PyObject *object, fw_selection *selection) {
    if (PyLong_Check(object)) {
        *selection = (fw_selection){.pick = (fw_pick)PyLong_AsLong(object)};
        return py_check(!PyErr_Occurred());
    }
    int pick = FW_PICK_VALUES;
    FW_TRY(py_check(!PyTuple_Check(object) || PyArg_ParseTuple(object, "iO", &pick, &object)));
    selection->pick = (fw_pick)pick;
    return py_packed_buffer(call, object, sizeof(double), &selection->values, &selection->count);
}

static fw_status take_text(py_call *call, PyObject *item, const char *noun, const char **text) {
    if (!PyUnicode_Check(item)) {
        PyErr_Format(PyExc_TypeError, "each %s must be a str, not %.60R", noun, item);
        return PY_RAISED;
    }
    Py_ssize_t size;
    *text = PyUnicode_AsUTF8AndSize(item, &size);
    FW_TRY(py_check(*text));
    if (size > 0 && ((*text)[size - 1] == '\n' || (*text)[size - 1] == '\r')) {
        PyErr_Format(PyExc_ValueError, "the %s %.60R ends with a line break; strip each line", noun,
                     item);
        return PY_RAISED;
    }
    return strlen(*text) == (size_t)size
               ? FW_OK
               : FW_REFUSE(call->context, "the %s that starts '%.30s' holds a null character", noun,
                           *text);
}

fw_status py_texts(py_call *call, PyObject *tuple, const char *noun, const char *const **texts,
                   size_t *count) {
    const char **items;
    Py_ssize_t size = PyTuple_Size(tuple);
    FW_TRY(py_check(size >= 0));
    *count = (size_t)size;
    FW_TRY(FW_NEW(&call->pool, items, *count));
    for (Py_ssize_t at = 0; at < size; at++) {
        FW_TRY(take_text(call, PyTuple_GetItem(tuple, at), noun, &items[at]));
    }
    *texts = items;
    return FW_OK;
}
