/* Textures (.tex). A texture is tiles of one size, each with its mipmap levels and its palette; a
 * plain picture is one tile. Tiles count from 0 here, so a level's cell n is tile n - 1.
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

/* The format field of the RDP's SET_TILE and SET_TEXTURE_IMAGE. */
static inline uint32_t kiln_n64_format(const kiln_texture *texture) {
    return kiln_format_code(texture) >> 2;
}

/* Their size field. */
static inline uint32_t kiln_n64_size(const kiln_texture *texture) {
    return kiln_format_code(texture) & 3;
}

/* The TLUT bank of a CI4 tile. Up to 16 palettes can be loaded at once, from `palettes`; with
 * more, load kiln_palette() into this bank before drawing the tile. 0 for other formats. */
static inline uint32_t kiln_n64_bank(const kiln_texture *texture, uint32_t tile) {
    const bool banked = texture->format == KILN_N64_CI4 && tile < texture->tile_count;
    return banked ? texture->tiles[tile].palette % 16 : 0;
}

/* libogc's GX_TL_ code, for an indexed GX texture. */
static inline uint32_t kiln_gx_tlut_format(const kiln_texture *texture) {
    return texture->info->palette_format - KILN_GX_IA8;
}

#ifdef __cplusplus
}
#endif

#endif
