/* The rays of a view, and their walk over the grid. Games do not include this.
 *
 * Nothing here is rounded. A column's direction is a linear function of its number, and a ray that
 * meets a corner passes it as if the camera stood a hair further along x. So rays are true straight
 * lines, in order, that touch no corner, which is what the halving in kiln_visibility.c rests on.
 */
#ifndef KILN_RAY_H
#define KILN_RAY_H

#include "kiln_camera.h"

typedef struct kiln_fan {
    kiln_fixed x, y;
    kiln_fixed forward_x, forward_y; /* of length 1 */
    kiln_fixed right_x, right_y;     /* from there to the screen's right edge */
    kiln_fixed spread;               /* the length of that */
    int32_t columns;
} kiln_fan;

kiln_fan kiln_fan_of(const kiln_camera *camera, uint32_t columns);

/* Through the middle of a column. It goes fan->columns cells forward. */
typedef struct kiln_direction {
    int64_t x, y;
} kiln_direction;

static inline kiln_direction kiln_fan_direction(const kiln_fan *fan, int32_t column) {
    const int64_t across = 2 * column + 1 - fan->columns;
    const kiln_direction direction = {
        (int64_t)fan->forward_x * fan->columns + fan->right_x * across,
        (int64_t)fan->forward_y * fan->columns + fan->right_y * across};
    return direction;
}

/* After Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing" (1987). */
typedef struct kiln_ray {
    int32_t x, y; /* the cell that it is in */
    int32_t step_x, step_y;
    int64_t lead; /* below 0 if it leaves that cell sideways, and not by the top or bottom */
    int64_t run, rise;
} kiln_ray;

static inline kiln_ray kiln_ray_start(const kiln_fan *fan, kiln_direction direction) {
    const int64_t within_x = (uint16_t)fan->x;
    const int64_t within_y = (uint16_t)fan->y;
    const int64_t to_side = direction.x < 0 ? within_x : KILN_ONE - within_x;
    const int64_t to_end = direction.y < 0 ? within_y : KILN_ONE - within_y;
    const int64_t run = direction.x < 0 ? -direction.x : direction.x;
    const int64_t rise = direction.y < 0 ? -direction.y : direction.y;
    const kiln_ray ray = {kiln_whole(fan->x),
                          kiln_whole(fan->y),
                          direction.x < 0 ? -1 : 1,
                          direction.y < 0 ? -1 : 1,
                          to_side * rise - to_end * run - (direction.x > 0),
                          run * KILN_ONE,
                          rise * KILN_ONE};
    return ray;
}

/* Into the next cell. Returns whether that was a step along x. */
static inline bool kiln_ray_step(kiln_ray *ray) {
    if (ray->lead < 0) {
        ray->x += ray->step_x;
        ray->lead += ray->rise;
        return true;
    }
    ray->y += ray->step_y;
    ray->lead -= ray->run;
    return false;
}

static inline int32_t kiln_clamp(int32_t value, int32_t least, int32_t most) {
    if (value < least) {
        return least;
    }
    return value > most ? most : value;
}

/* The same as so many steps, by one division: steps keep the lead from -run to below rise. */
static inline void kiln_ray_skip(kiln_ray *ray, int32_t steps) {
    const int64_t swing = ray->run + ray->rise;
    const int64_t lead = ray->lead - steps * ray->run;
    const int32_t sideways = kiln_clamp((int32_t)((ray->rise - 1 - lead) / swing), 0, steps);
    ray->x += sideways * ray->step_x;
    ray->y += (steps - sideways) * ray->step_y;
    ray->lead = lead + sideways * swing;
}

#endif
