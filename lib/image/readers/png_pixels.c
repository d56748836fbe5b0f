#include "image/readers/png_pixels.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    BAND_BYTES = 32768,
    SEQUENCE_BYTES = 4 /* that an fdAT begins with */
};

/* Which pixels a pass of the rows holds. */
typedef struct pass {
    uint32_t x, y, x_step, y_step;
} pass_t;

static const pass_t whole = {0, 0, 1, 1};
static const pass_t adam7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                               {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};

typedef struct decoder {
    const reading_t *reading;
    const png_encoding_t *encoding;
    const png_target_t *target;
    png_span_t unread;
    z_stream stream;
    bool ended;
} decoder_t;

static voidpf take_memory(voidpf arena, uInt count, uInt size) {
    return arena_alloc(arena, count, size);
}

static void leave_memory(voidpf arena, voidpf memory) {
    (void)arena;
    (void)memory;
}

static bool feed(decoder_t *decoder) {
    while (decoder->stream.avail_in == 0 && decoder->unread.start != decoder->unread.end) {
        const png_chunk_t chunk = png_chunk_at(decoder->unread.start);
        decoder->unread.start = chunk.next;
        if (png_chunk_is(&chunk, "IDAT") || png_chunk_is(&chunk, "fdAT")) {
            const size_t skipped = png_chunk_is(&chunk, "fdAT") ? SEQUENCE_BYTES : 0;
            decoder->stream.next_in = chunk.contents.data + skipped;
            decoder->stream.avail_in = (uInt)(chunk.contents.size - skipped);
        }
    }
    return decoder->stream.avail_in != 0;
}

/* Inflates until there are `size` bytes or the stream ends, which leaves `avail_out` above 0. */
static bool inflate_some(decoder_t *decoder, uint8_t *out, size_t size) {
    z_stream *stream = &decoder->stream;
    stream->next_out = out;
    stream->avail_out = (uInt)size;
    while (stream->avail_out != 0 && !decoder->ended) {
        const bool fed = feed(decoder);
        const int status = inflate(stream, Z_NO_FLUSH);
        decoder->ended = status == Z_STREAM_END;
        if (status == Z_BUF_ERROR && !fed) {
            return reading_damaged(decoder->reading, "its pixel data is truncated");
        }
        if (status != Z_OK && !decoder->ended) {
            return reading_damaged(decoder->reading, "its pixels do not unpack (%s)",
                                   stream->msg != NULL ? stream->msg : "a dictionary is needed");
        }
    }
    return true;
}

static inline uint32_t sample_at(const uint8_t *row, size_t index, uint32_t depth) {
    if (depth >= 8) {
        return depth == 8 ? row[index] : load_be16(row + 2 * index);
    }
    const size_t bit = index * depth;
    return (uint32_t)row[bit / 8] >> (8 - depth - bit % 8) & ((1U << depth) - 1);
}

/* Every type and depth, by way of 16 bits. */
static void store_any(const decoder_t *decoder, const uint8_t *row, size_t count, size_t at,
                      size_t step) {
    const png_encoding_t *encoding = decoder->encoding;
    const uint32_t depth = encoding->depth, channels = encoding->channels;
    const uint32_t scale = UINT16_MAX / ((1U << depth) - 1);
    const bool is_grey = channels < 3, has_alpha = channels % 2 == 0;
    for (size_t x = 0; x < count; x++, at += step) {
        uint16_t wide[4];
        bool is_key = encoding->has_key;
        for (size_t c = 0; c < 3; c++) {
            const uint32_t sample = sample_at(row, x * channels + (is_grey ? 0 : c), depth);
            is_key = is_key && sample == encoding->key[c];
            wide[c] = (uint16_t)(sample * scale);
        }
        wide[3] = is_key ? 0 : UINT16_MAX;
        if (has_alpha) {
            wide[3] = (uint16_t)(sample_at(row, x * channels + channels - 1, depth) * scale);
        }
        decoder->target->pixels[at] = (rgba_t){level_narrow(wide[0]), level_narrow(wide[1]),
                                               level_narrow(wide[2]), level_narrow(wide[3])};
        if (decoder->target->wide != NULL) {
            memcpy(decoder->target->wide + 4 * at, wide, sizeof wide);
        }
    }
}

/* The usual rows: whole ones of 8-bit samples. RGB reads one byte past the row. */
static void store_plain(png_colour_type_t type, const uint8_t *restrict row, size_t count,
                        rgba_t *restrict pixels) {
    if (type == PNG_RGBA) {
        memcpy(pixels, row, count * sizeof *pixels);
    } else if (type == PNG_RGB) {
        uint32_t opaque = 0;
        memcpy(&opaque, &(rgba_t){.a = 255}, sizeof opaque);
        for (size_t x = 0; x < count; x++) {
            uint32_t pixel = 0;
            memcpy(&pixel, row + 3 * x, sizeof pixel);
            pixel |= opaque;
            memcpy(&pixels[x], &pixel, sizeof pixel);
        }
    } else if (type == PNG_GREY) {
        for (size_t x = 0; x < count; x++) {
            pixels[x] = (rgba_t){row[x], row[x], row[x], 255};
        }
    } else {
        for (size_t x = 0; x < count; x++) {
            pixels[x] = (rgba_t){row[2 * x], row[2 * x], row[2 * x], row[2 * x + 1]};
        }
    }
}

/* Puts `count` pixels at `at`, `step` apart. */
static void store_row(const decoder_t *decoder, const uint8_t *row, size_t count, size_t at,
                      size_t step) {
    const png_encoding_t *encoding = decoder->encoding;
    const png_target_t *target = decoder->target;
    const bool plain = encoding->depth == 8 && step == 1 && !encoding->has_key;
    if (encoding->type == PNG_INDEXED && plain) {
        memcpy(target->indices + at, row, count);
    } else if (encoding->type == PNG_INDEXED) {
        for (size_t x = 0; x < count; x++) {
            target->indices[at + x * step] = (uint8_t)sample_at(row, x, encoding->depth);
        }
    } else if (plain) {
        store_plain(encoding->type, row, count, target->pixels + at);
    } else {
        store_any(decoder, row, count, at, step);
    }
}

static bool read_pass(decoder_t *decoder, const pass_t *pass) {
    const png_target_t *target = decoder->target;
    if (pass->x >= target->width || pass->y >= target->height) {
        return true;
    }
    const size_t columns = (target->width - pass->x + pass->x_step - 1) / pass->x_step;
    const size_t rows = (target->height - pass->y + pass->y_step - 1) / pass->y_step;
    const size_t bits = (size_t)decoder->encoding->depth * decoder->encoding->channels;
    const size_t stride = 1 + (columns * bits + 7) / 8;
    const size_t band_rows = BAND_BYTES / stride < rows ? BAND_BYTES / stride + 1 : rows;

    /* The row above the band, the band, and a byte for store_plain() to read. */
    uint8_t *above = ARENA_NEW(decoder->reading->scratch, uint8_t, (1 + band_rows) * stride + 1);
    uint8_t *band = above + stride;
    for (size_t first = 0; first < rows; first += band_rows) {
        const size_t count = rows - first < band_rows ? rows - first : band_rows;
        if (!inflate_some(decoder, band, count * stride)) {
            return false;
        }
        if (decoder->stream.avail_out != 0) {
            return reading_damaged(decoder->reading, "it has too few pixels for its size");
        }
        for (size_t i = 0; i < count; i++) {
            uint8_t *row = band + i * stride;
            if (row[0] > PNG_FILTER_PAETH) {
                return reading_damaged(decoder->reading, "a row has the unknown filter %d", row[0]);
            }
            png_unfilter(row[0], row + 1, row + 1 - stride, stride - 1, (bits + 7) / 8);
            const size_t y = pass->y + (first + i) * pass->y_step;
            store_row(decoder, row + 1, columns, y * target->width + pass->x, pass->x_step);
        }
        memcpy(above, band + (count - 1) * stride, stride);
    }
    return true;
}

/* Reaching the end of the stream is also what checks its Adler-32. */
static bool read_end(decoder_t *decoder) {
    uint8_t surplus = 0;
    return inflate_some(decoder, &surplus, 1) &&
           (decoder->stream.avail_out != 0 ||
            reading_damaged(decoder->reading, "it has too many pixels for its size"));
}

bool png_read_pixels(const reading_t *reading, const png_encoding_t *encoding, png_span_t span,
                     const png_target_t *target) {
    const arena_mark_t mark = arena_mark(reading->scratch);
    decoder_t decoder = {
        reading, encoding, target, span,
        .stream = {.zalloc = take_memory, .zfree = leave_memory, .opaque = reading->scratch}};
    if (inflateInit(&decoder.stream) != Z_OK) {
        arena_exhausted(reading->scratch);
    }
    const pass_t *passes = encoding->interlaced ? adam7 : &whole;
    const size_t pass_count = encoding->interlaced ? COUNT_OF(adam7) : 1;
    bool intact = true;
    for (size_t i = 0; i < pass_count && intact; i++) {
        intact = read_pass(&decoder, &passes[i]);
    }
    intact = intact && read_end(&decoder);
    arena_release(reading->scratch, mark);
    return intact;
}
