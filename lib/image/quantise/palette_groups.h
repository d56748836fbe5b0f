/* Deciding which tiles share a palette. Internal to the quantiser.
 *
 * It works on sketches: a few points a tile, and hasty palettes. The caller fits the
 * real palettes once the groups are known.
 */
#ifndef IMAGE_QUANTISE_PALETTE_GROUPS_H
#define IMAGE_QUANTISE_PALETTE_GROUPS_H

#include "image/quantise/fit.h"

typedef struct sketch {
    position_t centres[KERNEL_MAX_CENTRES];
    uint32_t count;
    bool has_transparent;
} sketch_t;

/* The error of a tile under a palette. It is beyond any real error if the palette would fill in
 * the tile's holes or let light through its opaque texels. */
uint64_t sketch_error(const kernels_t *kernels, const sketch_t *sketch, const survey_t *tile,
                      match_t *matches);

/* Sorts tiles into fewer groups than there are tiles. Writes each tile's group, and a sketch for
 * each of the `group_count`, of which some may be unused. */
void group_tiles(job_t *job, const survey_t *tiles, size_t tile_count,
                 const quantise_options_t *options, uint32_t group_count, uint32_t *choices,
                 sketch_t *sketches);

#endif
