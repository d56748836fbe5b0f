#include "image/resample.h"

/* The old cells that make one new cell of a row or column. They wrap round at its end. */
typedef struct taps {
    uint32_t first, count;
    uint32_t first_weight, inner_weight, last_weight, total; /* the total is at most 65536 */
} taps_t;

typedef struct span {
    uint32_t start, end;
} span_t;

static taps_t taps_for(uint32_t cell, uint32_t from, uint32_t to) {
    if (to > from) {
        /* The new cell's centre, from the centre of the first old one, a whole turn on. */
        const uint32_t unit = 2 * to;
        const uint64_t centre = (uint64_t)(2 * cell + 1 + unit) * from - to;
        const uint32_t before = (uint32_t)(centre / unit), beyond = (uint32_t)(centre % unit);
        return (taps_t){before < from ? before : before - from, 2, unit - beyond, 0, beyond, unit};
    }
    /* Counted so that an old cell is `to` long, and a new one `from`. */
    const uint32_t start = cell * from, end = start + from;
    const uint32_t first = start / to, last = (end - 1) / to;
    return (taps_t){first, last - first + 1, (first + 1) * to - start, to, end - last * to, from};
}

static uint16_t weigh(const taps_t *taps, const uint16_t *line, size_t step, uint32_t length) {
    const uint32_t last = taps->first + taps->count - 1;
    uint32_t sum = taps->first_weight * line[taps->first * step] +
                   taps->last_weight * line[(last < length ? last : 0) * step];
    for (uint32_t cell = taps->first + 1; cell < last; cell++) {
        sum += taps->inner_weight * line[cell * step];
    }
    return (uint16_t)((sum + taps->total / 2) / taps->total);
}

static level_plane_t resample_across(arena_t *arena, level_plane_t plane, uint32_t width) {
    if (width == plane.width) {
        return plane;
    }
    uint16_t *levels = ARENA_NEW(arena, uint16_t, (size_t)width * plane.height);
    taps_t *taps = ARENA_NEW(arena, taps_t, width);
    for (uint32_t x = 0; x < width; x++) {
        taps[x] = taps_for(x, plane.width, width);
    }
    for (size_t y = 0; y < plane.height; y++) {
        for (size_t x = 0; x < width; x++) {
            levels[y * width + x] = weigh(&taps[x], plane.levels + y * plane.width, 1, plane.width);
        }
    }
    return (level_plane_t){width, plane.height, levels};
}

static level_plane_t resample_down(arena_t *arena, level_plane_t plane, uint32_t height) {
    if (height == plane.height) {
        return plane;
    }
    uint16_t *levels = ARENA_NEW(arena, uint16_t, (size_t)plane.width * height);
    for (uint32_t y = 0; y < height; y++) {
        const taps_t taps = taps_for(y, plane.height, height);
        uint16_t *row = levels + (size_t)y * plane.width;
        for (size_t x = 0; x < plane.width; x++) {
            row[x] = weigh(&taps, plane.levels + x, plane.width, plane.height);
        }
    }
    return (level_plane_t){plane.width, height, levels};
}

level_plane_t resample_levels(arena_t *arena, level_plane_t plane, uint32_t width,
                              uint32_t height) {
    /* In this order, the plane between the two passes is never the largest of the three. */
    if (width <= plane.width) {
        return resample_down(arena, resample_across(arena, plane, width), height);
    }
    return resample_across(arena, resample_down(arena, plane, height), width);
}

image_t resample_colours(arena_t *arena, image_t image, uint32_t width, uint32_t height) {
    if (width == image.width && height == image.height) {
        return image;
    }
    const image_t result = image_new(arena, width, height);
    for (size_t channel = 0; channel < 3; channel++) {
        const arena_mark_t mark = arena_mark(arena);
        uint16_t *levels = ARENA_NEW(arena, uint16_t, image_area(&image));
        for (size_t at = 0; at < image_area(&image); at++) {
            levels[at] = level_widen(((const uint8_t *)&image.pixels[at])[channel]);
        }
        const level_plane_t plane = resample_levels(
            arena, (level_plane_t){image.width, image.height, levels}, width, height);
        for (size_t at = 0; at < image_area(&result); at++) {
            ((uint8_t *)&result.pixels[at])[channel] = level_narrow(plane.levels[at]);
            result.pixels[at].a = 255;
        }
        arena_release(arena, mark);
    }
    return result;
}

/* The old cells whose centres lie in a new one, or else the one under its own centre. */
static span_t covered(uint32_t cell, uint32_t from, uint32_t to) {
    if (to >= from) {
        const uint32_t under = (2 * cell + 1) * from / (2 * to);
        return (span_t){under, under + 1};
    }
    return (span_t){(cell * from + to / 2) / to, ((cell + 1) * from + to / 2) / to};
}

static rgba_t average_colour(index_plane_t plane, const rgba_t *palette, span_t columns,
                             span_t rows) {
    const uint64_t count = (uint64_t)(columns.end - columns.start) * (rows.end - rows.start);
    uint64_t r = count / 2, g = r, b = r;
    for (size_t y = rows.start; y < rows.end; y++) {
        for (size_t x = columns.start; x < columns.end; x++) {
            const rgba_t colour = palette[plane.indices[y * plane.width + x]];
            r += colour.r;
            g += colour.g;
            b += colour.b;
        }
    }
    return (rgba_t){(uint8_t)(r / count), (uint8_t)(g / count), (uint8_t)(b / count), 255};
}

static uint8_t typical_index(index_plane_t plane, const rgba_t *palette, span_t columns,
                             span_t rows) {
    uint8_t best = plane.indices[(size_t)rows.start * plane.width + columns.start];
    if (columns.end == columns.start + 1 && rows.end == rows.start + 1) {
        return best;
    }
    const rgba_t average = average_colour(plane, palette, columns, rows);
    int32_t least = INT32_MAX;
    for (size_t y = rows.start; y < rows.end; y++) {
        for (size_t x = columns.start; x < columns.end; x++) {
            const uint8_t index = plane.indices[y * plane.width + x];
            const int32_t r = palette[index].r - average.r, g = palette[index].g - average.g,
                          b = palette[index].b - average.b;
            if (r * r + g * g + b * b < least) {
                least = r * r + g * g + b * b;
                best = index;
            }
        }
    }
    return best;
}

index_plane_t resample_indices(arena_t *arena, index_plane_t plane, const rgba_t *palette,
                               uint32_t width, uint32_t height) {
    if (width == plane.width && height == plane.height) {
        return plane;
    }
    uint8_t *indices = ARENA_NEW(arena, uint8_t, (size_t)width * height);
    for (uint32_t y = 0; y < height; y++) {
        const span_t rows = covered(y, plane.height, height);
        for (uint32_t x = 0; x < width; x++) {
            indices[(size_t)y * width + x] =
                typical_index(plane, palette, covered(x, plane.width, width), rows);
        }
    }
    return (index_plane_t){width, height, indices};
}
