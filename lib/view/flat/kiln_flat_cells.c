/* The tiles that the screen shows of a layer, where each is drawn by itself: the cells of
 * isometric, staggered and hexagonal grids, and placed tiles. */
#include "kiln_flat_work.h"

static void draw_tile(const kiln_flat_sheet *sheet, const kiln_flat_brush *brush,
                      const kiln_picture *picture, kiln_spot corner, uint32_t flips) {
    const kiln_grid *grid = &sheet->stratum->grid;
    if ((grid->flags & KILN_GRID_HEXAGONAL) != 0 && flips >= KILN_FLIP_DIAGONAL) {
        const kiln_placing placing = kiln_place_tile(grid, picture, flips);
        kiln_flat_place(brush, picture, &placing,
                        (kiln_spot){corner.x + (int64_t)sheet->x * KILN_SUBPIXELS,
                                    corner.y + (int64_t)sheet->y * KILN_SUBPIXELS});
        return;
    }
    kiln_flat_draw(brush, picture, sheet->x + (int32_t)kiln_pixel_at(corner.x) + picture->x,
                   sheet->y + (int32_t)kiln_pixel_at(corner.y) + picture->y +
                       kiln_tile_drop(picture, flips),
                   flips & KILN_FLAT_PLAIN_FLIPS);
}

/* Where a cell's corner must be for its tile to reach the screen, in the level's subpixels. */
typedef struct window {
    kiln_spot least, most;
} window;

static window window_of(const kiln_flat_sheet *sheet) {
    const kiln_box *reach = &sheet->stratum->reach;
    const kiln_flat_work *work = sheet->brush.work;
    return (window){{((int64_t)-sheet->x - reach->right) * KILN_SUBPIXELS,
                     ((int64_t)-sheet->y - reach->bottom) * KILN_SUBPIXELS},
                    {((int64_t)work->width - sheet->x - reach->left) * KILN_SUBPIXELS,
                     ((int64_t)work->height - sheet->y - reach->top) * KILN_SUBPIXELS}};
}

static bool is_in(const window *seen, kiln_spot spot) {
    return spot.x > seen->least.x && spot.x < seen->most.x && spot.y > seen->least.y &&
           spot.y < seen->most.y;
}

typedef struct walk {
    const kiln_flat_sheet *sheet;
    window seen;
} walk;

static void visit_cell(void *context, int32_t column, int32_t row) {
    const kiln_flat_sheet *sheet = ((const walk *)context)->sheet;
    const size_t index = (size_t)row * sheet->layer->width + (size_t)column;
    if (sheet->cells[index] == 0) {
        return;
    }
    const kiln_spot corner = kiln_cell_corner(&sheet->stratum->grid, column, row);
    const kiln_picture *picture = is_in(&((const walk *)context)->seen, corner)
                                      ? kiln_flat_picture_of(sheet, sheet->cells[index])
                                      : NULL;
    if (picture != NULL) {
        const uint32_t flips = sheet->flips != NULL ? sheet->flips[index] : 0;
        if ((picture->flags & KILN_PICTURE_APART) == 0 || flips != 0) {
            kiln_flat_gather(sheet->brush.work, true);
        }
        draw_tile(sheet, &sheet->brush, picture, corner, flips);
    }
}

static void stretch_to(int32_t *first, int32_t *past, int64_t index, uint32_t count) {
    /* Two more each way, for the rounding and the stagger. */
    const int64_t low = index - 2 > 0 ? index - 2 : 0;
    const int64_t high = index + 3 < count ? index + 3 : count;
    *first = low < *first ? (int32_t)low : *first;
    *past = high > *past ? (int32_t)high : *past;
}

static void draw_slanted(const kiln_flat_sheet *sheet) {
    const kiln_grid *grid = &sheet->stratum->grid;
    const kiln_layer *layer = sheet->layer;
    walk walking = {sheet, window_of(sheet)};
    const int64_t area =
        (int64_t)grid->across_x * grid->down_y - (int64_t)grid->across_y * grid->down_x;
    kiln_box cells = {(int32_t)layer->width, (int32_t)layer->height, 0, 0};
    for (uint32_t corner = 0; corner < 4 && area != 0; corner++) {
        const int64_t x = (corner % 2 == 0 ? walking.seen.least : walking.seen.most).x - grid->x;
        const int64_t y = (corner < 2 ? walking.seen.least : walking.seen.most).y - grid->y;
        stretch_to(&cells.left, &cells.right, (x * grid->down_y - y * grid->down_x) / area,
                   layer->width);
        stretch_to(&cells.top, &cells.bottom, (y * grid->across_x - x * grid->across_y) / area,
                   layer->height);
    }
    if (area == 0) {
        cells = (kiln_box){0, 0, (int32_t)layer->width, (int32_t)layer->height};
    }
    kiln_grid_walk(grid, cells, visit_cell, &walking);
}

void kiln_flat_draw_cells(const kiln_flat_sheet *sheet) {
    const kiln_grid *grid = &sheet->stratum->grid;
    if (sheet->layer->cells.count == 0 || sheet->layer->width == 0 || sheet->layer->height == 0) {
        return;
    }
    if (grid->flags != 0 || !kiln_grid_is_upright(grid)) {
        draw_slanted(sheet);
    } else {
        kiln_flat_draw_upright(sheet);
    }
}

void kiln_flat_draw_placed(const kiln_flat_sheet *sheet) {
    const kiln_grid *grid = &sheet->stratum->grid;
    const kiln_box *reach = &sheet->stratum->reach;
    const kiln_flat_work *work = sheet->brush.work;
    /* Unsigned, so that one comparison tests both sides. */
    const uint32_t left = (uint32_t)(sheet->x + (int32_t)kiln_pixel_at(grid->x) + reach->right);
    const uint32_t top = (uint32_t)(sheet->y + (int32_t)kiln_pixel_at(grid->y) + reach->bottom);
    const uint32_t width = (uint32_t)(work->width + reach->right - reach->left);
    const uint32_t height = (uint32_t)(work->height + reach->bottom - reach->top);
    if (reach->right < reach->left || reach->bottom < reach->top) {
        return;
    }
    const kiln_placed *placed = kiln_layer_placed(&work->bundle->level, sheet->layer);
    for (uint32_t count = sheet->layer->placed.count; count > 0; count--, placed++) {
        if ((uint32_t)placed->x + left >= width || (uint32_t)placed->y + top >= height ||
            kiln_placed_tile(placed) == 0) {
            continue;
        }
        const kiln_picture *picture = kiln_flat_picture_of(sheet, kiln_placed_tile(placed));
        if (picture != NULL && kiln_placed_alpha(placed) != 0) {
            kiln_flat_brush brush = sheet->brush;
            brush.colour =
                kiln_flat_multiply(brush.colour, 0xFFFFFF00U | kiln_placed_alpha(placed));
            kiln_flat_gather(brush.work, true);
            draw_tile(sheet, &brush, picture,
                      (kiln_spot){grid->x + (int64_t)placed->x * KILN_SUBPIXELS,
                                  grid->y + (int64_t)placed->y * KILN_SUBPIXELS},
                      kiln_placed_flips(placed));
        }
    }
}
