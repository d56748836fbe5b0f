#include "kiln_gx_frame.h"

#include "kiln_internal.h"

/* A block is sixteen pairs of alpha and red, and then sixteen of green and blue. */
enum {
    BLOCK_SIDE = 4,
    BLOCK_BYTES = 64,
    GREEN_BLUE = 32
};

static void store_row(uint8_t *restrict pair, const uint8_t *restrict pixel, uint32_t count) {
    for (; count > 0; count--, pair += 2, pixel += 4) {
        pair[0] = pixel[3];
        pair[1] = pixel[0];
        pair[GREEN_BLUE] = pixel[1];
        pair[GREEN_BLUE + 1] = pixel[2];
    }
}

void kiln_gx_frame(void *texels, const void *rgba, uint32_t width, uint32_t height,
                   size_t rgba_pitch) {
    uint8_t *block = texels;
    for (uint32_t top = 0; top < height; top += BLOCK_SIDE) {
        const uint32_t rows = height - top < BLOCK_SIDE ? height - top : BLOCK_SIDE;
        for (uint32_t left = 0; left < width; left += BLOCK_SIDE, block += BLOCK_BYTES) {
            const uint32_t columns = width - left < BLOCK_SIDE ? width - left : BLOCK_SIDE;
            if (rows < BLOCK_SIDE || columns < BLOCK_SIDE) {
                memset(block, 0, BLOCK_BYTES);
            }
            const uint8_t *corner = (const uint8_t *)rgba + top * rgba_pitch + (size_t)left * 4;
            for (size_t row = 0; row < rows; row++) {
                store_row(block + row * BLOCK_SIDE * 2, corner + row * rgba_pitch, columns);
            }
        }
    }
}
