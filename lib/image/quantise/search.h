/* Placing centres among weighted points so that the squared error is least. Internal.
 *
 * Centres are seeded by splitting, then improved by trials: move one centre, let k-means settle
 * the rest, and keep the result if it is better. Many centres are improved a few neighbours at a
 * time, so a trial costs the same for any size of palette.
 */
#ifndef IMAGE_QUANTISE_SEARCH_H
#define IMAGE_QUANTISE_SEARCH_H

#include "image/quantise/cells.h"

enum {
    SEARCH_MAX_CENTRES = 16
};

typedef struct search {
    const kernels_t *kernels;
    colour_grid_t grid;
    uint64_t random; /* state of search_random */
} search_t;

/* A number below `bound`, from a sequence that is the same everywhere (splitmix64). */
static inline uint64_t search_random(search_t *search, uint64_t bound) {
    uint64_t bits = search->random += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return (bits ^ bits >> 31) % bound;
}

/* The place on the grid that is nearest to `position`. */
static inline position_t search_place(const search_t *search, position_t position) {
    return position_of(colour_at(search->grid, position));
}

/* Writes at most `limit` centres for at least one point, and returns how many. */
uint32_t search_seed(arena_t *scratch, const search_t *search, const points_t *points,
                     position_t *centres, uint32_t limit);

/* Improves at most SEARCH_MAX_CENTRES centres, in about the time of `passes` steps of k-means. */
void search_few(arena_t *scratch, search_t *search, const points_t *points, position_t *centres,
                uint32_t count, uint32_t passes);

/* The same for any number of centres. */
void search_many(arena_t *scratch, search_t *search, const points_t *points, position_t *centres,
                 uint32_t count, uint32_t passes);

#endif
