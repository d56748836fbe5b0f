#include "project/art/lookup.h"

struct lookup_slot {
    uint32_t key; /* 0 if the slot is free */
    uint32_t index;
};

static uint32_t key_of(uint64_t hash) {
    const uint32_t key = (uint32_t)(lookup_mix(hash, 1) >> 32);
    return key != 0 ? key : 1;
}

static void place(lookup_t *lookup, struct lookup_slot slot) {
    size_t at = slot.key & (lookup->capacity - 1);
    while (lookup->slots[at].key != 0) {
        at = (at + 1) & (lookup->capacity - 1);
    }
    lookup->slots[at] = slot;
}

void lookup_add(arena_t *arena, lookup_t *lookup, uint64_t hash, uint32_t index) {
    if (lookup->count * 2 >= lookup->capacity) {
        const lookup_t old = *lookup;
        lookup->capacity = old.capacity != 0 ? old.capacity * 4 : 64;
        lookup->slots = ARENA_NEW(arena, struct lookup_slot, lookup->capacity);
        for (size_t i = 0; i < old.capacity; i++) {
            if (old.slots[i].key != 0) {
                place(lookup, old.slots[i]);
            }
        }
    }
    place(lookup, (struct lookup_slot){key_of(hash), index});
    lookup->count++;
}

bool lookup_next(const lookup_t *lookup, uint64_t hash, size_t *cursor, uint32_t *index) {
    const uint32_t key = key_of(hash);
    while (lookup->capacity != 0) {
        const struct lookup_slot slot = lookup->slots[(key + (*cursor)++) & (lookup->capacity - 1)];
        if (slot.key == 0) {
            break;
        }
        if (slot.key == key) {
            *index = slot.index;
            return true;
        }
    }
    return false;
}
