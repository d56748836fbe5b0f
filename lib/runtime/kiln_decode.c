#include "kiln_decode.h"

/* Colours here are 0xRRGGBBAA. */
static uint32_t colour(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha) {
    return red << 24 | green << 16 | blue << 8 | alpha;
}

static uint32_t grey(uint32_t intensity, uint32_t alpha) {
    return colour(intensity, intensity, intensity, alpha);
}

/* The `bits` bits at `shift`, widened to eight by repeating them, as both consoles do. */
static uint32_t channel(uint32_t texel, uint32_t shift, uint32_t bits) {
    uint32_t wide = (texel >> shift & ((1U << bits) - 1)) << (8 - bits);
    for (; bits < 8; bits *= 2) {
        wide |= wide >> bits;
    }
    return wide;
}

static uint32_t direct_colour(kiln_format format, uint32_t v) {
    switch (format) {
    case KILN_N64_RGBA16:
        return colour(channel(v, 11, 5), channel(v, 6, 5), channel(v, 1, 5), channel(v, 0, 1));
    case KILN_N64_IA4:
        return grey(channel(v, 1, 3), channel(v, 0, 1));
    case KILN_N64_IA8:
        return grey(channel(v, 4, 4), channel(v, 0, 4));
    case KILN_N64_IA16:
        return grey(v >> 8, v & 255);
    case KILN_N64_I4:
    case KILN_GX_I4:
        return grey(channel(v, 0, 4), channel(v, 0, 4));
    case KILN_N64_I8:
    case KILN_GX_I8:
        return grey(v, v);
    case KILN_GX_IA4:
        return grey(channel(v, 0, 4), channel(v, 4, 4));
    case KILN_GX_IA8:
        return grey(v & 255, v >> 8);
    case KILN_GX_RGB565:
        return colour(channel(v, 11, 5), channel(v, 5, 6), channel(v, 0, 5), 255);
    case KILN_GX_RGB5A3:
        if (v >> 15 != 0) {
            return colour(channel(v, 10, 5), channel(v, 5, 5), channel(v, 0, 5), 255);
        }
        return colour(channel(v, 8, 4), channel(v, 4, 4), channel(v, 0, 4), channel(v, 12, 3));
    default:
        return v;
    }
}

/* Item `index` of a run of big-endian items of 4, 8, 16 or 32 bits. */
static uint32_t item_at(const uint8_t *run, uint32_t index, uint32_t bits) {
    if (bits == 4) {
        return (uint32_t)run[index / 2] >> (index % 2 == 0 ? 4 : 0) & 15;
    }
    uint32_t item = 0;
    for (uint32_t i = 0; i < bits / 8; i++) {
        item = item << 8 | run[index * (bits / 8) + i];
    }
    return item;
}

/* `eighths` of the first colour and the rest of the second; opaque. */
static uint32_t blend(uint32_t first, uint32_t second, uint32_t eighths) {
    uint32_t mixed = 255;
    for (uint32_t shift = 8; shift < 32; shift += 8) {
        const uint32_t a = first >> shift & 255;
        const uint32_t b = second >> shift & 255;
        mixed |= (a * eighths + b * (8 - eighths)) >> 3 << shift;
    }
    return mixed;
}

static uint32_t cmpr_colour(const uint8_t *block, uint32_t x, uint32_t y) {
    const uint8_t *part = block + (size_t)8 * (y / 4 * 2 + x / 4);
    const uint32_t selector = (uint32_t)part[4 + y % 4] >> (6 - x % 4 * 2) & 3;
    const uint32_t first = item_at(part, 0, 16);
    const uint32_t second = item_at(part, 1, 16);
    static const uint8_t eighths[2][4] = {{8, 0, 4, 4}, {8, 0, 5, 3}};
    const uint32_t mixed =
        blend(direct_colour(KILN_GX_RGB565, first), direct_colour(KILN_GX_RGB565, second),
              eighths[first > second][selector]);
    return first <= second && selector == 3 ? mixed & ~(uint32_t)255 : mixed;
}

static uint32_t palette_colour(const kiln_surface *surface, uint32_t index) {
    if (index >= surface->palette_entries) {
        return 0;
    }
    const uint32_t bits = surface->palette_format == KILN_PC_RGBA32 ? 32 : 16;
    return direct_colour(surface->palette_format, item_at(surface->palette, index, bits));
}

static uint32_t colour_at(const kiln_surface *surface, const kiln_format_shape *shape, uint32_t x,
                          uint32_t y) {
    const uint8_t *row =
        surface->texels + (size_t)(y >> shape->block_height_log2) * surface->row_bytes;
    const uint32_t block_log2 = (uint32_t)shape->block_width_log2 + shape->block_height_log2;
    const uint32_t block = x >> shape->block_width_log2;
    const uint32_t inner_x = x & ((1U << shape->block_width_log2) - 1);
    const uint32_t inner_y = y & ((1U << shape->block_height_log2) - 1);
    const uint32_t inner = inner_y << shape->block_width_log2 | inner_x;

    if (surface->format == KILN_GX_CMPR) {
        return cmpr_colour(row + (size_t)32 * block, inner_x, inner_y);
    }
    if (surface->format == KILN_GX_RGBA8) {
        const uint8_t *alpha_red = row + (size_t)64 * block + (size_t)2 * inner;
        return colour(alpha_red[1], alpha_red[32], alpha_red[33], alpha_red[0]);
    }
    const uint32_t texel = item_at(row, block << block_log2 | inner, shape->bits);
    if (KILN_FORMAT_IS_INDEXED(surface->format)) {
        return palette_colour(surface, texel & 0x3FFF);
    }
    return direct_colour(surface->format, texel);
}

uint32_t kiln_surface_colour(const kiln_surface *surface, uint32_t x, uint32_t y) {
    return colour_at(surface, kiln_shape_of(surface->format), x, y);
}

void kiln_decode_surface(const kiln_surface *surface, uint8_t *rgba, size_t rgba_pitch) {
    const kiln_format_shape *shape = kiln_shape_of(surface->format);
    for (uint32_t y = 0; y < surface->height; y++) {
        uint8_t *pixel = rgba + y * rgba_pitch;
        for (uint32_t x = 0; x < surface->width; x++, pixel += 4) {
            const uint32_t shown = colour_at(surface, shape, x, y);
            pixel[0] = (uint8_t)(shown >> 24);
            pixel[1] = (uint8_t)(shown >> 16);
            pixel[2] = (uint8_t)(shown >> 8);
            pixel[3] = (uint8_t)shown;
        }
    }
}

bool kiln_decode(const kiln_texture *texture, uint32_t tile, uint32_t level, uint8_t *rgba,
                 size_t rgba_size) {
    const uint8_t *texels = kiln_texels(texture, tile, level);
    if (texels == NULL) {
        return false;
    }
    const kiln_mip *mip = &texture->levels[level];
    if ((uint64_t)mip->width * mip->height * 4 > rgba_size) {
        return false;
    }
    const kiln_surface surface = {
        .format = texture->format,
        .width = mip->width,
        .height = mip->height,
        .row_bytes = mip->row_bytes,
        .texels = texels,
        .palette_format = (kiln_format)texture->info->palette_format,
        .palette_entries = texture->palette_entries,
        .palette = kiln_palette(texture, tile),
    };
    kiln_decode_surface(&surface, rgba, (size_t)mip->width * 4);
    return true;
}
