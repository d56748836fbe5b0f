/* Shared by the files that make a scenery. */
#ifndef LEVEL_SCENERY_MAKING_H
#define LEVEL_SCENERY_MAKING_H

#include "level/scenery.h"
#include "level/scenery/layout.h"

typedef struct making {
    job_t *job;
    const level_t *level;
    const scenery_options_t *options;
    double scale;
    shelf_t shelf;
    scenery_t *scenery;
    map_t decal_looks; /* by what they show */
    bool has_failed;   /* to fit a number, which is said once */
} making_t;

/* looks.c. These give an index, which scenery_make() checks against the limit when all are made. */

uint32_t making_add_look(making_t *making, look_t look);

/* A tile, or the animation that it stands for. `look_of` gives the tile or one frame its look, and
 * returns false if it has none. KILN_NO_PICTURE if there is nothing to show. */
typedef bool (*look_maker_t)(void *context, const tile_art_t *own, const tile_art_t *shown,
                             look_t *look);
uint32_t making_add_tile(making_t *making, kiln_range tilesets, const tile_art_t *own,
                         look_maker_t look_of, void *context);

/* tile_maps.c: gives each stratum of tiles its `tiles`, `first_tile` and `reach`. */
void making_map_tiles(making_t *making);

/* decals.c. Each adds to the last stratum. */

void making_add_picture(making_t *making, placed_cutting_t picture, place_t place);
void making_add_entity(making_t *making, const level_entity_t *entity);

/* The nearest whole number; an error if it is further than `most` from 0. */
int32_t making_whole(making_t *making, double value, int32_t most, place_t place);

/* In whole pixels, outwards. */
kiln_box making_box(making_t *making, bounds_t bounds, place_t place);

#endif
