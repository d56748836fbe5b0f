/* Choosing palettes.
 *
 * The search runs in the console's own colours, so nothing is lost to rounding afterwards. It
 * minimises the squared error of colour times alpha, and of alpha. Colours that fit are kept
 * exactly. Transparent texels share entry 0; opaque ones always have an opaque entry. The result
 * depends on the texels and options alone, never on the CPU or the number of threads.
 *
 * This module only chooses colours: dither.h turns texels into indices.
 */
#ifndef IMAGE_QUANTISE_QUANTISE_H
#define IMAGE_QUANTISE_QUANTISE_H

#include "base/job.h"
#include "image/colour.h"

enum {
    PALETTE_MAX_ENTRIES = 16384,
    PALETTE_MAX_SHARED = 256
};

typedef struct palette {
    rgba_t *colours; /* as shown; in the job's arena when the quantiser made them */
    uint32_t count;  /* in use, which may be fewer than were allowed */
    bool exact;      /* holds every colour that it was fitted to, once snapped to the grid */
} palette_t;

typedef struct quantise_options {
    colour_grid_t grid;      /* of the entries; any but GRID_I8 and GRID_I4 */
    uint32_t entries;        /* the most in one palette, 2 to PALETTE_MAX_ENTRIES */
    uint8_t alpha_threshold; /* as for colour_snap */
    effort_t effort;
} quantise_options_t;

typedef struct palette_set {
    palette_t *palettes; /* in the job's arena, each used by some tile, in order of first use */
    uint32_t count;
    uint32_t *choices; /* each tile's palette; in the job's arena */
} palette_set_t;

/* Fits one palette to all of `pictures`: whole pictures, tiles or mip levels, of any sizes. */
palette_t quantise(job_t *job, const image_t *pictures, size_t picture_count,
                   const quantise_options_t *options);

/* Fits at most `palette_count` palettes and chooses the best for each tile. With as many palettes
 * as tiles, tile n gets palette n. With fewer, time and memory grow with tiles times palettes, so
 * callers should refuse more than PALETTE_MAX_SHARED. */
palette_set_t quantise_tiles(job_t *job, const image_t *tiles, size_t tile_count,
                             uint32_t palette_count, const quantise_options_t *options);

/* How many entries an exact palette would take, or options->entries + 1 if more than are allowed.
 */
uint32_t quantise_count_colours(arena_t *scratch, const image_t *pictures, size_t picture_count,
                                const quantise_options_t *options);

#endif
