/* Positions, angles and the eye. Distances count cells, in 16.16 fixed point, with y pointing down
 * the map as it does in the editor. To walk forward:
 *
 *     camera.x += kiln_multiply(kiln_cos(camera.angle), speed);
 *     camera.y += kiln_multiply(kiln_sin(camera.angle), speed);
 */
#ifndef KILN_CAMERA_H
#define KILN_CAMERA_H

#include "kiln_core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t kiln_fixed;
#define KILN_ONE 65536

/* 65536 to the turn. 0 faces along x, to the right of the map; a quarter turn faces down it. */
typedef uint16_t kiln_angle;
#define KILN_DEGREES(whole) ((kiln_angle)((int32_t)(whole) % 360 * 65536 / 360))

#define KILN_DEFAULT_FOV KILN_DEGREES(90)

typedef struct kiln_camera {
    kiln_fixed x, y;
    kiln_fixed z; /* up. A scene's floor is at -1/2 and its ceiling at 1/2 */
    kiln_angle angle;
    kiln_angle fov; /* from side to side, held to 10 to 150 degrees; 0 is KILN_DEFAULT_FOV */
} kiln_camera;

/* To the nearest 1/65536. */
kiln_fixed kiln_sin(kiln_angle angle);
kiln_fixed kiln_cos(kiln_angle angle);

/* Rounds towards 0. */
static inline kiln_fixed kiln_multiply(kiln_fixed a, kiln_fixed b) {
    return (kiln_fixed)((int64_t)a * b / KILN_ONE);
}

/* The cell that a coordinate is in: rounds down. */
static inline int32_t kiln_whole(kiln_fixed value) {
    return value >= 0 ? value >> 16 : ~(~value >> 16);
}

#ifdef __cplusplus
}
#endif

#endif
