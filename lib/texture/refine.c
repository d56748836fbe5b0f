#include "texture/refine.h"

#include "base/endian.h"
#include "base/parallel.h"
#include "image/resize/equations.h"
#include "texture/encoders/cmpr.h"
#include "texture/encoders/encoder.h"

enum {
    PASSES = 4,
    CI4_ENTRIES = 16,
    CMPR_ENTRIES = 4,
    PART_SIDE = 4,
    PART_SELECTORS = 4 /* where they start, after the two colours */
};

/* One tile. */
typedef struct refining {
    equations_t equations;
    const image_t *wanted; /* the solution, before it was quantised */
    image_t shown;
    quad_t *values; /* the same as `shown` */
    uint16_t *choices;
    rgba_t palette[CI4_ENTRIES];
    uint32_t entries;
    uint8_t *texels;
    uint32_t row_bytes;
} refining_t;

/* What it costs for a texel to show a colour, against `best`. A change of hue is charged for again:
 * it would lower the error, but shows as a speck. */
static float cost_of(quad_t colour, quad_t best, quad_t wanted) {
    const quad_t miss = quad_add(colour, -1, best), stray = quad_add(colour, -1, wanted);
    const float brightness = quad_sum(stray);
    const float hue = quad_dot(stray, stray) - brightness * brightness / 3;
    return quad_dot(miss, miss) + hue;
}

static uint32_t choose(const refining_t *work, uint32_t x, uint32_t y, const rgba_t *entries,
                       uint32_t count) {
    const size_t at = (size_t)y * work->shown.width + x;
    const rgba_t now = work->shown.pixels[at];
    const quad_t best = equations_best(&work->equations, work->values, x, y);
    const quad_t wanted = quad_of(work->wanted->pixels[at]);
    uint32_t choice = 0;
    while (choice + 1 < count && colour_key(entries[choice]) != colour_key(now)) {
        choice++;
    }
    float least = cost_of(work->values[at], best, wanted);
    for (uint32_t i = 0; i < count && now.a != 0; i++) {
        const float cost = cost_of(quad_of(entries[i]), best, wanted);
        if (entries[i].a == now.a && cost < least) {
            least = cost;
            choice = i;
        }
    }
    work->shown.pixels[at] = entries[choice];
    work->values[at] = quad_of(entries[choice]);
    return choice;
}

static void refine_indices(void *context, uint32_t y) {
    const refining_t *work = context;
    for (uint32_t x = 0; x < work->shown.width; x++) {
        work->choices[(size_t)y * work->shown.width + x] =
            (uint16_t)choose(work, x, y, work->palette, work->entries);
    }
}

static void refine_selectors(void *context, uint32_t y) {
    const refining_t *work = context;
    for (uint32_t left = 0; left < work->shown.width; left += PART_SIDE) {
        const size_t number = left / 8 * 4 + y % 8 / PART_SIDE * 2 + left % 8 / PART_SIDE;
        uint8_t *part = work->texels + (size_t)(y / 8) * work->row_bytes + number * CMPR_PART_BYTES;
        uint8_t *selectors = part + PART_SELECTORS + y % PART_SIDE;
        rgba_t entries[CMPR_ENTRIES];
        cmpr_palette(load_be16(part), load_be16(part + 2), entries);
        for (uint32_t x = left; x < left + PART_SIDE && x < work->shown.width; x++) {
            const uint32_t shift = 6 - 2 * (x - left);
            *selectors = (uint8_t)((*selectors & ~(3U << shift)) |
                                   choose(work, x, y, entries, CMPR_ENTRIES) << shift);
        }
    }
}

static void refine_tile(job_t *job, const sheet_t *sheet, const texture_t *texture, uint32_t tile) {
    arena_t *arena = &job->arena;
    const image_t *wanted = &sheet->tiles[tile], *original = &sheet->originals[tile];
    const extent_t size = image_size(wanted);
    const stretch_t stretch =
        sampler_stretch(arena, texture->sampler, image_size(original), size, size);
    const kiln_surface surface = texture_surface(texture, tile, 0);
    refining_t work = {
        .equations = equations_of(job, original, &stretch, sheet->has_alpha),
        .wanted = wanted,
        .shown = surface_decode(arena, &surface),
        .values = ARENA_NEW(arena, quad_t, image_area(wanted)),
        .choices = ARENA_NEW(arena, uint16_t, image_area(wanted)),
        .entries = texture->palette_colours,
        .texels = (uint8_t *)surface.texels,
        .row_bytes = surface.row_bytes,
    };
    for (size_t i = 0; i < image_area(wanted); i++) {
        work.values[i] = quad_of(work.shown.pixels[i]);
    }
    if (surface.palette != NULL) {
        static const uint8_t every_index[32] = {0x01, 0x23, 0x45, 0x67, 0x89, 0xAB, 0xCD, 0xEF};
        kiln_surface swatch = surface;
        swatch.width = 8;
        swatch.height = 2;
        swatch.row_bytes = format_row_bytes(surface.format, swatch.width);
        swatch.texels = every_index;
        kiln_decode_surface(&swatch, (uint8_t *)work.palette, swatch.width * sizeof(rgba_t));
    }
    for (uint32_t pass = 0; pass < PASSES; pass++) {
        each_texel_row(job, size.height, size.width,
                       surface.palette != NULL ? refine_indices : refine_selectors, &work);
    }
    if (surface.palette != NULL) {
        const encoding_t encoding = {
            .format = texture->format, .image = *wanted, .row_bytes = surface.row_bytes};
        encoder_store(&encoding, work.choices, work.texels);
    }
}

typedef struct batches {
    const sheet_t *sheet;
    const texture_t *texture;
} batches_t;

static void refine_batch(job_t *part, size_t batch, void *context) {
    const batches_t *batches = context;
    const size_t tiles = batches->sheet->tile_count, count = sheet_batch_count(batches->sheet);
    for (size_t tile = tiles * batch / count; tile < tiles * (batch + 1) / count; tile++) {
        const arena_mark_t mark = arena_mark(&part->arena);
        refine_tile(part, batches->sheet, batches->texture, (uint32_t)tile);
        arena_release(&part->arena, mark);
    }
}

bool refine_for_filter(job_t *job, const sheet_t *sheet, const texture_t *texture) {
    const image_t *original = sheet->originals;
    /* With fewer pixels than this, the equations leave the finest patterns free. */
    if (original == NULL || original->width < 2 * sheet->width ||
        original->height < 2 * sheet->height || texture->sampler.filter == SAMPLER_NEAREST ||
        (!texture->format->compressed && format_entries(texture->format) != CI4_ENTRIES)) {
        return true;
    }
    return parallel_jobs(job, sheet_batch_count(sheet), refine_batch, &(batches_t){sheet, texture});
}
