#include "memory.h"

#include <stdlib.h>

#include "fail.h"
#include "kiln.h"

void *memory_take(size_t size) {
    uint8_t *memory = malloc(size + KILN_ALIGNMENT);
    if (memory == NULL) {
        fail("memory", "there is no more");
    }
    return memory + -(uintptr_t)memory % KILN_ALIGNMENT;
}
