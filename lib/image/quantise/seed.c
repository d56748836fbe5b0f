/* First centres: keep halving whichever box of points gains most by it, across its widest axis.
 * Gains are measured between centres as the grid will place them, so that a crowded colour does
 * not draw more entries than the console can tell apart.
 */
#include "image/quantise/search.h"

/* A split that gains nothing on the grid may lead to one that does, so its gain off the grid
 * counts too, divided by this. */
enum {
    OFF_GRID_DISCOUNT = 16
};

typedef struct sample {
    position_t position;
    uint32_t weight;
} sample_t;

typedef struct box {
    uint32_t begin, middle, end; /* its samples, already sorted into the two halves */
    position_t centre;
} box_t;

static int widest_axis(const sample_t *samples, uint32_t count, position_t mean) {
    uint64_t spreads[POSITION_AXES] = {0};
    for (uint32_t at = 0; at < count; at++) {
        for (int axis = 0; axis < POSITION_AXES; axis++) {
            const int64_t offset = samples[at].position.axis[axis] - mean.axis[axis];
            spreads[axis] += (uint64_t)(offset * offset) * samples[at].weight;
        }
    }
    int widest = 0;
    for (int axis = 1; axis < POSITION_AXES; axis++) {
        widest = spreads[axis] > spreads[widest] ? axis : widest;
    }
    return widest;
}

static moment_t moment_of(const sample_t *samples, uint32_t count) {
    moment_t moment = {0};
    for (uint32_t at = 0; at < count; at++) {
        moment_add(&moment, samples[at].position, samples[at].weight);
    }
    return moment;
}

/* Moves the samples that lie at or below their mean to the front, and returns how many they are. */
static uint32_t partition(sample_t *samples, uint32_t count, int axis, const moment_t *moment) {
    uint32_t below = 0;
    for (uint32_t at = 0; at < count; at++) {
        const sample_t sample = samples[at];
        samples[at] = samples[below];
        samples[below] = sample;
        below += (uint16_t)sample.position.axis[axis] * moment->weight <= moment->sums[axis];
    }
    return below;
}

static uint64_t gain_of_half(const search_t *search, const sample_t *samples, uint32_t count,
                             position_t old_mean, position_t old_centre) {
    const moment_t moment = moment_of(samples, count);
    const position_t mean = moment_mean(&moment);
    const int32_t on_grid =
        position_distance(mean, old_centre) - position_distance(mean, search_place(search, mean));
    const int32_t off_grid = position_distance(mean, old_mean) / OFF_GRID_DISCOUNT;
    return moment.weight * (uint64_t)((on_grid > 0 ? on_grid : 0) + off_grid + 1);
}

/* Completes a box whose range is set. Returns what splitting it would gain, or 0 if it is a point.
 */
static uint64_t prepare(const search_t *search, sample_t *all, box_t *box) {
    sample_t *samples = all + box->begin;
    const uint32_t count = box->end - box->begin;
    const moment_t moment = moment_of(samples, count);
    const position_t mean = moment_mean(&moment);
    const int axis = widest_axis(samples, count, mean);
    const uint32_t below = partition(samples, count, axis, &moment);
    box->centre = search_place(search, mean);
    box->middle = box->begin + below;
    if (below == count) {
        return 0;
    }
    return gain_of_half(search, samples, below, mean, box->centre) +
           gain_of_half(search, samples + below, count - below, mean, box->centre);
}

uint32_t search_seed(arena_t *scratch, const search_t *search, const points_t *points,
                     position_t *centres, uint32_t limit) {
    sample_t *samples = ARENA_NEW(scratch, sample_t, points->count);
    for (uint32_t at = 0; at < points->count; at++) {
        samples[at] = (sample_t){points_get(points, at), points->weights[at]};
    }
    box_t *boxes = ARENA_NEW(scratch, box_t, limit);
    uint64_t *gains = ARENA_NEW(scratch, uint64_t, limit);
    boxes[0].end = points->count;
    gains[0] = prepare(search, samples, &boxes[0]);
    uint32_t count = 1;
    for (; count < limit; count++) {
        uint32_t best = 0;
        uint64_t best_gain = 0;
        for (uint32_t index = 0; index < count; index++) {
            if (gains[index] > best_gain) {
                best = index;
                best_gain = gains[index];
            }
        }
        if (best_gain == 0) {
            break;
        }
        boxes[count] = (box_t){.begin = boxes[best].middle, .end = boxes[best].end};
        boxes[best].end = boxes[best].middle;
        gains[best] = prepare(search, samples, &boxes[best]);
        gains[count] = prepare(search, samples, &boxes[count]);
    }
    for (uint32_t index = 0; index < count; index++) {
        centres[index] = boxes[index].centre;
    }
    return count;
}
