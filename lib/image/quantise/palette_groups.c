/* k-means over tiles, with palettes for centres: each tile takes its best palette, and each palette
 * is fitted again to its tiles. To escape poor groupings it breathes (Fritzke, 2020): it gives
 * some tiles palettes of their own, then drops the least missed until the number is right again.
 */
#include "image/quantise/palette_groups.h"

#include <string.h>

#include "base/parallel.h"

enum {
    FIRST_BREATH = 48,     /* spare palettes at the start, at most */
    BREATH = 3,            /* and later */
    DROP_DIVISOR = 5,      /* of the palettes, for how many are dropped between steps */
    SAMPLE_PAIRS = 600000, /* of a point and an entry, in a sample of the tiles */
    SAMPLE_TILES = 8,      /* for each palette, at least */
    REFIT_PASSES = 16,
    GROUP_POINTS = 16 /* for each entry */
};

static const uint64_t UNFIT = UINT64_C(1) << 46;
static const uint32_t NO_GROUP = UINT32_MAX;

typedef struct group {
    sketch_t sketch;
    bool live;
    bool stale; /* its tiles have changed since it was fitted */
} group_t;

typedef struct grouping {
    job_t *job;
    const quantise_options_t *options;
    search_t search;
    const survey_t *tiles;
    size_t tile_count;

    group_t *groups;
    uint32_t capacity, live;
    uint64_t *errors; /* a row of `capacity` for each tile */
    uint32_t *choices;
} grouping_t;

uint64_t sketch_error(const kernels_t *kernels, const sketch_t *sketch, const survey_t *tile,
                      match_t *matches) {
    bool has_opaque = false;
    for (uint32_t index = 0; index < sketch->count && !has_opaque; index++) {
        has_opaque = sketch->centres[index].axis[POSITION_ALPHA] == POSITION_FULL;
    }
    if ((tile->has_transparent && !sketch->has_transparent) || (tile->has_opaque && !has_opaque) ||
        (tile->points.count > 0 && sketch->count == 0)) {
        return UNFIT;
    }
    const uint64_t error =
        kernels->match(&tile->points, sketch->centres, sketch->count, matches, NULL);
    return error < UNFIT ? error : UNFIT - 1;
}

static void refit_group(void *context, size_t index, arena_t *scratch) {
    const grouping_t *grouping = context;
    group_t *group = &grouping->groups[index];
    if (!group->live || !group->stale) {
        return;
    }
    points_t *sets = ARENA_NEW(scratch, points_t, grouping->tile_count);
    size_t set_count = 0;
    bool has_opaque = false;
    bool has_transparent = false;
    for (size_t tile = 0; tile < grouping->tile_count; tile++) {
        if (grouping->choices[tile] == index) {
            sets[set_count++] = grouping->tiles[tile].points;
            has_opaque |= grouping->tiles[tile].has_opaque;
            has_transparent |= grouping->tiles[tile].has_transparent;
        }
    }
    if (set_count == 0) {
        return;
    }
    sketch_t *sketch = &group->sketch;
    const uint32_t limit = grouping->options->entries - has_transparent;
    const points_t points =
        points_merge(scratch, sets, set_count, GROUP_POINTS * grouping->options->entries);
    search_t search = grouping->search;
    search.random += (uint64_t)index << 32;
    sketch->has_transparent = has_transparent;
    if (points.count == 0) {
        sketch->count = 0;
        return;
    }
    if (sketch->count != limit) {
        sketch->count = search_seed(scratch, &search, &points, sketch->centres, limit);
    }
    search_many(scratch, &search, &points, sketch->centres, sketch->count, REFIT_PASSES);
    if (has_opaque) {
        keep_one_opaque(sketch->centres, sketch->count);
    }
}

static void measure_tile(void *context, size_t tile, arena_t *scratch) {
    const grouping_t *grouping = context;
    match_t *matches = matches_create(scratch, grouping->tiles[tile].points.count);
    for (uint32_t index = 0; index < grouping->capacity; index++) {
        const group_t *group = &grouping->groups[index];
        if (group->live && group->stale) {
            grouping->errors[tile * grouping->capacity + index] = sketch_error(
                grouping->search.kernels, &group->sketch, &grouping->tiles[tile], matches);
        }
    }
}

/* A tile's best live group, other than `except`. */
static uint32_t best_group(const grouping_t *grouping, size_t tile, uint32_t except) {
    const uint64_t *errors = &grouping->errors[tile * grouping->capacity];
    uint32_t best = NO_GROUP;
    for (uint32_t index = 0; index < grouping->capacity; index++) {
        if (grouping->groups[index].live && index != except &&
            (best == NO_GROUP || errors[index] < errors[best])) {
            best = index;
        }
    }
    return best;
}

static uint64_t error_of(const grouping_t *grouping, size_t tile, uint32_t group) {
    return grouping->errors[tile * grouping->capacity + group];
}

static void move_tile(grouping_t *grouping, size_t tile, uint32_t group) {
    const uint32_t old = grouping->choices[tile];
    if (old != group) {
        if (old != NO_GROUP) {
            grouping->groups[old].stale = true;
        }
        grouping->groups[group].stale = true;
        grouping->choices[tile] = group;
    }
}

/* One step of k-means. Returns the error of all tiles. */
static uint64_t step(grouping_t *grouping) {
    grouping->search.random++;
    parallel_for(grouping->job, grouping->capacity, refit_group, grouping);
    parallel_for(grouping->job, grouping->tile_count, measure_tile, grouping);
    for (uint32_t index = 0; index < grouping->capacity; index++) {
        grouping->groups[index].stale = false;
    }
    uint64_t total = 0;
    for (size_t tile = 0; tile < grouping->tile_count; tile++) {
        move_tile(grouping, tile, best_group(grouping, tile, NO_GROUP));
        total += error_of(grouping, tile, grouping->choices[tile]);
    }
    return total;
}

static void found_group(grouping_t *grouping, size_t tile) {
    uint32_t index = 0;
    while (grouping->groups[index].live) {
        index++;
    }
    grouping->groups[index] = (group_t){.live = true};
    grouping->live++;
    move_tile(grouping, tile, index);
}

/* A tile, drawn with odds in proportion to its error. */
static size_t draw_tile(grouping_t *grouping, const uint64_t *odds) {
    uint64_t total = 1;
    for (size_t tile = 0; tile < grouping->tile_count; tile++) {
        total += odds[tile];
    }
    uint64_t drawn = search_random(&grouping->search, total);
    size_t tile = 0;
    for (; tile + 1 < grouping->tile_count && drawn >= odds[tile]; tile++) {
        drawn -= odds[tile];
    }
    return tile;
}

static void breathe_in(grouping_t *grouping, uint32_t target) {
    arena_t *arena = &grouping->job->arena;
    const arena_mark_t mark = arena_mark(arena);
    uint64_t *odds = ARENA_NEW(arena, uint64_t, grouping->tile_count);
    for (size_t tile = 0; tile < grouping->tile_count; tile++) {
        odds[tile] = error_of(grouping, tile, grouping->choices[tile]);
    }
    while (grouping->live < target) {
        const size_t tile = draw_tile(grouping, odds);
        odds[tile] = 0;
        found_group(grouping, tile);
    }
    arena_release(arena, mark);
}

/* Drops up to `count` groups, least missed first. One that takes in tiles is spared this time. */
static void drop_groups(grouping_t *grouping, uint32_t count) {
    arena_t *arena = &grouping->job->arena;
    const arena_mark_t mark = arena_mark(arena);
    uint64_t *losses = ARENA_NEW(arena, uint64_t, grouping->capacity);
    for (size_t tile = 0; tile < grouping->tile_count; tile++) {
        const uint32_t own = grouping->choices[tile];
        losses[own] += error_of(grouping, tile, best_group(grouping, tile, own)) -
                       error_of(grouping, tile, own);
    }
    for (; count > 0; count--) {
        uint32_t least = NO_GROUP;
        for (uint32_t index = 0; index < grouping->capacity; index++) {
            if (grouping->groups[index].live &&
                (least == NO_GROUP || losses[index] < losses[least])) {
                least = index;
            }
        }
        grouping->groups[least].live = false;
        grouping->live--;
        for (size_t tile = 0; tile < grouping->tile_count; tile++) {
            if (grouping->choices[tile] == least) {
                move_tile(grouping, tile, best_group(grouping, tile, NO_GROUP));
                losses[grouping->choices[tile]] = UINT64_MAX;
            }
        }
    }
    arena_release(arena, mark);
}

/* Returns the error of all tiles. */
static uint64_t breathe_out(grouping_t *grouping, uint32_t target) {
    (void)step(grouping);
    while (grouping->live > target) {
        const uint32_t spare = grouping->live - target;
        const uint32_t batch = grouping->live / DROP_DIVISOR + 1;
        drop_groups(grouping, spare < batch ? spare : batch);
        (void)step(grouping);
    }
    return step(grouping);
}

static void write_result(const grouping_t *grouping, uint32_t *choices, sketch_t *sketches) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < grouping->capacity; index++) {
        if (grouping->groups[index].live) {
            for (size_t tile = 0; tile < grouping->tile_count; tile++) {
                choices[tile] = grouping->choices[tile] == index ? count : choices[tile];
            }
            sketches[count++] = grouping->groups[index].sketch;
        }
    }
}

static grouping_t grouping_create(job_t *job, const survey_t *tiles, size_t tile_count,
                                  const quantise_options_t *options, uint32_t capacity) {
    const grouping_t grouping = {
        .job = job,
        .options = options,
        .search = {.kernels = kernels_choose(job->simd), .grid = options->grid},
        .tiles = tiles,
        .tile_count = tile_count,
        .groups = ARENA_NEW(&job->arena, group_t, capacity),
        .capacity = capacity,
        .errors = ARENA_NEW(&job->arena, uint64_t, tile_count * capacity),
        .choices = ARENA_NEW(&job->arena, uint32_t, tile_count),
    };
    memset(grouping.choices, 0xFF, tile_count * sizeof *grouping.choices); /* NO_GROUP */
    return grouping;
}

/* A tile from part `index` of `parts`: a fixed stride would keep to a few columns of the sheet. */
static size_t tile_from_part(search_t *search, size_t tile_count, uint64_t index, uint64_t parts) {
    const uint64_t begin = index * tile_count / parts;
    return (size_t)(begin + search_random(search, (index + 1) * tile_count / parts - begin));
}

static void find_groups(job_t *job, const survey_t *tiles, size_t tile_count,
                        const quantise_options_t *options, uint32_t group_count, uint32_t *choices,
                        sketch_t *sketches) {
    /* For palettes of 16 entries; larger ones cost more a breath, and get fewer. */
    static const uint32_t breaths[] = {
        [EFFORT_FAST] = 0, [EFFORT_DEFAULT] = 16, [EFFORT_BEST] = 200};
    const uint32_t breath_count =
        breaths[options->effort] * 16 / clamp(options->entries, 16, UINT32_MAX);
    const uint32_t capacity =
        clamp(tile_count, 0, group_count + clamp(3 * (uint64_t)group_count, 0, FIRST_BREATH));
    grouping_t grouping = grouping_create(job, tiles, tile_count, options, capacity);
    for (uint32_t index = 0; index < capacity; index++) {
        found_group(&grouping, tile_from_part(&grouping.search, tile_count, index, capacity));
    }
    uint64_t least = UINT64_MAX;
    for (uint32_t breath = 0; breath <= breath_count; breath++) {
        if (breath > 0) {
            breathe_in(&grouping, clamp(group_count + BREATH, 0, capacity));
        }
        const uint64_t error = breathe_out(&grouping, group_count);
        if (error < least) {
            least = error;
            write_result(&grouping, choices, sketches);
        }
    }
}

static size_t sample_size(const survey_t *tiles, size_t tile_count, uint32_t entries,
                          uint32_t group_count) {
    uint64_t pairs = 0;
    for (size_t tile = 0; tile < tile_count; tile++) {
        pairs += ((uint64_t)tiles[tile].points.count + 1) * entries;
    }
    const uint64_t size = (uint64_t)tile_count * SAMPLE_PAIRS / (pairs + 1);
    return clamp(tile_count, 0, clamp(size, SAMPLE_TILES * group_count, UINT32_MAX));
}

/* A large sheet is grouped by a sample of its tiles, and the rest join for the last few steps. */
void group_tiles(job_t *job, const survey_t *tiles, size_t tile_count,
                 const quantise_options_t *options, uint32_t group_count, uint32_t *choices,
                 sketch_t *sketches) {
    const size_t size = sample_size(tiles, tile_count, options->entries, group_count);
    survey_t *sample = ARENA_NEW(&job->arena, survey_t, size);
    search_t search = {0};
    for (size_t index = 0; index < size; index++) {
        sample[index] = tiles[tile_from_part(&search, tile_count, index, size)];
    }
    find_groups(job, sample, size, options, group_count, choices, sketches);
    if (size == tile_count) {
        return;
    }
    grouping_t all = grouping_create(job, tiles, tile_count, options, group_count);
    for (uint32_t index = 0; index < group_count; index++) {
        all.groups[index] = (group_t){.sketch = sketches[index], .live = true, .stale = true};
    }
    for (uint32_t steps = options->effort == EFFORT_BEST ? 12 : 3; steps > 0; steps--) {
        (void)step(&all);
    }
    write_result(&all, choices, sketches);
}
