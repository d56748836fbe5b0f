#include <inttypes.h>
#include <stdlib.h>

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

static bool is_collection(const level_tileset_t *tileset) {
    return tileset->tiles.count != 0 && (tileset->image == NULL || *tileset->image == '\0') &&
           level_find_setting(&tileset->tiles.items[0].attributes, "image") != NULL;
}

static int compare_index(const void *index, const void *info) {
    const uint32_t wanted = *(const uint32_t *)index;
    const uint32_t found = ((const level_tile_info_t *)info)->index;
    return (wanted > found) - (wanted < found);
}

/* A tile that is taken out of a collection leaves a gap in its numbers. */
static bool lacks(const level_tileset_t *tileset, uint32_t index) {
    if (index >= tileset->tile_count) {
        return tileset->tile_count != 0;
    }
    return tileset->tiles.count != tileset->tile_count && is_collection(tileset) &&
           bsearch(&index, tileset->tiles.items, tileset->tiles.count, sizeof *tileset->tiles.items,
                   compare_index) == NULL;
}

/* The sheet that a tile is past the end of, or NULL. */
static const level_tileset_t *overrun_sheet(const strays_t *strays, uint32_t tile) {
    size_t low = 0;
    size_t high = strays->tileset_count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(strays->tilesets[middle].first_tile <= tile ? &low : &high) = middle;
    }
    const level_tileset_t *tileset = &strays->tilesets[low];
    return tile != 0 && tile >= tileset->first_tile && lacks(tileset, tile - tileset->first_tile)
               ? tileset
               : NULL;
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
    /* Most cells are tiles of the first sheet, and need no search. */
    uint64_t first_end =
        (uint64_t)first->first_tile + (is_collection(first) ? 0 : first->tile_count);
    if (strays->tileset_count > 1 && first[1].first_tile < first_end) {
        first_end = first[1].first_tile;
    }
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
    /* A wider sheet would number its tiles anew. */
    const char *cause =
        strays->tile - sheet->first_tile < sheet->tile_count
            ? "no longer has it; replace the tile"
            : text_format(&job->arena, "ends with tile %" PRIu32 "; replace the tile%s",
                          sheet->first_tile + sheet->tile_count - 1,
                          has_image ? ", or add rows at the foot of the sheet" : "");
    job_warning(job, WARNING_TILE_PAST_SHEET, place,
                "layer '%s' has tile %" PRIu32 " %s%s, but '%s' %s",
                layer->name != NULL ? layer->name : "", strays->tile, strays->where, others,
                has_image ? sheet->image : sheet->name, cause);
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
