/* The 2D list against a painter that draws every pixel of every tile in the editor's order. */
#include <stdlib.h>

#include "kiln_flat.h"
#include "kiln_grid.h"
#include "support.h"

enum {
    PAGES = 6, /* two opaque, two cut out and two translucent */
    PAGE_SIDE = 16,
    PICTURES = 12,
    LAYERS = 3,
    COLUMNS = 45,
    ROWS = 7,
    PLACED = 6,
    SPRITES = 8,
    WIDTH = 150,
    HEIGHT = 29,
    MEMORY = 1 << 20
};

typedef struct world {
    uint8_t texels[PAGES][PAGE_SIDE * PAGE_SIDE * 4];
    kiln_texture_record texture_info;
    kiln_mip mip;
    kiln_texture texture;
    kiln_page pages[PAGES];
    kiln_piece pieces[LAYERS * PICTURES * 2];
    kiln_picture pictures[LAYERS * PICTURES];
    uint16_t tiles[LAYERS * PICTURES];
    kiln_frame frames[PICTURES];
    kiln_animation animation;
    kiln_stratum strata[LAYERS];
    kiln_art_record art_info;
    kiln_layer layers[LAYERS];
    uint16_t cells[LAYERS][ROWS * COLUMNS];
    uint8_t flips[LAYERS][ROWS * COLUMNS];
    kiln_placed placed[LAYERS][PLACED];
    kiln_flat_sprite sprites[SPRITES];
    kiln_bundle bundle;
    kiln_flat_view view;
    kiln_flat_list list;
    uint8_t expected[HEIGHT][WIDTH][4], drawn[HEIGHT][WIDTH][4];
    uint32_t random;
} world_t;

static uint32_t below(world_t *world, uint32_t limit) {
    return (test_random(&world->random) >> 8) % limit;
}

static int32_t between(world_t *world, int32_t least, int32_t most) {
    return least + (int32_t)below(world, (uint32_t)(most - least + 1));
}

static void make_pages(world_t *world) {
    world->mip = (kiln_mip){.width = PAGE_SIDE, .height = PAGE_SIDE, .row_bytes = PAGE_SIDE * 4};
    world->texture = (kiln_texture){
        &world->texture_info, KILN_PC_RGBA32, PAGE_SIDE, PAGE_SIDE, PAGES, .levels = &world->mip};
    for (uint32_t page = 0; page < PAGES; page++) {
        for (uint32_t i = 0; i < sizeof world->texels[page]; i++) {
            const uint32_t alphas[] = {255, 255 * below(world, 2), below(world, 256)};
            world->texels[page][i] = (uint8_t)(i % 4 == 3 ? alphas[page / 2] : below(world, 256));
        }
        world->pages[page] = (kiln_page){
            &world->texture, page,         .texels = world->texels[page], .rows = PAGE_SIDE,
            .bytes = 1024,   .alpha = 255, .flags = (uint8_t)(page / 2)};
    }
}

/* One or two pieces, side by side. A wild picture does not keep to its cell. */
static void make_picture(world_t *world, uint32_t id, const kiln_grid *grid, bool is_wild) {
    kiln_picture *picture = &world->pictures[id];
    *picture = (kiln_picture){(uint16_t)(2 * id), (uint16_t)(1 + below(world, 4) / 3),
                              (uint16_t)grid->cell_width, (uint16_t)grid->cell_height};
    if (is_wild) {
        picture->width = (uint16_t)between(world, 2, 12);
        picture->height = (uint16_t)between(world, 2, 12);
        picture->x = (int16_t)between(world, -4, 4);
        picture->y = (int16_t)between(world, -8, 2);
    } else {
        picture->flags = KILN_PICTURE_APART | KILN_PICTURE_FILLS_CELL;
    }
    bool is_opaque = true;
    for (uint32_t i = 0; i < picture->count; i++) {
        const uint32_t x = i * (picture->width / 2U);
        const uint32_t past = i + 1 == picture->count ? picture->width : picture->width / 2U;
        kiln_piece *piece = &world->pieces[2 * id + i];
        *piece = (kiln_piece){(uint16_t)x, 0, (uint16_t)(past - x), picture->height};
        piece->u = (uint16_t)below(world, 5);
        piece->v = (uint16_t)below(world, 5);
        piece->page = (uint16_t)(below(world, 3) != 0 ? below(world, 2) : below(world, PAGES));
        piece->flips = (uint16_t)(below(world, 2) != 0 ? below(world, 8) : 0);
        is_opaque &= piece->page < 2;
    }
    picture->flags |= is_opaque ? KILN_PICTURE_OPAQUE : 0;
    world->tiles[id] = (uint16_t)id;
}

static kiln_grid make_grid(world_t *world, bool is_slanted) {
    const int32_t width = below(world, 4) != 0 ? 4 : 6;
    const int32_t height = below(world, 4) != 0 ? 4 : 8;
    kiln_grid grid = {.across_x = width * 256,
                      .down_y = height * 256,
                      .cell_width = (uint32_t)width,
                      .cell_height = (uint32_t)height};
    grid.x = below(world, 2) != 0 ? between(world, -900, 900) : 0;
    grid.y = below(world, 2) != 0 ? between(world, -900, 900) : 0;
    if (is_slanted && below(world, 2) != 0) {
        grid.across_y = height * 16;
        grid.down_x = -width * 128;
        grid.flags = KILN_GRID_DIAGONALS;
    } else if (is_slanted) {
        grid.stagger_y = height * 128;
        grid.flags = KILN_GRID_STAGGER_COLUMNS | below(world, 2) * KILN_GRID_STAGGER_EVEN;
    }
    return grid;
}

static void make_layer(world_t *world, uint32_t index) {
    const uint32_t kind = below(world, 6); /* 0 is slanted, 1 has wild tiles, 2 repeats */
    const uint32_t first = index * PICTURES;
    kiln_stratum *stratum = &world->strata[index];
    *stratum = (kiln_stratum){index, KILN_LAYER_VISIBLE, UINT32_MAX, KILN_ONE, KILN_ONE};
    stratum->colour = below(world, 5) != 0 ? UINT32_MAX : 0xFF8040C0;
    stratum->parallax_x = below(world, 3) != 0 ? KILN_ONE : KILN_ONE / 2;
    stratum->period_x = stratum->period_y = kind == 2;
    stratum->grid = make_grid(world, kind == 0);
    stratum->reach = (kiln_box){-4, -20, 16, 16};
    stratum->first_tile = 3;
    stratum->tiles = (kiln_range){first, PICTURES};
    for (uint32_t i = 0; i < PICTURES; i++) {
        make_picture(world, first + i, &stratum->grid, kind == 0 || (kind == 1 && i == 0));
    }
    const uint32_t cell_count = ROWS * COLUMNS;
    for (uint32_t i = 0; i < cell_count; i++) {
        world->cells[index][i] = (uint16_t)(below(world, 6) != 0 ? 3 + below(world, PICTURES) : 0);
        world->flips[index][i] = (uint8_t)(below(world, 8) == 0 ? below(world, 8) : 0);
    }
    for (uint32_t i = 0; i < PLACED; i++) {
        kiln_placed *placed = &world->placed[index][i];
        placed->x = between(world, 0, 40);
        placed->y = between(world, 0, 20);
        placed->packed = (i % 2 != 0 ? 255U : 99U) << 24 | i << 16 | (3 + below(world, PICTURES));
    }
    world->layers[index] = (kiln_layer){.kind = KILN_LAYER_TILES, .width = COLUMNS, .height = ROWS};
    world->layers[index].cells = (kiln_range){index * cell_count, cell_count};
    world->layers[index].flips = (kiln_range){index * cell_count, below(world, 2) * cell_count};
    world->layers[index].placed = (kiln_range){index * PLACED, below(world, 2) * PLACED};
}

static void make_sprites(world_t *world) {
    world->animation.frames.count = PICTURES;
    for (uint32_t i = 0; i < PICTURES; i++) {
        world->frames[i] = (kiln_frame){i, 10 * (i + 1), {0, 0}};
    }
    for (kiln_flat_sprite *sprite = world->sprites; sprite < world->sprites + SPRITES; sprite++) {
        const uint32_t layer = below(world, LAYERS + 1);
        sprite->animation = 7;
        sprite->time_ms = below(world, 500);
        sprite->x = between(world, 0, 40);
        sprite->y = between(world, 0, 20);
        sprite->flips = below(world, 8);
        sprite->scale_x = sprite->scale_y = between(world, 1, 2) * KILN_ONE;
        sprite->angle = (kiln_angle)(below(world, 2) * KILN_DEGREES(90));
        sprite->layer = layer < LAYERS ? &world->layers[layer] : NULL;
    }
}

static world_t *new_world(uint32_t seed) {
    world_t *world = ARENA_NEW(&test_job()->arena, world_t, 1);
    world->random = seed * 2654435761U;
    make_pages(world);
    for (uint32_t i = 0; i < LAYERS; i++) {
        make_layer(world, i);
    }
    make_sprites(world);
    world->art_info.first_id = 7;
    world->bundle = (kiln_bundle){
        .level = {.layers = world->layers, .layer_count = LAYERS},
        .art = {&world->art_info, .strata = world->strata, .animations = &world->animation,
                .frames = world->frames, .pieces = world->pieces, .pictures = world->pictures,
                .tiles = world->tiles, .stratum_count = LAYERS, .animation_count = 1,
                .page_count = PAGES, .pages = world->pages},
        .sprite_sets = &world->bundle.art,
        .sprite_set_count = 1};
    world->bundle.level.tables[KILN_TABLE_CELLS] = world->cells;
    world->bundle.level.tables[KILN_TABLE_FLIPS] = world->flips;
    world->bundle.level.tables[KILN_TABLE_PLACED] = world->placed;
    world->view.x = 2 * between(world, -5, 20);
    world->view.y = between(world, -6, 6);
    return world;
}

/* The painter */

typedef struct point {
    int32_t x, y;
} point_t;

/* Which pixel of a picture of that size is at a place in its flipped box. */
static point_t unflipped(point_t at, int32_t width, int32_t height, uint32_t flips) {
    at.x = (flips & KILN_FLIP_X) != 0 ? width - 1 - at.x : at.x;
    at.y = (flips & KILN_FLIP_Y) != 0 ? height - 1 - at.y : at.y;
    return (flips & KILN_FLIP_DIAGONAL) != 0 ? (point_t){at.y, at.x} : at;
}

static void paint(world_t *world, const kiln_picture *picture, point_t from, point_t to,
                  uint32_t colour) {
    const kiln_piece *piece = &world->pieces[picture->first];
    piece += from.x >= piece->width;
    const point_t at =
        unflipped((point_t){from.x - piece->x, from.y}, piece->width, piece->height, piece->flips);
    if (to.x < 0 || to.x >= WIDTH || to.y < 0 || to.y >= HEIGHT) {
        return;
    }
    const uint8_t *texel = world->texels[piece->page];
    texel += (size_t)((piece->v + at.y) * PAGE_SIDE + piece->u + at.x) * 4;
    uint8_t *pixel = world->expected[to.y][to.x];
    const uint32_t alpha = (texel[3] * (colour & 255) + 127) / 255;
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t level = (texel[i] * (colour >> (24 - 8 * i) & 255) + 127) / 255;
        pixel[i] = (uint8_t)((level * alpha + pixel[i] * (255 - alpha) + 127) / 255);
    }
}

static void paint_tile(world_t *world, const kiln_stratum *stratum, uint32_t tile, uint32_t flips,
                       kiln_spot corner, uint32_t colour) {
    const kiln_picture *picture = &world->pictures[stratum->tiles.first + tile - 3];
    const bool is_turned = (flips & KILN_FLIP_DIAGONAL) != 0;
    const int32_t width = is_turned ? picture->height : picture->width;
    const int32_t height = is_turned ? picture->width : picture->height;
    const int32_t left = (int32_t)kiln_pixel_at(corner.x) + picture->x -
                         world->view.x * stratum->parallax_x / KILN_ONE;
    const int32_t top =
        (int32_t)kiln_pixel_at(corner.y) + picture->y + picture->height - height - world->view.y;
    for (int32_t i = 0; i < width * height; i++) {
        const point_t at = {i % width, i / width};
        paint(world, picture, unflipped(at, width, height, flips),
              (point_t){left + at.x, top + at.y}, colour);
    }
}

typedef struct visit {
    world_t *world;
    uint32_t layer;
} visit_t;

static void paint_cell(void *context, int32_t column, int32_t row) {
    world_t *world = ((visit_t *)context)->world;
    const uint32_t layer = ((visit_t *)context)->layer;
    const kiln_stratum *stratum = &world->strata[layer];
    const int32_t index = (row + ROWS) % ROWS * COLUMNS + (column + COLUMNS) % COLUMNS;
    if (world->cells[layer][index] != 0) {
        paint_tile(world, stratum, world->cells[layer][index],
                   world->layers[layer].flips.count != 0 ? world->flips[layer][index] : 0,
                   kiln_cell_corner(&stratum->grid, column, row), stratum->colour);
    }
}

static void paint_sprite(world_t *world, const kiln_flat_sprite *sprite, int32_t camera_x) {
    const kiln_picture *picture = &world->pictures[sprite->time_ms / 10 % PICTURES];
    const int32_t scale = sprite->scale_x / KILN_ONE;
    for (int32_t y = 0; y < picture->height * scale; y++) {
        for (int32_t x = 0; x < picture->width * scale; x++) {
            point_t at = {picture->x * scale + x, picture->y * scale + y};
            at = (sprite->flips & KILN_FLIP_DIAGONAL) != 0 ? (point_t){at.y, at.x} : at;
            at.x = (sprite->flips & KILN_FLIP_X) != 0 ? -1 - at.x : at.x;
            at.y = (sprite->flips & KILN_FLIP_Y) != 0 ? -1 - at.y : at.y;
            at = sprite->angle != 0 ? (point_t){-1 - at.y, at.x} : at;
            paint(world, picture, (point_t){x / scale, y / scale},
                  (point_t){sprite->x + at.x - camera_x, sprite->y + at.y - world->view.y},
                  UINT32_MAX);
        }
    }
}

static void paint_sprites(world_t *world, const kiln_layer *layer, int32_t parallax) {
    for (uint32_t i = 0; i < SPRITES; i++) {
        if (world->sprites[i].layer == layer) {
            paint_sprite(world, &world->sprites[i], world->view.x * parallax / KILN_ONE);
        }
    }
}

static void paint_all(world_t *world) {
    memset(world->expected, 255, sizeof world->expected);
    for (uint32_t i = 0; i < LAYERS; i++) {
        const kiln_stratum *stratum = &world->strata[i];
        const int32_t more = stratum->period_x * ROWS;
        kiln_grid_walk(&stratum->grid, (kiln_box){-more, -more, COLUMNS + more, ROWS + more},
                       paint_cell, &(visit_t){world, i});
        for (uint32_t at = 0; at < world->layers[i].placed.count; at++) {
            const kiln_placed *placed = &world->placed[i][at];
            const uint32_t alpha =
                ((stratum->colour & 255) * kiln_placed_alpha(placed) + 127) / 255;
            paint_tile(
                world, stratum, kiln_placed_tile(placed), kiln_placed_flips(placed),
                (kiln_spot){stratum->grid.x + placed->x * 256, stratum->grid.y + placed->y * 256},
                (stratum->colour & ~255U) | alpha);
        }
        paint_sprites(world, &world->layers[i], stratum->parallax_x);
    }
    paint_sprites(world, NULL, KILN_ONE);
}

static kiln_status draw(world_t *world, void *memory, size_t size, uint32_t sprite_count) {
    kiln_flat_list *list = &world->list;
    kiln_flat_init(list, WIDTH, HEIGHT, memory, size);
    kiln_flat_begin(list, &world->bundle, &world->view);
    for (uint32_t i = 0; i < sprite_count; i++) {
        kiln_flat_add(list, &world->bundle, &world->sprites[i]);
    }
    const kiln_status status = kiln_flat_end(list);
    memset(world->drawn, 255, sizeof world->drawn);
    kiln_flat_render(list, world->drawn[0][0], sizeof world->drawn[0]);
    return status;
}

static void *new_memory(void) {
    return arena_alloc(&test_job()->arena, MEMORY, 1);
}

START_TEST(grouping_and_skipping_never_change_the_picture) {
    void *memory = new_memory();
    for (uint32_t seed = 1; seed <= 300; seed++) {
        world_t *world = new_world(seed);
        paint_all(world);
        ck_assert_int_eq(draw(world, memory, MEMORY, SPRITES), KILN_OK);
        ck_assert_msg(memcmp(world->drawn, world->expected, sizeof world->drawn) == 0, "seed %u",
                      seed);
    }
}
END_TEST

START_TEST(a_full_list_says_so_and_its_measure_is_enough) {
    world_t *world = new_world(5);
    ck_assert_int_eq(draw(world, new_memory(), MEMORY, SPRITES), KILN_OK);
    const kiln_flat_cost cost = kiln_flat_measure(&world->list);
    for (size_t size = 8; size < cost.list_bytes - 200; size += 136) {
        void *exact = malloc(size);
        const kiln_status status = draw(world, exact, size, SPRITES);
        free(exact);
        ck_assert_int_eq(status, KILN_NO_ROOM);
    }
    ck_assert_int_eq(draw(world, new_memory(), cost.list_bytes, SPRITES), KILN_OK);
    ck_assert_uint_eq(kiln_flat_measure(&world->list).rectangles, cost.rectangles);
}
END_TEST

/* Three layers of 4x4 cells. The back two are full of their tile 3, and the front one is empty. */
static world_t *plain_world(void) {
    world_t *world = new_world(1);
    world->view = (kiln_flat_view){0};
    for (uint32_t i = 0; i < LAYERS; i++) {
        kiln_stratum *stratum = &world->strata[i];
        stratum->colour = UINT32_MAX;
        stratum->parallax_x = KILN_ONE;
        stratum->period_x = stratum->period_y = 0;
        stratum->grid = (kiln_grid){0, 0, 1024, 0, 0, 1024, 0, 0, 4, 4, 0};
        world->layers[i].flips.count = world->layers[i].placed.count = 0;
        for (uint32_t at = 0; at < ROWS * COLUMNS; at++) {
            world->cells[i][at] = i < 2 ? 3 : 0;
        }
        for (uint32_t at = 0; at < PICTURES; at++) {
            const uint16_t id = (uint16_t)(i * PICTURES + at);
            const uint16_t page = id % PAGES;
            const uint16_t flags = KILN_PICTURE_APART | KILN_PICTURE_FILLS_CELL;
            world->pictures[id] = (kiln_picture){id, 1, 4, 4, 0, 0, flags | (page < 2), 0};
            world->pieces[id] = (kiln_piece){0, 0, 4, 4, 0, 0, page, 0};
        }
    }
    return world;
}

static kiln_flat_cost cost_of(world_t *world, kiln_status expected) {
    ck_assert_int_eq(draw(world, new_memory(), MEMORY, 0), expected);
    return kiln_flat_measure(&world->list);
}

START_TEST(hidden_tiles_are_skipped_and_pages_are_shared) {
    enum {
        SEEN = 38 * ROWS
    };
    world_t *world = plain_world();
    kiln_flat_cost cost = cost_of(world, KILN_OK);
    ck_assert_uint_eq(cost.rectangles, SEEN);
    ck_assert_uint_eq(cost.pixels, WIDTH * ROWS * 4);
    ck_assert_uint_eq(cost.uploads, 1);

    /* A hole of one cell shows four of a layer that is out of step with it. */
    world->cells[1][2 * COLUMNS + 32] = 0;
    ck_assert_uint_eq(cost_of(world, KILN_OK).rectangles, SEEN - 1 + 1);
    world->strata[0].grid.x = world->strata[0].grid.y = -256;
    ck_assert_uint_eq(cost_of(world, KILN_OK).rectangles, SEEN - 1 + 4);

    /* Pages 0 and 1 behind, and 0 and 2 by turns in front: page 0 serves both. */
    world = plain_world();
    for (uint32_t at = 0; at < ROWS * COLUMNS; at++) {
        world->cells[0][at] = (uint16_t)(3 + at / 2 % 2);
        world->cells[1][at] = (uint16_t)(3 + at % 2 * 2);
    }
    cost = cost_of(world, KILN_OK);
    ck_assert_uint_eq(cost.uploads, 3);
    ck_assert_uint_eq(cost.upload_bytes, 3 * 1024);
}
END_TEST

START_TEST(the_game_changes_layers_and_dropped_tiles_are_a_status) {
    world_t *world = plain_world();
    uint16_t cells[ROWS * COLUMNS] = {4, 3 + PICTURES, 2, 5};
    kiln_layer_change changes[LAYERS] = {{.is_hidden = true}, {.cells = cells, .x = 10, .y = 1}};
    world->view.layers = changes;
    world->tiles[PICTURES + 2] = KILN_NO_PICTURE;
    ck_assert_uint_eq(cost_of(world, KILN_MISSING).rectangles, 1);
    const kiln_run *run = world->list.runs;
    ck_assert(run->page == &world->pages[1] && run->rects->x == 10 && run->rects->y == 1);
    ck_assert_uint_eq(run->flags, KILN_RUN_UPLOAD);

    cells[1] = cells[2] = cells[3] = 0;
    kiln_flat_begin(&world->list, &world->bundle, &world->view);
    ck_assert_int_eq(kiln_flat_add(&world->list, &world->bundle, &(kiln_flat_sprite){8}),
                     KILN_MISSING);
    ck_assert_int_eq(kiln_flat_add(&world->list, &world->bundle, &(kiln_flat_sprite){7}), KILN_OK);
    ck_assert_int_eq(kiln_flat_end(&world->list), KILN_MISSING);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, grouping_and_skipping_never_change_the_picture);
    tcase_add_test(tests, a_full_list_says_so_and_its_measure_is_enough);
    tcase_add_test(tests, hidden_tiles_are_skipped_and_pages_are_shared);
    tcase_add_test(tests, the_game_changes_layers_and_dropped_tiles_are_a_status);
}
