#include "support.h"

#include "image/resample.h"

START_TEST(growing_interpolates_round_the_edges) {
    const level_plane_t plane = {2, 2, (uint16_t[]){0, 1600, 0, 0}};
    const uint16_t expected[] = {300, 300, 900, 900, 300, 300, 900, 900,
                                 100, 100, 300, 300, 100, 100, 300, 300};
    ck_assert_mem_eq(resample_levels(&test_job()->arena, plane, 4, 4).levels, expected,
                     sizeof expected);
}

START_TEST(shrinking_weighs_cells_by_the_part_covered) {
    const uint16_t levels[] = {10, 20, 50, 100, 200}, expected[] = {22, 130};
    arena_t *arena = &test_job()->arena;
    ck_assert_mem_eq(resample_levels(arena, (level_plane_t){5, 1, levels}, 2, 1).levels, expected,
                     sizeof expected);
    ck_assert_mem_eq(resample_levels(arena, (level_plane_t){1, 5, levels}, 1, 2).levels, expected,
                     sizeof expected);
}

START_TEST(a_flat_map_stays_flat_at_any_size) {
    static const uint32_t sides[] = {1, 2, 3, 7, 1000, 32767, 32768};
    arena_t *arena = &test_job()->arena;
    uint16_t *levels = memset(ARENA_NEW(arena, uint16_t, 32768), 0xFF, 32768 * sizeof(uint16_t));
    const uint8_t *indices = (const uint8_t *)levels;
    const rgba_t palette[256] = {{0}};
    for (size_t i = 0; i < COUNT_OF(sides) * COUNT_OF(sides); i++) {
        const uint32_t from = sides[i / COUNT_OF(sides)], to = sides[i % COUNT_OF(sides)];
        const level_plane_t wide = resample_levels(arena, (level_plane_t){from, 1, levels}, to, 1);
        const level_plane_t tall = resample_levels(arena, (level_plane_t){from, 1, levels}, 1, to);
        const index_plane_t picked =
            resample_indices(arena, (index_plane_t){from, 1, indices}, palette, to, 1);
        ck_assert(memcmp(wide.levels, levels, to * sizeof *levels) == 0);
        ck_assert(memcmp(tall.levels, levels, to * sizeof *levels) == 0);
        ck_assert(memcmp(picked.indices, indices, to) == 0);
    }
}

START_TEST(indices_are_picked_and_never_mixed) {
    const rgba_t palette[] = {{0, 0, 0, 255}, {200, 0, 0, 255}, {90, 0, 0, 255}, {97, 0, 0, 255}};
    const index_plane_t plane = {6, 1, (uint8_t[]){0, 1, 2, 1, 1, 0}};
    ck_assert_mem_eq(resample_indices(&test_job()->arena, plane, palette, 2, 2).indices,
                     ((uint8_t[]){2, 1, 2, 1}), 4);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, growing_interpolates_round_the_edges);
    tcase_add_test(tests, shrinking_weighs_cells_by_the_part_covered);
    tcase_add_test(tests, a_flat_map_stays_flat_at_any_size);
    tcase_add_test(tests, indices_are_picked_and_never_mixed);
}
