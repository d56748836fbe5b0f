#include "kiln_t3d.h"

#include <math.h>

#define CACHE_LINE 16U
#define PAIRS_A_QUAD 2
#define TEXEL 32 /* in a vertex's coordinates */
#define ALL_FLIPS (KILN_FLIP_X | KILN_FLIP_Y | KILN_FLIP_DIAGONAL)

/* Tiny3D rounds the screen's size, times 128 over this, to a whole number. Its own choice, the sum
 * of the clipping planes, would stretch the picture by several in a hundred. */
#define DEPTH_SPAN 512.0F

static float real(kiln_fixed value) {
    return (float)value / KILN_ONE;
}

size_t kiln_t3d_bytes(uint32_t quads) {
    return 2 * ((size_t)quads + KILN_BATCH_QUADS) * PAIRS_A_QUAD * sizeof(T3DVertPacked);
}

kiln_status kiln_t3d_init(kiln_t3d *port, void *memory, size_t size) {
    *port = (kiln_t3d){.viewport = NULL};
    if (memory == NULL || size < kiln_t3d_bytes(0)) {
        return KILN_NO_ROOM;
    }
    if ((uintptr_t)memory % CACHE_LINE != 0) {
        return KILN_MISALIGNED;
    }
    port->quad_room = size / 2 / PAIRS_A_QUAD / sizeof(T3DVertPacked);
    port->frames[0].vertices = memory;
    port->frames[1].vertices = port->frames[0].vertices + port->quad_room * PAIRS_A_QUAD;
    for (uint8_t face = 0; face <= KILN_FACE_SPRITE; face++) {
        kiln_lens_quad(&port->lens, &(kiln_quad){.face = face}, port->faces[face]);
    }
    for (uint8_t flips = 0; flips <= ALL_FLIPS; flips++) {
        kiln_lens_quad(&port->lens, &(kiln_quad){.flips = flips}, port->flips[flips]);
    }
    return KILN_OK;
}

/* Beginning */

static void paint_sky(const kiln_sky *sky, uint32_t width, uint32_t height) {
    const float horizon = (float)(height / 2);
    const uint32_t colours[2] = {sky->zenith, sky->horizon};
    float corners[4][6];
    for (uint32_t i = 0; i < 4; i++) {
        const color_t colour = color_from_packed32(colours[i / 2]);
        float *corner = corners[i];
        corner[0] = (float)(i % 2 * width);
        corner[1] = i < 2 ? 0 : horizon;
        corner[2] = colour.r / 255.0F;
        corner[3] = colour.g / 255.0F;
        corner[4] = colour.b / 255.0F;
        corner[5] = 1;
    }
    rdpq_mode_begin();
    rdpq_set_mode_standard();
    rdpq_mode_combiner(RDPQ_COMBINER_SHADE);
    rdpq_mode_dithering(DITHER_SQUARE_SQUARE);
    rdpq_mode_end();
    rdpq_triangle(&TRIFMT_SHADE, corners[0], corners[1], corners[2]);
    rdpq_triangle(&TRIFMT_SHADE, corners[1], corners[3], corners[2]);
    rdpq_set_mode_fill(color_from_packed32(sky->ground | 0xFF));
    rdpq_fill_rectangle(0, (int32_t)height / 2, (int32_t)width, (int32_t)height);
}

static void aim(T3DViewport *viewport, const kiln_lens *lens, uint32_t width, uint32_t height) {
    T3DVec3 eye;
    T3DVec3 target;
    for (uint32_t i = 0; i < 3; i++) {
        eye.v[i] = real(lens->eye[i]);
        target.v[i] = eye.v[i] + real(lens->forward[i]) * KILN_CELL_UNITS;
    }
    *viewport = t3d_viewport_create();
    t3d_viewport_set_area(viewport, 0, 0, (int32_t)width, (int32_t)height);
    t3d_viewport_set_projection(viewport, 2 * atanf(real(lens->spread_y)), (float)lens->nearest,
                                (float)lens->farthest);
    t3d_viewport_set_w_normalize(viewport, 0, DEPTH_SPAN);
    t3d_viewport_look_at(viewport, &eye, &target, &(T3DVec3){{0, 1, 0}});
    t3d_viewport_attach(viewport);
}

static bool has_fog(const kiln_stage *stage) {
    return stage->fog.end > stage->fog.start;
}

/* Tiny3D measures fog in half the projection's z, and not by distance. */
static float fog_depth(const T3DViewport *viewport, kiln_fixed cells) {
    const T3DMat4 *projection = &viewport->matProj;
    return (projection->m[3][2] - projection->m[2][2] * real(cells) * KILN_CELL_UNITS) / 2;
}

static void set_state(const kiln_stage *stage) {
    static const uint8_t white[4] = {0xFF, 0xFF, 0xFF, 0xFF};
    rdpq_mode_begin();
    rdpq_set_mode_standard();
    rdpq_mode_zbuf(true, true);
    rdpq_mode_persp(true);
    rdpq_mode_antialias(stage->is_smooth ? AA_STANDARD : AA_NONE);
    rdpq_mode_filter(stage->is_smooth ? FILTER_BILINEAR : FILTER_POINT);
    rdpq_mode_dithering(DITHER_SQUARE_SQUARE);
    rdpq_mode_fog(has_fog(stage) ? RDPQ_FOG_STANDARD : 0);
    rdpq_mode_combiner(RDPQ_COMBINER_TEX_SHADE);
    rdpq_mode_end();
    rdpq_set_fog_color(color_from_packed32(stage->fog.colour));
    t3d_fog_set_enabled(has_fog(stage));
    t3d_light_set_ambient(white);
    t3d_light_set_count(0);
    t3d_state_set_vertex_fx(T3D_VERTEX_FX_NONE, 0, 0);
    t3d_state_set_drawflags(T3D_FLAG_DEPTH | T3D_FLAG_TEXTURED | T3D_FLAG_SHADED |
                            T3D_FLAG_CULL_BACK);
}

void kiln_t3d_begin(kiln_t3d *port, const kiln_stage *stage) {
    const surface_t *screen = rdpq_get_attached();
    port->frames[port->frame].done = rspq_syncpoint_new();
    port->frame ^= 1;
    struct kiln_t3d_frame *frame = &port->frames[port->frame];
    rspq_syncpoint_wait(frame->done);
    port->quad_count = 0;
    port->viewport = &frame->viewport;
    port->lens = kiln_lens_of(stage, screen->width, screen->height);

    aim(port->viewport, &port->lens, screen->width, screen->height);
    t3d_screen_clear_depth();
    if (!stage->hides_sky) {
        paint_sky(&stage->sky, screen->width, screen->height);
    }
    if (has_fog(stage)) {
        t3d_fog_set_range(fog_depth(port->viewport, stage->fog.start),
                          fog_depth(port->viewport, stage->fog.end));
    }
    set_state(stage);
}

/* Drawing */

/* Where a tile's edges are, by a corner's u or v. */
typedef struct edges {
    int16_t s[2], t[2];
} edges;

/* The RDP's filter takes a texel to be at its top-left corner, and not at its centre. */
static edges edges_of(const kiln_texture *texture, bool is_smooth) {
    const int16_t start = is_smooth ? -TEXEL / 2 : 0;
    return (edges){{start, (int16_t)(start + (int32_t)texture->width * TEXEL)},
                   {start, (int16_t)(start + (int32_t)texture->height * TEXEL)}};
}

static T3DVertPacked *take_quads(kiln_t3d *port, uint32_t count) {
    if (port->quad_count + count > port->quad_room) {
        rspq_syncpoint_wait(rspq_syncpoint_new());
        port->quad_count = 0;
    }
    port->quad_count += count;
    return port->frames[port->frame].vertices + (port->quad_count - count) * PAIRS_A_QUAD;
}

/* Two corners: their places moved by x and z, and their texels. */
static inline void put_pair(T3DVertPacked *pair, const kiln_vertex *places, int32_t x, int32_t z,
                            const kiln_vertex *texels, const edges *tile, uint32_t light) {
    *pair = (T3DVertPacked){
        .posA = {(int16_t)(places[0].x + x), places[0].y, (int16_t)(places[0].z + z)},
        .posB = {(int16_t)(places[1].x + x), places[1].y, (int16_t)(places[1].z + z)},
        .rgbaA = light,
        .rgbaB = light,
        .stA = {tile->s[texels[0].u], tile->t[texels[0].v]},
        .stB = {tile->s[texels[1].u], tile->t[texels[1].v]},
    };
}

static void send_quads(const T3DVertPacked *pairs, uint32_t count) {
    data_cache_hit_writeback(pairs, count * PAIRS_A_QUAD * sizeof *pairs);
    t3d_vert_load(pairs, 0, count * 4);
    for (uint32_t first = 0; first < count * 4; first += 4) {
        t3d_tri_draw(first, first + 1, first + 2);
        t3d_tri_draw(first, first + 2, first + 3);
    }
}

static void draw_batch(kiln_t3d *port, const kiln_quad *quads, uint32_t length, edges tile) {
    T3DVertPacked *pairs = take_quads(port, length);
    uint32_t count = 0;
    for (const kiln_quad *quad = quads; quad < quads + length; quad++) {
        if (!kiln_lens_holds(&port->lens, quad->x, quad->y) || quad->face > KILN_FACE_SPRITE) {
            continue;
        }
        const int32_t x = (quad->x - port->lens.origin_x) * KILN_CELL_UNITS;
        const int32_t z = (quad->y - port->lens.origin_y) * KILN_CELL_UNITS;
        const kiln_vertex *places = port->faces[quad->face];
        const kiln_vertex *texels = port->flips[quad->flips & ALL_FLIPS];
        T3DVertPacked *pair = pairs + count++ * PAIRS_A_QUAD;
        put_pair(pair, places, x, z, texels, &tile, quad->light | 0xFF);
        put_pair(pair + 1, places + 2, x, z, texels + 2, &tile, quad->light | 0xFF);
    }
    if (count != 0) {
        send_quads(pairs, count);
    }
}

/* rdpq does not know of Tiny3D's triangles, so it must be told to wait for them. */
static void end_triangles(void) {
    t3d_tri_sync();
    rdpq_sync_pipe();
    rdpq_sync_tile();
    rdpq_sync_load();
}

static kiln_status upload(const kiln_sheet *sheet, uint32_t tile) {
    if (sheet == NULL || sheet->texture == NULL) {
        return KILN_MISSING;
    }
    return kiln_rdpq_upload(TILE0, sheet->texture, tile, NULL);
}

static kiln_status first_fault(kiln_status earlier, kiln_status later) {
    return earlier != KILN_OK ? earlier : later;
}

kiln_status kiln_t3d_draw_quads(kiln_t3d *port, const kiln_stage *stage) {
    const kiln_draw_list *list = stage->list;
    if (port->quad_room == 0 || list == NULL) {
        return list == NULL ? KILN_OK : KILN_NO_ROOM;
    }
    kiln_status status = KILN_OK;
    kiln_status uploaded = KILN_OK;
    bool blends = false;
    end_triangles();
    set_state(stage);
    for (uint32_t i = 0; i < list->count; i++) {
        const kiln_call call = kiln_key_unpack(list->keys[i]);
        if (call.texture >= stage->scene->sheet_count) {
            status = first_fault(status, KILN_MISSING);
            continue;
        }
        const kiln_sheet *sheet = &stage->scene->sheets[call.texture];
        if (kiln_draw_uploads(list, i)) {
            end_triangles();
            if (call.translucent != blends) {
                blends = call.translucent;
                rdpq_mode_blender(blends ? RDPQ_BLENDER_MULTIPLY : 0);
            }
            uploaded = upload(sheet, kiln_call_tile(&call, sheet));
            status = first_fault(status, uploaded);
        }
        if (uploaded == KILN_OK) {
            draw_batch(port, list->batches[call.batch].quads, call.length,
                       edges_of(sheet->texture, stage->is_smooth));
        }
    }
    end_triangles();
    return status;
}

/* They are blended, since alpha compare is faulty in the two cycles that fog and mipmaps take. */
kiln_status kiln_t3d_draw_billboards(kiln_t3d *port, const kiln_stage *stage) {
    if (port->quad_room == 0 || stage->billboard_count == 0) {
        return stage->billboard_count == 0 ? KILN_OK : KILN_NO_ROOM;
    }
    kiln_status status = KILN_OK;
    const kiln_billboard *loaded = NULL;
    end_triangles();
    set_state(stage);
    rdpq_mode_zbuf(true, false);
    rdpq_mode_blender(RDPQ_BLENDER_MULTIPLY);
    for (uint32_t i = 0; i < stage->billboard_count; i++) {
        const kiln_billboard *billboard = &stage->billboards[i];
        kiln_vertex corners[4];
        if (!kiln_lens_billboard(&port->lens, billboard, corners)) {
            continue;
        }
        if (loaded == NULL || loaded->sheet != billboard->sheet ||
            loaded->tile != billboard->tile) {
            end_triangles();
            const kiln_status uploaded = upload(billboard->sheet, billboard->tile);
            status = first_fault(status, uploaded);
            if (uploaded != KILN_OK) {
                continue;
            }
            loaded = billboard;
        }
        const edges tile = edges_of(billboard->sheet->texture, stage->is_smooth);
        const uint32_t light = kiln_billboard_light(stage->scene, billboard) | 0xFF;
        T3DVertPacked *pairs = take_quads(port, 1);
        put_pair(pairs, corners, 0, 0, corners, &tile, light);
        put_pair(pairs + 1, corners + 2, 0, 0, corners + 2, &tile, light);
        send_quads(pairs, 1);
    }
    end_triangles();
    return status;
}

kiln_status kiln_t3d_draw_stage(kiln_t3d *port, const kiln_stage *stage) {
    kiln_t3d_begin(port, stage);
    const kiln_status status = kiln_t3d_draw_quads(port, stage);
    return first_fault(status, kiln_t3d_draw_billboards(port, stage));
}
