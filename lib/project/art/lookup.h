/* Finds indices by a hash. The caller compares the items themselves. */
#ifndef PROJECT_ART_LOOKUP_H
#define PROJECT_ART_LOOKUP_H

#include "base/arena.h"

/* Zeroed, it is empty. */
typedef struct lookup {
    struct lookup_slot *slots;
    size_t count, capacity;
} lookup_t;

void lookup_add(arena_t *arena, lookup_t *lookup, uint64_t hash, uint32_t index);

/* Gives each index that was added with the hash, in no fixed order. `*cursor` starts at 0. */
bool lookup_next(const lookup_t *lookup, uint64_t hash, size_t *cursor, uint32_t *index);

static inline uint64_t lookup_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

#endif
