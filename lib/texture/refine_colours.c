#include "texture/refine_colours.h"

#include "base/endian.h"
#include "texture/encoders/cmpr.h"

enum {
    PART_SIDE = 4,
    PART_ENTRIES = 4,
    ROUNDS = 3
};

typedef struct box {
    uint32_t left, top, right, bottom;
} box_t;

/* The equations for changes to the entries that a box of texels shares. */
typedef struct shared {
    uint32_t count;
    quad_t lacks[REFINE_MOST_ENTRIES];
    float weights[REFINE_MOST_ENTRIES][REFINE_MOST_ENTRIES];
} shared_t;

static void gather(const equations_t *equations, const uint16_t *choices, const quad_t *values,
                   box_t box, shared_t *shared) {
    const uint32_t width = equations->own.across.texels;
    for (uint32_t y = box.top; y < box.bottom; y++) {
        for (uint32_t x = box.left; x < box.right; x++) {
            const size_t at = (size_t)y * width + x;
            quad_t lack = equations->sums[at];
            size_t texels[STENCIL_WEIGHTS];
            equations_neighbours(equations, x, y, texels);
            for (size_t i = 0; i < STENCIL_WEIGHTS; i++) {
                const float weight = equations->stencils[at].weights[i];
                const uint32_t column = (uint32_t)texels[i] % width,
                               row = (uint32_t)texels[i] / width;
                lack = quad_add(lack, -weight, values[texels[i]]);
                if (column >= box.left && column < box.right && row >= box.top &&
                    row < box.bottom) {
                    shared->weights[choices[at]][choices[texels[i]]] += weight;
                }
            }
            shared->lacks[choices[at]] = quad_add(shared->lacks[choices[at]], 1, lack);
        }
    }
}

/* How the error changes if the entries go from `old` to `now`. */
static float change_in_error(const shared_t *shared, const rgba_t *old, const rgba_t *now) {
    quad_t moves[REFINE_MOST_ENTRIES];
    float change = 0;
    for (size_t i = 0; i < shared->count; i++) {
        moves[i] = quad_add(quad_of(now[i]), -1, quad_of(old[i]));
    }
    for (size_t i = 0; i < shared->count; i++) {
        quad_t pull = quad_scale(-2, shared->lacks[i]);
        for (size_t other = 0; other < shared->count; other++) {
            pull = quad_add(pull, shared->weights[i][other], moves[other]);
        }
        change += quad_dot(moves[i], pull);
    }
    return change;
}

static void show(const equations_t *equations, const uint16_t *choices, const rgba_t *entries,
                 box_t box, quad_t *values) {
    for (size_t y = box.top; y < box.bottom; y++) {
        for (size_t x = box.left; x < box.right; x++) {
            const size_t at = y * equations->own.across.texels + x;
            values[at] = quad_of(entries[choices[at]]);
        }
    }
}

void refine_palette(const equations_t *equations, const uint16_t *choices, colour_grid_t grid,
                    rgba_t *palette, uint32_t entries, quad_t *values) {
    const box_t all = {0, 0, equations->own.across.texels, equations->own.down.texels};
    shared_t shared = {.count = entries};
    gather(equations, choices, values, all, &shared);
    for (size_t step = 0; entries != 0 && step < (size_t)ROUNDS * entries; step++) {
        const size_t entry = step % entries;
        const rgba_t old = palette[entry];
        if (old.a == 0 || shared.weights[entry][entry] <= 0) {
            continue;
        }
        rgba_t best = quad_round(
            quad_add(quad_of(old), 1 / shared.weights[entry][entry], shared.lacks[entry]));
        best.a = old.a;
        palette[entry] = colour_snap(grid, best, 0);
        const quad_t move = quad_add(quad_of(palette[entry]), -1, quad_of(old));
        for (size_t i = 0; i < entries; i++) {
            shared.lacks[i] = quad_add(shared.lacks[i], -shared.weights[i][entry], move);
        }
    }
    show(equations, choices, palette, all, values);
}

/* One channel of an RGB565 colour, a level up or down; unchanged if there is none. */
static uint16_t stepped(uint16_t colour, size_t channel, int32_t step) {
    static const uint32_t shifts[] = {11, 5, 0};
    const int32_t top = channel == 1 ? 63 : 31, level = (colour >> shifts[channel] & top) + step;
    return level < 0 || level > top ? colour : (uint16_t)(colour + step * (1 << shifts[channel]));
}

void refine_endpoints(const equations_t *equations, const uint16_t *choices, uint32_t left,
                      uint32_t top, uint8_t *part, quad_t *values) {
    const uint32_t width = equations->own.across.texels, height = equations->own.down.texels;
    const box_t box = {left, top, left + PART_SIDE < width ? left + PART_SIDE : width,
                       top + PART_SIDE < height ? top + PART_SIDE : height};
    shared_t shared = {.count = PART_ENTRIES};
    gather(equations, choices, values, box, &shared);
    uint16_t first = load_be16(part), second = load_be16(part + 2);
    rgba_t old[PART_ENTRIES], now[PART_ENTRIES];
    cmpr_palette(first, second, old);
    float least = 0;
    for (size_t channel = 0; channel < 3; channel++) {
        const uint16_t first_before = first, second_before = second;
        for (int32_t steps = 0; steps < 9; steps++) {
            const uint16_t a = stepped(first_before, channel, steps % 3 - 1);
            const uint16_t b = stepped(second_before, channel, steps / 3 - 1);
            cmpr_palette(a, b, now);
            const float change = change_in_error(&shared, old, now);
            /* The endpoints' order says what the selectors mean. */
            if (change < least && (a > b) == (first > second)) {
                least = change;
                first = a;
                second = b;
            }
        }
    }
    store_be16(part, first);
    store_be16(part + 2, second);
    cmpr_palette(first, second, now);
    show(equations, choices, now, box, values);
}
