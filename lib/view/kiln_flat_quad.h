/* For ports that draw with polygons: the rectangles and patches of the 2D list as quads. */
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

/* A patch is three quads by three. The outer ones hold its edge's texels, as clamping would, since
 * hardware may sample a little past an edge, and would show the picture beside it on the page. */
#define KILN_PATCH_QUADS 9u

/* Where those quads meet along one side: as parts of it, and in texels. */
typedef struct kiln_patch_cuts {
    float part[4], texel[4];
} kiln_patch_cuts;

/* A pixel to the right is `by_x` texels further along that side, and a pixel down is `by_y`. */
static inline kiln_patch_cuts kiln_patch_cuts_of(float first, float size, float by_x, float by_y,
                                                 float nudge) {
    const float overshoot = ((by_x < 0 ? -by_x : by_x) + (by_y < 0 ? -by_y : by_y)) / 8;
    const float margin = overshoot > 0.5F ? overshoot : 0.5F;
    if (2 * margin >= size) {
        const float middle = first + size / 2;
        const kiln_patch_cuts one_texel = {{0, 0.5F, 0.5F, 1}, {middle, middle, middle, middle}};
        return one_texel;
    }
    const float shift = nudge * (by_x + by_y);
    const float low = first + margin;
    const float high = first + size - margin;
    const kiln_patch_cuts cuts = {{0, (margin - shift) / size, 1 - (margin + shift) / size, 1},
                                  {low, low, high, high}};
    return cuts;
}

/* The middle of a pixel often falls just between two texels, as at half size. Software then takes
 * the one to the right or below, and sampling `nudge` of a pixel that way makes hardware agree. */
static inline void kiln_patch_quads(const kiln_patch *patch, float nudge,
                                    kiln_flat_corner quads[KILN_PATCH_QUADS][4]) {
    float x[4];
    float y[4];
    for (uint32_t i = 0; i < 4; i++) {
        x[i] = (float)patch->x[i] / KILN_SUBPIXELS;
        y[i] = (float)patch->y[i] / KILN_SUBPIXELS;
    }
    const float area = (x[1] - x[0]) * (y[3] - y[0]) - (y[1] - y[0]) * (x[3] - x[0]);
    const float wide = area != 0 ? (float)patch->width / area : 0;
    const float high = area != 0 ? (float)patch->height / area : 0;
    const kiln_patch_cuts across = kiln_patch_cuts_of(patch->u, patch->width, wide * (y[3] - y[0]),
                                                      wide * (x[0] - x[3]), nudge);
    const kiln_patch_cuts down = kiln_patch_cuts_of(patch->v, patch->height, high * (y[0] - y[1]),
                                                    high * (x[1] - x[0]), nudge);
    kiln_flat_corner grid[4][4];
    for (uint32_t row = 0; row < 4; row++) {
        const float below = down.part[row];
        for (uint32_t column = 0; column < 4; column++) {
            const float right = across.part[column];
            const float top_x = x[0] + (x[1] - x[0]) * right;
            const float top_y = y[0] + (y[1] - y[0]) * right;
            grid[row][column].x = top_x + (x[3] + (x[2] - x[3]) * right - top_x) * below;
            grid[row][column].y = top_y + (y[3] + (y[2] - y[3]) * right - top_y) * below;
            grid[row][column].u = across.texel[column];
            grid[row][column].v = down.texel[row];
        }
    }
    for (uint32_t i = 0; i < KILN_PATCH_QUADS; i++) {
        quads[i][0] = grid[i / 3][i % 3];
        quads[i][1] = grid[i / 3][i % 3 + 1];
        quads[i][2] = grid[i / 3 + 1][i % 3 + 1];
        quads[i][3] = grid[i / 3 + 1][i % 3];
    }
}

#endif
