/* Optional sections, from the writer's call to the loader's. */
#include "support.h"

#include <stdlib.h>

#include "base/kiln_file.h"
#include "kiln_pack.h"
#include "kiln_section.h"
#include "loader/walk.h"

#define FIRST KILN_SECTION_TAG('o', 'n', 'e', ' ')
#define SECOND KILN_SECTION_TAG('t', 'w', 'o', ' ')

enum {
    INDEX_SIZE = 96 /* the record, 2 words, 2 records of sections, their count, a NUL and padding */
};

/* A pack with no entries. */
static bytes_t sample(target_t target) {
    static const uint32_t words[] = {7, 0x01020304};
    kiln_file_section_t items[] = {{FIRST, words, 2, {(const uint8_t *)"hello", 5}},
                                   {SECOND, words, 0, {(const uint8_t *)"!", 1}}};
    const kiln_file_sections_t sections = {.items = items, .count = COUNT_OF(items)};
    buffer_t file = {.arena = &test_job()->arena};
    buffer_add(&file, &(kiln_pack_record){.index_size = INDEX_SIZE}, sizeof(kiln_pack_record));
    kiln_file_add_sections(&file, &sections);
    const kiln_file_layout_t layout = {KILN_KIND_PACK, KILN_PACK_VERSION, file.size, file.size};
    buffer_extend(&file, INDEX_SIZE - file.size);
    ck_assert(kiln_file_seal_sections(test_job(), NOWHERE, &file, layout, target, &sections));
    return buffer_bytes(&file);
}

static bytes_t on_host(target_t target) {
    bytes_t file;
    ck_assert_int_eq(kiln_file_to_host(&test_job()->arena, sample(target), &file), KILN_OK);
    return file;
}

START_TEST(the_bytes_are_as_the_format_says) {
    static const uint8_t words[52] = "\0\0\0\7\1\2\3\4"
                                     "one \0\0\0\x20\0\0\0\2\0\0\0\x60\0\0\0\5"
                                     "two \0\0\0\x28\0\0\0\0\0\0\0\x80\0\0\0\1"
                                     "\0\0\0\2";
    const bytes_t file = sample(TARGET_GC);
    ck_assert(file.size == 160 && file.data[7] == KILN_HAS_SECTIONS);
    ck_assert_mem_eq(file.data + 32, words, sizeof words);
    ck_assert_mem_eq(file.data + 96, "hello", 6);
}
END_TEST

START_TEST(they_are_found_in_either_byte_order) {
    const bytes_t file = on_host(_i == 0 ? TARGET_N64 : TARGET_PC);
    kiln_sections sections;
    kiln_section found;
    ck_assert_int_eq(kiln_sections_open(&sections, file.data, file.size), KILN_OK);
    ck_assert(kiln_section_find(&sections, FIRST, &found));
    ck_assert(found.word_count == 2 && found.words[1] == 0x01020304 && found.byte_count == 5);
    ck_assert_mem_eq(found.bytes, "hello", 5);
    ck_assert(kiln_section_find(&sections, SECOND, &found) && found.bytes[0] == '!');
    ck_assert(!kiln_section_find(&sections, 0, &found) && found.bytes == NULL);
}
END_TEST

START_TEST(an_index_alone_has_their_words) {
    const bytes_t file = on_host(TARGET_N64);
    kiln_pack pack;
    kiln_sections sections;
    kiln_section found;
    ck_assert_int_eq(kiln_pack_open_index(&pack, file.data, INDEX_SIZE), KILN_OK);
    ck_assert_int_eq(kiln_sections_open(&sections, file.data, INDEX_SIZE), KILN_OK);
    ck_assert(kiln_section_find(&sections, FIRST, &found) && found.words[0] == 7);
    ck_assert(found.bytes == NULL && found.bytes_offset == INDEX_SIZE && found.byte_count == 5);
    ck_assert_int_eq(kiln_sections_open(&sections, file.data, 80), KILN_TRUNCATED);
}
END_TEST

static void check_within(const uint8_t *data, size_t size) {
    kiln_sections sections;
    kiln_section found;
    ck_assert(kiln_sections_open(&sections, data, size) == KILN_OK || sections.count == 0);
    for (uint32_t i = 0; i < sections.count; i++) {
        ck_assert(kiln_section_find(&sections, sections.records[i].tag, &found));
        ck_assert((const uint8_t *)(found.words + found.word_count) <= data + size);
        ck_assert(found.bytes == NULL || found.bytes + found.byte_count <= data + size);
    }
}

START_TEST(no_damage_leads_out_of_the_buffer) {
    const bytes_t file = on_host(TARGET_PC);
    for (size_t at = 0; at < file.size; at++) {
        uint8_t *copy = exact_copy(file.data, at);
        check_within(copy, at);
        free(copy);
        copy = exact_copy(file.data, file.size);
        for (uint32_t value = 0; value < 256; value++) {
            copy[at] = (uint8_t)value;
            check_within(copy, file.size);
        }
        free(copy);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_bytes_are_as_the_format_says);
    tcase_add_loop_test(tests, they_are_found_in_either_byte_order, 0, 2);
    tcase_add_test(tests, an_index_alone_has_their_words);
    tcase_add_test(tests, no_damage_leads_out_of_the_buffer);
}
