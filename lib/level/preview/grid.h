/* Where a layer's cells and a level's objects are on the screen, for each of Tiled's orientations.
 * Other editors' levels are orthogonal.
 */
#ifndef LEVEL_PREVIEW_GRID_H
#define LEVEL_PREVIEW_GRID_H

#include "level/preview/art.h"

typedef enum orientation {
    ORIENTATION_ORTHOGONAL, /* or oblique */
    ORIENTATION_ISOMETRIC,
    ORIENTATION_STAGGERED,
    ORIENTATION_HEXAGONAL
} orientation_t;

typedef struct grid {
    orientation_t orientation;
    uint32_t columns, rows;
    double cell_width, cell_height;
    patch_t steps;  /* from cell 0, 0 to the next column and the next row */
    spot_t stagger; /* of every other column or row */
    bool staggers_columns;
    uint32_t staggered_parity;
    bool runs_left, runs_up;
} grid_t;

grid_t grid_of(const level_t *level, const level_layer_t *layer);

/* The upright rectangle round a cell. */
patch_t grid_box(const grid_t *grid, int32_t column, int32_t row);

/* A shape for it that leaves no gap to its neighbours. */
patch_t grid_footprint(const grid_t *grid, int32_t column, int32_t row);

/* Calls `visit` for each cell, in the order that the editor draws them. */
void grid_walk(const grid_t *grid, void (*visit)(void *context, int32_t column, int32_t row),
               void *context);

/* The plane that objects' positions are measured in, as a patch of one unit each way. */
patch_t grid_object_plane(const level_t *level);

#endif
