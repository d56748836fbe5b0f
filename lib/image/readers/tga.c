/* Truevision TGA, which has no signature: a header that makes sense is taken for one.
 *
 * stb_image unpacks the pixels once their length has been checked. It hides indices and drops the
 * alpha bit of 16-bit colour, so it is told that those are grey, and they are coloured here.
 */
#include <string.h>

#include "base/endian.h"
#include "image/colour.h"
#include "image/readers/orientation.h"
#include "image/readers/stb.h"

enum {
    HEADER_BYTES = 18,
    TYPE_INDEXED = 1,
    TYPE_COLOUR = 2,
    TYPE_GREY = 3,
    HAS_RUNS = 8,
    ALPHA_BITS = 0x0F,
    RIGHT_TO_LEFT = 0x10,
    INTERLEAVED = 0xC0
};

typedef struct tga {
    uint8_t type, depth, descriptor;
    bool has_runs, has_map;
    uint32_t width, height;
    uint32_t first_entry, entry_count;
    uint8_t entry_depth;
    size_t map_offset, pixels_offset;
} tga_t;

static size_t bytes_of(uint8_t depth) {
    return (depth + 7U) / 8;
}

static tga_t parse_header(const uint8_t *header) {
    tga_t tga = {
        .has_map = header[1] != 0,
        .type = header[2] & (uint8_t)~HAS_RUNS,
        .has_runs = (header[2] & HAS_RUNS) != 0,
        .first_entry = load_le16(header + 3),
        .entry_count = load_le16(header + 5),
        .entry_depth = header[7],
        .width = load_le16(header + 12),
        .height = load_le16(header + 14),
        .depth = header[16],
        .descriptor = header[17],
        .map_offset = (size_t)HEADER_BYTES + header[0],
    };
    tga.pixels_offset =
        tga.map_offset + (tga.has_map ? tga.entry_count * bytes_of(tga.entry_depth) : 0);
    return tga;
}

static bool is_colour_depth(uint8_t depth) {
    return depth == 15 || depth == 16 || depth == 24 || depth == 32;
}

static bool recognises(bytes_t file) {
    if (file.size < HEADER_BYTES || file.data[1] > 1) {
        return false;
    }
    const tga_t tga = parse_header(file.data);
    const bool has_entries = tga.has_map && (tga.entry_count != 0 || tga.type == TYPE_INDEXED);
    if (tga.width == 0 || tga.height == 0 || (has_entries && !is_colour_depth(tga.entry_depth))) {
        return false;
    }
    if (tga.type == TYPE_COLOUR) {
        return is_colour_depth(tga.depth);
    }
    return (tga.type == TYPE_GREY || (tga.type == TYPE_INDEXED && tga.has_map)) &&
           (tga.depth == 1 || tga.depth == 8 || tga.depth == 16);
}

/* Pixels of one bit are stored, and make runs, as whole bytes. */
static uint32_t stored_width(const tga_t *tga) {
    return tga->depth == 1 ? (tga->width + 7) / 8 : tga->width;
}

/* Finds where the pixels end. */
static bool measure(const reading_t *reading, const tga_t *tga, size_t *end) {
    const bytes_t file = reading->file;
    const size_t pixel_size = bytes_of(tga->depth);
    size_t left = (size_t)stored_width(tga) * tga->height;
    *end = tga->pixels_offset;
    if (!tga->has_runs) {
        *end += left * pixel_size;
        left = 0;
    }
    while (left != 0 && *end < file.size) {
        const uint8_t packet = file.data[*end];
        size_t count = (packet & 0x7FU) + 1;
        if (count > left) {
            reading_pass_over(reading, "a run reaches outside the picture, and is cut off there");
            count = left;
        }
        left -= count;
        *end += 1 + (packet & 0x80 ? 1 : count) * pixel_size;
    }
    return (left == 0 && *end <= file.size) || reading_cut_short(reading);
}

static bool is_packed(const tga_t *tga) {
    return tga->type == TYPE_COLOUR && tga->depth <= 16;
}

static void spread_bits(const tga_t *tga, const image_t *bytes, const image_t *image) {
    const uint8_t set = tga->type == TYPE_INDEXED ? 1 : 255;
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            const uint8_t level = (image_row(bytes, y)[x / 8].r >> (7 - x % 8) & 1) != 0 ? set : 0;
            image_row(image, y)[x] = (rgba_t){level, level, level, 255};
        }
    }
}

static bool unpack(const reading_t *reading, const tga_t *tga, size_t end) {
    const bool as_grey = tga->type != TYPE_COLOUR || is_packed(tga);
    uint8_t header[HEADER_BYTES] = {0};
    header[2] = (as_grey ? TYPE_GREY : TYPE_COLOUR) | (tga->has_runs ? HAS_RUNS : 0);
    store_le16(header + 12, (uint16_t)stored_width(tga));
    store_le16(header + 14, (uint16_t)tga->height);
    header[16] = (uint8_t)(8 * bytes_of(tga->depth));
    header[17] = tga->descriptor;
    const image_t *image = reading->picture->frames;
    const image_t stored =
        tga->depth == 1 ? image_new(reading->scratch, stored_width(tga), tga->height) : *image;
    const bytes_t pixels = {reading->file.data + tga->pixels_offset, end - tga->pixels_offset};
    const char *fault = stb_decode(reading, (bytes_t){header, sizeof header}, pixels, &stored);
    if (fault != NULL) {
        return reading_damaged(reading, "its pixels do not unpack (%s)", fault);
    }
    if (tga->depth == 1) {
        spread_bits(tga, &stored, image);
    }
    return true;
}

static rgba_t stored_colour(const tga_t *tga, const uint8_t *bytes, uint8_t depth) {
    if (depth > 16) {
        return (rgba_t){bytes[2], bytes[1], bytes[0], depth == 32 ? bytes[3] : 255};
    }
    const uint32_t bits = load_le16(bytes);
    const bool has_alpha = depth == 16 && (tga->descriptor & ALPHA_BITS) != 0;
    return (rgba_t){colour_widen(bits >> 10 & 31, 5), colour_widen(bits >> 5 & 31, 5),
                    colour_widen(bits & 31, 5), has_alpha && bits < 0x8000 ? 0 : 255};
}

/* Some writers fill an alpha channel that they have no use for with zeros. */
static void show_if_all_hidden(rgba_t *colours, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (colours[i].a != 0) {
            return;
        }
    }
    for (size_t i = 0; i < count; i++) {
        colours[i].a = 255;
    }
}

static bool colour_from_map(const reading_t *reading, const tga_t *tga) {
    const picture_t *picture = reading->picture;
    const uint32_t reachable = PICTURE_MOST_COLOURS - tga->first_entry;
    const uint32_t count = tga->entry_count < reachable ? tga->entry_count : reachable;
    uint8_t *indices = reading_add_palette(reading, tga->first_entry + count);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *entry =
            reading->file.data + tga->map_offset + i * bytes_of(tga->entry_depth);
        picture->palette[tga->first_entry + i] = stored_colour(tga, entry, tga->entry_depth);
    }
    show_if_all_hidden(picture->palette + tga->first_entry, count);
    show_if_all_hidden(picture->palette, tga->first_entry);
    for (size_t at = 0; at < image_area(picture->frames); at++) {
        indices[at] = picture->frames->pixels[at].r;
        if (indices[at] < tga->first_entry) {
            return reading_damaged(reading, "index %d comes before its palette", indices[at]);
        }
    }
    return reading_apply_palette(reading);
}

static bool read_tga(const reading_t *reading) {
    const tga_t tga = parse_header(reading->file.data);
    if ((tga.descriptor & INTERLEAVED) != 0) {
        return reading_unsupported(reading, "interleaved rows");
    }
    if (tga.type == TYPE_INDEXED && (tga.depth > 8 || tga.first_entry >= PICTURE_MOST_COLOURS)) {
        return reading_unsupported(reading, "a palette for more than 256 colours");
    }
    size_t end = 0;
    if (!reading_check_limits(reading, tga.width, tga.height, 1) || !measure(reading, &tga, &end) ||
        !reading_begin(reading, tga.width, tga.height, 1) || !unpack(reading, &tga, end)) {
        return false;
    }
    const image_t *image = reading->picture->frames;
    if ((tga.descriptor & RIGHT_TO_LEFT) != 0) {
        orientation_mirror(image);
    }
    if (tga.type == TYPE_INDEXED) {
        return colour_from_map(reading, &tga);
    }
    for (size_t at = 0; is_packed(&tga) && at < image_area(image); at++) {
        const uint8_t bytes[4] = {image->pixels[at].r, image->pixels[at].a};
        image->pixels[at] = stored_colour(&tga, bytes, tga.depth);
    }
    if (is_packed(&tga) || (tga.descriptor & ALPHA_BITS) == 0) {
        show_if_all_hidden(image->pixels, image_area(image));
    }
    return true;
}

const picture_reader_t tga_reader = {"TGA", {".tga"}, recognises, read_tga};
