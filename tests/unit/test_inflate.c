/* The loader's optional deflate file, on a stream of fixed codes that is worked out by hand. */
#include "support.h"

#include "kiln_inflate.h"

/* "a", and then 9 bytes from 1 back. */
static const uint8_t stream[] = {0x4B, 0x84, 0x03, 0x00};

static kiln_status inflate_stream(uint32_t stored_size, uint32_t size, size_t workspace_size) {
    arena_t *arena = &test_job()->arena;
    const kiln_pack_entry entry = {0, KILN_DEFLATE, 0, stored_size, size};
    char *text = arena_alloc(arena, size, 1);
    uint8_t *workspace = arena_alloc(arena, workspace_size + 1, 1);
    const kiln_status status =
        kiln_inflate(&entry, stream, text, size, workspace + 1, workspace_size);
    ck_assert(status != KILN_OK || memcmp(text, "aaaaaaaaaa", 10) == 0);
    return status;
}

START_TEST(only_the_exact_stream_and_size_pass) {
    ck_assert_int_eq(inflate_stream(4, 10, KILN_INFLATE_WORKSPACE_BYTES), KILN_OK);
    ck_assert_int_eq(inflate_stream(3, 10, KILN_INFLATE_WORKSPACE_BYTES), KILN_CORRUPT);
    ck_assert_int_eq(inflate_stream(4, 9, KILN_INFLATE_WORKSPACE_BYTES), KILN_CORRUPT);
    ck_assert_int_eq(inflate_stream(4, 11, KILN_INFLATE_WORKSPACE_BYTES), KILN_CORRUPT);
}
END_TEST

START_TEST(zlib_has_only_the_workspace) {
    ck_assert_int_eq(inflate_stream(4, 10, 100), KILN_NO_ROOM);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, only_the_exact_stream_and_size_pass);
    tcase_add_test(tests, zlib_has_only_the_workspace);
}
