/* A frame as draw calls. Quads that show the same tile are gathered into batches of up to 16, and
 * each batch is described by one 64-bit key. From the top bit down:
 *
 *     translucent 1, texture 9, x 10, y 10, width 8, height 8, batch 14, length minus 1 4
 *
 * The top 46 bits say what to upload: x and y count tiles, width and height texels. So once the
 * keys are sorted as numbers, no tile is uploaded twice in a pass and translucent ones come last.
 *
 *     for (uint32_t i = 0; i < list.count; i++) {
 *         const kiln_call call = kiln_key_unpack(list.keys[i]);
 *         if (kiln_draw_uploads(&list, i)) { ... load that tile ... }
 *         ... draw call.length quads from list.batches[call.batch].quads ...
 *     }
 */
#ifndef KILN_DRAW_H
#define KILN_DRAW_H

#include "kiln_visibility.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    KILN_BATCH_QUADS = 16,
    KILN_MAX_BATCHES = 16384,
    KILN_KEY_UPLOAD_SHIFT = 18,
    KILN_KEY_MAX_TEXTURE = 511,
    KILN_KEY_MAX_POSITION = 1023,
    KILN_KEY_MAX_SIZE = 255
};

typedef uint64_t kiln_key;

/* A key's fields. */
typedef struct kiln_call {
    bool translucent;
    uint32_t texture;
    uint32_t x, y;
    uint32_t width, height;
    uint32_t batch;  /* the index of its vertex buffer */
    uint32_t length; /* 1 to 16 quads */
} kiln_call;

/* Returns false if a field does not fit. */
bool kiln_key_pack(const kiln_call *call, kiln_key *key);
kiln_call kiln_key_unpack(kiln_key key);

typedef struct kiln_batch {
    kiln_quad quads[KILN_BATCH_QUADS];
} kiln_batch;

typedef struct kiln_draw_list {
    kiln_key *keys;      /* in the caller's memory */
    kiln_batch *batches; /* likewise */
    uint32_t count, capacity;
    uint16_t recent[32]; /* where kiln_draw_add looks first */
} kiln_draw_list;

/* For up to KILN_MAX_BATCHES. `levelc --report` tells how many a level needs. */
size_t kiln_draw_bytes(uint32_t batch_count);

/* An empty list of as many batches as fit in `memory`, which must be aligned to 8 bytes. */
kiln_status kiln_draw_init(kiln_draw_list *list, void *memory, size_t size);

/* Replaces the list by the floors, ceilings and sides that the camera of the last kiln_look sees.
 * Quads that cannot be added are left out, and the status says why: as for kiln_draw_add, or
 * KILN_CORRUPT for a tile that no sheet has. */
kiln_status kiln_draw_scene(kiln_draw_list *list, const kiln_scene *scene,
                            const kiln_visibility *visibility, const kiln_camera *camera);

/* Adds a quad of tile `index` of one of the scene's sheets, such as a sprite's. KILN_NO_ROOM if the
 * list is full; KILN_UNSUPPORTED if there is no such tile or it does not fit a key. */
kiln_status kiln_draw_add(kiln_draw_list *list, const kiln_scene *scene, uint32_t sheet,
                          uint32_t index, const kiln_quad *quad);

void kiln_draw_sort(kiln_draw_list *list);

/* Whether call `index` needs another tile than the call before it. */
static inline bool kiln_draw_uploads(const kiln_draw_list *list, uint32_t index) {
    return index == 0 || (list->keys[index] ^ list->keys[index - 1]) >> KILN_KEY_UPLOAD_SHIFT != 0;
}

typedef struct kiln_cost {
    uint32_t quads;
    uint32_t draw_calls;
    uint32_t uploads;
    uint32_t upload_bytes; /* stops at UINT32_MAX */
} kiln_cost;

/* Of drawing the list in its present order. */
kiln_cost kiln_draw_cost(const kiln_draw_list *list, const kiln_scene *scene);

#ifdef __cplusplus
}
#endif

#endif
