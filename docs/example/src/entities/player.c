#include "entities.h"
#include "kiln_declare.h"
#include "world.h"

KILN_ENTITY(player, 32, 32)
KILN_SETTING(angle, int = 0, "Where the player looks at first, in degrees clockwise from east")
KILN_SETTING(speed, int = 160, "Pixels a second")

#define PIXELS_A_CELL 64
#define RADIUS (KILN_ONE / 4)
#define TURN_A_STEP KILN_DEGREES(2)

player player_spawn(const kiln_level *level, const kiln_entity *entity, kiln_fixed x,
                    kiln_fixed y) {
    const kiln_value angle = kiln_setting_by_id(level, entity->settings, KILN_SETTING_ANGLE, 0);
    const kiln_value speed = kiln_setting_by_id(level, entity->settings, KILN_SETTING_SPEED, 0);
    return (player){
        .camera = {.x = x, .y = y, .angle = KILN_DEGREES(kiln_int(angle, 0))},
        .speed = kiln_int(speed, 0) * (KILN_ONE / PIXELS_A_CELL / STEPS_A_SECOND),
    };
}

void player_step(world *playing, const controls *moved) {
    kiln_camera *camera = &playing->player.camera;
    camera->angle = (kiln_angle)(camera->angle + kiln_multiply(moved->turn, TURN_A_STEP));
    const kiln_camera goal = controls_move(moved, camera, playing->player.speed);

    /* One axis at a time, so that the player slides along a wall. */
    if (world_has_room(playing, goal.x, camera->y, RADIUS)) {
        camera->x = goal.x;
    }
    if (world_has_room(playing, camera->x, goal.y, RADIUS)) {
        camera->y = goal.y;
    }
}
