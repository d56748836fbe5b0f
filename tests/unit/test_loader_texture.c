/* Textures and terrain, and decoding against values worked out by hand. */
#include "loader/damage.h"

#include "kiln_decode.h"
#include "kiln_gx_frame.h"

/* Two CI4 tiles of 3x2, each with one smaller level and a palette of its own. */
typedef struct texture_file {
    kiln_texture_record info;
    kiln_mip levels[2];
    kiln_tile_record tiles[2];
    uint8_t padding[4];
    uint8_t palettes[2][32];
    uint8_t texels[2][24];
} texture_file_t;

static texture_file_t sample(void) {
    texture_file_t file = {
        .info = {.format = KILN_N64_CI4,
                 .tile_count = 2,
                 .level_count = 2,
                 .tile_bytes = 24,
                 .texels_offset = offsetof(texture_file_t, texels),
                 .palette_format = KILN_N64_RGBA16,
                 .palette_count = 2,
                 .palette_bytes = 32,
                 .palettes_offset = offsetof(texture_file_t, palettes)},
        .levels = {{.width = 3, .height = 2, .bytes = 16, .row_bytes = 8},
                   {.width = 1, .height = 1, .offset = 16, .bytes = 8, .row_bytes = 8}},
        .tiles = {{.palette = 1}, {.palette = 0}},
        .palettes = {{0}, {0, 0, 0xF8, 0x01, 0x07, 0xC1}},
        .texels = {{0x12, 0x00, [8] = 0x00, 0x10, [16] = 0x20}},
    };
    file.info.header = native_header(KILN_KIND_TEXTURE, sizeof file);
    return file;
}

START_TEST(tiles_levels_and_palettes) {
    const texture_file_t original = sample();
    texture_file_t *file = exact_copy(&original, sizeof original);
    kiln_texture texture;
    ck_assert_int_eq(kiln_texture_open(&texture, file, sizeof *file), KILN_OK);
    ck_assert(texture.width == 3 && texture.height == 2 && texture.palette_entries == 16);
    ck_assert(kiln_texels(&texture, 1, 1) == &file->texels[1][16]);
    ck_assert(kiln_texels(&texture, 2, 0) == NULL && kiln_texels(&texture, 0, 2) == NULL);
    ck_assert(kiln_palette(&texture, 0) == file->palettes[1] && kiln_palette(&texture, 2) == NULL);
    ck_assert(kiln_n64_bank(&texture, 0) == 1 && kiln_n64_bank(&texture, 2) == 0);
    ck_assert(kiln_n64_format(&texture) == 2 && kiln_n64_size(&texture) == 0);

    ck_assert_int_eq(kiln_gx_tlut_format(&texture), 0);

    uint8_t rgba[24];
    static const uint8_t expected[24] = {255, 0, 0, 255, 0, 255, 0, 255, [20] = 255, 0, 0, 255};
    ck_assert(!kiln_decode(&texture, 0, 0, rgba, 23) && !kiln_decode(&texture, 2, 0, rgba, 24));
    ck_assert(kiln_decode(&texture, 0, 0, rgba, 24) && memcmp(rgba, expected, 24) == 0);
    ck_assert(kiln_decode(&texture, 0, 1, rgba, 4) && memcmp(rgba, expected + 4, 4) == 0);
    free(file);
}
END_TEST

START_TEST(what_the_rdp_is_told) {
    static const uint8_t palettes[19][32];
    static const kiln_texture_record info = {.palette_count = 19, .palette_bytes = 32};
    static const kiln_tile_record tiles[] = {{.palette = 15}, {.palette = 17}};
    const kiln_texture ci4 = {&info, KILN_N64_CI4, 0, 0, 2, 1, 16, NULL, tiles, NULL, palettes[0]};
    const kiln_n64_tlut first = kiln_n64_tlut_of(&ci4, 0);
    const kiln_n64_tlut second = kiln_n64_tlut_of(&ci4, 1);
    ck_assert(first.entries == palettes[0] && first.count == 256);
    ck_assert(second.entries == palettes[16] && second.count == 48);
    ck_assert(kiln_n64_tlut_of(&ci4, 2).entries == NULL);

    const kiln_texture rgba32 = {.format = KILN_N64_RGBA32};
    const kiln_mip tall = {.width = 12, .height = 300, .row_bytes = 48};
    const kiln_mip thin = {.width = 1, .height = 300, .row_bytes = 8};
    const kiln_mip wide = {.width = 1025, .height = 1, .row_bytes = 520};
    ck_assert(kiln_n64_load_size(&ci4) == 2 && kiln_n64_load_width(&ci4, &tall) == 24);
    ck_assert(kiln_n64_load_size(&rgba32) == 3 && kiln_n64_load_width(&rgba32, &tall) == 12);
    ck_assert(kiln_n64_load_rows(&ci4, &tall) == 42 && kiln_n64_load_rows(&rgba32, &tall) == 85);
    ck_assert(kiln_n64_load_rows(&rgba32, &thin) == 256 && kiln_n64_load_rows(&ci4, &wide) == 0);
}
END_TEST

START_TEST(damaged_textures) {
    const texture_file_t file = sample();
    const kiln_status statuses[] = {
        status_with(walk_texture, file, info.format, KILN_N64_CI8),
        status_with(walk_texture, file, info.palette_format, KILN_GX_RGB565),
        status_with(walk_texture, file, info.palette_count, 4),
        status_with(walk_texture, file, info.level_count, 0),
        status_with(walk_texture, file, info.texels_offset, offsetof(texture_file_t, texels) - 4),
        status_with(walk_texture, file, levels[0].width, 17),
        status_with(walk_texture, file, levels[0].height, 0),
        status_with(walk_texture, file, levels[1].offset, 24),
        status_with(walk_texture, file, tiles[1].palette, 2),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++) {
        ck_assert_int_eq(statuses[i], KILN_CORRUPT);
    }
    ck_assert_int_eq(status_with(walk_texture, file, info.format, KILN_N64_CI4 + 2),
                     KILN_UNSUPPORTED);
    ck_assert_int_eq(status_with(walk_texture, file, info.palette_format, KILN_N64_IA16),
                     KILN_UNSUPPORTED);
    try_all_damage(walk_texture, &file, sizeof file);

    const struct {
        uint32_t before;
        texture_file_t file;
    } shifted = {0, file};
    uint8_t *copy = exact_copy(&shifted, sizeof shifted);
    ck_assert_int_eq(walk_texture(copy + sizeof shifted.before, sizeof file), KILN_MISALIGNED);
    free(copy);
}
END_TEST

static uint32_t pixel_of(kiln_surface surface, uint32_t x, uint32_t y) {
    uint8_t rgba[16 * 16 * 4];
    kiln_decode_surface(&surface, rgba, (size_t)16 * 4);
    const uint8_t *at = rgba + (size_t)(y * 16 + x) * 4;
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

START_TEST(a_texel_of_each_direct_format) {
    static const uint8_t texels[64] = {0x5A, 0xC3, 0x12, 0x34, [32] = 0x77, 0x88};
    static const uint8_t opaque[32] = {0xDA, 0xC3};
    static const struct {
        kiln_format format;
        uint32_t shown;
    } cases[] = {
        {KILN_N64_RGBA32, 0x5AC31234}, {KILN_N64_RGBA16, 0x5A5A08FF}, {KILN_N64_IA16, 0x5A5A5AC3},
        {KILN_N64_IA8, 0x555555AA},    {KILN_N64_IA4, 0x494949FF},    {KILN_N64_I8, 0x5A5A5A5A},
        {KILN_N64_I4, 0x55555555},     {KILN_GX_RGBA8, 0xC377885A},   {KILN_GX_RGB565, 0x5A5918FF},
        {KILN_GX_RGB5A3, 0xAACC33B6},  {KILN_GX_IA8, 0xC3C3C35A},     {KILN_GX_IA4, 0xAAAAAA55},
        {KILN_GX_I8, 0x5A5A5A5A},      {KILN_GX_I4, 0x55555555},      {KILN_PC_RGBA32, 0x5AC31234},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const kiln_surface surface = {cases[i].format, 1, 1, 64, texels, KILN_NO_FORMAT, 0, NULL};
        ck_assert_int_eq(pixel_of(surface, 0, 0), cases[i].shown);
    }
    const kiln_surface surface = {KILN_GX_RGB5A3, 1, 1, 32, opaque, KILN_NO_FORMAT, 0, NULL};
    ck_assert_int_eq(pixel_of(surface, 0, 0), 0xB5B518FF);
}
END_TEST

START_TEST(gx_blocks_and_indices) {
    /* 9x5 of CI8 is two blocks of 8x4 each way, so texel 8,4 starts the fourth. */
    static const uint8_t ci8[128] = {[8 + 2] = 1, [96] = 2};
    static const uint8_t palette[] = {0, 0, 0xFF, 0x11, 0x80, 0x22};
    const kiln_surface blocks = {KILN_GX_CI8, 9, 5, 64, ci8, KILN_GX_IA8, 3, palette};
    ck_assert_int_eq(pixel_of(blocks, 2, 1), 0x111111FF);
    ck_assert_int_eq(pixel_of(blocks, 8, 4), 0x22222280);

    static const uint8_t ci14[32] = {0xC0, 0x01, 0x00, 0x03};
    const kiln_surface wide = {KILN_GX_CI14, 2, 1, 32, ci14, KILN_GX_IA8, 3, palette};
    ck_assert_int_eq(pixel_of(wide, 0, 0), 0x111111FF);
    ck_assert_int_eq(pixel_of(wide, 1, 0), 0);
}
END_TEST

START_TEST(cmpr_blends_by_eighths) {
    /* Red over blue at the top left; blue over red, the mode with alpha, at the bottom left. */
    static const uint8_t block[32] = {0xF8, 0, 0, 0x1F, 0x1B, [16] = 0, 0x1F, 0xF8, 0, 0, 0x1B};
    const kiln_surface surface = {KILN_GX_CMPR, 8, 8, 32, block, KILN_NO_FORMAT, 0, NULL};
    static const uint32_t four[] = {0xFF0000FF, 0x0000FFFF, 0x9F005FFF, 0x5F009FFF};
    static const uint32_t three[] = {0x0000FFFF, 0xFF0000FF, 0x7F007FFF, 0x7F007F00};
    for (uint32_t x = 0; x < 4; x++) {
        ck_assert_int_eq(pixel_of(surface, x, 0), four[x]);
        ck_assert_int_eq(pixel_of(surface, x, 5), three[x]);
    }
}
END_TEST

START_TEST(a_frame_becomes_rgba8_blocks) {
    uint8_t rgba[6][7][4] = {{{0}}};
    memcpy(rgba[1][2], "RGBA", 4);
    memcpy(rgba[5][4], "rgba", 4);
    memset(rgba[0][5], 0xEE, 8); /* past the width, inside the pitch */
    uint8_t expected[256] = {[12] = 'A', 'R', [44] = 'G', 'B', [200] = 'a', 'r', [232] = 'g', 'b'};
    uint8_t texels[256];
    memset(texels, 0xFF, sizeof texels);
    ck_assert_int_eq(kiln_gx_frame_size(5, 6), sizeof texels);
    kiln_gx_frame(texels, rgba, 5, 6, sizeof rgba[0]);
    ck_assert(memcmp(texels, expected, sizeof texels) == 0);
}
END_TEST

typedef struct terrain_file {
    kiln_terrain_record info;
    uint8_t palette[768], heights[8], colours[8];
} terrain_file_t;

START_TEST(terrain_wraps) {
    const terrain_file_t file = {
        {native_header(KILN_KIND_TERRAIN, sizeof file), 2, 1, offsetof(terrain_file_t, palette),
         offsetof(terrain_file_t, heights), offsetof(terrain_file_t, colours)},
        {[765] = 7, 8, 9},
        {0, 1, 2, 3, 4, 5, 6, 200},
        {[6] = 255},
    };
    kiln_terrain terrain;
    ck_assert_int_eq(kiln_terrain_open(&terrain, &file, sizeof file), KILN_OK);
    ck_assert(terrain.width == 4 && terrain.height == 2);
    ck_assert_int_eq(kiln_terrain_height(&terrain, -1, -1), 200);
    ck_assert_int_eq(kiln_terrain_height(&terrain, 5, 2), 1);
    ck_assert_int_eq(kiln_terrain_rgb(&terrain, 2, 1)[2], 9);
    ck_assert_int_eq(status_with(walk_terrain, file, info.width_log2, 3), KILN_CORRUPT);
    ck_assert_int_eq(status_with(walk_terrain, file, info.width_log2, 34), KILN_CORRUPT);
    try_all_damage(walk_terrain, &file, sizeof file);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, tiles_levels_and_palettes);
    tcase_add_test(tests, what_the_rdp_is_told);
    tcase_add_test(tests, damaged_textures);
    tcase_add_test(tests, a_texel_of_each_direct_format);
    tcase_add_test(tests, gx_blocks_and_indices);
    tcase_add_test(tests, cmpr_blends_by_eighths);
    tcase_add_test(tests, a_frame_becomes_rgba8_blocks);
    tcase_add_test(tests, terrain_wraps);
}
