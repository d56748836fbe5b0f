/* libdragon's `.sprite`. Every field is big-endian, and each part starts on a multiple of 8 bytes:
 *
 *     header, 8 bytes
 *     level 0, in rows padded to a whole byte
 *     extension, 128 bytes
 *     further levels, the detail texture, the palette
 *
 * SHQ has its grey plane as level 0, its colour plane in the first slot, and a flag. IHQ has no
 * flag: level 0 is its colour plane, scaled up by its axes, and the detail texture is its grey
 * plane.
 *
 * libdragon accepts one version of the extension: 4 in its trunk and preview of 2024, and 6 in
 * later previews. The constants are offsets of fields, unless they say otherwise.
 */
#ifndef LIBDRAGON_SPRITE_H
#define LIBDRAGON_SPRITE_H

enum {
    SPRITE_WIDTH = 0,        /* u16 */
    SPRITE_HEIGHT = 2,       /* u16 */
    SPRITE_LEGACY_DEPTH = 4, /* u8: bytes a texel, in old files whose next byte is 0 */
    SPRITE_FORMAT = 5,       /* u8: the hardware's code, with the flags below */
    SPRITE_ACROSS = 6,       /* u8: how many tiles */
    SPRITE_DOWN = 7,         /* u8 */
    SPRITE_HEADER_BYTES = 8,
    SPRITE_ALIGNMENT = 8,

    SPRITE_FORMAT_MASK = 0x1F,
    SPRITE_TEXELS_ELSEWHERE =
        0x40, /* the extension comes first; Kiln neither writes nor reads it */
    SPRITE_HAS_EXTENSION = 0x80
};

enum {
    SPRITE_EXT_SIZE = 0,             /* u16: 124 in version 4, 128 in version 6 */
    SPRITE_EXT_VERSION = 2,          /* u16 */
    SPRITE_EXT_PALETTE = 4,          /* u32: where in the file its RGBA16 entries are, or 0 */
    SPRITE_EXT_LEVELS = 8,           /* seven slots; the last holds the detail texture, if any */
    SPRITE_EXT_FLAGS = 64,           /* u16: how many slots are in use, with the flags below */
    SPRITE_EXT_PALETTE_COLOURS = 66, /* u8, version 6: the entries to load, where 0 is 256 */
    SPRITE_EXT_AXES = 68,            /* S, then T */
    SPRITE_EXT_DETAIL_AXES = 92,
    SPRITE_EXT_DETAIL_BLEND = 116,   /* f32 */
    SPRITE_EXT_DETAIL_IS_MAIN = 120, /* u8: level 0 serves as the detail texture */
    SPRITE_EXT_BYTES_4 = 124,
    SPRITE_EXT_BYTES = 128,

    SPRITE_HAS_AXES = 0x08,
    SPRITE_HAS_DETAIL = 0x10,
    SPRITE_FITS_TMEM = 0x20,
    SPRITE_IS_SHQ = 0x40
};

/* A slot is all zeros if it is unused. */
enum {
    SPRITE_SLOT_WIDTH = 0,  /* u16 */
    SPRITE_SLOT_HEIGHT = 2, /* u16 */
    SPRITE_SLOT_TEXELS = 4, /* u32: the format's code in the top byte, over a place in the file */
    SPRITE_SLOT_BYTES = 8,
    SPRITE_SLOTS = 7,
    SPRITE_MOST_OFFSET = 0xFFFFFF
};

enum {
    SPRITE_AXIS_TRANSLATE = 0, /* f32 */
    SPRITE_AXIS_REPEATS = 4,   /* f32 */
    SPRITE_AXIS_SCALE = 8,     /* s16: its log2 */
    SPRITE_AXIS_MIRROR = 10,   /* u8 */
    SPRITE_AXIS_BYTES = 12,
    SPRITE_ENDLESS_REPEATS = 2048,
    SPRITE_BLEND_STEPS = 31 /* the RDP gets (1 - blend) times this, rounded down */
};

#endif
