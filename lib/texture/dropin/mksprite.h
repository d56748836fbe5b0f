/* mksprite's work, done by Kiln's encoders. All that a game's code can depend on is as mksprite has
 * it: the format, the tile counts, the levels, an indexed picture's palette and the hidden colours.
 * Only the choice of texels and fitted palettes is ours.
 */
#ifndef TEXTURE_DROPIN_MKSPRITE_H
#define TEXTURE_DROPIN_MKSPRITE_H

#include "texture/dropin/sprite_source.h"
#include "texture/dropin/texparms.h"
#include "texture/encode.h"

/* One sprite to make. All but `source` and `output` may be left 0. */
typedef struct sprite_request {
    sprite_source_options_t source;
    const char *output;
    extent_t tile;   /* the size of a tile, of which only the counts are stored */
    extent_t counts; /* or those counts themselves */
    dither_method_t dither;
    uint32_t compression; /* 0 to 3 */
    bool mipmaps, ignores_tmem;
    bool debug; /* also write each level as NAME.N.png */
    texparms_t texparms, detail_texparms;
    detail_request_t detail;
} sprite_request_t;

bool mksprite_convert(job_t *job, const sprite_request_t *requests, size_t count);

#endif
