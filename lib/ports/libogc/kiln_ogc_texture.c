#include "kiln_ogc_internal.h"

#define TMEM_END 0x100000u
#define TMEM_BYTES_A_LINE 512u /* of 16 entries, each of which TMEM holds 16 times */
#define BIG_TLUT_ENTRIES 1024u

/* libogc has no slot for a larger palette, so one is lent to it at the end of TMEM. */
static GXTlutRegion lent_region;

static GXTlutRegion *find_lent_region(u32 name) {
    (void)name;
    return &lent_region;
}

static void lay_out_lent_region(uint32_t lines) {
    /* libogc takes the size in 8 bits, and it needs 11. The first word is GX's own command. */
    GX_InitTlutRegion(&lent_region, TMEM_END - lines * TMEM_BYTES_A_LINE, 0);
    lent_region.val[0] |= lines << 10;
}

static u32 tlut_name(uint8_t map, const kiln_texture *texture) {
    return texture->palette_entries <= 256 ? (u32)GX_TLUT0 + map : (u32)GX_BIGTLUT0 + map % 4;
}

static u8 minifying_filter(const kiln_ogc_image *image, bool is_smooth) {
    if (image->level_count == 1) {
        return is_smooth ? GX_LINEAR : GX_NEAR;
    }
    if (!is_smooth) {
        return GX_NEAR_MIP_NEAR;
    }
    return image->palette != NULL ? GX_LIN_MIP_NEAR
                                  : GX_LIN_MIP_LIN; /* GX allows indices no more */
}

static void load_texels(uint8_t map, const kiln_ogc_image *image, const kiln_ogc_sampler *sampler) {
    const kiln_texture *texture = image->texture;
    void *texels = kiln_ogc_unconst(image->texels);
    const u8 format = (u8)kiln_format_code(texture);
    const u8 has_mipmaps = image->level_count > 1;
    GXTexObj object;
    if (image->palette != NULL) {
        GX_InitTexObjCI(&object, texels, (u16)texture->width, (u16)texture->height, format,
                        sampler->wrap_s, sampler->wrap_t, has_mipmaps, tlut_name(map, texture));
    } else {
        GX_InitTexObj(&object, texels, (u16)texture->width, (u16)texture->height, format,
                      sampler->wrap_s, sampler->wrap_t, has_mipmaps);
    }
    GX_InitTexObjLOD(&object, minifying_filter(image, sampler->is_smooth),
                     sampler->is_smooth ? GX_LINEAR : GX_NEAR, 0, (f32)(image->level_count - 1), 0,
                     GX_DISABLE, GX_ENABLE, GX_ANISO_1);
    GX_LoadTexObj(&object, map);
}

void kiln_ogc_load_image(uint8_t map, const kiln_ogc_image *image,
                         const kiln_ogc_sampler *sampler) {
    const kiln_texture *texture = image->texture;
    const bool lends_region = texture->palette_entries > BIG_TLUT_ENTRIES;
    GXTlutRegionCallback usual = NULL;
    if (lends_region) {
        usual = GX_SetTlutRegionCallback(find_lent_region);
    }
    if (image->palette != NULL && image->loads_palette) {
        GXTlutObj tlut;
        GX_InitTlutObj(&tlut, kiln_ogc_unconst(image->palette), (u8)kiln_gx_tlut_format(texture),
                       (u16)texture->palette_entries);
        if (lends_region) {
            lay_out_lent_region(kiln_gx_tlut_lines(texture));
            GX_InvalidateTexAll(); /* the largest reach into the caches of texels */
        }
        GX_LoadTlut(&tlut, tlut_name(map, texture));
    }
    if (image->loads_texels) {
        load_texels(map, image, sampler);
    }
    if (lends_region) {
        GX_SetTlutRegionCallback(usual);
    }
}

static bool can_wrap(uint8_t wrap, uint32_t side) {
    return wrap == GX_CLAMP || (wrap <= GX_MIRROR && (side & (side - 1)) == 0);
}

kiln_status kiln_ogc_upload(uint8_t map, const kiln_texture *texture, uint32_t tile,
                            const kiln_ogc_sampler *sampler) {
    static const kiln_ogc_sampler plain = {GX_CLAMP, GX_CLAMP, false};
    sampler = sampler != NULL ? sampler : &plain;
    if (tile >= texture->tile_count) {
        return KILN_MISSING;
    }
    if (!kiln_ogc_takes(texture) || map > GX_TEXMAP7 ||
        !can_wrap(sampler->wrap_s, texture->width) || !can_wrap(sampler->wrap_t, texture->height)) {
        return KILN_UNSUPPORTED;
    }
    const kiln_ogc_image image = {
        .texture = texture,
        .texels = kiln_texels(texture, tile, 0),
        .palette = kiln_palette(texture, tile),
        .level_count = texture->level_count,
        .loads_texels = true,
        .loads_palette = true,
    };
    kiln_ogc_load_image(map, &image, sampler);
    return KILN_OK;
}

kiln_status kiln_ogc_bind(const kiln_texture *texture, uint32_t tile,
                          const kiln_ogc_sampler *sampler) {
    const kiln_status status = kiln_ogc_upload(GX_TEXMAP0, texture, tile, sampler);
    if (status == KILN_OK) {
        /* The alpha of these two is their intensity, and their black is no hole. */
        kiln_ogc_set_cut_out(texture->format != KILN_GX_I4 && texture->format != KILN_GX_I8);
    }
    return status;
}

void kiln_ogc_write_back(const kiln_texture *texture) {
    if (texture->info != NULL) {
        DCFlushRange(kiln_ogc_unconst(texture->info), texture->info->header.size);
        GX_InvalidateTexAll();
    }
}
