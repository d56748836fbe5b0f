/* The three ways to count a sheet's tiles, against figures worked out by hand. */
#include "image/grid.h"
#include "support.h"

START_TEST(each_rule_counts_as_its_editor_does) {
    static const struct {
        uint32_t side, tile, margin, spacing;
        uint32_t exact, tiled, ldtk;
    } cases[] = {{32, 8, 0, 0, 4, 4, 4}, {37, 8, 0, 0, 0, 4, 5}, {48, 8, 8, 0, 4, 5, 4},
                 {37, 8, 1, 1, 4, 4, 4}, {40, 8, 1, 1, 0, 4, 5}, {7, 8, 0, 0, 0, 0, 1},
                 {8, 8, 4, 0, 0, 0, 0},  {40, 8, 0, 2, 4, 4, 4}, {9, 0, 0, 0, 0, 0, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const uint32_t counts[] = {cases[i].exact, cases[i].tiled, cases[i].ldtk};
        for (grid_rule_t rule = GRID_RULE_EXACT; rule <= GRID_RULE_LDTK; rule++) {
            const tiling_t tiling = {
                {cases[i].tile, cases[i].tile}, cases[i].margin, cases[i].spacing, rule};
            ck_assert_uint_eq(tile_grid_of(tiling, cases[i].side, 0).columns, counts[rule]);
            ck_assert_uint_eq(tile_grid_of(tiling, 0, cases[i].side).rows, counts[rule]);
        }
    }
}
END_TEST

START_TEST(a_part_tile_is_filled_with_transparency) {
    arena_t *arena = &test_job()->arena;
    const image_t sheet = image_new(arena, 9, 8);
    for (size_t i = 0; i < image_area(&sheet); i++) {
        sheet.pixels[i] = (rgba_t){(uint8_t)i, 0, 0, 255};
    }
    const tile_grid_t grid = tile_grid_of((tiling_t){{4, 2}, 1, 1, GRID_RULE_LDTK}, 9, 8);
    ck_assert_uint_eq(tile_grid_count(&grid), 4);
    ck_assert_uint_eq(tile_grid_at(&grid, 6, 4), 3);
    const image_t tile = tile_grid_cut(arena, &grid, &sheet, 3);
    const uint8_t reds[] = {42, 43, 44, 0, 51, 52, 53, 0};
    for (size_t i = 0; i < sizeof reds; i++) {
        ck_assert_uint_eq(tile.pixels[i].r, reds[i]);
        ck_assert_uint_eq(tile.pixels[i].a, reds[i] != 0 ? 255 : 0);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_rule_counts_as_its_editor_does);
    tcase_add_test(tests, a_part_tile_is_filled_with_transparency);
}
