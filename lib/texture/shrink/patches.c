#include "texture/shrink/patches.h"

#include "texture/shrink/nearest.h"

enum {
    AXES = PATCH_CELLS + 2,
    SPLIT_AXES = 5, /* the first few, which say the most */
    MOST_DEPTH = 8,
    BIN_PATCHES = 128,
    BIN_UNITS = 256, /* of the stream, for each bin */
    SAMPLES_PER_BIN = 16
};

typedef struct vector {
    int16_t axis[AXES];
} vector_t;

typedef struct split {
    uint8_t axis;
    int16_t limit;
} split_t;

struct patches {
    const tone_t *wanted;
    size_t count; /* of units */
    uint32_t cell;
    int32_t scale; /* of a cell's sum to its mean, in 256ths */
    uint32_t depth;
    split_t splits[1 << MOST_DEPTH]; /* node n has the children 2n and 2n + 1 */
    uint32_t added[1 << MOST_DEPTH]; /* to each bin */
    vectors_t vectors;
    uint16_t *starts;
};

/* The axes are at right angles and of about one length, so distance is that of the cells' colours.
 */
static inline vector_t describe(const patches_t *patches, const tone_t *tones) {
    int32_t cells[PATCH_CELLS];
    for (size_t i = 0; i < PATCH_CELLS; i++) {
        cells[i] = tones[(i + 1) * patches->cell].sums[0] - tones[i * patches->cell].sums[0];
    }
    const tone_t *end = &tones[(size_t)PATCH_CELLS * patches->cell];
    const int32_t outer = cells[0] + cells[5], middle = cells[1] + cells[4];
    const int32_t inner = cells[2] + cells[3];
    const int32_t outer_fall = cells[0] - cells[5], middle_fall = cells[1] - cells[4],
                  inner_fall = cells[2] - cells[3];
    const int32_t values[AXES] = {
        (outer + middle + inner) * 26,
        (end->sums[1] - tones->sums[1]) * 32,
        (end->sums[2] - tones->sums[2]) * 22,
        outer_fall * 36 + middle_fall * 26 + inner_fall * 10,
        (outer - inner) * 32,
        (outer_fall - middle_fall - inner_fall) * 26,
        (outer - 2 * middle + inner) * 18,
        outer_fall * 10 - middle_fall * 26 + inner_fall * 36,
    };
    vector_t vector;
    for (size_t i = 0; i < AXES; i++) {
        vector.axis[i] = (int16_t)(values[i] * patches->scale / (256 * 64));
    }
    return vector;
}

static inline uint32_t bin_of(const patches_t *patches, const vector_t *vector) {
    uint32_t node = 1;
    for (uint32_t level = 0; level < patches->depth; level++) {
        node = 2 * node + (vector->axis[patches->splits[node].axis] > patches->splits[node].limit);
    }
    return node - (1U << patches->depth);
}

/* Splits at the mean of the axis that varies most. */
static void grow(patches_t *patches, uint32_t node, vector_t *samples, size_t count) {
    if (node >> patches->depth != 0 || count == 0) {
        return;
    }
    split_t *split = &patches->splits[node];
    int64_t widest = -1;
    for (size_t axis = 0; axis < SPLIT_AXES; axis++) {
        int64_t sum = 0, squares = 0;
        for (size_t i = 0; i < count; i++) {
            sum += samples[i].axis[axis];
            squares += samples[i].axis[axis] * samples[i].axis[axis];
        }
        const int64_t spread = squares - sum * sum / (int64_t)count;
        if (spread > widest) {
            widest = spread;
            *split = (split_t){(uint8_t)axis, (int16_t)(sum / (int64_t)count)};
        }
    }
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        const vector_t sample = samples[i];
        if (sample.axis[split->axis] <= split->limit) {
            samples[i] = samples[below];
            samples[below++] = sample;
        }
    }
    grow(patches, 2 * node, samples, below);
    grow(patches, 2 * node + 1, samples + below, count - below);
}

patches_t *patches_create(arena_t *arena, const unit_stream_t *stream, const tone_t *wanted,
                          uint32_t cell, bool simd) {
    patches_t *patches = ARENA_NEW(arena, patches_t, 1);
    patches->wanted = wanted;
    patches->count = stream->count;
    patches->cell = cell;
    patches->scale = (int32_t)(256 / (cell * unit_texels(stream)));
    while (patches->depth < MOST_DEPTH && (size_t)BIN_UNITS << patches->depth < stream->count) {
        patches->depth++;
    }
    if (patches->depth > 0) {
        const size_t count = (size_t)SAMPLES_PER_BIN << patches->depth;
        const size_t starts = stream->count - (size_t)PATCH_CELLS * cell;
        vector_t *samples = ARENA_NEW(arena, vector_t, count);
        for (size_t i = 0; i < count; i++) {
            /* A prime stride, so that the samples do not line up in a few columns. */
            samples[i] = describe(patches, wanted + i * 40507 % starts);
        }
        grow(patches, 1, samples, count);
    }
    patches->vectors = vectors_create(arena, AXES, (uint32_t)BIN_PATCHES << patches->depth, simd);
    patches->starts = ARENA_NEW(arena, uint16_t, (size_t)BIN_PATCHES << patches->depth);
    return patches;
}

void patches_add(patches_t *patches, const tone_t *chosen, size_t at) {
    const vector_t vector = describe(patches, chosen + at);
    const uint32_t bin = bin_of(patches, &vector);
    const uint32_t place = bin * BIN_PATCHES + patches->added[bin]++ % BIN_PATCHES;
    vectors_set(&patches->vectors, place, vector.axis);
    patches->starts[place] = (uint16_t)at;
}

uint32_t patches_find(const patches_t *patches, size_t at, uint32_t most, uint32_t *starts) {
    if (at + (size_t)PATCH_CELLS * patches->cell > patches->count) {
        return 0;
    }
    const vector_t vector = describe(patches, patches->wanted + at);
    const uint32_t bin = bin_of(patches, &vector);
    const uint32_t held = patches->added[bin] < BIN_PATCHES ? patches->added[bin] : BIN_PATCHES;
    const uint32_t found =
        vectors_search(&patches->vectors, vector.axis, bin * BIN_PATCHES, held, most, starts);
    for (size_t i = 0; i < found; i++) {
        starts[i] = patches->starts[starts[i]];
    }
    return found;
}
