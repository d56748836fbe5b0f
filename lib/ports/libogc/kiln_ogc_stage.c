#include "kiln_ogc_internal.h"

static float real(kiln_fixed value) {
    return (float)value / KILN_ONE;
}

/* Beginning */

static void paint_band(float top, float bottom, uint32_t top_colour, uint32_t bottom_colour) {
    kiln_ogc_put(0, top, 0, top_colour | 0xFF, 0, 0);
    kiln_ogc_put(1, top, 0, top_colour | 0xFF, 0, 0);
    kiln_ogc_put(1, bottom, 0, bottom_colour | 0xFF, 0, 0);
    kiln_ogc_put(0, bottom, 0, bottom_colour | 0xFF, 0, 0);
}

static void paint_sky(const kiln_sky *sky) {
    kiln_ogc_start_flat_pass(1, 2, false);
    GX_Begin(GX_QUADS, KILN_OGC_FORMAT, 8);
    paint_band(0, 1, sky->zenith, sky->horizon);
    paint_band(1, 2, sky->ground, sky->ground);
    GX_End();
    kiln_ogc_end_pass();
}

/* The eye looks along -Z, and GX wants depths from -1 at the nearest to 0 at the farthest. */
static kiln_ogc_view view_of(kiln_lens lens) {
    const float ahead_x = real(lens.forward[0]);
    const float ahead_z = real(lens.forward[2]);
    const float x = real(lens.eye[0]);
    const float z = real(lens.eye[2]);
    const float depth = -(float)lens.nearest / (float)(lens.farthest - lens.nearest);
    const kiln_ogc_view view = {
        .lens = lens,
        .matrix = {{-ahead_z, 0, ahead_x, ahead_z * x - ahead_x * z},
                   {0, 1, 0, -real(lens.eye[1])},
                   {-ahead_x, 0, -ahead_z, ahead_x * x + ahead_z * z}},
        .projection = {{1 / real(lens.spread_x > 0 ? lens.spread_x : 1), 0, 0, 0},
                       {0, 1 / real(lens.spread_y > 0 ? lens.spread_y : 1), 0, 0},
                       {0, 0, depth, depth * (float)lens.farthest},
                       {0, 0, -1, 0}},
    };
    return view;
}

void kiln_ogc_begin(kiln_ogc_view *view, const kiln_stage *stage, uint32_t width, uint32_t height) {
    *view = view_of(kiln_lens_of(stage, width, height));
    if (!stage->hides_sky) {
        paint_sky(&stage->sky);
    }
}

void kiln_ogc_use_view(const kiln_ogc_view *view, const kiln_stage *stage) {
    const kiln_fog *fog = &stage->fog;
    GX_LoadProjectionMtx(kiln_ogc_unconst(view->projection), GX_PERSPECTIVE);
    GX_SetFog(fog->end > fog->start ? GX_FOG_PERSP_LIN : GX_FOG_NONE,
              real(fog->start) * KILN_CELL_UNITS, real(fog->end) * KILN_CELL_UNITS,
              (f32)view->lens.nearest, (f32)view->lens.farthest, kiln_ogc_colour(fog->colour));
}

/* Drawing */

/* What a pass has loaded, and the first of its faults. */
typedef struct series {
    kiln_ogc_sampler sampler;
    const void *texels, *palette;
    kiln_status status;
} series;

static series start_pass(const kiln_ogc_view *view, const kiln_stage *stage, bool writes_depth) {
    kiln_ogc_use_view(view, stage);
    kiln_ogc_start_pass(view->matrix, true);
    GX_SetCullMode(GX_CULL_FRONT); /* GX's front is the clockwise side */
    GX_SetZMode(GX_TRUE, GX_LEQUAL, writes_depth ? GX_TRUE : GX_FALSE);
    return (series){.sampler = {GX_CLAMP, GX_CLAMP, stage->is_smooth}};
}

static bool upload(series *loaded, const kiln_sheet *sheet, uint32_t tile) {
    const kiln_texture *texture = sheet != NULL ? sheet->texture : NULL;
    const bool is_missing = texture == NULL || tile >= texture->tile_count;
    if (is_missing || !kiln_ogc_takes(texture)) {
        if (loaded->status == KILN_OK) {
            loaded->status = is_missing ? KILN_MISSING : KILN_UNSUPPORTED;
        }
        return false;
    }
    kiln_ogc_image image = {.texture = texture,
                            .texels = kiln_texels(texture, tile, 0),
                            .palette = kiln_palette(texture, tile),
                            .level_count = texture->level_count};
    image.loads_texels = image.texels != loaded->texels;
    image.loads_palette = image.palette != loaded->palette;
    kiln_ogc_load_image(GX_TEXMAP0, &image, &loaded->sampler);
    loaded->texels = image.texels;
    loaded->palette = image.palette;
    return true;
}

static void put_quad(const kiln_vertex corners[4], uint32_t light) {
    for (const kiln_vertex *at = corners; at < corners + 4; at++) {
        kiln_ogc_put(at->x, at->y, at->z, light | 0xFF, at->u, at->v);
    }
}

static void draw_batch(const kiln_lens *lens, const kiln_quad *quads, uint32_t length) {
    kiln_vertex corners[KILN_BATCH_QUADS][4];
    uint32_t lights[KILN_BATCH_QUADS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < length; i++) {
        if (kiln_lens_quad(lens, &quads[i], corners[count])) {
            lights[count++] = quads[i].light;
        }
    }
    if (count != 0) {
        GX_Begin(GX_QUADS, KILN_OGC_FORMAT, (u16)(count * 4));
        for (uint32_t i = 0; i < count; i++) {
            put_quad(corners[i], lights[i]);
        }
        GX_End();
    }
}

kiln_status kiln_ogc_draw_quads(const kiln_ogc_view *view, const kiln_stage *stage) {
    const kiln_draw_list *list = stage->list;
    const kiln_scene *scene = stage->scene;
    series loaded = start_pass(view, stage, true);
    bool blends = false;
    for (uint32_t i = 0; list != NULL && i < list->count; i++) {
        const kiln_call call = kiln_key_unpack(list->keys[i]);
        const kiln_sheet *sheet =
            call.texture < scene->sheet_count ? &scene->sheets[call.texture] : NULL;
        if (!upload(&loaded, sheet, sheet != NULL ? kiln_call_tile(&call, sheet) : 0)) {
            continue;
        }
        if (call.translucent != blends) {
            blends = call.translucent;
            kiln_ogc_set_cut_out(blends);
            kiln_ogc_set_blending(blends);
        }
        draw_batch(&view->lens, list->batches[call.batch].quads, call.length);
    }
    kiln_ogc_end_pass();
    return loaded.status;
}

kiln_status kiln_ogc_draw_billboards(const kiln_ogc_view *view, const kiln_stage *stage) {
    series loaded = start_pass(view, stage, false);
    kiln_ogc_set_cut_out(true);
    kiln_ogc_set_blending(true);
    for (uint32_t i = 0; i < stage->billboard_count; i++) {
        const kiln_billboard *billboard = &stage->billboards[i];
        kiln_vertex corners[4];
        if (kiln_lens_billboard(&view->lens, billboard, corners) &&
            upload(&loaded, billboard->sheet, billboard->tile)) {
            const uint32_t light = kiln_billboard_light(stage->scene, billboard);
            GX_Begin(GX_QUADS, KILN_OGC_FORMAT, 4);
            put_quad(corners, light);
            GX_End();
        }
    }
    kiln_ogc_end_pass();
    return loaded.status;
}

kiln_status kiln_ogc_draw_stage(const kiln_stage *stage, uint32_t width, uint32_t height) {
    kiln_ogc_view view;
    kiln_ogc_begin(&view, stage, width, height);
    const kiln_status of_quads = kiln_ogc_draw_quads(&view, stage);
    const kiln_status of_billboards = kiln_ogc_draw_billboards(&view, stage);
    return of_quads != KILN_OK ? of_quads : of_billboards;
}
