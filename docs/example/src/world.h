/* The level as it is played: its scene, its entities, and the player among them. */
#ifndef WORLD_H
#define WORLD_H

#include "content.h"
#include "controls.h"

#define MOST_PROPS 256

typedef struct player {
    kiln_camera camera;
    kiln_fixed speed; /* cells a step */
} player;

typedef struct prop {
    kiln_fixed x, y;
    uint32_t sprite;
    bool solid;
} prop;

typedef struct world {
    const content *content;
    kiln_scene scene;
    kiln_visibility visibility;
    player player;
    prop props[MOST_PROPS];
    uint32_t prop_count;
} world;

/* Returns NULL, or why the level cannot be played, in which case the world is as it was. */
const char *world_enter(world *playing, const content *loaded, const kiln_level *level);

/* What the player sees, for a port or the software renderer to draw. It holds until the next call.
 */
const kiln_stage *world_look(world *playing);

/* Whether something of this radius could stand there. */
bool world_has_room(const world *playing, kiln_fixed x, kiln_fixed y, kiln_fixed radius);

/* entities/ */
player player_spawn(const kiln_level *level, const kiln_entity *entity, kiln_fixed x, kiln_fixed y);
void player_step(world *playing, const controls *moved);
prop prop_spawn(const kiln_level *level, const kiln_entity *entity, kiln_fixed x, kiln_fixed y);

#endif
