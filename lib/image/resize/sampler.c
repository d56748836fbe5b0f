#include "image/resize/sampler.h"

#include <stdlib.h>

/* How much two lines of pixels differ, as they are seen. */
static uint64_t gap_between(const rgba_t *a, const rgba_t *b, size_t count, size_t step) {
    uint64_t gap = 0;
    for (size_t i = 0; i < count * step; i += step) {
        gap += (uint64_t)(abs(a[i].r * a[i].a - b[i].r * b[i].a) +
                          abs(a[i].g * a[i].a - b[i].g * b[i].a) +
                          abs(a[i].b * a[i].a - b[i].b * b[i].a) + 255 * abs(a[i].a - b[i].a));
    }
    return gap;
}

/* They join if they differ at most half as much again as each does from its own neighbour. */
static bool edges_join(const image_t *picture, size_t axis) {
    const size_t lines = axis == 0 ? picture->width : picture->height;
    const size_t count = image_area(picture) / lines;
    const size_t along = axis == 0 ? picture->width : 1, next = axis == 0 ? 1 : picture->width;
    const rgba_t *first = picture->pixels, *last = first + (lines - 1) * next;
    return lines > 2 && 4 * gap_between(first, last, count, along) <=
                            3 * (gap_between(first, first + next, count, along) +
                                 gap_between(last, last - next, count, along));
}

sampler_t sampler_settle(sampler_t sampler, const image_t *picture, extent_t texels) {
    for (size_t axis = 0; axis < 2; axis++) {
        const uint32_t side = axis == 0 ? texels.width : texels.height;
        if (sampler.wrap[axis] == WRAP_AUTO) {
            const bool repeats = (side & (side - 1)) == 0 && edges_join(picture, axis);
            sampler.wrap[axis] = repeats ? WRAP_REPEAT : WRAP_CLAMP;
        }
    }
    return sampler;
}

static sampler_axis_t axis_of(arena_t *arena, sampler_filter_t filter, wrap_t wrap, uint32_t pixels,
                              uint32_t texels, uint32_t addressed) {
    sampler_tap_t *taps = ARENA_NEW(arena, sampler_tap_t, pixels);
    const uint32_t bits = sampler_fraction_bits(filter);
    uint32_t shift = 0;
    while (texels << (shift + 1) <= addressed) {
        shift++;
    }
    for (uint64_t pixel = 0; pixel < pixels; pixel++) {
        const uint64_t centre = (2 * pixel + 1) * ((uint64_t)texels << shift);
        if (filter == SAMPLER_NEAREST) {
            taps[pixel].cell = (int32_t)(centre / (2 * (uint64_t)pixels) >> shift);
            continue;
        }
        /* Counted from one cell before the texture, so that nothing is negative. */
        const uint64_t from_before = centre + ((uint64_t)2 * pixels << shift) - pixels;
        const uint64_t fixed = (from_before << bits) / (2 * (uint64_t)pixels) >> shift;
        taps[pixel] =
            (sampler_tap_t){(int32_t)(fixed >> bits) - 1, (uint32_t)fixed & ((1U << bits) - 1)};
    }
    return (sampler_axis_t){pixels, texels, shift, wrap == WRAP_REPEAT && texels > 1, taps};
}

stretch_t sampler_stretch(arena_t *arena, sampler_t sampler, extent_t pixels, extent_t texels,
                          extent_t addressed) {
    return (stretch_t){
        sampler.filter,
        axis_of(arena, sampler.filter, sampler.wrap[0], pixels.width, texels.width,
                addressed.width),
        axis_of(arena, sampler.filter, sampler.wrap[1], pixels.height, texels.height,
                addressed.height),
    };
}

image_t sampler_show(arena_t *arena, const stretch_t *stretch, const image_t *texture) {
    const image_t shown = image_new(arena, stretch->across.pixels, stretch->down.pixels);
    const uint32_t bits = sampler_weight_bits(stretch->filter);
    const uint32_t bias = stretch->filter == SAMPLER_THREE_POINT ? 1U << (bits - 1) : 0;
    for (uint32_t y = 0; y < shown.height; y++) {
        const sampler_tap_t down = stretch->down.taps[y];
        const rgba_t *above = image_row(texture, sampler_texel(&stretch->down, down.cell));
        const rgba_t *below = image_row(texture, sampler_texel(&stretch->down, down.cell + 1));
        for (uint32_t x = 0; x < shown.width; x++) {
            const sampler_tap_t across = stretch->across.taps[x];
            const uint32_t left = sampler_texel(&stretch->across, across.cell);
            const uint32_t right = sampler_texel(&stretch->across, across.cell + 1);
            const rgba_t texels[4] = {above[left], above[right], below[left], below[right]};
            uint32_t weights[4];
            uint32_t r = bias, g = bias, b = bias, a = bias;
            sampler_weights(stretch->filter, across.fraction, down.fraction, weights);
            for (size_t i = 0; i < 4; i++) {
                r += weights[i] * texels[i].r;
                g += weights[i] * texels[i].g;
                b += weights[i] * texels[i].b;
                a += weights[i] * texels[i].a;
            }
            image_row(&shown, y)[x] = (rgba_t){(uint8_t)(r >> bits), (uint8_t)(g >> bits),
                                               (uint8_t)(b >> bits), (uint8_t)(a >> bits)};
        }
    }
    return shown;
}
