#ifndef FW_EXTENSION_WORDS_H
#define FW_EXTENSION_WORDS_H

#include "extension/handle.h"

extern const py_kind py_words_kind;

#endif
