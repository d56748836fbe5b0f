/* Places rectangles on a page, by cutting each from the smallest free rectangle that holds it. It
 * does best when they come tallest first.
 */
#ifndef PROJECT_ART_PACKER_H
#define PROJECT_ART_PACKER_H

#include "project/art/gallery.h"

#define PACKER_MOST_GAPS 48

typedef struct gap {
    uint16_t x, y, width, height;
} gap_t;

typedef struct packer {
    gap_t gaps[PACKER_MOST_GAPS]; /* past so many, the smallest are given up */
    uint32_t gap_count;
    extent_t used; /* from the top-left corner */
} packer_t;

void packer_start(packer_t *packer, extent_t size);

/* The gap that it would take, or NULL. */
const gap_t *packer_find(const packer_t *packer, uint32_t width, uint32_t height);

/* Takes the top-left corner of that gap, which is then no more. */
void packer_take(packer_t *packer, const gap_t *gap, uint32_t width, uint32_t height);

/* Sorts indices of stamps, tallest first. */
void packer_sort(arena_t *scratch, const stamp_t *stamps, uint32_t *indices, size_t count);

#endif
