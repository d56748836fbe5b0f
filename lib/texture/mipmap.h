/* Mipmaps. Each level is a box filter of the one before, in linear light and weighted by alpha, so
 * that fine detail keeps its brightness and hidden colour stays hidden. Tiles are filtered apart.
 * The arithmetic is integer, at 16 bits a channel from level to level.
 */
#ifndef TEXTURE_MIPMAP_H
#define TEXTURE_MIPMAP_H

#include "texture/sheet.h"

/* How many levels the console takes of this sheet in this format, up to `most`, level 0 included.
 * Warns of a level that TMEM has no room for. */
uint32_t mipmap_count_levels(job_t *job, const sheet_t *sheet, const texel_format_t *format,
                             uint32_t most, bool ignores_tmem);

void mipmap_add_levels(job_t *job, sheet_t *sheet, uint32_t level_count);

/* Then stops cut-outs from thinning or thickening in those levels, as `grid` will show them. */
void mipmap_keep_coverage(job_t *job, const sheet_t *sheet, colour_grid_t grid,
                          uint8_t alpha_threshold);

#endif
