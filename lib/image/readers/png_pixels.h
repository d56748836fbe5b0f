/* The pixels of one PNG frame: inflated, and then unfiltered and widened a row at a time. png.c has
 * checked the chunks round them.
 */
#ifndef IMAGE_READERS_PNG_PIXELS_H
#define IMAGE_READERS_PNG_PIXELS_H

#include "base/endian.h"
#include "image/png_format.h"
#include "image/readers/reader.h"

typedef struct png_chunk {
    const uint8_t *name; /* four letters */
    bytes_t contents;
    const uint8_t *next;
} png_chunk_t;

enum {
    PNG_CHUNK_OVERHEAD = 12,
    PNG_ROW_SLACK = 16 /* bytes after a row that may be read, though they mean nothing */
};

static inline png_chunk_t png_chunk_at(const uint8_t *start) {
    const size_t size = load_be32(start);
    return (png_chunk_t){start + 4, {start + 8, size}, start + PNG_CHUNK_OVERHEAD + size};
}

static inline bool png_chunk_is(const png_chunk_t *chunk, const char *name) {
    return bytes_hold((bytes_t){chunk->name, 4}, 0, name);
}

typedef struct png_encoding {
    png_colour_type_t type;
    uint32_t depth, channels;
    bool interlaced;
    bool has_key; /* a grey or RGB colour that stands for transparent */
    uint16_t key[3];
} png_encoding_t;

/* The chunks among which a frame's IDAT or fdAT lie. */
typedef struct png_span {
    const uint8_t *start, *end;
} png_span_t;

/* An indexed frame fills in `indices` alone; any other, `pixels` and `wide` if it is not NULL. */
typedef struct png_target {
    uint32_t width, height;
    rgba_t *pixels;
    uint8_t *indices;
    uint16_t *wide;
    bool has_spare; /* png_spare_bytes() after `pixels`, so that rows can be unpacked there */
} png_target_t;

static inline size_t png_spare_bytes(uint32_t height) {
    return (size_t)height + PNG_ROW_SLACK;
}

/* If the reading owns the file, the span is overwritten. */
bool png_read_pixels(const reading_t *reading, const png_encoding_t *encoding, png_span_t span,
                     const png_target_t *target);

/* The last two rows. Both start as zeros, and have PNG_ROW_SLACK bytes to spare. */
typedef struct png_rows {
    uint8_t *current, *above;
    size_t size;
    size_t step; /* the bytes of a pixel, or 1 if it takes less */
} png_rows_t;

/* Moves down a row, undoing the filter of its stored bytes. */
void png_unfilter(png_filter_t filter, png_rows_t *rows, const uint8_t *stored, bool simd);

#endif
