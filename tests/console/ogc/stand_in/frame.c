#include "stand_in.h"

enum {
    COPY_CLEARS = 1 << 11,
    COPY_TO_SCREEN = 1 << 14,
    COPY_UNSCALED = 256
};

void GX_Init(void *fifo, u32 size) {
    static const float identity[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    (void)fifo;
    (void)size;
    start_log();
    start_fifo();
    set_xf(XF_DUAL_TEXTURE, 0);
    set_xf_floats(XF_TEXTURE_MATRIX, identity, 12);
    set_bp(BP_SCISSOR_OFFSET, SCREEN_ORIGIN / 2 << 10 | SCREEN_ORIGIN / 2);
    set_bp(BP_SWAP_RED_GREEN, KEEP_RED_GREEN);
    set_bp(BP_SWAP_BLUE_ALPHA, KEEP_BLUE_ALPHA);
    GX_SetZMode(GX_TRUE, GX_LEQUAL, GX_TRUE);
    GX_SetZCompLoc(GX_TRUE);
    GX_SetColorUpdate(GX_TRUE);
    GX_SetAlphaCompare(GX_ALWAYS, 0, GX_AOP_AND, GX_ALWAYS, 0);
}

void GX_SetViewport(f32 x, f32 y, f32 width, f32 height, f32 nearest, f32 farthest) {
    const float viewport[] = {width / 2,
                              -height / 2,
                              (farthest - nearest) * GX_MAX_Z24,
                              SCREEN_ORIGIN + x + width / 2,
                              SCREEN_ORIGIN + y + height / 2,
                              farthest * GX_MAX_Z24};
    set_xf_floats(XF_VIEWPORT, viewport, 6);
}

void GX_SetScissor(u32 x, u32 y, u32 width, u32 height) {
    set_bp(BP_SCISSOR_START, (SCREEN_ORIGIN + x) << 12 | (SCREEN_ORIGIN + y));
    set_bp(BP_SCISSOR_END,
           (SCREEN_ORIGIN + x + width - 1) << 12 | (SCREEN_ORIGIN + y + height - 1));
}

void GX_SetCopyClear(GXColor colour, u32 depth) {
    set_bp(BP_CLEAR_ALPHA_RED, (u32)colour.a << 8 | colour.r);
    set_bp(BP_CLEAR_GREEN_BLUE, (u32)colour.g << 8 | colour.b);
    set_bp(BP_CLEAR_DEPTH, depth);
}

void GX_SetDispCopySrc(u16 x, u16 y, u16 width, u16 height) {
    set_bp(BP_COPY_CORNER, (u32)y << 10 | x);
    set_bp(BP_COPY_SIZE, (height - 1U) << 10 | (width - 1U));
}

void GX_SetDispCopyDst(u16 width, u16 height) {
    (void)height;
    set_bp(BP_COPY_STRIDE, width * 2U / CACHE_LINE);
    set_bp(BP_COPY_Y_SCALE, COPY_UNSCALED);
}

void GX_CopyDisp(void *screen, u8 clears) {
    set_bp(BP_COPY_ADDRESS, PHYSICAL(screen) >> 5);
    set_bp(BP_COPY, COPY_TO_SCREEN | (clears != 0 ? COPY_CLEARS : 0));
}

void GX_DrawDone(void) {
    wait_until_drawn();
}

void GX_PeekARGB(u16 x, u16 y, GXColor *colour) {
    const u32 pixel = FRAME_BUFFER((u32)x, (u32)y);
    *colour = (GXColor){(u8)(pixel >> 16), (u8)(pixel >> 8), (u8)pixel, (u8)(pixel >> 24)};
}
