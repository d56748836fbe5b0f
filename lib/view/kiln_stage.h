/* A 2.5D frame, described once for every port and for the software renderer.
 *
 *     kiln_look(&visibility, &scene, &camera);
 *     kiln_draw_scene(&list, &scene, &visibility, &camera);
 *     kiln_draw_sort(&list);
 *     kiln_billboards_sort(props, prop_count, &camera);
 *     const kiln_stage stage = {&scene, camera, &list, props, prop_count, .sky = sky};
 *     ... hand the stage to a port, or to kiln_render_stage() ...
 */
#ifndef KILN_STAGE_H
#define KILN_STAGE_H

#include "kiln_canvas.h"
#include "kiln_draw.h"
#include "kiln_texture.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a game fills in */

/* A sheet of all the texture's tiles, numbered from 1. The texture must outlive it. */
kiln_sheet kiln_sheet_of(const kiln_texture *texture);

/* A tile that stands in the scene, faces the camera, and takes the light of its cell. */
typedef struct kiln_billboard {
    const kiln_sheet *sheet; /* which need not be one of the scene's */
    uint32_t tile;           /* of that sheet, from 0 */
    kiln_fixed x, y;
    kiln_fixed lift;          /* of its foot above the floor */
    kiln_fixed width, height; /* in cells; 0 is KILN_ONE */
} kiln_billboard;

/* False if the last kiln_look saw no cell that it can reach into, so that it can be left out. */
bool kiln_billboard_may_show(const kiln_billboard *billboard, const kiln_visibility *visibility);

/* Puts the farthest first, so that they blend rightly. Those equally far keep their order. */
void kiln_billboards_sort(kiln_billboard *billboards, uint32_t count, const kiln_camera *camera);

/* Grows evenly with the distance along the line of sight. It does not cover the sky. */
typedef struct kiln_fog {
    uint32_t colour;
    kiln_fixed start, end; /* in cells. There is no fog unless `end` is the greater */
} kiln_fog;

typedef struct kiln_stage {
    const kiln_scene *scene; /* a port needs the `texture` of each sheet, and software its `rgba` */
    kiln_camera camera;
    const kiln_draw_list *list; /* software does without */
    const kiln_billboard *billboards;
    uint32_t billboard_count;
    kiln_sky sky;
    kiln_fog fog;
    kiln_fixed reach; /* a port draws nothing farther; 0 is 64 cells, and the most is 128 */
    bool is_smooth;   /* a port filters texels; software never does */
    bool hides_sky;   /* a port need not paint it: !visibility.sky, or the game has its own */
} kiln_stage;

/* The whole frame in software: what the ports are tested against. */
void kiln_render_stage(const kiln_canvas *canvas, const kiln_stage *stage);

/* What a port reads
 *
 * A port's world is right-handed: X runs along the map's rows, Y is up, and Z runs down the map.
 * A cell is KILN_CELL_UNITS wide. The origin is the corner of the camera's cell, half way between
 * floor and ceiling, so that a scene of any size fits 16-bit vertices. A face's front is the side
 * from which its corners run anticlockwise.
 */

#define KILN_CELL_UNITS 64

typedef struct kiln_lens {
    int32_t origin_x, origin_y;    /* the camera's cell */
    kiln_fixed eye[3];             /* in units */
    kiln_fixed forward[3];         /* of length 1, and level */
    kiln_fixed spread_x, spread_y; /* the tangents of half the field of view, across and up */
    int32_t nearest, farthest;     /* the clipping planes, in whole units */
} kiln_lens;

/* For a screen of square pixels. */
kiln_lens kiln_lens_of(const kiln_stage *stage, uint32_t width, uint32_t height);

/* Where a point of the scene is, in units: for the game's own models. */
void kiln_lens_point(const kiln_lens *lens, kiln_fixed x, kiln_fixed y, kiln_fixed z,
                     float point[3]);

typedef struct kiln_vertex {
    int16_t x, y, z;
    uint8_t u, v; /* 0 or 1: which corner of the tile is here */
} kiln_vertex;

/* Whether a cell is near enough for its corners to fit a vertex. Others are out of reach. */
static inline bool kiln_lens_holds(const kiln_lens *lens, int32_t x, int32_t y) {
    return ((uint32_t)(x - lens->origin_x + 256) | (uint32_t)(y - lens->origin_y + 256)) < 512;
}

/* Both give the corners from the top left, and return false if there is nothing to draw. */
bool kiln_lens_quad(const kiln_lens *lens, const kiln_quad *quad, kiln_vertex corners[4]);
bool kiln_lens_billboard(const kiln_lens *lens, const kiln_billboard *billboard,
                         kiln_vertex corners[4]);

static inline uint32_t kiln_billboard_light(const kiln_scene *scene,
                                            const kiln_billboard *billboard) {
    return kiln_scene_light(scene, kiln_whole(billboard->x), kiln_whole(billboard->y));
}

/* The tile of its sheet that a call of the draw list shows. */
static inline uint32_t kiln_call_tile(const kiln_call *call, const kiln_sheet *sheet) {
    return sheet->columns > 1 ? call->y * sheet->columns + call->x : call->y;
}

#ifdef __cplusplus
}
#endif

#endif
