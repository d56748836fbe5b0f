/* From sheets to textures with every option honoured: fits and resizes them, and then encodes them
 * in one plane (encode.h) or two (two_planes.h).
 */
#ifndef TEXTURE_MAKE_H
#define TEXTURE_MAKE_H

#include "texture/encode.h"

/* An error if no texture could be made of what a sheet comes to so far. It needs no pixels. */
bool texture_make_admits(job_t *job, const char *path, const sheet_tally_t *tally,
                         const texture_options_t *options);

/* As texture_encode(), which it is where `shrink`, `sizing` and `planes` are zeroed. The sheets are
 * resized too. To fit several sheets, the options must give the format. */
bool texture_make(job_t *job, sheet_t *sheets, size_t sheet_count, const texture_options_t *options,
                  texture_t *textures);

#endif
