/* The projection, turned round so that nothing is divided. A column follows the line of sight
 * through its lowest empty pixel, whose height changes by the same amount at each step. Ground that
 * stands above the line fills that pixel, and the line tilts up to the next. Once the line rises
 * above all that a terrain can hold, the column is done.
 *
 * Heights here are multiplied by the scale, which makes the line's slope a whole number of rows.
 */
#include "kiln_voxel.h"

#include "kiln_internal.h"
#include "kiln_paint.h"
#include "kiln_ray.h"
#include "kiln_voxel_limits.h"

#define HIGHEST 255

typedef struct flight {
    const kiln_terrain *terrain;
    kiln_fan fan;
    int32_t eye;
    int32_t scale, horizon, distance;
    uint32_t fog_colour;
    uint32_t fog_step; /* a cell, where the whole distance is 1 << 24; 0 for none */
} flight;

typedef struct column {
    uint32_t x, y; /* in 16.16, wrapping round */
    uint32_t step_x, step_y;
    int32_t distance;
    int32_t sight; /* the height of the line there */
    int32_t fall;  /* of the line, each step */
} column;

static void advance(column *march, int32_t steps) {
    march->x += march->step_x * (uint32_t)steps;
    march->y += march->step_y * (uint32_t)steps;
    march->distance += steps;
    march->sight -= march->fall * steps;
}

static inline uint32_t cell_at(const kiln_terrain *terrain, const column *march) {
    return kiln_terrain_index(terrain, (int32_t)(march->x >> 16), (int32_t)(march->y >> 16));
}

static inline void shade(const flight *view, const column *march, uint8_t pixel[4]) {
    const kiln_terrain *terrain = view->terrain;
    const uint8_t *rgb = terrain->palette + (size_t)3 * terrain->colours[cell_at(terrain, march)];
    memcpy(pixel, rgb, 3);
    pixel[3] = 255;
    if (view->fog_step != 0) {
        const uint32_t far = (uint32_t)march->distance * view->fog_step >> 16;
        for (uint32_t i = 0; i < 3; i++) {
            pixel[i] = kiln_mix(rgb[i], kiln_channel(view->fog_colour, i), far * far / 257);
        }
    }
}

/* Marches on to ground that stands above the line, and gives its height. False if there is none. */
static inline bool find_ground(const flight *view, column *march, int32_t *ground) {
    const int32_t top = HIGHEST * view->scale;
    while (march->distance < view->distance && (march->fall > 0 || march->sight < top)) {
        advance(march, 1);
        *ground = view->terrain->heights[cell_at(view->terrain, march)] * view->scale;
        if (*ground > march->sight) {
            return true;
        }
    }
    return false;
}

static void draw_column(const flight *view, const kiln_canvas *canvas, uint32_t x) {
    const kiln_direction direction = kiln_fan_direction(&view->fan, (int32_t)x);
    const size_t row_bytes = (size_t)canvas->width * 4;
    uint8_t *top_pixel = canvas->rgba + (size_t)x * 4;
    int32_t empty = (int32_t)canvas->height;
    column march = {(uint32_t)view->fan.x,
                    (uint32_t)view->fan.y,
                    (uint32_t)(direction.x / view->fan.columns),
                    (uint32_t)(direction.y / view->fan.columns),
                    0,
                    view->eye,
                    empty - view->horizon};

    int32_t ground = 0;
    while (empty > 0 && find_ground(view, &march, &ground)) {
        uint8_t pixel[4];
        shade(view, &march, pixel);
        do {
            empty--;
            memcpy(top_pixel + (size_t)empty * row_bytes, pixel, sizeof pixel);
            march.sight += march.distance;
            march.fall--;
        } while (empty > 0 && ground > march.sight);
    }
}

void kiln_render_terrain(const kiln_canvas *canvas, const kiln_terrain *terrain,
                         const kiln_voxel_view *view, const kiln_sky *sky) {
    if (!kiln_canvas_usable(canvas)) {
        return;
    }
    /* Copies, which the compiler knows that no pixel can overwrite. */
    const kiln_canvas target = *canvas;
    const kiln_terrain map = *terrain;
    flight path;
    path.terrain = &map;
    path.fan = kiln_fan_of(&view->camera, canvas->width);
    const kiln_voxel_view settled = kiln_voxel_settle(view, canvas->width);
    path.scale = (int32_t)settled.scale;
    path.distance = (int32_t)settled.distance;
    path.horizon = settled.horizon;
    path.eye = kiln_multiply(view->camera.z, path.scale);
    path.fog_colour = sky->horizon;
    path.fog_step = view->fog ? ((uint32_t)1 << 24) / (uint32_t)path.distance : 0;

    kiln_paint_sky(canvas, sky, path.horizon);
    for (uint32_t x = 0; map.heights != NULL && x < target.width; x++) {
        draw_column(&path, &target, x);
    }
}
