/* Has the console draw textures, and reports the pixels. */
#include "console.h"
#include "kiln_decode.h"
#include "memory.h"
#include "report.h"

static _Alignas(KILN_ALIGNMENT) uint8_t scratch[64 * 1024];

static void report_screen(uint32_t width, uint32_t height) {
    report("drawn");
    report_number(width);
    report_number(height);
    report_bytes();
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            const uint32_t colour = console_pixel(x, y);
            report_byte(colour >> 16);
            report_byte(colour >> 8);
            report_byte(colour);
            report_byte(console_pixel(width + x, y));
        }
    }
}

/* A preview has only level 0, so the others are compared with what its decoder makes of them. */
static void report_decoded(const kiln_texture *texture, uint32_t tile, uint32_t level) {
    const kiln_mip *mip = &texture->levels[level];
    if (kiln_decode(texture, tile, level, scratch, sizeof scratch)) {
        report("decoded");
        report_number(mip->width);
        report_number(mip->height);
        report_bytes();
        for (uint32_t i = 0; i < mip->width * mip->height * 4; i++) {
            report_byte(scratch[i]);
        }
    }
}

kiln_status show_texture(const void *data, size_t size) {
    kiln_texture texture;
    const kiln_status status = kiln_texture_open(&texture, data, size);
    for (uint32_t tile = 0; tile < texture.tile_count; tile++) {
        for (uint32_t level = 0; level < texture.level_count; level++) {
            console_draw(&texture, tile, level);
            report_screen(texture.levels[level].width, texture.levels[level].height);
            if (level != 0) {
                report_decoded(&texture, tile, level);
            }
        }
    }
    return status;
}

/* Half of the DMA's alignment is enough for the CPU, so only the loader's own check can object. */
kiln_status show_misaligned_texture(const void *data, size_t size) {
    kiln_texture texture;
    const kiln_status status = kiln_texture_open(&texture, data, size);
    if (status != KILN_OK || size > sizeof scratch - KILN_ALIGNMENT) {
        return KILN_UNSUPPORTED;
    }
    const void *copy = memcpy(scratch + KILN_FORMAT_ALIGNMENT(texture.format) / 2, data, size);
    return kiln_texture_open(&texture, copy, size);
}

/* The entry is a width, a height and a pitch, and then rows of pixels. */
kiln_status show_frame(const void *data, size_t size) {
    const struct { uint32_t width, height, pitch; } *frame = data;
    if (size < sizeof *frame ||
        !console_draw_frame(frame + 1, frame->width, frame->height, frame->pitch)) {
        return KILN_UNSUPPORTED;
    }
    report_screen(frame->width, frame->height);
    return KILN_OK;
}
