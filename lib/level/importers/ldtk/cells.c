/* An LDtk layer's IntGrid values, and its list of tiles sorted into cells and placed tiles. */
#include <inttypes.h>

#include "level/importers/ldtk/ldtk.h"
#include "level/sheets.h"

/* In a cell's flips while a layer is read: a placed tile covers some of this cell. Placed tiles are
 * drawn after all the cells, so a later tile here would end up under it if it took the cell. */
#define COVERED 0x80U

level_point_t ldtk_pair(job_t *job, const json_t *pair, level_point_t fallback) {
    if (json_array(job, pair) == NULL) {
        return fallback;
    }
    if (json_count(pair) != 2) {
        json_error(job, pair, "there are %zu numbers, and there must be an x and a y",
                   json_count(pair));
        return fallback;
    }
    level_point_t point;
    point.x = json_real(job, json_first(pair), 0);
    point.y = json_real(job, json_next(json_first(pair)), 0);
    return point;
}

static size_t cell_count(const level_layer_t *layer) {
    return (size_t)layer->width * layer->height;
}

/* Before LDtk 0.8, only the cells that were set were listed, with values from 0. */
static void read_sparse_values(job_t *job, const json_t *entries, level_layer_t *layer) {
    const size_t errors_before = job->error_count;
    JSON_EACH(item, entries) {
        const json_t *entry = json_object(job, item);
        const int64_t cell = json_integer(job, json_require(job, entry, "coordId"), 0,
                                          (int64_t)cell_count(layer) - 1, -1);
        const int64_t value =
            json_integer(job, json_require(job, entry, "v"), -1, LEVEL_MOST_TILE - 1, -1);
        if (cell < 0 || job->error_count != errors_before) {
            return;
        }
        layer->cells[cell] = (uint16_t)(value + 1);
    }
}

void ldtk_read_values(ldtk_t *ldtk, const json_t *record, level_layer_t *layer) {
    job_t *job = ldtk->job;
    if (json_member(record, "intGridCsv") == NULL && json_member(record, "intGrid") != NULL) {
        read_sparse_values(job, json_array(job, json_member(record, "intGrid")), layer);
        return;
    }
    const json_t *values = json_array(job, json_require(job, record, "intGridCsv"));
    if (values != NULL && json_count(values) != cell_count(layer)) {
        json_error(job, values, "there are %zu cells, but the width and height make %zu",
                   json_count(values), cell_count(layer));
        return;
    }
    uint16_t *cell = layer->cells;
    JSON_EACH(item, values) {
        const int64_t value = level_read_cell(job, item, LEVEL_MOST_TILE);
        if (value < 0) {
            return;
        }
        *cell++ = (uint16_t)value;
    }
}

/* Below 0 for none. A rule whose tile has left the picture goes on placing a null. Before LDtk 0.6
 * a tile gave only its place in the picture. */
static int64_t read_tile_id(job_t *job, const json_t *record, const ldtk_tileset_t *tileset) {
    const json_t *id = json_member(record, "t");
    const json_t *source = json_member(record, "src");
    if (id != NULL) {
        return json_integer(job, id, INT32_MIN, INT32_MAX, -1);
    }
    if (source == NULL || tileset == NULL || tileset->result.tile_width == 0) {
        json_require(job, record, "t");
        return 0;
    }
    const level_tileset_t *sheet = &tileset->result;
    const int64_t x = json_integer(job, json_first(source), sheet->margin, INT32_MAX, -1);
    const int64_t y =
        json_integer(job, json_next(json_first(source)), sheet->margin, INT32_MAX, -1);
    tile_grid_t grid = sheet_grid(sheet, 0, 0);
    grid.columns = tileset->saved_columns != 0 ? tileset->saved_columns : sheet->columns;
    return x >= 0 && y >= 0 ? (int64_t)tile_grid_at(&grid, (uint32_t)x, (uint32_t)y) : -1;
}

static level_placed_t read_tile(job_t *job, const json_t *record, int64_t id) {
    const json_t *position = json_require(job, record, "px");
    const int64_t most = INT32_MAX;
    level_placed_t tile = {0};
    ldtk_pair(job, position, (level_point_t){0});
    tile.x = (int32_t)json_integer(job, json_first(position), -most, most, 0);
    tile.y = (int32_t)json_integer(job, json_next(json_first(position)), -most, most, 0);
    tile.flips = (uint8_t)json_integer(job, json_member(record, "f"), 0, 3, 0);
    if (id >= LEVEL_MOST_TILE) {
        json_error(job, record,
                   "this is tile %" PRId64 ", and the limit of 16 bits is %d; use a smaller "
                   "tileset",
                   id + 1, LEVEL_MOST_TILE);
    }
    tile.tile = (uint16_t)(id + 1);
    const double alpha = json_real(job, json_member(record, "a"), 1);
    if (alpha < 0 || alpha > 1) {
        json_error(job, json_member(record, "a"), "the alpha is %g, and must be from 0 to 1",
                   alpha);
    } else {
        tile.alpha = (uint8_t)(alpha * 255 + 0.5); /* NOLINT(bugprone-incorrect-roundings) */
    }
    return tile;
}

static bool take_cell(level_layer_t *layer, level_placed_t tile) {
    const int32_t size = (int32_t)layer->tile_width;
    if (tile.alpha != 255 || tile.x < 0 || tile.y < 0 || tile.x % size != 0 || tile.y % size != 0) {
        return false;
    }
    const uint32_t column = (uint32_t)(tile.x / size);
    const uint32_t row = (uint32_t)(tile.y / size);
    const size_t index = (size_t)row * layer->width + column;
    if (column >= layer->width || row >= layer->height || layer->cells[index] != 0 ||
        (layer->flips[index] & COVERED) != 0) {
        return false;
    }
    layer->cells[index] = tile.tile;
    layer->flips[index] = tile.flips;
    return true;
}

/* A tile of the grid's size touches the cells of its four corners, and no others. */
static void cover_cells(level_layer_t *layer, level_placed_t tile) {
    const int64_t size = layer->tile_width;
    for (int corner = 0; corner < 4; corner++) {
        const int64_t x = tile.x + (corner & 1) * (size - 1);
        const int64_t y = tile.y + (corner >> 1) * (size - 1);
        if (x >= 0 && y >= 0 && x / size < layer->width && y / size < layer->height) {
            layer->flips[y / size * layer->width + x / size] |= COVERED;
        }
    }
}

static void add_tiles(ldtk_t *ldtk, const json_t *tiles, const ldtk_tileset_t *tileset,
                      const char *remedy, level_layer_t *layer) {
    job_t *job = ldtk->job;
    const size_t errors_before = job->error_count;
    /* Tiles of another size overlap or leave gaps, and a cell would not say where they start. */
    const bool fit_cells = tileset == NULL || tileset->result.tile_width == layer->tile_width;
    const json_t *first_lost = NULL;
    size_t lost_count = 0;
    JSON_EACH(item, json_array(job, tiles)) {
        const json_t *record = json_object(job, item);
        const int64_t saved_id = read_tile_id(job, record, tileset);
        const int64_t id = saved_id >= 0 ? ldtk_current_id(tileset, saved_id) : -1;
        const level_placed_t tile = id >= 0 ? read_tile(job, record, id) : (level_placed_t){0};
        if (job->error_count != errors_before) {
            return;
        }
        if (id < 0) {
            first_lost = lost_count++ == 0 ? item : first_lost;
        } else if (!fit_cells || !take_cell(layer, tile)) {
            *LIST_PUSH(ldtk->arena, &layer->placed) = tile;
            cover_cells(layer, tile);
        }
    }
    if (lost_count != 0) {
        job_warning(
            job, WARNING_TILE_PAST_SHEET, json_place(first_lost),
            "layer '%s' of '%s' has %zu tile%s that its sheet has lost, which %s left out; %s",
            layer->name, ldtk->level->name, lost_count, lost_count != 1 ? "s" : "",
            lost_count != 1 ? "are" : "is", remedy);
    }
}

void ldtk_read_tiles(ldtk_t *ldtk, const json_t *record, const ldtk_tileset_t *tileset,
                     level_layer_t *layer) {
    layer->flips = ARENA_NEW(ldtk->arena, uint8_t, cell_count(layer));
    add_tiles(ldtk, json_member(record, "autoLayerTiles"), tileset,
              "choose the tiles of the layer's rules again", layer);
    add_tiles(ldtk, json_member(record, "gridTiles"), tileset, "paint over those cells", layer);
    for (size_t i = 0; i < cell_count(layer); i++) {
        layer->flips[i] &= (uint8_t)~COVERED;
    }
}
