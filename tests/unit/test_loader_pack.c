/* Packs, and LZ4 blocks that are worked out by hand. */
#include "loader/damage.h"

#include "kiln_unpack.h"

typedef struct pack_file {
    kiln_pack_record info;
    kiln_pack_entry entries[4];
    char names[16];
    uint8_t stored[4], lz4[12];
} pack_file_t;

#define AT(field) offsetof(pack_file_t, field)

/* "ab", then 4 + 15 + 2 bytes from 2 back, then "done!". */
#define LZ4_BLOCK                                                                                  \
    { 0x2F, 'a', 'b', 2, 0, 2, 0x50, 'd', 'o', 'n', 'e', '!' }
#define LZ4_TEXT "abababababababababababadone!"

static pack_file_t sample(void) {
    const pack_file_t file = {
        {native_header(KILN_KIND_PACK, sizeof file), 4, AT(stored)},
        {{AT(names), KILN_STORED, AT(stored), 3, 3},
         {AT(names) + 2, KILN_LZ4, AT(lz4), 12, 28},
         {AT(names) + 6, KILN_DEFLATE, AT(lz4), 12, 28},
         {AT(names) + 8, KILN_STORED, sizeof file, 0, 0}},
        "a\0a/b\0z\0\xC3\xA9",
        "xyz",
        LZ4_BLOCK,
    };
    return file;
}

START_TEST(entries_are_found_and_unpacked) {
    const pack_file_t file = sample();
    kiln_pack pack;
    ck_assert_int_eq(kiln_pack_open(&pack, &file, sizeof file), KILN_OK);
    static const char *const names[] = {"a", "a/b", "z", "\xC3\xA9"};
    static const char *const absent[] = {"", "A", "a/", "b", "\xFF"};
    for (size_t i = 0; i < 4; i++) {
        ck_assert(kiln_pack_find(&pack, names[i]) == &file.entries[i]);
    }
    for (size_t i = 0; i < 5; i++) {
        ck_assert(kiln_pack_find(&pack, absent[i]) == NULL);
    }
    ck_assert(kiln_pack_data(&pack, &file.entries[0]) == file.stored);
    ck_assert(kiln_pack_data(&pack, NULL) == NULL);

    char text[29] = "";
    ck_assert_int_eq(kiln_unpack(&file.entries[0], file.stored, text, 3), KILN_OK);
    ck_assert_str_eq(text, "xyz");
    ck_assert_int_eq(kiln_unpack(&file.entries[1], file.lz4, text, 27), KILN_NO_ROOM);
    ck_assert_int_eq(kiln_unpack(&file.entries[1], file.lz4, text, 28), KILN_OK);
    ck_assert_str_eq(text, LZ4_TEXT);
    ck_assert_int_eq(kiln_unpack(&file.entries[2], file.lz4, text, 28), KILN_UNSUPPORTED);
    ck_assert_int_eq(kiln_unpack(&file.entries[3], NULL, NULL, 0), KILN_OK);
}
END_TEST

START_TEST(the_index_opens_alone) {
    const pack_file_t file = sample();
    kiln_pack pack;
    ck_assert_int_eq(kiln_pack_open_index(&pack, &file, sizeof file.info), KILN_TRUNCATED);
    ck_assert_int_eq(kiln_pack_open_index(&pack, &file, file.info.index_size), KILN_OK);
    const kiln_pack_entry *entry = kiln_pack_find(&pack, "a/b");
    ck_assert(entry->offset == AT(lz4) && kiln_pack_data(&pack, entry) == NULL);
    try_all_damage(walk_pack_index, &file, file.info.index_size);
}
END_TEST

START_TEST(damaged_packs) {
    const pack_file_t file = sample();
    ck_assert_int_eq(status_with(walk_pack, file, info.entry_count, 5), KILN_CORRUPT);
    ck_assert_int_eq(status_with(walk_pack, file, names[15], 'x'), KILN_CORRUPT);
    ck_assert_int_eq(status_with(walk_pack, file, entries[0].size, 4), KILN_CORRUPT);
    ck_assert_int_eq(status_with(walk_pack, file, entries[1].stored_size, 13), KILN_CORRUPT);
    try_all_damage(walk_pack, &file, sizeof file);
}
END_TEST

static kiln_status unpack_exactly(const uint8_t *block, uint32_t stored_size, uint32_t size) {
    const kiln_pack_entry entry = {0, KILN_LZ4, 0, stored_size, size};
    void *stored = exact_copy(block, stored_size);
    void *buffer = malloc(size);
    const kiln_status status = kiln_unpack(&entry, stored, buffer, size);
    free(buffer);
    free(stored);
    return status;
}

START_TEST(damaged_lz4) {
    uint8_t block[] = LZ4_BLOCK;
    for (uint32_t length = 1; length < sizeof block; length++) {
        ck_assert_int_eq(unpack_exactly(block, length, 28), KILN_CORRUPT);
    }
    for (uint32_t size = 1; size < 40; size++) {
        ck_assert_int_eq(unpack_exactly(block, sizeof block, size),
                         size == 28 ? KILN_OK : KILN_CORRUPT);
    }
    for (uint8_t distance = 0; distance < 4; distance++) {
        block[3] = distance;
        ck_assert_int_eq(unpack_exactly(block, sizeof block, 28),
                         distance == 1 || distance == 2 ? KILN_OK : KILN_CORRUPT);
    }
    static const uint8_t long_match[] = {0x1F, 'a', 1, 0, 255, 255, 0, 0x00};
    ck_assert_int_eq(unpack_exactly(long_match, sizeof long_match, 1 + 19 + 510), KILN_OK);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, entries_are_found_and_unpacked);
    tcase_add_test(tests, the_index_opens_alone);
    tcase_add_test(tests, damaged_packs);
    tcase_add_test(tests, damaged_lz4);
}
