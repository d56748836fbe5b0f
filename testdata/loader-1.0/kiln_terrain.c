#include "kiln_terrain.h"

#include "kiln_internal.h"

static bool planes_fit(const kiln_terrain_record *record) {
    if (record->width_log2 > KILN_TERRAIN_MAX_LOG2 || record->height_log2 > KILN_TERRAIN_MAX_LOG2) {
        return false;
    }
    const uint32_t size = record->header.size;
    const uint32_t cell_count = (uint32_t)1 << (record->width_log2 + record->height_log2);
    return kiln_run_fits(record->palette_offset, KILN_TERRAIN_PALETTE_BYTES, size) &&
           kiln_run_fits(record->heights_offset, cell_count, size) &&
           kiln_run_fits(record->colours_offset, cell_count, size);
}

kiln_status kiln_terrain_open(kiln_terrain *terrain, const void *data, size_t size) {
    memset(terrain, 0, sizeof *terrain);
    const kiln_status status = kiln_check_header(data, size, KILN_KIND_TERRAIN,
                                                 KILN_TERRAIN_VERSION, sizeof(kiln_terrain_record));
    if (status != KILN_OK) {
        return status;
    }
    const kiln_terrain_record *record = data;
    if (!planes_fit(record)) {
        return KILN_CORRUPT;
    }
    const uint8_t *bytes = data;
    terrain->width = (uint32_t)1 << record->width_log2;
    terrain->height = (uint32_t)1 << record->height_log2;
    terrain->width_log2 = record->width_log2;
    terrain->heights = bytes + record->heights_offset;
    terrain->colours = bytes + record->colours_offset;
    terrain->palette = bytes + record->palette_offset;
    return KILN_OK;
}
