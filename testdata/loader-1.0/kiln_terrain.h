/* Terrain: a plane of heights and a plane of colours, which repeat in every direction.
 *
 *     uint8_t ground = kiln_terrain_height(&terrain, x, y);
 *     const uint8_t *rgb = kiln_terrain_rgb(&terrain, x, y);
 */
#ifndef KILN_TERRAIN_H
#define KILN_TERRAIN_H

#include "kiln_core.h"
#include "kiln_format_terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kiln_terrain {
    uint32_t width, height; /* powers of two */
    uint32_t width_log2;
    const uint8_t *heights; /* width * height, row by row */
    const uint8_t *colours; /* the same, as palette indices */
    const uint8_t *palette; /* 256 times red, green, blue */
} kiln_terrain;

kiln_status kiln_terrain_open(kiln_terrain *terrain, const void *data, size_t size);

/* Where a point is in both planes. Any x and y will do, negative ones too. */
static inline uint32_t kiln_terrain_index(const kiln_terrain *terrain, int32_t x, int32_t y) {
    return ((uint32_t)y & (terrain->height - 1)) << terrain->width_log2 |
           ((uint32_t)x & (terrain->width - 1));
}

static inline uint8_t kiln_terrain_height(const kiln_terrain *terrain, int32_t x, int32_t y) {
    return terrain->heights[kiln_terrain_index(terrain, x, y)];
}

/* Three bytes: red, green, blue. */
static inline const uint8_t *kiln_terrain_rgb(const kiln_terrain *terrain, int32_t x, int32_t y) {
    return terrain->palette + (size_t)3 * terrain->colours[kiln_terrain_index(terrain, x, y)];
}

#ifdef __cplusplus
}
#endif

#endif
