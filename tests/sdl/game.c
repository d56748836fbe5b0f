/* A game on the SDL2 port, with the renderer that its argument names. It answers each line of its
 * input with a line of numbers, the first a status. Drawing leaves its pixels in frame.rgb.
 *
 *     open PACK       open-memory PACK       load LEVEL FLAGS       reload
 *     draw X Y TIME_MS FLAGS                 texture ENTRY TILE     file ENTRY
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "flat_shots.h"
#include "kiln_sdl.h"

enum {
    MOST_WORDS = 5,
    MOST_BUNDLES = 64
};

static SDL_Renderer *renderer;
static kiln_catalogue *catalogue;
static kiln_bundle *bundles[MOST_BUNDLES]; /* all stay loaded, and the last is drawn */
static size_t bundle_count;
static void *pack_in_memory;

static int32_t number(const char *word) {
    return (int32_t)strtol(word, NULL, 10);
}

static void set_colour(uint32_t colour) {
    SDL_SetRenderDrawColor(renderer, (Uint8)(colour >> 24), (Uint8)(colour >> 16),
                           (Uint8)(colour >> 8), (Uint8)colour);
}

static void save(const char *path, const void *data, size_t size) {
    SDL_RWops *file = SDL_RWFromFile(path, "wb");
    if (file == NULL || SDL_RWwrite(file, data, 1, size) != size || SDL_RWclose(file) != 0) {
        abort();
    }
}

static void save_frame(void) {
    static uint8_t pixels[FLAT_HEIGHT][FLAT_WIDTH][3];
    SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, pixels, sizeof pixels[0]);
    save("frame.rgb", pixels, sizeof pixels);
}

static void close_pack(void) {
    for (size_t i = 0; i < bundle_count; i++) {
        kiln_sdl_free(bundles[i]);
    }
    kiln_sdl_free(catalogue);
    SDL_free(pack_in_memory);
    pack_in_memory = NULL;
    bundle_count = 0;
}

static kiln_status load(const char *name, uint32_t flags) {
    kiln_bundle **bundle = &bundles[bundle_count];
    const kiln_status status =
        kiln_sdl_load(bundle, catalogue, kiln_catalogue_find(catalogue, name));
    if (status == KILN_OK) {
        flat_shot_tamper(&(flat_shot_t){.flags = flags}, *bundle);
        bundle_count++;
    }
    return status;
}

static kiln_status draw(const flat_shot_t *shot) {
    const bool is_amid_game = (shot->flags & FLAT_AMID_GAME) != 0;
    const kiln_flat_list *list = flat_shot_list(shot, bundles[bundle_count - 1]);
    set_colour(FLAT_BACKGROUND);
    SDL_RenderClear(renderer);
    set_colour(0xFF0000FF);
    if (is_amid_game) {
        SDL_RenderFillRect(renderer, &(SDL_Rect){0, 0, 8, 8});
        SDL_RenderSetClipRect(renderer, &(SDL_Rect){24, 24, FLAT_WIDTH - 48, FLAT_HEIGHT - 48});
    }
    const kiln_status status = kiln_sdl_draw_flat(renderer, list);
    if (is_amid_game) {
        SDL_RenderSetClipRect(renderer, NULL);
        SDL_RenderFillRect(renderer, &(SDL_Rect){8, 8, 32, 32});
    }
    save_frame();
    return status != KILN_OK ? status : list->status;
}

static kiln_status draw_texture(const char *name, uint32_t tile) {
    kiln_texture *texture = NULL;
    SDL_Texture *made = NULL;
    kiln_status status = kiln_sdl_load_texture(&texture, catalogue, name);
    if (status == KILN_OK) {
        status = kiln_sdl_upload(&made, renderer, texture, tile);
    }
    if (status == KILN_OK) {
        set_colour(FLAT_BACKGROUND);
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, made, NULL,
                       &(SDL_Rect){0, 0, (int)texture->width * 2, (int)texture->height * 2});
        save_frame();
        SDL_DestroyTexture(made);
    }
    kiln_sdl_free(texture);
    return status;
}

/* The copy is written after a reload, which it must outlast. */
static kiln_status copy_file(const char *name) {
    kiln_file *file = NULL;
    const kiln_status status = kiln_sdl_load_file(&file, catalogue, name);
    kiln_sdl_reload(catalogue, NULL);
    if (status == KILN_OK) {
        save("copy", file->data, file->size);
    }
    kiln_sdl_free(file);
    return status;
}

static kiln_status obey(const char *const *words, bool *has_reloaded) {
    kiln_status status = KILN_UNSUPPORTED;
    if (SDL_strcmp(words[0], "open") == 0) {
        close_pack();
        status = kiln_sdl_open(&catalogue, words[1]);
    } else if (SDL_strcmp(words[0], "open-memory") == 0) {
        close_pack();
        size_t size = 0;
        pack_in_memory = SDL_LoadFile(words[1], &size);
        status = kiln_sdl_open_memory(&catalogue, pack_in_memory, size);
    } else if (SDL_strcmp(words[0], "load") == 0 && bundle_count < MOST_BUNDLES) {
        status = load(words[1], (uint32_t)number(words[2]));
    } else if (SDL_strcmp(words[0], "reload") == 0) {
        *has_reloaded = kiln_sdl_reload(catalogue, &status);
    } else if (SDL_strcmp(words[0], "draw") == 0 && bundle_count != 0) {
        status = draw(&(flat_shot_t){.x = number(words[1]),
                                     .y = number(words[2]),
                                     .time_ms = (uint32_t)number(words[3]),
                                     .flags = (uint32_t)number(words[4])});
    } else if (SDL_strcmp(words[0], "texture") == 0) {
        status = draw_texture(words[1], (uint32_t)number(words[2]));
    } else if (SDL_strcmp(words[0], "file") == 0) {
        status = copy_file(words[1]);
    }
    return status;
}

int main(int argc, char **argv) {
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, argv[argc - 1]);
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear"); /* which the port must not take up */
    SDL_Window *window = NULL;
    SDL_RendererInfo info;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(FLAT_WIDTH, FLAT_HEIGHT, 0, &window, &renderer) != 0 ||
        SDL_GetRendererInfo(renderer, &info) != 0 || SDL_strcmp(info.name, argv[argc - 1]) != 0) {
        fprintf(stderr, "no %s renderer: %s\n", argv[argc - 1], SDL_GetError());
        return 1;
    }
    char line[256];
    while (fgets(line, sizeof line, stdin) != NULL) {
        const char *words[MOST_WORDS];
        for (size_t i = 0; i < MOST_WORDS; i++) {
            const char *word = strtok(i == 0 ? line : NULL, " \n");
            words[i] = word != NULL ? word : "0";
        }
        bool has_reloaded = false;
        const kiln_status status = obey(words, &has_reloaded);
        printf("%d %d\n", (int)status, has_reloaded);
        fflush(stdout);
    }
    close_pack();
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
