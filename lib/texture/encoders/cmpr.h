/* CMPR, the GX's compressed format: 4 bits a texel, with one-bit alpha.
 *
 * A picture is a grid of 8x8 blocks, and a block is four 4x4 parts: top left, top right, bottom
 * left, bottom right. A part is two big-endian RGB565 colours, c0 and c1, and then a byte for each
 * row, with a 2-bit selector for each texel and the leftmost in the top bits:
 *
 *   selector   c0 > c1                  c0 <= c1
 *   0, 1       c0, c1                   c0, c1
 *   2          (5 * c0 + 3 * c1) / 8    (c0 + c1) / 2
 *   3          (3 * c0 + 5 * c1) / 8    the same colour, transparent
 *
 * It resembles DXT1, but an encoder that aims at DXT1's thirds misses these blends.
 */
#ifndef TEXTURE_ENCODERS_CMPR_H
#define TEXTURE_ENCODERS_CMPR_H

#include "base/job.h"
#include "image/colour.h"
#include "texture/encoders/cmpr_fit.h"

enum {
    CMPR_PART_BYTES = 8
};

static inline rgba_t cmpr_end(uint16_t packed) {
    return (rgba_t){colour_widen(packed >> 11U, 5), colour_widen(packed >> 5U & 63U, 6),
                    colour_widen(packed & 31U, 5), 255};
}

/* What each selector shows. */
static inline void cmpr_palette(uint16_t c0, uint16_t c1, rgba_t palette[4]) {
    const int16_t eighths = c0 > c1 ? CMPR_FOUR_COLOURS : CMPR_THREE_COLOURS;
    palette[0] = cmpr_end(c0);
    palette[1] = cmpr_end(c1);
    for (size_t end = 0; end < 2; end++) {
        const rgba_t nearer = palette[end], further = palette[1 - end];
        palette[2 + end] = (rgba_t){(uint8_t)cmpr_blend(nearer.r, further.r, eighths),
                                    (uint8_t)cmpr_blend(nearer.g, further.g, eighths),
                                    (uint8_t)cmpr_blend(nearer.b, further.b, eighths),
                                    end == 0 || c0 > c1 ? 255 : 0};
    }
}

/* Encodes `image`, whose alpha is 0 or 255, into `out`, which the caller sizes at 32 bytes for
 * each block, partial ones included. The bytes depend on the picture and the effort alone.
 */
void cmpr_encode(job_t *job, const image_t *image, effort_t effort, uint8_t *out);

#endif
