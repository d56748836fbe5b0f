/* Pixels in memory, as every stage passes them on. */
#ifndef IMAGE_IMAGE_H
#define IMAGE_IMAGE_H

#include "base/arena.h"

/* sRGB, with straight alpha. */
typedef struct rgba {
    uint8_t r, g, b, a;
} rgba_t;

/* Rows from the top, with no gap between them. */
typedef struct image {
    uint32_t width, height;
    rgba_t *pixels;
} image_t;

/* How long a search for the best picture may take. */
typedef enum effort {
    EFFORT_DEFAULT,
    EFFORT_FAST,
    EFFORT_BEST
} effort_t;

/* Between levels of 8 and 16 bits. */
static inline uint16_t level_widen(uint8_t level) {
    return (uint16_t)(level * 257);
}

static inline uint8_t level_narrow(uint16_t level) {
    return (uint8_t)((level + 128) / 257);
}

/* Transparent black. */
image_t image_new(arena_t *arena, uint32_t width, uint32_t height);

static inline size_t image_area(const image_t *image) {
    return (size_t)image->width * image->height;
}

static inline rgba_t *image_row(const image_t *image, uint32_t y) {
    return image->pixels + (size_t)y * image->width;
}

#endif
