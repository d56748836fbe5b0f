/* The cells of a Tiled layer: one block, or the chunks of an infinite map joined into one. */
#include <inttypes.h>

#include "level/importers/tiled/tiled.h"

/* In cells of the map. */
typedef struct block {
    int64_t x, y, width, height;
} block_t;

uint8_t tiled_flips(uint32_t gid) {
    return (uint8_t)((gid & 0x80000000U ? KILN_FLIP_X : 0) | (gid & 0x40000000U ? KILN_FLIP_Y : 0) |
                     (gid & 0x20000000U ? KILN_FLIP_DIAGONAL : 0) |
                     (gid & 0x10000000U ? KILN_FLIP_HEX_120 : 0));
}

static block_t read_block(job_t *job, const json_t *record) {
    block_t block;
    block.x = json_integer(job, json_member(record, "x"), INT32_MIN, INT32_MAX, 0);
    block.y = json_integer(job, json_member(record, "y"), INT32_MIN, INT32_MAX, 0);
    block.width = json_integer(job, json_require(job, record, "width"), 0, INT32_MAX, 0);
    block.height = json_integer(job, json_require(job, record, "height"), 0, INT32_MAX, 0);
    return block;
}

static block_t block_around(block_t a, block_t b) {
    const int64_t x = a.x < b.x ? a.x : b.x;
    const int64_t y = a.y < b.y ? a.y : b.y;
    const int64_t right = a.x + a.width > b.x + b.width ? a.x + a.width : b.x + b.width;
    const int64_t bottom = a.y + a.height > b.y + b.height ? a.y + a.height : b.y + b.height;
    return (block_t){x, y, right - x, bottom - y};
}

static bool store_cell(tiled_t *tiled, level_layer_t *layer, size_t index, uint32_t gid) {
    const uint32_t number = gid & TILED_NUMBER_MASK;
    if (number > LEVEL_MOST_TILE || layer->cells[index] != 0) {
        return false;
    }
    layer->cells[index] = (uint16_t)number;
    if (gid != number) {
        if (layer->flips == NULL) {
            layer->flips = ARENA_NEW(tiled->arena, uint8_t, (size_t)layer->width * layer->height);
        }
        layer->flips[index] = tiled_flips(gid);
    }
    return true;
}

static bool refuse_cell(tiled_t *tiled, const json_t *data, int64_t x, int64_t y, uint32_t gid) {
    const uint32_t number = gid & TILED_NUMBER_MASK;
    if (number <= LEVEL_MOST_TILE) {
        return json_error(tiled->job, data, "chunks overlap at cell %" PRId64 ",%" PRId64, x, y);
    }
    return json_error(tiled->job, data,
                      "cell %" PRId64 ",%" PRId64 " is tile %" PRIu32 ", and the limit of 16 bits "
                      "is %d; remove unused tilesets from the map, or use smaller ones",
                      x, y, number, LEVEL_MOST_TILE);
}

/* `holder` is the layer's record or one of its chunks, and lies within `bounds`. */
static bool store_block(tiled_t *tiled, const json_t *record, const json_t *holder, block_t bounds,
                        level_layer_t *layer) {
    const block_t block = read_block(tiled->job, holder);
    const json_t *data = json_require(tiled->job, holder, "data");
    const uint32_t *gids = tiled_decode(tiled, record, data, (size_t)(block.width * block.height));
    if (gids == NULL) {
        return false;
    }
    for (int64_t y = block.y; y < block.y + block.height && block.width != 0; y++) {
        size_t index = (size_t)((y - bounds.y) * bounds.width + block.x - bounds.x);
        for (int64_t x = block.x; x < block.x + block.width; x++, index++, gids++) {
            if ((*gids & TILED_NUMBER_MASK) != 0 && !store_cell(tiled, layer, index, *gids)) {
                return refuse_cell(tiled, data, x, y, *gids);
            }
        }
    }
    return true;
}

static bool make_grid(tiled_t *tiled, block_t bounds, level_layer_t *layer) {
    const tiled_grid_t *grid = &tiled->grid;
    layer->x += (double)bounds.x * grid->column_step.x + (double)bounds.y * grid->row_step.x;
    layer->y += (double)bounds.x * grid->column_step.y + (double)bounds.y * grid->row_step.y;
    if (bounds.x != 0) {
        level_add_setting(tiled->arena, &layer->attributes, "first_column", level_int(bounds.x),
                          layer->place);
    }
    if (bounds.y != 0) {
        level_add_setting(tiled->arena, &layer->attributes, "first_row", level_int(bounds.y),
                          layer->place);
    }
    return level_add_cells(tiled->job, tiled->level, layer, (uint64_t)bounds.width,
                           (uint64_t)bounds.height);
}

static void read_chunks(tiled_t *tiled, const json_t *record, const json_t *chunks,
                        level_layer_t *layer) {
    job_t *job = tiled->job;
    const size_t errors_before = job->error_count;
    block_t bounds = {0};
    double area = 0;
    JSON_EACH(chunk, chunks) {
        const block_t block = read_block(job, json_object(job, chunk));
        bounds = chunk == json_first(chunks) ? block : block_around(bounds, block);
        area += (double)block.width * (double)block.height;
    }
    block_t in_map = bounds; /* chunks count from their layer's own position */
    in_map.x += json_integer(job, json_member(record, "x"), INT32_MIN, INT32_MAX, 0);
    in_map.y += json_integer(job, json_member(record, "y"), INT32_MIN, INT32_MAX, 0);
    if (job->error_count != errors_before || !make_grid(tiled, in_map, layer)) {
        return;
    }
    /* Or else a pile of chunks could be unpacked for hours without passing the limit of cells. */
    if (area > (double)layer->width * layer->height) {
        json_error(job, chunks, "chunks overlap");
        return;
    }
    JSON_EACH(chunk, chunks) {
        if (!store_block(tiled, record, chunk, bounds, layer)) {
            return;
        }
    }
}

void tiled_read_cells(tiled_t *tiled, const json_t *record, level_layer_t *layer) {
    job_t *job = tiled->job;
    const json_t *chunks = json_array(job, json_member(record, "chunks"));
    const bool has_data = json_member(record, "data") != NULL;
    if (chunks != NULL && has_data) {
        json_error(job, chunks, "a layer has either chunks or data, and this has both");
    } else if (chunks != NULL || (tiled->grid.infinite && !has_data)) {
        read_chunks(tiled, record, chunks, layer);
    } else {
        const size_t errors_before = job->error_count;
        const block_t bounds = read_block(job, record);
        if (job->error_count == errors_before && make_grid(tiled, bounds, layer)) {
            store_block(tiled, record, record, bounds, layer);
        }
    }
}
