#include "base/os/memory.h"

#ifdef __linux__
#include <stdint.h>
#include <sys/mman.h>
#endif

void os_expect_writes(void *memory, size_t size) {
#if defined(__linux__) && defined(MADV_POPULATE_WRITE)
    const size_t page = 4096; /* with larger pages the call may fail, which does no harm */
    const size_t before = (page - (uintptr_t)memory % page) % page;
    if (size >= before + page) {
        (void)madvise((uint8_t *)memory + before, (size - before) / page * page,
                      MADV_POPULATE_WRITE);
    }
#else
    (void)memory;
    (void)size;
#endif
}
