/* Kiln's 2.5D frames on Tiny3D. Load and draw in 2D with the libdragon port (kiln_rdpq.h).
 *
 *     rdpq_attach(display_get(), display_get_zbuf());
 *     kiln_t3d_draw_stage(&port, &stage);
 *     rdpq_detach_show();
 *
 * Call t3d_init() first. To add models, make the three calls that kiln_t3d_draw_stage() makes, and
 * draw them before the billboards, at positions from kiln_lens_point(&port.lens, ...).
 */
#ifndef KILN_T3D_H
#define KILN_T3D_H

#include <t3d/t3d.h>
#include <t3d/t3dmodel.h>

#include "kiln_rdpq.h"
#include "kiln_stage.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kiln_t3d {
    /* Of the frame that was last begun */
    kiln_lens lens;
    T3DViewport *viewport;

    /* The port's own. The CPU fills one frame while the RSP reads the other. */
    struct kiln_t3d_frame {
        T3DViewport viewport;
        T3DVertPacked *vertices;
        rspq_syncpoint_t done;
    } frames[2];
    uint32_t frame;
    uint32_t quad_room, quad_count;
    uint64_t faces[KILN_FACE_SPRITE + 1][4]; /* of the cell at the origin */
    kiln_vertex flips[8][4];
    int16_t *strips; /* the indices that draw 1 quad, 2 quads, and so on */
} kiln_t3d;

/* The memory for frames of so many quads and billboards. Less will do: the CPU then waits. */
size_t kiln_t3d_bytes(uint32_t quads);

/* `memory` is aligned to 16 bytes, and holds kiln_t3d_bytes(0) or more. Call rspq_wait() before the
 * port or its memory goes. */
kiln_status kiln_t3d_init(kiln_t3d *port, void *memory, size_t size);

/* Fills the attached surface, which needs a depth buffer: begins, and draws the quads and then the
 * billboards. What cannot be uploaded is left out, and the status says why. */
kiln_status kiln_t3d_draw_stage(kiln_t3d *port, const kiln_stage *stage);

/* In place of t3d_frame_start(): clears the depth, paints the sky, attaches the camera's viewport,
 * and sets the fog and a white ambient light. */
void kiln_t3d_begin(kiln_t3d *port, const kiln_stage *stage);

/* These set the render mode, the draw flags and the lights that they need, and leave them set. The
 * matrix stack must be as kiln_t3d_begin() left it. Billboards test depth, and write none. */
kiln_status kiln_t3d_draw_quads(kiln_t3d *port, const kiln_stage *stage);
kiln_status kiln_t3d_draw_billboards(kiln_t3d *port, const kiln_stage *stage);

/* A tile for a model whose material's texture is a reference. */
typedef struct kiln_t3d_skin {
    const kiln_texture *texture;
    uint32_t tile;
    kiln_status status; /* of its last upload */
} kiln_t3d_skin;

/* A dynTextureCb, whose userData is a kiln_t3d_skin. */
void kiln_t3d_upload_skin(void *skin, const T3DMaterial *material, rdpq_texparms_t *parms,
                          rdpq_tile_t descriptor);

#ifdef __cplusplus
}
#endif

#endif
