/* The RDP's commands, as far as Kiln uses them. Games do not include this.
 *
 * A command is 64 bits, with its number in the top byte. Rectangles and triangles are several.
 */
#ifndef KILN_RDP_COMMANDS_H
#define KILN_RDP_COMMANDS_H

#include "kiln_rdp.h"

typedef enum kiln_rdp_number {
    KILN_RDP_TEXTURE_TRIANGLE = 0x0A,
    KILN_RDP_TEXTURE_RECTANGLE = 0x24,
    KILN_RDP_TEXTURE_RECTANGLE_FLIP = 0x25, /* s runs down the screen, and t across it */
    KILN_RDP_SYNC_LOAD = 0x26,
    KILN_RDP_SYNC_PIPE = 0x27,
    KILN_RDP_SYNC_TILE = 0x28,
    KILN_RDP_SYNC_FULL = 0x29,
    KILN_RDP_SET_CONVERT = 0x2C,
    KILN_RDP_SET_SCISSOR = 0x2D,
    KILN_RDP_SET_OTHER_MODES = 0x2F,
    KILN_RDP_LOAD_TLUT = 0x30,
    KILN_RDP_SET_TILE_SIZE = 0x32,
    KILN_RDP_LOAD_BLOCK = 0x33,
    KILN_RDP_LOAD_TILE = 0x34,
    KILN_RDP_SET_TILE = 0x35,
    KILN_RDP_SET_BLEND_COLOUR = 0x39,
    KILN_RDP_SET_PRIMITIVE_COLOUR = 0x3A,
    KILN_RDP_SET_COMBINE = 0x3C,
    KILN_RDP_SET_TEXTURE_IMAGE = 0x3D,
    KILN_RDP_SET_COLOUR_IMAGE = 0x3F
} kiln_rdp_number;

enum {
    KILN_RDP_SIZE_4 = 0,
    KILN_RDP_SIZE_16 = 2,
    KILN_RDP_SIZE_32 = 3,
    KILN_RDP_TMEM_TLUT = 256, /* in 64-bit words */
    KILN_RDP_LOADING_TILE = 7,
    KILN_RDP_ONE_TEXEL = 1 << 10 /* a pixel, in a rectangle's steps */
};

/* SET_OTHER_MODES. With no other bit set, it takes one cycle and the nearest texel. */
enum {
    KILN_RDP_MODE_COPY = 0x200000,
    KILN_RDP_MODE_TLUT = 0x8000,
    KILN_RDP_MODE_RGB_TEXELS = 0x0C00, /* and not YUV */
    KILN_RDP_MODE_NO_DITHER = 0x00F0,

    /* In the low word */
    KILN_RDP_MODE_BLEND = 0x00504040, /* reads the colour image, and mixes by alpha */
    KILN_RDP_MODE_FULL_COVERAGE = 0x0200,
    KILN_RDP_MODE_ALPHA_COMPARE = 0x0001
};

static inline uint64_t kiln_rdp_words(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

static inline uint64_t kiln_rdp_command(kiln_rdp_number number, uint32_t high, uint32_t low) {
    return kiln_rdp_words((uint32_t)number << 24 | high, low);
}

/* Two coordinates, in quarters. */
static inline uint32_t kiln_rdp_corner(uint32_t x, uint32_t y) {
    return x << 14 | y << 2;
}

static inline uint32_t kiln_rdp_address(const void *pointer) {
    return (uint32_t)(uintptr_t)pointer % 0x20000000U;
}

static inline void kiln_rdp_need(kiln_rdp_buffer *buffer, ptrdiff_t commands) {
    if (buffer->end - buffer->next < commands) {
        buffer->drain(buffer);
    }
}

/* Draws with descriptor 0, whose size it sets, on a screen of that many pixels. */
void kiln_rdp_encode_patch(kiln_rdp_buffer *buffer, const kiln_patch *patch, uint32_t width,
                           uint32_t height);

#endif
