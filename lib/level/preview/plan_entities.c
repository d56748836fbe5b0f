#include "level/preview/plan.h"

#include <math.h>

#include "base/text.h"
#include "kiln_render.h"
#include "level/preview/type_sprite.h"

enum {
    ELLIPSE_SIDES = 32
};

static bool is_shown(const level_t *level, const level_entity_t *entity) {
    const level_layer_t *layer = layout_layer_of(level, entity);
    return (layer == NULL || layout_shows(level, layer)) && layout_shows_entity(entity);
}

static bool draw_sprite(plan_t *plan, const level_layer_t *layer, const level_entity_t *entity) {
    const type_sprite_t *sprite = type_sprite(plan->art, entity->type);
    if (sprite == NULL) {
        return false;
    }
    const image_t *frame = sprite->frame;
    const spot_t pivot = layout_entity_pivot(plan->level, entity, sprite->box);
    stamp_t stamp = art_stamp(cutting_of(frame, 0, 0, frame->width, frame->height));
    stamp.colour = sketch_colour(layer != NULL ? layout_layer_colour(layer) : UINT32_MAX);
    sketch_stamp(&plan->sketch, &stamp,
                 patch_of(pivot.x + sprite->box.left, pivot.y + sprite->box.top, frame->width,
                          frame->height));
    return true;
}

void plan_draw_entity(plan_t *plan, const level_entity_t *entity) {
    const level_layer_t *layer = layout_layer_of(plan->level, entity);
    if (!is_shown(plan->level, entity) || draw_sprite(plan, layer, entity) || layer == NULL) {
        return;
    }
    shelf_t *shelf = &plan->art->shelf;
    const tile_art_t own = layout_entity_art(shelf, entity);
    const tile_art_t shown = shelf_first_frame(shelf, layer->tilesets, &own);
    if (shown.cutting.image == NULL && layout_entity_tile(entity) == 0) {
        return;
    }
    stamp_t stamp = art_tile(plan->art, &shown, layout_entity_tile(entity));
    stamp.colour = sketch_tinted(stamp.colour, sketch_colour(layout_layer_colour(layer)));
    stamp.colour = sketch_tinted(stamp.colour, sketch_colour(layout_entity_colour(entity)));
    sketch_stamp(&plan->sketch, &stamp, layout_entity_picture(plan->level, entity, &shown));
}

/* Marks */

/* Bright, and the same for each entity of a type. */
static rgba_t colour_of_type(const char *name) {
    uint32_t hash = 0;
    for (const uint8_t *at = (const uint8_t *)name; *at != 0; at++) {
        hash = hash * 31 + *at;
    }
    return sketch_colour(kiln_flat_colour(hash + 1) + 0x30303000);
}

static spot_t round_ellipse(patch_t box, uint32_t side) {
    const kiln_angle angle = (kiln_angle)(side * (65536 / ELLIPSE_SIDES));
    return patch_spot(box, 0.5 + kiln_cos(angle) / (2.0 * KILN_ONE),
                      0.5 + kiln_sin(angle) / (2.0 * KILN_ONE));
}

static void outline_points(plan_t *plan, const level_entity_t *entity, rgba_t colour) {
    const patch_t plane = layout_entity_plane(plan->level, entity);
    const size_t count = entity->points.count;
    const size_t lines = attribute_is(&entity->attributes, "shape", "polyline") ? count - 1 : count;
    for (size_t i = 0; i < lines; i++) {
        const level_point_t from = entity->points.items[i];
        const level_point_t to = entity->points.items[(i + 1) % count];
        sketch_line(&plan->sketch, colour, patch_spot(plane, from.x, from.y),
                    patch_spot(plane, to.x, to.y));
    }
}

static void outline(plan_t *plan, const level_entity_t *entity, patch_t box, rgba_t colour) {
    if (entity->points.count != 0) {
        outline_points(plan, entity, colour);
    } else if (attribute_is(&entity->attributes, "shape", "ellipse")) {
        for (uint32_t i = 0; i < ELLIPSE_SIDES; i++) {
            sketch_line(&plan->sketch, colour, round_ellipse(box, i), round_ellipse(box, i + 1));
        }
    } else {
        sketch_outline(&plan->sketch, colour, box);
    }
}

void plan_mark_entity(plan_t *plan, const level_entity_t *entity) {
    if (!is_shown(plan->level, entity)) {
        return;
    }
    sketch_t *sketch = &plan->sketch;
    const char *type = entity->type_name != NULL ? entity->type_name : "";
    const rgba_t colour = colour_of_type(type);
    const double pen = sketch_pen(sketch);
    patch_t box = layout_entity_box(plan->level, entity);
    if (entity->points.count == 0 && entity->width == 0 && entity->height == 0) {
        box = patch_of(box.corner.x - 2 * pen, box.corner.y - 2 * pen, 5 * pen, 5 * pen);
        sketch_fill(sketch, colour, box);
        sketch_outline(sketch, (rgba_t){0, 0, 0, 255}, box);
    } else if (layout_entity_tile(entity) == 0) {
        outline(plan, entity, box, colour);
    }

    const char *label = *type != '\0' ? type : attribute_text(&entity->settings, "name");
    if (text_starts_with(label, "Entity") && label[sizeof "Entity" - 1] != '\0') {
        label += sizeof "Entity" - 1;
    }
    if (*label != '\0') {
        const spot_t top = patch_spot(box, 0.5, 0);
        sketch_label(sketch, colour, (spot_t){top.x, top.y - 4.5 * pen}, label);
    }
}
