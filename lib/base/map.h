/* A hash table from text to a number, usually an index into a list. It cannot be walked, so the
 * order of a hash never reaches an output.
 */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/arena.h"

/* Zeroed, it is empty. Keys are borrowed, and must outlive it. */
typedef struct map {
    struct map_slot *slots;
    struct map_entry *entries;
    size_t count, capacity;
} map_t;

bool map_find(const map_t *map, const char *key, size_t *value);

/* Stores `value` unless the key is there already. Returns what the key now has. */
size_t map_add(arena_t *arena, map_t *map, const char *key, size_t value);

/* Makes room for `count` keys in all, where that is known, which spares growing step by step. */
void map_reserve(arena_t *arena, map_t *map, size_t count);

size_t map_hash(const char *key);

#endif
