/* What a Tiled tileset says of single tiles: properties, pictures, animations and collision. */
#include <inttypes.h>
#include <stdlib.h>

#include "level/importers/tiled/tiled.h"

#define MOST_FRAMES_IN_PROPERTIES 256U

static const field_t tile_fields[] = {
    {"x", "image_x", FIELD_INT, 0, NULL},
    {"y", "image_y", FIELD_INT, 0, NULL},
    {"transparentcolor", "transparent_colour", FIELD_COLOUR, 0, NULL},
    {0},
};

static const char tile_keys[] =
    " animation class height id image imageheight imagewidth objectgroup"
    " probability properties propertytypes terrain type width ";

/* Before Tiled 1.2, tiles were the members of an object, named by their ids. */
static uint32_t read_id(tiled_t *tiled, const json_t *record) {
    int64_t id = 0;
    if (json_key(record) == NULL) {
        const json_t *value = json_require(tiled->job, json_object(tiled->job, record), "id");
        id = json_integer(tiled->job, value, 0, TILED_NUMBER_MASK - 1, 0);
    } else if (!text_to_integer(json_key(record), &id) || id < 0 || id >= TILED_NUMBER_MASK) {
        json_error(tiled->job, record, "'%.40s' is not a tile's id", json_key(record));
        id = 0;
    }
    return (uint32_t)id;
}

static tiled_tile_t read_tile(tiled_t *tiled, const tiled_tileset_t *tileset,
                              const json_t *record) {
    const level_tileset_t *sheet = &tileset->result;
    tiled_tile_t tile = {
        .record = record, .image = "", .width = sheet->tile_width, .height = sheet->tile_height};
    intake_check_keys(&tiled->intake, record, "a tile", tile_fields, tile_keys);
    tile.class_name = tiled_class(tiled, record);
    tile.properties = tiled_properties(tiled, &tileset->file, record);
    return tile;
}

static int compare_ids(const void *left, const void *right) {
    const tiled_tile_t *a = left;
    const tiled_tile_t *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

/* Sorts the tiles, and joins each with its entry in `tileproperties`. */
static void join_tiles(tiled_t *tiled, tiled_tileset_t *tileset) {
    tiled_tile_t *tiles = tileset->tiles.items;
    qsort(tiles, tileset->tiles.count, sizeof *tiles, compare_ids);
    size_t last = 0;
    for (size_t i = 1; i < tileset->tiles.count; i++) {
        if (tiles[i].id != tiles[last].id) {
            tiles[++last] = tiles[i];
        } else if ((tiles[i].record == NULL) == (tiles[last].record == NULL)) {
            job_error(tiled->job, tileset->result.place,
                      "the tileset lists tile %" PRIu32 " twice; remove one of them", tiles[i].id);
        } else {
            const tiled_tile_t own = tiles[tiles[i].record != NULL ? i : last];
            const tiled_tile_t old = tiles[tiles[i].record != NULL ? last : i];
            tiles[last] = own;
            tiles[last].properties = tiled_inherit(tiled, own.properties, old.properties);
        }
    }
    tileset->tiles.count = last + 1;
}

/* Before Tiled 1.2, the tiles' properties and their types were in two objects of their own. */
static void read_old_properties(tiled_t *tiled, tiled_tileset_t *tileset, const json_t *by_id) {
    const json_t *types_by_id =
        json_object(tiled->job, json_member(tileset->file.root, "tilepropertytypes"));
    if (!intake_count(&tiled->intake, json_count(types_by_id), tileset->result.place)) {
        return;
    }
    const json_t **types = ARENA_NEW(tiled->arena, const json_t *, json_count(types_by_id));
    map_t indices = {0};
    JSON_EACH(entry, types_by_id) {
        types[map_add(tiled->arena, &indices, json_key(entry), indices.count)] = entry;
    }
    JSON_EACH(values, by_id) {
        size_t index = 0;
        const bool has_types = map_find(&indices, json_key(values), &index);
        tiled_tile_t tile = read_tile(tiled, tileset, NULL);
        tile.id = read_id(tiled, values);
        tile.properties =
            tiled_read_properties(tiled, &tileset->file, values, has_types ? types[index] : NULL);
        *LIST_PUSH(tiled->arena, &tileset->tiles) = tile;
    }
}

void tiled_read_tiles(tiled_t *tiled, tiled_tileset_t *tileset) {
    job_t *job = tiled->job;
    const json_t *records = json_member(tileset->file.root, "tiles");
    records = json_kind(records) == JSON_OBJECT ? records : json_array(job, records);
    const json_t *old_values = json_object(job, json_member(tileset->file.root, "tileproperties"));
    if (!intake_count(&tiled->intake, json_count(records) + json_count(old_values),
                      tileset->result.place)) {
        return;
    }
    JSON_EACH(record, records) {
        tiled_tile_t tile = read_tile(tiled, tileset, record);
        tile.id = read_id(tiled, record);
        *LIST_PUSH(tiled->arena, &tileset->tiles) = tile;
    }
    read_old_properties(tiled, tileset, old_values);
    if (tileset->tiles.count != 0) {
        join_tiles(tiled, tileset);
    }
}

const tiled_tile_t *tiled_tile_of(const tiled_tileset_t *tileset, uint32_t number) {
    if (tileset == NULL || tileset->tiles.count == 0) {
        return NULL;
    }
    const tiled_tile_t key = {.id = number - tileset->result.first_tile};
    return bsearch(&key, tileset->tiles.items, tileset->tiles.count, sizeof key, compare_ids);
}

typedef struct frame {
    uint32_t id;
    int64_t duration;
    place_t place;
} frame_t;

typedef LIST(frame_t) frames_t;

static bool read_whole_setting(const level_settings_t *settings, const char *name, int64_t most,
                               int64_t *number) {
    const level_setting_t *setting = level_find_setting(settings, name);
    if (setting != NULL && setting->value.type == KILN_TYPE_INT) {
        *number = (int64_t)setting->value.as.number;
    } else if (setting == NULL || setting->value.type != KILN_TYPE_STRING ||
               !text_to_integer(setting->value.as.text, number)) {
        return false;
    }
    return *number >= 0 && *number <= most;
}

/* Tiled also plays the properties that The Mana World used before tiles had animations. */
static frames_t frames_in_properties(arena_t *arena, const level_settings_t *settings) {
    frames_t frames = {0};
    const bool has_any = level_find_setting(settings, "animation-frame0") != NULL;
    for (size_t i = 0; has_any && i < MOST_FRAMES_IN_PROPERTIES; i++) {
        int64_t id = 0;
        int64_t delay = 0;
        if (!read_whole_setting(settings, text_format(arena, "animation-frame%zu", i),
                                TILED_NUMBER_MASK, &id) ||
            !read_whole_setting(settings, text_format(arena, "animation-delay%zu", i),
                                INT32_MAX / 10, &delay)) {
            break;
        }
        *LIST_PUSH(arena, &frames) = (frame_t){(uint32_t)id, delay * 10, settings->items[0].place};
    }
    return frames;
}

static frames_t read_frames(tiled_t *tiled, const json_t *records) {
    job_t *job = tiled->job;
    frames_t frames = {0};
    JSON_EACH(item, json_array(job, records)) {
        const json_t *record = json_object(job, item);
        frame_t *frame = LIST_PUSH(tiled->arena, &frames);
        frame->id =
            (uint32_t)json_integer(job, json_require(job, record, "tileid"), 0, INT32_MAX, 0);
        frame->duration = json_integer(job, json_require(job, record, "duration"), 0, INT32_MAX, 0);
        frame->place = json_place(item);
    }
    return frames;
}

static void add_animation(tiled_t *tiled, tiled_tileset_t *tileset, const tiled_tile_t *tile,
                          level_tile_info_t *info) {
    frames_t frames = read_frames(tiled, json_member(tile->record, "animation"));
    if (frames.count == 0) {
        frames = frames_in_properties(tiled->arena, &info->settings);
    }
    if (frames.count == 0 ||
        !intake_count(&tiled->intake, 2 * frames.count, frames.items[0].place)) {
        return;
    }
    const uint32_t first = tileset->result.first_tile;
    const bool can_be_shown = tiled_tileset_of(tiled, first + tile->id) == tileset;
    for (size_t i = 0; i < frames.count; i++) {
        const frame_t *frame = &frames.items[i];
        const uint32_t number =
            can_be_shown ? tiled_tile_number(tiled, tileset, frame->id) : first + frame->id;
        level_add_item(tiled->arena, &info->attributes, "animation.tile", level_int(number),
                       frame->place);
    }
    for (size_t i = 0; i < frames.count; i++) {
        level_add_item(tiled->arena, &info->attributes, "animation.duration",
                       level_int(frames.items[i].duration), frames.items[i].place);
    }
}

static void add_shape_points(tiled_t *tiled, const tiled_object_t *shape, const char *prefix,
                             level_settings_t *attributes) {
    if (!intake_count(&tiled->intake, 2 * shape->points.count, shape->place)) {
        return;
    }
    const char *x_name = intake_name(&tiled->intake, prefix, "points.x", shape->place);
    const char *y_name = intake_name(&tiled->intake, prefix, "points.y", shape->place);
    for (size_t i = 0; i < shape->points.count; i++) {
        level_add_item(tiled->arena, attributes, x_name, level_float(shape->points.items[i].x),
                       shape->place);
    }
    for (size_t i = 0; i < shape->points.count; i++) {
        level_add_item(tiled->arena, attributes, y_name, level_float(shape->points.items[i].y),
                       shape->place);
    }
}

static void add_shape(tiled_t *tiled, const tiled_object_t *shape, const char *prefix,
                      level_settings_t *attributes) {
    const struct {
        const char *name;
        level_value_t value;
        bool is_given;
    } values[] = {
        {"x", level_float(shape->x), true},
        {"y", level_float(shape->y), true},
        {"width", level_float(shape->width), shape->width != 0},
        {"height", level_float(shape->height), shape->height != 0},
        {"name", level_string(shape->name), *shape->name != '\0'},
        {"class", level_string(shape->class_name), *shape->class_name != '\0'},
    };
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (values[i].is_given && intake_count(&tiled->intake, 1, shape->place)) {
            level_add_setting(tiled->arena, attributes,
                              intake_name(&tiled->intake, prefix, values[i].name, shape->place),
                              values[i].value, shape->place);
        }
    }
    tiled_describe_object(tiled, shape, prefix, attributes);
    add_shape_points(tiled, shape, prefix, attributes);
}

static void add_collision(tiled_t *tiled, const tiled_file_t *file, const json_t *group,
                          level_tile_info_t *info) {
    const size_t first_setting = info->settings.count;
    const json_t *records = json_array(tiled->job, json_member(group, "objects"));
    tiled_add_properties(tiled, tiled_properties(tiled, file, group), "shapes", &info->settings);
    if (json_count(records) != 0) {
        level_add_setting(tiled->arena, &info->attributes, "shape_count",
                          level_int((int64_t)json_count(records)), json_place(group));
    }
    size_t index = 0;
    JSON_EACH(record, records) {
        const tiled_object_t shape = tiled_read_object(tiled, file, record);
        const char *prefix = intake_item_name(&tiled->intake, "shapes", index++, shape.place);
        add_shape(tiled, &shape, prefix, &info->attributes);
        tiled_add_properties(tiled, shape.properties, prefix, &info->settings);
    }
    /* Here a reference is to another shape of the tile, and not to an object of the map. */
    for (size_t i = first_setting; i < info->settings.count; i++) {
        level_value_t *value = &info->settings.items[i].value;
        if (value->type == KILN_TYPE_ENTITY) {
            *value = level_int(value->as.entity.index);
        }
    }
}

static level_tile_info_t describe_tile(tiled_t *tiled, tiled_tileset_t *tileset,
                                       const tiled_tile_t *tile) {
    arena_t *arena = tiled->arena;
    const place_t place = json_place(tile->record);
    level_tile_info_t info = {.index = tile->id};
    level_settings_t *attributes = &info.attributes;
    tiled_add_properties(tiled, tile->properties, NULL, &info.settings);
    if (*tile->class_name != '\0') {
        level_add_setting(arena, attributes, "class", level_string(tile->class_name), place);
    }
    if (*tile->image != '\0') {
        level_add_setting(arena, attributes, "image", level_string(tile->image), place);
        level_add_setting(arena, attributes, "width", level_int(tile->width), place);
        level_add_setting(arena, attributes, "height", level_int(tile->height), place);
        intake_fields(&tiled->intake, tile->record, tile_fields, NULL, attributes);
    }
    add_animation(tiled, tileset, tile, &info);
    add_collision(tiled, &tileset->file,
                  json_object(tiled->job, json_member(tile->record, "objectgroup")), &info);
    return info;
}

void tiled_describe_tiles(tiled_t *tiled, tiled_tileset_t *tileset) {
    for (size_t i = 0; i < tileset->tiles.count && intake_count(&tiled->intake, 0, NOWHERE); i++) {
        const level_tile_info_t info = describe_tile(tiled, tileset, &tileset->tiles.items[i]);
        if (info.settings.count != 0 || info.attributes.count != 0) {
            *LIST_PUSH(tiled->arena, &tileset->result.tiles) = info;
        }
    }
}
