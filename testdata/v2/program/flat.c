/* The 2D list. */
#include "kiln_decode.h"
#include "kiln_flat_quad.h"
#include "program.h"

enum {
    WIDTH = 28,
    HEIGHT = 20,
    PITCH = WIDTH * 4
};

static uint32_t page_colour(const kiln_page *page, uint32_t u, uint32_t v) {
    const kiln_texture *texture = page->texture;
    kiln_surface surface;
    ZERO(surface);
    surface.format = texture->format;
    surface.width = texture->width;
    surface.height = texture->height;
    surface.row_bytes = texture->levels[0].row_bytes;
    surface.texels = (const uint8_t *)page->texels;
    if (page->tlut != NULL) {
        surface.palette_format = (kiln_format)texture->info->palette_format;
        surface.palette_entries = texture->palette_entries;
        surface.palette = (const uint8_t *)page->tlut + page->bank * 32;
    }
    return kiln_surface_colour(&surface, u, v);
}

/* As a game's own port would, where no texel is translucent and no run is tinted. */
static void paint(uint8_t *rgba, const kiln_page *page, const kiln_rect *rect) {
    for (uint32_t y = 0; y < rect->height; y++) {
        for (uint32_t x = 0; x < rect->width; x++) {
            const uint32_t across = (rect->flips & KILN_FLIP_X) != 0 ? rect->width - 1 - x : x;
            const uint32_t down = (rect->flips & KILN_FLIP_Y) != 0 ? rect->height - 1 - y : y;
            const bool swaps = (rect->flips & KILN_FLIP_DIAGONAL) != 0;
            const uint32_t colour = page_colour(page, rect->u + (swaps ? down : across),
                                                rect->v + (swaps ? across : down));
            for (uint32_t i = 0; i < 4 && (colour & 0xFF) != 0; i++) {
                rgba[(rect->y + y) * PITCH + (rect->x + x) * 4 + i] =
                    (uint8_t)(colour >> (24 - 8 * i));
            }
        }
    }
}

static void walk(const kiln_flat_list *list, uint8_t *rgba) {
    const kiln_flat_cost cost = kiln_flat_measure(list);
    kiln_flat_cost counted;
    ZERO(counted);
    for (const kiln_run *run = list->runs; run != NULL; run = run->next) {
        uint32_t count = 0;
        for (const kiln_rect *rect = run->rects; rect != NULL; rect = rect->next, count++) {
            CHECK(rect->x + rect->width <= WIDTH && rect->y + rect->height <= HEIGHT);
            CHECK(rect->flips == 0 || (run->flags & KILN_RUN_FLIPPED) != 0);
            paint(rgba, run->page, rect);
        }
        for (const kiln_patch *patch = run->patches; patch != NULL; patch = patch->next, count++) {
            CHECK(patch->v + patch->height <= (int32_t)run->page->rows);
        }
        CHECK(count == run->count);
        CHECK((run->colour != 0xFFFFFFFF) == ((run->flags & KILN_RUN_TINTED) != 0));
        counted.runs++;
        counted.rectangles += count;
        counted.uploads += (run->flags & KILN_RUN_UPLOAD) != 0;
        counted.palette_uploads += (run->flags & KILN_RUN_TLUT) != 0;
    }
    CHECK(cost.runs == counted.runs && cost.rectangles == counted.rectangles);
    CHECK(cost.uploads == counted.uploads && cost.palette_uploads == counted.palette_uploads);
    CHECK(cost.upload_bytes != 0 && cost.pixels != 0 && cost.list_bytes <= kiln_flat_bytes(256));
}

static void finish(kiln_flat_list *list, const char *title, bool is_plain) {
    REQUIRE(kiln_flat_end(list));
    CHECK(list->status == KILN_OK && list->width == WIDTH && list->height == HEIGHT);
    uint8_t rendered[HEIGHT * PITCH] = {0};
    uint8_t painted[HEIGHT * PITCH] = {0};
    kiln_flat_render(list, rendered, PITCH);
    walk(list, painted);
    CHECK(!is_plain || memcmp(rendered, painted, sizeof rendered) == 0);
    printf("\nseen %s %08lx", title, (unsigned long)checksum(rendered, sizeof rendered));
}

static void add(kiln_flat_list *list, const kiln_bundle *bundle, kiln_flat_sprite *sprite,
                uint32_t animation, int32_t x, int32_t y) {
    sprite->animation = animation;
    sprite->x = x;
    sprite->y = y;
    REQUIRE(kiln_flat_add(list, bundle, sprite));
    ZERO(*sprite);
}

static void show_changed_level(kiln_flat_list *list, const kiln_bundle *cave) {
    static const uint16_t cells[12] = {7, 3, 0, 4, 1, 0, 5, 0, 0, 0, 8, 2};
    static const uint8_t flips[12] = {KILN_FLIP_X, KILN_FLIP_DIAGONAL, 0, KILN_FLIP_Y};
    static const bool hidden[2] = {false, true};
    kiln_layer_change layers[3];
    ZERO(layers);
    layers[0].is_hidden = true;
    layers[1].cells = cells;
    layers[1].flips = flips;
    layers[1].x = -2;
    layers[1].y = 1;
    layers[1].colour = 0xFF8040FF;
    layers[2].is_shown = true;
    kiln_flat_view view;
    ZERO(view);
    view.layers = layers;
    view.hidden_entities = hidden;
    view.hides_typed_entities = true;
    view.without_parallax = true;
    REQUIRE(kiln_flat_begin(list, cave, &view));
    REQUIRE(kiln_flat_add_entity(list, 0, 4, 3));
    finish(list, "changed", false);
}

void show_frames(const kiln_catalogue *catalogue) {
    const kiln_bundle cave = load_bundle(catalogue, GAME_LEVEL_CAVE);
    const kiln_bundle hills = load_bundle(catalogue, GAME_LEVEL_HILLS);
    const kiln_bundle boss = load_bundle(catalogue, GAME_SET_BOSS);
    kiln_flat_list list;
    const size_t size = kiln_flat_bytes(256);
    REQUIRE(kiln_flat_init(&list, WIDTH, HEIGHT, take(size), size));

    kiln_flat_view view;
    ZERO(view);
    view.x = 3;
    view.y = 2;
    view.time_ms = 130;
    REQUIRE(kiln_flat_begin(&list, &cave, &view));
    finish(&list, "cave", true);
    show_changed_level(&list, &cave);

    kiln_flat_sprite sprite;
    ZERO(sprite);
    REQUIRE(kiln_flat_begin(&list, &cave, &view));
    sprite.frame = 1;
    sprite.time_ms = 70;
    sprite.flips = KILN_FLIP_X;
    sprite.layer = &cave.level.layers[0];
    add(&list, &cave, &sprite, GAME_ANIMATION_HERO_RUN, 9, 14);
    sprite.scale_x = 2 * KILN_ONE;
    sprite.scale_y = 3 * KILN_ONE;
    sprite.angle = KILN_DEGREES(90);
    add(&list, &cave, &sprite, GAME_ANIMATION_COIN_STILL, 20, 8);
    sprite.colour = 0x80FF80C0;
    sprite.is_on_screen = true;
    add(&list, &boss, &sprite, GAME_ANIMATION_BOSS_ROAR, 4, 19);
    add(&list, &cave, &sprite, GAME_SPRITE_GLOW, 12, 17);
    add(&list, &cave, &sprite, GAME_SPRITE_GHOST, 25, 3);
    finish(&list, "sprites", false);

    ZERO(view);
    REQUIRE(kiln_flat_begin(&list, &hills, &view));
    finish(&list, "hills", false);

    REQUIRE(kiln_flat_begin(&list, &boss, &view));
    sprite.animation = GAME_SPRITE_LOGO;
    CHECK(kiln_flat_add(&list, &boss, &sprite) == KILN_MISSING);
    CHECK(kiln_flat_end(&list) == KILN_MISSING && list.runs == NULL);
}

static void show_corner(kiln_flat_corner c) {
    SHOW(c.x), SHOW(c.y), SHOW(c.u), SHOW(c.v);
}

void show_corners(void) {
    kiln_rect rect;
    ZERO(rect);
    rect.x = 1, rect.y = 2, rect.width = 3, rect.height = 4, rect.u = 5, rect.v = 6;
    rect.flips = KILN_FLIP_X | KILN_FLIP_DIAGONAL;
    kiln_flat_corner quads[KILN_PATCH_QUADS][4];
    kiln_rect_corners(&rect, quads[0]);
    printf("\ncorners");
    show_corner(quads[0][0]), show_corner(quads[0][2]);

    kiln_patch patch;
    ZERO(patch);
    patch.x[1] = patch.x[2] = 16 * KILN_SUBPIXELS;
    patch.y[2] = patch.y[3] = 8 * KILN_SUBPIXELS;
    patch.u = 2, patch.v = 3, patch.width = 8, patch.height = 4;
    kiln_patch_quads(&patch, 0, quads);
    const kiln_flat_corner last = quads[KILN_PATCH_QUADS - 1][2];
    CHECK(last.x == 16 && last.y == 8 && last.u >= 9 && last.u <= 10 && last.v >= 6 && last.v <= 7);
    const kiln_patch_cuts cuts = kiln_patch_cuts_of(2, 8, 0.5F, 0, 0);
    CHECK(cuts.part[0] == 0 && cuts.part[3] == 1 && cuts.texel[0] >= 2 && cuts.texel[3] <= 10);
}
