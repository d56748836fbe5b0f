/* The main loop of the GameCube and the Wii, on libogc. The picture is doubled to fill the screen.
 */
#include <malloc.h>
#include <ogc/lwp_watchdog.h>
#include <stdlib.h>
#include <string.h>
#ifdef HW_RVL
#include <wiiuse/wpad.h>
#endif

#include "game.h"
#include "kiln_ogc.h"
#include "platform.h"

#define FIFO_BYTES (256 * 1024)

static kiln_catalogue *catalogue;
static kiln_bundle *level;

static void require(kiln_status status) {
    if (status != KILN_OK) {
        SYS_Report("%s\n", kiln_status_text(status));
        exit(EXIT_FAILURE);
    }
}

const kiln_bundle *platform_load_level(uint32_t id) {
    kiln_ogc_free(level);
    require(kiln_ogc_load(&level, catalogue, id));
    const uint32_t back = background_of(level);
    GX_SetCopyClear((GXColor){back >> 24, back >> 16 & 255, back >> 8 & 255, 255}, GX_MAX_Z24);
    return level;
}

static uint32_t held_among(uint32_t buttons, uint32_t left, uint32_t right, uint32_t up,
                           uint32_t down, uint32_t jump) {
    return (buttons & left ? HELD_LEFT : 0) | (buttons & right ? HELD_RIGHT : 0) |
           (buttons & up ? HELD_UP : 0) | (buttons & down ? HELD_DOWN : 0) |
           (buttons & jump ? HELD_JUMP : 0);
}

static uint32_t buttons_held(void) {
    PAD_ScanPads();
    uint32_t held = held_by_stick(PAD_StickX(0), PAD_StickY(0));
    held |= held_among(PAD_ButtonsHeld(0), PAD_BUTTON_LEFT, PAD_BUTTON_RIGHT, PAD_BUTTON_UP,
                       PAD_BUTTON_DOWN, PAD_BUTTON_A);
#ifdef HW_RVL /* a Wii Remote, held sideways */
    WPAD_ScanPads();
    held |= held_among(WPAD_ButtonsHeld(0), WPAD_BUTTON_UP, WPAD_BUTTON_DOWN, WPAD_BUTTON_RIGHT,
                       WPAD_BUTTON_LEFT, WPAD_BUTTON_2);
    if (WPAD_ButtonsHeld(0) & WPAD_BUTTON_HOME) {
        exit(EXIT_SUCCESS);
    }
#endif
    return held;
}

static void start_video(void *screens[2]) {
    VIDEO_Init();
    GXRModeObj *mode = VIDEO_GetPreferredMode(NULL);
    for (uint32_t i = 0; i < 2; i++) {
        screens[i] = MEM_K0_TO_K1(SYS_AllocateFramebuffer(mode));
        VIDEO_ClearFrameBuffer(mode, screens[i], COLOR_BLACK);
    }
    VIDEO_Configure(mode);
    VIDEO_SetNextFramebuffer(screens[1]);
    VIDEO_SetBlack(false);
    VIDEO_Flush();

    GX_Init(memset(memalign(32, FIFO_BYTES), 0, FIFO_BYTES), FIFO_BYTES);
    GX_SetViewport(0, 0, mode->fbWidth, mode->efbHeight, 0, 1);
    GX_SetScissor(0, 0, mode->fbWidth, mode->efbHeight);
    GX_SetDispCopySrc(0, 0, mode->fbWidth, mode->efbHeight);
    const f32 stretch = GX_GetYScaleFactor(mode->efbHeight, mode->xfbHeight);
    GX_SetDispCopyDst(mode->fbWidth, (u16)GX_SetDispCopyYScale(stretch));
}

int main(void) {
    void *screens[2];
    start_video(screens);
    PAD_Init();
#ifdef HW_RVL
    WPAD_Init();
#endif

    static kiln_flat_list list;
    const size_t size = kiln_flat_bytes(MOST_RECTANGLES);
    require(kiln_flat_init(&list, SCREEN_WIDTH, SCREEN_HEIGHT, malloc(size), size));
    require(kiln_ogc_open_memory(&catalogue, game_pak, sizeof game_pak));
    game_start();

    uint64_t before = ticks_to_millisecs(gettime());
    for (uint32_t next = 0;; next ^= 1) {
        const uint64_t now = ticks_to_millisecs(gettime());
        game_step(buttons_held(), (uint32_t)(now - before));
        before = now;
        game_draw(&list);

        kiln_ogc_draw_flat(&list);
        GX_CopyDisp(screens[next], GX_TRUE);
        GX_DrawDone();
        VIDEO_SetNextFramebuffer(screens[next]);
        VIDEO_Flush();
        VIDEO_WaitVSync();
    }
}
