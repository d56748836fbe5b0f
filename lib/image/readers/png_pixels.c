#include "image/readers/png_pixels.h"

#include <string.h>

#include "image/readers/inflate.h"

enum {
    SEQUENCE_BYTES = 4,    /* that an fdAT begins with */
    MOST_APART = 8 << 20,  /* bytes of rows that get memory of their own; more come row by row */
    MOST_SURPLUS = 1 << 20 /* bytes after the last row, beyond as many as the rows take */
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
    const uint8_t *rows;  /* those that are left, if all were unpacked at once */
    inflater_t *inflater; /* otherwise */
} decoder_t;

static bytes_t next_part(png_span_t *unread) {
    while (unread->start != unread->end) {
        const png_chunk_t chunk = png_chunk_at(unread->start);
        const size_t skipped = png_chunk_is(&chunk, "fdAT") ? SEQUENCE_BYTES : 0;
        unread->start = chunk.next;
        if ((skipped != 0 || png_chunk_is(&chunk, "IDAT")) && chunk.contents.size > skipped) {
            return (bytes_t){chunk.contents.data + skipped, chunk.contents.size - skipped};
        }
    }
    return (bytes_t){0};
}

static bytes_t joined_parts(const reading_t *reading, png_span_t span) {
    png_span_t unread = span;
    const bytes_t first = next_part(&unread);
    size_t size = first.size;
    for (bytes_t part = next_part(&unread); part.size != 0; part = next_part(&unread)) {
        size += part.size;
    }
    if (size == first.size) {
        return (bytes_t){size != 0 ? first.data : span.start, size};
    }
    uint8_t *joined =
        reading->owns_file ? (uint8_t *)first.data : ARENA_NEW(reading->scratch, uint8_t, size);
    size_t at = 0;
    for (bytes_t part = next_part(&span); part.size != 0; part = next_part(&span)) {
        memmove(joined + at, part.data, part.size);
        at += part.size;
    }
    return (bytes_t){joined, size};
}

static bool check_inflated(const decoder_t *decoder, inflate_status_t status) {
    static const char *const causes[] = {
        [INFLATE_TRUNCATED] = "its pixel data is truncated",
        [INFLATE_MALFORMED] = "its pixels do not unpack",
        [INFLATE_BAD_CHECKSUM] = "its pixels fail their checksum",
        [INFLATE_TOO_SHORT] = "it has too few pixels for its size",
        [INFLATE_TOO_LONG] = "it has too many pixels for its size",
    };
    return status == INFLATE_OK || reading_damaged(decoder->reading, "%s", causes[status]);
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
            decoder->target->wide[at] = picture_brightness(wide[0], wide[1], wide[2]);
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

static size_t bytes_of(const png_encoding_t *encoding, size_t pixel_count) {
    return (pixel_count * encoding->depth * encoding->channels + 7) / 8;
}

static size_t columns_of(const png_target_t *target, const pass_t *pass) {
    return (target->width + pass->x_step - 1 - pass->x) / pass->x_step;
}

static size_t stored_bytes(const decoder_t *decoder, const pass_t *pass) {
    const size_t columns = columns_of(decoder->target, pass);
    const size_t rows = (decoder->target->height + pass->y_step - 1 - pass->y) / pass->y_step;
    return columns != 0 ? rows * (1 + bytes_of(decoder->encoding, columns)) : 0;
}

/* Where all the rows can be unpacked at once, or NULL. At the end of the frame's own memory, each
 * is read before pixels are stored over it. */
static uint8_t *room_for_rows(const decoder_t *decoder, size_t size) {
    const png_encoding_t *encoding = decoder->encoding;
    const png_target_t *target = decoder->target;
    const size_t own = ((size_t)target->width * sizeof(rgba_t) + 1) * target->height;
    if (target->has_spare && size <= own && (!encoding->interlaced || target->indices != NULL)) {
        return (uint8_t *)target->pixels + own - size;
    }
    return size <= MOST_APART ? ARENA_NEW(decoder->reading->scratch, uint8_t, size + PNG_ROW_SLACK)
                              : NULL;
}

static bool read_pass(decoder_t *decoder, const pass_t *pass) {
    const reading_t *reading = decoder->reading;
    const png_target_t *target = decoder->target;
    const size_t columns = columns_of(target, pass);
    const size_t size = bytes_of(decoder->encoding, columns);
    uint8_t *piece = ARENA_NEW(reading->scratch, uint8_t, 1 + size + PNG_ROW_SLACK);
    png_rows_t rows = {ARENA_NEW(reading->scratch, uint8_t, size + PNG_ROW_SLACK),
                       ARENA_NEW(reading->scratch, uint8_t, size + PNG_ROW_SLACK), size,
                       bytes_of(decoder->encoding, 1)};
    for (size_t y = pass->y; y < target->height && columns != 0; y += pass->y_step) {
        const uint8_t *stored = piece;
        if (decoder->rows != NULL) {
            stored = decoder->rows;
            decoder->rows += 1 + size;
        } else if (!check_inflated(decoder, inflater_take(decoder->inflater, piece, 1 + size))) {
            return false;
        }
        if (stored[0] > PNG_FILTER_PAETH) {
            return reading_damaged(reading, "a row has the unknown filter %d", stored[0]);
        }
        png_unfilter(stored[0], &rows, stored + 1, reading->job->simd);
        store_row(decoder, rows.current, columns, y * target->width + pass->x, pass->x_step);
    }
    return true;
}

static bool check_end(const decoder_t *decoder, size_t size) {
    bool has_more = false;
    const size_t spare = decoder->target->has_spare ? size + MOST_SURPLUS : size;
    if (!check_inflated(decoder, inflater_finish(decoder->inflater, spare, &has_more))) {
        return false;
    }
    if (has_more) {
        reading_pass_over(decoder->reading, "data follows the last row, and is left out");
    }
    return true;
}

bool png_read_pixels(const reading_t *reading, const png_encoding_t *encoding, png_span_t span,
                     const png_target_t *target) {
    const arena_mark_t mark = arena_mark(reading->scratch);
    const bytes_t stream = joined_parts(reading, span);
    decoder_t decoder = {reading, encoding, .target = target};
    const pass_t *passes = encoding->interlaced ? adam7 : &whole;
    const size_t pass_count = encoding->interlaced ? COUNT_OF(adam7) : 1;
    size_t size = 0;
    for (size_t i = 0; i < pass_count; i++) {
        size += stored_bytes(&decoder, &passes[i]);
    }
    uint8_t *room = room_for_rows(&decoder, size);
    if (room != NULL && inflate_whole(reading->scratch, stream, room, size)) {
        decoder.rows = room;
    } else {
        decoder.inflater = inflater_create(reading->scratch, stream);
    }
    bool intact = true;
    for (size_t i = 0; i < pass_count && intact; i++) {
        intact = read_pass(&decoder, &passes[i]);
    }
    intact = intact && (decoder.inflater == NULL || check_end(&decoder, size));
    arena_release(reading->scratch, mark);
    return intact;
}
