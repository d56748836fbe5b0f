#include "texture/sizing.h"

#include <string.h>

#include "base/parallel.h"
#include "image/resize/resize.h"
#include "texture/alpha.h"

sampler_t sizing_sampler(const sheet_t *sheet, extent_t size, const texture_options_t *options) {
    const sizing_t *sizing = &options->sizing;
    const bool is_n64 = options->platform == KILN_PLATFORM_N64;
    sampler_t sampler = {sizing->is_nearest ? SAMPLER_NEAREST
                         : is_n64           ? SAMPLER_THREE_POINT
                                            : SAMPLER_BILINEAR,
                         {sizing->wrap[0], sizing->wrap[1]}};
    for (size_t axis = 0; axis < 2; axis++) {
        if (sampler.wrap[axis] == WRAP_AUTO && sizing->repeats_by_default) {
            sampler.wrap[axis] = texture_usual_wrap(size.width, size.height);
        }
    }
    return sheet->tile_count == 1 ? sampler_settle(sampler, sheet->tiles, size) : sampler;
}

typedef struct resizing {
    const sheet_t *from, *to;
    const sampler_t *sampler;
    bool keeps_colours;
    bool hardens; /* a cut-out's edge, which would otherwise pass for translucency */
    size_t batch_count;
} resizing_t;

static void choose_pixels(job_t *job, const resizing_t *work, size_t tile) {
    const image_t *from = &work->from->tiles[tile], *to = &work->to->tiles[tile];
    const uint32_t *choices = resize_by_choice(job, from, image_size(to));
    for (size_t i = 0; i < image_area(to); i++) {
        to->pixels[i] = from->pixels[choices[i]];
        if (work->to->indices != NULL) {
            ((uint8_t *)work->to->indices[tile])[i] = work->from->indices[tile][choices[i]];
        }
    }
}

static void solve_pixels(job_t *job, const resizing_t *work, size_t tile) {
    const image_t *from = &work->from->tiles[tile], *to = &work->to->tiles[tile];
    memcpy(to->pixels, resize_image(job, from, image_size(to), work->sampler).pixels,
           image_area(to) * sizeof(rgba_t));
    if (!work->from->has_alpha || alpha_is_spoilt_on(from, GRID_RGBA5551)) {
        return;
    }
    alpha_keep_coverage(from, to, COLOUR_DEFAULT_THRESHOLD);
    if (work->hardens) {
        sheet_apply_alpha(&(sheet_options_t){.alpha_threshold = COLOUR_DEFAULT_THRESHOLD},
                          to->pixels, image_area(to));
    }
}

static void resize_batch(job_t *part, size_t batch, void *context) {
    const resizing_t *work = context;
    const size_t count = work->from->tile_count;
    for (size_t tile = count * batch / work->batch_count;
         tile < count * (batch + 1) / work->batch_count; tile++) {
        const arena_mark_t mark = arena_mark(&part->arena);
        (work->keeps_colours ? choose_pixels : solve_pixels)(part, work, tile);
        arena_release(&part->arena, mark);
    }
}

static bool has_few_colours(arena_t *arena, const sheet_t *sheet) {
    const quantise_options_t exact = {.grid = GRID_RGBA8888, .entries = PICTURE_MOST_COLOURS};
    return sheet->indices != NULL ||
           quantise_count_colours(arena, sheet->tiles, sheet->tile_count, &exact) <= exact.entries;
}

static bool wants_hard_edges(const texture_options_t *options) {
    const texel_format_t *format = options->format;
    if (options->sheet.alpha_threshold != 0) {
        return true;
    }
    return format == NULL || format_is_indexed(format)
               ? options->platform == KILN_PLATFORM_N64
               : colour_grid_info(format->grid)->alpha_bits == 1;
}

bool sizing_resize(job_t *job, sheet_t *sheet, extent_t size, const sampler_t *sampler,
                   const texture_options_t *options) {
    if (size.width == sheet->width && size.height == sheet->height) {
        return true;
    }
    arena_t *arena = &job->arena;
    const sheet_t from = *sheet;
    resizing_t work = {
        .from = &from,
        .to = sheet,
        .sampler = sampler,
        .keeps_colours = sampler->filter == SAMPLER_NEAREST && has_few_colours(arena, sheet),
        .hardens = wants_hard_edges(options),
        .batch_count = sheet_batch_count(sheet),
    };
    const bool keeps_indices = work.keeps_colours && from.indices != NULL;
    sheet->width = size.width;
    sheet->height = size.height;
    sheet->source = sheet_stack(sheet, from.source.columns);
    sheet->originals = from.tiles;
    sheet->tiles = ARENA_NEW(arena, image_t, sheet->tile_count);
    sheet->indices = keeps_indices ? ARENA_NEW(arena, const uint8_t *, sheet->tile_count) : NULL;
    for (size_t i = 0; i < sheet->tile_count; i++) {
        sheet->tiles[i] = image_new(arena, size.width, size.height);
        if (keeps_indices) {
            sheet->indices[i] = arena_alloc(arena, size.width, size.height);
        }
    }
    return parallel_jobs(job, work.batch_count, resize_batch, &work);
}
