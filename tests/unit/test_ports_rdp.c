/* The RDP's commands for lists made by hand. The console tests draw them; these check what MAME
 * would forgive: the bits of each, the syncs, and the buffer's bounds.
 */
#include <string.h>

#include "kiln_rdp.h"
#include "support.h"

#define WHITE 0xFFFFFFFFU
#define TEXELS 0x1000
#define TLUT 0x2000

typedef struct sink {
    kiln_rdp_buffer buffer;
    uint64_t *room;
    uint64_t all[4096];
    size_t count;
} sink_t;

static void drain(kiln_rdp_buffer *buffer) {
    sink_t *sink = (sink_t *)buffer;
    const size_t count = (size_t)(buffer->next - sink->room);
    ck_assert(buffer->next <= buffer->end && sink->count + count <= COUNT_OF(sink->all));
    memcpy(sink->all + sink->count, sink->room, count * sizeof *sink->room);
    sink->count += count;
    buffer->next = sink->room;
}

static sink_t *encode(const kiln_run *runs, bool may_copy, size_t room, kiln_status expected) {
    sink_t *sink = arena_alloc(&test_job()->arena, 1, sizeof *sink);
    sink->room = arena_alloc(&test_job()->arena, room, sizeof *sink->room);
    sink->buffer = (kiln_rdp_buffer){sink->room, sink->room + room, drain};
    const kiln_flat_list list = {.runs = runs, .width = 320, .height = 240};
    ck_assert_int_eq(kiln_rdp_encode_flat(&sink->buffer, &list, may_copy), expected);
    drain(&sink->buffer);
    return sink;
}

/* 48 rows of a 64x64 CI4 tile, in bank 5 of 8. Nothing reads the addresses. */
static kiln_page ci4_page(void) {
    static const kiln_mip mip = {64, 64, 0, 2048, 32, 4, 0, 512, 1024};
    static const kiln_texture texture = {
        .format = KILN_N64_CI4, .width = 64, .height = 64, .levels = &mip};
    return (kiln_page){.texture = &texture,
                       .texels = (const void *)TEXELS,
                       .rows = 48,
                       .tlut = (const void *)TLUT,
                       .tlut_entries = 128,
                       .bank = 5};
}

static void assert_has(const sink_t *sink, size_t from, const uint64_t *expected, size_t count) {
    ck_assert_uint_ge(sink->count, from + count);
    for (size_t i = 0; i < count; i++) {
        ck_assert_msg(sink->all[from + i] == expected[i], "command %zu is %016llX", from + i,
                      (unsigned long long)sink->all[from + i]);
    }
}

#define LOADS (KILN_RUN_UPLOAD | KILN_RUN_TLUT)

START_TEST(a_cut_out_run_is_copied) {
    const kiln_page page = ci4_page();
    const kiln_rect rect = {NULL, 10, 20, 8, 6, 16, 3, 0};
    const kiln_run run = {NULL, &page, &rect, NULL, 1, WHITE, LOADS | KILN_RUN_CUT_OUT};
    static const uint64_t expected[] = {0x2700000000000000, 0x2800000000000000, 0x2600000000000000,
                                        0x3900000000000001, 0x2600000000000000, 0x2F20800000000001,
                                        0x3D10000000002000, 0x2800000000000000, 0x3500010007000000,
                                        0x30000000071FC000, 0x3D10000F00001000, 0x2800000000000000,
                                        0x3510000007000000, 0x33000000072FF200, 0x3540080000580200,
                                        0x32000000000FC0BC, 0x2404406400028050, 0x0200006010000400,
                                        0x2700000000000000, 0x2800000000000000, 0x2600000000000000};
    const sink_t *sink = encode(&run, true, 100, KILN_OK);
    ck_assert_uint_eq(sink->count, COUNT_OF(expected));
    assert_has(sink, 0, expected, COUNT_OF(expected));
}
END_TEST

START_TEST(a_flipped_run_takes_one_cycle) {
    const kiln_page page = ci4_page();
    const kiln_rect turned = {NULL, 1, 2, 8, 6, 16, 3, KILN_FLIP_DIAGONAL | KILN_FLIP_Y};
    const kiln_rect mirrored = {&turned, 10, 20, 8, 6, 16, 3, KILN_FLIP_X};
    const kiln_run run = {NULL, &page, &mirrored, NULL, 2, WHITE, LOADS | KILN_RUN_FLIPPED};
    const sink_t *sink = encode(&run, true, 100, KILN_OK);
    assert_has(sink, 5, (uint64_t[]){0x2F008CF000000200}, 1);
    assert_has(sink, 16,
               (uint64_t[]){0x3CFFFFFFFFFCF279, 0x2404806800028050, 0x02E00060FC000400,
                            0x2502402000004008, 0x02A00060FC000400},
               5);
}
END_TEST

START_TEST(a_patch_is_cut_to_the_screen) {
    const kiln_page page = ci4_page();
    /* 8x4 texels at twice their size, from -4, 10. */
    const kiln_patch patch = {NULL, {-1024, 3072, 3072, -1024}, {2560, 2560, 4608, 4608}, 16, 8, 8,
                              4};
    const kiln_run run = {NULL, &page, NULL, &patch, 1, WHITE, LOADS};
    const sink_t *sink = encode(&run, true, 100, KILN_OK);
    /* Rows 10 to 17 and columns 0 to 11, from texel 18.25, 8.25, by half a texel a pixel. */
    assert_has(sink, 18,
               (uint64_t[]){0x320400200005C02C, 0x0A80004800480028, 0x000B800000000000, 0,
                            0x000B800000000000, 0x0248010800000000, 0x0010000000000000},
               7);
}
END_TEST

/* Whether anything is changed while the RDP may still be using it. */
static void assert_synced(const sink_t *sink) {
    bool pipe = true;
    bool tiles[8] = {true, true, true, true, true, true, true, true};
    bool tmem = true;
    for (size_t i = 0; i < sink->count; i++) {
        const uint64_t number = sink->all[i] >> 56;
        bool *tile = &tiles[sink->all[i] >> 24 & 7];
        if (number == 0x24 || number == 0x25 || number == 0x0A) {
            pipe = tmem = tiles[0] = true;
            i += number == 0x0A ? 11 : 1;
        } else if (number == 0x30 || number == 0x33 || number == 0x34) {
            ck_assert_msg(!tmem, "command %zu needs SYNC_LOAD", i);
            *tile = true;
        } else if (number == 0x32 || number == 0x35) {
            ck_assert_msg(!*tile, "command %zu needs SYNC_TILE", i);
        } else if (number == 0x28) {
            memset(tiles, 0, sizeof tiles);
        } else {
            pipe = pipe && number != 0x27;
            tmem = tmem && number != 0x26;
            ck_assert_msg(!pipe || number == 0x26, "command %zu needs SYNC_PIPE", i);
        }
    }
    ck_assert(!pipe && !tmem && !tiles[0] && !tiles[7]);
}

START_TEST(every_change_is_synced_and_the_least_room_gives_the_same_commands) {
    static const kiln_mip unsafe = {44, 44, 0, 3872, 88, 11, 0, 187, 0};
    static const kiln_texture direct = {
        .format = KILN_N64_RGBA16, .width = 44, .height = 44, .levels = &unsafe};
    kiln_page pages[3] = {ci4_page(), ci4_page(), {.texture = &direct, .rows = 40}};
    pages[1].bank = 2;
    kiln_rect rects[40];
    for (size_t i = 0; i < COUNT_OF(rects); i++) {
        rects[i] = (kiln_rect){i > 0 ? &rects[i - 1] : NULL, (uint16_t)(i * 8), 0, 8, 8, 0, 0, 0};
    }
    const kiln_patch patch = {NULL, {-900, 90000, 89000, -1900}, {100, 2100, 9100, 7100}, 0, 0, 8,
                              8};
    kiln_run runs[64];
    for (uint32_t i = 0; i < COUNT_OF(runs); i++) {
        const bool is_patch = i % 5 == 2;
        const uint32_t flags = i * 37 % 64;
        runs[i] = (kiln_run){i + 1 < COUNT_OF(runs) ? &runs[i + 1] : NULL,
                             &pages[i * i % 7 % 3],
                             is_patch ? NULL : &rects[i * 7 % 20],
                             is_patch ? &patch : NULL,
                             1,
                             (flags & KILN_RUN_TINTED) != 0 ? WHITE - i * 0x01000001U : WHITE,
                             flags};
    }
    const sink_t *roomy = encode(runs, true, 4096, KILN_OK);
    const sink_t *tight = encode(runs, true, KILN_RDP_LEAST_ROOM, KILN_OK);
    assert_synced(roomy);
    ck_assert_uint_eq(tight->count, roomy->count);
    assert_has(tight, 0, roomy->all, roomy->count);
}
END_TEST

START_TEST(what_the_rdp_cannot_draw_is_refused) {
    const kiln_texture other = {.format = KILN_GX_CI4};
    const kiln_page page = {.texture = &other};
    const kiln_rect rect = {NULL, 0, 0, 8, 8, 0, 0, 0};
    const kiln_run run = {NULL, &page, &rect, NULL, 1, WHITE, LOADS};
    ck_assert_uint_eq(encode(&run, false, 100, KILN_UNSUPPORTED)->count, 7);
    const kiln_flat_list wide = {.width = 1024, .height = 1};
    ck_assert_int_eq(kiln_rdp_encode_flat(NULL, &wide, false), KILN_UNSUPPORTED);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_cut_out_run_is_copied);
    tcase_add_test(tests, a_flipped_run_takes_one_cycle);
    tcase_add_test(tests, a_patch_is_cut_to_the_screen);
    tcase_add_test(tests, every_change_is_synced_and_the_least_room_gives_the_same_commands);
    tcase_add_test(tests, what_the_rdp_cannot_draw_is_refused);
}
