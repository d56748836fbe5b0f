/* The eight ways round that texels can be shown: KILN_FLIP_X, _Y and _DIAGONAL. */
#ifndef PROJECT_ART_MIRROR_H
#define PROJECT_ART_MIRROR_H

#include "image/image.h"

/* The flips that do `first` and then `second`. */
uint32_t mirror_then(uint32_t first, uint32_t second);
uint32_t mirror_undo(uint32_t flips);

/* Whether `texels`, so flipped, are `shown`. */
bool mirror_shows(const image_t *texels, uint32_t flips, const image_t *shown);

image_t mirror_copy(arena_t *arena, const image_t *texels, uint32_t flips);

/* The same whichever way round the picture is. */
uint64_t mirror_hash(const image_t *image);

#endif
