/* Draws each shot with the libdragon port; or, when timed, counts its cycles. The shots take turns
 * in where the pack is: DragonFS, an address on the cartridge, and memory.
 */
#include <malloc.h>
#include <string.h>

#include "flat_shots.h"
#include "kiln_rdpq.h"
#include "rom.h"

enum {
    LOAD_TLUT = 0x30,
    LOAD_BLOCK = 0x33,
    LOAD_TILE = 0x34,
    MARGIN = 24 /* of the game's scissor */
};

static kiln_rdpq port;
static volatile uint32_t uploads, palette_uploads;

static void count_loads(void *context, uint64_t *command, int length) {
    const uint32_t number = *command >> 56 & 0x3F;
    uploads += number == LOAD_BLOCK || number == LOAD_TILE;
    palette_uploads += number == LOAD_TLUT;
}

static void start_port(uint32_t rectangles) {
    static void *memory;
    rspq_wait();
    free(memory);
    memory = memalign(16, kiln_rdpq_bytes(rectangles));
    REQUIRE(kiln_rdpq_init(&port, memory, kiln_rdpq_bytes(rectangles)));
}

static kiln_catalogue *open_pack(uint32_t turn) {
    static const void *whole;
    static size_t size;
    kiln_catalogue *catalogue = NULL;
    if (turn % 3 == 0) {
        REQUIRE(kiln_rdpq_open(&catalogue, "rom:/game.pak"));
    } else if (turn % 3 == 1) {
        REQUIRE(kiln_rdpq_open_rom(&catalogue, dfs_rom_addr("game.pak") & 0x1FFFFFFF));
    } else {
        whole = whole != NULL ? whole : read_file("game.pak", &size);
        REQUIRE(kiln_rdpq_open_memory(&catalogue, whole, size));
    }
    return catalogue;
}

/* The mode is set before the list is drawn, and the marks show whether it came back. */
static void draw_amid_game(const surface_t *screen, const kiln_flat_list *list) {
    rdpq_set_mode_fill(RGBA32(255, 0, 0, 255));
    rdpq_fill_rectangle(0, 0, 8, 8);
    rdpq_set_scissor(MARGIN, MARGIN, FLAT_WIDTH - MARGIN, FLAT_HEIGHT - MARGIN);
    port.is_scissored = true;
    REQUIRE(kiln_rdpq_draw_flat(&port, screen, list));
    rdpq_set_scissor(0, 0, FLAT_WIDTH, FLAT_HEIGHT);
    rdpq_fill_rectangle(8, 8, 40, 40);
}

static void draw_shot(const flat_shot_t *shot, uint32_t number) {
    const tex_format_t format = (shot->flags & FLAT_DEEP) != 0 ? FMT_RGBA32 : FMT_RGBA16;
    surface_t screen = surface_alloc(format, FLAT_WIDTH, FLAT_HEIGHT);
    kiln_catalogue *catalogue = open_pack(number);
    kiln_bundle *bundle = NULL;
    REQUIRE(kiln_rdpq_load(&bundle, catalogue, kiln_catalogue_find(catalogue, shot->level)));
    flat_shot_tamper(shot, bundle);
    const kiln_flat_list *list = flat_shot_list(shot, bundle);
    REQUIRE(list->status);
    start_port((shot->flags & FLAT_LITTLE_MEMORY) != 0 ? 0 : FLAT_MOST_RECTANGLES);

    uploads = palette_uploads = 0;
    rdpq_attach(&screen, NULL);
    rom_clear(&screen, FLAT_BACKGROUND);
    if ((shot->flags & FLAT_AMID_GAME) != 0) {
        draw_amid_game(&screen, list);
    } else {
        REQUIRE(kiln_rdpq_draw_flat(&port, &screen, list));
    }
    rdpq_detach_wait();
    rom_save("port", number, &screen);
    debugf("loads %u %u\n", (unsigned)uploads, (unsigned)palette_uploads);
    kiln_rdpq_free(bundle);
    kiln_rdpq_free(catalogue);
    surface_free(&screen);
}

/* What a game does without Kiln's list, less the finding of its tiles: for each, an upload through
 * rdpq and a rectangle. */
static void draw_by_recipe(const kiln_flat_list *list) {
    rdpq_set_mode_standard();
    rdpq_mode_alphacompare(1);
    for (const kiln_run *run = list->runs; run != NULL; run = run->next) {
        const kiln_page *page = run->page;
        const surface_t sheet = kiln_rdpq_surface(page->texture, page->tile, 0);
        if ((run->flags & KILN_RUN_TLUT) != 0 && page->tlut != NULL) {
            rdpq_mode_tlut(TLUT_RGBA16);
            rdpq_tex_upload_tlut((uint16_t *)page->tlut, 0, (int)page->tlut_entries);
        }
        for (const kiln_rect *at = run->rects; at != NULL; at = at->next) {
            rdpq_tex_upload_sub(TILE0, &sheet, NULL, at->u, at->v, at->u + at->width,
                                at->v + at->height);
            rdpq_texture_rectangle(TILE0, at->x, at->y, at->x + at->width, at->y + at->height,
                                   at->u, at->v);
        }
    }
}

static void time_shots(const flat_shot_t *shots, uint32_t count) {
    const surface_t screen = surface_alloc(FMT_RGBA16, FLAT_WIDTH, FLAT_HEIGHT);
    const kiln_catalogue *catalogue = open_pack(0);
    kiln_bundle *bundle = NULL;
    REQUIRE(kiln_rdpq_load(&bundle, catalogue, kiln_catalogue_find(catalogue, shots->level)));
    start_port(FLAT_MOST_RECTANGLES);
    flat_shot_list(shots, bundle);
    for (uint32_t i = 0; i < count; i++) {
        rdpq_attach(&screen, NULL);
        rspq_wait();
        const uint32_t start = rom_cycles();
        const kiln_flat_list *list = flat_shot_list(&shots[i], bundle);
        const uint32_t made = rom_cycles();
        if ((shots[i].flags & FLAT_BY_RECIPE) != 0) {
            draw_by_recipe(list);
        } else {
            REQUIRE(kiln_rdpq_draw_flat(&port, &screen, list));
        }
        const uint32_t sent = rom_cycles();
        rdpq_detach_wait();
        REQUIRE(list->status);
        const kiln_flat_cost cost = kiln_flat_measure(list);
        rom_report_time(i, made - start, sent - made, cost.rectangles, cost.uploads);
    }
}

/* Each says its status, and whether it took any memory. */
static void try_failures(void) {
    kiln_catalogue *catalogue = open_pack(0);
    kiln_catalogue *other = catalogue;
    kiln_bundle *bundle = (void *)catalogue;
    kiln_texture *texture = (void *)catalogue;
    kiln_file *file = (void *)catalogue;
    const size_t used = mallinfo().uordblks;
    debugf("refused %d", kiln_rdpq_open(&other, "rom:/none.pak"));
    debugf(" %d", kiln_rdpq_open(&other, "rom:/shots.bin"));
    debugf(" %d", kiln_rdpq_load(&bundle, catalogue, KILN_NO_INDEX));
    debugf(" %d", kiln_rdpq_load_file(&file, catalogue, "none"));
    const char *level = kiln_catalogue_text(catalogue, catalogue->bundles->name);
    char name[64];
    snprintf(name, sizeof name, "%s.lvl", level);
    debugf(" %d", kiln_rdpq_load_texture(&texture, catalogue, name));
    debugf(" %d\n", other != NULL || bundle != NULL || texture != NULL || file != NULL ||
                        mallinfo().uordblks != used);

    REQUIRE(kiln_rdpq_load_file(&file, catalogue, name));
    REQUIRE(kiln_verify(file->data, file->size));
    REQUIRE(kiln_rdpq_load(&bundle, catalogue, 0));
    const kiln_art *art = &bundle->art;
    REQUIRE(kiln_rdpq_load_texture(&texture, catalogue, art->strings + art->texture_names[0]));
    REQUIRE(kiln_verify(texture->info, texture->info->header.size));
}

int main(void) {
    const bool is_timed = rom_start();
    size_t size = 0;
    const flat_shot_t *shots = read_file("shots.bin", &size);
    const uint32_t count = size / sizeof *shots;
    if (is_timed) {
        time_shots(shots, count);
        rom_finish();
    }
    rdpq_debug_install_hook(count_loads, NULL);
    for (uint32_t i = 0; i < count; i++) {
        draw_shot(&shots[i], i);
    }
    try_failures();
    rom_finish();
}
