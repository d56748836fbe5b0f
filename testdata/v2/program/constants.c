/* The numbers that files and ports rely on. Limits may only rise. */
#include "kiln_flat.h"
#include "kiln_view.h"
#include "program.h"

void check_constants(void) {
    static const uint32_t pairs[][2] = {
        {KILN_ART_CENTRED, 1},
        {KILN_PAGE_CUT_OUT, 1},
        {KILN_PAGE_TRANSLUCENT, 2},
        {KILN_PICTURE_OPAQUE, 1},
        {KILN_PICTURE_APART, 2},
        {KILN_PICTURE_ANIMATED, 4},
        {KILN_PICTURE_FILLS_CELL, 8},
        {KILN_GRID_LEFTWARDS, 1},
        {KILN_GRID_UPWARDS, 2},
        {KILN_GRID_DIAGONALS, 4},
        {KILN_GRID_STAGGER_COLUMNS, 8},
        {KILN_GRID_STAGGER_EVEN, 16},
        {KILN_GRID_HEXAGONAL, 32},
        {KILN_NEED_FILE, 0},
        {KILN_NEED_LEVEL, 1},
        {KILN_NEED_LEVEL_ART, 2},
        {KILN_NEED_SPRITES, 3},
        {KILN_NEED_TEXTURE, 4},
        {KILN_RUN_UPLOAD, 1},
        {KILN_RUN_TLUT, 2},
        {KILN_RUN_CUT_OUT, 4},
        {KILN_RUN_BLENDED, 8},
        {KILN_RUN_TINTED, 16},
        {KILN_RUN_FLIPPED, 32},
        {KILN_ART_TEXTURES, 0},
        {KILN_ART_STRATA, 1},
        {KILN_ART_DECALS, 2},
        {KILN_ART_ANIMATIONS, 3},
        {KILN_ART_FRAMES, 4},
        {KILN_ART_SLICES, 5},
        {KILN_ART_PAGES, 6},
        {KILN_ART_PIECES, 7},
        {KILN_ART_PICTURES, 8},
        {KILN_ART_TILES, 9},
        {KILN_ART_STRINGS, 10},
        {KILN_ART_TABLE_COUNT, 11},
        {KILN_SHAPE_NONE, 0},
        {KILN_SHAPE_RECTANGLE, 1},
        {KILN_SHAPE_POINT, 2},
        {KILN_SHAPE_ELLIPSE, 3},
        {KILN_SHAPE_CAPSULE, 4},
        {KILN_SHAPE_POLYGON, 5},
        {KILN_SHAPE_POLYLINE, 6},
        {KILN_SHAPE_TEXT, 7},
        {KILN_NO_PICTURE, 0xFFFF},
        {KILN_SUBPIXELS, 256},
        {KILN_CELL_UNITS, 64},
        {KILN_MISSING, 11},
    };
    static const uint32_t limits[][2] = {
        {KILN_ART_MAX_ITEMS, 0xFFFF}, {KILN_ART_MAX_REACH, 0x3FFFFFFF}, {KILN_GRID_MAX_STEP, 32767},
        {KILN_FLAT_MAX_SIDE, 4096},   {KILN_VOXEL_MAX_SIDE, 1024},
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        CHECK(pairs[i][0] == pairs[i][1]);
    }
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        CHECK(limits[i][0] >= limits[i][1]);
    }
}
