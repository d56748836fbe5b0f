/* Tiled's objects, and the templates that they start from. */
#include <string.h>

#include "level/importers/tiled/tiled.h"

typedef struct tiled_template {
    tiled_object_t object;
    bool is_being_read;
} tiled_template_t;

static const tiled_object_t blank_object = {
    .name = "", .class_name = "", .opacity = 1, .visible = true};

static const char object_keys[] =
    " capsule class ellipse gid height id name opacity point polygon polyline properties"
    " propertytypes rotation template text type visible width x y ";

static const field_t text_fields[] = {
    {"text", "text", FIELD_TEXT, 0, NULL},
    {"fontfamily", "font", FIELD_TEXT, 0, "sans-serif"},
    {"pixelsize", "font_size", FIELD_INT, 16, NULL},
    {"color", "colour", FIELD_COLOUR, 0x000000FF, NULL},
    {"wrap", "wrap", FIELD_BOOL, 0, NULL},
    {"bold", "bold", FIELD_BOOL, 0, NULL},
    {"italic", "italic", FIELD_BOOL, 0, NULL},
    {"underline", "underline", FIELD_BOOL, 0, NULL},
    {"strikeout", "strikeout", FIELD_BOOL, 0, NULL},
    {"kerning", "kerning", FIELD_BOOL, 1, NULL},
    {"halign", "align_x", FIELD_TEXT, 0, "left"},
    {"valign", "align_y", FIELD_TEXT, 0, "top"},
    {0},
};

/* Some exporters write a flipped tile as a negative number, which Tiled takes for its bits. */
static uint32_t read_gid(job_t *job, const json_t *value) {
    return (uint32_t)json_integer(job, value, INT32_MIN, UINT32_MAX, 0);
}

/* A template numbers its tile from a `firstgid` of its own. */
static uint32_t gid_in_map(tiled_t *tiled, const tiled_file_t *file, const json_t *value,
                           uint32_t gid) {
    job_t *job = tiled->job;
    const json_t *reference = json_object(job, json_require(job, file->root, "tileset"));
    const int64_t first =
        json_integer(job, json_member(reference, "firstgid"), 1, TILED_NUMBER_MASK, 1);
    tiled_tileset_t *tileset = tiled_template_tileset(tiled, file, reference);
    if (tileset == NULL) {
        return 0;
    }
    const int64_t id = (gid & TILED_NUMBER_MASK) - first;
    if (id < 0 || id + tileset->result.first_tile > TILED_NUMBER_MASK) {
        json_error(job, value, "the tile is not in the template's tileset");
        return 0;
    }
    return (gid & ~TILED_NUMBER_MASK) | tiled_tile_number(tiled, tileset, (uint32_t)id);
}

static tiled_object_t read_template(tiled_t *tiled, const tiled_file_t *from,
                                    const json_t *source) {
    job_t *job = tiled->job;
    const tiled_file_t file = tiled_open(tiled, from, source, "template");
    const json_t *record = json_object(job, json_require(job, file.root, "object"));
    if (record == NULL) {
        return blank_object;
    }
    tiled->template_depth++;
    tiled_object_t object = tiled_read_object(tiled, &file, record);
    tiled->template_depth--;
    const json_t *gid = json_member(record, "gid");
    if (read_gid(job, gid) != 0 && (object.gid & TILED_NUMBER_MASK) != 0) {
        object.gid = gid_in_map(tiled, &file, gid, object.gid);
    }
    return object;
}

static tiled_object_t template_object(tiled_t *tiled, const tiled_file_t *from,
                                      const json_t *source) {
    const char *identity = tiled_identity(tiled, from, source);
    size_t index = tiled->templates.count;
    if (map_find(&tiled->template_indices, identity, &index)) {
        if (tiled->templates.items[index]->is_being_read) {
            job_error(tiled->job, json_place(source),
                      "the template '%s' includes itself, through a circle of templates; take "
                      "'template' out of one of their files",
                      json_text(tiled->job, source, ""));
        }
        return tiled->templates.items[index]->object;
    }
    if (tiled->template_depth == TILED_MOST_TEMPLATE_DEPTH) {
        job_error(tiled->job, json_place(source),
                  "templates include each other more than the limit of %u deep",
                  TILED_MOST_TEMPLATE_DEPTH);
        return blank_object;
    }
    tiled_template_t *entry = ARENA_NEW(tiled->arena, tiled_template_t, 1);
    *entry = (tiled_template_t){blank_object, true};
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    *LIST_PUSH(tiled->arena, &tiled->templates) = entry;
    map_add(tiled->arena, &tiled->template_indices, identity, index);
    *entry = (tiled_template_t){read_template(tiled, from, source), false};
    return entry->object;
}

/* "x,y x,y", as XML has them. */
static void read_points_text(tiled_t *tiled, const json_t *value, tiled_object_t *object) {
    char *at = arena_copy(tiled->arena, json_text(tiled->job, value, ""),
                          strlen(json_text(tiled->job, value, "")));
    for (at += strspn(at, " "); *at != '\0'; at += strspn(at, " ")) {
        const char *x = at;
        at += strcspn(at, " ");
        if (*at != '\0') {
            *at++ = '\0';
        }
        char *comma = strchr(x, ',');
        if (comma != NULL) {
            *comma = '\0';
        }
        level_point_t point;
        if (comma == NULL || !text_to_real(x, &point.x) || !text_to_real(comma + 1, &point.y)) {
            json_error(tiled->job, value, "point %zu is not two numbers, as in 8,-4.5",
                       object->points.count);
            return;
        }
        if (!intake_count(&tiled->intake, 1, object->place)) {
            return;
        }
        *LIST_PUSH(tiled->arena, &object->points) = point;
    }
}

static void read_points(tiled_t *tiled, const json_t *value, tiled_object_t *object) {
    job_t *job = tiled->job;
    if (json_kind(value) == JSON_STRING) {
        read_points_text(tiled, value, object);
        return;
    }
    JSON_EACH(item, json_array(job, value)) {
        const json_t *record = json_object(job, item);
        level_point_t *point = LIST_PUSH(tiled->arena, &object->points);
        point->x = json_real(job, json_require(job, record, "x"), 0);
        point->y = json_real(job, json_require(job, record, "y"), 0);
    }
}

/* Replaces the template's shape, and all that belongs to that. */
static void set_shape(tiled_object_t *object, const char *shape) {
    object->shape = shape;
    object->points = blank_object.points;
    object->text = blank_object.text;
}

static void read_shape(tiled_t *tiled, const json_t *record, tiled_object_t *object) {
    JSON_EACH(member, record) {
        const char *key = json_key(member);
        if (text_equal(key, "polygon") || text_equal(key, "polyline")) {
            set_shape(object, key);
            read_points(tiled, member, object);
        } else if (text_equal(key, "text")) {
            const json_t *text = json_object(tiled->job, member);
            set_shape(object, key);
            intake_check_keys(&tiled->intake, text, "a text", text_fields, " ");
            intake_fields(&tiled->intake, text, text_fields, NULL, &object->text);
        } else if ((text_equal(key, "ellipse") || text_equal(key, "capsule") ||
                    text_equal(key, "point")) &&
                   json_bool(tiled->job, member, false)) {
            set_shape(object, key);
        }
    }
}

/* As in Tiled, an empty name or class, tile 0 and a size with a side of 0 leave the template's. */
tiled_object_t tiled_read_object(tiled_t *tiled, const tiled_file_t *file, const json_t *record) {
    job_t *job = tiled->job;
    const place_t place = json_place(record);
    record = json_object(job, record);
    intake_check_keys(&tiled->intake, record, "an object", NULL, object_keys);
    const json_t *source = json_member(record, "template");
    const bool is_instance = *json_text(job, source, "") != '\0';
    tiled_object_t object = is_instance ? template_object(tiled, file, source) : blank_object;
    object.place = place;
    object.id = (uint32_t)json_integer(job, json_member(record, "id"), 0, INT32_MAX, 0);
    const char *name = json_text(job, json_member(record, "name"), "");
    const char *class_name = tiled_class(tiled, record);
    object.name = *name != '\0' ? name : object.name;
    object.class_name = *class_name != '\0' ? class_name : object.class_name;
    object.x = json_real(job, json_member(record, "x"), 0);
    object.y = json_real(job, json_member(record, "y"), 0);
    const double width = json_real(job, json_member(record, "width"), 0);
    const double height = json_real(job, json_member(record, "height"), 0);
    if (!is_instance || (width > 0 && height > 0)) {
        object.width = width;
        object.height = height;
    }
    object.rotation = json_real(job, json_member(record, "rotation"), object.rotation);
    object.opacity = json_real(job, json_member(record, "opacity"), object.opacity);
    object.visible = json_bool(job, json_member(record, "visible"), object.visible);
    const uint32_t gid = read_gid(job, json_member(record, "gid"));
    object.gid = gid != 0 ? gid : object.gid;
    read_shape(tiled, record, &object);
    object.properties =
        tiled_inherit(tiled, tiled_properties(tiled, file, record), object.properties);
    return object;
}

static void add_attribute(tiled_t *tiled, const tiled_object_t *object, const char *prefix,
                          const char *name, level_value_t value, level_settings_t *attributes) {
    if (intake_count(&tiled->intake, 1, object->place)) {
        level_add_setting(tiled->arena, attributes,
                          intake_name(&tiled->intake, prefix, name, object->place), value,
                          object->place);
    }
}

void tiled_describe_object(tiled_t *tiled, const tiled_object_t *object, const char *prefix,
                           level_settings_t *attributes) {
    const uint32_t tile = object->gid & TILED_NUMBER_MASK;
    const struct {
        const char *name;
        level_value_t value;
        bool is_given;
    } values[] = {
        {"id", level_int(object->id), object->id != 0},
        {"shape", level_string(object->shape), object->shape != NULL},
        {"rotation", level_float(object->rotation), object->rotation != 0},
        {"opacity", level_float(object->opacity), object->opacity != 1},
        {"visible", level_bool(false), !object->visible},
        {"tile", level_int(tile), tile != 0},
        {"flips", level_int(tiled_flips(object->gid)), tile != 0 && tile != object->gid},
    };
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (values[i].is_given) {
            add_attribute(tiled, object, prefix, values[i].name, values[i].value, attributes);
        }
    }
    for (size_t i = 0; i < object->text.count; i++) {
        const level_setting_t *text = &object->text.items[i];
        add_attribute(tiled, object, prefix, text->name, text->value, attributes);
    }
}

/* Moves a tile object from the point that Tiled holds it by to its top-left corner. */
static void place_tile_object(tiled_t *tiled, const tiled_object_t *object,
                              const tiled_tileset_t *tileset, const tiled_tile_t *tile,
                              level_entity_t *entity) {
    level_point_t pivot = {tiled->grid.isometric ? 0.5 : 0, 1};
    if (tileset != NULL) {
        pivot = tileset->has_pivot ? tileset->pivot : pivot;
        if (entity->width == 0) {
            entity->width = tile != NULL ? tile->width : tileset->result.tile_width;
        }
        if (entity->height == 0) {
            entity->height = tile != NULL ? tile->height : tileset->result.tile_height;
        }
    }
    entity->x -= pivot.x * entity->width;
    entity->y -= pivot.y * entity->height;
    const bool matters = object->rotation != 0 || tiled->grid.isometric || tiled->grid.oblique;
    if (matters && pivot.x != 0) {
        add_attribute(tiled, object, NULL, "pivot_x", level_float(pivot.x), &entity->attributes);
    }
    if (matters && pivot.y != 0) {
        add_attribute(tiled, object, NULL, "pivot_y", level_float(pivot.y), &entity->attributes);
    }
}

static void add_settings(tiled_t *tiled, const tiled_object_t *object,
                         tiled_properties_t properties, level_settings_t *settings) {
    const bool has_name = *object->name != '\0';
    if (has_name) {
        level_add_setting(tiled->arena, settings, "name", level_string(object->name),
                          object->place);
    }
    tiled_add_properties(tiled, properties, NULL, settings);
    for (size_t i = 1; has_name && i < settings->count; i++) {
        if (text_equal(settings->items[i].name, "name")) {
            settings->items[i].name = "properties.name";
            job_warning(tiled->job, WARNING_RENAMED_PROPERTY, object->place,
                        "the object '%.80s' also has a property called 'name', which becomes "
                        "'properties.name'; rename the property",
                        object->name);
        }
    }
}

void tiled_add_entity(tiled_t *tiled, const tiled_object_t *object) {
    level_t *level = tiled->level;
    const uint32_t number = object->gid & TILED_NUMBER_MASK;
    const tiled_tileset_t *tileset = tiled_tileset_of(tiled, number);
    const tiled_tile_t *tile = tiled_tile_of(tileset, number);
    const char *type_name =
        *object->class_name == '\0' && tile != NULL ? tile->class_name : object->class_name;
    level_entity_t *entity = level_add_entity(tiled->job, level, type_name, object->place);
    if (entity == NULL || !intake_count(&tiled->intake, object->points.count, object->place)) {
        return;
    }
    entity->layer = (uint32_t)level->layers.count - 1;
    const level_layer_t *layer = &level->layers.items[entity->layer];
    const level_point_t offset = tiled_unproject(&tiled->grid, (level_point_t){layer->x, layer->y});
    entity->x = offset.x + object->x;
    entity->y = offset.y + object->y;
    entity->width = object->width;
    entity->height = object->height;
    for (size_t i = 0; i < object->points.count; i++) {
        *LIST_PUSH(tiled->arena, &entity->points) = object->points.items[i];
    }
    tiled_describe_object(tiled, object, NULL, &entity->attributes);
    if (number != 0) {
        place_tile_object(tiled, object, tileset, tile, entity);
    }
    add_settings(tiled, object,
                 tile != NULL ? tiled_inherit(tiled, object->properties, tile->properties)
                              : object->properties,
                 &entity->settings);
}
