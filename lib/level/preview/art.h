/* How a level's tiles look. Pictures are read once, when they are first needed. One that cannot be
 * found or read is a warning and never an error, and its tiles get flat colours.
 */
#ifndef LEVEL_PREVIEW_ART_H
#define LEVEL_PREVIEW_ART_H

#include "kiln_scene.h"
#include "level/model.h"
#include "level/preview/sketch.h"

typedef struct art {
    job_t *job;
    const level_t *level;
    const char *root;         /* as for sheet_find() */
    struct art_sheet *sheets; /* by tileset */
    LIST(stamp_t) pictures;   /* only their images count */
    map_t picture_indices;
} art_t;

typedef struct tile_art {
    stamp_t stamp;
    spot_t offset;        /* from where the grid would put it */
    bool fills_cell;      /* whatever its own size */
    bool keeps_its_shape; /* where it is stretched */
} tile_art_t;

art_t art_new(job_t *job, const level_t *level, const char *root);

/* What a tile number means, given a layer's tilesets. */
tile_art_t art_tile(art_t *art, kiln_range tilesets, uint32_t tile);

/* The picture that an attribute names, or NULL. */
const image_t *art_picture(art_t *art, const level_settings_t *attributes, const char *name,
                           place_t place);

/* The rectangle of a sheet that LDtk gives an entity. Its image is NULL if there is none. */
stamp_t art_sprite(art_t *art, const level_entity_t *entity);

/* A rectangle of a picture. Its image is NULL unless it lies within that. */
stamp_t art_cut(const image_t *image, double x, double y, double width, double height);

/* The layer that a scene takes as that plane, or NULL. */
const level_layer_t *art_plane_layer(const level_t *level, kiln_plane_id plane);

/* The first of floor, walls and ceiling that the level has, or NULL. `plane` may be NULL. */
const level_layer_t *art_scene_layer(const level_t *level, kiln_plane_id *plane);

/* Attributes, with a fallback for those that are missing or of another type. */
double attribute_number(const level_settings_t *attributes, const char *name, double fallback);
double attribute_item(const level_settings_t *attributes, const char *name, size_t item,
                      double fallback);
uint32_t attribute_colour(const level_settings_t *attributes, const char *name, uint32_t fallback);
const char *attribute_text(const level_settings_t *attributes, const char *name); /* or "" */
bool attribute_is(const level_settings_t *attributes, const char *name, const char *text);

#endif
