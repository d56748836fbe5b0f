/* Formats whose texels are places in a palette. */
#include "image/quantise/joint.h"
#include "texture/encoders/encoder.h"

void encode_indexed(job_t *job, const encoding_t *encoding, uint8_t *out) {
    const size_t count = image_area(&encoding->image);
    uint16_t *indices = ARENA_NEW(&job->arena, uint16_t, count);
    if (encoding->kept_indices != NULL) {
        for (size_t i = 0; i < count; i++) {
            indices[i] = encoding->kept_indices[i];
        }
    } else if (encoding->dither.method == DITHER_JOINT) {
        joint_to_palette(job, &encoding->image, encoding->palette, &encoding->dither, indices);
    } else {
        dither_to_palette(&job->arena, &encoding->image, encoding->palette, &encoding->dither,
                          indices);
    }
    encoder_store(encoding, indices, out);
}
