/* The screen and the keys. */
#ifndef WINDOW_H
#define WINDOW_H

#include "controls.h"
#include "kiln_view.h"

/* False if there is no display, or the game was built without SDL2. */
bool window_open(const kiln_canvas *canvas);

controls window_read_controls(void);

/* Waits until a frame is due, and gives the microseconds since the one before. */
uint64_t window_wait(void);

void window_show(const kiln_canvas *canvas, const char *title);
void window_close(void);

#endif
