/* The other half of refine.h: moving a palette's or a block's colours, while every texel keeps its
 * index or selector. `values` are the texels as shown, and follow the change.
 */
#ifndef TEXTURE_REFINE_COLOURS_H
#define TEXTURE_REFINE_COLOURS_H

#include "image/colour.h"
#include "image/resize/equations.h"

enum {
    REFINE_MOST_ENTRIES = 16
};

/* `choices` has each texel's entry. Transparent entries stay. */
void refine_palette(const equations_t *equations, const uint16_t *choices, colour_grid_t grid,
                    rgba_t *palette, uint32_t entries, quad_t *values);

/* One 4x4 part of a CMPR block, whose top left texel is there. */
void refine_endpoints(const equations_t *equations, const uint16_t *choices, uint32_t left,
                      uint32_t top, uint8_t *part, quad_t *values);

#endif
