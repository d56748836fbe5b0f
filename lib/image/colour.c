#include "image/colour.h"

#include "image/quantise/colour_position.h"

static const colour_grid_info_t grids[GRID_COUNT] = {
    [GRID_RGBA8888] = {.bits = {8, 8, 8}, .alpha_bits = 8},
    [GRID_RGB888] = {.bits = {8, 8, 8}},
    [GRID_RGBA5551] = {.bits = {5, 5, 5}, .alpha_bits = 1},
    [GRID_RGB565] = {.bits = {5, 6, 5}},
    [GRID_RGB5A3] = {.bits = {4, 4, 4}, .alpha_bits = 3, .opaque_bits = 5},
    [GRID_IA88] = {.bits = {8, 8, 8}, .alpha_bits = 8, .grey = true},
    [GRID_IA44] = {.bits = {4, 4, 4}, .alpha_bits = 4, .grey = true},
    [GRID_IA31] = {.bits = {3, 3, 3}, .alpha_bits = 1, .grey = true},
    [GRID_I8] = {.bits = {8, 8, 8}, .grey = true, .alpha_is_grey = true},
    [GRID_I4] = {.bits = {4, 4, 4}, .grey = true, .alpha_is_grey = true},
};

const colour_grid_info_t *colour_grid_info(colour_grid_t grid) {
    return &grids[grid];
}

/* The shown value nearest to `value / scale`. Repeating bits spaces the levels unevenly, so
 * rounding a product can miss; comparing the two levels around it cannot. */
static inline uint8_t nearest_level(uint32_t value, uint32_t scale, uint32_t bits) {
    const uint32_t top = (1U << bits) - 1;
    const uint32_t below = value * top / (255 * scale);
    if (below >= top) {
        return 255;
    }
    const uint8_t lower = colour_widen(below, bits);
    const uint8_t upper = colour_widen(below + 1, bits);
    return 2 * value > ((uint32_t)lower + upper) * scale ? upper : lower;
}

/* The nearest colour to `rgb / scale` in one form, and its squared distance. */
static inline uint32_t nearest_in_form(const uint32_t rgb[3], uint32_t scale, const uint8_t bits[3],
                                       rgba_t *shown) {
    uint8_t levels[3];
    uint32_t error = 0;
    for (int channel = 0; channel < 3; channel++) {
        levels[channel] = nearest_level(rgb[channel], scale, bits[channel]);
        const int32_t miss = (int32_t)(levels[channel] * scale) - (int32_t)rgb[channel];
        error += (uint32_t)(miss * miss);
    }
    *shown = (rgba_t){levels[0], levels[1], levels[2], shown->a};
    return error;
}

static inline rgba_t nearest_colour(const colour_grid_info_t *info, const uint32_t rgb[3],
                                    uint32_t scale, uint8_t alpha) {
    rgba_t shown = {.a = alpha};
    const uint32_t error = nearest_in_form(rgb, scale, info->bits, &shown);
    if (info->opaque_bits && alpha == 255) {
        const uint8_t bits[3] = {info->opaque_bits, info->opaque_bits, info->opaque_bits};
        rgba_t finer = {.a = alpha};
        if (nearest_in_form(rgb, scale, bits, &finer) <= error) {
            return finer;
        }
    }
    return shown;
}

uint8_t colour_snap_alpha(colour_grid_t grid, uint8_t alpha, uint8_t alpha_threshold) {
    const uint32_t bits = grids[grid].alpha_bits;
    if (bits == 0 || alpha == 255) {
        return 255;
    }
    if (bits == 1) {
        return alpha >= (alpha_threshold ? alpha_threshold : COLOUR_DEFAULT_THRESHOLD) ? 255 : 0;
    }
    return nearest_level(alpha, 1, bits);
}

rgba_t colour_snap(colour_grid_t grid, rgba_t colour, uint8_t alpha_threshold) {
    const colour_grid_info_t *info = &grids[grid];
    const uint32_t sum = (uint32_t)colour.r + colour.g + colour.b;
    if (info->alpha_is_grey) {
        const uint8_t grey = nearest_level(sum * colour.a, 3 * 255, info->bits[0]);
        return (rgba_t){grey, grey, grey, grey};
    }
    const uint8_t alpha = colour_snap_alpha(grid, colour.a, alpha_threshold);
    if (info->grey) {
        const uint8_t grey = nearest_level(sum, 3, info->bits[0]);
        return (rgba_t){grey, grey, grey, alpha};
    }
    return nearest_colour(info, (const uint32_t[3]){colour.r, colour.g, colour.b}, 1, alpha);
}

static uint32_t append_level(uint32_t packed, uint8_t shown, uint32_t bits) {
    return packed << bits | (uint32_t)shown >> (8 - bits);
}

static uint32_t append_rgb(uint32_t packed, rgba_t shown, uint32_t red, uint32_t green,
                           uint32_t blue) {
    return append_level(append_level(append_level(packed, shown.r, red), shown.g, green), shown.b,
                        blue);
}

static bool is_level(uint8_t value, uint32_t bits) {
    return colour_widen(append_level(0, value, bits), bits) == value;
}

uint32_t colour_pack(colour_grid_t grid, rgba_t shown) {
    const colour_grid_info_t *info = &grids[grid];
    const uint8_t *bits = info->bits;
    if (info->opaque_bits) {
        const uint32_t fine = info->opaque_bits;
        if (shown.a == 255 && is_level(shown.r, fine) && is_level(shown.g, fine) &&
            is_level(shown.b, fine)) {
            return append_rgb(1, shown, fine, fine, fine);
        }
        return append_rgb(append_level(0, shown.a, info->alpha_bits), shown, bits[0], bits[1],
                          bits[2]);
    }
    const uint32_t colour = info->grey ? append_level(0, shown.r, bits[0])
                                       : append_rgb(0, shown, bits[0], bits[1], bits[2]);
    return append_level(colour, shown.a, info->alpha_bits);
}

rgba_t colour_target(colour_grid_t grid, rgba_t texel, uint8_t alpha_threshold) {
    const uint8_t alpha = colour_snap_alpha(grid, texel.a, alpha_threshold);
    if (alpha == 0 || alpha == 255) {
        texel.a = alpha;
    }
    if (grids[grid].grey) {
        texel.r = texel.g = texel.b = (uint8_t)((texel.r + texel.g + texel.b + 1) / 3);
    }
    return texel;
}

rgba_t colour_at(colour_grid_t grid, position_t position) {
    const colour_grid_info_t *info = &grids[grid];
    uint32_t rgb[3] = {(uint32_t)position.axis[0], (uint32_t)position.axis[1],
                       (uint32_t)position.axis[2]};
    if (info->grey) {
        rgb[0] = rgb[1] = rgb[2] = (rgb[0] + rgb[1] + rgb[2] + 1) / 3;
    }
    uint8_t alpha = 255;
    if (info->alpha_bits > 1) {
        alpha =
            nearest_level((uint32_t)position.axis[POSITION_ALPHA], POSITION_UNIT, info->alpha_bits);
        alpha = alpha ? alpha : colour_widen(1, info->alpha_bits);
        /* Dividing by the shown alpha lets the colour make up for alpha's rounding. */
        for (int channel = 0; channel < 3; channel++) {
            const uint32_t straight = (rgb[channel] * 255 + alpha / 2U) / alpha;
            rgb[channel] = straight < POSITION_FULL ? straight : POSITION_FULL;
        }
    }
    return nearest_colour(info, rgb, POSITION_UNIT, alpha);
}
