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

/* The three columns that a stencil covers, or where its three rows start. */
typedef struct reach {
    uint32_t at[STENCIL_SIDE];
} reach_t;

typedef struct equations {
    stretch_t own, other;          /* the textures that M's rows and columns stand for */
    stencil_t *stencils;           /* M, for each texel of `own` */
    quad_t *sums;                  /* b */
    const reach_t *columns, *rows; /* in `other`, for each column and row of `own` */
} equations_t;

/* In the job's arena. With `by_alpha`, each pixel counts as much as it is opaque. */
equations_t equations_of(job_t *job, const image_t *picture, const stretch_t *stretch,
                         bool by_alpha);

/* How a texture's texels overlap those of a smaller one that the same coordinates address. */
equations_t equations_between(job_t *job, const image_t *picture, const stretch_t *own,
                              const stretch_t *other);

/* The texels of `other` that a stencil's weights belong to. */
static inline void equations_neighbours(const equations_t *equations, uint32_t x, uint32_t y,
                                        size_t texels[STENCIL_WEIGHTS]) {
    for (size_t row = 0; row < STENCIL_SIDE; row++) {
        for (size_t i = 0; i < STENCIL_SIDE; i++) {
            *texels++ = (size_t)equations->rows[y].at[row] + equations->columns[x].at[i];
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

/* The same for one channel. */
static inline float equations_grey_product(const equations_t *equations, const float *values,
                                           uint32_t x, uint32_t y) {
    const float *weights =
        equations->stencils[(size_t)y * equations->own.across.texels + x].weights;
    const uint32_t *columns = equations->columns[x].at;
    float parts[STENCIL_SIDE];
    for (size_t i = 0; i < STENCIL_SIDE; i++, weights += STENCIL_SIDE) {
        const float *row = values + equations->rows[y].at[i];
        parts[i] = weights[0] * row[columns[0]] + weights[1] * row[columns[1]] +
                   weights[2] * row[columns[2]];
    }
    return parts[0] + parts[1] + parts[2];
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
