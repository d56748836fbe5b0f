/* The report counts what a game would draw. */
#include "level/preview/tally.h"
#include "view_support.h"

/* Floors and walls share low tiles, all three planes share high ones, and some are translucent. */
static const uint8_t translucent[] = {0, 1, 0, 0, 1, 0};
static const kiln_sheet sheets[] = {
    {.tile_count = 6,
     .planes = 1U << KILN_PLANE_FLOOR | 1U << KILN_PLANE_WALLS,
     .upload_bytes = 512,
     .translucent = translucent},
    {.tile_count = 6, .planes = 1U << KILN_PLANE_CEILING, .upload_bytes = 33},
    {.first_tile = 7, .tile_count = 90, .columns = 4, .upload_bytes = 2048}};

static kiln_scene random_scene(uint32_t *state) {
    const uint32_t width = 1 + test_random(state) % 70;
    kiln_scene scene = open_scene(width, 1 + test_random(state) % 40);
    const uint32_t tiles = 2 + test_random(state) % 40;
    const uint32_t wall_odds = 2U << test_random(state) % 7;
    for (uint32_t i = 0; i < width * scene.height; i++) {
        for (kiln_plane_id id = KILN_PLANE_FLOOR; id <= KILN_PLANE_CEILING; id++) {
            const bool has_tile = id != KILN_PLANE_WALLS || test_random(state) % wall_odds == 0;
            set_cell(&scene, id, i % width, i / width,
                     (uint16_t)(has_tile ? test_random(state) % tiles : 0));
        }
    }
    if (test_random(state) % 4 == 0) {
        scene.planes[KILN_PLANE_FLOOR] = (kiln_plane){0};
    }
    kiln_plane *smaller = &scene.planes[KILN_PLANE_WALLS + test_random(state) % 2];
    smaller->x = width / 5;
    smaller->y = scene.height / 5;
    smaller->width -= 2 * smaller->x;
    smaller->height -= 2 * smaller->y;
    scene.sheets = sheets;
    scene.sheet_count = COUNT_OF(sheets);
    return scene;
}

START_TEST(a_tally_is_the_cost_of_the_sorted_draw_list) {
    const size_t size = kiln_draw_bytes(1000);
    kiln_draw_list list;
    ck_assert_int_eq(kiln_draw_init(&list, test_memory(size), size), KILN_OK);
    uint32_t state = 7;
    uint32_t split_frames = 0;
    for (uint32_t level = 0; level < 60; level++) {
        const kiln_scene scene = random_scene(&state);
        kiln_visibility visibility = new_visibility(&scene);
        uploads_t uploads;
        ck_assert(uploads_find(&test_job()->arena, &scene, &uploads));
        tally_t tally = tally_new(&test_job()->arena, &uploads);
        for (uint32_t frame = 0; frame < 30; frame++) {
            kiln_camera camera = {.angle = (kiln_angle)test_random(&state)};
            camera.x = (kiln_fixed)(test_random(&state) % (scene.width * KILN_ONE));
            camera.y = (kiln_fixed)(test_random(&state) % (scene.height * KILN_ONE));
            kiln_look(&visibility, &scene, &camera);
            ck_assert_int_eq(kiln_draw_scene(&list, &scene, &visibility, &camera), KILN_OK);
            kiln_draw_sort(&list);
            const kiln_cost drawn = kiln_draw_cost(&list, &scene);
            const kiln_cost counted = tally_frame(&tally, &visibility, &camera);
            ck_assert_msg(memcmp(&drawn, &counted, sizeof drawn) == 0, "level %u, frame %u", level,
                          frame);
            split_frames += drawn.draw_calls > drawn.uploads;
        }
    }
    ck_assert_uint_gt(split_frames, 100);
}
END_TEST

START_TEST(a_tile_needs_a_sheet_that_a_key_can_number) {
    kiln_sheet *many = test_memory(513 * sizeof *many);
    kiln_scene scene = open_scene(1, 1);
    scene.sheets = many;
    scene.sheet_count = 513;
    uploads_t uploads;
    ck_assert(!uploads_find(&test_job()->arena, &scene, &uploads));
    many[512].tile_count = 2;
    ck_assert(!uploads_find(&test_job()->arena, &scene, &uploads));
    many[511].tile_count = 2;
    ck_assert(uploads_find(&test_job()->arena, &scene, &uploads));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_tally_is_the_cost_of_the_sorted_draw_list);
    tcase_add_test(tests, a_tile_needs_a_sheet_that_a_key_can_number);
}
