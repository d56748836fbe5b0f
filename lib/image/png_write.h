/* Writing PNGs, for previews and dumps. The bytes are in the arena, ready for job_output(). */
#ifndef IMAGE_PNG_WRITE_H
#define IMAGE_PNG_WRITE_H

#include "base/buffer.h"
#include "image/image.h"

/* RGBA, or RGB if every pixel is opaque. */
bytes_t png_write(arena_t *arena, const image_t *image);

/* One byte a pixel, row by row. */
bytes_t png_write_grey(arena_t *arena, uint32_t width, uint32_t height, const uint8_t *levels);

/* The same, as indices into `colour_count` colours of three bytes: red, green, blue. */
bytes_t png_write_indexed(arena_t *arena, uint32_t width, uint32_t height, const uint8_t *indices,
                          const uint8_t *colours, uint32_t colour_count);

#endif
