#include "level/scenery.h"

#include <math.h>

#include "base/text.h"
#include "level/scenery/making.h"

#define MOST_PIXELS (KILN_ART_MAX_REACH / KILN_SUBPIXELS)

static kiln_stratum *add_stratum(making_t *making, const level_layer_t *layer, uint32_t index) {
    scenery_t *scenery = making->scenery;
    const uint32_t visible = layout_shows(making->level, layer) ? KILN_LAYER_VISIBLE : 0U;
    kiln_stratum *stratum = LIST_PUSH(&making->job->arena, &scenery->strata);
    *stratum = (kiln_stratum){
        .layer = index,
        .flags = layer->flags | visible,
        .colour = layout_layer_colour(layer),
        .parallax_x = making_whole(making, layer->parallax_x * KILN_ONE, INT32_MAX, layer->place),
        .parallax_y = making_whole(making, layer->parallax_y * KILN_ONE, INT32_MAX, layer->place),
        .first_tile = 1,
        .decals.first = (uint32_t)scenery->decals.count};
    return stratum;
}

static void set_periods(making_t *making, kiln_stratum *stratum, spot_t size, place_t place) {
    if ((stratum->flags & KILN_LAYER_REPEAT_X) != 0) {
        stratum->period_x =
            making_whole(making, fmax(size.x * making->scale, 1), MOST_PIXELS, place);
    }
    if ((stratum->flags & KILN_LAYER_REPEAT_Y) != 0) {
        stratum->period_y =
            making_whole(making, fmax(size.y * making->scale, 1), MOST_PIXELS, place);
    }
}

static void add_picture(making_t *making, kiln_stratum *stratum, placed_cutting_t picture,
                        place_t place) {
    set_periods(making, stratum, (spot_t){picture.patch.across.x, picture.patch.down.y}, place);
    making_add_picture(making, picture, place);
}

static void add_grid(making_t *making, kiln_stratum *stratum, const level_layer_t *layer) {
    if (!layout_grid(making->level, layer, making->scale, &stratum->grid)) {
        job_error(making->job, layer->place,
                  "this layer is too far out or too coarse to draw: art reaches %d pixels from the "
                  "level's corner, in cells of at most %d",
                  MOST_PIXELS, KILN_GRID_MAX_STEP);
    }
    set_periods(making, stratum,
                (spot_t){(double)layer->width * layer->tile_width,
                         (double)layer->height * layer->tile_height},
                layer->place);
}

static void warn_of_the_rest(making_t *making, const level_layer_t *layer) {
    const char *blend = attribute_text(&layer->attributes, "blend_mode");
    if (*blend != '\0') {
        job_warning(making->job, WARNING_NOT_DRAWN, layer->place,
                    "the layer '%s' is drawn normally, since the draw list has no blend mode '%s'",
                    layer->name, blend);
    }
    if (attribute_number(&layer->attributes, "parallax_scaling", 0) != 0 &&
        layer->parallax_x != 1 && layer->kind == KILN_LAYER_TILES) {
        job_warning(making->job, WARNING_NOT_DRAWN, layer->place,
                    "the layer '%s' is drawn at its full size; turn its parallax scaling off to "
                    "see it so in LDtk",
                    layer->name);
    }
}

/* The entities still to be added, in drawing order. */
typedef struct queue {
    const level_entity_t **next;
    size_t count;
} queue_t;

static void add_entities(making_t *making, queue_t *queue, uint32_t layer) {
    for (; queue->count != 0 && (*queue->next)->layer == layer; queue->count--, queue->next++) {
        making_add_entity(making, *queue->next);
    }
}

/* No editor has both foreground layers and layers of entities, so the queue is in order. */
static void add_layers(making_t *making, queue_t *entities, uint32_t foreground) {
    const level_t *level = making->level;
    for (uint32_t i = 0; i < level->layers.count; i++) {
        const level_layer_t *layer = &level->layers.items[i];
        if ((layer->flags & KILN_LAYER_FOREGROUND) != foreground) {
            continue;
        }
        kiln_stratum *stratum = add_stratum(making, layer, i);
        if (layer->kind == KILN_LAYER_IMAGE) {
            add_picture(making, stratum, layout_image_layer(&making->shelf, layer), layer->place);
        } else if (layer->kind == KILN_LAYER_TILES || level_layer_is_grid(layer)) {
            add_grid(making, stratum, layer);
        }
        warn_of_the_rest(making, layer);
        add_entities(making, entities, i);
    }
}

static void add_strata(making_t *making) {
    level_layer_t plain;
    const placed_cutting_t backdrop = layout_backdrop(&making->shelf, &plain);
    if (backdrop.cutting.image != NULL) {
        add_picture(making, add_stratum(making, &plain, KILN_NO_INDEX), backdrop, plain.place);
    }
    queue_t entities = {layout_sort_entities(&making->job->arena, making->level),
                        making->level->entities.count};
    add_layers(making, &entities, 0);
    if (entities.count != 0) {
        plain.flags = KILN_LAYER_VISIBLE;
        add_stratum(making, &plain, KILN_NO_INDEX);
        add_entities(making, &entities, KILN_NO_INDEX);
    }
    add_layers(making, &entities, KILN_LAYER_FOREGROUND);
}

/* Weltmeister's parallax starts from the corners of the screen and the level, Tiled's from the
 * screen's middle and a point of the map, and LDtk's from both middles. */
static void describe(making_t *making) {
    const level_t *level = making->level;
    const level_settings_t *map = &level->attributes;
    kiln_art_record *record = &making->scenery->record;
    const double x =
        attribute_number(map, "parallax_origin_x", attribute_number(map, "width", 0) / 2);
    const double y =
        attribute_number(map, "parallax_origin_y", attribute_number(map, "height", 0) / 2);
    record->flags = text_equal(level->editor, "Weltmeister") ? 0 : KILN_ART_CENTRED;
    record->bounds = making_box(making, layout_bounds(level), level->place);
    record->background = attribute_colour(map, "background_colour", 0);
    record->anchor_x = making_whole(making, x * making->scale, MOST_PIXELS, level->place);
    record->anchor_y = making_whole(making, y * making->scale, MOST_PIXELS, level->place);
}

bool scenery_make(job_t *job, const level_t *level, const scenery_options_t *options,
                  scenery_t *scenery) {
    const size_t errors = job->error_count;
    *scenery = (scenery_t){0};
    making_t making = {.job = job,
                       .level = level,
                       .options = options,
                       .scale = options->scale != 0 ? options->scale : 1,
                       .shelf = shelf_new(job, level, options->find_picture, options->context),
                       .scenery = scenery};
    describe(&making);
    add_strata(&making);
    making_map_tiles(&making);
    if (scenery->looks.count > KILN_ART_MAX_ITEMS) {
        job_error(job, level->place,
                  "this level shows %zu different tiles, frames and pictures; the limit is %u",
                  scenery->looks.count, KILN_ART_MAX_ITEMS);
    }
    return job->error_count == errors;
}
