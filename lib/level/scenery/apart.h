/* Finds the tiles of a slanted or staggered grid that never draw over one another, although their
 * rectangles overlap. The draw list may take those in any order.
 */
#ifndef LEVEL_SCENERY_APART_H
#define LEVEL_SCENERY_APART_H

#include "level/scenery.h"

/* The pixels of the plane repeat with the grid. For each, this holds the one neighbouring cell
 * whose tile may draw it. */
typedef struct territory {
    int32_t across_x, across_y, down_x, down_y; /* two steps that give every cell */
    int32_t left, top, width;
    uint16_t *owners; /* NULL if the grid does not repeat in whole pixels */
} territory_t;

territory_t territory_of(arena_t *arena, const kiln_grid *grid);

/* Claims a tile's visible pixels, and returns whether all were still to be had. */
bool territory_claim(const territory_t *territory, const look_t *look);

#endif
