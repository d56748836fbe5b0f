#include "kiln_ogc_internal.h"

void kiln_ogc_set_cut_out(bool cuts_out) {
    GX_SetAlphaCompare(cuts_out ? GX_GREATER : GX_ALWAYS, 0, GX_AOP_AND, GX_ALWAYS, 0);
    GX_SetZCompLoc(cuts_out ? GX_FALSE : GX_TRUE); /* or a texel left out would still write depth */
}

void kiln_ogc_set_blending(bool blends) {
    GX_SetBlendMode(blends ? GX_BM_BLEND : GX_BM_NONE, GX_BL_SRCALPHA, GX_BL_INVSRCALPHA,
                    GX_LO_CLEAR);
}

static void describe_vertices(void) {
    GX_ClearVtxDesc();
    GX_SetVtxDesc(GX_VA_POS, GX_DIRECT);
    GX_SetVtxDesc(GX_VA_CLR0, GX_DIRECT);
    GX_SetVtxDesc(GX_VA_TEX0, GX_DIRECT);
    GX_SetVtxAttrFmt(KILN_OGC_FORMAT, GX_VA_POS, GX_POS_XYZ, GX_F32, 0);
    GX_SetVtxAttrFmt(KILN_OGC_FORMAT, GX_VA_CLR0, GX_CLR_RGBA, GX_RGBA8, 0);
    GX_SetVtxAttrFmt(KILN_OGC_FORMAT, GX_VA_TEX0, GX_TEX_ST, GX_F32, 0);
}

void kiln_ogc_start_pass(const Mtx matrix, bool is_textured) {
    describe_vertices();
    GX_LoadPosMtxImm(kiln_ogc_unconst(matrix), GX_PNMTX9);
    GX_SetCurrentMtx(GX_PNMTX9);
    GX_SetNumChans(1);
    GX_SetChanCtrl(GX_COLOR0A0, GX_DISABLE, GX_SRC_REG, GX_SRC_VTX, GX_LIGHTNULL, GX_DF_NONE,
                   GX_AF_NONE);
    GX_SetNumTexGens(1);
    GX_SetTexCoordGen(GX_TEXCOORD0, GX_TG_MTX2x4, GX_TG_TEX0, GX_IDENTITY);
    GX_SetNumIndStages(0);
    GX_SetNumTevStages(1);
    GX_SetTevDirect(GX_TEVSTAGE0);
    GX_SetTevSwapMode(GX_TEVSTAGE0, GX_TEV_SWAP0, GX_TEV_SWAP0);
    GX_SetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD0, is_textured ? GX_TEXMAP0 : GX_TEXMAP_NULL,
                   GX_COLOR0A0);
    GX_SetTevOp(GX_TEVSTAGE0, is_textured ? GX_MODULATE : GX_PASSCLR);
    GX_SetColorUpdate(GX_TRUE);
    kiln_ogc_set_cut_out(false);
    kiln_ogc_set_blending(false);
}

static void stop_fog(void) {
    GX_SetFog(GX_FOG_NONE, 0, 1, 0.1F, 1, kiln_ogc_colour(0));
}

void kiln_ogc_start_flat_pass(uint32_t width, uint32_t height, bool is_textured) {
    static const Mtx identity = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
    Mtx44 projection = {{2 / (float)width, 0, 0, -1},
                        {0, -2 / (float)height, 0, 1},
                        {0, 0, -1, -0.5F},
                        {0, 0, 0, 1}};
    GX_LoadProjectionMtx(projection, GX_ORTHOGRAPHIC);
    kiln_ogc_start_pass(identity, is_textured);
    GX_SetCullMode(GX_CULL_NONE);
    GX_SetZMode(GX_FALSE, GX_ALWAYS, GX_FALSE);
    stop_fog();
}

/* Depth must be written again, or GX_CopyDisp() would not clear it. */
void kiln_ogc_end_pass(void) {
    GX_SetCurrentMtx(GX_PNMTX0);
    GX_SetCullMode(GX_CULL_BACK);
    GX_SetZMode(GX_TRUE, GX_LEQUAL, GX_TRUE);
    kiln_ogc_set_cut_out(false);
    kiln_ogc_set_blending(false);
    stop_fog();
}
