/* The screen and the keys. A port to a console replaces window.c. */
#ifndef WINDOW_H
#define WINDOW_H

#include "controls.h"
#include "kiln_view.h"

/* False if there is no display, or the game was built without SDL2. */
bool window_open(const kiln_canvas *canvas);

/* Waits for the next step of the game. */
controls window_read_controls(void);

void window_show(const kiln_canvas *canvas, const char *title);
void window_close(void);

#endif
