/* The quantiser's inner loops: distances from many points to a few centres. Internal.
 *
 * Each exists in plain C, which compilers vectorise, in AVX2, and in NEON where that does better.
 * All are exact integer arithmetic, so they agree to the bit.
 */
#ifndef IMAGE_QUANTISE_KERNEL_H
#define IMAGE_QUANTISE_KERNEL_H

#include "base/arena.h"
#include "image/quantise/colour_position.h"

enum {
    KERNEL_LANES = 8,
    KERNEL_INDEX_BITS = 8,
    KERNEL_MAX_CENTRES = 1 << KERNEL_INDEX_BITS,
    KERNEL_SCALE = 16, /* whose square makes room for the index under a distance */

    /* The alpha of an opaque point while fitting. It lies far past the alpha of an opaque centre,
     * and the excess is taken off every distance, so only translucent centres seem further away. */
    POSITION_OPAQUE = 2 * POSITION_FULL
};

/* Weighted positions, laid out for the kernels. Arrays are padded to whole vectors with points
 * of no weight. */
typedef struct points {
    uint32_t count;
    int16_t *red_green;  /* pairs, times KERNEL_SCALE */
    int16_t *blue_alpha; /* likewise */
    int32_t *norms;      /* squared lengths, times KERNEL_SCALE squared */
    uint32_t *weights;
} points_t;

/* A squared distance above the index of the centre that it was measured to. The least of several
 * is the nearest centre, and the first such in a tie. */
typedef uint32_t match_t;

typedef struct kernels {
    /* Finds each point's nearest centre, and its second nearest unless `second` is NULL. Returns
     * the weighted sum of the nearest distances. */
    uint64_t (*match)(const points_t *points, const position_t *centres, uint32_t centre_count,
                      match_t *first, match_t *second);
    /* What that sum would be if centre `index` were at `position`. */
    uint64_t (*error_if_moved)(const points_t *points, const match_t *first, const match_t *second,
                               uint32_t index, position_t position);
    /* Lists the points whose centre differs between two matchings, and returns how many. */
    uint32_t (*changes)(uint32_t count, const match_t *before, const match_t *after,
                        uint32_t *changed);
} kernels_t;

const kernels_t *kernels_choose(bool simd);

/* Room for `capacity` points, holding none. */
points_t points_create(arena_t *arena, uint32_t capacity);

/* Room for the matches of `count` points. */
match_t *matches_create(arena_t *arena, uint32_t count);

static inline uint32_t match_index(match_t match) {
    return match & (KERNEL_MAX_CENTRES - 1);
}

static inline uint32_t match_distance(match_t match) {
    return match >> KERNEL_INDEX_BITS;
}

static inline void points_add(points_t *points, position_t position, uint32_t weight) {
    const size_t at = points->count++;
    const int32_t excess =
        position.axis[POSITION_ALPHA] == POSITION_OPAQUE ? POSITION_OPAQUE - POSITION_FULL : 0;
    points->red_green[2 * at] = (int16_t)(position.axis[0] * KERNEL_SCALE);
    points->red_green[2 * at + 1] = (int16_t)(position.axis[1] * KERNEL_SCALE);
    points->blue_alpha[2 * at] = (int16_t)(position.axis[2] * KERNEL_SCALE);
    points->blue_alpha[2 * at + 1] = (int16_t)(position.axis[3] * KERNEL_SCALE);
    points->norms[at] = (position_distance(position, (position_t){{0}}) - excess * excess)
                        << KERNEL_INDEX_BITS;
    points->weights[at] = weight;
}

static inline position_t points_get(const points_t *points, size_t at) {
    return (position_t){{(int16_t)((uint16_t)points->red_green[2 * at] / KERNEL_SCALE),
                         (int16_t)((uint16_t)points->red_green[2 * at + 1] / KERNEL_SCALE),
                         (int16_t)((uint16_t)points->blue_alpha[2 * at] / KERNEL_SCALE),
                         (int16_t)((uint16_t)points->blue_alpha[2 * at + 1] / KERNEL_SCALE)}};
}

#endif
