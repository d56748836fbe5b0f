/* The `light` layer as TwoPointFive reads it: each tile stands for the colour of its top-left
 * pixel, and no tile for white. Done at build time, the game needs neither the sheet nor the
 * lookup.
 */
#ifndef LEVEL_LIGHT_H
#define LEVEL_LIGHT_H

#include "level/model.h"

/* Turns the cells of that layer, if there is one, into opaque RGBA5551. `root` is
 * sheet_look_for()'s.
 */
bool light_to_colours(job_t *job, level_t *level, const char *root);

#endif
