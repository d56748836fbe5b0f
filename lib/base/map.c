#include "base/map.h"

#include "base/text.h"

struct map_slot {
    const char *key;
    size_t value;
};

/* FNV-1a, folded so that its better high bits reach the mask. */
size_t map_hash(const char *key) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (const uint8_t *at = (const uint8_t *)key; *at != 0; at++) {
        hash = (hash ^ *at) * 0x100000001B3U;
    }
    return (size_t)(hash ^ hash >> 32);
}

static struct map_slot *slot_for(const map_t *map, const char *key) {
    size_t index = map_hash(key) & (map->capacity - 1);
    while (map->slots[index].key != NULL && !text_equal(map->slots[index].key, key)) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->slots[index];
}

static void grow(arena_t *arena, map_t *map) {
    map_t larger = {.count = map->count, .capacity = map->capacity == 0 ? 16 : map->capacity * 2};
    larger.slots = ARENA_NEW(arena, struct map_slot, larger.capacity);
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].key != NULL) {
            *slot_for(&larger, map->slots[i].key) = map->slots[i];
        }
    }
    *map = larger;
}

bool map_find(const map_t *map, const char *key, size_t *value) {
    const struct map_slot *slot = map->count != 0 ? slot_for(map, key) : NULL;
    if (slot == NULL || slot->key == NULL) {
        return false;
    }
    *value = slot->value;
    return true;
}

size_t map_add(arena_t *arena, map_t *map, const char *key, size_t value) {
    if (map->count * 2 >= map->capacity) {
        grow(arena, map);
    }
    struct map_slot *slot = slot_for(map, key);
    if (slot->key == NULL) {
        *slot = (struct map_slot){key, value};
        map->count++;
    }
    return slot->value;
}
