/* Art, `.art`: how a level or a set of sprites looks, and where that is in textures.
 *
 *     tile number, decal or frame -> picture -> pieces -> page -> one tile of a .tex
 *
 * A picture is what the artist drew. It is stored as pieces, which leave out its empty parts and
 * may be shared, mirrored or not, with other pictures. A page is what one upload holds. A level's
 * art also has strata: its layers as they are drawn, with all that the editor's attributes imply
 * worked out.
 *
 * The file is a kiln_art_record and the tables that it lists. Pages, pieces, pictures and tiles are
 * in the halves, strings in the bytes, and the other tables in the words. Ranges and texts are as
 * in a level. Colours are 0xRRGGBBAA. A subpixel is 1/256 of a pixel, and y points down.
 */
#ifndef KILN_FORMAT_ART_H
#define KILN_FORMAT_ART_H

#include "kiln_format_level.h"

#define KILN_KIND_ART 5
#define KILN_ART_VERSION 1

/* Of pages, of pieces, of pictures and of animations, in one file. */
#define KILN_ART_MAX_ITEMS 0xFFFFu

#define KILN_SUBPIXELS 256

/* No position or distance is further from 0, in subpixels: four million pixels. */
#define KILN_ART_MAX_REACH 0x3FFFFFFF

/* Nor is a cell, or the step from one to the next, larger than this many pixels. */
#define KILN_GRID_MAX_STEP 32767

/* The tables, and the type of an item of each. */
enum {
    KILN_ART_TEXTURES,   /* kiln_text: the name of a .tex in the pack */
    KILN_ART_STRATA,     /* kiln_stratum, back first */
    KILN_ART_DECALS,     /* kiln_decal */
    KILN_ART_ANIMATIONS, /* kiln_animation */
    KILN_ART_FRAMES,     /* kiln_frame */
    KILN_ART_SLICES,     /* kiln_slice */
    KILN_ART_PAGES,      /* kiln_page_record */
    KILN_ART_PIECES,     /* kiln_piece */
    KILN_ART_PICTURES,   /* kiln_picture */
    KILN_ART_TILES,      /* uint16_t: a picture, or KILN_NO_PICTURE for a tile that was dropped */
    KILN_ART_STRINGS,    /* char */
    KILN_ART_TABLE_COUNT
};

#define KILN_NO_PICTURE 0xFFFFu

/* From left and top up to, but not including, right and bottom. */
typedef struct kiln_box {
    int32_t left, top, right, bottom;
} kiln_box;
KILN_ASSERT_SIZE(kiln_box, 16);

/* An art's flags. */
enum {
    KILN_ART_CENTRED = 1 /* parallax follows the middle of the screen, not its top-left corner */
};

typedef struct kiln_art_record {
    kiln_header header;
    kiln_table tables[KILN_ART_TABLE_COUNT];
    uint32_t flags;

    /* In a set of sprites, the id of animation 0, from 1. Ids run on through all the sets of a
     * pack. 0 in a level's art, whose animations are its tiles' and have no ids. */
    uint32_t first_id;

    /* A level's; 0 in a set of sprites. */
    kiln_box bounds;            /* in pixels: what the editor calls the map */
    uint32_t background;        /* the editor's colour behind the level; 0 if it has none */
    int32_t anchor_x, anchor_y; /* a camera at this pixel sees no layer moved by its parallax */
} kiln_art_record;
KILN_ASSERT_SIZE(kiln_art_record, 148);

/* Pages */

/* What a page's pieces hold. With neither flag, every texel of them is opaque. */
enum {
    KILN_PAGE_CUT_OUT = 1,    /* some texels are fully transparent */
    KILN_PAGE_TRANSLUCENT = 2 /* some are partly so */
};

/* Records may share a tile and differ in the rest. They are then next to each other, have the same
 * `rows`, and need no upload between them. That is how one N64 CI4 page uses several palettes, all
 * from one run of 16 that starts at a multiple of 16. Elsewhere `palette` is the tile's own. */
typedef struct kiln_page_record {
    uint16_t texture; /* an index into the textures */
    uint16_t tile;    /* of that texture; level 0 is used */
    uint16_t palette; /* of that texture; 0 if it has none */
    uint16_t rows;    /* how many hold pieces, from the top. On the N64 they fit TMEM */
    uint16_t alpha;   /* up to 255; multiplies the texels', for art that is evenly translucent */
    uint16_t flags;
} kiln_page_record;
KILN_ASSERT_SIZE(kiln_page_record, 12);

/* Pictures */

/* Its texels start at u, v. They are width x height, or with KILN_FLIP_DIAGONAL height x width, and
 * are flipped as a cell's tile is. Pieces have no border, so pages are drawn without filtering. */
typedef struct kiln_piece {
    uint16_t x, y;          /* in its picture, which it lies within */
    uint16_t width, height; /* in its picture; at least 1 */
    uint16_t u, v;
    uint16_t page;
    uint16_t flips; /* KILN_FLIP_X, _Y and _DIAGONAL */
} kiln_piece;
KILN_ASSERT_SIZE(kiln_piece, 16);

/* A picture's flags. */
enum {
    KILN_PICTURE_OPAQUE = 1, /* in every pixel */
    KILN_PICTURE_APART = 2,  /* as a tile, not flipped, it meets no other such tile of its layer */
    KILN_PICTURE_ANIMATED = 4,  /* it stands for the animation `first`, and has no other field */
    KILN_PICTURE_FILLS_CELL = 8 /* as a tile, it is exactly its cell, in a grid of rectangles */
};

/* No pixel of it shows two pieces, so they can be drawn in any order. */
typedef struct kiln_picture {
    uint16_t first, count; /* of its pieces; none if it is wholly transparent */
    uint16_t width, height;
    int16_t x, y; /* of its top-left corner: from its cell's, its pivot, or its decal's origin */
    uint16_t flags;
    uint16_t reserved; /* 0 */
} kiln_picture;
KILN_ASSERT_SIZE(kiln_picture, 16);

/* Animations */

/* A sprite is an animation of all its frames, named by its path: "sprites/hero". Its tags follow
 * it, named "sprites/hero:run", with reverse and ping-pong written out frame by frame. */
typedef struct kiln_animation {
    kiln_text name;    /* "" for a tile's */
    kiln_range frames; /* at least one */
    uint32_t plays;    /* how often it runs before it stays on its last frame; 0 is for ever */
} kiln_animation;
KILN_ASSERT_SIZE(kiln_animation, 16);

typedef struct kiln_frame {
    uint32_t picture; /* not an animated one */
    uint32_t end_ms;  /* from the animation's start, never falling. All are 0 if it stands still */
    kiln_range slices;
} kiln_frame;
KILN_ASSERT_SIZE(kiln_frame, 16);

/* A named box on a frame, such as a hit box. All is in pixels from the frame's pivot. */
typedef struct kiln_slice {
    kiln_text name;
    kiln_box box;
    kiln_box centre;          /* of a nine-patch; otherwise the same as `box` */
    int32_t pivot_x, pivot_y; /* the slice's own; otherwise the box's top-left corner */
} kiln_slice;
KILN_ASSERT_SIZE(kiln_slice, 44);

/* Strata */

/* A grid's flags. Without the first three, cells are drawn row by row, each from the left. */
enum {
    KILN_GRID_LEFTWARDS = 1,
    KILN_GRID_UPWARDS = 2,
    KILN_GRID_DIAGONALS = 4,       /* isometric: by column + row, and then by column */
    KILN_GRID_STAGGER_COLUMNS = 8, /* not rows. A row's unmoved cells are then drawn first */
    KILN_GRID_STAGGER_EVEN = 16,   /* not the odd ones */
    KILN_GRID_HEXAGONAL = 32       /* KILN_FLIP_DIAGONAL is a turn by 60 degrees */
};

/* The upright box round cell c, r has its top-left corner at
 *     x, y + c * across + r * down, plus `stagger` in every other row or column. */
typedef struct kiln_grid {
    int32_t x, y; /* these eight are in subpixels */
    int32_t across_x, across_y;
    int32_t down_x, down_y;
    int32_t stagger_x, stagger_y;
    uint32_t cell_width, cell_height; /* of that box, in pixels */
    uint32_t flags;
} kiln_grid;
KILN_ASSERT_SIZE(kiln_grid, 44);

/* A stratum draws its layer's cells, then its placed tiles, and then its own decals. */
typedef struct kiln_stratum {
    uint32_t layer;  /* of the level; KILN_NO_INDEX for a backdrop, and for entities in no layer */
    uint32_t flags;  /* KILN_LAYER_VISIBLE and so on */
    uint32_t colour; /* multiplies all of it: the tint, and the opacity as alpha */
    int32_t parallax_x, parallax_y; /* 65536 moves with the camera */
    int32_t period_x, period_y;     /* in pixels, where it repeats; otherwise 0 */
    kiln_grid grid;                 /* its x and y are also where placed tiles are measured from */
    kiln_box reach;      /* in pixels from a cell's corner: holds any of its tiles, with any flip */
    uint32_t first_tile; /* tile number n is item n - first_tile of `tiles`, or else was dropped */
    kiln_range tiles;    /* empty if the layer is not one of tiles */
    kiln_range decals;
} kiln_stratum;
KILN_ASSERT_SIZE(kiln_stratum, 108);

/* Takes the point x, y of a picture to origin + x * across + y * down. */
typedef struct kiln_placing {
    int32_t x, y;               /* the origin, in subpixels */
    int32_t across_x, across_y; /* these four count 65536 to the pixel */
    int32_t down_x, down_y;
} kiln_placing;
KILN_ASSERT_SIZE(kiln_placing, 24);

/* A picture that is in no grid: an image layer, a backdrop, or what an entity shows. */
typedef struct kiln_decal {
    uint32_t picture;   /* or KILN_NO_PICTURE, and then: */
    uint32_t animation; /* the id of a sprite or of one of its tags; otherwise 0 */
    uint32_t entity;    /* of the level, or KILN_NO_INDEX */
    uint32_t colour;    /* multiplies it */
    kiln_placing placing;
    kiln_box box; /* in the level's pixels: holds every frame of it */
} kiln_decal;
KILN_ASSERT_SIZE(kiln_decal, 56);

#endif
