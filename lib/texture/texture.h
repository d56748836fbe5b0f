/* An encoded texture: what the encoders make, and all that a container or a preview needs.
 *
 *     pictures -> sheet.h -> make.h, encode.h -> texture_t -> containers/, preview.h
 *
 * Texels and palettes are laid out as in a .tex (formats/kiln_format_texture.h), and other
 * containers copy what they want from there. convert.h runs all the stages in turn.
 */
#ifndef TEXTURE_TEXTURE_H
#define TEXTURE_TEXTURE_H

#include "image/resize/planes.h"
#include "kiln_decode.h"
#include "texture/format.h"

/* Where the tiles were in the source, as in kiln_texture_record. */
typedef struct arrangement {
    uint32_t width, height;
    uint32_t columns, margin, spacing;
} arrangement_t;

typedef struct texture {
    const char *path; /* of its source, for messages */
    const texel_format_t *format;
    arrangement_t source;

    uint32_t level_count;
    kiln_mip levels[KILN_TEXTURE_MAX_LEVELS];

    uint32_t tile_count, tile_bytes;
    const kiln_tile_record *tiles;
    const uint8_t *texels;

    /* NULL and 0 unless the format is indexed. */
    const texel_format_t *palette_format;
    uint32_t palette_count, palette_bytes;
    uint32_t palette_colours; /* how many entries the fullest palette uses */
    const uint8_t *palettes;

    sampler_t sampler; /* the filter that it was made for, where that is known */

    /* 0 and NULL unless it is IHQ or SHQ: see two_planes.h. */
    planes_kind_t planes;
    const struct texture *second;
    uint32_t blend;
} texture_t;

static inline size_t round_up(size_t size, size_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}

static inline bool is_power_of_two(uint32_t number) {
    return (number & (number - 1)) == 0;
}

/* What the GX's tools choose. */
static inline wrap_t texture_usual_wrap(uint32_t width, uint32_t height) {
    return is_power_of_two(width) && is_power_of_two(height) ? WRAP_REPEAT : WRAP_CLAMP;
}

/* A side of a mipmap level, from that of level 0. */
static inline uint32_t level_side(uint32_t side, uint32_t level) {
    return side >> level != 0 ? side >> level : 1;
}

/* Fills in `levels` and `tile_bytes` from the format, `level_count` and the size of a tile. */
void texture_lay_out(texture_t *texture, uint32_t width, uint32_t height);

/* A view of an opened file. */
texture_t texture_from_loader(const char *path, const kiln_texture *opened);

/* One level of one tile, with its palette. */
kiln_surface texture_surface(const texture_t *texture, uint32_t tile, uint32_t level);

/* Its pixels, through the loader. */
image_t surface_decode(arena_t *arena, const kiln_surface *surface);

/* Adds that level's texels, with rows padded to a whole byte only. */
void texture_add_texels(buffer_t *out, const texture_t *texture, uint32_t tile, uint32_t level);

#endif
