#include "world.h"

#include <stdlib.h>

#include "entities.h"

#define MOST_BATCHES 256
#define MOST_CELLS (256 * 256)
#define PROP_RADIUS (KILN_ONE / 5)

static const char *spawn_entities(world *playing, const kiln_level *level) {
    bool has_player = false;
    for (uint32_t i = 0; i < level->entity_count; i++) {
        const kiln_entity *entity = &level->entities[i];
        const kiln_fixed x =
            kiln_scene_x(&playing->scene, (int32_t)(entity->x + entity->width / 2));
        const kiln_fixed y =
            kiln_scene_y(&playing->scene, (int32_t)(entity->y + entity->height / 2));
        if (entity->type == KILN_ENTITY_PLAYER) {
            playing->player = player_spawn(level, entity, x, y);
            has_player = true;
        } else if (entity->type == KILN_ENTITY_PROP) {
            const prop spawned = prop_spawn(level, entity, x, y);
            if (playing->prop_count == MOST_PROPS) {
                return "it has too many props";
            }
            if (spawned.sprite >= playing->content->sprites.tile_count) {
                return "a prop's sprite is not in the sheet";
            }
            playing->props[playing->prop_count++] = spawned;
        }
    }
    return has_player ? NULL : "it has no player";
}

const char *world_enter(world *playing, const content *loaded, const kiln_level *level) {
    static uint32_t seen_cells[MOST_CELLS / 32];
    if (level->info->schema_hash != KILN_SCHEMA_HASH) {
        return "it was compiled for other entities than this game's; run make";
    }
    world entered = {.content = loaded};
    if (kiln_scene_from_level(&entered.scene, level) != KILN_OK) {
        return "it needs floor, walls and ceiling layers on one grid";
    }
    entered.scene.sheets = &loaded->tiles;
    entered.scene.sheet_count = 1;
    if (kiln_visibility_init(&entered.visibility, &entered.scene, seen_cells, sizeof seen_cells) !=
        KILN_OK) {
        return "it is too large";
    }
    const char *fault = spawn_entities(&entered, level);
    if (fault == NULL) {
        *playing = entered;
    }
    return fault;
}

bool world_has_room(const world *playing, kiln_fixed x, kiln_fixed y, kiln_fixed radius) {
    for (int32_t row = kiln_whole(y - radius); row <= kiln_whole(y + radius); row++) {
        for (int32_t column = kiln_whole(x - radius); column <= kiln_whole(x + radius); column++) {
            if (!kiln_scene_walkable(&playing->scene, column, row)) {
                return false;
            }
        }
    }
    for (const prop *thing = playing->props; thing < playing->props + playing->prop_count;
         thing++) {
        const kiln_fixed reach = radius + PROP_RADIUS;
        if (thing->solid && abs(thing->x - x) < reach && abs(thing->y - y) < reach) {
            return false;
        }
    }
    return true;
}

static uint32_t gather_props(const world *playing, kiln_billboard *billboards) {
    uint32_t count = 0;
    for (const prop *thing = playing->props; thing < playing->props + playing->prop_count;
         thing++) {
        billboards[count] = (kiln_billboard){.sheet = &playing->content->sprites,
                                             .tile = thing->sprite,
                                             .x = thing->x,
                                             .y = thing->y};
        count += kiln_billboard_may_show(&billboards[count], &playing->visibility);
    }
    kiln_billboards_sort(billboards, count, &playing->player.camera);
    return count;
}

const kiln_stage *world_look(world *playing) {
    static uint64_t
        memory[MOST_BATCHES * (sizeof(kiln_key) + sizeof(kiln_batch)) / sizeof(uint64_t)];
    static kiln_draw_list list;
    static kiln_billboard billboards[MOST_PROPS];
    static kiln_stage stage;

    const kiln_camera *camera = &playing->player.camera;
    kiln_look(&playing->visibility, &playing->scene, camera);
    kiln_draw_init(&list, memory, sizeof memory);
    kiln_draw_scene(&list, &playing->scene, &playing->visibility, camera);
    kiln_draw_sort(&list);
    stage = (kiln_stage){
        .scene = &playing->scene,
        .camera = *camera,
        .list = &list,
        .billboards = billboards,
        .billboard_count = gather_props(playing, billboards),
        .sky = {.zenith = 0x3C78D2FF, .horizon = 0xC8E1F5FF, .ground = 0x283228FF},
        .is_smooth = true,
    };
    return &stage;
}
