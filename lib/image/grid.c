#include "image/grid.h"

#include <string.h>

/* Editors differ on whether a margin or a spacing follows the last tile, so that much may be left
 * over. `rest` is what follows the first tile. */
static uint64_t count_exact(const tiling_t *tiling, uint64_t rest, uint64_t step) {
    const uint64_t before_far_margin = rest > tiling->margin ? rest - tiling->margin : 0;
    const uint64_t more =
        before_far_margin % step <= tiling->spacing ? before_far_margin / step : rest / step;
    return rest - more * step <= (uint64_t)tiling->margin + tiling->spacing ? more + 1 : 0;
}

static uint32_t tiles_along(const tiling_t *tiling, uint32_t side, uint32_t tile) {
    const uint64_t step = (uint64_t)tile + tiling->spacing;
    const uint64_t margins = 2 * (uint64_t)tiling->margin;
    const uint64_t first_end = (uint64_t)tiling->margin + tile;
    if (tile == 0) {
        return 0;
    }
    if (tiling->rule == GRID_RULE_LDTK) {
        return side > margins ? (uint32_t)((side - margins + step - 1) / step) : 0;
    }
    if (side < first_end) {
        return 0;
    }
    return (uint32_t)(tiling->rule == GRID_RULE_TILED
                          ? (side - first_end) / step + 1
                          : count_exact(tiling, side - first_end, step));
}

tile_grid_t tile_grid_of(tiling_t tiling, uint32_t width, uint32_t height) {
    return (tile_grid_t){tiling, tiles_along(&tiling, width, tiling.tile.width),
                         tiles_along(&tiling, height, tiling.tile.height)};
}

tile_corner_t tile_grid_corner(const tile_grid_t *grid, uint32_t tile) {
    const tiling_t *tiling = &grid->tiling;
    const uint64_t across = (uint64_t)tiling->tile.width + tiling->spacing;
    const uint64_t down = (uint64_t)tiling->tile.height + tiling->spacing;
    return (tile_corner_t){tiling->margin + tile % grid->columns * across,
                           tiling->margin + tile / grid->columns * down};
}

uint64_t tile_grid_at(const tile_grid_t *grid, uint32_t x, uint32_t y) {
    const tiling_t *tiling = &grid->tiling;
    const uint64_t across = (uint64_t)tiling->tile.width + tiling->spacing;
    const uint64_t down = (uint64_t)tiling->tile.height + tiling->spacing;
    return (y - tiling->margin) / down * grid->columns + (x - tiling->margin) / across;
}

static uint32_t part_along(uint64_t start, uint32_t tile, uint32_t side) {
    return start >= side ? 0 : side - start < tile ? (uint32_t)(side - start) : tile;
}

extent_t tile_grid_part(const tile_grid_t *grid, uint32_t tile, extent_t size) {
    const tile_corner_t corner = tile_grid_corner(grid, tile);
    return (extent_t){part_along(corner.x, grid->tiling.tile.width, size.width),
                      part_along(corner.y, grid->tiling.tile.height, size.height)};
}

void tile_grid_copy(const tile_grid_t *grid, uint32_t tile, const void *sheet, extent_t size,
                    size_t item_bytes, void *out) {
    const tile_corner_t corner = tile_grid_corner(grid, tile);
    const extent_t part = tile_grid_part(grid, tile, size);
    for (size_t y = 0; y < part.height && part.width != 0; y++) {
        memcpy((uint8_t *)out + y * grid->tiling.tile.width * item_bytes,
               (const uint8_t *)sheet + ((corner.y + y) * size.width + corner.x) * item_bytes,
               part.width * item_bytes);
    }
}

image_t tile_grid_cut(arena_t *arena, const tile_grid_t *grid, const image_t *sheet,
                      uint32_t tile) {
    const image_t cut = image_new(arena, grid->tiling.tile.width, grid->tiling.tile.height);
    tile_grid_copy(grid, tile, sheet->pixels, (extent_t){sheet->width, sheet->height},
                   sizeof(rgba_t), cut.pixels);
    return cut;
}
