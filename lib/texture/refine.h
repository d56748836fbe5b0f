/* A last pass over a reduced texture of 4 bits a texel. Its encoder took the nearest colour for
 * each texel alone; but the filter blends neighbours, so one texel can make up for another's error.
 */
#ifndef TEXTURE_REFINE_H
#define TEXTURE_REFINE_H

#include "texture/sheet.h"

/* Chooses level 0's indices, selectors and colours again, against the sheet's originals, and leaves
 * alpha as it is. Formats other than ci4 and cmpr have nothing to gain, and stay as they are. */
bool refine_for_filter(job_t *job, const sheet_t *sheet, const texture_t *texture,
                       bool keeps_palettes);

#endif
