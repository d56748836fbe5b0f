#include "level/scenery/apart.h"

#include <stdlib.h>

enum {
    MOST_STEP = 1024, /* in pixels */
    MOST_CELLS = 100  /* that a tile may reach, each way */
};

static int32_t below_zero(int32_t value) {
    return value < 0 ? value : 0;
}

static int32_t area_of(const territory_t *territory) {
    return territory->across_x * territory->down_y - territory->across_y * territory->down_x;
}

territory_t territory_of(arena_t *arena, const kiln_grid *grid) {
    int32_t steps[] = {grid->across_x, grid->across_y, grid->down_x, grid->down_y};
    /* Two staggers must make one step, or the rows would not be alike. */
    if ((grid->stagger_x != 0 && 2 * grid->stagger_x != grid->across_x) ||
        (grid->stagger_y != 0 && 2 * grid->stagger_y != grid->down_y)) {
        return (territory_t){0};
    }
    steps[1] += grid->stagger_y;
    steps[2] += grid->stagger_x;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (steps[i] % KILN_SUBPIXELS != 0 || abs(steps[i]) > MOST_STEP * KILN_SUBPIXELS) {
            return (territory_t){0};
        }
        steps[i] /= KILN_SUBPIXELS;
    }
    territory_t territory = {steps[0],
                             steps[1],
                             steps[2],
                             steps[3],
                             below_zero(steps[0]) + below_zero(steps[2]),
                             below_zero(steps[1]) + below_zero(steps[3]),
                             abs(steps[0]) + abs(steps[2]) + 1,
                             NULL};
    if (area_of(&territory) > 0) {
        const int32_t height = abs(steps[1]) + abs(steps[3]) + 1;
        territory.owners = ARENA_NEW(arena, uint16_t, (size_t)territory.width * (size_t)height);
    }
    return territory;
}

static int32_t divide_down(int32_t value, int32_t divisor) {
    return value >= 0 ? value / divisor : ~(~value / divisor);
}

static bool claim_pixel(const territory_t *territory, int32_t x, int32_t y, bool keeps) {
    const int32_t area = area_of(territory);
    const int32_t column = divide_down(x * territory->down_y - y * territory->down_x, area);
    const int32_t row = divide_down(y * territory->across_x - x * territory->across_y, area);
    if (abs(column) > MOST_CELLS || abs(row) > MOST_CELLS) {
        return false;
    }
    x -= column * territory->across_x + row * territory->down_x + territory->left;
    y -= column * territory->across_y + row * territory->down_y + territory->top;
    uint16_t *owner = &territory->owners[y * territory->width + x];
    const uint16_t cell = (uint16_t)((column + 128) << 8 | (row + 128));
    if (*owner == 0 && keeps) {
        *owner = cell;
    }
    return *owner == 0 || *owner == cell;
}

static bool claim_all(const territory_t *territory, const look_t *look, bool keeps) {
    const cutting_t *cutting = &look->cutting;
    for (uint32_t y = 0; y < cutting->height; y++) {
        const rgba_t *row = image_row(cutting->image, cutting->y + y) + cutting->x;
        for (uint32_t x = 0; x < cutting->width; x++) {
            if (row[x].a != 0 && !claim_pixel(territory, look->picture.x + (int32_t)x,
                                              look->picture.y + (int32_t)y, keeps)) {
                return false;
            }
        }
    }
    return true;
}

bool territory_claim(const territory_t *territory, const look_t *look) {
    /* A resized tile's edges are not known here. */
    return territory->owners != NULL && look->picture.width == look->cutting.width &&
           look->picture.height == look->cutting.height && claim_all(territory, look, false) &&
           claim_all(territory, look, true);
}
