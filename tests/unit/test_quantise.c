#include "support.h"

#include "image/quantise/dither.h"

static const colour_grid_t palette_grids[] = {GRID_RGBA5551, GRID_RGB565, GRID_RGB5A3,
                                              GRID_IA88,     GRID_RGB888, GRID_RGBA8888};

static rgba_t random_colour(uint32_t *seed) {
    const uint32_t bits = test_random(seed);
    return (rgba_t){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), 255};
}

static image_t noise(uint32_t width, uint32_t height, uint32_t seed) {
    const image_t image = image_new(&test_job()->arena, width, height);
    for (size_t at = 0; at < image_area(&image); at++) {
        image.pixels[at] = random_colour(&seed);
    }
    return image;
}

/* Noise that is transparent on the left, opaque on the right, and fades in between. */
static image_t sprite(uint32_t width, uint32_t height, uint32_t seed) {
    const image_t image = noise(width, height, seed);
    for (size_t at = 0; at < image_area(&image); at++) {
        const int32_t alpha = (int32_t)(at % width * 765 / width) - 255;
        image.pixels[at].a = (uint8_t)(alpha < 0 ? 0 : alpha > 255 ? 255 : alpha);
    }
    return image;
}

/* Every texel is one of `colours`, give or take `spread` levels. */
static image_t scatter(uint32_t side, const rgba_t *colours, uint32_t count, uint8_t spread,
                       uint32_t seed) {
    const image_t image = image_new(&test_job()->arena, side, side);
    for (size_t at = 0; at < image_area(&image); at++) {
        rgba_t colour = colours[at % count];
        colour.r = (uint8_t)(colour.r + test_random(&seed) % (2U * spread + 1) - spread);
        colour.g = (uint8_t)(colour.g + test_random(&seed) % (2U * spread + 1) - spread);
        image.pixels[at] = colour;
    }
    return image;
}

static uint16_t *indices_of(const image_t *image, const palette_t *palette, colour_grid_t grid) {
    job_t *job = test_job();
    uint16_t *indices = ARENA_NEW(&job->arena, uint16_t, image_area(image));
    dither_to_palette(&job->arena, image, palette_map_create(&job->arena, palette, job->simd),
                      &(dither_options_t){.grid = grid}, indices);
    return indices;
}

static uint32_t distance(rgba_t a, rgba_t b) {
    return (uint32_t)((a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) +
                      (a.b - b.b) * (a.b - b.b));
}

/* For opaque pictures, by trying every entry. */
static uint64_t least_error(const image_t *image, const palette_t *palette) {
    uint64_t total = 0;
    for (size_t at = 0; at < image_area(image); at++) {
        uint32_t least = UINT32_MAX;
        for (uint32_t index = 0; index < palette->count; index++) {
            const uint32_t error = distance(image->pixels[at], palette->colours[index]);
            least = error < least ? error : least;
        }
        total += least;
    }
    return total;
}

static void assert_exact(const image_t *image, const palette_t *palette, colour_grid_t grid) {
    const uint16_t *indices = indices_of(image, palette, grid);
    size_t wrong = 0;
    for (size_t at = 0; at < image_area(image); at++) {
        const rgba_t wanted = colour_snap(grid, image->pixels[at], 0);
        const rgba_t got = palette->colours[indices[at]];
        wrong += wanted.a ? colour_key(got) != colour_key(wanted) : got.a != 0;
    }
    ck_assert(palette->exact);
    ck_assert_uint_eq(wrong, 0);
}

static void assert_cut_out(const image_t *image, const palette_t *palette, colour_grid_t grid) {
    const uint16_t *indices = indices_of(image, palette, grid);
    size_t wrong = 0;
    for (size_t at = 0; at < image_area(image); at++) {
        const uint8_t wanted = colour_snap_alpha(grid, image->pixels[at].a, 0);
        const uint8_t got = palette->colours[indices[at]].a;
        wrong += (wanted == 0) != (got == 0) || (wanted == 0 && indices[at] != 0) ||
                 (wanted == 255 && got != 255);
    }
    ck_assert_uint_eq(wrong, 0);
}

START_TEST(colours_that_fit_are_kept) {
    const image_t image = sprite(13, 7, 1);
    quantise_options_t options = {.grid = palette_grids[_i], .entries = 256};
    options.entries = quantise_count_colours(&test_job()->arena, &image, 1, &options);
    const palette_t palette = quantise(test_job(), &image, 1, &options);
    ck_assert_uint_eq(palette.count, options.entries);
    assert_exact(&image, &palette, options.grid);

    options.entries--;
    ck_assert(!quantise(test_job(), &image, 1, &options).exact);
}
END_TEST

START_TEST(entries_lie_on_the_grid_and_cut_outs_survive) {
    static const uint32_t sizes[] = {2, 3, 16, 17, 100};
    const image_t image = sprite(61, 23, 2);
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        const quantise_options_t options = {
            .grid = palette_grids[_i], .entries = sizes[size], .effort = EFFORT_FAST};
        const palette_t palette = quantise(test_job(), &image, 1, &options);
        ck_assert_uint_eq(palette.count, sizes[size]);
        for (uint32_t index = 0; index < palette.count; index++) {
            const rgba_t entry = palette.colours[index];
            ck_assert_uint_eq(colour_key(colour_snap(options.grid, entry, 0)), colour_key(entry));
        }
        assert_cut_out(&image, &palette, options.grid);
    }
}
END_TEST

START_TEST(a_lone_opaque_texel_stays_opaque) {
    const image_t image = noise(32, 32, 3);
    for (size_t at = 1; at < image_area(&image); at++) {
        image.pixels[at].a = 146;
    }
    const palette_t palette =
        quantise(test_job(), &image, 1, &(quantise_options_t){.grid = GRID_RGB5A3, .entries = 8});
    assert_cut_out(&image, &palette, GRID_RGB5A3);
    const uint16_t *indices = indices_of(&image, &palette, GRID_RGB5A3);
    size_t translucent = 0;
    for (size_t at = 0; at < image_area(&image); at++) {
        translucent += palette.colours[indices[at]].a == 146;
    }
    ck_assert_uint_gt(translucent, image_area(&image) * 3 / 4);
}
END_TEST

START_TEST(the_transparent_entry_takes_the_colour_of_the_edge) {
    rgba_t pixels[] = {
        {255, 0, 255, 0}, {0, 66, 132, 255}, {255, 255, 255, 255}, {0, 66, 132, 255}, {9, 9, 9, 3}};
    const image_t image = {5, 1, pixels};
    const palette_t palette = quantise(test_job(), &image, 1,
                                       &(quantise_options_t){.grid = GRID_RGBA5551, .entries = 16});
    ck_assert_uint_eq(palette.count, 3);
    ck_assert_uint_eq(colour_key(palette.colours[0]), colour_key((rgba_t){0, 66, 132, 0}));
}
END_TEST

/* The colours that the texels were scattered around are a palette that is hard to beat. */
START_TEST(planted_colours_are_found) {
    const uint32_t count = _i ? 256 : 16;
    const image_t planted = noise(count, 1, 4);
    for (uint32_t at = 0; at < count; at++) {
        const rgba_t colour = planted.pixels[at];
        planted.pixels[at] = colour_snap(GRID_RGBA5551,
                                         (rgba_t){(uint8_t)(24 + colour.r * 3 / 4),
                                                  (uint8_t)(24 + colour.g * 3 / 4), colour.b, 255},
                                         0);
    }
    const image_t image = scatter(96, planted.pixels, count, 8, 5);
    const palette_t palette = quantise(
        test_job(), &image, 1, &(quantise_options_t){.grid = GRID_RGBA5551, .entries = count});
    const uint64_t known =
        least_error(&image, &(palette_t){.colours = planted.pixels, .count = count});
    ck_assert_uint_le(least_error(&image, &palette), known + known / 20);
}
END_TEST

START_TEST(texels_take_their_nearest_entry_in_palettes_of_any_size) {
    static const uint32_t sizes[] = {16, 256, 700};
    const image_t image = noise(67, 45, 6);
    const palette_t palette = quantise(
        test_job(), &image, 1, &(quantise_options_t){.grid = GRID_RGB565, .entries = sizes[_i]});
    ck_assert_uint_eq(palette.count, sizes[_i]);
    const uint16_t *indices = indices_of(&image, &palette, GRID_RGB565);
    uint64_t error = 0;
    for (size_t at = 0; at < image_area(&image); at++) {
        error += distance(image.pixels[at], palette.colours[indices[at]]);
    }
    ck_assert_uint_eq(error, least_error(&image, &palette));
}
END_TEST

START_TEST(a_sheet_drawn_with_a_few_palettes_gets_them_back) {
    enum {
        TILES = 30,
        PALETTES = 5
    };
    const image_t colours = noise(16, PALETTES, 7);
    image_t tiles[TILES];
    for (uint32_t tile = 0; tile < TILES; tile++) {
        tiles[tile] = scatter(8, image_row(&colours, tile % PALETTES) + tile % 3,
                              16 - tile % 3 - tile % 4, 0, 8);
    }
    const palette_set_t set =
        quantise_tiles(test_job(), tiles, TILES, PALETTES,
                       &(quantise_options_t){.grid = GRID_RGBA5551, .entries = 16});
    ck_assert_uint_eq(set.count, PALETTES);
    for (uint32_t tile = 0; tile < TILES; tile++) {
        ck_assert_uint_eq(set.choices[tile], tile % PALETTES);
        assert_exact(&tiles[tile], &set.palettes[set.choices[tile]], GRID_RGBA5551);
    }
}
END_TEST

START_TEST(alike_tiles_share_a_palette) {
    enum {
        TILES = 24,
        FAMILIES = 4
    };
    const image_t colours = noise(16, FAMILIES, 9);
    image_t tiles[TILES];
    for (uint32_t tile = 0; tile < TILES; tile++) {
        tiles[tile] = scatter(16, image_row(&colours, tile % FAMILIES), 16, 6, tile + 1);
    }
    const palette_set_t set =
        quantise_tiles(test_job(), tiles, TILES, FAMILIES,
                       &(quantise_options_t){.grid = GRID_RGBA5551, .entries = 16});
    for (uint32_t tile = 0; tile < TILES; tile++) {
        ck_assert_uint_eq(set.choices[tile], tile % FAMILIES);
    }
}
END_TEST

/* So many that only a sample is grouped, which is unlikely to hold the one with a hole. */
START_TEST(a_large_sheet_is_grouped_in_full) {
    enum {
        TILES = 1500,
        FAMILIES = 3,
        HOLED = 777
    };
    const image_t colours = noise(16, FAMILIES, 10);
    image_t *tiles = ARENA_NEW(&test_job()->arena, image_t, TILES);
    for (uint32_t tile = 0; tile < TILES; tile++) {
        tiles[tile] = scatter(8, image_row(&colours, tile % FAMILIES), 16, 9, tile + 1);
    }
    tiles[HOLED].pixels[0].a = 0;
    const quantise_options_t options = {
        .grid = GRID_RGBA5551, .entries = 16, .effort = EFFORT_FAST};
    const palette_set_t set = quantise_tiles(test_job(), tiles, TILES, FAMILIES + 1, &options);
    uint32_t families[FAMILIES + 1] = {0}; /* as bits, by palette */
    for (uint32_t tile = 0; tile < TILES; tile++) {
        families[set.choices[tile]] |= 1U << tile % FAMILIES;
    }
    for (uint32_t index = 0; index < set.count; index++) {
        ck_assert_uint_eq(families[index] & (families[index] - 1), 0);
    }
    assert_cut_out(&tiles[HOLED], &set.palettes[set.choices[HOLED]], options.grid);
}
END_TEST

/* Opaque, cut-out and empty tiles in turn. */
static image_t *mixed_tiles(uint32_t count) {
    image_t *tiles = ARENA_NEW(&test_job()->arena, image_t, count);
    for (uint32_t tile = 0; tile < count; tile++) {
        tiles[tile] = tile % 3 == 0   ? noise(19, 11, tile + 1)
                      : tile % 3 == 1 ? sprite(19, 11, tile + 1)
                                      : image_new(&test_job()->arena, 19, 11);
    }
    return tiles;
}

START_TEST(every_tile_keeps_its_cut_out) {
    enum {
        TILES = 11
    };
    static const uint32_t counts[] = {1, 2, 5, TILES, 16};
    const image_t *tiles = mixed_tiles(TILES);
    const quantise_options_t options = {
        .grid = palette_grids[_i], .entries = 16, .effort = EFFORT_FAST};
    for (size_t index = 0; index < COUNT_OF(counts); index++) {
        const palette_set_t set = quantise_tiles(test_job(), tiles, TILES, counts[index], &options);
        ck_assert_uint_le(set.count, counts[index]);
        for (uint32_t tile = 0; tile < TILES; tile++) {
            ck_assert_uint_lt(set.choices[tile], set.count);
            ck_assert(counts[index] < TILES || set.choices[tile] == tile);
            assert_cut_out(&tiles[tile], &set.palettes[set.choices[tile]], options.grid);
        }
    }
}
END_TEST

START_TEST(every_path_and_thread_count_gives_the_same_bytes) {
    enum {
        TILES = 13
    };
    static const struct {
        colour_grid_t grid;
        uint32_t entries, palettes;
    } cases[] = {{GRID_RGBA5551, 16, 1}, {GRID_RGBA5551, 16, 3}, {GRID_RGBA5551, 16, TILES},
                 {GRID_RGB5A3, 16, 3},   {GRID_RGB565, 256, 1},  {GRID_RGB5A3, 256, 2},
                 {GRID_RGB565, 300, 2},  {GRID_IA88, 16, 1},     {GRID_RGB888, 256, 1},
                 {GRID_RGBA8888, 16, 2}};
    job_t *job = test_job();
    const image_t *tiles = mixed_tiles(TILES);
    const quantise_options_t options = {.grid = cases[_i].grid, .entries = cases[_i].entries};
    job->simd = false;
    job->threads = 1;
    const palette_set_t plain = quantise_tiles(job, tiles, TILES, cases[_i].palettes, &options);
    const uint16_t *indices = indices_of(&tiles[1], &plain.palettes[0], options.grid);

    job->simd = os_has_simd();
    job->threads = 3;
    const palette_set_t fast = quantise_tiles(job, tiles, TILES, cases[_i].palettes, &options);
    ck_assert_uint_eq(fast.count, plain.count);
    ck_assert_mem_eq(fast.choices, plain.choices, TILES * sizeof *plain.choices);
    for (uint32_t index = 0; index < plain.count; index++) {
        ck_assert_uint_eq(fast.palettes[index].count, plain.palettes[index].count);
        ck_assert_mem_eq(fast.palettes[index].colours, plain.palettes[index].colours,
                         plain.palettes[index].count * sizeof(rgba_t));
    }
    ck_assert_mem_eq(indices_of(&tiles[1], &fast.palettes[0], options.grid), indices,
                     image_area(&tiles[1]) * sizeof *indices);
}
END_TEST

void add_tests(TCase *tests) {
    const int grids = (int)COUNT_OF(palette_grids);
    tcase_add_loop_test(tests, colours_that_fit_are_kept, 0, grids);
    tcase_add_loop_test(tests, entries_lie_on_the_grid_and_cut_outs_survive, 0, grids);
    tcase_add_test(tests, a_lone_opaque_texel_stays_opaque);
    tcase_add_test(tests, the_transparent_entry_takes_the_colour_of_the_edge);
    tcase_add_loop_test(tests, planted_colours_are_found, 0, 2);
    tcase_add_loop_test(tests, texels_take_their_nearest_entry_in_palettes_of_any_size, 0, 3);
    tcase_add_test(tests, a_sheet_drawn_with_a_few_palettes_gets_them_back);
    tcase_add_test(tests, alike_tiles_share_a_palette);
    tcase_add_test(tests, a_large_sheet_is_grouped_in_full);
    tcase_add_loop_test(tests, every_tile_keeps_its_cut_out, 0, grids);
    tcase_add_loop_test(tests, every_path_and_thread_count_gives_the_same_bytes, 0, 10);
}
