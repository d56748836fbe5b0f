#include "controls.h"

#include <stdlib.h>

/* A worn stick neither comes back to 0 nor reaches its edge. */
#define LEAST_TILT 12
#define FULL_TILT 72

kiln_fixed controls_axis(bool less, bool more, int32_t tilt) {
    if (less != more) {
        return more ? KILN_ONE : -KILN_ONE;
    }
    if (abs(tilt) <= LEAST_TILT) {
        return 0;
    }
    const int32_t held = abs(tilt) < FULL_TILT ? abs(tilt) : FULL_TILT;
    const kiln_fixed amount = (held - LEAST_TILT) * KILN_ONE / (FULL_TILT - LEAST_TILT);
    return tilt < 0 ? -amount : amount;
}

kiln_camera controls_move(const controls *moved, const kiln_camera *from, kiln_fixed speed) {
    const kiln_fixed along_x = kiln_multiply(kiln_cos(from->angle), speed);
    const kiln_fixed along_y = kiln_multiply(kiln_sin(from->angle), speed);
    kiln_camera to = *from;
    to.x += kiln_multiply(moved->forward, along_x) - kiln_multiply(moved->right, along_y);
    to.y += kiln_multiply(moved->forward, along_y) + kiln_multiply(moved->right, along_x);
    return to;
}
