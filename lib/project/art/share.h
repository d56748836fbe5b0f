/* Sharing things out between files, when each album loads every file that has something of its own.
 * Few files load what is not needed, and many pay for a header, a palette and an upload each.
 */
#ifndef PROJECT_ART_SHARE_H
#define PROJECT_ART_SHARE_H

#include "project/art/art.h"

typedef struct load {
    uint64_t bytes;
    index_list_t albums; /* that need it, rising */
} load_t;

typedef LIST(index_list_t) share_list_t;

/* Gives the indices of each file's loads, rising. `file_cost` is the bytes that an album would as
 * soon load in vain as have one more file. */
share_list_t share_out(arena_t *arena, const load_t *loads, size_t count, size_t album_count,
                       uint64_t file_cost);

#endif
