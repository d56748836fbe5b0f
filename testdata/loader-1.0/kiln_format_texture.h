/* A texture, `.tex`: one picture, or the equal-sized tiles of a sheet or an animation.
 *
 *     words   kiln_texture_record, then level_count kiln_mip, then tile_count kiln_tile_record
 *     bytes   at palettes_offset, palette_count palettes of palette_bytes each
 *             at texels_offset, tile_count tiles of tile_bytes each
 *
 * A tile is its mipmap levels one after another, largest first; a plain picture is one tile. Each
 * palette, tile and level starts on a multiple of the platform's alignment: 8 bytes for the N64
 * and pc, 32 for GX. Texels and palettes are in the hardware's order, whatever the header's is.
 *
 *     N64   rows from the top, each padded to row_bytes, a multiple of 8 (16 for RGBA32), so that
 *           LOAD_BLOCK can take them. Without mipmaps the tiles form one column.
 *     GX    blocks, left to right and then down; row_bytes is one row of blocks.
 *     pc    rows from the top, each padded to a whole byte.
 *
 * In 4-bit formats the left texel is the high nibble. A palette is a plain list of entries in
 * palette_format: 16 for a 4-bit index, 256 for an 8-bit one, and a multiple of 16 for CI14.
 */
#ifndef KILN_FORMAT_TEXTURE_H
#define KILN_FORMAT_TEXTURE_H

#include "kiln_format.h"

#define KILN_TEXTURE_VERSION 1

enum {
    KILN_PLATFORM_N64 = 1,
    KILN_PLATFORM_GX = 2,
    KILN_PLATFORM_PC = 3
};

/* Every texel format: name, platform, the hardware's code, bits a texel, and the log2 of its
 * block's width and height. docs/texture-formats.md gives the bits of each. */
#define KILN_FORMATS(FORMAT)                                                                       \
    FORMAT(KILN_N64_RGBA16, KILN_PLATFORM_N64, 2, 16, 0, 0)                                        \
    FORMAT(KILN_N64_RGBA32, KILN_PLATFORM_N64, 3, 32, 0, 0)                                        \
    FORMAT(KILN_N64_CI4, KILN_PLATFORM_N64, 8, 4, 0, 0)                                            \
    FORMAT(KILN_N64_CI8, KILN_PLATFORM_N64, 9, 8, 0, 0)                                            \
    FORMAT(KILN_N64_IA4, KILN_PLATFORM_N64, 12, 4, 0, 0)                                           \
    FORMAT(KILN_N64_IA8, KILN_PLATFORM_N64, 13, 8, 0, 0)                                           \
    FORMAT(KILN_N64_IA16, KILN_PLATFORM_N64, 14, 16, 0, 0)                                         \
    FORMAT(KILN_N64_I4, KILN_PLATFORM_N64, 16, 4, 0, 0)                                            \
    FORMAT(KILN_N64_I8, KILN_PLATFORM_N64, 17, 8, 0, 0)                                            \
    FORMAT(KILN_GX_I4, KILN_PLATFORM_GX, 0, 4, 3, 3)                                               \
    FORMAT(KILN_GX_I8, KILN_PLATFORM_GX, 1, 8, 3, 2)                                               \
    FORMAT(KILN_GX_IA4, KILN_PLATFORM_GX, 2, 8, 3, 2)                                              \
    FORMAT(KILN_GX_IA8, KILN_PLATFORM_GX, 3, 16, 2, 2)                                             \
    FORMAT(KILN_GX_RGB565, KILN_PLATFORM_GX, 4, 16, 2, 2)                                          \
    FORMAT(KILN_GX_RGB5A3, KILN_PLATFORM_GX, 5, 16, 2, 2)                                          \
    FORMAT(KILN_GX_RGBA8, KILN_PLATFORM_GX, 6, 32, 2, 2)                                           \
    FORMAT(KILN_GX_CI4, KILN_PLATFORM_GX, 8, 4, 3, 3)                                              \
    FORMAT(KILN_GX_CI8, KILN_PLATFORM_GX, 9, 8, 3, 2)                                              \
    FORMAT(KILN_GX_CI14, KILN_PLATFORM_GX, 10, 16, 2, 2)                                           \
    FORMAT(KILN_GX_CMPR, KILN_PLATFORM_GX, 14, 4, 3, 3)                                            \
    FORMAT(KILN_PC_RGBA32, KILN_PLATFORM_PC, 3, 32, 0, 0)                                          \
    FORMAT(KILN_PC_CI4, KILN_PLATFORM_PC, 8, 4, 0, 0)                                              \
    FORMAT(KILN_PC_CI8, KILN_PLATFORM_PC, 9, 8, 0, 0)

/* A format's number is its platform in the top three bits of a byte, over the hardware's code. */
#define KILN_FORMAT_NUMBER(name, platform, code, bits, block_width, block_height)                  \
    name = (platform) << 5 | (code),
typedef enum kiln_format {
    KILN_FORMATS(KILN_FORMAT_NUMBER) KILN_NO_FORMAT = 0
} kiln_format;
#undef KILN_FORMAT_NUMBER

#define KILN_FORMAT_PLATFORM(format) ((uint32_t)(format) >> 5)
#define KILN_FORMAT_CODE(format) ((uint32_t)(format) % 32u)
/* Codes 8 to 10 are indices on every platform. */
#define KILN_FORMAT_IS_INDEXED(format) (KILN_FORMAT_CODE(format) - 8u < 3u)
#define KILN_FORMAT_ALIGNMENT(format) (KILN_FORMAT_PLATFORM(format) == KILN_PLATFORM_GX ? 32u : 8u)

#define KILN_TEXTURE_MAX_SIDE 0xFFFFu
#define KILN_TEXTURE_MAX_LEVELS 16u

typedef struct kiln_texture_record {
    kiln_header header;
    uint32_t format;      /* a kiln_format */
    uint32_t tile_count;  /* at least 1 */
    uint32_t level_count; /* 1 to KILN_TEXTURE_MAX_LEVELS */
    uint32_t tile_bytes;  /* from one tile to the next */
    uint32_t texels_offset;

    /* These five are 0 unless the format is indexed. */
    uint32_t palette_format; /* a kiln_format: N64 RGBA16; GX IA8, RGB565 or RGB5A3; pc RGBA32 */
    uint32_t palette_count;
    uint32_t palette_bytes;   /* from one palette to the next; unused entries are 0 */
    uint32_t palette_colours; /* how many entries the fullest palette uses */
    uint32_t palettes_offset;

    /* Where the tiles were in the source, for tools that show it again: tile n had its corner at
     * margin + (n % columns, n / columns) * (tile size + spacing). The loader does not use them. */
    uint32_t source_width, source_height;
    uint32_t columns, margin, spacing;
} kiln_texture_record;
KILN_ASSERT_SIZE(kiln_texture_record, 84);

/* One mipmap level, alike in every tile. */
typedef struct kiln_mip {
    uint32_t width, height; /* 1 to KILN_TEXTURE_MAX_SIDE, without padding */
    uint32_t offset;        /* from the start of the tile */
    uint32_t bytes;
    uint32_t row_bytes;

    /* What the RDP must be told; 0 on other platforms. */
    uint32_t n64_line;  /* SET_TILE's row pitch, in 64-bit words of TMEM */
    uint32_t n64_tmem;  /* SET_TILE's address, in 64-bit words, after the levels before it */
    uint32_t n64_dxt;   /* LOAD_BLOCK's dxt */
    uint32_t n64_block; /* texels for one LOAD_BLOCK (16-bit ones; 32-bit for RGBA32), or 0 where
                           that is not safe and LOAD_TILE must be used */
} kiln_mip;
KILN_ASSERT_SIZE(kiln_mip, 36);

typedef struct kiln_tile_record {
    uint32_t palette;  /* less than palette_count, or 0 */
    uint32_t delay_ms; /* how long it shows as a frame of an animation; 0 if it is none */
} kiln_tile_record;
KILN_ASSERT_SIZE(kiln_tile_record, 8);

#endif
