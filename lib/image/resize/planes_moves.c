/* Rounding the grey to 4 bits is most of SHQ's error, and no one texel can mend that: each is
 * already the best for the others. But a colour texel may grow lighter or darker together with the
 * nine greys over it, and some such shift brings those nearer to their levels. This tries a few for
 * each.
 */
#include "image/resize/planes_system.h"

#include <string.h>

enum {
    REACH = 2, /* of a colour texel, in greys; those this far away stay as they are */
    MOVED = 9,
    SHIFTS = 9,
    LEAST_SIDE = 8 /* below it, a grey would be its own neighbour */
};

static const float shifts[SHIFTS] = {-14, -10, -7, -3.5F, 0, 3.5F, 7, 10, 14};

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

/* The changes that each shift leads to. Shifts are the inner index, to be worked on side by side.
 */
typedef struct moves {
    float colours[QUAD_ALPHA][SHIFTS];
    float greys[MOVED][SHIFTS];
    float errors[SHIFTS];
} moves_t;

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
    const quad_t lack = quad_add(system->grey.sums[at], -attempt->colour_gain,
                                 equations_product(&system->between, attempt->colour, x, y));
    site->greys[own] = at;
    site->overlaps[own] = overlap;
    site->lacks[own] =
        quad_sum(lack) -
        3 * attempt->grey_gain * equations_grey_product(&system->grey, attempt->grey, x, y);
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
                         quad_all(attempt->grey[(size_t)grey_y * grey->across.texels + grey_x]));
            if (across * across < REACH * REACH && down * down < REACH * REACH) {
                add_grey(attempt, grey_x, grey_y, overlap, &site);
            }
        }
    }
    return site;
}

/* What each move's greys show at one of them. */
static inline void couple(const site_t *site, const moves_t *moves, size_t grey,
                          float sums[SHIFTS]) {
    for (size_t n = 0; n < SHIFTS; n++) {
        sums[n] = 0;
        for (size_t i = 0; i < MOVED; i++) { /* those past the count are 0 */
            sums[n] += site->weights[grey][i] * moves->greys[i][n];
        }
    }
}

static inline float grey_lack(const planes_attempt_t *attempt, const site_t *site,
                              const moves_t *moves, size_t grey, size_t n) {
    return site->lacks[grey] -
           attempt->colour_gain * site->overlaps[grey] *
               (moves->colours[0][n] + moves->colours[1][n] + moves->colours[2][n]);
}

static void round_greys(const planes_attempt_t *attempt, const site_t *site,
                        moves_t *restrict moves) {
    const float scale = 1 / (3 * attempt->grey_gain);
    for (size_t i = 0; i < site->count; i++) {
        const float now = attempt->grey[site->greys[i]], step = 1 / site->weights[i][i];
        float coupled[SHIFTS];
        couple(site, moves, i, coupled);
        for (size_t n = 0; n < SHIFTS; n++) {
            const float lack = scale * grey_lack(attempt, site, moves, i, n) - coupled[n];
            moves->greys[i][n] =
                planes_snap(now + moves->greys[i][n] + lack * step, attempt->grey_bits) - now;
        }
    }
}

static void round_colours(const planes_attempt_t *attempt, const site_t *site,
                          moves_t *restrict moves) {
    const float step = 1 / (attempt->colour_gain * site->colour_weight);
    float taken[SHIFTS] = {0};
    for (size_t i = 0; i < site->count; i++) {
        for (size_t n = 0; n < SHIFTS; n++) {
            taken[n] += attempt->grey_gain * site->overlaps[i] * moves->greys[i][n];
        }
    }
    for (size_t c = 0; c < QUAD_ALPHA; c++) {
        const float now = attempt->colour[site->colour_at].lanes[c];
        for (size_t n = 0; n < SHIFTS; n++) {
            const float change = (site->colour_lack.lanes[c] - taken[n]) * step;
            moves->colours[c][n] = planes_snap(now + change, PLANES_COLOUR_BITS) - now;
        }
    }
}

static void weigh_moves(const planes_attempt_t *attempt, const site_t *site,
                        moves_t *restrict moves) {
    for (size_t c = 0; c < QUAD_ALPHA; c++) {
        for (size_t n = 0; n < SHIFTS; n++) {
            const float shown = attempt->colour_gain * moves->colours[c][n];
            moves->errors[n] +=
                shown * (site->colour_weight * shown - 2 * site->colour_lack.lanes[c]);
        }
    }
    for (size_t i = 0; i < site->count; i++) {
        float coupled[SHIFTS];
        couple(site, moves, i, coupled);
        for (size_t n = 0; n < SHIFTS; n++) {
            moves->errors[n] +=
                attempt->grey_gain * moves->greys[i][n] *
                (3 * attempt->grey_gain * coupled[n] - 2 * grey_lack(attempt, site, moves, i, n));
        }
    }
}

static void move_site(const planes_attempt_t *attempt, const site_t *site) {
    moves_t moves = {0};
    for (size_t c = 0; c < QUAD_ALPHA; c++) {
        memcpy(moves.colours[c], shifts, sizeof shifts);
    }
    round_greys(attempt, site, &moves);
    round_colours(attempt, site, &moves);
    round_greys(attempt, site, &moves);
    weigh_moves(attempt, site, &moves);
    size_t best = 0;
    for (size_t n = 1; n < SHIFTS; n++) {
        best = moves.errors[n] < moves.errors[best] ? n : best;
    }
    if (moves.errors[best] >= 0) {
        return;
    }
    for (size_t c = 0; c < QUAD_ALPHA; c++) {
        attempt->colour[site->colour_at].lanes[c] += moves.colours[c][best];
    }
    for (size_t i = 0; i < site->count; i++) {
        attempt->grey[site->greys[i]] += moves.greys[i][best];
    }
}

void planes_move_together(const planes_attempt_t *attempt) {
    const planes_system_t *system = attempt->system;
    if (system->grey_start.width < LEAST_SIDE || system->grey_start.height < LEAST_SIDE) {
        return;
    }
    for (uint32_t y = 0; y < system->colour_start.height; y++) {
        for (uint32_t x = 0; x < system->colour_start.width; x++) {
            const site_t site = site_at(attempt, x, y);
            move_site(attempt, &site);
        }
    }
}
