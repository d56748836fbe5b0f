/* Draws 0.tex, 1.tex and so on in each way that the port offers, with their tiles in a row. */
#include <stdio.h>

#include "kiln_rdpq.h"
#include "rom.h"

enum {
    WIDTH = 400,
    HEIGHT = 128
};

#define BACKGROUND 0x214263FFu

typedef kiln_status (*way_t)(const kiln_texture *texture, uint32_t tile, int32_t x);

static kiln_status draw_loaded(kiln_status status, const kiln_texture *texture, int32_t x) {
    if (status == KILN_OK) {
        rdpq_mode_mipmap(MIPMAP_NONE, 0);
        rdpq_texture_rectangle(TILE0, x, 0, x + texture->width, texture->height, 0, 0);
    }
    return status;
}

static kiln_status bind(const kiln_texture *texture, uint32_t tile, int32_t x) {
    return draw_loaded(kiln_rdpq_bind(texture, tile, NULL), texture, x);
}

static kiln_status in_series(const kiln_texture *texture, uint32_t tile, int32_t x) {
    static kiln_rdpq_series series;
    series.texture = tile != 0 ? series.texture : NULL;
    return draw_loaded(kiln_rdpq_upload_next(&series, texture, tile), texture, x);
}

static kiln_status blit(const kiln_texture *texture, uint32_t tile, int32_t x) {
    return kiln_rdpq_blit(texture, tile, (float)x, 0, NULL);
}

/* The first tile alone: mirrored across, twice down and then clamped, from the middle of TMEM. */
static kiln_status repeat(const kiln_texture *texture, uint32_t tile, int32_t x) {
    const rdpq_texparms_t parms = {
        .tmem_addr = 1024, .s = {.repeats = REPEAT_INFINITE, .mirror = true}, .t = {.repeats = 2}};
    const kiln_status status = kiln_rdpq_upload(TILE2, texture, 0, &parms);
    if (status == KILN_OK) {
        rdpq_mode_mipmap(MIPMAP_NONE, 0);
        rdpq_texture_rectangle(TILE2, 0, 0, texture->width * 4, texture->height * 3, 0, 0);
    }
    return status;
}

/* The smaller levels, one under another, each through its own descriptor. */
static kiln_status levels(const kiln_texture *texture, uint32_t tile, int32_t x) {
    const kiln_status status = kiln_rdpq_upload(TILE0, texture, tile, NULL);
    rdpq_mode_mipmap(MIPMAP_NONE, 0);
    int32_t y = 0;
    for (uint32_t level = 1; status == KILN_OK && level < texture->level_count; level++) {
        const kiln_mip *mip = &texture->levels[level];
        rdpq_texture_rectangle_scaled(TILE0 + level, x, y, x + mip->width, y + mip->height, 0, 0,
                                      mip->width << level, mip->height << level);
        y += mip->height;
    }
    return status;
}

static void draw(const char *name, way_t way, const kiln_texture *texture, uint32_t number) {
    static surface_t screen;
    screen = screen.buffer != NULL ? screen : surface_alloc(FMT_RGBA32, WIDTH, HEIGHT);
    rdpq_attach(&screen, NULL);
    rom_clear(&screen, BACKGROUND);
    rdpq_set_mode_standard();
    kiln_status status = KILN_OK;
    for (uint32_t tile = 0; tile < texture->tile_count && status == KILN_OK; tile++) {
        status = way(texture, tile, (int32_t)(tile * texture->width));
    }
    rdpq_detach_wait();
    debugf("status %s-%u %d\n", name, (unsigned)number, status);
    if (status == KILN_OK) {
        rom_save(name, number, &screen);
    }
}

int main(void) {
    rom_start();
    for (uint32_t number = 0;; number++) {
        char name[16];
        snprintf(name, sizeof name, "%u.tex", (unsigned)number);
        if (dfs_rom_addr(name) == 0) {
            rom_finish();
        }
        size_t size = 0;
        const void *file = read_file(name, &size);
        kiln_texture texture;
        REQUIRE(kiln_texture_open(&texture, file, size));
        kiln_rdpq_write_back(&texture);
        draw("bind", bind, &texture, number);
        draw("series", in_series, &texture, number);
        draw("blit", blit, &texture, number);
        draw("repeat", repeat, &texture, number);
        if (texture.level_count > 1) {
            draw("levels", levels, &texture, number);
        }
        debugf("status past-%u %d\n", (unsigned)number,
               kiln_rdpq_bind(&texture, texture.tile_count, NULL));
    }
}
