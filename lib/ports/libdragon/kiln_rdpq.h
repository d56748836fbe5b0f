/* Kiln on libdragon, trunk or preview.
 *
 *     kiln_rdpq_open(&catalogue, "rom:/game.pak");
 *     kiln_rdpq_load(&level, catalogue, GAME_LEVEL_CAVE);
 *     kiln_rdpq_init(&port, memory, sizeof memory);
 *     ...
 *     surface_t *screen = display_get();
 *     rdpq_attach(screen, NULL);
 *     kiln_rdpq_draw_flat(&port, screen, &list);
 *     rdpq_detach_show();
 *
 * Call rdpq_init() first. All of this mixes freely with the game's own calls to rdpq.
 */
#ifndef KILN_RDPQ_H
#define KILN_RDPQ_H

#include <libdragon.h>

#include "kiln_flat.h"
#include "kiln_rdp.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Loading. Each call takes one block of the heap, and makes its contents visible to the RDP. Give
 * what it returns to kiln_rdpq_free(). After a failure that is NULL, and nothing was taken. */

/* A pack that `kiln build` made, in DragonFS. It stays on the cartridge. Call dfs_init() first. */
kiln_status kiln_rdpq_open(kiln_catalogue **catalogue, const char *path);

/* The same at an even address of the cartridge, from 0x10000000 on. */
kiln_status kiln_rdpq_open_rom(kiln_catalogue **catalogue, uint32_t address);

/* The same in memory, such as one that is linked in. It must outlive the catalogue. */
kiln_status kiln_rdpq_open_memory(kiln_catalogue **catalogue, const void *pack, size_t size);

/* A level with all that it needs, or a set of sprites. The catalogue must outlive it. */
kiln_status kiln_rdpq_load(kiln_bundle **bundle, const kiln_catalogue *catalogue, uint32_t id);

/* Any entry, by its name. */
kiln_status kiln_rdpq_load_file(kiln_file **file, const kiln_catalogue *catalogue,
                                const char *name);
kiln_status kiln_rdpq_load_texture(kiln_texture **texture, const kiln_catalogue *catalogue,
                                   const char *name);

/* Waits until the RDP has drawn all that is queued. NULL is allowed. */
void kiln_rdpq_free(void *loaded);

/* For a game that keeps its own memory: a kiln_reader, whose context is the pack's address on the
 * cartridge. */
bool kiln_rdpq_read(void *address, uint32_t offset, void *buffer, uint32_t size);

/* Makes a texture that the game itself read, unpacked or changed visible to the RDP. */
void kiln_rdpq_write_back(const kiln_texture *texture);

/* Textures. These calls can be recorded in an rspq block. They give KILN_MISSING if there is no
 * such tile, and KILN_UNSUPPORTED if the texture is not the N64's. */

/* As rdpq_sprite_upload(): loads a tile with its palette and its mipmaps, which take the following
 * descriptors, and sets the palette and mipmap modes. A CI4 tile's palette goes to its own bank,
 * whatever `parms` says. They may be NULL. KILN_NO_ROOM if the tile does not fit TMEM. */
kiln_status kiln_rdpq_upload(rdpq_tile_t descriptor, const kiln_texture *texture, uint32_t tile,
                             const rdpq_texparms_t *parms);

/* What a series of uploads has left in TMEM. Zero it whenever anything else has been loaded. */
typedef struct kiln_rdpq_series {
    const kiln_texture *texture;
    uint32_t tile;
} kiln_rdpq_series;

/* As kiln_rdpq_upload() to TILE0, but sends only what differs from the upload before. The palettes
 * of a CI4 sheet are loaded once, into their banks. */
kiln_status kiln_rdpq_upload_next(kiln_rdpq_series *series, const kiln_texture *texture,
                                  uint32_t tile);

/* Uploads to TILE0, and sets alpha compare so that transparent texels are left out. The RDP does
 * that wrongly in two-cycle mode, so with mipmaps it is turned off: use a blender. */
kiln_status kiln_rdpq_bind(const kiln_texture *texture, uint32_t tile,
                           const rdpq_texparms_t *parms);

/* As rdpq_sprite_blit(), with alpha compare: draws a tile of any size up to 1024x1024. */
kiln_status kiln_rdpq_blit(const kiln_texture *texture, uint32_t tile, float x, float y,
                           const rdpq_blitparms_t *parms);

/* For rdpq's own calls. Its buffer is NULL if there is no such tile or level. */
surface_t kiln_rdpq_surface(const kiln_texture *texture, uint32_t tile, uint32_t level);

/* The 2D list */

typedef struct kiln_rdpq {
    kiln_rdp_buffer buffer;

    /* Set this while the game's scissor is narrower than the list. It turns off copy mode, in which
     * a scissor's left edge stops the RDP. */
    bool is_scissored;

    /* The port's own. The CPU writes one half of the memory while the RDP reads the other. */
    uint64_t *halves[2];
    size_t half_commands;
    uint32_t half;
    volatile bool is_read[2];
} kiln_rdpq;

/* The memory for frames of so many rectangles. Less will do: the CPU then waits for the RDP. */
size_t kiln_rdpq_bytes(uint32_t rectangles);

/* `memory` is aligned to 16 bytes, and holds kiln_rdpq_bytes(0) or more. Call rspq_wait() before
 * the port or its memory goes. */
kiln_status kiln_rdpq_init(kiln_rdpq *port, void *memory, size_t size);

/* Draws a list that has been ended at the top left of `screen`, which is the attached surface, and
 * not into a block. The list may be used again at once. The render mode is kept; TMEM, TILE0,
 * TILE7, the primitive colour and the threshold of alpha compare are not. */
kiln_status kiln_rdpq_draw_flat(kiln_rdpq *port, const surface_t *screen,
                                const kiln_flat_list *list);

#ifdef __cplusplus
}
#endif

#endif
