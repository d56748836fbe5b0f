#include "texture/alpha.h"

#include <stdlib.h>

enum {
    LEVELS = 256,
    SLIGHT = 24,     /* a change in alpha that passes; three bits are never further off */
    EDGE_REACH = 2,  /* a soft edge has solid and clear texels within this distance */
    LEAST_AREA = 64, /* of texels that count as an area, in a picture of any size */
    AREA_SHARE = 20, /* or one in this many of those visible */
    PANE_SIDE = 4    /* a square of this size and one alpha was painted so, and is no edge */
};

bool alpha_is_partial(const image_t *image) {
    uint8_t partial = 0;
    for (size_t i = 0; i < image_area(image); i++) {
        partial |= (uint8_t)(image->pixels[i].a + 1) & 0xFE;
    }
    return partial != 0;
}

/* The picture's border counts as clear, since sprites are trimmed to it. */
static bool is_on_edge(const image_t *image, int64_t x, int64_t y) {
    bool solid = false, clear = false;
    for (int64_t row = y - EDGE_REACH; row <= y + EDGE_REACH; row++) {
        for (int64_t at = x - EDGE_REACH; at <= x + EDGE_REACH; at++) {
            const bool inside = row >= 0 && row < image->height && at >= 0 && at < image->width;
            const uint8_t alpha = inside ? image_row(image, (uint32_t)row)[at].a : 0;
            solid = solid || alpha >= UINT8_MAX - SLIGHT;
            clear = clear || alpha <= SLIGHT;
        }
    }
    return solid && clear;
}

static bool starts_a_pane(const image_t *image, uint32_t x, uint32_t y) {
    bool is_even = x + PANE_SIDE <= image->width && y + PANE_SIDE <= image->height;
    for (uint32_t i = 1; is_even && i < PANE_SIDE * PANE_SIDE; i++) {
        is_even =
            image_row(image, y + i / PANE_SIDE)[x + i % PANE_SIDE].a == image_row(image, y)[x].a;
    }
    return is_even;
}

/* With a `table`, what is shown is the alpha of `shown` through that. */
static bool is_spoilt(const image_t *source, const image_t *shown, const uint8_t *table) {
    uint64_t visible = 0, changed = 0, area = 0, total = 0, vanished = 0;
    for (size_t i = 0; i < image_area(source) && area < LEAST_AREA; i++) {
        const uint8_t alpha = source->pixels[i].a;
        const uint8_t seen = table != NULL ? table[shown->pixels[i].a] : shown->pixels[i].a;
        visible += alpha != 0;
        total += alpha;
        if (alpha == 0 || alpha == UINT8_MAX) {
            continue;
        }
        vanished += seen == 0 ? alpha : 0;
        if (abs(seen - alpha) > SLIGHT) {
            const uint32_t x = (uint32_t)(i % source->width), y = (uint32_t)(i / source->width);
            changed++;
            area += starts_a_pane(source, x, y) ? LEAST_AREA : !is_on_edge(source, x, y);
        }
    }
    return area >= LEAST_AREA || area * AREA_SHARE > visible || 4 * changed > visible ||
           4 * vanished > total;
}

bool alpha_is_spoilt(const image_t *source, const image_t *shown) {
    return is_spoilt(source, shown, NULL);
}

bool alpha_is_spoilt_on(const image_t *source, colour_grid_t grid) {
    if (!alpha_is_partial(source)) {
        return false;
    }
    uint8_t table[LEVELS];
    for (uint32_t alpha = 0; alpha < LEVELS; alpha++) {
        table[alpha] = colour_snap_alpha(grid, (uint8_t)alpha, 0);
    }
    return is_spoilt(source, source, table);
}

/* Bayer's order, so that texels of equal alpha are picked evenly. */
static uint32_t spread_rank(const image_t *image, size_t index) {
    const size_t x = index % image->width, y = index / image->width;
    uint32_t rank = 0;
    for (uint32_t bit = 0; bit < 4; bit++) {
        rank = rank << 2 | (uint32_t)((x ^ y) >> bit & 1) << 1 | (uint32_t)(y >> bit & 1);
    }
    return LEVELS - 1 - rank;
}

/* The value at which `*wanted` items from the top run out; leaves how many of it are wanted. */
static uint32_t find_boundary(const size_t *counts, size_t *wanted) {
    uint32_t value = LEVELS - 1;
    while (value > 0 && counts[value] < *wanted) {
        *wanted -= counts[value--];
    }
    return value;
}

/* Takes `surplus` out of the texels below the cutoff, each in proportion. */
static void repay(const image_t *image, uint8_t cutoff, int64_t surplus) {
    int64_t faint = 0;
    for (size_t i = 0; i < image_area(image); i++) {
        faint += image->pixels[i].a < cutoff ? image->pixels[i].a : 0;
    }
    const int64_t left = faint > surplus ? faint - surplus : 0;
    for (size_t i = 0; i < image_area(image) && surplus > 0 && faint > 0; i++) {
        uint8_t *alpha = &image->pixels[i].a;
        *alpha = *alpha < cutoff ? (uint8_t)((*alpha * left + faint / 2) / faint) : *alpha;
    }
}

void alpha_keep_coverage(const image_t *source, const image_t *reduced, uint8_t cutoff) {
    const size_t area = image_area(reduced);
    uint64_t covered = 0;
    for (size_t i = 0; i < image_area(source); i++) {
        covered += source->pixels[i].a >= cutoff;
    }
    const uint64_t whole = image_area(source);
    size_t wanted = covered != 0 && whole != 0 ? (size_t)((covered * area + whole / 2) / whole) : 0;
    size_t alphas[LEVELS] = {0}, ranks[LEVELS] = {0};
    for (size_t i = 0; i < area; i++) {
        alphas[reduced->pixels[i].a]++;
    }
    const uint32_t least_alpha = find_boundary(alphas, &wanted);
    for (size_t i = 0; i < area; i++) {
        if (reduced->pixels[i].a == least_alpha) {
            ranks[spread_rank(reduced, i)]++;
        }
    }
    const uint32_t least_rank = find_boundary(ranks, &wanted);
    /* Well clear of the cutoff, so that rounding to a few bits does not cross back. */
    const uint8_t raised = (uint8_t)(cutoff + (UINT8_MAX - cutoff) / 4);
    const uint8_t lowered = (uint8_t)(cutoff * 3 / 4);
    int64_t surplus = 0;
    for (size_t i = 0; i < area; i++) {
        uint8_t *alpha = &reduced->pixels[i].a;
        bool covers = *alpha > least_alpha;
        if (*alpha == least_alpha && least_alpha != 0) {
            const uint32_t rank = spread_rank(reduced, i);
            covers = rank > least_rank || (rank == least_rank && wanted != 0);
            wanted -= covers && rank == least_rank;
        }
        if (covers != (*alpha >= cutoff)) {
            surplus += (covers ? raised : lowered) - *alpha;
            *alpha = covers ? raised : lowered;
        }
    }
    repay(reduced, cutoff, surplus);
}
