/* The automatic choice of format: the smallest in which no texel is further from its source than in
 * the console's 16-bit colour. On pc, which has none, nothing at all may be lost, nor where 16 bits
 * would spoil translucency. For N64 tiles, a format that fits TMEM comes before one that does not.
 */
#ifndef TEXTURE_CHOOSE_H
#define TEXTURE_CHOOSE_H

#include "texture/encode.h"

/* Says why in a note. It is an indexed one if there are several sheets, or options that speak of a
 * palette. */
const texel_format_t *choose_format(job_t *job, const sheet_t *sheets, size_t sheet_count,
                                    const texture_options_t *options, bool has_alpha);

/* Whether the options speak of a palette. */
bool choose_needs_palette(const texture_options_t *options);

#endif
