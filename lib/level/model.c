#include "level/model.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/os/memory.h"

#include "kiln_level.h"

level_layer_t *level_add_layer(job_t *job, level_t *level, const char *name, uint32_t kind,
                               place_t place) {
    if (level->layers.count == LEVEL_MOST_LAYERS) {
        job_error(job, place, "the level has more than the limit of %zu layers; split it",
                  LEVEL_MOST_LAYERS);
        return NULL;
    }
    level_layer_t *layer = LIST_PUSH(&job->arena, &level->layers);
    *layer = (level_layer_t){.name = name,
                             .kind = kind,
                             .flags = KILN_LAYER_VISIBLE,
                             .parallax_x = 1,
                             .parallax_y = 1,
                             .opacity = 1,
                             .place = place};
    return layer;
}

bool level_add_cells(job_t *job, level_t *level, level_layer_t *layer, uint64_t width,
                     uint64_t height) {
    if (width > LEVEL_MOST_SIDE || height > LEVEL_MOST_SIDE ||
        width * height > LEVEL_MOST_CELLS - level->cell_count) {
        return job_error(job, layer->place,
                         "layer '%s' is %" PRIu64 "x%" PRIu64 " cells, which is past the limit of "
                         "%zu cells in a level or %" PRId64 " on a side; split the level",
                         layer->name != NULL ? layer->name : "", width, height, LEVEL_MOST_CELLS,
                         LEVEL_MOST_SIDE);
    }
    layer->width = (uint32_t)width;
    layer->height = (uint32_t)height;
    layer->cells = ARENA_NEW(&job->arena, uint16_t, (size_t)(width * height));
    level->cell_count += (size_t)(width * height);
    return true;
}

bool level_allows_entities(job_t *job, size_t count, place_t place) {
    return count <= LEVEL_MOST_ENTITIES ||
           job_error(job, place, "the level has more than the limit of %zu entities; split it",
                     LEVEL_MOST_ENTITIES);
}

bool level_expect_entities(job_t *job, level_t *level, size_t count, place_t place) {
    if (!level_allows_entities(job, count, place)) {
        return false;
    }
    level->entities.items = ARENA_NEW(&job->arena, level_entity_t, count);
    level->entities.capacity = count;
    os_expect_writes(level->entities.items, count * sizeof(level_entity_t));
    return true;
}

level_entity_t *level_add_entity(job_t *job, level_t *level, const char *type_name, place_t place) {
    if (!level_allows_entities(job, level->entities.count + 1, place)) {
        return NULL;
    }
    level_entity_t *entity = LIST_PUSH(&job->arena, &level->entities);
    *entity = (level_entity_t){.type_name = type_name, .layer = KILN_NO_INDEX, .place = place};
    return entity;
}

int64_t level_read_cell(job_t *job, const json_t *cell, int64_t most) {
    const int64_t number = json_integer(job, cell, 0, most, -1);
    if (number < 0 && json_kind(cell) == JSON_NULL) {
        json_error(job, cell, "a cell is null; an empty one is 0");
    }
    return number;
}

level_layer_t *level_grid_named(const level_t *level, const char *name) {
    for (size_t i = 0; i < level->layers.count; i++) {
        level_layer_t *layer = &level->layers.items[i];
        if (level_layer_is_grid(layer) && layer->name != NULL &&
            kiln_same_grid_name(layer->name, name)) {
            return layer;
        }
    }
    return NULL;
}

bool level_layer_is_grid(const level_layer_t *layer) {
    return layer->width != 0 && layer->height != 0;
}

bool level_layer_is_flipped(const level_layer_t *layer) {
    for (size_t i = 0; layer->flips != NULL && i < (size_t)layer->width * layer->height; i++) {
        if (layer->flips[i] != 0) {
            return true;
        }
    }
    return false;
}

level_value_t level_none(void) {
    return (level_value_t){.type = KILN_TYPE_NONE};
}

level_value_t level_int(int64_t number) {
    return (level_value_t){KILN_TYPE_INT, {.number = (double)number}};
}

level_value_t level_float(double number) {
    return (level_value_t){KILN_TYPE_FLOAT, {.number = number}};
}

level_value_t level_number(double number) {
    const kiln_type type = floor(number) == number ? KILN_TYPE_INT : KILN_TYPE_FLOAT;
    return (level_value_t){type, {.number = number}};
}

level_value_t level_bool(bool truth) {
    return (level_value_t){KILN_TYPE_BOOL, {.truth = truth}};
}

level_value_t level_string(const char *text) {
    return (level_value_t){KILN_TYPE_STRING, {.text = text}};
}

level_value_t level_colour(uint32_t rrggbbaa) {
    return (level_value_t){KILN_TYPE_COLOUR, {.colour = rrggbbaa}};
}

level_value_t level_reference(uint32_t index) {
    return (level_value_t){KILN_TYPE_ENTITY, {.entity = {index, NULL}}};
}

level_value_t level_reference_by_name(const char *name) {
    return (level_value_t){KILN_TYPE_ENTITY, {.entity = {KILN_NO_INDEX, name}}};
}

level_setting_t *level_add_setting(arena_t *arena, level_settings_t *settings, const char *name,
                                   level_value_t value, place_t place) {
    level_setting_t *setting = LIST_PUSH(arena, settings);
    *setting = (level_setting_t){.name = name, .value = value, .place = place};
    return setting;
}

level_setting_t *level_add_item(arena_t *arena, level_settings_t *settings, const char *name,
                                level_value_t value, place_t place) {
    level_setting_t *setting = level_add_setting(arena, settings, name, value, place);
    setting->flags = KILN_TAG_IN_LIST;
    return setting;
}

void level_add_empty_list(arena_t *arena, level_settings_t *settings, const char *name,
                          place_t place) {
    level_add_setting(arena, settings, name, level_none(), place)->flags = KILN_TAG_EMPTY_LIST;
}

static bool is_container(const json_t *value) {
    return json_kind(value) == JSON_ARRAY || json_kind(value) == JSON_OBJECT;
}

static bool is_plain_list(const json_t *value) {
    JSON_EACH(item, value) {
        if (is_container(item)) {
            return false;
        }
    }
    return json_kind(value) == JSON_ARRAY;
}

static level_value_t plain_value(job_t *job, const json_t *value) {
    switch (json_kind(value)) {
    case JSON_BOOL:
        return level_bool(json_bool(job, value, false));
    case JSON_NUMBER:
        return level_number(json_real(job, value, 0));
    case JSON_STRING:
        return level_string(json_text(job, value, ""));
    default:
        return level_none();
    }
}

static const char *nested_name(arena_t *arena, const char *name, const char *key) {
    const size_t length = strlen(name);
    const size_t key_size = strlen(key) + 1;
    char *joined = arena_alloc(arena, length + 1 + key_size, 1);
    memcpy(joined, name, length + 1);
    joined[length] = '.';
    memcpy(joined + length + 1, key, key_size);
    return joined;
}

void level_add_json(job_t *job, level_settings_t *settings, const char *name, const json_t *value) {
    arena_t *arena = &job->arena;
    if (strlen(name) > LEVEL_MOST_NAME_BYTES) {
        job_error(job, json_place(value), "the name '%.40s...' is over the limit of %u bytes", name,
                  LEVEL_MOST_NAME_BYTES);
    } else if (!is_container(value)) {
        level_add_setting(arena, settings, name, plain_value(job, value), json_place(value));
    } else if (json_count(value) == 0) {
        level_add_empty_list(arena, settings, name, json_place(value));
    } else if (is_plain_list(value)) {
        JSON_EACH(item, value) {
            level_add_item(arena, settings, name, plain_value(job, item), json_place(item));
        }
    } else {
        size_t index = 0;
        JSON_EACH(item, value) {
            const char *key =
                json_key(item) != NULL ? json_key(item) : text_format(arena, "%zu", index++);
            level_add_json(job, settings, nested_name(arena, name, key), item);
        }
    }
}

void level_check_setting_names(job_t *job, const level_settings_t *settings) {
    const arena_mark_t mark = arena_mark(&job->arena);
    map_t seen = {0};
    for (size_t i = 0; i < settings->count; i++) {
        const level_setting_t *setting = &settings->items[i];
        const bool continues_list = i != 0 && setting->name == setting[-1].name;
        if (!continues_list && map_add(&job->arena, &seen, setting->name, i) != i) {
            job_error(job, setting->place, "two settings are both named '%s'; rename one",
                      setting->name);
        }
    }
    arena_release(&job->arena, mark);
}

level_setting_t *level_find_setting(const level_settings_t *settings, const char *name) {
    for (size_t i = 0; i < settings->count; i++) {
        if (text_equal(settings->items[i].name, name)) {
            return &settings->items[i];
        }
    }
    return NULL;
}
