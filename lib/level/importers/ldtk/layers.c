/* The layers of an LDtk level, back first, and the entities in them. */
#include "level/importers/ldtk/ldtk.h"

static const field_t iid_field[] = {
    {"iid", "iid", FIELD_TEXT, 0, NULL},
    {0},
};

static const char layer_keys[] =
    " __cHei __cWid __gridSize __identifier __opacity __pxTotalOffsetX __pxTotalOffsetY"
    " __tilesetDefUid __tilesetRelPath __type autoLayerTiles entityInstances gridTiles intGrid"
    " intGridCsv layerDefUid levelId optionalRules overrideTilesetUid pxOffsetX pxOffsetY seed"
    " visible ";

static const char entity_keys[] = " __grid __identifier __pivot __smartColor __tags __tile __worldX"
                                  " __worldY defUid fieldInstances height px width ";

static const field_t tile_pivot_fields[] = {
    {"tilePivotX", "tile_pivot_x", FIELD_FLOAT, 0, NULL},
    {"tilePivotY", "tile_pivot_y", FIELD_FLOAT, 0, NULL},
    {0},
};

static const field_t value_fields[] = {
    {"identifier", "name", FIELD_TEXT, 0, NULL},
    {"color", "colour", FIELD_COLOUR, 0, NULL},
    {0},
};

/* A layer of one level, and what the project says of it. */
typedef struct instance {
    const json_t *record, *definition;
    const char *name;
} instance_t;

/* Old projects leave some of an instance's members to its definition. */
static const json_t *either(const json_t *record, const char *key, const json_t *definition,
                            const char *definition_key) {
    const json_t *member = json_member(record, key);
    return member != NULL ? member : json_member(definition, definition_key);
}

static double read_offset(job_t *job, const instance_t *instance, const char *total_key,
                          const char *key) {
    const double own = json_real(job, json_member(instance->record, key), 0);
    const double shared = json_real(job, json_member(instance->definition, key), 0);
    return json_real(job, json_member(instance->record, total_key), own + shared);
}

static level_layer_t *add_layer(ldtk_t *ldtk, const instance_t *instance, const char *name,
                                uint32_t kind) {
    job_t *job = ldtk->job;
    const json_t *record = instance->record;
    const json_t *definition = instance->definition;
    level_layer_t *layer = level_add_layer(job, ldtk->level, name, kind, json_place(record));
    if (layer == NULL) {
        return NULL;
    }
    layer->tile_width =
        (uint32_t)json_integer(job, json_require(job, record, "__gridSize"), 1, LEVEL_MOST_SIDE, 1);
    layer->tile_height = layer->tile_width;
    layer->x = read_offset(job, instance, "__pxTotalOffsetX", "pxOffsetX");
    layer->y = read_offset(job, instance, "__pxTotalOffsetY", "pxOffsetY");
    layer->opacity = json_real(job, either(record, "__opacity", definition, "displayOpacity"), 1);
    layer->flags = json_bool(job, json_member(record, "visible"), true) ? KILN_LAYER_VISIBLE : 0;
    /* LDtk's factor is how much of the camera's movement the layer does not follow. */
    layer->parallax_x = 1 - json_real(job, json_member(definition, "parallaxFactorX"), 0);
    layer->parallax_y = 1 - json_real(job, json_member(definition, "parallaxFactorY"), 0);
    intake_fields(&ldtk->intake, record, iid_field, NULL, &layer->attributes);
    if (layer->parallax_x != 1 &&
        json_bool(job, json_member(definition, "parallaxScaling"), true)) {
        level_add_setting(ldtk->arena, &layer->attributes, "parallax_scaling", level_bool(true),
                          layer->place);
    }
    return layer;
}

/* NULL after an error. */
static level_layer_t *add_grid(ldtk_t *ldtk, const instance_t *instance, const char *name,
                               uint32_t kind) {
    job_t *job = ldtk->job;
    const size_t errors_before = job->error_count;
    level_layer_t *layer = add_layer(ldtk, instance, name, kind);
    const uint64_t width =
        (uint64_t)json_integer(job, json_require(job, instance->record, "__cWid"), 0, INT32_MAX, 0);
    const uint64_t height =
        (uint64_t)json_integer(job, json_require(job, instance->record, "__cHei"), 0, INT32_MAX, 0);
    if (layer == NULL || job->error_count != errors_before) {
        return NULL;
    }
    /* An empty layer of any size is a few bytes, and a project has any number of levels. */
    if (ldtk->cell_count != 0 &&
        ldtk->cell_count + ldtk->level->cell_count + width * height > LEVEL_MOST_CELLS) {
        job_error(job, layer->place,
                  "the project's levels have more than the limit of %zu cells in all; compile them "
                  "one at a time with --level",
                  LEVEL_MOST_CELLS);
        return NULL;
    }
    return level_add_cells(job, ldtk->level, layer, width, height) ? layer : NULL;
}

static void add_tile_layer(ldtk_t *ldtk, const instance_t *instance, const char *name) {
    level_layer_t *layer = add_grid(ldtk, instance, name, KILN_LAYER_TILES);
    if (layer == NULL) {
        return;
    }
    const json_t *uid =
        either(instance->record, "__tilesetDefUid", instance->definition, "autoTilesetDefUid");
    if (json_member(instance->record, "__tilesetDefUid") == NULL && json_kind(uid) <= JSON_NULL) {
        uid = json_member(instance->definition, "tilesetDefUid");
    }
    const uint32_t tileset = ldtk_use_tileset(ldtk, uid);
    if (tileset != KILN_NO_INDEX) {
        layer->tilesets = (kiln_range){tileset, 1};
    }
    intake_fields(&ldtk->intake, instance->definition, tile_pivot_fields, NULL, &layer->attributes);
    ldtk_read_tiles(ldtk, instance->record, ldtk_tileset(ldtk, uid), layer);
}

static void read_tiles(ldtk_t *ldtk, const instance_t *instance) {
    add_tile_layer(ldtk, instance, instance->name);
}

static const json_t *group_name(job_t *job, const json_t *groups, const json_t *value) {
    const int64_t uid = json_integer(job, json_member(value, "groupUid"), 0, INT32_MAX, 0);
    JSON_EACH(group, groups) {
        if (json_integer(job, json_member(group, "uid"), 0, INT32_MAX, -1) == uid) {
            return json_member(group, "identifier");
        }
    }
    return NULL;
}

static void describe_values(ldtk_t *ldtk, const json_t *definition, level_layer_t *layer) {
    job_t *job = ldtk->job;
    const json_t *groups = json_member(definition, "intGridValuesGroups");
    int64_t position = 0;
    JSON_EACH(value, json_array(job, json_member(definition, "intGridValues"))) {
        const place_t place = json_place(value);
        if (!intake_count(&ldtk->intake, 1 + json_count(groups), place)) {
            return;
        }
        const int64_t number =
            json_integer(job, json_member(value, "value"), 0, INT32_MAX, ++position);
        const char *prefix = intake_item_name(&ldtk->intake, "values", (size_t)number, place);
        intake_fields(&ldtk->intake, value, value_fields, prefix, &layer->attributes);
        const char *group = json_text(job, group_name(job, groups, value), "");
        if (*group != '\0') {
            level_add_setting(ldtk->arena, &layer->attributes,
                              intake_name(&ldtk->intake, prefix, "group", place),
                              level_string(group), place);
        }
    }
}

static void read_int_grid(ldtk_t *ldtk, const instance_t *instance) {
    level_layer_t *layer = add_grid(ldtk, instance, instance->name, KILN_LAYER_VALUES);
    if (layer == NULL) {
        return;
    }
    describe_values(ldtk, instance->definition, layer);
    ldtk_read_values(ldtk, instance->record, layer);
    if (json_kind(json_member(instance->record, "__tilesetDefUid")) > JSON_NULL ||
        json_count(json_member(instance->record, "autoLayerTiles")) != 0) {
        add_tile_layer(ldtk, instance, text_format(ldtk->arena, "%s.tiles", instance->name));
    }
}

static void place_entity(ldtk_t *ldtk, const json_t *record, level_entity_t *entity) {
    job_t *job = ldtk->job;
    const json_t *definition =
        ldtk_definition(ldtk, &ldtk->entity_definitions, json_member(record, "defUid"));
    level_point_t pivot;
    pivot.x = json_real(job, json_member(definition, "pivotX"), 0);
    pivot.y = json_real(job, json_member(definition, "pivotY"), 0);
    pivot = ldtk_pair(job, json_member(record, "__pivot"), pivot);
    const level_point_t at = ldtk_pair(job, json_require(job, record, "px"), (level_point_t){0});
    const level_layer_t *layer = &ldtk->level->layers.items[entity->layer];
    entity->width = json_real(job, either(record, "width", definition, "width"), 0);
    entity->height = json_real(job, either(record, "height", definition, "height"), 0);
    entity->x = layer->x + at.x - pivot.x * entity->width;
    entity->y = layer->y + at.y - pivot.y * entity->height;
    if (pivot.x != 0) {
        level_add_setting(ldtk->arena, &entity->attributes, "pivot_x", level_float(pivot.x),
                          entity->place);
    }
    if (pivot.y != 0) {
        level_add_setting(ldtk->arena, &entity->attributes, "pivot_y", level_float(pivot.y),
                          entity->place);
    }
    ldtk_add_texts(ldtk, "tags", either(record, "__tags", definition, "tags"), &entity->attributes);
}

static void describe_sprite(ldtk_t *ldtk, const json_t *record, level_entity_t *entity) {
    static const field_t fields[] = {
        {"tileRenderMode", "mode", FIELD_TEXT, 0, "FitInside"},
        {"tileOpacity", "opacity", FIELD_FLOAT, 1, NULL},
        {0},
    };
    const json_t *rectangle = json_member(record, "__tile");
    ldtk_add_rectangle(ldtk, "sprite", rectangle, &entity->attributes);
    if (json_kind(rectangle) == JSON_OBJECT) {
        const json_t *definition =
            ldtk_definition(ldtk, &ldtk->entity_definitions, json_member(record, "defUid"));
        intake_fields(&ldtk->intake, definition, fields, "sprite", &entity->attributes);
        JSON_EACH(border, json_array(ldtk->job, json_member(definition, "nineSliceBorders"))) {
            if (intake_count(&ldtk->intake, 1, json_place(border))) {
                level_add_item(ldtk->arena, &entity->attributes, "sprite.borders",
                               level_number(json_real(ldtk->job, border, 0)), json_place(border));
            }
        }
    }
}

static void read_entities(ldtk_t *ldtk, const instance_t *instance) {
    job_t *job = ldtk->job;
    if (add_layer(ldtk, instance, instance->name, KILN_LAYER_ENTITIES) == NULL) {
        return;
    }
    JSON_EACH(item, json_array(job, json_member(instance->record, "entityInstances"))) {
        const json_t *record = json_object(job, item);
        const char *type_name = json_text(job, json_require(job, record, "__identifier"), "");
        level_entity_t *entity = level_add_entity(job, ldtk->level, type_name, json_place(item));
        if (entity == NULL || !intake_count(&ldtk->intake, 1, entity->place)) {
            return;
        }
        entity->layer = (uint32_t)ldtk->level->layers.count - 1;
        intake_check_keys(&ldtk->intake, record, "an entity", iid_field, entity_keys);
        intake_fields(&ldtk->intake, record, iid_field, NULL, &entity->attributes);
        place_entity(ldtk, record, entity);
        describe_sprite(ldtk, record, entity);
        ldtk_read_fields(ldtk, record, &entity->settings, &entity->attributes);
    }
}

static const struct layer_type {
    const char *name;
    void (*read)(ldtk_t *ldtk, const instance_t *instance);
} layer_types[] = {
    {"IntGrid", read_int_grid},
    {"Tiles", read_tiles},
    {"AutoLayer", read_tiles},
    {"Entities", read_entities},
};

static void read_layer(ldtk_t *ldtk, const json_t *record) {
    job_t *job = ldtk->job;
    instance_t instance = {.record = record};
    instance.definition =
        ldtk_definition(ldtk, &ldtk->layer_definitions, json_member(record, "layerDefUid"));
    instance.name = json_text(job, json_require(job, record, "__identifier"), "");
    const char *type = json_text(job, json_require(job, record, "__type"), NULL);
    if (type == NULL) {
        return;
    }
    intake_check_keys(&ldtk->intake, record, "a layer", iid_field, layer_keys);
    for (size_t i = 0; i < COUNT_OF(layer_types); i++) {
        if (text_equal(layer_types[i].name, type)) {
            layer_types[i].read(ldtk, &instance);
            return;
        }
    }
    job_warning(job, WARNING_UNKNOWN_FIELD, json_place(record),
                "a layer of type '%.40s' is not known, and is left out; it may come from a newer "
                "editor",
                type);
}

/* A field may refer to an entity that comes later. */
static void number_entities(ldtk_t *ldtk, const json_t *const *layers, size_t layer_count) {
    size_t count = 0;
    for (size_t i = 0; i < layer_count; i++) {
        if (!text_equal(json_text(ldtk->job, json_member(layers[i], "__type"), ""), "Entities")) {
            continue;
        }
        JSON_EACH(entity, json_member(layers[i], "entityInstances")) {
            const char *iid = json_text(ldtk->job, json_member(entity, "iid"), "");
            if (*iid != '\0') {
                map_add(ldtk->arena, &ldtk->entity_indices, iid, count);
            }
            count++;
        }
    }
}

void ldtk_read_layers(ldtk_t *ldtk, const json_t *instances) {
    const size_t count = json_count(instances);
    const json_t **back_first = ARENA_NEW(ldtk->arena, const json_t *, count);
    size_t left = count;
    size_t entity_count = 0;
    JSON_EACH(instance, instances) {
        back_first[--left] = json_object(ldtk->job, instance);
        entity_count += json_count(json_member(instance, "entityInstances"));
    }
    if (!level_expect_entities(ldtk->job, ldtk->level, entity_count, ldtk->level->place)) {
        return;
    }
    number_entities(ldtk, back_first, count);
    for (size_t i = 0; i < count; i++) {
        read_layer(ldtk, back_first[i]);
    }
}
