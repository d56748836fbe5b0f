/* Reading schemas from C and from JSON. */
#include "level/schema/value.h"
#include "support.h"

static const schema_t *try_parse(const char *source) {
    return schema_parse(test_job(), "src/gate.c",
                        (bytes_t){(const uint8_t *)source, strlen(source)});
}

static const schema_t *parse(const char *source) {
    const schema_t *schema = try_parse(source);
    ck_assert_str_eq(test_messages(), "");
    return schema;
}

static void add_setting(buffer_t *text, const schema_setting_t *setting) {
    buffer_format(text, " %s#%u:%s%s", setting->name, setting->id, schema_type_name(setting->type),
                  setting->is_list ? "[]" : "");
    for (size_t i = 0; i < setting->defaults.count; i++) {
        const schema_value_t value = setting->defaults.items[i];
        if (setting->type == KILN_TYPE_STRING) {
            buffer_format(text, "=%s", value.text);
        } else if (setting->type == KILN_TYPE_COLOUR) {
            buffer_format(text, "=%08x", (uint32_t)value.number);
        } else {
            buffer_format(text, "=%g", value.number);
        }
    }
    if (*setting->description != '\0') {
        buffer_format(text, "(%s)", setting->description);
    }
}

/* "door 8x8 speed#1:float=2;" and so on, in the order of the ids. */
static const char *summary(const schema_t *schema) {
    buffer_t text = {.arena = &test_job()->arena};
    for (size_t i = 0; i < schema->types.count; i++) {
        const schema_type_t *type = &schema->types.items[i];
        ck_assert_uint_eq(type->id, i + 1);
        buffer_format(&text, "%s %gx%g", type->name, type->width, type->height);
        if (type->sprite != NULL) {
            buffer_format(&text, " <%s:%s>", type->sprite,
                          type->animation != NULL ? type->animation : "");
        }
        for (size_t j = 0; j < type->settings.count; j++) {
            add_setting(&text, &type->settings.items[j]);
        }
        buffer_add_text(&text, ";");
    }
    return buffer_text(&text);
}

#define GATE "#define ENTITY_TYPES(TYPE) TYPE(ENTITY_TYPE_GATE, gate)\n"

static const char *const schemas[][2] = {
    {"{\"types\": [{\"name\": \"b\", \"width\": 4, \"height\": 2.5, \"settings\": {\"z\": \"int\", "
     "\"y\": {\"type\": \"color[]\", \"default\": [\"#f80\", 255], \"description\": \"d\"}}},"
     "{\"name\": \"a\", \"settings\": {\"x\": {\"type\": \"bool\", \"default\": true}, "
     "\"z\": \"int\"}}]}",
     "b 4x2.5 z#1:int y#2:colour[]=ff8800ff=0000ffff(d);a 0x0 x#3:bool=1 z#1:int;"},
    {"#define TILE (64)\n#define HALF 0x20\n"
     "KILN_COMMON_SETTING(name, string)\n"
     "KILN_ENTITY(zed, TILE, HALF);\n"
     "KILN_SETTING(size.x, float = -1.5f, \"a, \" \"b)\");\n"
     "KILN_SETTING(\"two words\", int[] = {010, 3u,})\n"
     "// KILN_SETTING(gone, int)\n"
     "KILN_ENTITY(void)\n"
     "KILN_SETTING(name, string = \"v\") KILN_SETTING(tint, colour = 0x00ff0080)\n"
     "KILN_SETTING(on, bool = false) KILN_SETTING(target.1, entity)",
     "zed 64x32 size.x#2:float=-1.5(a, b)) two words#3:int[]=8=3 name#1:string;"
     "void 0x0 name#1:string=v tint#4:colour=00ff0080 on#5:bool=0 target.1#6:entity;"},
    /* The X-macro's order counts, and a file without a vtab goes by its name. */
    {"#define FOES(T) T(B, bat)\n"
     "#define ENTITY_TYPES(X) \\\n X(V, void) /* X(O, old) */ \\\n FOES(X) \\\n X(G, gate) \\\n\n"
     "EDITOR_SIZE(24, 10)",
     "void 8x8 name#1:string;bat 8x8 name#1:string;gate 24x10 name#1:string;"},
    {"#define ENTITY_TYPES(X) X(A, a) X(B, b)\n"
     "EDITOR_SIZE(1, 2); entity_vtab_t entity_vtab_b = {};\n"
     "EDITOR_SIZE(3, 4); entity_vtab_t entity_vtab_a = {}; KILN_SETTING(x, int)",
     "a 3x4 x#2:int name#1:string;b 1x2 name#1:string;"},
    {GATE "#define ART \"art/gate\"\nKILN_SPRITE(ART)", "gate 8x8 <art/gate:> name#1:string;"},
    {"KILN_ENTITY(a) KILN_SPRITE(\"hero\", \"idle\") KILN_ENTITY(b)", "a 0x0 <hero:idle>;b 0x0;"},
    {"{\"types\": [{\"name\": \"a\", \"sprite\": \"hero\", \"animation\": \"idle\"}]}",
     "a 0x0 <hero:idle>;"},
    {GATE GATE "EDITOR_SIZE(W, 2)", "gate 8x8 name#1:string;"},
    {GATE "KILN_ENTITY(gate, 5, 6) KILN_SETTING(n, int = 2)\n"
          "void f(entity_t *e, json_t *s) { json_string(json_value_for_key(s, \"n\")); }\n"
          "entity_vtab_t entity_vtab_gate = {.settings = &f};",
     "gate 5x6 n#2:int=2 name#1:string;"},
};

START_TEST(declarations_are_read) {
    ck_assert_str_eq(summary(parse(schemas[_i][0])), schemas[_i][1]);
}
END_TEST

#define GET(key) "json_value_for_key(s, \"" key "\")"

/* The body of a settings function, and what it shows. */
static const char *const bodies[][2] = {
    {"self->gate.rate = json_number(" GET("a") ");", " a#2:float"},
    {"self->gate.count = json_number(" GET("a") ");", " a#2:int"},
    {"self->gate.laps = json_number(" GET("a") ");", " a#2:int"},
    {"self->other.count = json_number(" GET("a") ");", " a#2:float"},
    {"self->gate.open = json_number(" GET("a") ");", " a#2:bool"},
    {"self->gate.count = json_number(" GET("a") ") * 60;", " a#2:float"},
    {"self->gate.count = 60 * json_number(" GET("a") ");", " a#2:float"},
    {"int n = json_number(" GET("a") "); f((uint8_t)json_number(" GET("b") "));",
     " a#2:int b#3:int"},
    {"char *c = json_string(" GET("a") "); if (json_bool(" GET("b") ")) {}",
     " a#2:string b#3:bool"},
    {"self->t = entities_from_json_names(" GET("a") ");", " a#2:entity[]"},
    {"entity_by_name(json_string(" GET("a") "));", " a#2:entity"},
    {"self->size.x = json_number(json_value_for_key(" GET("size") ", \"x\"));", " size.x#2:float"},
    {"json_t *v = " GET("a") "; self->gate.rate = v ? json_number(v) : -1;", " a#2:float"},
    {"json_t *v = " GET("a") "; self->gate.count = !v ? 1 : json_number(v);", " a#2:int"},
    {"json_t *v; if ((v = " GET("a") ")) { json_bool(v); } v = " GET("b") "; f(v->string);",
     " a#2:bool b#3:string"},
    {"json_t *v = " GET("a") "; v = json_value_for_key(v, \"b\"); json_bool(v);", " a.b#2:bool"},
    {"json_t *v = " GET("a") "; v = other(); json_bool(v); json_bool(self->v);", " a#2:any"},
    {"json_t *v = " GET("a") "; json_number(json_value_at(v, 0)); json_number(&v->values[1]);",
     " a#2:float[]"},
    {"json_number(json_value_for_key(json_value_at(" GET("a") ", 0), \"x\"));", " a#2:any"},
    {"json_number(" GET("a") "); json_string(" GET("a") ");", " a#2:any"},
    {"int n = json_number(" GET("a") "); f(json_number(" GET("a") "));", " a#2:float"},
    {"entity_by_name(json_string(" GET("a") ")); json_string(" GET("a") ");", " a#2:string"},
    {"number_or(s, \"a\", 1); number_or(" GET("b") ", KEY, 2);", " a#2:float b.k#3:float"},
    {"if (FLAG(\"a\")) { settings(self, s); }", " a#2:bool"},
    {"json_number(json_value_for_key(other, \"a\")); json_value_for_key(s, key);", ""},
    {"/* " GET("a") " */ puts(\"json_value_for_key(s, \\\"b\\\")\");", ""},
};

START_TEST(settings_are_inferred_from_their_use) {
    arena_t *arena = &test_job()->arena;
    const char *source = text_format(
        arena,
        GATE
        "#define KEY \"k\"\n"
        "#define FLAG(key) json_bool(json_value_for_key(s, (key)))\n"
        "ENTITY_DEFINE(union { struct { float count; } other;\n"
        "    struct { unsigned int count, laps; float rate; bool open; } gate; };);\n"
        "static float number_or(json_t *from, char *key, float fallback) {\n"
        "    json_t *v = json_value_for_key(from, key);\n"
        "    return v ? json_number(v) : fallback;\n}\n"
        "static void load(json_t *s) { json_number(" GET(
            "unrelated") "); }\n"
                         "static void settings(entity_t *self, json_t *s) { %s }\n"
                         "entity_vtab_t entity_vtab_gate = {.load = load, .settings = settings};",
        bodies[_i][0]);
    ck_assert_str_eq(summary(parse(source)),
                     text_format(arena, "gate 8x8 name#1:string%s;", bodies[_i][1]));
}
END_TEST

#define DOOR "KILN_ENTITY(door)\n"
#define JSON_SETTING(text) "{\"types\": [{\"name\": \"a\", \"settings\": {" text "}}]}"

static const char *const mistakes[][2] = {
    {"int x;", "found no entity types"},
    {DOOR DOOR,
     "gate.c:2:1: the entity type 'door' is declared twice; the first is at src/gate.c:1"},
    {"KILN_ENTITY()", "1:13: expected a name"},
    {"KILN_ENTITY(\"\")", "needs a name"},
    {"KILN_ENTITY(door", "never closed"},
    {"KILN_ENTITY(door, 8)", "(name, width, height)"},
    {"KILN_ENTITY(door, -1, 8)", "each side is 0 to"},
    {"KILN_SETTING(a, int)", "belongs to no entity type"},
    {DOOR "KILN_SETTING(a)", "2:15: expected a comma and the setting's type"},
    {DOOR "KILN_SETTING(\"\", int)", "needs a name"},
    {DOOR "KILN_SETTING(a, flaot)", "did you mean 'float'?"},
    {DOOR "KILN_SETTING(a, int = 1.5)", "2:23: the default of 'a' is the number 1.5"},
    {DOOR "KILN_SETTING(a, int = 1 +)", "could work out, but found ')'"},
    {DOOR "KILN_SETTING(a, int = 1 / 0)", "2:25: C gives this '/' no value"},
    {DOOR "KILN_SETTING(a, int = 65536 * 65536)", "overflows"},
    {DOOR "KILN_SETTING(a, int, 1, \"d\")", "type = default"},
    {DOOR "#define A A\nKILN_SETTING(a, int = A)", "cannot tell the value of 'A'"},
    {DOOR "KILN_SETTING(a, int[] = {1 2})", "a comma or '}'"},
    {DOOR "KILN_SETTING(a, entity = \"b\")", "cannot have a default"},
    {DOOR "KILN_SETTING(a, int) KILN_SETTING(a, int)", "declares 'a' twice"},
    {DOOR "KILN_COMMON_SETTING(a, int) KILN_COMMON_SETTING(a, int)", "declared twice"},
    {"KILN_SPRITE(\"a\")", "this sprite belongs to no entity type"},
    {DOOR "KILN_SPRITE(hero)", "in quotes"},
    {DOOR "KILN_SPRITE(\"a\", 0x1)", "in quotes"},
    {DOOR "KILN_SPRITE(\"a\", \"\")", "the animation of 'door' has an empty name"},
    {DOOR "KILN_SPRITE(\"a\") KILN_SPRITE(\"b\")", "a sprite twice"},
    {"{\"types\": [{\"name\": \"a\", \"animation\": \"idle\"}]}", "but no \"sprite\""},
    {GATE DOOR, "'door' is not in ENTITY_TYPES"},
    {GATE "#define ENTITY_TYPES(TYPE) TYPE(A, a)", "defined again"},
    {"#define ENTITY_TYPES 3", "must take one parameter"},
    {"#define ENTITY_TYPES(T) T(a)", "1:25: expected T(ENUM_NAME, name)"},
    {"#define ENTITY_TYPES(T) ELSEWHERE(T)", "but found 'ELSEWHERE'"},
    {"#define ENTITY_TYPES(T) ENTITY_TYPES(T)", "comes twice"},
    {"{}", "types"},
    {"{\"types\": [3]}", "expected an object"},
    {"{\"types\": [{}]}", "name"},
    {JSON_SETTING("\"size\": {\"x\": \"int\"}"), "named with dots"},
    {JSON_SETTING("\"b\": {\"type\": \"int\", \"default\": [1]}"), "no single value"},
};

START_TEST(mistakes_are_named) {
    ck_assert_ptr_null(try_parse(mistakes[_i][0]));
    assert_contains(test_messages(), mistakes[_i][1]);
}
END_TEST

/* Under the sanitizers, this shows that no reader passes the end of its tokens. */
START_TEST(a_half_saved_file_is_read_or_refused) {
    static const char *const paths[] = {TESTDATA "/fuzz/entities/declared.txt",
                                        TESTDATA "/fuzz/entities/inferred.txt"};
    bytes_t whole = {0};
    ck_assert(job_read(test_job(), paths[_i], NOWHERE, 4096, &whole));
    for (size_t size = 0; size <= whole.size; size++) {
        const size_t errors = test_job()->error_count;
        const schema_t *schema = try_parse(arena_copy(&test_job()->arena, whole.data, size));
        ck_assert((schema == NULL) == (test_job()->error_count != errors));
        ck_assert(schema != NULL || size != whole.size);
    }
}
END_TEST

static uint32_t id_of(const schema_t *schema, const char *name) {
    const schema_type_t *type = schema_find_type(schema, &test_job()->arena, name);
    return type != NULL ? type->id : 0;
}

START_TEST(each_engine_finds_the_spelling_of_the_other) {
    const schema_t *schema = parse("KILN_ENTITY(test_tube) KILN_ENTITY(EntityEndHub)\n"
                                   "KILN_ENTITY(a_b) KILN_ENTITY(ab)");
    ck_assert_uint_eq(id_of(schema, "EntityTestTube"), 1);
    ck_assert_uint_eq(id_of(schema, "end_hub"), 2);
    ck_assert_uint_eq(id_of(schema, "ab"), 4);
    ck_assert_uint_eq(id_of(schema, "EntityAB"), 0);
    ck_assert_uint_eq(id_of(schema, "testtube"), 0);
    ck_assert_uint_eq(id_of(schema, "EntityEndhub"), 0);
}
END_TEST

START_TEST(the_hash_follows_all_that_decides_a_level) {
    static const char *const variants[] = {
        DOOR "KILN_SETTING(a, int)",
        DOOR "KILN_SETTING(b, int)",
        DOOR "KILN_SETTING(a, float)",
        DOOR "KILN_SETTING(a, int[])",
        DOOR "KILN_SETTING(a, int = 0)",
        DOOR "KILN_SETTING(a, int = 1)",
        DOOR "KILN_SETTING(a, int) KILN_ENTITY(key)",
        "KILN_ENTITY(key)" DOOR "KILN_SETTING(a, int)",
        "KILN_ENTITY(door, 1, 1) KILN_SETTING(a, int)",
    };
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        for (size_t j = 0; j < i; j++) {
            ck_assert_uint_ne(parse(variants[i])->hash, parse(variants[j])->hash);
        }
    }
    const uint32_t hash = parse(variants[0])->hash;
    ck_assert_uint_eq(parse("\n" DOOR "KILN_SETTING(a, int, \"Reworded\")")->hash, hash);
    ck_assert_uint_eq(parse(DOOR "KILN_SPRITE(\"d\") KILN_SETTING(a, int)")->hash, hash);
    ck_assert_uint_eq(
        parse("{\"types\": [{\"name\": \"door\", \"settings\": {\"a\": \"int\"}}]}")->hash, hash);
}
END_TEST

START_TEST(classic_needs_one_type_for_a_name) {
    const schema_t *schema = parse(DOOR "KILN_SETTING(a, int) KILN_SETTING(b, bool)\n"
                                        "KILN_ENTITY(key) KILN_SETTING(b, bool[])\n"
                                        "KILN_SETTING(a, string)");
    const uint8_t table[] = {0, KILN_TYPE_NONE, KILN_TYPE_BOOL};
    ck_assert_mem_eq(schema->setting_types, table, sizeof table);
    ck_assert(!schema_check_classic(test_job(), schema));
    ck_assert_uint_eq(test_job()->error_count, 1);
    assert_contains(
        test_messages(),
        "gate.c:4:1: 'a' has the type string in 'key' but int in 'door' (src/gate.c:2)");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, declarations_are_read, 0, COUNT_OF(schemas));
    tcase_add_loop_test(tests, settings_are_inferred_from_their_use, 0, COUNT_OF(bodies));
    tcase_add_loop_test(tests, mistakes_are_named, 0, COUNT_OF(mistakes));
    tcase_add_loop_test(tests, a_half_saved_file_is_read_or_refused, 0, 2);
    tcase_add_test(tests, each_engine_finds_the_spelling_of_the_other);
    tcase_add_test(tests, the_hash_follows_all_that_decides_a_level);
    tcase_add_test(tests, classic_needs_one_type_for_a_name);
}
