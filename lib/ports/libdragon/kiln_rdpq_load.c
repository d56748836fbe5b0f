#include "kiln_rdpq.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#define DFS_PREFIX "rom:/"

/* What a game is given heads its block, and the contents follow. */
#define HEAD(type) ((sizeof(type) + KILN_ALIGNMENT - 1) / KILN_ALIGNMENT * KILN_ALIGNMENT)

static uint8_t *take(size_t head, size_t size) {
    return size <= SIZE_MAX - head ? memalign(KILN_ALIGNMENT, head + size) : NULL;
}

/* The block if all went well, and otherwise NULL. */
static void *settle(void *block, size_t size, kiln_status status) {
    if (status != KILN_OK) {
        free(block);
        return NULL;
    }
    data_cache_hit_writeback(block, size);
    return block;
}

bool kiln_rdpq_read(void *address, uint32_t offset, void *buffer, uint32_t size) {
    if (size != 0) {
        data_cache_hit_writeback_invalidate(buffer, size);
        dma_read(buffer, (uintptr_t)address + offset, size);
    }
    return true;
}

kiln_status kiln_rdpq_open_rom(kiln_catalogue **catalogue, uint32_t address) {
    *catalogue = NULL;
    if (address % 2 != 0) {
        return KILN_MISALIGNED;
    }
    void *context = (void *)(uintptr_t)address;
    const size_t head = HEAD(kiln_catalogue);
    const size_t size = kiln_catalogue_bytes(kiln_rdpq_read, context);
    uint8_t *block = take(head, size);
    kiln_status status = KILN_NO_ROOM;
    if (block != NULL) {
        status = kiln_catalogue_read((void *)block, kiln_rdpq_read, context, block + head, size);
    }
    *catalogue = settle(block, head, status);
    return status;
}

kiln_status kiln_rdpq_open(kiln_catalogue **catalogue, const char *path) {
    const size_t prefix = strlen(DFS_PREFIX);
    const uint32_t address =
        dfs_rom_addr(strncmp(path, DFS_PREFIX, prefix) == 0 ? path + prefix : path);
    *catalogue = NULL;
    return address != 0 ? kiln_rdpq_open_rom(catalogue, address) : KILN_MISSING;
}

kiln_status kiln_rdpq_open_memory(kiln_catalogue **catalogue, const void *pack, size_t size) {
    void *block = take(HEAD(kiln_catalogue), 0);
    const kiln_status status =
        block != NULL ? kiln_catalogue_open(block, pack, size) : KILN_NO_ROOM;
    if (status == KILN_OK) {
        data_cache_hit_writeback(pack, size);
    }
    *catalogue = settle(block, HEAD(kiln_catalogue), status);
    return status;
}

kiln_status kiln_rdpq_load(kiln_bundle **bundle, const kiln_catalogue *catalogue, uint32_t id) {
    const size_t head = HEAD(kiln_bundle);
    const size_t size = kiln_bundle_bytes(catalogue, id);
    uint8_t *block = take(head, size);
    kiln_status status = KILN_NO_ROOM;
    if (block != NULL) {
        status = kiln_bundle_load((void *)block, catalogue, id, block + head, size);
    }
    *bundle = settle(block, head + size, status);
    return status;
}

static kiln_status load_entry(void **loaded, size_t head, kiln_file *file,
                              const kiln_catalogue *catalogue, const char *name) {
    const size_t size = kiln_file_bytes(catalogue, name);
    uint8_t *block = take(head, size);
    const kiln_status status =
        block != NULL ? kiln_file_load(file, catalogue, name, block + head, size) : KILN_NO_ROOM;
    *loaded = settle(block, head + size, status);
    return status;
}

kiln_status kiln_rdpq_load_file(kiln_file **file, const kiln_catalogue *catalogue,
                                const char *name) {
    void *block = NULL;
    kiln_file loaded;
    const kiln_status status = load_entry(&block, HEAD(kiln_file), &loaded, catalogue, name);
    *file = block;
    if (status == KILN_OK) {
        **file = loaded;
    }
    return status;
}

kiln_status kiln_rdpq_load_texture(kiln_texture **texture, const kiln_catalogue *catalogue,
                                   const char *name) {
    void *block = NULL;
    kiln_file file;
    kiln_status status = load_entry(&block, HEAD(kiln_texture), &file, catalogue, name);
    if (status == KILN_OK) {
        status = kiln_texture_open(block, file.data, file.size);
    }
    *texture = settle(block, HEAD(kiln_texture), status);
    return status;
}

void kiln_rdpq_free(void *loaded) {
    if (loaded != NULL) {
        rspq_wait();
        free(loaded);
    }
}
