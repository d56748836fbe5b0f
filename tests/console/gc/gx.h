/* The GameCube's registers, as far as these tests use them. The graphics processor takes commands
 * from a pipe, and has three sets of registers: CP for vertex formats, XF for transforms, and BP
 * for textures and pixels.
 */
#ifndef GX_H
#define GX_H

#include <stdint.h>

/* NOLINTBEGIN(performance-no-int-to-ptr) */
#define REGISTER_8(address) (*(volatile uint8_t *)(address))
#define REGISTER_16(address) (*(volatile uint16_t *)(address))
#define REGISTER_32(address) (*(volatile uint32_t *)(address))
#define REGISTER_FLOAT(address) (*(volatile float *)(address))
/* NOLINTEND(performance-no-int-to-ptr) */

#define PHYSICAL(pointer) ((uint32_t)(uintptr_t)(pointer) % 0x20000000U)

#define PIPE 0xCC008000
#define FIFO_CONTROL REGISTER_16(0xCC000002)
#define FIFO_BASE 0xCC000020 /* these seven are two halves each, the low one first */
#define FIFO_END 0xCC000024
#define FIFO_HIGH_MARK 0xCC000028
#define FIFO_LOW_MARK 0xCC00002C
#define FIFO_DISTANCE 0xCC000030
#define FIFO_WRITE_POINTER 0xCC000034
#define FIFO_READ_POINTER 0xCC000038
#define PE_INTERRUPT REGISTER_16(0xCC00100A)
#define PI_INTERRUPT REGISTER_32(0xCC003000)
#define PI_FIFO_BASE REGISTER_32(0xCC00300C)
#define PI_FIFO_END REGISTER_32(0xCC003010)
#define PI_FIFO_WRITE_POINTER REGISTER_32(0xCC003014)
#define EXI_SELECT REGISTER_32(0xCC006800)
#define EXI_CONTROL REGISTER_32(0xCC00680C)
#define EXI_DATA REGISTER_32(0xCC006810)
#define FRAME_BUFFER(x, y) REGISTER_32(0xC8000000 | (y) << 12 | (x) << 2)

#define EXI_WRITE_TO_UART 0xA0010000
enum {
    FIFO_READ_AND_LINK = 0x11,
    PE_ENABLE_AND_CLEAR_FINISH = 0x0A,
    PI_FINISHED = 0x400,
    EXI_DEVICE_1_AT_8_MHZ = 0x130,
    EXI_BUSY = 1,
    EXI_WRITE = 4
};

enum {
    COMMAND_NOTHING = 0x00,
    COMMAND_SET_CP = 0x08,
    COMMAND_SET_XF = 0x10,
    COMMAND_SET_BP = 0x61,
    COMMAND_QUADS = 0x80
};

typedef enum cp_register {
    CP_MATRIX_INDEX = 0x30,
    CP_VERTEX_LOW = 0x50,
    CP_VERTEX_HIGH = 0x60,
    CP_FORMAT_A = 0x70,
    CP_FORMAT_B = 0x80,
    CP_FORMAT_C = 0x90
} cp_register_t;

typedef enum xf_register {
    XF_POSITION_MATRIX = 0x0000,
    XF_TEXTURE_MATRIX = 0x00F0,
    XF_VERTEX_INPUTS = 0x1008,
    XF_COLOUR_COUNT = 0x1009,
    XF_COLOUR_SOURCE = 0x100E,
    XF_ALPHA_SOURCE = 0x1010,
    XF_DUAL_TEXTURE = 0x1012,
    XF_MATRIX_INDEX = 0x1018,
    XF_VIEWPORT = 0x101A,
    XF_PROJECTION = 0x1020,
    XF_PROJECTION_KIND = 0x1026,
    XF_TEXGEN_COUNT = 0x103F,
    XF_TEXGEN = 0x1040
} xf_register_t;

typedef enum bp_register {
    BP_GENERAL = 0x00,
    BP_STAGE_INDIRECT = 0x10,
    BP_SCISSOR_START = 0x20,
    BP_SCISSOR_END = 0x21,
    BP_STAGE_INPUTS = 0x28,
    BP_S_SCALE = 0x30,
    BP_T_SCALE = 0x31,
    BP_DEPTH_MODE = 0x40,
    BP_BLEND_MODE = 0x41,
    BP_PIXEL_FORMAT = 0x43,
    BP_DRAW_DONE = 0x45,
    BP_COPY_CORNER = 0x49,
    BP_COPY_SIZE = 0x4A,
    BP_COPY_ADDRESS = 0x4B,
    BP_COPY_STRIDE = 0x4D,
    BP_COPY_Y_SCALE = 0x4E,
    BP_CLEAR_ALPHA_RED = 0x4F,
    BP_CLEAR_GREEN_BLUE = 0x50,
    BP_CLEAR_DEPTH = 0x51,
    BP_COPY = 0x52,
    BP_SCISSOR_OFFSET = 0x59,
    BP_TLUT_SOURCE = 0x64,
    BP_TLUT_LOAD = 0x65,
    BP_INVALIDATE_TEXTURES = 0x66,
    BP_TEXTURE_FILTER = 0x80,
    BP_TEXTURE_LOD = 0x84,
    BP_TEXTURE_SHAPE = 0x88,
    BP_TEXTURE_CACHE_EVEN = 0x8C,
    BP_TEXTURE_CACHE_ODD = 0x90,
    BP_TEXTURE_ADDRESS = 0x94,
    BP_TEXTURE_TLUT = 0x98,
    BP_STAGE_COLOUR = 0xC0,
    BP_STAGE_ALPHA = 0xC1,
    BP_FOG_SCALE = 0xEE,
    BP_FOG_DEPTH = 0xEF,
    BP_FOG_DEPTH_SHIFT = 0xF0,
    BP_FOG_KIND_AND_START = 0xF1,
    BP_FOG_COLOUR = 0xF2,
    BP_ALPHA_TEST = 0xF3,
    BP_SWAP_RED_GREEN = 0xF6,
    BP_SWAP_BLUE_ALPHA = 0xF7
} bp_register_t;

/* Values, in the order of the registers that take them. */
#define FORMAT_B_CACHE_ON 0x80000000
enum {
    MATRICES_0_AND_60 = 60 << 6, /* for positions and for texture coordinates */
    VERTEX_HAS_POSITION = 0x200,
    VERTEX_HAS_COORDINATES = 0x1,
    FORMAT_A_INT16_XY_ST = 0x40E00006,

    INPUTS_ONE_COORDINATE = 0x10,
    PROJECTION_ORTHOGRAPHIC = 1,
    TEXGEN_FROM_COORDINATES = 0x280,

    GENERAL_ONE_TEXGEN_ONE_STAGE = 0x1,
    SCREEN_ORIGIN = 342, /* added to the viewport and the scissor */
    STAGE_TEXTURE_0_ALONE = 0x3C0,
    BLEND_REPLACE = 0x18,
    PIXELS_RGB8 = 0,
    DRAW_DONE_INTERRUPT = 2,
    TLUT_IN_TMEM = 0x200,
    INVALIDATE_FIRST_HALF = 0x1000,
    INVALIDATE_SECOND_HALF = 0x1100,
    FILTER_NEAREST = 0,
    FILTER_NEAREST_LEVEL = 0x20,
    CACHE_EVEN_32_KIB = 0xD8000,
    CACHE_ODD_32_KIB = 0xDC000,
    COLOUR_FROM_TEXEL = 0x08FFF8,
    COLOUR_FROM_TEXEL_ALPHA = 0x08FFF9,
    ALPHA_FROM_TEXEL = 0x08FFC0,
    ALPHA_ALWAYS_PASSES = 0x3F0000,
    KEEP_RED_GREEN = 0x4,
    KEEP_BLUE_ALPHA = 0xE
};

#endif
