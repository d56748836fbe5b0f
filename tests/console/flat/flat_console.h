/* The bare-metal program that draws 2D lists is this folder, and a console's console.c and flat/.
 */
#ifndef FLAT_CONSOLE_H
#define FLAT_CONSOLE_H

#include "flat_shots.h"

/* What the graphics hardware was told to load. */
typedef struct flat_loads {
    uint32_t texels, palettes;
} flat_loads_t;

/* Each console supplies these. */

/* Draws over FLAT_BACKGROUND, and returns when the pixels are on the screen. */
kiln_status console_draw_flat(const kiln_flat_list *list, uint32_t flags, flat_loads_t *loads);
/* 0xRRGGBB, of that frame. */
uint32_t console_flat_pixel(uint32_t x, uint32_t y);

#endif
