/* What the tests of lib/view take from support.c and lib/base, which need Check and threads. */
#include <stdlib.h>

#include "support.h"

job_t *test_job(void) {
    static job_t job;
    return &job;
}

void *arena_alloc(arena_t *arena, size_t count, size_t size) {
    (void)arena;
    return calloc(count, size);
}

uint32_t test_random(uint32_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return *state;
}
