#include "texture/encode.h"

#include "base/parallel.h"
#include "texture/bleed.h"
#include "texture/choose.h"
#include "texture/encoders/encoder.h"
#include "texture/losses.h"
#include "texture/mipmap.h"
#include "texture/palettes.h"
#include "texture/tmem.h"

static bool check_gx_size(job_t *job, place_t place, extent_t tile, bool has_mipmaps) {
    if (tile.width > GX_MOST_SIDE || tile.height > GX_MOST_SIDE) {
        return job_error(
            job, place,
            "a texture of %ux%u is over the GX's limit of %d texels a side; reduce it with "
            "--size or --fit, or cut a whole picture with --tile",
            tile.width, tile.height, GX_MOST_SIDE);
    }
    return !has_mipmaps || (is_power_of_two(tile.width) && is_power_of_two(tile.height)) ||
           job_error(
               job, place,
               "a texture of %ux%u cannot have mipmaps on the GX, which needs each side to be "
               "a power of two; give it such sides with --size, or leave out --mipmaps",
               tile.width, tile.height);
}

bool texture_check_size(job_t *job, const char *path, extent_t tile,
                        const texture_options_t *options) {
    if (options->platform == KILN_PLATFORM_GX) {
        return check_gx_size(job, IN_FILE(path), tile, options->most_levels > 1);
    }
    if (options->platform != KILN_PLATFORM_N64 || options->sheet.tile.width == 0 ||
        (options->format == NULL && tmem_holds(KILN_N64_IA4, tile.width, tile.height))) {
        return true;
    }
    /* Where nothing fits, the advice is for the smallest format that has colour. */
    const texel_format_t *format =
        options->format != NULL ? options->format : format_of(KILN_N64_CI4);
    return tmem_check_tile(job, IN_FILE(path), format, tile.width, tile.height);
}

const texel_format_t *texture_format_for_colours(uint32_t platform, uint32_t colours) {
    const texel_format_t *chosen = NULL;
    /* A platform's largest comes first. */
    for (size_t i = 0; format_at(i) != NULL; i++) {
        const texel_format_t *format = format_at(i);
        if (KILN_FORMAT_PLATFORM(format->id) == platform && format_is_indexed(format) &&
            (chosen == NULL || format_entries(format) >= colours)) {
            chosen = format;
        }
    }
    return chosen;
}

dither_options_t texture_dither(const texture_options_t *options, colour_grid_t grid) {
    return (dither_options_t){
        .grid = grid,
        .alpha_threshold = (uint8_t)options->sheet.alpha_threshold,
        .method = options->dither,
        .strength = options->dither_strength != 0 ? options->dither_strength : DITHER_FULL_STRENGTH,
    };
}

/* The format that holds the colours: the texels' own, or the palette's. */
static const texel_format_t *colour_format(const texture_options_t *options) {
    return format_is_indexed(options->format) ? options->palette_format : options->format;
}

/* Sets all but the texture's palettes and texels, and makes the sheet's mipmaps. */
static bool plan_texture(job_t *job, sheet_t *sheet, const texture_options_t *options,
                         texture_t *texture) {
    if (!texture_check_size(job, sheet->path, (extent_t){sheet->width, sheet->height}, options)) {
        return false;
    }
    *texture = (texture_t){
        .path = sheet->path,
        .format = options->format,
        .source = sheet->source,
        .level_count = mipmap_count_levels(job, sheet, options->format, options->most_levels,
                                           options->ignores_tmem),
        .tile_count = sheet->tile_count,
    };
    texture_lay_out(texture, sheet->width, sheet->height);
    mipmap_add_levels(job, sheet, texture->level_count);
    mipmap_keep_coverage(job, sheet, colour_format(options)->grid,
                         (uint8_t)options->sheet.alpha_threshold);
    return true;
}

/* Palettes are bled elsewhere, and CMPR bleeds by its nature. */
static bool wants_bleeding(const sheet_t *sheet, const texture_options_t *options) {
    const texel_format_t *format = options->format;
    if (!sheet->has_alpha || options->bleed == BLEED_OFF || !format_has_alpha(format) ||
        format_is_indexed(format) || format->compressed) {
        return false;
    }
    /* People choose 32 bits to get back exactly what they put in. */
    return options->bleed == BLEED_ON || format->grid != GRID_RGBA8888 ||
           options->sheet.key.a != 0 || bleed_has_plain_background(sheet->tiles, sheet->tile_count);
}

typedef struct work {
    const sheet_t *sheet;
    const texture_t *texture;
    const palette_plan_t *palettes;
    size_t first_tile; /* among those of all the sheets */
    encoding_t common;
    uint8_t visible_from; /* 0 for no bleeding */
    size_t batch_count;
    uint8_t *texels;
} work_t;

static void encode_level(job_t *job, const work_t *work, size_t tile, uint32_t level) {
    const texture_t *texture = work->texture;
    const arena_mark_t mark = arena_mark(&job->arena);
    encoding_t encoding = work->common;
    encoding.image = *sheet_level(work->sheet, tile, level);
    encoding.row_bytes = texture->levels[level].row_bytes;
    if (work->visible_from != 0) {
        encoding.image = bleed(&job->arena, &encoding.image, work->visible_from);
    }
    if (work->palettes->keeps_indices && level == 0) {
        encoding.kept_indices = work->sheet->indices[tile];
    } else if (work->palettes->indices != NULL && level == 0) {
        encoding.kept_indices = work->palettes->indices[work->first_tile + tile];
    } else if (work->palettes->count != 0) {
        const planned_palette_t *palette = &work->palettes->palettes[texture->tiles[tile].palette];
        encoding.palette = level == 0 ? palette->map : palette->mipmap_map;
        if (work->sheet->has_alpha && (level != 0 || work->palettes->is_fixed)) {
            encoding.image =
                palettes_round_alpha(&job->arena, work->palettes, palette, &encoding.image);
        }
    }
    texture->format->encode(
        job, &encoding, work->texels + tile * texture->tile_bytes + texture->levels[level].offset);
    arena_release(&job->arena, mark);
}

static void encode_batch(job_t *part, size_t batch, void *context) {
    const work_t *work = context;
    const size_t tile_count = work->sheet->tile_count;
    const size_t end = tile_count * (batch + 1) / work->batch_count;
    for (size_t tile = tile_count * batch / work->batch_count; tile < end; tile++) {
        for (uint32_t level = 0; level < work->texture->level_count; level++) {
            encode_level(part, work, tile, level);
        }
    }
}

static bool encode_texels(job_t *job, const sheet_t *sheet, const texture_options_t *options,
                          const palette_plan_t *palettes, size_t first_tile, texture_t *texture) {
    const dither_options_t dither = texture_dither(options, colour_format(options)->grid);
    work_t work = {
        .sheet = sheet,
        .texture = texture,
        .palettes = palettes,
        .first_tile = first_tile,
        .common = {.format = options->format, .dither = dither, .effort = options->effort},
        .batch_count = sheet_batch_count(sheet),
        .texels = arena_alloc(&job->arena, texture->tile_count, texture->tile_bytes),
    };
    if (wants_bleeding(sheet, options)) {
        work.visible_from = bleed_visible_from(dither.grid, dither.alpha_threshold);
    }
    texture->texels = work.texels;
    return parallel_jobs(job, work.batch_count, encode_batch, &work);
}

static void attach_palettes(arena_t *arena, const sheet_t *sheet, const palette_plan_t *palettes,
                            size_t first_tile, texture_t *texture) {
    kiln_tile_record *tiles = ARENA_NEW(arena, kiln_tile_record, sheet->tile_count);
    for (size_t i = 0; i < sheet->tile_count; i++) {
        tiles[i].delay_ms = sheet->delays[i];
        tiles[i].palette = palettes->count != 0 ? palettes->choices[first_tile + i] : 0;
    }
    texture->tiles = tiles;
    texture->palette_format = palettes->format;
    texture->palette_count = palettes->count;
    texture->palette_bytes = palettes->bytes_each;
    texture->palette_colours = palettes->most_colours;
    texture->palettes = palettes->bytes;
}

static bool any_has_alpha(const sheet_t *sheets, size_t count, const palette_t *fixed) {
    bool has_alpha = colours_have_alpha(fixed->colours, fixed->count);
    for (size_t i = 0; i < count; i++) {
        has_alpha = has_alpha || sheets[i].has_alpha;
    }
    return has_alpha;
}

bool texture_encode(job_t *job, sheet_t *sheets, size_t sheet_count,
                    const texture_options_t *options, texture_t *textures) {
    texture_options_t settled = *options;
    const bool has_alpha = any_has_alpha(sheets, sheet_count, &options->fixed_palette);
    if (settled.palette_format == NULL) {
        settled.palette_format = format_for_palette(options->platform, has_alpha);
    }
    if (settled.format == NULL && settled.most_colours != 0) {
        settled.format = texture_format_for_colours(settled.platform, settled.most_colours);
    } else if (settled.format == NULL) {
        settled.format = choose_format(job, sheets, sheet_count, options, has_alpha);
    }
    for (size_t i = 0; i < sheet_count; i++) {
        if (!plan_texture(job, &sheets[i], &settled, &textures[i])) {
            return false;
        }
    }
    palette_plan_t palettes = {0};
    if (format_is_indexed(settled.format) &&
        !palettes_plan(job, sheets, sheet_count, &settled, &palettes)) {
        return false;
    }
    for (size_t i = 0, first_tile = 0; i < sheet_count; first_tile += sheets[i++].tile_count) {
        attach_palettes(&job->arena, &sheets[i], &palettes, first_tile, &textures[i]);
        if (!encode_texels(job, &sheets[i], &settled, &palettes, first_tile, &textures[i])) {
            return false;
        }
        losses_warn(job, &sheets[i], &textures[i]);
    }
    return true;
}
