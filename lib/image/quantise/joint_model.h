/* The error that joint dither lowers, and one picture's part in it. Internal.
 *
 * With e a texel's error times its salience, the whole is the sum over channels and over pairs of
 * texels of e * e' * kernel(their offset). A texel's `field` is that sum over e' alone, so the
 * effect of changing one texel can be read off at once.
 *
 * The arithmetic is in floats, but only +, -, *, / and square roots, in a fixed order. IEEE 754 has
 * every CPU round those alike.
 */
#ifndef IMAGE_QUANTISE_JOINT_MODEL_H
#define IMAGE_QUANTISE_JOINT_MODEL_H

#include <math.h>
#include <string.h>

#include "base/vectorise.h"
#include "image/quantise/joint.h"

enum {
    SHADE_CHANNELS = 3,
    SHADE_AXES = 4,
    JOINT_REACH = 4, /* of the kernel, each way */
    JOINT_TAPS = 2 * JOINT_REACH + 1,
    JOINT_SEARCHED_ENTRIES = 32,
    JOINT_BAND_ROWS = 32
};

/* Brightness, redness and blueness, in about the size of levels, and a spare axis that fills a
 * vector. */
typedef struct shade {
    float axis[SHADE_AXES];
} shade_t;

#define SHADE_GLARE 400.0F /* stray light, which hides small steps near black */
#define SHADE_REDNESS 7.0F

/* The eye's three cones add light, and then answer to its square root. The cones' shares of red,
 * green and blue are those of JPEG XL's XYB. */
STEP shade_t shade_of(rgba_t colour) {
    const float red = (float)(colour.r * colour.r), green = (float)(colour.g * colour.g);
    const float blue = (float)(colour.b * colour.b);
    const float reddish = sqrtf(0.3F * red + 0.622F * green + 0.078F * blue + SHADE_GLARE);
    const float greenish = sqrtf(0.23F * red + 0.692F * green + 0.078F * blue + SHADE_GLARE);
    const float bluish = sqrtf(0.243F * red + 0.205F * green + 0.552F * blue + SHADE_GLARE);
    const float light = (reddish + greenish) / 2;
    return (shade_t){{light, (reddish - greenish) * SHADE_REDNESS, bluish - light, 0}};
}

/* A choice that compilers will vectorise, which they do not with `?:` on floats. */
STEP float pick(bool condition, float if_so, float if_not) {
    uint32_t bits[2];
    memcpy(&bits[0], &if_so, sizeof if_so);
    memcpy(&bits[1], &if_not, sizeof if_not);
    bits[0] = bits[1] ^ ((bits[0] ^ bits[1]) & -(uint32_t)condition);
    memcpy(&if_so, &bits[0], sizeof if_so);
    return if_so;
}

/* The blur would let an area be mixed from any hues, but the eye picks out a lone texel of a
 * strange one. So its squared error of hue has a limit, a little over what it would be without
 * dither. */
STEP float hue_limit(float undithered, float leeway) {
    return 1.5F * undithered + leeway * leeway;
}

STEP rgba_t colour_of_key(uint32_t key) {
    return (rgba_t){(uint8_t)key, (uint8_t)(key >> 8), (uint8_t)(key >> 16), (uint8_t)(key >> 24)};
}

typedef struct canvas {
    const image_t *tile;
    rgba_t *wanted;
    float *salience;  /* 0 where a texel is hidden */
    uint32_t *values; /* an index, or with no palette the shown colour's key */
    shade_t *field;   /* with a border of JOINT_REACH, of which nothing is read */
    size_t stride;    /* of the field */
} canvas_t;

/* Rows of a canvas. Bands that are not neighbours can be changed at the same time. */
typedef struct band {
    const canvas_t *canvas;
    uint32_t top, bottom;
} band_t;

typedef struct model {
    bool simd;
    colour_grid_t grid;
    bool is_for_diffusion;    /* which should be quick */
    float strength;           /* from 0 to 1 */
    shade_t blur[JOINT_TAPS]; /* along one axis */
    shade_t blurred, raw;     /* the weights of the two kinds of error */
    shade_t kernel[JOINT_TAPS][JOINT_TAPS];

    uint32_t entry_count; /* 0 if texels hold their own colour */
    shade_t entries[JOINT_MOST_ENTRIES];
    /* The same, an axis at a time, and then alpha; padded to whole vectors. */
    float planes[SHADE_AXES][JOINT_MOST_ENTRIES];
} model_t;

STEP shade_t *field_at(const canvas_t *canvas, size_t x, size_t y) {
    return canvas->field + (y + JOINT_REACH) * canvas->stride + x + JOINT_REACH;
}

/* Sets the band's field from its errors. Or, given `steps`, from what moving each entry by its step
 * would add to them. Either way adds each texel's field, times salience, to its entry in `sums`,
 * unless that is NULL; and in the spare axis there, its part of the whole error. */
void joint_measure(arena_t *scratch, const model_t *model, band_t band, const shade_t *steps,
                   shade_t *sums);

/* Gives each texel of the band in turn the value that lowers the error most. Keeps the field true.
 */
void joint_sweep(const model_t *model, band_t band);

/* Improves `count` opaque colours, at most JOINT_SEARCHED_ENTRIES, for dithering the canvases. */
void joint_search_palette(arena_t *scratch, const model_t *model, const canvas_t *canvases,
                          size_t canvas_count, rgba_t *colours, size_t count);

#endif
