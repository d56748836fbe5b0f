/* A schema from Tiled's custom types: a .tiled-project, the types exported from one, or the object
 * types that Tiled kept in a file of their own before 1.9.
 *
 * A member that is a class becomes a setting for each of that one's members, as in a level.
 */
#include <string.h>

#include "base/path.h"
#include "level/importers/intake.h"
#include "level/schema/build.h"
#include "syntax/decode.h"
#include "syntax/xml.h"

enum {
    MOST_NESTING = 16
};

typedef struct reader {
    job_t *job;
    schema_t *schema;
    LIST(const json_t *) value_classes; /* the members of each class that a property may have */
    map_t value_class_indices;
    size_t members_left; /* classes in classes multiply, even where they are empty */
    schema_type_t *owner;
    const char *folder; /* of the file at hand, as a real path */
} reader_t;

static bool recognises(const json_t *root) {
    if (json_member(root, "types") != NULL) {
        return false;
    }
    return json_kind(root) == JSON_ARRAY || json_member(root, "propertyTypes") != NULL ||
           json_member(root, "folders") != NULL ||
           path_has_extension(json_place(root).file, ".tiled-project");
}

static const json_t *types_of(job_t *job, const json_t *root) {
    return json_kind(root) == JSON_ARRAY ? root
                                         : json_array(job, json_member(root, "propertyTypes"));
}

static const char *text_of(job_t *job, const json_t *record, const char *key) {
    return json_text(job, json_member(record, key), "");
}

static bool is_enum(job_t *job, const json_t *record) {
    const char *kind = text_of(job, record, "type");
    return text_equal(kind, "enum") || (*kind == '\0' && json_member(record, "values") != NULL);
}

static void read_enum(job_t *job, schema_t *schema, const json_t *record) {
    schema_enum_t *enumeration =
        schema_add_enum(job, schema, text_of(job, record, "name"), json_place(record));
    if (enumeration == NULL) {
        return;
    }
    enumeration->is_flags = json_bool(job, json_member(record, "valuesAsFlags"), false);
    JSON_EACH(value, json_array(job, json_member(record, "values"))) {
        if (!schema_add_enum_value(job, enumeration, json_text(job, value, ""),
                                   json_place(value))) {
            return;
        }
    }
}

static void read_enums(job_t *job, schema_t *schema, const json_t *root) {
    JSON_EACH(record, types_of(job, root)) {
        if (json_require(job, record, "name") != NULL && is_enum(job, record)) {
            read_enum(job, schema, record);
        }
    }
}

/* Members */

static const char *custom_type_of(job_t *job, const json_t *member) {
    const char *name = text_of(job, member, "propertyType");
    return *name != '\0' ? name : text_of(job, member, "propertytype");
}

/* Of a member, or an item of a list. One that is not known stays `any`. */
static void set_type(const reader_t *reader, const json_t *member, schema_setting_t *setting) {
    static const struct {
        const char *name;
        kiln_type type;
    } types[] = {
        {"", KILN_TYPE_STRING},      {"string", KILN_TYPE_STRING}, {"file", KILN_TYPE_STRING},
        {"int", KILN_TYPE_INT},      {"float", KILN_TYPE_FLOAT},   {"bool", KILN_TYPE_BOOL},
        {"color", KILN_TYPE_COLOUR}, {"object", KILN_TYPE_ENTITY},
    };
    const char *type = text_of(reader->job, member, "type");
    const char *custom = custom_type_of(reader->job, member);
    setting->enumeration = *custom != '\0' ? schema_find_enum(reader->schema, custom) : NULL;
    setting->folder = text_equal(type, "file") ? reader->folder : NULL;
    setting->type = setting->enumeration != NULL ? KILN_TYPE_INT : KILN_TYPE_NONE;
    for (size_t i = 0; i < COUNT_OF(types) && setting->enumeration == NULL; i++) {
        if (text_equal(type, types[i].name)) {
            setting->type = types[i].type;
        }
    }
}

static bool add_default(const reader_t *reader, const json_t *member, const json_t *value,
                        schema_setting_t *setting) {
    job_t *job = reader->job;
    typed_value_t given = schema_typed_json(job, value);
    const bool is_blank = given.type == KILN_TYPE_STRING && *given.value.text == '\0';
    const schema_enum_t *enumeration = setting->enumeration;
    const bool takes_blank =
        setting->type == KILN_TYPE_STRING || (enumeration != NULL && enumeration->is_flags);
    if (given.type == KILN_TYPE_NONE || (is_blank && !takes_blank) ||
        setting->type == KILN_TYPE_ENTITY || setting->type == KILN_TYPE_NONE ||
        (enumeration != NULL && enumeration->values.count == 0)) {
        return true;
    }
    if (setting->type == KILN_TYPE_COLOUR) {
        intake_t intake = intake_begin(job);
        given = (typed_value_t){KILN_TYPE_COLOUR, {.number = intake_colour(&intake, value, 0)}};
    } else if (!is_blank && text_equal(text_of(job, member, "type"), "int")) {
        given = (typed_value_t){KILN_TYPE_INT, {.number = json_real(job, value, 0)}};
    }
    return schema_add_default(job, json_place(value), setting, given);
}

/* Each item has a type of its own. Where the default's all have one, that is the list's. */
static bool read_list(const reader_t *reader, const json_t *items, schema_setting_t *setting) {
    bool is_uniform = true;
    JSON_EACH(item, items) {
        const schema_setting_t before = *setting;
        set_type(reader, item, setting);
        is_uniform &= setting->type != KILN_TYPE_NONE &&
                      (item == json_first(items) || (setting->type == before.type &&
                                                     setting->enumeration == before.enumeration));
    }
    if (!is_uniform) {
        *setting = (schema_setting_t){.name = setting->name, .place = setting->place};
        job_warning(reader->job, WARNING_NOT_KEPT, setting->place,
                    "the default of '%s' is left out, since its items are not of one plain type; "
                    "set the list on each object that needs it",
                    setting->name);
        return true;
    }
    setting->is_list = json_count(items) != 0;
    bool ok = true;
    JSON_EACH(item, items) {
        ok &= add_default(reader, item, json_member(item, "value"), setting);
    }
    return ok;
}

static bool read_members(reader_t *reader, const json_t *members, const char *prefix,
                         const json_t *values, uint32_t depth);

/* `value` is its default: its own, or the one that an outer class gives it. */
static bool read_member(reader_t *reader, const json_t *member, const char *name,
                        const json_t *value, uint32_t depth) {
    job_t *job = reader->job;
    const char *type = text_of(job, member, "type");
    size_t index = 0;
    if (text_equal(type, "class") && reader->value_classes.count != 0 &&
        map_find(&reader->value_class_indices, custom_type_of(job, member), &index)) {
        return read_members(reader, reader->value_classes.items[index], name, value, depth + 1);
    }
    schema_setting_t setting = {.name = name, .place = json_place(member)};
    set_type(reader, member, &setting);
    const bool has_default = text_equal(type, "list")
                                 ? read_list(reader, json_array(job, value), &setting)
                                 : add_default(reader, member, value, &setting);
    return has_default && schema_add_member(job, reader->schema, reader->owner, setting);
}

static bool read_members(reader_t *reader, const json_t *members, const char *prefix,
                         const json_t *values, uint32_t depth) {
    job_t *job = reader->job;
    if (depth > MOST_NESTING) {
        return job_error(job, reader->owner->place,
                         "the class '%s' holds a class that holds itself, or classes more than the "
                         "limit of %d deep",
                         reader->owner->name, MOST_NESTING);
    }
    JSON_EACH(member, members) {
        if (reader->members_left == 0) {
            return job_error(job, reader->owner->place,
                             "the classes up to '%s' have more than the limit of %u members, with "
                             "those of the classes in them",
                             reader->owner->name, SCHEMA_MOST_SETTINGS);
        }
        reader->members_left--;
        const char *key = json_text(job, json_require(job, member, "name"), "");
        intake_t intake = intake_begin(job);
        const char *name = intake_name(&intake, prefix, key, json_place(member));
        const json_t *value = json_member(values, key);
        if (!intake_ok(&intake) ||
            !read_member(reader, member, name, value != NULL ? value : json_member(member, "value"),
                         depth)) {
            return false;
        }
    }
    return true;
}

/* Classes */

/* An object type has "properties". A class from before there was "useAs" is for properties. */
static uint32_t uses_of(job_t *job, const json_t *record) {
    static const char *const names[] = {
        [SCHEMA_USE_OBJECT] = "object",   [SCHEMA_USE_TILE] = "tile",
        [SCHEMA_USE_MAP] = "map",         [SCHEMA_USE_LAYER] = "layer",
        [SCHEMA_USE_TILESET] = "tileset", [SCHEMA_USE_PROPERTY] = "property",
    };
    if (is_enum(job, record)) {
        return 0;
    }
    if (*text_of(job, record, "type") == '\0') {
        return 1U << SCHEMA_USE_OBJECT | 1U << SCHEMA_USE_TILE;
    }
    const json_t *given = json_array(job, json_member(record, "useAs"));
    uint32_t uses = given == NULL ? 1U << SCHEMA_USE_PROPERTY : 0;
    JSON_EACH(item, given) {
        const char *name = json_text(job, item, "");
        for (uint32_t use = 0; use < COUNT_OF(names); use++) {
            uses |= (uint32_t)text_equal(name, names[use]) << use;
        }
    }
    return uses;
}

static const json_t *members_of(job_t *job, const json_t *record) {
    const json_t *members = json_member(record, "members");
    return json_array(job, members != NULL ? members : json_member(record, "properties"));
}

static void read_types(reader_t *reader, const json_t *root) {
    job_t *job = reader->job;
    if (root == NULL) {
        return;
    }
    reader->folder = os_real_path(&job->arena, path_folder(&job->arena, json_place(root).file));
    JSON_EACH(record, types_of(job, root)) {
        const uint32_t uses = uses_of(job, record);
        const char *name = text_of(job, record, "name");
        if (uses == 0 || *name == '\0') {
            continue;
        }
        reader->owner =
            schema_add_class(&job->arena, reader->schema, name, uses, json_place(record));
        if (!read_members(reader, members_of(job, record), NULL, NULL, 0)) {
            return;
        }
    }
}

/* NULL if the project names none. Tiled opens a project whose file of object types is gone. */
static const json_t *object_types_of(job_t *job, const json_t *project) {
    const json_t *source = json_member(project, "objectTypesFile");
    const char *relative = path_with_slashes(&job->arena, json_text(job, source, ""));
    if (*relative == '\0') {
        return NULL;
    }
    const place_t place = json_place(source);
    const char *path = path_join(&job->arena, path_folder(&job->arena, place.file), relative);
    if (os_file_info(path).kind != OS_FILE) {
        job_depend(job, path_folder(&job->arena, place.file));
        job_warning(job, WARNING_NOT_KEPT, place,
                    "there is no file '%s', so its object types are left out; put it there, or "
                    "empty \"objectTypesFile\"",
                    path);
        return NULL;
    }
    bytes_t file = {0};
    bytes_t text = {0};
    if (!job_read(job, path, place, JSON_MOST_BYTES, &file) ||
        !decode_text(job, path, file, &text)) {
        return NULL;
    }
    return xml_looks_like(text) ? schema_tiled_from_xml(job, path, text)
                                : json_parse(job, path, text);
}

static void read_classes(job_t *job, schema_t *schema, const json_t *root) {
    reader_t reader = {.job = job, .schema = schema, .members_left = SCHEMA_MOST_SETTINGS};
    schema->has_tiled_project = true;
    JSON_EACH(record, types_of(job, root)) {
        if ((uses_of(job, record) >> SCHEMA_USE_PROPERTY & 1) != 0) {
            map_add(&job->arena, &reader.value_class_indices, text_of(job, record, "name"),
                    reader.value_classes.count);
            *LIST_PUSH(&job->arena, &reader.value_classes) = members_of(job, record);
        }
    }
    /* Object types come first, since in Tiled they replace the project's classes. */
    read_types(&reader, object_types_of(job, root));
    read_types(&reader, root);
}

const schema_editor_t schema_tiled = {recognises, read_enums, read_classes};

/* objecttypes.xml */

static json_t *add_element(arena_t *arena, json_t *array, const xml_element_t *element) {
    const place_t place = {.line = element->line, .column = element->column};
    json_t *record = json_add_object(arena, array, NULL, place);
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        const xml_attribute_t *attribute = &element->attributes[i];
        const bool is_default = text_equal(attribute->name, "default");
        json_add_string(arena, record, is_default ? "value" : attribute->name, place,
                        attribute->value);
    }
    return record;
}

const json_t *schema_tiled_from_xml(job_t *job, const char *path, bytes_t text) {
    const xml_element_t *document = xml_parse(job, path, text);
    if (document == NULL) {
        return NULL;
    }
    const place_t place = {path, document->line, document->column, NULL};
    if (!text_equal(document->name, "objecttypes")) {
        job_error(job, place,
                  "this is a <%.40s>, and not Tiled's <objecttypes>; give --entities the "
                  ".tiled-project",
                  document->name);
        return NULL;
    }
    arena_t *arena = &job->arena;
    json_t *root = json_new_root(arena, place);
    json_t *types = json_add_array(arena, root, "propertyTypes", place);
    for (const xml_element_t *type = document->first_child; type != NULL; type = type->next) {
        if (!text_equal(type->name, "objecttype")) {
            continue;
        }
        json_t *members = json_add_array(arena, add_element(arena, types, type), "members", place);
        for (const xml_element_t *child = type->first_child; child != NULL; child = child->next) {
            if (text_equal(child->name, "property")) {
                add_element(arena, members, child);
            }
        }
    }
    return root;
}
