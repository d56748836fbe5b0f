/* Kiln on libogc, for the GameCube and the Wii.
 *
 *     kiln_ogc_open_memory(&catalogue, game_pak, sizeof game_pak);
 *     kiln_ogc_load(&level, catalogue, GAME_LEVEL_CAVE);
 *     ...
 *     kiln_ogc_draw_flat(&list);
 *     GX_DrawDone();
 *     GX_CopyDisp(screen, GX_TRUE);
 *
 * Call GX_Init() first. The game sets up the video, the viewport and the scissor, and the port
 * never changes them. Each call that draws sets all else that it needs, so it may come between any
 * two passes of the game's own. Afterwards the game sets again what its next pass needs of:
 *
 *     the vertex descriptor and GX_VTXFMT7; the projection and GX_PNMTX9; colour channel 0,
 *     texture coordinate 0, TEV stage 0, and how many there are of each; GX_TEXMAP0 and its TLUT
 *
 * The rest is left as GX_Init() sets it: GX_PNMTX0 is current, back faces are culled, depth is
 * tested and written, and there is no blending, alpha compare or fog.
 */
#ifndef KILN_OGC_H
#define KILN_OGC_H

#include <gccore.h>

#include "kiln_flat.h"
#include "kiln_stage.h"

#if __STDC_HOSTED__
#include <stdio.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Loading. Each call takes one block of the heap, and makes its contents visible to GX. Give what
 * it returns to kiln_ogc_free(). After a failure that is NULL, and nothing was taken. */

/* A pack that `kiln build` made, such as one that is linked in. It is aligned to 32 bytes, and must
 * outlive the catalogue. */
kiln_status kiln_ogc_open_memory(kiln_catalogue **catalogue, const void *pack, size_t size);

#if __STDC_HOSTED__
/* The same in a file, where it stays. The game closes the file after its last load. KILN_MISSING if
 * `file` is NULL. */
kiln_status kiln_ogc_open(kiln_catalogue **catalogue, FILE *file);

/* For a game that keeps its own memory: a kiln_reader, whose context is the FILE. */
bool kiln_ogc_read(void *file, uint32_t offset, void *buffer, uint32_t size);
#endif

/* The same from anywhere else, such as a disc or ARAM. */
kiln_status kiln_ogc_open_reader(kiln_catalogue **catalogue, kiln_reader read, void *context);

/* A level with all that it needs, or a set of sprites. The catalogue must outlive it. */
kiln_status kiln_ogc_load(kiln_bundle **bundle, const kiln_catalogue *catalogue, uint32_t id);

/* Any entry, by its name. */
kiln_status kiln_ogc_load_file(kiln_file **file, const kiln_catalogue *catalogue, const char *name);
kiln_status kiln_ogc_load_texture(kiln_texture **texture, const kiln_catalogue *catalogue,
                                  const char *name);

/* Waits until GX has drawn all that is queued. NULL is allowed. */
void kiln_ogc_free(void *loaded);

/* Makes a texture that the game itself read, unpacked or changed visible to GX. */
void kiln_ogc_write_back(const kiln_texture *texture);

/* Textures. These calls can be recorded in a display list. They give KILN_MISSING if there is no
 * such tile, and KILN_UNSUPPORTED if the texture is not GX's, or is to repeat along a side that is
 * no power of two. */

/* Zeroed or NULL, it clamps and takes the nearest texel of the nearest level. */
typedef struct kiln_ogc_sampler {
    uint8_t wrap_s, wrap_t; /* GX_CLAMP, GX_REPEAT or GX_MIRROR */
    bool is_smooth;
} kiln_ogc_sampler;

/* As GX_LoadTexObj(): loads a tile with its mipmaps and its palette. For GX_TEXMAPn, that takes
 * GX_TLUTn, or past 256 entries GX_BIGTLUT(n % 4). Past 1024 it may overwrite any other TLUT. */
kiln_status kiln_ogc_upload(uint8_t map, const kiln_texture *texture, uint32_t tile,
                            const kiln_ogc_sampler *sampler);

/* Uploads to GX_TEXMAP0, and sets alpha compare so that transparent texels are left out, and write
 * no depth. */
kiln_status kiln_ogc_bind(const kiln_texture *texture, uint32_t tile,
                          const kiln_ogc_sampler *sampler);

/* 2D. Both calls fill the viewport, so at 640x480 a picture of 320x240 is doubled. They neither
 * test depth nor write it. */

/* Draws a list that has been ended. The list may be used again at once. */
kiln_status kiln_ogc_draw_flat(const kiln_flat_list *list);

/* Draws a frame that the CPU made, in a GX format with no palette: see kiln_gx_frame.h. `texels` is
 * aligned to 32 bytes, and GX reads it until the next GX_DrawDone(). */
kiln_status kiln_ogc_draw_frame(const void *texels, kiln_format format, uint32_t width,
                                uint32_t height);

/* 2.5D. It needs a depth buffer that has been cleared, as GX_CopyDisp() does, and a viewport whose
 * depths run from 0 to 1. */

/* Fills the viewport: begins, and draws the quads and then the billboards. `width` and `height`
 * give only the shape of the picture, such as 4 and 3, or 16 and 9. What cannot be uploaded is left
 * out, and the status says why. */
kiln_status kiln_ogc_draw_stage(const kiln_stage *stage, uint32_t width, uint32_t height);

/* To add models, make the three calls that it makes, and draw them before the billboards, at
 * positions from kiln_lens_point(&view.lens, ...). */
typedef struct kiln_ogc_view {
    kiln_lens lens;
    Mtx matrix; /* from the lens's world to the eye */
    Mtx44 projection;
} kiln_ogc_view;

/* Fills in the view, and paints the sky. */
void kiln_ogc_begin(kiln_ogc_view *view, const kiln_stage *stage, uint32_t width, uint32_t height);

/* Loads the view's projection and sets the stage's fog, for the game's own models. */
void kiln_ogc_use_view(const kiln_ogc_view *view, const kiln_stage *stage);

/* Billboards test depth, and write none. */
kiln_status kiln_ogc_draw_quads(const kiln_ogc_view *view, const kiln_stage *stage);
kiln_status kiln_ogc_draw_billboards(const kiln_ogc_view *view, const kiln_stage *stage);

#ifdef __cplusplus
}
#endif

#endif
