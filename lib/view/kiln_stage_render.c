/* Apart from kiln_stage.c, so that a game that draws with a port links no software renderer. */
#include "kiln_stage.h"

#include "kiln_paint.h"
#include "kiln_render.h"

static void draw_billboard(const kiln_canvas *canvas, const kiln_stage *stage,
                           const kiln_billboard *billboard) {
    const kiln_sheet *sheet = billboard->sheet;
    if (sheet == NULL || sheet->rgba == NULL || billboard->tile >= sheet->tile_count) {
        return;
    }
    const kiln_sprite sprite = {
        billboard->x,
        billboard->y,
        billboard->lift,
        billboard->width != 0 ? billboard->width : KILN_ONE,
        billboard->height != 0 ? billboard->height : KILN_ONE,
        sheet->rgba + (size_t)billboard->tile * sheet->tile_width * sheet->tile_height * 4,
        sheet->tile_width,
        sheet->tile_height,
    };
    kiln_render_sprite(canvas, stage->scene, &stage->camera, &sprite);
}

static void draw_fog(const kiln_canvas *canvas, const kiln_fog *fog) {
    const int64_t length = (int64_t)fog->end - fog->start;
    for (size_t at = 0; at < (size_t)canvas->width * canvas->height; at++) {
        const int64_t inside = (int64_t)canvas->depth[at] - fog->start;
        if (canvas->depth[at] == KILN_FAR || inside <= 0) {
            continue;
        }
        const uint32_t amount = inside < length ? (uint32_t)(inside * 255 / length) : 255;
        uint8_t *pixel = canvas->rgba + at * 4;
        for (uint32_t i = 0; i < 3; i++) {
            pixel[i] = kiln_mix(pixel[i], kiln_channel(fog->colour, i), amount);
        }
    }
}

void kiln_render_stage(const kiln_canvas *canvas, const kiln_stage *stage) {
    if (canvas->depth == NULL || !kiln_canvas_usable(canvas)) {
        return;
    }
    kiln_render_scene(canvas, stage->scene, &stage->camera, &stage->sky);
    for (uint32_t i = 0; i < stage->billboard_count; i++) {
        draw_billboard(canvas, stage, &stage->billboards[i]);
    }
    if (stage->fog.end > stage->fog.start) {
        draw_fog(canvas, &stage->fog);
    }
}
