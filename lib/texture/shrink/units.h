/* Shrinking indices and direct colours. Internal.
 *
 * A unit is the least that a compressor can repeat: a byte of one or two texels, or a 16-bit texel.
 * The units of a texture, without those that are only padding, make one stream in stored order.
 */
#ifndef TEXTURE_SHRINK_UNITS_H
#define TEXTURE_SHRINK_UNITS_H

#include "texture/shrink/aim.h"

typedef struct unit {
    uint32_t place;   /* of its first byte, among the texels */
    uint32_t colours; /* where its palette starts, in the stream's colours */
    uint16_t plain;   /* its value before shrinking */
    uint16_t above;   /* how many units ago the one above it was; 0 if none is in reach */
} unit_t;

typedef struct unit_stream {
    uint32_t bits; /* of a texel */
    size_t count;
    const unit_t *units;
    const aim_t *aims;     /* of each texel of each unit */
    const rgba_t *colours; /* what each value of a texel shows, palette by palette */
    uint32_t window;       /* how many units back a compressor can refer */
} unit_stream_t;

static inline uint32_t unit_texels(const unit_stream_t *stream) {
    return stream->bits == 4 ? 2 : 1;
}

/* Which of the colours a texel of the unit at `at` would show, if the unit held `value`. */
static inline size_t unit_entry(const unit_stream_t *stream, size_t at, uint32_t value,
                                uint32_t texel) {
    const uint32_t index = stream->bits != 4 ? value : texel == 0 ? value >> 4 : value & 15;
    return (size_t)stream->units[at].colours + index;
}

typedef struct unit_shrinker unit_shrinker_t;

/* Keeps a pointer to `texture`. The other arguments are as for texture_shrink(). */
const unit_shrinker_t *units_prepare(job_t *job, const texture_t *texture, const image_t *sources,
                                     bool keeps_palettes);

/* Changes copies of the texture's texels and palettes, at this price of a bit. */
void units_shrink(job_t *job, const unit_shrinker_t *shrinker, int32_t price, uint8_t *texels,
                  uint8_t *palettes);

enum {
    UNITS_MOST_PARSED = 1 << 16
};

/* Chooses the value of each unit of a stream of at most UNITS_MOST_PARSED. */
void units_parse(arena_t *scratch, const unit_stream_t *stream, int32_t price, bool simd,
                 uint16_t *values);

#endif
