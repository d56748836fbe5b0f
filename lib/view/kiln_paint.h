/* What the software renderers share. Games do not include this. */
#ifndef KILN_PAINT_H
#define KILN_PAINT_H

#include "kiln_canvas.h"

#define KILN_WHITE 0xFFFFFFFFu

bool kiln_canvas_usable(const kiln_canvas *canvas);

/* Of row `y` of so many. `horizon` is the first row of the ground, and may be none of them. */
uint32_t kiln_sky_colour(const kiln_sky *sky, int32_t y, int32_t horizon, int32_t height);

/* Covers the whole canvas. */
void kiln_paint_sky(const kiln_canvas *canvas, const kiln_sky *sky, int32_t horizon);

/* 0 is red and 3 is alpha. */
static inline uint32_t kiln_channel(uint32_t colour, uint32_t channel) {
    return colour >> (24 - 8 * channel) & 0xFF;
}

/* From `from` at 0 to `to` at 255. */
static inline uint8_t kiln_mix(uint32_t from, uint32_t to, uint32_t amount) {
    return (uint8_t)((from * (255 - amount) + to * amount + 127) / 255);
}

#endif
