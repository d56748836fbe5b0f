/* Makes every call of release 2.0's libdragon port. It is compiled and linked, and never edited. */
#include <malloc.h>

#include "game.h"
#include "kiln_rdpq.h"

static kiln_status status;

static void note(kiln_status latest) {
    status = status != KILN_OK ? status : latest;
}

kiln_status use_libdragon(const void *pack, size_t size, const surface_t *screen,
                          const kiln_flat_list *list) {
    kiln_catalogue *catalogue = NULL;
    note(kiln_rdpq_open_memory(&catalogue, pack, size));
    kiln_rdpq_free(catalogue);
    note(kiln_rdpq_open_rom(&catalogue, 0x10100000));
    kiln_rdpq_free(catalogue);
    note(kiln_catalogue_bytes(kiln_rdpq_read, (void *)0x10100000) != 0 ? KILN_OK : KILN_MISSING);

    kiln_bundle *cave = NULL;
    kiln_file *notes = NULL;
    kiln_texture *walls = NULL;
    note(kiln_rdpq_open(&catalogue, "rom:/game.pak"));
    note(kiln_rdpq_load(&cave, catalogue, GAME_LEVEL_CAVE));
    note(kiln_rdpq_load_file(&notes, catalogue, "text/notes"));
    note(kiln_rdpq_load_texture(&walls, catalogue, "walls.tex"));
    kiln_rdpq_write_back(walls);

    kiln_rdpq_series series = {.texture = NULL, .tile = 0};
    note(kiln_rdpq_upload(TILE1, walls, 0, &(rdpq_texparms_t){.s.repeats = 2}));
    note(kiln_rdpq_upload_next(&series, walls, 1));
    note(kiln_rdpq_bind(walls, 0, NULL));
    note(kiln_rdpq_blit(walls, 1, 8.5F, 4, &(rdpq_blitparms_t){.flip_x = true}));
    const surface_t surface = kiln_rdpq_surface(walls, 1, 0);
    rdpq_tex_blit(&surface, 0, 0, NULL);

    static kiln_rdpq port;
    note(kiln_rdpq_init(&port, memalign(16, kiln_rdpq_bytes(100)), kiln_rdpq_bytes(100)));
    port.is_scissored = true;
    note(kiln_rdpq_draw_flat(&port, screen, list));
    return status;
}
