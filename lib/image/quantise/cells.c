#include "image/quantise/cells.h"

#include <string.h>

enum {
    FINEST_SHIFT = 2, /* cells of one level */
    FEWEST_CELLS = 32 /* what the coarsest lattice may leave */
};

typedef struct cell {
    uint64_t key;
    moment_t moment;
} cell_t;

typedef struct lattice {
    cell_t *cells; /* in order of first use */
    uint32_t count;
    uint32_t limit;
    uint32_t *slots; /* open addressing: a cell's index plus 1 */
    uint32_t slot_bits;
    uint32_t doublings;
    uint64_t mask; /* of the bits of a key that name its cell */
} lattice_t;

static uint64_t key_of(position_t position) {
    uint64_t key = 0;
    for (int axis = 0; axis < POSITION_AXES; axis++) {
        key |= (uint64_t)(uint16_t)position.axis[axis] << (16 * axis);
    }
    return key;
}

/* Blue and alpha double first and green last, since green is the finest on any grid. */
static uint64_t mask_after(uint32_t doublings) {
    static const uint32_t lead[POSITION_AXES] = {1, 0, 2, 2};
    position_t mask;
    for (int axis = 0; axis < POSITION_AXES; axis++) {
        mask.axis[axis] = (int16_t) - (1 << (FINEST_SHIFT + (doublings + lead[axis]) / 3));
    }
    return key_of(mask);
}

/* `most` bounds how many positions will be added. */
static lattice_t lattice_create(arena_t *arena, uint32_t limit, uint64_t most) {
    lattice_t lattice = {.limit = limit > FEWEST_CELLS ? limit : FEWEST_CELLS,
                         .mask = mask_after(0)};
    const size_t room = (size_t)(most < lattice.limit ? most : lattice.limit) + 1;
    while (((size_t)1 << lattice.slot_bits) < 4 * room) {
        lattice.slot_bits++;
    }
    lattice.cells = ARENA_NEW(arena, cell_t, room);
    lattice.slots = ARENA_NEW(arena, uint32_t, (size_t)1 << lattice.slot_bits);
    return lattice;
}

static inline moment_t *lattice_find(lattice_t *lattice, uint64_t key) {
    key &= lattice->mask;
    const size_t last = ((size_t)1 << lattice->slot_bits) - 1;
    size_t slot = (size_t)((key * UINT64_C(0x9E3779B97F4A7C15)) >> (64 - lattice->slot_bits));
    for (; lattice->slots[slot]; slot = (slot + 1) & last) {
        cell_t *cell = &lattice->cells[lattice->slots[slot] - 1];
        if (cell->key == key) {
            return &cell->moment;
        }
    }
    cell_t *cell = &lattice->cells[lattice->count++];
    *cell = (cell_t){.key = key};
    lattice->slots[slot] = lattice->count;
    return &cell->moment;
}

/* Works in place: a cell can only move to an earlier index. */
static void lattice_double(lattice_t *lattice) {
    const uint32_t count = lattice->count;
    lattice->mask = mask_after(++lattice->doublings);
    lattice->count = 0;
    memset(lattice->slots, 0, sizeof *lattice->slots << lattice->slot_bits);
    for (uint32_t index = 0; index < count; index++) {
        const cell_t old = lattice->cells[index];
        moment_t *moment = lattice_find(lattice, old.key);
        for (int axis = 0; axis < POSITION_AXES; axis++) {
            moment->sums[axis] += old.moment.sums[axis];
        }
        moment->weight += old.moment.weight;
    }
}

static inline void lattice_add(lattice_t *lattice, position_t position, uint32_t weight) {
    moment_add(lattice_find(lattice, key_of(position)), position, weight);
    while (lattice->count > lattice->limit) {
        lattice_double(lattice);
    }
}

static points_t lattice_points(arena_t *arena, const lattice_t *lattice) {
    points_t points = points_create(arena, lattice->count);
    for (uint32_t index = 0; index < lattice->count; index++) {
        const moment_t *moment = &lattice->cells[index].moment;
        points_add(&points, moment_mean(moment),
                   moment->weight < UINT32_MAX ? (uint32_t)moment->weight : UINT32_MAX);
    }
    return points;
}

static void survey_picture(survey_t *survey, lattice_t *lattice, const image_t *picture,
                           const quantise_options_t *options) {
    const bool grey = colour_grid_info(options->grid)->grey;
    const size_t count = image_area(picture);
    for (size_t at = 0; at < count; at++) {
        rgba_t texel = picture->pixels[at];
        if (grey || texel.a != 255) {
            texel = colour_target(options->grid, texel, options->alpha_threshold);
        }
        if (texel.a == 0) {
            survey->has_transparent = true;
            continue;
        }
        position_t position = position_of(texel);
        if (texel.a == 255) {
            position.axis[POSITION_ALPHA] = POSITION_OPAQUE;
            survey->has_opaque = true;
        }
        lattice_add(lattice, position, 1);
    }
}

survey_t survey_pictures(arena_t *arena, const image_t *pictures, size_t picture_count,
                         const quantise_options_t *options, uint32_t limit) {
    uint64_t texels = 0;
    for (size_t index = 0; index < picture_count; index++) {
        texels += image_area(&pictures[index]);
    }
    survey_t survey = {0};
    lattice_t lattice = lattice_create(arena, limit, texels);
    for (size_t index = 0; index < picture_count; index++) {
        survey_picture(&survey, &lattice, &pictures[index], options);
    }
    survey.points = lattice_points(arena, &lattice);
    return survey;
}

points_t points_merge(arena_t *arena, const points_t *sets, size_t set_count, uint32_t limit) {
    if (set_count == 1 && sets[0].count <= limit) {
        return sets[0];
    }
    uint64_t total = 0;
    for (size_t set = 0; set < set_count; set++) {
        total += sets[set].count;
    }
    lattice_t lattice = lattice_create(arena, limit, total);
    for (size_t set = 0; set < set_count; set++) {
        for (size_t at = 0; at < sets[set].count; at++) {
            lattice_add(&lattice, points_get(&sets[set], at), sets[set].weights[at]);
        }
    }
    return lattice_points(arena, &lattice);
}
