/* A sheet is pictures cut into tiles of one size, in the order they will be stored: left to right,
 * then down, then frame by frame and picture by picture. A plain picture is one tile. The colour
 * key and the alpha threshold are applied here, so later stages see only alpha.
 */
#ifndef TEXTURE_SHEET_H
#define TEXTURE_SHEET_H

#include "base/extent.h"
#include "base/job.h"
#include "image/grid.h"
#include "image/picture.h"
#include "texture/texture.h"

enum {
    SHEET_MOST_TILES = 65535
};

typedef struct crop {
    uint32_t x, y;
    extent_t size; /* 0 for the whole picture */
} crop_t;

/* Zeroed, each frame is one tile, as it is. */
typedef struct sheet_options {
    crop_t crop; /* comes first: the rest see only this part */
    extent_t tile;
    uint32_t margin, spacing; /* round the sheet, and between its tiles */
    grid_rule_t rule;
    bool pads;  /* keeps part tiles, and fills them with their edge in place of transparency */
    rgba_t key; /* a colour to make transparent, if its alpha is not 0 */
    bool key_names_entry;     /* of a fixed palette, so it need match no pixel */
    uint32_t alpha_threshold; /* unless 0: opaque from this alpha up, and transparent below */
} sheet_options_t;

typedef struct sheet {
    const char *path; /* of the first picture */
    arrangement_t source;
    uint32_t width, height; /* of a tile */
    uint32_t tile_count;
    image_t *tiles;
    const image_t *originals; /* the tiles before they were resized, or NULL if they were not */
    uint32_t *delays;         /* of each tile, in milliseconds */
    bool has_alpha;

    /* NULL unless all the pictures are indexed, with one palette. */
    const uint8_t **indices; /* of each tile */
    const rgba_t *palette;
    uint32_t palette_count;
    uint32_t highest_index; /* in use */

    uint32_t level_count; /* 1 until mipmap_add_levels() */
    image_t *mipmaps;     /* levels 1 and up, tile by tile */
} sheet_t;

/* What the pictures of a sheet come to so far. It starts zeroed. */
typedef struct sheet_tally {
    const char *path; /* of the first */
    extent_t tile;
    size_t tiles, pixels;
} sheet_tally_t;

/* Adds a picture if it divides into tiles and keeps the sheet within its limits. Its pixels need
 * not have been read. */
bool sheet_admit(job_t *job, const picture_t *picture, const sheet_options_t *options,
                 sheet_tally_t *tally);

/* Takes over the pixels and palettes of one or more pictures, and may change them. */
bool sheet_arrange(job_t *job, picture_t *pictures, size_t picture_count,
                   const sheet_options_t *options, sheet_t *sheet);

/* Its tiles in rows of that many, with nothing between. */
arrangement_t sheet_stack(const sheet_t *sheet, uint32_t columns);

/* Applies the key and the threshold to other colours, such as a fixed palette's. */
void sheet_apply_alpha(const sheet_options_t *options, rgba_t *colours, size_t count);

/* Warns if no pixel of the pictures has the key's colour. */
void sheet_check_key(job_t *job, const picture_t *pictures, size_t count, rgba_t key);

/* Level 0 of every tile of several sheets, as one list. */
const image_t *sheets_tiles(arena_t *arena, const sheet_t *sheets, size_t sheet_count,
                            size_t *tile_count);

static inline image_t *sheet_level(const sheet_t *sheet, size_t tile, uint32_t level) {
    return level == 0 ? &sheet->tiles[tile]
                      : &sheet->mipmaps[tile * (sheet->level_count - 1) + level - 1];
}

/* A tile as the artist drew it. */
static inline const image_t *sheet_original(const sheet_t *sheet, size_t tile) {
    return (sheet->originals != NULL ? sheet->originals : sheet->tiles) + tile;
}

/* Into how many runs to share the tiles: enough to keep threads busy, without a job for each. */
static inline size_t sheet_batch_count(const sheet_t *sheet) {
    return sheet->tile_count < 64 ? sheet->tile_count : 64;
}

bool colours_have_alpha(const rgba_t *colours, size_t count);

#endif
