/* The space in which palettes are fitted and matched. Internal to the quantiser.
 *
 * A position is red, green and blue, each times alpha, and then alpha, all in quarters of a
 * level. Squared distance there is the error that a viewer sees: invisible colour counts for
 * nothing, and the mean of some positions is their best single stand-in.
 */
#ifndef IMAGE_QUANTISE_COLOUR_POSITION_H
#define IMAGE_QUANTISE_COLOUR_POSITION_H

#include "image/colour.h"

enum {
    POSITION_AXES = 4,
    POSITION_ALPHA = 3,
    POSITION_UNIT = 4, /* one level of 255 */
    POSITION_FULL = 255 * POSITION_UNIT
};

typedef struct position {
    int16_t axis[POSITION_AXES];
} position_t;

/* Where a shown colour lies. */
static inline position_t position_of(rgba_t colour) {
    if (colour.a == 255) {
        return (position_t){{(int16_t)(colour.r * POSITION_UNIT),
                             (int16_t)(colour.g * POSITION_UNIT),
                             (int16_t)(colour.b * POSITION_UNIT), POSITION_FULL}};
    }
    const int32_t alpha = colour.a * POSITION_UNIT;
    return (position_t){{(int16_t)((colour.r * alpha + 127) / 255),
                         (int16_t)((colour.g * alpha + 127) / 255),
                         (int16_t)((colour.b * alpha + 127) / 255), (int16_t)alpha}};
}

static inline int32_t position_distance(position_t a, position_t b) {
    int32_t sum = 0;
    for (int axis = 0; axis < POSITION_AXES; axis++) {
        const int32_t difference = a.axis[axis] - b.axis[axis];
        sum += difference * difference;
    }
    return sum;
}

/* The colour to aim for when showing a source texel on `grid`: alpha 0 if it will be transparent
 * and 255 if opaque, and its intensity on a grey grid. Nothing else is rounded. */
rgba_t colour_target(colour_grid_t grid, rgba_t texel, uint8_t alpha_threshold);

/* The shown colour nearest to a position, never a transparent one. */
rgba_t colour_at(colour_grid_t grid, position_t position);

#endif
