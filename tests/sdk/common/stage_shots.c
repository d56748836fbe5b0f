#include "stage_shots.h"

#include <stdlib.h>

#include "kiln_decode.h"

enum {
    MOST_CELLS = 64 * 64,
    MOST_PROPS = 64,
    MOST_BATCHES = 256
};

enum {
    TILES,
    MIPMAPS,
    SPRITES,
    SHEET_COUNT
};

static kiln_level level;
static kiln_texture textures[SHEET_COUNT];
static kiln_sheet sheets[SHEET_COUNT];
static kiln_scene plain_scene;
static kiln_scene scene;
static kiln_visibility visibility;
static kiln_draw_list list;
static kiln_billboard props[MOST_PROPS];
static uint32_t prop_count;

static bool open_sheet(uint32_t index, const char *name) {
    size_t size = 0;
    const void *file = read_file(name, &size);
    kiln_texture *texture = &textures[index];
    if (kiln_texture_open(texture, file, size) != KILN_OK) {
        return false;
    }
    const size_t tile_bytes = (size_t)texture->width * texture->height * 4;
    uint8_t *rgba = malloc(tile_bytes * texture->tile_count);
    sheets[index] = kiln_sheet_of(texture);
    sheets[index].rgba = rgba;
    for (uint32_t tile = 0; rgba != NULL && tile < texture->tile_count; tile++) {
        kiln_decode(texture, tile, 0, rgba + tile * tile_bytes, tile_bytes);
    }
    return rgba != NULL;
}

/* Every entity but the first is a prop. Every third is smaller, and floats. */
static void place_props(void) {
    for (uint32_t i = 1; i < level.entity_count && prop_count < MOST_PROPS; i++) {
        const kiln_entity *entity = &level.entities[i];
        kiln_billboard *prop = &props[prop_count++];
        prop->sheet = &sheets[SPRITES];
        prop->tile = i % sheets[SPRITES].tile_count;
        prop->x = kiln_scene_x(&plain_scene, (int32_t)entity->x + 16);
        prop->y = kiln_scene_y(&plain_scene, (int32_t)entity->y + 16);
        if (i % 3 == 0) {
            prop->width = KILN_ONE / 2;
            prop->height = KILN_ONE * 3 / 4;
            prop->lift = KILN_ONE / 8;
        }
    }
}

const stage_shot_t *stage_shots_open(uint32_t *count) {
    static uint32_t seen[MOST_CELLS / 8];
    static uint64_t batches[MOST_BATCHES * (sizeof(kiln_key) + sizeof(kiln_batch)) / 8];
    size_t size = 0;
    const void *file = read_file("level.lvl", &size);
    if (kiln_level_open(&level, file, size) != KILN_OK ||
        kiln_scene_from_level(&plain_scene, &level) != KILN_OK ||
        plain_scene.width * plain_scene.height > MOST_CELLS ||
        kiln_visibility_init(&visibility, &plain_scene, seen, sizeof seen) != KILN_OK ||
        kiln_draw_init(&list, batches, sizeof batches) != KILN_OK ||
        !open_sheet(TILES, "tiles.tex") || !open_sheet(MIPMAPS, "mipmaps.tex") ||
        !open_sheet(SPRITES, "sprites.tex")) {
        return NULL;
    }
    place_props();
    const stage_shot_t *shots = read_file("shots.bin", &size);
    *count = (uint32_t)(size / sizeof *shots);
    return shots;
}

bool stage_is_walkable(int32_t x, int32_t y) {
    return kiln_scene_walkable(&plain_scene, x, y);
}

void stage_dress(const stage_shot_t *shot, bool is_for_port) {
    static uint8_t flips[MOST_CELLS];
    const bool is_mirrored = is_for_port && (shot->flags & SHOT_MIRRORED) != 0;
    scene = plain_scene;
    scene.sheets = &sheets[(shot->flags & SHOT_MIPMAPS) != 0 ? MIPMAPS : TILES];
    scene.sheet_count = 1;
    if (is_mirrored || (shot->flags & SHOT_FLIPS) != 0) {
        for (uint32_t i = 0; i < MOST_CELLS; i++) {
            flips[i] = (uint8_t)(is_mirrored ? KILN_FLIP_X : i % 8);
        }
        scene.planes[KILN_PLANE_FLOOR].flips = flips;
        scene.planes[KILN_PLANE_WALLS].flips = flips;
        scene.planes[KILN_PLANE_CEILING].flips = flips;
    }
    if (is_for_port && (shot->flags & SHOT_WRONGLY_LIT) != 0) {
        scene.planes[KILN_PLANE_LIGHT].y += 2;
    }
}

const kiln_stage *stage_make(const stage_shot_t *shot) {
    static kiln_stage stage;
    static kiln_billboard seen[MOST_PROPS];
    const kiln_camera camera = {shot->x, shot->y, shot->z, (kiln_angle)shot->angle,
                                (kiln_angle)shot->fov};
    kiln_look(&visibility, &scene, &camera);
    kiln_draw_scene(&list, &scene, &visibility, &camera);
    kiln_draw_sort(&list);
    uint32_t seen_count = 0;
    for (uint32_t i = 0; i < prop_count; i++) {
        if (kiln_billboard_may_show(&props[i], &visibility)) {
            seen[seen_count++] = props[i];
        }
    }
    kiln_billboards_sort(seen, seen_count, &camera);
    stage = (kiln_stage){
        .scene = &scene,
        .camera = camera,
        .list = &list,
        .billboards = seen,
        .billboard_count = seen_count,
        .sky = {.zenith = 0x3C78D2FF, .horizon = 0xC8E1F5FF, .ground = 0x283228FF},
        .is_smooth = (shot->flags & SHOT_SMOOTH) != 0,
        .hides_sky = !visibility.sky,
    };
    if ((shot->flags & SHOT_FOG) != 0) {
        stage.fog = (kiln_fog){0xB0C0D8FF, KILN_ONE * 3 / 2, KILN_ONE * 9};
    }
    return &stage;
}
