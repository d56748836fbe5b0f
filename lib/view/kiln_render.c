/* Walls are drawn by column, one ray each, and then floor and ceiling by row, where no wall is.
 * An int64_t that is a position has 32 bits of fraction, so that stepping it does not drift.
 */
#include "kiln_render.h"

#include "kiln_paint.h"
#include "kiln_ray.h"

#define HALF (KILN_ONE / 2)
#define WHOLE_CELL ((int64_t)1 << 32)

/* Walls reach this far past the floor and the ceiling, so that rounding opens no seam. */
#define OVERLAP (WHOLE_CELL / 1024)

#define NEAREST_SPRITE (KILN_ONE / 16)
#define FARTHEST_SPRITE ((int64_t)KILN_SCENE_MAX_SIDE * KILN_ONE)
#define MOST_TEXELS 65535U

typedef struct frame {
    const kiln_canvas *canvas;
    const kiln_scene *scene;
    kiln_fan fan;
    int64_t focal;    /* the height in pixels of a wall 1 cell away, in 16.16 */
    kiln_fixed above; /* from the eye to the ceiling */
} frame;

/* What a quad shows. */
typedef struct paint {
    const uint8_t *texels; /* NULL for `flat` */
    uint32_t width, height;
    uint32_t flips;
    uint32_t light;
    uint8_t flat[4];
} paint;

uint32_t kiln_flat_colour(uint32_t tile) {
    uint32_t bits = tile * 0x9E3779B1U;
    bits = (bits ^ bits >> 15) * 0x85EBCA6BU;
    return (bits & 0x7F7F7F00) + 0x505050FF;
}

static bool begin(frame *view, const kiln_canvas *canvas, const kiln_scene *scene,
                  const kiln_camera *camera) {
    if (!kiln_canvas_usable(canvas)) {
        return false;
    }
    view->canvas = canvas;
    view->scene = scene;
    view->fan = kiln_fan_of(camera, canvas->width);
    view->focal = (int64_t)canvas->width * HALF * KILN_ONE / view->fan.spread;
    view->above = HALF - kiln_clamp(camera->z, KILN_ONE / 64 - HALF, HALF - KILN_ONE / 64);
    return true;
}

static bool in_scene(const kiln_scene *scene, int32_t x, int32_t y) {
    return (uint32_t)x < scene->width && (uint32_t)y < scene->height;
}

static bool find_paint(const kiln_scene *scene, int32_t x, int32_t y, kiln_face face, paint *out) {
    kiln_quad quad;
    if (!kiln_scene_quad(scene, x, y, face, &quad)) {
        return false;
    }
    uint32_t index = 0;
    const kiln_sheet *sheet = kiln_scene_sheet(scene, kiln_face_plane(face), quad.tile, &index);
    out->texels = NULL;
    out->flips = quad.flips;
    out->light = quad.light;
    if (sheet != NULL && sheet->rgba != NULL && sheet->tile_width - 1 < MOST_TEXELS &&
        sheet->tile_height - 1 < MOST_TEXELS) {
        out->width = sheet->tile_width;
        out->height = sheet->tile_height;
        out->texels = sheet->rgba + (size_t)index * out->width * out->height * 4;
    }
    for (uint32_t i = 0; i < 4; i++) {
        out->flat[i] = (uint8_t)kiln_channel(kiln_flat_colour(quad.tile), i);
    }
    return true;
}

/* `across` and `down` are 16-bit fractions of the quad, from its top left. */
static inline const uint8_t *texel_at(const paint *tile, uint32_t across, uint32_t down) {
    if (tile->texels == NULL) {
        return tile->flat;
    }
    across ^= (tile->flips & KILN_FLIP_X) != 0 ? 0xFFFFU : 0;
    down ^= (tile->flips & KILN_FLIP_Y) != 0 ? 0xFFFFU : 0;
    const bool diagonal = (tile->flips & KILN_FLIP_DIAGONAL) != 0;
    const size_t u = (diagonal ? down : across) * tile->width >> 16;
    const size_t v = (diagonal ? across : down) * tile->height >> 16;
    return tile->texels + (v * tile->width + u) * 4;
}

static inline void put(uint8_t *pixel, const uint8_t *texel, uint32_t light) {
    const uint32_t alpha = texel[3];
    for (uint32_t i = 0; i < 3; i++) {
        const uint8_t lit = kiln_mix(0, texel[i], kiln_channel(light, i));
        pixel[i] = alpha == 255 ? lit : kiln_mix(pixel[i], lit, alpha);
    }
}

/* `tile` is NULL for a wall that has no side here: the sky stays, and hides what is behind. */
static void draw_strip(const frame *view, uint32_t column, kiln_fixed depth, const paint *tile,
                       uint32_t across) {
    const kiln_canvas *canvas = view->canvas;
    const int64_t step = depth * WHOLE_CELL / view->focal;
    int64_t down = (int64_t)view->above * KILN_ONE + (1 - (int64_t)canvas->height) * step / 2;
    for (uint32_t y = 0; y < canvas->height && down < WHOLE_CELL + OVERLAP; y++, down += step) {
        if (down < -OVERLAP) {
            continue;
        }
        const size_t at = (size_t)y * canvas->width + column;
        canvas->depth[at] = depth;
        if (tile != NULL) {
            const int32_t fraction = kiln_clamp((int32_t)(down / KILN_ONE), 0, 0xFFFF);
            put(canvas->rgba + at * 4, texel_at(tile, across, (uint32_t)fraction), tile->light);
        }
    }
}

/* A ray along one axis, and the cell that it has come to. */
typedef struct axis {
    kiln_fixed start;
    int64_t direction;
    int32_t cell;
} axis;

/* Draws the side that a ray entered by stepping `through`. */
static void draw_side(const frame *view, uint32_t column, const kiln_ray *ray, kiln_face face,
                      axis through, axis along) {
    const int64_t gap =
        (int64_t)(through.cell + (through.direction < 0)) * KILN_ONE - through.start;
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): it moves along that axis */
    const int64_t depth = gap * view->fan.columns * KILN_ONE / through.direction;
    const int64_t hit = along.start + gap * along.direction / through.direction;
    uint32_t across = (uint32_t)kiln_clamp((int32_t)(hit - along.cell * KILN_ONE), 0, 0xFFFF);
    across ^= face == KILN_FACE_EAST || face == KILN_FACE_NORTH ? 0xFFFFU : 0;
    paint tile;
    const bool has_side = find_paint(view->scene, ray->x, ray->y, face, &tile);
    draw_strip(view, column, (kiln_fixed)depth, has_side ? &tile : NULL, across);
}

static void draw_column(const frame *view, uint32_t column) {
    const kiln_direction direction = kiln_fan_direction(&view->fan, (int32_t)column);
    kiln_ray ray = kiln_ray_start(&view->fan, direction);
    bool sideways = false;
    do {
        sideways = kiln_ray_step(&ray);
        if (!in_scene(view->scene, ray.x, ray.y)) {
            return;
        }
    } while (kiln_scene_cell(view->scene, KILN_PLANE_WALLS, ray.x, ray.y) == 0);

    const axis x = {view->fan.x, direction.x, ray.x};
    const axis y = {view->fan.y, direction.y, ray.y};
    if (sideways) {
        draw_side(view, column, &ray, ray.step_x < 0 ? KILN_FACE_EAST : KILN_FACE_WEST, x, y);
    } else {
        draw_side(view, column, &ray, ray.step_y < 0 ? KILN_FACE_SOUTH : KILN_FACE_NORTH, y, x);
    }
}

/* A row of floor or ceiling, all of which is `depth` away. */
static void draw_flat(const frame *view, uint32_t row, kiln_face face, kiln_fixed depth) {
    const kiln_canvas *canvas = view->canvas;
    const kiln_fan *fan = &view->fan;
    const kiln_direction first = kiln_fan_direction(fan, 0);
    const int64_t step_x = (int64_t)fan->right_x * 2 * depth / fan->columns;
    const int64_t step_y = (int64_t)fan->right_y * 2 * depth / fan->columns;
    int64_t x = (int64_t)fan->x * KILN_ONE + first.x * depth / fan->columns;
    int64_t y = (int64_t)fan->y * KILN_ONE + first.y * depth / fan->columns;
    const uint32_t mirror = face == KILN_FACE_CEILING ? 0xFFFFU : 0;

    paint tile;
    bool has_tile = false;
    int32_t cell_x = -1;
    int32_t cell_y = -1;
    const size_t start = (size_t)row * canvas->width;
    for (size_t at = start; at < start + canvas->width; at++, x += step_x, y += step_y) {
        if (canvas->depth[at] != KILN_FAR || x < 0 || y < 0) {
            continue;
        }
        if (x >> 32 != cell_x || y >> 32 != cell_y) {
            cell_x = (int32_t)(x >> 32);
            cell_y = (int32_t)(y >> 32);
            has_tile = find_paint(view->scene, cell_x, cell_y, face, &tile);
        }
        if (has_tile) {
            const uint8_t *texel = texel_at(&tile, (uint32_t)x >> 16, (uint32_t)y >> 16 ^ mirror);
            put(canvas->rgba + at * 4, texel, tile.light);
            canvas->depth[at] = depth;
        }
    }
}

static void draw_row(const frame *view, uint32_t row) {
    const int32_t half_pixels_down = (int32_t)(2 * row + 1) - (int32_t)view->canvas->height;
    if (half_pixels_down == 0) {
        return;
    }
    const bool is_floor = half_pixels_down > 0;
    const int64_t drop = is_floor ? KILN_ONE - view->above : -view->above;
    const int64_t depth = drop * view->focal / HALF / half_pixels_down;
    if (depth < KILN_FAR) {
        draw_flat(view, row, is_floor ? KILN_FACE_FLOOR : KILN_FACE_CEILING, (kiln_fixed)depth);
    }
}

void kiln_render_scene(const kiln_canvas *canvas, const kiln_scene *scene,
                       const kiln_camera *camera, const kiln_sky *sky) {
    frame view;
    if (canvas->depth == NULL || !begin(&view, canvas, scene, camera)) {
        return;
    }
    kiln_paint_sky(canvas, sky, (int32_t)canvas->height / 2);
    for (size_t at = 0; at < (size_t)canvas->width * canvas->height; at++) {
        canvas->depth[at] = KILN_FAR;
    }
    if (!in_scene(scene, kiln_whole(camera->x), kiln_whole(camera->y))) {
        return;
    }
    for (uint32_t column = 0; column < canvas->width; column++) {
        draw_column(&view, column);
    }
    for (uint32_t row = 0; row < canvas->height; row++) {
        draw_row(&view, row);
    }
}

/* The pixels that a sprite covers along one axis of the screen. */
typedef struct span {
    uint32_t first, past;
    int64_t texel, step; /* at the first */
} span;

/* The first pixel whose middle is at or after `edge`, which is in 16.16. */
static uint32_t pixel_from(int64_t edge, uint32_t pixels) {
    const int64_t pixel = edge > 0 ? (edge + HALF - 1) / KILN_ONE : 0;
    return pixel < pixels ? (uint32_t)pixel : pixels;
}

/* `start` is measured from the line of sight; it, `size` and `depth` are in cells. */
static span project(const frame *view, int64_t start, int64_t size, int64_t depth, uint32_t pixels,
                    uint32_t texels) {
    const int64_t edge = (int64_t)pixels * HALF + start * view->focal / depth;
    const int64_t length = size * view->focal / depth;
    span covered = {pixel_from(edge, pixels), pixel_from(edge + length, pixels), 0, 0};
    if (covered.first < covered.past) {
        const int64_t a_pixel = (int64_t)texels * WHOLE_CELL / length;
        covered.texel = ((int64_t)covered.first * KILN_ONE + HALF - edge) * a_pixel;
        covered.step = length > KILN_ONE ? a_pixel * KILN_ONE : 0;
    }
    return covered;
}

static void draw_sprite(const kiln_canvas *canvas, const kiln_sprite *sprite, span across,
                        span down, kiln_fixed depth, uint32_t light) {
    for (uint32_t y = down.first; y < down.past; y++, down.texel += down.step) {
        const uint8_t *texels = sprite->rgba + (size_t)(down.texel >> 32) * sprite->texel_width * 4;
        int64_t u = across.texel;
        for (uint32_t x = across.first; x < across.past; x++, u += across.step) {
            const size_t at = (size_t)y * canvas->width + x;
            const uint8_t *texel = texels + (size_t)(u >> 32) * 4;
            if (depth < canvas->depth[at]) {
                put(canvas->rgba + at * 4, texel, light);
                canvas->depth[at] = texel[3] >= 128 ? depth : canvas->depth[at];
            }
        }
    }
}

static bool is_near(int64_t distance) {
    return distance >= -FARTHEST_SPRITE && distance <= FARTHEST_SPRITE;
}

void kiln_render_sprite(const kiln_canvas *canvas, const kiln_scene *scene,
                        const kiln_camera *camera, const kiln_sprite *sprite) {
    frame view;
    const int64_t x = (int64_t)sprite->x - camera->x;
    const int64_t y = (int64_t)sprite->y - camera->y;
    if (canvas->depth == NULL || !begin(&view, canvas, scene, camera) || sprite->rgba == NULL ||
        sprite->texel_width - 1 >= MOST_TEXELS || sprite->texel_height - 1 >= MOST_TEXELS ||
        !is_near(x) || !is_near(y) || !is_near(sprite->lift)) {
        return;
    }
    const int64_t depth = (x * view.fan.forward_x + y * view.fan.forward_y) / KILN_ONE;
    const int64_t right = (y * view.fan.forward_x - x * view.fan.forward_y) / KILN_ONE;
    if (depth < NEAREST_SPRITE) {
        return;
    }
    const int64_t top = (int64_t)KILN_ONE - view.above - sprite->lift - sprite->height;
    const span across = project(&view, right - sprite->width / 2, sprite->width, depth,
                                canvas->width, sprite->texel_width);
    const span down =
        project(&view, top, sprite->height, depth, canvas->height, sprite->texel_height);
    draw_sprite(canvas, sprite, across, down, (kiln_fixed)depth,
                kiln_scene_light(scene, kiln_whole(sprite->x), kiln_whole(sprite->y)));
}
