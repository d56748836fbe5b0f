/* `kiln show`: a level of a pack as the console draws it, and what that costs. It reads the pack
 * alone, through the loader and the draw list that games embed.
 */
#ifndef DUMP_SHOW_SHOW_H
#define DUMP_SHOW_SHOW_H

#include "base/extent.h"
#include "base/job.h"

typedef struct show_camera {
    bool given;
    int32_t x, y;
} show_camera_t;

typedef struct show_options {
    const char *level; /* NULL if the pack has just one */
    show_camera_t camera;
    extent_t size; /* 0 if it is not given */
    uint32_t time_ms;
    bool background;
    const char *png, *report; /* with neither, the cost is printed in words */
} show_options_t;

bool show_level(job_t *job, const char *path, const show_options_t *options);

#endif
