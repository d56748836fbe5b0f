#include "level/preview/grid.h"

#include <math.h>
#include <string.h>

static orientation_t orientation_of(const level_t *level) {
    static const char *const names[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    for (orientation_t i = ORIENTATION_ISOMETRIC; i <= ORIENTATION_HEXAGONAL; i++) {
        if (attribute_is(&level->attributes, "orientation", names[i])) {
            return i;
        }
    }
    return ORIENTATION_ORTHOGONAL;
}

/* Tiled works these out in whole pixels, from a cell of even sides. */
static void stagger(grid_t *grid, const level_settings_t *map, const level_settings_t *layer) {
    const double side =
        grid->orientation == ORIENTATION_HEXAGONAL ? attribute_number(map, "hex_side", 0) : 0;
    const double width = grid->cell_width = 2 * floor(grid->cell_width / 2);
    const double height = grid->cell_height = 2 * floor(grid->cell_height / 2);
    grid->staggers_columns = attribute_is(map, "stagger_axis", "x");
    if (grid->staggers_columns) {
        grid->steps.across = (spot_t){floor((width + side) / 2), 0};
        grid->steps.down = (spot_t){0, height};
        grid->stagger.y = height / 2;
    } else {
        grid->steps.across = (spot_t){width, 0};
        grid->steps.down = (spot_t){0, floor((height + side) / 2)};
        grid->stagger.x = width / 2;
    }
    const double first =
        attribute_number(layer, grid->staggers_columns ? "first_column" : "first_row", 0);
    grid->staggered_parity = (fmod(first, 2) == 0) != attribute_is(map, "stagger_index", "even");
}

grid_t grid_of(const level_t *level, const level_layer_t *layer) {
    const level_settings_t *map = &level->attributes;
    const double width = layer->tile_width;
    const double height = layer->tile_height;
    grid_t grid = {.orientation = orientation_of(level),
                   .columns = layer->width,
                   .rows = layer->height,
                   .cell_width = width,
                   .cell_height = height,
                   .steps = patch_of(layer->x, layer->y, width, height)};
    if (grid.orientation == ORIENTATION_ORTHOGONAL) {
        grid.steps.across.y = attribute_number(map, "skew_y", 0);
        grid.steps.down.x = attribute_number(map, "skew_x", 0);
        grid.runs_left = strstr(attribute_text(map, "render_order"), "left") != NULL;
        grid.runs_up = strstr(attribute_text(map, "render_order"), "up") != NULL;
    } else if (grid.orientation == ORIENTATION_ISOMETRIC) {
        grid.steps.corner.x += (attribute_number(map, "rows", 0) - 1) * width / 2;
        grid.steps.across = (spot_t){width / 2, height / 2};
        grid.steps.down = (spot_t){-width / 2, height / 2};
    } else {
        stagger(&grid, map, &layer->attributes);
    }
    return grid;
}

static bool is_staggered(const grid_t *grid, int32_t column, int32_t row) {
    return (uint32_t)(grid->staggers_columns ? column : row) % 2 == grid->staggered_parity;
}

patch_t grid_box(const grid_t *grid, int32_t column, int32_t row) {
    const spot_t corner = patch_spot(grid->steps, column, row);
    const spot_t shift = is_staggered(grid, column, row) ? grid->stagger : (spot_t){0, 0};
    return patch_of(corner.x + shift.x, corner.y + shift.y, grid->cell_width, grid->cell_height);
}

patch_t grid_footprint(const grid_t *grid, int32_t column, int32_t row) {
    const patch_t box = grid_box(grid, column, row);
    const double width = grid->cell_width;
    const double height = grid->cell_height;
    const spot_t across = grid->steps.across;
    const spot_t down = grid->steps.down;
    switch (grid->orientation) {
    case ORIENTATION_ORTHOGONAL:
        return (patch_t){box.corner, across, down};
    case ORIENTATION_HEXAGONAL: /* as bricks */
        return patch_of(box.corner.x + (width - across.x) / 2, box.corner.y + (height - down.y) / 2,
                        across.x, down.y);
    default:
        return (patch_t){
            patch_spot(box, 0.5, 0), {width / 2, height / 2}, {-width / 2, height / 2}};
    }
}

void grid_walk(const grid_t *grid, void (*visit)(void *context, int32_t column, int32_t row),
               void *context) {
    const int32_t columns = (int32_t)grid->columns;
    const int32_t rows = (int32_t)grid->rows;
    if (grid->orientation == ORIENTATION_ISOMETRIC) {
        for (int32_t sum = 0; sum < columns + rows - 1; sum++) {
            for (int32_t x = sum < rows ? 0 : sum - rows + 1; x <= sum && x < columns; x++) {
                visit(context, x, sum - x);
            }
        }
        return;
    }
    /* Where columns are staggered, a row is two: the higher cells, and then the lower. */
    const int32_t passes = grid->staggers_columns ? 2 : 1;
    for (int32_t y = 0; y < rows; y++) {
        for (int32_t pass = 0; pass < passes; pass++) {
            for (int32_t x = 0; x < columns; x++) {
                if (passes == 1 || is_staggered(grid, x, y) == (pass == 1)) {
                    visit(context, grid->runs_left ? columns - 1 - x : x,
                          grid->runs_up ? rows - 1 - y : y);
                }
            }
        }
    }
}

patch_t grid_object_plane(const level_t *level) {
    const level_settings_t *map = &level->attributes;
    const double width = attribute_number(map, "tile_width", 1);
    const double height = attribute_number(map, "tile_height", 1);
    if (orientation_of(level) == ORIENTATION_ISOMETRIC) {
        const double slant = width / height / 2;
        return (patch_t){
            {attribute_number(map, "rows", 0) * width / 2, 0}, {slant, 0.5}, {-slant, 0.5}};
    }
    return (patch_t){{0, 0},
                     {1, attribute_number(map, "skew_y", 0) / width},
                     {attribute_number(map, "skew_x", 0) / height, 1}};
}
