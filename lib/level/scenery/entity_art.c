/* What an entity shows: Tiled's tile, or a rectangle of a sheet in one of LDtk's seven ways. */
#include <math.h>

#include "base/text.h"
#include "level/scenery/layout.h"

/* Of all a level's repeated pictures together. Past it they are stretched instead. */
#define MOST_FILLED_PIXELS ((size_t)1 << 26)

/* One axis of a nine-slice: its middle repeats between the borders. */
typedef struct slicing {
    uint32_t source, size, before, after;
} slicing_t;

static slicing_t slicing_of(const level_entity_t *entity, uint32_t source, double size,
                            size_t before, size_t after) {
    slicing_t slicing = {source, (uint32_t)size, 0, 0};
    if (attribute_is(&entity->attributes, "sprite.mode", "NineSlice")) {
        const double first = attribute_item(&entity->attributes, "sprite.borders", before, 0);
        const double last = attribute_item(&entity->attributes, "sprite.borders", after, 0);
        slicing.before = (uint32_t)fmin(fmax(first, 0), source - 1);
        slicing.after = (uint32_t)fmin(fmax(last, 0), source - 1 - slicing.before);
    }
    return slicing;
}

static uint32_t source_of(slicing_t slicing, uint32_t at) {
    if (slicing.size - at <= slicing.after) {
        return slicing.source - (slicing.size - at);
    }
    const uint32_t middle = slicing.source - slicing.before - slicing.after;
    return at < slicing.before ? at : slicing.before + (at - slicing.before) % middle;
}

/* A picture of the entity's size. */
static cutting_t filled(shelf_t *shelf, const level_entity_t *entity, cutting_t cutting) {
    arena_t *arena = &shelf->job->arena;
    if (!(entity->width >= 1 && entity->width <= INT16_MAX && entity->height >= 1 &&
          entity->height <= INT16_MAX)) {
        return cutting;
    }
    const slicing_t across = slicing_of(entity, cutting.width, entity->width, 3, 1);
    const slicing_t down = slicing_of(entity, cutting.height, entity->height, 0, 2);
    const char *key =
        text_format(arena, "%p %u %u %u %u %u %u %u %u %u %u", (const void *)cutting.image,
                    cutting.x, cutting.y, across.source, across.size, across.before, across.after,
                    down.source, down.size, down.before, down.after);
    size_t index = 0;
    if (map_find(&shelf->filling_indices, key, &index)) {
        return shelf->fillings.items[index];
    }
    shelf->filled_pixels += (size_t)across.size * down.size;
    if (shelf->filled_pixels > MOST_FILLED_PIXELS) {
        job_warning(shelf->job, WARNING_NOT_DRAWN, entity->place,
                    "this entity's picture is stretched and not repeated, since the level's "
                    "repeated pictures are over the limit of %zu pixels",
                    MOST_FILLED_PIXELS);
        return cutting;
    }
    image_t *image = ARENA_NEW(arena, image_t, 1);
    *image = image_new(arena, across.size, down.size);
    for (uint32_t y = 0; y < image->height; y++) {
        const rgba_t *row = image_row(cutting.image, cutting.y + source_of(down, y)) + cutting.x;
        for (uint32_t x = 0; x < image->width; x++) {
            image_row(image, y)[x] = row[source_of(across, x)];
        }
    }
    map_add(arena, &shelf->filling_indices, key, shelf->fillings.count);
    return *LIST_PUSH(arena, &shelf->fillings) = (cutting_t){image, 0, 0, across.size, down.size};
}

/* The part round the pivot that the entity shows at this zoom. */
static cutting_t cropped(const tile_art_t *art, const level_entity_t *entity, double zoom) {
    const cutting_t *whole = &art->cutting;
    const double width = fmax(fmin(round(entity->width / zoom), whole->width), 1);
    const double height = fmax(fmin(round(entity->height / zoom), whole->height), 1);
    return cutting_of(whole->image, whole->x + floor((whole->width - width) * (0.5 + art->lean.x)),
                      whole->y + floor((whole->height - height) * (0.5 + art->lean.y)), width,
                      height);
}

static double lean_of(const level_entity_t *entity, const char *pivot) {
    return fmin(fmax(attribute_number(&entity->attributes, pivot, 0), 0), 1) - 0.5;
}

tile_art_t layout_entity_art(shelf_t *shelf, const level_entity_t *entity) {
    const level_layer_t *layer = layout_layer_of(shelf->level, entity);
    if (layer == NULL) {
        return (tile_art_t){0};
    }
    if (layout_entity_tile(entity) != 0) {
        return shelf_tile(shelf, layer->tilesets, layout_entity_tile(entity));
    }
    tile_art_t art = {.cutting = shelf_entity_cutting(shelf, entity),
                      .lean = {lean_of(entity, "pivot_x"), lean_of(entity, "pivot_y")}};
    if (art.cutting.image == NULL) {
        return art;
    }
    const char *mode = attribute_text(&entity->attributes, "sprite.mode");
    const double zoom =
        fmax(entity->width / art.cutting.width, entity->height / art.cutting.height);
    art.keeps_its_shape = *mode == '\0';
    art.keeps_its_size = text_starts_with(mode, "FullSize");
    if (text_equal(mode, "Repeat") || text_equal(mode, "NineSlice")) {
        art.cutting = filled(shelf, entity, art.cutting);
    } else if (text_equal(mode, "FullSizeCropped")) {
        art.cutting = cropped(&art, entity, 1);
    } else if (text_equal(mode, "Cover") && zoom > 0) {
        art.cutting = cropped(&art, entity, zoom);
    }
    return art;
}
