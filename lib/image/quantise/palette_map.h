/* Finding texels' entries in a palette. Internal: dither.h is the way in. */
#ifndef IMAGE_QUANTISE_PALETTE_MAP_H
#define IMAGE_QUANTISE_PALETTE_MAP_H

#include "image/quantise/colour_tree.h"
#include "image/quantise/dither.h"
#include "image/quantise/kernel.h"

/* The entries that one kind of texel may take. */
typedef struct entries {
    position_t *positions;
    uint16_t *indices; /* in the palette */
    colour_tree_t tree;
} entries_t;

struct palette_map {
    palette_t palette;
    const kernels_t *kernels;
    entries_t opaque, visible;
    uint16_t transparent;
    bool has_transparent;
};

/* What to aim for in place of a source texel: colour_target, or colour_snap where that is known
 * to be in the palette. */
rgba_t palette_map_target(const palette_map_t *map, rgba_t texel, const dither_options_t *options);

/* The entry for such a target. */
uint16_t palette_map_find(const palette_map_t *map, rgba_t target);

/* The two together, quickly, for a run of texels. */
void palette_map_texels(arena_t *scratch, const palette_map_t *map, const rgba_t *texels,
                        size_t count, const dither_options_t *options, uint16_t *indices);

#endif
