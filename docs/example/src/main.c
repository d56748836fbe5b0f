/* game [--level FILE] [--frames FOLDER] [--no-window]
 *
 * Plays in a window, taking FILE up again whenever it changes. With no window it plays a short tour
 * by itself, and writes the frames into FOLDER.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "flight.h"
#include "memory.h"
#include "reload.h"
#include "screenshot.h"
#include "window.h"

#define SCREEN_WIDTH 320
#define SCREEN_HEIGHT 240
#define STEPS_A_RELOAD (STEPS_A_SECOND / 5)

typedef struct game {
    content content;
    world world;
    kiln_voxel_view flight;
    bool flying;
    kiln_canvas canvas;
    char status[128];
} game;

static void step(game *state, const controls *pressed) {
    state->flying ^= pressed->change_mode;
    if (state->flying) {
        flight_step(&state->flight, &state->content.terrain, pressed);
    } else {
        player_step(&state->world, pressed);
    }
}

static void draw(game *state) {
    if (state->flying) {
        flight_draw(&state->flight, &state->content.terrain, &state->canvas);
        snprintf(state->status, sizeof state->status, "flying");
        return;
    }
    const kiln_cost cost = world_draw(&state->world, &state->canvas);
    const kiln_camera *camera = &state->world.player.camera;
    snprintf(state->status, sizeof state->status,
             "in cell %" PRId32 ",%" PRId32 ": %" PRIu32 " cells seen, %" PRIu32
             " draw calls, %" PRIu32 " uploads",
             kiln_whole(camera->x), kiln_whole(camera->y), state->world.visibility.cell_count,
             cost.draw_calls, cost.uploads);
}

static void play(game *state, const char *level_path) {
    puts("Arrows or W, A, S and D move. Tab changes between walking and flying. Escape quits.");
    for (uint32_t steps = 1;; steps++) {
        const controls pressed = window_read_controls();
        if (pressed.quit) {
            return;
        }
        if (level_path != NULL && steps % STEPS_A_RELOAD == 0) {
            reload_if_changed(&state->world, level_path);
        }
        step(state, &pressed);
        draw(state);
        window_show(&state->canvas, state->status);
    }
}

static bool tour(game *state, const char *folder) {
    static const struct {
        controls pressed;
        uint32_t steps;
    } legs[] = {
        {{0}, 1},
        {{.forward = 1}, 110},
        {{.forward = 1}, 600}, /* until a wall stops it */
        {{.turn = 1}, 90},
        {{.change_mode = true}, 1},
        {{.forward = 1}, 150},
    };
    for (size_t leg = 0; leg < sizeof legs / sizeof *legs; leg++) {
        for (uint32_t i = 0; i < legs[leg].steps; i++) {
            step(state, &legs[leg].pressed);
        }
        draw(state);
        char path[FILENAME_MAX];
        snprintf(path, sizeof path, "%s/frame-%zu.png", folder, leg + 1);
        if (!screenshot_write(&state->canvas, path)) {
            perror(path);
            return false;
        }
        printf("%s: %s\n", path, state->status);
    }
    return true;
}

static const char *start(game *state) {
    const size_t canvas_size = kiln_canvas_bytes(SCREEN_WIDTH, SCREEN_HEIGHT);
    kiln_canvas_init(&state->canvas, SCREEN_WIDTH, SCREEN_HEIGHT, memory_take(canvas_size),
                     canvas_size);
    content_load(&state->content);
    state->flight = flight_start(&state->content.terrain, &state->canvas);
    return world_enter(&state->world, &state->content, &state->content.level);
}

int main(int argc, char **argv) {
    const char *level_path = NULL;
    const char *frames_folder = ".";
    bool wants_window = true;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--level") == 0 && i + 1 < argc) {
            level_path = argv[++i];
        } else if (strcmp(argv[i], "--frames") == 0 && i + 1 < argc) {
            frames_folder = argv[++i];
        } else if (strcmp(argv[i], "--no-window") == 0) {
            wants_window = false;
        } else {
            fputs("usage: game [--level FILE] [--frames FOLDER] [--no-window]\n", stderr);
            return 2;
        }
    }

    static game state;
    const char *fault = start(&state);
    if (fault != NULL) {
        fprintf(stderr, "game: cannot play the level: %s\n", fault);
        return EXIT_FAILURE;
    }
    if (level_path != NULL) {
        reload_if_changed(&state.world, level_path);
    }
    if (!wants_window || !window_open(&state.canvas)) {
        return tour(&state, frames_folder) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    play(&state, level_path);
    window_close();
    return EXIT_SUCCESS;
}
