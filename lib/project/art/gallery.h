/* What the stages of art.h hand to each other. */
#ifndef PROJECT_ART_GALLERY_H
#define PROJECT_ART_GALLERY_H

#include "base/extent.h"
#include "project/art/art.h"

enum {
    ORIENTATIONS = 8,
    ATLAS_MOST_SIDE = 1024
};

/* Stamps of one kind can always share a page. */
typedef struct stamp_kind {
    const texel_format_t *format; /* the smallest that holds it */
    bool is_fixed;                /* the user chose it */
    bool is_shrunk;
} stamp_kind_t;

/* Texels that are stored once, however many pictures show them and whichever way round. */
typedef struct stamp {
    image_t image; /* as the console shows it */
    stamp_kind_t kind;
    uint32_t flags;          /* KILN_PAGE_... */
    const uint32_t *colours; /* rising colour_key()s, if the format is indexed */
    uint32_t colour_count;
    uint64_t colour_bits;        /* one for each, by its hash */
    index_list_t albums;         /* that show it, rising */
    uint64_t uses[ORIENTATIONS]; /* by the flips that it is drawn with */
    uint32_t texture, tile, palette, u, v;
} stamp_t;

/* A piece before it has a page. */
typedef struct part {
    uint32_t stamp;
    uint16_t x, y, width, height;
    uint8_t flips, alpha;
} part_t;

/* A cutting at one size, whichever albums have it. */
typedef struct motif {
    cutting_t cutting;
    extent_t size;
    uint32_t style; /* or KILN_NO_INDEX */
    kiln_range parts;
    bool interlocks; /* as its look does */
    bool is_opaque;
} motif_t;

/* Stamps that one layer shows on one screen. */
typedef struct sighting {
    size_t first; /* in gallery_t.sighted */
    uint32_t count;
    uint32_t weight; /* SIGHTING_WEIGHT for a screen that is as likely as most */
} sighting_t;

#define SIGHTING_WEIGHT 16U

/* One upload. Its stamps know their places on it. */
typedef struct page {
    stamp_kind_t kind;
    extent_t size; /* only the rows that are used */
    uint32_t *stamps;
    uint32_t stamp_count;
} page_t;

/* Pages of one kind and width, which become a texture. */
typedef struct book {
    LIST(const page_t *) pages;
} book_t;

#define NO_MOTIF UINT32_MAX

typedef struct gallery {
    job_t *job;
    const art_request_t *request;
    uint32_t platform;
    arena_t scratch; /* for what no later stage needs */
    struct shape_cache *shapes;
    LIST(stamp_t) stamps;
    LIST(part_t) parts;
    LIST(motif_t) motifs;
    uint32_t **look_motifs; /* by album and look; NO_MOTIF for an animated one */
    LIST(sighting_t) sightings;
    index_list_t sighted;
    LIST(page_t) pages;
    LIST(book_t) books;
} gallery_t;

static inline uint32_t count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

static inline bool stamp_kinds_equal(stamp_kind_t a, stamp_kind_t b) {
    return a.format == b.format && a.is_fixed == b.is_fixed && a.is_shrunk == b.is_shrunk;
}

static inline uint32_t stamp_area(const stamp_t *stamp) {
    return stamp->image.width * stamp->image.height;
}

/* The stages, in order. */
void gallery_find_motifs(gallery_t *gallery);
void gallery_cut(gallery_t *gallery);
void gallery_sight(gallery_t *gallery);
void gallery_orient(gallery_t *gallery);
void gallery_cluster(gallery_t *gallery);     /* on the N64 */
void gallery_bind(gallery_t *gallery);        /* and then this */
void gallery_map_atlases(gallery_t *gallery); /* elsewhere, in place of those two */
bool gallery_encode(gallery_t *gallery, art_texture_list_t *textures);
bool gallery_write(gallery_t *gallery, const art_texture_list_t *textures);
void gallery_count_usage(gallery_t *gallery, const art_texture_list_t *textures);

#endif
