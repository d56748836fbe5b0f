/* Opens a buffer as a pack with a catalogue, in memory and as if from a cartridge, and draws all
 * that it holds. Under AddressSanitizer this shows that opening is enough.
 */
#ifndef TESTS_BUNDLE_WALK_H
#define TESTS_BUNDLE_WALK_H

#include <stdlib.h>
#include <string.h>

#include "kiln_flat.h"
#include "loader/walk.h"

enum {
    WALK_WIDTH = 37,
    WALK_HEIGHT = 21,
    WALK_MOST_BYTES = 1 << 20,
    WALK_MOST_ITEMS = 4
};

typedef struct cartridge {
    const uint8_t *data;
    size_t size, bytes_read;
} cartridge_t;

static inline bool read_cartridge(void *context, uint32_t offset, void *buffer, uint32_t size) {
    cartridge_t *cartridge = context;
    if ((offset | size) % 8 != 0 || (uintptr_t)buffer % KILN_ALIGNMENT != 0) {
        abort();
    }
    if (offset > cartridge->size || size > cartridge->size - offset) {
        return false;
    }
    memcpy(buffer, cartridge->data + offset, size);
    cartridge->bytes_read += size;
    return true;
}

/* NULL if a damaged file asks for too much. */
static inline void *walk_memory(size_t size) {
    return size - 1 < WALK_MOST_BYTES && size % KILN_ALIGNMENT == 0 ? exact_memory(size) : NULL;
}

static inline void walk_frames(const kiln_bundle *bundle) {
    const size_t size = kiln_flat_bytes(64);
    void *memory = malloc(size);
    uint8_t *pixels = calloc((size_t)WALK_WIDTH * WALK_HEIGHT, 4);
    kiln_flat_list list;
    kiln_flat_init(&list, WALK_WIDTH, WALK_HEIGHT, memory, size);
    static const int32_t cameras[] = {0, -3, INT32_MAX, INT32_MIN};
    for (uint32_t i = 0; i < WALK_MOST_ITEMS; i++) {
        kiln_flat_begin(&list, bundle, &(kiln_flat_view){cameras[i], cameras[i], i * 70});
        const kiln_flat_sprite sprite = {i, UINT32_MAX, i, .flips = i,
                                         .angle = (kiln_angle)(i / 2)};
        kiln_flat_add(&list, bundle, &sprite);
        kiln_flat_add_entity(&list, i, 1, 1);
        kiln_flat_end(&list);
        kiln_flat_measure(&list);
        kiln_flat_render(&list, pixels, (size_t)WALK_WIDTH * 4);
        const kiln_pose pose = kiln_pose_at(bundle, i, 0, i * 70);
        kiln_pose_slice(&pose, "hit");
    }
    kiln_animation_named(bundle, "hero:run");
    kiln_bundle_file(bundle, "z");
    free(pixels);
    free(memory);
}

static inline kiln_status walk_catalogue(const kiln_catalogue *catalogue) {
    kiln_status worst = KILN_OK;
    kiln_catalogue_find(catalogue, "z");
    for (uint32_t id = 0; id < catalogue->bundle_count && id < WALK_MOST_ITEMS; id++) {
        const size_t size = kiln_bundle_bytes(catalogue, id);
        void *memory = walk_memory(size);
        kiln_bundle bundle;
        const kiln_status status = kiln_bundle_load(&bundle, catalogue, id, memory, size);
        worst = status != KILN_OK ? status : worst;
        walk_frames(&bundle);
        free(memory);
    }
    return worst;
}

static inline kiln_status walk_bundles(const void *data, size_t size) {
    cartridge_t cartridge = {data, size, 0};
    kiln_catalogue catalogue;
    const size_t bytes = kiln_catalogue_bytes(read_cartridge, &cartridge);
    void *memory = walk_memory(bytes);
    kiln_catalogue_read(&catalogue, read_cartridge, &cartridge, memory, memory != NULL ? bytes : 0);
    walk_catalogue(&catalogue);
    free(memory);

    const kiln_status status = kiln_catalogue_open(&catalogue, data, size);
    return status == KILN_OK ? walk_catalogue(&catalogue) : status;
}

#endif
