/* The game's assets, from the pack that is linked into it. */
#ifndef CONTENT_H
#define CONTENT_H

#include "kiln.h"
#include "kiln_view.h"

typedef struct content {
    kiln_level level;
    kiln_terrain terrain;
    kiln_sheet tiles, sprites;
} content;

/* Says what it loaded. Ends the game if anything is missing. */
void content_load(content *loaded);

#endif
