/* Loads each shot's level and draws its 2D list. With libogc, every other level comes by a FILE. */
#include "files.h"
#include "flat_shots.h"
#include "report.h"
#include "screen.h"

static uint32_t texel_loads, palette_loads;

/* The linker sends the port's calls here. */
void load_texels(GXTexObj *object, u8 map) __asm__("__real_GX_LoadTexObj");
void load_palette(GXTlutObj *object, u32 name) __asm__("__real_GX_LoadTlut");
void count_texels(GXTexObj *object, u8 map) __asm__("__wrap_GX_LoadTexObj");
void count_palette(GXTlutObj *object, u32 name) __asm__("__wrap_GX_LoadTlut");

void count_texels(GXTexObj *object, u8 map) {
    texel_loads++;
    load_texels(object, map);
}

void count_palette(GXTlutObj *object, u32 name) {
    palette_loads++;
    load_palette(object, name);
}

static void draw_red_square(float corner, float side) {
    GX_SetScissor(0, 0, FLAT_WIDTH, FLAT_HEIGHT);
    screen_use_pixels(FLAT_WIDTH, FLAT_HEIGHT);
    screen_start_own_pass(false);
    screen_draw_box((box_t){corner, corner, side, side}, 0xFF0000FF, 1);
}

/* Any of these would spoil the list, if the port kept it. */
static void leave_other_modes(void) {
    GX_SetScissor(24, 24, FLAT_WIDTH - 48, FLAT_HEIGHT - 48);
    GX_SetNumTevStages(3);
    GX_SetNumTexGens(0);
    GX_SetCullMode(GX_CULL_FRONT);
    GX_SetZMode(GX_TRUE, GX_GREATER, GX_TRUE);
    GX_SetColorUpdate(GX_FALSE);
    GX_SetAlphaCompare(GX_GREATER, 255, GX_AOP_AND, GX_ALWAYS, 0);
    GX_SetBlendMode(GX_BM_BLEND, GX_BL_INVSRCALPHA, GX_BL_SRCALPHA, GX_LO_CLEAR);
    GX_SetFog(GX_FOG_PERSP_LIN, 0, 1, 1, 100, (GXColor){0, 255, 0, 255});
}

static kiln_status draw(const kiln_catalogue *catalogue, const flat_shot_t *shot) {
    const bool is_amid_game = (shot->flags & FLAT_AMID_GAME) != 0;
    kiln_bundle *bundle = NULL;
    kiln_status status =
        kiln_ogc_load(&bundle, catalogue, kiln_catalogue_find(catalogue, shot->level));
    if (status != KILN_OK) {
        return status;
    }
    flat_shot_tamper(shot, bundle);
    const kiln_flat_list *list = flat_shot_list(shot, bundle);
    screen_clear(FLAT_BACKGROUND);
    if (is_amid_game) {
        draw_red_square(0, 8);
        leave_other_modes();
    }
    texel_loads = palette_loads = 0;
    status = kiln_ogc_draw_flat(list);
    if (is_amid_game) {
        draw_red_square(8, 32);
    }
    report("loads");
    report_number(texel_loads);
    report_number(palette_loads);
    screen_report("drawn");
    kiln_ogc_free(bundle);
    return status != KILN_OK ? status : list->status;
}

static bool read_memory(void *pack, uint32_t offset, void *buffer, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) {
        ((uint8_t *)buffer)[i] = ((const uint8_t *)pack)[offset + i];
    }
    return true;
}

static kiln_status open_elsewhere(kiln_catalogue **catalogue, const void *pack, size_t size) {
#if __STDC_HOSTED__
    (void)read_memory;
    return kiln_ogc_open(catalogue, fmemopen((void *)pack, size, "rb"));
#else
    (void)size;
    return kiln_ogc_open_reader(catalogue, read_memory, (void *)pack);
#endif
}

int main(void) {
    console_start();
    size_t size = 0;
    const void *pack = read_file("game.pak", &size);
    kiln_catalogue *catalogues[2];
    kiln_status opened = kiln_ogc_open_memory(&catalogues[0], pack, size);
    if (opened == KILN_OK) {
        opened = open_elsewhere(&catalogues[1], pack, size);
    }
    const flat_shot_t *shots = read_file("shots.bin", &size);
    for (size_t i = 0; i < size / sizeof *shots; i++) {
        const kiln_status status = opened == KILN_OK ? draw(catalogues[i % 2], &shots[i]) : opened;
        report("status");
        report_number(status);
    }
    report("finished;");
    return 0;
}
