/* Where a layer's tiles go, in grids of every shape. The draw list and the tools' previews both
 * place tiles by these calls, and a game can use them to stand its sprites on cells.
 */
#ifndef KILN_GRID_H
#define KILN_GRID_H

#include "kiln_camera.h"
#include "kiln_format_art.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In subpixels. */
typedef struct kiln_spot {
    int64_t x, y;
} kiln_spot;

/* The first pixel whose middle is at or past a position. */
static inline int64_t kiln_pixel_at(int64_t subpixels) {
    const int64_t moved = subpixels + KILN_SUBPIXELS / 2 - 1;
    return moved >= 0 ? moved >> 8 : ~(~moved >> 8);
}

/* The top-left corner of the upright box round a cell. */
kiln_spot kiln_cell_corner(const kiln_grid *grid, int32_t column, int32_t row);

/* Calls `visit` for a box of columns and rows, in the order that the editor draws them. */
void kiln_grid_walk(const kiln_grid *grid, kiln_box cells,
                    void (*visit)(void *context, int32_t column, int32_t row), void *context);

/* Whether its cells are plain rectangles, side by side. */
bool kiln_grid_is_upright(const kiln_grid *grid);

/* How far below its picture's y a tile starts. One that is flipped diagonally keeps its bottom-left
 * corner. */
static inline int32_t kiln_tile_drop(const kiln_picture *picture, uint32_t flips) {
    return (flips & KILN_FLIP_DIAGONAL) != 0 ? picture->height - picture->width : 0;
}

/* Puts a flipped tile in its cell. The origin is measured from the cell's corner. */
kiln_placing kiln_place_tile(const kiln_grid *grid, const kiln_picture *picture, uint32_t flips);

/* Flips about the origin, then scales, then turns clockwise. */
kiln_placing kiln_placing_of(uint32_t flips, kiln_fixed scale_x, kiln_fixed scale_y,
                             kiln_angle angle);

/* Where a point of a picture goes. Its coordinates are within 2^18 pixels of 0. */
kiln_spot kiln_place_point(const kiln_placing *placing, int32_t x, int32_t y);

#ifdef __cplusplus
}
#endif

#endif
