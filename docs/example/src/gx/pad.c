#include "pad.h"

#include <gccore.h>
#ifdef HW_RVL
#include <wiiuse/wpad.h>
#endif

void pad_start(void) {
    PAD_Init();
#ifdef HW_RVL
    WPAD_Init();
#endif
}

/* Those of a Wii Remote count as the GameCube's. */
static uint32_t buttons_held(void) {
    PAD_ScanPads();
    uint32_t held = PAD_ButtonsHeld(0);
#ifdef HW_RVL
    static const uint32_t pairs[][2] = {
        {WPAD_BUTTON_UP, PAD_BUTTON_UP},     {WPAD_BUTTON_DOWN, PAD_BUTTON_DOWN},
        {WPAD_BUTTON_LEFT, PAD_BUTTON_LEFT}, {WPAD_BUTTON_RIGHT, PAD_BUTTON_RIGHT},
        {WPAD_BUTTON_MINUS, PAD_TRIGGER_L},  {WPAD_BUTTON_PLUS, PAD_TRIGGER_R},
        {WPAD_BUTTON_A, PAD_BUTTON_A},       {WPAD_BUTTON_HOME, PAD_BUTTON_START},
    };
    WPAD_ScanPads();
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        held |= (WPAD_ButtonsHeld(0) & pairs[i][0]) != 0 ? pairs[i][1] : 0;
    }
#endif
    return held;
}

controls pad_read(void) {
    static uint32_t held;
    const uint32_t before = held;
    held = buttons_held();
    return (controls){
        .forward = controls_axis(held & PAD_BUTTON_DOWN, held & PAD_BUTTON_UP, PAD_StickY(0)),
        .right = controls_axis(held & PAD_TRIGGER_L, held & PAD_TRIGGER_R, PAD_SubStickX(0)),
        .turn = controls_axis(held & PAD_BUTTON_LEFT, held & PAD_BUTTON_RIGHT, PAD_StickX(0)),
        .change_mode = held & ~before & PAD_BUTTON_A,
        .quit = held & PAD_BUTTON_START,
    };
}
