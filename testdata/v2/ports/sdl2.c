/* Makes every call of release 2.0's SDL2 port, on the pack that it is given. Never edit it. */
#define SDL_MAIN_HANDLED
#include "game.h"
#include "kiln_sdl.h"

#define CHECK(condition)                                                                           \
    if (!(condition)) {                                                                            \
        SDL_Log("failed: %s", #condition);                                                         \
        return 1;                                                                                  \
    }

int main(int argc, char **argv) {
    static uint64_t memory[8192];
    static uint8_t expected[20][28][4];
    kiln_catalogue *catalogue = NULL;
    kiln_catalogue *linked = NULL;
    kiln_bundle *cave = NULL;
    kiln_file *notes = NULL;
    kiln_texture *walls = NULL;
    kiln_status status = KILN_OK;
    CHECK(argc == 2 && kiln_sdl_open(&catalogue, argv[1]) == KILN_OK)
    CHECK(kiln_sdl_open_memory(&linked, catalogue->pack.info, catalogue->pack.info->header.size) ==
          KILN_OK)
    CHECK(kiln_sdl_load(&cave, catalogue, GAME_LEVEL_CAVE) == KILN_OK)
    CHECK(kiln_sdl_load_file(&notes, linked, "text/notes") == KILN_OK && notes->size == 113)
    CHECK(kiln_sdl_load_texture(&walls, linked, "walls.tex") == KILN_OK)
    CHECK(!kiln_sdl_reload(catalogue, &status) && status == KILN_OK)

    kiln_flat_list list;
    kiln_flat_view view;
    SDL_zero(view);
    CHECK(kiln_flat_init(&list, 28, 20, memory, sizeof memory) == KILN_OK)
    CHECK(kiln_flat_begin(&list, cave, &view) == KILN_OK && kiln_flat_end(&list) == KILN_OK)
    kiln_flat_render(&list, expected[0][0], sizeof expected[0]);

    SDL_Surface *screen = SDL_CreateRGBSurfaceWithFormat(0, 28, 20, 32, SDL_PIXELFORMAT_RGBA32);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(screen);
    SDL_Texture *tile = NULL;
    CHECK(kiln_sdl_upload(&tile, renderer, walls, 1) == KILN_OK)
    CHECK(kiln_sdl_draw_flat(renderer, &list) == KILN_OK)
    SDL_RenderPresent(renderer);
    CHECK(SDL_memcmp(screen->pixels, expected, sizeof expected) == 0)

    SDL_DestroyTexture(tile);
    kiln_sdl_forget(cave);
    kiln_sdl_free(walls);
    kiln_sdl_free(notes);
    kiln_sdl_free(cave);
    kiln_sdl_free(linked);
    kiln_sdl_free(catalogue);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(screen);
    return 0;
}
