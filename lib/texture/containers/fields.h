/* What the writers and readers of other people's formats share. */
#ifndef TEXTURE_CONTAINERS_FIELDS_H
#define TEXTURE_CONTAINERS_FIELDS_H

#include <string.h>

#include "base/endian.h"
#include "texture/texture.h"

static inline void store_be_float(uint8_t *at, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    store_be32(at, bits);
}

static inline float load_be_float(const uint8_t *at) {
    const uint32_t bits = load_be32(at);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline bool file_holds(bytes_t file, uint64_t offset, uint64_t size) {
    return offset <= file.size && size <= file.size - offset;
}

/* The format that has that code in the platform's hardware, or NULL. */
static inline const texel_format_t *format_with_code(uint32_t platform, uint32_t code) {
    return KILN_FORMAT_CODE(code) == code ? format_of((kiln_format)(platform << 5 | code)) : NULL;
}

static inline uint64_t stored_bytes(kiln_format id, uint32_t width, uint32_t height) {
    return (uint64_t)format_row_bytes(id, width) * format_row_count(id, height);
}

#endif
