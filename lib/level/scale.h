/* A level at another size: every distance that the editor knows, but none of the author's settings,
 * whose meaning is the game's.
 */
#ifndef LEVEL_SCALE_H
#define LEVEL_SCALE_H

#include "level/model.h"

/* Fails if a layer's cells would not be whole pixels. It changes nothing that levels may share. */
bool level_scale(job_t *job, level_t *level, double scale);

/* To the nearest, with halves going up. */
int64_t level_scale_pixels(int64_t pixels, double scale);

#endif
