/* A scene's commands are the RDP's, from the colour image, which this fills in, to the last sync.
 */
#include "../filters/replay.h"

#include "console.h"
#include "rdp.h"

enum {
    MOST_SIDE = 128
};

static _Alignas(64) uint32_t screen[MOST_SIDE][MOST_SIDE];

void replay(const scene_t *scene) {
    uint32_t *const end = scene->commands + scene->word_count;
    for (uint32_t *words = scene->commands; words < end; words += 2) {
        const uint32_t number = words[0] >> 24;
        if (number == KILN_RDP_SET_COLOUR_IMAGE) {
            words[0] |= MOST_SIDE - 1;
            words[1] = kiln_rdp_address(screen);
        } else if (number == KILN_RDP_SET_TEXTURE_IMAGE) {
            words[1] += kiln_rdp_address(scene->texels);
        } else if (number == KILN_RDP_TEXTURE_RECTANGLE) {
            words += 2;
        }
    }
    console_flush(scene->commands, scene->word_count * sizeof *end);
    DP_START = kiln_rdp_address(scene->commands);
    DP_END = kiln_rdp_address(end);
    while ((MI_INTERRUPT & MI_INTERRUPT_DP) == 0) {
    }
    MI_MODE = MI_CLEAR_DP;
}

uint32_t replayed_pixel(uint32_t x, uint32_t y) {
    return REGISTER(UNCACHED(&screen[y][x])) >> 8;
}
