#include "texture/palette_dither.h"

#include "base/parallel.h"
#include "image/quantise/joint.h"

enum {
    ROOMY_ENTRIES = 128, /* from which the grid is what limits a palette */
    MOST_BATCHES = 64
};

static bool spreads_error(const dither_options_t *dither) {
    return dither->method == DITHER_DIFFUSE || dither->method == DITHER_JOINT;
}

const image_t *palette_dither_pictures(arena_t *arena, const image_t *tiles, size_t tile_count,
                                       const dither_options_t *dither,
                                       const quantise_options_t *fitting) {
    if (!spreads_error(dither)) {
        return tiles;
    }
    image_t *diffused = ARENA_NEW(arena, image_t, tile_count);
    for (size_t i = 0; i < tile_count; i++) {
        diffused[i] = image_new(arena, tiles[i].width, tiles[i].height);
        dither_to_grid(arena, &tiles[i], dither, diffused[i].pixels);
        for (size_t at = 0; at < image_area(&tiles[i]); at++) {
            if (diffused[i].pixels[at].a != 255) {
                diffused[i].pixels[at] = tiles[i].pixels[at];
            }
        }
    }
    if (quantise_count_colours(arena, diffused, tile_count, fitting) <= fitting->entries) {
        return diffused;
    }
    /* An artist's few colours must not be crowded out by their neighbours. */
    return fitting->entries >= ROOMY_ENTRIES &&
                   quantise_count_colours(arena, tiles, tile_count, fitting) > fitting->entries
               ? diffused
               : tiles;
}

/* The tiles, in order of their palettes. */
typedef struct groups {
    const dither_options_t *dither;
    const palette_set_t *set;
    size_t batch_count;
    size_t *starts; /* of each palette's tiles, and the end of the last's */
    image_t *tiles;
    uint8_t **indices;
} groups_t;

static void fit_batch(job_t *part, size_t batch, void *context) {
    const groups_t *groups = context;
    for (size_t i = batch; i < groups->set->count; i += groups->batch_count) {
        const size_t first = groups->starts[i];
        const size_t count = groups->starts[i + 1] - first;
        palette_t *palette = &groups->set->palettes[i];
        if (groups->dither->method == DITHER_JOINT) {
            joint_fit(part, groups->tiles + first, count, groups->dither, palette,
                      groups->indices + first);
        } else {
            joint_adapt_palette(part, groups->tiles + first, count, groups->dither, palette);
        }
    }
}

const uint8_t *const *palette_dither_adapt(job_t *job, const image_t *tiles, size_t tile_count,
                                           const dither_options_t *dither, palette_set_t *set) {
    arena_t *arena = &job->arena;
    for (size_t i = 0; i < set->count; i++) {
        palette_t *palette = &set->palettes[i];
        if (!spreads_error(dither) || palette->count > JOINT_MOST_ENTRIES) {
            return NULL;
        }
        palette->colours = arena_copy(arena, palette->colours, palette->count * sizeof(rgba_t));
    }
    groups_t groups = {dither,
                       set,
                       set->count < MOST_BATCHES ? set->count : MOST_BATCHES,
                       ARENA_NEW(arena, size_t, (size_t)set->count + 2),
                       ARENA_NEW(arena, image_t, tile_count),
                       ARENA_NEW(arena, uint8_t *, tile_count)};
    /* A counting sort, one place along, so that filling a group leaves the start of the next. */
    for (size_t i = 0; i < tile_count; i++) {
        groups.starts[set->choices[i] + 2]++;
    }
    for (size_t i = 1; i < set->count; i++) {
        groups.starts[i + 1] += groups.starts[i];
    }
    const uint8_t **indices = ARENA_NEW(arena, const uint8_t *, tile_count);
    for (size_t i = 0; i < tile_count; i++) {
        const size_t place = groups.starts[set->choices[i] + 1]++;
        groups.tiles[place] = tiles[i];
        indices[i] = groups.indices[place] = arena_alloc(arena, image_area(&tiles[i]), 1);
    }
    parallel_jobs(job, groups.batch_count, fit_batch, &groups);
    return dither->method == DITHER_JOINT ? indices : NULL;
}
