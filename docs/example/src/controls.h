/* What the player is asking for in one step of the game. */
#ifndef CONTROLS_H
#define CONTROLS_H

#include <stdbool.h>
#include <stdint.h>

#define STEPS_A_SECOND 60

typedef struct controls {
    int32_t forward, right, turn; /* -1, 0 or 1 */
    bool change_mode, quit;
} controls;

#endif
