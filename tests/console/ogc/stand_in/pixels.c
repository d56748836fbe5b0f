#include "stand_in.h"

enum {
    STAGE_HAS_TEXTURE = 1 << 6,
    STAGE_CLAMPS = 1 << 19,
    COLOUR_MODULATED = 0x08F8AF,
    COLOUR_FROM_VERTEX = 0x08FFFA,
    ALPHA_MODULATED = 0x08F2F0,
    ALPHA_FROM_VERTEX = 0x08FFD0,
    DEPTH_IS_EARLY = 1 << 6
};

static u32 blending, writing;

void GX_SetTevDirect(u8 stage) {
    ONLY(stage == GX_TEVSTAGE0);
    set_bp(BP_STAGE_INDIRECT, 0);
}

void GX_SetTevSwapMode(u8 stage, u8 of_colour, u8 of_texel) {
    ONLY(stage == GX_TEVSTAGE0 && of_colour == GX_TEV_SWAP0 && of_texel == GX_TEV_SWAP0);
}

void GX_SetTevOrder(u8 stage, u8 coordinate, u32 map, u8 channel) {
    ONLY(stage == GX_TEVSTAGE0 && coordinate == GX_TEXCOORD0 && channel == GX_COLOR0A0);
    ONLY(map == GX_TEXMAP0 || map == GX_TEXMAP_NULL);
    set_bp(BP_STAGE_INPUTS, map == GX_TEXMAP0 ? STAGE_HAS_TEXTURE : 0);
}

void GX_SetTevOp(u8 stage, u8 mode) {
    ONLY(stage == GX_TEVSTAGE0 && (mode == GX_MODULATE || mode == GX_PASSCLR));
    set_bp(BP_STAGE_COLOUR, mode == GX_MODULATE ? COLOUR_MODULATED : COLOUR_FROM_VERTEX);
    set_bp(BP_STAGE_ALPHA, mode == GX_MODULATE ? ALPHA_MODULATED : ALPHA_FROM_VERTEX);
}

void GX_SetTevColorIn(u8 stage, u8 a, u8 b, u8 c, u8 d) {
    ONLY(stage == GX_TEVSTAGE0);
    set_bp(BP_STAGE_COLOUR, STAGE_CLAMPS | (u32)a << 12 | (u32)b << 8 | (u32)c << 4 | d);
}

/* GX keeps the top 20 bits of a float. */
static u32 short_float(float value) {
    const union {
        float real;
        u32 bits;
    } same = {value};
    return same.bits >> 12;
}

/* The amount of fog is scale / (pole - depth) - start. The pole is from 1 to 2 here, so GX takes
 * half of it as a fraction, and a quarter of the depth and of the scale. */
void GX_SetFog(u8 kind, f32 start, f32 end, f32 nearest, f32 farthest, GXColor colour) {
    if (kind == GX_FOG_NONE) {
        set_bp(BP_FOG_KIND_AND_START, 0);
        return;
    }
    const float pole = farthest / (farthest - nearest);
    ONLY(kind == GX_FOG_PERSP_LIN && end > start && pole > 1 && pole < 2);
    set_bp(BP_FOG_SCALE, short_float(pole * nearest / (end - start) / 4));
    set_bp(BP_FOG_DEPTH, (u32)(pole / 2 * (1 << 23)));
    set_bp(BP_FOG_DEPTH_SHIFT, 2);
    set_bp(BP_FOG_KIND_AND_START, (u32)kind << 21 | short_float(start / (end - start)));
    set_bp(BP_FOG_COLOUR, (u32)colour.r << 16 | (u32)colour.g << 8 | colour.b);
}

void GX_SetAlphaCompare(u8 first, u8 first_value, u8 join, u8 second, u8 second_value) {
    set_bp(BP_ALPHA_TEST, (u32)join << 22 | (u32)second << 19 | (u32)first << 16 |
                              (u32)second_value << 8 | first_value);
}

void GX_SetZCompLoc(u8 is_early) {
    set_bp(BP_PIXEL_FORMAT, PIXELS_RGB8 | (is_early != 0 ? DEPTH_IS_EARLY : 0));
}

void GX_SetZMode(u8 tests, u8 comparison, u8 writes) {
    set_bp(BP_DEPTH_MODE, (u32)writes << 4 | (u32)comparison << 1 | tests);
}

void GX_SetBlendMode(u8 mode, u8 source, u8 destination, u8 logic) {
    ONLY(mode <= GX_BM_BLEND && logic == GX_LO_CLEAR);
    blending = (u32)source << 8 | (u32)destination << 5 | mode;
    set_bp(BP_BLEND_MODE, blending | writing);
}

void GX_SetColorUpdate(u8 writes) {
    writing = writes != 0 ? BLEND_REPLACE : 0;
    set_bp(BP_BLEND_MODE, blending | writing);
}
