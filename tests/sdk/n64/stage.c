/* Draws each shot with Tiny3D and in software; or, when timed, counts its cycles. */
#include <malloc.h>

#include "kiln_t3d.h"
#include "rom.h"
#include "stage_shots.h"

enum {
    WIDTH = 320,
    HEIGHT = 240,
    MOST_QUADS = 1024
};

static surface_t screen;
static surface_t depth;
static kiln_t3d port;

static void start_port(uint32_t quads) {
    static void *memory;
    rspq_wait();
    free(memory);
    memory = memalign(16, kiln_t3d_bytes(quads));
    REQUIRE(kiln_t3d_init(&port, memory, kiln_t3d_bytes(quads)));
}

/* As a game draws a model: with a matrix of its own, and a material whose texture it supplies. */
static void draw_as_model(const kiln_stage *stage, const kiln_billboard *billboard) {
    static _Alignas(16) T3DMat4FP matrix;
    static _Alignas(16) T3DVertPacked pairs[2];
    float foot[3];
    kiln_vertex corners[4];
    if (!kiln_lens_billboard(&port.lens, billboard, corners)) {
        return;
    }
    rspq_wait();
    kiln_lens_point(&port.lens, billboard->x, billboard->y, billboard->lift - KILN_ONE / 2, foot);
    t3d_mat4fp_from_srt_euler(&matrix, (float[3]){1, 1, 1}, (float[3]){0, 0, 0}, foot);
    const kiln_vertex *low = &corners[1];
    for (int i = 0; i < 4; i++) {
        int16_t *place = t3d_vertbuffer_get_pos(pairs, i);
        place[0] = corners[i].x - (low[0].x + low[1].x) / 2;
        place[1] = corners[i].y - low[0].y;
        place[2] = corners[i].z - (low[0].z + low[1].z) / 2;
        t3d_vertbuffer_get_uv(pairs, i)[0] = corners[i].u * billboard->sheet->tile_width * 32;
        t3d_vertbuffer_get_uv(pairs, i)[1] = corners[i].v * billboard->sheet->tile_height * 32;
        *t3d_vertbuffer_get_color(pairs, i) = kiln_billboard_light(stage->scene, billboard);
    }
    data_cache_hit_writeback(&matrix, sizeof matrix);
    data_cache_hit_writeback(pairs, sizeof pairs);

    kiln_t3d_skin skin = {billboard->sheet->texture, billboard->tile, KILN_MISSING};
    T3DModelDrawConf supply = {.userData = &skin, .dynTextureCb = kiln_t3d_upload_skin};
    T3DModelState state = t3d_model_state_create();
    state.drawConf = &supply;
    T3DMaterial material = {
        .colorCombiner = RDPQ_COMBINER_TEX_SHADE,
        .blendMode = RDPQ_BLENDER_MULTIPLY,
        .renderFlags = T3D_FLAG_DEPTH | T3D_FLAG_TEXTURED | T3D_FLAG_SHADED,
        .textureA = {.texReference = 1, .textureHash = 1},
    };
    t3d_matrix_push(&matrix);
    /* Twice, so that the second upload must wait for the first triangles. */
    for (uint32_t half = 0; half < 2; half++) {
        state.lastTextureHashA = 0;
        t3d_model_draw_material(&material, &state);
        t3d_vert_load(pairs, 0, 4);
        t3d_tri_draw(0, half + 1, half + 2);
        t3d_tri_sync();
    }
    t3d_matrix_pop(1);
    REQUIRE(skin.status);
}

static void draw_with_own_models(kiln_stage stage) {
    kiln_t3d_begin(&port, &stage);
    for (uint32_t i = 0; i < stage.billboard_count; i++) {
        rdpq_sync_pipe();
        rdpq_mode_alphacompare(1);
        draw_as_model(&stage, &stage.billboards[i]);
    }
    REQUIRE(kiln_t3d_draw_quads(&port, &stage));
    stage.billboard_count = 0;
    REQUIRE(kiln_t3d_draw_billboards(&port, &stage));
}

static void draw_both(const stage_shot_t *shot, uint32_t number, const kiln_canvas *canvas) {
    stage_dress(shot, false);
    kiln_render_stage(canvas, stage_make(shot));
    data_cache_hit_writeback(canvas->rgba, WIDTH * HEIGHT * 4);
    const surface_t software = surface_make_linear(canvas->rgba, FMT_RGBA32, WIDTH, HEIGHT);
    rom_save("software", number, &software);

    start_port((shot->flags & SHOT_LITTLE_MEMORY) != 0 ? 0 : MOST_QUADS);
    stage_dress(shot, true);
    rdpq_attach(&screen, &depth);
    rom_clear(&screen, 0xFF00FFFF);
    if ((shot->flags & SHOT_OWN_MODELS) != 0) {
        draw_with_own_models(*stage_make(shot));
    } else {
        REQUIRE(kiln_t3d_draw_stage(&port, stage_make(shot)));
    }
    rdpq_detach_wait();
    rom_save("port", number, &screen);
}

static void time_frame(const stage_shot_t *shot, uint32_t number) {
    rdpq_attach(&screen, &depth);
    rspq_wait();
    const uint32_t start = rom_cycles();
    const kiln_stage *stage = stage_make(shot);
    const uint32_t made = rom_cycles();
    REQUIRE(kiln_t3d_draw_stage(&port, stage));
    const uint32_t sent = rom_cycles();
    rdpq_detach_wait();
    const kiln_cost cost = kiln_draw_cost(stage->list, stage->scene);
    rom_report_time(number, made - start, sent - made, cost.quads, cost.uploads);
}

int main(void) {
    const bool is_timed = rom_start();
    t3d_init((T3DInitParams){0});
    screen = surface_alloc(FMT_RGBA16, WIDTH, HEIGHT);
    depth = surface_alloc(FMT_RGBA16, WIDTH, HEIGHT);
    uint32_t count = 0;
    const stage_shot_t *shots = stage_shots_open(&count);
    assertf(shots != NULL, "the files of the stage do not open");
    if (is_timed) {
        stage_dress(shots, true);
        start_port(MOST_QUADS);
        for (uint32_t i = 0; i < count; i++) {
            if (stage_is_walkable(kiln_whole(shots[i].x), kiln_whole(shots[i].y))) {
                time_frame(&shots[i], i);
            }
        }
        rom_finish();
    }
    kiln_canvas canvas;
    const size_t size = kiln_canvas_bytes(WIDTH, HEIGHT);
    REQUIRE(kiln_canvas_init(&canvas, WIDTH, HEIGHT, memalign(16, size), size));
    for (uint32_t i = 0; i < count; i++) {
        draw_both(&shots[i], i, &canvas);
    }
    rom_finish();
}
