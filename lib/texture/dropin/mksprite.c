#include "texture/dropin/mksprite.h"

#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"
#include "image/png_write.h"
#include "texture/dropin/hand_over.h"
#include "texture/preview.h"
#include "texture/tmem.h"
#include "texture/two_planes.h"

enum {
    DEFAULT_TILE_SIDE = 16,
    LEAST_LEVEL_SIDE = 4,
    IHQ_MOST_BYTES = 2 * TMEM_BYTES /* as RGBA16 */
};

/* `count` comes in as 0 unless the user gave it. What mksprite takes passes with a warning where
 * the user's libdragon is known, since the project has built so. */
static bool count_tiles(job_t *job, const sprite_request_t *request, const sheet_t *sheet,
                        uint32_t side, uint32_t tile, uint32_t *count) {
    const bool is_lenient = request->source.is_exact;
    if (tile != 0 && side % tile != 0) {
        const char *fault = text_format(
            &job->arena,
            "a picture of %ux%u does not divide into tiles: %u is not a multiple of %u, "
            "so libdragon would cut them elsewhere; mend or leave out --tiles",
            sheet->width, sheet->height, side, tile);
        if (!is_lenient) {
            return job_error(job, IN_FILE(sheet->path), "%s", fault);
        }
        job_warning(job, WARNING_TILE_COUNT, IN_FILE(sheet->path), "%s", fault);
    }
    if (tile != 0 && side / tile > UINT8_MAX && is_lenient) {
        job_warning(job, WARNING_TILE_COUNT, IN_FILE(sheet->path),
                    "it has %u tiles in a line, and a .sprite counts at most %d, so none are "
                    "recorded; use larger --tiles",
                    side / tile, UINT8_MAX);
        tile = side;
    }
    if (tile != 0) {
        *count = side / tile;
    } else if (*count == 0) {
        const uint32_t usual = side / DEFAULT_TILE_SIDE;
        *count = usual >= 1 && usual <= UINT8_MAX ? usual : 1;
    }
    return true;
}

/* Level 0 included. `taken` is the TMEM that a detail texture needs. */
static uint32_t count_levels(job_t *job, const sprite_request_t *request, const sheet_t *sheet,
                             const texel_format_t *format, uint64_t taken) {
    const uint32_t most = TMEM_MOST_LEVELS - request->detail.given;
    const uint32_t shorter = sheet->width < sheet->height ? sheet->width : sheet->height;
    uint32_t count = 1;
    for (; count < most && shorter >> count >= LEAST_LEVEL_SIDE; count++) {
        const uint64_t bytes = taken + tmem_use(format->id, sheet->width, sheet->height, count + 1);
        if (bytes > tmem_limit(format->id) && !request->ignores_tmem) {
            if (count == 1) {
                job_warning(job, WARNING_MIPMAP_FIT, IN_FILE(sheet->path),
                            "it gets no mipmaps: the first would bring a %ux%u %s texture to %zu "
                            "bytes of TMEM, over the limit of %u; use a smaller picture or format",
                            sheet->width, sheet->height, format->name, (size_t)bytes,
                            tmem_limit(format->id));
            }
            return count;
        }
    }
    if (count == 1) {
        job_warning(job, WARNING_NO_EFFECT, IN_FILE(sheet->path),
                    "it gets no mipmaps, since their sides stop at %d and it is %ux%u",
                    LEAST_LEVEL_SIDE, sheet->width, sheet->height);
    }
    return count;
}

static texture_options_t options_for(job_t *job, const sprite_request_t *request,
                                     const sheet_t *sheet, const texel_format_t *format) {
    texture_options_t options = {
        .platform = KILN_PLATFORM_N64,
        .format = format,
        .dither = request->dither,
        .bleed = BLEED_OFF,
        .ignores_tmem = request->ignores_tmem,
    };
    if (request->dither != DITHER_NONE && request->source.branch == LIBDRAGON_2024 &&
        !format_is_indexed(format)) {
        options.dither = DITHER_NONE;
        job_warning(job, WARNING_NO_EFFECT, IN_FILE(sheet->path),
                    "the mksprite of 2024 dithers only CI4 and CI8, so this %s is left "
                    "plain; texconv without --as dithers any format",
                    format->name);
    }
    return options;
}

static bool encode_detail(job_t *job, const sprite_request_t *request, texture_t *texture) {
    const sprite_source_options_t source = {
        .path = request->detail.path,
        .name = request->detail.path,
        .format = request->detail.format,
        .branch = request->source.branch,
        .is_exact = request->source.is_exact,
        .is_detail = true,
    };
    sheet_t sheet;
    planes_kind_t planes = PLANES_NONE;
    texture_options_t options = {.platform = KILN_PLATFORM_N64, .bleed = BLEED_OFF};
    options.dither = source.branch != LIBDRAGON_2024 ? request->dither : DITHER_NONE;
    return sprite_source_read(job, &source, &sheet, &options.format, &planes) &&
           texture_encode(job, &sheet, 1, &options, texture);
}

/* Entries past the format's reach are kept too, for games that swap or cycle them. */
static void attach_whole_palette(arena_t *arena, const sheet_t *sheet, texture_t *texture) {
    const texel_format_t *format = texture->palette_format;
    buffer_t entries = {.arena = arena};
    for (uint32_t i = 0; i < sheet->palette_count; i++) {
        const rgba_t shown = colour_snap(format->grid, sheet->palette[i], 0);
        buffer_add_be16(&entries, (uint16_t)format_pack(format, shown));
    }
    texture->palettes = entries.data;
    texture->palette_bytes = (uint32_t)entries.size;
}

static bool encode_main(job_t *job, const sprite_request_t *request, uint64_t tmem_taken,
                        sheet_t *sheet, const texel_format_t *format, texture_t *texture) {
    texture_options_t options = options_for(job, request, sheet, format);
    if (request->mipmaps) {
        options.most_levels = count_levels(job, request, sheet, format, tmem_taken);
    }
    /* A fixed palette keeps the mipmaps to the colours that level 0 brings to the TLUT. */
    const bool keeps_palette =
        sheet->indices != NULL && sheet->highest_index < format_entries(format);
    if (keeps_palette) {
        const uint32_t used = sheet->highest_index + 1;
        options.fixed_palette.colours =
            arena_copy(&job->arena, sheet->palette, used * sizeof(rgba_t));
        options.fixed_palette.count = used;
    }
    if (!texture_encode(job, sheet, 1, &options, texture)) {
        return false;
    }
    if (keeps_palette) {
        attach_whole_palette(&job->arena, sheet, texture);
    } else {
        texture->palette_colours = format_entries(format);
    }
    return true;
}

static bool check_two_planes(job_t *job, const sprite_request_t *request, const sheet_t *sheet,
                             planes_kind_t kind) {
    const place_t place = IN_FILE(sheet->path);
    if (request->detail.given || (kind == PLANES_IHQ && request->detail_texparms.given)) {
        return job_error(
            job, place,
            "an %s sprite has two planes already, so it cannot have a detail texture too",
            two_planes_name(kind));
    }
    if (kind == PLANES_SHQ) {
        libdragon_check_shq(job, place, request->source.branch);
    }
    if (kind == PLANES_SHQ && request->mipmaps) {
        job_warning(job, WARNING_NO_EFFECT, place, "an SHQ sprite has no mipmaps; IHQ has");
    }
    return kind != PLANES_IHQ || request->ignores_tmem ||
           tmem_use(KILN_N64_RGBA16, sheet->width, sheet->height, 1) <= IHQ_MOST_BYTES ||
           job_error(job, place,
                     "it is %ux%u, and IHQ holds at most 64x64, 128x32 or the like; make it "
                     "smaller, or run texconv --size 64x64 -f ihq",
                     sheet->width, sheet->height);
}

static bool encode_two_planes(job_t *job, const sprite_request_t *request, const sheet_t *sheet,
                              planes_kind_t kind, texture_t *texture) {
    sampler_t sampler = {SAMPLER_THREE_POINT, {WRAP_AUTO, WRAP_AUTO}};
    for (size_t i = 0; i < 2 && request->texparms.given; i++) {
        const sprite_axis_t *axis = &request->texparms.axes[i];
        sampler.wrap[i] = axis->repeats > 1 && !axis->mirror ? WRAP_REPEAT : WRAP_CLAMP;
    }
    sampler = sampler_settle(sampler, sheet->tiles, image_size(sheet->tiles));
    const two_planes_options_t options = {.kind = kind,
                                          .ignores_tmem = request->ignores_tmem,
                                          .grey_is_opaque =
                                              request->source.branch == LIBDRAGON_2024};
    return check_two_planes(job, request, sheet, kind) &&
           two_planes_encode(job, sheet, &sampler, &options, texture);
}

/* mksprite counts the tiles of level 0, which in IHQ is the small colour plane. */
static bool count_all_tiles(job_t *job, const sprite_request_t *request, const sheet_t *sheet,
                            const texture_t *texture, sprite_options_t *options) {
    const kiln_mip *level = texture->levels;
    extent_t tile = request->tile;
    if (texture->planes == PLANES_IHQ) {
        options->across = tile.width != 0 ? level->width / tile.width : options->across;
        options->down = tile.height != 0 ? level->height / tile.height : options->down;
        tile = (extent_t){0};
    }
    return count_tiles(job, request, sheet, level->width, tile.width, &options->across) &&
           count_tiles(job, request, sheet, level->height, tile.height, &options->down);
}

static void output_level(job_t *job, const char *sprite_path, uint32_t slot, kiln_surface level) {
    const char *extension = text_format(&job->arena, ".%u.png", slot);
    const char *path = path_with_extension(&job->arena, sprite_path, extension);
    image_t shown;
    if (preview_surfaces(job, path, &level, 1, &shown)) {
        job_output(job, path, png_write(&job->arena, &shown), OUTPUT_COMPANION | OUTPUT_UNNAMED);
    }
}

static void output_levels(job_t *job, const char *sprite_path, const texture_t *texture,
                          const texture_t *detail) {
    for (uint32_t level = 0; level < texture->level_count; level++) {
        output_level(job, sprite_path, level, texture_surface(texture, 0, level));
    }
    if (texture->second != NULL) {
        output_level(job, sprite_path, texture->planes == PLANES_SHQ ? 1 : SPRITE_SLOTS,
                     texture_surface(texture->second, 0, 0));
    }
    if (detail != NULL) {
        output_level(job, sprite_path, SPRITE_SLOTS, texture_surface(detail, 0, 0));
    }
}

static bool convert(job_t *job, const sprite_request_t *request) {
    texture_t detail_texture = {0};
    const sprite_detail_t detail = {request->detail.path != NULL ? &detail_texture : NULL,
                                    request->detail.blend};
    sprite_options_t options = {
        .branch = request->source.branch,
        .compressed = request->compression == 1,
        .across = request->counts.width,
        .down = request->counts.height,
        .axes = request->texparms.given ? request->texparms.axes : NULL,
        .detail_axes = request->detail_texparms.given ? request->detail_texparms.axes : NULL,
        .detail = request->detail.given ? &detail : NULL,
    };
    sheet_t sheet;
    const texel_format_t *format = NULL;
    texture_t texture;
    bytes_t file;
    planes_kind_t planes = PLANES_NONE;
    if (!sprite_source_read(job, &request->source, &sheet, &format, &planes) ||
        (detail.texture != NULL && !encode_detail(job, request, &detail_texture)) ||
        !(planes != PLANES_NONE ? encode_two_planes(job, request, &sheet, planes, &texture)
                                : encode_main(job, request, detail_texture.levels[0].bytes, &sheet,
                                              format, &texture)) ||
        !count_all_tiles(job, request, &sheet, &texture, &options) ||
        !sprite_write(job, &texture, &options, &file) ||
        (request->compression > 1 &&
         !hand_over_compression(job, sheet.path, request->compression, &file))) {
        return false;
    }
    job_output(job, request->output, file, 0);
    if (request->debug) {
        output_levels(job, request->output, &texture, detail.texture);
    }
    job_note(job, IN_FILE(sheet.path), "%s, %ux%u, %u level%s, version %u, %zu bytes",
             planes != PLANES_NONE ? two_planes_name(planes) : format->name, sheet.width,
             sheet.height, texture.level_count, texture.level_count != 1 ? "s" : "",
             libdragon_sprite_version(options.branch), file.size);
    return true;
}

static void convert_one(job_t *part, size_t index, void *context) {
    convert(part, (const sprite_request_t *)context + index);
}

bool mksprite_convert(job_t *job, const sprite_request_t *requests, size_t count) {
    return count == 1 ? convert(job, requests)
                      : parallel_jobs(job, count, convert_one, (void *)requests);
}
