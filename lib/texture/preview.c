#include "texture/preview.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "texture/two_planes.h"

enum {
    MAGNIFICATION = 4
};

static bool new_preview(job_t *job, const char *path, uint64_t width, uint64_t height,
                        image_t *preview) {
    if (width != 0 && height > PICTURE_MOST_PIXELS / width) {
        *preview = (image_t){0};
        return job_error(job, IN_FILE(path),
                         "its picture would be %" PRIu64 "x%" PRIu64
                         ", over the limit of %d pixels",
                         width, height, PICTURE_MOST_PIXELS);
    }
    *preview = image_new(&job->arena, (uint32_t)width, (uint32_t)height);
    return true;
}

static void draw(const image_t *image, uint32_t x, uint32_t y, const kiln_surface *surface) {
    kiln_decode_surface(surface, (uint8_t *)(image_row(image, y) + x),
                        image->width * sizeof(rgba_t));
}

static void paste(const image_t *image, uint32_t x, uint32_t y, const image_t *part) {
    for (uint32_t row = 0; row < part->height; row++) {
        memcpy(image_row(image, y + row) + x, image_row(part, row), part->width * sizeof(rgba_t));
    }
}

/* Level 0, stretched to that size. */
static image_t show_tile(arena_t *arena, const texture_t *texture, uint32_t tile, extent_t size) {
    const kiln_surface surface = texture_surface(texture, tile, 0);
    if (texture->planes != PLANES_NONE) {
        const kiln_surface second = texture_surface(texture->second, tile, 0);
        const planes_t planes =
            two_planes_decode(arena, texture->planes, &surface, &second, texture->blend);
        return planes_show(arena, &planes, size, &texture->sampler);
    }
    const image_t texels = surface_decode(arena, &surface);
    if (size.width == texels.width && size.height == texels.height) {
        return texels;
    }
    const stretch_t stretch =
        sampler_stretch(arena, texture->sampler, size, image_size(&texels), image_size(&texels));
    return sampler_show(arena, &stretch, &texels);
}

/* Whether `count` tiles of `tile` texels lie within a side of the source. */
static bool side_holds(const arrangement_t *source, uint32_t side, uint32_t count, uint32_t tile) {
    const uint64_t first_end = (uint64_t)source->margin + tile;
    return first_end <= side &&
           count - 1 <= (side - first_end) / ((uint64_t)tile + source->spacing);
}

bool preview_texture(job_t *job, const texture_t *texture, image_t *preview) {
    const arrangement_t *source = &texture->source;
    const kiln_mip *level = texture->levels;
    if (texture->planes != PLANES_NONE) {
        *preview = show_tile(&job->arena, texture, 0, (extent_t){source->width, source->height});
        return true;
    }
    if (source->columns == 0 || !side_holds(source, source->width, source->columns, level->width) ||
        !side_holds(source, source->height, (texture->tile_count - 1) / source->columns + 1,
                    level->height)) {
        return job_error(job, IN_FILE(texture->path),
                         "its tiles lie outside the sheet that it describes; build it again from "
                         "its source");
    }
    if (!new_preview(job, texture->path, source->width, source->height, preview)) {
        return false;
    }
    for (uint32_t tile = 0; tile < texture->tile_count; tile++) {
        const kiln_surface surface = texture_surface(texture, tile, 0);
        draw(preview, source->margin + tile % source->columns * (level->width + source->spacing),
             source->margin + tile / source->columns * (level->height + source->spacing), &surface);
    }
    return true;
}

bool preview_levels(job_t *job, const texture_t *texture, image_t *preview) {
    image_t first = {0};
    if (!preview_texture(job, texture, &first)) {
        return false;
    }
    const uint32_t columns = texture->source.columns;
    const uint32_t rows = (texture->tile_count - 1) / columns + 1;
    const uint64_t width =
        texture->level_count > 1 ? (uint64_t)columns * texture->levels[1].width : 0;
    uint64_t height = 0;
    for (uint32_t level = 1; level < texture->level_count; level++) {
        height += (uint64_t)rows * texture->levels[level].height;
    }
    if (!new_preview(job, texture->path, first.width + width,
                     height > first.height ? height : first.height, preview)) {
        return false;
    }
    paste(preview, 0, 0, &first);
    for (uint32_t level = 1, top = 0; level < texture->level_count;
         top += rows * texture->levels[level++].height) {
        for (uint32_t tile = 0; tile < texture->tile_count; tile++) {
            const kiln_surface surface = texture_surface(texture, tile, level);
            draw(preview, first.width + tile % columns * surface.width,
                 top + tile / columns * surface.height, &surface);
        }
    }
    return true;
}

bool preview_surfaces(job_t *job, const char *path, const kiln_surface *surfaces, size_t count,
                      image_t *preview) {
    uint64_t width = 1;
    uint64_t height = 0;
    for (size_t i = 0; i < count; i++) {
        width = surfaces[i].width > width ? surfaces[i].width : width;
        height += surfaces[i].height;
    }
    if (!new_preview(job, path, width, height, preview)) {
        return false;
    }
    uint32_t y = 0;
    for (size_t i = 0; i < count; y += surfaces[i++].height) {
        draw(preview, 0, y, &surfaces[i]);
    }
    return true;
}

bool preview_filtered(job_t *job, const texture_t *texture, const sheet_t *sheet,
                      image_t *preview) {
    extent_t size = {MAGNIFICATION * sheet->width, MAGNIFICATION * sheet->height};
    if (sheet->originals != NULL && image_area(sheet->originals) > image_area(sheet->tiles)) {
        size = image_size(sheet->originals);
    }
    const uint32_t columns = texture->source.columns;
    const uint64_t rows = (texture->tile_count - 1) / columns + 1;
    if (!new_preview(job, texture->path, (uint64_t)columns * size.width, rows * size.height,
                     preview)) {
        return false;
    }
    for (uint32_t tile = 0; tile < texture->tile_count; tile++) {
        const arena_mark_t mark = arena_mark(&job->arena);
        const image_t shown = show_tile(&job->arena, texture, tile, size);
        paste(preview, tile % columns * size.width, tile / columns * size.height, &shown);
        arena_release(&job->arena, mark);
    }
    return true;
}

preview_error_t preview_error(arena_t *scratch, const texture_t *texture, const sheet_t *sheet) {
    preview_error_t error = {0};
    for (uint32_t tile = 0; tile < sheet->tile_count; tile++) {
        const arena_mark_t mark = arena_mark(scratch);
        const image_t *source = sheet_original(sheet, tile);
        const image_t shown = show_tile(scratch, texture, tile, image_size(source));
        for (size_t i = 0; i < image_area(&shown); i++) {
            const rgba_t a = source->pixels[i];
            const rgba_t b = shown.pixels[i];
            const double red = a.r * a.a - b.r * b.a;
            const double green = a.g * a.a - b.g * b.a;
            const double blue = a.b * a.a - b.b * b.a;
            const double alpha = 255 * (a.a - b.a);
            error.colour += red * red + green * green + blue * blue;
            error.alpha += alpha * alpha;
        }
        error.pixels += (double)image_area(source);
        arena_release(scratch, mark);
    }
    return error;
}

double preview_psnr(arena_t *scratch, const texture_t *texture, const sheet_t *sheet) {
    const preview_error_t error = preview_error(scratch, texture, sheet);
    const double peak = 255.0 * 255.0;
    return error.colour != 0 ? 10 * log10(peak * peak * 3 * error.pixels / error.colour) : INFINITY;
}
