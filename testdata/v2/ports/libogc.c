/* Makes every call of release 2.0's libogc port. It is compiled and linked, and never edited. */
#include "game.h"
#include "kiln_ogc.h"

static kiln_status status;

static void note(kiln_status latest) {
    status = status != KILN_OK ? status : latest;
}

kiln_status use_libogc(const void *pack, size_t size, kiln_reader reader, void *context,
                       const kiln_flat_list *list, const kiln_stage *stage) {
    kiln_catalogue *catalogue = NULL;
    note(kiln_ogc_open_reader(&catalogue, reader, context));
    kiln_ogc_free(catalogue);
#if __STDC_HOSTED__
    FILE *file = fopen("game.pak", "rb");
    note(kiln_ogc_open(&catalogue, file));
    kiln_ogc_free(catalogue);
    note(kiln_catalogue_bytes(kiln_ogc_read, file) != 0 ? KILN_OK : KILN_MISSING);
    fclose(file);
#endif
    kiln_bundle *cave = NULL;
    kiln_file *notes = NULL;
    kiln_texture *walls = NULL;
    note(kiln_ogc_open_memory(&catalogue, pack, size));
    note(kiln_ogc_load(&cave, catalogue, GAME_LEVEL_CAVE));
    note(kiln_ogc_load_file(&notes, catalogue, "text/notes"));
    note(kiln_ogc_load_texture(&walls, catalogue, "walls.tex"));
    kiln_ogc_write_back(walls);

    const kiln_ogc_sampler sampler = {.wrap_s = GX_REPEAT, .wrap_t = GX_MIRROR, .is_smooth = true};
    note(kiln_ogc_upload(GX_TEXMAP0, walls, 1, &sampler));
    note(kiln_ogc_bind(walls, 0, NULL));
    note(kiln_ogc_draw_flat(list));
    note(kiln_ogc_draw_frame(pack, KILN_GX_RGB565, 4, 4));
    note(kiln_ogc_draw_stage(stage, 4, 3));

    kiln_ogc_view view;
    float point[3];
    kiln_ogc_begin(&view, stage, 16, 9);
    note(kiln_ogc_draw_quads(&view, stage));
    kiln_ogc_use_view(&view, stage);
    kiln_lens_point(&view.lens, KILN_ONE, KILN_ONE, 0, point);
    GX_LoadPosMtxImm(view.matrix, GX_PNMTX0);
    GX_LoadProjectionMtx(view.projection, GX_PERSPECTIVE);
    note(kiln_ogc_draw_billboards(&view, stage));
    return status;
}
