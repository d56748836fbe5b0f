#include "level/preview/tally.h"

#include "kiln_sides.h"

/* Planes that take a tile from one sheet share its upload. */
static bool number_upload(arena_t *arena, uploads_t *uploads, kiln_plane_id plane, uint16_t tile) {
    const kiln_scene *scene = uploads->scene;
    uint32_t index = 0;
    const kiln_sheet *sheet = kiln_scene_sheet(scene, plane, tile, &index);
    if (sheet == NULL || sheet - scene->sheets > KILN_KEY_MAX_TEXTURE) {
        return false;
    }
    for (kiln_plane_id other = KILN_PLANE_FLOOR; other < plane; other++) {
        if (uploads->of_tile[other][tile] != 0 &&
            kiln_scene_sheet(scene, other, tile, &index) == sheet) {
            uploads->of_tile[plane][tile] = uploads->of_tile[other][tile];
            return true;
        }
    }
    uploads->of_tile[plane][tile] = (uint32_t)uploads->bytes.count;
    *LIST_PUSH(arena, &uploads->bytes) = sheet->upload_bytes;
    return true;
}

bool uploads_find(arena_t *arena, const kiln_scene *scene, uploads_t *uploads) {
    *uploads = (uploads_t){.scene = scene};
    *LIST_PUSH(arena, &uploads->bytes) = 0;
    for (kiln_plane_id id = KILN_PLANE_FLOOR; id <= KILN_PLANE_CEILING; id++) {
        const kiln_plane *plane = &scene->planes[id];
        uploads->of_tile[id] = ARENA_NEW(arena, uint32_t, UINT16_MAX + 1);
        for (size_t i = 0; i < (size_t)plane->width * plane->height; i++) {
            const uint16_t tile = plane->cells[i];
            if (tile != 0 && uploads->of_tile[id][tile] == 0 &&
                !number_upload(arena, uploads, id, tile)) {
                return false;
            }
        }
    }
    return true;
}

tally_t tally_new(arena_t *arena, const uploads_t *uploads) {
    return (tally_t){.uploads = uploads,
                     .quads = ARENA_NEW(arena, uint32_t, uploads->bytes.count),
                     .seen = ARENA_NEW(arena, uint32_t, uploads->bytes.count)};
}

static inline void count_quad(tally_t *tally, uint32_t upload) {
    if (upload != 0 && tally->quads[upload]++ == 0) {
        tally->seen[tally->seen_count++] = upload;
    }
}

static void count_sides(tally_t *tally, const kiln_visibility *visibility,
                        const kiln_camera *camera, int32_t x, int32_t y) {
    kiln_face sides[2];
    const uint32_t count = kiln_sides_seen(tally->uploads->scene, visibility, camera, x, y, sides);
    for (uint32_t i = 0; i < count; i++) {
        kiln_quad quad;
        if (kiln_scene_quad(tally->uploads->scene, x, y, sides[i], &quad)) {
            count_quad(tally, tally->uploads->of_tile[KILN_PLANE_WALLS][quad.tile]);
        }
    }
}

/* One row of a plane, so that kiln_scene_cell's work is not done again for each cell. */
typedef struct row {
    const uint16_t *cells;
    uint32_t x, width;
} row_t;

static row_t row_of(const kiln_plane *plane, uint32_t y) {
    if (y - plane->y >= plane->height) {
        return (row_t){0};
    }
    return (row_t){plane->cells + (size_t)(y - plane->y) * plane->width, plane->x, plane->width};
}

static inline uint32_t tile_at(row_t row, uint32_t x) {
    return x - row.x < row.width ? row.cells[x - row.x] : 0;
}

static void count_row(tally_t *tally, const kiln_visibility *visibility, const kiln_camera *camera,
                      uint32_t y) {
    const kiln_scene *scene = tally->uploads->scene;
    const row_t floors = row_of(&scene->planes[KILN_PLANE_FLOOR], y);
    const row_t walls = row_of(&scene->planes[KILN_PLANE_WALLS], y);
    const row_t ceilings = row_of(&scene->planes[KILN_PLANE_CEILING], y);
    const uint32_t *floor_uploads = tally->uploads->of_tile[KILN_PLANE_FLOOR];
    const uint32_t *ceiling_uploads = tally->uploads->of_tile[KILN_PLANE_CEILING];
    const uint32_t *words = visibility->bits + (size_t)y * visibility->row_words;
    for (uint32_t word = visibility->left / 32; word * 32 < visibility->right; word++) {
        for (uint32_t marks = words[word]; marks != 0; marks &= marks - 1) {
            const uint32_t x = word * 32 + (uint32_t)__builtin_ctz(marks);
            if (tile_at(walls, x) == 0 || kiln_is_open(scene, camera, (int32_t)x, (int32_t)y)) {
                count_quad(tally, floor_uploads[tile_at(floors, x)]);
                count_quad(tally, ceiling_uploads[tile_at(ceilings, x)]);
            } else {
                count_sides(tally, visibility, camera, (int32_t)x, (int32_t)y);
            }
        }
    }
}

/* Leaves the counters empty. */
static kiln_cost add_up(tally_t *tally) {
    kiln_cost cost = {.uploads = (uint32_t)tally->seen_count};
    uint64_t bytes = 0;
    for (; tally->seen_count != 0; tally->seen_count--) {
        const uint32_t upload = tally->seen[tally->seen_count - 1];
        cost.quads += tally->quads[upload];
        cost.draw_calls += (tally->quads[upload] + KILN_BATCH_QUADS - 1) / KILN_BATCH_QUADS;
        bytes += tally->uploads->bytes.items[upload];
        tally->quads[upload] = 0;
    }
    cost.upload_bytes = bytes < UINT32_MAX ? (uint32_t)bytes : UINT32_MAX;
    return cost;
}

kiln_cost tally_frame(tally_t *tally, const kiln_visibility *visibility,
                      const kiln_camera *camera) {
    for (uint32_t y = visibility->top; y < visibility->bottom; y++) {
        count_row(tally, visibility, camera, y);
    }
    return add_up(tally);
}
