/* A terrain as a voxel-space game shows it, drawn by lib/view from the compiled bytes. */
#ifndef TERRAIN_PREVIEW_H
#define TERRAIN_PREVIEW_H

#include <math.h>

#include "base/extent.h"
#include "base/job.h"

/* Leaves a real number to its default, as 0 does a whole one. */
#define TERRAIN_AUTOMATIC NAN

typedef struct terrain_position {
    double x, y; /* in cells */
} terrain_position_t;

/* Start from TERRAIN_PREVIEW_DEFAULTS. */
typedef struct terrain_preview {
    const char *path;
    extent_t size;
    terrain_position_t position;
    double height;
    double degrees; /* clockwise on the map, from its x axis */
    double horizon; /* its row */
    uint32_t distance;
    uint32_t scale;
    bool fog;
} terrain_preview_t;

#define TERRAIN_PREVIEW_DEFAULTS                                                                   \
    {                                                                                              \
        .position = {TERRAIN_AUTOMATIC, TERRAIN_AUTOMATIC}, .height = TERRAIN_AUTOMATIC,           \
        .degrees = TERRAIN_AUTOMATIC, .horizon = TERRAIN_AUTOMATIC                                 \
    }

/* Queues the picture. `file` is what terrain_compile() gave. */
bool terrain_preview(job_t *job, bytes_t file, const terrain_preview_t *preview);

#endif
