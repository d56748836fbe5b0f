#include "level/preview/plan.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "image/colour.h"
#include "kiln_render.h"

typedef struct painter {
    plan_t *plan;
    const level_layer_t *layer;
    grid_t grid;
    rgba_t tint;
    spot_t shift; /* of this repeat of the layer */
    uint32_t legend[256];
} painter_t;

static void paint(const painter_t *painter, stamp_t stamp, patch_t patch) {
    stamp.colour = sketch_tinted(stamp.colour, painter->tint);
    patch.corner = (spot_t){patch.corner.x + painter->shift.x, patch.corner.y + painter->shift.y};
    sketch_stamp(&painter->plan->sketch, &stamp, patch);
}

/* LDtk gives each value of an IntGrid a colour, as the attribute values.N.colour. */
static void read_legend(painter_t *painter) {
    const level_settings_t *attributes = &painter->layer->attributes;
    for (size_t i = 0; i < attributes->count; i++) {
        const level_setting_t *attribute = &attributes->items[i];
        if (attribute->value.type == KILN_TYPE_COLOUR &&
            text_starts_with(attribute->name, "values.")) {
            const unsigned long value = strtoul(attribute->name + strlen("values."), NULL, 10);
            if (value < COUNT_OF(painter->legend)) {
                painter->legend[value] = attribute->value.as.colour;
            }
        }
    }
}

static rgba_t colour_of_value(const painter_t *painter, uint32_t cell) {
    if (painter->layer->kind == KILN_LAYER_COLOURS) {
        return (rgba_t){colour_widen(cell >> 11, 5), colour_widen(cell >> 6 & 31, 5),
                        colour_widen(cell >> 1 & 31, 5), 255};
    }
    const bool is_known = cell < COUNT_OF(painter->legend) && painter->legend[cell] != 0;
    return sketch_colour(is_known ? painter->legend[cell] : kiln_flat_colour(cell));
}

/* As the draw list places it. Without a picture, it is a flat colour over `footprint`. */
static void paint_tile(const painter_t *painter, const level_placed_t *tile, spot_t corner,
                       patch_t footprint) {
    art_t *art = painter->plan->art;
    const tile_art_t own = shelf_tile(&art->shelf, painter->layer->tilesets, tile->tile);
    const tile_art_t shown = shelf_first_frame(&art->shelf, painter->layer->tilesets, &own);
    stamp_t stamp = art_tile(art, &shown, tile->tile);
    stamp.colour.a = tile->alpha;
    kiln_picture picture;
    if (stamp.image == NULL || !layout_tile(art->level, painter->layer, &painter->grid.cells, &own,
                                            &shown, painter->grid.scale, &picture)) {
        paint(painter, stamp, footprint);
        return;
    }
    paint(painter, stamp, grid_place(&painter->grid, corner, &picture, tile->flips));
}

static void paint_cell(void *context, int32_t column, int32_t row) {
    const painter_t *painter = context;
    const level_layer_t *layer = painter->layer;
    const size_t index = (size_t)row * layer->width + (size_t)column;
    const uint16_t cell = layer->cells[index];
    if (cell == 0) {
        return;
    }
    const patch_t footprint = grid_footprint(&painter->grid, column, row);
    if (layer->kind != KILN_LAYER_TILES) {
        paint(painter, (stamp_t){.colour = colour_of_value(painter, cell)}, footprint);
        return;
    }
    const level_placed_t tile = {
        .tile = cell, .flips = layer->flips != NULL ? layer->flips[index] : 0, .alpha = 255};
    paint_tile(painter, &tile, grid_corner(&painter->grid, column, row), footprint);
}

static void paint_placed(const painter_t *painter, const level_placed_t *placed) {
    const level_layer_t *layer = painter->layer;
    const patch_t cell =
        patch_of(layer->x + placed->x, layer->y + placed->y, layer->tile_width, layer->tile_height);
    paint_tile(painter, placed, cell.corner, cell);
}

static void paint_once(painter_t *painter, stamp_t picture, patch_t place) {
    if (picture.image != NULL) {
        paint(painter, picture, place);
        return;
    }
    const kiln_box all = {0, 0, (int32_t)painter->layer->width, (int32_t)painter->layer->height};
    kiln_grid_walk(&painter->grid.cells, all, paint_cell, painter);
    for (size_t i = 0; i < painter->layer->placed.count; i++) {
        paint_placed(painter, &painter->layer->placed.items[i]);
    }
}

/* The copies of a layer along one axis that show in the picture. */
typedef struct repeats {
    double first_shift, period, count;
} repeats_t;

static repeats_t find_repeats(bool repeats, double start, double period, double from, double size) {
    if (!repeats || period < 1) {
        return (repeats_t){0, 0, 1};
    }
    const double first = floor((from - start) / period);
    return (repeats_t){first * period, period, ceil((from + size - start) / period) - first};
}

/* Draws `picture` at `place`, or else the layer's tiles, which cover that. */
static void paint_repeated(plan_t *plan, const level_layer_t *layer, stamp_t picture,
                           patch_t place) {
    sketch_t *sketch = &plan->sketch;
    const repeats_t across =
        find_repeats((layer->flags & KILN_LAYER_REPEAT_X) != 0, place.corner.x, place.across.x,
                     sketch->origin.x, sketch->image.width * sketch->shrink);
    const repeats_t down =
        find_repeats((layer->flags & KILN_LAYER_REPEAT_Y) != 0, place.corner.y, place.down.y,
                     sketch->origin.y, sketch->image.height * sketch->shrink);
    if (!(across.count >= 1 && down.count >= 1)) {
        return;
    }
    const double visits = across.count * down.count * (1 + (double)layer->width * layer->height);
    sketch->work = visits <= (double)sketch->work ? sketch->work - (int64_t)visits : -1;
    painter_t painter = {.plan = plan,
                         .layer = layer,
                         .grid = grid_of(plan->level, layer),
                         .tint = sketch_colour(layout_layer_colour(layer))};
    read_legend(&painter);
    for (uint32_t y = 0; y < down.count && sketch->work >= 0; y++) {
        for (uint32_t x = 0; x < across.count && sketch->work >= 0; x++) {
            painter.shift = (spot_t){across.first_shift + x * across.period,
                                     down.first_shift + y * down.period};
            paint_once(&painter, picture, place);
        }
    }
}

void plan_draw_layer(plan_t *plan, const level_layer_t *layer) {
    if (layer->kind != KILN_LAYER_IMAGE) {
        paint_repeated(plan, layer, (stamp_t){0},
                       patch_of(layer->x, layer->y, (double)layer->width * layer->tile_width,
                                (double)layer->height * layer->tile_height));
        return;
    }
    const placed_cutting_t picture = layout_image_layer(&plan->art->shelf, layer);
    if (picture.cutting.image != NULL) {
        paint_repeated(plan, layer, art_stamp(picture.cutting), picture.patch);
    }
}

void plan_draw_backdrop(plan_t *plan) {
    level_layer_t layer;
    const placed_cutting_t picture = layout_backdrop(&plan->art->shelf, &layer);
    if (picture.cutting.image != NULL) {
        paint_repeated(plan, &layer, art_stamp(picture.cutting), picture.patch);
    }
}
