#include "support.h"
#include "syntax/decode.h"
#include "syntax/json.h"

/* From a buffer of exactly the text's size, so that a sanitizer sees an overread. */
static const json_t *parse_bytes(const void *data, size_t size) {
    return json_parse(test_job(), "a.json",
                      (bytes_t){arena_copy(&test_job()->arena, data, size), size});
}

static const json_t *parse(const char *text) {
    return parse_bytes(text, strlen(text));
}

static void add_value(buffer_t *out, const json_t *value) {
    if (json_key(value) != NULL) {
        buffer_format(out, "%s=", json_key(value));
    }
    if (json_kind(value) == JSON_ARRAY || json_kind(value) == JSON_OBJECT) {
        buffer_add_text(out, "(");
        JSON_EACH(item, value) {
            add_value(out, item);
            buffer_add_text(out, json_next(item) != NULL ? " " : "");
        }
        buffer_add_text(out, ")");
    } else if (json_kind(value) == JSON_BOOL) {
        buffer_add_text(out, json_bool(test_job(), value, false) ? "yes" : "no");
    } else {
        buffer_add_text(out, json_text(test_job(), value, "nil"));
    }
}

static const char *outline(const json_t *value) {
    ck_assert_str_eq(test_messages(), "");
    buffer_t out = {.arena = &test_job()->arena};
    add_value(&out, value);
    return buffer_text(&out);
}

static const struct sample {
    const char *text, *expected;
} accepted[] =
    {
        {"{\"a\":[1,-2,3,4.5,\"x\",6,[7],8,true,9e1,10],\"b\":null,\"c\":false}",
         "(a=(1 -2 3 4.5 x 6 (7) 8 yes 90 10) b=nil c=no)"},
        {"\xEF\xBB\xBF{\"a\":1}", "(a=1)"},
        {"// one\r\n{\r\n/* two\r\n*/\"a\"/**/:/**/[1,/*,*/2,],\r\n} // three", "(a=(1 2))"},
        {"[\"//\",\"/*,]\",\"it's\"]", "(// /*,] it's)"},
        {"{\"a\":1,\"A\":2,\"\":3}", "(a=1 A=2 =3)"},
        {"[\"\\u00e9\\ud83d\\ude00\\/\\\\u0000\\\"\",\"\xE6\x97\xA5\"]",
         "(\xC3\xA9\xF0\x9F\x98\x80/\\u0000\" \xE6\x97\xA5)"},
        {"[2684354561,999999999999999,9007199254740992,0.1,195.33333333333334]",
         "(2684354561 999999999999999 9007199254740992 0.1 195.33333333333334)"},
        {"[[],{},[[]]]", "(() () (()))"},
        {"7", "7"},
},
  refused[] = {
      {"{\"a\":1,\n \"a\":2}", "a.json:2:2: a: duplicate key, first given on line 1"},
      {"[{\"a\":1,\"\\u0061\":2}]", "a.json:1:9: [0].a: duplicate key"},
      {"{}\r\n\r\n x", "a.json:3:2: there is more text"},
      {"{}\r{}", "a.json:2:1: there is more text"},
      {"[\"caf\xE9\"]", "a.json:1:6: the byte 0xE9 is not valid UTF-8"},
      {"[\"\xC0\xAF\"]", "not valid UTF-8"},
      {"[\"a\\u0000b\"]", "a.json:1:4: text cannot hold \\u0000"},
      {"[\"\\ud83dx\"]", "half of a surrogate pair"},
      {"[\"\\ude00\"]", "half of a surrogate pair"},
      {"[\"C:\\users\"]", "lacks its hexadecimal digits"},
      {"[\"media\\sheet\"]", "write a backslash as"},
      {"[\"a\nb\"]", "the line ends inside a text"},
      {"{\"a\":[0,1e999]}", "a.json:1:9: a[1]: this number is too large"},
      {"[1e]", "expected a digit"},
      {"[-]", "expected a digit"},
      {"[0.000000000000000000000000000000000000000000000000000000000000001]", "62 characters"},
      {"[1 2]", "a.json:1:4: expected ',' or ']', but found '2'"},
      {"[1,,2]", "expected a value, but found ','"},
      {"[NaN]", "expected a value"},
      {"[!0]", "expected a value"},
      {"{a:1}", "expected a key in double quotes"},
      {"{\"a\" 1}", "expected ':'"},
      {"{\n<<<<<<< HEAD\n}", "a.json:2:1: this is the mark of a merge conflict"},
      {"[1 /* 2]", "but found '/'"},
      {"", "the file ends"},
};

START_TEST(accepts) {
    ck_assert_str_eq(outline(parse(accepted[_i].text)), accepted[_i].expected);
}

START_TEST(refuses) {
    ck_assert_ptr_null(parse(refused[_i].text));
    assert_contains(test_messages(), refused[_i].expected);
}

START_TEST(refuses_every_truncation) {
    const char *text = "{\"a\":[1,-2.5e+3,true,null],/*c*/\"\\ud83d\\ude00\xC3\xA9\\n\":{}}";
    for (size_t size = 0; size < strlen(text); size++) {
        ck_assert_ptr_null(parse_bytes(text, size));
        ck_assert_uint_eq(test_job()->error_count, size + 1);
    }
    ck_assert_ptr_nonnull(parse(text));
}

START_TEST(reads_utf16_in_both_orders_with_or_without_a_bom) {
    static const uint16_t units[] = {0xFEFF, '{', '"', 0xE9, 0x65E5, 0xD83D,
                                     0xDE00, '"', ':', '1',  '}'};
    uint8_t bytes[sizeof units];
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        bytes[2 * i + _i % 2] = (uint8_t)units[i];
        bytes[2 * i + 1 - _i % 2] = (uint8_t)(units[i] >> 8);
    }
    const size_t skipped = _i < 2 ? 0 : 2;
    ck_assert_str_eq(outline(parse_bytes(bytes + skipped, sizeof bytes - skipped)),
                     "(\xC3\xA9\xE6\x97\xA5\xF0\x9F\x98\x80=1)");
    ck_assert_ptr_null(parse_bytes(bytes, 12));
    assert_contains(test_messages(), "half a character");
}

START_TEST(refuses_a_zero_byte) {
    ck_assert_ptr_null(parse_bytes("{}\n\0{", 5));
    assert_contains(test_messages(), "a.json:2:1: there is a zero byte");
}

START_TEST(limits_nesting) {
    char text[2 * JSON_MOST_DEPTH + 2];
    memset(text, '[', sizeof text / 2);
    memset(text + sizeof text / 2, ']', sizeof text / 2);
    ck_assert_ptr_nonnull(parse_bytes(text + 1, sizeof text - 2));
    ck_assert_ptr_null(parse_bytes(text, sizeof text));
    assert_contains(test_messages(), "limit of 256 deep");
}

START_TEST(finds_a_duplicate_among_many_keys) {
    buffer_t text = {.arena = &test_job()->arena};
    for (int i = 0; i < 100; i++) {
        buffer_format(&text, "%s\"k%d\":0", i == 0 ? "{" : ",", i);
    }
    const char *start = buffer_text(&text);
    ck_assert_uint_eq(json_count(parse(text_format(text.arena, "%s}", start))), 100);
    ck_assert_ptr_null(parse(text_format(text.arena, "%s,\"k57\":0}", start)));
    assert_contains(test_messages(), "k57: duplicate key");
}

START_TEST(a_large_tree_reads_as_its_parts_do) {
    buffer_t text = {.arena = &test_job()->arena};
    buffer_t wanted = {.arena = text.arena};
    for (int i = 0; i < 1100; i++) {
        buffer_format(&text, "%d,\"[{\",-%d.5,{\"k\":[%d,null]},7,", i, i, i);
        buffer_format(&wanted, "%d [{ -%d.5 (k=(%d nil)) 7 ", i, i, i);
    }
    const char *items = buffer_text(&text);
    const char *parts = buffer_text(&wanted);
    ck_assert(text_equal(
        outline(parse(text_format(text.arena, "{\"[\":[1,[%s2],[%s3]],\"b\":4}", items, items))),
        text_format(text.arena, "([=(1 (%s2) (%s3)) b=4)", parts, parts)));
}

START_TEST(reads_a_minified_literal) {
    const char *text = "x;\ny={a:!0,$b:!1,1:'say \"\\x41\\'',c:[.5,-.5,1e3]},z";
    const char *end = NULL;
    const json_t *root =
        json_parse_script(test_job(), (place_t){"a.js", 2, 3, NULL}, text + 5, &end);
    ck_assert_str_eq(outline(root), "(a=yes $b=no 1=say \"A' c=(0.5 -0.5 1000))");
    ck_assert_str_eq(end, ",z");
    ck_assert_uint_eq(json_place(json_member(root, "$b")).line, 2);
    ck_assert_uint_eq(json_place(json_member(root, "$b")).column, 9);
}

static const json_t *parse_script(const char *text) {
    const char *end = NULL;
    return json_parse_script(test_job(), (place_t){"a.js", 1, 1, NULL}, text, &end);
}

START_TEST(reads_what_other_minifiers_write) {
    const json_t *root = parse_script(
        "{t:`a'\"\r\n\\`\\${b}$\n`,gr\\u00F6\xC3\x9F:'\\v\\u{1F600}\\u{41}',n:[0x10,-0xfF]}");
    ck_assert_str_eq(outline(root), "(t=a'\"\n`${b}$\n gr\xC3\xB6\xC3\x9F=\v\xF0\x9F\x98\x80"
                                    "A n=(16 -255))");
    ck_assert_uint_eq(json_place(json_member(root, "n")).line, 3);

    static const char *const faults[] = {
        "[`${a}`]",   "[`a",        "['\\u{}']", "['\\u{110000}']",    "['\\u{D800}']",
        "['\\u{0}']", "['\\u{41']", "[0x]",      "[0x10000000000000]", "{\xFF:1}"};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        ck_assert_ptr_null(parse_script(faults[i]));
        ck_assert_uint_eq(test_job()->error_count, i + 1);
    }
}

START_TEST(getters_take_other_spellings) {
    job_t *job = test_job();
    JSON_EACH(item, parse("[32, 32.0, \"32\", 3.2e1, \"32.0\"]")) {
        ck_assert_int_eq(json_integer(job, item, 0, 32, -1), 32);
        ck_assert(json_real(job, item, -1) == 32);
    }
    JSON_EACH(item, parse("[true, 1, \"1\", \"True\"]")) {
        ck_assert(json_bool(job, item, false));
    }
    JSON_EACH(item, parse("[false, 0, \"0\", \"false\"]")) {
        ck_assert(!json_bool(job, item, true));
    }
    const json_t *root = parse("{\"Width\": 1, \"none\": null}");
    ck_assert_int_eq(json_integer(job, json_member(root, "width"), 0, 9, 7), 7);
    ck_assert_int_eq(json_integer(job, json_member(root, "none"), 0, 9, 7), 7);
    ck_assert_ptr_null(json_require(job, NULL, "x"));
    ck_assert_str_eq(test_messages(), "");
}

START_TEST(getters_name_the_path_and_the_cause) {
    job_t *job = test_job();
    const json_t *list = json_member(parse("{\"a\":[1.9,\"x\",{},true,1e30]}"), "a");
    JSON_EACH(item, list) {
        ck_assert_int_eq(json_integer(job, item, 0, 9, -1), -1);
    }
    json_real(job, list, 0);
    json_bool(job, json_first(list), false);
    json_text(job, list, "");
    json_require(job, list, "b");
    json_require(job, parse("{}"), "b");
    ck_assert_str_eq(
        test_messages(),
        "a.json:1:7: a[0]: expected a whole number from 0 to 9, but found 1.9\n"
        "a.json:1:11: a[1]: expected a whole number from 0 to 9, but found the text \"x\"\n"
        "a.json:1:15: a[2]: expected a whole number from 0 to 9, but found an object\n"
        "a.json:1:18: a[3]: expected a whole number from 0 to 9, but found true\n"
        "a.json:1:23: a[4]: expected a whole number from 0 to 9, but found 1e+30\n"
        "a.json:1:2: a: expected a number, but found an array\n"
        "a.json:1:7: a[0]: expected true or false, but found 1.9\n"
        "a.json:1:2: a: expected text, but found an array\n"
        "a.json:1:2: a: expected an object, but found an array\n"
        "a.json:1:1: 'b' is missing\n");
}

START_TEST(a_built_tree_reads_as_a_parsed_one) {
    arena_t *arena = &test_job()->arena;
    const place_t place = {"a.tmx", 3, 4, NULL};
    json_t *root = json_new_root(arena, place);
    json_add_array(arena, root, "layers", place);
    json_add_string(arena, root, "infinite", place, "1");
    json_t *layer = json_add_object(arena, json_member_to_extend(root, "layers"), NULL, place);
    json_add_string(arena, layer, "name", place, "floor");
    json_add_string(arena, layer, "width", place, "2");
    ck_assert_str_eq(outline(root), "(layers=((name=floor width=2)) infinite=1)");
    json_error(test_job(), json_member(layer, "width"), "odd");
    ck_assert_str_eq(test_messages(), "a.tmx:3:4: layers[0].width: odd\n");
}

/* The scan reads those of up to 15 digits itself, and cJSON the rest. */
START_TEST(every_length_of_number_is_rounded_as_by_strtod) {
    uint64_t chance = 1;
    for (uint32_t i = 0; i < 5000; i++) {
        buffer_t text = {.arena = &test_job()->arena};
        buffer_add_text(&text, i % 3 == 0 ? "-" : "");
        for (uint32_t digit = 0; digit <= i % 19; digit++) {
            chance = chance * 6364136223846793005U + 1442695040888963407U;
            buffer_format(&text, "%s%u", digit == 1 + i % 17 ? "." : "",
                          (uint32_t)(chance >> 33) % 10);
        }
        double wanted = 0;
        ck_assert(text_to_real(buffer_text(&text), &wanted));
        const json_t *value = json_parse(test_job(), "a.json", buffer_bytes(&text));
        ck_assert_msg(json_real(test_job(), value, 0.1) == wanted, "%s", buffer_text(&text));
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_length_of_number_is_rounded_as_by_strtod);
    tcase_add_loop_test(tests, accepts, 0, COUNT_OF(accepted));
    tcase_add_loop_test(tests, refuses, 0, COUNT_OF(refused));
    tcase_add_test(tests, refuses_every_truncation);
    tcase_add_loop_test(tests, reads_utf16_in_both_orders_with_or_without_a_bom, 0, 4);
    tcase_add_test(tests, refuses_a_zero_byte);
    tcase_add_test(tests, limits_nesting);
    tcase_add_test(tests, finds_a_duplicate_among_many_keys);
    tcase_add_test(tests, a_large_tree_reads_as_its_parts_do);
    tcase_add_test(tests, reads_a_minified_literal);
    tcase_add_test(tests, reads_what_other_minifiers_write);
    tcase_add_test(tests, getters_take_other_spellings);
    tcase_add_test(tests, getters_name_the_path_and_the_cause);
    tcase_add_test(tests, a_built_tree_reads_as_a_parsed_one);
}
