#include "view_support.h"

#define UNTOUCHED 0x5A5AU

static const kiln_sky sky = {0x3C78D2FF, 0xC8E1F5FF, 0x405060FF};

/* Rough ground of 64x32 cells, in random colours. */
static kiln_terrain rough_terrain(uint32_t seed) {
    uint8_t *bytes = test_memory(2 * 2048 + 768);
    for (uint32_t i = 0; i < 2 * 2048 + 768; i++) {
        bytes[i] = (uint8_t)(test_random(&seed) >> (i >= 2048 || i % 29 == 0 ? 24 : 27));
    }
    return (kiln_terrain){64, 32, 6, bytes, bytes + 2048, bytes + 4096};
}

static kiln_voxel_frame new_frame(kiln_format format, uint32_t width, uint32_t height) {
    const size_t size = (size_t)width * height * 2;
    const kiln_voxel_frame frame = {test_memory(size), format, width, height};
    memset(frame.texels, UNTOUCHED & 0xFF, size);
    return frame;
}

/* Channel 0 to 2 of a pixel, out of 255, by the layouts of docs/texture-formats.md. */
static double channel_at(const kiln_voxel_frame *frame, uint32_t x, uint32_t y, uint32_t channel) {
    if (frame->format == KILN_N64_RGBA16) {
        const uint32_t texel = frame->texels[y * frame->width + x];
        return (texel & 1) == 0 ? -1000 : (texel >> (11 - 5 * channel) & 31) * 255.0 / 31;
    }
    const uint32_t block = y / 4 * (frame->width / 4) + x / 4;
    const uint32_t texel = frame->texels[block * 16 + y % 4 * 4 + x % 4];
    if (channel == 1) {
        return (texel >> 5 & 63) * 255.0 / 63;
    }
    return (texel >> (channel == 0 ? 11 : 0) & 31) * 255.0 / 31;
}

/* How many pixels are further than `slack` from kiln_render_terrain's. */
static uint32_t count_unlike(const kiln_voxel_frame *frame, const kiln_terrain *terrain,
                             const kiln_voxel_view *view, double slack) {
    const uint32_t pixels = frame->width * frame->height;
    const kiln_canvas canvas = {frame->width, frame->height, test_memory((size_t)pixels * 4), NULL};
    kiln_render_terrain(&canvas, terrain, view, &sky);
    ck_assert_int_eq(kiln_render_terrain_frame(frame, terrain, view, &sky), KILN_OK);
    uint32_t unlike = 0;
    for (uint32_t at = 0; at < pixels; at++) {
        bool is_unlike = false;
        for (uint32_t i = 0; i < 3; i++) {
            const double error = channel_at(frame, at % frame->width, at / frame->width, i) -
                                 canvas.rgba[at * 4 + i];
            is_unlike |= error > slack || error < -slack;
        }
        unlike += is_unlike;
    }
    return unlike;
}

/* 200, 100, 50 is 24, 12, 6 in five bits, and its green 25 in six. */
START_TEST(texels_are_those_worked_out_by_hand) {
    static const uint8_t zero = 0;
    static const uint8_t palette[768] = {200, 100, 50};
    const kiln_terrain plain = {1, 1, 0, &zero, &zero, palette};
    const kiln_voxel_view view = {.camera.z = CELLS(1), .horizon = 2};
    const kiln_sky blue = {0x0000FFFF, 0x0000FFFF, 0x0000FFFF};

    const kiln_voxel_frame rows = new_frame(KILN_N64_RGBA16, 9, 5);
    ck_assert_int_eq(kiln_render_terrain_frame(&rows, &plain, &view, &blue), KILN_OK);
    for (uint32_t i = 0; i < 9 * 5; i++) {
        ck_assert_uint_eq(rows.texels[i], i < 2 * 9 ? 0x003F : 0xC30D);
    }
    const kiln_voxel_frame blocks = new_frame(KILN_GX_RGB565, 12, 8);
    ck_assert_int_eq(kiln_render_terrain_frame(&blocks, &plain, &view, &blue), KILN_OK);
    for (uint32_t i = 0; i < 12 * 8; i++) {
        ck_assert_uint_eq(blocks.texels[i], i < 3 * 16 && i % 16 < 8 ? 0x001F : 0xC326);
    }
}
END_TEST

/* Until the columns are a cell apart, both take the same steps. They round differently, which
 * shows in under one pixel in a hundred. */
START_TEST(near_ground_is_that_of_the_exact_renderer) {
    const kiln_terrain terrain = rough_terrain(7);
    const kiln_voxel_frame frames[] = {new_frame(KILN_N64_RGBA16, 101, 67),
                                       new_frame(KILN_GX_RGB565, 100, 68)};
    for (int32_t turn = 0; turn < 20; turn++) {
        const kiln_camera camera = {CELLS(turn * 7.3 + 0.137), CELLS(-turn * 3.1 - 0.411),
                                    CELLS(25.37 + turn * 4), KILN_DEGREES(turn * 41), 0};
        const kiln_voxel_view view = {camera, 30 - turn * 2, 49, 16, turn % 4 < 2};
        ck_assert_uint_lt(count_unlike(&frames[turn % 2], &terrain, &view, 12), 68);
    }
}
END_TEST

/* Steps there are 8 cells long. */
START_TEST(a_far_ridge_has_its_height_and_its_fog) {
    static uint8_t heights[1024];
    static const uint8_t colours[1024];
    static const uint8_t palette[768] = {255, 0, 0};
    memset(heights + 600, 250, 40);
    const kiln_terrain terrain = {1024, 1, 10, heights, colours, palette};
    const kiln_voxel_view view = {{.z = CELLS(45)}, 40, 800, 0, true};
    const kiln_voxel_frame frame = new_frame(KILN_N64_RGBA16, 160, 120);
    ck_assert_uint_eq(count_unlike(&frame, &terrain, &view, 16), 0);
    ck_assert(channel_at(&frame, 80, 19, 0) > 200 && channel_at(&frame, 80, 18, 0) < 170);
}
END_TEST

START_TEST(wild_views_set_every_texel_and_no_more) {
    const kiln_terrain terrain = rough_terrain(3);
    uint32_t seed = 5;
    for (uint32_t i = 0; i < 300; i++) {
        const kiln_voxel_frame frame = new_frame(KILN_N64_RGBA16, 1 + i % 19, 1 + i % 23);
        kiln_voxel_view view = {.fog = i % 2 == 0};
        view.camera.x = (int32_t)test_random(&seed);
        view.camera.y = (int32_t)test_random(&seed);
        view.camera.z = (int32_t)test_random(&seed) / (1 << i % 13);
        view.camera.angle = (kiln_angle)(test_random(&seed) >> 16);
        view.camera.fov = (kiln_angle)(test_random(&seed) >> 16);
        view.horizon = (int32_t)test_random(&seed) / (1 << i % 31);
        view.distance = test_random(&seed) >> i % 29;
        view.scale = test_random(&seed) >> i % 32;
        ck_assert_int_eq(kiln_render_terrain_frame(&frame, &terrain, &view, &sky), KILN_OK);
        uint32_t alpha = 1;
        for (uint32_t at = 0; at < frame.width * frame.height; at++) {
            alpha &= frame.texels[at];
        }
        ck_assert_uint_eq(alpha, 1);
    }
}
END_TEST

START_TEST(it_refuses_what_it_cannot_draw) {
    const kiln_terrain none = {0};
    const kiln_voxel_view view = {.horizon = 2};
    kiln_voxel_frame frame = new_frame(KILN_GX_RGB565, 8, 8);
    const kiln_voxel_frame refused[] = {{frame.texels, KILN_GX_RGB565, 6, 8},
                                        {frame.texels, KILN_GX_RGB5A3, 8, 8},
                                        {frame.texels, KILN_N64_RGBA16, 0, 8},
                                        {frame.texels, KILN_N64_RGBA16, 1, 1025}};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        ck_assert_int_eq(kiln_render_terrain_frame(&refused[i], &none, &view, &sky),
                         KILN_UNSUPPORTED);
    }
    ck_assert_uint_eq(frame.texels[0], UNTOUCHED);
    ck_assert_uint_eq(count_unlike(&frame, &none, &view, 8), 0); /* it is all sky */
    frame.texels = NULL;
    ck_assert_int_eq(kiln_render_terrain_frame(&frame, &none, &view, &sky), KILN_NO_ROOM);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, texels_are_those_worked_out_by_hand);
    tcase_add_test(tests, near_ground_is_that_of_the_exact_renderer);
    tcase_add_test(tests, a_far_ridge_has_its_height_and_its_fog);
    tcase_add_test(tests, wild_views_set_every_texel_and_no_more);
    tcase_add_test(tests, it_refuses_what_it_cannot_draw);
}
