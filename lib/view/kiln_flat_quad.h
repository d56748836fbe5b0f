/* For ports that draw with polygons: a rectangle or a patch of the 2D list as four corners. */
#ifndef KILN_FLAT_QUAD_H
#define KILN_FLAT_QUAD_H

#include "kiln_flat.h"

/* In pixels and in texels. Corners come in order round the quad, in either direction. */
typedef struct kiln_flat_corner {
    float x, y;
    float u, v;
} kiln_flat_corner;

static inline void kiln_rect_corners(const kiln_rect *rect, kiln_flat_corner corners[4]) {
    const bool swaps = (rect->flips & KILN_FLIP_DIAGONAL) != 0;
    for (uint32_t i = 0; i < 4; i++) {
        const bool is_right = i == 1 || i == 2;
        const bool is_bottom = i >= 2;
        const int32_t across = is_right != ((rect->flips & KILN_FLIP_X) != 0) ? rect->width : 0;
        const int32_t down = is_bottom != ((rect->flips & KILN_FLIP_Y) != 0) ? rect->height : 0;
        corners[i].x = (float)(rect->x + (is_right ? rect->width : 0));
        corners[i].y = (float)(rect->y + (is_bottom ? rect->height : 0));
        corners[i].u = (float)(rect->u + (swaps ? down : across));
        corners[i].v = (float)(rect->v + (swaps ? across : down));
    }
}

/* The middle of a pixel often falls just between two texels, as at half size. Software then takes
 * the one to the right or below, and sampling `nudge` of a pixel that way makes hardware agree. */
static inline void kiln_patch_corners(const kiln_patch *patch, float nudge,
                                      kiln_flat_corner corners[4]) {
    const float across_x = (float)(patch->x[1] - patch->x[0]);
    const float across_y = (float)(patch->y[1] - patch->y[0]);
    const float down_x = (float)(patch->x[3] - patch->x[0]);
    const float down_y = (float)(patch->y[3] - patch->y[0]);
    const float area = across_x * down_y - across_y * down_x;
    const float part = area != 0 ? nudge * KILN_SUBPIXELS / area : 0;
    const float u = (float)patch->u + part * (down_y - down_x) * (float)patch->width;
    const float v = (float)patch->v + part * (across_x - across_y) * (float)patch->height;
    for (uint32_t i = 0; i < 4; i++) {
        corners[i].x = (float)patch->x[i] / KILN_SUBPIXELS;
        corners[i].y = (float)patch->y[i] / KILN_SUBPIXELS;
        corners[i].u = u + (float)(i == 1 || i == 2 ? patch->width : 0);
        corners[i].v = v + (float)(i >= 2 ? patch->height : 0);
    }
}

#endif
