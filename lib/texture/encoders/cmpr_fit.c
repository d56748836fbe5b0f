/* The steps of cmpr_steps.h settle in a local minimum. So they run from several starts, and then
 * from random nudges of the best fit so far; effort is the number of those trials.
 */
#include "texture/encoders/cmpr_fit.h"

#include "texture/encoders/cmpr_steps.h"

enum {
    STEPS_PER_TRIAL = 2
};

/* A change to a fit, from which the two steps may reach another minimum. */
typedef struct nudge {
    int16_t stretch[2];              /* sixteenths of the line by which each end moves outwards */
    int16_t shift[2][CMPR_CHANNELS]; /* added to each end after that */
    int16_t other_mode;              /* a mask: go from four colours to three, or back */
} nudge_t;

/* Nudges of the line between a part's extreme texels, the most rewarding first. */
static const nudge_t starts[] = {
    {.stretch = {-1, -1}},
    {.other_mode = -1},
    {.stretch = {-3, -3}},
    {.stretch = {4, 0}},
    {.stretch = {0, 4}},
    {.stretch = {-4, 0}},
    {.stretch = {0, -4}},
    {.stretch = {4, 4}},
    {.stretch = {9, 0}},
    {.stretch = {0, 9}},
    {.stretch = {-3, -3}, .other_mode = -1},
    {.stretch = {16, 16}},
};

typedef struct plan {
    int flat_reach; /* see fit_channel */
    int starts;
    int nudges;
} plan_t;

static const plan_t plans[] = {
    [EFFORT_FAST] = {.flat_reach = 2, .starts = 2, .nudges = 0},
    [EFFORT_DEFAULT] = {.flat_reach = 3, .starts = 8, .nudges = 4},
    [EFFORT_BEST] = {.flat_reach = 5, .starts = COUNT_OF(starts), .nudges = 160},
};

STEP void keep_better(const cmpr_fit_t *restrict fit, cmpr_fit_t *restrict best) {
    cmpr_lanes_t wins;
    EACH_LANE(i) {
        const int32_t error = fit->error[i];
        const int32_t least = best->error[i];
        wins[i] = mask_if(error < least);
        best->error[i] = error < least ? error : least;
        best->eighths[i] = choose(wins[i], fit->eighths[i], best->eighths[i]);
    }
    for (int end = 0; end < 2; end++) {
        for (int c = 0; c < CMPR_CHANNELS; c++) {
            EACH_LANE(i) {
                best->ends[end][c][i] =
                    choose(wins[i], fit->ends[end][c][i], best->ends[end][c][i]);
            }
        }
    }
}

STEP void fit_groups(const groups_t *restrict groups, int reach, cmpr_fit_t *restrict fit,
                     cmpr_fit_t *restrict best) {
    EACH_LANE(i) {
        fit->error[i] = 0;
    }
    for (int c = 0; c < CMPR_CHANNELS; c++) {
        fit_channel(groups, c, reach, fit);
    }
    keep_better(fit, best);
}

STEP void set_mode(const cmpr_batch_t *restrict batch, int16_t eighths, cmpr_fit_t *restrict fit) {
    EACH_LANE(i) {
        fit->eighths[i] = choose(mask_if(batch->has_hole[i] != 0), CMPR_THREE_COLOURS, eighths);
    }
}

/* Puts all texels on one blend, which reaches the colours between those of RGB565. */
STEP void fit_flat(const cmpr_batch_t *restrict batch, int reach, cmpr_fit_t *restrict best) {
    groups_t groups = {0};
    for (int c = 0; c <= COUNT; c++) {
        for (int t = 0; t < CMPR_TEXELS; t++) {
            EACH_LANE(i) {
                groups.sums[c][1][i] = (int16_t)(groups.sums[c][1][i] + batch->planes[c][t][i]);
            }
        }
    }
    for (int eighths = CMPR_THREE_COLOURS; eighths <= CMPR_FOUR_COLOURS; eighths++) {
        cmpr_fit_t fit;
        set_mode(batch, (int16_t)eighths, &fit);
        fit_groups(&groups, reach, &fit, best);
    }
}

STEP void find_furthest(const cmpr_batch_t *restrict batch, cmpr_lanes_t *restrict from,
                        cmpr_lanes_t *restrict furthest) {
    cmpr_lanes_t longest = {0};
    for (int t = 0; t < CMPR_TEXELS; t++) {
        /* Counting from 1 puts every texel that shows ahead of those that do not. */
        cmpr_lanes_t distance = {0};
        for (int c = 0; c < CMPR_CHANNELS; c++) {
            EACH_LANE(i) {
                const int16_t gap = (int16_t)(batch->planes[c][t][i] - from[c][i]);
                distance[i] = (int16_t)(distance[i] + larger(gap, (int16_t)-gap));
            }
        }
        cmpr_lanes_t wins;
        EACH_LANE(i) {
            const int16_t score = (int16_t)((distance[i] + 1) * batch->planes[COUNT][t][i]);
            wins[i] = mask_if(score > longest[i]);
            longest[i] = larger(score, longest[i]);
        }
        for (int c = 0; c < CMPR_CHANNELS; c++) {
            EACH_LANE(i) {
                furthest[c][i] = choose(wins[i], batch->planes[c][t][i], furthest[c][i]);
            }
        }
    }
}

STEP void apply_nudge(const cmpr_batch_t *restrict batch, const nudge_t *restrict nudge,
                      cmpr_fit_t *restrict fit) {
    for (int c = 0; c < CMPR_CHANNELS; c++) {
        EACH_LANE(i) {
            const int16_t length = (int16_t)(fit->ends[1][c][i] - fit->ends[0][c][i]);
            const int16_t back = (int16_t)((int16_t)(length * nudge->stretch[0] + 8) >> 4);
            const int16_t on = (int16_t)((int16_t)(length * nudge->stretch[1] + 8) >> 4);
            fit->ends[0][c][i] =
                clamp((int16_t)(fit->ends[0][c][i] - back + nudge->shift[0][c]), 255);
            fit->ends[1][c][i] =
                clamp((int16_t)(fit->ends[1][c][i] + on + nudge->shift[1][c]), 255);
        }
    }
    EACH_LANE(i) {
        const int16_t flips = (int16_t)(nudge->other_mode & mask_if(batch->has_hole[i] == 0));
        fit->eighths[i] =
            (int16_t)(fit->eighths[i] ^ (flips & (CMPR_THREE_COLOURS ^ CMPR_FOUR_COLOURS)));
    }
}

/* A number from -limit to limit, from the congruential generator of Numerical Recipes. */
static int16_t random_within(uint32_t *state, int32_t limit) {
    *state = *state * 1664525U + 1013904223U;
    return (int16_t)((int32_t)(*state >> 16) % (2 * limit + 1) - limit);
}

static nudge_t random_nudge(uint32_t *state) {
    nudge_t nudge = {.other_mode = mask_if(random_within(state, 2) == 0)};
    for (int end = 0; end < 2; end++) {
        nudge.stretch[end] = random_within(state, 6);
        for (int c = 0; c < CMPR_CHANNELS; c++) {
            nudge.shift[end][c] = random_within(state, 8);
        }
    }
    return nudge;
}

STEP void search(const cmpr_batch_t *restrict batch, const plan_t *plan, cmpr_fit_t *restrict out) {
    cmpr_fit_t best = {0};
    EACH_LANE(i) {
        best.error[i] = INT32_MAX;
    }
    fit_flat(batch, plan->flat_reach, &best);

    cmpr_fit_t extremes = {0};
    set_mode(batch, CMPR_FOUR_COLOURS, &extremes);
    find_furthest(batch, best.ends[0], extremes.ends[0]);
    find_furthest(batch, extremes.ends[0], extremes.ends[1]);

    uint32_t random = 1;
    for (int trial = 0; trial < plan->starts + plan->nudges; trial++) {
        const bool is_start = trial < plan->starts;
        const nudge_t nudge = is_start ? starts[trial] : random_nudge(&random);
        cmpr_fit_t fit = is_start ? extremes : best;
        apply_nudge(batch, &nudge, &fit);
        for (int step = 0; step < STEPS_PER_TRIAL; step++) {
            groups_t groups;
            group_texels(batch, &fit, &groups);
            fit_groups(&groups, 1, &fit, &best);
        }
    }
    *out = best;
}

FOR_AVX2 static void search_avx2(const cmpr_batch_t *batch, const plan_t *plan, cmpr_fit_t *fit) {
    search(batch, plan, fit);
}

void cmpr_fit(const cmpr_batch_t *batch, effort_t effort, bool simd, cmpr_fit_t *fit) {
    if (simd) {
        search_avx2(batch, &plans[effort], fit);
    } else {
        search(batch, &plans[effort], fit);
    }
}
