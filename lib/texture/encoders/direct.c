/* Formats whose texels hold their own colour. */
#include <string.h>

#include "image/quantise/joint.h"
#include "kiln_gx_frame.h"
#include "texture/encoders/cmpr.h"
#include "texture/encoders/encoder.h"

static void pack_all(const texel_format_t *format, const rgba_t *shown, size_t count,
                     uint16_t *values) {
    /* The format of most large sprites has a loop that the compiler can vectorise. */
    if (format->id == KILN_N64_RGBA16) {
        for (size_t i = 0; i < count; i++) {
            const rgba_t colour = shown[i];
            values[i] = (uint16_t)(colour.r >> 3 << 11 | colour.g >> 3 << 6 | colour.b >> 3 << 1 |
                                   colour.a >> 7);
        }
        return;
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = (uint16_t)format_pack(format, shown[i]);
    }
}

void encode_direct(job_t *job, const encoding_t *encoding, uint8_t *out) {
    const size_t count = image_area(&encoding->image);
    rgba_t *shown = ARENA_NEW(&job->arena, rgba_t, count);
    uint16_t *values = ARENA_NEW(&job->arena, uint16_t, count);
    if (encoding->dither.method == DITHER_JOINT) {
        joint_to_grid(job, &encoding->image, &encoding->dither, shown);
    } else {
        dither_to_grid(&job->arena, &encoding->image, &encoding->dither, shown);
    }
    pack_all(encoding->format, shown, count, values);
    encoder_store(encoding, values, out);
}

void encode_rgba32(job_t *job, const encoding_t *encoding, uint8_t *out) {
    (void)job;
    const image_t *image = &encoding->image;
    for (uint32_t y = 0; y < image->height; y++, out += encoding->row_bytes) {
        memcpy(out, image_row(image, y), image->width * sizeof(rgba_t));
    }
}

void encode_gx_rgba8(job_t *job, const encoding_t *encoding, uint8_t *out) {
    (void)job;
    const image_t *image = &encoding->image;
    kiln_gx_frame(out, image->pixels, image->width, image->height, image->width * sizeof(rgba_t));
}

static bool has_partial_alpha(const image_t *image) {
    uint8_t partial = 0;
    for (size_t i = 0; i < image_area(image); i++) {
        partial |= (uint8_t)(image->pixels[i].a + 1) & 0xFE;
    }
    return partial != 0;
}

void encode_cmpr(job_t *job, const encoding_t *encoding, uint8_t *out) {
    image_t image = encoding->image;
    if (has_partial_alpha(&image)) {
        image.pixels = arena_copy(&job->arena, image.pixels, image_area(&image) * sizeof(rgba_t));
        for (size_t i = 0; i < image_area(&image); i++) {
            image.pixels[i].a = colour_snap_alpha(encoding->format->grid, image.pixels[i].a,
                                                  encoding->dither.alpha_threshold);
        }
    }
    cmpr_encode(job, &image, encoding->effort, out);
}
