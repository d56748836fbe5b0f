#include "support.h"

#include "image/quantise/dither.h"

enum {
    SIDE = 32,
    AREA = SIDE * SIDE
};

static const dither_method_t methods[] = {DITHER_ORDERED, DITHER_DIFFUSE};

static image_t flat(rgba_t colour) {
    const image_t image = image_new(&test_job()->arena, SIDE, SIDE);
    for (size_t at = 0; at < AREA; at++) {
        image.pixels[at] = colour;
    }
    return image;
}

/* Through the palette, or straight to the grid if it is NULL. */
static rgba_t *shown_of(const image_t *image, const palette_t *palette, dither_options_t options) {
    arena_t *arena = &test_job()->arena;
    rgba_t *shown = ARENA_NEW(arena, rgba_t, image_area(image));
    if (!palette) {
        dither_to_grid(arena, image, &options, shown);
        return shown;
    }
    uint16_t *indices = ARENA_NEW(arena, uint16_t, image_area(image));
    dither_to_palette(arena, image, palette_map_create(arena, palette, test_job()->simd), &options,
                      indices);
    for (size_t at = 0; at < image_area(image); at++) {
        shown[at] = palette->colours[indices[at]];
    }
    return shown;
}

static double mean_red(const rgba_t *shown) {
    uint32_t sum = 0;
    for (size_t at = 0; at < AREA; at++) {
        sum += shown[at].r;
    }
    return (double)sum / AREA;
}

START_TEST(dither_keeps_the_mean_on_a_grid) {
    static const colour_grid_t grids[] = {GRID_RGBA5551, GRID_RGB565, GRID_RGB5A3,
                                          GRID_IA44,     GRID_IA31,   GRID_I4};
    for (size_t grid = 0; grid < COUNT_OF(grids); grid++) {
        for (uint32_t level = 0; level < 256; level += 5) {
            const image_t image =
                flat((rgba_t){(uint8_t)level, (uint8_t)level, (uint8_t)level, 255});
            const rgba_t *shown =
                shown_of(&image, NULL,
                         (dither_options_t){grids[grid], 0, methods[_i], DITHER_FULL_STRENGTH});
            ck_assert_double_eq_tol(mean_red(shown), level, 1.3);
            if (grids[grid] == GRID_I4) {
                ck_assert_int_eq(shown[5].a, shown[5].r);
            } else {
                ck_assert_uint_eq(colour_key(colour_snap(grids[grid], shown[5], 0)),
                                  colour_key(shown[5]));
            }
        }
    }
}
END_TEST

START_TEST(strength_runs_from_nearest_colour_to_true_mean) {
    rgba_t colours[] = {{0, 0, 0, 255}, {0, 0, 255, 255}, {66, 66, 66, 255}, {255, 255, 255, 255}};
    const palette_t palette = {.colours = colours, .count = COUNT_OF(colours)};
    const image_t image = flat((rgba_t){25, 25, 25, 255});
    dither_options_t options = {.grid = GRID_RGBA5551, .method = methods[_i]};
    ck_assert_double_eq(mean_red(shown_of(&image, &palette, options)), 0);
    options.strength = 50;
    const double half = mean_red(shown_of(&image, &palette, options));
    ck_assert(half > 5 && half < 22);
    options.strength = DITHER_FULL_STRENGTH;
    ck_assert_double_eq_tol(mean_red(shown_of(&image, &palette, options)), 25, 1);
}
END_TEST

START_TEST(colours_that_can_be_shown_are_not_dithered) {
    rgba_t colours[] = {{0, 0, 0, 255}, {8, 16, 24, 255}, {16, 16, 24, 255}};
    const image_t image = flat(colours[1]);
    const dither_options_t options = {GRID_RGBA5551, 0, methods[_i], DITHER_FULL_STRENGTH};
    ck_assert_mem_eq(shown_of(&image, NULL, options), image.pixels, AREA * sizeof(rgba_t));
    ck_assert_mem_eq(shown_of(&image, &(palette_t){.colours = colours, .count = 3}, options),
                     image.pixels, AREA * sizeof(rgba_t));
}
END_TEST

START_TEST(dither_leaves_alpha_alone) {
    static const colour_grid_t grids[] = {GRID_RGBA5551, GRID_RGB5A3, GRID_IA88, GRID_RGBA8888};
    const image_t image = flat((rgba_t){0});
    uint32_t seed = 1;
    for (size_t at = 0; at < AREA; at++) {
        const uint32_t bits = test_random(&seed);
        image.pixels[at] = (rgba_t){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                                    (uint8_t)(bits >> 24)};
    }
    for (size_t run = 0; run < 2 * COUNT_OF(grids); run++) {
        const colour_grid_t grid = grids[run / 2];
        const palette_t fitted =
            quantise(test_job(), &image, 1,
                     &(quantise_options_t){.grid = grid, .entries = 16, .effort = EFFORT_FAST});
        const palette_t *palette = run % 2 ? &fitted : NULL;
        const rgba_t *plain = shown_of(&image, palette, (dither_options_t){.grid = grid});
        const rgba_t *dithered = shown_of(
            &image, palette, (dither_options_t){grid, 0, methods[_i], DITHER_FULL_STRENGTH});
        size_t changed = 0;
        for (size_t at = 0; at < AREA; at++) {
            changed += plain[at].a != dithered[at].a;
        }
        ck_assert_uint_eq(changed, 0);
    }
}
END_TEST

START_TEST(a_fixed_palette_is_used_as_it_stands) {
    rgba_t colours[] = {{255, 0, 0, 255}, {0, 0, 255, 0}, {0, 0, 132, 255}, {9, 9, 9, 0}};
    rgba_t pixels[] = {{0, 0, 255, 255}, {200, 0, 0, 0}, {200, 0, 0, 128}};
    const image_t image = {3, 1, pixels};
    const dither_options_t options = {.grid = GRID_RGBA5551};
    const rgba_t with_hole[] = {colours[2], colours[1], colours[0]};
    ck_assert_mem_eq(shown_of(&image, &(palette_t){.colours = colours, .count = 4}, options),
                     with_hole, sizeof with_hole);

    colours[1] = colours[2];
    const rgba_t without[] = {colours[2], colours[0], colours[0]};
    ck_assert_mem_eq(shown_of(&image, &(palette_t){.colours = colours, .count = 3}, options),
                     without, sizeof without);
}
END_TEST

void add_tests(TCase *tests) {
    const int count = (int)COUNT_OF(methods);
    tcase_add_loop_test(tests, dither_keeps_the_mean_on_a_grid, 0, count);
    tcase_add_loop_test(tests, strength_runs_from_nearest_colour_to_true_mean, 0, count);
    tcase_add_loop_test(tests, colours_that_can_be_shown_are_not_dithered, 0, count);
    tcase_add_loop_test(tests, dither_leaves_alpha_alone, 0, count);
    tcase_add_test(tests, a_fixed_palette_is_used_as_it_stands);
}
