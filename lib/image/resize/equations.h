/* The normal equations of a texture filter: M x = b, whose solution x is the texels that the filter
 * shows closest to a picture, in least squares. A sample blends only the texels of its cell, so a
 * texel's row of M has nine weights, for itself and its neighbours.
 */
#ifndef IMAGE_RESIZE_EQUATIONS_H
#define IMAGE_RESIZE_EQUATIONS_H

#include "base/job.h"
#include "image/resize/quad.h"
#include "image/resize/sampler.h"

enum {
    STENCIL_SIDE = 3,
    STENCIL_CENTRE = 4,
    STENCIL_WEIGHTS = 9
};

typedef struct stencil {
    float weights[STENCIL_WEIGHTS];
} stencil_t;

typedef struct equations {
    stretch_t own, other; /* the textures that M's rows and columns stand for */
    stencil_t *stencils;  /* M, for each texel of `own` */
    quad_t *sums;         /* b */
} equations_t;

/* In the job's arena. With `by_alpha`, each pixel counts as much as it is opaque. */
equations_t equations_of(job_t *job, const image_t *picture, const stretch_t *stretch,
                         bool by_alpha);

/* How a texture's texels overlap those of a smaller one that the same coordinates address. */
equations_t equations_between(job_t *job, const image_t *picture, const stretch_t *own,
                              const stretch_t *other);

/* The first of the three places of `other` that a place of `own` touches. */
static inline int32_t stencil_first(const sampler_axis_t *other, int32_t place) {
    return (int32_t)((uint32_t)(place - 1 + (2 << other->shift)) >> other->shift) - 2;
}

/* The texels of `other` that a stencil's weights belong to. */
static inline void equations_neighbours(const equations_t *equations, uint32_t x, uint32_t y,
                                        size_t texels[STENCIL_WEIGHTS]) {
    const sampler_axis_t *across = &equations->other.across, *down = &equations->other.down;
    const int32_t left = stencil_first(across, (int32_t)x), top = stencil_first(down, (int32_t)y);
    const bool is_inside = left >= 0 && top >= 0 &&
                           left + STENCIL_SIDE <= (int32_t)across->texels &&
                           top + STENCIL_SIDE <= (int32_t)down->texels;
    for (int32_t row = 0; row < STENCIL_SIDE; row++) {
        const size_t start = (size_t)across->texels *
                             (is_inside ? (uint32_t)(top + row) : sampler_texel(down, top + row));
        for (int32_t i = 0; i < STENCIL_SIDE; i++) {
            *texels++ =
                start + (is_inside ? (uint32_t)(left + i) : sampler_texel(across, left + i));
        }
    }
}

/* One row of M times `values`. */
static inline quad_t equations_product(const equations_t *equations, const quad_t *values,
                                       uint32_t x, uint32_t y) {
    const stencil_t *stencil = &equations->stencils[(size_t)y * equations->own.across.texels + x];
    size_t texels[STENCIL_WEIGHTS];
    equations_neighbours(equations, x, y, texels);
    quad_t product = {{0}};
    for (size_t i = 0; i < STENCIL_WEIGHTS; i++) {
        product = quad_add(product, stencil->weights[i], values[texels[i]]);
    }
    return product;
}

/* The best value for one texel while the others stay: a step of Gauss and Seidel's method. */
static inline quad_t equations_best(const equations_t *equations, const quad_t *values, uint32_t x,
                                    uint32_t y) {
    const size_t at = (size_t)y * equations->own.across.texels + x;
    const float own = equations->stencils[at].weights[STENCIL_CENTRE];
    const quad_t lack =
        quad_add(equations->sums[at], -1, equations_product(equations, values, x, y));
    return own > 0 ? quad_add(values[at], 1 / own, lack) : values[at];
}

/* Calls `work` for each row of a texture, on the job's threads if there is enough to share. Rows
 * that touch are never worked on together, and always in the same order. `cost` is a row's, in
 * texels or pixels. */
void each_texel_row(job_t *job, uint32_t rows, size_t cost, void (*work)(void *context, uint32_t y),
                    void *context);

#endif
