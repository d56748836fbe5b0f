/* The default layout, on a file that is put together here from the format's description. */
#include "loader/damage.h"

#define STRINGS "\0floor\0door\0speed\0target\0none\0h\xC3\xA9\0sheet.png"

enum {
    FLOOR = 1,
    DOOR = 7,
    SPEED = 12,
    TARGET = 18,
    NONE = 25,
    ACCENTED = 30,
    SHEET = 34
};

typedef struct level_file {
    kiln_level_record info;
    kiln_layer layers[1];
    kiln_entity entities[2];
    kiln_setting_record settings[7];
    kiln_tileset tilesets[2];
    kiln_tile_info tiles[3];
    kiln_placed placed[1];
    kiln_point points[1];
    uint16_t cells[6];
    uint8_t flips[8];
    char strings[sizeof STRINGS];
} level_file_t;

#define TABLE(name, count)                                                                         \
    { offsetof(level_file_t, name), count }
#define ID(id) ((id) << KILN_TAG_ID_SHIFT)

static level_file_t sample(void) {
    level_file_t file = {
        .info.tables = {TABLE(layers, 1), TABLE(entities, 2), TABLE(settings, 7),
                        TABLE(tilesets, 2), TABLE(tiles, 3), TABLE(placed, 1), TABLE(points, 1),
                        TABLE(cells, 6), TABLE(flips, 6), TABLE(strings, sizeof STRINGS)},
        .layers = {{.name = FLOOR,
                    .width = 3,
                    .height = 2,
                    .cells = {0, 6},
                    .flips = {0, 6},
                    .placed = {0, 1},
                    .tilesets = {0, 2}}},
        .entities = {{.type_name = DOOR, .layer = KILN_NO_INDEX, .settings = {0, 5}},
                     {.points = {0, 1}, .settings = {5, 1}}},
        .settings = {{SPEED, KILN_TYPE_FLOAT | ID(1), 0xBFC00000},
                     {TARGET, KILN_TYPE_ENTITY | KILN_TAG_IN_LIST | ID(2), 1},
                     {TARGET, KILN_TYPE_ENTITY | KILN_TAG_IN_LIST | ID(2), KILN_NO_INDEX},
                     {NONE, KILN_TAG_EMPTY_LIST, 0},
                     {ACCENTED, KILN_TYPE_STRING, SHEET},
                     {SPEED, KILN_TYPE_INT | ID(1), 0xFFFFFFFD},
                     {DOOR, KILN_TYPE_BOOL, 1}},
        .tilesets = {{.first_tile = 1}, {.image = SHEET, .first_tile = 10, .tiles = {0, 3}}},
        .tiles = {{.index = 0}, {.index = 4}, {.index = 290, .settings = {6, 1}}},
        .placed = {{-3, 4, 0x8002FFFE}},
        .points = {{1.5F, -2}},
        .cells = {0, 9, 10, 300, 5, 0xFFFF},
        .flips = {0, KILN_FLIP_X},
        .strings = STRINGS,
    };
    file.info.header = native_header(KILN_KIND_LEVEL, sizeof file);
    return file;
}

START_TEST(layers_and_cells) {
    const level_file_t file = sample();
    kiln_level level;
    ck_assert_int_eq(kiln_level_open(&level, &file, sizeof file), KILN_OK);
    const kiln_layer *layer = kiln_layer_named(&level, "floor");
    ck_assert(layer == &file.layers[0] && kiln_layer_cells(&level, layer) == file.cells);
    ck_assert(kiln_layer_named(&level, "floo") == NULL);
    ck_assert(kiln_layer_named(&level, "floors") == NULL);
    ck_assert_int_eq(kiln_cell(&level, layer, 0, 1), 300);
    ck_assert_int_eq(kiln_cell(&level, layer, 2, 1), 0xFFFF);
    ck_assert_int_eq(kiln_cell(&level, layer, 3, 0) + kiln_cell(&level, layer, -1, 1), 0);
    ck_assert_int_eq(kiln_layer_flips(&level, layer)[1], KILN_FLIP_X);
    const kiln_placed *placed = kiln_layer_placed(&level, layer);
    ck_assert_int_eq(kiln_placed_tile(placed), 0xFFFE);
    ck_assert_int_eq(kiln_placed_flips(placed), KILN_FLIP_Y);
    ck_assert_int_eq(kiln_placed_alpha(placed), 0x80);
}
END_TEST

START_TEST(a_missing_layer_is_an_empty_one) {
    const level_file_t file = sample();
    for (size_t cut = 0; cut < 2; cut++) { /* the second open fails */
        kiln_level level;
        ck_assert((kiln_level_open(&level, &file, sizeof file - cut) == KILN_OK) == (cut == 0));
        const kiln_layer *layer = kiln_layer_named(&level, "absent");
        ck_assert_int_eq(kiln_cell(&level, layer, 0, 0), 0);
        ck_assert(kiln_layer_cells(&level, layer) == NULL);
        ck_assert(kiln_layer_flips(&level, layer) == NULL);
        ck_assert(kiln_layer_placed(&level, layer) == NULL);
        ck_assert(kiln_layer_tile(&level, layer, 9).tileset == NULL);
    }
}
END_TEST

START_TEST(a_tile_number_leads_to_its_tileset) {
    const level_file_t file = sample();
    kiln_level level;
    ck_assert_int_eq(kiln_level_open(&level, &file, sizeof file), KILN_OK);
    ck_assert(kiln_layer_tile(&level, level.layers, 0).tileset == NULL);
    kiln_tile_source source = kiln_layer_tile(&level, level.layers, 9);
    ck_assert(source.tileset == &file.tilesets[0] && source.index == 8);
    source = kiln_layer_tile(&level, level.layers, 11);
    ck_assert(source.index == 1 && source.settings.count == 0);
    source = kiln_layer_tile(&level, level.layers, 300);
    ck_assert(source.tileset == &file.tilesets[1] && source.index == 290);
    ck_assert(kiln_bool(kiln_setting(&level, source.settings, "door"), false));
}
END_TEST

START_TEST(settings_lists_and_defaults) {
    const level_file_t file = sample();
    kiln_level level;
    ck_assert_int_eq(kiln_level_open(&level, &file, sizeof file), KILN_OK);
    const kiln_range door = level.entities[0].settings;
    const kiln_range other = level.entities[1].settings;
    ck_assert(kiln_float(kiln_setting(&level, door, "speed"), 0) == -1.5F);
    ck_assert_int_eq(kiln_int(kiln_setting(&level, door, "speed"), 7), 7);
    ck_assert_int_eq(kiln_int(kiln_setting_by_id(&level, other, 1, 0), 7), -3);
    ck_assert(kiln_float(kiln_setting(&level, other, "speed"), 0) == -3);
    ck_assert_str_eq(kiln_string(kiln_setting(&level, door, "h\xC3\xA9"), ""), "sheet.png");
    ck_assert_str_eq(kiln_string(kiln_setting(&level, other, "h\xC3\xA9"), "absent"), "absent");
    ck_assert_int_eq(kiln_colour(kiln_setting(&level, door, "speed"), 5), 5);

    ck_assert_int_eq(kiln_setting(&level, door, "target").count, 2);
    ck_assert_int_eq(kiln_reference(kiln_setting(&level, door, "target")), 1);
    ck_assert(kiln_reference(kiln_setting_by_id(&level, door, 2, 1)) == KILN_NO_INDEX);
    ck_assert_int_eq(kiln_setting_item(&level, door, "target", 2).type, KILN_TYPE_NONE);
    ck_assert_int_eq(kiln_setting(&level, door, "none").count, 0);
    ck_assert_int_eq(kiln_setting_by_id(&level, door, 0, 0).count, 0);
    ck_assert(kiln_entity_points(&level, &level.entities[1])->y == -2);
}
END_TEST

START_TEST(each_fault_of_the_header_has_its_status) {
    const level_file_t file = sample();
    const uint32_t other_order = 3U - kiln_native_order();
    ck_assert_int_eq(status_with(walk_level, file, info.header.magic[3], 'n'), KILN_NOT_KILN);
    ck_assert_int_eq(status_with(walk_level, file, info.header.byte_order, other_order),
                     KILN_WRONG_BYTE_ORDER);
    ck_assert_int_eq(status_with(walk_level, file, info.header.version, 2), KILN_WRONG_VERSION);
    ck_assert_int_eq(status_with(walk_level, file, info.header.size, 127), KILN_CORRUPT);
    ck_assert_int_eq(walk_copy(walk_texture, &file, sizeof file), KILN_WRONG_KIND);
    ck_assert_int_eq(walk_level((const uint8_t *)&file + 2, 100), KILN_MISALIGNED);
    ck_assert_int_eq(walk_level(NULL, 1000), KILN_TRUNCATED);
    ck_assert_str_eq(kiln_status_text(KILN_OK), "ok");
    ck_assert_str_eq(kiln_status_text(KILN_WRONG_BYTE_ORDER), "wrong byte order");
    ck_assert_str_eq(kiln_status_text(KILN_UNSUPPORTED), "unsupported");
    ck_assert_str_eq(kiln_status_text((kiln_status)15), "");
}
END_TEST

START_TEST(impossible_contents_are_corrupt) {
    const level_file_t file = sample();
    const kiln_status statuses[] = {
        status_with(walk_level, file, info.tables[KILN_TABLE_CELLS].offset, 2),
        status_with(walk_level, file, info.tables[KILN_TABLE_CELLS].count, 0x80000000),
        status_with(walk_level, file, info.name, sizeof STRINGS),
        status_with(walk_level, file, strings[sizeof STRINGS - 1], 'x'),
        status_with(walk_level, file, layers[0].width, 0x80000003),
        status_with(walk_level, file, layers[0].flips.count, 5),
        status_with(walk_level, file, entities[1].layer, 1),
        status_with(walk_level, file, entities[1].settings.first, 0xFFFFFFFF),
        status_with(walk_level, file, settings[1].value, 2),
        status_with(walk_level, file, settings[4].value, sizeof STRINGS),
        status_with(walk_level, file, tiles[2].settings.count, 2),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++) {
        ck_assert_int_eq(statuses[i], KILN_CORRUPT);
    }
    ck_assert_int_eq(status_with(walk_level, file, settings[0].tag, 7), KILN_UNSUPPORTED);
    try_all_damage(walk_level, &file, sizeof file);
}
END_TEST

START_TEST(the_crc_is_zlibs) {
    struct {
        kiln_header header;
        uint8_t more[4];
    } file = {native_header(KILN_KIND_PACK, 25), {'9'}};
    memcpy(&file.header.halves_offset, "1234", 4);
    memcpy(&file.header.bytes_offset, "5678", 4);
    file.header.crc32 = 0xCBF43926; /* the standard check value, of "123456789" */
    ck_assert_int_eq(kiln_verify(&file, sizeof file), KILN_OK);
    ck_assert_int_eq(kiln_verify(&file, 24), KILN_TRUNCATED);
    ck_assert_int_eq(status_with(kiln_verify, file, more[0], '8'), KILN_BAD_CRC);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, layers_and_cells);
    tcase_add_test(tests, a_missing_layer_is_an_empty_one);
    tcase_add_test(tests, a_tile_number_leads_to_its_tileset);
    tcase_add_test(tests, settings_lists_and_defaults);
    tcase_add_test(tests, each_fault_of_the_header_has_its_status);
    tcase_add_test(tests, impossible_contents_are_corrupt);
    tcase_add_test(tests, the_crc_is_zlibs);
}
