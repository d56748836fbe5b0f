#include "kiln_stage.h"

#include "kiln_internal.h"
#include "kiln_ray.h"

#define HALF (KILN_ONE / 2)
#define A_UNIT (KILN_ONE / KILN_CELL_UNITS)

/* Nearer would cost depth precision; farther would cut the walls that a player stands beside. */
#define NEAREST (KILN_CELL_UNITS / 8)
#define USUAL_REACH (64 * KILN_ONE)
#define MOST_REACH (128 * KILN_ONE)

kiln_sheet kiln_sheet_of(const kiln_texture *texture) {
    kiln_sheet sheet;
    memset(&sheet, 0, sizeof sheet);
    sheet.tile_count = texture->tile_count;
    sheet.tile_width = texture->width;
    sheet.tile_height = texture->height;
    if (texture->info != NULL) {
        sheet.upload_bytes = texture->info->tile_bytes + texture->info->palette_bytes;
    }
    sheet.texture = texture;
    return sheet;
}

static kiln_fixed or_a_cell(kiln_fixed size) {
    return size != 0 ? size : KILN_ONE;
}

/* Of a row or column of so many. */
static int32_t cell_near(int64_t coordinate, uint32_t cells) {
    const int64_t cell = coordinate > 0 ? coordinate / KILN_ONE : 0;
    return (int32_t)(cell < cells ? cell : cells);
}

bool kiln_billboard_may_show(const kiln_billboard *billboard, const kiln_visibility *visibility) {
    /* One that is taller than the walls may show over them. */
    if ((int64_t)billboard->lift + or_a_cell(billboard->height) > KILN_ONE && visibility->sky) {
        return true;
    }
    const int64_t radius = or_a_cell(billboard->width) / 2;
    const int32_t left = cell_near(billboard->x - radius, visibility->width);
    const int32_t right = cell_near(billboard->x + radius, visibility->width);
    const int32_t bottom = cell_near(billboard->y + radius, visibility->height);
    for (int32_t y = cell_near(billboard->y - radius, visibility->height); y <= bottom; y++) {
        for (int32_t x = left; x <= right; x++) {
            if (kiln_visible(visibility, x, y)) {
                return true;
            }
        }
    }
    return false;
}

static int64_t along(const kiln_billboard *billboard, kiln_fixed x, kiln_fixed y) {
    return (int64_t)billboard->x * x + (int64_t)billboard->y * y;
}

/* By insertion, since an array that a game keeps is almost in order from the frame before. */
void kiln_billboards_sort(kiln_billboard *billboards, uint32_t count, const kiln_camera *camera) {
    const kiln_fixed x = kiln_cos(camera->angle);
    const kiln_fixed y = kiln_sin(camera->angle);
    for (uint32_t i = 1; i < count; i++) {
        const kiln_billboard moved = billboards[i];
        const int64_t depth = along(&moved, x, y);
        uint32_t at = i;
        for (; at > 0 && along(&billboards[at - 1], x, y) < depth; at--) {
            billboards[at] = billboards[at - 1];
        }
        billboards[at] = moved;
    }
}

kiln_lens kiln_lens_of(const kiln_stage *stage, uint32_t width, uint32_t height) {
    const kiln_camera *camera = &stage->camera;
    const kiln_fan fan = kiln_fan_of(camera, width);
    const kiln_fixed reach = stage->reach != 0 ? stage->reach : USUAL_REACH;
    kiln_lens lens;
    lens.origin_x = kiln_whole(camera->x);
    lens.origin_y = kiln_whole(camera->y);
    lens.eye[0] = (uint16_t)camera->x * KILN_CELL_UNITS;
    lens.eye[1] = kiln_clamp(camera->z, A_UNIT - HALF, HALF - A_UNIT) * KILN_CELL_UNITS;
    lens.eye[2] = (uint16_t)camera->y * KILN_CELL_UNITS;
    lens.forward[0] = fan.forward_x;
    lens.forward[1] = 0;
    lens.forward[2] = fan.forward_y;
    lens.spread_x = fan.spread;
    lens.spread_y = width != 0 ? (kiln_fixed)((int64_t)fan.spread * height / width) : 0;
    lens.nearest = NEAREST;
    lens.farthest = kiln_clamp(reach, KILN_ONE, MOST_REACH) / A_UNIT;
    return lens;
}

/* In 16.16 cells. */
static int64_t from_origin(kiln_fixed coordinate, int32_t origin) {
    return coordinate - (int64_t)origin * KILN_ONE;
}

void kiln_lens_point(const kiln_lens *lens, kiln_fixed x, kiln_fixed y, kiln_fixed z,
                     float point[3]) {
    const float units = (float)KILN_CELL_UNITS / KILN_ONE;
    point[0] = (float)from_origin(x, lens->origin_x) * units;
    point[1] = (float)z * units;
    point[2] = (float)from_origin(y, lens->origin_y) * units;
}

bool kiln_lens_quad(const kiln_lens *lens, const kiln_quad *quad, kiln_vertex corners[4]) {
    if (!kiln_lens_holds(lens, quad->x, quad->y)) {
        return false;
    }
    kiln_corner in_scene[4];
    kiln_quad_corners(quad, in_scene);
    for (uint32_t i = 0; i < 4; i++) {
        corners[i].x = (int16_t)(in_scene[i].x / A_UNIT - lens->origin_x * KILN_CELL_UNITS);
        corners[i].y = (int16_t)(in_scene[i].z / A_UNIT);
        corners[i].z = (int16_t)(in_scene[i].y / A_UNIT - lens->origin_y * KILN_CELL_UNITS);
        corners[i].u = in_scene[i].u;
        corners[i].v = in_scene[i].v;
    }
    return true;
}

static int16_t nearest_unit(kiln_fixed cells) {
    return (int16_t)((cells + (cells < 0 ? -A_UNIT : A_UNIT) / 2) / A_UNIT);
}

bool kiln_lens_billboard(const kiln_lens *lens, const kiln_billboard *billboard,
                         kiln_vertex corners[4]) {
    const kiln_fixed width = or_a_cell(billboard->width);
    const kiln_fixed height = or_a_cell(billboard->height);
    if (!kiln_lens_holds(lens, kiln_whole(billboard->x), kiln_whole(billboard->y)) ||
        (uint32_t)width > MOST_REACH || (uint32_t)height > MOST_REACH ||
        (uint32_t)billboard->lift + MOST_REACH > 2 * MOST_REACH) {
        return false;
    }
    const kiln_fixed x = (kiln_fixed)from_origin(billboard->x, lens->origin_x);
    const kiln_fixed z = (kiln_fixed)from_origin(billboard->y, lens->origin_y);
    const kiln_fixed depth = kiln_multiply(x - lens->eye[0] / KILN_CELL_UNITS, lens->forward[0]) +
                             kiln_multiply(z - lens->eye[2] / KILN_CELL_UNITS, lens->forward[2]);
    if (depth < lens->nearest * A_UNIT) {
        return false;
    }
    const kiln_fixed right_x = kiln_multiply(-lens->forward[2], width / 2);
    const kiln_fixed right_z = kiln_multiply(lens->forward[0], width / 2);
    for (uint32_t i = 0; i < 4; i++) {
        const bool is_right = i >= 2;
        const bool is_low = i == 1 || i == 2;
        corners[i].x = nearest_unit(is_right ? x + right_x : x - right_x);
        corners[i].y = nearest_unit(billboard->lift - HALF + (is_low ? 0 : height));
        corners[i].z = nearest_unit(is_right ? z + right_z : z - right_z);
        corners[i].u = is_right;
        corners[i].v = is_low;
    }
    return true;
}
