/* Motifs become parts: trimmed, and cut until a page can hold each. */
#include <string.h>

#include "project/art/shade.h"
#include "project/art/shapes.h"
#include "project/art/stamps.h"
#include "texture/shrink/shrink.h"

enum {
    MOST_EVEN_LAYERS = 2, /* so an opaque thing may have one shade of shadow */
    TMEM_MOST_TEXELS = 8192,
    /* On an atlas, a large picture is cut too: its flat and empty parts then take less. */
    ATLAS_MOST_WHOLE = 256,
    ATLAS_BLOCK = 64
};

typedef struct cutter {
    gallery_t *gallery;
    arena_t *scratch;
    shader_t shader;
    lookup_t stamps;
    const texel_format_t *fixed; /* these two are for the motif in hand */
    bool is_shrunk;
} cutter_t;

/* A rectangle of `image`, whose own corner is at `left`, `top` in the motif. */
typedef struct region {
    const image_t *image;
    uint32_t x, y, width, height;
    uint32_t left, top;
    uint8_t alpha;
    bool is_whole; /* the motif has not been cut to make it */
} region_t;

static bool is_clear(const region_t *region, uint32_t x, uint32_t y, uint32_t width,
                     uint32_t height) {
    for (uint32_t row = y; row < y + height; row++) {
        const rgba_t *pixels = image_row(region->image, row);
        for (uint32_t column = x; column < x + width; column++) {
            if (pixels[column].a != 0) {
                return false;
            }
        }
    }
    return true;
}

/* Returns whether anything is left. */
static bool trim(region_t *at) {
    while (at->height != 0 && is_clear(at, at->x, at->y, at->width, 1)) {
        at->y++;
        at->height--;
    }
    if (at->height == 0) {
        return false;
    }
    while (is_clear(at, at->x, at->y + at->height - 1, at->width, 1)) {
        at->height--;
    }
    while (is_clear(at, at->x, at->y, 1, at->height)) {
        at->x++;
        at->width--;
    }
    while (is_clear(at, at->x + at->width - 1, at->y, 1, at->height)) {
        at->width--;
    }
    return true;
}

static image_t pixels_of(arena_t *scratch, const region_t *region) {
    if (region->width == region->image->width) {
        return (image_t){region->width, region->height, image_row(region->image, region->y)};
    }
    const image_t copy = image_new(scratch, region->width, region->height);
    for (uint32_t y = 0; y < region->height; y++) {
        memcpy(image_row(&copy, y), image_row(region->image, region->y + y) + region->x,
               region->width * sizeof(rgba_t));
    }
    return copy;
}

/* The alphas other than 0, or none if there are too many. */
static uint32_t find_even_layers(const image_t *image, uint8_t alphas[MOST_EVEN_LAYERS]) {
    uint32_t count = 0;
    for (size_t i = 0; i < image_area(image); i++) {
        const uint8_t alpha = image->pixels[i].a;
        if (alpha != 0 && memchr(alphas, alpha, count) == NULL) {
            if (count == MOST_EVEN_LAYERS) {
                return 0;
            }
            alphas[count++] = alpha;
        }
    }
    return count;
}

static void cut_region(cutter_t *cutter, region_t region);

/* Evenly translucent pixels are stored opaque, and their page has the alpha. That takes an eighth
 * of the bytes of 32-bit texels. */
static bool cut_into_layers(cutter_t *cutter, const region_t *region, const image_t *image) {
    uint8_t alphas[MOST_EVEN_LAYERS];
    const uint32_t count = find_even_layers(image, alphas);
    for (uint32_t i = 0; i < count; i++) {
        const image_t layer = image_new(cutter->scratch, image->width, image->height);
        for (size_t j = 0; j < image_area(image); j++) {
            const rgba_t pixel = image->pixels[j];
            if (pixel.a == alphas[i]) {
                layer.pixels[j] = (rgba_t){pixel.r, pixel.g, pixel.b, 255};
            }
        }
        shade_losslessly(&cutter->shader, &layer);
        cut_region(cutter,
                   (region_t){&layer, 0, 0, layer.width, layer.height, region->left + region->x,
                              region->top + region->y, alphas[i], region->is_whole});
    }
    return count != 0;
}

/* A picture may have a page of its own shape to stay in one piece. What is cut anyway is cut to the
 * usual shape, so that it shares a texture. */
static bool fits_page(cutter_t *cutter, const region_t *region, const image_t *image,
                      const texel_format_t *format) {
    if (cutter->gallery->platform != KILN_PLATFORM_N64) {
        return true;
    }
    const shapes_t *shapes = shapes_of(cutter->gallery->shapes, format);
    return shape_holds(shapes->sizes[0], image) ||
           (region->is_whole && shapes_best(shapes, image->width, image->height).width != 0);
}

static bool could_fit_page(const cutter_t *cutter, const region_t *region) {
    if (cutter->gallery->platform == KILN_PLATFORM_N64) {
        return (uint64_t)region->width * region->height <= TMEM_MOST_TEXELS;
    }
    const uint32_t most = region->is_whole ? ATLAS_MOST_WHOLE : ATLAS_BLOCK;
    return region->width <= most && region->height <= most;
}

static bool keep_in_one(cutter_t *cutter, const region_t *region) {
    gallery_t *gallery = cutter->gallery;
    const image_t image = pixels_of(cutter->scratch, region);
    stamp_survey_t survey;
    stamp_survey(gallery->platform, cutter->fixed, &image, &survey);
    survey.kind.is_shrunk = cutter->is_shrunk && shrink_suits(survey.kind.format, true);
    if ((survey.flags & KILN_PAGE_TRANSLUCENT) != 0 && cutter->fixed == NULL &&
        !cutter->shader.is_exact && cut_into_layers(cutter, region, &image)) {
        return true;
    }
    if (!fits_page(cutter, region, &image, survey.kind.format)) {
        return false;
    }
    part_t part = {.x = (uint16_t)(region->left + region->x),
                   .y = (uint16_t)(region->top + region->y),
                   .width = (uint16_t)image.width,
                   .height = (uint16_t)image.height,
                   .alpha = region->alpha};
    stamp_find(gallery, &cutter->stamps, &image, &survey, &part);
    *LIST_PUSH(&gallery->job->arena, &gallery->parts) = part;
    return true;
}

static uint32_t power_of_two_below(uint32_t side) {
    uint32_t power = 1;
    while (power * 2 < side) {
        power *= 2;
    }
    return power;
}

static void cut_region(cutter_t *cutter, region_t region) {
    if (!trim(&region) || (could_fit_page(cutter, &region) && keep_in_one(cutter, &region))) {
        return;
    }
    region.is_whole = false;
    region_t rest = region;
    /* Pages are at least as wide as they are high. */
    if (power_of_two_below(region.width) > power_of_two_below(region.height)) {
        region.width = power_of_two_below(region.width);
        rest.x += region.width;
        rest.width -= region.width;
    } else {
        region.height = power_of_two_below(region.height);
        rest.y += region.height;
        rest.height -= region.height;
    }
    cut_region(cutter, region);
    cut_region(cutter, rest);
}

static bool is_opaque(const image_t *image) {
    uint8_t alpha = 255;
    for (size_t i = 0; i < image_area(image); i++) {
        alpha &= image->pixels[i].a;
    }
    return alpha == 255;
}

static void cut_motif(cutter_t *cutter, motif_t *motif, const image_t *image) {
    const art_request_t *request = cutter->gallery->request;
    cutter->is_shrunk = motif->style != KILN_NO_INDEX && request->styles[motif->style].is_shrunk;
    motif->parts.first = (uint32_t)cutter->gallery->parts.count;
    cut_region(cutter, (region_t){image, 0, 0, image->width, image->height, 0, 0, 255, true});
    motif->parts.count = (uint32_t)cutter->gallery->parts.count - motif->parts.first;
    motif->is_opaque = motif->parts.count != 0 && is_opaque(image);
}

static void cut_in_style(cutter_t *cutter, const art_style_t *style, const index_list_t *chosen) {
    gallery_t *gallery = cutter->gallery;
    image_t *images = ARENA_NEW(cutter->scratch, image_t, chosen->count);
    for (size_t i = 0; i < chosen->count; i++) {
        images[i] =
            shade_cut_out(gallery->job, cutter->scratch, &gallery->motifs.items[chosen->items[i]]);
    }
    shade_in_style(gallery->job, style, images, chosen->count);
    /* An atlas's palette is found from its stamps' own, which have at most 256 colours. */
    const bool is_native = KILN_FORMAT_PLATFORM(style->format->id) == gallery->platform &&
                           format_entries(style->format) <= STAMP_MOST_COLOURS;
    cutter->fixed = is_native ? style->format : NULL;
    for (size_t i = 0; i < chosen->count; i++) {
        if (!is_native) {
            shade_losslessly(&cutter->shader, &images[i]);
        }
        cut_motif(cutter, &gallery->motifs.items[chosen->items[i]], &images[i]);
    }
    cutter->fixed = NULL;
}

static void cut_motifs(cutter_t *cutter) {
    gallery_t *gallery = cutter->gallery;
    const art_request_t *request = gallery->request;
    arena_t *arena = &gallery->job->arena;
    index_list_t *styled = ARENA_NEW(arena, index_list_t, request->style_count);
    const arena_mark_t empty = arena_mark(cutter->scratch);
    for (uint32_t i = 0; i < gallery->motifs.count; i++) {
        motif_t *motif = &gallery->motifs.items[i];
        if (motif->style != KILN_NO_INDEX && request->styles[motif->style].format != NULL) {
            *LIST_PUSH(arena, &styled[motif->style]) = i;
            continue;
        }
        job_progress(gallery->job, i, gallery->motifs.count);
        const image_t image = shade_cut_out(gallery->job, cutter->scratch, motif);
        shade_losslessly(&cutter->shader, &image);
        cut_motif(cutter, motif, &image);
        arena_release(cutter->scratch, empty);
    }
    for (size_t i = 0; i < request->style_count; i++) {
        if (styled[i].count != 0) {
            cut_in_style(cutter, &request->styles[i], &styled[i]);
            arena_release(cutter->scratch, empty);
        }
    }
}

static void note_albums(gallery_t *gallery) {
    for (uint32_t i = 0; i < gallery->request->album_count; i++) {
        for (size_t j = 0; j < gallery->request->albums[i]->scenery.looks.count; j++) {
            const uint32_t motif = gallery->look_motifs[i][j];
            const kiln_range parts =
                motif != NO_MOTIF ? gallery->motifs.items[motif].parts : (kiln_range){0, 0};
            for (uint32_t k = parts.first; k < parts.first + parts.count; k++) {
                index_list_t *albums = &gallery->stamps.items[gallery->parts.items[k].stamp].albums;
                if (albums->count == 0 || albums->items[albums->count - 1] != i) {
                    *LIST_PUSH(&gallery->job->arena, albums) = i;
                }
            }
        }
    }
}

void gallery_cut(gallery_t *gallery) {
    cutter_t cutter = {
        .gallery = gallery, .scratch = &gallery->scratch, .shader = shader_for(gallery->platform)};
    arena_alloc(cutter.scratch, 1, 1); /* so that its shared block lasts from motif to motif */
    cut_motifs(&cutter);
    note_albums(gallery);
}
