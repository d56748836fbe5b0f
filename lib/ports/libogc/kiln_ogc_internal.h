/* What the port's files share. Games do not include this. */
#ifndef KILN_OGC_INTERNAL_H
#define KILN_OGC_INTERNAL_H

#include "kiln_ogc.h"

#define KILN_OGC_FORMAT GX_VTXFMT7
#define KILN_OGC_MAX_SIDE 1024u

/* libogc takes no `const`, though it only reads. */
static inline void *kiln_ogc_unconst(const void *data) {
    const union {
        const void *given;
        void *taken;
    } same = {data};
    return same.taken;
}

static inline GXColor kiln_ogc_colour(uint32_t colour) {
    const GXColor parts = {(u8)(colour >> 24), (u8)(colour >> 16), (u8)(colour >> 8), (u8)colour};
    return parts;
}

static inline bool kiln_ogc_takes(const kiln_texture *texture) {
    return KILN_FORMAT_PLATFORM(texture->format) == KILN_PLATFORM_GX &&
           texture->width <= KILN_OGC_MAX_SIDE && texture->height <= KILN_OGC_MAX_SIDE;
}

/* One of a texture's tiles, and which of its parts GX does not have yet. */
typedef struct kiln_ogc_image {
    const kiln_texture *texture;
    const void *texels, *palette;
    uint32_t level_count;
    bool loads_texels, loads_palette;
} kiln_ogc_image;

void kiln_ogc_load_image(uint8_t map, const kiln_ogc_image *image, const kiln_ogc_sampler *sampler);

/* A pass draws vertices of kiln_ogc_put(), whose colour multiplies the texel, if it has one. */
void kiln_ogc_start_pass(const Mtx matrix, bool is_textured);
void kiln_ogc_end_pass(void);

/* A pass in which the viewport is so many units across and down, from its top left. */
void kiln_ogc_start_flat_pass(uint32_t width, uint32_t height, bool is_textured);

void kiln_ogc_set_cut_out(bool cuts_out);
void kiln_ogc_set_blending(bool blends);

static inline void kiln_ogc_put(float x, float y, float z, uint32_t colour, float s, float t) {
    GX_Position3f32(x, y, z);
    GX_Color1u32(colour);
    GX_TexCoord2f32(s, t);
}

#endif
