/* What each texel should look like, and what missing that costs. Internal to shrinking.
 *
 * A choice costs its error plus `price` times its bits, and the cheapest is taken.
 */
#ifndef TEXTURE_SHRINK_AIM_H
#define TEXTURE_SHRINK_AIM_H

#include "texture/texture.h"

enum {
    AIM_WEIGHT_BITS = 6, /* a weight of 1 << this is an ordinary texel's */
    /* The error of a wrong alpha: more than any bits are worth, and hundreds still fit 31 bits. */
    AIM_FORBIDDEN = 1 << 22
};

typedef struct aim {
    rgba_t colour;  /* its alpha is the one that must be shown */
    uint8_t weight; /* 0 for padding, which may be anything */
} aim_t;

/* Aims for one level of one tile, row by row. Errors weigh more in smooth areas, where they would
 * show as streaks. With no `source`, the aim is what the texture shows. Sets `*is_lossy` if a
 * visible texel is not already the nearest colour on `grid` to its source. */
aim_t *aims_of_level(arena_t *arena, const kiln_surface *surface, const image_t *source,
                     colour_grid_t grid, bool *is_lossy);

/* The squared distance of two colours, from their differences. A change of hue counts for more than
 * its share, since it shows as a stain. */
static inline int32_t aim_distance(int32_t red, int32_t green, int32_t blue) {
    const int32_t hue = red - green;
    return red * red + green * green + blue * blue + (hue * hue >> 1);
}

static inline int32_t aim_error(aim_t aim, int32_t red, int32_t green, int32_t blue,
                                int32_t alpha) {
    const int32_t error =
        aim_distance(red - aim.colour.r, green - aim.colour.g, blue - aim.colour.b) * aim.weight >>
        AIM_WEIGHT_BITS;
    return alpha == aim.colour.a || aim.weight == 0 ? error : AIM_FORBIDDEN;
}

#endif
