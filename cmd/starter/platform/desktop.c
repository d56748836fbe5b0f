/* The desktop's main loop, on SDL2.
 *
 * `game --script` opens no window, and plays what standard input says, a word at a time: `left`,
 * `right`, `up`, `down` and `jump` hold a button for the next wait, a number waits so many
 * milliseconds, and NAME.bmp saves the screen.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game.h"
#include "kiln_sdl.h"
#include "platform.h"

static const struct {
    uint32_t held;
    const char *word;
    SDL_Scancode key;
    SDL_GameControllerButton button;
} controls[] = {
    {HELD_LEFT, "left", SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {HELD_RIGHT, "right", SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    {HELD_UP, "up", SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP},
    {HELD_DOWN, "down", SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {HELD_JUMP, "jump", SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_A},
};

static kiln_catalogue *catalogue;
static kiln_bundle *level;
static kiln_flat_list list;

static void require(bool holds, const char *what, const char *why) {
    if (!holds) {
        fprintf(stderr, "%s: %s\n", what, why);
        exit(EXIT_FAILURE);
    }
}

const kiln_bundle *platform_load_level(uint32_t id) {
    kiln_sdl_free(level);
    const kiln_status status = kiln_sdl_load(&level, catalogue, id);
    require(status != KILN_UNSUPPORTED, "game.pak",
            "this game cannot unpack deflate. In assets/kiln.json, set \"compress\" to \"lz4\"");
    require(status == KILN_OK, "game.pak", kiln_status_text(status));
    return level;
}

static bool has_other_ids(void) {
#ifdef KILN_SCHEMA_HASH
    if (level->level.info->schema_hash != KILN_SCHEMA_HASH) {
        return true;
    }
#endif
    return catalogue->info->ids_hash != GAME_IDS_HASH;
}

static void follow_saves(void) {
    kiln_status status = KILN_OK;
    if (kiln_sdl_reload(catalogue, &status)) {
        game_level_changed();
        if (has_other_ids()) {
            fputs("The sprites, levels or entity types are not those that the game was compiled "
                  "with. Quit, and make it again.\n",
                  stderr);
        }
    } else if (status != KILN_OK) {
        fprintf(stderr, "game.pak was not reloaded: %s\n", kiln_status_text(status));
    }
}

static void draw(SDL_Renderer *renderer) {
    static kiln_status reported;
    follow_saves();
    game_draw(&list);
    if (list.status != KILN_OK && list.status != reported) {
        reported = list.status;
        fprintf(stderr, "Something was not drawn: %s\n", kiln_status_text(reported));
    }
    const uint32_t back = background_of(level);
    SDL_SetRenderDrawColor(renderer, back >> 24, back >> 16 & 255, back >> 8 & 255, 255);
    SDL_RenderClear(renderer);
    kiln_sdl_draw_flat(renderer, &list);
    SDL_RenderPresent(renderer);
}

static uint32_t buttons_held(SDL_GameController *pad) {
    uint32_t held = held_by_stick(SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX) / 328,
                                  SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTY) / -328);
    for (size_t i = 0; i < SDL_arraysize(controls); i++) {
        if (SDL_GetKeyboardState(NULL)[controls[i].key] ||
            SDL_GameControllerGetButton(pad, controls[i].button)) {
            held |= controls[i].held;
        }
    }
    return held;
}

static void play_in_window(void) {
    SDL_Init(SDL_INIT_GAMECONTROLLER);
    SDL_GameController *pad = NULL;
    SDL_Window *window =
        SDL_CreateWindow("Game", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 3 * SCREEN_WIDTH,
                         3 * SCREEN_HEIGHT, SDL_WINDOW_RESIZABLE);
    require(window != NULL, "No window", SDL_GetError());
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    require(renderer != NULL, "No renderer", SDL_GetError());
    SDL_RenderSetLogicalSize(renderer, SCREEN_WIDTH, SCREEN_HEIGHT);
    SDL_RenderSetIntegerScale(renderer, SDL_TRUE);

    for (uint32_t before = SDL_GetTicks();;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT ||
                (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
                return;
            }
            if (event.type == SDL_CONTROLLERDEVICEADDED) {
                pad = SDL_GameControllerOpen(event.cdevice.which);
            } else if (event.type == SDL_RENDER_DEVICE_RESET) {
                kiln_sdl_forget(level);
            }
        }
        const uint32_t now = SDL_GetTicks();
        game_step(buttons_held(pad), SDL_min(now - before, 100)); /* a stall is a pause */
        before = now;
        draw(renderer);
        SDL_Delay(1); /* for a display that does not make us wait */
    }
}

static void play_script(void) {
    SDL_Surface *screen =
        SDL_CreateRGBSurfaceWithFormat(0, SCREEN_WIDTH, SCREEN_HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(screen);
    require(renderer != NULL, "No renderer", SDL_GetError());
    uint32_t held = 0;
    for (char word[256]; scanf("%255s", word) == 1;) {
        if (strspn(word, "0123456789") == strlen(word)) {
            game_step(held, (uint32_t)strtoul(word, NULL, 10));
            held = 0;
        } else if (strstr(word, ".bmp") != NULL) {
            draw(renderer);
            const bool is_saved = SDL_SaveBMP(screen, word) == 0;
            require(is_saved, word, SDL_GetError());
            printf("saved %s\n", word);
            fflush(stdout);
        } else {
            size_t i = 0;
            while (i < SDL_arraysize(controls) && strcmp(word, controls[i].word) != 0) {
                i++;
            }
            require(i < SDL_arraysize(controls), word,
                    "not a direction, jump, a number or NAME.bmp");
            held |= controls[i].held;
        }
    }
    kiln_sdl_forget(level);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(screen);
}

int main(int argc, char **argv) {
    const bool is_scripted = argc == 2 && strcmp(argv[1], "--script") == 0;
    require(argc == 1 || is_scripted, "Usage", "game [--script]");

    char path[4096];
    char *folder = SDL_GetBasePath();
    snprintf(path, sizeof path, "%sgame.pak", folder != NULL ? folder : "");
    SDL_free(folder);
    kiln_status status = kiln_sdl_open(&catalogue, path);
    require(status == KILN_OK, path, kiln_status_text(status));
    const size_t size = kiln_flat_bytes(MOST_RECTANGLES);
    status = kiln_flat_init(&list, SCREEN_WIDTH, SCREEN_HEIGHT, SDL_malloc(size), size);
    require(status == KILN_OK, "The draw list", kiln_status_text(status));

    game_start();
    if (is_scripted) {
        play_script();
    } else {
        play_in_window();
    }
    kiln_sdl_free(level);
    SDL_Quit();
    return EXIT_SUCCESS;
}
