/* Rounding the grey to 4 bits is most of SHQ's error, and no one texel can mend that: each is
 * already the best for the others. But a colour texel may grow lighter or darker together with the
 * nine greys over it, and some such shift brings those nearer to their levels. This tries a few for
 * each.
 */
#include "image/resize/planes_system.h"

enum {
    REACH = 2, /* of a colour texel, in greys; those this far away stay as they are */
    MOVED = 9,
    LEAST_SIDE = 8 /* below it, a grey would be its own neighbour */
};

static const float shifts[] = {-14, -10, -7, -3.5F, 0, 3.5F, 7, 10, 14};

/* One colour texel, and the greys that move with it. A "lack" is b - M x, over both planes. */
typedef struct site {
    size_t colour_at;
    float colour_weight;
    quad_t colour_lack;
    size_t count;
    size_t greys[MOVED];
    float overlaps[MOVED], lacks[MOVED];
    float weights[MOVED][MOVED];
} site_t;

typedef struct move {
    quad_t colour; /* changes */
    float greys[MOVED];
    float error;
} move_t;

/* The weight that a grey texel's stencil has for one texel. */
static float weight_for(const equations_t *equations, uint32_t x, uint32_t y, size_t texel) {
    const stencil_t *stencil = &equations->stencils[(size_t)y * equations->own.across.texels + x];
    size_t texels[STENCIL_WEIGHTS];
    equations_neighbours(equations, x, y, texels);
    float weight = 0;
    for (size_t i = 0; i < STENCIL_WEIGHTS; i++) {
        weight += texels[i] == texel ? stencil->weights[i] : 0;
    }
    return weight;
}

static void add_grey(const planes_attempt_t *attempt, uint32_t x, uint32_t y, float overlap,
                     site_t *site) {
    const planes_system_t *system = attempt->system;
    const size_t at = (size_t)y * system->grey_start.width + x, own = site->count++;
    quad_t lack = quad_add(system->grey.sums[at], -attempt->colour_gain,
                           equations_product(&system->between, attempt->colour, x, y));
    lack =
        quad_add(lack, -attempt->grey_gain, equations_product(&system->grey, attempt->grey, x, y));
    site->greys[own] = at;
    site->overlaps[own] = overlap;
    site->lacks[own] = quad_sum(lack);
    for (size_t i = 0; i <= own; i++) {
        site->weights[own][i] = site->weights[i][own] =
            weight_for(&system->grey, x, y, site->greys[i]);
    }
}

static site_t site_at(const planes_attempt_t *attempt, uint32_t x, uint32_t y) {
    const planes_system_t *system = attempt->system;
    const stretch_t *grey = &system->grey.own;
    const size_t at = (size_t)y * system->colour_start.width + x;
    site_t site = {at, system->colour.stencils[at].weights[STENCIL_CENTRE],
                   quad_add(system->colour.sums[at], -attempt->colour_gain,
                            equations_product(&system->colour, attempt->colour, x, y)),
                   .count = 0};
    for (int32_t down = -REACH; down <= REACH; down++) {
        for (int32_t across = -REACH; across <= REACH; across++) {
            const int32_t column = 2 * (int32_t)x + across, row = 2 * (int32_t)y + down;
            if (sampler_place(&grey->across, column) != column ||
                sampler_place(&grey->down, row) != row) {
                continue;
            }
            const uint32_t grey_x = sampler_texel(&grey->across, column),
                           grey_y = sampler_texel(&grey->down, row);
            const float overlap = weight_for(&system->between, grey_x, grey_y, at);
            site.colour_lack =
                quad_add(site.colour_lack, -attempt->grey_gain * overlap,
                         attempt->grey[(size_t)grey_y * grey->across.texels + grey_x]);
            if (across * across < REACH * REACH && down * down < REACH * REACH) {
                add_grey(attempt, grey_x, grey_y, overlap, &site);
            }
        }
    }
    return site;
}

static float coupled(const site_t *site, const move_t *move, size_t grey) {
    float sum = 0;
    for (size_t i = 0; i < MOVED; i++) { /* those past the count are 0 */
        sum += site->weights[grey][i] * move->greys[i];
    }
    return sum;
}

static float grey_lack(const planes_attempt_t *attempt, const site_t *site, const move_t *move,
                       size_t grey) {
    return site->lacks[grey] - attempt->colour_gain * site->overlaps[grey] * quad_sum(move->colour);
}

static void round_greys(const planes_attempt_t *attempt, const site_t *site, move_t *move) {
    for (size_t i = 0; i < site->count; i++) {
        const float lack =
            grey_lack(attempt, site, move, i) / (3 * attempt->grey_gain) - coupled(site, move, i);
        const float now = attempt->grey[site->greys[i]].lanes[0];
        move->greys[i] =
            planes_snap(now + move->greys[i] + lack / site->weights[i][i], attempt->grey_bits) -
            now;
    }
}

static void round_colour(const planes_attempt_t *attempt, const site_t *site, move_t *move) {
    float taken = 0;
    for (size_t i = 0; i < site->count; i++) {
        taken += attempt->grey_gain * site->overlaps[i] * move->greys[i];
    }
    for (size_t c = 0; c < QUAD_ALPHA; c++) {
        const float now = attempt->colour[site->colour_at].lanes[c];
        const float change =
            (site->colour_lack.lanes[c] - taken) / (attempt->colour_gain * site->colour_weight);
        move->colour.lanes[c] = planes_snap(now + change, PLANES_COLOUR_BITS) - now;
    }
}

static move_t try_shift(const planes_attempt_t *attempt, const site_t *site, float shift) {
    move_t move = {.colour = quad_all(shift)};
    round_greys(attempt, site, &move);
    round_colour(attempt, site, &move);
    round_greys(attempt, site, &move);
    const quad_t shown = quad_scale(attempt->colour_gain, move.colour);
    move.error =
        site->colour_weight * quad_dot(shown, shown) - 2 * quad_dot(shown, site->colour_lack);
    for (size_t i = 0; i < site->count; i++) {
        move.error += attempt->grey_gain * move.greys[i] *
                      (3 * attempt->grey_gain * coupled(site, &move, i) -
                       2 * grey_lack(attempt, site, &move, i));
    }
    return move;
}

void planes_move_together(const planes_attempt_t *attempt) {
    const planes_system_t *system = attempt->system;
    if (system->grey_start.width < LEAST_SIDE || system->grey_start.height < LEAST_SIDE) {
        return;
    }
    for (uint32_t y = 0; y < system->colour_start.height; y++) {
        for (uint32_t x = 0; x < system->colour_start.width; x++) {
            const site_t site = site_at(attempt, x, y);
            move_t best = {.error = 0};
            for (size_t i = 0; i < COUNT_OF(shifts); i++) {
                const move_t move = try_shift(attempt, &site, shifts[i]);
                best = move.error < best.error ? move : best;
            }
            best.colour.lanes[QUAD_ALPHA] = 0;
            attempt->colour[site.colour_at] =
                quad_add(attempt->colour[site.colour_at], 1, best.colour);
            for (size_t i = 0; i < site.count; i++) {
                attempt->grey[site.greys[i]] =
                    quad_add(attempt->grey[site.greys[i]], 1, quad_all(best.greys[i]));
            }
        }
    }
}
