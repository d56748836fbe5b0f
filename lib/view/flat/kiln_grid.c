#include "kiln_grid.h"

static bool is_staggered(const kiln_grid *grid, int32_t column, int32_t row) {
    const int32_t index = (grid->flags & KILN_GRID_STAGGER_COLUMNS) != 0 ? column : row;
    return ((uint32_t)index % 2 == 0) == ((grid->flags & KILN_GRID_STAGGER_EVEN) != 0);
}

kiln_spot kiln_cell_corner(const kiln_grid *grid, int32_t column, int32_t row) {
    kiln_spot corner = {grid->x + (int64_t)column * grid->across_x + (int64_t)row * grid->down_x,
                        grid->y + (int64_t)column * grid->across_y + (int64_t)row * grid->down_y};
    if (is_staggered(grid, column, row)) {
        corner.x += grid->stagger_x;
        corner.y += grid->stagger_y;
    }
    return corner;
}

void kiln_grid_walk(const kiln_grid *grid, kiln_box cells,
                    void (*visit)(void *context, int32_t column, int32_t row), void *context) {
    const int32_t columns = cells.right - cells.left;
    const int32_t rows = cells.bottom - cells.top;
    if (columns <= 0 || rows <= 0) {
        return;
    }
    if ((grid->flags & KILN_GRID_DIAGONALS) != 0) {
        for (int32_t sum = 0; sum < columns + rows - 1; sum++) {
            for (int32_t x = sum < rows ? 0 : sum - rows + 1; x <= sum && x < columns; x++) {
                visit(context, cells.left + x, cells.top + sum - x);
            }
        }
        return;
    }
    const int32_t passes = (grid->flags & KILN_GRID_STAGGER_COLUMNS) != 0 ? 2 : 1;
    const bool is_leftwards = (grid->flags & KILN_GRID_LEFTWARDS) != 0;
    for (int32_t y = 0; y < rows; y++) {
        const int32_t row =
            (grid->flags & KILN_GRID_UPWARDS) != 0 ? cells.bottom - 1 - y : cells.top + y;
        for (int32_t pass = 0; pass < passes; pass++) {
            for (int32_t x = 0; x < columns; x++) {
                const int32_t column = is_leftwards ? cells.right - 1 - x : cells.left + x;
                if (passes == 1 || is_staggered(grid, column, row) == (pass == 1)) {
                    visit(context, column, row);
                }
            }
        }
    }
}

bool kiln_grid_is_upright(const kiln_grid *grid) {
    return (grid->across_y | grid->down_x | grid->stagger_x | grid->stagger_y) == 0 &&
           (grid->flags & KILN_GRID_HEXAGONAL) == 0 && grid->cell_width != 0 &&
           grid->cell_height != 0 && grid->across_x == (int64_t)grid->cell_width * KILN_SUBPIXELS &&
           grid->down_y == (int64_t)grid->cell_height * KILN_SUBPIXELS;
}

static kiln_fixed negated(kiln_fixed value) {
    return value != INT32_MIN ? -value : INT32_MAX;
}

kiln_placing kiln_placing_of(uint32_t flips, kiln_fixed scale_x, kiln_fixed scale_y,
                             kiln_angle angle) {
    const kiln_fixed x = (flips & KILN_FLIP_X) != 0 ? negated(scale_x) : scale_x;
    const kiln_fixed y = (flips & KILN_FLIP_Y) != 0 ? negated(scale_y) : scale_y;
    kiln_placing placing = {0, 0, x, 0, 0, y};
    if (angle != 0) {
        const kiln_fixed cosine = kiln_cos(angle);
        const kiln_fixed sine = kiln_sin(angle);
        placing.across_x = kiln_multiply(x, cosine);
        placing.across_y = kiln_multiply(x, sine);
        placing.down_x = kiln_multiply(y, -sine);
        placing.down_y = kiln_multiply(y, cosine);
    }
    if ((flips & KILN_FLIP_DIAGONAL) == 0) {
        return placing;
    }
    return (kiln_placing){0, 0, placing.down_x, placing.down_y, placing.across_x, placing.across_y};
}

/* From 65536 to the pixel, to the nearest subpixel. */
static int64_t to_subpixels(int64_t fine) {
    const int64_t moved = fine + 128;
    return moved >= 0 ? moved >> 8 : ~(~moved >> 8);
}

kiln_spot kiln_place_point(const kiln_placing *placing, int32_t x, int32_t y) {
    return (kiln_spot){
        placing->x + to_subpixels((int64_t)x * placing->across_x + (int64_t)y * placing->down_x),
        placing->y + to_subpixels((int64_t)x * placing->across_y + (int64_t)y * placing->down_y)};
}

kiln_placing kiln_place_tile(const kiln_grid *grid, const kiln_picture *picture, uint32_t flips) {
    uint32_t sixths = 0;
    if ((grid->flags & KILN_GRID_HEXAGONAL) != 0) {
        sixths = ((flips & KILN_FLIP_DIAGONAL) != 0 ? 1U : 0) +
                 ((flips & KILN_FLIP_HEX_120) != 0 ? 2U : 0);
        flips &= KILN_FLIP_X | KILN_FLIP_Y;
    }
    kiln_placing placing =
        kiln_placing_of(flips, KILN_ONE, KILN_ONE, (kiln_angle)((sixths * 65536 + 3) / 6));
    /* All of that is about the picture's middle, which is here doubled. */
    const int32_t x = 2 * picture->x + picture->width;
    const int32_t y = 2 * picture->y + picture->height;
    const int32_t drop = kiln_tile_drop(picture, flips);
    const kiln_spot moved = kiln_place_point(&placing, x, y);
    placing.x = (int32_t)(((int64_t)(x + drop) * KILN_SUBPIXELS - moved.x) / 2);
    placing.y = (int32_t)(((int64_t)(y + drop) * KILN_SUBPIXELS - moved.y) / 2);
    return placing;
}
