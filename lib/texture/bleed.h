/* Colour for transparent texels. Filtering blends a texel with its neighbours whatever their alpha,
 * so whatever colour a cut-out hides shows as a fringe round it, unless it is the edge's own.
 *
 * A texel is hidden if `grid` shows it with no alpha at all.
 */
#ifndef TEXTURE_BLEED_H
#define TEXTURE_BLEED_H

#include "image/colour.h"

/* Zeroed, it is empty. */
typedef struct colour_sum {
    uint64_t red, green, blue, weight;
} colour_sum_t;

/* The least alpha that is not hidden. `grid` must have alpha. */
uint8_t bleed_visible_from(colour_grid_t grid, uint8_t alpha_threshold);

/* Adds the visible texels that touch hidden ones. */
void bleed_add_edges(const image_t *image, uint8_t visible_from, colour_sum_t *sum);

/* Transparent; black for an empty sum. */
rgba_t bleed_mean(const colour_sum_t *sum);

/* A copy in which each hidden texel has the mean of the visible ones that it touches, or failing
 * that of all the edges. Alpha is unchanged. */
image_t bleed(arena_t *arena, const image_t *image, uint8_t visible_from);

/* Whether the transparent texels are a few flat colours, as editors leave them. If not, their
 * colours may be meant. */
bool bleed_has_plain_background(const image_t *images, size_t count);

#endif
