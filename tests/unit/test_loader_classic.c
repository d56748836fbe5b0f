/* The classic layout, on a file that is put together here from the format's description. */
#include "loader/damage.h"

/* Each setting's id is the number of its type. */
static const uint8_t types[] = {0, 1, 2, 3, 4, 5, 6};

typedef struct classic_file {
    uint16_t header[4];
    uint16_t first[4], numbers[12];
    uint16_t second[4], odd[2];
    char odd_text[4];
    uint16_t even[2];
    char even_text[4];
    uint16_t cells[10];
} classic_file_t;

static const classic_file_t sample = {
    {0x4C56, 2, 2, 1},
    {17, 1010, 65000, 6},
    {1, 0xFF80, 2, 0xC100, 3, 1, 5, 0x08D1, 6, 1, 6, 0xFFFF},
    {25, 0, 0, 2},
    {4, 3},
    "h\xC3\xA9",
    {4, 2},
    "ab",
    {1, 2, 3, 4, 5, 6, 7, 8, 9, 0x8001},
};

START_TEST(every_field) {
    kiln_classic level;
    ck_assert_int_eq(kiln_classic_open(&level, &sample, sizeof sample, types, sizeof types),
                     KILN_OK);
    ck_assert(level.width == 2 && level.height == 1 && level.entity_count == 2);
    ck_assert_int_eq(kiln_classic_layer_named(&level, "walls")[1], 6);
    ck_assert_int_eq(level.layers[KILN_CLASSIC_LIGHT][1], 0x8001);
    ck_assert(kiln_classic_layer_named(&level, "decor") == NULL);

    const kiln_classic_entity *entity = level.first;
    ck_assert(entity->type == 17 && entity->x == 1010 && entity->y == 65000);
    ck_assert_int_eq(kiln_int(kiln_classic_setting(&level, entity, 1, 0), 0), -128);
    ck_assert(kiln_float(kiln_classic_setting(&level, entity, 2, 0), 0) == -2.5F);
    ck_assert(kiln_bool(kiln_classic_setting(&level, entity, 3, 0), false));
    ck_assert_int_eq(kiln_colour(kiln_classic_setting(&level, entity, 5, 0), 0), 0x081842FF);
    ck_assert_int_eq(kiln_reference(kiln_classic_setting(&level, entity, 6, 0)), 1);
    ck_assert(kiln_reference(kiln_classic_setting(&level, entity, 6, 1)) == KILN_NO_INDEX);
    ck_assert_int_eq(kiln_classic_setting(&level, entity, 6, 0).count, 2);
    ck_assert_str_eq(kiln_string(kiln_classic_setting(&level, entity, 4, 0), "none"), "none");

    entity = kiln_classic_next(&level, entity);
    ck_assert_str_eq(kiln_string(kiln_classic_setting(&level, entity, 4, 0), ""), "h\xC3\xA9");
    ck_assert_str_eq(kiln_string(kiln_classic_setting(&level, entity, 4, 1), ""), "ab");
    ck_assert(kiln_classic_next(&level, entity) == NULL);
}
END_TEST

static float widened(uint16_t half) {
    classic_file_t file = sample;
    file.numbers[3] = half;
    kiln_classic level;
    ck_assert_int_eq(kiln_classic_open(&level, &file, sizeof file, types, sizeof types), KILN_OK);
    return kiln_float(kiln_classic_setting(&level, level.first, 2, 0), 0);
}

START_TEST(every_float16_widens_exactly) {
    float expected = 0;
    float step = 1.0F / (1 << 24);
    for (uint16_t half = 0; half < 0x7C00; half++) {
        ck_assert(widened(half) == expected && widened(half | 0x8000) == -expected);
        step *= half >= 0x800 && half % 0x400 == 0 ? 2 : 1;
        expected += step;
    }
    ck_assert(widened(0x7BFF) == 65504 && widened(0x7C00) > 3.4e38F);
}
END_TEST

START_TEST(damage) {
    ck_assert_int_eq(status_with(walk_classic, sample, header[0], 0x564C), KILN_WRONG_BYTE_ORDER);
    ck_assert_int_eq(status_with(walk_classic, sample, header[0], 0x4B49), KILN_NOT_KILN);
    ck_assert_int_eq(status_with(walk_classic, sample, numbers[0], 7), KILN_CORRUPT);
    ck_assert_int_eq(status_with(walk_classic, sample, numbers[9], 2), KILN_CORRUPT);
    ck_assert_int_eq(status_with(walk_classic, sample, odd_text[3], 'x'), KILN_CORRUPT);
    ck_assert_int_eq(walk_classic((const uint8_t *)&sample + 1, 20), KILN_MISALIGNED);
    try_all_damage(walk_classic, &sample, sizeof sample);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_field);
    tcase_add_test(tests, every_float16_widens_exactly);
    tcase_add_test(tests, damage);
}
