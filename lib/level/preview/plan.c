#include "level/preview/plan.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

enum {
    MOST_SIDE = 16384,
    MOST_PIXELS = 4096 * 4096,
    ENTITY_MARGIN = 16
};

/* Pixels drawn, over all the layers. */
#define MOST_WORK ((int64_t)1 << 31)

typedef struct bounds {
    double left, top, right, bottom;
} bounds_t;

#define NO_BOUNDS ((bounds_t){INFINITY, INFINITY, -INFINITY, -INFINITY})

bool plan_shows(const level_t *level, const level_layer_t *layer) {
    /* Weltmeister's games load every layer, whatever was hidden while editing. */
    return (layer->flags & KILN_LAYER_VISIBLE) != 0 || text_equal(level->editor, "Weltmeister");
}

static void take_in(bounds_t *bounds, patch_t patch) {
    for (uint32_t corner = 0; corner < 4; corner++) {
        const spot_t spot = patch_spot(patch, corner & 1, corner >> 1);
        *bounds = (bounds_t){fmin(bounds->left, spot.x), fmin(bounds->top, spot.y),
                             fmax(bounds->right, spot.x), fmax(bounds->bottom, spot.y)};
    }
}

/* The cells in and next to the corners are the furthest out, however they are staggered. */
static void take_in_grid(bounds_t *bounds, const level_t *level, const level_layer_t *layer) {
    const grid_t grid = grid_of(level, layer);
    const uint32_t columns[] = {0, 1, grid.columns - 2, grid.columns - 1};
    const uint32_t rows[] = {0, 1, grid.rows - 2, grid.rows - 1};
    for (size_t i = 0; i < 16; i++) {
        if (columns[i % 4] < grid.columns && rows[i / 4] < grid.rows) {
            take_in(bounds, grid_box(&grid, (int32_t)columns[i % 4], (int32_t)rows[i / 4]));
        }
    }
}

static bool is_empty(bounds_t bounds) {
    return !(bounds.left < bounds.right && bounds.top < bounds.bottom);
}

/* What the editor calls the map, whether or not a layer covers it. */
static void take_in_map(bounds_t *bounds, const level_t *level) {
    const level_settings_t *map = &level->attributes;
    const double sides[] = {attribute_number(map, "columns", 0), attribute_number(map, "rows", 0),
                            attribute_number(map, "tile_width", 0),
                            attribute_number(map, "tile_height", 0)};
    bool has_grid = attribute_number(map, "infinite", 0) == 0;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        has_grid = has_grid && sides[i] >= 1 && sides[i] <= LEVEL_MOST_SIDE;
    }
    if (has_grid) {
        take_in_grid(bounds, level,
                     &(level_layer_t){.width = (uint32_t)sides[0],
                                      .height = (uint32_t)sides[1],
                                      .tile_width = (uint32_t)sides[2],
                                      .tile_height = (uint32_t)sides[3]});
    }
}

static bounds_t find_bounds(const plan_t *plan) {
    const level_t *level = plan->level;
    const level_settings_t *map = &level->attributes;
    const double width = attribute_number(map, "width", 0);
    const double height = attribute_number(map, "height", 0);
    if (width >= 1 && height >= 1) {
        return (bounds_t){0, 0, width, height}; /* LDtk crops its layers to the level */
    }
    bounds_t bounds = NO_BOUNDS;
    bounds_t repeated = NO_BOUNDS;
    take_in_map(&bounds, level);
    for (size_t i = 0; i < level->layers.count; i++) {
        const level_layer_t *layer = &level->layers.items[i];
        const bool repeats = (layer->flags & (KILN_LAYER_REPEAT_X | KILN_LAYER_REPEAT_Y)) != 0;
        take_in_grid(repeats ? &repeated : &bounds, level, layer);
    }
    if (!is_empty(bounds) || !is_empty(repeated)) {
        return is_empty(bounds) ? repeated : bounds;
    }
    take_in(&bounds, patch_of(0, 0, 0, 0));
    for (size_t i = 0; i < level->entities.count; i++) {
        take_in(&bounds, plan_entity_patch(plan, &level->entities.items[i]));
    }
    return (bounds_t){bounds.left, bounds.top, bounds.right + ENTITY_MARGIN,
                      bounds.bottom + ENTITY_MARGIN};
}

static sketch_t new_sketch(job_t *job, const level_t *level, bounds_t bounds) {
    const spot_t origin = {floor(bounds.left), floor(bounds.top)};
    const double full_width = ceil(bounds.right) - origin.x;
    const double full_height = ceil(bounds.bottom) - origin.y;
    double shrink = 1;
    while (fmax(full_width, full_height) > MOST_SIDE * shrink ||
           ceil(full_width / shrink) * ceil(full_height / shrink) > MOST_PIXELS) {
        shrink *= 2;
    }
    if (shrink > 1) {
        job_note(job, level->place,
                 "the level is %.0fx%.0f pixels, so the preview shows it at 1/%.0f of its size",
                 full_width, full_height, shrink);
    }
    const image_t image = image_new(&job->arena, (uint32_t)fmax(ceil(full_width / shrink), 1),
                                    (uint32_t)fmax(ceil(full_height / shrink), 1));
    const rgba_t paper =
        sketch_colour(attribute_colour(&level->attributes, "background_colour", 0));
    for (size_t i = 0; paper.a != 0 && i < image_area(&image); i++) {
        image.pixels[i] = paper;
    }
    return (sketch_t){image, origin, shrink, MOST_WORK};
}

typedef enum depth {
    DEPTH_LEFT_OUT,
    DEPTH_BENEATH, /* it would hide the tiles, so it shows only where there are none */
    DEPTH_IN_ORDER
} depth_t;

static depth_t depth_of(const level_t *level, const level_layer_t *layer, bool is_2_5d) {
    const kiln_plane_id plane = kiln_plane_named(layer->name != NULL ? layer->name : "");
    if (!plan_shows(level, layer) || (is_2_5d && plane == KILN_PLANE_LIGHT)) {
        return DEPTH_LEFT_OUT;
    }
    if (layer->kind == KILN_LAYER_ENTITIES) {
        return DEPTH_IN_ORDER;
    }
    const bool hides = layer->kind == KILN_LAYER_COLOURS ||
                       (layer->kind == KILN_LAYER_VALUES && plane == KILN_PLANE_COLLISION) ||
                       (is_2_5d && plane == KILN_PLANE_CEILING);
    return hides ? DEPTH_BENEATH : DEPTH_IN_ORDER;
}

/* LDtk shows the tiles that its rules make of an IntGrid in place of the values. */
static bool has_own_tiles(const level_t *level, size_t index) {
    const level_layer_t *layer = &level->layers.items[index];
    return layer->kind == KILN_LAYER_VALUES && index + 1 < level->layers.count &&
           layer[1].kind == KILN_LAYER_TILES && layer->name != NULL && layer[1].name != NULL &&
           text_starts_with(layer[1].name, layer->name) &&
           text_equal(layer[1].name + strlen(layer->name), ".tiles");
}

static void draw_layers(plan_t *plan) {
    const level_t *level = plan->level;
    const bool is_2_5d = art_plane_layer(level, KILN_PLANE_FLOOR) != NULL &&
                         art_plane_layer(level, KILN_PLANE_WALLS) != NULL;
    const level_entity_t **entities = plan_sort_entities(plan);
    size_t drawn = 0;
    for (depth_t depth = DEPTH_BENEATH; depth <= DEPTH_IN_ORDER; depth++) {
        for (size_t i = 0; i < level->layers.count; i++) {
            const level_layer_t *layer = &level->layers.items[i];
            if (depth_of(level, layer, is_2_5d) == depth && !has_own_tiles(level, i)) {
                plan_draw_layer(plan, layer);
            }
            while (depth == DEPTH_IN_ORDER && drawn < level->entities.count &&
                   entities[drawn]->layer == i) {
                plan_draw_entity(plan, entities[drawn++]);
            }
        }
    }
}

bool plan_draw(art_t *art, const report_t *report, image_t *picture) {
    const level_t *level = art->level;
    plan_t plan = {.art = art, .level = level, .object_plane = grid_object_plane(level)};
    plan.sketch = new_sketch(art->job, level, find_bounds(&plan));
    plan_draw_backdrop(&plan);
    draw_layers(&plan);
    if (report != NULL) {
        plan_draw_heat(&plan, report);
    }
    for (size_t i = 0; i < level->entities.count; i++) {
        plan_mark_entity(&plan, &level->entities.items[i]);
    }
    *picture = plan.sketch.image;
    return plan.sketch.work >= 0 ||
           job_error(art->job, level->place,
                     "the preview would take more than the limit of %.0f pixels drawn over one "
                     "another; hide some layers",
                     (double)MOST_WORK);
}
