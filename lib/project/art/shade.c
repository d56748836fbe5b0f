#include "project/art/shade.h"

#include <string.h>

#include "image/resize/resize.h"
#include "project/art/stamps.h"
#include "texture/losses.h"

#define PIXEL_ART_COLOURS 16

shader_t shader_for(uint32_t platform) {
    shader_t shader = {.is_exact = platform == KILN_PLATFORM_PC};
    for (uint32_t level = 0; level < COUNT_OF(shader.levels); level++) {
        shader.levels[level] = colour_snap(GRID_RGBA5551, (rgba_t){(uint8_t)level, 0, 0, 255}, 0).r;
    }
    return shader;
}

static uint32_t within(uint32_t start, uint32_t length, uint32_t side) {
    const uint32_t rest = start < side ? side - start : 0;
    return length < rest ? length : rest;
}

/* Of the source's pixels that a resized one lies over, any that is opaque; or NULL. */
static const rgba_t *opaque_under(const image_t *source, const image_t *resized, uint64_t x,
                                  uint64_t y) {
    for (uint64_t row = y * source->height / resized->height;
         row * resized->height < (y + 1) * source->height; row++) {
        const rgba_t *pixels = image_row(source, (uint32_t)row);
        for (uint64_t column = x * source->width / resized->width;
             column * resized->width < (x + 1) * source->width; column++) {
            if (pixels[column].a == 255) {
                return &pixels[column];
            }
        }
    }
    return NULL;
}

/* Two tiles that each cover part of a pixel would let the background through, and so would a cell
 * that is rounded to a pixel. Neither can once every pixel that the tile touches is opaque. */
static void close_seams(const image_t *source, const image_t *resized, bool is_pixel_art) {
    for (uint32_t y = 0; y < resized->height; y++) {
        for (uint32_t x = 0; x < resized->width; x++) {
            rgba_t *pixel = &image_row(resized, y)[x];
            const rgba_t *opaque = pixel->a != 255 ? opaque_under(source, resized, x, y) : NULL;
            if (opaque != NULL) {
                *pixel = is_pixel_art || pixel->a == 0 ? *opaque : *pixel;
                pixel->a = 255;
            }
        }
    }
}

/* Pixel art gains no colour, and a cut-out no soft edge: either would take a larger format. */
static void resize(job_t *job, const image_t *source, const image_t *resized, bool interlocks) {
    const arena_mark_t mark = arena_mark(&job->arena);
    const extent_t size = {resized->width, resized->height};
    stamp_survey_t survey;
    shade_losslessly(&(shader_t){.is_exact = true}, source);
    stamp_survey(KILN_PLATFORM_PC, NULL, source, &survey);
    if (survey.colour_count <= PIXEL_ART_COLOURS) {
        const uint32_t *places = resize_by_choice(job, source, size);
        for (size_t i = 0; i < image_area(resized); i++) {
            resized->pixels[i] = source->pixels[places[i]];
        }
    } else {
        const image_t means =
            resize_image(job, source, size, &(sampler_t){.filter = SAMPLER_NEAREST});
        for (size_t i = 0; i < image_area(resized); i++) {
            resized->pixels[i] = means.pixels[i];
            if ((survey.flags & KILN_PAGE_TRANSLUCENT) == 0) {
                resized->pixels[i].a = colour_snap_alpha(GRID_RGBA5551, means.pixels[i].a, 0);
            }
        }
    }
    if (interlocks) {
        close_seams(source, resized, survey.colour_count <= PIXEL_ART_COLOURS);
    }
    arena_release(&job->arena, mark);
}

image_t shade_cut_out(job_t *job, arena_t *arena, const motif_t *motif) {
    const cutting_t *cutting = &motif->cutting;
    const image_t copy = image_new(arena, cutting->width, cutting->height);
    const uint32_t width = within(cutting->x, cutting->width, cutting->image->width);
    const uint32_t height = within(cutting->y, cutting->height, cutting->image->height);
    for (uint32_t y = 0; y < height && width != 0; y++) {
        memcpy(image_row(&copy, y), image_row(cutting->image, cutting->y + y) + cutting->x,
               width * sizeof(rgba_t));
    }
    if (motif->size.width == copy.width && motif->size.height == copy.height) {
        return copy;
    }
    const image_t resized = image_new(arena, motif->size.width, motif->size.height);
    resize(job, &copy, &resized, motif->interlocks);
    return resized;
}

void shade_losslessly(const shader_t *shader, const image_t *image) {
    rgba_t *const end = image->pixels + image_area(image);
    for (rgba_t *pixel = image->pixels; pixel < end; pixel++) {
        if (pixel->a == 0) {
            *pixel = (rgba_t){0};
        } else if (pixel->a == 255 && !shader->is_exact) {
            *pixel = (rgba_t){shader->levels[pixel->r], shader->levels[pixel->g],
                              shader->levels[pixel->b], 255};
        }
    }
}

static void shade_by_palette(job_t *job, const art_style_t *style, const image_t *images,
                             size_t count, dither_options_t *dither) {
    const uint32_t entries = format_entries(style->format);
    dither->grid = format_for_palette(KILN_FORMAT_PLATFORM(style->format->id), true)->grid;
    const palette_t palette = quantise(
        job, images, count, &(quantise_options_t){.grid = dither->grid, .entries = entries});
    const palette_map_t *map = palette_map_create(&job->arena, &palette, job->simd);
    for (const image_t *image = images; image < images + count; image++) {
        const arena_mark_t mark = arena_mark(&job->arena);
        uint16_t *indices = ARENA_NEW(&job->arena, uint16_t, image_area(image));
        dither_to_palette(&job->arena, image, map, dither, indices);
        for (size_t i = 0; i < image_area(image); i++) {
            image->pixels[i] = palette.colours[indices[i]];
        }
        arena_release(&job->arena, mark);
    }
}

/* A compressed format chooses its colours later, on the page. */
static void shade_directly(arena_t *scratch, const texel_format_t *format, const image_t *image,
                           const dither_options_t *dither) {
    if (!format->compressed) {
        dither_to_grid(scratch, image, dither, image->pixels);
        return;
    }
    for (size_t i = 0; i < image_area(image); i++) {
        image->pixels[i].a = colour_snap_alpha(format->grid, image->pixels[i].a, 0);
    }
}

void shade_in_style(job_t *job, const art_style_t *style, const image_t *images, size_t count) {
    if (style->path != NULL) {
        losses_foresee(job, style->path, style->format, images, count);
    }
    const arena_mark_t mark = arena_mark(&job->arena);
    dither_options_t dither = {
        .grid = style->format->grid, .method = style->dither, .strength = DITHER_FULL_STRENGTH};
    if (format_is_indexed(style->format)) {
        shade_by_palette(job, style, images, count, &dither);
    }
    for (const image_t *image = images; image < images + count; image++) {
        if (!format_is_indexed(style->format)) {
            shade_directly(&job->arena, style->format, image, &dither);
        }
        shade_losslessly(&(shader_t){.is_exact = true}, image);
    }
    arena_release(&job->arena, mark);
}
