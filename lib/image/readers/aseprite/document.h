/* An Aseprite document, as far as its picture needs (Aseprite's docs/ase-file-specs.md).
 *
 * A file is a header and then frames, each a list of chunks. Integers are little-endian. A cel is
 * what one layer holds in one frame. Parsing unpacks nothing: cels and tile sets point into the
 * file, so that limits are checked first and a hidden layer costs nothing.
 */
#ifndef IMAGE_READERS_ASEPRITE_DOCUMENT_H
#define IMAGE_READERS_ASEPRITE_DOCUMENT_H

#include "image/readers/reader.h"

enum {
    ASE_MOST_LAYERS = 1024,
    ASE_MOST_TILESETS = 1024,
    ASE_MOST_NESTING = 32,
    ASE_MOST_DRAWN = 1000000000, /* pixels that are unpacked or blended, over all frames */
    ASE_TILE_BYTES = 4
};

typedef enum ase_layer_type {
    ASE_LAYER_IMAGE,
    ASE_LAYER_GROUP,
    ASE_LAYER_TILEMAP
} ase_layer_type_t;

typedef struct ase_tile_masks {
    uint32_t id, flip_x, flip_y, transpose;
} ase_tile_masks_t;

typedef struct ase_cel {
    int32_t x, y;
    int32_t z_index; /* how many layers later it is drawn */
    uint8_t opacity;
    uint32_t width, height; /* in tiles, on a tilemap layer */
    bool is_packed;
    bytes_t data;
    ase_tile_masks_t masks;
} ase_cel_t;

typedef struct ase_tileset {
    uint32_t id, tile_count, tile_width, tile_height;
    bool zero_is_empty;
    bytes_t packed;        /* the tiles, one below another; empty if they are in another file */
    const uint8_t *pixels; /* once a layer has needed them */
} ase_tileset_t;

typedef struct ase_layer {
    const char *name;
    uint32_t type, depth, blend_mode;
    uint8_t opacity;
    bool is_shown; /* visible, in visible groups, and no reference layer */
    bool is_background;
    ase_tileset_t *tileset;
    const ase_cel_t **cels; /* by frame, with NULL for none */
} ase_layer_t;

typedef struct ase_palette {
    rgba_t colours[PICTURE_MOST_COLOURS];
    uint32_t count;
} ase_palette_t;

typedef struct ase_frame {
    uint32_t delay;
    const ase_palette_t *palette;
} ase_frame_t;

/* All of it is in the scratch arena, but for the animations and slices. */
typedef struct ase_document {
    const reading_t *reading;
    uint32_t width, height, frame_count;
    uint32_t pixel_bytes; /* 1 for an index, 2 for grey and alpha, 4 for RGBA */
    uint8_t transparent_index;
    bool composes_groups; /* each apart, under its own opacity and blend mode */
    bool is_recent;       /* saved in a way that only Aseprite 1.3.5 and later have */
    ase_frame_t *frames;
    LIST(ase_layer_t) layers; /* from the back; a group comes before what it holds */
    LIST(ase_tileset_t *) tilesets;
    LIST(picture_animation_t) animations;
    LIST(picture_slice_t) slices;
} ase_document_t;

bool ase_parse(ase_document_t *document);

/* Checks what drawing will cost, begins the picture and draws its frames. */
bool ase_compose(const ase_document_t *document);

#endif
