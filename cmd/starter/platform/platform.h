/* Between the game, in src/, and the main loop of each machine, in this folder. */
#ifndef PLATFORM_H
#define PLATFORM_H

#include "kiln_flat.h"

enum {
    SCREEN_WIDTH = 320,
    SCREEN_HEIGHT = 240,
    MOST_RECTANGLES = 2000 /* in a frame; `kiln show build/pc/game.pak` counts a level's */
};

enum {
    HELD_LEFT = 1,
    HELD_RIGHT = 2,
    HELD_UP = 4,
    HELD_DOWN = 8,
    HELD_JUMP = 16
};

/* The directions that a stick is pushed in, from -100 to 100 with up positive. */
static inline uint32_t held_by_stick(int32_t x, int32_t y) {
    return (x < -35 ? HELD_LEFT : 0) | (x > 35 ? HELD_RIGHT : 0) | (y > 35 ? HELD_UP : 0) |
           (y < -35 ? HELD_DOWN : 0);
}

/* The editor's colour behind a level, as 0xRRGGBBAA. */
static inline uint32_t background_of(const kiln_bundle *bundle) {
    return bundle->art.info != NULL ? bundle->art.info->background : 0;
}

/* The game supplies these. */
void game_start(void);
void game_level_changed(void); /* on the desktop, when the map or the art has been saved */
void game_step(uint32_t held, uint32_t milliseconds);
void game_draw(kiln_flat_list *list);

/* Frees the level before, and loads one of game.h's GAME_LEVEL_... It stops the game if it fails.
 */
const kiln_bundle *platform_load_level(uint32_t id);

#endif
