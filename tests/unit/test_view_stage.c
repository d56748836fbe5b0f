#include "view_support.h"

static void assert_vertex(kiln_vertex vertex, int32_t x, int32_t y, int32_t z, int32_t u,
                          int32_t v) {
    ck_assert_msg(vertex.x == x && vertex.y == y && vertex.z == z && vertex.u == u && vertex.v == v,
                  "it is at %d, %d, %d with %d, %d", vertex.x, vertex.y, vertex.z, vertex.u,
                  vertex.v);
}

/* Far into a large scene, facing down the map. */
static kiln_lens far_lens(void) {
    const kiln_stage stage = {
        .camera = {CELLS(9000.25), CELLS(7000.5), CELLS(0.125), KILN_DEGREES(90), 0}};
    return kiln_lens_of(&stage, 320, 240);
}

START_TEST(a_lens_starts_from_the_camera_s_cell) {
    const kiln_lens lens = far_lens();
    ck_assert(lens.origin_x == 9000 && lens.origin_y == 7000);
    ck_assert(lens.eye[0] == CELLS(16) && lens.eye[1] == CELLS(8) && lens.eye[2] == CELLS(32));
    ck_assert(lens.forward[0] == 0 && lens.forward[1] == 0 && lens.forward[2] == KILN_ONE);
    ck_assert(lens.spread_x == KILN_ONE && lens.spread_y == CELLS(0.75));
    ck_assert(lens.nearest == 8 && lens.farthest == 4096);
    float point[3];
    kiln_lens_point(&lens, CELLS(8998.5), CELLS(7003), CELLS(-0.5), point);
    ck_assert(point[0] == -96 && point[1] == -32 && point[2] == 192);
}
END_TEST

START_TEST(a_wall_and_a_billboard_that_face_the_camera_have_the_same_corners) {
    const kiln_lens lens = far_lens();
    kiln_vertex corners[2][4];
    const kiln_quad wall = {8999, 7002, 1, KILN_FACE_NORTH, 0, 0};
    const kiln_billboard billboard = {.x = CELLS(8999.5), .y = CELLS(7002)};
    ck_assert(kiln_lens_quad(&lens, &wall, corners[0]));
    ck_assert(kiln_lens_billboard(&lens, &billboard, corners[1]));
    for (size_t i = 0; i < 2; i++) {
        assert_vertex(corners[i][0], 0, 32, 128, 0, 0);
        assert_vertex(corners[i][1], 0, -32, 128, 0, 1);
        assert_vertex(corners[i][2], -64, -32, 128, 1, 1);
        assert_vertex(corners[i][3], -64, 32, 128, 1, 0);
    }
}
END_TEST

START_TEST(what_is_behind_or_fits_no_vertex_is_left_out) {
    const kiln_lens lens = far_lens();
    kiln_vertex corners[4];
    ck_assert(kiln_lens_quad(&lens, &(kiln_quad){.x = 9255, .y = 6744}, corners));
    ck_assert(!kiln_lens_quad(&lens, &(kiln_quad){.x = 9256, .y = 7000}, corners));
    const kiln_billboard unfit[] = {
        {.x = CELLS(9000), .y = CELLS(7000.55)},
        {.x = CELLS(9000), .y = CELLS(7300)},
        {.x = CELLS(9000), .y = CELLS(7002), .width = -1},
        {.x = CELLS(9000), .y = CELLS(7002), .height = INT32_MAX},
        {.x = CELLS(9000), .y = CELLS(7002), .lift = INT32_MIN},
    };
    for (size_t i = 0; i < COUNT_OF(unfit); i++) {
        ck_assert(!kiln_lens_billboard(&lens, &unfit[i], corners));
    }
}
END_TEST

START_TEST(billboards_are_sorted_along_the_line_of_sight) {
    kiln_billboard billboards[] = {{.tile = 0, .x = CELLS(3), .y = CELLS(90)},
                                   {.tile = 1, .x = CELLS(1)},
                                   {.tile = 2, .x = CELLS(3)},
                                   {.tile = 3, .x = CELLS(2)}};
    kiln_billboards_sort(billboards, 4, &(kiln_camera){.x = CELLS(9), .angle = KILN_DEGREES(180)});
    ck_assert(billboards[0].tile == 1 && billboards[1].tile == 3);
    ck_assert(billboards[2].tile == 0 && billboards[3].tile == 2);
}
END_TEST

START_TEST(a_billboard_may_show_if_it_reaches_into_a_visible_cell) {
    const kiln_scene scene = room_scene(9, 9);
    kiln_visibility visibility = new_visibility(&scene);
    kiln_look(&visibility, &scene, &(kiln_camera){.x = CELLS(4.5), .y = CELLS(4.5)});
    kiln_billboard behind = {.x = CELLS(2.5), .y = CELLS(4.5)};
    ck_assert(!kiln_billboard_may_show(&behind, &visibility));
    behind.width = CELLS(3.5);
    ck_assert(kiln_billboard_may_show(&behind, &visibility));
    const kiln_billboard outside = {.x = INT32_MAX, .y = INT32_MIN};
    ck_assert(!kiln_billboard_may_show(&outside, &visibility));
}
END_TEST

START_TEST(software_fogs_walls_and_billboards_by_their_depth) {
    static const uint8_t red[4] = {200, 0, 0, 255};
    const kiln_texture texture = {.width = 1, .height = 1, .tile_count = 1};
    kiln_sheet sheet = kiln_sheet_of(&texture);
    ck_assert(sheet.texture == &texture && sheet.tile_count == 1 && sheet.tile_width == 1);
    sheet.rgba = red;
    const kiln_scene scene = room_scene(9, 9);
    const kiln_billboard billboards[] = {{&sheet, 1, CELLS(2.5), CELLS(4.5), 0, 0, 0},
                                         {&sheet, 0, CELLS(3.5), CELLS(4.5), 0, 0, 0}};
    const kiln_stage stage = {.scene = &scene,
                              .camera = {.x = CELLS(1.5), .y = CELLS(4.5)},
                              .billboards = billboards,
                              .billboard_count = 2,
                              .fog = {0x0000FFFF, CELLS(1), CELLS(6)}};
    kiln_canvas canvas;
    const size_t size = kiln_canvas_bytes(64, 48);
    ck_assert_int_eq(kiln_canvas_init(&canvas, 64, 48, test_memory(size), size), KILN_OK);
    kiln_render_stage(&canvas, &stage);
    const uint8_t *row = canvas.rgba + (size_t)24 * 64 * 4;
    ck_assert_mem_eq(row + 32 * 4, ((uint8_t[]){160, 0, 51}), 3); /* a fifth of the way */
    ck_assert_mem_eq(row + 20 * 4, ((uint8_t[]){0, 0, 255}), 3);  /* the far wall */
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_lens_starts_from_the_camera_s_cell);
    tcase_add_test(tests, a_wall_and_a_billboard_that_face_the_camera_have_the_same_corners);
    tcase_add_test(tests, what_is_behind_or_fits_no_vertex_is_left_out);
    tcase_add_test(tests, billboards_are_sorted_along_the_line_of_sight);
    tcase_add_test(tests, a_billboard_may_show_if_it_reaches_into_a_visible_cell);
    tcase_add_test(tests, software_fogs_walls_and_billboards_by_their_depth);
}
