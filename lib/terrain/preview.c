#include "terrain/preview.h"

#include "base/kiln_file.h"
#include "image/png_write.h"
#include "kiln_voxel.h"

/* An automatic camera clears the ground this near to it by this much. */
enum {
    NEARBY = 32,
    CLEARANCE = 50
};

#define UP_THE_MAP 270
#define DEFAULT_SIZE ((extent_t){320, 200})

static double or_else(double given, double automatic) {
    return isnan(given) ? automatic : given;
}

/* From 0 to below `period`. */
static double wrapped(double value, double period) {
    return value - floor(value / period) * period;
}

static kiln_fixed to_position(double given, uint32_t side) {
    const double cells = wrapped(or_else(given, side / 2.0), side);
    return (kiln_fixed)fmin(fmax(cells * KILN_ONE, 0), INT32_MAX);
}

static uint32_t highest_near(const kiln_terrain *terrain, int32_t x, int32_t y, int32_t reach) {
    uint32_t highest = 0;
    for (int32_t row = y - reach; row <= y + reach; row++) {
        for (int32_t column = x - reach; column <= x + reach; column++) {
            const uint32_t height = kiln_terrain_height(terrain, column, row);
            highest = height > highest ? height : highest;
        }
    }
    return highest;
}

static kiln_camera place_camera(job_t *job, const kiln_terrain *terrain,
                                const terrain_preview_t *preview) {
    const double degrees = wrapped(or_else(preview->degrees, UP_THE_MAP), 360);
    kiln_camera camera = {.x = to_position(preview->position.x, terrain->width),
                          .y = to_position(preview->position.y, terrain->height),
                          .angle = (kiln_angle)(uint32_t)(degrees / 360 * 65536 + 0.5)};
    const int32_t x = kiln_whole(camera.x);
    const int32_t y = kiln_whole(camera.y);
    const double height = or_else(preview->height, highest_near(terrain, x, y, NEARBY) + CLEARANCE);
    camera.z = (kiln_fixed)(height * KILN_ONE);
    if (height < kiln_terrain_height(terrain, x, y)) {
        job_warning(job, WARNING_VIEW_BLOCKED, IN_FILE(preview->path),
                    "the camera's height of %g is under the ground, which is %u at %d,%d; raise "
                    "--camera-height",
                    height, kiln_terrain_height(terrain, x, y), x, y);
    }
    job_note(job, IN_FILE(preview->path), "seen from --camera %d,%d --camera-height %g --angle %g",
             x, y, height, degrees);
    return camera;
}

bool terrain_preview(job_t *job, bytes_t file, const terrain_preview_t *preview) {
    static const kiln_sky sky = {0x5A8CD2FF, 0xC3DCF0FF, 0xC3DCF0FF};
    bytes_t native;
    kiln_terrain terrain;
    if (!kiln_file_check(job, preview->path, kiln_file_to_host(&job->arena, file, &native)) ||
        !kiln_file_check(job, preview->path,
                         kiln_terrain_open(&terrain, native.data, native.size))) {
        return false;
    }
    const extent_t size = preview->size.width != 0 ? preview->size : DEFAULT_SIZE;
    const kiln_voxel_view view = {.camera = place_camera(job, &terrain, preview),
                                  .horizon =
                                      (int32_t)floor(or_else(preview->horizon, size.height / 4.0)),
                                  .distance = preview->distance,
                                  .scale = preview->scale,
                                  .fog = preview->fog};
    const image_t picture = image_new(&job->arena, size.width, size.height);
    const kiln_canvas canvas = {picture.width, picture.height, (uint8_t *)picture.pixels, NULL};
    kiln_render_terrain(&canvas, &terrain, &view, &sky);
    job_output(job, preview->path, png_write(&job->arena, &picture), OUTPUT_COMPANION);
    return true;
}
