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

void player_step(world *playing, const controls *pressed) {
    kiln_camera *camera = &playing->player.camera;
    camera->angle = (kiln_angle)(camera->angle + pressed->turn * TURN_A_STEP);
    const kiln_fixed along_x = kiln_multiply(kiln_cos(camera->angle), playing->player.speed);
    const kiln_fixed along_y = kiln_multiply(kiln_sin(camera->angle), playing->player.speed);
    const kiln_fixed x = camera->x + pressed->forward * along_x - pressed->right * along_y;
    const kiln_fixed y = camera->y + pressed->forward * along_y + pressed->right * along_x;

    /* One axis at a time, so that the player slides along a wall. */
    if (world_has_room(playing, x, camera->y, RADIUS)) {
        camera->x = x;
    }
    if (world_has_room(playing, camera->x, y, RADIUS)) {
        camera->y = y;
    }
}
