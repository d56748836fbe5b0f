#include "project/art/shapes.h"

#include "texture/texture.h"
#include "texture/tmem.h"

enum {
    MOST_SIDE = 256 /* that a tile descriptor addresses */
};

static bool loads_as_block(const texel_format_t *format, extent_t size) {
    texture_t texture = {.format = format, .level_count = 1};
    texture_lay_out(&texture, size.width, size.height);
    return texture.levels[0].n64_block != 0;
}

static void add_width(shapes_t *shapes, const texel_format_t *format, uint32_t width) {
    const uint32_t rows = tmem_limit(format->id) / tmem_row_bytes(format->id, width);
    const extent_t size = {width, rows < MOST_SIDE ? rows : MOST_SIDE};
    if (loads_as_block(format, size) &&
        (format->id != KILN_N64_CI8 || loads_as_block(format_of(KILN_N64_RGBA16), size))) {
        shapes->sizes[shapes->count++] = size;
    }
}

const shapes_t *shapes_of(shape_cache_t *cache, const texel_format_t *format) {
    shapes_t *shapes = &cache->by_code[KILN_FORMAT_CODE(format->id)];
    if (shapes->count != 0) {
        return shapes;
    }
    const uint32_t usual = format->id == KILN_N64_RGBA32 ? 32 : 64;
    const uint32_t step = format_bits(format) == 4 ? 16 : 8;
    add_width(shapes, format, usual);
    for (uint32_t width = step; width <= MOST_SIDE; width += step) {
        if (width != usual) {
            add_width(shapes, format, width);
        }
    }
    return shapes;
}

extent_t shapes_best(const shapes_t *shapes, uint32_t width, uint32_t height) {
    extent_t best = {0, 0};
    for (uint32_t i = 0; i < shapes->count; i++) {
        if (shape_room(shapes->sizes[i], width, height) > shape_room(best, width, height)) {
            best = shapes->sizes[i];
        }
    }
    return best;
}
