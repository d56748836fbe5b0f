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

/* Level 0 of each tile through the console's filter, side by side: at the size of the sheet's
 * originals if it was reduced, and otherwise four times its own. */
bool preview_filtered(job_t *job, const texture_t *texture, const sheet_t *sheet, image_t *preview);

/* Sums of squares, each out of 255 * 255: over red, green and blue times alpha, and over alpha. */
typedef struct preview_error {
    double colour, alpha;
    double pixels;
} preview_error_t;

/* Of level 0. A sheet that was resized is stretched over its originals by the console's filter. */
preview_error_t preview_error(arena_t *scratch, const texture_t *texture, const sheet_t *sheet);

/* The same colour error in dB; infinite if there is none. It uses libm, so it is only for people to
 * read. */
double preview_psnr(arena_t *scratch, const texture_t *texture, const sheet_t *sheet);

#endif
