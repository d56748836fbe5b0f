/* What the two stand-ins do alike to a picture on its way in. */
#ifndef TEXTURE_DROPIN_SOURCE_H
#define TEXTURE_DROPIN_SOURCE_H

#include "image/picture.h"

/* The SDKs' tools take one frame of an animation. This says that it does. */
void source_keep_first_frame(job_t *job, picture_t *picture);

/* Bilinear, clamped at the edges and weighted by alpha. The picture loses its indices. */
void source_resize(arena_t *arena, picture_t *picture, uint32_t width, uint32_t height);

#endif
