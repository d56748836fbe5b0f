#include "texture/choose.h"

#include "base/text.h"
#include "texture/alpha.h"
#include "texture/tmem.h"

enum {
    RECENT_BITS = 10
};

typedef struct survey {
    job_t *job;
    const texture_options_t *options;
    const image_t *tiles;
    size_t tile_count;
    uint8_t alpha_threshold;
    const texel_format_t *standard; /* what no choice may be worse than */
    const texel_format_t *palette_format;
    bool needs_palette, prefers_palette;
    bool keeps_translucency; /* by a standard of 32 bits */
} survey_t;

/* Squared, over colour times alpha, and alpha. */
static uint64_t error_on(const survey_t *survey, const texel_format_t *format, rgba_t texel) {
    const rgba_t shown = colour_snap(format->grid, texel, survey->alpha_threshold);
    const int64_t red = texel.r * texel.a - shown.r * shown.a;
    const int64_t green = texel.g * texel.a - shown.g * shown.a;
    const int64_t blue = texel.b * texel.a - shown.b * shown.a;
    const int64_t alpha = (int64_t)(texel.a - shown.a) * 255;
    return (uint64_t)(red * red + green * green + blue * blue + alpha * alpha);
}

/* A translucent texel is judged as if it were opaque too: where the standard loses its alpha, any
 * colour at all would pass. */
static bool is_worse(const survey_t *survey, const texel_format_t *format, rgba_t texel) {
    const rgba_t opaque = {texel.r, texel.g, texel.b, 255};
    const bool is_coloured = texel.r != texel.g || texel.g != texel.b;
    return error_on(survey, format, texel) > error_on(survey, survey->standard, texel) ||
           (texel.a != 0 && texel.a != 255 && is_coloured &&
            error_on(survey, format, opaque) > error_on(survey, survey->standard, opaque));
}

static bool meets_standard(const survey_t *survey, const texel_format_t *format) {
    if (format == survey->standard) {
        return true;
    }
    uint32_t passed[1 << RECENT_BITS] = {0}; /* transparent black, which always does */
    for (const image_t *tile = survey->tiles; tile < survey->tiles + survey->tile_count; tile++) {
        for (size_t i = 0; i < image_area(tile); i++) {
            const rgba_t texel = tile->pixels[i];
            uint32_t *recent = &passed[colour_hash(texel, RECENT_BITS)];
            if (*recent != colour_key(texel) && is_worse(survey, format, texel)) {
                return false;
            }
            *recent = colour_key(texel);
        }
    }
    return true;
}

/* Shadows, smoke and lettering: for these the 16-bit colour is intensity and alpha. */
static bool is_translucent_grey(const survey_t *survey) {
    bool translucent = false;
    for (const image_t *tile = survey->tiles; tile < survey->tiles + survey->tile_count; tile++) {
        for (size_t i = 0; i < image_area(tile); i++) {
            const rgba_t texel = tile->pixels[i];
            if (texel.a != 0 && (texel.r != texel.g || texel.g != texel.b)) {
                return false;
            }
            translucent = translucent || (texel.a != 0 && texel.a != 255);
        }
    }
    return translucent;
}

static quantise_options_t fitting(const survey_t *survey, const texel_format_t *format) {
    return (quantise_options_t){.grid = survey->palette_format->grid,
                                .entries = format_entries(format),
                                .alpha_threshold = survey->alpha_threshold,
                                .effort = survey->options->effort};
}

static uint32_t count_colours(const survey_t *survey, const texel_format_t *format,
                              const image_t *tiles, size_t tile_count) {
    const quantise_options_t options = fitting(survey, format);
    return quantise_count_colours(&survey->job->arena, tiles, tile_count, &options);
}

static bool palettes_hold_all(const survey_t *survey, const texel_format_t *format) {
    for (size_t i = 0; i < survey->tile_count; i++) {
        if (count_colours(survey, format, &survey->tiles[i], 1) > format_entries(format)) {
            return false;
        }
    }
    if (survey->options->palettes >= survey->tile_count) {
        return true;
    }
    const quantise_options_t options = fitting(survey, format);
    const palette_set_t set = quantise_tiles(survey->job, survey->tiles, survey->tile_count,
                                             survey->options->palettes, &options);
    bool exact = true;
    for (uint32_t i = 0; i < set.count; i++) {
        exact = exact && set.palettes[i].exact;
    }
    return exact;
}

/* Why the format will do, or NULL if it will not. */
static const char *reason_for(const survey_t *survey, const texel_format_t *format) {
    arena_t *arena = &survey->job->arena;
    if (!format_is_indexed(format)) {
        if (!meets_standard(survey, format)) {
            return NULL;
        }
        if (format == survey->standard && survey->keeps_translucency) {
            return "it is translucent, which nothing smaller keeps";
        }
        return format == survey->standard
                   ? "nothing smaller will do"
                   : text_format(arena, "it is grey, and loses no more than in %s",
                                 survey->standard->name);
    }
    const uint32_t fixed = survey->options->fixed_palette.count;
    if (fixed != 0) {
        return fixed <= format_entries(format)
                   ? text_format(arena, "the fixed palette has %u colours", fixed)
                   : NULL;
    }
    if (!survey->needs_palette && !meets_standard(survey, survey->palette_format)) {
        return NULL;
    }
    const uint32_t count = count_colours(survey, format, survey->tiles, survey->tile_count);
    if (count <= format_entries(format)) {
        return text_format(arena, "it has %u colour%s in %s", count, count != 1 ? "s" : "",
                           survey->palette_format->name);
    }
    return survey->options->palettes > 1 && palettes_hold_all(survey, format)
               ? "its palettes hold every tile's colours"
               : NULL;
}

/* Bits, doubled so that a tie can be broken: a palette if one is preferred, else the finer form. */
static uint64_t size_of(const survey_t *survey, const texel_format_t *format) {
    uint64_t texels = 0;
    for (size_t i = 0; i < survey->tile_count; i++) {
        texels += image_area(&survey->tiles[i]);
    }
    const uint64_t bits = texels * format_bits(format);
    if (format_is_indexed(format)) {
        const uint64_t palette =
            (uint64_t)format_entries(format) * format_bits(survey->palette_format);
        return survey->prefers_palette ? 2 * bits - 1 : 2 * (bits + palette);
    }
    return 2 * bits + (colour_grid_info(format->grid)->grey ? 0 : 1);
}

static bool tile_fits(const survey_t *survey, const texel_format_t *format) {
    const texture_options_t *options = survey->options;
    return options->platform != KILN_PLATFORM_N64 || options->sheet.tile.width == 0 ||
           tmem_holds(format->id, survey->tiles->width, survey->tiles->height);
}

/* A palette halves TMEM, so a tile may fit only in a larger format. Those that fit come first. */
static uint64_t cost_of(const survey_t *survey, const texel_format_t *format) {
    return size_of(survey, format) + (tile_fits(survey, format) ? 0 : UINT64_MAX / 2);
}

static bool is_candidate(const survey_t *survey, const texel_format_t *format) {
    if (KILN_FORMAT_PLATFORM(format->id) != survey->options->platform) {
        return false;
    }
    if (format_is_indexed(format)) {
        return format->id != KILN_GX_CI14 || survey->options->fixed_palette.count != 0;
    }
    const colour_grid_info_t *grid = colour_grid_info(format->grid);
    return !survey->needs_palette &&
           (format == survey->standard || (grid->grey && !grid->alpha_is_grey));
}

/* Where the standard would spoil a tile's alpha, 32 bits take its place, if they can. */
static void keep_translucency(survey_t *survey, const sheet_t *sheet) {
    const bool is_gx = survey->options->platform == KILN_PLATFORM_GX;
    const texel_format_t *full = format_of(is_gx ? KILN_GX_RGBA8 : KILN_N64_RGBA32);
    if (survey->needs_palette || !tile_fits(survey, full)) {
        return;
    }
    for (size_t i = 0; i < sheet->tile_count && !survey->keeps_translucency; i++) {
        survey->keeps_translucency =
            alpha_is_spoilt_on(sheet_original(sheet, i), survey->standard->grid);
    }
    survey->standard = survey->keeps_translucency ? full : survey->standard;
}

bool choose_needs_palette(const texture_options_t *options) {
    return options->palette_format != NULL || options->palettes > 1 ||
           options->fixed_palette.count != 0;
}

static survey_t survey_of(job_t *job, const sheet_t *sheets, size_t sheet_count,
                          const texture_options_t *options, bool has_alpha) {
    const texel_format_t *usual = format_for_palette(options->platform, has_alpha);
    survey_t survey = {
        .job = job,
        .options = options,
        .alpha_threshold = (uint8_t)options->sheet.alpha_threshold,
        .standard = usual,
        .palette_format = options->palette_format != NULL ? options->palette_format : usual,
        .needs_palette = sheet_count > 1 || choose_needs_palette(options),
    };
    survey.prefers_palette = survey.needs_palette || sheets->indices != NULL;
    survey.tiles = sheets_tiles(&job->arena, sheets, sheet_count, &survey.tile_count);
    if (has_alpha && options->platform != KILN_PLATFORM_PC && is_translucent_grey(&survey)) {
        survey.standard =
            format_of(options->platform == KILN_PLATFORM_GX ? KILN_GX_IA8 : KILN_N64_IA16);
    } else if (has_alpha && options->platform != KILN_PLATFORM_PC) {
        keep_translucency(&survey, sheets);
    }
    return survey;
}

const texel_format_t *choose_format(job_t *job, const sheet_t *sheets, size_t sheet_count,
                                    const texture_options_t *options, bool has_alpha) {
    const survey_t survey = survey_of(job, sheets, sheet_count, options, has_alpha);
    const texel_format_t *best = format_named(options->platform, "ci8");
    const char *reason = "a palette was asked for, and it has too many colours for ci4";
    if (!tile_fits(&survey, best)) {
        best = format_named(options->platform, "ci4");
        reason = "a palette was asked for, and a tile would not fit TMEM in ci8";
    }
    uint64_t least = UINT64_MAX;
    /* From the end, where the small formats are, so that fewer need to be tried. */
    size_t count = 0;
    while (format_at(count) != NULL) {
        count++;
    }
    while (count-- > 0) {
        const texel_format_t *format = format_at(count);
        if (!is_candidate(&survey, format) ||
            (survey.needs_palette && !tile_fits(&survey, format)) ||
            cost_of(&survey, format) >= least) {
            continue;
        }
        const char *why = reason_for(&survey, format);
        if (why != NULL) {
            best = format;
            reason = why;
            least = cost_of(&survey, format);
        }
    }
    job_note(job, IN_FILE(sheets->path), "chose %s because %s", best->name, reason);
    return best;
}
