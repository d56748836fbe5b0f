/* What the console will show. Every pixel here comes from the encoded bytes, through the loader. */
#ifndef TEXTURE_PREVIEW_H
#define TEXTURE_PREVIEW_H

#include "texture/sheet.h"

/* Level 0 of each tile, where it was in the source. Margins and spacing are transparent. Fails if
 * the arrangement, which may come from a file, is impossible or too large. */
bool preview_texture(job_t *job, const texture_t *texture, image_t *preview);

/* The same, with each further level as a sheet of its own, one under another at the right. */
bool preview_levels(job_t *job, const texture_t *texture, image_t *preview);

/* One under another, at the left. */
bool preview_surfaces(job_t *job, const char *path, const kiln_surface *surfaces, size_t count,
                      image_t *preview);

/* Of level 0, in dB, over red, green and blue times alpha; infinite if they are exact. It uses
 * libm, so it is only for people to read. */
double preview_psnr(arena_t *scratch, const texture_t *texture, const sheet_t *sheet);

#endif
