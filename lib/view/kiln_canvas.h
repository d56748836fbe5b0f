/* Where the software renderers draw. Pixels are four bytes each (red, green, blue, alpha), in rows
 * from the top, as kiln_decode gives them and as SDL_PIXELFORMAT_RGBA32 takes them.
 */
#ifndef KILN_CANVAS_H
#define KILN_CANVAS_H

#include "kiln_camera.h"

#ifdef __cplusplus
extern "C" {
#endif

#define KILN_CANVAS_MAX_SIDE 4096u

/* The depth of a pixel that shows sky. */
#define KILN_FAR INT32_MAX

typedef struct kiln_canvas {
    uint32_t width, height;
    uint8_t *rgba;     /* width * height * 4 bytes */
    kiln_fixed *depth; /* width * height distances, along the line of sight; terrain sets none */
} kiln_canvas;

/* The memory for both arrays; 0 unless each side is from 1 to KILN_CANVAS_MAX_SIDE. */
size_t kiln_canvas_bytes(uint32_t width, uint32_t height);

/* Lays a canvas out in the caller's memory, which must be aligned to 4 bytes. */
kiln_status kiln_canvas_init(kiln_canvas *canvas, uint32_t width, uint32_t height, void *memory,
                             size_t size);

/* What shows where there is nothing else. */
typedef struct kiln_sky {
    uint32_t zenith;  /* half the canvas's height above the horizon, and higher */
    uint32_t horizon; /* blends into the zenith */
    uint32_t ground;  /* below the horizon */
} kiln_sky;

#ifdef __cplusplus
}
#endif

#endif
