#include "image/readers/orientation.h"

#include "base/endian.h"

enum {
    TIFF_HEADER_BYTES = 8,
    ENTRY_BYTES = 12,
    TAG_ORIENTATION = 0x112,
    TYPE_LONG = 4,
    LAST_ORIENTATION = 8
};

uint32_t orientation_from_exif(bytes_t tiff) {
    if (tiff.size < TIFF_HEADER_BYTES) {
        return ORIENTATION_UPRIGHT;
    }
    uint16_t (*const load16)(const uint8_t *) = tiff.data[0] == 'M' ? load_be16 : load_le16;
    uint32_t (*const load32)(const uint8_t *) = tiff.data[0] == 'M' ? load_be32 : load_le32;
    size_t at = load32(tiff.data + 4);
    if (at > tiff.size - 2) {
        return ORIENTATION_UPRIGHT;
    }
    uint32_t left = load16(tiff.data + at);
    for (at += 2; left != 0 && at + ENTRY_BYTES <= tiff.size; left--, at += ENTRY_BYTES) {
        const uint8_t *entry = tiff.data + at;
        if (load16(entry) == TAG_ORIENTATION) {
            const uint32_t value =
                load16(entry + 2) == TYPE_LONG ? load32(entry + 8) : load16(entry + 8);
            return value != 0 && value <= LAST_ORIENTATION ? value : ORIENTATION_UPRIGHT;
        }
    }
    return ORIENTATION_UPRIGHT;
}

bool orientation_is_sideways(uint32_t orientation) {
    return orientation >= 5;
}

void orientation_apply(uint32_t orientation, const image_t *stored, const image_t *upright) {
    const bool sideways = orientation_is_sideways(orientation);
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    for (uint32_t y = 0; y < upright->height; y++) {
        for (uint32_t x = 0; x < upright->width; x++) {
            const uint32_t column = sideways ? y : x, row = sideways ? x : y;
            const rgba_t *source = image_row(stored, from_bottom ? stored->height - 1 - row : row);
            image_row(upright, y)[x] = source[from_right ? stored->width - 1 - column : column];
        }
    }
}

void orientation_mirror(const image_t *image) {
    for (uint32_t y = 0; y < image->height; y++) {
        rgba_t *row = image_row(image, y);
        for (uint32_t left = 0, right = image->width - 1; left < right; left++, right--) {
            const rgba_t held = row[left];
            row[left] = row[right];
            row[right] = held;
        }
    }
}
