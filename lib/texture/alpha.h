/* What becomes of alpha: whether a picture is translucent or only has soft edges, how much of that
 * a format loses, and how a cut-out keeps its size when it is reduced.
 */
#ifndef TEXTURE_ALPHA_H
#define TEXTURE_ALPHA_H

#include "image/colour.h"

/* Whether any texel is neither opaque nor transparent. */
bool alpha_is_partial(const image_t *image);

/* Whether `shown`, of the same size, loses much of the source's translucency: it changes an area
 * that is no mere edge, or a quarter of what is visible. */
bool alpha_is_spoilt(const image_t *source, const image_t *shown);

/* The same for the alpha that a grid shows. On a one-bit grid: is it translucent, or a cut-out? */
bool alpha_is_spoilt_on(const image_t *source, colour_grid_t grid);

/* Makes as large a share of `reduced` reach `cutoff` as of `source` does, by moving the fewest
 * texels across it. The mean alpha is kept where it can be. */
void alpha_keep_coverage(const image_t *source, const image_t *reduced, uint8_t cutoff);

#endif
