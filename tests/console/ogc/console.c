#include "kiln_gx_frame.h"
#include "report.h"
#include "screen.h"

#define LOG_LINE 240

void console_print(char character) {
    static char line[LOG_LINE + 1];
    static size_t length;
    line[length++] = character;
    if (character == ';' || length == LOG_LINE) {
        line[length] = '\0';
        SYS_Report("%s\n", line);
        length = 0;
    }
}

static void use_viewport(uint32_t width, uint32_t height) {
    GX_SetViewport(0, 0, (f32)width, (f32)height, 0, 1);
    GX_SetScissor(0, 0, width, height);
}

void console_start(void) {
    static _Alignas(32) uint8_t fifo[256 * 1024];
    GX_Init(fifo, sizeof fifo);
}

void console_flush(const void *data, size_t size) {
    DCFlushRange((void *)data, size);
}

uint32_t console_pixel(uint32_t x, uint32_t y) {
    GXColor colour;
    GX_PeekARGB((u16)x, (u16)y, &colour);
    return (uint32_t)colour.r << 16 | (uint32_t)colour.g << 8 | colour.b;
}

void screen_clear(uint32_t colour) {
    static _Alignas(32) uint16_t copy[FRAME_HEIGHT][FRAME_WIDTH];
    use_viewport(FRAME_WIDTH, FRAME_HEIGHT);
    GX_SetCopyClear((GXColor){(u8)(colour >> 24), (u8)(colour >> 16), (u8)(colour >> 8), 255},
                    GX_MAX_Z24);
    GX_SetDispCopySrc(0, 0, FRAME_WIDTH, FRAME_HEIGHT);
    GX_SetDispCopyDst(FRAME_WIDTH, FRAME_HEIGHT);
    GX_CopyDisp(copy, GX_TRUE);
}

void screen_report(const char *word) {
    GX_DrawDone();
    report(word);
    report_bytes();
    for (uint32_t i = 0; i < FRAME_WIDTH * FRAME_HEIGHT; i++) {
        const uint32_t colour = console_pixel(i % FRAME_WIDTH, i / FRAME_WIDTH);
        report_byte(colour >> 16);
        report_byte(colour >> 8);
        report_byte(colour);
    }
}

/* The game's own drawing */

void screen_start_own_pass(bool is_textured) {
    GX_ClearVtxDesc();
    GX_SetVtxDesc(GX_VA_POS, GX_DIRECT);
    GX_SetVtxDesc(GX_VA_CLR0, GX_DIRECT);
    GX_SetVtxDesc(GX_VA_TEX0, GX_DIRECT);
    GX_SetVtxAttrFmt(GX_VTXFMT0, GX_VA_POS, GX_POS_XYZ, GX_F32, 0);
    GX_SetVtxAttrFmt(GX_VTXFMT0, GX_VA_CLR0, GX_CLR_RGBA, GX_RGBA8, 0);
    GX_SetVtxAttrFmt(GX_VTXFMT0, GX_VA_TEX0, GX_TEX_ST, GX_F32, 0);
    GX_SetNumChans(1);
    GX_SetChanCtrl(GX_COLOR0A0, GX_DISABLE, GX_SRC_REG, GX_SRC_VTX, GX_LIGHTNULL, GX_DF_NONE,
                   GX_AF_NONE);
    GX_SetNumTexGens(1);
    GX_SetTexCoordGen(GX_TEXCOORD0, GX_TG_MTX2x4, GX_TG_TEX0, GX_IDENTITY);
    GX_SetNumTevStages(1);
    GX_SetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD0, is_textured ? GX_TEXMAP0 : GX_TEXMAP_NULL,
                   GX_COLOR0A0);
    GX_SetTevOp(GX_TEVSTAGE0, is_textured ? GX_MODULATE : GX_PASSCLR);
}

void screen_use_pixels(uint32_t width, uint32_t height) {
    Mtx identity = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
    Mtx44 projection = {
        {2 / (f32)width, 0, 0, -1}, {0, -2 / (f32)height, 0, 1}, {0, 0, -1, -0.5F}, {0, 0, 0, 1}};
    GX_LoadProjectionMtx(projection, GX_ORTHOGRAPHIC);
    GX_LoadPosMtxImm(identity, GX_PNMTX0);
}

void screen_draw_box(box_t box, uint32_t colour, float repeats) {
    static const float corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    GX_Begin(GX_QUADS, GX_VTXFMT0, 4);
    for (uint32_t i = 0; i < 4; i++) {
        GX_Position3f32(box.x + corners[i][0] * box.width, box.y + corners[i][1] * box.height, 0);
        GX_Color1u32(colour);
        GX_TexCoord2f32(corners[i][0] * repeats, corners[i][1] * repeats);
    }
    GX_End();
}

/* Textures */

static void start_boxes(void) {
    use_viewport(SCREEN_WIDTH, SCREEN_HEIGHT);
    screen_use_pixels(SCREEN_WIDTH, SCREEN_HEIGHT);
    screen_start_own_pass(true);
    GX_SetZMode(GX_FALSE, GX_ALWAYS, GX_FALSE);
}

static void draw_alpha(float width, float height) {
    GX_SetTevColorIn(GX_TEVSTAGE0, GX_CC_ZERO, GX_CC_ZERO, GX_CC_ZERO, GX_CC_TEXA);
    screen_draw_box((box_t){width, 0, width, height}, UINT32_MAX, 1);
    GX_DrawDone();
}

/* The whole texture is drawn at the size of the level, and GX chooses that level. */
void console_draw(const kiln_texture *texture, uint32_t tile, uint32_t level) {
    const float width = (float)texture->levels[level].width;
    const float height = (float)texture->levels[level].height;
    report("address");
    report_number((uintptr_t)kiln_texels(texture, tile, 0) |
                  (uintptr_t)kiln_palette(texture, tile));
    kiln_ogc_write_back(texture);
    start_boxes();
    if (kiln_ogc_upload(GX_TEXMAP0, texture, tile, NULL) == KILN_OK) {
        screen_draw_box((box_t){0, 0, width, height}, UINT32_MAX, 1);
        draw_alpha(width, height);
    }
}

bool console_draw_frame(const void *rgba, uint32_t width, uint32_t height, size_t pitch) {
    static _Alignas(32) uint8_t frame[64 * 1024];
    if (kiln_gx_frame_size(width, height) > sizeof frame) {
        return false;
    }
    kiln_gx_frame(frame, rgba, width, height, pitch);
    use_viewport(width, height);
    const kiln_status status = kiln_ogc_draw_frame(frame, KILN_GX_RGBA8, width, height);
    start_boxes();
    draw_alpha((float)width, (float)height);
    return status == KILN_OK;
}
