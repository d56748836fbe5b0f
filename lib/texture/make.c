#include "texture/make.h"

#include "texture/fit.h"
#include "texture/refine.h"
#include "texture/sizing.h"
#include "texture/two_planes.h"

static extent_t size_or(const sizing_t *sizing, extent_t own) {
    return sizing->size.width != 0 ? sizing->size : own;
}

bool texture_make_admits(job_t *job, const char *path, const sheet_tally_t *tally,
                         const texture_options_t *options) {
    if (sizing_is_open(&options->sizing)) {
        return true;
    }
    const extent_t size = size_or(&options->sizing, tally->tile);
    if ((uint64_t)size.width * size.height * tally->tiles > PICTURE_MOST_PIXELS) {
        return job_error(
            job, IN_FILE(path),
            "%zu tiles of %ux%u are over the limit of %d pixels; give a smaller --size",
            tally->tiles, size.width, size.height, PICTURE_MOST_PIXELS);
    }
    return options->planes != PLANES_NONE
               ? two_planes_check(job, path, options->planes, size, tally->tiles)
               : texture_check_size(job, path, size, options);
}

static void shrink(job_t *job, const sheet_t *sheet, const texture_options_t *options,
                   bool keeps_palettes, texture_t *texture) {
    if (!shrink_suits(texture->format, sheet->has_alpha)) {
        job_warning(job, WARNING_NOT_SHRUNK, IN_FILE(sheet->path),
                    "--shrink leaves it as it is: %s",
                    format_bits(texture->format) > 16
                        ? "it is in a format of 32 bits; choose a smaller one with -f"
                        : "its grey is also its alpha; choose a format with both, such as ia4");
        return;
    }
    image_t *sources =
        ARENA_NEW(&job->arena, image_t, (size_t)sheet->tile_count * texture->level_count);
    for (size_t i = 0; i < (size_t)sheet->tile_count * texture->level_count; i++) {
        sources[i] =
            *sheet_level(sheet, i / texture->level_count, (uint32_t)(i % texture->level_count));
    }
    shrink_options_t shrinking = options->shrink;
    shrinking.keeps_palettes = shrinking.keeps_palettes || keeps_palettes;
    /* Aiming at the source would undo a dither. */
    texture_shrink(job, texture, options->dither == DITHER_NONE ? sources : NULL, &shrinking);
}

bool texture_make(job_t *job, sheet_t *sheets, size_t sheet_count, const texture_options_t *options,
                  texture_t *textures) {
    texture_options_t settled = *options;
    sampler_t *samplers = ARENA_NEW(&job->arena, sampler_t, sheet_count);
    for (size_t i = 0; i < sheet_count; i++) {
        settled.sizing = options->sizing;
        if (sizing_is_open(&settled.sizing) && !fit_choose(job, &sheets[i], &settled)) {
            return false;
        }
        const extent_t size = size_or(&settled.sizing, image_size(sheets[i].tiles));
        samplers[i] = sizing_sampler(&sheets[i], size, &settled);
        if (!sizing_resize(job, &sheets[i], size, &samplers[i], &settled)) {
            return false;
        }
    }
    if (settled.planes == PLANES_NONE &&
        !texture_encode(job, sheets, sheet_count, &settled, textures)) {
        return false;
    }
    const two_planes_options_t planes = {.kind = settled.planes,
                                         .most_levels = settled.most_levels};
    const bool keeps_palettes = sheet_count > 1 || settled.fixed_palette.count != 0;
    for (size_t i = 0; i < sheet_count && job_ok(job); i++) {
        textures[i].sampler = samplers[i];
        if (settled.planes != PLANES_NONE) {
            two_planes_encode(job, &sheets[i], &samplers[i], &planes, &textures[i]);
            continue;
        }
        /* A dither has chosen the texels for an end of its own. */
        if (settled.dither == DITHER_NONE) {
            refine_for_filter(job, &sheets[i], &textures[i], keeps_palettes);
        }
        /* Last, since it must not outgrow the file that an amount of 0 gives. */
        if (settled.shrink.amount != 0) {
            shrink(job, &sheets[i], &settled, keeps_palettes, &textures[i]);
        }
    }
    return job_ok(job);
}
