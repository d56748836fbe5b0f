#include "support.h"

#include "base/text.h"
#include "image/picture.h"
#include "image/png_write.h"
#include "image/readers/png_pixels.h"

static const char *const samples[] = {"rgb.png",
                                      "wide-interlaced.png",
                                      "grey-key.png",
                                      "animated.png",
                                      "still.gif",
                                      "animated.gif",
                                      "rotated.jpg",
                                      "progressive.jpg",
                                      "runs.bmp",
                                      "indexed.bmp",
                                      "masks.bmp",
                                      "runs.tga",
                                      "indexed.tga",
                                      "codes.qoi",
                                      "../aseprite/layers.aseprite",
                                      "../aseprite/tilemap.aseprite"};

static bytes_t sample(const char *name) {
    job_t *job = test_job();
    bytes_t file;
    const char *path = text_format(&job->arena, TESTDATA "/fuzz/picture/%s", name);
    ck_assert(job_read(job, path, NOWHERE, PICTURE_MOST_BYTES, &file));
    return file;
}

static picture_t decoded(bytes_t file, uint32_t flags) {
    picture_t picture;
    ck_assert_msg(picture_decode(test_job(), "sample", file, flags, &picture), "%s",
                  test_messages());
    return picture;
}

/* From a buffer of exactly that size, so that AddressSanitizer sees any read past it. */
static bool decodes(const uint8_t *data, size_t size, picture_t *picture) {
    uint8_t *exact = memcpy(ARENA_NEW(&test_job()->arena, uint8_t, size), data, size);
    return picture_decode(test_job(), "sample", (bytes_t){exact, size}, 0, picture);
}

START_TEST(every_truncation_is_refused) {
    const bytes_t file = sample(samples[_i]);
    const picture_t whole = decoded(file, 0);
    for (size_t size = 0; size < file.size; size++) {
        picture_t part;
        if (decodes(file.data, size, &part)) {
            /* A GIF may stop after any frame. */
            ck_assert_str_eq(part.kind, "GIF");
            ck_assert(size == file.size - 1 || strstr(test_messages(), "no trailer") != NULL ||
                      part.frame_count == 1);
            ck_assert_mem_eq(part.frames->pixels, whole.frames->pixels,
                             image_area(whole.frames) * sizeof(rgba_t));
        }
    }
}

START_TEST(every_flipped_bit_of_a_png_is_refused) {
    const bytes_t file = sample("animated.png");
    uint8_t *copy = arena_copy(&test_job()->arena, file.data, file.size);
    const size_t last_crc = file.size - 4; /* IEND's, on which nothing depends */
    for (size_t bit = 0; bit < 8 * last_crc; bit++) {
        picture_t picture;
        copy[bit / 8] ^= (uint8_t)(1 << bit % 8);
        ck_assert(!decodes(copy, file.size, &picture));
        copy[bit / 8] = file.data[bit / 8];
    }
}

START_TEST(delays_are_in_milliseconds) {
    const picture_t gif = decoded(sample("animated.gif"), 0);
    ck_assert_uint_eq(gif.frame_count, 3);
    ck_assert_mem_eq(gif.delays, ((uint32_t[]){70, 120, 0}), 3 * sizeof(uint32_t));
    ck_assert_uint_eq(decoded(sample("animated.png"), 0).delays[2], 33);
    ck_assert_uint_eq(decoded(sample("still.gif"), 0).delays[0], 0);
}

START_TEST(wide_levels_come_on_request) {
    const bytes_t file = sample("wide-interlaced.png");
    ck_assert_ptr_null(decoded(file, 0).wide_levels);
    ck_assert_ptr_null(decoded(sample("rgb.png"), PICTURE_WIDE_LEVELS).wide_levels);
    const picture_t picture = decoded(file, PICTURE_WIDE_LEVELS);
    for (size_t at = 0; at < image_area(picture.frames); at++) {
        const rgba_t pixel = picture.frames->pixels[at];
        ck_assert_double_eq_tol(picture.wide_levels[at] / 257.0,
                                0.299 * pixel.r + 0.587 * pixel.g + 0.114 * pixel.b, 1.2);
    }
}

START_TEST(tags_become_animations) {
    const picture_t picture = decoded(sample("../aseprite/layers.aseprite"), 0);
    ck_assert_mem_eq(picture.delays, ((uint32_t[]){70, 120, 100}), 3 * sizeof(uint32_t));
    ck_assert_uint_eq(picture.animation_count, 2);
    const picture_animation_t *walk = &picture.animations[1];
    ck_assert_str_eq(walk->name, "walk");
    ck_assert(walk->first == 1 && walk->last == 2 && walk->repeats == 300);
    ck_assert_int_eq(walk->direction, PICTURE_PING_PONG_REVERSE);
}

START_TEST(slices_change_at_their_keys) {
    const picture_t picture = decoded(sample("../aseprite/layers.aseprite"), 0);
    ck_assert_uint_eq(picture.slice_count, 2);
    ck_assert_str_eq(picture.slices[0].name, "hit");
    const picture_slice_key_t *key = picture_slice_at(&picture.slices[0], 0);
    ck_assert_mem_eq(&key->box, (&(picture_box_t){-1, 2, 3, 4}), sizeof key->box);
    ck_assert(key->has_pivot && key->pivot_x == 5 && key->pivot_y == -6 && !key->has_centre);
    key = picture_slice_at(&picture.slices[0], 1);
    ck_assert_mem_eq(&key->centre, (&(picture_box_t){1, 0, 2, 3}), sizeof key->centre);
    ck_assert(key->has_centre && !key->has_pivot);
    ck_assert_ptr_null(picture_slice_at(&picture.slices[0], 2));
    ck_assert_ptr_null(picture_slice_at(&picture.slices[1], 0));
    ck_assert_ptr_eq(picture_slice_at(&picture.slices[1], 2), picture.slices[1].keys);
}

START_TEST(extensions_are_known_in_any_case) {
    ck_assert(picture_has_extension("a/hero.ase") && picture_has_extension("b.i8.JPEG"));
    ck_assert(picture_has_extension("font.qoi") && picture_has_extension("hero.aseprite"));
    ck_assert(!picture_has_extension("png") && !picture_has_extension("a.png/level.tmx"));
}

START_TEST(written_pngs_read_back) {
    arena_t *arena = &test_job()->arena;
    rgba_t pixels[] = {{1, 2, 3, 255}, {250, 0, 9, 255}, {7, 7, 7, 255}};
    for (uint8_t alpha = 254; alpha != 0; alpha++) {
        pixels[1].a = alpha;
        const bytes_t file = png_write(arena, &(image_t){3, 1, pixels});
        ck_assert(picture_recognised(file));
        ck_assert_int_eq(file.data[25], alpha == 255 ? PNG_RGB : PNG_RGBA);
        ck_assert_mem_eq(decoded(file, 0).frames->pixels, pixels, sizeof pixels);
    }
}

/* Every left, above and corner, as the second pixel of a row of two. */
START_TEST(both_paeth_filters_agree) {
    enum {
        STEP = 8
    };
    uint8_t stored[3 * STEP] = {0}, above[3 * STEP] = {0}, results[2][3 * STEP];
    size_t disagreements = 0;
    for (uint32_t values = 0; values < 1 << 24; values += STEP) {
        for (uint32_t c = 0; c < STEP; c++) {
            above[c] = (uint8_t)(values >> 16);
            above[STEP + c] = (uint8_t)(values >> 8);
            stored[c] = (uint8_t)(values + c);
        }
        for (size_t simd = 0; simd < 2; simd++) {
            png_rows_t rows = {above, results[simd], (size_t)2 * STEP, STEP};
            png_unfilter(PNG_FILTER_PAETH, &rows, stored, simd != 0);
        }
        disagreements += memcmp(results[0], results[1], (size_t)2 * STEP) != 0;
    }
    ck_assert_uint_eq(disagreements, 0);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_truncation_is_refused, 0, COUNT_OF(samples));
    tcase_add_test(tests, every_flipped_bit_of_a_png_is_refused);
    tcase_add_test(tests, delays_are_in_milliseconds);
    tcase_add_test(tests, wide_levels_come_on_request);
    tcase_add_test(tests, tags_become_animations);
    tcase_add_test(tests, slices_change_at_their_keys);
    tcase_add_test(tests, extensions_are_known_in_any_case);
    tcase_add_test(tests, written_pngs_read_back);
    tcase_add_test(tests, both_paeth_filters_agree);
}
