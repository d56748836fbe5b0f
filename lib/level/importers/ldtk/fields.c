/* The fields of LDtk's levels and entities, as settings. */
#include <string.h>

#include "level/importers/ldtk/ldtk.h"

/* One field, while it is read. */
typedef struct destination {
    const char *type; /* of one item */
    level_settings_t *settings, *attributes;
} destination_t;

const char *ldtk_level_name(const ldtk_t *ldtk, const char *id) {
    size_t position = 0;
    return map_find(&ldtk->level_positions, id, &position) ? ldtk->level_names.items[position]
                                                           : NULL;
}

static void add_part(ldtk_t *ldtk, const char *name, const char *part, level_value_t value,
                     place_t place, level_settings_t *settings) {
    if (intake_count(&ldtk->intake, 1, place)) {
        level_add_setting(ldtk->arena, settings, intake_name(&ldtk->intake, name, part, place),
                          value, place);
    }
}

void ldtk_add_texts(ldtk_t *ldtk, const char *name, const json_t *texts,
                    level_settings_t *settings) {
    if (!intake_count(&ldtk->intake, json_count(texts), json_place(texts))) {
        return;
    }
    JSON_EACH(text, json_array(ldtk->job, texts)) {
        level_add_item(ldtk->arena, settings, name, level_string(json_text(ldtk->job, text, "")),
                       json_place(text));
    }
}

void ldtk_add_rectangle(ldtk_t *ldtk, const char *name, const json_t *rectangle,
                        level_settings_t *settings) {
    static const char *const parts[][2] = {{"x", "x"}, {"y", "y"}, {"w", "width"}, {"h", "height"}};
    job_t *job = ldtk->job;
    if (json_object(job, rectangle) == NULL) {
        return;
    }
    const place_t place = json_place(rectangle);
    const uint32_t tileset = ldtk_use_tileset(ldtk, json_member(rectangle, "tilesetUid"));
    if (tileset != KILN_NO_INDEX) {
        add_part(ldtk, name, "tileset", level_string(ldtk->level->tilesets.items[tileset].name),
                 place, settings);
    }
    /* Before LDtk 1.0 the four numbers were an array. */
    const json_t *item = json_first(json_member(rectangle, "srcRect"));
    for (size_t i = 0; i < COUNT_OF(parts); i++, item = json_next(item)) {
        const json_t *value = item != NULL ? item : json_require(job, rectangle, parts[i][0]);
        add_part(ldtk, name, parts[i][1],
                 level_int(json_integer(job, value, INT32_MIN, INT32_MAX, 0)), place, settings);
    }
}

/* `name` has the item's number in it, if it is an item. */
static level_value_t read_reference(ldtk_t *ldtk, const char *name, const json_t *value,
                                    level_settings_t *attributes) {
    job_t *job = ldtk->job;
    const place_t place = json_place(value);
    const char *iid = json_text(job, json_require(job, json_object(job, value), "entityIid"), "");
    size_t index = 0;
    if (map_find(&ldtk->entity_indices, iid, &index)) {
        return level_reference((uint32_t)index);
    }
    const char *level = ldtk_level_name(ldtk, json_text(job, json_member(value, "levelIid"), ""));
    if (level == NULL || level == ldtk->level->name) {
        job_warning(job, WARNING_DANGLING_REFERENCE, place,
                    "'%s' refers to entity %.40s, which is not in the project; choose its entity "
                    "again",
                    name, iid);
    } else {
        const char *link = intake_name(&ldtk->intake, "links", name, place);
        add_part(ldtk, link, "level", level_string(level), place, attributes);
        add_part(ldtk, link, "iid", level_string(iid), place, attributes);
    }
    return level_reference(KILN_NO_INDEX);
}

static level_value_t plain_value(ldtk_t *ldtk, const destination_t *field, const char *name,
                                 const json_t *value) {
    job_t *job = ldtk->job;
    const int64_t most_exact = (int64_t)1 << 53;
    if (json_kind(value) == JSON_NULL || value == NULL) {
        return level_none();
    }
    if (text_equal(field->type, "Int")) {
        return level_int(json_integer(job, value, -most_exact, most_exact, 0));
    }
    if (text_equal(field->type, "Float")) {
        return level_float(json_real(job, value, 0));
    }
    if (text_equal(field->type, "Bool")) {
        return level_bool(json_bool(job, value, false));
    }
    if (text_equal(field->type, "Color")) {
        return level_colour(intake_colour(&ldtk->intake, value, 0));
    }
    if (text_equal(field->type, "EntityRef")) {
        return read_reference(ldtk, name, value, field->attributes);
    }
    const char *text = json_text(job, value, "");
    return level_string(text_equal(field->type, "FilePath") ? intake_path(ldtk->arena, "", text)
                                                            : text);
}

static bool is_plain(const char *type) {
    static const char *const types[] = {"Int",        "Float",     "Bool",
                                        "Color",      "EntityRef", "String",
                                        "Multilines", "FilePath",  "MultiLines"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (text_equal(type, types[i])) {
            return true;
        }
    }
    return strstr(type, "Enum") != NULL;
}

/* Points, and any type that a later LDtk may add, are kept with the members that they have. */
static void add_value(ldtk_t *ldtk, const destination_t *field, const char *name,
                      const json_t *value, place_t place) {
    if (is_plain(field->type) || json_kind(value) == JSON_NULL || value == NULL) {
        level_add_setting(ldtk->arena, field->settings, name, plain_value(ldtk, field, name, value),
                          place);
    } else if (text_equal(field->type, "Tile")) {
        ldtk_add_rectangle(ldtk, name, value, field->settings);
    } else {
        level_add_json(ldtk->job, field->settings, name, value);
    }
}

static void add_items(ldtk_t *ldtk, const destination_t *field, const char *name,
                      const json_t *items, place_t place) {
    if (json_count(items) == 0) {
        level_add_empty_list(ldtk->arena, field->settings, name, place);
    }
    size_t index = 0;
    JSON_EACH(item, items) {
        const char *item_name = intake_item_name(&ldtk->intake, name, index++, place);
        if (is_plain(field->type)) {
            level_add_item(ldtk->arena, field->settings, name,
                           plain_value(ldtk, field, item_name, item), json_place(item));
        } else {
            add_value(ldtk, field, item_name, item, json_place(item));
        }
    }
}

void ldtk_read_fields(ldtk_t *ldtk, const json_t *record, level_settings_t *settings,
                      level_settings_t *attributes) {
    job_t *job = ldtk->job;
    JSON_EACH(item, json_array(job, json_member(record, "fieldInstances"))) {
        const json_t *instance = json_object(job, item);
        const json_t *identifier = json_require(job, instance, "__identifier");
        const json_t *value = json_member(instance, "__value");
        const place_t place = json_place(identifier);
        if (!intake_count(&ldtk->intake, 1 + json_count(value), place)) {
            return;
        }
        const char *name = intake_name(&ldtk->intake, NULL, json_text(job, identifier, ""), place);
        destination_t field = {json_text(job, json_member(instance, "__type"), ""), settings,
                               attributes};
        if (text_starts_with(field.type, "Array<")) {
            const char *inner = field.type + strlen("Array<");
            field.type = arena_copy(ldtk->arena, inner, strcspn(inner, ">"));
            add_items(ldtk, &field, name, json_array(job, value), place);
        } else {
            add_value(ldtk, &field, name, value, place);
        }
    }
}
