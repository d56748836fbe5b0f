#include "rom.h"

#include <stdio.h>

bool rom_start(void) {
    debug_init_isviewer();
    dfs_init(DFS_DEFAULT_LOCATION);
    rdpq_init();
    const bool is_timed = dfs_rom_addr("timed") != 0;
    if (!is_timed) {
        rdpq_debug_start();
    }
    return is_timed;
}

void rom_finish(void) {
    rspq_wait();
    debugf("@finished\n");
    for (;;) {
    }
}

const void *read_file(const char *name, size_t *size) {
    char path[64];
    snprintf(path, sizeof path, "rom:/%s", name);
    int length = 0;
    const void *file = asset_load(path, &length);
    *size = (size_t)length;
    data_cache_hit_writeback(file, *size);
    return file;
}

void rom_save(const char *kind, uint32_t number, const surface_t *surface) {
    rspq_wait();
    debugf("@frame %s-%u %u %u %u %u\n", kind, (unsigned)number,
           (unsigned)PhysicalAddr(surface->buffer), surface->width, surface->height,
           surface_get_format(surface) == FMT_RGBA32 ? 4U : 2U);
}

void rom_report_time(uint32_t shot, uint32_t making, uint32_t submitting, uint32_t items,
                     uint32_t uploads) {
    debugf("timed %u %u %u %u %u\n", (unsigned)shot, (unsigned)making, (unsigned)submitting,
           (unsigned)items, (unsigned)uploads);
}

void rom_clear(const surface_t *surface, uint32_t colour) {
    const uint32_t half = color_to_packed16(color_from_packed32(colour));
    const uint32_t word = surface_get_format(surface) == FMT_RGBA32 ? colour : half << 16 | half;
    rspq_wait();
    for (uint32_t i = 0; i < surface->stride * surface->height / sizeof word; i++) {
        ((uint32_t *)surface->buffer)[i] = word;
    }
}

void rom_require(kiln_status status, const char *call) {
    assertf(status == KILN_OK, "%s: %s", call, kiln_status_text(status));
}
