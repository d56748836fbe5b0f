#include <float.h>
#include <math.h>
#include <string.h>

#include "base/kiln_file.h"
#include "base/os/memory.h"
#include "level/write.h"

enum {
    RECENT_NAMES = 256
};

/* Each table grows in a buffer of its own, and they are joined at the end. */
typedef struct writer {
    job_t *job;
    buffer_t tables[KILN_TABLE_COUNT];
    uint32_t counts[KILN_TABLE_COUNT];
    map_t texts;
    /* A schema gives every setting of one name the same pointer, which is quicker to look up. */
    struct {
        const char *name;
        kiln_text text;
    } recent_names[RECENT_NAMES]; /* by id */
} writer_t;

static kiln_range add_items(writer_t *writer, uint32_t table, const void *items, size_t count,
                            size_t size) {
    const kiln_range range = {writer->counts[table], (uint32_t)count};
    if (count != 0) {
        buffer_add(&writer->tables[table], items, count * size);
    }
    writer->counts[table] += range.count;
    return range;
}

#define ADD_RECORD(writer, table, record) add_items(writer, table, &(record), 1, sizeof(record))

/* The range that the next `count` items of a table will have. */
static kiln_range next_range(const writer_t *writer, uint32_t table, size_t count) {
    return (kiln_range){writer->counts[table], (uint32_t)count};
}

static kiln_text add_text(writer_t *writer, const char *text) {
    text = text != NULL ? text : "";
    const size_t end = writer->counts[KILN_TABLE_STRINGS];
    const size_t offset = map_add(&writer->job->arena, &writer->texts, text, end);
    if (offset == end) {
        add_items(writer, KILN_TABLE_STRINGS, text, strlen(text) + 1, 1);
    }
    return (kiln_text)offset;
}

/* A fraction is expected to lose its last digits. A whole number that changes is worth a word. */
static float to_float(const writer_t *writer, double number, const char *name, place_t place) {
    if (!(fabs(number) <= FLT_MAX)) {
        job_error(writer->job, place, "'%s' is %g, past the limit of %g for a 32-bit float", name,
                  number, (double)FLT_MAX);
        return 0;
    }
    const float stored = (float)number;
    if (stored != number && (floor(number) == number || stored == 0)) {
        job_warning(writer->job, WARNING_ROUNDED, place,
                    "'%s' is %.15g, which a 32-bit float rounds to %.15g", name, number,
                    (double)stored);
    }
    return stored;
}

static uint32_t float_bits(const writer_t *writer, const level_setting_t *setting) {
    const float real = to_float(writer, setting->value.as.number, setting->name, setting->place);
    uint32_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

/* Where no schema has promised the game an int, a huge one can still be kept as a float. */
static uint32_t int_bits(const writer_t *writer, const level_setting_t *setting, kiln_type *type) {
    const double number = setting->value.as.number;
    if (number >= INT32_MIN && number <= INT32_MAX) {
        return (uint32_t)(int32_t)number;
    }
    if (setting->id != 0) {
        job_error(writer->job, setting->place,
                  "'%s' is %.15g, past the 32 bits of an int; declare it a float or a string",
                  setting->name, number);
        return 0;
    }
    *type = KILN_TYPE_FLOAT;
    return float_bits(writer, setting);
}

static uint32_t value_bits(writer_t *writer, const level_setting_t *setting, kiln_type *type) {
    const level_value_t *value = &setting->value;
    switch (value->type) {
    case KILN_TYPE_INT:
        return int_bits(writer, setting, type);
    case KILN_TYPE_FLOAT:
        return float_bits(writer, setting);
    case KILN_TYPE_BOOL:
        return value->as.truth;
    case KILN_TYPE_STRING:
        return add_text(writer, value->as.text);
    case KILN_TYPE_COLOUR:
        return value->as.colour;
    case KILN_TYPE_ENTITY:
        if (value->as.entity.name == NULL || value->as.entity.index != KILN_NO_INDEX) {
            return value->as.entity.index;
        }
        *type = KILN_TYPE_STRING; /* nothing looked it up, so the name is all there is */
        return add_text(writer, value->as.entity.name);
    default:
        return 0;
    }
}

static kiln_text add_name(writer_t *writer, const level_setting_t *setting) {
    const size_t index = setting->id % RECENT_NAMES;
    if (writer->recent_names[index].name != setting->name) {
        writer->recent_names[index].name = setting->name;
        writer->recent_names[index].text = add_text(writer, setting->name);
    }
    return writer->recent_names[index].text;
}

static kiln_range add_settings(writer_t *writer, const level_settings_t *settings) {
    const kiln_range range = next_range(writer, KILN_TABLE_SETTINGS, settings->count);
    for (size_t i = 0; i < settings->count; i++) {
        const level_setting_t *setting = &settings->items[i];
        kiln_type type = setting->value.type;
        kiln_setting_record record = {.name = add_name(writer, setting)};
        record.value = value_bits(writer, setting, &type);
        record.tag = (uint32_t)type | setting->flags | setting->id << KILN_TAG_ID_SHIFT;
        ADD_RECORD(writer, KILN_TABLE_SETTINGS, record);
    }
    return range;
}

static kiln_range add_placed(writer_t *writer, const level_layer_t *layer) {
    const kiln_range range = next_range(writer, KILN_TABLE_PLACED, layer->placed.count);
    for (size_t i = 0; i < layer->placed.count; i++) {
        const level_placed_t *tile = &layer->placed.items[i];
        const kiln_placed record = {tile->x, tile->y,
                                    (uint32_t)tile->alpha << 24 | (uint32_t)tile->flips << 16 |
                                        tile->tile};
        ADD_RECORD(writer, KILN_TABLE_PLACED, record);
    }
    return range;
}

/* Anything that adds to a table has a statement of its own, here and below: the order in which an
 * initialiser is evaluated is the compiler's choice, and would reach the bytes. */
static void add_layer(writer_t *writer, const level_layer_t *layer) {
    const size_t cell_count = (size_t)layer->width * layer->height;
    kiln_layer record = {.kind = layer->kind,
                         .flags = layer->flags,
                         .width = layer->width,
                         .height = layer->height,
                         .tile_width = layer->tile_width,
                         .tile_height = layer->tile_height,
                         .tilesets = layer->tilesets};
    record.name = add_text(writer, layer->name);
    record.x = to_float(writer, layer->x, "x", layer->place);
    record.y = to_float(writer, layer->y, "y", layer->place);
    record.parallax_x = to_float(writer, layer->parallax_x, "parallax", layer->place);
    record.parallax_y = to_float(writer, layer->parallax_y, "parallax", layer->place);
    record.opacity = to_float(writer, layer->opacity, "opacity", layer->place);
    record.cells = add_items(writer, KILN_TABLE_CELLS, layer->cells, cell_count, sizeof(uint16_t));
    if (level_layer_is_flipped(layer)) {
        record.flips = add_items(writer, KILN_TABLE_FLIPS, layer->flips, cell_count, 1);
    }
    record.placed = add_placed(writer, layer);
    record.settings = add_settings(writer, &layer->settings);
    record.attributes = add_settings(writer, &layer->attributes);
    ADD_RECORD(writer, KILN_TABLE_LAYERS, record);
}

static void add_entity(writer_t *writer, const level_entity_t *entity) {
    kiln_entity record = {.type = entity->type, .layer = entity->layer};
    record.type_name = add_text(writer, entity->type_name);
    record.x = to_float(writer, entity->x, "x", entity->place);
    record.y = to_float(writer, entity->y, "y", entity->place);
    record.width = to_float(writer, entity->width, "width", entity->place);
    record.height = to_float(writer, entity->height, "height", entity->place);
    record.points = next_range(writer, KILN_TABLE_POINTS, entity->points.count);
    for (size_t i = 0; i < entity->points.count; i++) {
        kiln_point point;
        point.x = to_float(writer, entity->points.items[i].x, "x", entity->place);
        point.y = to_float(writer, entity->points.items[i].y, "y", entity->place);
        ADD_RECORD(writer, KILN_TABLE_POINTS, point);
    }
    record.settings = add_settings(writer, &entity->settings);
    record.attributes = add_settings(writer, &entity->attributes);
    ADD_RECORD(writer, KILN_TABLE_ENTITIES, record);
}

static void add_tileset(writer_t *writer, const level_tileset_t *tileset) {
    kiln_tileset record = {.first_tile = tileset->first_tile,
                           .tile_count = tileset->tile_count,
                           .columns = tileset->columns,
                           .tile_width = tileset->tile_width,
                           .tile_height = tileset->tile_height,
                           .margin = tileset->margin,
                           .spacing = tileset->spacing};
    record.name = add_text(writer, tileset->name);
    record.image = add_text(writer, tileset->image);
    record.tiles = next_range(writer, KILN_TABLE_TILES, tileset->tiles.count);
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        const level_tile_info_t *tile = &tileset->tiles.items[i];
        kiln_tile_info info = {.index = tile->index};
        info.settings = add_settings(writer, &tile->settings);
        info.attributes = add_settings(writer, &tile->attributes);
        ADD_RECORD(writer, KILN_TABLE_TILES, info);
    }
    record.settings = add_settings(writer, &tileset->settings);
    record.attributes = add_settings(writer, &tileset->attributes);
    ADD_RECORD(writer, KILN_TABLE_TILESETS, record);
}

/* The tables are numbered in the order of their regions: words, halves, bytes. */
static buffer_t join_tables(const writer_t *writer, kiln_level_record *record) {
    size_t most_bytes = sizeof *record + KILN_ALIGNMENT;
    for (uint32_t i = 0; i < KILN_TABLE_COUNT; i++) {
        most_bytes += writer->tables[i].size + sizeof(uint32_t);
    }
    buffer_t file = {.arena = &writer->job->arena};
    buffer_reserve(&file, most_bytes);
    os_expect_writes(file.data, most_bytes);
    buffer_extend(&file, sizeof *record);
    for (uint32_t i = 0; i < KILN_TABLE_COUNT; i++) {
        const size_t offset = buffer_align(&file, sizeof(uint32_t));
        record->tables[i] = (kiln_table){(uint32_t)offset, writer->counts[i]};
        if (writer->counts[i] != 0) {
            buffer_add(&file, writer->tables[i].data, writer->tables[i].size);
        }
    }
    memcpy(file.data, record, sizeof *record);
    return file;
}

/* In a large level nearly all are the entities'. */
static size_t likely_settings(const level_t *level) {
    size_t count = 1024;
    for (size_t i = 0; i < level->entities.count; i++) {
        count +=
            level->entities.items[i].settings.count + level->entities.items[i].attributes.count;
    }
    return count;
}

bool level_write_kiln(job_t *job, const level_t *level, target_t target, bytes_t *file) {
    const size_t errors = job->error_count;
    writer_t writer = {.job = job};
    for (uint32_t i = 0; i < KILN_TABLE_COUNT; i++) {
        writer.tables[i].arena = &job->arena;
    }
    buffer_reserve(&writer.tables[KILN_TABLE_CELLS], level->cell_count * sizeof(uint16_t));
    buffer_reserve(&writer.tables[KILN_TABLE_ENTITIES],
                   level->entities.count * sizeof(kiln_entity));
    buffer_reserve(&writer.tables[KILN_TABLE_SETTINGS],
                   likely_settings(level) * sizeof(kiln_setting_record));
    map_reserve(&job->arena, &writer.texts, level->entities.count);
    add_text(&writer, "");

    kiln_level_record record = {.schema_hash = level->schema_hash};
    record.name = add_text(&writer, level->name);
    record.settings = add_settings(&writer, &level->settings);
    record.attributes = add_settings(&writer, &level->attributes);
    for (size_t i = 0; i < level->layers.count; i++) {
        add_layer(&writer, &level->layers.items[i]);
    }
    for (size_t i = 0; i < level->entities.count; i++) {
        add_entity(&writer, &level->entities.items[i]);
    }
    for (size_t i = 0; i < level->tilesets.count; i++) {
        add_tileset(&writer, &level->tilesets.items[i]);
    }

    buffer_t joined = join_tables(&writer, &record);
    const kiln_file_layout_t layout = {KILN_KIND_LEVEL, KILN_LEVEL_VERSION,
                                       record.tables[KILN_TABLE_CELLS].offset,
                                       record.tables[KILN_TABLE_FLIPS].offset};
    kiln_file_seal(job, level->place, &joined, layout, target);
    *file = buffer_bytes(&joined);
    return job->error_count == errors;
}
