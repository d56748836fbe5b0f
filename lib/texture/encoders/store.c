#include "base/endian.h"
#include "texture/encoders/encoder.h"

static void store_run(const uint16_t *restrict values, size_t count, uint32_t bits,
                      uint8_t *restrict out) {
    if (bits == 4) {
        for (size_t i = 0; i < count / 2; i++) {
            out[i] = (uint8_t)(values[2 * i] << 4 | values[2 * i + 1]);
        }
        if (count % 2 != 0) {
            out[count / 2] = (uint8_t)(values[count - 1] << 4);
        }
    } else if (bits == 8) {
        for (size_t i = 0; i < count; i++) {
            out[i] = (uint8_t)values[i];
        }
    } else {
        for (size_t i = 0; i < count; i++) {
            store_be16(out + 2 * i, values[i]);
        }
    }
}

void encoder_store(const encoding_t *encoding, const uint16_t *values, uint8_t *out) {
    const kiln_format_shape *shape = kiln_shape_of(encoding->format->id);
    const size_t width = encoding->image.width;
    /* A plain row is one block, as wide as the picture. */
    const size_t block_width =
        shape->block_width_log2 != 0 ? (size_t)1 << shape->block_width_log2 : width;
    const size_t block_height = (size_t)1 << shape->block_height_log2;
    const size_t run_bytes = block_width * shape->bits / 8;
    for (size_t y = 0; y < encoding->image.height; y++, values += width) {
        uint8_t *run = out + y / block_height * encoding->row_bytes + y % block_height * run_bytes;
        for (size_t x = 0; x < width; x += block_width) {
            store_run(values + x, width - x < block_width ? width - x : block_width, shape->bits,
                      run + x / block_width * block_height * run_bytes);
        }
    }
}
