/* QOI, the Quite OK Image format, decoded by its author's qoi.h.
 *
 * That repeats the last pixel where the data runs out, so the pixels are counted here first.
 */
#include <stdlib.h>
#include <string.h>

#include "base/endian.h"
#include "image/readers/reader.h"

/* The linter is given the declarations alone: the rest is not ours to mend. */
#ifndef __clang_analyzer__
#define QOI_IMPLEMENTATION
#endif
#define QOI_NO_STDIO
#include <qoi.h>

enum {
    HEADER_BYTES = 14,
    CODE_LUMA = 0x80,
    CODE_RUN = 0xC0,
    CODE_RGB = 0xFE,
    CODE_RGBA = 0xFF
};

static const uint8_t end_marker[] = {0, 0, 0, 0, 0, 0, 0, 1};

static bool recognises(bytes_t file) {
    return bytes_hold(file, 0, "qoif");
}

static size_t bytes_of(uint8_t code) {
    if (code >= CODE_RGB) {
        return code == CODE_RGBA ? 5 : 4;
    }
    return code >= CODE_LUMA && code < CODE_RUN ? 2 : 1;
}

static bool check_pixels(const reading_t *reading, size_t area) {
    const bytes_t file = reading->file;
    size_t at = HEADER_BYTES, count = 0;
    while (count < area && at < file.size) {
        const uint8_t code = file.data[at];
        count += code >= CODE_RUN && code < CODE_RGB ? code - CODE_RUN + 1U : 1;
        at += bytes_of(code);
    }
    if (at + sizeof end_marker > file.size) {
        return reading_cut_short(reading);
    }
    return (count == area && memcmp(file.data + at, end_marker, sizeof end_marker) == 0) ||
           reading_damaged(reading, "its pixels do not end where its size says");
}

static bool read_qoi(const reading_t *reading) {
    const bytes_t file = reading->file;
    if (file.size < HEADER_BYTES) {
        return reading_cut_short(reading);
    }
    const uint32_t width = load_be32(file.data + 4), height = load_be32(file.data + 8);
    const uint8_t channels = file.data[12], colour_space = file.data[13];
    if (channels < 3 || channels > 4 || colour_space > QOI_LINEAR) {
        return reading_damaged(reading, "its header is malformed");
    }
    if (!reading_check_limits(reading, width, height, 1) ||
        !check_pixels(reading, (size_t)width * height) ||
        !reading_begin(reading, width, height, 1)) {
        return false;
    }
    qoi_desc description;
    void *pixels = qoi_decode(file.data, (int)file.size, &description, sizeof(rgba_t));
    if (pixels == NULL) {
        arena_exhausted(reading->scratch);
    }
    reading_take_pixels(pixels, reading->picture->frames);
    return true;
}

const picture_reader_t qoi_reader = {"QOI", {".qoi"}, recognises, read_qoi};
