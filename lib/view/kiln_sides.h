/* Which sides of a wall a frame draws. Games do not include this. */
#ifndef KILN_SIDES_H
#define KILN_SIDES_H

#include "kiln_visibility.h"

/* A camera sees out of the wall that it is in. */
static inline bool kiln_is_open(const kiln_scene *scene, const kiln_camera *camera, int32_t x,
                                int32_t y) {
    return kiln_scene_cell(scene, KILN_PLANE_WALLS, x, y) == 0 ||
           (x == kiln_whole(camera->x) && y == kiln_whole(camera->y));
}

/* Those that are turned to the camera and face an open cell that it sees. Returns how many. */
static inline uint32_t kiln_sides_seen(const kiln_scene *scene, const kiln_visibility *visibility,
                                       const kiln_camera *camera, int32_t x, int32_t y,
                                       kiln_face sides[2]) {
    const int32_t camera_x = kiln_whole(camera->x);
    const int32_t camera_y = kiln_whole(camera->y);
    const int32_t near_x = camera_x > x ? x + 1 : x - 1;
    const int32_t near_y = camera_y > y ? y + 1 : y - 1;
    uint32_t count = 0;
    if (camera_x != x && kiln_visible(visibility, near_x, y) &&
        kiln_is_open(scene, camera, near_x, y)) {
        sides[count++] = near_x > x ? KILN_FACE_EAST : KILN_FACE_WEST;
    }
    if (camera_y != y && kiln_visible(visibility, x, near_y) &&
        kiln_is_open(scene, camera, x, near_y)) {
        sides[count++] = near_y > y ? KILN_FACE_SOUTH : KILN_FACE_NORTH;
    }
    return count;
}

#endif
