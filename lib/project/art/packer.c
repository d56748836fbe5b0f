#include "project/art/packer.h"

#include <stdlib.h>

void packer_start(packer_t *packer, extent_t size) {
    packer->gaps[0] = (gap_t){0, 0, (uint16_t)size.width, (uint16_t)size.height};
    packer->gap_count = 1;
    packer->used = (extent_t){0, 0};
}

static uint32_t area_of(const gap_t *gap) {
    return (uint32_t)gap->width * gap->height;
}

/* Rows that are in use already come first, so that a page stays short. */
static uint64_t cost_of(const packer_t *packer, const gap_t *gap, uint32_t height) {
    const uint32_t bottom = gap->y + height;
    return (uint64_t)(bottom > packer->used.height ? bottom : 0) << 32 | area_of(gap);
}

const gap_t *packer_find(const packer_t *packer, uint32_t width, uint32_t height) {
    const gap_t *best = NULL;
    for (const gap_t *gap = packer->gaps; gap < packer->gaps + packer->gap_count; gap++) {
        if (gap->width >= width && gap->height >= height &&
            (best == NULL || cost_of(packer, gap, height) < cost_of(packer, best, height))) {
            best = gap;
        }
    }
    return best;
}

static void add_gap(packer_t *packer, gap_t gap) {
    if (area_of(&gap) == 0) {
        return;
    }
    if (packer->gap_count < PACKER_MOST_GAPS) {
        packer->gaps[packer->gap_count++] = gap;
        return;
    }
    gap_t *smallest = packer->gaps;
    for (gap_t *other = packer->gaps; other < packer->gaps + packer->gap_count; other++) {
        smallest = area_of(other) < area_of(smallest) ? other : smallest;
    }
    if (area_of(smallest) < area_of(&gap)) {
        *smallest = gap;
    }
}

void packer_take(packer_t *packer, const gap_t *gap, uint32_t width, uint32_t height) {
    const gap_t old = *gap;
    const uint16_t right = (uint16_t)(old.x + width);
    const uint16_t bottom = (uint16_t)(old.y + height);
    packer->gaps[gap - packer->gaps] = packer->gaps[--packer->gap_count];
    add_gap(packer, (gap_t){right, old.y, (uint16_t)(old.width - width), (uint16_t)height});
    add_gap(packer, (gap_t){old.x, bottom, old.width, (uint16_t)(old.height - height)});
    packer->used.width = right > packer->used.width ? right : packer->used.width;
    packer->used.height = bottom > packer->used.height ? bottom : packer->used.height;
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

void packer_sort(arena_t *scratch, const stamp_t *stamps, uint32_t *indices, size_t count) {
    const arena_mark_t mark = arena_mark(scratch);
    uint64_t *keys = ARENA_NEW(scratch, uint64_t, count);
    for (size_t i = 0; i < count; i++) {
        const image_t *image = &stamps[indices[i]].image;
        keys[i] = (uint64_t) ~(image->height << 16 | image->width) << 32 | indices[i];
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < count; i++) {
        indices[i] = (uint32_t)keys[i];
    }
    arena_release(scratch, mark);
}
