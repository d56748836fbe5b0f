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
#include "image/image.h"

/* Encodes `image`, whose alpha is 0 or 255, into `out`, which the caller sizes at 32 bytes for
 * each block, partial ones included. The bytes depend on the picture and the effort alone.
 */
void cmpr_encode(job_t *job, const image_t *image, effort_t effort, uint8_t *out);

#endif
