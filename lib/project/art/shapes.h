/* The sizes that a page can have on the N64: it fits TMEM, and one LOAD_BLOCK brings it in. */
#ifndef PROJECT_ART_SHAPES_H
#define PROJECT_ART_SHAPES_H

#include "project/art/gallery.h"

#define MOST_SHAPES 33

/* The first is the usual one, such as 64x64 for CI4. */
typedef struct shapes {
    extent_t sizes[MOST_SHAPES];
    uint32_t count;
} shapes_t;

/* Works each format's out once. Zeroed, it is ready. */
typedef struct shape_cache {
    shapes_t by_code[32];
} shape_cache_t;

/* Those of CI8 suit RGBA16 too, for a page that turns out to have too many colours. */
const shapes_t *shapes_of(shape_cache_t *cache, const texel_format_t *format);

static inline bool shape_holds(extent_t shape, const image_t *image) {
    return image->width <= shape.width && image->height <= shape.height;
}

/* How many rectangles of that size it holds, in rows and columns. */
static inline uint32_t shape_room(extent_t shape, uint32_t width, uint32_t height) {
    return (shape.width / width) * (shape.height / height);
}

/* The shape that holds most of them; 0x0 if none holds one. */
extent_t shapes_best(const shapes_t *shapes, uint32_t width, uint32_t height);

#endif
