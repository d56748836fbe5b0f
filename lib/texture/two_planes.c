#include "texture/two_planes.h"

#include "base/text.h"
#include "image/resize/resize.h"
#include "texture/alpha.h"
#include "texture/bleed.h"
#include "texture/encoders/encoder.h"
#include "texture/mipmap.h"
#include "texture/tmem.h"

enum {
    LEAST_LEVEL_SIDE = 4,
    MOST_LEVELS = TMEM_MOST_LEVELS - 1 /* the grey plane takes a tile descriptor */
};

const char *two_planes_name(planes_kind_t kind) {
    return kind == PLANES_IHQ ? "ihq" : "shq";
}

planes_kind_t two_planes_named(const char *name) {
    for (planes_kind_t kind = PLANES_IHQ; kind <= PLANES_SHQ; kind++) {
        if (text_equal_any_case(name, two_planes_name(kind))) {
            return kind;
        }
    }
    return PLANES_NONE;
}

uint64_t two_planes_tmem(planes_kind_t kind, extent_t size) {
    const bool is_narrow = kind == PLANES_IHQ && size.width % 4 == 0;
    const bool is_low = kind == PLANES_IHQ && !is_narrow;
    return tmem_use(KILN_N64_I4, size.width, size.height, 1) +
           tmem_use(KILN_N64_RGBA16, size.width / (is_narrow ? 4 : 2),
                    size.height / (is_low ? 4 : 2), 1);
}

bool two_planes_check(job_t *job, const char *path, planes_kind_t kind, extent_t size,
                      size_t tile_count) {
    if (tile_count != 1) {
        return job_error(job, IN_FILE(path),
                         "it makes %zu tiles or frames, and an %s sprite is one picture, loaded "
                         "whole; make a sprite of each, or use ci4",
                         tile_count, two_planes_name(kind));
    }
    return planes_suit_size(kind, size) ||
           job_error(job, IN_FILE(path), "it is %ux%u, and %s needs even sides%s", size.width,
                     size.height, two_planes_name(kind),
                     kind == PLANES_IHQ ? ", one of them a multiple of 4" : "");
}

/* A sheet of one tile, with its mipmaps, in a direct format. */
static texture_t encode_plane(job_t *job, const sheet_t *sheet, kiln_format id) {
    texture_t texture = {.path = sheet->path,
                         .format = format_of(id),
                         .source = sheet_stack(sheet, 1),
                         .level_count = sheet->level_count,
                         .tile_count = 1,
                         .tiles = ARENA_NEW(&job->arena, kiln_tile_record, 1)};
    texture_lay_out(&texture, sheet->width, sheet->height);
    uint8_t *texels = arena_alloc(&job->arena, 1, texture.tile_bytes);
    for (uint32_t level = 0; level < texture.level_count; level++) {
        const encoding_t encoding = {.format = texture.format,
                                     .image = *sheet_level(sheet, 0, level),
                                     .row_bytes = texture.levels[level].row_bytes,
                                     .dither.grid = texture.format->grid};
        texture.format->encode(job, &encoding, texels + texture.levels[level].offset);
    }
    texture.texels = texels;
    return texture;
}

static sheet_t sheet_of(const char *path, image_t *image) {
    return (sheet_t){.path = path,
                     .width = image->width,
                     .height = image->height,
                     .tile_count = 1,
                     .tiles = image,
                     .level_count = 1};
}

static uint64_t tmem_for(const planes_t *planes, uint32_t level_count) {
    return tmem_use(KILN_N64_I4, planes->grey.width, planes->grey.height, 1) +
           tmem_use(KILN_N64_RGBA16, planes->colour.width, planes->colour.height, level_count);
}

static uint32_t count_levels(const planes_t *planes, const two_planes_options_t *options) {
    const image_t *colour = &planes->colour;
    const uint32_t shorter = colour->width < colour->height ? colour->width : colour->height;
    uint32_t count = 1;
    while (count < MOST_LEVELS && count != options->most_levels &&
           shorter >> count >= LEAST_LEVEL_SIDE &&
           (options->ignores_tmem || tmem_for(planes, count + 1) <= TMEM_BYTES)) {
        count++;
    }
    return count;
}

static void copy_alpha(const image_t *from, const image_t *to) {
    for (size_t i = 0; i < image_area(to); i++) {
        to->pixels[i].a = from->pixels[i].a;
    }
}

/* The mipmaps are shown without the grey plane, so they come from the picture and not from level 0.
 */
static texture_t encode_ihq_colour(job_t *job, const sheet_t *sheet, const image_t *source,
                                   planes_t *planes, const two_planes_options_t *options) {
    image_t plain = resize_image(job, source, image_size(&planes->colour), &(sampler_t){0});
    alpha_keep_coverage(source, &plain, COLOUR_DEFAULT_THRESHOLD);
    copy_alpha(&plain, &planes->colour);
    sheet_t colour = sheet_of(sheet->path, &plain);
    colour.has_alpha = sheet->has_alpha;
    mipmap_add_levels(job, &colour, count_levels(planes, options));
    mipmap_keep_coverage(job, &colour, GRID_RGBA5551, 0);
    colour.tiles = &planes->colour;
    return encode_plane(job, &colour, KILN_N64_RGBA16);
}

static bool has_holes(const image_t *image) {
    for (size_t i = 0; i < image_area(image); i++) {
        if (image->pixels[i].a < COLOUR_DEFAULT_THRESHOLD) {
            return true;
        }
    }
    return false;
}

static bool side_suits(uint32_t pixels, uint32_t texels) {
    return pixels == texels || pixels >= 2 * texels;
}

static void warn(job_t *job, const sheet_t *sheet, const planes_t *planes,
                 const two_planes_options_t *options) {
    const char *name = two_planes_name(options->kind);
    if (options->kind == PLANES_SHQ ? sheet->has_alpha
                                    : alpha_is_spoilt_on(sheet_original(sheet, 0), GRID_RGBA5551)) {
        job_warning(
            job, WARNING_ALPHA_LOST, IN_FILE(sheet->path), "%s",
            options->kind == PLANES_SHQ
                ? "it has transparent texels, which shq shows as opaque; ihq or ci4 keeps a cut-out"
                : "it is translucent, and ihq keeps only a cut-out; rgba32 keeps it");
    }
    if (!options->ignores_tmem && tmem_for(planes, 1) > TMEM_BYTES) {
        job_warning(job, WARNING_TMEM_FIT, IN_FILE(sheet->path),
                    "as %s, %ux%u takes %zu bytes of TMEM, over the limit of %d, and libdragon "
                    "uploads such a sprite only whole; 64x64 and 128x32 fit",
                    name, sheet->width, sheet->height, (size_t)tmem_for(planes, 1), TMEM_BYTES);
    }
}

bool two_planes_encode(job_t *job, const sheet_t *sheet, const sampler_t *sampler,
                       const two_planes_options_t *options, texture_t *texture) {
    const extent_t size = {sheet->width, sheet->height};
    if (!two_planes_check(job, sheet->path, options->kind, size, sheet->tile_count)) {
        return false;
    }
    const image_t *original = sheet->originals;
    image_t source = original != NULL && side_suits(original->width, size.width) &&
                             side_suits(original->height, size.height)
                         ? *original
                         : *sheet->tiles;
    const bool is_cut_out = options->kind == PLANES_IHQ && has_holes(sheet->tiles);
    if (is_cut_out) {
        source = bleed(&job->arena, &source, COLOUR_DEFAULT_THRESHOLD);
    }
    const bool grey_has_alpha = is_cut_out && !options->grey_is_opaque;
    const kiln_format grey_id = grey_has_alpha ? KILN_N64_IA4 : KILN_N64_I4;
    planes_t planes = planes_solve(job, &source, options->kind, size,
                                   colour_grid_info(format_of(grey_id)->grid)->bits[0], sampler);
    if (grey_has_alpha) {
        copy_alpha(sheet->tiles, &planes.grey);
    }
    const sheet_t grey = sheet_of(sheet->path, &planes.grey);
    const sheet_t colour = sheet_of(sheet->path, &planes.colour);
    texture_t *second = ARENA_NEW(&job->arena, texture_t, 1);
    if (options->kind == PLANES_SHQ) {
        *texture = encode_plane(job, &grey, grey_id);
        *second = encode_plane(job, &colour, KILN_N64_RGBA16);
    } else {
        *texture = encode_ihq_colour(job, sheet, &source, &planes, options);
        *second = encode_plane(job, &grey, grey_id);
    }
    texture->source = sheet_stack(&grey, 1);
    texture->sampler = *sampler;
    texture->planes = options->kind;
    texture->second = second;
    texture->blend = planes.blend;
    warn(job, sheet, &planes, options);
    return true;
}

planes_t two_planes_decode(arena_t *arena, planes_kind_t kind, const kiln_surface *first,
                           const kiln_surface *second, uint32_t blend) {
    const kiln_surface *grey = kind == PLANES_SHQ ? first : second;
    return (planes_t){kind, surface_decode(arena, grey),
                      surface_decode(arena, kind == PLANES_SHQ ? second : first), blend,
                      grey->format == KILN_N64_IA4};
}
