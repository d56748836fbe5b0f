/* Draws each 2.5D shot with the port and in software. */
#include <stdlib.h>

#include "report.h"
#include "screen.h"
#include "stage_shots.h"

/* As a game would draw a model of its own: where the lens puts it, in the stage's fog. */
static kiln_status draw_own_model(kiln_ogc_view *view, const kiln_stage *stage,
                                  const kiln_billboard *prop) {
    static const float corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const float width = (float)(prop->width != 0 ? prop->width : KILN_ONE) / KILN_ONE;
    const float height = (float)(prop->height != 0 ? prop->height : KILN_ONE) / KILN_ONE;
    float foot[3];
    kiln_lens_point(&view->lens, prop->x, prop->y, prop->lift - KILN_ONE / 2, foot);
    kiln_ogc_use_view(view, stage);
    GX_LoadPosMtxImm(view->matrix, GX_PNMTX0);
    screen_start_own_pass(true);
    const kiln_status status = kiln_ogc_bind(prop->sheet->texture, prop->tile, NULL);
    GX_Begin(GX_QUADS, GX_VTXFMT0, 4);
    for (uint32_t i = 0; i < 4; i++) {
        const float across = (corners[i][0] - 0.5F) * width * KILN_CELL_UNITS;
        GX_Position3f32(foot[0] + across * view->matrix[0][0],
                        foot[1] + (1 - corners[i][1]) * height * KILN_CELL_UNITS,
                        foot[2] + across * view->matrix[0][2]);
        GX_Color1u32(kiln_billboard_light(stage->scene, prop) | 0xFF);
        GX_TexCoord2f32(corners[i][0], corners[i][1]);
    }
    GX_End();
    return status;
}

/* The models come first, so that a transparent texel that wrote depth would leave a hole. */
static kiln_status draw_with_own_models(const kiln_stage *stage) {
    kiln_ogc_view view;
    kiln_ogc_begin(&view, stage, 4, 3);
    kiln_status status = KILN_OK;
    for (uint32_t i = 0; i < stage->billboard_count && status == KILN_OK; i++) {
        status = draw_own_model(&view, stage, &stage->billboards[i]);
    }
    return status == KILN_OK ? kiln_ogc_draw_quads(&view, stage) : status;
}

static void draw_both(const stage_shot_t *shot, const kiln_canvas *canvas) {
    stage_dress(shot, false);
    kiln_render_stage(canvas, stage_make(shot));
    report("software");
    report_bytes();
    for (uint32_t i = 0; i < FRAME_WIDTH * FRAME_HEIGHT * 4; i++) {
        if (i % 4 != 3) {
            report_byte(canvas->rgba[i]);
        }
    }
    stage_dress(shot, true);
    const kiln_stage *stage = stage_make(shot);
    screen_clear(0xFF00FFFF);
    const kiln_status status = (shot->flags & SHOT_OWN_MODELS) != 0
                                   ? draw_with_own_models(stage)
                                   : kiln_ogc_draw_stage(stage, 4, 3);
    screen_report("drawn");
    report("status");
    report_number(status);
}

int main(void) {
    console_start();
    uint32_t count = 0;
    const stage_shot_t *shots = stage_shots_open(&count);
    const size_t size = kiln_canvas_bytes(FRAME_WIDTH, FRAME_HEIGHT);
    kiln_canvas canvas;
    if (kiln_canvas_init(&canvas, FRAME_WIDTH, FRAME_HEIGHT, malloc(size), size) == KILN_OK) {
        for (uint32_t i = 0; i < count; i++) {
            draw_both(&shots[i], &canvas);
        }
    }
    report("finished;");
    return 0;
}
