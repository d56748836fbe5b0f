/* Makes every call of release 2.0's Tiny3D port. It is compiled and linked, and never edited. */
#include <malloc.h>

#include "kiln_t3d.h"

static kiln_status status;

static void note(kiln_status latest) {
    status = status != KILN_OK ? status : latest;
}

kiln_status use_tiny3d(const kiln_stage *stage, const T3DModel *model,
                       const kiln_texture *texture) {
    static kiln_t3d port;
    note(kiln_t3d_init(&port, memalign(16, kiln_t3d_bytes(100)), kiln_t3d_bytes(100)));
    note(kiln_t3d_draw_stage(&port, stage));

    kiln_t3d_begin(&port, stage);
    note(kiln_t3d_draw_quads(&port, stage));
    float point[3];
    kiln_lens_point(&port.lens, KILN_ONE, KILN_ONE, 0, point);
    t3d_viewport_attach(port.viewport);
    kiln_t3d_skin skin = {.texture = texture, .tile = 1};
    t3d_model_draw_custom(
        model, (T3DModelDrawConf){.userData = &skin, .dynTextureCb = kiln_t3d_upload_skin});
    note(skin.status);
    note(kiln_t3d_draw_billboards(&port, stage));
    return status;
}
