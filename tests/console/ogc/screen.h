/* What the programs on the libogc port share. They are written as a game is, and are built with
 * libogc or with its stand-in. console.c supplies these, and all of console.h.
 */
#ifndef SCREEN_H
#define SCREEN_H

#include "console.h"
#include "kiln_ogc.h"

enum {
    FRAME_WIDTH = 320,
    FRAME_HEIGHT = 240
};

/* Makes the frame the viewport, and clears it and its depth. */
void screen_clear(uint32_t colour);

/* Waits for GX, and reports the frame's pixels under that word. */
void screen_report(const char *word);

/* Sets GX up for the game's own vertices: a position, a colour, and coordinates in GX_TEXMAP0. */
void screen_start_own_pass(bool is_textured);

/* The game's own rectangle, in the pixels of a viewport of that size. Its texture coordinates run
 * from 0 to `repeats`. */
typedef struct box {
    float x, y, width, height;
} box_t;

void screen_use_pixels(uint32_t width, uint32_t height);
void screen_draw_box(box_t box, uint32_t colour, float repeats);

#endif
