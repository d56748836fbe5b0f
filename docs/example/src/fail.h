/* Ending the game when it cannot go on. */
#ifndef FAIL_H
#define FAIL_H

#include "kiln_core.h"

/* Shows both, and never returns. Each machine's main.c has its own way. */
void fail(const char *what, const char *why);

static inline void require(kiln_status status, const char *what) {
    if (status != KILN_OK) {
        fail(what, kiln_status_text(status));
    }
}

#endif
