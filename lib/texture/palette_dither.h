/* Palettes that suit the dither which will be used with them. Internal to palettes.c. */
#ifndef TEXTURE_PALETTE_DITHER_H
#define TEXTURE_PALETTE_DITHER_H

#include "image/quantise/dither.h"

/* The pictures to fit palettes to: `tiles`, or if error will be diffused, perhaps those tiles
 * diffused onto the grid. A palette with room to spare then has the colours on both sides of a
 * gradient, which the dither needs, and not only the nearest. */
const image_t *palette_dither_pictures(arena_t *arena, const image_t *tiles, size_t tile_count,
                                       const dither_options_t *dither,
                                       const quantise_options_t *fitting);

/* Improves each palette for diffusion or joint dither of the tiles that chose it. Returns each
 * tile's indices if they were fitted too, or else NULL. */
const uint8_t *const *palette_dither_adapt(job_t *job, const image_t *tiles, size_t tile_count,
                                           const dither_options_t *dither, palette_set_t *set);

#endif
