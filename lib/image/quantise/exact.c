/* Pictures whose colours fit as they are. */
#include "image/quantise/fit.h"

#include <stdlib.h>
#include <string.h>

enum {
    RECENT_BITS = 10
};

typedef struct colour_set {
    rgba_t *colours;
    uint32_t count;
    uint16_t *slots; /* open addressing: a colour's index plus 1 */
    uint32_t slot_bits;
} colour_set_t;

static colour_set_t set_create(arena_t *arena, rgba_t *colours, uint32_t capacity) {
    colour_set_t set = {.colours = colours, .slot_bits = 1};
    while (1U << set.slot_bits < 4 * capacity) {
        set.slot_bits++;
    }
    set.slots = ARENA_NEW(arena, uint16_t, (size_t)1 << set.slot_bits);
    return set;
}

/* The colour's slot, or the empty one that it would take. */
static uint16_t *set_find(const colour_set_t *set, rgba_t colour) {
    const uint32_t key = colour_key(colour);
    uint32_t slot = colour_hash(colour, set->slot_bits);
    while (set->slots[slot] && colour_key(set->colours[set->slots[slot] - 1]) != key) {
        slot = (slot + 1) & ((1U << set->slot_bits) - 1);
    }
    return &set->slots[slot];
}

static void set_add(colour_set_t *set, rgba_t colour) {
    uint16_t *slot = set_find(set, colour);
    if (!*slot) {
        set->colours[set->count++] = colour;
        *slot = (uint16_t)set->count;
    }
}

uint32_t list_colours(arena_t *scratch, const image_t *pictures, size_t picture_count,
                      const quantise_options_t *options, rgba_t *colours) {
    const arena_mark_t mark = arena_mark(scratch);
    colour_set_t set = set_create(scratch, colours, options->entries + 1);
    /* Texels seen lately need no snapping. Each place starts with a key that does not hash to it.
     */
    uint32_t recent[1 << RECENT_BITS] = {1};
    for (size_t index = 0; index < picture_count; index++) {
        const size_t count = image_area(&pictures[index]);
        for (size_t at = 0; at < count && set.count <= options->entries; at++) {
            const rgba_t texel = pictures[index].pixels[at];
            uint32_t *seen = &recent[colour_hash(texel, RECENT_BITS)];
            if (*seen != colour_key(texel)) {
                *seen = colour_key(texel);
                const rgba_t shown = colour_snap(options->grid, texel, options->alpha_threshold);
                set_add(&set, shown.a ? shown : (rgba_t){0});
            }
        }
    }
    arena_release(scratch, mark);
    return set.count;
}

uint32_t quantise_count_colours(arena_t *scratch, const image_t *pictures, size_t picture_count,
                                const quantise_options_t *options) {
    return list_colours(scratch, pictures, picture_count, options,
                        ARENA_NEW(scratch, rgba_t, options->entries + 1));
}

static uint64_t rank_of(rgba_t colour) {
    return (uint64_t)colour.a << 48 | (uint64_t)(colour.r + colour.g + colour.b) << 32 |
           colour_key(colour);
}

static int compare_colours(const void *left, const void *right) {
    const uint64_t a = rank_of(*(const rgba_t *)left);
    const uint64_t b = rank_of(*(const rgba_t *)right);
    return (a > b) - (a < b);
}

uint32_t sort_colours(rgba_t *colours, uint32_t count) {
    qsort(colours, count, sizeof *colours, compare_colours);
    uint32_t kept = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (kept == 0 || colour_key(colours[index]) != colour_key(colours[kept - 1])) {
            colours[kept++] = colours[index];
        }
    }
    return kept;
}

typedef struct packing {
    palette_t *tiles; /* each tile's own colours */
    size_t tile_count;
    colour_set_t *bins;
    uint32_t bin_count, entries;
} packing_t;

/* The bin that lacks the fewest of a tile's colours and has room for them, or bin_count. One
 * that already holds less than `overlap` per cent of them comes second to an empty one. */
static uint32_t choose_bin(const packing_t *packing, const palette_t *tile, uint32_t overlap) {
    uint32_t best = packing->bin_count;
    uint32_t fewest = UINT32_MAX;
    for (uint32_t index = 0; index < packing->bin_count && fewest > 0; index++) {
        const colour_set_t *bin = &packing->bins[index];
        if (bin->count == 0) {
            return fewest <= tile->count * (100 - overlap) / 100 ? best : index;
        }
        uint32_t missing = 0;
        for (uint32_t at = 0; at < tile->count; at++) {
            missing += !*set_find(bin, tile->colours[at]);
        }
        if (missing < fewest && bin->count + missing <= packing->entries) {
            best = index;
            fewest = missing;
        }
    }
    return best;
}

/* Tiles of most colours go first, as they have the fewest places to go. */
static bool pack(arena_t *scratch, const packing_t *packing, uint32_t overlap, uint32_t *choices) {
    for (uint32_t index = 0; index < packing->bin_count; index++) {
        packing->bins[index] =
            set_create(scratch, ARENA_NEW(scratch, rgba_t, packing->entries), packing->entries);
    }
    for (uint32_t size = packing->entries; size > 0; size--) {
        for (size_t index = 0; index < packing->tile_count; index++) {
            const palette_t *tile = &packing->tiles[index];
            if (tile->count != size) {
                continue;
            }
            choices[index] = choose_bin(packing, tile, overlap);
            if (choices[index] == packing->bin_count) {
                return false;
            }
            for (uint32_t at = 0; at < size; at++) {
                set_add(&packing->bins[choices[index]], tile->colours[at]);
            }
        }
    }
    return true;
}

bool pack_tiles_exactly(arena_t *scratch, const image_t *tiles, size_t tile_count,
                        uint32_t palette_count, const quantise_options_t *options,
                        uint32_t *choices) {
    const arena_mark_t mark = arena_mark(scratch);
    const packing_t packing = {ARENA_NEW(scratch, palette_t, tile_count), tile_count,
                               ARENA_NEW(scratch, colour_set_t, palette_count), palette_count,
                               options->entries};
    rgba_t *listed = ARENA_NEW(scratch, rgba_t, options->entries + 1);
    bool each_fits = true;
    for (size_t index = 0; index < tile_count && each_fits; index++) {
        const uint32_t count = list_colours(scratch, &tiles[index], 1, options, listed);
        packing.tiles[index] =
            (palette_t){.colours = ARENA_NEW(scratch, rgba_t, count), .count = count};
        memcpy(packing.tiles[index].colours, listed, count * sizeof *listed);
        each_fits = count <= options->entries;
    }
    bool packed = false;
    for (uint32_t overlap = 0; overlap <= 100 && each_fits && !packed; overlap += 25) {
        packed = pack(scratch, &packing, overlap, choices);
    }
    arena_release(scratch, mark);
    return packed;
}
