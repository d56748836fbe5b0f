#include <inttypes.h>
#include <string.h>

#include "image/quantise/dither.h"
#include "image/resample.h"
#include "terrain/maps.h"

enum {
    STRIP_ROWS = 128
};

static const quantise_options_t quantising = {.grid = GRID_RGB888, .entries = PICTURE_MOST_COLOURS};

typedef struct indexed {
    index_plane_t plane;
    palette_t palette;
} indexed_t;

static indexed_t own_indices(arena_t *arena, const terrain_map_t *map) {
    const picture_t *picture = &map->picture;
    const extent_t used = map->used;
    uint8_t *indices = ARENA_NEW(arena, uint8_t, (size_t)used.width * used.height);
    for (size_t y = 0; y < used.height; y++) {
        memcpy(indices + y * used.width, picture->indices + y * picture->width, used.width);
    }
    return (indexed_t){{used.width, used.height, indices},
                       {picture->palette, picture->palette_count, .exact = true}};
}

/* In the picture's own memory. */
static image_t opaque_pixels(const terrain_map_t *map) {
    const image_t image = {map->used.width, map->used.height, map->picture.frames->pixels};
    for (uint32_t y = 0; y < image.height; y++) {
        const rgba_t *source = image_row(map->picture.frames, y);
        for (uint32_t x = 0; x < image.width; x++) {
            image_row(&image, y)[x] = (rgba_t){source[x].r, source[x].g, source[x].b, 255};
        }
    }
    return image;
}

static indexed_t quantised(job_t *job, const image_t *image) {
    arena_t *arena = &job->arena;
    palette_t *palette = ARENA_NEW(arena, palette_t, 1);
    *palette = quantise(job, image, 1, &quantising);
    const palette_map_t *map = palette_map_create(arena, palette, job->simd);
    uint16_t *wide = ARENA_NEW(arena, uint16_t, (size_t)image->width * STRIP_ROWS);
    uint8_t *indices = ARENA_NEW(arena, uint8_t, image_area(image));
    for (uint32_t y = 0; y < image->height; y += STRIP_ROWS) {
        const uint32_t left = image->height - y;
        const image_t strip = {image->width, left < STRIP_ROWS ? left : STRIP_ROWS,
                               image_row(image, y)};
        const arena_mark_t mark = arena_mark(arena);
        dither_to_palette(arena, &strip, map, &(dither_options_t){.grid = quantising.grid}, wide);
        arena_release(arena, mark);
        for (size_t at = 0; at < image_area(&strip); at++) {
            indices[(size_t)y * image->width + at] = (uint8_t)wide[at];
        }
    }
    return (indexed_t){{image->width, image->height, indices}, *palette};
}

/* Colours that fit are indexed before the map is scaled, which then makes no new ones. */
static indexed_t new_indices(job_t *job, const terrain_map_t *map, extent_t size) {
    image_t image = opaque_pixels(map);
    if (quantise_count_colours(&job->arena, &image, 1, &quantising) > quantising.entries) {
        image = resample_colours(&job->arena, image, size.width, size.height);
    }
    return quantised(job, &image);
}

void terrain_fill_colours(job_t *job, const terrain_map_t *map, extent_t size, uint8_t *colours,
                          uint8_t *palette) {
    const bool keeps_indices = map->picture.indices != NULL;
    const indexed_t indexed =
        keeps_indices ? own_indices(&job->arena, map) : new_indices(job, map, size);
    const index_plane_t plane = resample_indices(&job->arena, indexed.plane,
                                                 indexed.palette.colours, size.width, size.height);
    memcpy(colours, plane.indices, (size_t)size.width * size.height);
    for (size_t i = 0; i < indexed.palette.count; i++) {
        const rgba_t colour = indexed.palette.colours[i];
        memcpy(palette + 3 * i, (uint8_t[]){colour.r, colour.g, colour.b}, 3);
    }
    job_note(job, IN_FILE(map->picture.path), "%" PRIu32 " colours, %s", indexed.palette.count,
             keeps_indices           ? "with the picture's own indices"
             : indexed.palette.exact ? "all kept exactly"
                                     : "chosen by the quantiser");
}
