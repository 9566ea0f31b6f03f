#include "extension/call.h"

#include <errno.h>
#include <math.h>

/* In seconds. Each check takes the GIL, which another thread may keep for 5 ms. */
static const double SIGNAL_CHECK_INTERVAL = 0.1;

void py_release_gil(py_call *call) {
    call->thread = PyEval_SaveThread();
}

void py_take_gil(py_call *call) {
    if (call->thread) {
        PyEval_RestoreThread(call->thread);
        call->thread = NULL;
    }
}

/* Only the main thread handles signals, so any other checks once and then leaves the GIL alone. */
static void check_signals(py_call *call) {
    PyObject *threading = PyErr_CheckSignals() == 0 ? PyImport_ImportModule("threading") : NULL;
    PyObject *main_thread = threading ? PyObject_CallMethod(threading, "main_thread", NULL) : NULL;
    PyObject *ident = main_thread ? PyObject_GetAttrString(main_thread, "ident") : NULL;
    bool is_main = ident && PyLong_AsUnsignedLong(ident) == PyThread_get_thread_ident();
    call->next_signal_check = is_main ? fw_clock() + SIGNAL_CHECK_INTERVAL : INFINITY;
    call->interrupted = PyErr_Occurred();
    Py_XDECREF(ident);
    Py_XDECREF(main_thread);
    Py_XDECREF(threading);
}

static bool should_stop(void *user) {
    py_call *call = user;
    if (call->next_signal_check == 0) {
        call->next_signal_check = fw_clock() + SIGNAL_CHECK_INTERVAL;
    } else if (!call->interrupted && fw_clock() >= call->next_signal_check) {
        bool released = call->thread;
        py_take_gil(call);
        check_signals(call);
        if (released) {
            py_release_gil(call);
        }
    }
    return call->interrupted;
}

/* A call with its own budget gets a new context: the spare's scratch would count against it. */
static fw_status open_context(py_module *state, py_call *call) {
    Py_ssize_t threads = 0;
    Py_ssize_t memory = 0;
    PyObject *limits = PyTuple_GetItem(call->arguments, 0);
    FW_TRY(py_check(limits &&
                    (limits == Py_None || PyArg_ParseTuple(limits, "nn", &threads, &memory))));
    if (state->spare && memory == 0) {
        call->context = state->spare;
        state->spare = NULL;
    } else {
        FW_TRY(fw_context_create(NULL, &call->context));
    }
    call->context->options =
        (fw_context_options){.threads = threads ? (size_t)threads : state->defaults.threads,
                             .memory = memory ? (size_t)memory : state->defaults.memory,
                             .cancel = should_stop,
                             .user = call};
    return FW_OK;
}

static void close_context(py_module *state, fw_context *context) {
    if (state->spare) {
        fw_context_free(context);
    } else {
        state->spare = context;
    }
}

static void raise_failure(const fw_context *context, fw_status status, int error_number) {
    const char *cause = context ? fw_context_error(context) : fw_status_text(status);
    PyObject *errors = PyImport_ImportModule("fewest._errors");
    PyObject *error =
        errors ? PyObject_CallMethod(errors, "failure", "iyi", (int)status, cause, error_number)
               : NULL;
    if (error) {
        PyErr_SetObject((PyObject *)Py_TYPE(error), error);
    }
    Py_XDECREF(error);
    Py_XDECREF(errors);
}

static fw_status run_body(py_call *call, fw_status (*body)(py_call *call), int *error_number) {
    call->pool = fw_pool_make(call->context);
    fw_status status = body(call);
    *error_number = status == FW_ERROR_IO ? errno : 0;
    fw_pool_clear(&call->pool);
    py_take_gil(call);
    while (call->buffer_count > 0) {
        PyBuffer_Release(&call->buffers[--call->buffer_count]);
    }
    return call->interrupted ? PY_RAISED : status;
}

PyObject *py_run(PyObject *module, PyObject *arguments, fw_status (*body)(py_call *call)) {
    py_module *state = PyModule_GetState(module);
    py_call call;
    memset(&call, 0, offsetof(py_call, buffers));
    call.arguments = arguments;
    int error_number = 0;
    fw_status status = open_context(state, &call);
    if (status == FW_OK) {
        status = run_body(&call, body, &error_number);
    }
    if (status != FW_OK && !PyErr_Occurred()) {
        raise_failure(call.context, status, error_number);
    }
    close_context(state, call.context);
    if (status != FW_OK) {
        Py_XDECREF(call.answer);
        return NULL;
    }
    return call.answer ? call.answer : Py_NewRef(Py_None);
}

PyObject *py_tuple_of(const size_t *numbers, size_t count) {
    PyObject *tuple = PyTuple_New((Py_ssize_t)count);
    for (size_t at = 0; tuple && at < count; at++) {
        PyObject *number = PyLong_FromSsize_t((Py_ssize_t)numbers[at]);
        if (!number || PyTuple_SetItem(tuple, (Py_ssize_t)at, number) != 0) {
            Py_CLEAR(tuple);
        }
    }
    return tuple;
}
