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
    bool stands_on_cell; /* Tiled's larger tiles reach upwards, and other editors' down */
    spot_t shift;        /* of this repeat of the layer */
    uint32_t legend[256];
} painter_t;

rgba_t plan_tint(const level_layer_t *layer) {
    const rgba_t tint = sketch_colour(attribute_colour(&layer->attributes, "tint", UINT32_MAX));
    return sketch_faded(tint, layer->opacity);
}

patch_t plan_fit(const tile_art_t *tile, patch_t box) {
    if (tile->stamp.width == 0 || tile->stamp.height == 0) {
        return box;
    }
    spot_t zoom = {box.across.x / tile->stamp.width, box.down.y / tile->stamp.height};
    if (tile->keeps_its_shape) {
        zoom.x = zoom.y = fmin(zoom.x, zoom.y);
    }
    const double width = tile->stamp.width * zoom.x;
    const double height = tile->stamp.height * zoom.y;
    return patch_of(box.corner.x + (box.across.x - width) / 2 + tile->offset.x * zoom.x,
                    box.corner.y + (box.down.y - height) / 2 + tile->offset.y * zoom.y, width,
                    height);
}

static void paint(const painter_t *painter, stamp_t stamp, patch_t patch) {
    stamp.colour = sketch_tinted(stamp.colour, painter->tint);
    patch.corner = (spot_t){patch.corner.x + painter->shift.x, patch.corner.y + painter->shift.y};
    sketch_stamp(&painter->plan->sketch, &stamp, patch);
}

/* On a hexagonal map the diagonal flag is a turn by 60 degrees. */
static patch_t flip_hexagon(patch_t patch, uint32_t flips) {
    const double degrees =
        ((flips & KILN_FLIP_DIAGONAL) != 0 ? 60 : 0) + ((flips & KILN_FLIP_HEX_120) != 0 ? 120 : 0);
    patch = patch_flipped(patch, flips & (KILN_FLIP_X | KILN_FLIP_Y));
    return degrees != 0 ? patch_turned(patch, patch_spot(patch, 0.5, 0.5), degrees) : patch;
}

static patch_t place_tile(const painter_t *painter, const tile_art_t *tile, patch_t cell,
                          uint32_t flips) {
    patch_t box = cell;
    if (!tile->fills_cell) {
        const double rise = painter->stands_on_cell ? tile->stamp.height - cell.down.y : 0;
        box = patch_of(cell.corner.x, cell.corner.y - rise, tile->stamp.width, tile->stamp.height);
    }
    box = plan_fit(tile, box);
    if (painter->grid.orientation == ORIENTATION_HEXAGONAL) {
        return flip_hexagon(box, flips);
    }
    if ((flips & KILN_FLIP_DIAGONAL) != 0) {
        box = patch_of(box.corner.x, box.corner.y + box.down.y - box.across.x, box.down.y,
                       box.across.x);
    }
    return patch_flipped(box, flips);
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

static void paint_cell(void *context, int32_t column, int32_t row) {
    const painter_t *painter = context;
    const level_layer_t *layer = painter->layer;
    const size_t index = (size_t)row * layer->width + (size_t)column;
    const uint32_t cell = layer->cells[index];
    if (cell == 0) {
        return;
    }
    const tile_art_t tile = layer->kind == KILN_LAYER_TILES
                                ? art_tile(painter->plan->art, layer->tilesets, cell)
                                : (tile_art_t){.stamp.colour = colour_of_value(painter, cell)};
    if (tile.stamp.image == NULL) {
        paint(painter, tile.stamp, grid_footprint(&painter->grid, column, row));
    } else {
        const uint32_t flips = layer->flips != NULL ? layer->flips[index] : 0;
        paint(painter, tile.stamp,
              place_tile(painter, &tile, grid_box(&painter->grid, column, row), flips));
    }
}

static void paint_placed(const painter_t *painter, const level_placed_t *placed) {
    const level_layer_t *layer = painter->layer;
    tile_art_t tile = art_tile(painter->plan->art, layer->tilesets, placed->tile);
    tile.stamp.colour.a = placed->alpha;
    const patch_t cell =
        patch_of(layer->x + placed->x, layer->y + placed->y, layer->tile_width, layer->tile_height);
    paint(painter, tile.stamp,
          tile.stamp.image != NULL ? place_tile(painter, &tile, cell, placed->flips) : cell);
}

static void paint_once(painter_t *painter, stamp_t picture, patch_t place) {
    if (picture.image != NULL) {
        paint(painter, picture, place);
        return;
    }
    grid_walk(&painter->grid, paint_cell, painter);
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
                         .tint = plan_tint(layer),
                         .stands_on_cell = text_equal(plan->level->editor, "Tiled")};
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
    const image_t *image = art_picture(plan->art, &layer->attributes, "image", layer->place);
    if (image != NULL) {
        paint_repeated(plan, layer, art_cut(image, 0, 0, image->width, image->height),
                       patch_of(layer->x, layer->y, image->width, image->height));
    }
}

void plan_draw_backdrop(plan_t *plan) {
    const level_settings_t *map = &plan->level->attributes;
    const image_t *image = art_picture(plan->art, map, "background_image", plan->level->place);
    if (image == NULL) {
        return;
    }
    const bool repeats = attribute_number(map, "background_repeat", 0) != 0;
    const level_layer_t layer = {.flags = repeats ? KILN_LAYER_REPEAT_X | KILN_LAYER_REPEAT_Y : 0,
                                 .opacity = 1};
    const double left = floor(attribute_item(map, "background_crop", 0, 0));
    const double top = floor(attribute_item(map, "background_crop", 1, 0));
    const double width =
        fmin(attribute_item(map, "background_crop", 2, INFINITY), image->width - left);
    const double height =
        fmin(attribute_item(map, "background_crop", 3, INFINITY), image->height - top);
    paint_repeated(plan, &layer, art_cut(image, left, top, width, height),
                   patch_of(attribute_item(map, "background_position", 0, 0),
                            attribute_item(map, "background_position", 1, 0),
                            width * attribute_item(map, "background_scale", 0, 1),
                            height * attribute_item(map, "background_scale", 1, 1)));
}
