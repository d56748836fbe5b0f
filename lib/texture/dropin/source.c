#include "texture/dropin/source.h"

enum {
    FULL_WEIGHT = 1024 /* small enough for the sums over any picture to fit 64 bits */
};

void source_keep_first_frame(job_t *job, picture_t *picture) {
    if (picture->frame_count > 1) {
        job_warning(job, WARNING_FRAMES_LOST, IN_FILE(picture->path),
                    "only the first of its %u frames is converted; texconv without --as keeps all",
                    picture->frame_count);
    }
    picture->frame_count = 1;
}

void source_settle_intensity(job_t *job, const picture_t *picture, const texel_format_t *format) {
    if (!colour_grid_info(format->grid)->alpha_is_grey) {
        return;
    }
    const image_t *image = picture->frames;
    bool is_lost = false;
    for (rgba_t *pixel = image->pixels; pixel < image->pixels + image_area(image); pixel++) {
        /* The intensity will serve as alpha too. */
        is_lost = is_lost || pixel->r + pixel->g + pixel->b > 3 * pixel->a;
        pixel->a = 255;
    }
    if (is_lost) {
        job_warning(job, WARNING_ALPHA_LOST, IN_FILE(picture->path),
                    "it has transparent texels, and %s keeps only their grey; ia8 keeps both",
                    format->name);
    }
}

/* The old texels of a side that a new one draws on. */
typedef struct taps {
    uint32_t first, count;
    uint32_t *weights;
} taps_t;

/* A tent, as wide as two of the larger texels. Positions count halves of a texel, times the other
 * side's length, which makes every centre a whole number. */
static taps_t taps_of(arena_t *arena, int64_t at, int64_t from, int64_t to) {
    const int64_t centre = (2 * at + 1) * from;
    const int64_t radius = 2 * (from > to ? from : to);
    const int64_t first = centre > radius ? (centre - radius + to) / (2 * to) : 0;
    const int64_t end = (centre + radius + to - 1) / (2 * to);
    taps_t taps = {(uint32_t)first, (uint32_t)((end < from ? end : from) - first), NULL};
    taps.weights = ARENA_NEW(arena, uint32_t, taps.count);
    for (uint32_t i = 0; i < taps.count; i++) {
        const int64_t offset = (2 * (first + i) + 1) * to - centre;
        const int64_t distance = offset < 0 ? -offset : offset;
        taps.weights[i] = (uint32_t)(((radius - distance) * FULL_WEIGHT + radius / 2) / radius);
    }
    return taps;
}

typedef struct colour_total {
    uint64_t r, g, b, weight;
} colour_total_t;

static void add_colour(colour_total_t *total, rgba_t colour, uint64_t weight) {
    total->r += weight * colour.r;
    total->g += weight * colour.g;
    total->b += weight * colour.b;
    total->weight += weight;
}

static uint8_t mean_of(uint64_t sum, uint64_t weight) {
    return weight != 0 ? (uint8_t)((sum + weight / 2) / weight) : 0;
}

static rgba_t filter(const image_t *image, const taps_t *across, const taps_t *down) {
    colour_total_t plain = {0};
    colour_total_t seen = {0};
    for (uint32_t y = 0; y < down->count; y++) {
        const rgba_t *row = image_row(image, down->first + y) + across->first;
        for (uint32_t x = 0; x < across->count; x++) {
            const uint64_t weight = (uint64_t)down->weights[y] * across->weights[x];
            add_colour(&plain, row[x], weight);
            add_colour(&seen, row[x], weight * row[x].a);
        }
    }
    const colour_total_t *total = seen.weight != 0 ? &seen : &plain;
    return (rgba_t){mean_of(total->r, total->weight), mean_of(total->g, total->weight),
                    mean_of(total->b, total->weight), mean_of(seen.weight, plain.weight)};
}

void source_resize(arena_t *arena, picture_t *picture, uint32_t width, uint32_t height) {
    if (width == picture->width && height == picture->height) {
        return;
    }
    taps_t *columns = ARENA_NEW(arena, taps_t, width);
    for (uint32_t x = 0; x < width; x++) {
        columns[x] = taps_of(arena, x, picture->width, width);
    }
    const image_t resized = image_new(arena, width, height);
    for (uint32_t y = 0; y < height; y++) {
        const taps_t rows = taps_of(arena, y, picture->height, height);
        for (uint32_t x = 0; x < width; x++) {
            image_row(&resized, y)[x] = filter(picture->frames, &columns[x], &rows);
        }
    }
    picture->frames[0] = resized;
    picture->width = width;
    picture->height = height;
    picture->indices = NULL;
}
