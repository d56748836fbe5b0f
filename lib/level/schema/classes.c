/* Editors' classes and enums on properties, maps, layers, tilesets and tiles. */
#include <stdlib.h>
#include <string.h>

#include "level/schema/application.h"

#define SHAPES "shapes."

void schema_apply_enum(application_t *application, level_setting_t *setting) {
    const level_custom_t *custom = setting->custom;
    if (custom == NULL || *custom->member != '\0' || setting->value.type == KILN_TYPE_NONE) {
        return;
    }
    const schema_setting_t wanted = {.enumeration =
                                         schema_find_enum(application->schema, custom->type)};
    if (wanted.enumeration == NULL) {
        return;
    }
    arena_t *arena = &application->job->arena;
    const typed_value_t given = schema_typed(setting->value);
    schema_value_t value = {0};
    if (schema_convert_for(arena, given, &wanted, &value)) {
        setting->value = level_int((int64_t)value.number);
    } else {
        job_error(application->job, setting->place, "'%s' is %s, but must be %s (see %s)",
                  setting->name, schema_describe_value(arena, given),
                  schema_describe_type(arena, &wanted),
                  schema_place_text(arena, wanted.enumeration->place));
    }
    setting->custom = NULL;
}

/* Holds `members`, whose names start with `outer` and a dot, to a class, and adds them to `result`.
 * They keep no ids, which belong to the names without `outer`. */
static void add_conformed(application_t *application, const schema_type_t *type, const char *outer,
                          level_settings_t members, place_t place, level_settings_t *result) {
    arena_t *arena = &application->job->arena;
    for (size_t i = 0; i < members.count; i++) {
        members.items[i].name += strlen(outer) + 1;
    }
    schema_conform(application, type, &members, place);
    const char *name = NULL;
    for (size_t i = 0; i < members.count; i++) {
        level_setting_t member = members.items[i];
        if (i == 0 || member.name != members.items[i - 1].name) {
            name = text_format(arena, "%s.%s", outer, member.name);
        }
        member.name = name;
        member.id = 0;
        *LIST_PUSH(arena, result) = member;
    }
}

static const schema_type_t *value_class_of(const schema_t *schema, const level_setting_t *setting) {
    return setting->custom != NULL
               ? schema_find_class(schema, SCHEMA_USE_PROPERTY, setting->custom->type)
               : NULL;
}

/* Of the name of the property that the setting is, or is a member of. */
static size_t outer_length(const level_setting_t *setting) {
    return strlen(setting->name) - strlen(setting->custom->member);
}

static bool is_part_of(const level_setting_t *setting, const char *outer) {
    return setting->custom != NULL && outer_length(setting) == strlen(outer) &&
           text_starts_with(setting->name, outer);
}

/* Adds the value that starts at `first`, and gives the index after it. */
static size_t add_value(application_t *application, const schema_type_t *type,
                        const level_settings_t *written, size_t first, level_settings_t *result) {
    arena_t *arena = &application->job->arena;
    const level_setting_t *items = written->items;
    const char *outer = arena_copy(arena, items[first].name, outer_length(&items[first]));
    level_settings_t members = {0};
    size_t end = first;
    for (; end < written->count && is_part_of(&items[end], outer); end++) {
        /* A class of which nothing is set is one null. */
        const bool is_null = items[end].value.type == KILN_TYPE_NONE && items[end].flags == 0;
        const char *member = items[end].custom->member;
        if (*member == '\0' && !is_null) {
            *LIST_PUSH(arena, result) = items[end];
        } else if (*member != '\0' && (!is_null || schema_find_setting(type, member + 1) != NULL)) {
            *LIST_PUSH(arena, &members) = items[end];
        }
    }
    add_conformed(application, type, outer, members, items[first].place, result);
    return end;
}

void schema_apply_value_classes(application_t *application, level_settings_t *settings) {
    const schema_t *schema = application->schema;
    size_t at = 0;
    while (at < settings->count && value_class_of(schema, &settings->items[at]) == NULL) {
        at++;
    }
    if (at == settings->count) {
        return;
    }
    level_settings_t result = {0};
    for (at = 0; at < settings->count;) {
        const schema_type_t *type = value_class_of(schema, &settings->items[at]);
        if (type != NULL) {
            at = add_value(application, type, settings, at, &result);
        } else {
            *LIST_PUSH(&application->job->arena, &result) = settings->items[at++];
        }
    }
    *settings = result;
}

static const schema_type_t *class_named_by(const schema_t *schema, schema_use_t use,
                                           const level_setting_t *attribute) {
    return attribute != NULL && attribute->value.type == KILN_TYPE_STRING
               ? schema_find_class(schema, use, attribute->value.as.text)
               : NULL;
}

/* `type` may be NULL. */
static void apply_class(application_t *application, const schema_type_t *type,
                        level_settings_t *settings, place_t place) {
    if (type != NULL) {
        schema_conform(application, type, settings, place);
    }
    for (size_t i = 0; type == NULL && i < settings->count; i++) {
        schema_apply_enum(application, &settings->items[i]);
    }
}

static void apply_to_record(application_t *application, schema_use_t use,
                            const level_settings_t *attributes, level_settings_t *settings,
                            place_t place) {
    schema_apply_value_classes(application, settings);
    apply_class(application,
                class_named_by(application->schema, use, level_find_setting(attributes, "class")),
                settings, place);
}

/* n + 1 for a name under "shapes.n.", and otherwise 0. */
static uint64_t shape_number(const char *name) {
    if (!text_starts_with(name, SHAPES)) {
        return 0;
    }
    char *end = NULL;
    const uint64_t index = strtoull(name + strlen(SHAPES), &end, 10);
    return end != name + strlen(SHAPES) && *end == '.' ? index + 1 : 0;
}

/* A tile's collision shapes are objects, whose properties follow the tile's own, shape by shape. */
static void apply_to_shapes(application_t *application, level_tile_info_t *tile) {
    arena_t *arena = &application->job->arena;
    const level_settings_t written = tile->settings;
    level_settings_t result = {0};
    size_t at = 0;
    for (size_t i = 0; i < tile->attributes.count; i++) {
        const level_setting_t *attribute = &tile->attributes.items[i];
        const uint64_t number = shape_number(attribute->name);
        const char *last = number != 0 ? strchr(attribute->name + strlen(SHAPES), '.') : "";
        const schema_type_t *type =
            text_equal(last, ".class")
                ? class_named_by(application->schema, SCHEMA_USE_OBJECT, attribute)
                : NULL;
        if (type == NULL) {
            continue;
        }
        const char *outer = arena_copy(arena, attribute->name, (size_t)(last - attribute->name));
        while (at < written.count && shape_number(written.items[at].name) < number) {
            *LIST_PUSH(arena, &result) = written.items[at++];
        }
        level_settings_t members = {0};
        while (at < written.count && shape_number(written.items[at].name) == number) {
            *LIST_PUSH(arena, &members) = written.items[at++];
        }
        add_conformed(application, type, outer, members, attribute->place, &result);
    }
    if (result.count != 0) {
        for (; at < written.count; at++) {
            *LIST_PUSH(arena, &result) = written.items[at];
        }
        tile->settings = result;
    }
}

static void apply_to_tileset(application_t *application, level_tileset_t *tileset) {
    apply_to_record(application, SCHEMA_USE_TILESET, &tileset->attributes, &tileset->settings,
                    tileset->place);
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        level_tile_info_t *tile = &tileset->tiles.items[i];
        apply_to_record(application, SCHEMA_USE_TILE, &tile->attributes, &tile->settings,
                        tileset->place);
        apply_to_shapes(application, tile);
    }
}

void schema_apply_classes(application_t *application) {
    level_t *level = application->level;
    if (level->editor != NULL && text_equal(level->editor, "LDtk")) {
        apply_class(
            application,
            schema_find_class(application->schema, SCHEMA_USE_LDTK_LEVEL, SCHEMA_LDTK_LEVEL),
            &level->settings, level->place);
    }
    if (!application->follows_tiled_project) {
        return;
    }
    apply_to_record(application, SCHEMA_USE_MAP, &level->attributes, &level->settings,
                    level->place);
    for (size_t i = 0; i < level->layers.count; i++) {
        level_layer_t *layer = &level->layers.items[i];
        apply_to_record(application, SCHEMA_USE_LAYER, &layer->attributes, &layer->settings,
                        layer->place);
    }
    for (size_t i = 0; i < level->tilesets.count; i++) {
        apply_to_tileset(application, &level->tilesets.items[i]);
    }
}
