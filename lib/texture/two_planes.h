/* IHQ and SHQ (image/resize/planes.h) as textures, laid out as libdragon's mksprite has them.
 *
 *           the texture itself                      its `second`
 *     SHQ   grey, I4                                colour, RGBA16
 *     IHQ   colour, RGBA16, with its mipmaps        grey, I4 or IA4
 */
#ifndef TEXTURE_TWO_PLANES_H
#define TEXTURE_TWO_PLANES_H

#include "texture/sheet.h"

/* All but `kind` may be left 0. */
typedef struct two_planes_options {
    planes_kind_t kind;
    uint32_t most_levels; /* of IHQ's colour; by default, all that fit */
    bool grey_is_opaque;  /* IHQ: a cut-out is left to the colour plane, as in mksprite of 2024 */
    bool ignores_tmem;    /* no warning, and IHQ's mipmaps go on past it */
} two_planes_options_t;

/* "ihq" or "shq", in any letter case; else PLANES_NONE. */
planes_kind_t two_planes_named(const char *name);
const char *two_planes_name(planes_kind_t kind);

/* Of the two planes, without mipmaps. The size must suit. */
uint64_t two_planes_tmem(planes_kind_t kind, extent_t size);

/* An error unless the sheet can be of that kind. */
bool two_planes_check(job_t *job, const char *path, planes_kind_t kind, extent_t size,
                      size_t tile_count);

/* The texture has the sheet's size, and is solved against its original if it has one. */
bool two_planes_encode(job_t *job, const sheet_t *sheet, const sampler_t *sampler,
                       const two_planes_options_t *options, texture_t *texture);

/* Decodes the planes; `first` and `second` are level 0 of each. */
planes_t two_planes_decode(arena_t *arena, planes_kind_t kind, const kiln_surface *first,
                           const kiln_surface *second, uint32_t blend);

#endif
