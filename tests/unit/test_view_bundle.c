/* A pack with a catalogue, a level, its art and a sprite, all laid out by hand. */
#include "bundle_walk.h"
#include "loader/damage.h"

typedef struct art_file {
    kiln_art_record info;
    kiln_text textures[1];
    kiln_stratum strata[1];
    kiln_decal decals[1];
    kiln_animation animations[2];
    kiln_frame frames[2];
    kiln_slice slices[1];
    kiln_page_record pages[1];
    kiln_piece pieces[2];
    kiln_picture pictures[3];
    uint16_t tiles[2];
    char strings[32];
} art_file_t;

typedef struct level_file {
    kiln_level_record info;
    kiln_layer layers[1];
    kiln_entity entities[1];
    uint16_t cells[4];
    char strings[4];
} level_file_t;

typedef struct texture_file {
    kiln_texture_record info;
    kiln_mip mip;
    kiln_tile_record tile;
    uint8_t texels[16];
    uint8_t palettes[2][32];
} texture_file_t;

typedef struct catalogue_file {
    kiln_catalogue_record info;
    kiln_bundle_record bundles[1];
    kiln_need needs[4];
    char strings[12];
} catalogue_file_t;

/* One art file serves as the level's and as the sprites'. Nothing needs the entry "z". */
typedef struct pack_file {
    kiln_pack_record info;
    kiln_pack_entry entries[5];
    char names[28];
    art_file_t art;
    catalogue_file_t catalogue;
    level_file_t level;
    texture_file_t texture;
    uint8_t lz4[8], unused[64];
} pack_file_t;

#define TABLE(type, field)                                                                         \
    { offsetof(type, field), sizeof((type *)0)->field / sizeof *((type *)0)->field }

static art_file_t sample_art(void) {
    return (art_file_t){
        {native_header(KILN_KIND_ART, sizeof(art_file_t)),
         {TABLE(art_file_t, textures), TABLE(art_file_t, strata), TABLE(art_file_t, decals),
          TABLE(art_file_t, animations), TABLE(art_file_t, frames), TABLE(art_file_t, slices),
          TABLE(art_file_t, pages), TABLE(art_file_t, pieces), TABLE(art_file_t, pictures),
          TABLE(art_file_t, tiles), TABLE(art_file_t, strings)},
         .first_id = 1,
         .bounds = {0, 0, 8, 2}},
        {1},
        {{0,
          KILN_LAYER_VISIBLE,
          UINT32_MAX,
          KILN_ONE,
          KILN_ONE,
          0,
          0,
          .grid = {0, 0, 512, 0, 0, 512, 0, 0, 2, 2, 0},
          {0, 0, 2, 2},
          1,
          {0, 2},
          {0, 1}}},
        {{KILN_NO_PICTURE, 2, 0, UINT32_MAX, {0, 768, KILN_ONE, 0, 0, KILN_ONE}, {0, 3, 2, 5}}},
        {{3, {0, 2}, 0}, {8, {0, 2}, 2}},
        {{0, 100, {0, 0}}, {1, 150, {0, 1}}},
        {{17, {1, 2, 3, 4}, {1, 2, 3, 4}, 1, 2}},
        {{0, 0, 1, 2, 255, 0}},
        {{0, 0, 2, 2, 0, 0, 0, 0}, {0, 0, 2, 2, 2, 0, 0, KILN_FLIP_X}},
        {{0, 1, 2, 2, 0, 0, KILN_PICTURE_APART | KILN_PICTURE_FILLS_CELL, 0},
         {1, 1, 2, 2, 0, 0, KILN_PICTURE_APART | KILN_PICTURE_FILLS_CELL, 0},
         {.first = 0, .flags = KILN_PICTURE_ANIMATED}},
        {0, 2},
        "\0t\0hero\0hero:run\0hit"};
}

static level_file_t sample_level(void) {
    level_file_t file = {{native_header(KILN_KIND_LEVEL, sizeof file)},
                         {{.kind = KILN_LAYER_TILES, .width = 4, .height = 1, .cells = {0, 4}}},
                         {{.layer = 0}},
                         {1, 1, 1, 2},
                         ""};
    file.info.tables[KILN_TABLE_LAYERS] = (kiln_table)TABLE(level_file_t, layers);
    file.info.tables[KILN_TABLE_ENTITIES] = (kiln_table)TABLE(level_file_t, entities);
    file.info.tables[KILN_TABLE_CELLS] = (kiln_table)TABLE(level_file_t, cells);
    file.info.tables[KILN_TABLE_STRINGS] = (kiln_table)TABLE(level_file_t, strings);
    return file;
}

/* CI4, whose first row is the indices 0, 1, 2, 3. The second palette is black, red, green, blue. */
static texture_file_t sample_texture(void) {
    return (texture_file_t){{native_header(KILN_KIND_TEXTURE, sizeof(texture_file_t)), KILN_N64_CI4,
                             1, 1, 16, offsetof(texture_file_t, texels), KILN_N64_RGBA16, 2, 32, 4,
                             offsetof(texture_file_t, palettes)},
                            {16, 2, 0, 16, 8},
                            {0, 0},
                            {0x01, 0x23},
                            {{0}, {0x00, 0x01, 0xF8, 0x01, 0x07, 0xC1, 0x00, 0x3F}}};
}

#define AT(field) offsetof(pack_file_t, field)
#define ENTRY(name, field)                                                                         \
    {                                                                                              \
        AT(names) + (name), KILN_STORED, AT(field), sizeof((pack_file_t *)0)->field,               \
            sizeof((pack_file_t *)0)->field                                                        \
    }

static pack_file_t sample(void) {
    return (pack_file_t){{native_header(KILN_KIND_PACK, sizeof(pack_file_t)), 5, AT(art)},
                         {ENTRY(0, art),
                          ENTRY(2, catalogue),
                          ENTRY(17, level),
                          ENTRY(19, texture),
                          {AT(names) + 21, KILN_LZ4, AT(lz4), 4, 3}},
                         "a\0" KILN_CATALOGUE_NAME "\0l\0t\0z",
                         sample_art(),
                         {{native_header(KILN_KIND_CATALOGUE, sizeof(catalogue_file_t)),
                           TABLE(catalogue_file_t, bundles), TABLE(catalogue_file_t, needs),
                           TABLE(catalogue_file_t, strings), 1, 0},
                          {{7, {0, 4}, 0, 0, 8, 2}},
                          {{3, KILN_NEED_LEVEL, 0},
                           {1, KILN_NEED_LEVEL_ART, 1},
                           {1, KILN_NEED_SPRITES, 1},
                           {5, KILN_NEED_TEXTURE, 0}},
                          "\0a\0l\0t\0cave"},
                         sample_level(),
                         sample_texture(),
                         {0x30, 'x', 'y', 'z'},
                         {0}};
}

/* The first two pixels of each cell's top row at 120 ms, and those of the entity. */
static void check_frame(const kiln_bundle *bundle) {
    uint64_t memory[512];
    uint8_t pixels[5][8][4] = {{{0}}};
    kiln_flat_list list;
    ck_assert_int_eq(kiln_flat_init(&list, 8, 5, memory, sizeof memory), KILN_OK);
    kiln_flat_begin(&list, bundle, &(kiln_flat_view){.time_ms = 120});
    ck_assert_int_eq(kiln_flat_end(&list), KILN_OK);
    kiln_flat_render(&list, pixels[0][0], sizeof pixels[0]);
    ck_assert(memcmp(pixels[0][4], "\0\0\0\xFF\xFF\0\0\xFF", 8) == 0);
    ck_assert(memcmp(pixels[0][6], "\0\0\xFF\xFF\0\xFF\0\xFF", 8) == 0);
    ck_assert(memcmp(pixels[3][0], pixels[0][6], 8) == 0);
    ck_assert_uint_eq(list.runs->page->bank, 1);
    ck_assert_uint_eq(list.runs->page->tlut_entries, 32);
    ck_assert_uint_eq(kiln_flat_measure(&list).rectangles, 5);

    const bool hidden[] = {true};
    kiln_flat_begin(&list, bundle, &(kiln_flat_view){.hidden_entities = hidden});
    kiln_flat_end(&list);
    ck_assert_uint_eq(kiln_flat_measure(&list).rectangles, 4);
}

START_TEST(a_pack_in_memory_is_used_in_place) {
    const pack_file_t laid_out = sample();
    pack_file_t *file = exact_copy(&laid_out, sizeof laid_out);
    kiln_catalogue catalogue;
    kiln_bundle bundle;
    ck_assert_int_eq(kiln_catalogue_open(&catalogue, file, sizeof *file), KILN_OK);
    ck_assert_uint_eq(kiln_catalogue_find(&catalogue, "cave"), 0);
    ck_assert_uint_eq(kiln_catalogue_find(&catalogue, "cav"), KILN_NO_INDEX);
    const size_t size = kiln_bundle_bytes(&catalogue, 0);
    void *memory = walk_memory(size);
    ck_assert_int_eq(kiln_bundle_load(&bundle, &catalogue, 1, memory, size), KILN_MISSING);
    ck_assert_int_eq(kiln_bundle_load(&bundle, &catalogue, 0, memory, size - 1), KILN_NO_ROOM);
    ck_assert_int_eq(kiln_bundle_load(&bundle, &catalogue, 0, memory, size), KILN_OK);
    ck_assert(kiln_bundle_file(&bundle, "t").data == &file->texture);
    check_frame(&bundle);

    ck_assert_uint_eq(kiln_animation_named(&bundle, "hero:run"), 2);
    ck_assert_uint_eq(kiln_animation_named(&bundle, "hero:walk"), 0);
    static const uint32_t rows[][5] = {
        /* animation, start, time, frame, whether it has ended */
        {1, 0, 99, 0, 0},  {1, 0, 100, 1, 0},       {1, 0, 300, 0, 0}, {1, 1, 49, 1, 0},
        {1, 3, 50, 0, 0},  {2, 0, 299, 1, 0},       {2, 0, 300, 1, 1}, {2, 1, 199, 1, 0},
        {2, 1, 200, 1, 1}, {1, 1, UINT32_MAX, 1, 0}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        const kiln_pose pose = kiln_pose_at(&bundle, rows[i][0], rows[i][1], rows[i][2]);
        ck_assert_msg(pose.index == rows[i][3] && pose.has_ended == rows[i][4], "row %zu", i);
        ck_assert(kiln_pose_slice(&pose, "hit") == (pose.index == 1 ? file->art.slices : NULL));
    }
    ck_assert(kiln_pose_at(&bundle, 0, 0, 0).picture == NULL);
    free(memory);
    free(file);
}
END_TEST

START_TEST(a_cartridge_gives_only_what_is_needed) {
    const pack_file_t file = sample();
    cartridge_t cartridge = {(const uint8_t *)&file, sizeof file, 0};
    const size_t index_size = kiln_catalogue_bytes(read_cartridge, &cartridge);
    void *index = walk_memory(index_size);
    kiln_catalogue catalogue;
    ck_assert_int_eq(kiln_catalogue_read(&catalogue, read_cartridge, &cartridge, index, index_size),
                     KILN_OK);
    const size_t size = kiln_bundle_bytes(&catalogue, 0);
    void *memory = walk_memory(size);
    kiln_bundle bundle;
    cartridge.bytes_read = 0;
    ck_assert_int_eq(kiln_bundle_load(&bundle, &catalogue, 0, memory, size), KILN_OK);
    ck_assert_uint_eq(cartridge.bytes_read,
                      2 * sizeof file.art + sizeof file.level + sizeof file.texture);
    check_frame(&bundle);

    kiln_file other;
    ck_assert_uint_eq(kiln_file_bytes(&catalogue, "z"), 64);
    ck_assert_int_eq(kiln_file_load(&other, &catalogue, "z", memory, 63), KILN_NO_ROOM);
    ck_assert_int_eq(kiln_file_load(&other, &catalogue, "z", memory, 64), KILN_OK);
    ck_assert(other.size == 3 && memcmp(other.data, "xyz", 3) == 0);
    ck_assert_int_eq(kiln_file_load(&other, &catalogue, "y", memory, 64), KILN_MISSING);

    cartridge.size = AT(texture);
    ck_assert_int_eq(kiln_bundle_load(&bundle, &catalogue, 0, memory, size), KILN_TRUNCATED);
    ck_assert(bundle.art.info == NULL);
    free(memory);
    free(index);
}
END_TEST

START_TEST(impossible_contents_are_refused) {
    const pack_file_t file = sample();
    const kiln_status statuses[] = {
        status_with(walk_bundles, file, art.pieces[1].u, 15),
        status_with(walk_bundles, file, art.pieces[0].x, 1),
        status_with(walk_bundles, file, art.pages[0].palette, 2),
        status_with(walk_bundles, file, art.pages[0].rows, 1),
        status_with(walk_bundles, file, art.frames[0].picture, 2),
        status_with(walk_bundles, file, art.tiles[0], 3),
        status_with(walk_bundles, file, art.strata[0].layer, 1),
        status_with(walk_bundles, file, art.decals[0].entity, 1),
        status_with(walk_bundles, file, catalogue.needs[1].page_count, 0),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++) {
        ck_assert_msg(statuses[i] == KILN_CORRUPT, "row %zu", i);
    }
    ck_assert_int_eq(status_with(walk_bundles, file, art.textures[0], 3), KILN_MISSING);
    ck_assert_int_eq(status_with(walk_bundles, file, names[2], 'j'), KILN_MISSING);
    try_all_damage(walk_bundles, &file, sizeof file);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_pack_in_memory_is_used_in_place);
    tcase_add_test(tests, a_cartridge_gives_only_what_is_needed);
    tcase_add_test(tests, impossible_contents_are_refused);
}
