/* How a level's tiles look. Pictures are read once, when they are first needed. One that cannot be
 * found or read is a warning and never an error, and its tiles get flat colours.
 */
#ifndef LEVEL_PREVIEW_ART_H
#define LEVEL_PREVIEW_ART_H

#include "image/picture.h"
#include "kiln_scene.h"
#include "level/compile.h"
#include "level/preview/sketch.h"
#include "level/scenery/shelf.h"

typedef struct art {
    job_t *job;
    const level_t *level;
    const char *root;            /* as for sheet_look_for() */
    const schema_t *schema;      /* or NULL */
    struct type_sprite *sprites; /* by type; NULL until one is asked for */
    shelf_t shelf;
    bool *are_too_small;    /* by tileset: whether that has been said */
    LIST(stamp_t) pictures; /* only their images count */
    map_t picture_indices;
} art_t;

/* It must not move afterwards. */
void art_start(art_t *art, job_t *job, const level_t *level, const level_options_t *options);

/* Reads in a job of its own, whose error is only a warning here. NULL if it fails. */
picture_t *art_read(job_t *job, const char *path);

stamp_t art_stamp(cutting_t cutting);

/* A tile's picture, or else the flat colour of its number. */
stamp_t art_tile(art_t *art, const tile_art_t *tile, uint32_t number);

/* The layer that a scene takes as that plane, or NULL. */
const level_layer_t *art_plane_layer(const level_t *level, kiln_plane_id plane);

/* The first of floor, walls and ceiling that the level has, or NULL. `plane` may be NULL. */
const level_layer_t *art_scene_layer(const level_t *level, kiln_plane_id *plane);

#endif
