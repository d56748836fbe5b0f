/* The measurements behind view.py, printed as JSON.
 *
 *     view_probe level LEVEL.lvl            every frame from every walkable cell
 *     view_probe terrain TERRAIN.terrain    lib/view's renderer against the plain loop
 *
 * Both files must be compiled for this machine's byte order.
 */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/job.h"
#include "kiln_view.h"

enum {
    DIRECTIONS = 32,
    WIDTH = 320,
    HEIGHT = 200,
    DISTANCE = 600,
    HORIZON = 50,
    SCALE = 120,
    CAMERAS = 64,
    ROUNDS = 9
};

static double seconds_since(clock_t start) {
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

/* Levels */

typedef struct totals {
    double frames, rays, quads, calls;
    double uploads_by_quad, uploads_unsorted, uploads_sorted;
} totals_t;

/* The uploads of drawing each quad as its cell comes up, row by row, with no batches. */
static uint32_t uploads_by_quad(const kiln_draw_list *list, const kiln_visibility *seen) {
    uint32_t uploads = 0;
    uint32_t loaded = 0;
    uint32_t taken[KILN_MAX_BATCHES];
    memset(taken, 0, list->count * sizeof *taken);
    for (uint32_t cell = seen->top * seen->width; cell < seen->bottom * seen->width; cell++) {
        for (uint32_t i = 0; i < list->count; i++) {
            const kiln_call call = kiln_key_unpack(list->keys[i]);
            for (; taken[i] < call.length; taken[i]++) {
                const kiln_quad *quad = &list->batches[call.batch].quads[taken[i]];
                if (quad->y * seen->width + quad->x != cell) {
                    break;
                }
                uploads += quad->tile != loaded;
                loaded = quad->tile;
            }
        }
    }
    return uploads;
}

static void count_frame(totals_t *totals, const kiln_scene *scene, const kiln_camera *camera,
                        kiln_visibility *seen, kiln_draw_list *list) {
    kiln_look(seen, scene, camera);
    kiln_draw_scene(list, scene, seen, camera);
    totals->uploads_by_quad += uploads_by_quad(list, seen);
    totals->uploads_unsorted += kiln_draw_cost(list, scene).uploads;
    kiln_draw_sort(list);
    const kiln_cost cost = kiln_draw_cost(list, scene);
    totals->frames++;
    totals->rays += seen->ray_count;
    totals->quads += cost.quads;
    totals->calls += cost.draw_calls;
    totals->uploads_sorted += cost.uploads;
}

typedef LIST(kiln_camera) camera_list_t;

static camera_list_t cameras_in(arena_t *arena, const kiln_scene *scene) {
    camera_list_t cameras = {0};
    for (uint32_t i = 0; i < scene->width * scene->height * DIRECTIONS; i++) {
        const int32_t x = (int32_t)(i / DIRECTIONS % scene->width);
        const int32_t y = (int32_t)(i / DIRECTIONS / scene->width);
        if (kiln_scene_walkable(scene, x, y)) {
            *LIST_PUSH(arena, &cameras) =
                (kiln_camera){.x = x * KILN_ONE + KILN_ONE / 2,
                              .y = y * KILN_ONE + KILN_ONE / 2,
                              .angle = (kiln_angle)(i * (65536 / DIRECTIONS))};
        }
    }
    return cameras;
}

static double time_looks(void (*look)(kiln_visibility *, const kiln_scene *, const kiln_camera *),
                         kiln_visibility *seen, const kiln_scene *scene,
                         const camera_list_t *cameras) {
    double best = INFINITY;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const clock_t start = clock();
        for (size_t i = 0; i < cameras->count; i++) {
            look(seen, scene, &cameras->items[i]);
        }
        best = fmin(best, seconds_since(start));
    }
    return best / (double)cameras->count;
}

static bool probe_level(arena_t *arena, bytes_t file) {
    kiln_level level;
    kiln_scene scene;
    if (kiln_level_open(&level, file.data, file.size) != KILN_OK ||
        kiln_scene_from_level(&scene, &level) != KILN_OK) {
        return false;
    }
    scene.sheets = &(kiln_sheet){.tile_count = UINT16_MAX, .columns = 256};
    scene.sheet_count = 1;
    kiln_visibility seen;
    kiln_draw_list list;
    const size_t bitmap_size = kiln_visibility_bytes(&scene);
    const size_t list_size = kiln_draw_bytes(KILN_MAX_BATCHES);
    kiln_visibility_init(&seen, &scene, arena_alloc(arena, bitmap_size, 1), bitmap_size);
    kiln_draw_init(&list, arena_alloc(arena, list_size, 1), list_size);

    const camera_list_t cameras = cameras_in(arena, &scene);
    totals_t sum = {0};
    for (size_t i = 0; i < cameras.count; i++) {
        count_frame(&sum, &scene, &cameras.items[i], &seen, &list);
    }
    printf("{\"frames\": %g, \"rays\": %g, \"quads\": %g, \"calls\": %g, \"uploads_by_quad\": %g, "
           "\"uploads_unsorted\": %g, \"uploads_sorted\": %g, \"halving\": %g, \"all_rays\": %g}\n",
           sum.frames, sum.rays / sum.frames, sum.quads / sum.frames, sum.calls / sum.frames,
           sum.uploads_by_quad / sum.frames, sum.uploads_unsorted / sum.frames,
           sum.uploads_sorted / sum.frames, time_looks(kiln_look, &seen, &scene, &cameras),
           time_looks(kiln_look_with_all_rays, &seen, &scene, &cameras));
    return true;
}

/* Terrain */

static const kiln_sky sky = {0x80C0FFFF, 0x80C0FFFF, 0x80C0FFFF};

/* The method as it is usually given: a division for each step of each column. */
static void render_plainly(const kiln_canvas *canvas, const kiln_terrain *terrain,
                           const kiln_voxel_view *view, const kiln_sky *flat_sky) {
    const uint8_t blank[4] = {(uint8_t)(flat_sky->zenith >> 24), (uint8_t)(flat_sky->zenith >> 16),
                              (uint8_t)(flat_sky->zenith >> 8), 255};
    const kiln_terrain map = *terrain;
    uint8_t *const pixels = canvas->rgba;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
        memcpy(pixels + 4 * i, blank, 4);
    }
    const float turn = (float)view->camera.angle * (6.2831853F / 65536);
    const float eye = (float)view->camera.z / KILN_ONE;
    /* Whole maps are added, so that a cast rounds down and floorf() is not needed. */
    const float start_x = (float)view->camera.x / KILN_ONE + fmaxf((float)map.width, 1024);
    const float start_y = (float)view->camera.y / KILN_ONE + fmaxf((float)map.height, 1024);
    const float c = cosf(turn);
    const float s = sinf(turn);
    for (int32_t column = 0; column < WIDTH; column++) {
        const float across = ((float)column + 0.5F) * 2 / WIDTH - 1;
        const float dx = c - s * across;
        const float dy = s + c * across;
        int32_t tallest = HEIGHT;
        for (int32_t step = 1; step <= DISTANCE; step++) {
            const float z = (float)step;
            const uint32_t at =
                kiln_terrain_index(&map, (int32_t)(start_x + dx * z), (int32_t)(start_y + dy * z));
            const int32_t row = (int32_t)((eye - (float)map.heights[at]) / z * SCALE + HORIZON);
            if (row < tallest) {
                const uint8_t *rgb = map.palette + (size_t)3 * map.colours[at];
                const uint8_t pixel[4] = {rgb[0], rgb[1], rgb[2], 255};
                for (; tallest > row && tallest > 0; tallest--) {
                    memcpy(pixels + 4 * (size_t)((tallest - 1) * WIDTH + column), pixel, 4);
                }
            }
        }
    }
}

typedef void renderer_t(const kiln_canvas *, const kiln_terrain *, const kiln_voxel_view *,
                        const kiln_sky *);

/* Cameras on an 8 by 8 grid over the map, each facing another way. */
static kiln_voxel_view view_at(const kiln_terrain *terrain, int32_t index, int32_t altitude) {
    const int32_t x = index % 8 * (int32_t)terrain->width / 8;
    const int32_t y = index / 8 * (int32_t)terrain->height / 8;
    const kiln_camera camera = {x * KILN_ONE + KILN_ONE / 3, y * KILN_ONE + KILN_ONE / 3,
                                (kiln_terrain_height(terrain, x, y) + altitude) * KILN_ONE,
                                (kiln_angle)(index * 25033), 0};
    return (kiln_voxel_view){camera, HORIZON, DISTANCE, SCALE, false};
}

static double time_frames(renderer_t *render, const kiln_canvas *canvas,
                          const kiln_terrain *terrain, int32_t altitude) {
    const clock_t start = clock();
    for (int32_t i = 0; i < CAMERAS; i++) {
        const kiln_voxel_view view = view_at(terrain, i, altitude);
        render(canvas, terrain, &view, &sky);
    }
    return seconds_since(start) / CAMERAS;
}

static double share_alike(const kiln_canvas canvases[2], const kiln_terrain *terrain,
                          int32_t altitude) {
    double alike = 0;
    for (int32_t i = 0; i < CAMERAS; i++) {
        const kiln_voxel_view view = view_at(terrain, i, altitude);
        render_plainly(&canvases[0], terrain, &view, &sky);
        kiln_render_terrain(&canvases[1], terrain, &view, &sky);
        for (size_t at = 0; at < (size_t)WIDTH * HEIGHT * 4; at += 4) {
            alike += memcmp(canvases[0].rgba + at, canvases[1].rgba + at, 4) == 0;
        }
    }
    return alike / CAMERAS / WIDTH / HEIGHT;
}

static bool probe_terrain(arena_t *arena, bytes_t file) {
    kiln_terrain terrain;
    if (kiln_terrain_open(&terrain, file.data, file.size) != KILN_OK) {
        return false;
    }
    const kiln_canvas canvases[2] = {{WIDTH, HEIGHT, arena_alloc(arena, WIDTH * HEIGHT, 4), NULL},
                                     {WIDTH, HEIGHT, arena_alloc(arena, WIDTH * HEIGHT, 4), NULL}};
    for (int32_t altitude = 10; altitude <= 250; altitude *= 5) {
        double plain = INFINITY;
        double kiln = INFINITY;
        for (uint32_t round = 0; round < ROUNDS; round++) {
            plain = fmin(plain, time_frames(render_plainly, &canvases[0], &terrain, altitude));
            kiln = fmin(kiln, time_frames(kiln_render_terrain, &canvases[1], &terrain, altitude));
        }
        printf("{\"altitude\": %d, \"plain\": %g, \"kiln\": %g, \"alike\": %g}\n", altitude, plain,
               kiln, share_alike(canvases, &terrain, altitude));
    }
    return true;
}

static void probe(job_t *job, void *context) {
    char *const *arguments = context;
    bytes_t file;
    if (job_read(job, arguments[2], NOWHERE, INT32_MAX, &file) &&
        !(strcmp(arguments[1], "level") == 0 ? probe_level : probe_terrain)(&job->arena, file)) {
        job_error(job, NOWHERE, "it does not open");
    }
}

int main(int argc, char **argv) {
    job_t job = {0};
    const bool done = argc == 3 && job_run(&job, probe, argv);
    if (!done) {
        fputs("usage: view_probe level|terrain FILE, compiled for this machine\n", stderr);
    }
    job_free(&job);
    return done ? 0 : 1;
}
