#include "image/quantise/activity.h"

#include <stdlib.h>

/* In quarters of a level. */
static int32_t brightness(rgba_t colour) {
    return (colour.r + 2 * colour.g + colour.b) * colour.a / 255;
}

/* Replaces each value with the mean, or the least, of those from `reach` before to `reach` after.
 */
static inline void spread(const uint16_t *restrict values, size_t count, size_t stride,
                          size_t reach, bool takes_least, uint16_t *restrict out) {
    for (size_t i = 0; i < count; i++) {
        const uint16_t here = values[i * stride];
        const uint16_t before = values[(i >= reach ? i - reach : i) * stride];
        const uint16_t after = values[(i + reach < count ? i + reach : i) * stride];
        const uint16_t side = before < after ? before : after;
        out[i * stride] =
            takes_least ? (side < here ? side : here) : (uint16_t)((before + here + after) / 3);
    }
}

static inline void spread_both_ways(const image_t *image, size_t reach, bool takes_least,
                                    uint16_t *values, uint16_t *spare) {
    const size_t width = image->width;
    for (size_t y = 0; y < image->height; y++) {
        spread(values + y * width, width, 1, reach, takes_least, spare + y * width);
    }
    for (size_t x = 0; x < width; x++) {
        spread(spare + x, image->height, width, reach, takes_least, values + x);
    }
}

const uint16_t *image_activity(arena_t *arena, const image_t *image) {
    uint16_t *activity = ARENA_NEW(arena, uint16_t, image_area(image));
    const arena_mark_t mark = arena_mark(arena);
    for (uint32_t y = 0; y < image->height; y++) {
        const rgba_t *row = image_row(image, y);
        const rgba_t *other = image_row(image, y + 1 < image->height ? y + 1 : y - (y > 0));
        for (uint32_t x = 0; x < image->width; x++) {
            const int32_t here = brightness(row[x]);
            const int32_t beside = brightness(row[x + 1 < image->width ? x + 1 : x - (x > 0)]);
            const int32_t steps = abs(here - beside) + abs(here - brightness(other[x]));
            activity[(size_t)y * image->width + x] = (uint16_t)(steps * ACTIVITY_UNIT / 8);
        }
    }
    uint16_t *spare = ARENA_NEW(arena, uint16_t, image_area(image));
    spread_both_ways(image, 1, false, activity, spare);
    spread_both_ways(image, 1, true, activity, spare);
    spread_both_ways(image, 1, false, activity, spare);
    arena_release(arena, mark);
    return activity;
}
