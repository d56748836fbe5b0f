#include "console.h"
#include "flat_console.h"
#include "report.h"

extern const uint8_t game_pak[], game_pak_end[];
extern const flat_shot_t shots_bin[], shots_bin_end[];

static void report_frame(void) {
    report("drawn");
    report_bytes();
    for (uint32_t y = 0; y < FLAT_HEIGHT; y++) {
        for (uint32_t x = 0; x < FLAT_WIDTH; x++) {
            const uint32_t colour = console_flat_pixel(x, y);
            report_byte(colour >> 16);
            report_byte(colour >> 8);
            report_byte(colour);
        }
    }
}

static kiln_status draw(const kiln_catalogue *catalogue, const flat_shot_t *shot) {
    static _Alignas(KILN_ALIGNMENT) uint8_t memory[1024 * 1024];
    const uint32_t id = kiln_catalogue_find(catalogue, shot->level);
    kiln_bundle bundle;
    kiln_status status = kiln_bundle_load(&bundle, catalogue, id, memory, sizeof memory);
    if (status != KILN_OK) {
        return status;
    }
    console_flush(memory, kiln_bundle_bytes(catalogue, id));
    flat_shot_tamper(shot, &bundle);
    const kiln_flat_list *list = flat_shot_list(shot, &bundle);
    flat_loads_t loads = {0, 0};
    status = console_draw_flat(list, shot->flags, &loads);
    report("loads");
    report_number(loads.texels);
    report_number(loads.palettes);
    report_frame();
    return status != KILN_OK ? status : list->status;
}

int main(void) {
    console_start();
    kiln_catalogue catalogue;
    const kiln_status opened =
        kiln_catalogue_open(&catalogue, game_pak, (uintptr_t)game_pak_end - (uintptr_t)game_pak);
    const size_t count = ((uintptr_t)shots_bin_end - (uintptr_t)shots_bin) / sizeof *shots_bin;
    for (size_t i = 0; i < count; i++) {
        const kiln_status status = opened == KILN_OK ? draw(&catalogue, &shots_bin[i]) : opened;
        report("status");
        report_number(status);
    }
    report("finished;");
    return 0;
}
