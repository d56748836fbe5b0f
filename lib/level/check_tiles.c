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

/* A collection of separate pictures may skip numbers, so its count says nothing of the last. */
static bool has_known_end(const level_tileset_t *tileset) {
    return tileset->tile_count != 0 && tileset->image != NULL && *tileset->image != '\0';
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
    const bool is_past = tile != 0 && tile >= tileset->first_tile &&
                         tile - tileset->first_tile >= tileset->tile_count;
    return is_past && has_known_end(tileset) ? tileset : NULL;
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
    if (strays->tileset_count == 1 && !has_known_end(first)) {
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

static void check_layer(job_t *job, const level_t *level, const level_layer_t *layer) {
    strays_t strays = {&level->tilesets.items[layer->tilesets.first], layer->tilesets.count,
                       .count = 0};
    find_strays(&job->arena, layer, &strays);
    if (strays.count == 0) {
        return;
    }
    const char *others = strays.count > 1
                             ? text_format(&job->arena, " (and %zu more like it)", strays.count - 1)
                             : "";
    job_warning(job, WARNING_TILE_PAST_SHEET, layer->place,
                "layer '%s' has tile %" PRIu32 " %s%s, but '%s' ends with tile %" PRIu32
                "; draw it again, or enlarge the sheet",
                layer->name != NULL ? layer->name : "", strays.tile, strays.where, others,
                strays.sheet->image, strays.sheet->first_tile + strays.sheet->tile_count - 1);
}

void level_check_tiles(job_t *job, const level_t *level) {
    for (size_t i = 0; i < level->layers.count; i++) {
        const level_layer_t *layer = &level->layers.items[i];
        if (layer->kind == KILN_LAYER_TILES && layer->tilesets.count != 0) {
            check_layer(job, level, layer);
        }
    }
}
