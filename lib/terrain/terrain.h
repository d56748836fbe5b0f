/* Joining a height map and a colour map into a terrain (formats/kiln_format_terrain.h).
 *
 * Both maps are brought to one size whose sides are powers of two. Maps that need no change are
 * stored exactly; whatever has to be changed, unless the options asked for it, gets a warning.
 */
#ifndef TERRAIN_TERRAIN_H
#define TERRAIN_TERRAIN_H

#include "base/extent.h"
#include "base/job.h"
#include "base/target.h"

enum {
    TERRAIN_MOST_SIDE = 32768,
    TERRAIN_MOST_CELLS = 8192 * 8192
};

typedef enum height_source {
    HEIGHT_FROM_GREY,
    HEIGHT_FROM_INDEX
} height_source_t;

typedef enum raw_order {
    RAW_LITTLE,
    RAW_BIG,
    RAW_UNSTATED /* little, with a warning if the heights look otherwise */
} raw_order_t;

/* The levels of a height map, in its own units, that become heights 0 and 255. */
typedef struct height_range {
    uint32_t low, high;
} height_range_t;

typedef struct terrain_options {
    const char *height_path, *colour_path;
    height_source_t height_source;
    height_range_t height_range; /* zeroed: chosen from the map */
    extent_t size;               /* zeroed: that of the larger map */
    extent_t raw_size;           /* of a height map with no header; zeroed: told from its length */
    raw_order_t raw_order;
} terrain_options_t;

/* Whether a file's name ends as a raw height map's does. */
bool terrain_is_named_raw(const char *path);

/* Gives the finished file, in the target's byte order and the job's arena. */
bool terrain_compile(job_t *job, const terrain_options_t *options, target_t target, bytes_t *file);

#endif
