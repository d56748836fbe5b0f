/* Shrinking CMPR. Internal. encoders/cmpr.h describes the bytes.
 *
 * A part of 4x4 texels has two halves of four bytes, its ends and its selectors. Either may repeat
 * that half of an earlier part, or be new.
 */
#ifndef TEXTURE_SHRINK_BLOCKS_H
#define TEXTURE_SHRINK_BLOCKS_H

#include "texture/shrink/aim.h"

typedef struct block_shrinker block_shrinker_t;

/* Keeps a pointer to `texture`. `sources` are as for texture_shrink(). */
const block_shrinker_t *blocks_prepare(job_t *job, const texture_t *texture,
                                       const image_t *sources);

/* Changes a copy of the texture's texels, at this price of a bit. */
void blocks_shrink(job_t *job, const block_shrinker_t *shrinker, int32_t price, uint8_t *texels);

/* Chooses `count` parts in place, from CMPR_TEXELS aims for each. */
void blocks_parse(arena_t *scratch, const aim_t *aims, size_t count, int32_t price, bool simd,
                  uint8_t *bytes);

#endif
