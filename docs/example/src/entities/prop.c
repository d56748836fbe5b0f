#include "entities.h"
#include "kiln_declare.h"
#include "world.h"

KILN_ENTITY(prop, 32, 32)
KILN_SETTING(sprite, int = 0, "Its tile in sprites.png, from 0")
KILN_SETTING(solid, bool = true, "Whether it stops the player")

prop prop_spawn(const kiln_level *level, const kiln_entity *entity, kiln_fixed x, kiln_fixed y) {
    const kiln_value sprite = kiln_setting_by_id(level, entity->settings, KILN_SETTING_SPRITE, 0);
    const kiln_value solid = kiln_setting_by_id(level, entity->settings, KILN_SETTING_SOLID, 0);
    return (prop){x, y, (uint32_t)kiln_int(sprite, 0), kiln_bool(solid, true)};
}
