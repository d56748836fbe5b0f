/* Text, paths, escapes and the JSON writer. */
#include "support.h"

#include <math.h>

#include "base/escape.h"
#include "base/path.h"
#include "syntax/json_writer.h"

static arena_t *arena(void) {
    return &test_job()->arena;
}

static const char *escaped(void (*escape)(buffer_t *, const char *), const char *text) {
    buffer_t out = {.arena = arena()};
    escape(&out, text);
    return buffer_text(&out);
}

START_TEST(numbers_take_the_whole_text) {
    int64_t integer = 0;
    double real = 0;
    ck_assert(text_to_integer("-12", &integer) && integer == -12);
    ck_assert(text_to_real("1.5e2", &real) && real == 150);
    static const char *const bad[] = {"", " 1", "1 ", "0x10", "1,5", "-", "nan", "inf", "1e999"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        ck_assert_msg(!text_to_integer(bad[i], &integer) && !text_to_real(bad[i], &real), "%s",
                      bad[i]);
    }
    ck_assert(!text_to_integer("9223372036854775808", &integer));
}
END_TEST

START_TEST(utf8_is_checked_strictly) {
    ck_assert_uint_eq(text_utf8_length("\xC3\xA9"), 2);
    ck_assert_uint_eq(text_utf8_length("\xE2\x82\xAC"), 3);
    ck_assert_uint_eq(text_utf8_length("\xF4\x8F\xBF\xBF"), 4);
    static const char *const bad[] = {"\x80",         "\xC0\x80",         "\xE2\x82",
                                      "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xFF"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        ck_assert_uint_eq(text_utf8_length(bad[i]), 0);
    }
}
END_TEST

START_TEST(suggestions_are_near_or_absent) {
    suggestion_t typo = {.word = "plyaer"};
    suggestion_t stranger = {.word = "door"};
    static const char *const names[] = {"layers", "Player", "blob"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        suggestion_offer(&typo, names[i]);
        suggestion_offer(&stranger, names[i]);
    }
    ck_assert_str_eq(suggestion_hint(arena(), &typo), "; did you mean 'Player'?");
    ck_assert_str_eq(suggestion_hint(arena(), &stranger), "");
}
END_TEST

START_TEST(escapes_keep_text_as_text) {
    ck_assert_str_eq(escaped(escape_for_terminal, "\xC3\xA9\033\xC2\x9B\xFF"),
                     "\xC3\xA9\\x1b\\xc2\\x9b\\xff");
    ck_assert_str_eq(escaped(escape_json_string, "a\"\\\n\xFF"), "\"a\\\"\\\\\\u000a\\ufffd\"");
    ck_assert_str_eq(escaped(escape_c_string, "*/\"?\n1"), "\"\\052/\\042\\077\\0121\"");
    ck_assert_str_eq(escaped(escape_c_name, "my - file.2"), "my_file_2");
    ck_assert_str_eq(escaped(escape_c_constant, "fogNear.x"), "FOG_NEAR_X");
}
END_TEST

START_TEST(paths_come_apart) {
    ck_assert_str_eq(path_folder(arena(), "a/b/c.ci4.png"), "a/b");
    ck_assert_str_eq(path_folder(arena(), "c.png"), ".");
    ck_assert_str_eq(path_folder(arena(), "/c.png"), "/");
    ck_assert_str_eq(path_stem(arena(), "a/c.ci4.png"), "c.ci4");
    ck_assert_str_eq(path_extension("a.b/.hidden"), "");
    ck_assert(path_has_extension("A.PNG", ".png"));
    ck_assert_str_eq(path_with_extension(arena(), "a.b/c", ".h"), "a.b/c.h");
    ck_assert_str_eq(path_join(arena(), "a/", "b"), "a/b");
    ck_assert_str_eq(path_join(arena(), "a", "C:/b"), "C:/b");
    ck_assert_str_eq(path_with_slashes(arena(), "..\\a\\b"), "../a/b");
    ck_assert_str_eq(path_within("/a", "/a/b/c"), "b/c");
    ck_assert_str_eq(path_within("/", "/a"), "a");
    ck_assert_ptr_null(path_within("/a", "/ab/c"));
}
END_TEST

START_TEST(json_is_laid_out_and_floats_are_short) {
    buffer_t out = {.arena = arena()};
    json_writer_t json = {.out = &out};
    json_begin_object(&json, NULL, JSON_LINES);
    json_begin_array(&json, "a", JSON_FLAT);
    json_put_float(&json, NULL, 0.1F);
    json_put_float(&json, NULL, 100000.0F);
    json_put_float(&json, NULL, 195.33333F);
    json_put_float(&json, NULL, INFINITY);
    json_begin_object(&json, NULL, JSON_LINES);
    json_put_bool(&json, "b", true);
    json_end_object(&json);
    json_end_array(&json);
    json_begin_array(&json, "empty", JSON_LINES);
    json_end_array(&json);
    json_end_object(&json);
    ck_assert_str_eq(buffer_text(&out), "{\n"
                                        "  \"a\": [0.1, 100000, 195.33333, null, {\"b\": true}],\n"
                                        "  \"empty\": []\n"
                                        "}\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, numbers_take_the_whole_text);
    tcase_add_test(tests, utf8_is_checked_strictly);
    tcase_add_test(tests, suggestions_are_near_or_absent);
    tcase_add_test(tests, escapes_keep_text_as_text);
    tcase_add_test(tests, paths_come_apart);
    tcase_add_test(tests, json_is_laid_out_and_floats_are_short);
}
