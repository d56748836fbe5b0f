/* Our LZ4 writer, read back by liblz4 and by a walk of its offsets. */
#include <lz4.h>

#include "support.h"
#include "texture/containers/lz4_block.h"

static uint32_t read_length(const uint8_t **at, uint32_t length) {
    for (bool goes_on = length == 15; goes_on; (*at)++) {
        length += **at;
        goes_on = **at == 255;
    }
    return length;
}

static uint32_t furthest_match(bytes_t block) {
    uint32_t furthest = 0;
    for (const uint8_t *at = block.data;;) {
        const uint32_t token = *at++;
        const uint32_t literals = read_length(&at, token >> 4);
        at += literals;
        if (at == block.data + block.size) {
            return furthest;
        }
        const uint32_t distance = at[0] | (uint32_t)at[1] << 8;
        furthest = distance > furthest ? distance : furthest;
        at += 2;
        read_length(&at, token & 15);
    }
}

START_TEST(a_block_worked_out_by_hand) {
    const char *text = "abababababababababababadone!";
    const bytes_t block = lz4_block(&test_job()->arena, (bytes_t){(const uint8_t *)text, 28}, 2048);
    ck_assert_uint_eq(block.size, 12);
    ck_assert(memcmp(block.data,
                     "\x2F"
                     "ab\x02\x00\x02\x50"
                     "done!",
                     12) == 0);
}
END_TEST

START_TEST(any_data_unpacks_and_keeps_to_its_window) {
    arena_t *arena = &test_job()->arena;
    uint32_t random = 7;
    for (uint32_t round = 0; round < 160; round++) {
        /* Every small size, those round the end of a stretch, and some past LZ4's reach. */
        const uint32_t sizes[] = {round / 4, 16364 + round / 4, test_random(&random) % 9000,
                                  round < 24 ? 140000 : 300};
        const uint32_t size = sizes[round % 4];
        const uint32_t window = 2048U << round % 6;
        const uint32_t kinds = 1 + test_random(&random) % 200;
        uint8_t *data = arena_alloc(arena, size, 1);
        char *unpacked = arena_alloc(arena, size, 1);
        for (uint32_t at = 0; at < size;) {
            const uint32_t back = test_random(&random) % (at + 1);
            for (uint32_t left = 1 + test_random(&random) % 300; left > 0 && at < size;
                 left--, at++) {
                data[at] =
                    back % 2 != 0 ? data[at - back] : (uint8_t)(test_random(&random) % kinds);
            }
        }
        const bytes_t block = lz4_block(arena, (bytes_t){data, size}, window);
        ck_assert_int_eq(
            LZ4_decompress_safe((const char *)block.data, unpacked, (int)block.size, (int)size),
            size);
        ck_assert(memcmp(data, unpacked, size) == 0);
        ck_assert_uint_le(furthest_match(block), window);
        ck_assert(size < 9000 || block.size < size);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_block_worked_out_by_hand);
    tcase_add_test(tests, any_data_unpacks_and_keeps_to_its_window);
}
