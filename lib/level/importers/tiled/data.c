/* The ways in which Tiled writes a run of GIDs: an array, CSV, or base64 that may be compressed.
 * Nothing is unpacked past the size that the layer declares, which has been checked by then.
 */
#define ZLIB_CONST
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/endian.h"
#include "level/importers/tiled/tiled.h"

typedef enum unpacked {
    UNPACKED,
    UNPACKED_TOO_MUCH,
    UNPACKED_DAMAGED,
    UNPACKED_NO_MEMORY
} unpacked_t;

/* `size` is the room in `to`, and then how much of it was filled. */
typedef unpacked_t unpack_t(bytes_t from, uint8_t *to, size_t *size);

static unpacked_t unpack_plain(bytes_t from, uint8_t *to, size_t *size) {
    if (from.size > *size) {
        return UNPACKED_TOO_MUCH;
    }
    memcpy(to, from.data, from.size);
    *size = from.size;
    return UNPACKED;
}

static unpacked_t unpack_deflate(bytes_t from, uint8_t *to, size_t *size) {
    z_stream stream = {.next_in = from.data, .avail_in = (uInt)from.size, .avail_out = (uInt)*size};
    stream.next_out = to;
    const int either_header = 32;
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) {
        return UNPACKED_NO_MEMORY;
    }
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    *size -= stream.avail_out;
    if (status == Z_MEM_ERROR) {
        return UNPACKED_NO_MEMORY;
    }
    if (status == Z_BUF_ERROR && stream.avail_in != 0) {
        return UNPACKED_TOO_MUCH;
    }
    return status == Z_STREAM_END && stream.avail_in == 0 ? UNPACKED : UNPACKED_DAMAGED;
}

static unpacked_t unpack_zstd(bytes_t from, uint8_t *to, size_t *size) {
    *size = ZSTD_decompress(to, *size, from.data, from.size);
    switch (ZSTD_getErrorCode(*size)) {
    case ZSTD_error_no_error:
        return UNPACKED;
    case ZSTD_error_dstSize_tooSmall:
        return UNPACKED_TOO_MUCH;
    case ZSTD_error_memory_allocation:
        return UNPACKED_NO_MEMORY;
    default:
        return UNPACKED_DAMAGED;
    }
}

static const struct {
    const char *name;
    unpack_t *unpack;
} compressions[] = {
    {"", unpack_plain},
    {"zlib", unpack_deflate},
    {"gzip", unpack_deflate},
    {"zstd", unpack_zstd},
};

static const char white_space[] = " \t\r\n";

static bool check_count(tiled_t *tiled, const json_t *data, size_t found, size_t count) {
    return found == count ||
           json_error(tiled->job, data, "there are %zu cells, but the width and height make %zu",
                      found, count);
}

static int base64_digit(char letter) {
    if (letter >= 'A' && letter <= 'Z') {
        return letter - 'A';
    }
    if (letter >= 'a' && letter <= 'z') {
        return letter - 'a' + 26;
    }
    if (letter >= '0' && letter <= '9') {
        return letter - '0' + 52;
    }
    return letter == '+' ? 62 : letter == '/' ? 63 : -1;
}

static bool from_base64(arena_t *arena, const char *text, bytes_t *result) {
    uint8_t *bytes = arena_alloc(arena, strlen(text) / 4 + 1, 3);
    size_t size = 0;
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    for (; *text != '\0' && *text != '='; text++) {
        const int digit = base64_digit(*text);
        if (digit >= 0) {
            bits = (bits << 6 | (uint32_t)digit) & 0xFFFF;
            bit_count += 6;
        } else if (strchr(white_space, *text) == NULL) {
            return false;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[size++] = (uint8_t)(bits >> bit_count);
        }
    }
    *result = (bytes_t){bytes, size};
    return bit_count != 6 && text[strspn(text, "= \t\r\n")] == '\0';
}

static unpack_t *find_unpacker(tiled_t *tiled, const json_t *compression) {
    const char *name = json_text(tiled->job, compression, "");
    for (size_t i = 0; i < COUNT_OF(compressions); i++) {
        if (text_equal(compressions[i].name, name)) {
            return compressions[i].unpack;
        }
    }
    json_error(tiled->job, compression, "'%.40s' is not read; use zlib, gzip, zstd or none", name);
    return NULL;
}

static bool decode_base64(tiled_t *tiled, const json_t *layer, const json_t *data, uint32_t *gids,
                          size_t count) {
    unpack_t *unpack = find_unpacker(tiled, json_member(layer, "compression"));
    if (unpack == NULL) {
        return false;
    }
    bytes_t packed;
    if (!from_base64(tiled->arena, json_text(tiled->job, data, ""), &packed)) {
        return json_error(tiled->job, data, "the base64 text is damaged");
    }
    uint8_t *bytes = (uint8_t *)gids;
    size_t size = count * sizeof *gids;
    const unpacked_t result = unpack(packed, bytes, &size);
    if (result == UNPACKED_NO_MEMORY) {
        arena_exhausted(tiled->arena);
    }
    if (result == UNPACKED_TOO_MUCH) {
        return json_error(tiled->job, data,
                          "there are more cells than the %zu that the width and height make",
                          count);
    }
    if (result == UNPACKED_DAMAGED) {
        return json_error(tiled->job, data, "the compressed cells are damaged or cut short");
    }
    for (size_t i = 0; i < size / sizeof *gids; i++) {
        gids[i] = load_le32(bytes + i * sizeof *gids);
    }
    return check_count(tiled, data, size / sizeof *gids, count);
}

static const char *after_space(const char *text) {
    while (*text == ' ' || *text == '\n' || *text == '\r' || *text == '\t') {
        text++;
    }
    return text;
}

static bool decode_csv(tiled_t *tiled, const json_t *data, uint32_t *gids, size_t count) {
    size_t found = 0;
    for (const char *at = after_space(json_text(tiled->job, data, "")); *at != '\0'; found++) {
        const char *start = at;
        uint64_t gid = 0;
        for (; *at >= '0' && *at <= '9' && gid <= UINT32_MAX; at++) {
            gid = gid * 10 + (uint64_t)(*at - '0');
        }
        const char *next = after_space(at);
        if (at == start || gid > UINT32_MAX || (*next != ',' && *next != '\0')) {
            const size_t length = strcspn(start, ",\r\n");
            return json_error(tiled->job, data,
                              "cell %zu is '%.*s', and not a whole number from 0 to 4294967295",
                              found, (int)(length < 20 ? length : 20), start);
        }
        if (found < count) {
            gids[found] = (uint32_t)gid;
        }
        at = after_space(next + (*next == ','));
    }
    return check_count(tiled, data, found, count);
}

static bool decode_array(tiled_t *tiled, const json_t *data, uint32_t *gids, size_t count) {
    if (!check_count(tiled, data, json_count(data), count)) {
        return false;
    }
    JSON_EACH(cell, data) {
        const int64_t gid = level_read_cell(tiled->job, cell, UINT32_MAX);
        if (gid < 0) {
            return false;
        }
        *gids++ = (uint32_t)gid;
    }
    return true;
}

const uint32_t *tiled_decode(tiled_t *tiled, const json_t *layer, const json_t *data,
                             size_t count) {
    if (data == NULL) {
        return NULL;
    }
    tiled->scratch_gids.size = 0;
    buffer_reserve(&tiled->scratch_gids, (count + 1) * sizeof(uint32_t));
    uint32_t *gids = (uint32_t *)(void *)tiled->scratch_gids.data;
    const json_t *encoding = json_member(layer, "encoding");
    const char *name = json_text(tiled->job, encoding, "csv");
    bool decoded = false;
    if (json_kind(data) != JSON_STRING) {
        decoded = json_array(tiled->job, data) != NULL && decode_array(tiled, data, gids, count);
    } else if (text_equal(name, "csv")) {
        decoded = decode_csv(tiled, data, gids, count);
    } else if (text_equal(name, "base64")) {
        decoded = decode_base64(tiled, layer, data, gids, count);
    } else {
        json_error(tiled->job, encoding, "'%.40s' is not read; use csv or base64", name);
    }
    return decoded ? gids : NULL;
}
