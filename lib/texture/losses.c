#include "texture/losses.h"

#include "base/text.h"
#include "texture/alpha.h"

enum {
    LIBOGC_MOST_ENTRIES = 1024 /* its largest TLUT slot */
};

/* The format that holds the colours: the texels' own, or the palette's. */
static const texel_format_t *colour_format(const texture_t *texture) {
    return texture->palettes != NULL ? texture->palette_format : texture->format;
}

/* The first tile that loses much of its translucency, or the count if none does. */
static uint32_t first_spoilt(arena_t *scratch, const sheet_t *sheet, const texture_t *texture) {
    uint32_t tile = 0;
    for (; tile < sheet->tile_count; tile++) {
        /* Reducing can narrow a glow until it passes for an edge, or widen an edge to a glow. */
        if (sheet->originals != NULL && format_has_alpha(colour_format(texture))) {
            if (alpha_is_spoilt_on(&sheet->originals[tile], colour_format(texture)->grid)) {
                break;
            }
            continue;
        }
        if (!alpha_is_partial(&sheet->tiles[tile])) {
            continue;
        }
        const arena_mark_t mark = arena_mark(scratch);
        const kiln_surface surface = texture_surface(texture, tile, 0);
        const image_t shown = surface_decode(scratch, &surface);
        const bool is_spoilt = alpha_is_spoilt(&sheet->tiles[tile], &shown);
        arena_release(scratch, mark);
        if (is_spoilt) {
            break;
        }
    }
    return tile;
}

static const char *keeper_of_alpha(const texel_format_t *format, const texel_format_t *colours) {
    const colour_grid_info_t *grid = colour_grid_info(colours->grid);
    switch (KILN_FORMAT_PLATFORM(format->id)) {
    case KILN_PLATFORM_N64:
        return grid->grey ? "ia8 or ia16" : "rgba32 (or for grey, ia8)";
    case KILN_PLATFORM_GX:
        return grid->grey ? "ia8" : format->id == KILN_GX_RGB5A3 ? "rgba8" : "rgb5a3 or rgba8";
    default:
        return "rgba32";
    }
}

static void warn_of_opaque(job_t *job, const char *path, const texel_format_t *format,
                           const texel_format_t *colours) {
    job_warning(job, WARNING_ALPHA_LOST, IN_FILE(path),
                "it has transparent texels, which %s shows as opaque; use %srgb5a3 to keep them",
                colours->name, format != colours ? "a palette of " : "");
}

static void warn_of_spoilt(job_t *job, const char *path, const char *what,
                           const texel_format_t *format, const texel_format_t *colours) {
    const char *how = colour_grid_info(colours->grid)->alpha_bits == 1
                          ? "makes each texel either opaque or invisible"
                          : "changes much of its alpha";
    job_warning(job, WARNING_ALPHA_LOST, IN_FILE(path), "%s is translucent, and %s %s; %s keeps it",
                what, format->name, how, keeper_of_alpha(format, colours));
}

static void warn_of_alpha(job_t *job, const sheet_t *sheet, const texture_t *texture) {
    const texel_format_t *colours = colour_format(texture);
    if (!format_has_alpha(colours) && !colour_grid_info(colours->grid)->alpha_is_grey) {
        warn_of_opaque(job, sheet->path, texture->format, colours);
        return;
    }
    const uint32_t tile = first_spoilt(&job->arena, sheet, texture);
    if (tile != sheet->tile_count) {
        warn_of_spoilt(job, sheet->path,
                       sheet->tile_count > 1 ? text_format(&job->arena, "tile %u", tile) : "it",
                       texture->format, colours);
    }
}

void losses_foresee(job_t *job, const char *path, const texel_format_t *format,
                    const image_t *images, size_t count) {
    const texel_format_t *colours = format_is_indexed(format)
                                        ? format_for_palette(KILN_FORMAT_PLATFORM(format->id), true)
                                        : format;
    for (size_t i = 0; i < count && !colour_grid_info(colours->grid)->alpha_is_grey; i++) {
        if (!format_has_alpha(colours) &&
            colours_have_alpha(images[i].pixels, image_area(&images[i]))) {
            warn_of_opaque(job, path, format, colours);
            return;
        }
        if (alpha_is_spoilt_on(&images[i], colours->grid)) {
            warn_of_spoilt(job, path, count > 1 ? "part of it" : "it", format, colours);
            return;
        }
    }
}

void losses_warn(job_t *job, const sheet_t *sheet, const texture_t *texture) {
    if (sheet->has_alpha) {
        warn_of_alpha(job, sheet, texture);
    }
    if (texture->format->id == KILN_GX_CI14 && texture->palette_colours > LIBOGC_MOST_ENTRIES) {
        job_warning(job, WARNING_LONG_PALETTE, IN_FILE(sheet->path),
                    "its palette has %u entries, and libogc loads at most %d, so it would draw "
                    "wrongly; give --colours %d, or use %s, which takes the same bits a texel and "
                    "needs no palette",
                    texture->palette_colours, LIBOGC_MOST_ENTRIES, LIBOGC_MOST_ENTRIES,
                    texture->palette_format->name);
    }
}
