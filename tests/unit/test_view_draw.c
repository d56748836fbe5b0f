#include "view_support.h"

static kiln_draw_list new_list(uint32_t batches) {
    const size_t size = kiln_draw_bytes(batches);
    kiln_draw_list list;
    ck_assert_int_eq(kiln_draw_init(&list, test_memory(size), size), KILN_OK);
    ck_assert_uint_eq(list.capacity, batches);
    return list;
}

START_TEST(a_key_has_its_fields_from_the_top_bit_down) {
    /* 1 000000011 0000000101 1111111110 01000000 00100000 00000000001001 1111 */
    const kiln_call call = {true, 3, 5, 1022, 64, 32, 9, 16};
    kiln_key key = 0;
    ck_assert(kiln_key_pack(&call, &key));
    ck_assert_uint_eq(key, 0x80C05FF90080009FULL);
    const kiln_call back = kiln_key_unpack(key);
    ck_assert(back.translucent && back.texture == 3 && back.x == 5 && back.y == 1022);
    ck_assert(back.width == 64 && back.height == 32 && back.batch == 9 && back.length == 16);

    ck_assert(kiln_key_pack(&(kiln_call){true, 511, 1023, 1023, 255, 255, 16383, 16}, &key));
    ck_assert_uint_eq(key, UINT64_MAX);
    const kiln_call unfit[] = {{.length = 0},
                               {.length = 17},
                               {0, 512, .length = 1},
                               {.x = 1024, .length = 1},
                               {.y = 1024, .length = 1},
                               {.width = 256, .length = 1},
                               {.height = 256, .length = 1},
                               {.batch = 16384, .length = 1}};
    for (size_t i = 0; i < COUNT_OF(unfit); i++) {
        ck_assert(!kiln_key_pack(&unfit[i], &key));
    }
}
END_TEST

/* From one end of a corridor 18 cells long: 18 floors, 18 ceilings, and 17 sides on either hand
 * (those beside the camera are out of view) with one more at the far end. */
START_TEST(a_corridor_costs_what_is_counted_by_hand) {
    kiln_scene scene = room_scene(20, 3);
    static const uint8_t translucent[] = {1, 0, 0};
    const kiln_sheet sheet = {.tile_count = 3,
                              .tile_width = 64,
                              .tile_height = 64,
                              .upload_bytes = 2080,
                              .translucent = translucent};
    scene.sheets = &sheet;
    scene.sheet_count = 1;
    kiln_visibility visibility = new_visibility(&scene);
    const kiln_camera camera = {.x = CELLS(1.75), .y = CELLS(1.5), .fov = KILN_DEGREES(45)};
    kiln_look(&visibility, &scene, &camera);

    kiln_draw_list list = new_list(7);
    ck_assert_int_eq(kiln_draw_scene(&list, &scene, &visibility, &camera), KILN_OK);
    kiln_draw_sort(&list);
    const kiln_cost cost = kiln_draw_cost(&list, &scene);
    ck_assert_uint_eq(cost.quads, 71);
    ck_assert_uint_eq(cost.draw_calls, 7);
    ck_assert_uint_eq(cost.uploads, 3);
    ck_assert_uint_eq(cost.upload_bytes, 3 * 2080);

    const uint32_t tiles[] = {2, 2, 3, 3, 3, 1, 1};
    const uint32_t lengths[] = {16, 2, 16, 16, 3, 16, 2};
    for (uint32_t i = 0; i < list.count; i++) {
        const kiln_call call = kiln_key_unpack(list.keys[i]);
        ck_assert(call.x == 0 && call.y == tiles[i] - 1 && call.length == lengths[i]);
        ck_assert(call.translucent == (tiles[i] == 1));
        for (uint32_t q = 0; q < call.length; q++) {
            ck_assert_uint_eq(list.batches[call.batch].quads[q].tile, tiles[i]);
        }
    }

    list = new_list(6);
    ck_assert_int_eq(kiln_draw_scene(&list, &scene, &visibility, &camera), KILN_NO_ROOM);
    scene.sheet_count = 0;
    ck_assert_int_eq(kiln_draw_scene(&list, &scene, &visibility, &camera), KILN_CORRUPT);
}
END_TEST

START_TEST(sorted_keys_upload_each_tile_once) {
    enum {
        TILES = 100
    };
    const kiln_sheet sheets[] = {{.tile_count = TILES, .columns = 7}, {.tile_count = TILES}};
    const kiln_scene scene = {.sheets = sheets, .sheet_count = 2};
    kiln_draw_list list = new_list(2000);
    uint32_t counts[2 * TILES] = {0};
    uint32_t state = 3;
    for (uint32_t i = 0; i < 9000; i++) {
        const kiln_quad quad = {.tile = (uint16_t)(test_random(&state) % (2 * TILES))};
        counts[quad.tile]++;
        ck_assert(!kiln_draw_add(&list, &scene, quad.tile / TILES, quad.tile % TILES, &quad));
    }
    uint32_t batches = 0;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        batches += (counts[i] + 15) / 16;
    }
    ck_assert_uint_gt(kiln_draw_cost(&list, &scene).uploads, 2 * TILES);
    kiln_draw_sort(&list);
    const kiln_cost cost = kiln_draw_cost(&list, &scene);
    ck_assert(cost.uploads == 2 * TILES && cost.draw_calls == batches && cost.quads == 9000);
    for (uint32_t i = 0; i < list.count; i++) {
        const kiln_call call = kiln_key_unpack(list.keys[i]);
        const uint32_t tile = call.texture == 0 ? call.y * 7 + call.x : TILES + call.y;
        ck_assert_uint_eq(list.batches[call.batch].quads[call.length - 1].tile, tile);
    }
    ck_assert_int_eq(kiln_draw_add(&list, &scene, 2, 0, &(kiln_quad){0}), KILN_UNSUPPORTED);
    ck_assert_int_eq(kiln_draw_add(&list, &scene, 1, TILES, &(kiln_quad){0}), KILN_UNSUPPORTED);
}
END_TEST

START_TEST(a_list_checks_its_memory) {
    uint8_t *memory = test_memory(1024);
    kiln_draw_list list;
    ck_assert_int_eq(kiln_draw_init(&list, memory, kiln_draw_bytes(1) - 1), KILN_NO_ROOM);
    ck_assert_int_eq(kiln_draw_init(&list, memory + 4, 512), KILN_MISALIGNED);
}
END_TEST

START_TEST(a_side_needs_a_floor_before_it_and_takes_its_light) {
    kiln_scene scene = room_scene(3, 3);
    set_cell(&scene, KILN_PLANE_LIGHT, 1, 1, 0xFC01); /* red 31, green 16 */
    kiln_quad quad;
    ck_assert(!kiln_scene_quad(&scene, 0, 1, KILN_FACE_NORTH, &quad));
    ck_assert(!kiln_scene_quad(&scene, 0, 1, KILN_FACE_WEST, &quad));
    ck_assert(kiln_scene_quad(&scene, 0, 1, KILN_FACE_EAST, &quad));
    ck_assert_uint_eq(quad.light, 0xFF8400FF);
    ck_assert_uint_eq(kiln_scene_light(&scene, -1, 0), 0xFFFFFFFF);

    kiln_corner corners[4];
    quad.flips = KILN_FLIP_X;
    kiln_quad_corners(&quad, corners);
    ck_assert(corners[0].x == CELLS(1) && corners[0].y == CELLS(2) && corners[0].z == CELLS(0.5));
    ck_assert(corners[2].x == CELLS(1) && corners[2].y == CELLS(1) && corners[2].z == CELLS(-0.5));
    ck_assert(corners[0].u == 1 && corners[0].v == 0 && corners[1].u == 1 && corners[1].v == 1);

    const uint32_t colours[] = {0x111111FF, 0x123456FF};
    scene.light_colours = colours;
    scene.light_colour_count = 2;
    ck_assert_uint_eq(kiln_scene_light(&scene, 1, 1), 0xFFFFFFFF);
    set_cell(&scene, KILN_PLANE_LIGHT, 1, 1, 2);
    ck_assert_uint_eq(kiln_scene_light(&scene, 1, 1), 0x123456FF);

    ck_assert(kiln_scene_walkable(&scene, 1, 1) && !kiln_scene_walkable(&scene, 0, 1));
    set_cell(&scene, KILN_PLANE_COLLISION, 1, 1, 1);
    ck_assert(!kiln_scene_walkable(&scene, 1, 1));
}
END_TEST

START_TEST(layers_of_any_size_share_one_grid) {
    static const uint16_t cells[] = {1, 2, 3, 4, 5, 6};
    static const uint8_t flips[] = {0, KILN_FLIP_Y};
    kiln_layer layers[] = {{.name = 1}, /* a group of the same name */
                           {.name = 1,
                            .width = 2,
                            .height = 2,
                            .tile_width = 16,
                            .tile_height = 8,
                            .x = -32,
                            .y = 8,
                            .cells = {0, 4}},
                           {.name = 7,
                            .width = 1,
                            .height = 2,
                            .tile_width = 16,
                            .tile_height = 8,
                            .x = 16,
                            .cells = {4, 2},
                            .flips = {0, 2}}};
    kiln_level level = {.layers = layers, .layer_count = 3};
    level.tables[KILN_TABLE_CELLS] = cells;
    level.tables[KILN_TABLE_FLIPS] = flips;
    level.tables[KILN_TABLE_STRINGS] = "\0floor\0walls";

    kiln_scene scene;
    ck_assert_int_eq(kiln_scene_from_level(&scene, &level), KILN_OK);
    ck_assert(scene.width == 4 && scene.height == 3 && scene.left == -32 && scene.top == 0);
    ck_assert_uint_eq(kiln_scene_cell(&scene, KILN_PLANE_FLOOR, 1, 2), 4);
    ck_assert_uint_eq(kiln_scene_cell(&scene, KILN_PLANE_FLOOR, 1, 0), 0);
    ck_assert_uint_eq(kiln_scene_cell(&scene, KILN_PLANE_WALLS, 3, 1), 6);
    ck_assert_uint_eq(kiln_scene_flips(&scene, KILN_PLANE_WALLS, 3, 1), KILN_FLIP_Y);
    ck_assert(kiln_scene_x(&scene, -8) == CELLS(1.5) && kiln_scene_y(&scene, 2) == CELLS(0.25));
    ck_assert_int_eq(kiln_scene_x(&scene, INT32_MAX), INT32_MAX);

    const float off_grid[] = {17, 16.5F, 16 * 16384, 1e30F};
    for (size_t i = 0; i < COUNT_OF(off_grid); i++) {
        layers[2].x = off_grid[i];
        ck_assert_int_eq(kiln_scene_from_level(&scene, &level), KILN_UNSUPPORTED);
    }
    level.layer_count = 1;
    ck_assert_int_eq(kiln_scene_from_level(&scene, &level), KILN_WRONG_KIND);
    ck_assert_int_eq(kiln_scene_from_classic(&scene, &(kiln_classic){0}, 0), KILN_UNSUPPORTED);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_key_has_its_fields_from_the_top_bit_down);
    tcase_add_test(tests, a_corridor_costs_what_is_counted_by_hand);
    tcase_add_test(tests, sorted_keys_upload_each_tile_once);
    tcase_add_test(tests, a_list_checks_its_memory);
    tcase_add_test(tests, a_side_needs_a_floor_before_it_and_takes_its_light);
    tcase_add_test(tests, layers_of_any_size_share_one_grid);
}
