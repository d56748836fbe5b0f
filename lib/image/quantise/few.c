/* Local search over a few centres.
 *
 * k-means alone stops at the first resting place, and on a coarse grid that comes early: a centre
 * stays put until its mean is half a step away. So each trial disturbs one centre. A jump sends a
 * centre that is little missed to a colour that is badly served (random swap: Franti, 2018). A
 * nudge moves one to a neighbouring colour of the grid. The cost of the bare move takes a fraction
 * of a step to find, and rules out most trials before k-means is run on them. When trials stop
 * succeeding, several centres are shaken loose at once and the search goes on from there.
 */
#include "image/quantise/search.h"

#include <string.h>

enum {
    STEP_COST = 8,  /* of a step of k-means, in bare moves */
    MAX_STEPS = 24, /* in one trial */
    AT_REST = 2048, /* k-means ends when a step saves no more than the error divided by this */
    HOPELESS = 6,   /* or when this many such steps would not catch up with the best */
    CONTENDERS = 4, /* for a jump: of so many centres drawn at random, the least missed goes */
    PATIENCE = 100, /* steps without success before a shake */
    SHAKEN = 6,     /* centres that a shake moves */

    /* How much worse a bare move may be, in per cent of the mean error of a centre. */
    JUMP_SLACK = 70,
    NUDGE_SLACK = 4,
    NUDGE_REACH = 60 /* from a centre's mean along each axis, in per cent of the grid's step */
};

/* Centres, and the points that each of them serves. */
typedef struct clusters {
    position_t centres[SEARCH_MAX_CENTRES];
    moment_t moments[SEARCH_MAX_CENTRES];
    uint64_t error;
} clusters_t;

typedef struct state {
    search_t *search;
    const points_t *points;
    uint32_t count;
    int64_t budget; /* in bare moves */

    clusters_t best; /* since the last shake */
    int64_t budget_at_best;
    match_t *first, *second;             /* under the best centres */
    uint64_t *errors;                    /* of the points up to and including each */
    uint64_t losses[SEARCH_MAX_CENTRES]; /* what the error would gain without each centre */

    match_t *steps[2];
    uint32_t *changed;
} state_t;

/* Moves the points that have changed centre between the moments. Returns those centres as bits. */
static uint32_t transfer(state_t *state, clusters_t *clusters, const match_t *before,
                         const match_t *after) {
    const points_t *points = state->points;
    const uint32_t count =
        state->search->kernels->changes(points->count, before, after, state->changed);
    uint32_t touched = 0;
    for (uint32_t change = 0; change < count; change++) {
        const uint32_t at = state->changed[change];
        const uint32_t from = match_index(before[at]);
        const uint32_t to = match_index(after[at]);
        const position_t position = points_get(points, at);
        moment_add(&clusters->moments[from], position, 0 - (uint64_t)points->weights[at]);
        moment_add(&clusters->moments[to], position, points->weights[at]);
        touched |= 1U << from | 1U << to;
    }
    return touched;
}

/* Moves the `touched` centres to their means. Returns the error that this alone saves. */
static uint64_t recentre(const state_t *state, clusters_t *clusters, uint32_t touched) {
    uint64_t saving = 0;
    for (uint32_t index = 0; index < state->count; index++) {
        const moment_t *moment = &clusters->moments[index];
        if (!(touched >> index & 1) || moment->weight == 0) {
            continue;
        }
        const position_t mean = moment_mean(moment);
        const position_t placed = search_place(state->search, mean);
        const int32_t nearer =
            position_distance(mean, clusters->centres[index]) - position_distance(mean, placed);
        if (nearer > 0) {
            clusters->centres[index] = placed;
            saving += (uint64_t)nearer * moment->weight;
        }
    }
    return saving;
}

/* Makes the best centres' matches, and what trials are drawn from. */
static void rank(state_t *state) {
    const points_t *points = state->points;
    clusters_t *best = &state->best;
    best->error = state->search->kernels->match(points, best->centres, state->count, state->first,
                                                state->second);
    memset(state->losses, 0, sizeof state->losses);
    uint64_t sum = 0;
    for (uint32_t at = 0; at < points->count; at++) {
        const uint64_t weight = points->weights[at];
        const uint32_t distance = match_distance(state->first[at]);
        state->errors[at] = sum += weight * distance;
        state->losses[match_index(state->first[at])] +=
            weight * (match_distance(state->second[at]) - distance);
    }
    state->budget -= 2 * STEP_COST;
    state->budget_at_best = state->budget;
}

/* Runs k-means on `trial`, whose moments are still the best centres', until it rests or is too
 * slow to catch up with them. Keeps it if it is better. */
static void settle(state_t *state, clusters_t *trial, uint32_t touched) {
    const match_t *before = state->first;
    for (uint32_t step = 0;; step++) {
        match_t *after = state->steps[step % 2];
        trial->error =
            state->search->kernels->match(state->points, trial->centres, state->count, after, NULL);
        state->budget -= STEP_COST;
        touched |= transfer(state, trial, before, after);
        if (step == MAX_STEPS) {
            break;
        }
        position_t measured[SEARCH_MAX_CENTRES];
        memcpy(measured, trial->centres, sizeof measured);
        const uint64_t saving = recentre(state, trial, touched);
        if (saving <= trial->error / AT_REST ||
            trial->error > state->best.error + saving * HOPELESS) {
            memcpy(trial->centres, measured, sizeof measured);
            break;
        }
        before = after;
        touched = 0;
    }
    if (trial->error < state->best.error) {
        state->best = *trial;
        rank(state);
    }
}

static void try_move(state_t *state, uint32_t index, position_t position, uint64_t slack) {
    state->budget--;
    if (position_distance(position, state->best.centres[index]) == 0) {
        return;
    }
    const uint64_t error = state->search->kernels->error_if_moved(state->points, state->first,
                                                                  state->second, index, position);
    if (error < state->best.error + slack) {
        clusters_t trial = state->best;
        trial.centres[index] = position;
        settle(state, &trial, 1U << index);
    }
}

/* A point, drawn with odds in proportion to its error. */
static position_t draw_point(state_t *state) {
    const uint64_t drawn = search_random(state->search, state->best.error);
    uint32_t low = 0;
    for (uint32_t span = state->points->count; span > 1; span -= span / 2) {
        low += state->errors[low + span / 2 - 1] <= drawn ? span / 2 : 0;
    }
    return points_get(state->points, low);
}

static void try_jump(state_t *state) {
    uint32_t index = (uint32_t)search_random(state->search, state->count);
    for (uint32_t round = 1; round < CONTENDERS; round++) {
        const uint32_t rival = (uint32_t)search_random(state->search, state->count);
        index = state->losses[rival] < state->losses[index] ? rival : index;
    }
    const uint64_t slack = state->best.error / state->count * JUMP_SLACK / 100;
    try_move(state, index, search_place(state->search, draw_point(state)), slack);
}

static void try_nudge(state_t *state) {
    const uint32_t index = (uint32_t)search_random(state->search, state->count);
    const moment_t *moment = &state->best.moments[index];
    position_t position = moment->weight ? moment_mean(moment) : state->best.centres[index];
    const int32_t reach =
        (POSITION_FULL >> colour_grid_info(state->search->grid)->bits[0]) * NUDGE_REACH / 100 +
        POSITION_UNIT;
    for (int axis = 0; axis < POSITION_ALPHA; axis++) {
        const int32_t value = position.axis[axis] +
                              (int32_t)search_random(state->search, 2 * (uint64_t)reach + 1) -
                              reach;
        position.axis[axis] = (int16_t)(value < 0               ? 0
                                        : value > POSITION_FULL ? POSITION_FULL
                                                                : value);
    }
    try_move(state, index, search_place(state->search, position),
             state->best.error / state->count * NUDGE_SLACK / 100);
}

static void start_from(state_t *state, const position_t *centres) {
    const points_t *points = state->points;
    state->best = (clusters_t){0};
    memcpy(state->best.centres, centres, state->count * sizeof *centres);
    rank(state);
    for (uint32_t at = 0; at < points->count; at++) {
        moment_add(&state->best.moments[match_index(state->first[at])], points_get(points, at),
                   points->weights[at]);
    }
    clusters_t trial = state->best;
    if (recentre(state, &trial, UINT32_MAX)) {
        settle(state, &trial, 0);
    }
}

static bool has_work(const state_t *state) {
    return state->budget > 0 && state->best.error > 0 && state->count > 1;
}

/* Runs trials until none has succeeded for a while. */
static void descend(state_t *state) {
    const bool has_wide_steps = colour_grid_info(state->search->grid)->bits[0] < 8;
    while (has_work(state) && state->budget_at_best - state->budget < PATIENCE * STEP_COST) {
        if (has_wide_steps && search_random(state->search, 2)) {
            try_nudge(state);
        } else {
            try_jump(state);
        }
    }
}

/* Starts again from `centres` with a few of them thrown elsewhere, for better or worse. */
static void shake(state_t *state, const position_t *centres) {
    position_t shaken[SEARCH_MAX_CENTRES];
    memcpy(shaken, centres, state->count * sizeof *centres);
    for (uint32_t jump = 0; jump < SHAKEN; jump++) {
        const uint64_t index = search_random(state->search, state->count);
        shaken[index] = search_place(state->search, draw_point(state));
    }
    start_from(state, shaken);
}

void search_few(arena_t *scratch, search_t *search, const points_t *points, position_t *centres,
                uint32_t count, uint32_t passes) {
    state_t state = {
        .search = search,
        .points = points,
        .count = count,
        .budget = (int64_t)passes * STEP_COST,
        .first = matches_create(scratch, points->count),
        .second = matches_create(scratch, points->count),
        .errors = ARENA_NEW(scratch, uint64_t, points->count),
        .steps = {matches_create(scratch, points->count), matches_create(scratch, points->count)},
        .changed = ARENA_NEW(scratch, uint32_t, points->count),
    };
    for (uint32_t index = 0; index < count; index++) {
        centres[index] = search_place(search, centres[index]);
    }
    start_from(&state, centres);
    uint64_t least = UINT64_MAX;
    for (;;) {
        descend(&state);
        if (state.best.error < least) {
            least = state.best.error;
            memcpy(centres, state.best.centres, count * sizeof *centres);
        }
        if (!has_work(&state)) {
            return;
        }
        shake(&state, centres);
    }
}
