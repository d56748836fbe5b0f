#include <math.h>
#include <stdlib.h>

#include "kiln_ray.h"
#include "view_support.h"

static kiln_scene random_scene(uint32_t *state) {
    const uint32_t width = 1 + test_random(state) % 90;
    const uint32_t height = 1 + test_random(state) % 90;
    const kiln_scene scene =
        test_random(state) % 2 == 0 ? room_scene(width, height) : open_scene(width, height);
    const uint32_t one_in = 2U << test_random(state) % 8; /* from a maze to a few lone pillars */
    for (uint32_t i = 0; i < width * height; i++) {
        if (test_random(state) % one_in == 0) {
            set_cell(&scene, KILN_PLANE_WALLS, i % width, i / width, 3);
        }
        if (test_random(state) % 300 == 0) {
            set_cell(&scene, KILN_PLANE_CEILING, i % width, i / width, 0);
        }
    }
    return scene;
}

/* Half of them stand on corners, edges and centres and face along the grid or its diagonals, where
 * rays meet corners exactly. */
static kiln_camera random_camera(const kiln_scene *scene, uint32_t *state) {
    const uint32_t mask = test_random(state) % 2 == 0 ? ~0U : ~0x7FFFU;
    return (kiln_camera){
        .x = (kiln_fixed)(test_random(state) % (scene->width * KILN_ONE) & mask),
        .y = (kiln_fixed)(test_random(state) % (scene->height * KILN_ONE) & mask),
        .angle = (kiln_angle)(test_random(state) & (mask >> 2)),
        .fov = (kiln_angle)(test_random(state) % 2 == 0 ? 0 : test_random(state) % 30000)};
}

START_TEST(halving_marks_what_all_rays_mark) {
    uint32_t state = 7;
    uint64_t rays = 0;
    for (uint32_t level = 0; level < 150; level++) {
        const kiln_scene scene = random_scene(&state);
        kiln_visibility halved = new_visibility(&scene);
        kiln_visibility all = new_visibility(&scene);
        if (level % 10 == 0) {
            halved.columns = all.columns = 1 + test_random(&state) % 640;
        }
        for (uint32_t view = 0; view < 40; view++) {
            const kiln_camera camera = random_camera(&scene, &state);
            kiln_look(&halved, &scene, &camera);
            kiln_look_with_all_rays(&all, &scene, &camera);
            ck_assert_msg(memcmp(halved.bits, all.bits, kiln_visibility_bytes(&scene)) == 0 &&
                              halved.sky == all.sky && halved.cell_count == all.cell_count &&
                              all.ray_count == all.columns,
                          "level %u, view %u", level, view);
            rays += halved.ray_count;
        }
    }
    ck_assert_uint_lt(rays, 150 * 40 * 320 / 3);
}
END_TEST

START_TEST(skipping_steps_is_taking_them) {
    uint32_t state = 5;
    const kiln_scene scene = open_scene(2, 2);
    for (uint32_t i = 0; i < 3000; i++) {
        const kiln_camera camera = random_camera(&scene, &state);
        const uint32_t columns = i % 2 == 0 ? 1 + i % 5 : KILN_VIEW_MAX_COLUMNS;
        const kiln_fan fan = kiln_fan_of(&camera, columns);
        const int32_t column = (int32_t)(test_random(&state) % columns);
        kiln_ray stepped = kiln_ray_start(&fan, kiln_fan_direction(&fan, column));
        kiln_ray skipped = stepped;
        const int32_t steps = i % 101 == 0 ? 2 * KILN_SCENE_MAX_SIDE : 1 + (int32_t)(i % 37);
        kiln_ray_skip(&skipped, steps);
        for (int32_t step = 0; step < steps; step++) {
            kiln_ray_step(&stepped);
        }
        ck_assert_msg(memcmp(&stepped, &skipped, sizeof stepped) == 0, "ray %u", i);
    }
}
END_TEST

/* The textbook's walk in floating point, which shares no code with the library's. */
static void cast_plainly(const kiln_scene *scene, const kiln_camera *camera, int32_t column,
                         bool *marks) {
    const double c = kiln_cos(camera->angle) / 65536.0;
    const double s = kiln_sin(camera->angle) / 65536.0;
    const double across = (column + 0.5 - 160) / 160;
    const double dx = c - s * across;
    const double dy = s + c * across;
    int32_t x = camera->x / KILN_ONE;
    int32_t y = camera->y / KILN_ONE;
    for (bool first = true; (uint32_t)x < scene->width && (uint32_t)y < scene->height;) {
        marks[(uint32_t)y * scene->width + (uint32_t)x] = true;
        if (!first && kiln_scene_cell(scene, KILN_PLANE_WALLS, x, y) != 0) {
            return;
        }
        first = false;
        if ((x + (dx > 0) - camera->x / 65536.0) / dx < (y + (dy > 0) - camera->y / 65536.0) / dy) {
            x += dx > 0 ? 1 : -1;
        } else {
            y += dy > 0 ? 1 : -1;
        }
    }
}

START_TEST(marks_agree_with_a_floating_point_caster) {
    uint32_t state = 11;
    for (uint32_t level = 0; level < 60; level++) {
        const kiln_scene scene = random_scene(&state);
        kiln_visibility visibility = new_visibility(&scene);
        kiln_camera camera = random_camera(&scene, &state);
        kiln_look(&visibility, &scene, &camera); /* whose marks must not stay */
        camera = random_camera(&scene, &state);
        camera.x |= 0x1235;
        camera.y |= 0x0791;
        camera.fov = 0;
        kiln_look(&visibility, &scene, &camera);

        bool *marks = test_memory(scene.width * scene.height);
        for (int32_t column = 0; column < 320; column++) {
            cast_plainly(&scene, &camera, column, marks);
        }
        uint32_t wrong = 0;
        for (uint32_t i = 0; i < scene.width * scene.height; i++) {
            const int32_t x = (int32_t)(i % scene.width);
            wrong += marks[i] != kiln_visible(&visibility, x, (int32_t)(i / scene.width));
        }
        ck_assert_msg(wrong == 0, "level %u differs in %u cells", level, wrong);
    }
}
END_TEST

START_TEST(a_lone_pillar_is_found_wherever_it_stands) {
    const kiln_scene scene = room_scene(41, 41);
    const kiln_camera camera = {.x = CELLS(1.5), .y = CELLS(20.5)};
    kiln_visibility visibility = new_visibility(&scene);
    for (int32_t x = 2; x < 40; x++) {
        for (int32_t y = 1; y < 40; y++) {
            set_cell(&scene, KILN_PLANE_WALLS, (uint32_t)x, (uint32_t)y, 3);
            kiln_look(&visibility, &scene, &camera);
            ck_assert(kiln_visible(&visibility, x, y) || abs(y - 20) >= x);
            set_cell(&scene, KILN_PLANE_WALLS, (uint32_t)x, (uint32_t)y, 0);
        }
    }
}
END_TEST

START_TEST(a_wall_at_arms_length_takes_two_rays) {
    const kiln_scene scene = room_scene(5, 5);
    kiln_visibility visibility = new_visibility(&scene);
    kiln_look(&visibility, &scene, &(kiln_camera){.x = CELLS(3.75), .y = CELLS(2.5)});
    ck_assert_uint_eq(visibility.ray_count, 2);
    ck_assert_uint_eq(visibility.cell_count, 2);
    ck_assert(kiln_visible(&visibility, 3, 2) && kiln_visible(&visibility, 4, 2));
    ck_assert(!kiln_visible(&visibility, -1, 2) && !kiln_visible(&visibility, 4, 5));
}
END_TEST

START_TEST(the_sky_shows_through_a_gap_or_an_open_edge) {
    const kiln_scene room = room_scene(7, 3);
    kiln_visibility visibility = new_visibility(&room);
    kiln_camera camera = {.x = CELLS(3.5), .y = CELLS(1.5)};
    set_cell(&room, KILN_PLANE_CEILING, 1, 1, 0);
    kiln_look(&visibility, &room, &camera);
    ck_assert(!visibility.sky); /* the gap is behind, and walls need no ceiling */
    camera.angle = KILN_DEGREES(180);
    kiln_look(&visibility, &room, &camera);
    ck_assert(visibility.sky);

    const kiln_scene open = open_scene(7, 3);
    kiln_look(&visibility, &open, &camera);
    ck_assert(visibility.sky);
    camera.x = CELLS(-0.5);
    kiln_look(&visibility, &room, &camera);
    ck_assert(visibility.sky && visibility.cell_count == 0 && !kiln_visible(&visibility, 3, 1));
}
END_TEST

START_TEST(the_bitmap_is_sized_and_checked) {
    const kiln_scene scene = open_scene(33, 5);
    uint8_t *memory = test_memory(64);
    kiln_visibility visibility;
    ck_assert_uint_eq(kiln_visibility_bytes(&scene), 40);
    ck_assert_int_eq(kiln_visibility_init(&visibility, &scene, memory, 39), KILN_NO_ROOM);
    ck_assert_int_eq(kiln_visibility_init(&visibility, &scene, memory + 2, 40), KILN_MISALIGNED);
    kiln_look(&visibility, &scene, &(kiln_camera){0});
    ck_assert_uint_eq(visibility.cell_count, 0);
}
END_TEST

/* By turning a vector, since glibc's sin() for PowerPC has an instruction that qemu refuses. */
START_TEST(sines_are_the_nearest_fixed_point_numbers) {
    const double step_cos = 0.9999999954041073;
    const double step_sin = 9.587379909597734e-05;
    double x = KILN_ONE;
    double y = 0;
    uint32_t wrong = 0;
    for (uint32_t angle = 0; angle < 65536; angle++) {
        wrong += fabs(kiln_cos((kiln_angle)angle) - x) > 0.51;
        wrong += fabs(kiln_sin((kiln_angle)angle) - y) > 0.51;
        const double next_x = x * step_cos - y * step_sin;
        y = x * step_sin + y * step_cos;
        x = next_x;
    }
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_eq(KILN_DEGREES(-90), 49152);
    ck_assert_int_eq(kiln_whole(-1), -1);
    ck_assert_int_eq(kiln_whole(CELLS(-2)), -2);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, halving_marks_what_all_rays_mark);
    tcase_add_test(tests, skipping_steps_is_taking_them);
    tcase_add_test(tests, marks_agree_with_a_floating_point_caster);
    tcase_add_test(tests, a_lone_pillar_is_found_wherever_it_stands);
    tcase_add_test(tests, a_wall_at_arms_length_takes_two_rays);
    tcase_add_test(tests, the_sky_shows_through_a_gap_or_an_open_edge);
    tcase_add_test(tests, the_bitmap_is_sized_and_checked);
    tcase_add_test(tests, sines_are_the_nearest_fixed_point_numbers);
}
