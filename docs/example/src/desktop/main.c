/* game [--level FILE] [--frames FOLDER] [--no-window]
 *
 * The game on a desktop, drawn in software. It plays in a window, taking FILE up again whenever it
 * changes. With no window it plays a short tour by itself, and writes the frames into FOLDER.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "assets.h"
#include "fail.h"
#include "game.h"
#include "kiln_decode.h"
#include "memory.h"
#include "reload.h"
#include "screenshot.h"
#include "window.h"

#define SCREEN_WIDTH 320
#define SCREEN_HEIGHT 240
#define FRAMES_A_RELOAD 12

static game state;
static kiln_canvas canvas;
static char status[128];

void fail(const char *what, const char *why) {
    fprintf(stderr, "game: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

static void draw(void) {
    if (state.flying) {
        kiln_render_terrain(&canvas, &state.content.terrain, &state.flight, &flight_sky);
        snprintf(status, sizeof status, "flying");
        return;
    }
    const kiln_stage *stage = world_look(&state.world);
    kiln_render_stage(&canvas, stage);
    const kiln_cost cost = kiln_draw_cost(stage->list, stage->scene);
    snprintf(status, sizeof status,
             "in cell %" PRId32 ",%" PRId32 ": %" PRIu32 " cells seen, %" PRIu32
             " draw calls, %" PRIu32 " uploads",
             kiln_whole(stage->camera.x), kiln_whole(stage->camera.y),
             state.world.visibility.cell_count, cost.draw_calls, cost.uploads);
}

static void play(const char *level_path) {
    puts("Arrows or W, A, S and D move. Tab changes between walking and flying. Escape quits.");
    for (uint32_t frame = 1;; frame++) {
        const uint64_t microseconds = window_wait();
        const controls pressed = window_read_controls();
        if (pressed.quit) {
            return;
        }
        if (level_path != NULL && frame % FRAMES_A_RELOAD == 0) {
            reload_if_changed(&state.world, level_path);
        }
        game_advance(&state, &pressed, microseconds);
        draw();
        window_show(&canvas, status);
    }
}

static bool tour(const char *folder) {
    static const struct {
        controls pressed;
        uint32_t steps;
    } legs[] = {
        {{0}, 1},
        {{.forward = KILN_ONE}, 110},
        {{.forward = KILN_ONE}, 600}, /* until a wall stops it */
        {{.turn = KILN_ONE}, 90},
        {{.change_mode = true}, 1},
        {{.forward = KILN_ONE}, 150},
    };
    for (size_t leg = 0; leg < sizeof legs / sizeof *legs; leg++) {
        state.flying ^= legs[leg].pressed.change_mode;
        for (uint32_t i = 0; i < legs[leg].steps; i++) {
            game_step(&state, &legs[leg].pressed, KILN_ONE);
        }
        draw();
        char path[FILENAME_MAX];
        snprintf(path, sizeof path, "%s/frame-%zu.png", folder, leg + 1);
        if (!screenshot_write(&canvas, path)) {
            perror(path);
            return false;
        }
        printf("%s: %s\n", path, status);
    }
    return true;
}

/* A console hands a texture to its hardware as it is. Software needs it decoded. */
static void decode(kiln_sheet *sheet, const char *name) {
    const kiln_texture *texture = sheet->texture;
    const size_t tile_size = (size_t)texture->width * texture->height * 4;
    uint8_t *rgba = memory_take(tile_size * texture->tile_count);
    for (uint32_t tile = 0; tile < texture->tile_count; tile++) {
        kiln_decode(texture, tile, 0, rgba + tile * tile_size, tile_size);
    }
    sheet->rgba = rgba;
    printf("%s: %" PRIu32 " tiles of %" PRIu32 "x%" PRIu32 ", %" PRIu32 " bytes each\n", name,
           texture->tile_count, texture->width, texture->height, texture->info->tile_bytes);
}

static void start(void) {
    const size_t size = kiln_canvas_bytes(SCREEN_WIDTH, SCREEN_HEIGHT);
    kiln_canvas_init(&canvas, SCREEN_WIDTH, SCREEN_HEIGHT, memory_take(size), size);

    /* Entries are loaded by name, so kilnpak's pack will do as well as kiln build's. */
    static kiln_catalogue catalogue;
    require(kiln_pack_open(&catalogue.pack, assets_pak, sizeof assets_pak), "the pack");
    game_start(&state, &catalogue, SCREEN_HEIGHT);

    content *loaded = &state.content;
    printf("level.lvl: %" PRIu32 " layers, %" PRIu32 " entities\n", loaded->level.layer_count,
           loaded->level.entity_count);
    printf("island.terrain: %" PRIu32 "x%" PRIu32 "\n", loaded->terrain.width,
           loaded->terrain.height);
    decode(&loaded->tiles, "tiles.tex");
    decode(&loaded->sprites, "sprites.tex");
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

    start();
    if (level_path != NULL) {
        reload_if_changed(&state.world, level_path);
    }
    if (!wants_window || !window_open(&canvas)) {
        return tour(frames_folder) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    play(level_path);
    window_close();
    return EXIT_SUCCESS;
}
