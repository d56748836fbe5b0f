/* From what levels and sprites show to art files (formats/kiln_format_art.h) and their textures.
 *
 *     motifs.c     looks that are the same rectangle of one picture become one motif
 *     cut.c        motifs become parts, which show stamps: texels that are stored once
 *     sightings.c  which stamps are on the screen together
 *     cluster.c    on the N64, stamps that are seen together share a page
 *     atlas.c      elsewhere, stamps that are loaded together do
 *     books.c      pages that are loaded together become the tiles of one texture
 *     encode.c     stores those, with their palettes
 *     write.c      an album's file
 *
 * Nothing here reads a file or knows an editor.
 */
#ifndef PROJECT_ART_ART_H
#define PROJECT_ART_ART_H

#include "base/target.h"
#include "image/quantise/dither.h"
#include "level/scenery.h"
#include "texture/format.h"

/* How the frames of one picture are stored. With no format, nothing is lost beyond the console's
 * 16-bit colour. A format of another platform changes the texels as it would there. */
typedef struct art_style {
    const image_t *frames;
    size_t frame_count;
    const texel_format_t *format;
    dither_method_t dither;
    bool is_shrunk;   /* by the request's amount */
    const char *path; /* for warnings of what the format loses; NULL for none */
} art_style_t;

/* What the frames of a style came to. Texels that several styles share count for each. */
typedef struct art_usage {
    uint64_t texels, bytes;
    bool is_translucent;
    bool can_shrink; /* some of it is in a format that shrinking suits */
} art_usage_t;

typedef struct album_slice {
    const char *name;
    kiln_slice record;
} album_slice_t;

typedef LIST(uint32_t) index_list_t;

/* One art file: a level's, or a set of sprites. */
typedef struct album {
    place_t place;
    scenery_t scenery;
    const level_t *level;        /* at the scenery's scale; NULL for sprites */
    text_list_t animation_names; /* empty, or one for each */
    LIST(album_slice_t) slices;

    /* What art_make() adds */
    bytes_t file;
    uint32_t page_count;
    index_list_t textures;

} album_t;

typedef struct art_texture {
    const char *name; /* in the pack */
    bytes_t file;
    const texel_format_t *format;
    uint32_t width, height, page_count, palette_count;
} art_texture_t;

typedef struct art_request {
    target_t target;
    album_t *const *albums;
    size_t album_count;
    const art_style_t *styles; /* frames that have none take the default */
    size_t style_count;
    uint32_t shrink;     /* as in shrink_options_t */
    art_usage_t *usages; /* zeroed, to be filled in for each style; or NULL */
} art_request_t;

typedef LIST(art_texture_t) art_texture_list_t;

bool art_make(job_t *job, const art_request_t *request, art_texture_list_t *textures);

#endif
