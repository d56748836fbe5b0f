/* The game on the GameCube and the Wii. GX draws the level. The CPU draws the flight at half the
 * screen's size, and GX doubles it.
 */
#include <ogc/lwp_watchdog.h>
#include <stdio.h>
#include <stdlib.h>

#include "assets.h"
#include "fail.h"
#include "game.h"
#include "kiln_ogc.h"
#include "pad.h"

#define FLIGHT_WIDTH 320
#define FLIGHT_HEIGHT 240

static game state;
static GXRModeObj *mode;
static void *screens[2];

static void show(void *screen) {
    VIDEO_SetNextFramebuffer(screen);
    VIDEO_SetBlack(false);
    VIDEO_Flush();
    VIDEO_WaitVSync();
}

void fail(const char *what, const char *why) {
    CON_Init(screens[0], 20, 20, mode->fbWidth, mode->xfbHeight, mode->fbWidth * VI_DISPLAY_PIX_SZ);
    puts(what);
    puts(why);
    for (uint32_t refresh = 0; refresh < 600; refresh++) {
        show(screens[0]);
    }
    exit(EXIT_FAILURE);
}

static void start_video(void) {
    static uint8_t fifo[256 * 1024] ATTRIBUTE_ALIGN(32);
    VIDEO_Init();
    mode = VIDEO_GetPreferredMode(NULL);
    VIDEO_Configure(mode);
    screens[0] = MEM_K0_TO_K1(SYS_AllocateFramebuffer(mode));
    screens[1] = MEM_K0_TO_K1(SYS_AllocateFramebuffer(mode));

    GX_Init(fifo, sizeof fifo);
    GX_SetViewport(0, 0, mode->fbWidth, mode->efbHeight, 0, 1);
    GX_SetScissor(0, 0, mode->fbWidth, mode->efbHeight);
    GX_SetDispCopySrc(0, 0, mode->fbWidth, mode->efbHeight);
    const float stretch = GX_GetYScaleFactor(mode->efbHeight, mode->xfbHeight);
    GX_SetDispCopyDst(mode->fbWidth, GX_SetDispCopyYScale(stretch));
    GX_SetCopyFilter(mode->aa, mode->sample_pattern, GX_TRUE, mode->vfilter);
    GX_SetCopyClear((GXColor){0, 0, 0, 0xFF}, GX_MAX_Z24);
    GX_CopyDisp(screens[0], GX_TRUE); /* to clear the depth for the first frame */
}

static void draw(void) {
    static uint16_t texels[FLIGHT_WIDTH * FLIGHT_HEIGHT] ATTRIBUTE_ALIGN(32);
    if (state.flying) {
        const kiln_voxel_frame frame = {texels, KILN_GX_RGB565, FLIGHT_WIDTH, FLIGHT_HEIGHT};
        kiln_render_terrain_frame(&frame, &state.content.terrain, &state.flight, &flight_sky);
        kiln_ogc_draw_frame(frame.texels, frame.format, frame.width, frame.height);
    } else {
        require(kiln_ogc_draw_stage(world_look(&state.world), 4, 3), "the level's tiles");
    }
}

int main(void) {
    start_video();
    pad_start();

    kiln_catalogue *catalogue = NULL;
    require(kiln_ogc_open_memory(&catalogue, assets_pak, sizeof assets_pak), "the pack");
    game_start(&state, catalogue, FLIGHT_HEIGHT);
    kiln_ogc_write_back(&state.content.tile_texture);
    kiln_ogc_write_back(&state.content.sprite_texture);

    uint64_t last = gettime();
    for (uint32_t frame = 0;; frame++) {
        const controls pressed = pad_read();
        if (pressed.quit) {
            return EXIT_SUCCESS;
        }
        const uint64_t now = gettime();
        game_advance(&state, &pressed, ticks_to_microsecs(now - last));
        last = now;
        draw();
        GX_CopyDisp(screens[frame % 2], GX_TRUE);
        GX_DrawDone();
        show(screens[frame % 2]);
    }
}
