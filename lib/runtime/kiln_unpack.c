#include "kiln_unpack.h"

#include "kiln_internal.h"

/* An LZ4 block is sequences of: a token of two 4-bit lengths, that many literal bytes, a 16-bit
 * little-endian distance, and a copy from that far back. The last sequence ends after its literals.
 * The format is Yann Collet's: lz4/doc/lz4_Block_format.md. */
enum {
    LENGTH_GOES_ON = 15,
    SHORTEST_MATCH = 4
};

typedef struct lz4_input {
    const uint8_t *at, *end;
} lz4_input;

/* Fails if the input ends first, or the length passes `room`. */
static bool read_length(lz4_input *in, uint32_t nibble, uint32_t least, size_t room,
                        size_t *length) {
    size_t part = nibble + least;
    bool goes_on = nibble == LENGTH_GOES_ON;
    for (*length = 0; part <= room - *length;) {
        *length += part;
        if (!goes_on || in->at == in->end) {
            return !goes_on;
        }
        part = *in->at++;
        goes_on = part == 255;
    }
    return false;
}

static bool decode_lz4(lz4_input in, uint8_t *out, size_t size) {
    size_t done = 0;
    while (in.at != in.end) {
        const uint32_t token = *in.at++;
        size_t length = 0;
        if (!read_length(&in, token >> 4, 0, size - done, &length) ||
            length > (size_t)(in.end - in.at)) {
            return false;
        }
        memcpy(out + done, in.at, length);
        in.at += length;
        done += length;
        if (in.end - in.at < 2) {
            return in.at == in.end && done == size;
        }
        const size_t distance = in.at[0] | (size_t)in.at[1] << 8;
        in.at += 2;
        if (distance == 0 || distance > done ||
            !read_length(&in, token & 15, SHORTEST_MATCH, size - done, &length)) {
            return false;
        }
        /* Byte by byte, since a match may overlap itself to repeat a pattern. */
        for (; length > 0; length--, done++) {
            out[done] = out[done - distance];
        }
    }
    return false;
}

kiln_status kiln_unpack(const kiln_pack_entry *entry, const void *stored, void *buffer,
                        size_t buffer_size) {
    if (entry->method != KILN_STORED && entry->method != KILN_LZ4) {
        return KILN_UNSUPPORTED;
    }
    if (entry->size > buffer_size) {
        return KILN_NO_ROOM;
    }
    if (entry->size == 0) {
        return KILN_OK;
    }
    if (stored == NULL) {
        return KILN_TRUNCATED;
    }
    if (entry->method == KILN_STORED) {
        memcpy(buffer, stored, entry->size);
        return KILN_OK;
    }
    const lz4_input in = {stored, (const uint8_t *)stored + entry->stored_size};
    return decode_lz4(in, buffer, entry->size) ? KILN_OK : KILN_CORRUPT;
}
