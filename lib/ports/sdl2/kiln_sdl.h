/* Kiln on SDL2's renderer, from SDL 2.0.18 on.
 *
 *     kiln_sdl_open(&catalogue, "game.pak");
 *     kiln_sdl_load(&level, catalogue, GAME_LEVEL_CAVE);
 *     ...
 *     kiln_sdl_reload(catalogue, NULL);
 *     ... make the list ...
 *     SDL_RenderClear(renderer);
 *     kiln_sdl_draw_flat(renderer, &list);
 *     SDL_RenderPresent(renderer);
 *
 * It changes none of the renderer's state, so it mixes freely with the game's own drawing. When SDL
 * refuses something the status is KILN_UNSUPPORTED, and SDL_GetError() says why.
 */
#ifndef KILN_SDL_H
#define KILN_SDL_H

#include <SDL.h>

#include "kiln_flat.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Loading. Give what a call returns to kiln_sdl_free(). After a failure that is NULL, and nothing
 * was taken. */

/* Reads a pack that `kiln build` made, and checks it. KILN_MISSING if it cannot be read. */
kiln_status kiln_sdl_open(kiln_catalogue **catalogue, const char *path);

/* The same in memory, such as one that is linked in. It must outlive the catalogue. */
kiln_status kiln_sdl_open_memory(kiln_catalogue **catalogue, const void *pack, size_t size);

/* A level with all that it needs, or a set of sprites. The catalogue is one from above, and must
 * outlive it. Free it before the renderer that has drawn it. */
kiln_status kiln_sdl_load(kiln_bundle **bundle, kiln_catalogue *catalogue, uint32_t id);

/* A copy of any entry, by its name. */
kiln_status kiln_sdl_load_file(kiln_file **file, const kiln_catalogue *catalogue, const char *name);
kiln_status kiln_sdl_load_texture(kiln_texture **texture, const kiln_catalogue *catalogue,
                                  const char *name);

/* NULL is allowed. */
void kiln_sdl_free(void *loaded);

/* If the pack's file has changed, loads it and all its bundles again, by name, and returns true.
 * The catalogue and the bundles keep their addresses; what pointed into them, such as a layer, an
 * entity or a list, is no longer valid. It is cheap enough to call before every frame.
 *
 * If the new file will not do, all stays as it was, and `status`, which may be NULL, says why once.
 */
bool kiln_sdl_reload(kiln_catalogue *catalogue, kiln_status *status);

/* Textures */

/* Makes an SDL texture of a tile in any platform's format, blended and with nearest sampling. The
 * game destroys it. KILN_MISSING if there is no such tile. */
kiln_status kiln_sdl_upload(SDL_Texture **made, SDL_Renderer *renderer, const kiln_texture *texture,
                            uint32_t tile);

/* The 2D list */

/* Draws a list that has been ended, through the renderer's viewport, scale and clip. A page becomes
 * a texture when it is first drawn, and belongs to that renderer from then on. */
kiln_status kiln_sdl_draw_flat(SDL_Renderer *renderer, const kiln_flat_list *list);

/* Destroys the textures of a bundle's pages: after SDL_RENDER_DEVICE_RESET, before a change of
 * renderer, or before the memory goes of a bundle that the game itself loaded. */
void kiln_sdl_forget(const kiln_bundle *bundle);

#ifdef __cplusplus
}
#endif

#endif
