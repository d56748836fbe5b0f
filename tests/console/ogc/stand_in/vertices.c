#include "stand_in.h"

enum {
    FORMAT_COUNT = 8,
    FORMAT_A_BYTES_TAKE_FRACTIONS = 1 << 30
};

static bool has_position, has_colour, has_coordinates;
static u32 formats[FORMAT_COUNT];
static u32 colour_count, texgen_count, stage_count, culled_sides;
static u32 vertices_left;

void GX_ClearVtxDesc(void) {
    has_position = has_colour = has_coordinates = false;
}

void GX_SetVtxDesc(u8 attribute, u8 type) {
    ONLY(type == GX_DIRECT);
    has_position |= attribute == GX_VA_POS;
    has_colour |= attribute == GX_VA_CLR0;
    has_coordinates |= attribute == GX_VA_TEX0;
}

void GX_SetVtxAttrFmt(u8 format, u32 attribute, u32 count, u32 type, u32 fraction) {
    ONLY(format < FORMAT_COUNT && fraction == 0);
    const u32 shift = attribute == GX_VA_POS ? 0 : attribute == GX_VA_CLR0 ? 13 : 21;
    formats[format] = (formats[format] & ~(15U << shift)) | (type << 1 | count) << shift;
}

void GX_LoadPosMtxImm(Mtx matrix, u32 row) {
    for (u32 i = 0; i < 3; i++) {
        set_xf_floats(XF_POSITION_MATRIX + (row + i) * 4, matrix[i], 4);
    }
}

void GX_SetCurrentMtx(u32 row) {
    set_cp(CP_MATRIX_INDEX, MATRICES_0_AND_60 | row);
    set_xf(XF_MATRIX_INDEX, MATRICES_0_AND_60 | row);
}

void GX_LoadProjectionMtx(Mtx44 matrix, u8 kind) {
    const u32 moves = kind == GX_ORTHOGRAPHIC ? 3 : 2;
    const float kept[] = {matrix[0][0],     matrix[0][moves], matrix[1][1],
                          matrix[1][moves], matrix[2][2],     matrix[2][3]};
    set_xf_floats(XF_PROJECTION, kept, 6);
    set_xf(XF_PROJECTION_KIND, kind);
}

void GX_SetNumChans(u8 count) {
    colour_count = count;
    set_xf(XF_COLOUR_COUNT, count);
}

void GX_SetNumTexGens(u32 count) {
    texgen_count = count;
    set_xf(XF_TEXGEN_COUNT, count);
}

void GX_SetNumTevStages(u8 count) {
    stage_count = count;
}

void GX_SetNumIndStages(u8 count) {
    ONLY(count == 0);
}

/* The register has the two sides the other way round. */
void GX_SetCullMode(u8 mode) {
    culled_sides = (mode & 1U) << 1 | mode >> 1;
}

void GX_SetChanCtrl(s32 channel, u8 is_lit, u8 ambient, u8 material, u8 lights, u8 diffuse,
                    u8 attenuation) {
    ONLY(channel == GX_COLOR0A0 && is_lit == 0 && ambient == GX_SRC_REG && lights == GX_LIGHTNULL &&
         diffuse == GX_DF_NONE && attenuation == GX_AF_NONE);
    set_xf(XF_COLOUR_SOURCE, material);
    set_xf(XF_ALPHA_SOURCE, material);
}

void GX_SetTexCoordGen(u16 coordinate, u32 kind, u32 source, u32 matrix) {
    ONLY(coordinate == GX_TEXCOORD0 && kind == GX_TG_MTX2x4 && source == GX_TG_TEX0 &&
         matrix == GX_IDENTITY);
    set_xf(XF_TEXGEN, TEXGEN_FROM_COORDINATES);
}

void GX_Begin(u8 primitive, u8 format, u16 count) {
    ONLY(format < FORMAT_COUNT && has_position && count != 0 && stage_count != 0);
    set_bp(BP_GENERAL,
           culled_sides << 14 | (stage_count - 1) << 10 | colour_count << 4 | texgen_count);
    set_cp(CP_VERTEX_LOW, (u32)has_colour << 13 | VERTEX_HAS_POSITION);
    set_cp(CP_VERTEX_HIGH, has_coordinates);
    set_cp(CP_FORMAT_A + format, FORMAT_A_BYTES_TAKE_FRACTIONS | formats[format]);
    set_cp(CP_FORMAT_B + format, FORMAT_B_CACHE_ON);
    set_cp(CP_FORMAT_C + format, 0);
    set_xf(XF_VERTEX_INPUTS, (u32)has_coordinates << 4 | has_colour);
    REGISTER_8(PIPE) = primitive | format;
    REGISTER_16(PIPE) = count;
    vertices_left = count;
}

void GX_Position3f32(f32 x, f32 y, f32 z) {
    vertices_left--;
    REGISTER_FLOAT(PIPE) = x;
    REGISTER_FLOAT(PIPE) = y;
    REGISTER_FLOAT(PIPE) = z;
}

void GX_Color1u32(u32 colour) {
    REGISTER_32(PIPE) = colour;
}

void GX_TexCoord2f32(f32 s, f32 t) {
    REGISTER_FLOAT(PIPE) = s;
    REGISTER_FLOAT(PIPE) = t;
}

/* Nothing here holds the CPU back when the FIFO is full, as libogc's interrupts do. */
void GX_End(void) {
    ONLY(vertices_left == 0);
    wait_until_drawn();
}
