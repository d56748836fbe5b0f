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
    /* Dither and shrinking choose texels for ends of their own. */
    const bool refines = settled.dither == DITHER_NONE && settled.shrink.amount == 0;
    for (size_t i = 0; i < sheet_count && job_ok(job); i++) {
        textures[i].sampler = samplers[i];
        if (settled.planes != PLANES_NONE) {
            two_planes_encode(job, &sheets[i], &samplers[i], &planes, &textures[i]);
        } else if (refines) {
            refine_for_filter(job, &sheets[i], &textures[i],
                              sheet_count > 1 || settled.fixed_palette.count != 0);
        }
    }
    return job_ok(job);
}
