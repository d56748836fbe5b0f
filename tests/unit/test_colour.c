#include "support.h"

#include <stdlib.h>

#include "image/colour.h"

/* Widening as the hardware's manuals write it. */
static int widened(int level, int bits) {
    switch (bits) {
    case 3:
        return level << 5 | level << 2 | level >> 1;
    case 4:
        return level * 17;
    case 5:
        return level << 3 | level >> 2;
    case 6:
        return level << 2 | level >> 4;
    default:
        return level;
    }
}

/* By trying every level, against `value / scale`. */
static int nearest(int value, int scale, int bits) {
    int best = 0;
    for (int level = 1; level < 1 << bits; level++) {
        if (abs(widened(level, bits) * scale - value) < abs(best * scale - value)) {
            best = widened(level, bits);
        }
    }
    return best;
}

#define assert_colour(colour, r, g, b, a)                                                          \
    ck_assert_uint_eq(colour_key(colour), colour_key((rgba_t){(uint8_t)(r), (uint8_t)(g),          \
                                                              (uint8_t)(b), (uint8_t)(a)}))

START_TEST(every_value_snaps_to_the_nearest_shown) {
    for (int value = 0; value < 256; value++) {
        const uint8_t v = (uint8_t)value;
        const rgba_t opaque = {v, v, v, 255};
        const rgba_t all = {v, v, v, v};
        const int three = nearest(value, 1, 3);
        const int four = nearest(value, 1, 4);
        const int five = nearest(value, 1, 5);
        const int cut = value >= 128 ? 255 : 0;
        assert_colour(colour_snap(GRID_RGBA8888, all, 0), v, v, v, v);
        assert_colour(colour_snap(GRID_RGB888, all, 0), v, v, v, 255);
        assert_colour(colour_snap(GRID_RGBA5551, all, 0), five, five, five, cut);
        assert_colour(colour_snap(GRID_RGB565, all, 0), five, nearest(value, 1, 6), five, 255);
        assert_colour(colour_snap(GRID_IA88, all, 0), v, v, v, v);
        assert_colour(colour_snap(GRID_IA44, all, 0), four, four, four, four);
        assert_colour(colour_snap(GRID_IA31, all, 0), three, three, three, cut);
        assert_colour(colour_snap(GRID_I8, opaque, 0), v, v, v, v);
        assert_colour(colour_snap(GRID_I4, opaque, 0), four, four, four, four);
        ck_assert_int_eq(colour_snap(GRID_RGB5A3, all, 0).a, three);
    }
}
END_TEST

START_TEST(intensity_is_the_unrounded_mean) {
    for (int sum = 0; sum <= 3 * 255; sum++) {
        const rgba_t colour = {(uint8_t)(sum / 3), (uint8_t)((sum + 1) / 3),
                               (uint8_t)((sum + 2) / 3), 255};
        ck_assert_int_eq(colour_snap(GRID_IA88, colour, 0).r, nearest(sum, 3, 8));
        ck_assert_int_eq(colour_snap(GRID_I4, colour, 0).r, nearest(sum, 3, 4));
        ck_assert_int_eq(colour_snap(GRID_IA31, colour, 0).r, nearest(sum, 3, 3));
    }
    assert_colour(colour_snap(GRID_I8, (rgba_t){255, 255, 255, 70}, 0), 70, 70, 70, 70);
}
END_TEST

START_TEST(rgb5a3_takes_the_nearer_form) {
    assert_colour(colour_snap(GRID_RGB5A3, (rgba_t){34, 119, 204, 255}, 0), 34, 119, 204, 255);
    assert_colour(colour_snap(GRID_RGB5A3, (rgba_t){8, 123, 198, 240}, 0), 8, 123, 198, 255);
    assert_colour(colour_snap(GRID_RGB5A3, (rgba_t){8, 123, 198, 230}, 0), 0, 119, 204, 219);
}
END_TEST

START_TEST(the_threshold_is_the_least_opaque_alpha) {
    ck_assert_int_eq(colour_snap_alpha(GRID_RGBA5551, 1, 1), 255);
    ck_assert_int_eq(colour_snap_alpha(GRID_RGBA5551, 0, 1), 0);
    ck_assert_int_eq(colour_snap_alpha(GRID_IA31, 254, 255), 0);
    ck_assert_int_eq(colour_snap_alpha(GRID_RGB5A3, 100, 255), 109);
}
END_TEST

START_TEST(bits_are_packed_as_worked_out_by_hand) {
    ck_assert_uint_eq(colour_pack(GRID_RGBA8888, (rgba_t){1, 2, 3, 4}), 0x01020304);
    ck_assert_uint_eq(colour_pack(GRID_RGB888, (rgba_t){1, 2, 3, 255}), 0x010203);
    ck_assert_uint_eq(colour_pack(GRID_RGBA5551, (rgba_t){255, 8, 16, 255}), 0xF845);
    ck_assert_uint_eq(colour_pack(GRID_RGBA5551, (rgba_t){255, 8, 16, 0}), 0xF844);
    ck_assert_uint_eq(colour_pack(GRID_RGB565, (rgba_t){255, 4, 16, 255}), 0xF822);
    ck_assert_uint_eq(colour_pack(GRID_RGB5A3, (rgba_t){255, 8, 16, 255}), 0xFC22);
    ck_assert_uint_eq(colour_pack(GRID_RGB5A3, (rgba_t){17, 34, 51, 255}), 0x7123);
    ck_assert_uint_eq(colour_pack(GRID_RGB5A3, (rgba_t){255, 0, 255, 73}), 0x2F0F);
    ck_assert_uint_eq(colour_pack(GRID_IA88, (rgba_t){1, 1, 1, 2}), 0x0102);
    ck_assert_uint_eq(colour_pack(GRID_IA44, (rgba_t){17, 17, 17, 34}), 0x12);
    ck_assert_uint_eq(colour_pack(GRID_IA31, (rgba_t){182, 182, 182, 255}), 0xB);
    ck_assert_uint_eq(colour_pack(GRID_I4, (rgba_t){51, 51, 51, 51}), 3);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_value_snaps_to_the_nearest_shown);
    tcase_add_test(tests, intensity_is_the_unrounded_mean);
    tcase_add_test(tests, rgb5a3_takes_the_nearer_form);
    tcase_add_test(tests, the_threshold_is_the_least_opaque_alpha);
    tcase_add_test(tests, bits_are_packed_as_worked_out_by_hand);
}
