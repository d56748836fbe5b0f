/* A tile's shapes and frames, from attributes that are named as docs/levels.md lists them. */
#include "kiln_tile.h"
#include "loader/damage.h"

static kiln_setting_record records[32];
static char strings[512];
static uint32_t record_count, text_size;

static kiln_text add_text(const char *text) {
    const kiln_text start = text_size;
    text_size += (uint32_t)strlen(text) + 1;
    memcpy(strings + start, text, text_size - start);
    return start;
}

static void add(const char *name, uint32_t type, uint32_t value) {
    records[record_count++] = (kiln_setting_record){add_text(name), type, value};
}

static kiln_tile_source sample(kiln_level *level) {
    const uint32_t item = KILN_TYPE_INT | KILN_TAG_IN_LIST;
    record_count = text_size = 0;
    add("shapes.10.bounce", KILN_TYPE_INT, 9);
    add("shapes.1.bounce", KILN_TYPE_INT, 4);
    add("animation.tile", item, 7);
    add("animation.tile", item, 5);
    add("animation.duration", item, 100);
    add("animation.duration", item, 250);
    add("shape_count", KILN_TYPE_INT, 2);
    add("shapes.0.x", KILN_TYPE_FLOAT, 0xBFC00000);
    add("shapes.0.width", KILN_TYPE_INT, 6);
    add("shapes.0.height", KILN_TYPE_INT, 3);
    add("shapes.0.class", KILN_TYPE_STRING, add_text("Ice"));
    add("shapes.1.y", KILN_TYPE_INT, 2);
    add("shapes.1.name", KILN_TYPE_STRING, add_text("slope"));
    add("shapes.1.shape", KILN_TYPE_STRING, add_text("polyline"));
    add("shapes.1.rotation", KILN_TYPE_INT, 90);
    add("shapes.1.points.x", item, 0);
    add("shapes.1.points.x", item, 8);
    add("shapes.1.points.y", item, 1);
    add("shapes.1.points.y", item, 16);
    memset(level, 0, sizeof *level);
    level->tables[KILN_TABLE_SETTINGS] = records;
    level->tables[KILN_TABLE_STRINGS] = strings;
    return (kiln_tile_source){.settings = {0, 2}, .attributes = {2, record_count - 2}};
}

START_TEST(shapes) {
    kiln_level level;
    const kiln_tile_source tile = sample(&level);
    ck_assert_uint_eq(kiln_tile_shape_count(&level, tile), 2);
    const kiln_shape box = kiln_tile_shape(&level, tile, 0);
    ck_assert(box.kind == KILN_SHAPE_RECTANGLE && box.point_count == 0);
    ck_assert(box.x == -1.5F && box.y == 0 && box.width == 6 && box.height == 3);
    ck_assert_str_eq(box.class_name, "Ice");
    ck_assert_uint_eq(kiln_shape_setting(&level, &box, "bounce").count, 0);

    const kiln_shape line = kiln_tile_shape(&level, tile, 1);
    ck_assert(line.kind == KILN_SHAPE_POLYLINE && line.point_count == 2);
    ck_assert(line.y == 2 && line.rotation == 90);
    ck_assert_str_eq(line.name, "slope");
    const kiln_point end = kiln_shape_point(&level, &line, 1);
    ck_assert(end.x == 8 && end.y == 16);
    ck_assert_int_eq(kiln_int(kiln_shape_setting(&level, &line, "bounce"), 0), 4);
    ck_assert_uint_eq(kiln_shape_setting(&level, &line, "bounc").count, 0);
    ck_assert(kiln_tile_shape(&level, tile, 2).kind == KILN_SHAPE_NONE);
    ck_assert(kiln_shape_kind_named("polygon") == KILN_SHAPE_POLYGON);
    ck_assert(kiln_shape_kind_named("polylines") == KILN_SHAPE_NONE);
}

START_TEST(frames) {
    kiln_level level;
    const kiln_tile_source tile = sample(&level);
    ck_assert_uint_eq(kiln_tile_frame_count(&level, tile), 2);
    ck_assert_uint_eq(kiln_tile_frame_of(&level, tile, 1).tile, 5);
    ck_assert_uint_eq(kiln_tile_frame_of(&level, tile, 1).duration, 250);
    ck_assert_uint_eq(kiln_tile_frame_of(&level, tile, 2).tile, 0);
    const kiln_tile_source plain = kiln_layer_tile(&level, NULL, 0);
    ck_assert(kiln_tile_frame_count(&level, plain) == 0 &&
              kiln_tile_shape_count(&level, plain) == 0);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, shapes);
    tcase_add_test(tests, frames);
}
