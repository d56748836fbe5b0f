/* The 2D frames that a console is asked to draw, with or without an SDK. flat_frames.py writes them
 * to shots.bin, and compares what comes back with `kiln show`.
 */
#ifndef FLAT_SHOTS_H
#define FLAT_SHOTS_H

#include "kiln_flat.h"

enum {
    FLAT_WIDTH = 320,
    FLAT_HEIGHT = 240,
    FLAT_MOST_RECTANGLES = 8192
};

/* What a frame is drawn over. 16 bits hold it exactly. */
#define FLAT_BACKGROUND 0x214263FFu

/* A shot's flags. */
enum {
    FLAT_DEEP = 1,          /* into 32-bit pixels, on a console that has a choice */
    FLAT_LITTLE_MEMORY = 2, /* the port gets the least that it takes */
    FLAT_AMID_GAME = 4,     /* between the game's own drawing, and within its scissor */
    FLAT_BY_RECIPE = 8,     /* for the benchmark: an upload and a call for each rectangle */

    /* Controls */
    FLAT_WRONG_PAGE = 16,
    FLAT_WRONG_PALETTE = 32
};

typedef struct flat_shot {
    char level[48];
    int32_t x, y;
    uint32_t time_ms;
    uint32_t flags;
} flat_shot_t;

/* For a control, gives each page the texels or the palette of another. */
void flat_shot_tamper(const flat_shot_t *shot, const kiln_bundle *bundle);

/* The list is valid until the next call. Its status says whether it is whole. */
const kiln_flat_list *flat_shot_list(const flat_shot_t *shot, const kiln_bundle *bundle);

#endif
