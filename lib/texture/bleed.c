#include "texture/bleed.h"

uint8_t bleed_visible_from(colour_grid_t grid, uint8_t alpha_threshold) {
    uint8_t alpha = 1;
    while (colour_snap_alpha(grid, alpha, alpha_threshold) == 0) {
        alpha++;
    }
    return alpha;
}

static void add_neighbours(const image_t *image, uint32_t x, uint32_t y, uint8_t visible_from,
                           colour_sum_t *sum) {
    for (uint32_t row = y != 0 ? y - 1 : 0; row <= y + 1 && row < image->height; row++) {
        for (uint32_t at = x != 0 ? x - 1 : 0; at <= x + 1 && at < image->width; at++) {
            const rgba_t texel = image_row(image, row)[at];
            if (texel.a >= visible_from) {
                sum->red += (uint64_t)texel.r * texel.a;
                sum->green += (uint64_t)texel.g * texel.a;
                sum->blue += (uint64_t)texel.b * texel.a;
                sum->weight += texel.a;
            }
        }
    }
}

void bleed_add_edges(const image_t *image, uint8_t visible_from, colour_sum_t *sum) {
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            if (image_row(image, y)[x].a < visible_from) {
                add_neighbours(image, x, y, visible_from, sum);
            }
        }
    }
}

rgba_t bleed_mean(const colour_sum_t *sum) {
    const uint64_t weight = sum->weight != 0 ? sum->weight : 1;
    return (rgba_t){(uint8_t)((sum->red + weight / 2) / weight),
                    (uint8_t)((sum->green + weight / 2) / weight),
                    (uint8_t)((sum->blue + weight / 2) / weight), 0};
}

image_t bleed(arena_t *arena, const image_t *image, uint8_t visible_from) {
    colour_sum_t edges = {0};
    bleed_add_edges(image, visible_from, &edges);
    /* One colour for all the rest compresses well, and serves where the texture repeats. */
    const rgba_t far = bleed_mean(&edges);

    const image_t bled = image_new(arena, image->width, image->height);
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            rgba_t texel = image_row(image, y)[x];
            const uint8_t alpha = texel.a;
            if (alpha < visible_from) {
                colour_sum_t touching = {0};
                add_neighbours(image, x, y, visible_from, &touching);
                texel = touching.weight != 0 ? bleed_mean(&touching) : far;
                texel.a = alpha;
            }
            image_row(&bled, y)[x] = texel;
        }
    }
    return bled;
}

bool bleed_has_plain_background(const image_t *images, size_t count) {
    enum {
        MOST_COLOURS = 16,
        LEAST_TEXELS_EACH = 4
    };
    uint32_t colours[MOST_COLOURS];
    size_t colour_count = 0;
    size_t hidden = 0;
    for (const image_t *image = images; image < images + count; image++) {
        for (size_t i = 0; i < image_area(image); i++) {
            if (image->pixels[i].a != 0) {
                continue;
            }
            size_t at = 0;
            while (at < colour_count && colours[at] != colour_key(image->pixels[i])) {
                at++;
            }
            if (at == MOST_COLOURS) {
                return false;
            }
            colours[at] = colour_key(image->pixels[i]);
            colour_count += at == colour_count;
            hidden++;
        }
    }
    return hidden != 0 && hidden >= LEAST_TEXELS_EACH * colour_count;
}
