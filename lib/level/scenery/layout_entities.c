#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "level/scenery/layout.h"

const level_layer_t *layout_layer_of(const level_t *level, const level_entity_t *entity) {
    return entity->layer < level->layers.count ? &level->layers.items[entity->layer] : NULL;
}

bool layout_shows_entity(const level_entity_t *entity) {
    return attribute_number(&entity->attributes, "visible", 1) != 0;
}

uint32_t layout_entity_colour(const level_entity_t *entity) {
    const level_settings_t *own = &entity->attributes;
    return layout_faded(
        UINT32_MAX, attribute_number(own, "opacity", attribute_number(own, "sprite.opacity", 1)));
}

uint32_t layout_entity_tile(const level_entity_t *entity) {
    const double tile = attribute_number(&entity->attributes, "tile", 0);
    return tile >= 1 && tile <= UINT32_MAX ? (uint32_t)tile : 0;
}

/* Order */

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

/* Tiled sorts by the y that it stores, which for a tile is where its tileset aligns it. */
static double rank_of(const level_t *level, const level_entity_t *entity) {
    const level_layer_t *layer = layout_layer_of(level, entity);
    if (layer == NULL || !text_equal(level->editor, "Tiled") ||
        attribute_is(&layer->attributes, "draw_order", "index")) {
        return 0;
    }
    const uint32_t tile = layout_entity_tile(entity);
    const level_tileset_t *tileset = shelf_tileset(level, layer->tilesets, tile);
    const char *alignment =
        tileset != NULL ? attribute_text(&tileset->attributes, "object_alignment") : "";
    if (tile == 0 || text_starts_with(alignment, "top")) {
        return entity->y;
    }
    const bool is_middle = text_equal(alignment, "left") || text_equal(alignment, "center") ||
                           text_equal(alignment, "right");
    return entity->y + (is_middle ? entity->height / 2 : entity->height);
}

const level_entity_t **layout_sort_entities(arena_t *arena, const level_t *level) {
    ranked_t *ranked = ARENA_NEW(arena, ranked_t, level->entities.count + 1);
    for (size_t i = 0; i < level->entities.count; i++) {
        ranked[i] =
            (ranked_t){&level->entities.items[i], rank_of(level, &level->entities.items[i])};
    }
    qsort(ranked, level->entities.count, sizeof *ranked, compare_ranked);
    const level_entity_t **sorted = ARENA_NEW(arena, const level_entity_t *, level->entities.count);
    for (size_t i = 0; i < level->entities.count; i++) {
        sorted[i] = ranked[i].entity;
    }
    return sorted;
}

/* Places */

/* The plane that objects' positions are measured in, as a patch of one unit each way. */
static patch_t object_plane(const level_t *level) {
    const level_settings_t *map = &level->attributes;
    const double width = fmax(attribute_number(map, "tile_width", 1), 1);
    const double height = fmax(attribute_number(map, "tile_height", 1), 1);
    switch (layout_orientation(level)) {
    case ORIENTATION_ISOMETRIC:
        return (patch_t){{floor(attribute_number(map, "rows", 0) * width / 2), 0},
                         {width / height / 2, 0.5},
                         {-width / height / 2, 0.5}};
    case ORIENTATION_OBLIQUE:
        return (patch_t){{0, 0},
                         {1, attribute_number(map, "skew_y", 0) / width},
                         {attribute_number(map, "skew_x", 0) / height, 1}};
    default:
        return patch_of(0, 0, 1, 1);
    }
}

/* A tile or a text stands upright on its pivot, and a shape lies in the map's plane. */
patch_t layout_entity_plane(const level_t *level, const level_entity_t *entity) {
    const level_settings_t *own = &entity->attributes;
    const spot_t arm = {attribute_number(own, "pivot_x", 0) * entity->width,
                        attribute_number(own, "pivot_y", 0) * entity->height};
    patch_t plane = object_plane(level);
    const spot_t pivot = patch_spot(plane, entity->x + arm.x, entity->y + arm.y);
    if (layout_entity_tile(entity) != 0 || attribute_is(own, "shape", "text")) {
        plane = patch_of(0, 0, 1, 1);
    }
    plane.corner = pivot;
    plane.corner = patch_spot(plane, -arm.x, -arm.y);
    return patch_turned(plane, pivot, attribute_number(own, "rotation", 0));
}

patch_t layout_entity_box(const level_t *level, const level_entity_t *entity) {
    return patch_within(layout_entity_plane(level, entity),
                        patch_of(0, 0, entity->width, entity->height));
}

patch_t layout_entity_picture(const level_t *level, const level_entity_t *entity,
                              const tile_art_t *shown) {
    const double number = attribute_number(&entity->attributes, "flips", 0);
    uint32_t flips = number > 0 && number <= UINT8_MAX ? (uint32_t)number : 0;
    patch_t box = layout_fit(shown, patch_of(0, 0, entity->width, entity->height));
    const spot_t middle = patch_spot(box, 0.5, 0.5);
    double degrees = 0;
    if (layout_orientation(level) == ORIENTATION_HEXAGONAL) {
        degrees = ((flips & KILN_FLIP_DIAGONAL) != 0 ? 60 : 0) +
                  ((flips & KILN_FLIP_HEX_120) != 0 ? 120 : 0);
        flips &= KILN_FLIP_X | KILN_FLIP_Y;
    } else if ((flips & KILN_FLIP_DIAGONAL) != 0) {
        box = patch_of(box.corner.x, box.corner.y + box.down.y - box.across.x, box.down.y,
                       box.across.x);
    }
    return patch_within(layout_entity_plane(level, entity),
                        patch_turned(patch_flipped(box, flips), middle, degrees));
}

spot_t layout_entity_pivot(const level_t *level, const level_entity_t *entity, kiln_box frame) {
    const double width = fmax((double)frame.right - frame.left, 1);
    const double height = fmax((double)frame.bottom - frame.top, 1);
    return patch_spot(layout_entity_box(level, entity), -(double)frame.left / width,
                      -(double)frame.top / height);
}
