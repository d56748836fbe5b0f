/* The steps from a picture to a plane of the terrain. */
#ifndef TERRAIN_MAPS_H
#define TERRAIN_MAPS_H

#include "image/picture.h"
#include "terrain/terrain.h"

typedef struct terrain_map {
    picture_t picture;
    extent_t used; /* from the top left: all of it, less the far edge of a side of 2^n+1 */
} terrain_map_t;

/* Each fills in a plane of `size`, and the second the 256 colours of the palette too. */
bool terrain_fill_heights(job_t *job, const terrain_map_t *map, const terrain_options_t *options,
                          extent_t size, uint8_t *heights);
void terrain_fill_colours(job_t *job, const terrain_map_t *map, extent_t size, uint8_t *colours,
                          uint8_t *palette);

#endif
