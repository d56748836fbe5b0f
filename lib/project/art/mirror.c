#include "project/art/mirror.h"

#include "image/colour.h"
#include "kiln_format_level.h"
#include "project/art/lookup.h"

static uint32_t with_axes_exchanged(uint32_t flips) {
    return (flips & KILN_FLIP_DIAGONAL) | (flips & KILN_FLIP_X) << 1 | (flips & KILN_FLIP_Y) >> 1;
}

uint32_t mirror_then(uint32_t first, uint32_t second) {
    return second ^ ((second & KILN_FLIP_DIAGONAL) != 0 ? with_axes_exchanged(first) : first);
}

uint32_t mirror_undo(uint32_t flips) {
    return (flips & KILN_FLIP_DIAGONAL) != 0 ? with_axes_exchanged(flips) : flips;
}

/* Shown pixel x, y is texel start + x * across + y * down. */
typedef struct walk {
    uint32_t width, height;
    ptrdiff_t start, across, down;
} walk_t;

static walk_t walk_of(const image_t *texels, uint32_t flips) {
    walk_t walk = {texels->width, texels->height, 0, 1, (ptrdiff_t)texels->width};
    if ((flips & KILN_FLIP_DIAGONAL) != 0) {
        walk = (walk_t){walk.height, walk.width, 0, walk.down, walk.across};
    }
    if ((flips & KILN_FLIP_X) != 0) {
        walk.start += walk.across * (ptrdiff_t)(walk.width - 1);
        walk.across = -walk.across;
    }
    if ((flips & KILN_FLIP_Y) != 0) {
        walk.start += walk.down * (ptrdiff_t)(walk.height - 1);
        walk.down = -walk.down;
    }
    return walk;
}

bool mirror_shows(const image_t *texels, uint32_t flips, const image_t *shown) {
    const walk_t walk = walk_of(texels, flips);
    if (walk.width != shown->width || walk.height != shown->height) {
        return false;
    }
    const rgba_t *pixel = shown->pixels;
    for (uint32_t y = 0; y < walk.height; y++) {
        ptrdiff_t at = walk.start + walk.down * (ptrdiff_t)y;
        for (uint32_t x = 0; x < walk.width; x++, at += walk.across) {
            if (colour_key(texels->pixels[at]) != colour_key(*pixel++)) {
                return false;
            }
        }
    }
    return true;
}

image_t mirror_copy(arena_t *arena, const image_t *texels, uint32_t flips) {
    const walk_t walk = walk_of(texels, flips);
    const image_t shown = image_new(arena, walk.width, walk.height);
    rgba_t *pixel = shown.pixels;
    for (uint32_t y = 0; y < walk.height; y++) {
        ptrdiff_t at = walk.start + walk.down * (ptrdiff_t)y;
        for (uint32_t x = 0; x < walk.width; x++, at += walk.across) {
            *pixel++ = texels->pixels[at];
        }
    }
    return shown;
}

static uint64_t hash_of(rgba_t colour) {
    return lookup_mix(1, colour_key(colour));
}

/* Each pixel counts by its distances from the nearer edges, which no flip changes. */
uint64_t mirror_hash(const image_t *image) {
    const uint64_t inwards = 0xD1342543DE82EF95U;
    uint64_t hash = 0;
    for (uint32_t top = 0; top * 2 < image->height; top++) {
        const rgba_t *upper = image_row(image, top);
        const rgba_t *lower = image_row(image, image->height - 1 - top);
        uint64_t row = 0;
        for (uint32_t left = 0; left * 2 < image->width; left++) {
            const uint32_t right = image->width - 1 - left;
            const uint64_t weight = lookup_mix(inwards, left) | 1;
            row += weight * (hash_of(upper[left]) + hash_of(upper[right]) + hash_of(lower[left]) +
                             hash_of(lower[right]));
        }
        hash += row * (lookup_mix(inwards, top) | 1);
    }
    return lookup_mix(hash, (uint64_t)image->width * image->height);
}
