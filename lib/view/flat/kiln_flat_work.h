/* Shared by the 2D list's own files. Games do not include it.
 *
 * A frame is passes: one for each stratum, and one for the sprites after each. Strata are walked
 * from the front, so that what they hide is known in time, and kiln_flat_end() joins the passes.
 *
 * A pass starts loose. While its rectangles cannot meet, each goes straight to its page's run. With
 * the first that might, the pass is stacked: a coarse map of the screen then holds the last run in
 * each place, and a rectangle joins the earliest suitable run that is not before any beneath it.
 */
#ifndef KILN_FLAT_WORK_H
#define KILN_FLAT_WORK_H

#include "kiln_flat.h"
#include "kiln_grid.h"

#define KILN_FLAT_WHITE 0xFFFFFFFFu
#define KILN_FLAT_PLAIN_FLIPS ((uint32_t)(KILN_FLIP_X | KILN_FLIP_Y | KILN_FLIP_DIAGONAL))

/* The most places along each side of the coarse map. */
#define KILN_FLAT_MAP_SIDE 42u

typedef struct kiln_flat_pass kiln_flat_pass;

/* A run, while it is being made. */
typedef struct kiln_flat_node {
    kiln_run run;
    struct kiln_flat_node *next;
    void *last; /* of its rectangles or patches */
    const kiln_flat_pass *pass;
    uint32_t order; /* in its pass. Runs that share an upload differ in the low byte alone */
    int16_t left, top, right, bottom; /* round all that it draws */
} kiln_flat_node;

struct kiln_flat_pass {
    kiln_flat_pass *next; /* by rising depth */
    kiln_flat_node *first, *last;
    uint32_t depth;
    bool is_loose;
    bool is_of_sprites; /* which may come back to it after another */
};

/* Which cells of a grid over the screen are behind opaque tiles: a bit each, low bit first. */
typedef struct kiln_flat_cover {
    uint32_t *bits; /* NULL if none is */
    int32_t x, y;   /* of the first cell, at or before the screen's corner */
    int32_t cell_width, cell_height;
    int32_t columns, rows, words; /* `words` is for one row */
} kiln_flat_cover;

typedef struct kiln_flat_work {
    uint8_t *low, *high; /* what is free. Rectangles take from below, and all else from above */
    uint8_t *start, *end;
    int32_t width, height;
    kiln_status status; /* of the present call */

    const kiln_bundle *bundle;
    kiln_flat_view view;
    const kiln_picture **animated; /* what each of the level's animations now shows */
    kiln_flat_cover cover;

    kiln_flat_pass *passes, *pass; /* all, and the one being added to */
    kiln_flat_node **buckets;      /* a loose pass's runs: by page, unflipped and then flipped */

    kiln_flat_node **map;
    uint32_t map_shift, map_columns, map_rows; /* a place is 1 << map_shift pixels square */
    uint32_t map_x, map_y;                     /* added to a pixel, to line places up with tiles */
    bool is_map_clean;
} kiln_flat_work;

/* What a picture is drawn with. */
typedef struct kiln_flat_brush {
    kiln_flat_work *work;
    const kiln_art *art;
    uint32_t colour;
} kiln_flat_brush;

static inline void kiln_flat_fail(kiln_flat_work *work, kiln_status status) {
    work->status = work->status == KILN_OK ? status : work->status;
}

/* Rounds down. `divisor` is above 0. */
static inline int32_t kiln_flat_divide(int32_t value, int32_t divisor) {
    return value >= 0 ? value / divisor : ~(~value / divisor);
}

/* kiln_flat_runs.c */

/* Zeroed memory for this frame; NULL if the list is full. */
void *kiln_flat_take(kiln_flat_work *work, size_t count, size_t size);

uint32_t kiln_flat_multiply(uint32_t colour, uint32_t other);

/* Makes the pass of that depth the present one. */
bool kiln_flat_enter(kiln_flat_work *work, uint32_t depth, bool is_of_sprites);

/* Lists a loose pass's runs. If `stacks`, it is stacked from then on. */
void kiln_flat_gather(kiln_flat_work *work, bool stacks);

/* Adds a rectangle that is on the screen, or a patch with the part of the screen that it is in. */
void kiln_flat_put_rect(const kiln_flat_brush *brush, uint32_t page, const kiln_rect *rect);
void kiln_flat_put_patch(const kiln_flat_brush *brush, uint32_t page, const kiln_patch *patch,
                         kiln_box box);

/* kiln_flat_pictures.c */

/* With the top-left corner of its flipped box at x, y, which are within 2^30 of 0. */
void kiln_flat_draw(const kiln_flat_brush *brush, const kiln_picture *picture, int32_t x, int32_t y,
                    uint32_t flips);

/* With the placing's origin moved by `shift`. */
void kiln_flat_place(const kiln_flat_brush *brush, const kiln_picture *picture,
                     const kiln_placing *placing, kiln_spot shift);

/* The pixels of the screen that a patch may cover. */
kiln_box kiln_patch_box(const kiln_flat_work *work, const kiln_patch *patch);

/* kiln_flat_cover.c */

/* Turns the cover to a grid that has a cell's corner at x, y. Returns false if the list is full. */
bool kiln_flat_align_cover(kiln_flat_work *work, int32_t x, int32_t y, int32_t cell_width,
                           int32_t cell_height);

/* kiln_flat_cells.c */

/* A stratum in this frame. */
typedef struct kiln_flat_sheet {
    kiln_flat_brush brush;
    const kiln_stratum *stratum;
    const kiln_layer *layer; /* or NULL */
    const uint16_t *cells;
    const uint8_t *flips;
    int32_t x, y; /* added to the level's pixels, to give the screen's */
} kiln_flat_sheet;

/* What a tile number shows now, or NULL. */
static inline const kiln_picture *kiln_flat_picture_of(const kiln_flat_sheet *sheet,
                                                       uint32_t tile) {
    const kiln_art *art = sheet->brush.art;
    const uint32_t index = tile - sheet->stratum->first_tile;
    const uint32_t id = index < sheet->stratum->tiles.count
                            ? art->tiles[sheet->stratum->tiles.first + index]
                            : KILN_NO_PICTURE;
    if (id == KILN_NO_PICTURE) {
        kiln_flat_fail(sheet->brush.work, KILN_MISSING);
        return NULL;
    }
    const kiln_picture *picture = &art->pictures[id];
    return (picture->flags & KILN_PICTURE_ANIMATED) != 0
               ? sheet->brush.work->animated[picture->first]
               : picture;
}

void kiln_flat_draw_cells(const kiln_flat_sheet *sheet);
void kiln_flat_draw_placed(const kiln_flat_sheet *sheet);

/* kiln_flat_upright.c */

void kiln_flat_draw_upright(const kiln_flat_sheet *sheet);

#endif
