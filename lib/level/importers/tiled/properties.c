/* Tiled's custom properties, as settings. */
#include <stdlib.h>
#include <string.h>

#include "level/importers/tiled/tiled.h"

/* A property or an item of a list, however its file spells it. */
typedef struct typed {
    const char *name;
    const char *type; /* "" for a member of a class in JSON, which has none */
    const json_t *value;
    const json_t *record; /* that holds the above; NULL if only the value is given */
} typed_t;

typedef struct typed_list {
    typed_t *items;
    size_t count;
} typed_list_t;

static const int64_t most_exact = (int64_t)1 << 53;

static typed_t read_typed(job_t *job, const json_t *record) {
    const json_t *object = json_object(job, record);
    typed_t typed = {.value = json_member(object, "value"), .record = record};
    typed.name = json_text(job, json_member(object, "name"), "");
    typed.type = json_text(job, json_member(object, "type"), "");
    return typed;
}

static place_t typed_place(const typed_t *typed) {
    return json_place(typed->record != NULL ? typed->record : typed->value);
}

static int compare_typed(const void *left, const void *right) {
    const typed_t *a = left;
    const typed_t *b = right;
    const int order = strcmp(a->name, b->name);
    if (order != 0) {
        return order;
    }
    const place_t at_a = typed_place(a);
    const place_t at_b = typed_place(b);
    return at_a.line != at_b.line ? (at_a.line > at_b.line) - (at_a.line < at_b.line)
                                  : (at_a.column > at_b.column) - (at_a.column < at_b.column);
}

/* From an array of records, or from an object of values with perhaps an object of their types. */
static typed_list_t sorted_by_name(tiled_t *tiled, const json_t *values, const json_t *types) {
    job_t *job = tiled->job;
    const bool has_records = json_kind(values) != JSON_OBJECT;
    if ((has_records && json_array(job, values) == NULL) ||
        !intake_count(&tiled->intake, json_count(values), json_place(values))) {
        return (typed_list_t){0};
    }
    typed_list_t list = {ARENA_NEW(tiled->arena, typed_t, json_count(values)), 0};
    JSON_EACH(value, values) {
        list.items[list.count++] =
            has_records ? read_typed(job, value) : (typed_t){json_key(value), "", value, NULL};
    }
    qsort(list.items, list.count, sizeof *list.items, compare_typed);
    map_t indices = {0};
    for (size_t i = 0; i < list.count; i++) {
        if (i > 0 && text_equal(list.items[i].name, list.items[i - 1].name)) {
            job_error(job, typed_place(&list.items[i]),
                      "the property '%.80s' is given twice; remove one of them",
                      list.items[i].name);
        }
        if (types != NULL) {
            map_add(tiled->arena, &indices, list.items[i].name, i);
        }
    }
    JSON_EACH(type, json_object(job, types)) {
        size_t index = 0;
        if (map_find(&indices, json_key(type), &index)) {
            list.items[index].type = json_text(job, type, "");
        }
    }
    return list;
}

/* Tiled writes every colour as #AARRGGBB, which ordinary text hardly ever is. */
static level_value_t untyped_value(job_t *job, const typed_t *typed) {
    switch (json_kind(typed->value)) {
    case JSON_BOOL:
        return level_bool(json_bool(job, typed->value, false));
    case JSON_NUMBER:
        return level_number(json_real(job, typed->value, 0));
    case JSON_NULL:
        return level_none();
    default: {
        const char *text = json_text(job, typed->value, "");
        uint32_t colour = 0;
        const bool is_colour = typed->record == NULL && *text == '#' && strlen(text) == 9 &&
                               intake_parse_colour(text, &colour);
        return is_colour ? level_colour(colour) : level_string(text);
    }
    }
}

static level_value_t plain_value(tiled_t *tiled, const tiled_file_t *file, const typed_t *typed) {
    job_t *job = tiled->job;
    const json_t *value = typed->value;
    if (text_equal(typed->type, "string")) {
        return level_string(json_text(job, value, ""));
    }
    if (text_equal(typed->type, "int")) {
        return level_int(json_integer(job, value, -most_exact, most_exact, 0));
    }
    if (text_equal(typed->type, "float")) {
        return level_float(json_real(job, value, 0));
    }
    if (text_equal(typed->type, "bool")) {
        return level_bool(json_bool(job, value, false));
    }
    if (text_equal(typed->type, "color")) {
        return *json_text(job, value, "") != '\0'
                   ? level_colour(intake_colour(&tiled->intake, value, 0))
                   : level_none();
    }
    if (text_equal(typed->type, "file")) {
        return level_string(intake_path(tiled->arena, file->folder, json_text(job, value, "")));
    }
    if (text_equal(typed->type, "object")) {
        return level_reference((uint32_t)json_integer(job, value, 0, INT32_MAX, 0));
    }
    if (*typed->type != '\0') {
        job_warning(job, WARNING_UNKNOWN_FIELD, typed_place(typed),
                    "the property type '%.40s' is not known; the value is kept as it is written",
                    typed->type);
    }
    return untyped_value(job, typed);
}

static bool is_list(const typed_t *typed) {
    return text_equal(typed->type, "list") ||
           (*typed->type == '\0' && json_kind(typed->value) == JSON_ARRAY);
}

static bool is_class(const typed_t *typed) {
    return text_equal(typed->type, "class") ||
           (*typed->type == '\0' && json_kind(typed->value) == JSON_OBJECT);
}

static typed_t list_item(job_t *job, const json_t *item) {
    return json_kind(item) == JSON_OBJECT ? read_typed(job, item) : (typed_t){"", "", item, NULL};
}

/* For the schema, which has the project's types. An outer value's replaces those inside it. */
static void note_custom_type(tiled_t *tiled, const char *name, const typed_t *typed, size_t first) {
    const char *type = json_text(tiled->job, json_member(typed->record, "propertytype"), "");
    const size_t length = *type != '\0' ? strlen(name) : 0;
    for (size_t i = first; *type != '\0' && i < tiled->scratch_settings.count; i++) {
        level_setting_t *setting = &tiled->scratch_settings.items[i];
        const level_custom_t custom = {
            type, text_starts_with(setting->name, name) ? setting->name + length : ""};
        setting->custom = arena_copy(tiled->arena, &custom, sizeof custom);
    }
}

static void flatten(tiled_t *tiled, const tiled_file_t *file, const char *name,
                    const typed_t *typed);

static void flatten_list(tiled_t *tiled, const tiled_file_t *file, const char *name,
                         const typed_t *list) {
    const json_t *items = json_array(tiled->job, list->value);
    if (!intake_count(&tiled->intake, json_count(items), typed_place(list))) {
        return;
    }
    bool is_plain = true;
    JSON_EACH(item, items) {
        const typed_t typed = list_item(tiled->job, item);
        is_plain = is_plain && !is_list(&typed) && !is_class(&typed);
    }
    size_t index = 0;
    JSON_EACH(item, items) {
        const typed_t typed = list_item(tiled->job, item);
        const place_t place = json_place(item);
        if (is_plain) {
            level_add_item(tiled->arena, &tiled->scratch_settings, name,
                           plain_value(tiled, file, &typed), place);
            note_custom_type(tiled, name, &typed, tiled->scratch_settings.count - 1);
        } else {
            flatten(tiled, file, intake_item_name(&tiled->intake, name, index++, place), &typed);
        }
    }
    if (json_count(items) == 0) {
        level_add_empty_list(tiled->arena, &tiled->scratch_settings, name, typed_place(list));
    }
}

static void flatten_class(tiled_t *tiled, const tiled_file_t *file, const char *name,
                          const typed_t *typed) {
    const json_t *values =
        typed->value != NULL ? typed->value : json_member(typed->record, "properties");
    const typed_list_t members = sorted_by_name(tiled, values, NULL);
    for (size_t i = 0; i < members.count; i++) {
        const typed_t *member = &members.items[i];
        flatten(tiled, file, intake_name(&tiled->intake, name, member->name, typed_place(member)),
                member);
    }
    if (members.count == 0) {
        level_add_setting(tiled->arena, &tiled->scratch_settings, name, level_none(),
                          typed_place(typed));
    }
}

/* Adds to the scratch settings. */
static void flatten(tiled_t *tiled, const tiled_file_t *file, const char *name,
                    const typed_t *typed) {
    const size_t first = tiled->scratch_settings.count;
    if (is_list(typed)) {
        flatten_list(tiled, file, name, typed);
    } else if (is_class(typed)) {
        flatten_class(tiled, file, name, typed);
    } else {
        level_add_setting(tiled->arena, &tiled->scratch_settings, name,
                          plain_value(tiled, file, typed), typed_place(typed));
    }
    note_custom_type(tiled, name, typed, first);
}

tiled_properties_t tiled_read_properties(tiled_t *tiled, const tiled_file_t *file,
                                         const json_t *values, const json_t *types) {
    const typed_list_t list = sorted_by_name(tiled, values, types);
    tiled_property_t *properties = ARENA_NEW(tiled->arena, tiled_property_t, list.count);
    level_settings_t *scratch = &tiled->scratch_settings;
    for (size_t i = 0; i < list.count; i++) {
        const typed_t *typed = &list.items[i];
        const place_t place = typed_place(typed);
        scratch->count = 0;
        flatten(tiled, file, intake_name(&tiled->intake, NULL, typed->name, place), typed);
        const size_t size = scratch->count * sizeof *scratch->items;
        properties[i] = (tiled_property_t){
            typed->name, arena_copy(tiled->arena, scratch->items, size), scratch->count, place};
    }
    return (tiled_properties_t){properties, list.count};
}

tiled_properties_t tiled_properties(tiled_t *tiled, const tiled_file_t *file,
                                    const json_t *record) {
    return tiled_read_properties(tiled, file, json_member(record, "properties"),
                                 json_member(record, "propertytypes"));
}

tiled_properties_t tiled_inherit(tiled_t *tiled, tiled_properties_t own,
                                 tiled_properties_t inherited) {
    if (own.count == 0) {
        return inherited;
    }
    if (inherited.count == 0 ||
        !intake_count(&tiled->intake, inherited.count, own.items[0].place)) {
        return own;
    }
    tiled_properties_t all = {
        ARENA_NEW(tiled->arena, tiled_property_t, own.count + inherited.count), 0};
    size_t next = 0;
    for (size_t i = 0; i < own.count; i++) {
        for (; next < inherited.count; next++) {
            const int order = strcmp(inherited.items[next].name, own.items[i].name);
            if (order > 0) {
                break;
            }
            if (order < 0) {
                all.items[all.count++] = inherited.items[next];
            }
        }
        all.items[all.count++] = own.items[i];
    }
    while (next < inherited.count) {
        all.items[all.count++] = inherited.items[next++];
    }
    return all;
}

void tiled_add_properties(tiled_t *tiled, tiled_properties_t properties, const char *prefix,
                          level_settings_t *settings) {
    bool is_nested = false;
    for (size_t i = 0; i < properties.count; i++) {
        const tiled_property_t *property = &properties.items[i];
        if (!intake_count(&tiled->intake, property->count, property->place)) {
            return;
        }
        for (size_t j = 0; j < property->count; j++) {
            level_setting_t setting = property->settings[j];
            is_nested |= setting.name != property->name;
            setting.name = intake_name(&tiled->intake, prefix, setting.name, setting.place);
            *LIST_PUSH(tiled->arena, settings) = setting;
        }
    }
    if (is_nested && prefix == NULL) {
        level_check_setting_names(tiled->job, settings);
    }
}

const char *tiled_class(tiled_t *tiled, const json_t *record) {
    const char *name = json_text(tiled->job, json_member(record, "class"), "");
    return *name != '\0' ? name : json_text(tiled->job, json_member(record, "type"), "");
}
