/* Fitting one palette on the calling thread: what quantise and quantise_tiles share. Internal. */
#ifndef IMAGE_QUANTISE_FIT_H
#define IMAGE_QUANTISE_FIT_H

#include "image/quantise/search.h"

enum {
    FIT_FULL_SHARE = 256
};

typedef struct fit {
    const image_t *pictures;
    size_t picture_count;
    const quantise_options_t *options;
    bool simd;
    uint32_t share; /* of the time that a palette gets when it is alone, in FIT_FULL_SHAREs */
    const position_t *start; /* centres to begin from, if start_count is not 0 */
    uint32_t start_count;
} fit_t;

static inline uint32_t clamp(uint64_t value, uint32_t least, uint32_t most) {
    return value < least ? least : value > most ? most : (uint32_t)value;
}

/* `colours` has room for options->entries, and becomes the palette's. */
palette_t fit_palette(arena_t *scratch, const fit_t *fit, rgba_t *colours);

/* Makes the most opaque centre wholly so. Opaque texels too few to have earned an entry still must
 * not be seen through. */
void keep_one_opaque(position_t *centres, uint32_t count);

/* Lists the distinct snapped colours of some pictures, with every transparent one as all zeros.
 * Returns how many, or stops at options->entries + 1, for which `colours` must have room. */
uint32_t list_colours(arena_t *scratch, const image_t *pictures, size_t picture_count,
                      const quantise_options_t *options, rgba_t *colours);

/* Sorts colours from dark to light, less opaque ones first, and drops repeats. Returns the count.
 */
uint32_t sort_colours(rgba_t *colours, uint32_t count);

/* Looks for a way to share `palette_count` palettes between tiles in which every colour is kept.
 * If it finds one, it writes each tile's palette and returns true. */
bool pack_tiles_exactly(arena_t *scratch, const image_t *tiles, size_t tile_count,
                        uint32_t palette_count, const quantise_options_t *options,
                        uint32_t *choices);

#endif
