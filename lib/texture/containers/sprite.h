/* libdragon's .sprite (formats/libdragon_sprite.h). It holds one picture and one palette, so a
 * texture's tiles become a single column, and each of its levels a column too.
 */
#ifndef TEXTURE_CONTAINERS_SPRITE_H
#define TEXTURE_CONTAINERS_SPRITE_H

#include "libdragon_sprite.h"
#include "texture/libdragon.h"
#include "texture/texture.h"

/* How the RDP lays the texture along one axis: libdragon's "texparms". */
typedef struct sprite_axis {
    float translate, repeats;
    int16_t scale_log2;
    bool mirror;
} sprite_axis_t;

typedef struct sprite_detail {
    const texture_t *texture; /* not indexed; NULL to use level 0 */
    float blend;
} sprite_detail_t;

/* Zeroed, it gives an uncompressed file of version 6. */
typedef struct sprite_options {
    libdragon_branch_t branch;
    bool compressed;
    uint32_t across, down;            /* tile counts to record in place of the column's */
    uint32_t most_levels;             /* level 0 included */
    uint32_t palette_entries;         /* to store, if fewer than the format's 16 or 256 */
    wrap_t wrap[2];                   /* S and T: a short way to give `axes` */
    const sprite_axis_t *axes;        /* S and T */
    const sprite_axis_t *detail_axes; /* S and T; by default it repeats for ever, at half size */
    const sprite_detail_t *detail;
} sprite_options_t;

/* For IHQ the options have no detail texture, and their axes are those of the whole. The file is in
 * the job's arena. */
bool sprite_write(job_t *job, const texture_t *texture, const sprite_options_t *options,
                  bytes_t *file);

typedef struct sprite_file {
    uint32_t version; /* 0 if it has no extension */
    bool compressed;
    bool fits_tmem;
    uint32_t across, down;
    uint32_t level_count;
    kiln_surface levels[1 + SPRITE_SLOTS];
    kiln_surface detail; /* its texels are NULL if there is none */
    planes_kind_t planes;
    uint32_t blend; /* of IHQ, as in planes_t */
    sampler_t sampler;
} sprite_file_t;

/* Checks every offset, so that the surfaces are safe to decode. They point into `file`, or into the
 * job's arena. */
bool sprite_read(job_t *job, const char *path, bytes_t file, sprite_file_t *sprite);

#endif
