/* Several palettes for a sheet: group the tiles, fit a palette to each group, and let every tile
 * take the best of them.
 */
#include "image/quantise/quantise.h"

#include <stdlib.h>

#include "base/parallel.h"
#include "image/quantise/palette_groups.h"

enum {
    SKETCH_POINTS = 8, /* of a tile, for each entry */
    FEWEST_SKETCH_POINTS = 128,
    MOST_SKETCH_POINTS = 512,
    MOST_SKETCH_ENTRIES = 64,
    MOST_FINE_POINTS = 1 << 14,
    TEXELS_PER_SHARE = 256
};

typedef struct sheet {
    const image_t *tiles;
    size_t tile_count;
    const quantise_options_t *options;
    bool simd;
    palette_set_t set;
    survey_t *surveys;  /* of each tile; NULL, with the sketches, unless tiles must be grouped */
    sketch_t *sketches; /* of each palette */
    uint64_t *queue;    /* the palettes in the order to fit them, in the low 32 bits */
} sheet_t;

static uint32_t sketch_points(const quantise_options_t *options) {
    const uint32_t points =
        SKETCH_POINTS * (options->effort == EFFORT_BEST ? 4U : 1U) * options->entries;
    return clamp(points, FEWEST_SKETCH_POINTS, MOST_SKETCH_POINTS);
}

static void survey_tile(void *context, size_t tile, arena_t *scratch) {
    const sheet_t *sheet = context;
    survey_t *kept = &sheet->surveys[tile];
    const survey_t survey = survey_pictures(scratch, &sheet->tiles[tile], 1, sheet->options,
                                            sketch_points(sheet->options));
    kept->has_opaque = survey.has_opaque;
    kept->has_transparent = survey.has_transparent;
    for (size_t at = 0; at < survey.points.count; at++) {
        points_add(&kept->points, points_get(&survey.points, at), survey.points.weights[at]);
    }
}

/* A palette's share of time goes by its texels, so that a sheet's time goes by its area. */
static uint32_t share_of(const sheet_t *sheet, uint64_t texels) {
    return clamp(texels / TEXELS_PER_SHARE, FIT_FULL_SHARE / sheet->set.count, FIT_FULL_SHARE);
}

static void fit_group(void *context, size_t index, arena_t *scratch) {
    const sheet_t *sheet = context;
    fit_t fit = {.options = sheet->options, .simd = sheet->simd};
    uint64_t texels = 0;
    if (sheet->set.count == sheet->tile_count) {
        fit.pictures = &sheet->tiles[index];
        fit.picture_count = 1;
        texels = image_area(fit.pictures);
    } else {
        image_t *members = ARENA_NEW(scratch, image_t, sheet->tile_count);
        for (size_t tile = 0; tile < sheet->tile_count; tile++) {
            if (sheet->set.choices[tile] == index) {
                members[fit.picture_count++] = sheet->tiles[tile];
                texels += image_area(&sheet->tiles[tile]);
            }
        }
        fit.pictures = members;
    }
    if (sheet->sketches) {
        fit.start = sheet->sketches[index].centres;
        fit.start_count = sheet->sketches[index].count;
    }
    fit.share = share_of(sheet, texels);
    sheet->set.palettes[index] = fit_palette(scratch, &fit, sheet->set.palettes[index].colours);
}

static void fit_queued_group(void *context, size_t place, arena_t *scratch) {
    fit_group(context, (uint32_t)((const sheet_t *)context)->queue[place], scratch);
}

static int compare_descending(const void *a, const void *b) {
    return (*(const uint64_t *)a < *(const uint64_t *)b) -
           (*(const uint64_t *)a > *(const uint64_t *)b);
}

/* Those with the most tiles first, so that no thread is left alone with a long one at the end. */
static void fit_groups(job_t *job, sheet_t *sheet) {
    sheet->queue = ARENA_NEW(&job->arena, uint64_t, sheet->set.count);
    for (uint32_t index = 0; index < sheet->set.count; index++) {
        sheet->queue[index] = index;
    }
    for (size_t tile = 0; tile < sheet->tile_count; tile++) {
        sheet->queue[sheet->set.choices[tile]] += UINT64_C(1) << 32;
    }
    qsort(sheet->queue, sheet->set.count, sizeof *sheet->queue, compare_descending);
    parallel_for(job, sheet->set.count, fit_queued_group, sheet);
}

static void sketch_palette(const palette_t *palette, sketch_t *sketch) {
    sketch->count = 0;
    sketch->has_transparent = palette->count > 0 && palette->colours[0].a == 0;
    for (uint32_t index = sketch->has_transparent; index < palette->count; index++) {
        sketch->centres[sketch->count++] = position_of(palette->colours[index]);
    }
}

/* Palettes that come near the tile's own on its sketch are compared on all its colours. */
static void choose_palette(void *context, size_t tile, arena_t *scratch) {
    const sheet_t *sheet = context;
    const kernels_t *kernels = kernels_choose(sheet->simd);
    const uint32_t own = sheet->set.choices[tile];
    if (sheet->set.palettes[own].exact) {
        return;
    }
    const survey_t *coarse = &sheet->surveys[tile];
    match_t *matches = matches_create(scratch, coarse->points.count);
    const uint64_t bar = sketch_error(kernels, &sheet->sketches[own], coarse, matches) / 2 * 3;
    survey_t fine = {0};
    uint64_t least = 0;
    for (uint32_t index = 0; index < sheet->set.count; index++) {
        if (index == own ||
            sketch_error(kernels, &sheet->sketches[index], coarse, matches) >= bar) {
            continue;
        }
        if (fine.points.count == 0) {
            fine =
                survey_pictures(scratch, &sheet->tiles[tile], 1, sheet->options, MOST_FINE_POINTS);
            matches = matches_create(scratch, fine.points.count);
            least = sketch_error(kernels, &sheet->sketches[own], &fine, matches);
        }
        const uint64_t error = sketch_error(kernels, &sheet->sketches[index], &fine, matches);
        if (error < least) {
            least = error;
            sheet->set.choices[tile] = index;
        }
    }
}

static void fit_by_groups(job_t *job, sheet_t *sheet) {
    const uint32_t points = sketch_points(sheet->options);
    sheet->sketches = ARENA_NEW(&job->arena, sketch_t, sheet->set.count);
    sheet->surveys = ARENA_NEW(&job->arena, survey_t, sheet->tile_count);
    for (size_t tile = 0; tile < sheet->tile_count; tile++) {
        sheet->surveys[tile].points =
            points_create(&job->arena, clamp(image_area(&sheet->tiles[tile]), 0, points));
    }
    parallel_for(job, sheet->tile_count, survey_tile, sheet);
    quantise_options_t sketching = *sheet->options;
    sketching.entries = clamp(sketching.entries, 0, MOST_SKETCH_ENTRIES);
    group_tiles(job, sheet->surveys, sheet->tile_count, &sketching, sheet->set.count,
                sheet->set.choices, sheet->sketches);
    fit_groups(job, sheet);
    if (sheet->options->entries <= KERNEL_MAX_CENTRES) {
        for (uint32_t index = 0; index < sheet->set.count; index++) {
            sketch_palette(&sheet->set.palettes[index], &sheet->sketches[index]);
        }
        parallel_for(job, sheet->tile_count, choose_palette, sheet);
    }
}

/* Numbers the palettes in order of first use, which drops the unused. */
static palette_set_t renumber(arena_t *arena, const palette_set_t *set, size_t tile_count) {
    palette_set_t used = {.palettes = ARENA_NEW(arena, palette_t, set->count),
                          .choices = set->choices};
    uint32_t *places = ARENA_NEW(arena, uint32_t, set->count); /* plus 1 */
    for (size_t tile = 0; tile < tile_count; tile++) {
        const uint32_t old = set->choices[tile];
        if (!places[old]) {
            used.palettes[used.count++] = set->palettes[old];
            places[old] = used.count;
        }
        used.choices[tile] = places[old] - 1;
    }
    return used;
}

palette_set_t quantise_tiles(job_t *job, const image_t *tiles, size_t tile_count,
                             uint32_t palette_count, const quantise_options_t *options) {
    sheet_t sheet = {
        .tiles = tiles, .tile_count = tile_count, .options = options, .simd = job->simd};
    palette_set_t *set = &sheet.set;
    set->count = clamp(tile_count, 0, palette_count);
    set->palettes = ARENA_NEW(&job->arena, palette_t, set->count);
    set->choices = ARENA_NEW(&job->arena, uint32_t, tile_count);
    if (set->count == 1) {
        set->palettes[0] = quantise(job, tiles, tile_count, options);
        return *set;
    }
    for (uint32_t index = 0; index < set->count; index++) {
        set->palettes[index].colours = ARENA_NEW(&job->arena, rgba_t, options->entries);
        set->choices[index] = index;
    }
    const arena_mark_t mark = arena_mark(&job->arena);
    if (set->count == tile_count ||
        pack_tiles_exactly(&job->arena, tiles, tile_count, set->count, options, set->choices)) {
        parallel_for(job, set->count, fit_group, &sheet);
    } else {
        fit_by_groups(job, &sheet);
    }
    arena_release(&job->arena, mark);
    return renumber(&job->arena, set, tile_count);
}
