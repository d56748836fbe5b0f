#include "texture/containers/dca.h"

#include <lz4.h>
#include <string.h>

#include "base/endian.h"
#include "texture/containers/lz4_block.h"

#define DCA_MAGIC "DCA"
#define LEAST_WINDOW 2048U

enum {
    MAGIC_BYTES = 4, /* with the version */
    DCA_3_BYTES = 20,
    DCA_3_IN_PLACE = 0x100,
    LEVEL_LZ4 = 1,
    LZ4_BEST_RATIO = 255,
    MOST_UNPACKED_BYTES = 400 << 20 /* more than the largest picture makes */
};

/* As libdragon's tools choose it: the largest that is no larger than the data, from 2 KiB up. */
static uint32_t window_step(size_t size, uint32_t most_window) {
    uint32_t step = 0;
    while (LEAST_WINDOW << (step + 1) <= most_window &&
           (size_t)LEAST_WINDOW << (step + 1) <= size) {
        step++;
    }
    return step;
}

static void add_leb128(buffer_t *out, uint32_t number) {
    for (; number >= 0x80; number >>= 7) {
        buffer_add_u8(out, (uint8_t)(number | 0x80));
    }
    buffer_add_u8(out, (uint8_t)number);
}

bytes_t dca_compress(arena_t *arena, bytes_t data, dca_version_t version, uint32_t most_window) {
    static const uint8_t window_codes[] = {3, 2, 1, 0, 4, 5};
    const uint32_t step = window_step(data.size, most_window);
    const bytes_t packed = lz4_block(arena, data, LEAST_WINDOW << step);
    const uint32_t packed_size = (uint32_t)packed.size;
    const uint32_t margin = (packed_size >> 8) + 32;
    const uint32_t sizes[] = {packed_size, (uint32_t)data.size, margin};

    buffer_t file = {.arena = arena};
    buffer_add_text(&file, DCA_MAGIC);
    buffer_add_u8(&file, (uint8_t)version);
    if (version == DCA_3) {
        buffer_add_be16(&file, LEVEL_LZ4);
        buffer_add_be16(&file, DCA_3_IN_PLACE | window_codes[step]);
    } else {
        buffer_add_u8(&file, LEVEL_LZ4 << 4 | window_codes[step]);
    }
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        (version == DCA_3 ? buffer_add_be32 : add_leb128)(&file, sizes[i]);
    }
    buffer_align(&file, 2);
    buffer_add(&file, packed.data, packed.size);
    return buffer_bytes(&file);
}

bool dca_recognised(bytes_t file) {
    return file.size >= MAGIC_BYTES && memcmp(file.data, DCA_MAGIC, MAGIC_BYTES - 1) == 0;
}

typedef struct header {
    uint32_t level;
    uint64_t packed_size, size;
    size_t bytes;
} header_t;

static bool take_leb128(bytes_t file, size_t *at, uint64_t *number) {
    *number = 0;
    for (uint32_t shift = 0; shift < 35 && *at < file.size; shift += 7) {
        const uint8_t byte = file.data[(*at)++];
        *number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return true;
        }
    }
    return false;
}

static bool read_header_3(bytes_t file, header_t *header) {
    if (file.size < DCA_3_BYTES) {
        return false;
    }
    *header = (header_t){load_be16(file.data + 4), load_be32(file.data + 8),
                         load_be32(file.data + 12), DCA_3_BYTES};
    return true;
}

static bool read_header_5(bytes_t file, header_t *header) {
    size_t at = MAGIC_BYTES + 1;
    uint64_t margin = 0;
    if (!take_leb128(file, &at, &header->packed_size) || !take_leb128(file, &at, &header->size) ||
        !take_leb128(file, &at, &margin)) {
        return false;
    }
    header->level = file.data[MAGIC_BYTES] >> 4 & 3;
    header->bytes = at + at % 2;
    return true;
}

static bool unpack(arena_t *arena, bytes_t file, const header_t *header, bytes_t *data) {
    if (header->bytes + header->packed_size != file.size || file.size > MOST_UNPACKED_BYTES ||
        header->size > MOST_UNPACKED_BYTES || header->size > header->packed_size * LZ4_BEST_RATIO) {
        return false;
    }
    uint8_t *unpacked = arena_alloc(arena, (size_t)header->size, 1);
    *data = (bytes_t){unpacked, (size_t)header->size};
    return LZ4_decompress_safe((const char *)file.data + header->bytes, (char *)unpacked,
                               (int)header->packed_size, (int)header->size) == (int)header->size;
}

bool dca_decompress(job_t *job, const char *path, bytes_t file, bytes_t *data) {
    const uint8_t version = file.data[MAGIC_BYTES - 1];
    if (version != DCA_3 && version != DCA_5) {
        return job_error(job, IN_FILE(path),
                         "it is compressed in a wrapper other than DCA3 and DCA5; to look inside, "
                         "build it again with --compress 0");
    }
    header_t header = {0};
    const bool has_header = (version == DCA_3 ? read_header_3 : read_header_5)(file, &header);
    if (has_header && header.level != LEVEL_LZ4) {
        return job_error(job, IN_FILE(path),
                         "it is compressed at level %u, and Kiln reads only level 1 (LZ4); to look "
                         "inside, build it again with --compress 0 or 1",
                         header.level);
    }
    return (has_header && unpack(&job->arena, file, &header, data)) ||
           job_error(job, IN_FILE(path),
                     "its compressed data is damaged or cut short; build it again from its source");
}
