#include "dump/sprite_shape.h"

#include "base/endian.h"
#include "libdragon_sprite.h"
#include "texture/containers/fields.h"
#include "texture/format.h"

enum {
    MOST_EXTENSION_BYTES = 256,
    LATEST_LIKELY_VERSION = 15
};

bool sprite_shape_recognised(bytes_t file) {
    if (file.size <= SPRITE_HEADER_BYTES) {
        return false;
    }
    const uint8_t flags = file.data[SPRITE_FORMAT];
    const uint8_t depth = file.data[SPRITE_LEGACY_DEPTH];
    const texel_format_t *format = format_with_code(KILN_PLATFORM_N64, flags & SPRITE_FORMAT_MASK);
    if (flags != 0 ? format == NULL : depth != 2 && depth != 4) {
        return false;
    }
    const uint32_t width = load_be16(file.data + SPRITE_WIDTH);
    const uint64_t row = flags != 0 ? format_row_bytes(format->id, width) : width * depth;
    const uint64_t end = SPRITE_HEADER_BYTES + row * load_be16(file.data + SPRITE_HEIGHT);
    const uint64_t padded = (end + SPRITE_ALIGNMENT - 1) / SPRITE_ALIGNMENT * SPRITE_ALIGNMENT;
    if (end == SPRITE_HEADER_BYTES) {
        return false;
    }
    if ((flags & SPRITE_HAS_EXTENSION) == 0) {
        return end <= file.size && file.size <= padded;
    }
    if (padded + SPRITE_EXT_PALETTE > file.size) {
        return false;
    }
    const uint32_t size = load_be16(file.data + padded + SPRITE_EXT_SIZE);
    const uint32_t version = load_be16(file.data + padded + SPRITE_EXT_VERSION);
    return size >= SPRITE_EXT_LEVELS && size <= MOST_EXTENSION_BYTES && version != 0 &&
           version <= LATEST_LIKELY_VERSION;
}
