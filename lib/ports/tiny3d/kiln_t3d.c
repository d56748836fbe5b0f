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

/* A position with no normal, as a pair of vertices holds it. */
static uint64_t place_of(int32_t x, int32_t y, int32_t z) {
    return (uint64_t)(uint16_t)x << 48 | (uint64_t)(uint16_t)y << 32 | (uint64_t)(uint16_t)z << 16;
}

/* Where the indices for so many quads start: after those for every smaller number. */
static size_t strip_start(uint32_t quads) {
    return (size_t)quads * (quads - 1) / 2 * 4;
}

#define STRIP_BYTES (strip_start(KILN_BATCH_QUADS + 1) * sizeof(int16_t))

/* A command for each triangle would overflow rspq's queue, and the CPU would wait for the RSP. */
static void make_strips(int16_t *strips) {
    for (uint32_t quads = 1; quads <= KILN_BATCH_QUADS; quads++) {
        int16_t *indices = strips + strip_start(quads);
        for (int32_t first = 0; first < (int32_t)quads * 4; first += 4) {
            indices[first] = (int16_t)(first + 1);
            indices[first + 1] = (int16_t)(first + 2);
            indices[first + 2] = (int16_t)first;
            indices[first + 3] = (int16_t)(first + 3);
        }
        t3d_indexbuffer_convert(indices, (int)quads * 4);
        /* Versions of Tiny3D differ in how a new strip is marked before converting, but not after.
         */
        for (uint32_t first = 4; first < quads * 4; first += 4) {
            indices[first] |= INT16_MIN;
        }
    }
}

size_t kiln_t3d_bytes(uint32_t quads) {
    return STRIP_BYTES +
           2 * ((size_t)quads + KILN_BATCH_QUADS) * PAIRS_A_QUAD * sizeof(T3DVertPacked);
}

kiln_status kiln_t3d_init(kiln_t3d *port, void *memory, size_t size) {
    *port = (kiln_t3d){.viewport = NULL};
    if (memory == NULL || size < kiln_t3d_bytes(0)) {
        return KILN_NO_ROOM;
    }
    if ((uintptr_t)memory % CACHE_LINE != 0) {
        return KILN_MISALIGNED;
    }
    size -= size % CACHE_LINE;
    data_cache_hit_writeback_invalidate(memory, size);
    port->strips = UncachedAddr(memory);
    make_strips(port->strips);
    port->quad_room = (size - STRIP_BYTES) / 2 / PAIRS_A_QUAD / sizeof(T3DVertPacked);
    port->frames[0].vertices = (void *)((uint8_t *)port->strips + STRIP_BYTES);
    port->frames[1].vertices = port->frames[0].vertices + port->quad_room * PAIRS_A_QUAD;
    for (uint8_t face = 0; face <= KILN_FACE_SPRITE; face++) {
        kiln_vertex corners[4];
        kiln_lens_quad(&port->lens, &(kiln_quad){.face = face}, corners);
        for (uint32_t i = 0; i < 4; i++) {
            port->faces[face][i] = place_of(corners[i].x, corners[i].y, corners[i].z);
        }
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
    rdpq_mode_dithering(DITHER_SQUARE_NONE);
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
    /* The RDP samples a pixel at its top-left corner, so move the picture half a pixel that way. */
    viewport->matProj.m[2][0] = 1.0F / (float)width;
    viewport->matProj.m[2][1] = -1.0F / (float)height;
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
    rdpq_mode_dithering(DITHER_SQUARE_NONE);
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
    if (port->quad_room == 0) {
        return;
    }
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

/* Two corners' texel coordinates, as a pair of vertices holds them. The RDP's filter takes a texel
 * to be at its top-left corner, and not at its centre. */
static uint64_t texels_of(const kiln_vertex *corners, const kiln_texture *texture, bool is_smooth) {
    const uint32_t shift = is_smooth ? TEXEL / 2 : 0;
    uint64_t packed = 0;
    for (uint32_t i = 0; i < 2; i++) {
        packed = packed << 16 | (uint16_t)(corners[i].u * texture->width * TEXEL - shift);
        packed = packed << 16 | (uint16_t)(corners[i].v * texture->height * TEXEL - shift);
    }
    return packed;
}

static T3DVertPacked *take_quads(kiln_t3d *port, uint32_t count) {
    if (port->quad_count + count > port->quad_room) {
        rspq_syncpoint_wait(rspq_syncpoint_new());
        port->quad_count = 0;
    }
    port->quad_count += count;
    return port->frames[port->frame].vertices + (port->quad_count - count) * PAIRS_A_QUAD;
}

/* A T3DVertPacked, written in four stores past the cache: two places, the lights, the texels. */
static void put_pair(T3DVertPacked *pair, uint64_t first, uint64_t second, uint32_t light,
                     uint64_t texels) {
    volatile uint64_t *words = (volatile uint64_t *)pair;
    words[0] = first;
    words[1] = second;
    words[2] = (uint64_t)(light | 0xFF) << 32 | light | 0xFF;
    words[3] = texels;
}

static void send_quads(const kiln_t3d *port, const T3DVertPacked *pairs, uint32_t count) {
    t3d_vert_load(pairs, 0, count * 4);
    t3d_tri_draw_strip(port->strips + strip_start(count), (int)count * 4);
    t3d_tri_sync(); /* the next vertices would land on the last triangle, while it is being sent */
}

static void draw_batch(kiln_t3d *port, const kiln_quad *quads, uint32_t length,
                       const kiln_texture *texture, bool is_smooth) {
    const kiln_lens lens = port->lens;
    T3DVertPacked *pairs = take_quads(port, length);
    T3DVertPacked *next = pairs;
    uint32_t flips = UINT32_MAX;
    uint64_t texels[PAIRS_A_QUAD] = {0, 0};
    for (const kiln_quad *quad = quads; quad < quads + length; quad++) {
        if (!kiln_lens_holds(&lens, quad->x, quad->y) || quad->face > KILN_FACE_SPRITE) {
            continue;
        }
        if (quad->flips != flips) {
            flips = quad->flips;
            texels[0] = texels_of(port->flips[flips & ALL_FLIPS], texture, is_smooth);
            texels[1] = texels_of(port->flips[flips & ALL_FLIPS] + 2, texture, is_smooth);
        }
        /* z is added with its sign bit turned over, so that it cannot carry into y. */
        const uint64_t z_sign = place_of(0, 0, INT16_MIN);
        const uint64_t cell = z_sign ^ place_of((quad->x - lens.origin_x) * KILN_CELL_UNITS, 0,
                                                (quad->y - lens.origin_y) * KILN_CELL_UNITS);
        const uint64_t *face = port->faces[quad->face];
        const uint32_t light = quad->light;
        put_pair(next++, (cell + face[0]) ^ z_sign, (cell + face[1]) ^ z_sign, light, texels[0]);
        put_pair(next++, (cell + face[2]) ^ z_sign, (cell + face[3]) ^ z_sign, light, texels[1]);
    }
    if (next != pairs) {
        send_quads(port, pairs, (uint32_t)(next - pairs) / PAIRS_A_QUAD);
    }
}

static void draw_billboard(kiln_t3d *port, const kiln_stage *stage, const kiln_billboard *billboard,
                           const kiln_vertex corners[4]) {
    T3DVertPacked *pairs = take_quads(port, 1);
    const uint32_t light = kiln_billboard_light(stage->scene, billboard);
    for (const kiln_vertex *at = corners; at < corners + 4; at += 2) {
        put_pair(pairs + (at - corners) / 2, place_of(at[0].x, at[0].y, at[0].z),
                 place_of(at[1].x, at[1].y, at[1].z), light,
                 texels_of(at, billboard->sheet->texture, stage->is_smooth));
    }
    send_quads(port, pairs, 1);
}

/* rdpq does not know of Tiny3D's triangles, so it must be told to wait for them. */
static void wait_for_triangles(void) {
    rdpq_sync_pipe();
    rdpq_sync_tile();
    rdpq_sync_load();
}

static kiln_status upload(kiln_rdpq_series *series, const kiln_sheet *sheet, uint32_t tile) {
    if (sheet == NULL || sheet->texture == NULL) {
        return KILN_MISSING;
    }
    if (series->texture != sheet->texture || series->tile != tile) {
        wait_for_triangles();
    }
    return kiln_rdpq_upload_next(series, sheet->texture, tile);
}

static kiln_status first_fault(kiln_status earlier, kiln_status later) {
    return earlier != KILN_OK ? earlier : later;
}

static kiln_status draw_quads(kiln_t3d *port, const kiln_stage *stage) {
    const kiln_draw_list *list = stage->list;
    const kiln_scene *scene = stage->scene;
    kiln_status status = KILN_OK;
    kiln_rdpq_series series = {NULL, 0};
    bool blends = false;
    for (uint32_t i = 0; list != NULL && i < list->count; i++) {
        const kiln_call call = kiln_key_unpack(list->keys[i]);
        const kiln_sheet *sheet =
            call.texture < scene->sheet_count ? &scene->sheets[call.texture] : NULL;
        const kiln_status uploaded =
            upload(&series, sheet, sheet != NULL ? kiln_call_tile(&call, sheet) : 0);
        status = first_fault(status, uploaded);
        if (uploaded != KILN_OK) {
            continue;
        }
        if (call.translucent != blends) {
            blends = call.translucent;
            rdpq_sync_pipe();
            rdpq_mode_blender(blends ? RDPQ_BLENDER_MULTIPLY : 0);
        }
        draw_batch(port, list->batches[call.batch].quads, call.length, sheet->texture,
                   stage->is_smooth);
    }
    wait_for_triangles();
    return status;
}

/* They are blended, since alpha compare is faulty in the two cycles that fog and mipmaps take. */
static kiln_status draw_billboards(kiln_t3d *port, const kiln_stage *stage) {
    kiln_status status = KILN_OK;
    kiln_rdpq_series series = {NULL, 0};
    rdpq_mode_zbuf(true, false);
    rdpq_mode_blender(RDPQ_BLENDER_MULTIPLY);
    for (uint32_t i = 0; i < stage->billboard_count; i++) {
        const kiln_billboard *billboard = &stage->billboards[i];
        kiln_vertex corners[4];
        if (!kiln_lens_billboard(&port->lens, billboard, corners)) {
            continue;
        }
        const kiln_status uploaded = upload(&series, billboard->sheet, billboard->tile);
        status = first_fault(status, uploaded);
        if (uploaded == KILN_OK) {
            draw_billboard(port, stage, billboard, corners);
        }
    }
    wait_for_triangles();
    return status;
}

/* After whatever the game has drawn. False if no frame has been begun. */
static bool resume(const kiln_t3d *port, const kiln_stage *stage) {
    if (port->viewport == NULL) {
        return false;
    }
    t3d_tri_sync();
    wait_for_triangles();
    set_state(stage);
    return true;
}

kiln_status kiln_t3d_draw_quads(kiln_t3d *port, const kiln_stage *stage) {
    return resume(port, stage) ? draw_quads(port, stage) : KILN_NO_ROOM;
}

kiln_status kiln_t3d_draw_billboards(kiln_t3d *port, const kiln_stage *stage) {
    return resume(port, stage) ? draw_billboards(port, stage) : KILN_NO_ROOM;
}

kiln_status kiln_t3d_draw_stage(kiln_t3d *port, const kiln_stage *stage) {
    kiln_t3d_begin(port, stage);
    if (port->viewport == NULL) {
        return KILN_NO_ROOM;
    }
    const kiln_status status = draw_quads(port, stage);
    return first_fault(status, draw_billboards(port, stage));
}
