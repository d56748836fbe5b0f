/* Pages for GX and pc. An upload there is only a choice of texture, so stamps are grouped by the
 * albums that load them, and then by their colours. Each atlas is a texture of its own size.
 */
#include "project/art/packer.h"
#include "project/art/share.h"
#include "project/art/stamps.h"
#include "project/art/tlut.h"
#include "texture/shrink/shrink.h"

enum {
    FILE_COST = 4096, /* in bytes: what one more texture must save */
    MOST_OPEN_PALETTES = 16
};

/* Compressed blocks are not shared, or one stamp's colours would stain another's. */
static uint32_t padded(const texel_format_t *format, uint32_t side) {
    return format->compressed ? (uint32_t)round_up(side, 4) : side;
}

/* Places as many stamps as fit, in order, and returns how many that is. */
static size_t lay_out(gallery_t *gallery, const texel_format_t *format, const uint32_t *stamps,
                      size_t count, uint32_t width, extent_t *used) {
    packer_t packer;
    packer_start(&packer, (extent_t){width, ATLAS_MOST_SIDE});
    size_t placed = 0;
    for (; placed < count; placed++) {
        stamp_t *stamp = &gallery->stamps.items[stamps[placed]];
        const extent_t size = {padded(format, stamp->image.width),
                               padded(format, stamp->image.height)};
        const gap_t *gap = packer_find(&packer, size.width, size.height);
        if (gap == NULL) {
            break;
        }
        stamp->u = gap->x;
        stamp->v = gap->y;
        packer_take(&packer, gap, size.width, size.height);
    }
    const kiln_format_shape *shape = kiln_shape_of(format->id);
    *used =
        (extent_t){(uint32_t)round_up(packer.used.width, (size_t)1 << shape->block_width_log2),
                   (uint32_t)round_up(packer.used.height, (size_t)1 << shape->block_height_log2)};
    return placed;
}

static uint64_t area_of(const gallery_t *gallery, const uint32_t *stamps, size_t count) {
    uint64_t area = 0;
    for (size_t i = 0; i < count; i++) {
        area += stamp_area(&gallery->stamps.items[stamps[i]]);
    }
    return area;
}

/* Tries widths from about a square's, and that of the widest stamp. */
static uint32_t best_width(gallery_t *gallery, const texel_format_t *format, const uint32_t *stamps,
                           size_t count) {
    const uint64_t area = area_of(gallery, stamps, count);
    uint32_t widest = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t width = gallery->stamps.items[stamps[i]].image.width;
        widest = width > widest ? width : widest;
    }
    uint32_t best = ATLAS_MOST_SIDE;
    uint64_t least = UINT64_MAX;
    for (uint32_t step = 8; step <= ATLAS_MOST_SIDE; step += step / 8 > 8 ? step / 64 * 8 : 8) {
        const uint32_t width = step > widest ? step : (uint32_t)round_up(widest, 8);
        const uint64_t square = (uint64_t)step * step;
        if (square * 2 < area || (square > area * 4 && least != UINT64_MAX)) {
            continue;
        }
        extent_t used;
        if (lay_out(gallery, format, stamps, count, width, &used) == count &&
            (uint64_t)used.width * used.height < least) {
            best = width;
            least = (uint64_t)used.width * used.height;
        }
    }
    return best;
}

static void add_atlases(gallery_t *gallery, stamp_kind_t kind, const index_list_t *list) {
    arena_t *arena = &gallery->job->arena;
    if (list->count == 0) {
        return;
    }
    uint32_t *stamps = arena_copy(arena, list->items, list->count * sizeof *stamps);
    packer_sort(&gallery->scratch, gallery->stamps.items, stamps, list->count);
    for (size_t left = list->count; left != 0;) {
        page_t *page = ARENA_NEW(arena, page_t, 1);
        const size_t count =
            lay_out(gallery, kind.format, stamps, left, ATLAS_MOST_SIDE, &page->size);
        lay_out(gallery, kind.format, stamps, count,
                best_width(gallery, kind.format, stamps, count), &page->size);
        *page = (page_t){kind, page->size, stamps, (uint32_t)count};
        book_t *book = LIST_PUSH(arena, &gallery->books);
        *LIST_PUSH(arena, &book->pages) = page;
        stamps += count;
        left -= count;
    }
}

/* Stamps that one palette serves. */
typedef struct bin {
    tlut_t tlut;
    index_list_t stamps;
} bin_t;

typedef LIST(bin_t *) bin_list_t;

static bin_list_t fill_bins(gallery_t *gallery, stamp_kind_t kind, const index_list_t *stamps) {
    bin_list_t bins = {0};
    for (size_t i = 0; i < stamps->count; i++) {
        const stamp_t *stamp = &gallery->stamps.items[stamps->items[i]];
        bin_t *best = NULL;
        uint32_t fewest = UINT32_MAX;
        for (size_t j = bins.count > MOST_OPEN_PALETTES ? bins.count - MOST_OPEN_PALETTES : 0;
             j < bins.count && fewest != 0; j++) {
            const tlut_t *tlut = &bins.items[j]->tlut;
            const uint32_t room = tlut->entries - tlut->counts[0];
            const uint32_t lacking = tlut_lacks(tlut, 0, stamp, room);
            if (lacking <= room && lacking < fewest) {
                best = bins.items[j];
                fewest = lacking;
            }
        }
        if (best == NULL) {
            best = ARENA_NEW(&gallery->scratch, bin_t, 1);
            tlut_start(&best->tlut, kind);
            *LIST_PUSH(&gallery->scratch, &bins) = best;
        }
        tlut_add(&best->tlut, stamp);
        *LIST_PUSH(&gallery->scratch, &best->stamps) = stamps->items[i];
    }
    return bins;
}

/* Stamps whose palette would not save what its texture costs join `wider`, to take its format. */
static void add_indexed(gallery_t *gallery, stamp_kind_t kind, const index_list_t *stamps,
                        const texel_format_t *wider_format, index_list_t *wider) {
    const bin_list_t bins = fill_bins(gallery, kind, stamps);
    const bool is_all = bins.count == 1 && wider->count == 0;
    const uint32_t direct_bits = format_bits(stamp_direct_format(gallery->platform));
    const uint32_t wider_bits = is_all ? direct_bits : format_bits(wider_format);
    for (size_t i = 0; i < bins.count; i++) {
        const index_list_t *held = &bins.items[i]->stamps;
        const uint64_t saved = area_of(gallery, held->items, held->count) *
                               (wider_bits - format_bits(kind.format)) / 8;
        const uint64_t palette_bytes = format_entries(kind.format) * direct_bits / 8;
        if (kind.is_fixed || saved >= (is_all ? 0 : FILE_COST) + palette_bytes) {
            add_atlases(gallery, kind, held);
            continue;
        }
        for (size_t j = 0; j < held->count; j++) {
            *LIST_PUSH(&gallery->scratch, wider) = held->items[j];
        }
    }
}

static index_list_t of_kind(gallery_t *gallery, const index_list_t *stamps, stamp_kind_t kind) {
    index_list_t chosen = {0};
    for (size_t i = 0; i < stamps->count; i++) {
        if (stamp_kinds_equal(gallery->stamps.items[stamps->items[i]].kind, kind)) {
            *LIST_PUSH(&gallery->scratch, &chosen) = stamps->items[i];
        }
    }
    return chosen;
}

static void add_share(gallery_t *gallery, const index_list_t *stamps, bool is_shrunk) {
    const stamp_kind_t ci4 = {format_named(gallery->platform, "ci4"), false, is_shrunk};
    const stamp_kind_t ci8 = {format_named(gallery->platform, "ci8"), false, is_shrunk};
    const stamp_kind_t direct = {stamp_direct_format(gallery->platform), false, is_shrunk};
    const index_list_t of_ci4 = of_kind(gallery, stamps, ci4);
    index_list_t of_ci8 = of_kind(gallery, stamps, ci8);
    index_list_t of_direct = of_kind(gallery, stamps, direct);
    add_indexed(gallery, ci4, &of_ci4, ci8.format, &of_ci8);
    add_indexed(gallery, ci8, &of_ci8, direct.format, &of_direct);
    add_atlases(
        gallery,
        (stamp_kind_t){direct.format, false, is_shrunk && shrink_suits(direct.format, true)},
        &of_direct);
    for (size_t i = 0; format_at(i / 2) != NULL; i++) {
        const stamp_kind_t kind = {format_at(i / 2), i % 2 != 0, is_shrunk};
        if (KILN_FORMAT_PLATFORM(kind.format->id) != gallery->platform ||
            (!kind.is_fixed && (format_is_indexed(kind.format) || kind.format == direct.format))) {
            continue;
        }
        index_list_t chosen = of_kind(gallery, stamps, kind);
        if (format_is_indexed(kind.format)) {
            add_indexed(gallery, kind, &chosen, kind.format, &chosen);
        } else {
            add_atlases(gallery, kind, &chosen);
        }
    }
}

void gallery_map_atlases(gallery_t *gallery) {
    load_t *loads = ARENA_NEW(&gallery->scratch, load_t, gallery->stamps.count);
    for (size_t i = 0; i < gallery->stamps.count; i++) {
        const stamp_t *stamp = &gallery->stamps.items[i];
        const uint32_t bits = format_bits(stamp->kind.format);
        loads[i] = (load_t){(uint64_t)stamp_area(stamp) * (bits > 8 ? bits / 8 : 1), stamp->albums};
    }
    const share_list_t shares = share_out(&gallery->scratch, loads, gallery->stamps.count,
                                          gallery->request->album_count, FILE_COST);
    for (size_t i = 0; i < shares.count; i++) {
        const arena_mark_t mark = arena_mark(&gallery->scratch);
        add_share(gallery, &shares.items[i], false);
        if (gallery->request->shrink != 0) {
            add_share(gallery, &shares.items[i], true);
        }
        arena_release(&gallery->scratch, mark);
    }
}
