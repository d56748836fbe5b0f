#include "image/readers/inflate.h"

#include <string.h>
#include <zlib.h>

#include "base/endian.h"
#include "image/readers/huffman.h"

enum {
    WINDOW_BYTES = 32768,
    BATCH_BYTES = 32768,
    OVERRUN_BYTES = 258 + 2 * INFLATE_SLACK, /* the last step of a batch may pass its limit */
    DISTANCE_SYMBOLS = 32,
    RUN_SYMBOLS = 19,
    FULL_BITS = 56 /* after a refill: enough for a whole match */
};

typedef enum stage {
    STAGE_START,
    STAGE_BETWEEN_BLOCKS,
    STAGE_STORED,
    STAGE_CODED,
    STAGE_ENDED
} stage_t;

typedef struct bit_reader {
    const uint8_t *next, *end;
    uint64_t bits; /* above `count` of them may lie some of those that come next */
    uint32_t count;
} bit_reader_t;

struct inflater {
    bytes_t (*supply)(void *context);
    void *context;
    bit_reader_t in;
    size_t made_up_bits; /* zeros, read past the end of the input */

    stage_t stage;
    bool is_last_block;
    uint32_t stored_left;
    huffman_t lengths, distances;

    uint8_t *start, *taken, *out, *limit; /* in that order, though `out` may overrun `limit` */
    uLong checksum;
};

static bit_reader_t refill_across_parts(inflater_t *inflater, bit_reader_t in) {
    for (; in.count < FULL_BITS; in.count += 8) {
        if (in.next == in.end && inflater->made_up_bits == 0) {
            const bytes_t part = inflater->supply(inflater->context);
            in.next = part.size != 0 ? part.data : in.next;
            in.end = in.next + part.size;
        }
        if (in.next == in.end) {
            inflater->made_up_bits += 8;
        } else {
            in.bits |= (uint64_t)*in.next++ << in.count;
        }
    }
    return in;
}

static inline void refill(inflater_t *inflater, bit_reader_t *in) {
    if (in->end - in->next < 8) {
        *in = refill_across_parts(inflater, *in);
        return;
    }
    in->bits |= (load_le32(in->next) | (uint64_t)load_le32(in->next + 4) << 32) << in->count;
    in->next += (63 - in->count) / 8;
    in->count |= FULL_BITS;
}

static inline void consume(bit_reader_t *in, uint32_t count) {
    in->bits >>= count;
    in->count -= count;
}

static uint32_t read_bits(inflater_t *inflater, uint32_t count) {
    refill(inflater, &inflater->in);
    const uint32_t value = (uint32_t)inflater->in.bits & ((1U << count) - 1);
    consume(&inflater->in, count);
    return value;
}

static bool read_stream_header(inflater_t *inflater) {
    const uint32_t method = read_bits(inflater, 8), flags = read_bits(inflater, 8);
    inflater->stage = STAGE_BETWEEN_BLOCKS;
    return (method & 0x8F) == Z_DEFLATED && (flags & 0x20) == 0 && (method << 8 | flags) % 31 == 0;
}

static bool build_codes(inflater_t *inflater, const uint8_t *lengths, uint32_t length_count,
                        uint32_t distance_count) {
    inflater->stage = STAGE_CODED;
    return huffman_build(&inflater->lengths, HUFFMAN_LENGTHS, lengths, length_count) &&
           huffman_build(&inflater->distances, HUFFMAN_DISTANCES, lengths + length_count,
                         distance_count);
}

static bool use_fixed_codes(inflater_t *inflater) {
    uint8_t lengths[HUFFMAN_MOST_SYMBOLS + DISTANCE_SYMBOLS];
    memset(lengths, 8, HUFFMAN_MOST_SYMBOLS);
    memset(lengths + 144, 9, 256 - 144);
    memset(lengths + 256, 7, 280 - 256);
    memset(lengths + HUFFMAN_MOST_SYMBOLS, 5, DISTANCE_SYMBOLS);
    return build_codes(inflater, lengths, HUFFMAN_MOST_SYMBOLS, DISTANCE_SYMBOLS);
}

/* Symbols up to 15 are lengths; 16 repeats the one before, and 17 and 18 are runs of zeros. */
static bool read_code_lengths(inflater_t *inflater, const huffman_t *code, uint8_t *lengths,
                              uint32_t count) {
    for (uint32_t at = 0; at < count;) {
        refill(inflater, &inflater->in);
        const uint32_t entry = huffman_look_up(code, inflater->in.bits), symbol = entry >> 16;
        consume(&inflater->in, huffman_bits_used(entry));
        const uint32_t run = symbol < 16    ? 1
                             : symbol == 16 ? 3 + read_bits(inflater, 2)
                             : symbol == 17 ? 3 + read_bits(inflater, 3)
                                            : 11 + read_bits(inflater, 7);
        if ((entry & HUFFMAN_LITERAL) == 0 || run > count - at || (symbol == 16 && at == 0)) {
            return false;
        }
        memset(lengths + at, symbol < 16 ? (int)symbol : symbol == 16 ? lengths[at - 1] : 0, run);
        at += run;
    }
    return true;
}

static bool read_codes(inflater_t *inflater) {
    static const uint8_t order[RUN_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                               11, 4,  12, 3, 13, 2, 14, 1, 15};
    const uint32_t length_count = 257 + read_bits(inflater, 5);
    const uint32_t distance_count = 1 + read_bits(inflater, 5);
    const uint32_t run_count = 4 + read_bits(inflater, 4);
    uint8_t lengths[HUFFMAN_MOST_SYMBOLS + DISTANCE_SYMBOLS] = {0};
    for (uint32_t i = 0; i < run_count; i++) {
        lengths[order[i]] = (uint8_t)read_bits(inflater, 3);
    }
    return huffman_build(&inflater->lengths, HUFFMAN_LENGTHS, lengths, RUN_SYMBOLS) &&
           read_code_lengths(inflater, &inflater->lengths, lengths,
                             length_count + distance_count) &&
           build_codes(inflater, lengths, length_count, distance_count);
}

static bool begin_block(inflater_t *inflater) {
    if (inflater->is_last_block) {
        inflater->stage = STAGE_ENDED;
        return true;
    }
    inflater->is_last_block = read_bits(inflater, 1) != 0;
    const uint32_t type = read_bits(inflater, 2);
    if (type != 0) {
        return type == 1 ? use_fixed_codes(inflater) : type == 2 && read_codes(inflater);
    }
    consume(&inflater->in, inflater->in.count % 8);
    inflater->stage = STAGE_STORED;
    inflater->stored_left = read_bits(inflater, 16);
    return (inflater->stored_left ^ read_bits(inflater, 16)) == UINT16_MAX;
}

static bool copy_stored(inflater_t *inflater) {
    while (inflater->stored_left != 0 && inflater->out < inflater->limit) {
        const uint32_t count = inflater->stored_left < 3 ? inflater->stored_left : 3;
        store_le32(inflater->out, read_bits(inflater, 8 * count));
        inflater->out += count;
        inflater->stored_left -= count;
    }
    inflater->stage = inflater->stored_left != 0 ? STAGE_STORED : STAGE_BETWEEN_BLOCKS;
    return true;
}

/* Writes up to 15 bytes too many. A match may overlap itself, so a near one goes in short steps. */
static inline void copy_match(uint8_t *out, size_t distance, size_t length) {
    const uint8_t *from = out - distance, *end = out + length;
    if (distance >= 16) {
        do {
            memcpy(out, from, 16);
            out += 16;
            from += 16;
        } while (out < end);
    } else if (distance == 1) {
        const uint8_t repeated = *from;
        for (; out < end; out += 16) {
            memset(out, repeated, 16);
        }
    } else {
        uint8_t pattern[16];
        memcpy(pattern, from, sizeof pattern);
        for (; out < end; out += distance) {
            memcpy(out, pattern, sizeof pattern);
        }
    }
}

/* The reader and the output are held in locals, since any byte that is written might alias them. */
static bool decode_symbols(inflater_t *inflater) {
    const huffman_t *lengths = &inflater->lengths, *distances = &inflater->distances;
    const uint8_t *const start = inflater->start, *const limit = inflater->limit;
    uint8_t *out = inflater->out;
    bit_reader_t in = inflater->in;
    refill(inflater, &in);
    uint32_t entry = huffman_look_up(lengths, in.bits);
    while (out < limit) {
        /* Four codes from the table leave enough bits to look up a fifth before the refill. */
        for (size_t i = 0; i < 4 && (entry & HUFFMAN_LITERAL) != 0; i++) {
            *out++ = (uint8_t)(entry >> 16);
            consume(&in, huffman_bits_used(entry));
            entry = huffman_look_up(lengths, in.bits);
        }
        refill(inflater, &in);
        if ((entry & (HUFFMAN_LITERAL | HUFFMAN_LONG | HUFFMAN_END | HUFFMAN_INVALID)) != 0) {
            entry = (entry & HUFFMAN_LONG) != 0 ? huffman_look_up_long(lengths, in.bits) : entry;
            if ((entry & HUFFMAN_LITERAL) != 0) {
                *out++ = (uint8_t)(entry >> 16);
                consume(&in, huffman_bits_used(entry));
                entry = huffman_look_up(lengths, in.bits);
                refill(inflater, &in);
                continue;
            }
            if ((entry & HUFFMAN_INVALID) != 0) {
                inflater->in = in;
                return false;
            }
            if ((entry & HUFFMAN_END) != 0) {
                consume(&in, huffman_bits_used(entry));
                inflater->stage = STAGE_BETWEEN_BLOCKS;
                break;
            }
        }
        const uint32_t length = huffman_value(entry, in.bits);
        consume(&in, huffman_bits_used(entry));
        entry = huffman_look_up(distances, in.bits);
        entry = (entry & HUFFMAN_LONG) != 0 ? huffman_look_up_long(distances, in.bits) : entry;
        const uint32_t distance = huffman_value(entry, in.bits);
        consume(&in, huffman_bits_used(entry));
        if ((entry & HUFFMAN_INVALID) != 0 || distance > (size_t)(out - start)) {
            inflater->in = in;
            return false;
        }
        refill(inflater, &in);
        entry = huffman_look_up(lengths, in.bits);
        copy_match(out, distance, length);
        out += length;
    }
    inflater->in = in;
    inflater->out = out;
    return true;
}

static bool ran_out(const inflater_t *inflater) {
    return inflater->made_up_bits > inflater->in.count;
}

/* Drops what is neither waiting to be taken nor within reach of a match. */
static void slide(inflater_t *inflater) {
    if (inflater->taken - inflater->start > WINDOW_BYTES) {
        const size_t waiting = (size_t)(inflater->out - inflater->taken);
        memmove(inflater->start, inflater->taken - WINDOW_BYTES, WINDOW_BYTES + waiting);
        inflater->taken = inflater->start + WINDOW_BYTES;
        inflater->out = inflater->taken + waiting;
    }
}

static inflate_status_t unpack_batch(inflater_t *inflater) {
    static bool (*const steps[])(inflater_t *) = {[STAGE_START] = read_stream_header,
                                                  [STAGE_BETWEEN_BLOCKS] = begin_block,
                                                  [STAGE_STORED] = copy_stored,
                                                  [STAGE_CODED] = decode_symbols};
    slide(inflater);
    const uint8_t *fresh = inflater->out;
    while (inflater->stage != STAGE_ENDED && inflater->out < inflater->limit) {
        const bool sound = steps[inflater->stage](inflater);
        if (ran_out(inflater) || !sound) {
            return ran_out(inflater) ? INFLATE_TRUNCATED : INFLATE_MALFORMED;
        }
    }
    inflater->checksum = adler32_z(inflater->checksum, fresh, (size_t)(inflater->out - fresh));
    return INFLATE_OK;
}

inflater_t *inflater_create(arena_t *arena, size_t largest_piece, bytes_t (*supply)(void *context),
                            void *context) {
    const size_t size = WINDOW_BYTES + BATCH_BYTES + largest_piece;
    inflater_t *inflater = ARENA_NEW(arena, inflater_t, 1);
    inflater->supply = supply;
    inflater->context = context;
    inflater->start = ARENA_NEW(arena, uint8_t, size + OVERRUN_BYTES);
    inflater->in.next = inflater->in.end = inflater->taken = inflater->out = inflater->start;
    inflater->limit = inflater->start + size;
    inflater->checksum = 1;
    return inflater;
}

inflate_status_t inflater_take(inflater_t *inflater, size_t size, const uint8_t **piece) {
    if ((size_t)(inflater->out - inflater->taken) < size) {
        const inflate_status_t status = unpack_batch(inflater);
        if (status != INFLATE_OK || (size_t)(inflater->out - inflater->taken) < size) {
            return status != INFLATE_OK ? status : INFLATE_TOO_SHORT;
        }
    }
    *piece = inflater->taken;
    inflater->taken += size;
    return INFLATE_OK;
}

inflate_status_t inflater_finish(inflater_t *inflater) {
    const uint8_t *surplus = NULL;
    const inflate_status_t status = inflater_take(inflater, 1, &surplus);
    if (status != INFLATE_TOO_SHORT) {
        return status != INFLATE_OK ? status : INFLATE_TOO_LONG;
    }
    consume(&inflater->in, inflater->in.count % 8);
    uint32_t checksum = 0;
    for (size_t i = 0; i < 4; i++) {
        checksum = checksum << 8 | read_bits(inflater, 8);
    }
    if (ran_out(inflater)) {
        return INFLATE_TRUNCATED;
    }
    return checksum == inflater->checksum ? INFLATE_OK : INFLATE_BAD_CHECKSUM;
}
