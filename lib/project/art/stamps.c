#include "project/art/stamps.h"

#include "project/art/mirror.h"
#include "project/art/shapes.h"

enum {
    SEEN_BITS = 10,
    /* Patterns that only differ by the order of their pixels hash alike, and can be many. */
    MOST_ALIKE = 1024
};

static void insert_in_order(uint32_t *keys, uint32_t count, uint32_t key) {
    for (; count > 0 && keys[count - 1] > key; count--) {
        keys[count] = keys[count - 1];
    }
    keys[count] = key;
}

static void count_colours(const image_t *image, stamp_survey_t *survey) {
    uint32_t seen[1 << SEEN_BITS];
    uint32_t taken[(1 << SEEN_BITS) / 32] = {0};
    uint32_t last = ~colour_key(image->pixels[0]);
    uint32_t count = 0;
    for (size_t i = 0; i < image_area(image) && count <= STAMP_MOST_COLOURS; i++) {
        const uint32_t key = colour_key(image->pixels[i]);
        if (key == last) {
            continue;
        }
        last = key;
        for (uint32_t slot = colour_hash(image->pixels[i], SEEN_BITS);;
             slot = (slot + 1) % COUNT_OF(seen)) {
            if ((taken[slot / 32] >> slot % 32 & 1) == 0) {
                taken[slot / 32] |= 1U << slot % 32;
                seen[slot] = key;
                insert_in_order(survey->colours, count++, key);
            }
            if (seen[slot] == key) {
                break;
            }
        }
    }
    survey->colour_count = count;
}

static uint32_t flags_of_alpha(uint32_t alpha) {
    if (alpha == 255) {
        return 0;
    }
    return alpha == 0 ? KILN_PAGE_CUT_OUT : KILN_PAGE_TRANSLUCENT;
}

static uint32_t flags_of(const image_t *image, const stamp_survey_t *survey) {
    uint32_t flags = 0;
    if (survey->colour_count <= STAMP_MOST_COLOURS) {
        for (uint32_t i = 0; i < survey->colour_count; i++) {
            flags |= flags_of_alpha(survey->colours[i] >> 24);
        }
        return flags;
    }
    for (size_t i = 0; i < image_area(image); i++) {
        flags |= flags_of_alpha(image->pixels[i].a);
    }
    return flags;
}

static bool is_grey(const image_t *image) {
    for (size_t i = 0; i < image_area(image); i++) {
        const rgba_t pixel = image->pixels[i];
        if (pixel.r != pixel.g || pixel.g != pixel.b) {
            return false;
        }
    }
    return true;
}

const texel_format_t *stamp_direct_format(uint32_t platform) {
    return format_for_palette(platform, true);
}

static const texel_format_t *smallest_format(uint32_t platform, const image_t *image,
                                             const stamp_survey_t *survey) {
    /* The consoles' palettes would lose most of the alpha. */
    if ((survey->flags & KILN_PAGE_TRANSLUCENT) != 0 && platform != KILN_PLATFORM_PC) {
        if (platform == KILN_PLATFORM_N64) {
            return format_of(is_grey(image) ? KILN_N64_IA16 : KILN_N64_RGBA32);
        }
        return format_of(is_grey(image) ? KILN_GX_IA8 : KILN_GX_RGBA8);
    }
    if (survey->colour_count > STAMP_MOST_COLOURS) {
        return stamp_direct_format(platform);
    }
    return format_named(platform, survey->colour_count <= 16 ? "ci4" : "ci8");
}

void stamp_survey(uint32_t platform, const texel_format_t *fixed, const image_t *image,
                  stamp_survey_t *survey) {
    count_colours(image, survey);
    survey->flags = flags_of(image, survey);
    survey->kind = (stamp_kind_t){fixed != NULL ? fixed : smallest_format(platform, image, survey),
                                  fixed != NULL, false};
}

/* At most one stamp can match, and its least flips are taken. */
static bool find_known(const gallery_t *gallery, const lookup_t *known, uint64_t hash,
                       const image_t *image, stamp_kind_t kind, part_t *part, size_t *alike) {
    size_t cursor = 0;
    for (uint32_t index = 0; lookup_next(known, hash, &cursor, &index); ++*alike) {
        const stamp_t *stamp = &gallery->stamps.items[index];
        for (uint8_t flips = 0; flips < ORIENTATIONS && stamp_kinds_equal(stamp->kind, kind);
             flips++) {
            if (mirror_shows(&stamp->image, flips, image)) {
                part->stamp = index;
                part->flips = flips;
                return true;
            }
        }
    }
    return false;
}

void stamp_find(gallery_t *gallery, lookup_t *known, const image_t *image,
                const stamp_survey_t *survey, part_t *part) {
    arena_t *arena = &gallery->job->arena;
    const uint64_t hash = mirror_hash(image);
    size_t alike = 0;
    if (find_known(gallery, known, hash, image, survey->kind, part, &alike)) {
        return;
    }
    part->stamp = (uint32_t)gallery->stamps.count;
    part->flips = 0;
    if (alike < MOST_ALIKE) {
        lookup_add(arena, known, hash, part->stamp);
    }
    stamp_t *stamp = LIST_PUSH(arena, &gallery->stamps);
    *stamp = (stamp_t){.image = *image, .kind = survey->kind, .flags = survey->flags};
    stamp->image.pixels = arena_copy(arena, image->pixels, image_area(image) * sizeof(rgba_t));
    if (format_is_indexed(survey->kind.format) && survey->colour_count <= STAMP_MOST_COLOURS) {
        stamp->colour_count = survey->colour_count;
        for (uint32_t i = 0; i < survey->colour_count; i++) {
            stamp->colour_bits |= (uint64_t)1 << (lookup_mix(1, survey->colours[i]) >> 58);
        }
        stamp->colours =
            arena_copy(arena, survey->colours, survey->colour_count * sizeof(uint32_t));
    }
}

/* The way round that needs no flip most often, among those that a page can hold. */
static uint32_t commonest_flips(const stamp_t *stamp, shape_cache_t *shapes) {
    uint32_t best = 0;
    for (uint32_t flips = 1; flips < ORIENTATIONS; flips++) {
        if (stamp->uses[flips] > stamp->uses[best] &&
            ((flips & KILN_FLIP_DIAGONAL) == 0 ||
             shapes_best(shapes_of(shapes, stamp->kind.format), stamp->image.height,
                         stamp->image.width)
                     .width != 0)) {
            best = flips;
        }
    }
    return best;
}

/* The RDP's copy mode cannot flip. */
void gallery_orient(gallery_t *gallery) {
    arena_t *arena = &gallery->job->arena;
    uint8_t *turns = ARENA_NEW(arena, uint8_t, gallery->stamps.count);
    for (size_t i = 0; i < gallery->stamps.count; i++) {
        stamp_t *stamp = &gallery->stamps.items[i];
        turns[i] = (uint8_t)commonest_flips(stamp, gallery->shapes);
        if (turns[i] != 0 && mirror_shows(&stamp->image, turns[i], &stamp->image)) {
            turns[i] = 0;
        }
        if (turns[i] != 0) {
            stamp->image = mirror_copy(arena, &stamp->image, turns[i]);
        }
    }
    for (size_t i = 0; i < gallery->parts.count; i++) {
        part_t *part = &gallery->parts.items[i];
        part->flips = (uint8_t)mirror_then(mirror_undo(turns[part->stamp]), part->flips);
    }
}
