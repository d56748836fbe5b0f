#include "kiln_canvas.h"

#include "kiln_internal.h"
#include "kiln_paint.h"
#include "kiln_ray.h"

size_t kiln_canvas_bytes(uint32_t width, uint32_t height) {
    if (width > KILN_CANVAS_MAX_SIDE || height > KILN_CANVAS_MAX_SIDE) {
        return 0;
    }
    return (size_t)width * height * (4 + sizeof(kiln_fixed));
}

kiln_status kiln_canvas_init(kiln_canvas *canvas, uint32_t width, uint32_t height, void *memory,
                             size_t size) {
    memset(canvas, 0, sizeof *canvas);
    const size_t needed = kiln_canvas_bytes(width, height);
    if (needed == 0) {
        return KILN_UNSUPPORTED;
    }
    if (memory == NULL || size < needed) {
        return KILN_NO_ROOM;
    }
    if ((uintptr_t)memory % sizeof(kiln_fixed) != 0) {
        return KILN_MISALIGNED;
    }
    canvas->width = width;
    canvas->height = height;
    canvas->rgba = memory;
    canvas->depth = (kiln_fixed *)memory + (size_t)width * height;
    return KILN_OK;
}

bool kiln_canvas_usable(const kiln_canvas *canvas) {
    return canvas->rgba != NULL && kiln_canvas_bytes(canvas->width, canvas->height) != 0;
}

uint32_t kiln_sky_colour(const kiln_sky *sky, int32_t y, int32_t horizon, int32_t height) {
    const uint32_t low = y < horizon ? sky->horizon : sky->ground;
    const uint32_t lift = (uint32_t)kiln_clamp((horizon - 1 - y) * 2 * 255 / height, 0, 255);
    uint32_t colour = 0;
    for (uint32_t i = 0; i < 3; i++) {
        colour = colour << 8 | kiln_mix(kiln_channel(low, i), kiln_channel(sky->zenith, i), lift);
    }
    return colour << 8 | 0xFF;
}

void kiln_paint_sky(const kiln_canvas *canvas, const kiln_sky *sky, int32_t horizon) {
    const size_t row_bytes = (size_t)canvas->width * 4;
    const int32_t height = (int32_t)canvas->height;
    for (int32_t y = 0; y < height; y++) {
        uint8_t *row = canvas->rgba + (size_t)y * row_bytes;
        const uint32_t colour = kiln_sky_colour(sky, y, horizon, height);
        for (uint32_t i = 0; i < 4; i++) {
            row[i] = (uint8_t)kiln_channel(colour, i);
        }
        for (size_t done = 4; done < row_bytes; done *= 2) {
            memcpy(row + done, row, done < row_bytes - done ? done : row_bytes - done);
        }
    }
}
