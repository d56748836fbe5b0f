/* The game, the same on every machine. Each has a folder beside this file, whose main.c opens the
 * pack, reads the controls and the clock, and draws.
 */
#ifndef GAME_H
#define GAME_H

#include "flight.h"
#include "world.h"

typedef struct game {
    content content;
    world world;
    kiln_voxel_view flight;
    bool flying;
} game;

/* `flight_rows` is the height of the picture that the flight will be drawn in. */
void game_start(game *state, const kiln_catalogue *catalogue, uint32_t flight_rows);

/* Moves on by the time since the last call. */
void game_advance(game *state, const controls *pressed, uint64_t microseconds);

/* Moves on by `part` of a step, up to KILN_ONE. */
void game_step(game *state, const controls *pressed, kiln_fixed part);

#endif
