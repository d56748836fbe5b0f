#include "kiln_camera.h"

#include "kiln_ray.h"

#define QUARTER_TURN 16384

/* Taylor's series to the eleventh power, in 2.30 fixed point, for the first quarter turn. */
static kiln_fixed quarter_sine(uint32_t angle) {
    static const uint32_t terms[] = {3864, 172272, 5026995, 85569306, 693598668, 1686629713};
    const uint64_t square = (uint64_t)angle * angle;
    uint64_t sum = 0;
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++) {
        sum = terms[i] - (sum * square >> 28);
    }
    return (kiln_fixed)((sum * angle + (1U << 27)) >> 28);
}

kiln_fixed kiln_sin(kiln_angle angle) {
    const uint32_t in_half = angle % (2U * QUARTER_TURN);
    const kiln_fixed size =
        quarter_sine(in_half <= QUARTER_TURN ? in_half : 2U * QUARTER_TURN - in_half);
    return angle < 2 * QUARTER_TURN ? size : -size;
}

kiln_fixed kiln_cos(kiln_angle angle) {
    return kiln_sin((kiln_angle)(angle + QUARTER_TURN));
}

kiln_fan kiln_fan_of(const kiln_camera *camera, uint32_t columns) {
    const int32_t fov = camera->fov != 0 ? camera->fov : KILN_DEFAULT_FOV;
    const kiln_angle half = (kiln_angle)(kiln_clamp(fov, KILN_DEGREES(10), KILN_DEGREES(150)) / 2);
    kiln_fan fan;
    fan.x = camera->x;
    fan.y = camera->y;
    fan.forward_x = kiln_cos(camera->angle);
    fan.forward_y = kiln_sin(camera->angle);
    fan.spread = (kiln_fixed)((int64_t)kiln_sin(half) * KILN_ONE / kiln_cos(half));
    fan.right_x = kiln_multiply(-fan.forward_y, fan.spread);
    fan.right_y = kiln_multiply(fan.forward_x, fan.spread);
    fan.columns = (int32_t)columns;
    return fan;
}
