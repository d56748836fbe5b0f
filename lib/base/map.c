#include "base/map.h"

#include <string.h>

#include "base/os/memory.h"

struct map_entry {
    const char *key;
    size_t value;
};

/* With the hash at hand, a search reads no key but the one that it finds, and growing reads none.
 */
struct map_slot {
    uint32_t hash;
    uint32_t entry; /* from 1; 0 in a free slot */
};

/* FNV-1a, folded so that its better high bits reach the mask. */
size_t map_hash(const char *key) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (const uint8_t *at = (const uint8_t *)key; *at != 0; at++) {
        hash = (hash ^ *at) * 0x100000001B3U;
    }
    return (size_t)(hash ^ hash >> 32);
}

static struct map_slot *slot_for(const map_t *map, const char *key, uint32_t hash) {
    for (size_t index = hash;; index++) {
        struct map_slot *slot = &map->slots[index & (map->capacity - 1)];
        if (slot->entry == 0) {
            return slot;
        }
        const char *found = slot->hash == hash ? map->entries[slot->entry - 1].key : NULL;
        if (found != NULL && (found == key || strcmp(found, key) == 0)) {
            return slot;
        }
    }
}

void map_reserve(arena_t *arena, map_t *map, size_t count) {
    if (count <= map->capacity / 2) {
        return;
    }
    if (count > INT32_MAX / 2) {
        arena_exhausted(arena);
    }
    map_t larger = {.count = map->count, .capacity = 16};
    while (larger.capacity / 2 < count) {
        larger.capacity *= 2;
    }
    larger.entries = ARENA_NEW(arena, struct map_entry, larger.capacity / 2);
    larger.slots = ARENA_NEW(arena, struct map_slot, larger.capacity);
    os_expect_writes(larger.slots, larger.capacity * sizeof *larger.slots);
    if (map->count != 0) {
        memcpy(larger.entries, map->entries, map->count * sizeof *map->entries);
    }
    for (size_t i = 0; i < map->capacity; i++) {
        const struct map_slot slot = map->slots[i];
        if (slot.entry != 0) {
            *slot_for(&larger, map->entries[slot.entry - 1].key, slot.hash) = slot;
        }
    }
    *map = larger;
}

bool map_find(const map_t *map, const char *key, size_t *value) {
    const uint32_t entry = map->count != 0 ? slot_for(map, key, (uint32_t)map_hash(key))->entry : 0;
    if (entry != 0) {
        *value = map->entries[entry - 1].value;
    }
    return entry != 0;
}

size_t map_add(arena_t *arena, map_t *map, const char *key, size_t value) {
    map_reserve(arena, map, map->count + 1);
    const uint32_t hash = (uint32_t)map_hash(key);
    struct map_slot *slot = slot_for(map, key, hash);
    if (slot->entry == 0) {
        map->entries[map->count++] = (struct map_entry){key, value};
        *slot = (struct map_slot){hash, (uint32_t)map->count};
    }
    return map->entries[slot->entry - 1].value;
}
