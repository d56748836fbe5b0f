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

static const char *keeper_of_alpha(const texture_t *texture) {
    const colour_grid_info_t *grid = colour_grid_info(colour_format(texture)->grid);
    switch (KILN_FORMAT_PLATFORM(texture->format->id)) {
    case KILN_PLATFORM_N64:
        return grid->grey ? "ia8 or ia16" : "rgba32 (or for grey, ia8)";
    case KILN_PLATFORM_GX:
        return grid->grey                              ? "ia8"
               : texture->format->id == KILN_GX_RGB5A3 ? "rgba8"
                                                       : "rgb5a3 or rgba8";
    default:
        return "rgba32";
    }
}

static void warn_of_alpha(job_t *job, const sheet_t *sheet, const texture_t *texture) {
    const texel_format_t *format = colour_format(texture);
    const bool is_grey = colour_grid_info(format->grid)->alpha_is_grey;
    if (!format_has_alpha(format) && !is_grey) {
        job_warning(
            job, WARNING_ALPHA_LOST, IN_FILE(sheet->path),
            "it has transparent texels, which %s shows as opaque; use %srgb5a3 to keep them",
            format->name, texture->palettes != NULL ? "a palette of " : "");
        return;
    }
    const uint32_t tile = first_spoilt(&job->arena, sheet, texture);
    if (tile == sheet->tile_count) {
        return;
    }
    const char *how = colour_grid_info(format->grid)->alpha_bits == 1
                          ? "makes each texel either opaque or invisible"
                          : "changes much of its alpha";
    job_warning(job, WARNING_ALPHA_LOST, IN_FILE(sheet->path),
                "%s is translucent, and %s %s; %s keeps it",
                sheet->tile_count > 1 ? text_format(&job->arena, "tile %u", tile) : "it",
                texture->format->name, how, keeper_of_alpha(texture));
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
