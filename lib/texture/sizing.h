/* Bringing a sheet's tiles to another size, each alone, for the filter that will show them. */
#ifndef TEXTURE_SIZING_H
#define TEXTURE_SIZING_H

#include "texture/encode.h"

/* How the console will sample tiles of this size. */
sampler_t sizing_sampler(const sheet_t *sheet, extent_t size, const texture_options_t *options);

/* The old tiles become the sheet's `originals`, unless they have the size. A cut-out keeps its
 * coverage, and under SAMPLER_NEAREST a sheet of up to 256 colours gains none and keeps its
 * indices. */
bool sizing_resize(job_t *job, sheet_t *sheet, extent_t size, const sampler_t *sampler,
                   const texture_options_t *options);

#endif
