/* The consoles' texture filters, in their own integers.
 *
 * A texture is stretched over a picture, edge to edge, and sampled at each pixel's centre. A sample
 * lies in a cell, the square between four texels. The GX blends all four. The N64 cuts the square
 * from top right to bottom left, and blends the three of one triangle.
 */
#ifndef IMAGE_RESIZE_SAMPLER_H
#define IMAGE_RESIZE_SAMPLER_H

#include "base/extent.h"
#include "image/image.h"

typedef enum wrap {
    WRAP_AUTO,
    WRAP_CLAMP,
    WRAP_REPEAT,
    WRAP_MIRROR /* within one copy, it filters as a clamp does */
} wrap_t;

typedef enum sampler_filter {
    SAMPLER_NEAREST,
    SAMPLER_THREE_POINT, /* the RDP: 5 bits of fraction, and it rounds */
    SAMPLER_BILINEAR     /* the GX: 7 bits, and it truncates */
} sampler_filter_t;

typedef struct sampler {
    sampler_filter_t filter;
    wrap_t wrap[2]; /* S and T; all but sampler_settle() take WRAP_AUTO for a clamp */
} sampler_t;

/* Where a pixel falls along one axis. */
typedef struct sampler_tap {
    int32_t cell; /* its first texel, from -1 */
    uint32_t fraction;
} sampler_tap_t;

typedef struct sampler_axis {
    uint32_t pixels, texels;
    uint32_t shift;
    bool repeats;
    const sampler_tap_t *taps;
} sampler_axis_t;

/* One texture over one picture. */
typedef struct stretch {
    sampler_filter_t filter;
    sampler_axis_t across, down;
} stretch_t;

/* Turns WRAP_AUTO into a repeat where the picture's opposite edges join and that side of the
 * texture is a power of two, and otherwise into a clamp. */
sampler_t sampler_settle(sampler_t sampler, const image_t *picture, extent_t texels);

/* The coordinates are those of a texture of `addressed` texels, shifted right to suit this one: the
 * RDP's tile shift. For a texture alone, they are the same. */
stretch_t sampler_stretch(arena_t *arena, sampler_t sampler, extent_t pixels, extent_t texels,
                          extent_t addressed);

/* The picture that the console shows. */
image_t sampler_show(arena_t *arena, const stretch_t *stretch, const image_t *texture);

/* A texel's number, held to the texture unless that repeats. */
static inline int32_t sampler_place(const sampler_axis_t *axis, int32_t place) {
    const int32_t last = (int32_t)axis->texels - 1;
    return axis->repeats ? place : place < 0 ? 0 : place > last ? last : place;
}

/* The texel that a number stands for; it is at most two past either end. */
static inline uint32_t sampler_texel(const sampler_axis_t *axis, int32_t place) {
    const int32_t count = (int32_t)axis->texels;
    place = sampler_place(axis, place);
    return (uint32_t)(place < 0 ? place + count : place >= count ? place - count : place);
}

static inline uint32_t sampler_fraction_bits(sampler_filter_t filter) {
    return filter == SAMPLER_THREE_POINT ? 5 : 7;
}

/* Of the sum of a sample's weights. */
static inline uint32_t sampler_weight_bits(sampler_filter_t filter) {
    return filter == SAMPLER_THREE_POINT ? 5 : 14;
}

/* Top left, top right, bottom left, bottom right. */
static inline void sampler_weights(sampler_filter_t filter, uint32_t s, uint32_t t,
                                   uint32_t weights[4]) {
    const uint32_t one = 1U << sampler_fraction_bits(filter);
    if (filter == SAMPLER_THREE_POINT) {
        weights[3] = s + t > one ? s + t - one : 0;
    } else {
        weights[3] = s * t;
        s *= one;
        t *= one;
    }
    weights[1] = s - weights[3];
    weights[2] = t - weights[3];
    weights[0] = (1U << sampler_weight_bits(filter)) + weights[3] - s - t;
}

static inline extent_t image_size(const image_t *image) {
    return (extent_t){image->width, image->height};
}

#endif
