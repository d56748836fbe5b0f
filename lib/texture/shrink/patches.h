/* Finds where the chosen units already look like those still to come. Internal to shrinking.
 *
 * A patch is a few units in a row, summed up as a vector of its brightness and its mean hue. A k-d
 * tree sorts patches into bins of about equal use, and each bin keeps its latest.
 */
#ifndef TEXTURE_SHRINK_PATCHES_H
#define TEXTURE_SHRINK_PATCHES_H

#include "texture/shrink/units.h"

enum {
    PATCH_CELLS = 6
};

/* Brightness and two axes of hue, summed over all the units before some place. */
typedef struct tone {
    int32_t sums[3];
} tone_t;

static inline tone_t tone_add(tone_t tone, rgba_t colour) {
    /* Alpha must match, so hidden texels are put far from any visible colour. */
    tone.sums[0] += colour.r + colour.g + colour.b - 2 * (255 - colour.a);
    tone.sums[1] += colour.r - colour.b;
    tone.sums[2] += colour.r + colour.b - 2 * colour.g;
    return tone;
}

typedef struct patches patches_t;

/* For patches of PATCH_CELLS times `cell` units. `wanted` has the tone of the stream's aims before
 * each unit and after the last, and must last. */
patches_t *patches_create(arena_t *arena, const unit_stream_t *stream, const tone_t *wanted,
                          uint32_t cell, bool simd);

/* Remembers the patch that starts at `at`, from the tones of what was chosen. */
void patches_add(patches_t *patches, const tone_t *chosen, size_t at);

/* Writes the starts of up to `most` patches that are like the aims from `at` on. */
uint32_t patches_find(const patches_t *patches, size_t at, uint32_t most, uint32_t *starts);

#endif
