/* Feeds GX. Every number about a texture comes from the loader. */
#include "console.h"

#include "kiln_gx_frame.h"
#include "machine.h"
#include "report.h"

enum {
    LOG_LINE = 500,
    FARTHEST = 0xFFFFFF
};

static _Alignas(32) uint8_t frame[64 * 1024];

/* The log */

/* Dolphin logs a line when it ends, so each record ends one. The host joins them again. */
void console_print(char character) {
    static uint32_t column;
    exi_write((uint32_t)(uint8_t)character << 24, 1);
    if (character == ';' || ++column == LOG_LINE) {
        exi_write((uint32_t)'\r' << 24, 1);
        column = 0;
    }
}

/* Starting */

/* A vertex is a pixel's x and y, and s and t from 0 to 1. */
static void start_vertices(void) {
    static const float identity[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    const float x = SCREEN_WIDTH / 2.0F;
    const float y = SCREEN_HEIGHT / 2.0F;
    const float viewport[] = {x, -y, FARTHEST, SCREEN_ORIGIN + x, SCREEN_ORIGIN + y, FARTHEST};
    const float projection[] = {1 / x, -1, -1 / y, 1, -1, -0.5F};

    set_cp(CP_MATRIX_INDEX, MATRICES_0_AND_60);
    set_cp(CP_VERTEX_LOW, VERTEX_HAS_POSITION);
    set_cp(CP_VERTEX_HIGH, VERTEX_HAS_COORDINATES);
    set_cp(CP_FORMAT_A, FORMAT_A_INT16_XY_ST);
    set_cp(CP_FORMAT_B, FORMAT_B_CACHE_ON);
    set_cp(CP_FORMAT_C, 0);

    set_xf(XF_VERTEX_INPUTS, INPUTS_ONE_COORDINATE);
    set_xf(XF_COLOUR_COUNT, 0);
    set_xf(XF_DUAL_TEXTURE, 0);
    set_xf(XF_MATRIX_INDEX, MATRICES_0_AND_60);
    set_xf(XF_TEXGEN_COUNT, 1);
    set_xf(XF_TEXGEN, TEXGEN_FROM_COORDINATES);
    set_xf_floats(XF_POSITION_MATRIX, identity, 12);
    set_xf_floats(XF_TEXTURE_MATRIX, identity, 12);
    set_xf_floats(XF_VIEWPORT, viewport, 6);
    set_xf_floats(XF_PROJECTION, projection, 6);
    set_xf(XF_PROJECTION_KIND, PROJECTION_ORTHOGRAPHIC);
}

/* A texel reaches the screen unchanged. */
static void start_pixels(void) {
    set_bp(BP_GENERAL, GENERAL_ONE_TEXGEN_ONE_STAGE);
    set_bp(BP_SCISSOR_START, SCREEN_ORIGIN << 12 | SCREEN_ORIGIN);
    set_bp(BP_SCISSOR_END,
           (SCREEN_ORIGIN + SCREEN_WIDTH - 1) << 12 | (SCREEN_ORIGIN + SCREEN_HEIGHT - 1));
    set_bp(BP_SCISSOR_OFFSET, SCREEN_ORIGIN / 2 << 10 | SCREEN_ORIGIN / 2);
    set_bp(BP_STAGE_INPUTS, STAGE_TEXTURE_0_ALONE);
    set_bp(BP_STAGE_ALPHA, ALPHA_FROM_TEXEL);
    set_bp(BP_SWAP_RED_GREEN, KEEP_RED_GREEN);
    set_bp(BP_SWAP_BLUE_ALPHA, KEEP_BLUE_ALPHA);
    set_bp(BP_ALPHA_TEST, ALPHA_ALWAYS_PASSES);
    set_bp(BP_DEPTH_MODE, 0);
    set_bp(BP_BLEND_MODE, BLEND_REPLACE);
    set_bp(BP_PIXEL_FORMAT, PIXELS_RGB8);
}

void console_start(void) {
    start_log();
    start_fifo();
    start_vertices();
    start_pixels();
}

void console_flush(const void *data, size_t size) {
    flush_cache(data, size);
}

uint32_t console_pixel(uint32_t x, uint32_t y) {
    return FRAME_BUFFER(x, y) & 0xFFFFFF;
}

/* Loading */

/* GX takes addresses in units of 32 bytes. */
static void set_address(bp_register_t number, const void *data) {
    report("address");
    report_number(PHYSICAL(data));
    set_bp(number, PHYSICAL(data) >> 5);
}

static void load_tlut(const kiln_texture *texture, uint32_t tile) {
    set_address(BP_TLUT_SOURCE, kiln_palette(texture, tile));
    set_bp(BP_TLUT_LOAD, kiln_gx_tlut_lines(texture) << 10 | TLUT_IN_TMEM);
    set_bp(BP_TEXTURE_TLUT, kiln_gx_tlut_format(texture) << 10 | TLUT_IN_TMEM);
}

/* GX is told only of level 0. It finds the others by itself. */
static void load_texture(const void *texels, uint32_t code, uint32_t width, uint32_t height,
                         uint32_t level_count) {
    set_bp(BP_INVALIDATE_TEXTURES, INVALIDATE_FIRST_HALF);
    set_bp(BP_INVALIDATE_TEXTURES, INVALIDATE_SECOND_HALF);
    set_bp(BP_TEXTURE_FILTER, level_count > 1 ? FILTER_NEAREST_LEVEL : FILTER_NEAREST);
    set_bp(BP_TEXTURE_LOD, 16 * (level_count - 1) << 8); /* the last level, in sixteenths */
    set_bp(BP_TEXTURE_SHAPE, code << 20 | (height - 1) << 10 | (width - 1));
    set_bp(BP_TEXTURE_CACHE_EVEN, CACHE_EVEN_32_KIB);
    set_bp(BP_TEXTURE_CACHE_ODD, CACHE_ODD_32_KIB);
    set_address(BP_TEXTURE_ADDRESS, texels);
    set_bp(BP_S_SCALE, width - 1);
    set_bp(BP_T_SCALE, height - 1);
}

/* Drawing */

static void draw_quad(uint32_t left, uint32_t width, uint32_t height) {
    static const struct { uint16_t s, t; } corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    REGISTER_8(PIPE) = COMMAND_QUADS;
    REGISTER_16(PIPE) = 4;
    for (uint32_t i = 0; i < 4; i++) {
        REGISTER_16(PIPE) = (uint16_t)(corners[i].s * width + left);
        REGISTER_16(PIPE) = (uint16_t)(corners[i].t * height);
        REGISTER_16(PIPE) = corners[i].s;
        REGISTER_16(PIPE) = corners[i].t;
    }
}

static void draw_colour_and_alpha(uint32_t width, uint32_t height) {
    set_bp(BP_STAGE_COLOUR, COLOUR_FROM_TEXEL);
    draw_quad(0, width, height);
    set_bp(BP_STAGE_COLOUR, COLOUR_FROM_TEXEL_ALPHA);
    draw_quad(width, width, height);
    wait_until_drawn();
}

/* The whole texture is drawn at the size of the level, and GX chooses that level. */
void console_draw(const kiln_texture *texture, uint32_t tile, uint32_t level) {
    if (texture->palettes != NULL) {
        load_tlut(texture, tile);
    }
    load_texture(kiln_texels(texture, tile, 0), kiln_format_code(texture), texture->width,
                 texture->height, texture->level_count);
    draw_colour_and_alpha(texture->levels[level].width, texture->levels[level].height);
}

bool console_draw_frame(const void *rgba, uint32_t width, uint32_t height, size_t pitch) {
    const size_t size = kiln_gx_frame_size(width, height);
    if (size > sizeof frame) {
        return false;
    }
    kiln_gx_frame(frame, rgba, width, height, pitch);
    console_flush(frame, size);
    load_texture(frame, KILN_FORMAT_CODE(KILN_GX_RGBA8), width, height, 1);
    draw_colour_and_alpha(width, height);
    return true;
}
