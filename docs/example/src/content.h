/* The game's assets, from its pack. */
#ifndef CONTENT_H
#define CONTENT_H

#include "kiln.h"
#include "kiln_catalogue.h"
#include "kiln_view.h"

typedef struct content {
    kiln_level level;
    kiln_terrain terrain;
    kiln_texture tile_texture, sprite_texture;
    kiln_sheet tiles, sprites; /* of those */
} content;

/* Ends the game if anything is missing. */
void content_load(content *loaded, const kiln_catalogue *catalogue);

#endif
