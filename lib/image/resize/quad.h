/* Red, green, blue and alpha as floats, in one vector register where the compiler has them. The
 * lanes never mix, so the result is the same without. */
#ifndef IMAGE_RESIZE_QUAD_H
#define IMAGE_RESIZE_QUAD_H

#include "image/image.h"

enum {
    QUAD_LANES = 4,
    QUAD_ALPHA = 3
};

#if defined(__GNUC__)
#define QUAD_IS_VECTOR 1
typedef float quad_lanes_t __attribute__((vector_size(QUAD_LANES * sizeof(float)), aligned(4)));
#else
typedef float quad_lanes_t[QUAD_LANES];
#endif

typedef struct quad {
    quad_lanes_t lanes;
} quad_t;

static inline quad_t quad_of(rgba_t colour) {
    return (quad_t){{colour.r, colour.g, colour.b, colour.a}};
}

static inline quad_t quad_all(float value) {
    return (quad_t){{value, value, value, value}};
}

/* sum + factor * term */
static inline quad_t quad_add(quad_t sum, float factor, quad_t term) {
#ifdef QUAD_IS_VECTOR
    sum.lanes += factor * term.lanes;
#else
    for (size_t i = 0; i < QUAD_LANES; i++) {
        sum.lanes[i] += factor * term.lanes[i];
    }
#endif
    return sum;
}

static inline quad_t quad_scale(float factor, quad_t quad) {
    return quad_add(quad_all(0), factor, quad);
}

static inline quad_t quad_clamp(quad_t quad, quad_t low, quad_t high) {
    for (size_t i = 0; i < QUAD_LANES; i++) {
        quad.lanes[i] = quad.lanes[i] > low.lanes[i] ? quad.lanes[i] : low.lanes[i];
        quad.lanes[i] = quad.lanes[i] < high.lanes[i] ? quad.lanes[i] : high.lanes[i];
    }
    return quad;
}

/* These two leave alpha out. */
static inline float quad_sum(quad_t quad) {
    return quad.lanes[0] + quad.lanes[1] + quad.lanes[2];
}

static inline float quad_dot(quad_t a, quad_t b) {
    return a.lanes[0] * b.lanes[0] + a.lanes[1] * b.lanes[1] + a.lanes[2] * b.lanes[2];
}

static inline rgba_t quad_round(quad_t quad) {
    quad = quad_add(quad_clamp(quad, quad_all(0), quad_all(255)), 1, quad_all(0.5F));
    return (rgba_t){(uint8_t)quad.lanes[0], (uint8_t)quad.lanes[1], (uint8_t)quad.lanes[2],
                    (uint8_t)quad.lanes[3]};
}

#endif
