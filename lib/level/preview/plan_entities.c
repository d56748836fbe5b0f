#include "level/preview/plan.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "kiln_render.h"

enum {
    ELLIPSE_SIDES = 32
};

static const level_layer_t *layer_of(const level_t *level, const level_entity_t *entity) {
    return entity->layer < level->layers.count ? &level->layers.items[entity->layer] : NULL;
}

static uint32_t tile_of(const level_entity_t *entity) {
    const double tile = attribute_number(&entity->attributes, "tile", 0);
    return tile >= 1 && tile <= UINT32_MAX ? (uint32_t)tile : 0;
}

static bool is_shown(const level_t *level, const level_entity_t *entity) {
    const level_layer_t *layer = layer_of(level, entity);
    return (layer == NULL || plan_shows(level, layer)) &&
           attribute_number(&entity->attributes, "visible", 1) != 0;
}

typedef struct ranked {
    const level_entity_t *entity;
    double rank;
} ranked_t;

static int compare_ranked(const void *first, const void *second) {
    const ranked_t *a = first;
    const ranked_t *b = second;
    if (a->entity->layer != b->entity->layer) {
        return a->entity->layer < b->entity->layer ? -1 : 1;
    }
    if (a->rank != b->rank) {
        return a->rank < b->rank ? -1 : 1;
    }
    return (a->entity > b->entity) - (a->entity < b->entity);
}

const level_entity_t **plan_sort_entities(const plan_t *plan) {
    const level_t *level = plan->level;
    arena_t *arena = &plan->art->job->arena;
    ranked_t *ranked = ARENA_NEW(arena, ranked_t, level->entities.count + 1);
    for (size_t i = 0; i < level->entities.count; i++) {
        const level_entity_t *entity = &level->entities.items[i];
        const level_layer_t *layer = layer_of(level, entity);
        const bool by_foot = layer != NULL && text_equal(level->editor, "Tiled") &&
                             !attribute_is(&layer->attributes, "draw_order", "index");
        ranked[i] = (ranked_t){entity, by_foot ? entity->y + entity->height : 0};
    }
    qsort(ranked, level->entities.count, sizeof *ranked, compare_ranked);
    const level_entity_t **sorted = ARENA_NEW(arena, const level_entity_t *, level->entities.count);
    for (size_t i = 0; i < level->entities.count; i++) {
        sorted[i] = ranked[i].entity;
    }
    return sorted;
}

/* An entity's own plane on the screen, before and after its turn. */
typedef struct stance {
    patch_t upright; /* of one unit each way, from its top-left corner */
    spot_t pivot;
    double degrees;
} stance_t;

/* A tile stands upright on its pivot, and a shape lies in the map's plane. */
static stance_t stance_of(const plan_t *plan, const level_entity_t *entity) {
    const level_layer_t *layer = layer_of(plan->level, entity);
    const spot_t offset = layer != NULL ? (spot_t){layer->x, layer->y} : (spot_t){0, 0};
    const spot_t arm = {attribute_number(&entity->attributes, "pivot_x", 0) * entity->width,
                        attribute_number(&entity->attributes, "pivot_y", 0) * entity->height};
    const spot_t on_plane =
        patch_spot(plan->object_plane, entity->x + arm.x - offset.x, entity->y + arm.y - offset.y);
    stance_t stance = {tile_of(entity) != 0 ? patch_of(0, 0, 1, 1) : plan->object_plane,
                       {on_plane.x + offset.x, on_plane.y + offset.y},
                       attribute_number(&entity->attributes, "rotation", 0)};
    stance.upright.corner = stance.pivot;
    stance.upright.corner = patch_spot(stance.upright, -arm.x, -arm.y);
    return stance;
}

/* From the entity's own pixels to the screen. */
static patch_t project(stance_t stance, patch_t own) {
    const patch_t linear = {{0, 0}, stance.upright.across, stance.upright.down};
    const patch_t patch = {patch_spot(stance.upright, own.corner.x, own.corner.y),
                           patch_spot(linear, own.across.x, own.across.y),
                           patch_spot(linear, own.down.x, own.down.y)};
    return patch_turned(patch, stance.pivot, stance.degrees);
}

patch_t plan_entity_patch(const plan_t *plan, const level_entity_t *entity) {
    return project(stance_of(plan, entity), patch_of(0, 0, entity->width, entity->height));
}

void plan_draw_entity(plan_t *plan, const level_entity_t *entity) {
    const level_layer_t *layer = layer_of(plan->level, entity);
    if (layer == NULL || !is_shown(plan->level, entity)) {
        return;
    }
    tile_art_t tile = tile_of(entity) != 0 ? art_tile(plan->art, layer->tilesets, tile_of(entity))
                                           : (tile_art_t){.stamp = art_sprite(plan->art, entity),
                                                          .keeps_its_shape = true};
    if (tile.stamp.colour.a == 0) {
        return;
    }
    const double flips = attribute_number(&entity->attributes, "flips", 0);
    const patch_t own =
        patch_flipped(plan_fit(&tile, patch_of(0, 0, entity->width, entity->height)),
                      flips > 0 && flips <= UINT8_MAX ? (uint32_t)flips : 0);
    tile.stamp.colour = sketch_faded(sketch_tinted(tile.stamp.colour, plan_tint(layer)),
                                     attribute_number(&entity->attributes, "opacity", 1));
    sketch_stamp(&plan->sketch, &tile.stamp, project(stance_of(plan, entity), own));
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
    const patch_t plane = project(stance_of(plan, entity), patch_of(0, 0, 1, 1));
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
    patch_t box = plan_entity_patch(plan, entity);
    if (entity->points.count == 0 && entity->width == 0 && entity->height == 0) {
        box = patch_of(box.corner.x - 2 * pen, box.corner.y - 2 * pen, 5 * pen, 5 * pen);
        sketch_fill(sketch, colour, box);
        sketch_outline(sketch, (rgba_t){0, 0, 0, 255}, box);
    } else if (tile_of(entity) == 0) {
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
