#include "flat_shots.h"

/* Outside the N64 a page is usually a whole texture, so neighbours exchange what they have. */
static void exchange(uint32_t flags, kiln_page *page, kiln_page *next) {
    const kiln_page first = *page;
    if ((flags & FLAT_WRONG_PAGE) != 0) {
        kiln_page *larger = page->bytes > next->bytes ? page : next;
        larger->rows = larger->rows * (page->bytes + next->bytes - larger->bytes) / larger->bytes;
        page->texels = next->texels;
        next->texels = first.texels;
    }
    if ((flags & FLAT_WRONG_PALETTE) != 0 && page->tlut != NULL && next->tlut != NULL) {
        page->tlut = next->tlut;
        next->tlut = first.tlut;
    }
}

void flat_shot_tamper(const flat_shot_t *shot, const kiln_bundle *bundle) {
    for (uint32_t i = 0; i < bundle->page_count; i++) {
        kiln_page *page = &bundle->pages[i];
        const kiln_texture *texture = page->texture;
        if (KILN_FORMAT_PLATFORM(texture->format) != KILN_PLATFORM_N64) {
            if (i % 2 == 1) {
                exchange(shot->flags, page - 1, page);
            }
            continue;
        }
        if ((shot->flags & FLAT_WRONG_PAGE) != 0) {
            page->texels = kiln_texels(texture, (page->tile + 1) % texture->tile_count, 0);
        }
        if ((shot->flags & FLAT_WRONG_PALETTE) != 0 && page->tlut != NULL) {
            const uint32_t next = (page->palette + 1) % texture->info->palette_count;
            if (texture->format == KILN_N64_CI4) {
                page->bank = (uint8_t)(next % 16);
            } else {
                page->tlut = texture->palettes + (size_t)next * texture->info->palette_bytes;
            }
        }
    }
}

const kiln_flat_list *flat_shot_list(const flat_shot_t *shot, const kiln_bundle *bundle) {
    static uint64_t memory[FLAT_MOST_RECTANGLES * 4];
    static kiln_flat_list list;
    if (list.work == NULL) {
        kiln_flat_init(&list, FLAT_WIDTH, FLAT_HEIGHT, memory, sizeof memory);
    }
    const kiln_flat_view view = {.x = shot->x, .y = shot->y, .time_ms = shot->time_ms};
    kiln_flat_begin(&list, bundle, &view);
    kiln_flat_end(&list);
    return &list;
}
