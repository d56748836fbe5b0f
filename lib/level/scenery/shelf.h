/* What a level's tile numbers and picture attributes stand for. Pictures are asked for when they
 * are first needed.
 */
#ifndef LEVEL_SCENERY_SHELF_H
#define LEVEL_SCENERY_SHELF_H

#include "image/image.h"
#include "level/scenery/attributes.h"
#include "level/scenery/patch.h"

/* A rectangle of a picture. */
typedef struct cutting {
    const image_t *image; /* NULL if there is none */
    uint32_t x, y, width, height;
} cutting_t;

/* Gives the first frame of the picture that `named` names, with the colour key applied; or NULL,
 * having said why. Of `named`, only the image, its folder, the attributes and the place count. It
 * is asked at most once for a tileset or a tile, and only for those that are shown. */
typedef const image_t *(*picture_finder_t)(void *context, const level_tileset_t *named);

typedef struct shelf {
    job_t *job;
    const level_t *level;
    picture_finder_t find_picture;
    void *context;
    struct shelf_sheet *sheets; /* by tileset */
    LIST(cutting_t) fillings;   /* of entities whose picture is repeated */
    map_t filling_indices;
    size_t filled_pixels;
} shelf_t;

typedef struct tile_art {
    cutting_t cutting;
    const level_tileset_t *tileset;     /* or NULL */
    const level_settings_t *attributes; /* the tile's own, or NULL */
    const image_t *past_sheet;          /* its sheet, if that is too small to hold it */
    spot_t offset;                      /* from where the grid would put it */
    bool fills_cell;                    /* whatever its own size */
    bool keeps_its_shape;               /* where it is stretched */
    bool keeps_its_size;
    spot_t lean; /* from the middle of a box that it does not fill: 1/2 is the far edge */
} tile_art_t;

shelf_t shelf_new(job_t *job, const level_t *level, picture_finder_t find_picture, void *context);

/* Of a layer's tilesets, the one that has a tile number; or NULL. */
const level_tileset_t *shelf_tileset(const level_t *level, kiln_range tilesets, uint32_t tile);

tile_art_t shelf_tile(shelf_t *shelf, kiln_range tilesets, uint32_t tile);

/* How many tiles a tileset has, or for a collection one more than its last. */
uint32_t shelf_tile_count(shelf_t *shelf, const level_tileset_t *tileset);

/* The tile number of a frame of its animation; 0 past the last. */
uint32_t shelf_frame_tile(const tile_art_t *tile, size_t frame);

/* What it shows at time 0. */
tile_art_t shelf_first_frame(shelf_t *shelf, kiln_range tilesets, const tile_art_t *tile);

/* The picture that an attribute names, or NULL. */
const image_t *shelf_picture(shelf_t *shelf, const level_settings_t *attributes, const char *name,
                             place_t place);

/* The rectangle of a sheet that LDtk gives an entity. */
cutting_t shelf_entity_cutting(shelf_t *shelf, const level_entity_t *entity);

/* It has no image unless it lies within the picture. */
cutting_t cutting_of(const image_t *image, double x, double y, double width, double height);

#endif
