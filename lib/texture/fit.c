#include "texture/fit.h"

#include "base/parallel.h"
#include "texture/alpha.h"
#include "texture/choose.h"
#include "texture/fit_sizes.h"
#include "texture/make.h"
#include "texture/preview.h"
#include "texture/two_planes.h"

enum {
    MOST_SAMPLES = 16 /* tiles to try */
};

static bool is_grey(const sheet_t *sheet) {
    for (const image_t *tile = sheet->tiles; tile < sheet->tiles + sheet->tile_count; tile++) {
        for (const rgba_t *pixel = tile->pixels; pixel < tile->pixels + image_area(tile); pixel++) {
            if (pixel->a != 0 && (pixel->r != pixel->g || pixel->g != pixel->b)) {
                return false;
            }
        }
    }
    return true;
}

static bool is_translucent(const sheet_t *sheet) {
    for (size_t i = 0; i < sheet->tile_count && sheet->has_alpha; i++) {
        if (alpha_is_spoilt_on(&sheet->tiles[i], GRID_RGBA5551)) {
            return true;
        }
    }
    return false;
}

/* Whether the format can honour the other options. */
static bool suits_options(const texture_options_t *options, const texel_format_t *format) {
    const colour_grid_info_t *grid = colour_grid_info(format->grid);
    if (KILN_FORMAT_PLATFORM(format->id) != options->platform || grid->alpha_is_grey ||
        format->id == KILN_GX_CI14) {
        return false;
    }
    if (format_is_indexed(format)) {
        return options->fixed_palette.count <= format_entries(format);
    }
    return !choose_needs_palette(options) &&
           (!format->compressed ||
            (options->dither == DITHER_NONE && options->bleed != BLEED_OFF)) &&
           (options->shrink.amount == 0 || shrink_suits(format, false));
}

static void add_formats(fitting_t *fitting) {
    const texture_options_t *options = fitting->options;
    const sheet_t *sheet = fitting->sheet;
    const bool grey = is_grey(sheet);
    const bool keeps_alpha =
        is_translucent(sheet) && !choose_needs_palette(options) && options->shrink.amount == 0;
    for (size_t i = 0; format_at(i) != NULL; i++) {
        const texel_format_t *format = format_at(i);
        const texel_format_t *colours =
            format_is_indexed(format) ? format_for_palette(options->platform, true) : format;
        const colour_grid_info_t *grid = colour_grid_info(colours->grid);
        if (suits_options(options, format) && (grey || !grid->grey) &&
            grid->alpha_bits >= (keeps_alpha ? 2 : sheet->has_alpha)) {
            fit_add_sizes(fitting, (candidate_t){.format = format});
        }
    }
    if (options->sizing.may_choose_shq && !options->sizing.is_nearest && !sheet->has_alpha &&
        sheet->tile_count == 1 && options->most_levels <= 1 && !choose_needs_palette(options) &&
        options->dither == DITHER_NONE && options->shrink.amount == 0) {
        fit_add_sizes(fitting, (candidate_t){.planes = PLANES_SHQ});
    }
}

static void take(texture_options_t *options, const candidate_t *candidate) {
    options->format = candidate->format;
    options->planes = candidate->planes;
    options->sizing.size = candidate->size;
    options->sizing.fits = false;
    options->sizing.budget = 0;
}

static void try_candidate(job_t *part, size_t index, void *context) {
    const fitting_t *fitting = context;
    candidate_t *candidate = &fitting->candidates.items[index];
    texture_options_t options = *fitting->options;
    sheet_t sheet = fitting->sample;
    texture_t texture;
    take(&options, candidate);
    options.effort = EFFORT_FAST;
    options.dither = DITHER_NONE;
    options.shrink.amount = 0;
    options.most_levels = 0;
    part->settings = (job_settings_t){0};
    for (size_t i = 0; i < WARNING_COUNT; i++) {
        part->settings.silenced[i] = true;
    }
    if (texture_make(part, &sheet, 1, &options, &texture)) {
        const preview_error_t error = preview_error(&part->arena, &texture, &sheet);
        candidate->error = error.colour + 3 * error.alpha;
    }
}

/* A few tiles, evenly spread, stand for the sheet. */
static sheet_t sample_of(arena_t *arena, const sheet_t *sheet) {
    sheet_t sample = *sheet;
    if (sheet->tile_count > MOST_SAMPLES) {
        sample.tile_count = MOST_SAMPLES;
        sample.tiles = ARENA_NEW(arena, image_t, MOST_SAMPLES);
        sample.indices = NULL;
        for (size_t i = 0; i < MOST_SAMPLES; i++) {
            sample.tiles[i] = sheet->tiles[i * (sheet->tile_count - 1) / (MOST_SAMPLES - 1)];
        }
    }
    return sample;
}

static uint64_t bits_of(const candidate_t *candidate) {
    return (uint64_t)candidate->size.width * candidate->size.height *
           (candidate->format != NULL ? format_bits(candidate->format) : 8);
}

/* Of those within 1% of the least error, the smallest. */
static const candidate_t *best_of(const candidate_t *candidates, size_t count) {
    const candidate_t *best = candidates;
    for (size_t i = 1; i < count; i++) {
        best = candidates[i].error < best->error ? &candidates[i] : best;
    }
    const double enough = best->error * 1.01;
    for (size_t i = 0; i < count; i++) {
        best = candidates[i].error <= enough && bits_of(&candidates[i]) < bits_of(best)
                   ? &candidates[i]
                   : best;
    }
    return best;
}

static bool fits_as_it_is(const fitting_t *fitting, candidate_t *candidate) {
    job_t *job = fitting->job;
    const bool was_verbose = job->settings.verbose;
    job->settings.verbose = false;
    candidate->format =
        choose_format(job, fitting->sheet, 1, fitting->options, fitting->sheet->has_alpha);
    job->settings.verbose = was_verbose;
    return fit_allows(fitting, candidate, candidate->size) &&
           (format_bits(candidate->format) == 32 ||
            colour_grid_info(candidate->format->grid)->grey || !is_translucent(fitting->sheet));
}

bool fit_choose(job_t *job, const sheet_t *sheet, texture_options_t *options) {
    fitting_t fitting = {job, sheet, options, sample_of(&job->arena, sheet), {0}};
    candidate_t chosen = {options->format, options->planes, image_size(sheet->tiles), 0};
    if (options->format != NULL || options->planes != PLANES_NONE ||
        fits_as_it_is(&fitting, &chosen)) {
        fit_add_sizes(&fitting, chosen);
    } else {
        add_formats(&fitting);
    }
    const size_t count = fitting.candidates.count;
    if (count == 0) {
        return job_error(job, IN_FILE(sheet->path),
                         "no size of it fits%s; the header and any palettes count too",
                         options->sizing.budget != 0 ? " the budget" : " TMEM in that format");
    }
    if (count > 1 && !parallel_jobs(job, count, try_candidate, &fitting)) {
        return false;
    }
    chosen = *best_of(fitting.candidates.items, count);
    job_note(job, IN_FILE(sheet->path), "chose %s at %ux%u, the best of %zu that fit",
             chosen.format != NULL ? chosen.format->name : two_planes_name(chosen.planes),
             chosen.size.width, chosen.size.height, count);
    take(options, &chosen);
    return true;
}
