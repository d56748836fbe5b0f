#include "game.h"

#include "fail.h"

#define A_SECOND 1000000

/* After a longer pause the game carries on from where it was. */
#define LONGEST_FRAME (A_SECOND / 4)

void game_start(game *state, const kiln_catalogue *catalogue, uint32_t flight_rows) {
    content_load(&state->content, catalogue);
    state->flight = flight_start(&state->content.terrain, flight_rows);
    const char *fault = world_enter(&state->world, &state->content, &state->content.level);
    if (fault != NULL) {
        fail("cannot play the level", fault);
    }
}

void game_step(game *state, const controls *pressed, kiln_fixed part) {
    const controls moved = {
        .forward = kiln_multiply(pressed->forward, part),
        .right = kiln_multiply(pressed->right, part),
        .turn = kiln_multiply(pressed->turn, part),
    };
    if (state->flying) {
        flight_step(&state->flight, &state->content.terrain, &moved, part);
    } else {
        player_step(&state->world, &moved);
    }
}

void game_advance(game *state, const controls *pressed, uint64_t microseconds) {
    state->flying ^= pressed->change_mode;
    const uint64_t passed = microseconds < LONGEST_FRAME ? microseconds : LONGEST_FRAME;
    /* A step at a time, so that a slow frame does not carry the player through a wall. */
    for (kiln_fixed left = (kiln_fixed)(passed * STEPS_A_SECOND * KILN_ONE / A_SECOND); left > 0;
         left -= KILN_ONE) {
        game_step(state, pressed, left < KILN_ONE ? left : KILN_ONE);
    }
}
