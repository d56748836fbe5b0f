/* Weltmeister: the plain JSON of high_impact, and Impact's module, which wraps the same JSON in
 * JavaScript. A baked game holds several such modules. */
#include <inttypes.h>
#include <string.h>

#include "base/path.h"
#include "level/import.h"
#include "syntax/decode.h"

#define START_MARK "/*JSON[*/"
#define END_MARK "/*]JSON*/"
#define NAME_PREFIX "Level"
#define SPACE " \t\r\n"

enum {
    MOST_MODULES = 1024
};

typedef struct reader {
    job_t *job;
    level_t *level;
    map_t tileset_indices; /* by tile size and picture */
} reader_t;

static bool is_one_of(const char *key, const char *const *keys) {
    while (*keys != NULL && !text_equal(*keys, key)) {
        keys++;
    }
    return *keys != NULL;
}

/* Only such a key can make two names equal, once nested ones are joined with dots. */
static bool has_dotted_key(const json_t *value) {
    JSON_EACH(item, value) {
        if (has_dotted_key(item)) {
            return true;
        }
    }
    return json_key(value) != NULL && strchr(json_key(value), '.') != NULL;
}

static void keep_members(job_t *job, level_settings_t *settings, const json_t *object,
                         const char *const *except) {
    bool may_clash = false;
    JSON_EACH(member, object) {
        if (!is_one_of(json_key(member), except)) {
            level_add_json(job, settings, json_key(member), member);
            may_clash |= has_dotted_key(member);
        }
    }
    if (may_clash) {
        level_check_setting_names(job, settings);
    }
}

static size_t count_leaves(const json_t *container) {
    size_t count = 0;
    JSON_EACH(item, container) {
        count += json_count(item) != 0 ? count_leaves(item) : 1;
    }
    return count;
}

static double size_setting(const level_entity_t *entity, const char *name) {
    const level_setting_t *setting = level_find_setting(&entity->settings, name);
    if (setting == NULL) {
        return 0;
    }
    const level_value_t *value = &setting->value;
    if (value->type == KILN_TYPE_INT || value->type == KILN_TYPE_FLOAT) {
        return value->as.number;
    }
    double size = 0;
    return value->type == KILN_TYPE_STRING && text_to_real(value->as.text, &size) ? size : 0;
}

static bool read_entity(const reader_t *reader, const json_t *json) {
    static const char *const fields[] = {"type", "x", "y", "settings", NULL};
    static const char *const nothing[] = {NULL};
    job_t *job = reader->job;
    const json_t *type = json_require(job, json, "type");
    if (json_kind(json) != JSON_OBJECT) {
        return true;
    }
    level_entity_t *entity =
        level_add_entity(job, reader->level, json_text(job, type, ""), json_place(json));
    if (entity == NULL) {
        return false;
    }
    entity->x = json_real(job, json_require(job, json, "x"), 0);
    entity->y = json_real(job, json_require(job, json, "y"), 0);

    /* Weltmeister saves through PHP, which can turn {} into []. */
    const json_t *settings = json_member(json, "settings");
    if (json_kind(settings) != JSON_ARRAY || json_count(settings) != 0) {
        entity->settings.capacity = count_leaves(settings);
        entity->settings.items = ARENA_NEW(&job->arena, level_setting_t, entity->settings.capacity);
        keep_members(job, &entity->settings, json_object(job, settings), nothing);
    }
    keep_members(job, &entity->attributes, json, fields);
    entity->width = size_setting(entity, "size.x");
    entity->height = size_setting(entity, "size.y");
    return true;
}

static bool rows_have_size(job_t *job, const json_t *rows, size_t width, size_t height) {
    if (json_count(rows) != height) {
        return json_error(job, rows, "there are %zu rows, but the layer's height is %zu",
                          json_count(rows), height);
    }
    JSON_EACH(row, rows) {
        if (json_kind(row) != JSON_ARRAY) {
            return json_error(job, row, "expected a row, as an array of tile numbers");
        }
        if (json_count(row) != width) {
            return json_error(job, row, "this row has %zu cells, but the layer's width is %zu",
                              json_count(row), width);
        }
    }
    return true;
}

static void read_cells(const reader_t *reader, level_layer_t *layer, const json_t *json) {
    job_t *job = reader->job;
    const size_t errors = job->error_count;
    const json_t *rows = json_array(job, json_require(job, json, "data"));
    const size_t width = (size_t)json_integer(job, json_member(json, "width"), 0, LEVEL_MOST_SIDE,
                                              (int64_t)json_count(json_first(rows)));
    const size_t height = (size_t)json_integer(job, json_member(json, "height"), 0, LEVEL_MOST_SIDE,
                                               (int64_t)json_count(rows));
    if (job->error_count != errors || !rows_have_size(job, rows, width, height) ||
        !level_add_cells(job, reader->level, layer, width, height)) {
        return;
    }
    uint16_t *cell = layer->cells;
    JSON_EACH(row, rows) {
        JSON_EACH(item, row) {
            const int64_t tile = level_read_cell(job, item, LEVEL_MOST_TILE);
            if (tile < 0) {
                return;
            }
            *cell++ = (uint16_t)tile;
        }
    }
}

static void read_tileset(reader_t *reader, level_layer_t *layer, const json_t *json) {
    arena_t *arena = &reader->job->arena;
    const char *image = path_with_slashes(arena, json_text(reader->job, json, ""));
    if (*image == '\0') {
        return;
    }
    if (layer->kind == KILN_LAYER_VALUES) {
        level_add_setting(arena, &layer->attributes, json_key(json), level_string(image),
                          json_place(json));
        return;
    }
    level_t *level = reader->level;
    const char *key = text_format(arena, "%" PRIu32 " %s", layer->tile_width, image);
    const size_t index = map_add(arena, &reader->tileset_indices, key, level->tilesets.count);
    if (index == level->tilesets.count) {
        const level_tileset_t tileset = {.name = path_stem(arena, image),
                                         .image = image,
                                         .first_tile = 1,
                                         .tile_width = layer->tile_width,
                                         .tile_height = layer->tile_height,
                                         .place = json_place(json)};
        *LIST_PUSH(arena, &level->tilesets) = tileset;
    }
    layer->tilesets = (kiln_range){(uint32_t)index, 1};
}

/* The engines divide by the distance. It stays as an attribute, since its inverse is rounded. */
static void read_distance(job_t *job, level_layer_t *layer, const json_t *json) {
    const double distance = json_real(job, json, 1);
    if (distance == 0) {
        job_warning(job, WARNING_ZERO_DISTANCE, json_place(json),
                    "layer '%s' has a distance of 0, which cannot be divided by; it will move with "
                    "the camera, as at 1",
                    layer->name);
    } else {
        layer->parallax_x = layer->parallax_y = 1 / distance;
    }
    if (distance != 1) {
        level_add_setting(&job->arena, &layer->attributes, "distance", level_float(distance),
                          json_place(json));
    }
}

static uint32_t layer_flags(job_t *job, const json_t *json) {
    const bool visible = json_bool(job, json_member(json, "visible"), true);
    const bool repeats = json_bool(job, json_member(json, "repeat"), false);
    const bool foreground = json_bool(job, json_member(json, "foreground"), false);
    return (visible ? KILN_LAYER_VISIBLE : 0U) | (foreground ? KILN_LAYER_FOREGROUND : 0U) |
           (repeats ? KILN_LAYER_REPEAT_X | KILN_LAYER_REPEAT_Y : 0U);
}

static bool read_layer(reader_t *reader, const json_t *json) {
    static const char *const fields[] = {"name",        "width",  "height",   "tilesize",
                                         "tilesetName", "data",   "distance", "visible",
                                         "foreground",  "repeat", NULL};
    job_t *job = reader->job;
    const json_t *tile_size = json_require(job, json, "tilesize");
    if (json_kind(json) != JSON_OBJECT) {
        return true;
    }
    const char *name = json_text(job, json_member(json, "name"), "");
    const uint32_t kind = text_equal(name, "collision") ? KILN_LAYER_VALUES : KILN_LAYER_TILES;
    level_layer_t *layer = level_add_layer(job, reader->level, name, kind, json_place(json));
    if (layer == NULL) {
        return false;
    }
    layer->flags = layer_flags(job, json);
    layer->tile_width = (uint32_t)json_integer(job, tile_size, 1, LEVEL_MOST_SIDE, 1);
    layer->tile_height = layer->tile_width;
    read_distance(job, layer, json_member(json, "distance"));
    read_tileset(reader, layer, json_member(json, "tilesetName"));
    read_cells(reader, layer, json);
    keep_members(job, &layer->attributes, json, fields);
    return true;
}

static void read_level(job_t *job, const json_t *root, const char *name, level_list_t *levels) {
    static const char *const fields[] = {"entities", "layer", "maps", NULL};
    reader_t reader = {.job = job, .level = LIST_PUSH(&job->arena, levels)};
    reader.level->name = name;
    reader.level->place = IN_FILE(json_place(root).file);
    JSON_EACH(member, root) {
        if (!is_one_of(json_key(member), fields)) {
            continue;
        }
        const bool of_entities = text_equal(json_key(member), "entities");
        if (of_entities &&
            !level_expect_entities(job, reader.level, json_count(member), json_place(member))) {
            return;
        }
        JSON_EACH(item, json_array(job, member)) {
            if (!(of_entities ? read_entity(&reader, item) : read_layer(&reader, item))) {
                return;
            }
        }
    }
    keep_members(job, &reader.level->settings, root, fields);
}

/* Modules */

/* An object that is assigned to a global LevelName, or stands between the marks, or both. */
typedef struct literal {
    const char *brace;
    bool is_marked;
    const char *name; /* not terminated */
    size_t name_length;
} literal_t;

static const char *before_space(const char *text, const char *at) {
    while (at > text && strchr(SPACE, at[-1]) != NULL) {
        at--;
    }
    return at;
}

/* Moves *at back over `word`, if that comes before it. */
static bool step_back_over(const char *text, const char **at, const char *word) {
    const size_t length = strlen(word);
    const char *end = before_space(text, *at);
    if ((size_t)(end - text) < length || strncmp(end - length, word, length) != 0) {
        return false;
    }
    *at = end - length;
    return true;
}

static bool is_name_letter(uint8_t letter) {
    return letter >= 0x80 || (letter >= '0' && letter <= '9') ||
           ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') || letter == '_' || letter == '$';
}

static bool opens_as_a_level(const char *brace) {
    const char *key = brace + 1 + strspn(brace + 1, SPACE "\"'");
    return text_starts_with(key, "entities") || text_starts_with(key, "layer") ||
           text_starts_with(key, "maps");
}

static bool find_literal(const char *text, const char *from, literal_t *found) {
    for (const char *brace = strchr(from, '{'); brace; brace = strchr(brace + 1, '{')) {
        const char *at = brace;
        *found = (literal_t){brace, step_back_over(text, &at, START_MARK), "", 0};
        if (step_back_over(text, &at, "=")) {
            const char *end = before_space(text, at);
            for (at = end; at > text && is_name_letter((uint8_t)at[-1]);) {
                at--;
            }
            if (text_starts_with(at, NAME_PREFIX)) {
                found->name = at + strlen(NAME_PREFIX);
                found->name_length = (size_t)(end - found->name);
            }
        }
        if (found->is_marked || (found->name_length != 0 && opens_as_a_level(brace))) {
            return true;
        }
    }
    return false;
}

/* The place of `to`, given that of `from`. Counting from the file's start would be quadratic. */
static place_t advance(place_t place, const char *from, const char *to) {
    const size_t size = (size_t)(to - from);
    const place_t step = decode_place(place.file, (bytes_t){(const uint8_t *)from, size}, size);
    place.column = step.line == 1 ? place.column + step.column - 1 : step.column;
    place.line += step.line - 1;
    return place;
}

static void read_modules(job_t *job, const level_source_t *source, level_list_t *levels) {
    const char *text = (const char *)source->text.data;
    const size_t first = levels->count;
    place_t place = {.file = source->path, .line = 1, .column = 1};
    literal_t literal;
    for (const char *end = text; find_literal(text, end, &literal);) {
        if (levels->count - first == MOST_MODULES) {
            job_error(job, IN_FILE(source->path),
                      "the file has more than the limit of %d levels; split it", MOST_MODULES);
            return;
        }
        place = advance(place, end, literal.brace);
        const json_t *root = json_parse_script(job, place, literal.brace, &end);
        if (root == NULL) {
            return;
        }
        end += strspn(end, SPACE);
        place = advance(place, literal.brace, end);
        if (literal.is_marked && !text_starts_with(end, END_MARK)) {
            job_error(job, place,
                      "expected " END_MARK " after the level; the file is damaged or half saved");
            return;
        }
        read_level(job, root, arena_copy(&job->arena, literal.name, literal.name_length), levels);
    }
    /* A lone level is named by its file, so that a module and its JSON give the same bytes, unless
     * it was asked for by the name that it has in the module. */
    if (levels->count == first + 1 &&
        (source->wanted == NULL || !text_equal(source->wanted, levels->items[first].name))) {
        levels->items[first].name = NULL;
    }
}

static bool recognises(const level_source_t *source) {
    const json_t *root = source->json;
    if (root == NULL) {
        literal_t literal;
        const char *text = (const char *)source->text.data;
        return find_literal(text, text, &literal);
    }
    return json_kind(json_member(root, "entities")) == JSON_ARRAY ||
           json_kind(json_member(root, "layer")) == JSON_ARRAY ||
           json_member(json_first(json_member(root, "maps")), "data") != NULL;
}

static void run(job_t *job, const level_source_t *source, level_list_t *levels) {
    if (source->json != NULL) {
        read_level(job, source->json, NULL, levels);
    } else {
        read_modules(job, source, levels);
    }
}

const level_importer_t weltmeister_importer = {"Weltmeister", recognises, run};
