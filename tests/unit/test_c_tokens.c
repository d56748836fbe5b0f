#include "level/schema/c_tokens.h"
#include "support.h"

static c_file_t tokenize(const char *source) {
    c_file_t file;
    const bytes_t bytes = {(const uint8_t *)source, strlen(source)};
    ck_assert_msg(c_tokenize(test_job(), "a.c", bytes, &file), "%s", test_messages());
    return file;
}

/* With a space after each token, and strings in angle brackets. */
static const char *spelled(const c_token_t *token) {
    buffer_t text = {.arena = &test_job()->arena};
    for (; token->kind != C_END; token++) {
        buffer_format(&text, token->kind == C_STRING ? "<%s> " : "%s ", token->text);
    }
    return buffer_text(&text);
}

static const char *const cases[][2] = {
    {"", ""},
    {"a/* b */c // d\ne", "a c e "},
    {"a /*/ b */ c /***/ d / e", "a c d / e "},
    {"// a \\\n b\nc", "c "},
    {"\"/* a\" , \"// b\" c", "</* a> , <// b> c "},
    {"'\"' a '\\'' b", "\" a ' b "},
    {"\"a\\\"b\\\\\" c", "<a\"b\\> c "},
    {"\"a\" /* */ \"b\"\n\"c\"", "<abc> "},
    {"\"\\101\\x42\\n\\u00e9\\U0001F600\"", "<AB\n\xC3\xA9\xF0\x9F\x98\x80> "},
    {"u8\"a\", R\"x(b)\" c)x\" d", "<a> , <b)\" c> d "},
    {"KILN_\\\nENTITY x\\ \r\ny /\\\n* a *\\\n/ z", "KILN_ENTITY xy z "},
    {"\xEF\xBB\xBF#if 0\r\na\r\n#endif\r\nb\rc", "b c "},
    {"1.5e-3f 0x1F 1'000 .5 a.b", "1.5e-3f 0x1F 1000 .5 a . b "},
    {"a->b==c+=d=-e", "a -> b == c += d = - e "},
    {"#error don't\na", "a "},
    {"#include <a//b.h>\n  # pragma once\n#\na # b", "a # b "},
    {"#if 0\nit's\n#if 1\na\n#else\nb\n#endif\nc\n#else\nd\n#endif\ne", "d e "},
    {"#if (0) // off\na\n#elif X\nb\n#elif 1\nc\n#else\nd\n#endif", "b c "},
    {"#ifdef X\na\n#else\nb\n#endif\n#if 0 || X\nc\n#endif\n#endif\nd", "a b c d "},
    {"#if 0\n/*\n#endif\n*/\na\n#endif\nb", "b "},
    {"int a[] = {1, -2, 3}; f(a = {4, 5})", "int a [ ] = { } ; f ( a = { 4 , 5 } ) "},
};

START_TEST(source_becomes_tokens) {
    ck_assert_str_eq(spelled(tokenize(cases[_i][0]).code), cases[_i][1]);
}
END_TEST

START_TEST(macros_are_set_aside) {
    const c_file_t file = tokenize("#define A(x) x /* a\n b */ \\\n y\n#define B (x) \"s\"\n\"t\"\n"
                                   "#if 0\n#define C\n#endif");
    ck_assert_uint_eq(file.macros.count, 2);
    ck_assert_uint_eq(file.macros.items[0].parameters->span, 2);
    ck_assert_str_eq(spelled(file.macros.items[0].body), "x y ");
    ck_assert_ptr_null(file.macros.items[1].parameters);
    ck_assert_str_eq(spelled(file.macros.items[1].body), "( x ) <s> ");
    ck_assert_str_eq(spelled(file.code), "<t> ");
}
END_TEST

START_TEST(places_are_those_of_the_file) {
    const c_token_t *tokens = tokenize("/* a\r\n */ b \\\r\n\tc").code;
    ck_assert(tokens[0].line == 2 && tokens[0].column == 5);
    ck_assert(tokens[1].line == 3 && tokens[1].column == 2);
}
END_TEST

START_TEST(an_open_comment_is_refused) {
    c_file_t file;
    ck_assert(!c_tokenize(test_job(), "a.c", (bytes_t){(const uint8_t *)"a\n /* b", 7}, &file));
    assert_contains(test_messages(), "a.c:2:2: this comment is never closed");
}
END_TEST

START_TEST(too_many_tokens_are_refused) {
    buffer_t source = {.arena = &test_job()->arena};
    memset(buffer_extend(&source, C_MOST_TOKENS + 1), ';', C_MOST_TOKENS + 1);
    c_file_t file;
    ck_assert(!c_tokenize(test_job(), "a.c", buffer_bytes(&source), &file));
    assert_contains(test_messages(), "limit of 2000000 tokens");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, source_becomes_tokens, 0, COUNT_OF(cases));
    tcase_add_test(tests, macros_are_set_aside);
    tcase_add_test(tests, places_are_those_of_the_file);
    tcase_add_test(tests, an_open_comment_is_refused);
    tcase_add_test(tests, too_many_tokens_are_refused);
}
