/* The machine that an output is for. */
#ifndef BASE_TARGET_H
#define BASE_TARGET_H

#include <stdint.h>

typedef enum target {
    TARGET_NONE,
    TARGET_N64,
    TARGET_GC,
    TARGET_WII,
    TARGET_PC
} target_t;

typedef struct target_info {
    const char *name;
    uint8_t byte_order; /* KILN_BIG_ENDIAN or KILN_LITTLE_ENDIAN */
    uint8_t platform;   /* KILN_PLATFORM_..., which says what texel formats it has */
    uint8_t alignment;  /* that its DMA needs */
} target_info_t;

/* NULL for TARGET_NONE, and past the last. */
const target_info_t *target_info(target_t target);

#endif
