#include "level/preview/plan.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

enum {
    MOST_SIDE = 16384,
    MOST_PIXELS = 4096 * 4096
};

/* Pixels drawn, over all the layers. */
#define MOST_WORK ((int64_t)1 << 31)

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
    DEPTH_IN_ORDER,
    DEPTH_IN_FRONT
} depth_t;

static depth_t depth_of(const level_t *level, const level_layer_t *layer, bool is_2_5d) {
    const kiln_plane_id plane = kiln_plane_named(layer->name != NULL ? layer->name : "");
    if (!layout_shows(level, layer) || (is_2_5d && plane == KILN_PLANE_LIGHT)) {
        return DEPTH_LEFT_OUT;
    }
    if (layer->kind == KILN_LAYER_ENTITIES) {
        return DEPTH_IN_ORDER;
    }
    const bool hides = layer->kind == KILN_LAYER_COLOURS ||
                       (layer->kind == KILN_LAYER_VALUES && plane == KILN_PLANE_COLLISION) ||
                       (is_2_5d && plane == KILN_PLANE_CEILING);
    if (hides) {
        return DEPTH_BENEATH;
    }
    return (layer->flags & KILN_LAYER_FOREGROUND) != 0 ? DEPTH_IN_FRONT : DEPTH_IN_ORDER;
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
    const level_entity_t **entities = layout_sort_entities(&plan->art->job->arena, level);
    size_t drawn = 0;
    for (depth_t depth = DEPTH_BENEATH; depth <= DEPTH_IN_FRONT; depth++) {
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
        while (depth == DEPTH_IN_ORDER && drawn < level->entities.count) {
            plan_draw_entity(plan, entities[drawn++]); /* of no layer */
        }
    }
}

bool plan_draw(art_t *art, const report_t *report, image_t *picture) {
    const level_t *level = art->level;
    plan_t plan = {.art = art, .level = level};
    plan.sketch = new_sketch(art->job, level, layout_bounds(level));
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
