#include "image/resize/equations.h"

#include "base/parallel.h"

enum {
    BAND_COST = 8192 /* less is not worth waking a thread for */
};

typedef struct bands {
    void (*work)(void *context, uint32_t y);
    void *context;
    uint32_t first, end, rows_each;
} bands_t;

static void work_on_band(void *context, size_t band, arena_t *scratch) {
    (void)scratch;
    const bands_t *bands = context;
    uint32_t y = bands->first + 2 * (uint32_t)band * bands->rows_each;
    for (uint32_t i = 0; i < bands->rows_each && y < bands->end; i++, y += 2) {
        bands->work(bands->context, y);
    }
}

void each_texel_row(job_t *job, uint32_t rows, size_t cost, void (*work)(void *context, uint32_t y),
                    void *context) {
    /* Even rows, then odd. An odd count leaves the last touching the first, so it waits. */
    bands_t bands = {work, context, 0, rows - rows % 2, (uint32_t)(BAND_COST / cost + 1)};
    const size_t count = (rows / 2 + bands.rows_each - 1) / bands.rows_each;
    for (; bands.first < 2 && count != 0; bands.first++) {
        if (count == 1) {
            work_on_band(&bands, 0, NULL);
        } else {
            parallel_for(job, count, work_on_band, &bands);
        }
    }
    if (rows % 2 != 0) {
        work(context, rows - 1);
    }
}

typedef struct building {
    const equations_t *equations;
    const image_t *picture;
    bool by_alpha;
} building_t;

static inline quad_t weights_at(const stretch_t *stretch, uint32_t x, uint32_t y) {
    uint32_t whole[4];
    sampler_weights(stretch->filter, stretch->across.taps[x].fraction,
                    stretch->down.taps[y].fraction, whole);
    const quad_t weights = {{(float)(int32_t)whole[0], (float)(int32_t)whole[1],
                             (float)(int32_t)whole[2], (float)(int32_t)whole[3]}};
    return quad_scale(1.0F / (float)(1 << sampler_weight_bits(stretch->filter)), weights);
}

/* The pixels of one cell, and what they bring to two of its texels: the top or the bottom pair. */
typedef struct share {
    uint32_t left, right, top, bottom;
    uint32_t pair;
    quad_t overlaps[2]; /* with the four texels of the other texture's cell */
    quad_t sums[2];
} share_t;

static void weigh_cell(const building_t *building, share_t *share) {
    const equations_t *equations = building->equations;
    const bool is_alone = equations->own.across.taps == equations->other.across.taps;
    quad_t overlaps[2] = {{{0}}}, sums[2] = {{{0}}};
    for (uint32_t y = share->top; y < share->bottom; y++) {
        const rgba_t *row = image_row(building->picture, y);
        for (uint32_t x = share->left; x < share->right; x++) {
            const quad_t own = weights_at(&equations->own, x, y);
            const quad_t other = is_alone ? own : weights_at(&equations->other, x, y);
            const float importance = building->by_alpha ? (float)row[x].a / 255 : 1;
            for (size_t i = 0; i < 2; i++) {
                const float weight = importance * own.lanes[2 * (size_t)share->pair + i];
                overlaps[i] = quad_add(overlaps[i], weight, other);
                sums[i] = quad_add(sums[i], weight, quad_of(row[x]));
            }
        }
    }
    for (size_t i = 0; i < 2; i++) {
        share->overlaps[i] = overlaps[i];
        share->sums[i] = sums[i];
    }
}

/* The first of the three places of `other` that a place of `own` touches. */
static int32_t stencil_first(const sampler_axis_t *other, int32_t place) {
    return (int32_t)((uint32_t)(place - 1 + (2 << other->shift)) >> other->shift) - 2;
}

static const reach_t *reaches_of(arena_t *arena, const sampler_axis_t *own,
                                 const sampler_axis_t *other, uint32_t stride) {
    reach_t *reaches = ARENA_NEW(arena, reach_t, own->texels);
    for (uint32_t place = 0; place < own->texels; place++) {
        const int32_t first = stencil_first(other, (int32_t)place);
        for (int32_t i = 0; i < STENCIL_SIDE; i++) {
            reaches[place].at[i] = stride * sampler_texel(other, first + i);
        }
    }
    return reaches;
}

/* Which of a stencil's three columns or rows a texel of the other texture's cell is. */
static int32_t slot_of(const sampler_axis_t *other, int32_t own_place, int32_t other_place) {
    const int32_t slot = sampler_place(other, other_place) - stencil_first(other, own_place);
    return other->texels == 1 ? STENCIL_SIDE / 2 : slot;
}

static void add_share(const equations_t *equations, const share_t *share) {
    const stretch_t *own = &equations->own, *other = &equations->other;
    const int32_t y =
        sampler_place(&own->down, own->down.taps[share->top].cell + (int32_t)share->pair);
    for (int32_t i = 0; i < 2; i++) {
        const int32_t x = sampler_place(&own->across, own->across.taps[share->left].cell + i);
        const size_t at = (size_t)sampler_texel(&own->down, y) * own->across.texels +
                          sampler_texel(&own->across, x);
        equations->sums[at] = quad_add(equations->sums[at], 1, share->sums[i]);
        for (int32_t corner = 0; corner < 4; corner++) {
            const int32_t column =
                slot_of(&other->across, x, other->across.taps[share->left].cell + corner % 2);
            const int32_t row =
                slot_of(&other->down, y, other->down.taps[share->top].cell + corner / 2);
            equations->stencils[at].weights[row * STENCIL_SIDE + column] +=
                share->overlaps[i].lanes[corner];
        }
    }
}

/* The first pixel that is not before the cell. */
static uint32_t cell_start(const sampler_axis_t *axis, int32_t cell) {
    uint32_t low = 0, high = axis->pixels;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (axis->taps[middle].cell < cell) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void add_cells(const building_t *building, int32_t cell_row, uint32_t pair) {
    const stretch_t *own = &building->equations->own;
    share_t share = {.top = cell_start(&own->down, cell_row),
                     .bottom = cell_start(&own->down, cell_row + 1),
                     .pair = pair};
    for (; share.left < own->across.pixels && share.top < share.bottom; share.left = share.right) {
        while (share.right < own->across.pixels &&
               own->across.taps[share.right].cell == own->across.taps[share.left].cell) {
            share.right++;
        }
        weigh_cell(building, &share);
        add_share(building->equations, &share);
    }
}

/* A row of texels gathers from the cells above and below it, so rows can be built apart. */
static void build_row(void *context, uint32_t y) {
    const building_t *building = context;
    const sampler_axis_t *down = &building->equations->own.down;
    add_cells(building, (int32_t)y - 1, 1);
    add_cells(building, (int32_t)y, 0);
    if (sampler_texel(down, -1) == y) {
        add_cells(building, -1, 0);
    }
    if (sampler_texel(down, (int32_t)down->texels) == y) {
        add_cells(building, (int32_t)down->texels - 1, 1);
    }
}

static equations_t build(job_t *job, const image_t *picture, const stretch_t *own,
                         const stretch_t *other, bool by_alpha) {
    const size_t count = (size_t)own->across.texels * own->down.texels;
    const equations_t equations = {
        .own = *own,
        .other = *other,
        .stencils = ARENA_NEW(&job->arena, stencil_t, count),
        .sums = ARENA_NEW(&job->arena, quad_t, count),
        .columns = reaches_of(&job->arena, &own->across, &other->across, 1),
        .rows = reaches_of(&job->arena, &own->down, &other->down, other->across.texels),
    };
    building_t building = {&equations, picture, by_alpha};
    each_texel_row(job, own->down.texels, 2 * image_area(picture) / own->down.texels + 1, build_row,
                   &building);
    return equations;
}

equations_t equations_of(job_t *job, const image_t *picture, const stretch_t *stretch,
                         bool by_alpha) {
    stretch_t alone = *stretch;
    alone.across.shift = alone.down.shift = 0; /* against itself; the taps keep the true shift */
    return build(job, picture, &alone, &alone, by_alpha);
}

equations_t equations_between(job_t *job, const image_t *picture, const stretch_t *own,
                              const stretch_t *other) {
    return build(job, picture, own, other, false);
}
