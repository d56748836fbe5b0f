/* Reducing texels to a few weighted points. Internal to the quantiser.
 *
 * Positions that share a cell of a lattice become one point at their mean. The lattice starts at
 * one level a side and doubles, an axis at a time, whenever the cells outnumber the limit. So
 * memory is bounded by the limit, and a picture of few colours loses nothing.
 */
#ifndef IMAGE_QUANTISE_CELLS_H
#define IMAGE_QUANTISE_CELLS_H

#include "image/quantise/kernel.h"
#include "image/quantise/quantise.h"

/* The weighted sum of some positions. */
typedef struct moment {
    uint64_t sums[POSITION_AXES];
    uint64_t weight;
} moment_t;

static inline void moment_add(moment_t *moment, position_t position, uint64_t weight) {
    for (int axis = 0; axis < POSITION_AXES; axis++) {
        moment->sums[axis] += (uint16_t)position.axis[axis] * weight;
    }
    moment->weight += weight;
}

/* All zeros if it is empty. */
static inline position_t moment_mean(const moment_t *moment) {
    position_t mean = {{0}};
    for (int axis = 0; axis < POSITION_AXES && moment->weight > 0; axis++) {
        mean.axis[axis] = (int16_t)((moment->sums[axis] + moment->weight / 2) / moment->weight);
    }
    return mean;
}

/* What some pictures hold, as far as a palette is concerned. */
typedef struct survey {
    points_t points; /* of the visible texels */
    bool has_opaque;
    bool has_transparent;
} survey_t;

survey_t survey_pictures(arena_t *arena, const image_t *pictures, size_t picture_count,
                         const quantise_options_t *options, uint32_t limit);

/* The points of all `sets`, merged until there are at most `limit`. */
points_t points_merge(arena_t *arena, const points_t *sets, size_t set_count, uint32_t limit);

#endif
