/* The least of a game: it shows the first level of the pack in level.h on the television, at twice
 * the size, and one screen further right while the pad's right is held. */
#include <malloc.h>

#include "kiln_ogc.h"
#include "level.h"

#define FIFO_BYTES (256 * 1024)

static GXRModeObj *start_video(void **screen) {
    VIDEO_Init();
    GXRModeObj *mode = VIDEO_GetPreferredMode(NULL);
    *screen = MEM_K0_TO_K1(SYS_AllocateFramebuffer(mode));
    VIDEO_Configure(mode);
    VIDEO_SetNextFramebuffer(*screen);
    VIDEO_SetBlack(false);
    VIDEO_Flush();

    GX_Init(memalign(32, FIFO_BYTES), FIFO_BYTES);
    GX_SetViewport(0, 0, mode->fbWidth, mode->efbHeight, 0, 1);
    GX_SetScissor(0, 0, mode->fbWidth, mode->efbHeight);
    GX_SetDispCopySrc(0, 0, mode->fbWidth, mode->efbHeight);
    const f32 stretch = GX_GetYScaleFactor(mode->efbHeight, mode->xfbHeight);
    GX_SetDispCopyDst(mode->fbWidth, (u16)GX_SetDispCopyYScale(stretch));
    GX_SetCopyClear((GXColor){0x21, 0x42, 0x63, 0xFF}, GX_MAX_Z24);
    return mode;
}

int main(void) {
    static uint64_t memory[8192];
    void *screen = NULL;
    start_video(&screen);
    PAD_Init();
    kiln_catalogue *catalogue = NULL;
    kiln_bundle *level = NULL;
    kiln_flat_list list;
    if (kiln_ogc_open_memory(&catalogue, level_pak, sizeof level_pak) != KILN_OK ||
        kiln_ogc_load(&level, catalogue, 0) != KILN_OK ||
        kiln_flat_init(&list, 320, 240, memory, sizeof memory) != KILN_OK) {
        return 1;
    }
    SYS_Report("loaded\n");
    for (;;) {
        PAD_ScanPads();
        const bool is_right = (PAD_ButtonsHeld(0) & PAD_BUTTON_RIGHT) != 0;
        kiln_flat_begin(&list, level, &(kiln_flat_view){.x = is_right ? 520 : 200, .y = 200});
        kiln_flat_end(&list);
        kiln_ogc_draw_flat(&list);
        GX_CopyDisp(screen, GX_TRUE);
        GX_DrawDone();
        VIDEO_WaitVSync();
    }
}
