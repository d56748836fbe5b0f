#include "kiln_draw.h"

#include "kiln_internal.h"
#include "kiln_sides.h"

#define BYTES_A_BATCH (sizeof(kiln_key) + sizeof(kiln_batch))

/* Where each field of a key starts. The length is at 0. */
enum {
    BATCH_SHIFT = 4,
    HEIGHT_SHIFT = KILN_KEY_UPLOAD_SHIFT,
    WIDTH_SHIFT = 26,
    Y_SHIFT = 34,
    X_SHIFT = 44,
    TEXTURE_SHIFT = 54,
    TRANSLUCENT_SHIFT = 63
};

bool kiln_key_pack(const kiln_call *call, kiln_key *key) {
    if (call->texture > KILN_KEY_MAX_TEXTURE || (call->x | call->y) > KILN_KEY_MAX_POSITION ||
        (call->width | call->height) > KILN_KEY_MAX_SIZE || call->batch >= KILN_MAX_BATCHES ||
        call->length - 1 >= KILN_BATCH_QUADS) {
        return false;
    }
    *key = (kiln_key)call->translucent << TRANSLUCENT_SHIFT |
           (kiln_key)call->texture << TEXTURE_SHIFT | (kiln_key)call->x << X_SHIFT |
           (kiln_key)call->y << Y_SHIFT | (kiln_key)call->width << WIDTH_SHIFT |
           (kiln_key)call->height << HEIGHT_SHIFT | call->batch << BATCH_SHIFT | (call->length - 1);
    return true;
}

kiln_call kiln_key_unpack(kiln_key key) {
    kiln_call call;
    call.translucent = key >> TRANSLUCENT_SHIFT != 0;
    call.texture = (uint32_t)(key >> TEXTURE_SHIFT) & KILN_KEY_MAX_TEXTURE;
    call.x = (uint32_t)(key >> X_SHIFT) & KILN_KEY_MAX_POSITION;
    call.y = (uint32_t)(key >> Y_SHIFT) & KILN_KEY_MAX_POSITION;
    call.width = (uint32_t)(key >> WIDTH_SHIFT) & KILN_KEY_MAX_SIZE;
    call.height = (uint32_t)(key >> HEIGHT_SHIFT) & KILN_KEY_MAX_SIZE;
    call.batch = (uint32_t)(key >> BATCH_SHIFT) % KILN_MAX_BATCHES;
    call.length = (uint32_t)key % KILN_BATCH_QUADS + 1;
    return call;
}

size_t kiln_draw_bytes(uint32_t batch_count) {
    return (batch_count < KILN_MAX_BATCHES ? batch_count : KILN_MAX_BATCHES) * BYTES_A_BATCH;
}

kiln_status kiln_draw_init(kiln_draw_list *list, void *memory, size_t size) {
    memset(list, 0, sizeof *list);
    const size_t fit = size / BYTES_A_BATCH;
    if (memory == NULL || fit == 0) {
        return KILN_NO_ROOM;
    }
    if ((uintptr_t)memory % sizeof(kiln_key) != 0) {
        return KILN_MISALIGNED;
    }
    list->capacity = fit < KILN_MAX_BATCHES ? (uint32_t)fit : KILN_MAX_BATCHES;
    list->keys = memory;
    list->batches = (void *)(list->keys + list->capacity);
    return KILN_OK;
}

static bool has_room_for(kiln_key batch, kiln_key upload) {
    return (batch ^ upload) >> KILN_KEY_UPLOAD_SHIFT == 0 &&
           batch % KILN_BATCH_QUADS != KILN_BATCH_QUADS - 1;
}

/* The index of the key that has room for a quad of this upload, or else list->count. */
static uint32_t find_batch(const kiln_draw_list *list, kiln_key upload, uint32_t guess) {
    if (guess < list->count && has_room_for(list->keys[guess], upload)) {
        return guess;
    }
    for (uint32_t i = list->count; i > 0; i--) {
        /* Only a tile's latest batch can have room. */
        if ((list->keys[i - 1] ^ upload) >> KILN_KEY_UPLOAD_SHIFT == 0) {
            return has_room_for(list->keys[i - 1], upload) ? i - 1 : list->count;
        }
    }
    return list->count;
}

/* The key of one quad of a tile, in batch 0. */
static bool upload_key(const kiln_scene *scene, uint32_t texture, uint32_t index, kiln_key *key) {
    if (texture >= scene->sheet_count || index >= scene->sheets[texture].tile_count) {
        return false;
    }
    const kiln_sheet *sheet = &scene->sheets[texture];
    kiln_call call;
    call.translucent = sheet->translucent != NULL && sheet->translucent[index] != 0;
    call.texture = texture;
    call.x = sheet->columns > 1 ? index % sheet->columns : 0;
    call.y = sheet->columns > 1 ? index / sheet->columns : index;
    call.width = sheet->tile_width;
    call.height = sheet->tile_height;
    call.batch = 0;
    call.length = 1;
    return kiln_key_pack(&call, key);
}

static void append(kiln_draw_list *list, uint32_t at, const kiln_quad *quad) {
    const uint32_t low = (uint32_t)list->keys[at];
    list->batches[(low >> BATCH_SHIFT) % KILN_MAX_BATCHES].quads[low % KILN_BATCH_QUADS] = *quad;
}

/* Gives the index of the key that took the quad. */
static kiln_status add(kiln_draw_list *list, const kiln_scene *scene, uint32_t sheet,
                       uint32_t index, const kiln_quad *quad, uint32_t *key) {
    kiln_key upload = 0;
    if (!upload_key(scene, sheet, index, &upload)) {
        return KILN_UNSUPPORTED;
    }
    uint16_t *recent = &list->recent[(index + 11 * sheet) % (sizeof list->recent / sizeof *recent)];
    const uint32_t at = find_batch(list, upload, *recent);
    if (at < list->count) {
        list->keys[at]++;
    } else if (at < list->capacity) {
        list->keys[list->count++] = upload | at << BATCH_SHIFT;
    } else {
        return KILN_NO_ROOM;
    }
    *recent = (uint16_t)at;
    append(list, at, quad);
    *key = at;
    return KILN_OK;
}

kiln_status kiln_draw_add(kiln_draw_list *list, const kiln_scene *scene, uint32_t sheet,
                          uint32_t index, const kiln_quad *quad) {
    uint32_t key = 0;
    return add(list, scene, sheet, index, quad, &key);
}

#define KNOWN_TILES 8

/* Where a plane's tile last went. Most quads go there too, without a search for sheet and key. */
typedef struct known_tile {
    uint16_t tile; /* 0 for none */
    uint16_t key;
} known_tile;

typedef struct gathering {
    kiln_draw_list *list;
    const kiln_scene *scene;
    const kiln_visibility *visibility;
    const kiln_camera *camera;
    kiln_status status;
    known_tile known[KILN_PLANE_COUNT][KNOWN_TILES];
} gathering;

static void gather_anew(gathering *frame, kiln_plane_id plane, const kiln_quad *quad,
                        known_tile *known) {
    const kiln_scene *scene = frame->scene;
    uint32_t index = 0;
    uint32_t key = 0;
    const kiln_sheet *sheet = kiln_scene_sheet(scene, plane, quad->tile, &index);
    kiln_status status = KILN_CORRUPT;
    if (sheet != NULL) {
        status = add(frame->list, scene, (uint32_t)(sheet - scene->sheets), index, quad, &key);
    }
    *known = (known_tile){status == KILN_OK ? quad->tile : (uint16_t)0, (uint16_t)key};
    frame->status = frame->status != KILN_OK ? frame->status : status;
}

static inline void gather(gathering *frame, kiln_plane_id plane, const kiln_quad *quad) {
    known_tile *known = &frame->known[plane][quad->tile % KNOWN_TILES];
    kiln_key *key = &frame->list->keys[known->key];
    if (known->tile == quad->tile && *key % KILN_BATCH_QUADS != KILN_BATCH_QUADS - 1) {
        ++*key;
        append(frame->list, known->key, quad);
    } else {
        gather_anew(frame, plane, quad, known);
    }
}

/* As kiln_scene_quad() would give it, but with the light that floor and ceiling share. */
static inline void gather_flat(gathering *frame, kiln_plane_id plane, kiln_quad *quad) {
    const kiln_scene *scene = frame->scene;
    quad->tile = kiln_scene_cell(scene, plane, quad->x, quad->y);
    if (quad->tile != 0) {
        quad->face = plane == KILN_PLANE_FLOOR ? KILN_FACE_FLOOR : KILN_FACE_CEILING;
        quad->flips = scene->planes[plane].flips != NULL
                          ? kiln_scene_flips(scene, plane, quad->x, quad->y)
                          : (uint8_t)0;
        gather(frame, plane, quad);
    }
}

static void gather_cell(gathering *frame, int32_t x, int32_t y) {
    const kiln_scene *scene = frame->scene;
    kiln_quad quad;
    if (kiln_is_open(scene, frame->camera, x, y)) {
        quad.x = (uint16_t)x;
        quad.y = (uint16_t)y;
        quad.light = kiln_scene_light(scene, x, y);
        gather_flat(frame, KILN_PLANE_FLOOR, &quad);
        gather_flat(frame, KILN_PLANE_CEILING, &quad);
        return;
    }
    kiln_face sides[2];
    const uint32_t count = kiln_sides_seen(scene, frame->visibility, frame->camera, x, y, sides);
    for (uint32_t i = 0; i < count; i++) {
        if (kiln_scene_quad(scene, x, y, sides[i], &quad)) {
            gather(frame, KILN_PLANE_WALLS, &quad);
        }
    }
}

kiln_status kiln_draw_scene(kiln_draw_list *list, const kiln_scene *scene,
                            const kiln_visibility *visibility, const kiln_camera *camera) {
    gathering frame = {list, scene, visibility, camera, KILN_OK, {{{0, 0}}}};
    list->count = 0;
    for (uint32_t y = visibility->top; y < visibility->bottom; y++) {
        const uint32_t *row = visibility->bits + (size_t)y * visibility->row_words;
        for (uint32_t x = visibility->left; x < visibility->right; x++) {
            const uint32_t rest = row[x / 32] >> x % 32;
            if (rest == 0) {
                x |= 31;
            } else if ((rest & 1) != 0) {
                gather_cell(&frame, (int32_t)x, (int32_t)y);
            }
        }
    }
    return frame.status;
}

/* Shell's sort: in place, and close to an insertion sort on the few dozen keys of most frames. */
void kiln_draw_sort(kiln_draw_list *list) {
    static const uint16_t gaps[] = {1750, 701, 301, 132, 57, 23, 10, 4, 1};
    kiln_key *keys = list->keys;
    for (size_t pass = 0; pass < sizeof gaps / sizeof *gaps; pass++) {
        const uint32_t gap = gaps[pass];
        for (uint32_t i = gap; i < list->count; i++) {
            const kiln_key key = keys[i];
            uint32_t at = i;
            for (; at >= gap && keys[at - gap] > key; at -= gap) {
                keys[at] = keys[at - gap];
            }
            keys[at] = key;
        }
    }
}

kiln_cost kiln_draw_cost(const kiln_draw_list *list, const kiln_scene *scene) {
    kiln_cost cost = {0, list->count, 0, 0};
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const kiln_call call = kiln_key_unpack(list->keys[i]);
        cost.quads += call.length;
        if (kiln_draw_uploads(list, i)) {
            cost.uploads++;
            bytes +=
                call.texture < scene->sheet_count ? scene->sheets[call.texture].upload_bytes : 0;
        }
    }
    cost.upload_bytes = bytes < UINT32_MAX ? (uint32_t)bytes : UINT32_MAX;
    return cost;
}
