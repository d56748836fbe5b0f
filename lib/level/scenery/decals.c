/* The pictures that are in no grid. */
#include <math.h>

#include "base/text.h"
#include "level/scenery/making.h"

#define MOST_PIXELS (KILN_ART_MAX_REACH / KILN_SUBPIXELS)

int32_t making_whole(making_t *making, double value, int32_t most, place_t place) {
    const double whole = floor(value + 0.5);
    if (fabs(whole) <= most) {
        return (int32_t)whole;
    }
    if (!making->has_failed) {
        making->has_failed = true;
        job_error(making->job, place,
                  "this is too far out or too large to draw: art reaches %d pixels from the "
                  "level's corner, and is magnified at most %d times",
                  MOST_PIXELS, INT16_MAX);
    }
    return 0;
}

kiln_box making_box(making_t *making, bounds_t bounds, place_t place) {
    const double scale = making->scale;
    return (kiln_box){making_whole(making, floor(bounds.left * scale), MOST_PIXELS, place),
                      making_whole(making, floor(bounds.top * scale), MOST_PIXELS, place),
                      making_whole(making, ceil(bounds.right * scale), MOST_PIXELS, place),
                      making_whole(making, ceil(bounds.bottom * scale), MOST_PIXELS, place)};
}

static uint16_t scaled_side(uint32_t side, double scale) {
    return (uint16_t)fmin(fmax(floor(side * scale + 0.5), 1), UINT16_MAX);
}

/* Every frame gets the size of the first, as Tiled stretches each over the object. */
typedef struct decal_size {
    uint16_t width, height;
} decal_size_t;

static bool is_longer(spot_t edge, double length) {
    return edge.x * edge.x + edge.y * edge.y >= length * length;
}

/* What the editor has enlarged is shrunk less, or it would lose detail that the screen can show.
 * That goes by doubling, so that objects of many sizes share a few pictures. */
static decal_size_t size_of(const making_t *making, const placed_cutting_t *picture) {
    const cutting_t *cutting = &picture->cutting;
    uint32_t times = 1;
    while (making->scale * 2 * times <= 1 &&
           is_longer(picture->patch.across, 2.0 * times * cutting->width) &&
           is_longer(picture->patch.down, 2.0 * times * cutting->height)) {
        times *= 2;
    }
    return (decal_size_t){scaled_side(cutting->width, making->scale * times),
                          scaled_side(cutting->height, making->scale * times)};
}

static bool look_of_size(void *context, const tile_art_t *own, const tile_art_t *shown,
                         look_t *look) {
    (void)own;
    const decal_size_t *size = context;
    *look = (look_t){.cutting = shown->cutting,
                     .picture = {.width = size->width, .height = size->height}};
    return true;
}

/* Where one pixel along an edge goes. What was one texel a pixel stays so at any scale. */
static void set_edge(making_t *making, spot_t edge, uint32_t side, uint32_t texels, place_t place,
                     int32_t *x, int32_t *y) {
    const bool is_unit = fabs(fabs(edge.x) + fabs(edge.y) - side) < 0.01 && edge.x * edge.y == 0;
    const double factor = is_unit ? 1.0 / side : making->scale / texels;
    *x = making_whole(making, edge.x * factor * KILN_ONE, INT32_MAX, place);
    *y = making_whole(making, edge.y * factor * KILN_ONE, INT32_MAX, place);
    if (is_unit) {
        *x = (int32_t)lround((double)*x / KILN_ONE) * KILN_ONE;
        *y = (int32_t)lround((double)*y / KILN_ONE) * KILN_ONE;
    }
}

static void set_origin(making_t *making, kiln_placing *placing, spot_t origin, place_t place) {
    const double fine = making->scale * KILN_SUBPIXELS;
    placing->x = making_whole(making, origin.x * fine, KILN_ART_MAX_REACH, place);
    placing->y = making_whole(making, origin.y * fine, KILN_ART_MAX_REACH, place);
}

/* `frames` is the box round all that it shows, in its picture's pixels. */
static void add_decal(making_t *making, kiln_decal decal, kiln_box frames, place_t place) {
    kiln_box *box = &decal.box;
    *box = (kiln_box){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (uint32_t corner = 0; corner < 4; corner++) {
        const kiln_spot at =
            kiln_place_point(&decal.placing, corner % 2 == 0 ? frames.left : frames.right,
                             corner < 2 ? frames.top : frames.bottom);
        const int32_t x = making_whole(making, (double)kiln_pixel_at(at.x), MOST_PIXELS, place);
        const int32_t y = making_whole(making, (double)kiln_pixel_at(at.y), MOST_PIXELS, place);
        *box = (kiln_box){x < box->left ? x : box->left, y < box->top ? y : box->top,
                          x > box->right ? x : box->right, y > box->bottom ? y : box->bottom};
    }
    scenery_t *scenery = making->scenery;
    *LIST_PUSH(&making->job->arena, &scenery->decals) = decal;
    scenery->strata.items[scenery->strata.count - 1].decals.count++;
}

static void add_stretched(making_t *making, kiln_decal decal, placed_cutting_t picture,
                          place_t place) {
    kiln_placing *placing = &decal.placing;
    const cutting_t *cutting = &picture.cutting;
    const decal_size_t size = size_of(making, &picture);
    set_origin(making, placing, picture.patch.corner, place);
    set_edge(making, picture.patch.across, cutting->width, size.width, place, &placing->across_x,
             &placing->across_y);
    set_edge(making, picture.patch.down, cutting->height, size.height, place, &placing->down_x,
             &placing->down_y);
    add_decal(making, decal, (kiln_box){0, 0, size.width, size.height}, place);
}

void making_add_picture(making_t *making, placed_cutting_t picture, place_t place) {
    if (picture.cutting.image != NULL) {
        decal_size_t size = size_of(making, &picture);
        const uint32_t look =
            making_add_tile(making, (kiln_range){0, 0}, &(tile_art_t){.cutting = picture.cutting},
                            look_of_size, &size);
        add_stretched(making, (kiln_decal){look, .entity = KILN_NO_INDEX, .colour = UINT32_MAX},
                      picture, place);
    }
}

/* Entities that show the same share one look. */
static uint32_t entity_look(making_t *making, const level_entity_t *entity, kiln_range tilesets,
                            const tile_art_t *own, const placed_cutting_t *picture) {
    arena_t *arena = &making->job->arena;
    const cutting_t *first = &picture->cutting;
    decal_size_t size = size_of(making, picture);
    const char *key = text_format(
        arena, "%u %u %u %u %u %u %u %u %p", tilesets.first, layout_entity_tile(entity), first->x,
        first->y, first->width, first->height, size.width, size.height, (const void *)first->image);
    size_t look = 0;
    if (!map_find(&making->decal_looks, key, &look)) {
        look = making_add_tile(making, tilesets, own, look_of_size, &size);
        map_add(arena, &making->decal_looks, key, look);
    }
    return (uint32_t)look;
}

void making_add_entity(making_t *making, const level_entity_t *entity) {
    const level_t *level = making->level;
    const scenery_options_t *options = making->options;
    if (!layout_shows_entity(entity)) {
        return;
    }
    kiln_decal decal = {.picture = KILN_NO_PICTURE,
                        .entity = (uint32_t)(entity - level->entities.items),
                        .colour = layout_entity_colour(entity),
                        .placing = {.across_x = KILN_ONE, .down_y = KILN_ONE}};
    scenery_sprite_t sprite;
    if (options->find_sprite != NULL && options->find_sprite(options->context, entity, &sprite)) {
        decal.animation = sprite.id;
        decal.colour =
            layout_faded(UINT32_MAX, attribute_number(&entity->attributes, "opacity", 1));
        set_origin(making, &decal.placing, layout_entity_pivot(level, entity, sprite.first),
                   entity->place);
        add_decal(making, decal, sprite.all, entity->place);
        return;
    }
    const level_layer_t *layer = layout_layer_of(level, entity);
    if (layer == NULL) {
        return;
    }
    const tile_art_t own = layout_entity_art(&making->shelf, entity);
    const tile_art_t first = shelf_first_frame(&making->shelf, layer->tilesets, &own);
    if (first.cutting.image != NULL) {
        const placed_cutting_t picture = {first.cutting,
                                          layout_entity_picture(level, entity, &first)};
        decal.picture = entity_look(making, entity, layer->tilesets, &own, &picture);
        add_stretched(making, decal, picture, entity->place);
    }
}
