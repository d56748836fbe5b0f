#include "texture/shrink/aim.h"

#include "image/quantise/activity.h"

enum {
    BUSY_WEIGHT = 36,
    SMOOTH_WEIGHT = 230,
    HALF_BUSY = 3 * ACTIVITY_UNIT
};

static uint8_t weigh(uint32_t activity, uint8_t alpha) {
    const uint32_t weight =
        BUSY_WEIGHT + (SMOOTH_WEIGHT - BUSY_WEIGHT) * HALF_BUSY / (HALF_BUSY + activity);
    /* Hidden colour still counts a little, since filtering shows it. */
    const uint32_t seen = weight * alpha * alpha / (255 * 255);
    return (uint8_t)(seen > weight / 8 ? seen : weight / 8);
}

aim_t *aims_of_level(arena_t *arena, const kiln_surface *surface, const image_t *source,
                     colour_grid_t grid, bool *is_lossy) {
    aim_t *aims = ARENA_NEW(arena, aim_t, (size_t)surface->width * surface->height);
    const arena_mark_t mark = arena_mark(arena);
    const image_t wanted = image_new(arena, surface->width, surface->height);
    kiln_decode_surface(surface, (uint8_t *)wanted.pixels, wanted.width * sizeof(rgba_t));
    const bool is_grey = colour_grid_info(grid)->grey;
    for (size_t i = 0; source != NULL && i < image_area(&wanted); i++) {
        rgba_t *shown = &wanted.pixels[i];
        rgba_t texel = source->pixels[i];
        if (colour_grid_info(grid)->alpha_is_grey) {
            texel = colour_snap(GRID_I8, texel, 0);
            texel.a = 255;
            *shown = texel;
        } else if (shown->a != 0) {
            texel.a = shown->a;
            *is_lossy = *is_lossy || colour_key(colour_snap(grid, texel, 0)) != colour_key(*shown);
            *shown = is_grey ? colour_snap(GRID_IA88, texel, 0) : texel;
        }
    }
    const uint16_t *activity = image_activity(arena, &wanted);
    for (size_t i = 0; i < image_area(&wanted); i++) {
        aims[i].colour = wanted.pixels[i];
        if (colour_grid_info(grid)->alpha_is_grey) {
            aims[i].colour.a = 255;
        }
        aims[i].weight = weigh(activity[i], aims[i].colour.a);
    }
    arena_release(arena, mark);
    return aims;
}
