/* What the two stand-ins do alike to a picture on its way in. */
#ifndef TEXTURE_DROPIN_SOURCE_H
#define TEXTURE_DROPIN_SOURCE_H

#include "image/picture.h"
#include "texture/format.h"

/* The SDKs' tools take one frame of an animation. This says that it does. */
void source_keep_first_frame(job_t *job, picture_t *picture);

/* In I4 and I8 their intensity takes no notice of alpha, so for those this makes the picture
 * opaque. */
void source_settle_intensity(job_t *job, const picture_t *picture, const texel_format_t *format);

/* Bilinear, clamped at the edges and weighted by alpha. The picture loses its indices. */
void source_resize(arena_t *arena, picture_t *picture, uint32_t width, uint32_t height);

#endif
