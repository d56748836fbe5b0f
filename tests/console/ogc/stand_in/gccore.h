/* Stands in for libogc where there is no SDK, so that the port itself runs in every test run.
 *
 * It has only the calls and the cases that the port and these programs use, with libogc's names and
 * numbers. Anything else stops the program. Under the label `sdk`, the same programs take libogc.
 */
#ifndef GCCORE_H
#define GCCORE_H

#include <stdbool.h>
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef int32_t s32;
typedef float f32;
typedef f32 Mtx[3][4];
typedef f32 Mtx44[4][4];

typedef struct {
    u8 r, g, b, a;
} GXColor;

typedef struct {
    u32 filter, lod, shape, address, tlut_name;
    bool is_indexed;
} GXTexObj;

typedef struct {
    u32 address, format;
} GXTlutObj;

typedef struct {
    u32 val[4]; /* the load's command, and the format of what it last loaded */
} GXTlutRegion;

typedef GXTlutRegion *(*GXTlutRegionCallback)(u32 name);

/* clang-format off */
enum {
    GX_FALSE = 0, GX_TRUE = 1, GX_DISABLE = 0, GX_ENABLE = 1,

    GX_QUADS = 0x80, GX_VTXFMT0 = 0, GX_VTXFMT7 = 7, GX_DIRECT = 1,
    GX_VA_POS = 9, GX_VA_CLR0 = 11, GX_VA_TEX0 = 13,
    GX_POS_XYZ = 1, GX_CLR_RGBA = 1, GX_TEX_ST = 1, GX_F32 = 4, GX_RGBA8 = 5,
    GX_PERSPECTIVE = 0, GX_ORTHOGRAPHIC = 1, GX_PNMTX0 = 0, GX_PNMTX9 = 27, GX_IDENTITY = 60,
    GX_CULL_NONE = 0, GX_CULL_FRONT = 1, GX_CULL_BACK = 2,
    GX_COLOR0A0 = 4, GX_SRC_REG = 0, GX_SRC_VTX = 1, GX_LIGHTNULL = 0, GX_DF_NONE = 0, GX_AF_NONE = 2,
    GX_TEXCOORD0 = 0, GX_TG_MTX2x4 = 1, GX_TG_TEX0 = 4,

    GX_TEXMAP0 = 0, GX_TEXMAP7 = 7, GX_TEXMAP_NULL = 0xFF, GX_TLUT0 = 0, GX_BIGTLUT0 = 16,
    GX_CLAMP = 0, GX_REPEAT = 1, GX_MIRROR = 2, GX_ANISO_1 = 0,
    GX_NEAR = 0, GX_LINEAR = 1, GX_NEAR_MIP_NEAR = 2, GX_LIN_MIP_NEAR = 3, GX_LIN_MIP_LIN = 5,

    GX_TEVSTAGE0 = 0, GX_TEV_SWAP0 = 0, GX_MODULATE = 0, GX_PASSCLR = 4, GX_CC_TEXA = 9, GX_CC_ZERO = 15,
    GX_FOG_NONE = 0, GX_FOG_PERSP_LIN = 2,
    GX_LEQUAL = 3, GX_GREATER = 4, GX_ALWAYS = 7, GX_AOP_AND = 0, GX_MAX_Z24 = 0xFFFFFF,
    GX_BM_NONE = 0, GX_BM_BLEND = 1, GX_BL_SRCALPHA = 4, GX_BL_INVSRCALPHA = 5, GX_LO_CLEAR = 0
};
/* clang-format on */

/* system.c */
void SYS_Report(const char *format, const char *text); /* the format is "%s\n" */
void DCFlushRange(void *data, u32 size);

/* frame.c */
void GX_Init(void *fifo, u32 size);
void GX_SetViewport(f32 x, f32 y, f32 width, f32 height, f32 nearest, f32 farthest);
void GX_SetScissor(u32 x, u32 y, u32 width, u32 height);
void GX_SetCopyClear(GXColor colour, u32 depth);
void GX_SetDispCopySrc(u16 x, u16 y, u16 width, u16 height);
void GX_SetDispCopyDst(u16 width, u16 height);
void GX_CopyDisp(void *screen, u8 clears);
void GX_DrawDone(void);
void GX_PeekARGB(u16 x, u16 y, GXColor *colour);

/* vertices.c */
void GX_ClearVtxDesc(void);
void GX_SetVtxDesc(u8 attribute, u8 type);
void GX_SetVtxAttrFmt(u8 format, u32 attribute, u32 count, u32 type, u32 fraction);
void GX_LoadPosMtxImm(Mtx matrix, u32 row);
void GX_SetCurrentMtx(u32 row);
void GX_LoadProjectionMtx(Mtx44 matrix, u8 kind);
void GX_SetNumChans(u8 count);
void GX_SetNumTexGens(u32 count);
void GX_SetNumTevStages(u8 count);
void GX_SetNumIndStages(u8 count);
void GX_SetCullMode(u8 mode);
void GX_SetChanCtrl(s32 channel, u8 is_lit, u8 ambient, u8 material, u8 lights, u8 diffuse,
                    u8 attenuation);
void GX_SetTexCoordGen(u16 coordinate, u32 kind, u32 source, u32 matrix);
void GX_Begin(u8 primitive, u8 format, u16 count);
void GX_Position3f32(f32 x, f32 y, f32 z);
void GX_Color1u32(u32 colour);
void GX_TexCoord2f32(f32 s, f32 t);
void GX_End(void);

/* textures.c */
void GX_InitTexObj(GXTexObj *object, void *texels, u16 width, u16 height, u8 format, u8 wrap_s,
                   u8 wrap_t, u8 has_mipmaps);
void GX_InitTexObjCI(GXTexObj *object, void *texels, u16 width, u16 height, u8 format, u8 wrap_s,
                     u8 wrap_t, u8 has_mipmaps, u32 tlut_name);
void GX_InitTexObjLOD(GXTexObj *object, u8 minify, u8 magnify, f32 least, f32 most, f32 bias,
                      u8 clamps_bias, u8 uses_edges, u8 anisotropy);
void GX_LoadTexObj(GXTexObj *object, u8 map);
void GX_InitTlutObj(GXTlutObj *object, void *entries, u8 format, u16 count);
void GX_InitTlutRegion(GXTlutRegion *region, u32 address, u8 lines);
GXTlutRegionCallback GX_SetTlutRegionCallback(GXTlutRegionCallback callback);
void GX_LoadTlut(GXTlutObj *object, u32 name);
void GX_InvalidateTexAll(void);

/* pixels.c */
void GX_SetTevDirect(u8 stage);
void GX_SetTevSwapMode(u8 stage, u8 of_colour, u8 of_texel);
void GX_SetTevOrder(u8 stage, u8 coordinate, u32 map, u8 channel);
void GX_SetTevOp(u8 stage, u8 mode);
void GX_SetTevColorIn(u8 stage, u8 a, u8 b, u8 c, u8 d);
void GX_SetFog(u8 kind, f32 start, f32 end, f32 nearest, f32 farthest, GXColor colour);
void GX_SetAlphaCompare(u8 first, u8 first_value, u8 join, u8 second, u8 second_value);
void GX_SetZCompLoc(u8 is_early);
void GX_SetZMode(u8 tests, u8 comparison, u8 writes);
void GX_SetBlendMode(u8 mode, u8 source, u8 destination, u8 logic);
void GX_SetColorUpdate(u8 writes);

#endif
