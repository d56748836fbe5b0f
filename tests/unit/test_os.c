#include "support.h"

#include <errno.h>
#include <stdlib.h>

#include "base/path.h"

/* The file `name`, with these bytes, in a new folder. */
static const char *temporary_file(const char *name, const char *text) {
    const char *folder = NULL;
    ck_assert_int_eq(os_create_temporary_folder(&test_job()->arena, &folder), OS_OK);
    const char *path = path_join(&test_job()->arena, folder, name);
    ck_assert_int_eq(os_create_file(path, (bytes_t){(const uint8_t *)text, strlen(text)}), OS_OK);
    return path;
}

static void remove_with_folder(const char *path) {
    const char *folder = path_folder(&test_job()->arena, path);
    os_remove(path);
    os_remove(folder);
    ck_assert_int_eq(os_file_info(folder).kind, OS_MISSING);
}

START_TEST(names_and_bytes_come_back_as_they_went) {
    arena_t *arena = &test_job()->arena;
    const char *name = "caf\xC3\xA9 \xE5\x9C\xB0\xE5\x9B\xB3 \xF0\x9F\x8E\xAE.bin";
    const char *path = temporary_file(name, "a\nb\r\n\x1A!");
    text_list_t names;
    ck_assert_int_eq(os_list_folder(arena, path_folder(arena, path), &names), OS_OK);
    ck_assert_uint_eq(names.count, 1);
    ck_assert_str_eq(names.items[0], name);
    ck_assert_str_eq(path_name(os_real_path(arena, path)), name);
    bytes_t contents;
    ck_assert_int_eq(os_read_file(arena, path, 7, &contents), OS_OK);
    ck_assert_str_eq((const char *)contents.data, "a\nb\r\n\x1A!");
    ck_assert_int_eq(os_read_file(arena, path, 6, &contents), OS_TOO_LARGE);
    ck_assert_int_eq(os_read_file(arena, path_folder(arena, path), 7, &contents), EISDIR);
    ck_assert_int_eq(os_create_file(path, contents), EEXIST);
    remove_with_folder(path);
}
END_TEST

START_TEST(a_file_is_known_by_any_spelling_and_replaced_whole) {
    arena_t *arena = &test_job()->arena;
    const char *old = temporary_file("a", "old");
    const char *fresh = temporary_file("a", "new");
    const char *spelt = text_format(arena, "%s/./a", path_folder(arena, old));
    ck_assert(os_same_file(os_file_info(old), os_file_info(spelt)));
    ck_assert(!os_same_file(os_file_info(old), os_file_info(fresh)));
    ck_assert_str_eq(os_real_path(arena, old), os_real_path(arena, spelt));
    ck_assert_int_eq(os_rename(fresh, old), OS_OK);
    bytes_t contents;
    ck_assert_int_eq(os_read_file(arena, old, 3, &contents), OS_OK);
    ck_assert_str_eq((const char *)contents.data, "new");
    remove_with_folder(old);
    remove_with_folder(fresh);
}
END_TEST

START_TEST(a_program_gets_its_arguments_and_input_unchanged) {
    arena_t *arena = &test_job()->arena;
    const char *echo = os_find_program(arena, path_folder(arena, os_own_path(arena)), "echo_back");
    ck_assert_ptr_nonnull(echo);
    const char *arguments[] = {echo,      "", "a b", "\"q\" \\\"", "end\\", "$(x) %PATH% &|",
                               "\xC3\xA9"};
    const size_t size = 300000; /* more than a pipe holds */
    uint8_t *input = arena_alloc(arena, size, 1);
    for (size_t i = 0; i < size; i++) {
        input[i] = (uint8_t)(i % 251);
    }
    os_ending_t ending;
    const text_list_t list = {.items = arguments, .count = COUNT_OF(arguments)};
    ck_assert_int_eq(os_run(arena, &list, NULL, (bytes_t){input, size}, &ending), OS_OK);
    ck_assert_uint_eq(ending.status, 7);
    ck_assert_str_eq((const char *)ending.messages.data,
                     "[][a b][\"q\" \\\"][end\\][$(x) %PATH% &|][\xC3\xA9]");
    ck_assert_uint_eq(ending.output.size, size);
    ck_assert(memcmp(ending.output.data, input, size) == 0);
}
END_TEST

START_TEST(a_program_that_is_not_there_fails) {
    arena_t *arena = &test_job()->arena;
    ck_assert_ptr_null(os_find_program(arena, TESTDATA, "absent"));
    const char *arguments[] = {TESTDATA "/absent.exe"};
    os_ending_t ending;
    const os_error_t error =
        os_run(arena, &(text_list_t){.items = arguments, .count = 1}, NULL, (bytes_t){0}, &ending);
    /* POSIX lets the news come as the status 127 instead. */
    ck_assert(error == ENOENT || (error == OS_OK && ending.status == 127));
}
END_TEST

START_TEST(numbers_are_written_and_read_alike_on_every_system) {
    arena_t *arena = &test_job()->arena;
    ck_assert_str_eq(text_format(arena, "%g %.0f %.0f %.2f %.17g %.0f %zu", 1e-7, 0.5, 2.5, 0.125,
                                 0.1, 1e22, (size_t)1 << 31),
                     "1e-07 0 2 0.12 0.10000000000000001 10000000000000000000000 2147483648");
    /* Just over halfway between two doubles, by a digit that a lazy reader never sees. */
    double value = 0;
    ck_assert(text_to_real("9007199254740993.0000000000000000000000001", &value));
    ck_assert(value == 0x1.0000000000001p53);
    ck_assert(text_to_real("1e23", &value) && value == 0x1.52d02c7e14af6p76);
    ck_assert(text_to_real("2.2250738585072011e-308", &value) && value == 0x0.fffffffffffffp-1022);
    ck_assert(strtof("1.00000005960464477539062500000000001", NULL) == 0x1.000002p0F);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, names_and_bytes_come_back_as_they_went);
    tcase_add_test(tests, a_file_is_known_by_any_spelling_and_replaced_whole);
    tcase_add_test(tests, a_program_gets_its_arguments_and_input_unchanged);
    tcase_add_test(tests, a_program_that_is_not_there_fails);
    tcase_add_test(tests, numbers_are_written_and_read_alike_on_every_system);
}
