#include "kiln_level.h"

#include "kiln_internal.h"

/* Marks a field that is a kiln_text, where others are a kiln_range into that table. */
#define TEXT KILN_TABLE_STRINGS

/* Every field that leads into a table. One loop over this is far less code than a check of each. */
#define LINK(owner, type, field, table)                                                            \
    { (owner), offsetof(type, field), (table) }
#define BAGS(owner, type)                                                                          \
    LINK(owner, type, settings, KILN_TABLE_SETTINGS),                                              \
        LINK(owner, type, attributes, KILN_TABLE_SETTINGS)

/* The level's own record counts as one more table, of one item. */
#define LEVEL_ITSELF KILN_TABLE_COUNT

static const struct link {
    uint8_t owner, offset, table;
} links[] = {
    LINK(LEVEL_ITSELF, kiln_level_record, name, TEXT),
    BAGS(LEVEL_ITSELF, kiln_level_record),
    LINK(KILN_TABLE_LAYERS, kiln_layer, name, TEXT),
    LINK(KILN_TABLE_LAYERS, kiln_layer, cells, KILN_TABLE_CELLS),
    LINK(KILN_TABLE_LAYERS, kiln_layer, flips, KILN_TABLE_FLIPS),
    LINK(KILN_TABLE_LAYERS, kiln_layer, placed, KILN_TABLE_PLACED),
    LINK(KILN_TABLE_LAYERS, kiln_layer, tilesets, KILN_TABLE_TILESETS),
    BAGS(KILN_TABLE_LAYERS, kiln_layer),
    LINK(KILN_TABLE_ENTITIES, kiln_entity, type_name, TEXT),
    LINK(KILN_TABLE_ENTITIES, kiln_entity, points, KILN_TABLE_POINTS),
    BAGS(KILN_TABLE_ENTITIES, kiln_entity),
    LINK(KILN_TABLE_SETTINGS, kiln_setting_record, name, TEXT),
    LINK(KILN_TABLE_TILESETS, kiln_tileset, name, TEXT),
    LINK(KILN_TABLE_TILESETS, kiln_tileset, image, TEXT),
    LINK(KILN_TABLE_TILESETS, kiln_tileset, tiles, KILN_TABLE_TILES),
    BAGS(KILN_TABLE_TILESETS, kiln_tileset),
    BAGS(KILN_TABLE_TILES, kiln_tile_info),
};

static const uint8_t item_sizes[KILN_TABLE_COUNT + 1] = {
    [KILN_TABLE_LAYERS] = sizeof(kiln_layer),
    [KILN_TABLE_ENTITIES] = sizeof(kiln_entity),
    [KILN_TABLE_SETTINGS] = sizeof(kiln_setting_record),
    [KILN_TABLE_TILESETS] = sizeof(kiln_tileset),
    [KILN_TABLE_TILES] = sizeof(kiln_tile_info),
    [KILN_TABLE_PLACED] = sizeof(kiln_placed),
    [KILN_TABLE_POINTS] = sizeof(kiln_point),
    [KILN_TABLE_CELLS] = sizeof(uint16_t),
    [KILN_TABLE_FLIPS] = 1,
    [KILN_TABLE_STRINGS] = 1,
};

static bool find_tables(kiln_level *level) {
    const kiln_level_record *info = level->info;
    for (uint32_t i = 0; i < KILN_TABLE_COUNT; i++) {
        const kiln_table *table = &info->tables[i];
        if (table->offset % sizeof(uint32_t) != 0 ||
            !kiln_fits(table->offset, table->count, item_sizes[i], info->header.size)) {
            return false;
        }
        level->tables[i] = (const uint8_t *)info + table->offset;
    }
    level->layers = level->tables[KILN_TABLE_LAYERS];
    level->entities = level->tables[KILN_TABLE_ENTITIES];
    level->tilesets = level->tables[KILN_TABLE_TILESETS];
    level->layer_count = info->tables[KILN_TABLE_LAYERS].count;
    level->entity_count = info->tables[KILN_TABLE_ENTITIES].count;
    level->tileset_count = info->tables[KILN_TABLE_TILESETS].count;

    const uint32_t text_size = info->tables[KILN_TABLE_STRINGS].count;
    return text_size != 0 && *kiln_level_text(level, text_size - 1) == '\0';
}

static bool links_hold(const kiln_level *level) {
    const kiln_table *tables = level->info->tables;
    for (const struct link *link = links; link < links + sizeof links / sizeof *links; link++) {
        const bool itself = link->owner == LEVEL_ITSELF;
        const uint8_t *item = itself ? (const void *)level->info : level->tables[link->owner];
        const uint32_t limit = tables[link->table].count;
        for (uint32_t left = itself ? 1 : tables[link->owner].count; left > 0; left--) {
            const uint32_t *field = (const void *)(item + link->offset);
            const uint32_t count = link->table == TEXT ? 1 : field[1];
            if (!kiln_run_fits(field[0], count, limit)) {
                return false;
            }
            item += item_sizes[link->owner];
        }
    }
    return true;
}

/* KILN_NO_INDEX wraps round to 0, and so passes. */
static bool is_index_or_none(uint32_t index, uint32_t count) {
    return (uint32_t)(index + 1) <= count;
}

static kiln_status check_values(const kiln_level *level) {
    for (uint32_t i = 0; i < level->layer_count; i++) {
        const kiln_layer *layer = &level->layers[i];
        if ((uint64_t)layer->width * layer->height != layer->cells.count ||
            (layer->flips.count != 0 && layer->flips.count != layer->cells.count)) {
            return KILN_CORRUPT;
        }
    }
    for (uint32_t i = 0; i < level->entity_count; i++) {
        if (!is_index_or_none(level->entities[i].layer, level->layer_count)) {
            return KILN_CORRUPT;
        }
    }
    const kiln_table *tables = level->info->tables;
    const kiln_setting_record *setting = level->tables[KILN_TABLE_SETTINGS];
    for (uint32_t left = tables[KILN_TABLE_SETTINGS].count; left > 0; left--, setting++) {
        const uint32_t type = setting->tag & KILN_TAG_TYPE;
        if (type > KILN_TYPE_ENTITY) {
            return KILN_UNSUPPORTED;
        }
        if ((type == KILN_TYPE_STRING && setting->value >= tables[KILN_TABLE_STRINGS].count) ||
            (type == KILN_TYPE_ENTITY && !is_index_or_none(setting->value, level->entity_count))) {
            return KILN_CORRUPT;
        }
    }
    return KILN_OK;
}

kiln_status kiln_level_open(kiln_level *level, const void *data, size_t size) {
    kiln_status status = kiln_check_header(data, size, KILN_KIND_LEVEL, KILN_LEVEL_VERSION,
                                           sizeof(kiln_level_record));
    if (status == KILN_OK) {
        level->info = data;
        status = find_tables(level) && links_hold(level) ? check_values(level) : KILN_CORRUPT;
    }
    if (status != KILN_OK) {
        memset(level, 0, sizeof *level);
    }
    return status;
}

const kiln_layer *kiln_layer_named(const kiln_level *level, const char *name) {
    const kiln_layer *layer = level->layers;
    for (uint32_t left = level->layer_count; left > 0; left--, layer++) {
        if (kiln_same_text(kiln_level_text(level, layer->name), name)) {
            return layer;
        }
    }
    return NULL;
}

kiln_tile_source kiln_layer_tile(const kiln_level *level, const kiln_layer *layer, uint32_t tile) {
    kiln_tile_source source = {NULL, 0, {0, 0}, {0, 0}};
    if (layer == NULL) {
        return source;
    }
    const kiln_tileset *tileset = level->tilesets + layer->tilesets.first;
    for (uint32_t left = layer->tilesets.count; left > 0; left--, tileset++) {
        if (tileset->first_tile <= tile) {
            source.tileset = tileset;
        }
    }
    if (source.tileset == NULL) {
        return source;
    }
    source.index = tile - source.tileset->first_tile;

    const kiln_tile_info *tiles = kiln_tileset_tiles(level, source.tileset);
    uint32_t low = 0;
    uint32_t high = source.tileset->tiles.count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (tiles[middle].index == source.index) {
            source.settings = tiles[middle].settings;
            source.attributes = tiles[middle].attributes;
            break;
        }
        if (tiles[middle].index < source.index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return source;
}

/* Matches by name or, where that is NULL, by id. An id of 0 is the lack of one. */
static kiln_value find_setting(const kiln_level *level, kiln_range settings, const char *name,
                               uint32_t id, uint32_t item) {
    kiln_value value = {KILN_TYPE_NONE, 0, {0}};
    uint32_t count = 0;
    const kiln_setting_record *record = kiln_setting_records(level, settings);
    for (uint32_t left = settings.count; left > 0; left--, record++) {
        const bool matches = name != NULL
                                 ? kiln_same_text(kiln_level_text(level, record->name), name)
                                 : id != 0 && record->tag >> KILN_TAG_ID_SHIFT == id;
        if (matches && (record->tag & KILN_TAG_EMPTY_LIST) == 0 && count++ == item) {
            value = kiln_setting_value(level, record);
        }
    }
    value.count = count;
    return value;
}

kiln_value kiln_setting_item(const kiln_level *level, kiln_range settings, const char *name,
                             uint32_t item) {
    return find_setting(level, settings, name, 0, item);
}

kiln_value kiln_setting_by_id(const kiln_level *level, kiln_range settings, uint32_t id,
                              uint32_t item) {
    return find_setting(level, settings, NULL, id, item);
}
