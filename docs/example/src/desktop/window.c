#include "window.h"

#ifndef WITH_SDL2

bool window_open(const kiln_canvas *canvas) {
    (void)canvas;
    return false;
}

controls window_read_controls(void) {
    return (controls){.quit = true};
}

uint64_t window_wait(void) {
    return 0;
}

void window_show(const kiln_canvas *canvas, const char *title) {
    (void)canvas;
    (void)title;
}

void window_close(void) {
}

#else

#define SDL_MAIN_HANDLED
#include <SDL.h>

#define ZOOM 3
#define SHORTEST_FRAME_MS 16

static SDL_Window *window;
static SDL_Renderer *renderer;
static SDL_Texture *frame;

/* With no display, SDL falls back on drivers that show nothing. */
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0;
}

bool window_open(const kiln_canvas *canvas) {
    const int32_t width = (int32_t)canvas->width;
    const int32_t height = (int32_t)canvas->height;
    if (SDL_Init(SDL_INIT_VIDEO) == 0 && has_display() &&
        SDL_CreateWindowAndRenderer(width * ZOOM, height * ZOOM, SDL_WINDOW_RESIZABLE, &window,
                                    &renderer) == 0) {
        SDL_RenderSetLogicalSize(renderer, width, height);
        frame = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                                  width, height);
    }
    if (frame == NULL) {
        SDL_Quit();
    }
    return frame != NULL;
}

uint64_t window_wait(void) {
    static uint32_t last_ms;
    const uint32_t start_ms = last_ms;
    const uint32_t passed_ms = SDL_GetTicks() - start_ms;
    if (passed_ms < SHORTEST_FRAME_MS) {
        SDL_Delay(SHORTEST_FRAME_MS - passed_ms);
    }
    last_ms = SDL_GetTicks();
    return (uint64_t)(last_ms - start_ms) * 1000;
}

controls window_read_controls(void) {
    controls pressed = {0};
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        const bool is_press = event.type == SDL_KEYDOWN && event.key.repeat == 0;
        pressed.change_mode |= is_press && event.key.keysym.sym == SDLK_TAB;
        pressed.quit |= event.type == SDL_QUIT || (is_press && event.key.keysym.sym == SDLK_ESCAPE);
    }
    const uint8_t *held = SDL_GetKeyboardState(NULL);
    pressed.forward = controls_axis(held[SDL_SCANCODE_DOWN] || held[SDL_SCANCODE_S],
                                    held[SDL_SCANCODE_UP] || held[SDL_SCANCODE_W], 0);
    pressed.right = controls_axis(held[SDL_SCANCODE_A], held[SDL_SCANCODE_D], 0);
    pressed.turn = controls_axis(held[SDL_SCANCODE_LEFT], held[SDL_SCANCODE_RIGHT], 0);
    return pressed;
}

void window_show(const kiln_canvas *canvas, const char *title) {
    SDL_SetWindowTitle(window, title);
    SDL_UpdateTexture(frame, NULL, canvas->rgba, (int32_t)canvas->width * 4);
    SDL_RenderClear(renderer);
    SDL_RenderCopy(renderer, frame, NULL, NULL);
    SDL_RenderPresent(renderer);
}

void window_close(void) {
    SDL_Quit();
}

#endif
