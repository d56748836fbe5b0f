#include "memory.h"

#include <stdio.h>
#include <stdlib.h>

#include "kiln.h"

#define MEMORY_BYTES ((size_t)4 << 20)

void *memory_take(size_t size) {
    static uint8_t memory[MEMORY_BYTES];
    static size_t used;
    used += (size_t)(-(uintptr_t)(memory + used) % KILN_ALIGNMENT);
    if (used > MEMORY_BYTES || size > MEMORY_BYTES - used) {
        fprintf(stderr, "game: no memory for %zu more bytes\n", size);
        exit(EXIT_FAILURE);
    }
    used += size;
    return memory + used - size;
}
