/* Finds the looks that albums have in common, so that each is cut once. */
#include "project/art/gallery.h"
#include "project/art/lookup.h"
#include "texture/shrink/shrink.h"

static uint64_t hash_of_address(const void *address) {
    return lookup_mix(0, (uintptr_t)address);
}

static uint32_t style_of(const gallery_t *gallery, const lookup_t *styles, const image_t *image) {
    size_t cursor = 0;
    for (uint32_t index = 0; lookup_next(styles, hash_of_address(image), &cursor, &index);) {
        const art_style_t *style = &gallery->request->styles[index];
        if ((uintptr_t)image - (uintptr_t)style->frames < style->frame_count * sizeof *image) {
            return index;
        }
    }
    return KILN_NO_INDEX;
}

static bool same_motif(const motif_t *a, const motif_t *b) {
    return a->cutting.image == b->cutting.image && a->cutting.x == b->cutting.x &&
           a->cutting.y == b->cutting.y && a->cutting.width == b->cutting.width &&
           a->cutting.height == b->cutting.height && a->size.width == b->size.width &&
           a->size.height == b->size.height && a->interlocks == b->interlocks;
}

static uint32_t motif_of(gallery_t *gallery, lookup_t *known, const look_t *look) {
    const cutting_t *cutting = &look->cutting;
    const motif_t motif = {.cutting = *cutting,
                           .size = {look->picture.width, look->picture.height},
                           .interlocks = look->interlocks};
    if (cutting->image == NULL || cutting->width == 0 || cutting->height == 0 ||
        motif.size.width == 0 || motif.size.height == 0) {
        return NO_MOTIF;
    }
    const uint64_t hash = lookup_mix(
        lookup_mix(hash_of_address(cutting->image), (uint64_t)cutting->x << 32 | cutting->y),
        (uint64_t)motif.size.width << 32 | motif.size.height);
    size_t cursor = 0;
    uint32_t index = 0;
    while (lookup_next(known, hash, &cursor, &index)) {
        if (same_motif(&gallery->motifs.items[index], &motif)) {
            return index;
        }
    }
    index = (uint32_t)gallery->motifs.count;
    lookup_add(&gallery->job->arena, known, hash, index);
    *LIST_PUSH(&gallery->job->arena, &gallery->motifs) = motif;
    return index;
}

static void find_styles(gallery_t *gallery) {
    const art_request_t *request = gallery->request;
    lookup_t styles = {0};
    for (uint32_t i = 0; i < request->style_count; i++) {
        for (size_t j = 0; j < request->styles[i].frame_count; j++) {
            lookup_add(&gallery->scratch, &styles, hash_of_address(&request->styles[i].frames[j]),
                       i);
        }
    }
    for (size_t i = 0; i < gallery->motifs.count; i++) {
        motif_t *motif = &gallery->motifs.items[i];
        motif->style = style_of(gallery, &styles, motif->cutting.image);
    }
}

void gallery_find_motifs(gallery_t *gallery) {
    arena_t *arena = &gallery->job->arena;
    const art_request_t *request = gallery->request;
    lookup_t known = {0};
    gallery->look_motifs = ARENA_NEW(arena, uint32_t *, request->album_count);
    for (size_t i = 0; i < request->album_count; i++) {
        const scenery_t *scenery = &request->albums[i]->scenery;
        gallery->look_motifs[i] = ARENA_NEW(arena, uint32_t, scenery->looks.count);
        for (size_t j = 0; j < scenery->looks.count; j++) {
            gallery->look_motifs[i][j] = motif_of(gallery, &known, &scenery->looks.items[j]);
        }
    }
    find_styles(gallery);
}

/* `last_styles` has, by stamp, the last style that counted it, from 1. */
static void add_usage(const gallery_t *gallery, const art_texture_list_t *textures,
                      const motif_t *motif, uint32_t *last_styles) {
    art_usage_t *usage = &gallery->request->usages[motif->style];
    for (uint32_t i = motif->parts.first; i < motif->parts.first + motif->parts.count; i++) {
        const part_t *part = &gallery->parts.items[i];
        const stamp_t *stamp = &gallery->stamps.items[part->stamp];
        const texel_format_t *format = textures->items[stamp->texture].format;
        usage->is_translucent |= part->alpha != 255 || (stamp->flags & KILN_PAGE_TRANSLUCENT) != 0;
        usage->can_shrink |= shrink_suits(format, true);
        if (last_styles[part->stamp] != motif->style + 1) {
            last_styles[part->stamp] = motif->style + 1;
            usage->texels += stamp_area(stamp);
            usage->bytes += (uint64_t)stamp_area(stamp) * format_bits(format) / 8;
        }
    }
}

void gallery_count_usage(gallery_t *gallery, const art_texture_list_t *textures) {
    uint32_t *last_styles = ARENA_NEW(&gallery->scratch, uint32_t, gallery->stamps.count);
    for (size_t i = 0; i < gallery->motifs.count; i++) {
        if (gallery->motifs.items[i].style != KILN_NO_INDEX) {
            add_usage(gallery, textures, &gallery->motifs.items[i], last_styles);
        }
    }
}
