/* A frame as a PNG file. It is not compressed, so that the game needs no library for it. */
#ifndef SCREENSHOT_H
#define SCREENSHOT_H

#include "kiln_view.h"

bool screenshot_write(const kiln_canvas *canvas, const char *path);

#endif
