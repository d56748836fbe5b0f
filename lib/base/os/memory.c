#include "base/os/memory.h"

#ifdef __linux__
#ifndef _GNU_SOURCE
#error "without _GNU_SOURCE, madvise() is hidden and the hint would do nothing"
#endif
#include <stdint.h>
#include <sys/mman.h>

/* For the whole pages within. Where they have another size the call may fail, which does no harm.
 */
static inline void advise(void *memory, size_t size, size_t page, int advice) {
    const size_t before = (page - (uintptr_t)memory % page) % page;
    if (size >= before + page) {
        (void)madvise((uint8_t *)memory + before, (size - before) / page * page, advice);
    }
}
#endif

void os_expect_writes(void *memory, size_t size) {
#if defined(__linux__) && defined(MADV_POPULATE_WRITE)
    advise(memory, size, 4096, MADV_POPULATE_WRITE);
#else
    (void)memory;
    (void)size;
#endif
}

void os_expect_filling(void *memory, size_t size) {
#if defined(__linux__) && defined(MADV_HUGEPAGE)
    advise(memory, size, (size_t)2 << 20, MADV_HUGEPAGE);
#else
    (void)memory;
    (void)size;
#endif
}
