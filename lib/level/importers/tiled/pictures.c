/* How many tiles a Tiled tileset has, and how large they are. Tiled goes by the pictures as they
 * are now, so what the tileset recorded counts only where a picture cannot be found.
 */
#include <inttypes.h>

#include "level/importers/tiled/tiled.h"
#include "level/sheets.h"

/* Tiled writes -1 for what it does not know. */
static uint32_t read_recorded(tiled_t *tiled, const json_t *record, const char *key) {
    const int64_t size =
        json_integer(tiled->job, json_member(record, key), INT32_MIN, LEVEL_MOST_SIDE, 0);
    return size > 0 ? (uint32_t)size : 0;
}

static extent_t read_extent(tiled_t *tiled, const json_t *record, const char *width_key,
                            const char *height_key) {
    const uint32_t width = read_recorded(tiled, record, width_key);
    return (extent_t){width, read_recorded(tiled, record, height_key)};
}

static uint64_t count_in_sheet(tiled_t *tiled, const json_t *record, level_tileset_t *sheet) {
    const extent_t recorded = read_extent(tiled, record, "imagewidth", "imageheight");
    const tile_grid_t saved = sheet_grid(sheet, recorded.width, recorded.height);
    const uint32_t columns = read_recorded(tiled, record, "columns");
    const uint32_t listed = read_recorded(tiled, record, "tilecount");
    const uint64_t count = listed != 0 ? listed : tile_grid_count(&saved);
    sheet->columns = columns != 0 ? columns : saved.columns;
    extent_t size;
    if (!sheet_size(tiled->job, tiled->level, sheet, tiled->root, &size)) {
        return count;
    }
    const tile_grid_t grid = sheet_grid(sheet, size.width, size.height);
    /* `tilecount` includes lost tiles that have properties, however often it is saved again. */
    const uint64_t expected = recorded.height != 0 ? tile_grid_count(&saved) : count;
    const bool is_renumbered = sheet->columns != 0 && sheet->columns != grid.columns;
    if (is_renumbered || (expected != 0 && expected != tile_grid_count(&grid))) {
        job_warning(tiled->job, WARNING_STALE_TILESET, sheet->place,
                    "'%s' has %" PRIu64 " tiles in %" PRIu32 " columns, but the tileset was saved "
                    "with %" PRIu64 " in %" PRIu32 ", and the picture is followed; open the map in "
                    "Tiled%s and save the tileset again",
                    sheet->image, tile_grid_count(&grid), grid.columns, expected, sheet->columns,
                    is_renumbered ? ", let it adjust the tiles if they have moved," : "");
    }
    sheet->columns = grid.columns;
    return tile_grid_count(&grid);
}

/* Gives a tile of a collection its picture, and the size of the part of it that it shows. Returns
 * whether the picture's size has changed. */
static bool measure_tile(tiled_t *tiled, const tiled_tileset_t *tileset, tiled_tile_t *tile) {
    const extent_t recorded = read_extent(tiled, tile->record, "imagewidth", "imageheight");
    const extent_t part = read_extent(tiled, tile->record, "width", "height");
    level_tileset_t named = tileset->result;
    named.image = tile->image = tiled_image(tiled, &tileset->file, tile->record);
    extent_t whole = {recorded.width != 0 ? recorded.width : tile->width,
                      recorded.height != 0 ? recorded.height : tile->height};
    const bool is_found = sheet_size(tiled->job, tiled->level, &named, tiled->root, &whole);
    tile->width = part.width != 0 ? part.width : whole.width;
    tile->height = part.height != 0 ? part.height : whole.height;
    if (!is_found || recorded.width == 0 ||
        (recorded.width == whole.width && recorded.height == whole.height)) {
        return false;
    }
    job_warning(tiled->job, WARNING_STALE_TILESET, json_place(tile->record),
                "'%s' is %" PRIu32 "x%" PRIu32 " pixels, but the tileset was saved with %" PRIu32
                "x%" PRIu32 ", and the picture is followed; open the tileset in Tiled and save it "
                "again",
                tile->image, whole.width, whole.height, recorded.width, recorded.height);
    return true;
}

/* A collection's ids may have gaps, and its tile size is the largest of its tiles'. */
static uint64_t count_in_collection(tiled_t *tiled, tiled_tileset_t *tileset) {
    extent_t largest = {0, 0};
    bool is_stale = false;
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        tiled_tile_t *tile = &tileset->tiles.items[i];
        is_stale |= measure_tile(tiled, tileset, tile);
        largest.width = tile->width > largest.width ? tile->width : largest.width;
        largest.height = tile->height > largest.height ? tile->height : largest.height;
    }
    if (is_stale) {
        tileset->result.tile_width = largest.width;
        tileset->result.tile_height = largest.height;
    }
    const size_t listed = tileset->tiles.count;
    return listed != 0 ? tileset->tiles.items[listed - 1].id + 1
                       : read_recorded(tiled, tileset->file.root, "tilecount");
}

void tiled_measure_tileset(tiled_t *tiled, tiled_tileset_t *tileset) {
    const json_t *record = tileset->file.root;
    const uint64_t count = json_member(record, "image") != NULL
                               ? count_in_sheet(tiled, record, &tileset->result)
                               : count_in_collection(tiled, tileset);
    if (count > TILED_NUMBER_MASK) {
        json_error(tiled->job, record, "the tileset has %" PRIu64 " tiles, and the limit is %u",
                   count, TILED_NUMBER_MASK);
    } else {
        tileset->result.tile_count = (uint32_t)count;
    }
}
