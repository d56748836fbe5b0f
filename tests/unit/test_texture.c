#include <stdlib.h>

#include "base/endian.h"
#include "support.h"
#include "texture/containers/container.h"
#include "texture/encode.h"
#include "texture/mipmap.h"
#include "texture/palette_file.h"
#include "texture/preview.h"
#include "texture/tmem.h"

static sheet_t noise_sheet(uint32_t width, uint32_t height) {
    arena_t *arena = &test_job()->arena;
    image_t *frame = ARENA_NEW(arena, image_t, 1);
    *frame = image_new(arena, width, height);
    uint32_t seed = 7;
    for (size_t i = 0; i < image_area(frame); i++) {
        const uint32_t bits = test_random(&seed);
        frame->pixels[i] =
            (rgba_t){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), 255};
    }
    uint32_t delay = 0;
    picture_t picture = {.path = "noise.png",
                         .width = width,
                         .height = height,
                         .frame_count = 1,
                         .frames = frame,
                         .delays = &delay};
    sheet_t sheet;
    ck_assert(sheet_arrange(test_job(), &picture, 1, &(sheet_options_t){0}, &sheet));
    return sheet;
}

static texture_t noise_texture(kiln_format id, uint32_t width, uint32_t height, uint32_t levels) {
    sheet_t sheet = noise_sheet(width, height);
    const texture_options_t options = {
        .platform = KILN_FORMAT_PLATFORM(id), .format = format_of(id), .most_levels = levels};
    texture_t texture;
    ck_assert(texture_encode(test_job(), &sheet, 1, &options, &texture));
    return texture;
}

START_TEST(every_format_of_the_loader_has_a_row) {
    for (uint32_t id = 0; id < 256; id++) {
        ck_assert_int_eq(format_of((kiln_format)id) != NULL, kiln_shape_of(id) != NULL);
    }
}
END_TEST

/* The limits are those that libdragon tabulates; other widths are right for as long as TMEM. */
START_TEST(load_block_drifts_where_the_hardware_does) {
    static const uint8_t limits[][2] = {
        {11, 20}, {13, 26}, {14, 14}, {15, 19}, {17, 13}, {20, 8}, {21, 9}, {22, 4},
        {23, 4},  {24, 5},  {26, 13}, {28, 3},  {29, 6},  {30, 3}, {31, 2}, {33, 2},
        {34, 2},  {35, 3},  {37, 2},  {39, 2},  {40, 1},  {42, 4}, {43, 2}, {44, 2},
        {45, 2},  {46, 2},  {47, 2},  {48, 2},  {49, 4},  {51, 0}, {52, 1}, {53, 2},
        {55, 0},  {56, 1},  {58, 0},  {59, 2},  {60, 0},  {61, 1}, {62, 0}, {63, 1}};
    size_t next = 0;
    for (uint32_t words = 1; words <= 64; words++) {
        const bool limited = next < COUNT_OF(limits) && limits[next][0] == words;
        const uint32_t rows = limited ? limits[next++][1] : 512 / words;
        ck_assert_msg(tmem_block_rows(words) == rows, "%u words: %u rows", words,
                      tmem_block_rows(words));
    }
}
END_TEST

START_TEST(levels_carry_the_rdps_numbers) {
    const texture_t split = noise_texture(KILN_N64_RGBA32, 18, 10, 3);
    const kiln_mip expected[] = {{18, 10, 0, 800, 80, 5, 0, 205, 200},
                                 {9, 5, 800, 240, 48, 3, 50, 342, 60},
                                 {4, 2, 1040, 32, 16, 1, 65, 1024, 8}};
    ck_assert_mem_eq(split.levels, expected, sizeof expected);

    const texture_t wall = noise_texture(KILN_N64_CI4, 64, 64, 1);
    ck_assert_mem_eq(wall.levels, (&(kiln_mip){64, 64, 0, 2048, 32, 4, 0, 512, 1024}),
                     sizeof(kiln_mip));
    const texture_t large = noise_texture(KILN_N64_CI8, 64, 64, 1);
    ck_assert_uint_eq(large.levels[0].n64_block, 0);
}
END_TEST

START_TEST(a_flat_colour_survives_every_level) {
    for (uint32_t level = 0; level < 256; level++) {
        const rgba_t colour = {(uint8_t)level, (uint8_t)(255 - level), 9, (uint8_t)level};
        sheet_t sheet = noise_sheet(7, 4);
        for (size_t i = 0; i < image_area(sheet.tiles); i++) {
            sheet.tiles->pixels[i] = colour;
        }
        mipmap_add_levels(test_job(), &sheet, 3);
        ck_assert_mem_eq(sheet_level(&sheet, 0, 2)->pixels, &colour, sizeof colour);
    }
}
END_TEST

START_TEST(a_sprite_takes_axes_a_detail_texture_and_tile_counts) {
    const texture_t texture = noise_texture(KILN_N64_CI4, 16, 8, 4);
    const texture_t detail = noise_texture(KILN_N64_I4, 4, 4, 1);
    const sprite_axis_t axes[] = {{0.5F, 2, -1, true}, {0, 2048, 3, false}};
    sprite_options_t options = {.across = 4,
                                .down = 2,
                                .most_levels = 2,
                                .axes = axes,
                                .detail = &(sprite_detail_t){&detail, 0.25F}};
    bytes_t file;
    ck_assert(sprite_write(test_job(), &texture, &options, &file));
    ck_assert_mem_eq(file.data, "\0\x10\0\x08\0\x88\x04\x02", 8);
    const uint8_t *extension = file.data + 72;
    ck_assert_mem_eq(extension, "\0\x80\0\x06\0\0\0\xE0\0\x08\0\x04\x08\0\0\xC8\0\0", 18);
    ck_assert_mem_eq(extension + 56, "\0\x04\0\x04\x10\0\0\xD8\0\x3A\x10\0", 12);
    ck_assert_mem_eq(extension + 68, "\x3F\0\0\0\x40\0\0\0\xFF\xFF\x01\0", 12);
    ck_assert_uint_eq(load_be32(extension + 116), 0x3E800000);

    sprite_file_t sprite;
    ck_assert(sprite_read(test_job(), "a.sprite", file, &sprite));
    ck_assert_uint_eq(sprite.level_count, 2);
    ck_assert_int_eq(sprite.detail.format, KILN_N64_I4);

    options.detail = &(sprite_detail_t){&texture, 0.5F};
    ck_assert(!sprite_write(test_job(), &texture, &options, &file));
    assert_contains(test_messages(), "detail texture cannot be ci4");
}
END_TEST

START_TEST(a_tpl_takes_unrelated_images) {
    const texture_t direct = noise_texture(KILN_GX_RGB565, 8, 8, 4);
    const texture_t indexed = noise_texture(KILN_GX_CI4, 5, 3, 1);
    const tpl_image_t images[] = {
        {.texture = &direct, .first_level = 1, .sampling = {1, 2, 5, 1, -0.5F, 2, 3}},
        {.texture = &indexed}};
    bytes_t file;
    ck_assert(tpl_write(test_job(), images, COUNT_OF(images), &file));
    ck_assert_uint_eq(file.size, 160 + 2 * 32 + 32 + 32);
    ck_assert_mem_eq(file.data + 28 + 28, "\xBF\0\0\0\0\x02\x03\0", 8);
    ck_assert_mem_eq(file.data + 160, direct.texels + 128, 64);

    tpl_file_t tpl;
    ck_assert(tpl_read(test_job(), "a.tpl", file, &tpl));
    ck_assert_uint_eq(tpl.surfaces[0].width, 4);
    ck_assert_ptr_null(tpl.surfaces[0].palette);
    ck_assert_mem_eq(tpl.surfaces[1].palette, indexed.palettes, 32);
}
END_TEST

/* Reads and decodes a copy of exactly that size, so that a sanitizer sees any overrun. */
static bool opens(const uint8_t *data, size_t size, bool is_tpl) {
    job_t job = {0};
    uint8_t *copy = malloc(size + (size == 0));
    memcpy(copy, data, size);
    image_t image;
    sprite_file_t sprite;
    tpl_file_t tpl;
    const bool opened =
        is_tpl ? tpl_read(&job, "a", (bytes_t){copy, size}, &tpl) &&
                     preview_surfaces(&job, "a", tpl.surfaces, tpl.count, &image)
               : sprite_read(&job, "a", (bytes_t){copy, size}, &sprite) &&
                     preview_surfaces(&job, "a", sprite.levels, sprite.level_count, &image);
    ck_assert(opened == job_ok(&job));
    job_free(&job);
    free(copy);
    return opened;
}

static void try_damage(bytes_t file, bool is_tpl) {
    ck_assert(opens(file.data, file.size, is_tpl));
    uint8_t *damaged = arena_copy(&test_job()->arena, file.data, file.size);
    for (size_t at = 0; at < file.size; at++) {
        ck_assert_msg(!opens(file.data, at, is_tpl), "cut at %zu of %zu", at, file.size);
        for (uint32_t bit = 1; bit < 256; bit <<= 1) {
            damaged[at] ^= (uint8_t)bit;
            opens(damaged, file.size, is_tpl);
            damaged[at] ^= (uint8_t)bit;
        }
    }
}

START_TEST(readers_refuse_every_truncation_and_survive_every_flipped_bit) {
    const texture_t n64 = noise_texture(KILN_N64_CI4, 9, 5, 2);
    const sprite_options_t kinds[] = {
        {0}, {.compressed = true}, {.branch = LIBDRAGON_2024, .compressed = true}};
    bytes_t file;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        ck_assert(sprite_write(test_job(), &n64, &kinds[i], &file));
        try_damage(file, false);
    }
    const texture_t gx = noise_texture(KILN_GX_CI4, 8, 8, 2);
    ck_assert(tpl_write(test_job(), &(tpl_image_t){&gx, .sampling.max_lod = 1}, 1, &file));
    try_damage(file, true);
}
END_TEST

START_TEST(a_preview_distrusts_the_arrangement) {
    const arrangement_t faults[] = {{4, 4, 0, 0, 0},
                                    {4, 4, 2, 0, 0},
                                    {4, 4, 1, 1, 0},
                                    {4, 4, 1, UINT32_MAX, 0},
                                    {UINT32_MAX, UINT32_MAX, 1, 0, 0}};
    texture_t texture = noise_texture(KILN_PC_RGBA32, 4, 4, 1);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        image_t image;
        texture.source = faults[i];
        ck_assert(!preview_texture(test_job(), &texture, &image));
    }
}
END_TEST

static bool read_palette(const char *text, palette_t *palette) {
    return palette_file_decode(test_job(), "p", (bytes_t){(const uint8_t *)text, strlen(text)}, 16,
                               palette);
}

START_TEST(palette_files_may_have_alpha) {
    const char *const files[] = {
        "\xEF\xBB\xBFGIMP Palette\r\nChannels: RGBA\r\n#\r\n  1   2   3   0\t7 up\r\n4 5 6 255",
        "JASC-PAL\n0100\n2\n1 2 3 0\n4 5 6\n\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        palette_t palette;
        ck_assert(read_palette(files[i], &palette));
        ck_assert_uint_eq(palette.count, 2);
        ck_assert_mem_eq(palette.colours, "\1\2\3\0\4\5\6\xFF", 8);
    }
}
END_TEST

START_TEST(bad_palette_files_say_where) {
    const char *const cases[][2] = {
        {"GIMP Palette\n\n1 2 256\n", "p:3: this is not a colour"},
        {"GIMP Palette\n1 2 3.5\n", "p:2: this is not a colour"},
        {"GIMP Palette\nName: empty\n", "lists no colours"},
        {"JASC-PAL\n0200\n", "0100"},
        {"JASC-PAL\n0100\n2\n1 2 3\n", "declares 2 colours but lists 1"},
        {"JASC-PAL\n0100\n1\n1 2 3 x\n", "p:4: only an alpha"},
        {"", "not a palette"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        palette_t palette;
        ck_assert(!read_palette(cases[i][0], &palette));
        assert_contains(test_messages(), cases[i][1]);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_format_of_the_loader_has_a_row);
    tcase_add_test(tests, load_block_drifts_where_the_hardware_does);
    tcase_add_test(tests, levels_carry_the_rdps_numbers);
    tcase_add_test(tests, a_flat_colour_survives_every_level);
    tcase_add_test(tests, a_sprite_takes_axes_a_detail_texture_and_tile_counts);
    tcase_add_test(tests, a_tpl_takes_unrelated_images);
    tcase_add_test(tests, readers_refuse_every_truncation_and_survive_every_flipped_bit);
    tcase_add_test(tests, a_preview_distrusts_the_arrangement);
    tcase_add_test(tests, palette_files_may_have_alpha);
    tcase_add_test(tests, bad_palette_files_say_where);
}
