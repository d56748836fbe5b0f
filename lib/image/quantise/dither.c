#include "image/quantise/dither.h"

#include <string.h>

#include "image/quantise/activity.h"
#include "image/quantise/palette_map.h"

enum {
    BAYER_LEVELS = 16,
    SPECK_HUE = 48, /* levels, from which a lone texel stands out */
    ERROR_UNIT = 16 /* diffused error is kept in sixteenths of a level */
};

const char *const dither_names[] = {"none", "ordered", "diffuse", "joint", NULL};

/* One tile on its way to a palette, or to the grid itself if `map` is NULL. */
typedef struct canvas {
    const image_t *tile;
    const dither_options_t *options;
    const palette_map_t *map;
    uint16_t *indices;
    rgba_t *shown;
} canvas_t;

static uint8_t clamp_level(int32_t value) {
    return (uint8_t)(value < 0 ? 0 : value > 255 ? 255 : value);
}

static int32_t within(int32_t value, int32_t most) {
    return value < -most ? -most : value > most ? most : value;
}

/* Whether the texel at x, y takes the second of two colours, when what is wanted lies
 * `part / whole` of the way to it. */
static bool takes_second(const dither_options_t *options, uint32_t x, uint32_t y, int64_t part,
                         int64_t whole) {
    static const uint8_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    /* The threshold runs from 0 to 1, and closes in on a half as the strength falls. */
    const int64_t half = (int64_t)BAYER_LEVELS * DITHER_FULL_STRENGTH;
    const int64_t threshold =
        half + (2 * bayer[y % 4][x % 4] + 1 - BAYER_LEVELS) * (int64_t)options->strength;
    return part * 2 * half > whole * threshold;
}

static uint8_t order_channel(const dither_options_t *options, uint32_t x, uint32_t y, uint8_t value,
                             uint32_t bits) {
    uint8_t levels[2];
    colour_bracket(value, bits, levels);
    return levels[takes_second(options, x, y, value - levels[0], levels[1] - levels[0])];
}

rgba_t dither_target(const dither_options_t *options, rgba_t texel) {
    if (colour_grid_info(options->grid)->alpha_is_grey) {
        const uint8_t grey = colour_snap(GRID_I8, texel, 0).r;
        return (rgba_t){grey, grey, grey, 255};
    }
    return colour_target(options->grid, texel, options->alpha_threshold);
}

static rgba_t order_on_grid(const dither_options_t *options, uint32_t x, uint32_t y, rgba_t texel) {
    const colour_grid_info_t *info = colour_grid_info(options->grid);
    const rgba_t nearest = colour_snap(options->grid, texel, options->alpha_threshold);
    const rgba_t target = dither_target(options, texel);
    if (target.a == 0 ||
        (nearest.r == target.r && nearest.g == target.g && nearest.b == target.b)) {
        return nearest;
    }
    const uint32_t fine = nearest.a == 255 ? info->opaque_bits : 0;
    rgba_t shown = {order_channel(options, x, y, target.r, fine ? fine : info->bits[0]),
                    order_channel(options, x, y, target.g, fine ? fine : info->bits[1]),
                    order_channel(options, x, y, target.b, fine ? fine : info->bits[2]), nearest.a};
    shown.a = info->alpha_is_grey ? shown.r : shown.a;
    return shown;
}

/* A palette has no even steps, so the second colour is the first other entry met on going on from
 * the nearest through the target. */
static uint16_t order_in_palette(const canvas_t *canvas, uint32_t x, uint32_t y, rgba_t texel) {
    enum {
        FURTHEST = 16
    }; /* beyond which the mix would hardly use it */
    const palette_map_t *map = canvas->map;
    const rgba_t target = palette_map_target(map, texel, canvas->options);
    const uint16_t first = palette_map_find(map, target);
    const rgba_t from = map->palette.colours[first];
    const int32_t miss[3] = {target.r - from.r, target.g - from.g, target.b - from.b};
    if (target.a == 0 || !(miss[0] || miss[1] || miss[2])) {
        return first;
    }
    for (int32_t reach = 2; reach <= FURTHEST; reach *= 2) {
        const rgba_t beyond = {clamp_level(from.r + miss[0] * reach),
                               clamp_level(from.g + miss[1] * reach),
                               clamp_level(from.b + miss[2] * reach), from.a};
        const uint16_t second = palette_map_find(map, beyond);
        const rgba_t to = map->palette.colours[second];
        if (second != first && to.a == from.a) {
            const int32_t step[3] = {to.r - from.r, to.g - from.g, to.b - from.b};
            const int32_t part = miss[0] * step[0] + miss[1] * step[1] + miss[2] * step[2];
            const int32_t whole = step[0] * step[0] + step[1] * step[1] + step[2] * step[2];
            const int32_t missed = miss[0] * miss[0] + miss[1] * miss[1] + miss[2] * miss[2];
            /* A mix that would not even halve the error only adds speckles. */
            const bool helps = 2 * (int64_t)part * part >= (int64_t)whole * missed;
            return helps && takes_second(canvas->options, x, y, part, whole) ? second : first;
        }
    }
    return first;
}

static void order(const canvas_t *canvas) {
    const image_t *tile = canvas->tile;
    size_t at = 0;
    for (uint32_t y = 0; y < tile->height; y++) {
        for (uint32_t x = 0; x < tile->width; x++, at++) {
            if (canvas->map) {
                canvas->indices[at] = order_in_palette(canvas, x, y, tile->pixels[at]);
            } else {
                canvas->shown[at] = order_on_grid(canvas->options, x, y, tile->pixels[at]);
            }
        }
    }
}

/* The squared distance of two colours, without their difference in brightness. */
static int32_t hue_distance(rgba_t a, rgba_t b) {
    const int32_t red = a.r - b.r, green = a.g - b.g, blue = a.b - b.b;
    return red * red + green * green + blue * blue -
           (red + green + blue) * (red + green + blue) / 3;
}

/* Writes the output nearest to `wanted` that has the alpha of the output for `target`, and no much
 * stranger hue, and returns it. */
static rgba_t put(const canvas_t *canvas, size_t at, rgba_t target, rgba_t wanted) {
    const palette_map_t *map = canvas->map;
    if (!map) {
        return canvas->shown[at] =
                   colour_snap(canvas->options->grid, wanted, canvas->options->alpha_threshold);
    }
    uint16_t index = palette_map_find(map, wanted);
    const rgba_t chosen = map->palette.colours[index];
    const int32_t hue_error = hue_distance(chosen, target);
    if (target.a != 255 || hue_error > SPECK_HUE * SPECK_HUE) {
        const uint16_t plain = palette_map_find(map, target);
        const rgba_t nearest = map->palette.colours[plain];
        const bool is_speck = hue_error > hue_distance(nearest, target) + SPECK_HUE * SPECK_HUE;
        index = chosen.a == nearest.a && !is_speck ? index : plain;
    }
    canvas->indices[at] = index;
    return map->palette.colours[index];
}

/* Cuts a texel's error down to what is passed on. Detail hides bands, so a busy area needs less.
 * And a hue that the palette cannot make would pile up and smear, so only a little of it goes on
 * whole. */
static void damp(const canvas_t *canvas, int32_t activity, int32_t error[3]) {
    enum {
        SMALL_ERROR = 4 * ERROR_UNIT,
        MOST_ERROR = 48 * ERROR_UNIT,
        HUE_PER_CENT = 60,
        BUSY_PER_CENT = 60,
        HALF_BUSY = ACTIVITY_UNIT / 2
    };
    const int32_t per_cent =
        BUSY_PER_CENT + (100 - BUSY_PER_CENT) * HALF_BUSY / (HALF_BUSY + activity);
    const int32_t light = (error[0] + error[1] + error[2]) / 3;
    for (int channel = 0; channel < 3; channel++) {
        const int32_t excess = error[channel] - light - within(error[channel] - light, SMALL_ERROR);
        const int32_t kept = (error[channel] - excess) * per_cent + excess * HUE_PER_CENT;
        error[channel] = within(
            kept * (int32_t)canvas->options->strength / (100 * DITHER_FULL_STRENGTH), MOST_ERROR);
    }
}

/* Outputs one texel, given the error carried to it. Leaves in `error` what it passes on. */
static void diffuse_texel(const canvas_t *canvas, size_t at, int32_t activity, int32_t error[3]) {
    const dither_options_t *options = canvas->options;
    const rgba_t texel = canvas->tile->pixels[at];
    const rgba_t target = canvas->map ? palette_map_target(canvas->map, texel, options)
                                      : dither_target(options, texel);
    if (target.a == 0) {
        (void)put(canvas, at, target, canvas->map ? target : texel);
        memset(error, 0, 3 * sizeof *error);
        return;
    }
    const uint8_t levels[3] = {target.r, target.g, target.b};
    int32_t fine[3];
    uint8_t wanted[3];
    for (int channel = 0; channel < 3; channel++) {
        const int32_t sum = levels[channel] * ERROR_UNIT + error[channel];
        fine[channel] = sum < 0 ? 0 : sum > 255 * ERROR_UNIT ? 255 * ERROR_UNIT : sum;
        wanted[channel] = (uint8_t)((fine[channel] + ERROR_UNIT / 2) / ERROR_UNIT);
    }
    const rgba_t shown =
        put(canvas, at, target, (rgba_t){wanted[0], wanted[1], wanted[2], target.a});
    const uint8_t got[3] = {shown.r, shown.g, shown.b};
    for (int channel = 0; channel < 3; channel++) {
        error[channel] = fine[channel] - got[channel] * ERROR_UNIT;
    }
    damp(canvas, activity, error);
}

/* Floyd and Steinberg's weights, along rows that alternate in direction. */
static void diffuse(arena_t *scratch, const canvas_t *canvas) {
    const image_t *tile = canvas->tile;
    const size_t row_size = 3 * ((size_t)tile->width + 2);
    const uint16_t *activity = image_activity(scratch, tile);
    int32_t *rows = ARENA_NEW(scratch, int32_t, 2 * row_size);
    for (uint32_t y = 0; y < tile->height; y++) {
        const bool backwards = y % 2;
        const ptrdiff_t ahead = backwards ? -3 : 3;
        int32_t *row = rows + backwards * row_size;
        int32_t *next_row = rows + !backwards * row_size;
        memset(next_row, 0, row_size * sizeof *next_row);
        for (size_t step = 0; step < tile->width; step++) {
            const size_t x = backwards ? tile->width - 1 - step : step;
            int32_t *here = row + 3 * (x + 1);
            int32_t *below = next_row + 3 * (x + 1);
            diffuse_texel(canvas, (size_t)y * tile->width + x,
                          activity[(size_t)y * tile->width + x], here);
            for (int channel = 0; channel < 3; channel++) {
                const int32_t error = here[channel];
                const int32_t behind = error * 3 / 16;
                const int32_t under = error * 5 / 16;
                const int32_t before = error / 16;
                below[channel - ahead] += behind;
                below[channel] += under;
                below[channel + ahead] += before;
                here[channel + ahead] += error - behind - under - before;
            }
        }
    }
}

/* Returns false if there is no dither to do. */
static bool dither(arena_t *scratch, const canvas_t *canvas) {
    if (canvas->options->method == DITHER_NONE || canvas->options->strength == 0) {
        return false;
    }
    if (canvas->options->method == DITHER_ORDERED) {
        order(canvas);
    } else {
        diffuse(scratch, canvas);
    }
    return true;
}

void dither_to_palette(arena_t *scratch, const image_t *tile, const palette_map_t *map,
                       const dither_options_t *options, uint16_t *indices) {
    const arena_mark_t mark = arena_mark(scratch);
    if (!dither(scratch,
                &(canvas_t){.tile = tile, .options = options, .map = map, .indices = indices})) {
        const dither_options_t plain = {.grid = options->grid,
                                        .alpha_threshold = options->alpha_threshold};
        palette_map_texels(scratch, map, tile->pixels, image_area(tile), &plain, indices);
    }
    arena_release(scratch, mark);
}

static void snap_texels(const rgba_t *texels, size_t count, const dither_options_t *options,
                        rgba_t *shown) {
    const colour_grid_info_t *info = colour_grid_info(options->grid);
    rgba_t levels[256];
    if (info->grey || info->opaque_bits || count < COUNT_OF(levels)) {
        for (size_t at = 0; at < count; at++) {
            shown[at] = colour_snap(options->grid, texels[at], options->alpha_threshold);
        }
        return;
    }
    /* Here each channel snaps by itself, so a table serves. */
    for (size_t value = 0; value < COUNT_OF(levels); value++) {
        const uint8_t level = (uint8_t)value;
        levels[value] = colour_snap(options->grid, (rgba_t){level, level, level, level},
                                    options->alpha_threshold);
    }
    for (size_t at = 0; at < count; at++) {
        const rgba_t texel = texels[at];
        shown[at] =
            (rgba_t){levels[texel.r].r, levels[texel.g].g, levels[texel.b].b, levels[texel.a].a};
    }
}

void dither_to_grid(arena_t *scratch, const image_t *tile, const dither_options_t *options,
                    rgba_t *shown) {
    const size_t count = image_area(tile);
    const arena_mark_t mark = arena_mark(scratch);
    if (options->grid == GRID_RGBA8888) {
        memmove(shown, tile->pixels, count * sizeof *shown);
    } else if (!dither(scratch, &(canvas_t){.tile = tile, .options = options, .shown = shown})) {
        snap_texels(tile->pixels, count, options, shown);
    }
    arena_release(scratch, mark);
}
