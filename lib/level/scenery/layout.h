/* Where a level's layers and entities are on the screen, by the rules of its editor. Only Tiled's
 * levels can be other than orthogonal.
 */
#ifndef LEVEL_SCENERY_LAYOUT_H
#define LEVEL_SCENERY_LAYOUT_H

#include "kiln_grid.h"
#include "level/scenery/shelf.h"

/* Layers: layout_layers.c */

typedef enum orientation {
    ORIENTATION_ORTHOGONAL,
    ORIENTATION_OBLIQUE,
    ORIENTATION_ISOMETRIC,
    ORIENTATION_STAGGERED,
    ORIENTATION_HEXAGONAL
} orientation_t;

orientation_t layout_orientation(const level_t *level);

/* Returns false, with the nearest grid there is, if it is past the limits of an art file. */
bool layout_grid(const level_t *level, const level_layer_t *layer, double scale, kiln_grid *grid);

/* Gives `picture` the size and place that `shown` has in a cell of the tile `own`, of which it may
 * be a frame. Returns false if those do not fit. */
bool layout_tile(const level_t *level, const level_layer_t *layer, const kiln_grid *grid,
                 const tile_art_t *own, const tile_art_t *shown, double scale,
                 kiln_picture *picture);

/* Stretches a tile over an upright box. */
patch_t layout_fit(const tile_art_t *tile, patch_t box);

/* Whether the game would show it. */
bool layout_shows(const level_t *level, const level_layer_t *layer);

/* Its tint and opacity, as a colour to multiply by. */
uint32_t layout_layer_colour(const level_layer_t *layer);
uint32_t layout_faded(uint32_t colour, double opacity);

typedef struct placed_cutting {
    cutting_t cutting;
    patch_t patch;
} placed_cutting_t;

placed_cutting_t layout_image_layer(shelf_t *shelf, const level_layer_t *layer);

/* LDtk's picture behind a level, and a layer to stand for it. */
placed_cutting_t layout_backdrop(shelf_t *shelf, level_layer_t *layer);

typedef struct bounds {
    double left, top, right, bottom;
} bounds_t;

bounds_t bounds_of(patch_t patch);

/* What the editor calls the map, and all its grids; or without those, its entities. */
bounds_t layout_bounds(const level_t *level);

/* Entities: layout_entities.c */

/* Or NULL. */
const level_layer_t *layout_layer_of(const level_t *level, const level_entity_t *entity);

bool layout_shows_entity(const level_entity_t *entity);
uint32_t layout_entity_colour(const level_entity_t *entity);

/* A tile object's tile number, or 0. */
uint32_t layout_entity_tile(const level_entity_t *entity);

/* Its tile, or what LDtk shows for it. In entity_art.c. */
tile_art_t layout_entity_art(shelf_t *shelf, const level_entity_t *entity);

/* By layer and then in drawing order, with those of no layer last. */
const level_entity_t **layout_sort_entities(arena_t *arena, const level_t *level);

/* Where one of its own pixels is, the top-left one. */
patch_t layout_entity_plane(const level_t *level, const level_entity_t *entity);

/* Where its rectangle is. */
patch_t layout_entity_box(const level_t *level, const level_entity_t *entity);

/* Where a tile that it shows is. */
patch_t layout_entity_picture(const level_t *level, const level_entity_t *entity,
                              const tile_art_t *shown);

/* Where a sprite's pivot goes: as far across the entity as it is across `frame`, which is measured
 * from the pivot. */
spot_t layout_entity_pivot(const level_t *level, const level_entity_t *entity, kiln_box frame);

#endif
