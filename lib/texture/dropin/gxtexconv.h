/* gxtexconv's work, done by Kiln's encoders: a .tpl with an image for each entry, in order, and the
 * header of their ids beside it.
 */
#ifndef TEXTURE_DROPIN_GXTEXCONV_H
#define TEXTURE_DROPIN_GXTEXCONV_H

#include "texture/dropin/scf.h"

/* The file's name up to its first dot, which is how gxtexconv names an output and its id. */
const char *gxtexconv_stem(arena_t *arena, const char *path);

/* There must be at least one entry. */
bool gxtexconv_convert(job_t *job, const scf_entries_t *entries, const char *output);

#endif
