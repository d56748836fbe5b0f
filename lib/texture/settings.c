#include "texture/settings.h"

#include <string.h>

#include "base/output.h"
#include "base/path.h"
#include "base/text.h"
#include "texture/two_planes.h"

const char *const palette_format_names[] = {"rgb565", "rgb5a3", "ia8", NULL};

/* An option that was given where it has no use, and what it needs. */
typedef struct misuse {
    bool found;
    const char *option, *needs;
} misuse_t;

static bool refuse(job_t *job, const misuse_t *misuses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (misuses[i].found) {
            return job_usage_error(job, "%s %s", misuses[i].option, misuses[i].needs);
        }
    }
    return true;
}

static bool find_format(job_t *job, const texture_settings_t *settings, target_t target,
                        texture_options_t *options) {
    if (settings->palette_format != 0) {
        options->palette_format =
            format_named(KILN_PLATFORM_GX, palette_format_names[settings->palette_format - 1]);
    }
    if (settings->format == NULL || text_equal_any_case(settings->format, "auto")) {
        return true;
    }
    if (options->platform == KILN_PLATFORM_N64 &&
        two_planes_named(settings->format) != PLANES_NONE) {
        options->planes = two_planes_named(settings->format);
        return true;
    }
    options->format = format_named(options->platform, settings->format);
    return options->format != NULL ||
           job_usage_error(job, "%s has no format '%s'; it has %s%s", target_info(target)->name,
                           settings->format, format_names(&job->arena, options->platform),
                           options->platform == KILN_PLATFORM_N64 ? " ihq shq" : "");
}

static bool find_container(job_t *job, const texture_settings_t *settings, const char *output,
                           conversion_t *conversion) {
    const container_t *by_name = container_for_path(output);
    const container_t *container =
        settings->container != 0 ? container_at(settings->container - 1) : by_name;
    if (container == NULL && !output_is_folder(output) && !text_equal(output, "-")) {
        return job_usage_error(job,
                               "cannot tell the container from '%s'; end it in %s, or in / for a "
                               "folder, or give --container",
                               output, container_extensions(&job->arena));
    }
    container = container != NULL ? container : container_at(0);
    if (by_name != NULL && by_name != container) {
        return job_usage_error(job, "--container %s does not agree with '%s'", container->name,
                               output);
    }
    conversion->container = container;
    return container->platform == 0 || container->platform == conversion->texture.platform ||
           job_usage_error(job, "a .%s is for %s, not %s; write a .tex", container->name,
                           container->platform == KILN_PLATFORM_N64 ? "n64" : "gc and wii",
                           target_info(conversion->wrapping.target)->name);
}

static bool check_container(job_t *job, const conversion_t *conversion) {
    const container_t *container = conversion->container;
    const container_options_t *options = &conversion->wrapping;
    const uint32_t palettes = conversion->texture.palettes;
    const container_palettes_t needed =
        palettes == PALETTES_EACH ? CONTAINER_PALETTE_EACH : CONTAINER_ANY_PALETTES;
    if (palettes > 1 && container->palettes < needed) {
        return job_usage_error(
            job,
            "a .%s cannot say which palette a tile uses; write a .tex%s, or "
            "leave out --palettes",
            container->name, conversion->texture.platform == KILN_PLATFORM_GX ? " or a .tpl" : "");
    }
    const bool sprite = container->takes_sprite_options;
    const bool tpl = container->takes_tpl_options;
    const sizing_t *sizing = &conversion->texture.sizing;
    const bool is_filtered = sizing->size.width != 0 || sizing_is_open(sizing) ||
                             conversion->preview_kind == PREVIEW_FILTERED;
    const misuse_t misuses[] = {
        {!sprite && options->sprite.branch != LIBDRAGON_UNSAID, "--libdragon or --sprite-version",
         "applies only to a .sprite"},
        {!sprite && options->sprite.compressed, "--compress",
         "applies only to a .sprite; kilnpak compresses other files"},
        {!sprite && conversion->texture.planes != PLANES_NONE, "-f ihq or shq",
         "needs a .sprite: name the output so, or give --container sprite"},
        {!tpl && !sprite && !is_filtered && options->tpl.wrap[0] != WRAP_AUTO, "--wrap",
         "applies only to a .tpl or a .sprite, or with --size or --fit"},
        {!tpl && !is_filtered && options->tpl.filter != TPL_FILTER_AUTO, "--filter",
         "applies only to a .tpl, or with --size or --fit"},
        {!tpl && options->tpl.filter == TPL_FILTER_TRILINEAR, "--filter trilinear",
         "applies only to a .tpl"},
    };
    return refuse(job, misuses, COUNT_OF(misuses));
}

static bool check_palettes(job_t *job, const char *output, const conversion_t *conversion) {
    const texture_options_t *options = &conversion->texture;
    const bool direct = options->planes != PLANES_NONE ||
                        (options->format != NULL && !format_is_indexed(options->format));
    const bool several = options->palettes > 1;
    const bool fixed = conversion->palette_path != NULL;
    const bool shared = conversion->shared_palette;
    const char *indexed = "needs a format with a palette, such as -f ci4 or -f ci8";
    const misuse_t misuses[] = {
        {direct && several, "--palettes", indexed},
        {direct && options->most_colours != 0, "--colours", indexed},
        {fixed && options->most_colours != 0, "--colours",
         "caps a palette that is fitted, so it cannot go with --palette"},
        {direct && fixed, "--palette", indexed},
        {direct && shared, "--shared-palette", indexed},
        {direct && options->palette_format != NULL, "--palette-format", indexed},
        {options->platform != KILN_PLATFORM_GX && options->palette_format != NULL,
         "--palette-format", "applies only to gc and wii"},
        {fixed && several, "--palette", "gives one palette, so it cannot go with --palettes"},
        {shared && options->palettes == PALETTES_EACH, "--palettes each",
         "shares nothing, so it cannot go with --shared-palette"},
        {shared && !output_is_folder(output), "--shared-palette",
         "needs -o DIR/; the pictures of one texture share its palettes anyway"},
    };
    return refuse(job, misuses, COUNT_OF(misuses)) &&
           (options->most_colours == 0 ||
            options->most_colours <= format_entries(options->format) ||
            job_usage_error(job, "--colours %u is more than the %u of %s", options->most_colours,
                            format_entries(options->format), options->format->name));
}

static bool check_texels(job_t *job, const texture_options_t *options) {
    const texel_format_t *colours =
        options->palette_format != NULL ? options->palette_format : options->format;
    const bool cmpr = colours != NULL && colours->compressed;
    const bool no_alpha = colours != NULL && !format_has_alpha(colours);
    const bool opaque = no_alpha && !colour_grid_info(colours->grid)->alpha_is_grey;
    const sheet_options_t *sheet = &options->sheet;
    const char *alpha = "needs a format with alpha";
    const misuse_t misuses[] = {
        {sheet->tile.width == 0 && sheet->margin != 0, "--margin", "needs --tile"},
        {sheet->tile.width == 0 && sheet->spacing != 0, "--spacing", "needs --tile"},
        {sheet->tile.width == 0 && sheet->rule != GRID_RULE_EXACT, "--grid", "needs --tile"},
        {sheet->tile.width == 0 && sheet->pads, "--pad", "needs --tile"},
        {sheet->pads && sheet->rule == GRID_RULE_TILED, "--pad",
         "keeps the part tiles that --grid tiled drops; give only one of them"},
        {opaque && sheet->key.a != 0, "--colour-key", alpha},
        {opaque && sheet->alpha_threshold != 0, "--alpha-threshold", alpha},
        {no_alpha && options->bleed == BLEED_ON, "--bleed on", alpha},
        {cmpr && options->bleed == BLEED_OFF, "--bleed off",
         "is not possible in cmpr, whose transparent texels take their block's colour"},
        {cmpr && options->dither != DITHER_NONE, "--dither",
         "does not apply to cmpr, which chooses its colours block by block"},
        {options->shrink.amount != 0 && options->format != NULL &&
             !shrink_suits(options->format, false),
         "--shrink", "needs a format of at most 16 bits a texel"},
        {options->dither == DITHER_NONE && options->dither_strength != 0, "--dither-strength",
         "needs --dither ordered, diffuse or joint"},
    };
    return refuse(job, misuses, COUNT_OF(misuses));
}

static bool check_sizing(job_t *job, const conversion_t *conversion) {
    const texture_options_t *options = &conversion->texture;
    const sizing_t *sizing = &options->sizing;
    const bool two_planes = options->planes != PLANES_NONE, shq = options->planes == PLANES_SHQ;
    const char *solved =
        "does not apply to ihq and shq, whose planes are solved for a smooth filter";
    const misuse_t misuses[] = {
        {sizing->size.width != 0 && sizing_is_open(sizing), "--size",
         "cannot go with --fit or --budget, which choose the size"},
        {sizing->fits && options->platform == KILN_PLATFORM_PC, "--fit",
         "needs a console's TMEM; on pc, give --budget"},
        {sizing_is_open(sizing) && conversion->shared_palette && options->format == NULL,
         "--shared-palette", "needs -f ci4 or -f ci8 to go with --fit or --budget"},
        {two_planes && sizing->is_nearest, "--filter nearest", solved},
        {two_planes && options->dither != DITHER_NONE, "--dither", solved},
        {two_planes && options->shrink.amount != 0, "--shrink", solved},
        {two_planes && options->bleed == BLEED_OFF, "--bleed off", solved},
        {shq && options->most_levels > 1, "-f shq", "has no mipmaps; ihq has"},
        {shq && (options->sheet.key.a != 0 || options->sheet.alpha_threshold != 0 ||
                 options->bleed == BLEED_ON),
         "-f shq", "is opaque; ihq keeps a cut-out"},
    };
    return refuse(job, misuses, COUNT_OF(misuses));
}

/* --wrap and --filter say how the game draws the texture: the file records that where it can, and
 * resizing aims at it. */
static void share_sampling(conversion_t *conversion) {
    sizing_t *sizing = &conversion->texture.sizing;
    container_options_t *wrapping = &conversion->wrapping;
    for (size_t axis = 0; axis < 2; axis++) {
        sizing->wrap[axis] = wrapping->sprite.wrap[axis] = wrapping->tpl.wrap[axis];
    }
    sizing->is_nearest = wrapping->tpl.filter == TPL_FILTER_NEAREST;
    sizing->repeats_by_default = conversion->container->takes_tpl_options;
    /* libdragon's trunk, which version 4 may be for, has no SHQ. */
    sizing->may_choose_shq = conversion->container->takes_sprite_options &&
                             libdragon_sprite_version(wrapping->sprite.branch) != 4;
}

bool texture_settings_resolve(job_t *job, const texture_settings_t *settings, target_t target,
                              const char *output, conversion_t *conversion) {
    *conversion = settings->conversion;
    texture_options_t *options = &conversion->texture;
    options->platform = target_info(target)->platform;
    if (settings->mipmaps && options->most_levels == 0) {
        options->most_levels = KILN_TEXTURE_MAX_LEVELS;
    }
    container_options_t *wrapping = &conversion->wrapping;
    wrapping->target = target;
    wrapping->sprite.compressed = settings->compress == COMPRESS_LZ4;
    static const uint32_t versions[] = {0, 4, 6};
    if (!libdragon_given(job, settings->libdragon, versions[settings->sprite_version],
                         &wrapping->sprite.branch)) {
        return false;
    }
    wrapping->output_flags = output_is_folder(output) ? OUTPUT_CREATE_FOLDERS : 0;
    if (output_is_folder(settings->preview)) {
        conversion->preview_flags = OUTPUT_CREATE_FOLDERS | OUTPUT_UNNAMED;
    }
    if (settings->preview == NULL && conversion->preview_kind != PREVIEW_TEXELS) {
        return job_usage_error(job, "--preview-as needs --preview");
    }
    if (!find_format(job, settings, target, options) ||
        !find_container(job, settings, output, conversion)) {
        return false;
    }
    if (conversion->container->takes_sprite_options &&
        wrapping->sprite.branch == LIBDRAGON_UNSAID &&
        !libdragon_default(job, &wrapping->sprite.branch)) {
        return false;
    }
    if (options->most_colours != 0 && options->format == NULL && options->planes == PLANES_NONE) {
        options->format = texture_format_for_colours(options->platform, options->most_colours);
    }
    if (options->planes == PLANES_SHQ) {
        libdragon_check_shq(job, NOWHERE, wrapping->sprite.branch);
    }
    share_sampling(conversion);
    return check_container(job, conversion) && check_palettes(job, output, conversion) &&
           check_texels(job, options) && check_sizing(job, conversion);
}

const char *texture_format_in_name(arena_t *arena, uint32_t platform, const char *path) {
    const char *part = strchr(path_stem(arena, path), '.');
    for (; part != NULL; part = strchr(part + 1, '.')) {
        const char *name = arena_copy(arena, part + 1, strcspn(part + 1, "."));
        if (format_named(platform, name) != NULL) {
            return name;
        }
    }
    return NULL;
}
