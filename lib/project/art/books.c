/* Binds N64 pages into textures: those of one format and width that the same albums load. */
#include <stdlib.h>

#include "project/art/gallery.h"
#include "project/art/share.h"
#include "texture/tmem.h"

enum {
    FILE_COST = 1024, /* a header, a palette, and the time to load that again */
    MOST_PAGES = 2048 /* so that even 16 palettes each have a 16-bit number */
};

static int compare_indices(const void *a, const void *b) {
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* `last_pages` has, by album, the last page that listed it. */
static load_t load_of(gallery_t *gallery, const page_t *page, const page_t **last_pages) {
    load_t load = {.bytes = (uint64_t)tmem_row_bytes(page->kind.format->id, page->size.width) *
                            page->size.height};
    for (uint32_t i = 0; i < page->stamp_count; i++) {
        const index_list_t *albums = &gallery->stamps.items[page->stamps[i]].albums;
        for (size_t j = 0; j < albums->count; j++) {
            if (last_pages[albums->items[j]] != page) {
                last_pages[albums->items[j]] = page;
                *LIST_PUSH(&gallery->scratch, &load.albums) = albums->items[j];
            }
        }
    }
    if (load.albums.count > 1) {
        qsort(load.albums.items, load.albums.count, sizeof(uint32_t), compare_indices);
    }
    return load;
}

static bool are_alike(const page_t *a, const page_t *b) {
    return a->kind.format == b->kind.format && a->kind.is_shrunk == b->kind.is_shrunk &&
           a->size.width == b->size.width;
}

static void bind_alike(gallery_t *gallery, const index_list_t *alike) {
    arena_t *arena = &gallery->job->arena;
    const size_t album_count = gallery->request->album_count;
    const page_t **last_pages = ARENA_NEW(&gallery->scratch, const page_t *, album_count);
    load_t *loads = ARENA_NEW(&gallery->scratch, load_t, alike->count);
    for (size_t i = 0; i < alike->count; i++) {
        loads[i] = load_of(gallery, &gallery->pages.items[alike->items[i]], last_pages);
    }
    const share_list_t shares =
        share_out(&gallery->scratch, loads, alike->count, album_count, FILE_COST);
    for (const index_list_t *share = shares.items; share < shares.items + shares.count; share++) {
        book_t *book = NULL;
        for (size_t i = 0; i < share->count; i++) {
            book = i % MOST_PAGES == 0 ? LIST_PUSH(arena, &gallery->books) : book;
            *LIST_PUSH(arena, &book->pages) = &gallery->pages.items[alike->items[share->items[i]]];
        }
    }
}

void gallery_bind(gallery_t *gallery) {
    const page_t *pages = gallery->pages.items;
    bool *is_bound = ARENA_NEW(&gallery->scratch, bool, gallery->pages.count);
    for (uint32_t first = 0; first < gallery->pages.count; first++) {
        if (is_bound[first]) {
            continue;
        }
        const arena_mark_t mark = arena_mark(&gallery->scratch);
        index_list_t alike = {0};
        for (uint32_t i = first; i < gallery->pages.count; i++) {
            if (are_alike(&pages[first], &pages[i])) {
                is_bound[i] = true;
                *LIST_PUSH(&gallery->scratch, &alike) = i;
            }
        }
        bind_alike(gallery, &alike);
        arena_release(&gallery->scratch, mark);
    }
}
