#ifndef BASE_OS_MEMORY_H
#define BASE_OS_MEMORY_H

#include <stddef.h>

/* A hint that all of some fresh memory is about to be written. The system can then supply its pages
 * in one go, which costs much less than a fault for each. */
void os_expect_writes(void *memory, size_t size);

#endif
