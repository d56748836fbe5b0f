#include "image/readers/aseprite/blend.h"

#include <math.h>
#include <stdlib.h>

enum {
    NO_CHANNEL = 3
};

typedef struct shade {
    double levels[3]; /* from 0 to 1 */
} shade_t;

/* Rounds down below zero too, which a shift is not bound to do. */
static int32_t floor_by_256(int32_t value) {
    return (value + 0x100000) / 256 - 0x1000;
}

int32_t ase_scale(int32_t value, int32_t share) {
    const int32_t product = value * share + 128;
    return floor_by_256(product + floor_by_256(product));
}

static int32_t screen(int32_t under, int32_t over) {
    return under + over - ase_scale(under, over);
}

static int32_t hard_light(int32_t base, int32_t light) {
    return light < 128 ? ase_scale(base, 2 * light) : screen(base, 2 * light - 255);
}

static int32_t quotient(int32_t dividend, int32_t divisor) {
    if (dividend == 0) {
        return 0;
    }
    return dividend >= divisor ? 255 : (dividend * 255 + divisor / 2) / divisor;
}

/* IEEE 754 fixes the rounding of sqrt(), so it is the same everywhere. */
static int32_t soft_light(int32_t under, int32_t over) {
    const double base = under / 255.0, light = over / 255.0;
    const double lifted = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : sqrt(base);
    const double level = light <= 0.5 ? base - (1 - 2 * light) * base * (1 - base)
                                      : base + (2 * light - 1) * (lifted - base);
    return (int32_t)floor(level * 255 + 0.5);
}

static int32_t mix_level(ase_blend_mode_t mode, int32_t under, int32_t over) {
    switch (mode) {
    case ASE_MULTIPLY:
        return ase_scale(under, over);
    case ASE_SCREEN:
        return screen(under, over);
    case ASE_OVERLAY:
        return hard_light(over, under);
    case ASE_DARKEN:
        return under < over ? under : over;
    case ASE_LIGHTEN:
        return under > over ? under : over;
    case ASE_DODGE:
        return quotient(under, 255 - over);
    case ASE_BURN:
        return 255 - quotient(255 - under, over);
    case ASE_HARD_LIGHT:
        return hard_light(under, over);
    case ASE_SOFT_LIGHT:
        return soft_light(under, over);
    case ASE_DIFFERENCE:
        return abs(under - over);
    case ASE_EXCLUSION:
        return under + over - 2 * ase_scale(under, over);
    case ASE_ADDITION:
        return under + over < 255 ? under + over : 255;
    case ASE_SUBTRACT:
        return under > over ? under - over : 0;
    case ASE_DIVIDE:
        return quotient(under, over);
    default:
        return over;
    }
}

static shade_t shade_of(rgba_t colour) {
    return (shade_t){{colour.r / 255.0, colour.g / 255.0, colour.b / 255.0}};
}

static double lowest(shade_t shade) {
    return fmin(shade.levels[0], fmin(shade.levels[1], shade.levels[2]));
}

static double highest(shade_t shade) {
    return fmax(shade.levels[0], fmax(shade.levels[1], shade.levels[2]));
}

static double luminosity(shade_t shade) {
    return 0.3 * shade.levels[0] + 0.59 * shade.levels[1] + 0.11 * shade.levels[2];
}

/* Where red and green, or else green and blue, are both lowest, the old modes lose the first of
 * them in sorting, and it keeps its level. */
static size_t unsorted_channel(shade_t shade) {
    const double low = lowest(shade);
    if (shade.levels[1] != low) {
        return NO_CHANNEL;
    }
    return shade.levels[0] == low ? 0 : shade.levels[2] == low ? 1 : NO_CHANNEL;
}

static shade_t with_saturation_of(shade_t shade, shade_t model, bool is_old) {
    const double wanted = highest(model) - lowest(model);
    const double low = lowest(shade), range = highest(shade) - low;
    const size_t unsorted = is_old ? unsorted_channel(shade) : NO_CHANNEL;
    for (size_t c = 0; c < 3; c++) {
        if (c != unsorted) {
            shade.levels[c] = range > 0 ? (shade.levels[c] - low) * wanted / range : 0;
        }
    }
    return shade;
}

/* Levels that the shift takes out of range are drawn in towards grey. */
static shade_t with_luminosity_of(shade_t shade, shade_t model) {
    const double shift = luminosity(model) - luminosity(shade);
    for (size_t c = 0; c < 3; c++) {
        shade.levels[c] += shift;
    }
    const double grey = luminosity(shade), low = lowest(shade), high = highest(shade);
    for (size_t c = 0; c < 3; c++) {
        double *level = &shade.levels[c];
        if (low < 0 && grey > low) {
            *level = grey + (*level - grey) * grey / (grey - low);
        }
        if (high > 1 && high > grey) {
            *level = grey + (*level - grey) * (1 - grey) / (high - grey);
        }
    }
    return shade;
}

static shade_t mix_shades(ase_blend_mode_t mode, shade_t under, shade_t over) {
    switch (mode) {
    case ASE_HUE:
    case ASE_OLD_HUE:
        return with_luminosity_of(with_saturation_of(over, under, mode == ASE_OLD_HUE), under);
    case ASE_SATURATION:
    case ASE_OLD_SATURATION:
        return with_luminosity_of(with_saturation_of(under, over, mode == ASE_OLD_SATURATION),
                                  under);
    case ASE_COLOUR:
        return with_luminosity_of(over, under);
    default:
        return with_luminosity_of(under, over);
    }
}

static uint8_t truncated(double level) {
    return (uint8_t)fmin(fmax(255 * level, 0), 255);
}

/* The colour that the mode makes, with the alpha of `over`. */
static rgba_t mix(ase_blend_mode_t mode, rgba_t under, rgba_t over) {
    if ((mode >= ASE_HUE && mode <= ASE_LUMINOSITY) || mode >= ASE_OLD_HUE) {
        const shade_t shade = mix_shades(mode, shade_of(under), shade_of(over));
        return (rgba_t){truncated(shade.levels[0]), truncated(shade.levels[1]),
                        truncated(shade.levels[2]), over.a};
    }
    return (rgba_t){(uint8_t)mix_level(mode, under.r, over.r),
                    (uint8_t)mix_level(mode, under.g, over.g),
                    (uint8_t)mix_level(mode, under.b, over.b), over.a};
}

/* `under` is not transparent. */
static rgba_t lay_over(rgba_t under, rgba_t over) {
    const int32_t alpha = screen(under.a, over.a);
    return (rgba_t){(uint8_t)(under.r + (over.r - under.r) * over.a / alpha),
                    (uint8_t)(under.g + (over.g - under.g) * over.a / alpha),
                    (uint8_t)(under.b + (over.b - under.b) * over.a / alpha), (uint8_t)alpha};
}

/* Between two colours of one alpha. */
static rgba_t fade(rgba_t from, rgba_t to, int32_t share) {
    return (rgba_t){(uint8_t)(from.r + ase_scale(to.r - from.r, share)),
                    (uint8_t)(from.g + ase_scale(to.g - from.g, share)),
                    (uint8_t)(from.b + ase_scale(to.b - from.b, share)), from.a};
}

static rgba_t blend(ase_blend_mode_t mode, rgba_t under, rgba_t over) {
    if (under.a == 0 || (mode == ASE_NORMAL && over.a == 255)) {
        return over;
    }
    const rgba_t plain = lay_over(under, over);
    if (mode == ASE_NORMAL) {
        return plain;
    }
    const rgba_t mixed = lay_over(under, mix(mode, under, over));
    return fade(fade(plain, mixed, under.a), mixed, ase_scale(under.a, over.a));
}

void ase_blend_row(ase_blend_mode_t mode, uint8_t opacity, const rgba_t *over, size_t count,
                   rgba_t *under) {
    for (size_t x = 0; x < count; x++) {
        rgba_t colour = over[x];
        colour.a = (uint8_t)ase_scale(colour.a, opacity);
        if (colour.a != 0) {
            under[x] = blend(mode, under[x], colour);
        }
    }
}
