/* A scene's commands set BP registers. Then its texture is drawn once over the whole picture. */
#include "../filters/replay.h"

#include "console.h"
#include "gx.h"

static void send(uint32_t word) {
    REGISTER_8(PIPE) = COMMAND_SET_BP;
    REGISTER_32(PIPE) = word;
}

/* Dolphin samples a hair before a pixel's centre, and truncates. A 64th of a pixel undoes that. */
static void nudge(uint32_t row, uint32_t pixels) {
    REGISTER_8(PIPE) = COMMAND_SET_XF;
    REGISTER_32(PIPE) = XF_TEXTURE_MATRIX + 4 * row + 3;
    REGISTER_FLOAT(PIPE) = 1 / (64 * (float)pixels);
}

void replay(const scene_t *scene) {
    static const struct { uint16_t s, t; } corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    for (uint32_t i = 0; i < scene->word_count; i++) {
        const uint32_t word = scene->commands[i];
        send(word >> 24 == BP_TEXTURE_ADDRESS ? word + (PHYSICAL(scene->texels) >> 5) : word);
    }
    nudge(0, scene->width);
    nudge(1, scene->height);
    REGISTER_8(PIPE) = COMMAND_QUADS;
    REGISTER_16(PIPE) = 4;
    for (uint32_t i = 0; i < 4; i++) {
        REGISTER_16(PIPE) = (uint16_t)(corners[i].s * scene->width);
        REGISTER_16(PIPE) = (uint16_t)(corners[i].t * scene->height);
        REGISTER_16(PIPE) = corners[i].s;
        REGISTER_16(PIPE) = corners[i].t;
    }
    PE_INTERRUPT = PE_ENABLE_AND_CLEAR_FINISH;
    send((uint32_t)BP_DRAW_DONE << 24 | DRAW_DONE_INTERRUPT);
    for (uint32_t i = 0; i < 32; i++) {
        REGISTER_8(PIPE) = COMMAND_NOTHING;
    }
    while ((PI_INTERRUPT & PI_FINISHED) == 0) {
    }
}

uint32_t replayed_pixel(uint32_t x, uint32_t y) {
    return console_pixel(x, y);
}
