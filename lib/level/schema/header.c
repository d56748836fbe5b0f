/* The C header of a schema, as lib/runtime/kiln_declare.h describes it. */
#include <inttypes.h>

#include "base/escape.h"
#include "level/schema/build.h"

typedef struct header {
    job_t *job;
    const schema_t *schema;
    buffer_t text;
    map_t constants; /* to indices into `owners` */
    text_list_t owners;
    bool has_clash;
} header_t;

/* The character at `*text`, which it passes. A byte that is not UTF-8 stands for itself. */
static uint32_t take_character(const char **text) {
    const size_t length = text_utf8_length(*text);
    uint32_t code = (uint8_t) * (*text)++;
    if (length > 1) {
        code &= 0x7FU >> length;
    }
    for (size_t i = 1; i < length; i++) {
        code = code << 6 | ((uint8_t) * (*text)++ & 0x3FU);
    }
    return code;
}

/* Letters beyond ASCII are spelled by number, or all names in another script would clash. */
const char *schema_constant(arena_t *arena, const char *prefix, const char *name) {
    buffer_t ascii = {.arena = arena};
    buffer_add_text(&ascii, prefix);
    while (*name != '\0') {
        const uint32_t code = take_character(&name);
        if (code < 0x80) {
            buffer_add_u8(&ascii, (uint8_t)code);
        } else {
            buffer_format(&ascii, "_U%04" PRIX32 "%s", code, *name != '\0' ? "_" : "");
        }
    }
    buffer_t constant = {.arena = arena};
    escape_c_constant(&constant, buffer_text(&ascii));
    return buffer_text(&constant);
}

static void add_constant(header_t *header, const char *constant, int64_t id, const char *name,
                         place_t place) {
    arena_t *arena = &header->job->arena;
    const size_t first = map_add(arena, &header->constants, constant, header->owners.count);
    if (first != header->owners.count) {
        job_error(header->job, place, "'%s' and '%s' would both be %s in the header; rename one",
                  header->owners.items[first], name, constant);
        header->has_clash = true;
    }
    *LIST_PUSH(arena, &header->owners) = name;
    if (id == INT32_MIN) {
        buffer_format(&header->text, "#define %s INT32_MIN\n", constant);
    } else {
        buffer_format(&header->text, "#define %s %" PRId64 "\n", constant, id);
    }
}

/* An editor's names need not suit C. One whose constant is taken has its number put after that. */
static const char *free_constant(const header_t *header, const char *constant, size_t number) {
    size_t taken = 0;
    return map_find(&header->constants, constant, &taken)
               ? text_format(&header->job->arena, "%s_%zu", constant, number)
               : constant;
}

static void add_type_ids(header_t *header) {
    buffer_add_text(&header->text, "\n/* Entity types */\n");
    for (size_t i = 0; i < header->schema->types.count; i++) {
        const schema_type_t *type = &header->schema->types.items[i];
        const char *constant =
            schema_constant(&header->job->arena, "KILN_ENTITY_", schema_short_name(type->name));
        add_constant(header, type->is_open ? free_constant(header, constant, type->id) : constant,
                     type->id, type->name, type->place);
    }
}

/* Leaves the place of the first type to have each setting. */
static void find_places(const schema_type_t *types, size_t count, place_t *places) {
    while (count-- != 0) {
        for (size_t i = 0; i < types[count].settings.count; i++) {
            places[types[count].settings.items[i].id] = types[count].settings.items[i].place;
        }
    }
}

/* Descriptions stay out, so that rewording one rebuilds no game. */
static void add_setting_ids(header_t *header) {
    const schema_t *schema = header->schema;
    arena_t *arena = &header->job->arena;
    place_t *places = ARENA_NEW(arena, place_t, schema->setting_names.count + 1);
    find_places(schema->classes.items, schema->classes.count, places);
    find_places(schema->types.items, schema->types.count, places);
    buffer_add_text(&header->text, "\n/* Settings */\n");
    for (uint32_t id = 1; id <= schema->setting_names.count; id++) {
        const char *name = schema->setting_names.items[id - 1];
        const char *constant = schema_constant(arena, "KILN_SETTING_", name);
        add_constant(header,
                     id > schema->own_setting_ids ? free_constant(header, constant, id) : constant,
                     id, name, places[id]);
    }
}

static void add_name(buffer_t *text, const char *name) {
    buffer_add_text(text, "    ");
    escape_c_string(text, name);
    buffer_add_text(text, ",\n");
}

static void open_table(buffer_t *text, const char *item, const char *name, const char *count) {
    buffer_format(text, "\nKILN_SCHEMA_TABLE %s kiln_schema_%s[KILN_SCHEMA_%s_COUNT] = {\n", item,
                  name, count);
}

static void add_name_tables(buffer_t *text, const schema_t *schema) {
    open_table(text, "char *const", "type_names", "TYPE");
    add_name(text, "");
    for (size_t i = 0; i < schema->types.count; i++) {
        add_name(text, schema->types.items[i].name);
    }
    buffer_add_text(text, "};\n");

    open_table(text, "char *const", "setting_names", "SETTING");
    add_name(text, "");
    for (size_t i = 0; i < schema->setting_names.count; i++) {
        add_name(text, schema->setting_names.items[i]);
    }
    buffer_add_text(text, "};\n");
}

/* The names are a macro too, so that a game pays only for the tables that it makes of them. */
static void add_enum(header_t *header, size_t index) {
    const schema_enum_t *enumeration = header->schema->enums.items[index];
    arena_t *arena = &header->job->arena;
    const text_list_t *values = &enumeration->values;
    buffer_format(&header->text, "\n/* The %s of an enum */\n",
                  enumeration->is_flags ? "flags" : "values");
    for (size_t i = 0; i < values->count; i++) {
        const char *name = text_format(arena, "%s.%s", enumeration->name, values->items[i]);
        add_constant(header, free_constant(header, schema_constant(arena, "KILN_ENUM_", name), i),
                     schema_enum_number(enumeration, i), name, enumeration->place);
    }
    const char *stem = free_constant(
        header, schema_constant(arena, "KILN_SCHEMA_ENUM_", enumeration->name), index);
    map_add(arena, &header->constants, stem, header->owners.count);
    add_constant(header, text_format(arena, "%s_COUNT", stem), (int64_t)values->count,
                 enumeration->name, enumeration->place);
    buffer_format(&header->text, "#define %s_NAMES", stem);
    for (size_t i = 0; i < values->count; i++) {
        buffer_add_text(&header->text, i != 0 ? ", " : " ");
        escape_c_string(&header->text, values->items[i]);
    }
    buffer_add_text(&header->text, "\n");
}

static void add_setting_types(buffer_t *text, const schema_t *schema) {
    buffer_add_text(text, "\n/* The kiln_type of each setting, for kiln_classic_open(). */");
    open_table(text, "uint8_t", "setting_types", "SETTING");
    buffer_add_text(text, "    0,\n");
    for (size_t id = 1; id <= schema->setting_names.count; id++) {
        const kiln_type type = (kiln_type)schema->setting_types[id];
        buffer_format(text, "    %d, /* ", (int)type);
        escape_c_string(text, schema->setting_names.items[id - 1]);
        buffer_format(text, ": %s */\n",
                      type != KILN_TYPE_NONE ? schema_type_name(type)
                                             : "no one type, so not for the classic layout");
    }
    buffer_add_text(text, "};\n");
}

bool schema_output_header(job_t *job, const schema_t *schema, const char *path) {
    header_t header = {.job = job, .schema = schema, .text = {.arena = &job->arena}};
    buffer_format(&header.text,
                  SCHEMA_HEADER_OPENING ". Change the declarations, and not this file. */\n"
                                        "#ifndef KILN_SCHEMA_H\n"
                                        "#define KILN_SCHEMA_H\n\n"
                                        "#include <stdint.h>\n\n"
                                        "/* A level with another schema_hash is stale. */\n"
                                        "#define KILN_SCHEMA_HASH 0x%08" PRIX32 "u\n",
                  schema->hash);
    add_type_ids(&header);
    add_setting_ids(&header);
    for (size_t i = 0; i < schema->enums.count; i++) {
        add_enum(&header, i);
    }
    buffer_format(&header.text,
                  "\n/* Tables by id. Entry 0 is unused, and is counted. */\n"
                  "#define KILN_SCHEMA_TYPE_COUNT %zu\n"
                  "#define KILN_SCHEMA_SETTING_COUNT %zu\n\n"
                  "#ifdef __GNUC__\n"
                  "#define KILN_SCHEMA_TABLE __attribute__((unused)) static const\n"
                  "#else\n"
                  "#define KILN_SCHEMA_TABLE static const\n"
                  "#endif\n",
                  schema->types.count + 1, schema->setting_names.count + 1);
    add_name_tables(&header.text, schema);
    add_setting_types(&header.text, schema);
    buffer_add_text(&header.text, "\n#endif\n");
    if (!header.has_clash) {
        job_output(job, path, buffer_bytes(&header.text), OUTPUT_KEEP_IF_SAME);
    }
    return !header.has_clash;
}
