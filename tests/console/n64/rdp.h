/* The registers and commands of the N64's rasteriser, as far as these tests use them. A command is
 * two words, with its number in the top byte of the first.
 */
#ifndef RDP_H
#define RDP_H

#include <stdint.h>

/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
#define REGISTER(address) (*(volatile uint32_t *)(address))
#define DP_START REGISTER(0xA4100000)
#define DP_END REGISTER(0xA4100004)
#define DP_STATUS REGISTER(0xA410000C)
#define MI_MODE REGISTER(0xA4300000)
#define MI_INTERRUPT REGISTER(0xA4300008)

#define PHYSICAL(pointer) ((uint32_t)(uintptr_t)(pointer) % 0x20000000U)
#define UNCACHED(pointer) (0xA0000000U + PHYSICAL(pointer))

enum {
    DP_CLEAR_XBUS = 0x01,
    DP_CLEAR_FREEZE = 0x04,
    DP_CLEAR_FLUSH = 0x10,
    MI_INTERRUPT_DP = 0x20,
    MI_CLEAR_DP = 0x800
};

typedef enum rdp_command {
    TEXTURE_RECTANGLE = 0x24,
    SYNC_LOAD = 0x26,
    SYNC_PIPE = 0x27,
    SYNC_TILE = 0x28,
    SYNC_FULL = 0x29,
    SET_CONVERT = 0x2C,
    SET_SCISSOR = 0x2D,
    SET_OTHER_MODES = 0x2F,
    LOAD_TLUT = 0x30,
    SET_TILE_SIZE = 0x32,
    LOAD_BLOCK = 0x33,
    LOAD_TILE = 0x34,
    SET_TILE = 0x35,
    SET_PRIMITIVE_COLOUR = 0x3A,
    SET_COMBINE = 0x3C,
    SET_TEXTURE_IMAGE = 0x3D,
    SET_COLOUR_IMAGE = 0x3F
} rdp_command_t;

enum {
    FORMAT_RGBA = 0,
    SIZE_4 = 0,
    SIZE_16 = 2,
    SIZE_32 = 3,
    TMEM_TLUT = 256, /* in 64-bit words */
    LOADING_TILE = 7,
    ONE_TEXEL_A_PIXEL = 1 << 10
};

/* SET_OTHER_MODES. With no other bit set, it takes one cycle and the nearest texel. */
enum {
    MODE_TLUT = 0x8000,
    MODE_RGB_TEXELS = 0x0C00, /* and not YUV */
    MODE_NO_DITHER = 0x00F0,
    BLEND_REPLACE = 0x0F0A4000
};

/* The combiner's colour is (A - B) * C + D. */
enum {
    A_PRIMITIVE = 3,
    A_ZERO = 15,
    B_K4 = 7,
    B_ZERO = 15,
    C_TEXEL_ALPHA = 8,
    C_ZERO = 31,
    D_TEXEL = 1,
    D_ZERO = 7,
    K4_MINUS_ONE = 0x1FF << 9, /* for SET_CONVERT */

    /* The same fields for alpha, set to 0 * 0 + 1 in both cycles. */
    OPAQUE_HIGH = 0x7E00,
    OPAQUE_LOW = 0xFC7C3E
};

#endif
