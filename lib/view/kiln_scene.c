#include "kiln_scene.h"

#include "kiln_internal.h"
#include "kiln_paint.h"

/* In pixels: past this a float no longer holds every whole number. */
#define FARTHEST_LAYER 16777216.0F

static bool is_blank(const kiln_plane *plane) {
    for (uint32_t i = 0; i < plane->width * plane->height; i++) {
        if (plane->cells[i] != 0) {
            return false;
        }
    }
    return true;
}

/* The classic layout stores a missing layer as zeros, and both layouts must give one scene. */
static kiln_status finish(kiln_scene *scene, kiln_status status) {
    if (status != KILN_OK) {
        memset(scene, 0, sizeof *scene);
    } else if (is_blank(&scene->planes[KILN_PLANE_FLOOR])) {
        memset(&scene->planes[KILN_PLANE_FLOOR], 0, sizeof(kiln_plane));
    }
    return status;
}

static bool is_whole(float position) {
    return position >= -FARTHEST_LAYER && position <= FARTHEST_LAYER &&
           position == (float)(int32_t)position;
}

/* Takes the size of a cell from the layers, and the corner from the furthest up and left. */
static bool find_grid(kiln_scene *scene, const kiln_layer *const *layers) {
    scene->left = scene->top = INT32_MAX;
    for (uint32_t i = 0; i < KILN_PLANE_COUNT; i++) {
        const kiln_layer *layer = layers[i];
        if (layer == NULL) {
            continue;
        }
        if (layer->tile_width == 0 || layer->tile_height == 0 || !is_whole(layer->x) ||
            !is_whole(layer->y)) {
            return false;
        }
        scene->cell_width = layer->tile_width;
        scene->cell_height = layer->tile_height;
        scene->left = (int32_t)layer->x < scene->left ? (int32_t)layer->x : scene->left;
        scene->top = (int32_t)layer->y < scene->top ? (int32_t)layer->y : scene->top;
    }
    return true;
}

static bool add_plane(kiln_scene *scene, kiln_plane *plane, const kiln_level *level,
                      const kiln_layer *layer) {
    const uint32_t x = (uint32_t)((int32_t)layer->x - scene->left);
    const uint32_t y = (uint32_t)((int32_t)layer->y - scene->top);
    if (layer->tile_width != scene->cell_width || layer->tile_height != scene->cell_height ||
        x % layer->tile_width != 0 || y % layer->tile_height != 0) {
        return false;
    }
    plane->cells = kiln_layer_cells(level, layer);
    plane->flips = kiln_layer_flips(level, layer);
    plane->x = x / layer->tile_width;
    plane->y = y / layer->tile_height;
    plane->width = layer->width;
    plane->height = layer->height;
    if (!kiln_fits(plane->x, plane->width, 1, KILN_SCENE_MAX_SIDE) ||
        !kiln_fits(plane->y, plane->height, 1, KILN_SCENE_MAX_SIDE)) {
        return false;
    }
    const uint32_t right = plane->x + plane->width;
    const uint32_t bottom = plane->y + plane->height;
    scene->width = right > scene->width ? right : scene->width;
    scene->height = bottom > scene->height ? bottom : scene->height;
    return true;
}

static const char plane_names[][sizeof "collision"] = KILN_CLASSIC_LAYER_NAMES;

kiln_plane_id kiln_plane_named(const char *name) {
    uint32_t i = 0;
    while (i < KILN_PLANE_COUNT && !kiln_same_grid_name(name, plane_names[i])) {
        i++;
    }
    return (kiln_plane_id)i;
}

kiln_status kiln_scene_from_level(kiln_scene *scene, const kiln_level *level) {
    memset(scene, 0, sizeof *scene);
    const kiln_layer *layers[KILN_PLANE_COUNT];
    for (uint32_t i = 0; i < KILN_PLANE_COUNT; i++) {
        layers[i] = kiln_grid_named(level, plane_names[i]);
    }
    if (layers[KILN_PLANE_FLOOR] == NULL && layers[KILN_PLANE_WALLS] == NULL &&
        layers[KILN_PLANE_CEILING] == NULL) {
        return KILN_WRONG_KIND;
    }
    bool fits = find_grid(scene, layers);
    for (uint32_t i = 0; fits && i < KILN_PLANE_COUNT; i++) {
        fits = layers[i] == NULL || add_plane(scene, &scene->planes[i], level, layers[i]);
    }
    const kiln_layer *light = layers[KILN_PLANE_LIGHT];
    scene->light_is_rgba5551 = light != NULL && light->kind == KILN_LAYER_COLOURS;
    return finish(scene, fits ? KILN_OK : KILN_UNSUPPORTED);
}

kiln_status kiln_scene_from_classic(kiln_scene *scene, const kiln_classic *level,
                                    uint32_t cell_size) {
    memset(scene, 0, sizeof *scene);
    if (cell_size == 0 || level->width > KILN_SCENE_MAX_SIDE ||
        level->height > KILN_SCENE_MAX_SIDE) {
        return KILN_UNSUPPORTED;
    }
    scene->width = level->width;
    scene->height = level->height;
    scene->cell_width = scene->cell_height = cell_size;
    for (uint32_t i = 0; i < KILN_PLANE_COUNT; i++) {
        scene->planes[i].cells = level->layers[i];
        scene->planes[i].width = level->width;
        scene->planes[i].height = level->height;
    }
    return finish(scene, scene->width != 0 && scene->height != 0 ? KILN_OK : KILN_WRONG_KIND);
}

uint8_t kiln_scene_flips(const kiln_scene *scene, kiln_plane_id id, int32_t x, int32_t y) {
    const kiln_plane *plane = &scene->planes[id];
    if (plane->flips == NULL || kiln_scene_cell(scene, id, x, y) == 0) {
        return 0;
    }
    return plane->flips[((uint32_t)y - plane->y) * plane->width + ((uint32_t)x - plane->x)];
}

uint32_t kiln_scene_light(const kiln_scene *scene, int32_t x, int32_t y) {
    const uint32_t cell = kiln_scene_cell(scene, KILN_PLANE_LIGHT, x, y);
    if (cell == 0) {
        return KILN_WHITE;
    }
    if (scene->light_colours != NULL) {
        return cell <= scene->light_colour_count ? scene->light_colours[cell - 1] : KILN_WHITE;
    }
    if (!scene->light_is_rgba5551) {
        return KILN_WHITE;
    }
    const uint32_t tops = (cell & 0xF800) << 16 | (cell & 0x7C0) << 13 | (cell & 0x3E) << 10;
    return tops | (tops >> 5 & 0x07070700) | 0xFF;
}

static bool has_floor(const kiln_scene *scene, int32_t x, int32_t y) {
    if (scene->planes[KILN_PLANE_FLOOR].cells == NULL) {
        return (uint32_t)x < scene->width && (uint32_t)y < scene->height;
    }
    return kiln_scene_cell(scene, KILN_PLANE_FLOOR, x, y) != 0;
}

bool kiln_scene_walkable(const kiln_scene *scene, int32_t x, int32_t y) {
    return has_floor(scene, x, y) && kiln_scene_cell(scene, KILN_PLANE_WALLS, x, y) == 0 &&
           kiln_scene_cell(scene, KILN_PLANE_COLLISION, x, y) == 0;
}

static kiln_fixed to_cells(int32_t pixels, int32_t origin, uint32_t cell_size) {
    const int64_t cells = cell_size != 0 ? ((int64_t)pixels - origin) * KILN_ONE / cell_size : 0;
    if (cells < INT32_MIN) {
        return INT32_MIN;
    }
    return cells > INT32_MAX ? INT32_MAX : (kiln_fixed)cells;
}

kiln_fixed kiln_scene_x(const kiln_scene *scene, int32_t pixels) {
    return to_cells(pixels, scene->left, scene->cell_width);
}

kiln_fixed kiln_scene_y(const kiln_scene *scene, int32_t pixels) {
    return to_cells(pixels, scene->top, scene->cell_height);
}

const kiln_sheet *kiln_scene_sheet(const kiln_scene *scene, kiln_plane_id id, uint32_t tile,
                                   uint32_t *index) {
    for (uint32_t i = 0; i < scene->sheet_count; i++) {
        const kiln_sheet *sheet = &scene->sheets[i];
        const uint32_t first = sheet->first_tile != 0 ? sheet->first_tile : 1;
        if (tile >= first && tile - first < sheet->tile_count &&
            (sheet->planes == 0 || (sheet->planes >> id & 1) != 0)) {
            *index = tile - first;
            return sheet;
        }
    }
    return NULL;
}

kiln_plane_id kiln_face_plane(kiln_face face) {
    if (face == KILN_FACE_FLOOR) {
        return KILN_PLANE_FLOOR;
    }
    return face == KILN_FACE_CEILING ? KILN_PLANE_CEILING : KILN_PLANE_WALLS;
}

bool kiln_scene_quad(const kiln_scene *scene, int32_t x, int32_t y, kiln_face face,
                     kiln_quad *quad) {
    const kiln_plane_id plane = kiln_face_plane(face);
    const uint16_t tile = kiln_scene_cell(scene, plane, x, y);
    if (tile == 0 || face > KILN_FACE_CEILING) {
        return false;
    }
    const int32_t front_x = x + (face == KILN_FACE_EAST) - (face == KILN_FACE_WEST);
    const int32_t front_y = y + (face == KILN_FACE_SOUTH) - (face == KILN_FACE_NORTH);
    if (plane == KILN_PLANE_WALLS && !has_floor(scene, front_x, front_y)) {
        return false;
    }
    quad->x = (uint16_t)x;
    quad->y = (uint16_t)y;
    quad->tile = tile;
    quad->face = (uint8_t)face;
    quad->flips = kiln_scene_flips(scene, plane, x, y);
    quad->light = kiln_scene_light(scene, front_x, front_y);
    return true;
}

void kiln_quad_corners(const kiln_quad *quad, kiln_corner corners[4]) {
    /* For each face, which corners of the cell's cube it has: one hex digit each for x, y and z. */
    static const uint16_t cube[][4] = {
        [KILN_FACE_EAST] = {0x111, 0x110, 0x100, 0x101},
        [KILN_FACE_SOUTH] = {0x011, 0x010, 0x110, 0x111},
        [KILN_FACE_WEST] = {0x001, 0x000, 0x010, 0x011},
        [KILN_FACE_NORTH] = {0x101, 0x100, 0x000, 0x001},
        [KILN_FACE_FLOOR] = {0x000, 0x010, 0x110, 0x100},
        [KILN_FACE_CEILING] = {0x011, 0x001, 0x101, 0x111},
    };
    const uint16_t *at = cube[quad->face <= KILN_FACE_CEILING ? quad->face : KILN_FACE_SOUTH];
    const bool diagonal = (quad->flips & KILN_FLIP_DIAGONAL) != 0;
    for (uint32_t i = 0; i < 4; i++) {
        corners[i].x = (quad->x % KILN_SCENE_MAX_SIDE + (at[i] >> 8)) * KILN_ONE;
        corners[i].y = (quad->y % KILN_SCENE_MAX_SIDE + (at[i] >> 4 & 1)) * KILN_ONE;
        corners[i].z = (at[i] & 1) * KILN_ONE - KILN_ONE / 2;
        const bool right = (i >= 2) != ((quad->flips & KILN_FLIP_X) != 0);
        const bool low = (i == 1 || i == 2) != ((quad->flips & KILN_FLIP_Y) != 0);
        corners[i].u = diagonal ? low : right;
        corners[i].v = diagonal ? right : low;
    }
}
