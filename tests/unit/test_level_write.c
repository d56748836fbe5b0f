#include "base/kiln_file.h"
#include "kiln_level.h"
#include "level/classic_order.h"
#include "level/float16.h"
#include "level/import.h"
#include "level/write.h"
#include "support.h"

static uint16_t half_of(double number) {
    uint16_t half = 0;
    ck_assert(float16_from_double(number, &half));
    return half;
}

START_TEST(float16_has_its_known_values) {
    ck_assert_uint_eq(half_of(1), 0x3C00);
    ck_assert_uint_eq(half_of(-2), 0xC000);
    ck_assert_uint_eq(half_of(0.1), 0x2E66);
    ck_assert_uint_eq(half_of(-0.0), 0x8000);
    ck_assert_uint_eq(half_of(0x1p-24), 0x0001);
    ck_assert_uint_eq(half_of(0x1p-14), 0x0400);
    ck_assert_uint_eq(half_of(65519.999), 0x7BFF);
    uint16_t half = 0;
    ck_assert(!float16_from_double(65520, &half));
    ck_assert(!float16_from_double(-1e300, &half));
}

/* The nudge is too small for a float to hold, so rounding twice would fail. */
START_TEST(float16_rounds_every_tie_to_even) {
    for (uint16_t low = 0; low < 0x7BFF; low++) {
        const double middle = (float16_to_double(low) + float16_to_double(low + 1)) / 2;
        uint16_t got[4];
        float16_from_double(float16_to_double(low), &got[0]);
        float16_from_double(middle * (1 - 0x1p-40), &got[1]);
        float16_from_double(middle, &got[2]);
        float16_from_double(middle * (1 + 0x1p-40), &got[3]);
        if (got[0] != low || got[1] != low || got[2] != low + low % 2 || got[3] != low + 1) {
            ck_abort_msg("wrong between 0x%04X and the next", low);
        }
    }
}

static level_t level_with_every_record(void) {
    job_t *job = test_job();
    arena_t *arena = &job->arena;
    level_t level = {.name = "all", .schema_hash = 0x01020304, .place = IN_FILE("all")};
    level_tileset_t *tileset = LIST_PUSH(arena, &level.tilesets);
    *tileset = (level_tileset_t){.image = "a.png", .first_tile = 300, .margin = 1, .spacing = 2};
    level_tile_info_t *tile = LIST_PUSH(arena, &tileset->tiles);
    tile->index = 5;
    level_add_setting(arena, &tile->settings, "solid", level_bool(true), NOWHERE);

    level_layer_t *layer = level_add_layer(job, &level, "floor", KILN_LAYER_TILES, NOWHERE);
    level_add_cells(job, &level, layer, 3, 1);
    layer->cells[2] = 305;
    layer->flips = arena_copy(arena, "\0\0\5", 3);
    layer->tilesets = (kiln_range){0, 1};
    *LIST_PUSH(arena, &layer->placed) = (level_placed_t){-8, 9, 301, KILN_FLIP_Y, 128};

    level_entity_t *entity = level_add_entity(job, &level, "path", NOWHERE);
    entity->x = -1.5;
    *LIST_PUSH(arena, &entity->points) = (level_point_t){3, 4.25};
    level_add_setting(arena, &entity->settings, "tint", level_colour(0x11223344), NOWHERE)->id = 7;
    level_add_item(arena, &entity->settings, "next", level_reference(KILN_NO_INDEX), NOWHERE);
    level_add_item(arena, &entity->settings, "next", level_reference(0), NOWHERE);
    level_add_setting(arena, &entity->settings, "who", level_reference_by_name("door"), NOWHERE);
    level_add_setting(arena, &level.attributes, "depth", level_int(INT32_MIN), NOWHERE);
    return level;
}

START_TEST(the_loader_finds_every_record) {
    const level_t model = level_with_every_record();
    bytes_t file;
    kiln_level level;
    ck_assert(level_write_kiln(test_job(), &model, (target_t)_i, &file));
    ck_assert_uint_eq(file.data[offsetof(kiln_level_record, schema_hash)], _i == TARGET_PC ? 4 : 1);
    ck_assert_int_eq(kiln_file_to_host(&test_job()->arena, file, &file), KILN_OK);
    ck_assert_int_eq(kiln_level_open(&level, file.data, file.size), KILN_OK);
    ck_assert_str_eq(kiln_level_text(&level, level.info->name), "all");
    ck_assert_int_eq(kiln_int(kiln_setting(&level, level.info->attributes, "depth"), 0), INT32_MIN);

    const kiln_layer *layer = kiln_layer_named(&level, "floor");
    ck_assert_uint_eq(kiln_cell(&level, layer, 2, 0), 305);
    ck_assert_mem_eq(kiln_layer_flips(&level, layer), "\0\0\5", 3);
    ck_assert_int_eq(kiln_layer_placed(&level, layer)->x, -8);
    ck_assert_uint_eq(kiln_layer_placed(&level, layer)->packed, 0x8002012D);
    const kiln_tile_source source = kiln_layer_tile(&level, layer, 305);
    ck_assert_str_eq(kiln_level_text(&level, source.tileset->image), "a.png");
    ck_assert(kiln_bool(kiln_setting(&level, source.settings, "solid"), false));

    const kiln_entity *entity = level.entities;
    ck_assert(entity->x == -1.5F && kiln_entity_points(&level, entity)->y == 4.25F);
    ck_assert_uint_eq(kiln_colour(kiln_setting_by_id(&level, entity->settings, 7, 0), 0),
                      0x11223344);
    ck_assert_uint_eq(kiln_reference(kiln_setting_item(&level, entity->settings, "next", 1)), 0);
    ck_assert_str_eq(kiln_string(kiln_setting(&level, entity->settings, "who"), ""), "door");
}

static const schema_t *text_schema(void) {
    static const char text[] = "{\"types\":[{\"name\":\"a\",\"settings\":{\"s\":\"string\"}}]}";
    return schema_parse(test_job(), "e.json", (bytes_t){(const uint8_t *)text, sizeof text - 1});
}

START_TEST(classic_names_what_it_cannot_hold) {
    level_t level = level_with_every_record();
    level.entities.items[0].settings.count = 0;
    bytes_t file;
    ck_assert(!level_write_classic(test_job(), &level, text_schema(), TARGET_N64, &file));
    level.layers.items[0].placed.count = 0;
    ck_assert(!level_write_classic(test_job(), &level, text_schema(), TARGET_N64, &file));
    assert_contains(test_messages(), "stacked or off the grid");
    assert_contains(test_messages(), "flipped tiles");
    assert_contains(test_messages(), "leaves out the points of 'path'");
    assert_contains(test_messages(), "tile data");
}

START_TEST(turning_a_classic_level_spares_strings_and_stays_in_bounds) {
    static const uint8_t big[] = {0x4C, 0x56, 0, 1, 0, 0, 0, 0, 0,   1,   0, 2,
                                  0,    3,    0, 1, 0, 1, 0, 2, 'a', 'b', 0, 0};
    static const uint8_t little[] = {0x56, 0x4C, 1, 0, 0, 0, 0, 0, 1,   0,   2, 0,
                                     3,    0,    1, 0, 1, 0, 2, 0, 'a', 'b', 0, 0};
    const schema_t *schema = text_schema();
    for (size_t size = 1; size <= sizeof big; size++) {
        uint8_t *copy = memcpy(arena_alloc(&test_job()->arena, size, 1), big, size);
        classic_set_byte_order(copy, size, schema, KILN_LITTLE_ENDIAN);
        ck_assert_mem_eq(copy, little, size / 2 * 2);
    }
}

START_TEST(every_truncation_of_a_module_is_refused) {
    const char *text = "LevelA=/*JSON[*/{\"entities\":[{\"type\":\"a\",\"x\":1,\"y\":2}],"
                       "\"layer\":[{\"tilesize\":8,\"data\":[[1,2]]}]}/*]JSON*/";
    for (size_t size = 0; size <= strlen(text); size++) {
        level_list_t levels = {0};
        const bytes_t file = {arena_copy(&test_job()->arena, text, size), size};
        ck_assert_int_eq(level_import(test_job(), "a.js", file, NULL, NULL, &levels),
                         size == strlen(text));
    }
}

START_TEST(limits_come_before_the_memory) {
    job_t *job = test_job();
    level_t level = {0};
    level_layer_t *layer = level_add_layer(job, &level, "vast", KILN_LAYER_TILES, NOWHERE);
    ck_assert(!level_add_cells(job, &level, layer, 8193, 8192));
    ck_assert(!level_add_cells(job, &level, layer, (uint64_t)1 << 32, (uint64_t)1 << 32));
    level.entities.count = LEVEL_MOST_ENTITIES;
    level.layers.count = LEVEL_MOST_LAYERS;
    ck_assert_ptr_null(level_add_entity(job, &level, "a", NOWHERE));
    ck_assert_ptr_null(level_add_layer(job, &level, "a", KILN_LAYER_TILES, NOWHERE));
    assert_contains(test_messages(), "8193x8192 cells, which is past the limit of 67108864");
    assert_contains(test_messages(), "524288 entities");
    assert_contains(test_messages(), "65536 layers");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, float16_has_its_known_values);
    tcase_add_test(tests, float16_rounds_every_tie_to_even);
    tcase_add_loop_test(tests, the_loader_finds_every_record, TARGET_N64, TARGET_PC + 1);
    tcase_add_test(tests, classic_names_what_it_cannot_hold);
    tcase_add_test(tests, turning_a_classic_level_spares_strings_and_stays_in_bounds);
    tcase_add_test(tests, every_truncation_of_a_module_is_refused);
    tcase_add_test(tests, limits_come_before_the_memory);
}
