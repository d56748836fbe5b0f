/* Turning texels into palette indices or shown colours, with or without dither.
 *
 * Each call takes one tile, so error never crosses into the next, and calls may run on several
 * threads at once. Only colour is dithered: alpha, and with it every cut-out, stays as it would be
 * without. A texel that can be shown exactly is left alone by ordered dither.
 */
#ifndef IMAGE_QUANTISE_DITHER_H
#define IMAGE_QUANTISE_DITHER_H

#include "image/quantise/quantise.h"

typedef enum dither_method {
    DITHER_NONE,
    DITHER_ORDERED,
    DITHER_DIFFUSE,
    DITHER_JOINT /* see joint.h; the functions here give the diffusion that it starts from */
} dither_method_t;

/* Of each method in turn, and then NULL. */
extern const char *const dither_names[];

enum {
    DITHER_FULL_STRENGTH = 100
};

typedef struct dither_options {
    colour_grid_t grid;      /* of the palette's entries, or of the texels themselves */
    uint8_t alpha_threshold; /* as for colour_snap */
    dither_method_t method;
    uint32_t strength; /* per cent, up to DITHER_FULL_STRENGTH; 0 is no dither */
} dither_options_t;

/* A palette arranged for searching. Making one costs a sort, so share it between tiles. */
typedef struct palette_map palette_map_t;

/* Takes any palette of shown colours, a user's included, and keeps a pointer to its colours.
 * Transparent texels will take its first transparent entry, opaque texels an opaque one and the
 * rest any visible one. Where it has none of that kind they take the nearest there is, so the
 * caller should warn of a fixed palette that lacks a transparent entry. */
const palette_map_t *palette_map_create(arena_t *arena, const palette_t *palette, bool simd);

/* The colour that a grid's levels stand for: on a grey grid, the intensity. */
rgba_t dither_target(const dither_options_t *options, rgba_t texel);

/* Writes an index for each texel of `tile`. */
void dither_to_palette(arena_t *scratch, const image_t *tile, const palette_map_t *map,
                       const dither_options_t *options, uint16_t *indices);

/* Writes the shown colour of each texel of `tile`. `shown` may be the tile's own pixels. */
void dither_to_grid(arena_t *scratch, const image_t *tile, const dither_options_t *options,
                    rgba_t *shown);

#endif
