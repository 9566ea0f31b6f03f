/* Parts of error messages: a size in readable units, and a guess at a mistyped name.
 *
 * Each returns its text by value, so that it can be a printf argument: `fw_size_text(n).text`. */
#ifndef FW_BASE_MESSAGE_H
#define FW_BASE_MESSAGE_H

#include <stddef.h>

typedef struct fw_phrase {
    char text[64];
} fw_phrase;

/* Such as "1000 bytes", "512 MiB" or "1.5 GiB". */
fw_phrase fw_size_text(size_t bytes);

/* " (did you mean 'NAME'?)" for the name that is closest to what was typed, or "" if none is close.
 * Spaces, commas or bars separate the names. Case and leading dashes are not compared, nor is
 * anything from a '=' or ':' on, so "--metrc=octile" finds "--metric". */
fw_phrase fw_did_you_mean(const char *typed, const char *names);

#endif
