#ifndef BASE_OS_MEMORY_H
#define BASE_OS_MEMORY_H

#include <stddef.h>

/* A hint that all of some fresh memory is about to be written. The system can then supply its pages
 * in one go, which costs much less than a fault for each. */
void os_expect_writes(void *memory, size_t size);

/* The same for megabytes that will be filled from the start, though perhaps not to the end. The
 * system may then supply huge pages as they are reached. */
void os_expect_filling(void *memory, size_t size);

#endif
