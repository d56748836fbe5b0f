/* An encoder turns one level of one tile into the hardware's bytes. Format, palette and layout are
 * decided before it runs. `out` is zeroed, and padding stays so.
 */
#ifndef TEXTURE_ENCODERS_ENCODER_H
#define TEXTURE_ENCODERS_ENCODER_H

#include "image/quantise/dither.h"
#include "texture/format.h"

typedef struct encoding {
    const texel_format_t *format;
    image_t image;
    uint32_t row_bytes;
    dither_options_t dither;
    effort_t effort;
    /* An indexed format has one of these. */
    const uint8_t *kept_indices;
    const palette_map_t *palette;
} encoding_t;

void encode_direct(job_t *job, const encoding_t *encoding, uint8_t *out);
void encode_indexed(job_t *job, const encoding_t *encoding, uint8_t *out);
void encode_rgba32(job_t *job, const encoding_t *encoding, uint8_t *out);
void encode_gx_rgba8(job_t *job, const encoding_t *encoding, uint8_t *out);
void encode_cmpr(job_t *job, const encoding_t *encoding, uint8_t *out);

/* Puts a value of 4, 8 or 16 bits for each texel in its place in the format's rows or blocks. */
void encoder_store(const encoding_t *encoding, const uint16_t *values, uint8_t *out);

#endif
