/* Changing the size of a map that repeats in every direction, in integers alone.
 *
 * Cells are areas: the old and the new map cover the same ground, so two maps that are brought to
 * one size stay in register. A map that already has the size comes back as it is, uncopied.
 */
#ifndef IMAGE_RESAMPLE_H
#define IMAGE_RESAMPLE_H

#include "image/image.h"

/* Both are row by row, with sides of at most 32768. */
typedef struct level_plane {
    uint32_t width, height;
    const uint16_t *levels;
} level_plane_t;

typedef struct index_plane {
    uint32_t width, height;
    const uint8_t *indices;
} index_plane_t;

/* A side that grows is interpolated linearly, and one that shrinks is averaged. */
level_plane_t resample_levels(arena_t *arena, level_plane_t plane, uint32_t width, uint32_t height);

/* The same for red, green and blue. The image must be opaque. */
image_t resample_colours(arena_t *arena, image_t image, uint32_t width, uint32_t height);

/* Makes up no index: each new cell takes, of those that it covers, the one whose colour is nearest
 * to their average. */
index_plane_t resample_indices(arena_t *arena, index_plane_t plane, const rgba_t *palette,
                               uint32_t width, uint32_t height);

#endif
