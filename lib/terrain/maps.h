/* The steps from a picture to a plane of the terrain. */
#ifndef TERRAIN_MAPS_H
#define TERRAIN_MAPS_H

#include "image/picture.h"
#include "terrain/terrain.h"

typedef struct terrain_map {
    const char *path;
    bool is_raw;
    bytes_t piped;     /* the file, if it cannot be read twice */
    picture_t picture; /* with no frames until it is decoded, nor then for raw heights of 16 bits */
    extent_t used;     /* from the top left: all of it, less the far edge of a side of 2^n+1 */
} terrain_map_t;

/* Raw heights. Measuring gives the map's picture a size; `colours` is the colour map's. */
bool terrain_is_raw(const terrain_options_t *options, bytes_t file);
size_t terrain_most_height_bytes(const terrain_options_t *options);
bool terrain_measure_raw(job_t *job, const terrain_options_t *options, size_t bytes,
                         extent_t colours, terrain_map_t *map);
bool terrain_decode_raw(job_t *job, const terrain_options_t *options, bytes_t file,
                        picture_t *picture);

/* Each fills in a plane of `size`. The second gives the 256 colours of the palette too, and
 * overwrites the map's pixels. */
bool terrain_fill_heights(job_t *job, const terrain_map_t *map, const terrain_options_t *options,
                          extent_t size, uint8_t *heights);
void terrain_fill_colours(job_t *job, const terrain_map_t *map, extent_t size, uint8_t *colours,
                          uint8_t *palette);

#endif
