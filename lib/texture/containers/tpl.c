#include "base/kiln_file.h"
#include "gx_tpl.h"
#include "texture/containers/container.h"
#include "texture/containers/fields.h"

enum {
    GX_NEAR = 0,
    GX_LINEAR = 1,
    GX_NEAR_MIP_NEAR = 2,
    GX_LIN_MIP_NEAR = 3,
    GX_LIN_MIP_LIN = 5
};

static bool choose_wrap(job_t *job, const texture_t *texture, wrap_t wrap, uint32_t side,
                        uint32_t *code) {
    const kiln_mip *level = texture->levels;
    if (wrap == WRAP_AUTO) {
        wrap = texture_usual_wrap(level->width, level->height);
    }
    *code = (uint32_t)wrap - WRAP_CLAMP;
    return wrap == WRAP_CLAMP || is_power_of_two(side) ||
           job_error(job, IN_FILE(texture->path),
                     "the GX repeats or mirrors only a side that is a power of two, and this one "
                     "is %u; change it with --size, or use --wrap clamp",
                     side);
}

bool tpl_choose_sampling(job_t *job, const texture_t *texture, const tpl_options_t *options,
                         tpl_sampling_t *sampling) {
    const bool has_mipmaps = texture->level_count > 1;
    const bool can_blend_levels = has_mipmaps && texture->palettes == NULL;
    if (options->filter == TPL_FILTER_TRILINEAR && !can_blend_levels) {
        return job_error(job, IN_FILE(texture->path), "trilinear filtering needs %s",
                         has_mipmaps ? "a format without a palette; use --filter bilinear"
                                     : "mipmaps; add --mipmaps");
    }
    *sampling = (tpl_sampling_t){.max_lod = (uint8_t)(texture->level_count - 1)};
    if (options->filter == TPL_FILTER_NEAREST) {
        sampling->magnify = GX_NEAR;
        sampling->minify = has_mipmaps ? GX_NEAR_MIP_NEAR : GX_NEAR;
    } else if (options->filter != TPL_FILTER_BILINEAR && can_blend_levels) {
        sampling->magnify = GX_LINEAR;
        sampling->minify = GX_LIN_MIP_LIN;
    } else {
        sampling->magnify = GX_LINEAR;
        sampling->minify = has_mipmaps ? GX_LIN_MIP_NEAR : GX_LINEAR;
    }
    return choose_wrap(job, texture, options->wrap[0], texture->levels->width, &sampling->wrap_s) &&
           choose_wrap(job, texture, options->wrap[1], texture->levels->height, &sampling->wrap_t);
}

/* A tile's levels already follow each other as the GX wants them. */
static bytes_t texels_of(const tpl_image_t *image) {
    const texture_t *texture = image->texture;
    const kiln_mip *first = &texture->levels[image->first_level];
    const kiln_mip *last = first + (image->sampling.max_lod - image->sampling.min_lod);
    return (bytes_t){texture_surface(texture, image->tile, image->first_level).texels,
                     last->offset + last->bytes - first->offset};
}

/* Nothing, if the image before has brought them. */
static bytes_t palettes_of(const tpl_image_t *images, size_t index) {
    const texture_t *texture = images[index].texture;
    const bool is_first = index == 0 || images[index - 1].texture != texture;
    return (bytes_t){texture->palettes,
                     is_first ? (size_t)texture->palette_count * texture->palette_bytes : 0};
}

/* Where the next of each part goes. */
typedef struct places {
    size_t image, palette_header, texels, palettes, end;
} places_t;

static places_t lay_out(const tpl_image_t *images, size_t count) {
    size_t palette_headers = 0;
    size_t texel_bytes = 0;
    size_t palette_bytes = 0;
    for (size_t i = 0; i < count; i++) {
        palette_headers += images[i].texture->palettes != NULL;
        texel_bytes += texels_of(&images[i]).size;
        palette_bytes += palettes_of(images, i).size;
    }
    places_t at = {.image = TPL_HEADER_BYTES + count * TPL_ENTRY_BYTES};
    at.palette_header = round_up(at.image + count * TPL_IMAGE_BYTES, TPL_ALIGNMENT);
    at.texels = round_up(at.palette_header + palette_headers * TPL_PALETTE_BYTES, TPL_ALIGNMENT);
    at.palettes = at.texels + texel_bytes;
    at.end = at.palettes + palette_bytes;
    return at;
}

static void store_image(uint8_t *file, const tpl_image_t *image, places_t *at) {
    const kiln_mip *level = &image->texture->levels[image->first_level];
    const tpl_sampling_t *sampling = &image->sampling;
    uint8_t *header = file + at->image;
    store_be16(header + TPL_IMAGE_HEIGHT, (uint16_t)level->height);
    store_be16(header + TPL_IMAGE_WIDTH, (uint16_t)level->width);
    store_be32(header + TPL_IMAGE_FORMAT, KILN_FORMAT_CODE(image->texture->format->id));
    store_be32(header + TPL_IMAGE_TEXELS, (uint32_t)at->texels);
    store_be32(header + TPL_IMAGE_WRAP_S, sampling->wrap_s);
    store_be32(header + TPL_IMAGE_WRAP_T, sampling->wrap_t);
    store_be32(header + TPL_IMAGE_MINIFY, sampling->minify);
    store_be32(header + TPL_IMAGE_MAGNIFY, sampling->magnify);
    store_be_float(header + TPL_IMAGE_LOD_BIAS, sampling->lod_bias);
    header[TPL_IMAGE_MIN_LOD] = sampling->min_lod;
    header[TPL_IMAGE_MAX_LOD] = sampling->max_lod;
    const bytes_t texels = texels_of(image);
    memcpy(file + at->texels, texels.data, texels.size);
    at->image += TPL_IMAGE_BYTES;
    at->texels += texels.size;
}

static void store_palette(uint8_t *file, const tpl_image_t *image, bytes_t palettes, places_t *at) {
    const texture_t *texture = image->texture;
    memcpy(file + at->palettes, palettes.data, palettes.size);
    at->palettes += palettes.size;
    const size_t from_last = texture->palette_count - texture->tiles[image->tile].palette;
    uint8_t *header = file + at->palette_header;
    store_be16(header + TPL_PALETTE_COUNT, (uint16_t)(texture->palette_bytes / sizeof(uint16_t)));
    store_be32(header + TPL_PALETTE_FORMAT, (uint32_t)texture->palette_format->id - KILN_GX_IA8);
    store_be32(header + TPL_PALETTE_ENTRIES,
               (uint32_t)(at->palettes - from_last * texture->palette_bytes));
    at->palette_header += TPL_PALETTE_BYTES;
}

bool tpl_write(job_t *job, const tpl_image_t *images, size_t count, bytes_t *file) {
    places_t at = lay_out(images, count);
    if (at.end > KILN_FILE_MOST_BYTES) {
        return job_error(job, IN_FILE(images->texture->path),
                         "the output would take %zu MiB, over the limit of %zu MiB", at.end >> 20,
                         KILN_FILE_MOST_BYTES >> 20);
    }
    uint8_t *bytes = arena_alloc(&job->arena, at.end, 1);
    store_be32(bytes, TPL_MAGIC);
    store_be32(bytes + TPL_COUNT, (uint32_t)count);
    store_be32(bytes + TPL_TABLE, TPL_HEADER_BYTES);
    for (size_t i = 0; i < count; i++) {
        uint8_t *entry = bytes + TPL_HEADER_BYTES + i * TPL_ENTRY_BYTES;
        store_be32(entry + TPL_ENTRY_IMAGE, (uint32_t)at.image);
        store_image(bytes, &images[i], &at);
        if (images[i].texture->palettes != NULL) {
            store_be32(entry + TPL_ENTRY_PALETTE, (uint32_t)at.palette_header);
            store_palette(bytes, &images[i], palettes_of(images, i), &at);
        }
    }
    *file = (bytes_t){bytes, at.end};
    return true;
}

static bool write_tpl(job_t *job, const texture_t *texture, const container_options_t *options,
                      const char *path) {
    tpl_sampling_t sampling;
    if (!tpl_choose_sampling(job, texture, &options->tpl, &sampling)) {
        return false;
    }
    tpl_image_t *images = ARENA_NEW(&job->arena, tpl_image_t, texture->tile_count);
    for (uint32_t tile = 0; tile < texture->tile_count; tile++) {
        images[tile] = (tpl_image_t){.texture = texture, .tile = tile, .sampling = sampling};
    }
    bytes_t file = {0};
    if (!tpl_write(job, images, texture->tile_count, &file)) {
        return false;
    }
    job_output(job, path, file, options->output_flags);
    return true;
}

const container_t tpl_container = {
    .name = "tpl",
    .platform = KILN_PLATFORM_GX,
    .palettes = CONTAINER_ANY_PALETTES,
    .takes_tpl_options = true,
    .write = write_tpl,
};
