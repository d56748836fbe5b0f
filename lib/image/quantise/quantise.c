/* One palette: exact if the colours fit, and otherwise by a search from coarse to fine. */
#include "image/quantise/quantise.h"

#include <string.h>

#include "image/quantise/fit.h"

typedef struct stage {
    uint32_t points; /* at most, for each entry */
    uint32_t passes; /* as for search_few */
} stage_t;

/* Most trials run on coarse points, where they are cheap, and the last few on fine ones. */
typedef struct plan {
    stage_t coarse, fine;
} plan_t;

/* A small palette has few places to go, and each entry wants more points to place it well. */
static const plan_t small_plans[] = {
    [EFFORT_FAST] = {{48, 120}, {256, 0}},
    [EFFORT_DEFAULT] = {{96, 640}, {384, 32}},
    [EFFORT_BEST] = {{512, 16000}, {4096, 2400}},
};
static const plan_t large_plans[] = {
    [EFFORT_FAST] = {{16, 30}, {32, 0}},
    [EFFORT_DEFAULT] = {{24, 240}, {64, 0}},
    [EFFORT_BEST] = {{64, 6000}, {256, 600}},
};

static stage_t scale_stage(stage_t stage, const fit_t *fit) {
    enum {
        FEWEST_POINTS = 256,
        MOST_POINTS = 1 << 17,
        SMALL_SHARE = FIT_FULL_SHARE / 4,
        HUGE_PALETTE = 4096 /* past which there is little to gain, and the time stays level */
    };
    /* With little time, more trials on fewer points do better. */
    const uint32_t thinning = fit->share < SMALL_SHARE ? 3 : 1;
    const uint32_t points = stage.points * fit->options->entries / thinning;
    const uint32_t passes =
        stage.passes * HUGE_PALETTE / clamp(fit->options->entries, HUGE_PALETTE, UINT32_MAX);
    return (stage_t){clamp(points, FEWEST_POINTS, MOST_POINTS),
                     passes * thinning * fit->share / FIT_FULL_SHARE};
}

/* In the result, `points` is for the whole palette. */
static plan_t plan_for(const fit_t *fit) {
    enum {
        SMALL_PALETTE = 64
    };
    const plan_t plan =
        (fit->options->entries <= SMALL_PALETTE ? small_plans : large_plans)[fit->options->effort];
    return (plan_t){scale_stage(plan.coarse, fit), scale_stage(plan.fine, fit)};
}

static bool touches_hole(const image_t *picture, uint32_t x, uint32_t y, uint8_t least_visible) {
    const rgba_t *row = image_row(picture, y);
    return (x > 0 && row[x - 1].a < least_visible) ||
           (x + 1 < picture->width && row[x + 1].a < least_visible) ||
           (y > 0 && image_row(picture, y - 1)[x].a < least_visible) ||
           (y + 1 < picture->height && image_row(picture, y + 1)[x].a < least_visible);
}

/* A colour for the transparent entry: the mean of the visible texels that touch a transparent
 * one, since those are what filtering will blend it with. */
static rgba_t fringe_colour(const fit_t *fit) {
    const quantise_options_t *options = fit->options;
    uint8_t least_visible = 1;
    while (colour_snap_alpha(options->grid, least_visible, options->alpha_threshold) == 0) {
        least_visible++;
    }
    moment_t edge = {0};
    for (size_t index = 0; index < fit->picture_count; index++) {
        const image_t *picture = &fit->pictures[index];
        for (uint32_t y = 0; y < picture->height; y++) {
            for (uint32_t x = 0; x < picture->width; x++) {
                const rgba_t *texel = &image_row(picture, y)[x];
                if (texel->a >= least_visible && touches_hole(picture, x, y, least_visible)) {
                    moment_add(&edge, (position_t){{texel->r, texel->g, texel->b, 0}}, texel->a);
                }
            }
        }
    }
    const position_t mean = moment_mean(&edge);
    return colour_snap(
        options->grid,
        (rgba_t){(uint8_t)mean.axis[0], (uint8_t)mean.axis[1], (uint8_t)mean.axis[2], 0},
        options->alpha_threshold);
}

/* Returns how many of the `limit` centres it used. */
static uint32_t place_centres(arena_t *scratch, const fit_t *fit, const plan_t *plan,
                              const points_t *fine, position_t *centres, uint32_t limit) {
    search_t search = {.kernels = kernels_choose(fit->simd), .grid = fit->options->grid};
    const points_t coarse = points_merge(scratch, fine, 1, plan->coarse.points);
    uint32_t count = limit;
    if (fit->start && fit->start_count == limit) {
        memcpy(centres, fit->start, limit * sizeof *centres);
    } else {
        count = search_seed(scratch, &search, &coarse, centres, limit);
    }
    search_many(scratch, &search, &coarse, centres, count, plan->coarse.passes);
    search_many(scratch, &search, fine, centres, count, plan->fine.passes);
    return count;
}

void keep_one_opaque(position_t *centres, uint32_t count) {
    position_t *most = centres;
    for (uint32_t index = 1; index < count; index++) {
        if (centres[index].axis[POSITION_ALPHA] > most->axis[POSITION_ALPHA]) {
            most = &centres[index];
        }
    }
    most->axis[POSITION_ALPHA] = POSITION_FULL;
}

/* Returns how many colours it wrote, of which a transparent one is all zeros. */
static uint32_t search_colours(arena_t *scratch, const fit_t *fit, rgba_t *colours) {
    const quantise_options_t *options = fit->options;
    const plan_t plan = plan_for(fit);
    const survey_t survey =
        survey_pictures(scratch, fit->pictures, fit->picture_count, options, plan.fine.points);
    position_t *centres = ARENA_NEW(scratch, position_t, options->entries);
    uint32_t count = place_centres(scratch, fit, &plan, &survey.points, centres,
                                   options->entries - survey.has_transparent);
    if (survey.has_opaque) {
        keep_one_opaque(centres, count);
    }
    for (uint32_t index = 0; index < count; index++) {
        colours[index] = colour_at(options->grid, centres[index]);
    }
    if (survey.has_transparent) {
        colours[count++] = (rgba_t){0};
    }
    return count;
}

palette_t fit_palette(arena_t *scratch, const fit_t *fit, rgba_t *colours) {
    const arena_mark_t mark = arena_mark(scratch);
    rgba_t *found = ARENA_NEW(scratch, rgba_t, fit->options->entries + 1);
    uint32_t count = list_colours(scratch, fit->pictures, fit->picture_count, fit->options, found);
    const bool exact = count <= fit->options->entries;
    if (!exact) {
        count = search_colours(scratch, fit, found);
    }
    count = sort_colours(found, count);
    memcpy(colours, found, count * sizeof *colours);
    if (count > 0 && colours[0].a == 0) {
        colours[0] = fringe_colour(fit);
    }
    arena_release(scratch, mark);
    return (palette_t){.colours = colours, .count = count, .exact = exact};
}

palette_t quantise(job_t *job, const image_t *pictures, size_t picture_count,
                   const quantise_options_t *options) {
    const fit_t fit = {.pictures = pictures,
                       .picture_count = picture_count,
                       .options = options,
                       .simd = job->simd,
                       .share = FIT_FULL_SHARE};
    return fit_palette(&job->arena, &fit, ARENA_NEW(&job->arena, rgba_t, options->entries));
}
