#include "support.h"

#include <zlib.h>

#include "image/readers/inflate.h"

typedef struct parts {
    bytes_t left;
    size_t size;
} parts_t;

/* Each part is a copy, so that AddressSanitizer sees any read past it. */
static bytes_t next_part(void *context) {
    parts_t *parts = context;
    const size_t size = parts->size < parts->left.size ? parts->size : parts->left.size;
    const uint8_t *copy =
        memcpy(ARENA_NEW(&test_job()->arena, uint8_t, size), parts->left.data, size);
    parts->left = (bytes_t){parts->left.data + size, parts->left.size - size};
    return (bytes_t){copy, size};
}

/* Bytes of very unequal frequency, for long codes, among matches of every distance and length. */
static uint8_t *varied_bytes(size_t size, uint32_t seed) {
    uint8_t *bytes = ARENA_NEW(&test_job()->arena, uint8_t, size);
    for (size_t at = 0; at < size;) {
        const uint32_t choice = test_random(&seed), random = test_random(&seed);
        if (choice % 64 != 0 || at == 0) {
            bytes[at++] = (uint8_t)(random & test_random(&seed) & test_random(&seed));
            continue;
        }
        const size_t distance = 1 + (random % 32768 >> (choice >> 8) % 16) % at;
        for (size_t left = (choice >> 16) % 400 >> (random >> 29); left != 0 && at < size; left--) {
            bytes[at] = bytes[at - distance];
            at++;
        }
    }
    return bytes;
}

static bytes_t deflated(uint8_t *bytes, size_t size, int level, int strategy) {
    uint8_t *packed = ARENA_NEW(&test_job()->arena, uint8_t, 2 * size + 64);
    z_stream stream = {
        .avail_in = (uInt)size, .next_out = packed, .avail_out = (uInt)size * 2 + 64};
    stream.next_in = bytes;
    ck_assert_int_eq(deflateInit2(&stream, level, Z_DEFLATED, 15, 8, strategy), Z_OK);
    ck_assert_int_eq(deflate(&stream, Z_FULL_FLUSH), Z_OK);
    ck_assert_int_eq(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return (bytes_t){packed, stream.total_out};
}

static inflate_status_t inflate_all(parts_t parts, size_t piece_size, uint8_t *out, size_t size) {
    inflater_t *inflater = inflater_create(&test_job()->arena, piece_size, next_part, &parts);
    for (size_t at = 0; at < size; at += piece_size) {
        const size_t wanted = piece_size < size - at ? piece_size : size - at;
        const uint8_t *piece = NULL;
        const inflate_status_t status = inflater_take(inflater, wanted, &piece);
        if (status != INFLATE_OK) {
            return status;
        }
        memcpy(out + at, piece, wanted);
    }
    return inflater_finish(inflater);
}

static const struct {
    int level, strategy;
} settings[] = {{0, Z_DEFAULT_STRATEGY}, {1, Z_DEFAULT_STRATEGY},
                {9, Z_DEFAULT_STRATEGY}, {6, Z_FIXED},
                {6, Z_HUFFMAN_ONLY},     {6, Z_RLE}};

START_TEST(unpacks_what_zlib_packs) {
    static const size_t part_sizes[] = {13, 8192, SIZE_MAX}, piece_sizes[] = {1, 769, 131073};
    const size_t size = 400000;
    uint8_t *bytes = varied_bytes(size, 1 + (uint32_t)_i);
    const bytes_t packed = deflated(bytes, size, settings[_i].level, settings[_i].strategy);
    for (size_t i = 0; i < COUNT_OF(part_sizes); i++) {
        uint8_t *out = ARENA_NEW(&test_job()->arena, uint8_t, size);
        ck_assert_int_eq(inflate_all((parts_t){packed, part_sizes[i]}, piece_sizes[i], out, size),
                         INFLATE_OK);
        ck_assert(memcmp(out, bytes, size) == 0);
    }
}

START_TEST(damage_never_gives_other_bytes) {
    enum {
        SIZE = 500
    };
    uint8_t *bytes = varied_bytes(SIZE, 7), out[SIZE];
    const bytes_t packed = deflated(bytes, SIZE, settings[_i].level, settings[_i].strategy);
    uint8_t *copy = arena_copy(&test_job()->arena, packed.data, packed.size);
    const arena_mark_t mark = arena_mark(&test_job()->arena);
    for (size_t at = 0; at < packed.size; at++) {
        ck_assert_int_eq(inflate_all((parts_t){{copy, at}, SIZE_MAX}, SIZE, out, SIZE),
                         INFLATE_TRUNCATED);
        copy[at] ^= (uint8_t)(1 << at % 8);
        if (inflate_all((parts_t){{copy, packed.size}, SIZE_MAX}, SIZE, out, SIZE) == INFLATE_OK) {
            ck_assert_mem_eq(out, bytes, SIZE);
        }
        copy[at] = packed.data[at];
        arena_release(&test_job()->arena, mark);
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, unpacks_what_zlib_packs, 0, COUNT_OF(settings));
    tcase_add_loop_test(tests, damage_never_gives_other_bytes, 0, COUNT_OF(settings));
}
