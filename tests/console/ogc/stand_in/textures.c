#include "stand_in.h"

enum {
    TMEM_HIGH_HALF = 0x80000,
    TMEM_LINE = 512,
    TMEM_END = 0x100000,
    MOST_SIDE = 1024
};

void GX_InitTexObj(GXTexObj *object, void *texels, u16 width, u16 height, u8 format, u8 wrap_s,
                   u8 wrap_t, u8 has_mipmaps) {
    ONLY(PHYSICAL(texels) % CACHE_LINE == 0 && width - 1U < MOST_SIDE && height - 1U < MOST_SIDE);
    (void)has_mipmaps;
    *object = (GXTexObj){.filter = (u32)wrap_t << 2 | wrap_s,
                         .shape = (u32)format << 20 | (height - 1U) << 10 | (width - 1U),
                         .address = PHYSICAL(texels) >> 5};
}

void GX_InitTexObjCI(GXTexObj *object, void *texels, u16 width, u16 height, u8 format, u8 wrap_s,
                     u8 wrap_t, u8 has_mipmaps, u32 tlut_name) {
    GX_InitTexObj(object, texels, width, height, format, wrap_s, wrap_t, has_mipmaps);
    object->is_indexed = true;
    object->tlut_name = tlut_name;
}

/* The lowest bit of a filter is for texels, and the others for levels. */
void GX_InitTexObjLOD(GXTexObj *object, u8 minify, u8 magnify, f32 least, f32 most, f32 bias,
                      u8 clamps_bias, u8 uses_edges, u8 anisotropy) {
    ONLY(least == 0 && bias == 0 && clamps_bias == 0 && anisotropy == GX_ANISO_1);
    ONLY(!object->is_indexed || minify <= GX_LIN_MIP_NEAR);
    object->filter |= (uses_edges != 0 ? 0 : 1U << 8) | (minify & 1U) << 7 | (minify / 2U) << 5 |
                      (u32)magnify << 4;
    object->lod = (u32)(most * 16) << 8;
}

void GX_InitTlutObj(GXTlutObj *object, void *entries, u8 format, u16 count) {
    ONLY(PHYSICAL(entries) % CACHE_LINE == 0 && count % 16 == 0);
    *object = (GXTlutObj){PHYSICAL(entries) >> 5, format};
}

void GX_InitTlutRegion(GXTlutRegion *region, u32 address, u8 lines) {
    ONLY(address >= TMEM_HIGH_HALF && address < TMEM_END && address % TMEM_LINE == 0);
    region->val[0] = (u32)lines << 10 | (address - TMEM_HIGH_HALF) / TMEM_LINE;
}

/* As in libogc, a load takes the size of its slot, whatever that of the palette. */
static GXTlutRegion *usual_region(u32 name) {
    static GXTlutRegion small;
    static GXTlutRegion big;
    ONLY(name == GX_TLUT0 || name == GX_BIGTLUT0);
    GX_InitTlutRegion(&small, 0xC0000, 256 / 16);
    GX_InitTlutRegion(&big, 0xE0000, 1024 / 16);
    return name == GX_TLUT0 ? &small : &big;
}

static GXTlutRegionCallback find_region = usual_region;

GXTlutRegionCallback GX_SetTlutRegionCallback(GXTlutRegionCallback callback) {
    const GXTlutRegionCallback earlier = find_region;
    find_region = callback;
    return earlier;
}

void GX_LoadTlut(GXTlutObj *object, u32 name) {
    GXTlutRegion *region = find_region(name);
    region->val[1] = object->format;
    set_bp(BP_TLUT_SOURCE, object->address);
    set_bp(BP_TLUT_LOAD, region->val[0]);
}

void GX_LoadTexObj(GXTexObj *object, u8 map) {
    ONLY(map == GX_TEXMAP0);
    set_bp(BP_TEXTURE_FILTER, object->filter);
    set_bp(BP_TEXTURE_LOD, object->lod);
    set_bp(BP_TEXTURE_SHAPE, object->shape);
    set_bp(BP_TEXTURE_CACHE_EVEN, CACHE_EVEN_32_KIB);
    set_bp(BP_TEXTURE_CACHE_ODD, CACHE_ODD_32_KIB);
    set_bp(BP_TEXTURE_ADDRESS, object->address);
    set_bp(BP_S_SCALE, object->shape % MOST_SIDE);
    set_bp(BP_T_SCALE, (object->shape >> 10) % MOST_SIDE);
    if (object->is_indexed) {
        const GXTlutRegion *region = find_region(object->tlut_name);
        set_bp(BP_TEXTURE_TLUT, region->val[1] << 10 | region->val[0] % 1024);
    }
}

void GX_InvalidateTexAll(void) {
    set_bp(BP_INVALIDATE_TEXTURES, INVALIDATE_FIRST_HALF);
    set_bp(BP_INVALIDATE_TEXTURES, INVALIDATE_SECOND_HALF);
}
