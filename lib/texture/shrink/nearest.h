/* A list of short vectors, and a quick search for those near another. Internal to shrinking.
 *
 * The search exists in plain C, which compilers vectorise, and in AVX2. Both are exact.
 */
#ifndef TEXTURE_SHRINK_NEAREST_H
#define TEXTURE_SHRINK_NEAREST_H

#include "base/arena.h"

enum {
    NEAREST_LANES = 8,
    NEAREST_MOST_AXES = 20,
    NEAREST_PLACE_BITS = 11,
    NEAREST_MOST_SEARCHED = 1 << NEAREST_PLACE_BITS
};

typedef struct vectors {
    uint32_t pairs; /* of axes */
    bool simd;
    int16_t *values; /* by group of NEAREST_LANES vectors, then pair, then vector */
    int32_t *norms;
} vectors_t;

/* `capacity` empty places. `axes` is even, and no value will pass 2,047 either way. */
vectors_t vectors_create(arena_t *arena, uint32_t axes, uint32_t capacity, bool simd);

void vectors_set(vectors_t *vectors, uint32_t place, const int16_t *vector);
void vectors_clear(vectors_t *vectors, uint32_t place);

/* Searches `count` places from `first`, a multiple of NEAREST_LANES, and on to the next multiple.
 * Each lane of places offers its nearest vector. Writes the places of the best `most` of those,
 * nearest first, and returns how many there were. */
uint32_t vectors_search(const vectors_t *vectors, const int16_t *query, uint32_t first,
                        uint32_t count, uint32_t most, uint32_t *places);

#endif
