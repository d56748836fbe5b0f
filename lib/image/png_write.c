#include "image/png_write.h"

#include <string.h>
#include <zlib.h>

#include "base/endian.h"
#include "image/png_format.h"

enum {
    /* A preview is made often and kept briefly, so time counts for more than size. */
    COMPRESSION_LEVEL = 2
};

typedef struct png_source {
    uint32_t width, height;
    png_colour_type_t type;
    const uint8_t *samples;
    size_t step, channels; /* bytes from one pixel to the next, and how many of them are written */
    bytes_t palette;
} png_source_t;

static void add_chunk(buffer_t *file, const char *name, bytes_t contents) {
    buffer_add_be32(file, (uint32_t)contents.size);
    const size_t start = file->size;
    buffer_add_text(file, name);
    buffer_add(file, contents.data, contents.size);
    buffer_add_be32(file, (uint32_t)crc32_z(0, file->data + start, file->size - start));
}

/* Levels are predicted from the left; indices have no order to predict from. */
static bytes_t filtered_rows(arena_t *arena, const png_source_t *source) {
    const size_t size = (1 + source->width * source->channels) * source->height;
    const bool predicted = source->type != PNG_INDEXED;
    uint8_t *const rows = ARENA_NEW(arena, uint8_t, size);
    uint8_t *out = rows;
    const uint8_t *in = source->samples;
    for (uint32_t y = 0; y < source->height; y++) {
        *out++ = predicted ? PNG_FILTER_LEFT : PNG_FILTER_NONE;
        for (uint32_t x = 0; x < source->width; x++, in += source->step) {
            for (size_t c = 0; c < source->channels; c++) {
                *out++ = predicted && x != 0 ? (uint8_t)(in[c] - (in - source->step)[c]) : in[c];
            }
        }
    }
    return (bytes_t){rows, size};
}

static bytes_t compressed(arena_t *arena, bytes_t rows) {
    uLongf size = compressBound((uLong)rows.size);
    uint8_t *packed = ARENA_NEW(arena, uint8_t, size);
    if (compress2(packed, &size, rows.data, (uLong)rows.size, COMPRESSION_LEVEL) != Z_OK) {
        arena_exhausted(arena);
    }
    return (bytes_t){packed, size};
}

static bytes_t write_file(arena_t *arena, const png_source_t *source) {
    uint8_t header[PNG_HEADER_BYTES] = {[8] = 8, [9] = (uint8_t)source->type};
    store_be32(header, source->width);
    store_be32(header + 4, source->height);

    buffer_t file = {.arena = arena};
    buffer_add_text(&file, PNG_SIGNATURE);
    add_chunk(&file, "IHDR", (bytes_t){header, sizeof header});
    if (source->type == PNG_INDEXED) {
        add_chunk(&file, "PLTE", source->palette);
    }
    add_chunk(&file, "IDAT", compressed(arena, filtered_rows(arena, source)));
    add_chunk(&file, "IEND", (bytes_t){header, 0});
    return buffer_bytes(&file);
}

static bool is_opaque(const image_t *image) {
    uint8_t least = 255;
    for (size_t at = 0; at < image_area(image); at++) {
        least &= image->pixels[at].a;
    }
    return least == 255;
}

bytes_t png_write(arena_t *arena, const image_t *image) {
    const bool opaque = is_opaque(image);
    return write_file(arena,
                      &(png_source_t){image->width, image->height, opaque ? PNG_RGB : PNG_RGBA,
                                      (const uint8_t *)image->pixels, .step = sizeof(rgba_t),
                                      .channels = opaque ? 3 : 4});
}

bytes_t png_write_grey(arena_t *arena, uint32_t width, uint32_t height, const uint8_t *levels) {
    return write_file(arena,
                      &(png_source_t){width, height, PNG_GREY, levels, .step = 1, .channels = 1});
}

bytes_t png_write_indexed(arena_t *arena, uint32_t width, uint32_t height, const uint8_t *indices,
                          const uint8_t *colours, uint32_t colour_count) {
    return write_file(arena,
                      &(png_source_t){width, height, PNG_INDEXED, indices, .step = 1, .channels = 1,
                                      .palette = {colours, (size_t)3 * colour_count}});
}
