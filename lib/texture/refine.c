#include "texture/refine.h"

#include "base/endian.h"
#include "base/parallel.h"
#include "image/resize/equations.h"
#include "image/resize/resize.h"
#include "texture/encoders/cmpr.h"
#include "texture/encoders/encoder.h"
#include "texture/refine_colours.h"

enum {
    PASSES = 4,
    /* Squared distances between colours. */
    FLAT = 3 * 4 * 4,
    FOREIGN_HUE = 800,
    FOREIGN_CHARGE = 3,
    CMPR_ENTRIES = 4,
    PART_SIDE = 4,
    PART_SELECTORS = 4 /* where they start, after the two colours */
};

/* One tile. */
typedef struct refining {
    equations_t equations;
    image_t means; /* of the pixels under each texel */
    float hue_charge;
    quad_t *values; /* the texels, as shown */
    uint16_t *choices;
    rgba_t palette[REFINE_MOST_ENTRIES];
    uint32_t entries;
    uint8_t *texels;
    uint32_t row_bytes;
} refining_t;

/* What it costs for a texel to show a colour. A hue far from the picture's own is charged for
 * again: it may lower the error, but shows as a speck. */
static float cost_of(const refining_t *work, quad_t colour, quad_t best, quad_t mean) {
    const quad_t miss = quad_add(colour, -1, best), stray = quad_add(colour, -1, mean);
    const float brightness = quad_sum(stray);
    const float hue = quad_dot(stray, stray) - brightness * brightness / 3;
    return quad_dot(miss, miss) + (hue > FOREIGN_HUE ? work->hue_charge * (hue - FOREIGN_HUE) : 0);
}

/* There, making up for a colour that the palette lacks would draw stripes. */
static bool is_flat(const refining_t *work, uint32_t x, uint32_t y) {
    size_t texels[STENCIL_WEIGHTS];
    equations_neighbours(&work->equations, x, y, texels);
    const quad_t own = quad_of(work->means.pixels[texels[STENCIL_CENTRE]]);
    for (size_t i = 0; i < STENCIL_WEIGHTS; i++) {
        const quad_t gap = quad_add(quad_of(work->means.pixels[texels[i]]), -1, own);
        if (quad_dot(gap, gap) > FLAT) {
            return false;
        }
    }
    return true;
}

static uint32_t choose(const refining_t *work, uint32_t x, uint32_t y, const rgba_t *entries,
                       uint32_t count) {
    const size_t at = (size_t)y * work->means.width + x;
    const rgba_t now = quad_round(work->values[at]);
    const quad_t mean = quad_of(work->means.pixels[at]);
    const quad_t best =
        is_flat(work, x, y) ? mean : equations_best(&work->equations, work->values, x, y);
    uint32_t choice = 0;
    while (choice + 1 < count && colour_key(entries[choice]) != colour_key(now)) {
        choice++;
    }
    float least = cost_of(work, work->values[at], best, mean);
    for (uint32_t i = 0; i < count && now.a != 0; i++) {
        const float cost = cost_of(work, quad_of(entries[i]), best, mean);
        if (entries[i].a == now.a && cost < least) {
            least = cost;
            choice = i;
        }
    }
    work->choices[at] = (uint16_t)choice;
    work->values[at] = quad_of(entries[choice]);
    return choice;
}

static void refine_indices(void *context, uint32_t y) {
    const refining_t *work = context;
    for (uint32_t x = 0; x < work->means.width; x++) {
        choose(work, x, y, work->palette, work->entries);
    }
}

static uint8_t *part_at(const refining_t *work, uint32_t x, uint32_t y) {
    const size_t number = x / 8 * 4 + y % 8 / PART_SIDE * 2 + x % 8 / PART_SIDE;
    return work->texels + (size_t)(y / 8) * work->row_bytes + number * CMPR_PART_BYTES;
}

static void refine_parts(void *context, uint32_t row) {
    const refining_t *work = context;
    for (uint32_t left = 0; left < work->means.width; left += PART_SIDE) {
        refine_endpoints(&work->equations, work->choices, left, row * PART_SIDE,
                         part_at(work, left, row * PART_SIDE), work->values);
    }
}

static void refine_selectors(void *context, uint32_t y) {
    const refining_t *work = context;
    for (uint32_t left = 0; left < work->means.width; left += PART_SIDE) {
        uint8_t *part = part_at(work, left, y);
        uint8_t *selectors = part + PART_SELECTORS + y % PART_SIDE;
        rgba_t entries[CMPR_ENTRIES];
        cmpr_palette(load_be16(part), load_be16(part + 2), entries);
        for (uint32_t x = left; x < left + PART_SIDE && x < work->means.width; x++) {
            const uint32_t shift = 6 - 2 * (x - left);
            *selectors = (uint8_t)((*selectors & ~(3U << shift)) |
                                   choose(work, x, y, entries, CMPR_ENTRIES) << shift);
        }
    }
}

static void refine_blocks(job_t *job, refining_t *work) {
    const extent_t size = image_size(&work->means);
    for (uint32_t pass = 0; pass < PASSES; pass++) {
        if (pass != 0) {
            each_texel_row(job, (size.height + PART_SIDE - 1) / PART_SIDE,
                           (size_t)PART_SIDE * size.width, refine_parts, work);
        }
        each_texel_row(job, size.height, size.width, refine_selectors, work);
    }
}

static void refine_indexed(job_t *job, const kiln_surface *surface, bool owns_palette,
                           refining_t *work) {
    const texel_format_t *colours = format_of(surface->palette_format);
    const size_t entry_bytes = format_bits(colours) / 8;
    uint8_t *stored = (uint8_t *)surface->palette;
    for (size_t i = 0; i < work->entries; i++) {
        const kiln_surface entry = {
            .format = colours->id, .width = 1, .height = 1, .texels = stored + i * entry_bytes};
        kiln_decode_surface(&entry, (uint8_t *)&work->palette[i], sizeof(rgba_t));
    }
    for (uint32_t pass = 0; pass < PASSES; pass++) {
        if (pass != 0 && owns_palette) {
            refine_palette(&work->equations, work->choices, colours->grid, work->palette,
                           work->entries, work->values);
        }
        each_texel_row(job, surface->height, surface->width, refine_indices, work);
    }
    for (size_t i = 0; i < work->entries && owns_palette; i++) {
        const uint32_t packed = format_pack(colours, work->palette[i]);
        for (size_t byte = 0; byte < entry_bytes; byte++) {
            stored[i * entry_bytes + byte] = (uint8_t)(packed >> 8 * (entry_bytes - 1 - byte));
        }
    }
    const encoding_t encoding = {.format = format_of(surface->format),
                                 .image = work->means,
                                 .row_bytes = surface->row_bytes};
    encoder_store(&encoding, work->choices, work->texels);
}

static void refine_tile(job_t *job, const sheet_t *sheet, const texture_t *texture, uint32_t tile,
                        bool owns_palette) {
    arena_t *arena = &job->arena;
    const image_t *original = &sheet->originals[tile];
    const kiln_surface surface = texture_surface(texture, tile, 0);
    const image_t shown = surface_decode(arena, &surface);
    const extent_t size = image_size(&shown);
    const stretch_t stretch =
        sampler_stretch(arena, texture->sampler, image_size(original), size, size);
    refining_t work = {
        .equations = equations_of(job, original, &stretch, sheet->has_alpha),
        .means = resize_image(job, original, size, &(sampler_t){0}),
        .hue_charge = surface.palette != NULL ? FOREIGN_CHARGE : 0, /* a block's hues are its own */
        .values = ARENA_NEW(arena, quad_t, image_area(&shown)),
        .choices = ARENA_NEW(arena, uint16_t, image_area(&shown)),
        .entries = texture->palette_colours,
        .texels = (uint8_t *)surface.texels,
        .row_bytes = surface.row_bytes,
    };
    for (size_t i = 0; i < image_area(&shown); i++) {
        work.values[i] = quad_of(shown.pixels[i]);
    }
    if (surface.palette != NULL) {
        refine_indexed(job, &surface, owns_palette, &work);
    } else {
        refine_blocks(job, &work);
    }
}

typedef struct batches {
    const sheet_t *sheet;
    const texture_t *texture;
    bool owns_palettes;
} batches_t;

static void refine_batch(job_t *part, size_t batch, void *context) {
    const batches_t *batches = context;
    const size_t tiles = batches->sheet->tile_count, count = sheet_batch_count(batches->sheet);
    for (size_t tile = tiles * batch / count; tile < tiles * (batch + 1) / count; tile++) {
        const arena_mark_t mark = arena_mark(&part->arena);
        refine_tile(part, batches->sheet, batches->texture, (uint32_t)tile, batches->owns_palettes);
        arena_release(&part->arena, mark);
    }
}

bool refine_for_filter(job_t *job, const sheet_t *sheet, const texture_t *texture,
                       bool keeps_palettes) {
    const image_t *original = sheet->originals;
    /* With fewer pixels than this, the equations leave the finest patterns free. */
    if (original == NULL || original->width < 2 * sheet->width ||
        original->height < 2 * sheet->height || texture->sampler.filter == SAMPLER_NEAREST ||
        (!texture->format->compressed && format_entries(texture->format) != REFINE_MOST_ENTRIES)) {
        return true;
    }
    /* A palette can move only if it serves one picture. */
    bool owns_palettes = !keeps_palettes && texture->level_count == 1;
    for (uint32_t tile = 0; tile < texture->tile_count; tile++) {
        owns_palettes = owns_palettes && texture->tiles[tile].palette == tile;
    }
    return parallel_jobs(job, sheet_batch_count(sheet), refine_batch,
                         &(batches_t){sheet, texture, owns_palettes});
}
