/* Holding levels to a schema, and the checks that need none. */
#include "level/schema/value.h"
#include "support.h"

static const char game[] = "KILN_ENTITY(door, 16, 32)\n"
                           "KILN_SETTING(name, string) KILN_SETTING(count, int)\n"
                           "KILN_SETTING(speed, float) KILN_SETTING(open, bool)\n"
                           "KILN_SETTING(tint, colour) KILN_SETTING(key, entity)\n"
                           "KILN_SETTING(target, entity[]) KILN_SETTING(stops, int[])\n"
                           "KILN_ENTITY(test_tube)\n"
                           "KILN_SETTING(count, int = 3) KILN_SETTING(stops, int[] = {1, 2})\n"
                           "KILN_ENTITY(zone) KILN_SETTING(size.x, int) KILN_SETTING(path, any)";

static bytes_t bytes_of(const char *text) {
    return (bytes_t){(const uint8_t *)text, strlen(text)};
}

static const schema_t *schema(void) {
    return schema_parse(test_job(), "game.c", bytes_of(game));
}

/* `settings` is the members of a JSON object, with single quotes for double. */
static level_entity_t *add(level_t *level, const char *type, const char *settings) {
    job_t *job = test_job();
    buffer_t text = {.arena = &job->arena};
    buffer_format(&text, "{%s}", settings);
    for (size_t i = 0; i < text.size; i++) {
        text.data[i] = text.data[i] == '\'' ? '"' : text.data[i];
    }
    level_entity_t *entity = level_add_entity(job, level, type, IN_FILE("a.json"));
    JSON_EACH(member, json_parse(job, "a.json", buffer_bytes(&text))) {
        level_add_json(job, &entity->settings, json_key(member), member);
    }
    return entity;
}

static const char *value_text(arena_t *arena, level_value_t value) {
    switch (value.type) {
    case KILN_TYPE_INT:
        return text_format(arena, "%.0f", value.as.number);
    case KILN_TYPE_FLOAT:
        return text_format(arena, "%gf", value.as.number);
    case KILN_TYPE_BOOL:
        return value.as.truth ? "true" : "false";
    case KILN_TYPE_STRING:
        return text_format(arena, "'%s'", value.as.text);
    case KILN_TYPE_COLOUR:
        return text_format(arena, "#%08x", value.as.colour);
    case KILN_TYPE_ENTITY:
        return text_format(arena, "@%d", (int32_t)value.as.entity.index);
    default:
        return "null";
    }
}

/* "ID:name=value" for each, with [] after an item of a list. */
static const char *settings_of(const level_t *level, size_t index) {
    buffer_t text = {.arena = &test_job()->arena};
    const level_settings_t *settings = &level->entities.items[index].settings;
    for (size_t i = 0; i < settings->count; i++) {
        const level_setting_t *setting = &settings->items[i];
        buffer_format(&text, "%s%u:%s%s=%s", i != 0 ? " " : "", setting->id, setting->name,
                      setting->flags != 0 ? "[]" : "", value_text(text.arena, setting->value));
    }
    return buffer_text(&text);
}

static const char *const conversions[][3] = {
    {"door", "'count': '-7', 'speed': 2, 'name': 12", "2:count=-7 3:speed=2f 1:name='12'"},
    {"door", "'count': '0x10', 'speed': '.5', 'name': 0.1", "2:count=16 3:speed=0.5f 1:name='0.1'"},
    {"door", "'open': 'true'", "4:open=true"},
    {"door", "'open': 'False'", "4:open=false"},
    {"door", "'open': 1", "4:open=true"},
    {"door", "'open': false", "4:open=false"},
    {"door", "'tint': '0x041928'", "5:tint=#041928ff"},
    {"door", "'tint': '#A0b1C2'", "5:tint=#a0b1c2ff"},
    {"door", "'tint': '#11223344'", "5:tint=#11223344"},
    {"door", "'tint': 0", "5:tint=#000000ff"},
    {"door", "'key': 'b'", "6:key=@2"},
    {"door", "'key': ''", "6:key=@-1"},
    {"door", "'key': {'1': 5}", "6:key=@1"},
    {"door", "'target': {'3': 'b', '1': 5}", "7:target[]=@2 7:target[]=@1"},
    {"door", "'target': 'b'", "7:target[]=@2"},
    {"door", "'stops.1': 4, 'count': 1, 'stops.2': 5", "8:stops[]=4 8:stops[]=5 2:count=1"},
    {"door", "'stops': [4, '5'], 'count': null", "8:stops[]=4 8:stops[]=5 2:count=null"},
    {"door", "'size': {'x': 3}", "0:size.x=3"},
    {"EntityTestTube", "", "2:count=3 8:stops[]=1 8:stops[]=2"},
    {"test_tube", "'stops': [], 'count': null", "8:stops[]=null 2:count=3"},
    {"test_tube", "'count': 0, 'stops': [9]", "2:count=0 8:stops[]=9"},
    {"zone", "'path': [{'x': '1'}, {'x': 2}]", "0:path.0.x='1' 0:path.1.x=2"},
    {"zone", "'path': 'true'", "10:path='true'"},
    {"", "'any': 'true'", "0:any='true'"},
};

START_TEST(settings_take_their_declared_types) {
    level_t level = {0};
    add(&level, conversions[_i][0], conversions[_i][1]);
    add(&level, "door", "'name': 5");
    add(&level, "zone", "'name': 'b'");
    ck_assert(schema_apply(test_job(), schema(), &level, false));
    ck_assert_str_eq(test_messages(), "");
    ck_assert_str_eq(settings_of(&level, 0), conversions[_i][2]);
}
END_TEST

static const char *const mistakes[][3] = {
    {"dor", "", "unknown entity type 'dor' at 0,0; did you mean 'door'?"},
    {"EntityTestTub", "", "did you mean 'test_tube'?"},
    {"EntityBat", "", "declare it"},
    {"door", "'count': 1.5", "a.json:1:2: 'count' of 'door' is the number 1.5, but must be an int"},
    {"door", "'count': 3000000000", "of 32 bits) (see game.c:2)"},
    {"door", "'count': true", "is true, but"},
    {"door", "'count': [1, 2]", "is a list, but"},
    {"door", "'count': {'x': 1}", "given as 'count.x'"},
    {"door", "'speed': 'fast'", "is the text 'fast', but must be a float"},
    {"door", "'speed': 1e39", "up to 3.4e38"},
    {"door", "'open': 2", "must be a bool"},
    {"door", "'open': 'yes'", "must be a bool"},
    {"door", "'tint': '#12345'", "must be a colour"},
    {"door", "'tint': 'red'", "must be a colour"},
    {"door", "'name': true", "must be a string"},
    {"door", "'key': {'1': 'a', '2': 'b'}", "given as 'key.1'"},
    {"door", "'stops': [{'x': 1}]", "must be a list, each item an int"},
};

START_TEST(mistakes_are_errors) {
    level_t level = {0};
    add(&level, mistakes[_i][0], mistakes[_i][1]);
    ck_assert(!schema_apply(test_job(), schema(), &level, false));
    ck_assert_uint_eq(test_job()->diagnostics.count, 1);
    assert_contains(test_messages(), mistakes[_i][2]);
}
END_TEST

START_TEST(entities_get_ids_and_sizes) {
    level_t level = {0};
    add(&level, "door", "")->width = 5;
    add(&level, "zone", "")->width = 40;
    add(&level, NULL, "");
    ck_assert(schema_apply(test_job(), schema(), &level, false));
    const level_entity_t *entities = level.entities.items;
    ck_assert(entities[0].type == 1 && entities[1].type == 3 && entities[2].type == 0);
    ck_assert(entities[0].width == 5 && entities[0].height == 32);
    ck_assert_str_eq(settings_of(&level, 1), "9:size.x=40");
    ck_assert_uint_eq(level.schema_hash, schema()->hash);
}
END_TEST

START_TEST(unread_settings_are_kept_with_a_warning) {
    level_t level = {0};
    add(&level, "door", "'sped': [1, 2], 'open': 1, 'open.when': 2, 'key': 'nobody'");
    ck_assert(schema_apply(test_job(), schema(), &level, false));
    ck_assert_str_eq(settings_of(&level, 0),
                     "0:sped[]=1 0:sped[]=2 4:open=true 0:open.when=2 6:key=@-1");
    ck_assert_uint_eq(test_job()->diagnostics.count, 3);
    assert_contains(test_messages(), "'sped' of 'door'; did you mean 'speed'? [-Wunread-setting]");
    assert_contains(test_messages(), "'key' names 'nobody', but no entity has that name");
}
END_TEST

START_TEST(classic_says_what_it_leaves_out) {
    level_t level = {0};
    add(&level, "door", "'key': 'used', 'size': {'y': 4}");
    add(&level, "zone", "'name': 'used'");
    add(&level, "", "'name': 'unused', 'any': 1");
    ck_assert(schema_apply(test_job(), schema(), &level, true));
    ck_assert_uint_eq(test_job()->diagnostics.count, 3);
    assert_contains(test_messages(), "'size.y' of 'door', so the classic layout leaves it out");
    assert_contains(test_messages(), "'any' of an object with no declared class");
    assert_contains(test_messages(), "a.json:1:2: nothing reads this entity's 'name'");
}
END_TEST

START_TEST(without_a_schema_names_are_checked_and_nothing_changes) {
    level_t level = {0};
    add(&level, "a", "'target': {'1': 'dooor', '2': 7, 'x': 'free'}, 'on': 'true'");
    add(&level, "a", "'name': 'door'");
    add(&level, "a", "'name': 7");
    add(&level, "a", "'name': 'door'")->x = 8;
    ck_assert(schema_apply(test_job(), NULL, &level, false));
    ck_assert_str_eq(settings_of(&level, 0),
                     "0:target.1='dooor' 0:target.2=7 0:target.x='free' 0:on='true'");
    ck_assert_uint_eq(test_job()->diagnostics.count, 2);
    assert_contains(test_messages(), "did you mean 'door'? [-Wmissing-target]");
    assert_contains(test_messages(), "the entity at 8,0 is named 'door' like the one at 0,0");
}
END_TEST

START_TEST(objects_in_layers_may_share_a_name_until_it_is_a_target) {
    level_t level = {0};
    add(&level, "door", "'name': 'coin'")->layer = 0;
    level_entity_t *second = add(&level, "door", "'name': 'coin'");
    second->layer = 0;
    level_add_setting(&test_job()->arena, &second->settings, "key", level_reference(0), NOWHERE);
    ck_assert(schema_apply(test_job(), schema(), &level, false));
    ck_assert_str_eq(test_messages(), "");
    ck_assert_str_eq(settings_of(&level, 1), "1:name='coin' 6:key=@0");

    add(&level, "door", "'key': 'coin'")->layer = 0;
    ck_assert(schema_apply(test_job(), schema(), &level, false));
    assert_contains(test_messages(), "[-Wrepeated-name]");
}
END_TEST

START_TEST(tiles_past_their_sheet_are_counted) {
    job_t *job = test_job();
    level_t level = {0};
    const level_tileset_t tilesets[] = {{.image = "a.png", .first_tile = 1, .tile_count = 4},
                                        {.image = "b.png", .first_tile = 10},
                                        {.image = "c.png", .first_tile = 20, .tile_count = 2}};
    for (size_t i = 0; i < COUNT_OF(tilesets); i++) {
        *LIST_PUSH(&job->arena, &level.tilesets) = tilesets[i];
    }
    level_layer_t *layer = level_add_layer(job, &level, "floor", KILN_LAYER_TILES, NOWHERE);
    const uint16_t cells[] = {0, 4, 15, 21, 22, 5};
    ck_assert(level_add_cells(job, &level, layer, 3, 2));
    memcpy(layer->cells, cells, sizeof cells);
    layer->tilesets = (kiln_range){0, 3};
    LIST_PUSH(&job->arena, &layer->placed)->tile = 9;
    ck_assert(schema_apply(job, NULL, &level, false));
    ck_assert_uint_eq(job->diagnostics.count, 1);
    assert_contains(test_messages(),
                    "tile 22 in cell 1,1 (and 2 more like it), but 'c.png' ends with tile 21");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, settings_take_their_declared_types, 0, COUNT_OF(conversions));
    tcase_add_loop_test(tests, mistakes_are_errors, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, entities_get_ids_and_sizes);
    tcase_add_test(tests, unread_settings_are_kept_with_a_warning);
    tcase_add_test(tests, classic_says_what_it_leaves_out);
    tcase_add_test(tests, without_a_schema_names_are_checked_and_nothing_changes);
    tcase_add_test(tests, objects_in_layers_may_share_a_name_until_it_is_a_target);
    tcase_add_test(tests, tiles_past_their_sheet_are_counted);
}
