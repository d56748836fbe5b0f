#include "texture/fit.h"

#include "base/parallel.h"
#include "texture/alpha.h"
#include "texture/choose.h"
#include "texture/make.h"
#include "texture/preview.h"
#include "texture/tmem.h"
#include "texture/two_planes.h"

enum {
    GX_TMEM_BYTES = 1 << 20,
    MOST_SHAPES = 3,  /* for each format */
    MOST_SAMPLES = 16 /* tiles to try */
};

typedef struct candidate {
    const texel_format_t *format; /* NULL for two planes */
    planes_kind_t planes;
    extent_t size;
    double error;
} candidate_t;

typedef struct fitting {
    job_t *job;
    const sheet_t *sheet;
    const texture_options_t *options;
    sheet_t sample;
    LIST(candidate_t) candidates;
} fitting_t;

/* A texture of the candidate's layout, with no texels yet. */
static texture_t shape_of(const fitting_t *fitting, const texel_format_t *format, extent_t size,
                          uint32_t most_levels) {
    const texture_options_t *options = fitting->options;
    texture_t texture = {.path = fitting->sheet->path,
                         .format = format,
                         .level_count = 1,
                         .tile_count = fitting->sheet->tile_count};
    if (options->platform == KILN_PLATFORM_N64 && most_levels > TMEM_MOST_LEVELS) {
        most_levels = TMEM_MOST_LEVELS;
    }
    while (texture.level_count < most_levels &&
           (size.width | size.height) >> texture.level_count != 0) {
        texture.level_count++;
    }
    texture_lay_out(&texture, size.width, size.height);
    if (format_is_indexed(format)) {
        const uint32_t most = options->palettes != 0 ? options->palettes : 1;
        texture.palette_format = format_for_palette(options->platform, true);
        texture.palette_count = most < texture.tile_count ? most : texture.tile_count;
        texture.palette_colours = format_entries(format);
        texture.palette_bytes = texture.palette_colours * format_bits(texture.palette_format) / 8;
    }
    return texture;
}

/* What the container adds is learnt by writing a blank texture. */
static bool is_within_budget(const fitting_t *fitting, texture_t texture) {
    job_t *job = fitting->job;
    const shrink_wrapper_t *wrapper = &fitting->options->shrink.wrapper;
    const uint64_t budget = fitting->options->sizing.budget;
    const uint64_t texels = (uint64_t)texture.tile_count * texture.tile_bytes;
    const uint64_t palettes = (uint64_t)texture.palette_count * texture.palette_bytes;
    if (budget == 0 || texels + palettes > budget || wrapper->wrap == NULL) {
        return budget == 0 || texels + palettes <= budget;
    }
    const arena_mark_t mark = arena_mark(&job->arena);
    texture.texels = arena_alloc(&job->arena, 1, texels + palettes);
    texture.palettes = palettes != 0 ? texture.texels + texels : NULL;
    texture.tiles = ARENA_NEW(&job->arena, kiln_tile_record, texture.tile_count);
    const size_t bytes = wrapper->wrap(job, &texture, wrapper->context).size;
    arena_release(&job->arena, mark);
    return bytes <= budget;
}

static bool side_suits(const texture_options_t *options, size_t axis, uint32_t side) {
    const bool is_gx = options->platform == KILN_PLATFORM_GX;
    const bool needs_power =
        options->sizing.wrap[axis] > WRAP_CLAMP || (is_gx && options->most_levels > 1);
    return side != 0 && (!is_gx || side <= GX_MOST_SIDE) && (!needs_power || is_power_of_two(side));
}

static bool fits(const fitting_t *fitting, const candidate_t *candidate, extent_t size) {
    const texture_options_t *options = fitting->options;
    if (!side_suits(options, 0, size.width) || !side_suits(options, 1, size.height)) {
        return false;
    }
    if (candidate->planes != PLANES_NONE) {
        /* Together the planes take no more than 8 bits a texel, IHQ's mipmaps included. */
        const uint32_t padding_rows = size.width * size.height % 16 != 0 ? 8 : 0;
        return planes_suit_size(candidate->planes, size) &&
               tmem_holds(KILN_N64_I4, size.width, size.height) &&
               two_planes_tmem(PLANES_SHQ, size) <= TMEM_BYTES &&
               is_within_budget(fitting,
                                shape_of(fitting, format_of(KILN_N64_I8),
                                         (extent_t){size.width, size.height + padding_rows}, 1));
    }
    const texture_t texture = shape_of(fitting, candidate->format, size, options->most_levels);
    if (options->platform == KILN_PLATFORM_N64 &&
        (options->sizing.fits || options->sheet.tile.width != 0 || options->most_levels > 1) &&
        (!tmem_holds(texture.format->id, size.width, size.height) ||
         texture.tile_bytes > tmem_limit(texture.format->id))) {
        return false;
    }
    return (options->platform != KILN_PLATFORM_GX || !options->sizing.fits ||
            texture.tile_bytes <= GX_TMEM_BYTES) &&
           is_within_budget(fitting, texture);
}

static void add(fitting_t *fitting, candidate_t candidate, extent_t size) {
    for (size_t i = 0; i < fitting->candidates.count; i++) {
        const candidate_t *other = &fitting->candidates.items[i];
        /* The N64's palettes are of rgba16, so they cannot beat it at its own size. */
        const bool is_no_worse =
            other->format == candidate.format || (other->format == format_of(KILN_N64_RGBA16) &&
                                                  candidate.format == format_of(KILN_N64_CI8));
        if (is_no_worse && other->size.width >= size.width && other->size.height >= size.height &&
            (!fitting->options->sizing.is_nearest || other->size.width == size.width)) {
            return;
        }
    }
    candidate.size = size;
    *LIST_PUSH(&fitting->job->arena, &fitting->candidates) = candidate;
}

/* The source's shape, with its longer side that long. */
static extent_t scaled(extent_t source, uint32_t longer, uint32_t multiple) {
    const uint32_t own = source.width > source.height ? source.width : source.height;
    const uint32_t width = (source.width * longer + own / 2) / own / multiple * multiple;
    const uint32_t height = (source.height * longer + own / 2) / own / multiple * multiple;
    return (extent_t){width != 0 ? width : multiple, height != 0 ? height : multiple};
}

/* The largest size of the source's shape; for pixel art, also the largest that divides it. */
static void add_same_shape(fitting_t *fitting, candidate_t candidate) {
    const extent_t source = image_size(fitting->sheet->tiles);
    const uint32_t multiple = candidate.planes != PLANES_NONE ? 4 : 1;
    uint32_t low = 0, high = source.width > source.height ? source.width : source.height;
    while (low < high) {
        const uint32_t middle = (low + high + 1) / 2;
        if (fits(fitting, &candidate, scaled(source, middle, multiple))) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    if (low != 0) {
        add(fitting, candidate, scaled(source, low, multiple));
    }
    for (uint32_t by = 2; by <= source.width && fitting->options->sizing.is_nearest; by++) {
        const extent_t size = {source.width / by, source.height / by};
        if (source.width % by == 0 && source.height % by == 0 && fits(fitting, &candidate, size)) {
            add(fitting, candidate, size);
            return;
        }
    }
}

static uint32_t power_below(uint32_t side) {
    while (!is_power_of_two(side)) {
        side &= side - 1;
    }
    return side;
}

/* How many times more one side has shrunk than the other. */
static double distortion(extent_t source, extent_t size) {
    const double across = (double)source.width * size.height,
                 down = (double)source.height * size.width;
    return across > down ? across / down : down / across;
}

/* Of the sizes where neither side can be doubled, those nearest to the source's shape. */
static void add_powers_of_two(fitting_t *fitting, candidate_t candidate) {
    const extent_t source = image_size(fitting->sheet->tiles);
    extent_t sizes[32];
    size_t count = 0;
    for (uint32_t width = power_below(source.width); width != 0; width /= 2) {
        const uint32_t beaten = count != 0 ? sizes[count - 1].height : 0;
        extent_t size = {width, power_below(source.height)};
        while (size.height > beaten && !fits(fitting, &candidate, size)) {
            size.height /= 2;
        }
        if (size.height > beaten) {
            sizes[count++] = size;
        }
    }
    const extent_t *first = sizes;
    for (; count > MOST_SHAPES; count--) {
        first += distortion(source, first[0]) > distortion(source, first[count - 1]);
    }
    for (size_t i = 0; i < count; i++) {
        add(fitting, candidate, first[i]);
    }
}

/* Only a power of two can repeat, so any other size needs a sign that the texture will not. */
static void add_sizes(fitting_t *fitting, candidate_t candidate) {
    const texture_options_t *options = fitting->options;
    const sizing_t *sizing = &options->sizing;
    const extent_t source = image_size(fitting->sheet->tiles);
    const bool is_free =
        side_suits(options, 0, 3) && side_suits(options, 1, 3) &&
        (sizing->is_nearest || (sizing->wrap[0] == WRAP_CLAMP && sizing->wrap[1] == WRAP_CLAMP));
    if (fits(fitting, &candidate, source)) {
        add(fitting, candidate, source);
        return;
    }
    if (is_free) {
        add_same_shape(fitting, candidate);
    }
    if (!is_free || !sizing->is_nearest) {
        add_powers_of_two(fitting, candidate);
    }
}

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
            add_sizes(fitting, (candidate_t){.format = format});
        }
    }
    if (options->sizing.may_choose_shq && !options->sizing.is_nearest && !sheet->has_alpha &&
        sheet->tile_count == 1 && options->most_levels <= 1 && !choose_needs_palette(options) &&
        options->dither == DITHER_NONE && options->shrink.amount == 0) {
        add_sizes(fitting, (candidate_t){.planes = PLANES_SHQ});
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
    return fits(fitting, candidate, candidate->size) &&
           (format_bits(candidate->format) == 32 ||
            colour_grid_info(candidate->format->grid)->grey || !is_translucent(fitting->sheet));
}

bool fit_choose(job_t *job, const sheet_t *sheet, texture_options_t *options) {
    fitting_t fitting = {job, sheet, options, sample_of(&job->arena, sheet), {0}};
    candidate_t chosen = {options->format, options->planes, image_size(sheet->tiles), 0};
    if (options->format != NULL || options->planes != PLANES_NONE) {
        add_sizes(&fitting, chosen);
    } else if (fits_as_it_is(&fitting, &chosen)) {
        add(&fitting, chosen, chosen.size);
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
