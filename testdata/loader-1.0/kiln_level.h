/* Levels in the default layout. Layers, entities and tilesets are the file's own records, which
 * kiln_format_level.h describes; the calls here follow the ranges and texts in them.
 *
 *     const kiln_layer *walls = kiln_layer_named(&level, "walls");
 *     uint16_t tile = kiln_cell(&level, walls, x, y);
 *
 * Pass only records and ranges that came from the same level.
 */
#ifndef KILN_LEVEL_H
#define KILN_LEVEL_H

#include "kiln_core.h"
#include "kiln_format_level.h"
#include "kiln_value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kiln_level {
    const kiln_level_record *info; /* its name, schema_hash, settings and attributes */
    const kiln_layer *layers;
    const kiln_entity *entities;
    const kiln_tileset *tilesets;
    uint32_t layer_count, entity_count, tileset_count;
    const void *tables[KILN_TABLE_COUNT]; /* for the calls below */
} kiln_level;

/* The cost grows with the layers, entities and settings, and not with the cells. */
kiln_status kiln_level_open(kiln_level *level, const void *data, size_t size);

static inline const char *kiln_level_text(const kiln_level *level, kiln_text text) {
    return (const char *)level->tables[KILN_TABLE_STRINGS] + text;
}

/* Layers */

/* The first layer of that name, or NULL, which every call below takes for a layer with nothing in
 * it: they give NULL or 0. */
const kiln_layer *kiln_layer_named(const kiln_level *level, const char *name);

/* layer->width * layer->height cells, row by row. */
static inline const uint16_t *kiln_layer_cells(const kiln_level *level, const kiln_layer *layer) {
    const uint16_t *cells = (const uint16_t *)level->tables[KILN_TABLE_CELLS];
    return layer != NULL ? cells + layer->cells.first : NULL;
}

/* KILN_FLIP_... for each cell, or NULL if no cell is flipped. */
static inline const uint8_t *kiln_layer_flips(const kiln_level *level, const kiln_layer *layer) {
    const uint8_t *flips = (const uint8_t *)level->tables[KILN_TABLE_FLIPS];
    return layer != NULL && layer->flips.count != 0 ? flips + layer->flips.first : NULL;
}

/* 0 outside the layer. */
static inline uint16_t kiln_cell(const kiln_level *level, const kiln_layer *layer, int32_t x,
                                 int32_t y) {
    if (layer == NULL || (uint32_t)x >= layer->width || (uint32_t)y >= layer->height) {
        return 0;
    }
    return kiln_layer_cells(level, layer)[(uint32_t)y * layer->width + (uint32_t)x];
}

/* layer->placed.count tiles that fit no grid. */
static inline const kiln_placed *kiln_layer_placed(const kiln_level *level,
                                                   const kiln_layer *layer) {
    const kiln_placed *placed = (const kiln_placed *)level->tables[KILN_TABLE_PLACED];
    return layer != NULL ? placed + layer->placed.first : NULL;
}

static inline uint16_t kiln_placed_tile(const kiln_placed *placed) {
    return (uint16_t)placed->packed;
}

static inline uint8_t kiln_placed_flips(const kiln_placed *placed) {
    return (uint8_t)(placed->packed >> 16);
}

static inline uint8_t kiln_placed_alpha(const kiln_placed *placed) {
    return (uint8_t)(placed->packed >> 24);
}

/* Tiles */

typedef struct kiln_tile_source {
    const kiln_tileset *tileset; /* NULL for tile 0, and where the layer has no tileset for it */
    uint32_t index;              /* in that tileset, from 0 */
    kiln_range settings;         /* of that one tile; often empty */
    kiln_range attributes;
} kiln_tile_source;

/* What a tile number means in a layer. */
kiln_tile_source kiln_layer_tile(const kiln_level *level, const kiln_layer *layer, uint32_t tile);

/* tileset->tiles.count records: the tiles that have settings or attributes. */
static inline const kiln_tile_info *kiln_tileset_tiles(const kiln_level *level,
                                                       const kiln_tileset *tileset) {
    return (const kiln_tile_info *)level->tables[KILN_TABLE_TILES] + tileset->tiles.first;
}

/* Entities */

/* entity->points.count points. */
static inline const kiln_point *kiln_entity_points(const kiln_level *level,
                                                   const kiln_entity *entity) {
    return (const kiln_point *)level->tables[KILN_TABLE_POINTS] + entity->points.first;
}

/* Settings. `settings` is the settings or the attributes of any record. */

/* Item `item` of a list; the result's count is the list's length. */
kiln_value kiln_setting_item(const kiln_level *level, kiln_range settings, const char *name,
                             uint32_t item);

/* A single value, or the first of a list. */
static inline kiln_value kiln_setting(const kiln_level *level, kiln_range settings,
                                      const char *name) {
    return kiln_setting_item(level, settings, name, 0);
}

/* By the id that `levelc --header` gives it, with no string compared. A single value is item 0. */
kiln_value kiln_setting_by_id(const kiln_level *level, kiln_range settings, uint32_t id,
                              uint32_t item);

/* settings.count records, for walking settings whose names are not known. */
static inline const kiln_setting_record *kiln_setting_records(const kiln_level *level,
                                                              kiln_range settings) {
    return (const kiln_setting_record *)level->tables[KILN_TABLE_SETTINGS] + settings.first;
}

/* The value of one such record. */
static inline kiln_value kiln_setting_value(const kiln_level *level,
                                            const kiln_setting_record *record) {
    kiln_value value;
    value.type = (kiln_type)(record->tag & KILN_TAG_TYPE);
    value.count = (record->tag & KILN_TAG_EMPTY_LIST) != 0 ? 0 : 1;
    if (value.type == KILN_TYPE_STRING) {
        value.as.text = kiln_level_text(level, record->value);
    } else {
        value.as.bits = record->value;
    }
    return value;
}

#ifdef __cplusplus
}
#endif

#endif
