#include "level/scale.h"

#include <math.h>
#include <string.h>

/* Attributes, or the last parts of their names, as in shapes.0.points.x. Those that are places in a
 * picture (image_x, sprite.x, background_crop) are not here: the picture's file stays as it is. */
static const char *const distances[] = {
    "x",
    "y",
    "width",
    "height",
    "tile_width",
    "tile_height",
    "hex_side",
    "skew_x",
    "skew_y",
    "parallax_origin_x",
    "parallax_origin_y",
    "world_x",
    "world_y",
    "offset_x",
    "offset_y",
    "grid_width",
    "grid_height",
    "font_size",
    "background_position",
    "background_scale",
};

int64_t level_scale_pixels(int64_t pixels, double scale) {
    return (int64_t)floor((double)pixels * scale + 0.5);
}

static bool is_distance(const char *name) {
    const char *dot = text_starts_with(name, "shapes.") ? strrchr(name, '.') : NULL;
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        if (text_equal(dot != NULL ? dot + 1 : name, distances[i])) {
            return true;
        }
    }
    return false;
}

#define OWN_COPY(arena, list)                                                                      \
    ((list)->items = arena_copy(arena, (list)->items, (list)->count * sizeof *(list)->items),      \
     (list)->capacity = (list)->count)

/* Each keeps its type, since that is how a game asks for it. */
static void scale_value(level_value_t *value, double scale) {
    if (value->type == KILN_TYPE_FLOAT) {
        value->as.number *= scale;
    } else if (value->type == KILN_TYPE_INT) {
        value->as.number = floor(value->as.number * scale + 0.5);
    }
}

static void scale_attributes(arena_t *arena, level_settings_t *attributes, double scale) {
    OWN_COPY(arena, attributes);
    for (size_t i = 0; i < attributes->count; i++) {
        level_setting_t *attribute = &attributes->items[i];
        if (!is_distance(attribute->name)) {
            continue;
        }
        /* A whole number there is a float that happened to be whole. */
        if (attribute->value.type == KILN_TYPE_INT &&
            (text_starts_with(attribute->name, "shapes.") ||
             text_starts_with(attribute->name, "background_"))) {
            attribute->value.type = KILN_TYPE_FLOAT;
        }
        scale_value(&attribute->value, scale);
    }
}

static uint32_t scale_side(uint32_t side, double scale) {
    const int64_t scaled = level_scale_pixels(side, scale);
    return scaled == 0 && side != 0 ? 1 : (uint32_t)scaled;
}

static bool stays_whole(uint32_t side, double scale) {
    return fabs(side * scale - scale_side(side, scale)) < 1e-6;
}

static int32_t scale_position(int32_t position, double scale, bool *fits) {
    const int64_t scaled = level_scale_pixels(position, scale);
    *fits = *fits && scaled >= INT32_MIN && scaled <= INT32_MAX;
    return *fits ? (int32_t)scaled : 0;
}

static bool scale_layer(job_t *job, level_layer_t *layer, double scale) {
    if (level_layer_is_grid(layer) &&
        (!stays_whole(layer->tile_width, scale) || !stays_whole(layer->tile_height, scale))) {
        return job_error(job, layer->place,
                         "the cells of the layer '%s' are %ux%u, and would be %gx%g; choose a "
                         "scale that leaves whole pixels",
                         layer->name != NULL ? layer->name : "", layer->tile_width,
                         layer->tile_height, layer->tile_width * scale, layer->tile_height * scale);
    }
    layer->tile_width = scale_side(layer->tile_width, scale);
    layer->tile_height = scale_side(layer->tile_height, scale);
    layer->x *= scale;
    layer->y *= scale;
    bool fits = true;
    OWN_COPY(&job->arena, &layer->placed);
    for (size_t i = 0; i < layer->placed.count; i++) {
        level_placed_t *placed = &layer->placed.items[i];
        placed->x = scale_position(placed->x, scale, &fits);
        placed->y = scale_position(placed->y, scale, &fits);
    }
    return fits || job_error(job, layer->place, "at this scale a tile's position is past 32 bits");
}

static void scale_entity(arena_t *arena, level_entity_t *entity, double scale) {
    entity->x *= scale;
    entity->y *= scale;
    entity->width *= scale;
    entity->height *= scale;
    OWN_COPY(arena, &entity->points);
    for (size_t i = 0; i < entity->points.count; i++) {
        entity->points.items[i].x *= scale;
        entity->points.items[i].y *= scale;
    }
    scale_attributes(arena, &entity->attributes, scale);
}

static void scale_tileset(arena_t *arena, level_tileset_t *tileset, double scale) {
    tileset->tile_width = scale_side(tileset->tile_width, scale);
    tileset->tile_height = scale_side(tileset->tile_height, scale);
    tileset->margin = (uint32_t)level_scale_pixels(tileset->margin, scale);
    tileset->spacing = (uint32_t)level_scale_pixels(tileset->spacing, scale);
    scale_attributes(arena, &tileset->attributes, scale);
    OWN_COPY(arena, &tileset->tiles);
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        scale_attributes(arena, &tileset->tiles.items[i].attributes, scale);
    }
}

bool level_scale(job_t *job, level_t *level, double scale) {
    arena_t *arena = &job->arena;
    for (size_t i = 0; i < level->layers.count; i++) {
        if (!scale_layer(job, &level->layers.items[i], scale)) {
            return false;
        }
    }
    for (size_t i = 0; i < level->entities.count; i++) {
        scale_entity(arena, &level->entities.items[i], scale);
    }
    OWN_COPY(arena, &level->tilesets);
    for (size_t i = 0; i < level->tilesets.count; i++) {
        scale_tileset(arena, &level->tilesets.items[i], scale);
    }
    scale_attributes(arena, &level->attributes, scale);
    return true;
}
