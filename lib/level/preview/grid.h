/* A layer's cells as shapes, for those that have no picture. */
#ifndef LEVEL_PREVIEW_GRID_H
#define LEVEL_PREVIEW_GRID_H

#include "level/preview/art.h"
#include "level/scenery/layout.h"

typedef struct grid {
    kiln_grid cells;
    double scale; /* of `cells`: 1, unless they would be too large or far for the console */
    orientation_t orientation;
    double cell_width, cell_height;
} grid_t;

grid_t grid_of(const level_t *level, const level_layer_t *layer);

/* The top-left corner of the upright rectangle round a cell. */
spot_t grid_corner(const grid_t *grid, int32_t column, int32_t row);

/* Where the draw list puts a tile in the cell that has this corner. */
patch_t grid_place(const grid_t *grid, spot_t corner, const kiln_picture *picture, uint32_t flips);

/* A cell's shape, which leaves no gap to its neighbours. */
patch_t grid_footprint(const grid_t *grid, int32_t column, int32_t row);

#endif
