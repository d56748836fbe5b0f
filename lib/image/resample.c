#include "image/resample.h"

#include <string.h>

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

static uint16_t weigh(const taps_t *taps, const uint16_t *line, uint32_t length) {
    const uint32_t last = taps->first + taps->count - 1;
    uint32_t sum =
        taps->first_weight * line[taps->first] + taps->last_weight * line[last < length ? last : 0];
    for (uint32_t cell = taps->first + 1; cell < last; cell++) {
        sum += taps->inner_weight * line[cell];
    }
    return (uint16_t)((sum + taps->total / 2) / taps->total);
}

/* Scales one plane a row at a time, so that no plane lies between the old and the new. The passes
 * go in the order that makes the rows between them the shorter ones. */
typedef struct scaler {
    level_plane_t old;
    const uint8_t *channel; /* of an image, in place of the old levels */
    uint32_t width, height, between;
    taps_t *columns;
    uint16_t *widened, *mixed;
    uint32_t *sums;
    uint16_t *kept[2]; /* the last even and odd rows that were narrowed */
    uint32_t kept_rows[2];
} scaler_t;

static scaler_t scaler_create(arena_t *arena, level_plane_t old, uint32_t width, uint32_t height) {
    const uint32_t between = width < old.width ? width : old.width;
    scaler_t scaler = {
        .old = old,
        .width = width,
        .height = height,
        .between = between,
        .columns = ARENA_NEW(arena, taps_t, width),
        .widened = ARENA_NEW(arena, uint16_t, old.width),
        .mixed = ARENA_NEW(arena, uint16_t, between),
        .sums = ARENA_NEW(arena, uint32_t, between),
        .kept = {ARENA_NEW(arena, uint16_t, between), ARENA_NEW(arena, uint16_t, between)},
        .kept_rows = {UINT32_MAX, UINT32_MAX}};
    for (uint32_t x = 0; x < width; x++) {
        scaler.columns[x] = taps_for(x, old.width, width);
    }
    return scaler;
}

static void scale_across(const scaler_t *scaler, const uint16_t *line, uint16_t *out) {
    for (size_t x = 0; x < scaler->width; x++) {
        out[x] = weigh(&scaler->columns[x], line, scaler->old.width);
    }
}

static const uint16_t *old_row(const scaler_t *scaler, size_t y) {
    const size_t width = scaler->old.width;
    if (scaler->channel == NULL) {
        return scaler->old.levels + y * width;
    }
    for (size_t x = 0; x < width; x++) {
        scaler->widened[x] = level_widen(scaler->channel[(y * width + x) * sizeof(rgba_t)]);
    }
    return scaler->widened;
}

static void add_row(scaler_t *scaler, uint32_t y, uint32_t weight) {
    const bool narrows = scaler->width < scaler->old.width;
    if (narrows && scaler->kept_rows[y % 2] != y) {
        scale_across(scaler, old_row(scaler, y), scaler->kept[y % 2]);
        scaler->kept_rows[y % 2] = y;
    }
    const uint16_t *line = narrows ? scaler->kept[y % 2] : old_row(scaler, y);
    for (size_t x = 0; x < scaler->between; x++) {
        scaler->sums[x] += weight * line[x];
    }
}

static void scale_row(scaler_t *scaler, uint32_t y, uint16_t *out) {
    const taps_t taps = taps_for(y, scaler->old.height, scaler->height);
    const uint32_t last = taps.first + taps.count - 1;
    memset(scaler->sums, 0, scaler->between * sizeof *scaler->sums);
    add_row(scaler, taps.first, taps.first_weight);
    for (uint32_t row = taps.first + 1; row < last; row++) {
        add_row(scaler, row, taps.inner_weight);
    }
    if (taps.count > 1) {
        add_row(scaler, last < scaler->old.height ? last : 0, taps.last_weight);
    }
    const bool widens = scaler->width > scaler->old.width;
    uint16_t *mixed = widens ? scaler->mixed : out;
    for (size_t x = 0; x < scaler->between; x++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): no plane is empty. */
        mixed[x] = (uint16_t)((scaler->sums[x] + taps.total / 2) / taps.total);
    }
    if (widens) {
        scale_across(scaler, mixed, out);
    }
}

level_plane_t resample_levels(arena_t *arena, level_plane_t plane, uint32_t width,
                              uint32_t height) {
    if (width == plane.width && height == plane.height) {
        return plane;
    }
    uint16_t *levels = ARENA_NEW(arena, uint16_t, (size_t)width * height);
    scaler_t scaler = scaler_create(arena, plane, width, height);
    for (uint32_t y = 0; y < height; y++) {
        scale_row(&scaler, y, levels + (size_t)y * width);
    }
    return (level_plane_t){width, height, levels};
}

image_t resample_colours(arena_t *arena, image_t image, uint32_t width, uint32_t height) {
    if (width == image.width && height == image.height) {
        return image;
    }
    const image_t result = image_new(arena, width, height);
    uint16_t *levels = ARENA_NEW(arena, uint16_t, width);
    for (size_t channel = 0; channel < 3; channel++) {
        scaler_t scaler =
            scaler_create(arena, (level_plane_t){image.width, image.height, NULL}, width, height);
        scaler.channel = (const uint8_t *)image.pixels + channel;
        for (uint32_t y = 0; y < height; y++) {
            rgba_t *row = image_row(&result, y);
            scale_row(&scaler, y, levels);
            for (size_t x = 0; x < width; x++) {
                ((uint8_t *)&row[x])[channel] = level_narrow(levels[x]);
                row[x].a = 255;
            }
        }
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
