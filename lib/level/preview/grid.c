#include "level/preview/grid.h"

/* Takes the widest level that there can be into a kiln_grid. */
#define LEAST_SCALE (1.0 / (1 << 30))

grid_t grid_of(const level_t *level, const level_layer_t *layer) {
    grid_t grid = {.orientation = layout_orientation(level), .scale = 1};
    while (!layout_grid(level, layer, grid.scale, &grid.cells) && grid.scale > LEAST_SCALE) {
        grid.scale /= 2;
    }
    grid.cell_width = grid.cells.cell_width / grid.scale;
    grid.cell_height = grid.cells.cell_height / grid.scale;
    return grid;
}

static spot_t in_pixels(const grid_t *grid, int64_t x, int64_t y) {
    const double fine = grid->scale * KILN_SUBPIXELS;
    return (spot_t){(double)x / fine, (double)y / fine};
}

patch_t grid_place(const grid_t *grid, spot_t corner, const kiln_picture *picture, uint32_t flips) {
    const kiln_placing placing = kiln_place_tile(&grid->cells, picture, flips);
    const spot_t origin = in_pixels(grid, placing.x, placing.y);
    const double one = grid->scale * KILN_ONE;
    const patch_t pixel = {{corner.x + origin.x, corner.y + origin.y},
                           {placing.across_x / one, placing.across_y / one},
                           {placing.down_x / one, placing.down_y / one}};
    return patch_within(pixel, patch_of(picture->x, picture->y, picture->width, picture->height));
}

spot_t grid_corner(const grid_t *grid, int32_t column, int32_t row) {
    const kiln_spot corner = kiln_cell_corner(&grid->cells, column, row);
    return in_pixels(grid, corner.x, corner.y);
}

patch_t grid_footprint(const grid_t *grid, int32_t column, int32_t row) {
    const spot_t corner = grid_corner(grid, column, row);
    const double width = grid->cell_width;
    const double height = grid->cell_height;
    const spot_t across = in_pixels(grid, grid->cells.across_x, grid->cells.across_y);
    const spot_t down = in_pixels(grid, grid->cells.down_x, grid->cells.down_y);
    switch (grid->orientation) {
    case ORIENTATION_ORTHOGONAL:
    case ORIENTATION_OBLIQUE:
        return (patch_t){{corner.x - down.x, corner.y}, across, down};
    case ORIENTATION_HEXAGONAL: /* as bricks */
        return patch_of(corner.x + (width - across.x) / 2, corner.y + (height - down.y) / 2,
                        across.x, down.y);
    default:
        return (patch_t){
            {corner.x + width / 2, corner.y}, {width / 2, height / 2}, {-width / 2, height / 2}};
    }
}
