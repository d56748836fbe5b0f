/* The part of fit.h that knows the limits: which sizes of a format are worth trying. */
#ifndef TEXTURE_FIT_SIZES_H
#define TEXTURE_FIT_SIZES_H

#include "texture/encode.h"

typedef struct candidate {
    const texel_format_t *format; /* NULL for two planes */
    planes_kind_t planes;
    extent_t size;
    double error;
} candidate_t;

typedef struct fitting {
    job_t *job;
    const sheet_t *sheet;
    const texture_options_t *options;
    sheet_t sample;
    LIST(candidate_t) candidates;
} fitting_t;

/* Whether the candidate's format keeps within every limit at that size. */
bool fit_allows(const fitting_t *fitting, const candidate_t *candidate, extent_t size);

/* Adds the candidate at each of the largest sizes that are allowed. */
void fit_add_sizes(fitting_t *fitting, candidate_t candidate);

#endif
