#include "image/quantise/palette_map.h"

enum {
    BATCH = 256,
    RECENT_BITS = 10
};

/* The entries whose alpha is at least `alpha`, or failing that the most opaque there are. */
static entries_t entries_from(arena_t *arena, const palette_t *palette, uint8_t alpha) {
    uint8_t most = 0;
    for (uint32_t index = 0; index < palette->count; index++) {
        most = palette->colours[index].a > most ? palette->colours[index].a : most;
    }
    entries_t entries = {.positions = ARENA_NEW(arena, position_t, palette->count),
                         .indices = ARENA_NEW(arena, uint16_t, palette->count)};
    uint32_t count = 0;
    for (uint32_t index = 0; index < palette->count; index++) {
        if (palette->colours[index].a >= (alpha < most ? alpha : most)) {
            entries.positions[count] = position_of(palette->colours[index]);
            entries.indices[count++] = (uint16_t)index;
        }
    }
    entries.tree = colour_tree_create(arena, entries.positions, count);
    return entries;
}

const palette_map_t *palette_map_create(arena_t *arena, const palette_t *palette, bool simd) {
    palette_map_t *map = ARENA_NEW(arena, palette_map_t, 1);
    map->palette = *palette;
    map->kernels = kernels_choose(simd);
    map->opaque = entries_from(arena, palette, 255);
    map->visible =
        map->opaque.tree.count == palette->count ? map->opaque : entries_from(arena, palette, 1);
    for (uint32_t index = 0; index < palette->count && !map->has_transparent; index++) {
        map->has_transparent = palette->colours[index].a == 0;
        map->transparent = (uint16_t)index;
    }
    return map;
}

/* A translucent texel can lie nearer to another entry than to its own snapped colour, and an
 * opaque one as near. Snapping first makes an exact palette agree with the direct formats. */
rgba_t palette_map_target(const palette_map_t *map, rgba_t texel, const dither_options_t *options) {
    const rgba_t target = colour_target(options->grid, texel, options->alpha_threshold);
    if (map->palette.exact && (target.a != 255 || options->method == DITHER_NONE)) {
        return colour_snap(options->grid, texel, options->alpha_threshold);
    }
    return target;
}

uint16_t palette_map_find(const palette_map_t *map, rgba_t target) {
    if (target.a == 0) {
        if (map->has_transparent) {
            return map->transparent;
        }
        target.a = 255; /* it will be seen, so its colour counts */
    }
    const entries_t *entries = target.a == 255 ? &map->opaque : &map->visible;
    return entries->indices[colour_tree_nearest(&entries->tree, position_of(target))];
}

/* For pictures of few colours, and palettes too large for the kernels. */
static void map_one_by_one(const palette_map_t *map, const rgba_t *texels, size_t count,
                           const dither_options_t *options, uint16_t *indices) {
    /* Each place starts with a key that does not hash to it. */
    uint32_t recent[1 << RECENT_BITS] = {1};
    uint16_t found[1 << RECENT_BITS] = {0};
    for (size_t at = 0; at < count; at++) {
        const uint32_t key = colour_key(texels[at]);
        const uint32_t place = colour_hash(texels[at], RECENT_BITS);
        if (recent[place] != key) {
            recent[place] = key;
            found[place] = palette_map_find(map, palette_map_target(map, texels[at], options));
        }
        indices[at] = found[place];
    }
}

/* Every texel goes through the kernel as if opaque, and the few that are not are then put right. */
static void map_batch(const palette_map_t *map, const rgba_t *texels, uint32_t count,
                      const dither_options_t *options, points_t *points, uint16_t *indices) {
    match_t matches[BATCH];
    points->count = count;
    for (size_t at = 0; at < count; at++) {
        points->red_green[2 * at] = (int16_t)(texels[at].r * POSITION_UNIT * KERNEL_SCALE);
        points->red_green[2 * at + 1] = (int16_t)(texels[at].g * POSITION_UNIT * KERNEL_SCALE);
        points->blue_alpha[2 * at] = (int16_t)(texels[at].b * POSITION_UNIT * KERNEL_SCALE);
    }
    (void)map->kernels->match(points, map->opaque.positions, map->opaque.tree.count, matches, NULL);
    for (size_t at = 0; at < count; at++) {
        indices[at] = texels[at].a == 255
                          ? map->opaque.indices[match_index(matches[at])]
                          : palette_map_find(map, palette_map_target(map, texels[at], options));
    }
}

void palette_map_texels(arena_t *scratch, const palette_map_t *map, const rgba_t *texels,
                        size_t count, const dither_options_t *options, uint16_t *indices) {
    if (map->palette.exact || map->opaque.tree.count > KERNEL_MAX_CENTRES) {
        map_one_by_one(map, texels, count, options, indices);
        return;
    }
    /* Only the order of the distances matters here, so one norm that is large enough does for all.
     */
    points_t points = points_create(scratch, BATCH);
    while (points.count < BATCH) {
        points_add(&points, position_of((rgba_t){255, 255, 255, 255}), 0);
    }
    for (size_t at = 0; at < count; at += BATCH) {
        map_batch(map, texels + at, count - at < BATCH ? (uint32_t)(count - at) : BATCH, options,
                  &points, indices + at);
    }
}
