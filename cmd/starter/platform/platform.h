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
    HELD_JUMP = 4
};

/* The game supplies these. */
void game_start(void);
void game_level_changed(void); /* on the desktop, when the map or the art has been saved */
void game_step(uint32_t held, uint32_t milliseconds);
void game_draw(kiln_flat_list *list);

/* Frees the level before, and loads one of game.h's GAME_LEVEL_... It stops the game if it fails.
 */
const kiln_bundle *platform_load_level(uint32_t id);

#endif
