/* How busy a picture is round each texel. Detail hides errors that a smooth area would show. */
#ifndef IMAGE_QUANTISE_ACTIVITY_H
#define IMAGE_QUANTISE_ACTIVITY_H

#include "image/image.h"

enum {
    ACTIVITY_UNIT = 16 /* one level of 255 */
};

/* For each texel, the usual step in brightness between neighbours there. Detail on one side alone
 * does not count, so the flat ground beside an edge stays quiet. */
const uint16_t *image_activity(arena_t *arena, const image_t *image);

#endif
