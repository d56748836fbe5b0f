/* Textures (.tex). A texture is tiles of one size, each with its mipmap levels and its palette; a
 * plain picture is one tile. Tiles count from 0, as the index from kiln_layer_tile() does.
 *
 *     const void *texels = kiln_texels(&sheet, tile, 0);
 *     const void *palette = kiln_palette(&sheet, tile);
 *
 * Every number that the RDP or GX must be told is here or in `levels` (kiln_format_texture.h).
 */
#ifndef KILN_TEXTURE_H
#define KILN_TEXTURE_H

#include "kiln_core.h"
#include "kiln_format_texture.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kiln_texture {
    const kiln_texture_record *info; /* the rest of what the file says */
    kiln_format format;
    uint32_t width, height; /* of one tile */
    uint32_t tile_count, level_count;
    uint32_t palette_entries; /* in each palette: the size of the TLUT to load; 0 without one */
    const kiln_mip *levels;
    const kiln_tile_record *tiles;
    const uint8_t *texels;   /* of every tile */
    const uint8_t *palettes; /* info->palette_count of them, one after another; or NULL */
} kiln_texture;

/* The buffer must be aligned for its platform's DMA: 8 bytes, or 32 for GX. */
kiln_status kiln_texture_open(kiln_texture *texture, const void *data, size_t size);

/* NULL if there is no such tile or level. */
const void *kiln_texels(const kiln_texture *texture, uint32_t tile, uint32_t level);

/* NULL if there is no such tile, or the format has no palette. */
const void *kiln_palette(const kiln_texture *texture, uint32_t tile);

/* Formats are stored in blocks of texels; outside GX a block is one texel. */
typedef struct kiln_format_shape {
    uint8_t format; /* a kiln_format */
    uint8_t bits;   /* a texel */
    uint8_t block_width_log2, block_height_log2;
} kiln_format_shape;

/* NULL if that is no kiln_format. */
const kiln_format_shape *kiln_shape_of(uint32_t format);

/* libdragon's tex_format_t, or libogc's GX_TF_ code. */
static inline uint32_t kiln_format_code(const kiln_texture *texture) {
    return KILN_FORMAT_CODE(texture->format);
}

/* The format field of the RDP's SET_TILE, for drawing. */
static inline uint32_t kiln_n64_format(const kiln_texture *texture) {
    return kiln_format_code(texture) >> 2;
}

/* Its size field. */
static inline uint32_t kiln_n64_size(const kiln_texture *texture) {
    return kiln_format_code(texture) & 3;
}

/* The size field for loading, with the format RGBA. Narrower texels are loaded as 16-bit ones,
 * since LOAD_BLOCK takes at most 2048 and a 4-bit LOAD_TILE hangs the RDP. */
static inline uint32_t kiln_n64_load_size(const kiln_texture *texture) {
    return texture->format == KILN_N64_RGBA32 ? 3 : 2;
}

/* A row in texels of that size: the width for SET_TEXTURE_IMAGE and LOAD_TILE. */
static inline uint32_t kiln_n64_load_width(const kiln_texture *texture, const kiln_mip *level) {
    return level->row_bytes >> (kiln_n64_load_size(texture) - 1);
}

/* How many rows one load can take. If that is under the height of level 0, the texture is a large
 * sprite: draw one level at a time, in strips. 0 if a row is too long even for that. */
static inline uint32_t kiln_n64_load_rows(const kiln_texture *texture, const kiln_mip *level) {
    const uint32_t fit = (texture->palettes != NULL ? 2048 : 4096) / level->row_bytes;
    const uint32_t rows = fit < 256 ? fit : 256;
    if (level->width > 1024) {
        return 0;
    }
    return rows < level->height ? rows : level->height;
}

/* The TLUT bank of a CI4 tile: where kiln_n64_tlut_of() puts its palette. 0 for other formats. */
static inline uint32_t kiln_n64_bank(const kiln_texture *texture, uint32_t tile) {
    const bool banked = texture->format == KILN_N64_CI4 && tile < texture->tile_count;
    return banked ? texture->tiles[tile].palette % 16 : 0;
}

typedef struct kiln_n64_tlut {
    const void *entries; /* NULL if there is no such tile, or no palette */
    uint32_t count;
} kiln_n64_tlut;

/* What to load at the start of the TLUT for a tile. CI4 palettes come 16 at a time, so load it
 * only when `entries` changes: for a sheet of up to 16 palettes, once. */
static inline kiln_n64_tlut kiln_n64_tlut_of(const kiln_texture *texture, uint32_t tile) {
    kiln_n64_tlut tlut = {kiln_palette(texture, tile), texture->palette_entries};
    if (tlut.entries != NULL && texture->format == KILN_N64_CI4) {
        const uint32_t first = texture->tiles[tile].palette - kiln_n64_bank(texture, tile);
        const uint32_t left = texture->info->palette_count - first;
        tlut.entries = texture->palettes + (size_t)first * texture->info->palette_bytes;
        tlut.count = 16 * (left < 16 ? left : 16);
    }
    return tlut;
}

/* libogc's GX_TL_ code, for an indexed GX texture; 0 for any other. */
static inline uint32_t kiln_gx_tlut_format(const kiln_texture *texture) {
    const bool has_tlut =
        texture->palettes != NULL && KILN_FORMAT_PLATFORM(texture->format) == KILN_PLATFORM_GX;
    return has_tlut ? texture->info->palette_format - KILN_GX_IA8 : 0;
}

/* The size of its TLUT, in the lines of 16 entries that GX loads. */
static inline uint32_t kiln_gx_tlut_lines(const kiln_texture *texture) {
    return texture->palette_entries / 16;
}

#ifdef __cplusplus
}
#endif

#endif
