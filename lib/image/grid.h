/* How a sheet is cut into tiles, for every tool. Tiles count from 0, left to right and then down.
 * They start `margin` pixels in from the top left, with `spacing` pixels between them. The rules
 * agree on that, and differ only in how many tiles a side holds.
 */
#ifndef IMAGE_GRID_H
#define IMAGE_GRID_H

#include <stdbool.h>

#include "base/extent.h"
#include "image/image.h"

typedef enum grid_rule {
    /* The tiles must fill the side, but for a margin and a spacing after the last; else none. */
    GRID_RULE_EXACT,
    /* Every whole tile, even in the far margin. */
    GRID_RULE_TILED,
    /* Every tile that starts before the far margin, even if the picture's edge cuts it. */
    GRID_RULE_LDTK
} grid_rule_t;

typedef struct tiling {
    extent_t tile;
    uint32_t margin, spacing;
    grid_rule_t rule;
} tiling_t;

typedef struct tile_grid {
    tiling_t tiling;
    uint32_t columns, rows; /* either may be 0 */
} tile_grid_t;

typedef struct tile_corner {
    uint64_t x, y;
} tile_corner_t;

tile_grid_t tile_grid_of(tiling_t tiling, uint32_t width, uint32_t height);

static inline uint64_t tile_grid_count(const tile_grid_t *grid) {
    return (uint64_t)grid->columns * grid->rows;
}

/* The top left pixel of a tile. The grid has columns; the tile may lie past its last row. */
tile_corner_t tile_grid_corner(const tile_grid_t *grid, uint32_t tile);

/* The tile at a pixel that is not in the top or left margin. The tiles have a size. */
uint64_t tile_grid_at(const tile_grid_t *grid, uint32_t x, uint32_t y);

/* A copy of a tile's pixels, transparent black beyond the picture's edge. */
image_t tile_grid_cut(arena_t *arena, const tile_grid_t *grid, const image_t *sheet, uint32_t tile);

/* The same for items of any size, such as indices: copies those that the sheet has to `out`, which
 * holds a whole tile, and leaves the rest. */
void tile_grid_copy(const tile_grid_t *grid, uint32_t tile, const void *sheet, extent_t size,
                    size_t item_bytes, void *out);

/* How much of a tile lies within a picture of that size. */
extent_t tile_grid_part(const tile_grid_t *grid, uint32_t tile, extent_t size);

#endif
