/* Shared by the loader's own files. Games do not include it. */
#ifndef KILN_INTERNAL_H
#define KILN_INTERNAL_H

#include "kiln_core.h"

/* A freestanding compiler has no <string.h>, but does require these of its environment. */
#if __STDC_HOSTED__
#include <string.h>
#else
void *memcpy(void *to, const void *from, size_t size);
void *memset(void *to, int value, size_t size);
#endif

/* Checks that the buffer holds a whole file of this kind, at least `record_size` bytes long. */
kiln_status kiln_check_header(const void *data, size_t size, uint32_t kind, uint32_t version,
                              uint32_t record_size);

/* Whether `count` items of `item_size`, from `offset`, end at or before `limit`. */
bool kiln_fits(uint32_t offset, uint32_t count, uint32_t item_size, uint32_t limit);

/* The same for items of size 1, in less code than a call. */
static inline bool kiln_run_fits(uint32_t first, uint32_t count, uint32_t limit) {
    return first <= limit && count <= limit - first;
}

/* As strcmp(). */
int32_t kiln_compare_text(const char *a, const char *b);

static inline bool kiln_same_text(const char *a, const char *b) {
    return kiln_compare_text(a, b) == 0;
}

#endif
