/* The values of mksprite's --texparms and --detail. Each parser suits option_t: it returns NULL, or
 * what it expected instead.
 */
#ifndef TEXTURE_DROPIN_TEXPARMS_H
#define TEXTURE_DROPIN_TEXPARMS_H

#include "texture/containers/sprite.h"

typedef struct texparms {
    bool given;
    sprite_axis_t axes[2]; /* S and T */
} texparms_t;

typedef struct detail_request {
    bool given;
    const char *path;   /* NULL: the sprite is its own detail */
    const char *format; /* NULL for AUTO */
    float blend;
} detail_request_t;

/* "X,S,R,M" or "X,X,S,S,R,R,M,M", into a texparms_t. */
const char *texparms_parse(arena_t *arena, const char *text, void *field);

/* "[PICTURE[,FORMAT]][,BLEND]", into a detail_request_t. */
const char *texparms_parse_detail(arena_t *arena, const char *text, void *field);

#endif
