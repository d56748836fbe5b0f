#include "base/kiln_file.h"
#include "kiln_scene.h"
#include "level/file_kind.h"
#include "level/write.h"
#include "support.h"

START_TEST(names_of_one_grid) {
    static const struct {
        const char *a, *b;
        bool same;
    } pairs[] = {
        {"floor", "FLOOR", true},
        {"Wall", "wallS", true},
        {"", "", true},
        {"floor", "floors", false},
        {"wall", "wallss", false},
        {"wal", "wals", false},
        {"ball", "balls", false},
        {"walls", "wallss", false},
        {"wall", "wallz", false},
        {"a[", "a{", false},
        {"a@", "a`", false},
        {"", "s", false},
        {"\xC3\x89", "\xC3\xA9", false},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        ck_assert_msg(kiln_same_grid_name(pairs[i].a, pairs[i].b) == pairs[i].same &&
                          kiln_same_grid_name(pairs[i].b, pairs[i].a) == pairs[i].same,
                      "'%s' and '%s'", pairs[i].a, pairs[i].b);
    }
}

static void add_grid(level_t *level, const char *name, uint16_t tile) {
    level_layer_t *layer = level_add_layer(test_job(), level, name, KILN_LAYER_TILES, NOWHERE);
    level_add_cells(test_job(), level, layer, 1, 1);
    layer->tile_width = layer->tile_height = 8;
    layer->cells[0] = tile;
}

START_TEST(the_game_the_scene_and_the_compiler_find_one_grid) {
    level_t model = {.place = IN_FILE("level")};
    level_add_layer(test_job(), &model, "walls", KILN_LAYER_ENTITIES, NOWHERE);
    level_add_layer(test_job(), &model, "floor", KILN_LAYER_TILES, NOWHERE);
    add_grid(&model, "Floor", 3);
    add_grid(&model, "wall", 4);
    add_grid(&model, "walls", 5);
    bytes_t file;
    kiln_level level;
    kiln_scene scene;
    ck_assert(level_write_kiln(test_job(), &model, TARGET_PC, &file));
    ck_assert_int_eq(kiln_file_to_host(&test_job()->arena, file, &file), KILN_OK);
    ck_assert_int_eq(kiln_level_open(&level, file.data, file.size), KILN_OK);
    ck_assert_int_eq(kiln_scene_from_level(&scene, &level), KILN_OK);

    ck_assert_uint_eq(kiln_cell(&level, kiln_grid_named(&level, "floor"), 0, 0), 3);
    ck_assert_uint_eq(kiln_cell(&level, kiln_grid_named(&level, "walls"), 0, 0), 4);
    ck_assert_uint_eq(kiln_scene_cell(&scene, KILN_PLANE_FLOOR, 0, 0), 3);
    ck_assert_uint_eq(kiln_scene_cell(&scene, KILN_PLANE_WALLS, 0, 0), 4);
    ck_assert_uint_eq(level_grid_named(&model, "floor")->cells[0], 3);
    ck_assert_uint_eq(level_grid_named(&model, "walls")->cells[0], 4);
    ck_assert(kiln_grid_named(&level, "light") == NULL);
    ck_assert(kiln_layer_named(&level, "walls") == &level.layers[0]);
}

START_TEST(files_are_sorted_by_name_and_content) {
    static const struct {
        const char *path, *text;
        level_file_kind_t kind;
    } files[] = {
        {"a.TMX", "", LEVEL_FILE_LEVEL},
        {"a.xml", "<?xml version='1.0'?><!-- > --> <map tilewidth='8'>", LEVEL_FILE_LEVEL},
        {"a.json", "\xEF\xBB\xBF{\"layers\":[{\"a\":\"]\\\"\"}],\"tilewidth\" :8",
         LEVEL_FILE_LEVEL},
        {"a.json", "{\"entities\":[],/* } */\"maps\":[{\"tilesize\":8}]}", LEVEL_FILE_LEVEL},
        {"a.js", "LevelA=/*JSON[*/{\"layer\":[]}/*]JSON*/;", LEVEL_FILE_LEVEL},
        {"a.json", "{\"height\":2,\"layers\":[{\"data\":[1,", LEVEL_FILE_LEVEL},
        {"a.json", "{\"entities\":[{\"type\":\"Ent", LEVEL_FILE_LEVEL},
        {"a.json", "{\"__header__\":{", LEVEL_FILE_LEVEL},
        {"a.world", "\n", LEVEL_FILE_WORLD},
        {"backups/a.ldtk", "{}", LEVEL_FILE_LEVEL},
        {"a.world", "{\"maps\":[{\"fileName\":\"a.tmx\",\"x\":0}]}", LEVEL_FILE_WORLD},
        {"a.world", "{\"patterns\":[{\"regexp\":\"\"}]}", LEVEL_FILE_WORLD},
        {"a.tsx", "<tileset tilewidth='8'/>", LEVEL_FILE_PART},
        {"a.tx", "<template>\n<object/></template>", LEVEL_FILE_PART},
        {"a.json", "{\"object\":{},\"type\":\"template\"}", LEVEL_FILE_PART},
        {"a.json", "{\"margin\":0,\"tileheight\":8,\"tilewidth\":8}", LEVEL_FILE_PART},
        {"a.json", "{\"layerInstances\":[]}", LEVEL_FILE_PART},
        {"a.tiled-session", "{}", LEVEL_FILE_PART},
        {"a/backups/1f_2024-01-02_03-04-05_crash/a.ldtk", "{}", LEVEL_FILE_PART},
        {"a.tmx~", "<map tilewidth='8'/>", LEVEL_FILE_PART},
        {"a.tsx", "export default <map/>", LEVEL_FILE_OTHER},
        {"a.json", "{\"entities\":[{\"hp\":3}],\"about\":{\"jsonVersion\":1}}", LEVEL_FILE_OTHER},
        {"a.json", "{\"object\":\"layers\",\"type\":\"tilewidth\",\"\\", LEVEL_FILE_OTHER},
        {"a.json", "{\"layers\":[]}", LEVEL_FILE_OTHER},
        {"a.world", "<sdf version='1.6'/>", LEVEL_FILE_OTHER},
        {"a.xml", "<mapping tilewidth='8'/>", LEVEL_FILE_OTHER},
        {"a.js", "var level = {};", LEVEL_FILE_OTHER},
        {"a.png", "\x89PNG", LEVEL_FILE_OTHER},
        {"", "", LEVEL_FILE_OTHER},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const bytes_t file = {(const uint8_t *)files[i].text, strlen(files[i].text)};
        ck_assert_msg(level_file_kind(files[i].path, file) == files[i].kind, "%s: %s",
                      files[i].path, files[i].text);
    }
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, names_of_one_grid);
    tcase_add_test(tests, the_game_the_scene_and_the_compiler_find_one_grid);
    tcase_add_test(tests, files_are_sorted_by_name_and_content);
}
