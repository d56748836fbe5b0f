#include "flight.h"

#define CLEARANCE 60
#define TURN_A_STEP KILN_DEGREES(1)

const kiln_sky flight_sky = {.zenith = 0x3C78D2FF, .horizon = 0xC8E1F5FF, .ground = 0xC8E1F5FF};

static kiln_fixed cruising_height(const kiln_terrain *terrain, const kiln_camera *camera) {
    const uint8_t ground =
        kiln_terrain_height(terrain, kiln_whole(camera->x), kiln_whole(camera->y));
    return (ground + CLEARANCE) * KILN_ONE;
}

kiln_voxel_view flight_start(const kiln_terrain *terrain, uint32_t rows) {
    kiln_voxel_view view = {
        .camera = {.x = 230 * KILN_ONE, .y = 490 * KILN_ONE, .angle = KILN_DEGREES(290)},
        .horizon = (int32_t)rows / 3,
        .fog = true,
    };
    view.camera.z = cruising_height(terrain, &view.camera);
    return view;
}

/* The map repeats, so the position may too, and never overflows. */
static kiln_fixed wrapped(kiln_fixed position, uint32_t side) {
    return (kiln_fixed)((uint32_t)position & (side * KILN_ONE - 1));
}

void flight_step(kiln_voxel_view *view, const kiln_terrain *terrain, const controls *moved,
                 kiln_fixed part) {
    kiln_camera *camera = &view->camera;
    camera->angle = (kiln_angle)(camera->angle + kiln_multiply(moved->turn, TURN_A_STEP));
    const kiln_camera goal = controls_move(moved, camera, KILN_ONE);
    camera->x = wrapped(goal.x, terrain->width);
    camera->y = wrapped(goal.y, terrain->height);
    camera->z += kiln_multiply(cruising_height(terrain, camera) - camera->z, part / 16);
}
