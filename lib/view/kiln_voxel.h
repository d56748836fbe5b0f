/* Terrain by the voxel-space method. Each column of the screen marches from the camera across the
 * wrapped map, one cell of distance at a time. A height shows at row
 *
 *     (camera.z - height) / distance * scale + horizon
 *
 * and fills the column from there down to the tallest so far.
 */
#ifndef KILN_VOXEL_H
#define KILN_VOXEL_H

#include "kiln_canvas.h"
#include "kiln_format_texture.h"
#include "kiln_terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    KILN_VOXEL_DEFAULT_DISTANCE = 600,
    KILN_VOXEL_MAX_DISTANCE = 32767,
    KILN_VOXEL_MAX_SCALE = 8192,
    KILN_VOXEL_MAX_HORIZON = 8192 /* either way */
};

/* Values past those limits are held to them. */
typedef struct kiln_voxel_view {
    kiln_camera camera; /* z is in the terrain's heights, where the ground is 0 to 255 */
    int32_t horizon;    /* its row: less looks down */
    uint32_t distance;  /* in cells; 0 is KILN_VOXEL_DEFAULT_DISTANCE */
    uint32_t scale;     /* rows that a height of 1 takes at distance 1; 0 is 3/8 of the width */
    bool fog;           /* whether the ground fades with distance, into the sky's horizon */
} kiln_voxel_view;

/* Sets every pixel. The canvas needs no depth. */
void kiln_render_terrain(const kiln_canvas *canvas, const kiln_terrain *terrain,
                         const kiln_voxel_view *view, const kiln_sky *sky);

#define KILN_VOXEL_MAX_SIDE 1024u

/* A frame that a console shows as it is. */
typedef struct kiln_voxel_frame {
    uint16_t *texels;       /* in the CPU's byte order; the game writes the cache back afterwards */
    kiln_format format;     /* KILN_N64_RGBA16, in rows; or KILN_GX_RGB565, in blocks of 4x4 */
    uint32_t width, height; /* from 1 to KILN_VOXEL_MAX_SIDE; for GX, multiples of 4 */
} kiln_voxel_frame;

/* The same view at a console's speed: sets all width * height texels. Steps grow with the distance,
 * as the gaps between columns do, so far ground that is thinner than a pixel is wide may be missed.
 * Any other format or size gives KILN_UNSUPPORTED. It takes about 10 KiB of stack. */
kiln_status kiln_render_terrain_frame(const kiln_voxel_frame *frame, const kiln_terrain *terrain,
                                      const kiln_voxel_view *view, const kiln_sky *sky);

#ifdef __cplusplus
}
#endif

#endif
