/* The GameCube's and Wii's `.tpl`: a list of unrelated images. Every field is big-endian.
 *
 *     header, and a table with an entry for each image
 *     image headers, then palette headers; libogc rewrites them in place, so none is shared
 *     texels, then palettes, each on a multiple of 32 bytes; these may be shared
 *
 * An image's mipmap levels follow each other, largest first. The constants are offsets of fields,
 * unless they say otherwise; offsets in the file count from its start.
 */
#ifndef GX_TPL_H
#define GX_TPL_H

#define TPL_MAGIC 0x0020AF30u

enum {
    TPL_COUNT = 4, /* u32, after the magic number */
    TPL_TABLE = 8, /* u32: always 12, since libogc assumes so */
    TPL_HEADER_BYTES = 12,
    TPL_ALIGNMENT = 32,

    TPL_ENTRY_IMAGE = 0,   /* u32: where its header is */
    TPL_ENTRY_PALETTE = 4, /* u32: the same, or 0 */
    TPL_ENTRY_BYTES = 8
};

enum {
    TPL_IMAGE_HEIGHT = 0,    /* u16 */
    TPL_IMAGE_WIDTH = 2,     /* u16 */
    TPL_IMAGE_FORMAT = 4,    /* u32: GX_TF_... */
    TPL_IMAGE_TEXELS = 8,    /* u32: where they are */
    TPL_IMAGE_WRAP_S = 12,   /* u32: clamp, repeat or mirror, from 0 */
    TPL_IMAGE_WRAP_T = 16,   /* u32 */
    TPL_IMAGE_MINIFY = 20,   /* u32: GX_NEAR to GX_LIN_MIP_LIN */
    TPL_IMAGE_MAGNIFY = 24,  /* u32 */
    TPL_IMAGE_LOD_BIAS = 28, /* f32; then a byte of edge LOD, which must be 0 for libogc */
    TPL_IMAGE_MIN_LOD = 33,  /* u8 */
    TPL_IMAGE_MAX_LOD = 34,  /* u8 */
    TPL_IMAGE_BYTES = 36
};

enum {
    TPL_PALETTE_COUNT = 0,   /* u16 */
    TPL_PALETTE_FORMAT = 4,  /* u32: IA8, RGB565 or RGB5A3, from 0 */
    TPL_PALETTE_ENTRIES = 8, /* u32: where they are */
    TPL_PALETTE_BYTES = 12
};

#endif
