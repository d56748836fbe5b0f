#include <inttypes.h>

#include "level/checks.h"

/* The tiles of one layer that are past their sheets, and the first of them. */
typedef struct strays {
    const level_tileset_t *tilesets;
    size_t tileset_count;
    size_t count;
    const level_tileset_t *sheet;
    uint32_t tile;
    const char *where;
} strays_t;

/* The sheet that a tile is past the end of, or NULL. */
static const level_tileset_t *overrun_sheet(const strays_t *strays, uint32_t tile) {
    size_t low = 0;
    size_t high = strays->tileset_count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(strays->tilesets[middle].first_tile <= tile ? &low : &high) = middle;
    }
    const level_tileset_t *tileset = &strays->tilesets[low];
    const bool is_past = tile != 0 && tile >= tileset->first_tile &&
                         tile - tileset->first_tile >= tileset->tile_count;
    return is_past && tileset->tile_count != 0 ? tileset : NULL;
}

/* Returns whether it is the first stray. */
static bool count_if_stray(strays_t *strays, uint32_t tile) {
    const level_tileset_t *sheet = overrun_sheet(strays, tile);
    if (sheet == NULL || strays->count++ != 0) {
        return false;
    }
    strays->sheet = sheet;
    strays->tile = tile;
    return true;
}

static void find_strays(arena_t *arena, const level_layer_t *layer, strays_t *strays) {
    const level_tileset_t *first = strays->tilesets;
    if (strays->tileset_count == 1 && first->tile_count == 0) {
        return;
    }
    const uint64_t first_end = (uint64_t)first->first_tile + first->tile_count;
    const size_t cell_count = (size_t)layer->width * layer->height;
    for (size_t i = 0; i < cell_count; i++) {
        if (layer->cells[i] >= first_end && count_if_stray(strays, layer->cells[i])) {
            strays->where =
                text_format(arena, "in cell %zu,%zu", i % layer->width, i / layer->width);
        }
    }
    for (size_t i = 0; i < layer->placed.count; i++) {
        const level_placed_t *placed = &layer->placed.items[i];
        if (count_if_stray(strays, placed->tile)) {
            strays->where =
                text_format(arena, "at pixel %" PRId32 ",%" PRId32, placed->x, placed->y);
        }
    }
}

static strays_t no_strays(const level_t *level, const level_layer_t *layer) {
    return (strays_t){.tilesets = &level->tilesets.items[layer->tilesets.first],
                      .tileset_count = layer->tilesets.count};
}

static void report(job_t *job, place_t place, const level_layer_t *layer, const strays_t *strays) {
    const level_tileset_t *sheet = strays->sheet;
    const char *others =
        strays->count > 1 ? text_format(&job->arena, " (and %zu more like it)", strays->count - 1)
                          : "";
    const bool has_image = sheet->image != NULL && *sheet->image != '\0';
    job_warning(job, WARNING_TILE_PAST_SHEET, place,
                "layer '%s' has tile %" PRIu32 " %s%s, but '%s' ends with tile %" PRIu32
                "; draw it again, or enlarge the sheet",
                layer->name != NULL ? layer->name : "", strays->tile, strays->where, others,
                has_image ? sheet->image : sheet->name, sheet->first_tile + sheet->tile_count - 1);
}

static void check_layer(job_t *job, const level_t *level, const level_layer_t *layer) {
    strays_t strays = no_strays(level, layer);
    find_strays(&job->arena, layer, &strays);
    if (strays.count != 0) {
        report(job, layer->place, layer, &strays);
    }
}

/* A tile object has its tile as an attribute, and its layer has the tilesets. */
static void check_entity(job_t *job, const level_t *level, const level_entity_t *entity) {
    const level_layer_t *layer = &level->layers.items[entity->layer];
    const level_setting_t *tile = level_find_setting(&entity->attributes, "tile");
    if (tile == NULL || layer->tilesets.count == 0) {
        return;
    }
    strays_t strays = no_strays(level, layer);
    if (count_if_stray(&strays, (uint32_t)tile->value.as.number)) {
        strays.where = text_format(&job->arena, "as the object at %g,%g", entity->x, entity->y);
        report(job, entity->place, layer, &strays);
    }
}

void level_check_tiles(job_t *job, const level_t *level) {
    for (size_t i = 0; i < level->layers.count; i++) {
        const level_layer_t *layer = &level->layers.items[i];
        if (layer->kind == KILN_LAYER_TILES && layer->tilesets.count != 0) {
            check_layer(job, level, layer);
        }
    }
    for (size_t i = 0; i < level->entities.count; i++) {
        if (level->entities.items[i].layer < level->layers.count) {
            check_entity(job, level, &level->entities.items[i]);
        }
    }
}
