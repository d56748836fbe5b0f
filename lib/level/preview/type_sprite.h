/* The sprite that KILN_SPRITE gives an entity's type. One that cannot be found is a warning. */
#ifndef LEVEL_PREVIEW_TYPE_SPRITE_H
#define LEVEL_PREVIEW_TYPE_SPRITE_H

#include "kiln_format_art.h"
#include "level/preview/art.h"

typedef struct type_sprite {
    bool is_sought;
    const image_t *frame; /* the first of its animation */
    kiln_box box;         /* from its pivot */
} type_sprite_t;

/* By the schema's id. NULL if it has none. */
const type_sprite_t *type_sprite(art_t *art, uint32_t type);

#endif
