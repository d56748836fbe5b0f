/* Windows and OS/2 bitmaps.
 *
 * stb_image converts direct colour, under a header rewritten to a form that all its versions read
 * alike. It hides indices and refuses runs, so indexed rows are unpacked here.
 */
#include <inttypes.h>
#include <string.h>

#include "base/endian.h"
#include "image/readers/stb.h"

enum {
    FILE_HEADER_BYTES = 14,
    CORE_HEADER_BYTES = 12,
    SHORT_HEADER_BYTES = 16, /* OS/2 2.x may stop after the depth */
    INFO_HEADER_BYTES = 40,
    ALPHA_HEADER_BYTES = 56, /* the first with an alpha mask */
    V4_HEADER_BYTES = 108,
    V5_HEADER_BYTES = 124,
    MASKS_OFFSET = FILE_HEADER_BYTES + INFO_HEADER_BYTES
};

enum {
    STORED_PLAIN = 0,
    STORED_RLE8 = 1,
    STORED_RLE4 = 2,
    STORED_MASKS = 3,
    STORED_ALPHA_MASKS = 6
};

/* What follows a count of 0 among runs; any more is the length of a stretch of plain pixels. */
enum {
    END_OF_ROW,
    END_OF_PICTURE,
    MOVE
};

typedef struct bmp {
    const reading_t *reading;
    uint32_t header_size, width, height, depth, storage, colour_count;
    bool top_down;
    size_t pixels_offset, stride;
} bmp_t;

static bool recognises(bytes_t file) {
    return bytes_hold(file, 0, "BM");
}

static bool has_runs(const bmp_t *bmp) {
    return bmp->storage == STORED_RLE8 || bmp->storage == STORED_RLE4;
}

static size_t mask_bytes(const bmp_t *bmp) {
    if (bmp->storage != STORED_MASKS && bmp->storage != STORED_ALPHA_MASKS) {
        return 0;
    }
    return bmp->storage == STORED_ALPHA_MASKS || bmp->header_size >= ALPHA_HEADER_BYTES ? 16 : 12;
}

static bool read_header(bmp_t *bmp) {
    const bytes_t file = bmp->reading->file;
    if (file.size < FILE_HEADER_BYTES + CORE_HEADER_BYTES) {
        return reading_cut_short(bmp->reading);
    }
    const uint8_t *header = file.data + FILE_HEADER_BYTES;
    bmp->pixels_offset = load_le32(file.data + 10);
    bmp->header_size = load_le32(header);
    if (bmp->header_size == CORE_HEADER_BYTES) {
        bmp->width = load_le16(header + 4);
        bmp->height = load_le16(header + 6);
        bmp->depth = load_le16(header + 10);
        return true;
    }
    const bool is_short = bmp->header_size == SHORT_HEADER_BYTES;
    if (!is_short && (bmp->header_size < INFO_HEADER_BYTES || bmp->header_size > V5_HEADER_BYTES)) {
        return reading_unsupported(bmp->reading, "a header of %" PRIu32 " bytes", bmp->header_size);
    }
    if (file.size < FILE_HEADER_BYTES + bmp->header_size) {
        return reading_cut_short(bmp->reading);
    }
    const uint32_t height = load_le32(header + 8);
    bmp->width = load_le32(header + 4);
    bmp->top_down = height > INT32_MAX;
    bmp->height = bmp->top_down ? 0 - height : height;
    bmp->depth = load_le16(header + 14);
    bmp->storage = is_short ? STORED_PLAIN : load_le32(header + 16);
    bmp->colour_count = is_short ? 0 : load_le32(header + 32);
    return true;
}

static bool depth_suits_storage(const bmp_t *bmp) {
    const uint32_t depth = bmp->depth;
    if (has_runs(bmp)) {
        return depth == (bmp->storage == STORED_RLE8 ? 8 : 4);
    }
    if (bmp->storage == STORED_PLAIN &&
        (depth == 1 || depth == 2 || depth == 4 || depth == 8 || depth == 24)) {
        return true;
    }
    return (bmp->storage == STORED_PLAIN || mask_bytes(bmp) != 0) && (depth == 16 || depth == 32);
}

/* A writer may stop after the last pixel. Unlike a truncated file, it then says how long it is. */
static bool has_stated_size(const bmp_t *bmp) {
    return load_le32(bmp->reading->file.data + 2) == bmp->reading->file.size;
}

static size_t entry_bytes(const bmp_t *bmp) {
    return bmp->header_size == CORE_HEADER_BYTES ? 3 : 4;
}

static size_t stated_colours(const bmp_t *bmp) {
    const size_t most = bmp->depth <= 8 ? (size_t)1 << bmp->depth : 0;
    return bmp->colour_count != 0 && bmp->colour_count < most ? bmp->colour_count : most;
}

/* Some writers leave the offset of the pixels 0, or forget the palette in it. */
static void mend_offset(bmp_t *bmp) {
    const size_t header_end = FILE_HEADER_BYTES + bmp->header_size;
    if (bmp->pixels_offset == 0 || (bmp->pixels_offset == header_end && bmp->depth <= 8)) {
        bmp->pixels_offset = header_end + stated_colours(bmp) * entry_bytes(bmp) +
                             (bmp->header_size == INFO_HEADER_BYTES ? mask_bytes(bmp) : 0);
        reading_pass_over(bmp->reading, "the offset of the pixels is wrong, and is taken as %zu",
                          bmp->pixels_offset);
    }
}

static bool check_layout(bmp_t *bmp) {
    const reading_t *reading = bmp->reading;
    if (!depth_suits_storage(bmp)) {
        return reading_unsupported(reading, "%" PRIu32 "-bit pixels under compression %" PRIu32,
                                   bmp->depth, bmp->storage);
    }
    if (!reading_check_limits(reading, bmp->width, bmp->height, 1)) {
        return false;
    }
    mend_offset(bmp);
    if (bmp->pixels_offset < FILE_HEADER_BYTES + bmp->header_size ||
        (mask_bytes(bmp) != 0 && bmp->pixels_offset < MASKS_OFFSET + mask_bytes(bmp))) {
        return reading_damaged(reading, "its pixels begin inside its header");
    }
    bmp->stride = ((size_t)bmp->width * bmp->depth + 31) / 32 * 4;
    const size_t padding = bmp->stride - ((size_t)bmp->width * bmp->depth + 7) / 8;
    const size_t least =
        has_runs(bmp) ? 0 : bmp->stride * bmp->height - (has_stated_size(bmp) ? padding : 0);
    return (bmp->pixels_offset <= reading->file.size &&
            least <= reading->file.size - bmp->pixels_offset) ||
           reading_cut_short(reading);
}

/* stb_image takes channels of at most 8 bits, so a wider one keeps its highest. */
static uint32_t narrowed(uint32_t mask) {
    uint32_t highest = mask;
    while ((highest & (highest - 1)) != 0) {
        highest &= highest - 1;
    }
    return highest > 0x80 ? mask & ~((highest >> 7) - 1) : mask;
}

static bool read_direct(const bmp_t *bmp) {
    const reading_t *reading = bmp->reading;
    const size_t masks = mask_bytes(bmp);
    const uint32_t header_size = masks != 0 ? V4_HEADER_BYTES : INFO_HEADER_BYTES;
    const uint32_t offset = FILE_HEADER_BYTES + header_size;
    uint8_t copy[FILE_HEADER_BYTES + V4_HEADER_BYTES] = {0};
    uint8_t *header = copy + FILE_HEADER_BYTES;
    memcpy(copy, reading->file.data, 2);
    store_le32(copy + 10, offset);
    store_le32(header, header_size);
    store_le32(header + 4, bmp->width);
    store_le32(header + 8, bmp->top_down ? 0 - bmp->height : bmp->height);
    store_le16(header + 12, 1);
    store_le16(header + 14, (uint16_t)bmp->depth);
    if (masks != 0) {
        store_le32(header + 16, STORED_MASKS);
    }
    for (size_t at = MASKS_OFFSET; at < MASKS_OFFSET + masks; at += 4) {
        store_le32(copy + at, narrowed(load_le32(reading->file.data + at)));
    }
    const bytes_t rows = {reading->file.data + bmp->pixels_offset,
                          reading->file.size - bmp->pixels_offset};
    return stb_decode(reading, (bytes_t){copy, offset}, rows, reading->picture->frames) == NULL ||
           reading_unsupported(reading, "a channel of no bits");
}

static uint8_t index_at(const uint8_t *packed, size_t x, uint32_t depth) {
    const size_t bit = x * depth;
    return (uint8_t)((uint32_t)packed[bit / 8] >> (8 - depth - bit % 8) & ((1U << depth) - 1));
}

static uint8_t *row_of(const bmp_t *bmp, uint8_t *indices, size_t stored) {
    return indices + (bmp->top_down ? stored : bmp->height - 1 - stored) * bmp->width;
}

static void unpack_rows(const bmp_t *bmp, uint8_t *indices) {
    for (size_t y = 0; y < bmp->height; y++) {
        const uint8_t *packed = bmp->reading->file.data + bmp->pixels_offset + y * bmp->stride;
        uint8_t *row = row_of(bmp, indices, y);
        for (size_t x = 0; x < bmp->width; x++) {
            row[x] = index_at(packed, x, bmp->depth);
        }
    }
}

/* Pixels that the runs skip keep index 0. A run may spill into a row's padding, as ImageMagick's
 * do. */
static bool unpack_runs(const bmp_t *bmp, uint8_t *indices) {
    const bytes_t file = bmp->reading->file;
    const size_t padded_width = bmp->stride * 8 / bmp->depth, in_a_byte = 8 / bmp->depth;
    size_t x = 0, y = 0;
    bool spilt = false;
    for (size_t at = bmp->pixels_offset; at + 2 <= file.size;) {
        const uint8_t *code = file.data + at;
        const bool repeats = code[0] != 0;
        const size_t count = repeats ? code[0] : code[1];
        const size_t stretch = count == MOVE ? 2 : (count * bmp->depth + 15) / 16 * 2;
        if (!repeats && count == END_OF_PICTURE) {
            return true;
        }
        at += repeats ? 2 : 2 + stretch;
        if (at > file.size) {
            break;
        }
        if (!repeats && count <= MOVE) {
            x = count == MOVE ? x + code[2] : 0;
            y += count == MOVE ? code[3] : 1;
            continue;
        }
        if (!spilt && (y >= bmp->height || x + count > padded_width)) {
            reading_pass_over(bmp->reading,
                              "a run reaches outside the picture, and is cut off there");
            spilt = true;
        }
        for (size_t i = 0; i < count && y < bmp->height && x + i < bmp->width; i++) {
            row_of(bmp, indices, y)[x + i] = repeats ? index_at(code + 1, i % in_a_byte, bmp->depth)
                                                     : index_at(code + 2, i, bmp->depth);
        }
        x += count;
    }
    const bool is_whole = y >= bmp->height || (y + 1 == bmp->height && x >= bmp->width);
    return (is_whole && has_stated_size(bmp)) || reading_cut_short(bmp->reading);
}

static bool read_indexed(const bmp_t *bmp) {
    const reading_t *reading = bmp->reading;
    const size_t start = FILE_HEADER_BYTES + bmp->header_size;
    const size_t entry_size = entry_bytes(bmp);
    const size_t room = (bmp->pixels_offset - start) / entry_size;
    const size_t count = room < stated_colours(bmp) ? room : stated_colours(bmp);

    uint8_t *indices = reading_add_palette(reading, (uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *bgr = reading->file.data + start + i * entry_size;
        reading->picture->palette[i] = (rgba_t){bgr[2], bgr[1], bgr[0], 255};
    }
    if (!has_runs(bmp)) {
        unpack_rows(bmp, indices);
    } else if (!unpack_runs(bmp, indices)) {
        return false;
    }
    return reading_apply_palette(reading);
}

static bool read_bmp(const reading_t *reading) {
    bmp_t bmp = {.reading = reading};
    return read_header(&bmp) && check_layout(&bmp) &&
           reading_begin(reading, bmp.width, bmp.height, 1) &&
           (bmp.depth <= 8 ? read_indexed(&bmp) : read_direct(&bmp));
}

const picture_reader_t bmp_reader = {"BMP", {".bmp"}, recognises, read_bmp};
