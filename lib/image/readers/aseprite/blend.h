/* Aseprite's blend modes, with its rounding.
 *
 * The colours mix as in W3C's Compositing and Blending. Where the backdrop is translucent, Aseprite
 * then fades from the normal mode to the chosen one in a way of its own.
 */
#ifndef IMAGE_READERS_ASEPRITE_BLEND_H
#define IMAGE_READERS_ASEPRITE_BLEND_H

#include "image/image.h"

/* As files number them. */
typedef enum ase_blend_mode {
    ASE_NORMAL,
    ASE_MULTIPLY,
    ASE_SCREEN,
    ASE_OVERLAY,
    ASE_DARKEN,
    ASE_LIGHTEN,
    ASE_DODGE,
    ASE_BURN,
    ASE_HARD_LIGHT,
    ASE_SOFT_LIGHT,
    ASE_DIFFERENCE,
    ASE_EXCLUSION,
    ASE_HUE,
    ASE_SATURATION,
    ASE_COLOUR,
    ASE_LUMINOSITY,
    ASE_ADDITION,
    ASE_SUBTRACT,
    ASE_DIVIDE,
    ASE_BLEND_MODE_COUNT,
    /* In no file: those two modes, as Aseprite drew them until 2025. */
    ASE_OLD_HUE,
    ASE_OLD_SATURATION
} ase_blend_mode_t;

/* value * share / 255, rounded. */
int32_t ase_scale(int32_t value, int32_t share);

void ase_blend_row(ase_blend_mode_t mode, uint8_t opacity, const rgba_t *over, size_t count,
                   rgba_t *under);

#endif
