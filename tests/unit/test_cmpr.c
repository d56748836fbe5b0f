/* The CMPR encoder, against bytes worked out by hand and a decoder that shares no code with it. */
#include "support.h"

#include "texture/encoders/cmpr.h"

enum {
    MAX_WIDTH = 101,
    MAX_HEIGHT = 67,
    MAX_BYTES = 13 * 9 * 32,
    EFFORTS = 3,
    UNWRITTEN = 0xA5
};

static const effort_t rising_efforts[EFFORTS] = {EFFORT_FAST, EFFORT_DEFAULT, EFFORT_BEST};

typedef struct sample {
    image_t image;
    rgba_t pixels[MAX_WIDTH * MAX_HEIGHT];
    uint8_t bytes[MAX_BYTES + 1];
} sample_t;

static size_t encoded_size(const image_t *image) {
    return (size_t)((image->width + 7) / 8) * ((image->height + 7) / 8) * 32;
}

static void set_size(sample_t *sample, uint32_t width, uint32_t height) {
    sample->image = (image_t){.width = width, .height = height, .pixels = sample->pixels};
}

static void encode_on(sample_t *sample, effort_t effort, uint32_t threads, bool allow_simd) {
    job_t *job = test_job();
    job->threads = threads;
    job->simd = allow_simd && os_has_simd();
    memset(sample->bytes, UNWRITTEN, sizeof sample->bytes);
    cmpr_encode(job, &sample->image, effort, sample->bytes);
    ck_assert_uint_eq(sample->bytes[encoded_size(&sample->image)], UNWRITTEN);
}

static void encode(sample_t *sample, effort_t effort) {
    encode_on(sample, effort, 1, true);
}

static rgba_t named_colour(char name) {
    static const char initials[] = "WKldRBpG.x";
    static const rgba_t colours[] = {
        {255, 255, 255, 255}, {0, 0, 0, 255},   {159, 159, 159, 255}, {95, 95, 95, 255},
        {255, 0, 0, 255},     {0, 0, 255, 255}, {127, 0, 127, 255},   {0, 255, 0, 255},
        {0, 0, 0, 0},         {255, 255, 0, 0},
    };
    return colours[strchr(initials, name) - initials];
}

/* Light and dark are the blends of White and blacK, purple is the mean of Red and Blue. */
static void draw(sample_t *sample, uint32_t width, const char *names) {
    set_size(sample, width, (uint32_t)strlen(names) / width);
    for (size_t i = 0; names[i] != '\0'; i++) {
        sample->pixels[i] = named_colour(names[i]);
    }
}

/* Gradients on the left, turning to noise on the right, with holes in the lower half. */
static void draw_mixture(sample_t *sample, uint32_t width, uint32_t height) {
    uint32_t state = width * 1000 + height;
    set_size(sample, width, height);
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            const uint32_t noise = 1 + x * x / 32;
            rgba_t *pixel = &sample->pixels[y * width + x];
            pixel->r = (uint8_t)(x * 5 + test_random(&state) % noise);
            pixel->g = (uint8_t)(y * 3 + test_random(&state) % noise);
            pixel->b = (uint8_t)(200 - x - y + test_random(&state) % noise);
            pixel->a = y >= height / 2 && test_random(&state) % 16 < y % 24 ? 0 : 255;
        }
    }
}

static int32_t widen(int32_t level, int32_t bits) {
    return level << (8 - bits) | level >> (2 * bits - 8);
}

static int32_t shown_value(int32_t first, int32_t second, bool four_colours, int32_t selector) {
    const int32_t values[2][4] = {
        {first, second, (first + second) / 2, (first + second) / 2},
        {first, second, (5 * first + 3 * second) / 8, (3 * first + 5 * second) / 8},
    };
    return values[four_colours][selector];
}

static rgba_t decode_texel(const sample_t *sample, size_t x, size_t y) {
    const size_t block = y / 8 * ((sample->image.width + 7) / 8) + x / 8;
    const uint8_t *part = sample->bytes + block * 32 + y / 4 % 2 * 16 + x / 4 % 2 * 8;
    const int32_t c0 = part[0] << 8 | part[1];
    const int32_t c1 = part[2] << 8 | part[3];
    const int32_t selector = part[4 + y % 4] >> (6 - x % 4 * 2) & 3;
    const bool four = c0 > c1;
    return (rgba_t){
        (uint8_t)shown_value(widen(c0 >> 11, 5), widen(c1 >> 11, 5), four, selector),
        (uint8_t)shown_value(widen(c0 >> 5 & 63, 6), widen(c1 >> 5 & 63, 6), four, selector),
        (uint8_t)shown_value(widen(c0 & 31, 5), widen(c1 & 31, 5), four, selector),
        !four && selector == 3 ? 0 : 255,
    };
}

static int64_t square(int64_t value) {
    return value * value;
}

/* The squared error of what shows. Fails unless the cut-out is exact. */
static int64_t measure_error(const sample_t *sample) {
    int64_t error = 0;
    size_t wrong_alphas = 0;
    for (size_t y = 0; y < sample->image.height; y++) {
        for (size_t x = 0; x < sample->image.width; x++) {
            const rgba_t source = sample->pixels[y * sample->image.width + x];
            const rgba_t shown = decode_texel(sample, x, y);
            wrong_alphas += shown.a != source.a;
            if (source.a != 0) {
                error += square(shown.r - source.r) + square(shown.g - source.g) +
                         square(shown.b - source.b);
            }
        }
    }
    ck_assert_uint_eq(wrong_alphas, 0);
    return error;
}

START_TEST(a_block_matches_bytes_worked_out_by_hand) {
    static const uint8_t expected[] = {
        0xFF, 0xFF, 0x00, 0x00, 0x2D, 0x01, 0xFA, 0x54, /* four colours: white first */
        0x00, 0x1F, 0xF8, 0x00, 0x60, 0x55, 0x0A, 0x81, /* three, though opaque: blue first */
        0x07, 0xE0, 0x07, 0xE0, 0xC0, 0xF0, 0x03, 0x00, /* the holes are green too */
        0x00, 0x1F, 0xF8, 0x00, 0x6C, 0xFF, 0x5F, 0x02, /* three colours and holes */
    };
    sample_t sample;
    draw(&sample, 8,
         "WldKRpBB"
         "WWWKRRRR"
         "ddllBBpp"
         "KKKWpBBR"
         ".GGGRp.B"
         "x.GG...."
         "GGGxRRxx"
         "GGGGBBBp");
    encode(&sample, rising_efforts[_i]);
    ck_assert_mem_eq(sample.bytes, expected, sizeof expected);
}
END_TEST

START_TEST(texels_outside_the_picture_do_not_count) {
    static const uint8_t expected[] = {
        0xFF, 0xFF, 0x00, 0x00, 0x2D, 0x78, 0x00, 0x00, /* padding is no hole: four colours */
        0x07, 0xE0, 0x07, 0xE0, 0x00, 0x00, 0x00, 0x00, /* nor is it black */
    };
    sample_t sample;
    draw(&sample, 5,
         "WldKG"
         "KdlWG");
    encode(&sample, rising_efforts[_i]);
    ck_assert_mem_eq(sample.bytes, expected, sizeof expected);
}
END_TEST

START_TEST(an_empty_part_hides_the_colour_beside_it) {
    static const uint8_t beside_red[] = {0xF8, 0x00, 0xF8, 0x00, 0xFF, 0x00, 0x00, 0x00};
    static const uint8_t far_from_it[] = {0xFF, 0xE0, 0xFF, 0xE0, 0xFF, 0x00, 0x00, 0x00};
    sample_t sample;
    draw(&sample, 12, "BBBR...xxxxx");
    encode(&sample, EFFORT_DEFAULT);
    ck_assert_mem_eq(sample.bytes + 8, beside_red, 8);
    ck_assert_mem_eq(sample.bytes + 32, far_from_it, 8);
}
END_TEST

/* RGB565 alone would be up to 4 out, and would tint the greys. */
START_TEST(blends_show_every_flat_grey_to_within_one) {
    sample_t sample;
    set_size(&sample, 1, 1);
    for (int32_t grey = 0; grey < 256; grey++) {
        sample.pixels[0] = (rgba_t){(uint8_t)grey, (uint8_t)grey, (uint8_t)grey, 255};
        encode(&sample, EFFORT_FAST);
        ck_assert_int_le(measure_error(&sample), 3);
    }
}
END_TEST

START_TEST(two_console_colours_a_part_are_exact) {
    uint32_t state = 7;
    rgba_t colours[16 * 16][2];
    for (size_t i = 0; i < sizeof colours / sizeof(rgba_t); i++) {
        colours[i / 2][i % 2].r = (uint8_t)widen((int32_t)(test_random(&state) % 32), 5);
        colours[i / 2][i % 2].g = (uint8_t)widen((int32_t)(test_random(&state) % 64), 6);
        colours[i / 2][i % 2].b = (uint8_t)widen((int32_t)(test_random(&state) % 32), 5);
    }
    sample_t sample;
    set_size(&sample, 64, 64);
    for (size_t y = 0; y < 64; y++) {
        for (size_t x = 0; x < 64; x++) {
            rgba_t *pixel = &sample.pixels[y * 64 + x];
            *pixel = colours[y / 4 * 16 + x / 4][test_random(&state) % 2];
            pixel->a = test_random(&state) % 64 < y ? 0 : 255;
        }
    }
    encode(&sample, rising_efforts[_i]);
    ck_assert_int_eq(measure_error(&sample), 0);
}
END_TEST

START_TEST(cut_outs_are_kept_at_every_size) {
    sample_t sample;
    for (uint32_t height = 1; height <= 17; height += 2) {
        for (uint32_t width = 1; width <= 17; width++) {
            draw_mixture(&sample, width, height);
            encode(&sample, EFFORT_FAST);
            ck_assert_int_le(measure_error(&sample), (int64_t)width * height * 3 * square(8));
        }
    }
}
END_TEST

START_TEST(more_effort_leaves_less_error) {
    sample_t sample;
    draw_mixture(&sample, MAX_WIDTH, MAX_HEIGHT);
    int64_t previous = INT64_MAX;
    for (size_t i = 0; i < EFFORTS; i++) {
        encode(&sample, rising_efforts[i]);
        const int64_t error = measure_error(&sample);
        ck_assert_int_lt(error, previous);
        previous = error;
    }
}
END_TEST

START_TEST(every_path_and_thread_count_gives_the_same_bytes) {
    sample_t sample;
    uint8_t plain[sizeof sample.bytes];
    draw_mixture(&sample, MAX_WIDTH, MAX_HEIGHT);
    encode_on(&sample, rising_efforts[_i], 1, false);
    memcpy(plain, sample.bytes, sizeof plain);
    for (uint32_t threads = 1; threads <= 3; threads++) {
        encode_on(&sample, rising_efforts[_i], threads, true);
        ck_assert_mem_eq(sample.bytes, plain, sizeof plain);
    }
}
END_TEST

/* Holds other processors and compilers to the same bytes. A better search changes the figure. */
START_TEST(the_bytes_are_the_same_on_every_machine) {
    sample_t sample;
    draw_mixture(&sample, MAX_WIDTH, MAX_HEIGHT);
    encode(&sample, EFFORT_DEFAULT);
    uint32_t hash = 0;
    for (size_t i = 0; i < MAX_BYTES; i++) {
        hash = hash * 31 + sample.bytes[i];
    }
    ck_assert_uint_eq(hash, 2131462240);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_block_matches_bytes_worked_out_by_hand, 0, EFFORTS);
    tcase_add_loop_test(tests, texels_outside_the_picture_do_not_count, 0, EFFORTS);
    tcase_add_test(tests, an_empty_part_hides_the_colour_beside_it);
    tcase_add_test(tests, blends_show_every_flat_grey_to_within_one);
    tcase_add_loop_test(tests, two_console_colours_a_part_are_exact, 0, EFFORTS);
    tcase_add_test(tests, cut_outs_are_kept_at_every_size);
    tcase_add_test(tests, more_effort_leaves_less_error);
    tcase_add_loop_test(tests, every_path_and_thread_count_gives_the_same_bytes, 0, EFFORTS);
    tcase_add_test(tests, the_bytes_are_the_same_on_every_machine);
}
