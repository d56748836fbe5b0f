/* A level as a 2.5D world, by the rules of TwoPointFive. The layers `floor` and `ceiling` are
 * flat, a cell of `walls` is a cube with one tile on its four sides, `light` tints them, and
 * `collision` says where one cannot walk. Any of them may be missing; other layers are ignored.
 *
 * A scene points into the level, which must outlive it, and takes no other memory.
 */
#ifndef KILN_SCENE_H
#define KILN_SCENE_H

#include "kiln_camera.h"
#include "kiln_classic.h"
#include "kiln_level.h"

#ifdef __cplusplus
extern "C" {
#endif

#define KILN_SCENE_MAX_SIDE 16384

typedef enum kiln_plane_id {
    KILN_PLANE_COLLISION = KILN_CLASSIC_COLLISION,
    KILN_PLANE_FLOOR = KILN_CLASSIC_FLOOR,
    KILN_PLANE_WALLS = KILN_CLASSIC_WALL,
    KILN_PLANE_CEILING = KILN_CLASSIC_CEILING,
    KILN_PLANE_LIGHT = KILN_CLASSIC_LIGHT,
    KILN_PLANE_COUNT = KILN_CLASSIC_LAYER_COUNT
} kiln_plane_id;

/* The plane that a grid of this name is, by kiln_same_grid_name(); or else KILN_PLANE_COUNT. */
kiln_plane_id kiln_plane_named(const char *name);

/* One layer. Zeroed, it is missing. */
typedef struct kiln_plane {
    const uint16_t *cells; /* a game with doors may point this at a copy of its own */
    const uint8_t *flips;  /* or NULL */
    uint32_t x, y;         /* of its first cell, in the scene */
    uint32_t width, height;
} kiln_plane;

/* A run of tile numbers, and the texture that holds them. */
typedef struct kiln_sheet {
    uint32_t first_tile; /* the number that cells give its first tile; 0 is 1 */
    uint32_t tile_count;
    uint32_t tile_width, tile_height; /* in texels */
    uint32_t planes; /* 1 << KILN_PLANE_... for each plane that it serves; 0 is all */

    /* For draw keys */
    uint32_t columns;           /* of tiles in the texture; 0 is 1, as on the N64 */
    uint32_t upload_bytes;      /* of one tile, with its palette */
    const uint8_t *translucent; /* for each tile, whether it is drawn last; NULL if none is */

    /* For the software renderer */
    const uint8_t *rgba; /* tile after tile, as kiln_decode gives each; NULL for flat colours */

    /* For the ports */
    const struct kiln_texture *texture; /* tile for tile */
} kiln_sheet;

typedef struct kiln_scene {
    uint32_t width, height;           /* in cells: the bounds of all the planes */
    uint32_t cell_width, cell_height; /* in the level's pixels */
    int32_t left, top;                /* of cell 0, 0, in the level's pixels */
    kiln_plane planes[KILN_PLANE_COUNT];
    bool light_is_rgba5551; /* or else its cells are tile numbers */

    /* The caller sets these afterwards, and owns them. */
    const kiln_sheet *sheets; /* a sheet's index here is its texture index in draw keys */
    uint32_t sheet_count;
    const uint32_t *light_colours; /* if set, light n is entry n - 1, whatever the level says */
    uint32_t light_colour_count;
} kiln_scene;

/* KILN_WRONG_KIND if the level has no floor, walls or ceiling. KILN_UNSUPPORTED if its five layers
 * do not lie on one grid, or span more than KILN_SCENE_MAX_SIDE cells. */
kiln_status kiln_scene_from_level(kiln_scene *scene, const kiln_level *level);

/* The same. This layout records neither the size of a cell in pixels nor what the light holds: set
 * light_is_rgba5551 afterwards if the level was compiled with --light-colours. */
kiln_status kiln_scene_from_classic(kiln_scene *scene, const kiln_classic *level,
                                    uint32_t cell_size);

/* 0 outside the plane. */
static inline uint16_t kiln_scene_cell(const kiln_scene *scene, kiln_plane_id id, int32_t x,
                                       int32_t y) {
    const kiln_plane *plane = &scene->planes[id];
    const uint32_t column = (uint32_t)x - plane->x;
    const uint32_t row = (uint32_t)y - plane->y;
    const bool inside = column < plane->width && row < plane->height;
    return inside ? plane->cells[row * plane->width + column] : (uint16_t)0;
}

/* KILN_FLIP_... */
uint8_t kiln_scene_flips(const kiln_scene *scene, kiln_plane_id id, int32_t x, int32_t y);

/* The colour that tints what is in a cell; white where the level gives none. */
uint32_t kiln_scene_light(const kiln_scene *scene, int32_t x, int32_t y);

/* Whether a cell has a floor, and neither a wall nor collision. A level with no floor at all counts
 * as having one everywhere. */
bool kiln_scene_walkable(const kiln_scene *scene, int32_t x, int32_t y);

/* From the level's pixels, as entities have them, to cells. */
kiln_fixed kiln_scene_x(const kiln_scene *scene, int32_t pixels);
kiln_fixed kiln_scene_y(const kiln_scene *scene, int32_t pixels);

/* The first sheet that has a plane's tile, and the tile's index in it; or NULL. */
const kiln_sheet *kiln_scene_sheet(const kiln_scene *scene, kiln_plane_id id, uint32_t tile,
                                   uint32_t *index);

/* The first four are sides of a wall, by the way that they face; north is up the map. */
typedef enum kiln_face {
    KILN_FACE_EAST,
    KILN_FACE_SOUTH,
    KILN_FACE_WEST,
    KILN_FACE_NORTH,
    KILN_FACE_FLOOR,
    KILN_FACE_CEILING,
    KILN_FACE_SPRITE /* never in a scene: for a game's own quads */
} kiln_face;

/* The plane that a face takes its tile from. */
kiln_plane_id kiln_face_plane(kiln_face face);

typedef struct kiln_quad {
    uint16_t x, y; /* its cell */
    uint16_t tile; /* that cell's number */
    uint8_t face;  /* a kiln_face */
    uint8_t flips;
    uint32_t light; /* of its cell, or for a side of the cell that it faces */
} kiln_quad;

/* Returns false if the cell has no such quad. A wall has a side only where that faces a floor. */
bool kiln_scene_quad(const kiln_scene *scene, int32_t x, int32_t y, kiln_face face,
                     kiln_quad *quad);

typedef struct kiln_corner {
    kiln_fixed x, y, z;
    uint8_t u, v; /* 0 or 1: which corner of the tile is here, flips included */
} kiln_corner;

/* Anticlockwise as seen from the front, from the top left. */
void kiln_quad_corners(const kiln_quad *quad, kiln_corner corners[4]);

#ifdef __cplusplus
}
#endif

#endif
