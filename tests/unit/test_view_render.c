#include "view_support.h"

#define RED 0xFF0000FFU
#define GREEN 0x00FF00FFU
#define BLUE 0x0000FFFFU
#define WHITE 0xFFFFFFFFU
#define SKY 0x102030FFU
#define GROUND 0x405060FFU

static const kiln_sky sky = {SKY, SKY, GROUND};

/* Red and green over blue and white. */
#define QUARTERS 255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255
static const uint8_t quarters[] = {QUARTERS, QUARTERS, QUARTERS};
static const kiln_sheet sheet = {
    .tile_count = 3, .tile_width = 2, .tile_height = 2, .rgba = quarters};

static kiln_canvas new_canvas(uint32_t width, uint32_t height) {
    const size_t size = kiln_canvas_bytes(width, height);
    kiln_canvas canvas;
    ck_assert_int_eq(kiln_canvas_init(&canvas, width, height, test_memory(size), size), KILN_OK);
    return canvas;
}

static uint32_t pixel(const kiln_canvas *canvas, uint32_t x, uint32_t y) {
    const uint8_t *p = canvas->rgba + (size_t)(y * canvas->width + x) * 4;
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

/* Whether exactly the rows from `first` to `last` of a column have that colour. */
static bool covers(const kiln_canvas *canvas, uint32_t x, uint32_t colour, uint32_t first,
                   uint32_t last) {
    for (uint32_t y = 0; y < canvas->height; y++) {
        if ((pixel(canvas, x, y) == colour) != (y >= first && y <= last)) {
            return false;
        }
    }
    return true;
}

static kiln_scene textured(kiln_scene scene) {
    scene.sheets = &sheet;
    scene.sheet_count = 1;
    return scene;
}

/* The focal length is 160 pixels, so a wall d cells away is 160 / d high, about row 120. */
START_TEST(a_wall_has_the_height_that_its_distance_gives) {
    const kiln_scene scene = room_scene(11, 21);
    const kiln_canvas canvas = new_canvas(320, 240);
    const uint32_t wall = kiln_flat_colour(3);
    for (uint32_t distance = 1; distance <= 8; distance *= 2) {
        const kiln_camera camera = {.x = CELLS(10 - distance), .y = CELLS(10.5)};
        kiln_render_scene(&canvas, &scene, &camera, &sky);
        const uint32_t half = 80 / distance;
        for (uint32_t x = 0; x < 320; x++) { /* and it is flat, with no fish eye */
            ck_assert(covers(&canvas, x, wall, 120 - half, 119 + half));
            ck_assert(covers(&canvas, x, kiln_flat_colour(1), 120 + half, 239));
            ck_assert(covers(&canvas, x, kiln_flat_colour(2), 0, 119 - half));
        }
        ck_assert_int_eq(canvas.depth[120 * 320], CELLS(distance));
    }
    const kiln_camera raised = {.x = CELLS(8), .y = CELLS(10.5), .z = CELLS(0.25)};
    kiln_render_scene(&canvas, &scene, &raised, &sky);
    ck_assert(covers(&canvas, 7, wall, 100, 179));
}
END_TEST

START_TEST(each_side_shows_its_tile_the_right_way_round) {
    kiln_scene scene = textured(room_scene(5, 5));
    const kiln_canvas canvas = new_canvas(320, 240);
    kiln_camera camera = {.x = CELLS(2.5), .y = CELLS(2.5)};
    for (int32_t degrees = 0; degrees < 360; degrees += 90) {
        camera.angle = KILN_DEGREES(degrees);
        kiln_render_scene(&canvas, &scene, &camera, &sky);
        ck_assert(pixel(&canvas, 159, 119) == RED && pixel(&canvas, 160, 119) == GREEN);
        ck_assert(pixel(&canvas, 159, 120) == BLUE && pixel(&canvas, 160, 120) == WHITE);
    }
    /* Facing north, rows 200 and up are nearer than 1 cell: the south half of the next cell. */
    ck_assert(pixel(&canvas, 159, 199) == RED && pixel(&canvas, 160, 199) == GREEN);
    ck_assert(pixel(&canvas, 159, 200) == BLUE && pixel(&canvas, 160, 200) == WHITE);
    ck_assert(pixel(&canvas, 159, 39) == RED && pixel(&canvas, 160, 40) == WHITE);

    const uint8_t flips[25] = {[2] = KILN_FLIP_DIAGONAL | KILN_FLIP_X}; /* a turn clockwise */
    scene.planes[KILN_PLANE_WALLS].flips = flips;
    kiln_render_scene(&canvas, &scene, &camera, &sky);
    ck_assert(pixel(&canvas, 159, 119) == BLUE && pixel(&canvas, 160, 119) == RED);
}
END_TEST

START_TEST(light_tints_and_gaps_show_the_sky) {
    const kiln_scene scene = textured(room_scene(5, 5));
    const kiln_canvas canvas = new_canvas(320, 240);
    kiln_camera camera = {.x = CELLS(2.5), .y = CELLS(2.5), .angle = KILN_DEGREES(270)};
    set_cell(&scene, KILN_PLANE_LIGHT, 2, 1, 0xFC01);
    set_cell(&scene, KILN_PLANE_CEILING, 2, 1, 0);
    set_cell(&scene, KILN_PLANE_FLOOR, 1, 1, 0);
    kiln_render_scene(&canvas, &scene, &camera, &sky);
    ck_assert_uint_eq(pixel(&canvas, 160, 120), 0xFF8400FF);
    ck_assert_uint_eq(pixel(&canvas, 160, 200), 0xFF8400FF);
    ck_assert_uint_eq(pixel(&canvas, 160, 40), SKY);
    ck_assert_uint_eq(pixel(&canvas, 60, 119), SKY); /* a wall with no floor before it */
    ck_assert_uint_eq(pixel(&canvas, 30, 190), GROUND);

    camera.x = CELLS(-3);
    kiln_render_scene(&canvas, &scene, &camera, &sky);
    ck_assert(covers(&canvas, 100, SKY, 0, 119));
}
END_TEST

START_TEST(a_closed_room_has_no_seams_from_any_camera) {
    const kiln_scene scene = textured(room_scene(9, 7));
    uint32_t state = 5;
    for (uint32_t i = 0; i < 300; i++) {
        const kiln_canvas canvas = new_canvas(1 + test_random(&state) % 80, 40 + i % 2);
        const uint32_t mask = i % 3 == 0 ? ~0x3FFFU : ~0U;
        const kiln_camera camera = {
            .x = CELLS(1.25) + (kiln_fixed)(test_random(&state) % CELLS(6.5) & mask),
            .y = CELLS(1.25) + (kiln_fixed)(test_random(&state) % CELLS(4.5) & mask),
            .z = (kiln_fixed)(test_random(&state) % CELLS(2) & mask) - CELLS(1),
            .angle = (kiln_angle)(test_random(&state) & mask)};
        kiln_render_scene(&canvas, &scene, &camera, &sky);
        uint32_t holes = 0;
        for (uint32_t at = 0; at < canvas.width * canvas.height; at++) {
            holes += canvas.depth[at] == KILN_FAR;
        }
        ck_assert_msg(holes == 0, "view %u has %u holes", i, holes);
    }
}
END_TEST

/* Half a cell, 2 cells away and half a cell to the right: 40 pixels square, round column 200. */
START_TEST(a_sprite_stands_on_the_floor_behind_nearer_things) {
    const kiln_scene scene = room_scene(9, 9);
    const kiln_canvas canvas = new_canvas(320, 240);
    const kiln_camera camera = {.x = CELLS(4.5), .y = CELLS(1.5), .angle = KILN_DEGREES(90)};
    kiln_sprite sprite = {CELLS(4), CELLS(3.5), 0, CELLS(0.5), CELLS(0.5), quarters, 2, 2};
    kiln_render_scene(&canvas, &scene, &camera, &sky);
    kiln_render_sprite(&canvas, &scene, &camera, &sprite);
    sprite.x = CELLS(3.5);
    sprite.y = CELLS(5.5);
    kiln_render_sprite(&canvas, &scene, &camera, &sprite); /* wholly behind the first */
    ck_assert(covers(&canvas, 180, RED, 120, 139) && covers(&canvas, 199, BLUE, 140, 159));
    ck_assert(covers(&canvas, 200, GREEN, 120, 139) && covers(&canvas, 219, WHITE, 140, 159));
    ck_assert(pixel(&canvas, 179, 125) != RED && pixel(&canvas, 220, 125) != GREEN);

    set_cell(&scene, KILN_PLANE_WALLS, 3, 3, 3);
    kiln_render_scene(&canvas, &scene, &camera, &sky);
    kiln_render_sprite(&canvas, &scene, &camera, &sprite);
    ck_assert(pixel(&canvas, 191, 125) == RED && pixel(&canvas, 192, 125) == kiln_flat_colour(3));
}
END_TEST

/* Any 32 bits, at any magnitude. */
static int32_t wild(uint32_t *state) {
    return (int32_t)test_random(state) / (int32_t)(1U << test_random(state) % 31);
}

static kiln_terrain flat_terrain(uint32_t side_log2) {
    static const uint8_t palette[768] = {0, 255, 0, 255, 0, 0};
    const uint32_t side = 1U << side_log2;
    return (kiln_terrain){
        side, side, side_log2, test_memory(side * side), test_memory(side * side), palette};
}

/* The sanitizers do most of the judging here. */
START_TEST(wild_values_stay_on_the_canvas) {
    const kiln_scene scene = textured(open_scene(40, 40));
    const kiln_terrain terrain = flat_terrain(2);
    uint32_t state = 9;
    for (uint32_t i = 0; i < 2000; i++) {
        const kiln_canvas canvas = i % 100 == 0 ? new_canvas(4096, 2) : new_canvas(9, 7);
        const kiln_camera camera = {wild(&state), wild(&state), wild(&state),
                                    (kiln_angle)wild(&state), (kiln_angle)wild(&state)};
        const kiln_sprite sprite = {
            wild(&state), wild(&state), wild(&state), wild(&state), wild(&state), quarters, 4, 3};
        const kiln_voxel_view view = {camera, wild(&state),
                                      i % 100 == 0 ? 9 : (uint32_t)wild(&state),
                                      (uint32_t)wild(&state), true};
        kiln_render_scene(&canvas, &scene, &camera, &sky);
        kiln_render_sprite(&canvas, &scene, &camera, &sprite);
        ck_assert_uint_eq(pixel(&canvas, 8, 1) & 0xFF, 0xFF);
        kiln_render_terrain(&canvas, &terrain, &view, &sky);
    }
}
END_TEST

START_TEST(a_canvas_checks_its_memory) {
    uint8_t *memory = test_memory(64);
    kiln_canvas canvas;
    ck_assert_int_eq(kiln_canvas_init(&canvas, 2, 2, memory, 31), KILN_NO_ROOM);
    ck_assert_int_eq(kiln_canvas_init(&canvas, 2, 2, memory + 1, 32), KILN_MISALIGNED);
    ck_assert_int_eq(kiln_canvas_init(&canvas, 4097, 1, memory, 64), KILN_UNSUPPORTED);
    kiln_render_scene(&canvas, &(kiln_scene){0}, &(kiln_camera){0}, &sky);
    kiln_render_terrain(&canvas, &(kiln_terrain){0}, &(kiln_voxel_view){0}, &sky);
}
END_TEST

/* From height 100 with scale 120 and horizon 50: a ridge of 150 at distance 200 has its top at
 * row -50 / 200 * 120 + 50 = 20, and the plain at distance 199 is at row 110.3. */
START_TEST(a_ridge_has_the_height_that_its_distance_gives) {
    const kiln_terrain terrain = flat_terrain(9);
    const kiln_canvas canvas = new_canvas(320, 200);
    kiln_voxel_view view = {.camera = {.x = CELLS(-111.5), .z = CELLS(100)}, .horizon = 50};
    kiln_render_terrain(&canvas, &terrain, &view, &sky);
    ck_assert(covers(&canvas, 0, GREEN, 70, 199) && covers(&canvas, 0, GROUND, 50, 69));

    for (int32_t y = 0; y < 512; y++) {
        ((uint8_t *)terrain.heights)[kiln_terrain_index(&terrain, 88, y)] = 150;
        ((uint8_t *)terrain.colours)[kiln_terrain_index(&terrain, 88, y)] = 1;
    }
    kiln_render_terrain(&canvas, &terrain, &view, &sky);
    for (uint32_t x = 0; x < 320; x++) {
        ck_assert(covers(&canvas, x, RED, 20, 109) && covers(&canvas, x, GREEN, 110, 199));
    }

    view.fog = true;
    view.distance = 400; /* so the ridge is half way, and a quarter fog */
    kiln_render_terrain(&canvas, &terrain, &view, &(kiln_sky){BLUE, BLUE, BLUE});
    ck_assert_uint_eq(pixel(&canvas, 5, 30) >> 24, 193);

    /* Row 53 is first filled 1100 * 100 / 6 away, which is 5/6 of the way and 69% fog. */
    const kiln_terrain plain = flat_terrain(8);
    view = (kiln_voxel_view){.camera.z = CELLS(plain.heights[0] + 1100),
                             .horizon = 48,
                             .distance = 22000,
                             .scale = 100,
                             .fog = true};
    kiln_render_terrain(&canvas, &plain, &view, &(kiln_sky){BLUE, BLUE, BLUE});
    ck_assert_uint_gt(pixel(&canvas, 5, 53) >> 8 & 0xFF, 170);
}
END_TEST

START_TEST(terrain_is_what_the_projection_gives) {
    const kiln_terrain terrain = flat_terrain(8);
    uint32_t state = 13;
    for (uint32_t i = 0; i < 256 * 256; i++) {
        ((uint8_t *)terrain.heights)[i] = (uint8_t)(test_random(&state) >> (i % 29 == 0 ? 24 : 27));
        ((uint8_t *)terrain.colours)[i] = (uint8_t)(test_random(&state) % 2);
    }
    /* A width of 64 and a right angle make every step exact in fixed point. */
    const kiln_canvas canvas = new_canvas(64, 50);
    for (int32_t eye = 20; eye < 400; eye += 45) {
        const kiln_voxel_view view = {{0, 0, CELLS(eye), KILN_DEGREES(90), 0}, 15, 300, 16, false};
        kiln_render_terrain(&canvas, &terrain, &view, &(kiln_sky){SKY, SKY, SKY});
        uint32_t wrong = 0;
        for (int32_t x = 0; x < 64; x++) {
            int32_t tallest = 50;
            for (int32_t z = 1; z <= 300; z++) {
                const uint32_t at =
                    kiln_terrain_index(&terrain, 512 + ((63 - 2 * x) * z + 32768) / 64, z);
                const double row = (eye - terrain.heights[at]) * 16.0 / z + 15;
                for (; tallest > 0 && row < tallest; tallest--) {
                    wrong += pixel(&canvas, (uint32_t)x, (uint32_t)tallest - 1) !=
                             (terrain.colours[at] != 0 ? RED : GREEN);
                }
            }
            wrong += tallest > 0 && !covers(&canvas, (uint32_t)x, SKY, 0, (uint32_t)tallest - 1);
        }
        ck_assert_msg(wrong == 0, "%u pixels differ from height %d", wrong, eye);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_wall_has_the_height_that_its_distance_gives);
    tcase_add_test(tests, each_side_shows_its_tile_the_right_way_round);
    tcase_add_test(tests, light_tints_and_gaps_show_the_sky);
    tcase_add_test(tests, a_closed_room_has_no_seams_from_any_camera);
    tcase_add_test(tests, a_sprite_stands_on_the_floor_behind_nearer_things);
    tcase_add_test(tests, wild_values_stay_on_the_canvas);
    tcase_add_test(tests, a_canvas_checks_its_memory);
    tcase_add_test(tests, a_ridge_has_the_height_that_its_distance_gives);
    tcase_add_test(tests, terrain_is_what_the_projection_gives);
}
