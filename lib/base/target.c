#include "base/target.h"

#include "base/arena.h"
#include "kiln_format_texture.h"

static const target_info_t targets[] = {
    [TARGET_N64] = {"n64", KILN_BIG_ENDIAN, KILN_PLATFORM_N64, 8},
    [TARGET_GC] = {"gc", KILN_BIG_ENDIAN, KILN_PLATFORM_GX, 32},
    [TARGET_WII] = {"wii", KILN_BIG_ENDIAN, KILN_PLATFORM_GX, 32},
    [TARGET_PC] = {"pc", KILN_LITTLE_ENDIAN, KILN_PLATFORM_PC, 8},
};

const target_info_t *target_info(target_t target) {
    return target != TARGET_NONE && (size_t)target < COUNT_OF(targets) ? &targets[target] : NULL;
}
