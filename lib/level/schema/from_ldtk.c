/* A schema from the definitions of an LDtk project: its enums, entities and level fields. */
#include <string.h>

#include "level/schema/build.h"

static bool recognises(const json_t *root) {
    return json_member(root, "defs") != NULL || json_member(root, "layerInstances") != NULL;
}

static const json_t *definitions(job_t *job, const json_t *root, const char *kind) {
    return json_array(job, json_member(json_member(root, "defs"), kind));
}

static const char *identifier_of(job_t *job, const json_t *record) {
    return json_text(job, json_require(job, record, "identifier"), NULL);
}

static void read_enum(job_t *job, schema_t *schema, const json_t *record) {
    const char *name = identifier_of(job, record);
    schema_enum_t *enumeration =
        name != NULL ? schema_add_enum(job, schema, name, json_place(record)) : NULL;
    if (enumeration == NULL) {
        return;
    }
    JSON_EACH(value, json_array(job, json_member(record, "values"))) {
        const char *id = json_text(job, json_require(job, value, "id"), "");
        if (!schema_add_enum_value(job, enumeration, id, json_place(value))) {
            return;
        }
    }
}

static void read_enums(job_t *job, schema_t *schema, const json_t *root) {
    if (json_object(job, json_member(root, "defs")) == NULL) {
        json_error(job, root,
                   "this has none of LDtk's definitions; give --entities the .ldtk file");
    }
    JSON_EACH(record, definitions(job, root, "enums")) {
        read_enum(job, schema, record);
    }
    JSON_EACH(record, definitions(job, root, "externalEnums")) {
        read_enum(job, schema, record);
    }
}

/* `type` is that of one item. What is left as it was is `any`. */
static void set_type(const schema_t *schema, const char *type, schema_setting_t *setting) {
    static const struct {
        const char *name;
        kiln_type type;
    } types[] = {
        {"Int", KILN_TYPE_INT},           {"Float", KILN_TYPE_FLOAT},
        {"Bool", KILN_TYPE_BOOL},         {"Color", KILN_TYPE_COLOUR},
        {"String", KILN_TYPE_STRING},     {"FilePath", KILN_TYPE_STRING},
        {"Multilines", KILN_TYPE_STRING}, {"EntityRef", KILN_TYPE_ENTITY},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (text_equal_any_case(type, types[i].name)) {
            setting->type = types[i].type;
        }
    }
    const char *mark = strstr(type, "Enum."); /* LocalEnum.Name or ExternEnum.Name */
    setting->enumeration = mark != NULL ? schema_find_enum(schema, mark + strlen("Enum.")) : NULL;
    if (setting->enumeration != NULL) {
        setting->type = KILN_TYPE_INT;
    }
}

/* LDtk passes over a default that is no longer valid, such as an enum's value that is gone. */
static void read_default(job_t *job, const json_t *field, schema_setting_t *setting) {
    const json_t *parameters = json_member(json_member(field, "defaultOverride"), "params");
    const typed_value_t given = schema_typed_json(job, json_first(parameters));
    schema_value_t value = {0};
    if (setting->type == KILN_TYPE_ENTITY ||
        !schema_convert_for(&job->arena, given, setting, &value)) {
        return;
    }
    *LIST_PUSH(&job->arena, &setting->defaults) = value;
}

/* The settings that the importer makes of a point or a tile. */
static bool add_parts(job_t *job, schema_t *schema, schema_type_t *owner, schema_setting_t whole,
                      const char *const *parts) {
    bool ok = true;
    for (; ok && *parts != NULL; parts++) {
        schema_setting_t part = whole;
        part.name = text_format(&job->arena, "%s.%s", whole.name, *parts);
        part.type = text_equal(*parts, "tileset") ? KILN_TYPE_STRING : KILN_TYPE_INT;
        ok = schema_add_member(job, schema, owner, part);
    }
    return ok;
}

static bool read_field(job_t *job, schema_t *schema, schema_type_t *owner, const json_t *field) {
    schema_setting_t setting = {.name = identifier_of(job, field), .place = json_place(field)};
    const char *type = json_text(job, json_require(job, field, "__type"), NULL);
    if (setting.name == NULL || type == NULL) {
        return false;
    }
    setting.description = json_text(job, json_member(field, "doc"), "");
    if (text_equal(type, "Point")) {
        return add_parts(job, schema, owner, setting, (const char *const[]){"cx", "cy", NULL});
    }
    if (text_equal(type, "Tile")) {
        return add_parts(job, schema, owner, setting,
                         (const char *const[]){"tileset", "x", "y", "width", "height", NULL});
    }
    if (text_starts_with(type, "Array<")) {
        const char *inner = type + strlen("Array<");
        set_type(schema, arena_copy(&job->arena, inner, strcspn(inner, ">")), &setting);
        setting.is_list = setting.type != KILN_TYPE_NONE;
    } else {
        set_type(schema, type, &setting);
        read_default(job, field, &setting);
    }
    return schema_add_member(job, schema, owner, setting);
}

static void read_fields(job_t *job, schema_t *schema, schema_type_t *owner, const json_t *fields) {
    JSON_EACH(field, fields) {
        if (!read_field(job, schema, owner, field)) {
            return;
        }
    }
}

static void read_classes(job_t *job, schema_t *schema, const json_t *root) {
    JSON_EACH(record, definitions(job, root, "entities")) {
        const char *name = identifier_of(job, record);
        if (name == NULL) {
            return;
        }
        schema_type_t *entity = schema_add_class(&job->arena, schema, name, 1U << SCHEMA_USE_OBJECT,
                                                 json_place(record));
        const double width = json_real(job, json_member(record, "width"), 0);
        const double height = json_real(job, json_member(record, "height"), 0);
        schema_set_size(job, entity, entity->place, width, height);
        read_fields(job, schema, entity, json_array(job, json_member(record, "fieldDefs")));
    }
    const json_t *fields = definitions(job, root, "levelFields");
    if (json_count(fields) != 0) {
        read_fields(job, schema,
                    schema_add_class(&job->arena, schema, SCHEMA_LDTK_LEVEL,
                                     1U << SCHEMA_USE_LDTK_LEVEL, json_place(fields)),
                    fields);
    }
}

const schema_editor_t schema_ldtk = {recognises, read_enums, read_classes};
