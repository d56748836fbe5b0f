#include <malloc.h>

#include "kiln_ogc_internal.h"

/* What a game is given heads its block, and the contents follow. */
#define HEAD(type) ((sizeof(type) + KILN_ALIGNMENT - 1) / KILN_ALIGNMENT * KILN_ALIGNMENT)

static uint8_t *take(size_t head, size_t size) {
    return size <= SIZE_MAX - head ? memalign(KILN_ALIGNMENT, head + size) : NULL;
}

/* GX may still have cached the texels of whatever was at that address before. */
static void show_to_gx(const void *data, size_t size) {
    DCFlushRange(kiln_ogc_unconst(data), (u32)size);
    GX_InvalidateTexAll();
}

/* The block if all went well, and otherwise NULL. */
static void *settle(void *block, kiln_status status) {
    if (status != KILN_OK) {
        free(block);
        return NULL;
    }
    return block;
}

kiln_status kiln_ogc_open_memory(kiln_catalogue **catalogue, const void *pack, size_t size) {
    void *block = take(HEAD(kiln_catalogue), 0);
    const kiln_status status =
        block != NULL ? kiln_catalogue_open(block, pack, size) : KILN_NO_ROOM;
    if (status == KILN_OK) {
        show_to_gx(pack, size);
    }
    *catalogue = settle(block, status);
    return status;
}

kiln_status kiln_ogc_open_reader(kiln_catalogue **catalogue, kiln_reader read, void *context) {
    const size_t head = HEAD(kiln_catalogue);
    const size_t size = kiln_catalogue_bytes(read, context);
    uint8_t *block = take(head, size);
    kiln_status status = KILN_NO_ROOM;
    if (block != NULL) {
        status = kiln_catalogue_read((void *)block, read, context, block + head, size);
    }
    *catalogue = settle(block, status);
    return status;
}

#if __STDC_HOSTED__
bool kiln_ogc_read(void *file, uint32_t offset, void *buffer, uint32_t size) {
    return offset <= INT32_MAX && fseek(file, (int32_t)offset, SEEK_SET) == 0 &&
           fread(buffer, 1, size, file) == size;
}

kiln_status kiln_ogc_open(kiln_catalogue **catalogue, FILE *file) {
    *catalogue = NULL;
    return file != NULL ? kiln_ogc_open_reader(catalogue, kiln_ogc_read, file) : KILN_MISSING;
}
#endif

kiln_status kiln_ogc_load(kiln_bundle **bundle, const kiln_catalogue *catalogue, uint32_t id) {
    const size_t head = HEAD(kiln_bundle);
    const size_t size = kiln_bundle_bytes(catalogue, id);
    uint8_t *block = take(head, size);
    kiln_status status = KILN_NO_ROOM;
    if (block != NULL) {
        status = kiln_bundle_load((void *)block, catalogue, id, block + head, size);
        show_to_gx(block + head, size);
    }
    *bundle = settle(block, status);
    return status;
}

static kiln_status load_entry(void **loaded, size_t head, kiln_file *file,
                              const kiln_catalogue *catalogue, const char *name) {
    const size_t size = kiln_file_bytes(catalogue, name);
    uint8_t *block = take(head, size);
    kiln_status status = KILN_NO_ROOM;
    if (block != NULL) {
        status = kiln_file_load(file, catalogue, name, block + head, size);
        show_to_gx(block + head, size);
    }
    *loaded = settle(block, status);
    return status;
}

kiln_status kiln_ogc_load_file(kiln_file **file, const kiln_catalogue *catalogue,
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

kiln_status kiln_ogc_load_texture(kiln_texture **texture, const kiln_catalogue *catalogue,
                                  const char *name) {
    void *block = NULL;
    kiln_file file;
    kiln_status status = load_entry(&block, HEAD(kiln_texture), &file, catalogue, name);
    if (status == KILN_OK) {
        status = kiln_texture_open(block, file.data, file.size);
    }
    *texture = settle(block, status);
    return status;
}

void kiln_ogc_free(void *loaded) {
    if (loaded != NULL) {
        GX_DrawDone();
        free(loaded);
    }
}
