/* Takes the place of libjbig, which is under the GPL, in a release wheel. Debian's libtiff does not
 * load unless these functions exist. With these, it fails on a JBIG image and reads all others. */
#include <stdlib.h>

/* libtiff's calls for a strip: it gives up when jbg_dec_in is not 0. The arguments are unused. */
void jbg_dec_init(void) {
}

int jbg_newlen(void) {
    return 1;
}

int jbg_dec_in(void) {
    return 1;
}

const char *jbg_strerror(void) {
    return "this wheel lacks JBIG compression; save it with Deflate or LZW";
}

void jbg_dec_free(void) {
}

/* These follow a successful decoding, or encode, and fewest never writes JBIG. */
#define NEVER_CALLED(name) \
    void name(void) {      \
        abort();           \
    }

NEVER_CALLED(jbg_dec_getsize)
NEVER_CALLED(jbg_dec_getimage)
NEVER_CALLED(jbg_enc_init)
NEVER_CALLED(jbg_enc_out)
NEVER_CALLED(jbg_enc_free)
