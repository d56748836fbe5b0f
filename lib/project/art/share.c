#include "project/art/share.h"

#include <stdlib.h>
#include <string.h>

#include "project/art/lookup.h"

enum {
    MOST_RECENT = 32 /* of an album's files, that a load may join */
};

/* The loads that the same albums need. */
typedef struct lot {
    load_t load;
    uint32_t index, file;
} lot_t;

typedef struct lot_list {
    lot_t *items; /* with room for a lot for each load */
    size_t count;
} lot_list_t;

typedef struct file {
    uint64_t bytes, album_count;
    uint64_t shared; /* albums, with the lot in hand */
} file_t;

typedef struct sharer {
    arena_t *arena;
    uint64_t file_cost;
    file_t *files; /* with room for one for each lot */
    uint32_t file_count;
    index_list_t *files_of; /* by album */
    index_list_t near;      /* the files that share an album with the lot in hand */
} sharer_t;

static uint32_t lot_for(arena_t *arena, lookup_t *known, lot_list_t *lots, const load_t *load) {
    const index_list_t *albums = &load->albums;
    uint64_t hash = 0;
    for (size_t i = 0; i < albums->count; i++) {
        hash = lookup_mix(hash, albums->items[i] + 1);
    }
    size_t cursor = 0;
    uint32_t index = 0;
    while (lookup_next(known, hash, &cursor, &index)) {
        const index_list_t *others = &lots->items[index].load.albums;
        if (others->count == albums->count &&
            memcmp(others->items, albums->items, albums->count * sizeof(uint32_t)) == 0) {
            return index;
        }
    }
    index = (uint32_t)lots->count;
    lookup_add(arena, known, hash, index);
    lots->items[lots->count++] = (lot_t){.load.albums = *albums, .index = index};
    return index;
}

static int compare_most_needed_first(const void *a, const void *b) {
    const lot_t *first = a;
    const lot_t *second = b;
    if (first->load.albums.count != second->load.albums.count) {
        return first->load.albums.count > second->load.albums.count ? -1 : 1;
    }
    return first->index < second->index ? -1 : 1;
}

static size_t first_recent(const index_list_t *files) {
    return files->count > MOST_RECENT ? files->count - MOST_RECENT : 0;
}

static uint32_t best_file(sharer_t *sharer, const load_t *load) {
    sharer->near.count = 0;
    for (size_t i = 0; i < load->albums.count; i++) {
        const index_list_t *files = &sharer->files_of[load->albums.items[i]];
        for (size_t j = first_recent(files); j < files->count; j++) {
            if (sharer->files[files->items[j]].shared++ == 0) {
                *LIST_PUSH(sharer->arena, &sharer->near) = files->items[j];
            }
        }
    }
    uint32_t best = KILN_NO_INDEX;
    uint64_t best_gain = 0;
    for (size_t i = 0; i < sharer->near.count; i++) {
        file_t *file = &sharer->files[sharer->near.items[i]];
        const uint64_t saved = sharer->file_cost * file->shared;
        const uint64_t wasted = load->bytes * (file->album_count - file->shared) +
                                file->bytes * (load->albums.count - file->shared);
        if (saved > wasted + best_gain) {
            best = sharer->near.items[i];
            best_gain = saved - wasted;
        }
        file->shared = 0;
    }
    return best;
}

static uint32_t place(sharer_t *sharer, const load_t *load) {
    uint32_t index = best_file(sharer, load);
    if (index == KILN_NO_INDEX) {
        index = sharer->file_count++;
    }
    file_t *file = &sharer->files[index];
    file->bytes += load->bytes;
    for (size_t i = 0; i < load->albums.count; i++) {
        index_list_t *files = &sharer->files_of[load->albums.items[i]];
        size_t at = first_recent(files);
        while (at < files->count && files->items[at] != index) {
            at++;
        }
        if (at == files->count) {
            *LIST_PUSH(sharer->arena, files) = index;
            file->album_count++;
        }
    }
    return index;
}

share_list_t share_out(arena_t *arena, const load_t *loads, size_t count, size_t album_count,
                       uint64_t file_cost) {
    if (count == 0) {
        return (share_list_t){0};
    }
    lookup_t known = {0};
    lot_list_t lots = {ARENA_NEW(arena, lot_t, count), 0};
    uint32_t *lot_of = ARENA_NEW(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        lot_of[i] = lot_for(arena, &known, &lots, &loads[i]);
        lots.items[lot_of[i]].load.bytes += loads[i].bytes;
    }
    lot_t *sorted = arena_copy(arena, lots.items, lots.count * sizeof *sorted);
    qsort(sorted, lots.count, sizeof *sorted, compare_most_needed_first);
    sharer_t sharer = {.arena = arena,
                       .file_cost = file_cost,
                       .files = ARENA_NEW(arena, file_t, lots.count),
                       .files_of = ARENA_NEW(arena, index_list_t, album_count)};
    for (size_t i = 0; i < lots.count; i++) {
        lots.items[sorted[i].index].file = place(&sharer, &sorted[i].load);
    }
    share_list_t shares = {ARENA_NEW(arena, index_list_t, sharer.file_count), sharer.file_count,
                           sharer.file_count};
    for (size_t i = 0; i < count; i++) {
        *LIST_PUSH(arena, &shares.items[lots.items[lot_of[i]].file]) = (uint32_t)i;
    }
    return shares;
}
