/* Descriptors are set here and not by rdpq_tex_upload(), which on the trunk of 2024 drops the
 * palette's bank, and which would work out again what the file already says.
 */
#include "kiln_rdpq.h"

#define LOADER TILE7
#define DESCRIPTORS 8U
#define MOST_TEXELS 1024
#define MOST_SHIFT 10

static const rdpq_texparms_t plain;

static kiln_status check(const kiln_texture *texture, uint32_t tile) {
    if (tile >= texture->tile_count) {
        return KILN_MISSING;
    }
    return KILN_FORMAT_PLATFORM(texture->format) == KILN_PLATFORM_N64 ? KILN_OK : KILN_UNSUPPORTED;
}

void kiln_rdpq_write_back(const kiln_texture *texture) {
    if (texture->info != NULL) {
        data_cache_hit_writeback(texture->info, texture->info->header.size);
    }
}

surface_t kiln_rdpq_surface(const kiln_texture *texture, uint32_t tile, uint32_t level) {
    if (check(texture, tile) != KILN_OK || level >= texture->level_count) {
        return surface_make(NULL, FMT_NONE, 0, 0, 0);
    }
    const kiln_mip *mip = &texture->levels[level];
    return surface_make((void *)kiln_texels(texture, tile, level),
                        (tex_format_t)kiln_format_code(texture), (uint16_t)mip->width,
                        (uint16_t)mip->height, (uint16_t)mip->row_bytes);
}

static void set_palette_mode(const kiln_texture *texture) {
    rdpq_mode_tlut(texture->palettes != NULL ? TLUT_RGBA16 : TLUT_NONE);
}

static void upload_palette(const kiln_texture *texture, uint32_t tile, uint32_t bank) {
    set_palette_mode(texture);
    if (texture->palettes != NULL) {
        rdpq_tex_upload_tlut((uint16_t *)kiln_palette(texture, tile), (int)bank * 16,
                             texture->format == KILN_N64_CI4 ? 16 : 256);
    }
}

static tex_format_t loading_format(const kiln_texture *texture) {
    return texture->format == KILN_N64_RGBA32 ? FMT_RGBA32 : FMT_RGBA16;
}

static void set_loader(const kiln_texture *texture, uint32_t level, int32_t tmem) {
    const kiln_mip *mip = &texture->levels[level];
    rdpq_set_tile(LOADER, loading_format(texture), tmem + (int32_t)mip->n64_tmem * 8,
                  mip->n64_block != 0 ? 0 : (uint16_t)(mip->n64_line * 8), NULL);
}

static void load_level(const kiln_texture *texture, uint32_t tile, uint32_t level) {
    const kiln_mip *mip = &texture->levels[level];
    const uint16_t width = (uint16_t)kiln_n64_load_width(texture, mip);
    rdpq_set_texture_image_raw(0, PhysicalAddr(kiln_texels(texture, tile, level)),
                               loading_format(texture), width, (uint16_t)mip->height);
    if (mip->n64_block != 0) {
        rdpq_load_block_fx(LOADER, 0, 0, (uint16_t)mip->n64_block, (uint16_t)mip->n64_dxt);
    } else {
        rdpq_load_tile(LOADER, 0, 0, width, (uint16_t)mip->height);
    }
}

/* One direction of a descriptor. */
typedef struct axis {
    bool clamps;
    uint8_t mask;
    int8_t shift;
    uint16_t first, past; /* in quarters of a texel */
} axis;

static axis axis_of(uint32_t texels, uint32_t level, float translate, int scale_log,
                    float repeats) {
    const int shift = scale_log + (int)level;
    axis made = {true, 0, (int8_t)(shift < MOST_SHIFT ? shift : MOST_SHIFT), 0, 0};
    int32_t length = (int32_t)texels;
    if (repeats > 1) {
        while (1U << made.mask < texels) {
            made.mask++;
        }
        /* A mask of 0 means none, so a level of one texel can only clamp. */
        made.clamps = made.mask == 0 || repeats * (float)(texels << level) < MOST_TEXELS;
        length = made.clamps && made.mask != 0 ? (int32_t)(repeats * (float)length) : length;
    }
    made.first = (uint16_t)((int32_t)(translate * 4) / (1 << level));
    made.past = (uint16_t)(made.first + length * 4);
    return made;
}

static void describe_level(rdpq_tile_t descriptor, const kiln_texture *texture, uint32_t level,
                           uint32_t bank, const rdpq_texparms_t *parms) {
    const kiln_mip *mip = &texture->levels[level];
    const axis s =
        axis_of(mip->width, level, parms->s.translate, parms->s.scale_log, parms->s.repeats);
    const axis t =
        axis_of(mip->height, level, parms->t.translate, parms->t.scale_log, parms->t.repeats);
    const rdpq_tileparms_t tile = {
        .palette = (uint8_t)bank,
        .s = {.clamp = s.clamps, .mirror = parms->s.mirror, .mask = s.mask, .shift = s.shift},
        .t = {.clamp = t.clamps, .mirror = parms->t.mirror, .mask = t.mask, .shift = t.shift},
    };
    rdpq_set_tile(descriptor, (tex_format_t)kiln_format_code(texture),
                  parms->tmem_addr + (int32_t)mip->n64_tmem * 8, (uint16_t)(mip->n64_line * 8),
                  &tile);
    rdpq_set_tile_size_fx(descriptor, s.first, t.first, s.past, t.past);
}

static bool fits_tmem(const kiln_texture *texture, uint32_t levels, int32_t tmem) {
    const kiln_mip *last = &texture->levels[levels - 1];
    const bool has_half = texture->palettes != NULL || texture->format == KILN_N64_RGBA32;
    return kiln_n64_load_rows(texture, texture->levels) == texture->height && tmem >= 0 &&
           (uint32_t)tmem + (last->n64_tmem + last->n64_line * last->height) * 8 <=
               (has_half ? 2048U : 4096U);
}

static bool can_repeat(uint32_t texels, float repeats) {
    return repeats <= 1 || (texels & (texels - 1)) == 0;
}

/* As many as have a descriptor. */
static uint32_t levels_from(rdpq_tile_t descriptor, const kiln_texture *texture) {
    const uint32_t descriptors = DESCRIPTORS - descriptor;
    return texture->level_count < descriptors ? texture->level_count : descriptors;
}

static void upload_texels(rdpq_tile_t descriptor, const kiln_texture *texture, uint32_t tile,
                          const rdpq_texparms_t *parms) {
    const uint32_t levels = levels_from(descriptor, texture);
    for (uint32_t level = 0; level < levels; level++) {
        set_loader(texture, level, parms->tmem_addr);
        load_level(texture, tile, level);
    }
    /* After the loads, since the last level may have the loader's descriptor. */
    for (uint32_t level = 0; level < levels; level++) {
        describe_level((rdpq_tile_t)(descriptor + level), texture, level,
                       kiln_n64_bank(texture, tile), parms);
    }
    rdpq_mode_mipmap(levels > 1 ? MIPMAP_INTERPOLATE : MIPMAP_NONE, (int)levels);
}

kiln_status kiln_rdpq_upload(rdpq_tile_t descriptor, const kiln_texture *texture, uint32_t tile,
                             const rdpq_texparms_t *parms) {
    parms = parms != NULL ? parms : &plain;
    const kiln_status status = check(texture, tile);
    if (status != KILN_OK) {
        return status;
    }
    if (!can_repeat(texture->width, parms->s.repeats) ||
        !can_repeat(texture->height, parms->t.repeats)) {
        return KILN_UNSUPPORTED;
    }
    if (!fits_tmem(texture, levels_from(descriptor, texture), parms->tmem_addr)) {
        return KILN_NO_ROOM;
    }
    upload_palette(texture, tile, kiln_n64_bank(texture, tile));
    upload_texels(descriptor, texture, tile, parms);
    return KILN_OK;
}

kiln_status kiln_rdpq_upload_next(kiln_rdpq_series *series, const kiln_texture *texture,
                                  uint32_t tile) {
    const kiln_status status = check(texture, tile);
    if (status != KILN_OK || (series->texture == texture && series->tile == tile)) {
        return status;
    }
    const kiln_n64_tlut tlut = kiln_n64_tlut_of(texture, tile);
    if (series->texture == texture && texture->level_count == 1 &&
        kiln_n64_tlut_of(texture, series->tile).entries == tlut.entries) {
        const uint32_t bank = kiln_n64_bank(texture, tile);
        load_level(texture, tile, 0);
        if (bank != kiln_n64_bank(texture, series->tile)) {
            describe_level(TILE0, texture, 0, bank, &plain);
        }
    } else {
        if (!fits_tmem(texture, levels_from(TILE0, texture), 0)) {
            return KILN_NO_ROOM;
        }
        set_palette_mode(texture);
        if (tlut.entries != NULL) {
            rdpq_tex_upload_tlut((uint16_t *)tlut.entries, 0, (int)tlut.count);
        }
        upload_texels(TILE0, texture, tile, &plain);
    }
    *series = (kiln_rdpq_series){texture, tile};
    return KILN_OK;
}

/* The least alpha that is drawn. An I4 or I8 texel's is its brightness, and black is meant to show.
 * One bit of alpha is tested half way, where the dither of alpha cannot reach. */
static int threshold_of(const kiln_texture *texture) {
    const kiln_format format = texture->format;
    if (format == KILN_N64_I4 || format == KILN_N64_I8) {
        return 0;
    }
    return format == KILN_N64_RGBA32 || format == KILN_N64_IA8 || format == KILN_N64_IA16 ? 1 : 128;
}

kiln_status kiln_rdpq_bind(const kiln_texture *texture, uint32_t tile,
                           const rdpq_texparms_t *parms) {
    const kiln_status status = kiln_rdpq_upload(TILE0, texture, tile, parms);
    if (status == KILN_OK) {
        rdpq_mode_alphacompare(texture->level_count == 1 ? threshold_of(texture) : 0);
    }
    return status;
}

kiln_status kiln_rdpq_blit(const kiln_texture *texture, uint32_t tile, float x, float y,
                           const rdpq_blitparms_t *parms) {
    const kiln_status status = check(texture, tile);
    if (status != KILN_OK) {
        return status;
    }
    if (texture->width > MOST_TEXELS || texture->height > MOST_TEXELS) {
        return KILN_UNSUPPORTED;
    }
    const surface_t surface = kiln_rdpq_surface(texture, tile, 0);
    upload_palette(texture, tile, 0);
    rdpq_mode_mipmap(MIPMAP_NONE, 0);
    rdpq_mode_alphacompare(threshold_of(texture));
    rdpq_tex_blit(&surface, x, y, parms);
    return KILN_OK;
}
