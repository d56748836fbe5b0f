/* Optional: one art file (kiln_format_art.h). Games usually leave these calls to kiln_bundle.h. */
#ifndef KILN_ART_H
#define KILN_ART_H

#include "kiln_format_art.h"
#include "kiln_texture.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A page, with all that is needed to upload it. */
typedef struct kiln_page {
    const kiln_texture *texture;
    uint32_t tile, palette; /* of that texture */
    const void *texels;     /* pages with equal `texels` share one upload */
    uint32_t rows, bytes;   /* that hold pieces, from the top */
    const void *tlut;       /* the palette; on the N64 all 16 of a CI4 page. NULL if it has none */
    uint32_t tlut_entries;
    uint8_t bank;  /* of the N64's TLUT, for CI4; otherwise 0 */
    uint8_t alpha; /* a draw list has it in its runs' colours */
    uint8_t flags; /* KILN_PAGE_... */
    void *handle;  /* a port's to use; NULL until then */
} kiln_page;

typedef struct kiln_art {
    const kiln_art_record *info;
    const kiln_text *texture_names;
    const kiln_stratum *strata;
    const kiln_decal *decals;
    const kiln_animation *animations;
    const kiln_frame *frames;
    const kiln_slice *slices;
    const kiln_page_record *page_records;
    const kiln_piece *pieces;
    const kiln_picture *pictures;
    const uint16_t *tiles;
    const char *strings;
    uint32_t texture_count, stratum_count, animation_count, page_count;
    kiln_page *pages; /* NULL until kiln_art_bind() */
} kiln_art;

kiln_status kiln_art_open(kiln_art *art, const void *data, size_t size);

/* Gives the texture of that name, which must outlive the art; or NULL. */
typedef const kiln_texture *(*kiln_texture_finder)(void *context, const char *name);

/* Fills in art->page_count `pages`, which the caller owns, and checks that every piece lies on its
 * page. KILN_MISSING if a texture is not found. */
kiln_status kiln_art_bind(kiln_art *art, kiln_page *pages, kiln_texture_finder find, void *context);

/* The frame that shows `time_ms` after frame `start` began. A `start` past the end wraps round. */
const kiln_frame *kiln_art_frame(const kiln_art *art, const kiln_animation *animation,
                                 uint32_t start, uint32_t time_ms, bool *has_ended);

#ifdef __cplusplus
}
#endif

#endif
