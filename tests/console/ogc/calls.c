/* Samplers, alpha compare, and what the port refuses. */
#include "files.h"
#include "report.h"
#include "screen.h"

static void say(const char *word, kiln_status status) {
    report(word);
    report_number(status);
}

/* In a row: a tile of 16x16 twice each way, under three samplers, and then magnified and smooth. */
static void draw_samplers(const kiln_texture *texture) {
    static const kiln_ogc_sampler samplers[] = {{GX_CLAMP, GX_CLAMP, false},
                                                {GX_MIRROR, GX_REPEAT, false},
                                                {GX_REPEAT, GX_CLAMP, false},
                                                {GX_CLAMP, GX_CLAMP, true}};
    screen_clear(0x214263FF);
    screen_use_pixels(FRAME_WIDTH, FRAME_HEIGHT);
    screen_start_own_pass(true);
    for (uint32_t i = 0; i < sizeof samplers / sizeof *samplers; i++) {
        say("bound", kiln_ogc_bind(texture, 1, &samplers[i]));
        screen_draw_box((box_t){(float)i * 32, 0, 32, 32}, UINT32_MAX,
                        samplers[i].is_smooth ? 1 : 2);
    }
    screen_report("drawn");
}

static void try_to_load(const kiln_catalogue *catalogue) {
    kiln_bundle *bundle = NULL;
    kiln_file *file = NULL;
    kiln_texture *texture = NULL;
    kiln_catalogue *other = NULL;
    say("no_level", kiln_ogc_load(&bundle, catalogue, 1000));
    say("no_file", kiln_ogc_load_file(&file, catalogue, "absent"));
    say("no_texture", kiln_ogc_load_texture(&texture, catalogue, "note.txt"));
    size_t size = 0;
    const void *note = read_file("note.txt", &size);
    say("no_pack", kiln_ogc_open_memory(&other, note, size));
    report("given");
    report_number(bundle != NULL || file != NULL || texture != NULL || other != NULL);

    if (kiln_ogc_load_file(&file, catalogue, "note.txt") == KILN_OK) {
        report("note");
        report_bytes();
        for (size_t i = 0; i < file->size; i++) {
            report_byte(((const uint8_t *)file->data)[i]);
        }
    }
    kiln_ogc_free(file);
}

static void try_to_draw(const kiln_texture *odd) {
    say("no_tile", kiln_ogc_bind(odd, odd->tile_count, NULL));
    say("no_map", kiln_ogc_upload(GX_TEXMAP7 + 1, odd, 0, NULL));
    say("odd_repeat", kiln_ogc_bind(odd, 0, &(kiln_ogc_sampler){.wrap_t = GX_REPEAT}));
    size_t size = 0;
    const void *file = read_file("n64.tex", &size);
    kiln_texture foreign;
    kiln_texture_open(&foreign, file, size);
    say("foreign", kiln_ogc_bind(&foreign, 0, NULL));
    say("indexed_frame", kiln_ogc_draw_frame(odd->texels, KILN_GX_CI8, 8, 8));
    say("wide_frame", kiln_ogc_draw_frame(odd->texels, KILN_GX_RGB565, 1025, 8));
    say("misaligned_frame", kiln_ogc_draw_frame(odd->texels + 16, KILN_GX_RGB565, 8, 8));
}

int main(void) {
    console_start();
    size_t size = 0;
    const void *pack = read_file("game.pak", &size);
    kiln_catalogue *catalogue = NULL;
    kiln_texture *tiles = NULL;
    kiln_texture *odd = NULL;
    if (kiln_ogc_open_memory(&catalogue, pack, size) == KILN_OK &&
        kiln_ogc_load_texture(&tiles, catalogue, "tiles.tex") == KILN_OK &&
        kiln_ogc_load_texture(&odd, catalogue, "odd.tex") == KILN_OK) {
        draw_samplers(tiles);
        try_to_load(catalogue);
        try_to_draw(odd);
    }
    report("finished;");
    return 0;
}
