#include "image/readers/aseprite/cel.h"

#include <inttypes.h>

#include "base/endian.h"
#include "image/readers/aseprite/blend.h"
#include "image/readers/inflate.h"

typedef struct source {
    const ase_document_t *document;
    const ase_cel_t *cel;
    const ase_tileset_t *tileset; /* NULL for a cel of pixels */
    const ase_palette_t *palette;
    const uint8_t *stored;
} source_t;

static int64_t clamp(int64_t value, int64_t most) {
    return value < 0 ? 0 : value > most ? most : value;
}

picture_box_t ase_cel_box(const ase_document_t *document, const ase_layer_t *layer,
                          const ase_cel_t *cel) {
    const ase_tileset_t *tileset = layer->tileset;
    const int64_t width = (int64_t)cel->width * (tileset != NULL ? tileset->tile_width : 1);
    const int64_t height = (int64_t)cel->height * (tileset != NULL ? tileset->tile_height : 1);
    const int64_t x = clamp(cel->x, document->width), y = clamp(cel->y, document->height);
    return (picture_box_t){(int32_t)x, (int32_t)y,
                           (uint32_t)(clamp(cel->x + width, document->width) - x),
                           (uint32_t)(clamp(cel->y + height, document->height) - y)};
}

/* NULL if the stream is unsound, or not of that size. */
static const uint8_t *unpacked(arena_t *arena, bytes_t stream, size_t size) {
    if (!inflate_could_hold(stream, size)) {
        return NULL;
    }
    uint8_t *bytes = ARENA_NEW(arena, uint8_t, size);
    return inflate_whole(arena, stream, bytes, size) ? bytes : NULL;
}

bool ase_unpack_tileset(const ase_document_t *document, const ase_layer_t *layer) {
    ase_tileset_t *tileset = layer->tileset;
    if (tileset == NULL || tileset->pixels != NULL || tileset->tile_count == 0) {
        return true;
    }
    if (tileset->packed.size == 0) {
        return reading_unsupported(document->reading,
                                   "the tiles of the layer '%.60s' in another file", layer->name);
    }
    tileset->pixels = unpacked(document->reading->scratch, tileset->packed,
                               (size_t)tileset->tile_count * tileset->tile_width *
                                   tileset->tile_height * document->pixel_bytes);
    return tileset->pixels != NULL ||
           reading_damaged(document->reading, "the tiles of the layer '%.60s' do not unpack",
                           layer->name);
}

/* NULL where there is no tile. A number past the tile set is none, as in Aseprite. */
static const uint8_t *pixel_of_tilemap(const source_t *source, uint32_t x, uint32_t y) {
    const ase_tileset_t *tileset = source->tileset;
    const ase_tile_masks_t *masks = &source->cel->masks;
    const uint32_t width = tileset->tile_width, height = tileset->tile_height;
    const size_t cell = (size_t)(y / height) * source->cel->width + x / width;
    const uint32_t tile = load_le32(source->stored + cell * ASE_TILE_BYTES);
    const uint32_t lowest_bit = masks->id & (0 - masks->id);
    const uint32_t id = lowest_bit != 0 ? (tile & masks->id) / lowest_bit : 0;
    const uint32_t across = (tile & masks->flip_x) != 0 ? width - 1 - x % width : x % width;
    const uint32_t down = (tile & masks->flip_y) != 0 ? height - 1 - y % height : y % height;
    const bool transposed = (tile & masks->transpose) != 0;
    const uint32_t column = transposed ? down : across, row = transposed ? across : down;
    if (id >= tileset->tile_count || (id == 0 && tileset->zero_is_empty) || column >= width ||
        row >= height) {
        return NULL;
    }
    return tileset->pixels +
           (((size_t)id * height + row) * width + column) * source->document->pixel_bytes;
}

static const uint8_t *pixel_at(const source_t *source, uint32_t x, uint32_t y) {
    if (source->tileset != NULL) {
        return pixel_of_tilemap(source, x, y);
    }
    return source->stored + ((size_t)y * source->cel->width + x) * source->document->pixel_bytes;
}

static rgba_t colour_of(const source_t *source, const uint8_t *pixel) {
    if (source->document->pixel_bytes == 4) {
        return (rgba_t){pixel[0], pixel[1], pixel[2], pixel[3]};
    }
    if (source->document->pixel_bytes == 2) {
        return (rgba_t){pixel[0], pixel[0], pixel[0], pixel[1]};
    }
    return *pixel != source->document->transparent_index ? source->palette->colours[*pixel]
                                                         : (rgba_t){0};
}

static ase_blend_mode_t mode_of(const ase_document_t *document, const ase_layer_t *layer) {
    const ase_blend_mode_t mode = (ase_blend_mode_t)layer->blend_mode;
    if (document->is_recent || (mode != ASE_HUE && mode != ASE_SATURATION)) {
        return mode;
    }
    return mode == ASE_HUE ? ASE_OLD_HUE : ASE_OLD_SATURATION;
}

static void draw_rows(const source_t *source, const ase_layer_t *layer, picture_box_t box,
                      const ase_canvas_t *canvas) {
    const ase_cel_t *cel = source->cel;
    const uint8_t opacity = (uint8_t)ase_scale(cel->opacity, layer->opacity);
    const uint32_t left = (uint32_t)(box.x - cel->x), top = (uint32_t)(box.y - cel->y);
    rgba_t *row = ARENA_NEW(source->document->reading->scratch, rgba_t, box.width);
    for (uint32_t y = 0; y < box.height && opacity != 0; y++) {
        const size_t start = ((size_t)box.y + y) * canvas->image.width + (size_t)box.x;
        for (uint32_t x = 0; x < box.width; x++) {
            const uint8_t *pixel = pixel_at(source, left + x, top + y);
            row[x] = pixel != NULL ? colour_of(source, pixel) : (rgba_t){0};
            if (canvas->indices != NULL && pixel != NULL && row[x].a != 0) {
                canvas->indices[start + x] = *pixel;
            }
        }
        ase_blend_row(mode_of(source->document, layer), opacity, row, box.width,
                      canvas->image.pixels + start);
    }
}

bool ase_draw_cel(const ase_document_t *document, const ase_layer_t *layer,
                  const ase_canvas_t *canvas) {
    arena_t *scratch = document->reading->scratch;
    const ase_cel_t *cel = layer->cels[canvas->frame];
    const picture_box_t box = ase_cel_box(document, layer, cel);
    if (box.width == 0 || box.height == 0) {
        return true;
    }
    const arena_mark_t mark = arena_mark(scratch);
    const size_t size = (size_t)cel->width * cel->height *
                        (layer->tileset != NULL ? ASE_TILE_BYTES : document->pixel_bytes);
    const source_t source = {document, cel, layer->tileset, document->frames[canvas->frame].palette,
                             cel->is_packed           ? unpacked(scratch, cel->data, size)
                             : cel->data.size >= size ? cel->data.data
                                                      : NULL};
    if (source.stored == NULL) {
        return reading_damaged(document->reading,
                               "the pixels of frame %" PRIu32 " of the layer '%.60s' do not unpack",
                               canvas->frame + 1, layer->name);
    }
    draw_rows(&source, layer, box, canvas);
    arena_release(scratch, mark);
    return true;
}
